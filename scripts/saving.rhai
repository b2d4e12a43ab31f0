// Saving, and sparing what was never saved. The menus share these, and your scripts may use them.

/// Whether the game may be replaced. If it has edits that no file holds, the user is asked.
fn mayReplaceGame() {
    let isAhead = hasEditsAhead();
    let isBlank = population() == 0 && generation() == firstGeneration();
    if !hasUnsavedEdits() || (isBlank && !isAhead && !hasAbandonedEdits()) {
        return true;
    }
    let question = "This game has changes that were never saved.";
    if isAhead {
        question += "\n" + `The last is at generation ${lastEditGeneration()}, which Save goes to.`;
    } else if hasAbandonedEdits() {
        question += "\nSome were left behind by going back. To save those, cancel and undo.";
    }
    switch pick(question, ["&Save", "&Discard", "&Cancel"]) {
        "Save" => {
            if isAhead {
                goToGeneration(lastEditGeneration());
            }
            saveGame()
        }
        "Discard" => true,
        _ => false,
    }
}

// A generation may be past 64 bits, so the two are compared as digits.
private fn hasEditsAhead() {
    let last = `${lastEditGeneration()}`;
    let now = `${generation()}`;
    last.len > now.len || (last.len == now.len && last > now)
}

/// The last part of a path.
fn fileName(path) {
    path.split("/")[-1].split("\\")[-1]
}

/// A name to offer for saving: that of the game's file, or else a plain one, with this extension.
fn suggestedName(extension) {
    let path = currentFile() ?? if extension == "DAT" { "LIFE" } else { "life" };
    let parts = fileName(path).split(".");
    // A game from an archive is saved beside the archive.
    let beside = archiveOf(path) ?? path;
    let stem = beside.sub_string(0, beside.len - fileName(beside).len) + parts[0];
    `${stem}.${extension}`
}

/// Saves the game to its own file, or asks for a name. Gives whether it was saved.
fn saveGame() {
    let path = currentFile();
    // Without an extension, the name would stand for another file: the one with .DAT.
    if path == () || archiveOf(path) != () || !fileName(path).sub_string(1).contains(".") {
        return saveGameAs();
    }
    if isPictureFile(path) || (!path.to_lower().ends_with(".foxlife") && needsSession()) {
        return saveGameAs();
    }
    let question = questionBeforeSaving(path);
    if question != () {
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

// Life cannot be run backward. A session, and a .DAT that foxlife wrote, are made for games in
// progress, but any other file is likely to be someone's pattern.
private fn questionBeforeSaving(path) {
    let name = fileName(path);
    let loss = lossOnSaving(path);
    let backup = if loss == () { "" } else { "\nThe old one will be kept as a .BAK." };
    let isGame = path.to_lower().split(".")[-1] in ["dat", "foxlife"];
    let held = if isGame && loss != "typing" { () } else { fileGeneration(path) };
    if loss == "changes" {
        `${name} may have been changed by another program or window. Replace it?${backup}`
    } else if held != () && held != generation() && (held == 0 || loss == "typing") {
        `${name} holds generation ${held}. Replace it with this later one?${backup}`
    } else if loss == "text" {
        `${name} has text that saving would drop or change. Replace it?${backup}`
    }
}

/// Asks for a name, and saves the game under it. Gives whether it was saved.
fn saveGameAs() {
    let isSessionOnly = needsSession();
    let size = boardSize();
    let isSmall = size.width != () && size.height != () && size.width * size.height <= 1_000_000;
    let first = if isSmall && states() == 2 { "DAT" } else { "rle" };
    let grids = ["csv", "json", "npy", "pbm"];
    let extensions = [first, "DAT", "rle", "mc", "cells", "lif", "gz", "foxlife"] + grids;
    let path = currentFile() ?? suggestedName(first);
    // A picture that the game was made from is not to be replaced by its cells, and an archive is
    // never written to.
    if isPictureFile(path) || archiveOf(path) != () {
        path = suggestedName(first);
    }
    let prompt = "Save the game as:";
    if isSessionOnly {
        extensions = ["foxlife"] + grids;
        path = suggestedName("foxlife");
        prompt = "Only a session can hold this rule. Save as:";
    }
    loop {
        path = putFile(prompt, path, extensions);
        try {
            return saveTo(path);
        } catch (cause) {
            alert(cause);
        }
    }
}

private fn saveTo(path) {
    if path == () {
        return false;
    }
    let copy = if lossOnSaving(path) != () { backUpFile(path) };
    let kept = if copy == () { "" } else { `, and kept the old one as ${fileName(copy)}` };
    say(`Saved ${fileName(save(path))}${kept}`);
    true
}

/// Asks for a name, and saves the session under it. Gives whether it was saved.
fn saveSessionAs() {
    saveTo(putFile("Save the session as:", suggestedName("foxlife"), "foxlife"))
}
