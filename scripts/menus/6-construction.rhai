// Patterns > Construct: pasting in a mode, running part of the board, and finding and replacing.

// The pattern that was last looked for, and its matches as of some revision of the game.
let wanted = ();
let found = ();

menu("&Patterns", [submenu("&Construct", [
    item("Paste &mode", "V", || nextPasteMode())
        .help("Chooses how a stamp meets the cells under it: or, xor, and, or copy."),
    item("Earlier p&hase", ",", || stepStampBack()).enabled(|| hangingStamp() != ())
        .help("Takes a periodic stamp a generation back, along its own path."),
    item("&Advance selection", "A", || withSelection(|x, y, w, h| advanceSelection(x, y, w, h)))
        .enabled(|| selection() != ()).help("Runs the selected cells alone, for one generation."),
    item("Advance the r&est", || withSelection(|x, y, w, h| advanceOutside(x, y, w, h, 1)))
        .enabled(|| selection() != ()).help("Runs all but the selected cells, for one generation."),
    item("Re&number generation...", || renumber()).help("Gives the present another number."),
    separator(),
    item("&Find...", "Ctrl+F", || {
        let chosen = if selection() == () { askPattern("Find") } else { captureSelection() };
        if chosen != () {
            chosen = atOrigin(chosen);
            found = showMatch(allMatches(chosen, ()), 0);
            wanted = chosen;
        }
    }).help("Finds the selection, or a pattern that you name, in any orientation and phase."),
    item("Ne&xt match", "F3", || found = showMatch(allMatches(wanted, found), 1))
        .enabled(|| wanted != ())
        .help("Selects the first match after the cursor."),
    item("&Previous match", "Shift+F3", || found = showMatch(allMatches(wanted, found), -1))
        .enabled(|| wanted != ())
        .help("Selects the last match before the cursor."),
    item("&Replace all...", || replaceMatches(wanted)).enabled(|| wanted != ())
        .help("Replaces every match, as one step that Undo takes back."),
    item("&Clear highlights", || found = ()).enabled(|| found != ())
        .help("Stops showing the matches. So does any change to the game."),
])]);

defineOverlay("matches", || if found?.revision == revision() { drawCells(found.cells); });

for arrow in ["Left", "Right", "Up", "Down"] {
    bindEdgeKey(arrow);
}

bindKey("Shift+Home", || selectPage("Left"), "Select by a page");
bindKey("Shift+End", || selectPage("Right"), "Select by a page");
bindKey("Shift+PageUp", || selectPage("Up"), "Select by a page");
bindKey("Shift+PageDown", || selectPage("Down"), "Select by a page");

statusHint("V", || if hangingStamp() == () || pasteMode() == "or" { "" } else { `Mode ${pasteMode()}` });

// Closures made in a loop would all share its variable, so each is made in a call of its own.
private fn bindEdgeKey(arrow) {
    bindKey(`Ctrl+Shift+${arrow}`, || selectToEdge(arrow), "Select to the pattern's edge");
}

private fn nextPasteMode() {
    let modes = ["or", "xor", "and", "copy"];
    setPasteMode(modes[(modes.index_of(pasteMode()) + 1) % 4]);
    say(`Paste mode ${pasteMode()}: ` + switch pasteMode() {
        "or" => "a stamp adds its cells",
        "xor" => "a stamp kills the cells that it meets",
        "and" => "only the cells that a stamp meets stay",
        _ => "a stamp replaces its whole rectangle",
    });
}

private fn stepStampBack() {
    let it = identify(hangingStamp(), 2048);
    if it.kind !in ["still-life", "oscillator", "spaceship"] {
        return say("Only a pattern that repeats can go back in time");
    }
    changeStamp(hangingStamp().evolve(it.period - 1).shift(-(it.dx ?? 0), -(it.dy ?? 0)));
}

private fn withSelection(work) {
    let area = selection();
    work.call(area.x, area.y, area.width, area.height);
}

// The selection grows with its cells, so that doing this again leaves none of them behind.
private fn advanceSelection(x, y, width, height) {
    let moved = ();
    // A huge selection cannot be a grid, and some rules do not run on the plane.
    try { moved = fromGrid(toGrid(x, y, width, height)).evolve(1, rule()); } catch {}
    advanceArea(x, y, width, height, 1);
    if moved != () && moved.population > 0 {
        let limit = #{ x: x + moved.x, y: y + moved.y, width: moved.width, height: moved.height };
        for arrow in ["Left", "Right", "Up", "Down"] { extendSelection(arrow, limit); }
    }
}

