// The Edit menu. Turning and mirroring act on the stamp if one is hanging, else on the selection,
// else on the whole pattern.
//
// Where two items share a label, the one with an "editor-" action is shown while an editor has
// the focus. Its keys work only there.

menu("&Edit", [
    item("&Undo", "u", || { stop(); undo(); }).enabled(|| canUndo() || isRunning())
        .help("Takes back the last edit, run, script or load."),
    item("&Undo", "Ctrl+Z", "editor-undo").help("Takes back the last change to the text."),
    item("&Redo", "U", || { stop(); redo(); }).enabled(|| canRedo())
        .help("Does again what was undone."),
    item("&Redo", "Ctrl+Y", "editor-redo").help("Makes again the change that was undone."),
    separator(),
    item("Cu&t", ["Ctrl+X", "X"], || cutOut()).enabled(|| selection() != ())
        .help("Copies the selection, and clears it."),
    item("Cu&t", ["Ctrl+X", "Shift+Delete"], "editor-cut")
        .help("Moves the selected text, or else the cursor's line, to the clipboard."),
    item("&Copy", "c", || copyOut())
        .help("Puts the selection, or the whole pattern, on the clipboard as RLE."),
    item("&Copy", ["Ctrl+C", "Ctrl+Insert"], "editor-copy")
        .help("Puts the selected text, or else the cursor's line, on the clipboard."),
    item("&Paste", ["Ctrl+V", "v"], || pasteIn())
        .help("Makes a stamp of foxlife's last copy. For other text, use the terminal's paste."),
    item("&Paste", ["Ctrl+V", "Shift+Insert"], "editor-paste")
        .help("Types the text that was last copied here. For other text, use the terminal's paste."),
    item("&Move", "M", || { stampSelection(); explainStamp(); }).enabled(|| selection() != ())
        .help("Lifts the selection, to be dropped somewhere else."),
    item("Select &all", "Ctrl+A", || selectAll()).enabled(|| population() != 0)
        .help("Selects every live cell. Shift+arrows, or a right drag, select any rectangle."),
    item("Select &all", "Ctrl+A", "editor-select-all")
        .help("Selects the whole text. Shift+arrows, or a drag, select any part."),
    submenu("Te&xt", [
        item("&Find text...", "Ctrl+F", "editor-find")
            .help("Finds text as you type it. Letter case counts only if you type a capital."),
        item("Find &next", "F3", "editor-find-next").help("Selects the next match."),
        item("Find &previous", "Shift+F3", "editor-find-previous")
            .help("Selects the match before this one."),
        item("&Replace...", "Ctrl+R", "editor-replace")
            .help("Asks what to find and what to put in its place."),
        item("Replace &all", "editor-replace-all")
            .help("Replaces every match, as one step that Undo takes back."),
        separator(),
        item("&Go to line...", "Ctrl+G", "editor-go-to-line").help("Asks for a line's number."),
        item("Go to &bracket", "Ctrl+]", "editor-go-to-bracket")
            .help("Jumps to the partner of the bracket at the cursor."),
        item("Go to &mistake", "Ctrl+P", "editor-go-to-problem")
            .help("Jumps to the error that is marked."),
        separator(),
        item("&Indent", "Tab", "editor-indent").help("Moves the selected lines a level right."),
        item("&Outdent", "Shift+Tab", "editor-outdent")
            .help("Moves the selected lines a level left."),
        item("&Toggle comment", ["Alt+/", "Ctrl+/", "Ctrl+_"], "editor-comment")
            .help("Makes comments of the selected lines, or code again."),
        item("&Complete word", "Ctrl+Space", "editor-complete")
            .help("Lists the ways to finish the word at the cursor. Tab after a word does too."),
    ]),
    separator(),
    item("R&otate", "r", || transform("rotate", |p| p.rotate(90)))
        .help("Turns the stamp, the selection or the pattern clockwise."),
    item("&Flip left-right", "h", || transform("flipX", |p| p.flipX()))
        .help("Mirrors the stamp, the selection or the pattern."),
    item("Flip top-&bottom", "H", || transform("flipY", |p| p.flipY()))
        .help("Turns the stamp, the selection or the pattern upside down."),
    item("Next p&hase", "p", || changeStamp(hangingStamp().evolve(1)))
        .enabled(|| hangingStamp() != ())
        .help("Advances the stamp by a generation before it lands."),
    item("Stamp a&gain", ".", || stamp(lastStamp())).enabled(|| lastStamp() != ())
        .help("Picks up another of what was dropped last."),
    separator(),
    item("Toggl&e cell", "Enter", || toggleOrDrop())
        .help("Toggles the cell under the cursor, or drops the stamp."),
    submenu("&State to draw", || penItems()).enabled(|| states() > 2),
    item("C&lear", ["Delete", "Backspace"], || clearSome())
        .help("Clears the selection, or the whole board."),
    item("Ran&dom fill...", "Ctrl+R", || fillSome())
        .help("Fills the selection, or the whole board, at random."),
    item("&Name and comments...", || editNotes())
        .help("Edits the words that are saved with the pattern."),
]);

