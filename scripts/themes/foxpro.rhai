// FoxPro 2.0 for DOS. This is the default, and other themes take from it whatever they leave out.
//
// An ink is "TEXT on BACKGROUND", perhaps with bold, dim, underline or reverse. A color is one of
// the sixteen of DOS, "#rrggbb", "default", or "terminal red" and the like for the terminal's own.
defineTheme("foxpro", #{
    // The board. Its text color is that of a live cell, and `states` has those of 2 and up.
    board: "white on blue",
    states: [
        "bright cyan", "yellow", "bright red", "bright magenta", "bright green", "cyan", "gray",
    ],
    cells: "blocks",    // or "circles"
    ruled: false,       // whether choosing the theme turns the grid on
    desktop: "white on blue",
    frame: "yellow on blue",
    grid: "bright blue on blue",
    cursor: "yellow on cyan",
    selection: "white on brown",
    stamp: "bright green on blue",
    birth: "white on green",
    death: "white on red",
    highlight: "yellow on magenta",

    status: "black on gray",
    statusKey: "red on gray",
    menu: "black on gray",
    menuSelected: "black on cyan",
    menuKey: "white on gray",
    menuDisabled: "cyan on gray",

    dialog: "white on magenta",
    dialogField: "white on cyan",
    dialogSelected: "white on blue",
    dialogKey: "yellow on magenta",
    alert: "yellow on red",
    alertSelected: "white on black",

    window: "white on cyan",
    windowSelected: "white on brown",
    windowAccent: "yellow on cyan",
    windowFrame: "black on gray",
    windowTitle: "yellow on gray",
    shadow: "dark gray on black",

    // Scripts in the editor. `codeMatch` is for what Find has found, and for a pair of brackets.
    code: "white on blue",
    codeKeyword: "yellow on blue",
    codeString: "bright green on blue",
    codeNumber: "bright magenta on blue",
    codeComment: "gray on blue",
    codeFunction: "bright cyan on blue",
    codeMargin: "cyan on blue",
    codeSelected: "black on gray",
    codeMatch: "black on green",
    codeProblem: "yellow on red",
});