private fn renumber() {
    let generation = askUntilRead("Call this generation", "0", "Rewind will go no further back.", |text| parseCount(text));
    if generation != () {
        setGeneration(generation);
    }
}

private fn askPattern(title) {
    let note = "A name, RLE or an apgcode. Blank means the last copy.";
    askUntilRead(title, "", note, |text| pattern(if text == "" { copiedText() ?? "" } else { text }))
}

// What `read` makes of a line of text, or () if the user cancels. A mistake leaves the text to be mended.
private fn askUntilRead(title, text, note, read) {
    loop {
        let answer = dialog(title, [textField("text", "", text), noteField(note)]);
        if answer == () {
            return;
        }
        text = answer.text;
        try { return read.call(text); } catch (cause) { alert(cause); }
    }
}

// The matches of a pattern, which are those already `found` if the game has not changed.
private fn allMatches(wanted, found) {
    if found?.revision == revision() {
        return found;
    }
    let found = #{ wanted: wanted, places: find(wanted), cells: pattern("!"), revision: revision() };
    // Matches that are too many to highlight can still be stepped through.
    try { found.cells = matchedCells(wanted); } catch {}
    found
}

// Selects a match, and gives `found` back. `way` is 1 for the first after the cursor, -1 for the last
// before it, and 0 for the first from the selection or the cursor on.
private fn showMatch(found, way) {
    let count = found.places.len();
    if count == 0 {
        say("There is no match. One must have dead cells all around it.");
        return found;
    }
    let from = if way == 0 { selection() ?? cursor() } else { cursor() };
    let skipped = if way == 1 { 1 } else { 0 };
    let index = found.places.index_of(|it| it.y > from.y || it.y == from.y && it.x >= from.x + skipped);
    if index < 0 { index = count; }
    index = (index + min(way, 0) + count) % count;

    let it = found.places[index];
    let only = #{ area: #{ x: it.x, y: it.y, width: 1, height: 1 }, orientation: it.orientation, phase: it.phase };
    let shape = matchedCells(found.wanted, only);
    setCursor(it.x + shape.width - 1, it.y + shape.height - 1);
    setCursor(it.x, it.y);
    select(it.x, it.y, shape.width, shape.height);
    say(`Match ${index + 1} of ${count}: ${it.orientation}, phase ${it.phase}`);
    found
}

private fn atOrigin(shape) {
    // Adding nothing drops a grid's blank margins.
    (shape + pattern("!")).shift(-shape.x, -shape.y)
}

private fn replaceMatches(wanted) {
    let replacement = askPattern(`Replace with (${find(wanted).len()} found by the last Find)`);
    if replacement != () {
        let count = replaceAll(wanted, atOrigin(replacement));
        deselect();
        say(`Replaced ${count}`);
    }
}

private fn selectToEdge(arrow) {
    let all = bounds();
    if all != () {
        extendSelection(arrow, all);
    }
}

private fn selectPage(arrow) {
    // How many cells fill the view: each level beyond braille's 2x4 doubles them both ways.
    let perCharacter = [[0.25, 0.5], [0.5, 1], [1, 1], [1, 2]].get(zoom()) ?? [2, 4].map(|side| side << (zoom() - 4));
    let width = to_int(viewSize().columns * perCharacter[0] * 1.0);
    let height = to_int(viewSize().rows * perCharacter[1] * 1.0);
    let area = selectionOrCursor();
    extendSelection(arrow, #{
        x: area.x - width, width: area.width + 2 * width,
        y: area.y - height, height: area.height + 2 * height,
    });
}

private fn selectionOrCursor() {
    selection() ?? cursor() + #{ width: 1, height: 1 }
}

// Moves one side of the selection out to the same side of a rectangle.
private fn extendSelection(arrow, limit) {
    let area = selectionOrCursor();
    let axis = if arrow in ["Left", "Right"] { ["x", "width"] } else { ["y", "height"] };
    let start = area[axis[0]];
    let end = start + area[axis[1]];
    if arrow in ["Left", "Up"] {
        start = min(start, limit[axis[0]]);
    } else {
        end = max(end, limit[axis[0]] + limit[axis[1]]);
    }
    area[axis[0]] = start;
    area[axis[1]] = end - start;
    select(area.x, area.y, area.width, area.height);
}
