// The terminal's own colors, on its own background.
defineTheme("terminal", #{
    board: "default",
    states: [
        "terminal cyan", "terminal brown", "terminal red", "terminal magenta", "terminal green",
    ],
    desktop: "default",
    frame: "dim",
    grid: "dim",
    cursor: "default on terminal blue",
    selection: "default on terminal dark gray",
    stamp: "terminal green",
    birth: "terminal black on terminal green",
    death: "terminal white on terminal red",
    highlight: "default on terminal magenta",

    status: "reverse",
    statusKey: "bold reverse",
    menu: "reverse",
    menuSelected: "bold",
    menuKey: "bold underline",
    menuDisabled: "dim reverse",

    dialog: "default",
    dialogField: "underline",
    dialogSelected: "reverse",
    dialogKey: "bold terminal cyan",
    alert: "bold terminal bright red",
    alertSelected: "bold reverse",

    window: "default",
    windowSelected: "reverse",
    windowAccent: "terminal cyan",
    windowFrame: "reverse",
    windowTitle: "bold reverse",
    shadow: "dim",
});
