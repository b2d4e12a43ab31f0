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

    code: plain,
    codeKeyword: "bold white on black",
    codeString: "#ffffb4 on black",
    codeNumber: "#ffffb4 on black",
    codeComment: `${amber} on black`,
    codeFunction: `bold ${plain}`,
    codeMargin: `${amber} on black`,
    codeSelected: chosen,
    codeMatch: `underline white on ${faint}`,
    codeProblem: "black on white",
});
