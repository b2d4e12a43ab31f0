// The File menu: new games, opening and saving.

menu("&File", [
    item("&New...", "Ctrl+N", || startNewGame())
        .help("Starts again at generation 0, on an empty or a random board."),
    item("&Open...", "Ctrl+O", || openGame(getFile("Game to restore:", currentFile())))
        .help("Opens a .DAT, a pattern file from any Life program, a grid, a zip or a session."),
    item("Open as &text...", || chooseFileToModify(currentFile()))
        .help("Opens a script, a .DAT, a .rule or any other text file in an editor window."),
    submenu("&Recent", || recentItems()),
    item("&Kept games...", || browseKeptGames())
        .help("Shows the games that foxlife has kept by itself, to open or to discard."),
    separator(),
    item("New in new &window...", || startNewGameWindow())
        .help("Starts another game beside this one, with a rule and a history of its own."),
    item("O&pen in new window...", || openFileWindow(getFile("Game to open beside:", currentFile())))
        .help("Opens a file as another game, beside this one."),
    item("New &view of this game", || openViewWindow())
        .help("Shows this game in one more window, with a zoom and a cursor of its own."),
    item("&Close game", || closeGameAfterAsking())
        .help("Closes this game and all its views. It asks first about changes never saved."),
    separator(),
    item("&Save", "Ctrl+S", || saveGame())
        .help("Saves the game to its own file, or asks for a name if it has none."),
    item("&Save", "Ctrl+S", "editor-save")
        .help("Saves the editor's file. If it defines the game's rule, the game takes that up."),
    item("Save &as...", || saveGameAs())
        .help("Saves the game in the format that the name's extension stands for."),
    item("Save &as...", "editor-save-as").help("Saves the editor's text under another name."),
    item("Save an&d close", "Ctrl+W", "editor-save-and-close")
        .help("Saves the editor's file, and closes its window."),
    item("Save sess&ion...", || saveSessionAs())
        .help("Saves the game with its starting position, view, speed and theme."),
    item("I&mport picture...", || choosePicture())
        .help("Makes cells of a PNG, GIF, BMP, JPEG or PBM, with a preview."),
    item("&Export picture...", || exportGame())
        .help("Saves a PNG, an SVG or an animated GIF of the selection, or else of the whole game."),
    separator(),
    item("&Quit", ["Ctrl+Q", "q", "Ctrl+C"], "quit")
        .help("Leaves foxlife. Every open game is kept for the next start."),
]);

private fn askForNewGame(title) {
    dialog(title, [
        radioField("start", "Start with", ["An &empty board", "A &random board"]),
        textField("board", "&Board", board()),
    ])
}

private fn startNewGameWindow() {
    let answer = askForNewGame("New game in a new window");
    if answer != () {
        let code = if answer.start.contains("random") { "randomFill(15); markSaved();" };
        openGameWindow(#{ board: answer.board, code: code });
    }
}

private fn openFileWindow(path) {
    if path != () {
        openGameWindow(#{ file: path });
    }
}

private fn startNewGame() {
    let answer = askForNewGame("New game");
    if answer == () || !mayReplaceGame() {
        return;
    }
    allowDiscard();
    // A board that is refused leaves the game as it was, with its hooks.
    newGame(answer.board);
    endHooks();
    if answer.start.contains("random") {
        randomFill(15);
    }
    markSaved();
}

private fn openGame(path) {
    if path == () {
        return;
    }
    if isPictureFile(path) && archiveOf(path) == () {
        importPicture(path);
    } else if leaveGameFor(path) {
        say(`Restored ${fileName(currentFile() ?? path)}: ${cellCount(population())}`);
    }
}

private fn choosePicture() {
    let extensions = ["png", "gif", "bmp", "jpg", "jpeg", "pbm", "pgm", "ppm", "pnm"];
    let path = getFile("Picture to import:", currentFile(), extensions);
    if path != () {
        importPicture(path);
    }
}

private fn recentItems() {
    let items = recentFiles().map(|path| opener(fileName(path), path));
    items.push(separator());
    items + keptGames().map(|game| opener(game.label, game.file))
}

private fn browseKeptGames() {
    loop {
        let games = keptGames();
        if games.is_empty() {
            return say("No other games are kept");
        }
        let entries = games.map(|game| keptEntry(game));
        let choice = browse("Kept games", entries, ["&Open", "&Discard"]);
        if choice == () {
            return;
        }
        let game = games[choice.index];
        if choice.button == "Open" {
            return openGame(game.file);
        }
        if confirm(`Discard ${game.label}? It cannot be brought back.`) {
            discardKeptGame(game.file);
        }
    }
}

private fn keptEntry(game) {
    let description = if game.hasUnsavedEdits {
        "# Unsaved edits\nIt is kept until you discard it."
    } else {
        "# No unsaved edits\nIt will make room for later games."
    };
    let mark = if game.hasUnsavedEdits { "* " } else { "  " };
    #{ label: mark + game.label, description: description, file: game.file }
}

private fn opener(label, path) {
    // In a label, & marks the hot key.
    label.replace("&", "&&");
    item(label, || openGame(path))
}

private fn exportGame() {
    let path = putFile("Export as .svg, .png or .gif:", suggestedName("png"), ["png", "gif", "svg"]);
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