bindKey(["s", "]"], || turnPen(1), "Next state to draw");
bindKey("[", || turnPen(-1), "Previous state to draw");

private fn toggleOrDrop() {
    if hangingStamp() != () {
        return dropStamp();
    }
    let at = cursor();
    setCell(at.x, at.y, if getCell(at.x, at.y) == pen() { 0 } else { pen() });
}

private fn turnPen(by) {
    let pens = states() - 1;
    setPen((pen() - 1 + by + pens) % pens + 1);
    say(`Drawing state ${pen()}${nameOf(pen(), stateNames())}`);
}

// The state's name after a comma, if it has one.
private fn nameOf(state, names) {
    if names[state] == `state ${state}` { "" } else { `, ${names[state]}` }
}

private fn penItems() {
    let items = [];
    let names = stateNames();
    for state in 1..states() {
        items.push(penItem(state, nameOf(state, names)));
    }
    items
}

// Closures made in a loop would all share its variable, so each item is made in a call of its own.
private fn penItem(state, name) {
    // In a label, & marks the hot key.
    name.replace("&", "&&");
    item(`State &${state}${name}`, || setPen(state)).checked(|| pen() == state)
}

private fn selectAll() {
    let area = bounds();
    select(area.x, area.y, area.width, area.height);
}

private fn copyOut() {
    let copied = captureSelection();
    if copied.population == 0 {
        return say("There are no live cells to copy");
    }
    copyText(copied.rle);
    say(`Copied ${cellCount(copied.population)}`);
}

private fn cutOut() {
    copyOut();
    clearSome();
    deselect();
}

private fn pasteIn() {
    let text = copiedText();
    if text == () {
        say("Nothing has been copied. For text from elsewhere, use the terminal's own paste key.");
    } else {
        pasteText(text);
    }
}

private fn clearSome() {
    let area = selection();
    if area == () {
        clearBoard();
    } else {
        clearArea(area.x, area.y, area.width, area.height);
    }
}

private fn fillSome() {
    let answer = dialog("Random fill", [
        textField("percent", "&Percent alive", 15),
        textField("seed", "&Seed", randomSeed()),
    ]);
    if answer == () {
        return;
    }
    let percent = answer.percent;
    percent.remove("%");
    percent.trim();
    try {
        percent = parse_float(percent);
    } catch {
        throw `"${answer.percent}" is not a percentage from 0 to 100`;
    }
    let area = selection();
    if area == () {
        randomFill(percent, answer.seed);
    } else {
        randomFill(percent, answer.seed, area.x, area.y, area.width, area.height);
    }
}

private fn transform(how, change) {
    if hangingStamp() != () {
        return changeStamp(change.call(hangingStamp()));
    }
    let area = selection() ?? bounds();
    if area == () {
        return;
    }
    transformArea(area.x, area.y, area.width, area.height, how);
}

private fn editNotes() {
    let old = notes();
    let comments = old.comments.reduce(|text, line| text + line + "\n", "");
    comments.pop();
    let answer = dialog("Name and comments", [
        textField("name", "&Name", old.name),
        textField("author", "&Author", old.author),
        memoField("comments", "&Comments", comments),
    ]);
    if answer != () {
        setNotes(answer);
    }
}
