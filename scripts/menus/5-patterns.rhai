// The Patterns menu: a few favorites to stamp, and the library.

menu("&Patterns", [
    item("&Glider", || placeGlider(cursor().x, cursor().y))
        .help("Calls placeGlider at the cursor."),
    favorite("&Blinker", "blinker"),
    favorite("Bloc&k", "block"),
    favorite("&Pulsar", "pulsar"),
    favorite("Lightweight &spaceship", "lwss"),
    favorite("&Queen bee", "queen bee"),
    favorite("&R-pentomino", "r-pentomino"),
    favorite("&Acorn", "acorn"),
    favorite("&Diehard", "diehard"),
    favorite("G&osper glider gun", "gosper glider gun"),
    separator(),
    item("Glider g&un game", || openEntry(gunGame()))
        .help("Opens a .DAT game made for the classic board."),
    item("&Library...", "l", || browseLibrary())
        .help("Searches the bundled patterns and those in your own folder."),
]);

private fn favorite(label, name) {
    item(label, || { stamp(name); explainStamp(); })
        .help("Hangs the pattern from the cursor, to be dropped where you like.")
}

private fn gunGame() {
    #{ name: "GUN.DAT", file: "library:gun", needsPlane: false }
}

private fn browseLibrary() {
    let entries = library();
    let shown = entries.map(|entry| exhibit(entry));
    let choice = browse("Library", shown, ["&Open", "&Stamp", "New &window"]);
    if choice == () {
        return;
    }
    let entry = entries[choice.index];
    switch choice.button {
        "Open" => openEntry(entry),
        "Stamp" => stampEntry(entry),
        _ => openGameWindow(#{ file: entry.file }),
    }
}

private fn exhibit(entry) {
    let credit = if entry.discoverer == () { "" } else { `, by ${entry.discoverer}` };
    let description = `# ${entry.kind}${credit}` + "\n" + entry.description;
    #{ label: entry.name, description: description, file: entry.file }
}

// The board that the pattern should go on, or () if the user has had second thoughts.
private fn boardFor(entry) {
    if !entry.needsPlane || board() == "infinite" {
        return board();
    }
    let warning = `${entry.name} needs the infinite plane to do what it is known for.`;
    switch pick(warning, ["&Infinite plane", "&This board", "&Cancel"]) {
        "Infinite plane" => "infinite",
        "This board" => board(),
        _ => (),
    }
}

private fn openEntry(entry) {
    let wanted = readPattern(entry.file).board ?? boardFor(entry);
    if wanted == () || !leaveGameFor(entry.file) {
        return;
    }
    if board() != wanted && fitsBoard(wanted) {
        center(wanted);
    }
    markSaved();
    say(`${entry.name}: ${cellCount(population())}. Space runs it.`);
}

// Moves the pattern from the plane to the middle of another board.
private fn center(text) {
    let cells = capture();
    clearBoard();
    setBoard(text);
    placeCentered(cells);
}

private fn stampEntry(entry) {
    let cells = readPattern(entry.file);
    let wanted = boardFor(entry);
    if wanted == () {
        return;
    }
    if wanted != board() {
        setBoard(wanted);
    }
    let question = `${entry.name} was made for ${cells.rule}. Change to that rule?`;
    let isSuited = cells.rule == () || cells.rule in [rule(), ruleInfo(rule()).marks?.plain];
    if !isSuited && confirm(question, true) {
        changeRule(cells.rule);
    }
    stamp(cells);
    explainStamp();
}
