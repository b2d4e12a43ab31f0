// The File menu: new games, opening and saving.

menu("&File", [
    item("&New...", "Ctrl+N", || startNewGame())
        .help("Starts again at generation 0, on an empty or a random board."),
    item("&Open...", "Ctrl+O", || openGame(getFile("Game to restore:", currentFile())))
        .help("Opens a .DAT, a pattern file from any Life program, or a session."),
    submenu("&Recent", || recentItems()),
    separator(),
    item("&Save", "Ctrl+S", || saveGame())
        .help("Saves the game to its own file, or asks for a name if it has none."),
    item("Save &as...", || saveGameAs())
        .help("Saves the game in the format that the name's extension stands for."),
    item("Save sess&ion...", || saveSessionAs())
        .help("Saves the game with its starting position, view, speed and theme."),
    item("&Export picture...", || exportGame())
        .help("Saves a PNG or an animated GIF of the selection, or else of the whole game."),
    separator(),
    item("&Quit", ["Ctrl+Q", "q", "Ctrl+C"], "quit")
        .help("Leaves foxlife. The game is kept for the next start."),
]);

private fn startNewGame() {
    let answer = dialog("New game", [
        radioField("start", "Start with", ["An &empty board", "A &random board"]),
        textField("board", "&Board", board()),
    ]);
    if answer == () || !mayReplaceGame() {
        return;
    }
    newGame(answer.board);
    if answer.start.contains("random") {
        randomFill(15);
    }
    markSaved();
}

private fn openGame(path) {
    if path == () {
        return;
    }
    if mayReplaceGame() {
        load(path);
        say(`Restored ${fileName(currentFile() ?? path)}: ${cellCount(population())}`);
    }
}

private fn recentItems() {
    let items = recentFiles().map(|path| opener(fileName(path), path));
    items.push(separator());
    items + keptGames().map(|game| opener(game.label, game.file))
}

private fn opener(label, path) {
    // In a label, & marks the hot key.
    label.replace("&", "&&");
    item(label, || openGame(path))
}

private fn exportGame() {
    let path = putFile("Export as .png or .gif:", suggestedName("png"), ["png", "gif"]);
    if path == () {
        return;
    }
    let count = "";
    if path.to_lower().ends_with(".gif") {
        count = ask("Generations to show (blank for one whole period):");
        if count == () {
            return;
        }
    }
    let count = if count == "" { () } else { count };
    let area = selection();
    if area == () {
        exportPicture(path, count);
    } else {
        exportPicture(path, count, area.x, area.y, area.width, area.height);
    }
    say(`Exported ${fileName(path)}`);
}
