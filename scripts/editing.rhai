// Small things that several menus do. Your scripts may use them too.

/// A number of cells in words: "1 cell", "36 cells".
fn cellCount(count) {
    if count == 1 { "1 cell" } else { `${count} cells` }
}

/// Tells the user what can be done with a stamp that has just been hung from the cursor.
fn explainStamp() {
    let keys = "r turns it, h and H mirror it, p steps its phase.";
    say("Enter or a click drops it, and Esc gives up.\n" + keys);
}

/// The selected cells as a pattern, or all the cells if nothing is selected.
fn captureSelection() {
    let area = selection();
    if area == () { capture() } else { capture(area.x, area.y, area.width, area.height) }
}

/// Changes the board, asking first if cells would be lost. Gives whether it changed.
fn changeBoard(text) {
    if fitsBoard(text) {
        setBoard(text);
        return true;
    }
    let warning = `The pattern does not fit on ${text}.`;
    switch pick(warning, ["&Cancel", "Cut &off the rest", "Start &empty"]) {
        "Cut off the rest" => cropToBoard(text),
        "Start empty" if mayLeaveGame() => newGame(text),
        _ => return false,
    }
    true
}

/// Changes the rule, asking first if cells would be lost.
fn changeRule(text) {
    let warning = `Some cells are in states that ${text} does not have, and will be lost.`;
    let fits = fitsRule(text);
    if fits && !losesActiveMarks(text) || pick(warning, ["&Cancel", "C&lear them"]) == "Clear them" {
        if fits {
            return setRule(text);
        }
        // Cropping converts no marks, so they are converted first where the rule alone allows it.
        try { setRule(text.split(":")[0]); } catch {}
        cropToRule(text);
    }
}

// Whether the board has walls or other marks that change what lives, and a rule would drop them.
private fn losesActiveMarks(text) {
    let marks = ();
    // A game whose rule is missing has no marks, and must still be able to change it.
    try { marks = ruleInfo(rule()).marks; } catch {}
    marks != () && marks.active.some(|state| population(state) > 0)
        && ruleInfo(text.split(":")[0]).marks?.scheme != marks.scheme
}
