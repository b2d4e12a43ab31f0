// A monochrome monitor with amber phosphor.
let bright = "#ffc832";
let amber = "#c87800";
let faint = "#784600";

let plain = `${bright} on black`;
let solid = `black on ${amber}`;
let chosen = `black on ${bright}`;

defineTheme("amber", #{
    board: plain,
    states: [amber, faint, "#ffffb4"],
    frame: `${amber} on black`,
    grid: `${faint} on black`,
    cursor: `white on ${amber}`,
    selection: `${bright} on ${faint}`,
    stamp: "#ffffb4 on black",
    birth: solid,
    death: `${bright} on ${faint}`,
    highlight: `white on ${faint}`,

    status: solid,
    statusKey: `white on ${amber}`,
    menu: solid,
    menuSelected: plain,
    menuKey: `white on ${amber}`,
    menuDisabled: `dark gray on ${amber}`,

    dialog: plain,
    dialogField: solid,
    dialogSelected: chosen,
    dialogKey: "white on black",
    alert: chosen,
    alertSelected: plain,

    window: plain,
    windowSelected: chosen,
    windowAccent: "white on black",
    windowFrame: solid,
    windowTitle: `white on ${amber}`,
    shadow: `${faint} on black`,
});
