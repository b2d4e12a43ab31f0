// The File menu: new games, opening and saving.

menu("&File", [
    item("&New...", "Ctrl+N", || startNewGame()).help("Starts again at generation 0, on an empty or a random board."),
    item("&Open...", "Ctrl+O", || openGame(getFile("Game to restore:", currentFile())))
        .help("Opens a .DAT, a pattern file from any Life program, or a session."),
    submenu("&Recent", || recentItems()),
    separator(),
    item("&Save", "Ctrl+S", || saveGame()).help("Saves the game to its own file, or asks for a name if it has none."),
    item("Save &as...", || saveGameAs()).help("Saves the game in the format that the name's extension stands for."),
    item("Save sess&ion...", || saveTo(putFile("Save the session as:", suggestedName("foxlife"), "foxlife")))
        .help("Saves the game with its starting position, view, speed and theme."),
    item("&Export picture...", || exportGame()).help("Saves a PNG, or an animated GIF, in the theme's colors."),
    separator(),
    item("&Quit", ["Ctrl+Q", "q", "Ctrl+C"], "quit").help("Leaves foxlife. The game is kept for the next start."),
]);

/// Whether the game may be replaced. If it has edits that no file holds, the user is asked.
fn mayReplaceGame() {
    if !hasUnsavedEdits() || (population() == 0 && generation() == firstGeneration()) {
        return true;
    }
    switch pick("This game has changes that were never saved.", ["&Save", "&Discard", "&Cancel"]) {
        "Save" => saveGame(),
        "Discard" => true,
        _ => false,
    }
}

/// The last part of a path.
fn fileName(path) {
    path.split("/")[-1].split("\\")[-1]
}

/// A name to offer for saving: that of the game's file, or else a plain one, with this extension.
fn suggestedName(extension) {
    let path = currentFile() ?? if extension == "DAT" { "LIFE" } else { "life" };
    let parts = fileName(path).split(".");
    let stem = path.sub_string(0, path.len - fileName(path).len) + parts[0];
    `${stem}.${extension}`
}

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
        say(`Restored ${fileName(currentFile() ?? path)}: ${population()} cells`);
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

private fn saveGame() {
    let path = currentFile();
    if path == () {
        return saveGameAs();
    }
    try {
        return saveTo(path);
    } catch (cause) {
        alert(cause);
    }
    saveGameAs()
}

private fn saveGameAs() {
    let size = boardSize();
    let suitsDat = states() == 2 && size.width != () && size.height != () && size.width * size.height <= 1_000_000;
    let first = if suitsDat { "DAT" } else { "rle" };
    let extensions = [first, "DAT", "rle", "mc", "cells", "lif", "gz", "foxlife"];
    saveTo(putFile("Save the game as:", currentFile() ?? suggestedName(first), extensions))
}

// Gives whether the game was saved.
private fn saveTo(path) {
    if path != () {
        say(`Saved ${fileName(save(path))}`);
    }
    path != ()
}

private fn exportGame() {
    let path = putFile("Export the picture as (.png or .gif):", suggestedName("png"), ["png", "gif"]);
    if path == () {
        return;
    }
    if path.to_lower().ends_with(".gif") {
        let count = ask("Generations to show (blank for one whole period):");
        if count == () {
            return;
        }
        exportPicture(path, if count == "" { () } else { count });
    } else {
        exportPicture(path);
    }
    say(`Exported ${fileName(path)}`);
}
