// The Tcl tutorial's example of changing the colors in one place.
defineTheme("blue-yellow", #{
    board: "yellow on blue",
    cursor: "white on cyan",
    states: ["bright red", "white", "bright cyan", "bright magenta", "bright green"],
});
