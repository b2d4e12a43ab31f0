// Saving, and sparing what was never saved. The menus share these, and your scripts may use them.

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

/// Saves the game to its own file, or asks for a name. Gives whether it was saved.
fn saveGame() {
    let path = currentFile();
    // Without an extension, the name would stand for another file: the one with .DAT.
    if path == () || !fileName(path).sub_string(1).contains(".") {
        return saveGameAs();
    }
    if wouldLoseStart(path) {
        let question = `${fileName(path)} holds generation 0. Replace it with this later one?`;
        switch pick(question, ["&Replace", "Save &as...", "&Cancel"]) {
            "Replace" => (),
            "Save as..." => return saveGameAs(),
            _ => return false,
        }
    }
    try {
        return saveTo(path);
    } catch (cause) {
        alert(cause);
    }
    saveGameAs()
}

// Life cannot be run backward. A .DAT file and a session are made for games in progress, but any
// other is likely to be someone's pattern.
private fn wouldLoseStart(path) {
    let isGame = path.to_lower().split(".")[-1] in ["dat", "foxlife"];
    !isGame && generation() != 0 && fileGeneration(path) == 0
}

/// Asks for a name, and saves the game under it. Gives whether it was saved.
fn saveGameAs() {
    let size = boardSize();
    let isSmall = size.width != () && size.height != () && size.width * size.height <= 1_000_000;
    let first = if isSmall && states() == 2 { "DAT" } else { "rle" };
    let extensions = [first, "DAT", "rle", "mc", "cells", "lif", "gz", "foxlife"];
    let path = currentFile() ?? suggestedName(first);
    loop {
        path = putFile("Save the game as:", path, extensions);
        try {
            return saveTo(path);
        } catch (cause) {
            alert(cause);
        }
    }
}

private fn saveTo(path) {
    if path != () {
        say(`Saved ${fileName(save(path))}`);
    }
    path != ()
}

/// Asks for a name, and saves the session under it. Gives whether it was saved.
fn saveSessionAs() {
    saveTo(putFile("Save the session as:", suggestedName("foxlife"), "foxlife"))
}
