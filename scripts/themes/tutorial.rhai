// Grid lines and circles on white, as in the Tcl teaching program.
defineTheme("tutorial", #{
    board: "black on white",
    cells: "circles",
    ruled: true,
    states: ["blue", "red", "green", "magenta", "brown", "gray"],
    frame: "dark gray on white",
    grid: "dark gray on white",
    cursor: "black on yellow",
    selection: "black on bright cyan",
    stamp: "green on white",
    birth: "black on bright green",
    death: "black on bright red",
    highlight: "black on bright magenta",

    // Lessons are read from the back of a classroom.
    window: "black on bright cyan",
    windowAccent: "bold blue on bright cyan",
    windowTitle: "blue on gray",
    dialogField: "black on white",

    code: "black on white",
    codeKeyword: "bold blue on white",
    codeString: "#007000 on white",
    codeNumber: "magenta on white",
    codeComment: "dark gray on white",
    codeFunction: "red on white",
    codeMargin: "dark gray on white",
    codeSelected: "white on blue",
    codeMatch: "black on yellow",
    codeProblem: "white on red",
});
