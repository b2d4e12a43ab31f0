// The View menu.

menu("&View", [
    item("Zoom &in", "z", "zoom-in")
        .help("Makes the cells larger. So does the mouse wheel."),
    item("Zoom &out", "x", "zoom-out")
        .help("Makes the cells smaller. Far out, brighter means denser."),
    item("&Fit", "f", || fitView())
        .help("Shows the whole board, or the whole pattern."),
    option("Follo&w", "F", "follow")
        .help("Keeps the pattern in view as it moves and grows."),
    separator(),
    setting("&Grid", "#", "grid")
        .help("Marks the dead cells, with lines where there is room."),
    item("&Neighbor counts", "N", || toggleCounts()).checked(|| viewOption("counts"))
        .help("Shows who will be born and who will die, and why for the cell at the cursor."),
    item("Wh&y this cell", "W", || toggleWhy()).checked(|| viewOption("why"))
        .help("A click on a cell then shows its neighborhood, and what in the rule decides it."),
    option("&Legend", "L", "legend")
        .help("Shows each state's color, name and count. Click on a state to draw with it."),
    option("&Population plot", "P", "plot")
        .help("Plots the population as the game runs."),
    option("Plot &each state", (), "plotStates")
        .help("Gives the plot a line for each state, and its data a column for each."),
    item("&Save plot data...", || savePlotData())
        .help("Saves the plot's generations and populations as CSV."),
    separator(),
    submenu("&Theme", || themes().map(|name| themeItem(name))),
    item("&Real pixels", || togglePixels()).checked(|| viewOption("pixels"))
        .help("Draws the board as a picture, in a terminal that shows kitty, sixel or iTerm2 graphics."),
    setting("&ASCII only", (), "ascii")
        .help("Draws without boxes and blocks, for terminals that show them too wide."),
]);

private fn option(label, key, name) {
    item(label, key, || setViewOption(name, !viewOption(name))).checked(|| viewOption(name))
}

// An option that later starts keep.
private fn setting(label, key, name) {
    let toggle = || {
        setViewOption(name, !viewOption(name));
        makeDefault(name);
    };
    item(label, key, toggle).checked(|| viewOption(name))
}

private fn themeItem(name) {
    let choose = || {
        setTheme(name);
        makeDefault("theme");
        makeDefault("grid");
    };
    item(name, choose).checked(|| theme() == name)
}

private fn togglePixels() {
    let wanted = !viewOption("pixels");
    setViewOption("pixels", wanted);
    if wanted && !viewOption("pixels") {
        // The session must not keep a choice that was refused.
        if board() == "torus:80x24" { setViewOption("pixels", false); }
        say(if viewOption("ascii") { "Turn off ASCII only first" } else { "This terminal shows no pictures" });
    }
}

private fn toggleCounts() {
    setViewOption("counts", !viewOption("counts"));
    // A number needs a character to itself.
    if viewOption("counts") && zoom() > 2 {
        setZoom(2);
    }
}

private fn toggleWhy() {
    // A click needs a character for each cell, even once the window has taken its room.
    if !viewOption("why") {
        setZoom(min(zoom(), 2));
    }
    setViewOption("why", !viewOption("why"));
}

private fn savePlotData() {
    let path = putFile("Save the plot's data as:", suggestedName("csv"), "csv");
    if path == () {
        return;
    }
    let names = if viewOption("plotStates") { stateNames() } else { [] };
    let counts = stateSamples();
    let lines = populationSamples().map(|sample, index| {
        let ofStates = names.map(|name, state| counts[index].get(state));
        (sample + ofStates).join(",") + "\n"
    });
    // A count past 64 bits is a string, which writeCsv would mark as text.
    writeCsv(path, [], ["generation", "population"] + names);
    appendText(path, lines.join(""));
    say(`Saved ${fileName(path)}`);
}
