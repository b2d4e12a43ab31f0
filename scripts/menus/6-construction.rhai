// Patterns > Construct: pasting in a mode, running part of the board, and finding and replacing.

// The pattern that was last looked for, and the point that the ruler measures from.
let wanted = ();
let rulerStart = ();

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
            chosen = unmarked(chosen);
            showMatch(chosen, 0);
            wanted = chosen;
        }
    }).help("Finds the selection, or a pattern that you name, in any orientation and phase."),
    item("Ne&xt match", "F3", || showMatch(wanted, 1)).enabled(|| wanted != ())
        .help("Selects the first match after the cursor."),
    item("&Previous match", "Shift+F3", || showMatch(wanted, -1)).enabled(|| wanted != ())
        .help("Selects the last match before the cursor."),
    item("&Replace all...", || replaceMatches(wanted)).enabled(|| wanted != ())
        .help("Replaces every match, as one step that Undo takes back."),
    item("&Clear highlights", || clearMarks()).help("Stops showing the matches, the lane and the ruler."),
    separator(),
    item("&Go to cell...", "Ctrl+G", || goToCell()).help("Moves the cursor to an x and a y."),
    submenu("Named p&laces", || placeItems()),
    item("Show the &ship's lane", "T", || showLane()).enabled(|| hangingStamp() != ())
        .help("Marks the path of a floating spaceship, and the first cell that is in its way."),
    item("R&uler", "R", || rulerStart = measure(rulerStart))
        .help("Use it at one cell and then at another, for the offset between them."),
])]);

for arrow in ["Left", "Right", "Up", "Down"] {
    bindEdgeKey(arrow);
}

bindKey("Shift+Home", || selectPage("Left"), "Select by a page");
bindKey("Shift+End", || selectPage("Right"), "Select by a page");
bindKey("Shift+PageUp", || selectPage("Up"), "Select by a page");
bindKey("Shift+PageDown", || selectPage("Down"), "Select by a page");

statusHint("R", || if rulerStart == () { "" } else { `From ${rulerStart.x},${rulerStart.y}` });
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

// Highlights the matches, and selects one. `way` is 1 for the first after the cursor, -1 for the
// last before it, and 0 for the first from the selection or the cursor on.
private fn showMatch(wanted, way) {
    let matches = find(wanted);
    clearMarks();
    if matches.is_empty() {
        return say("There is no match. One must have dead cells all around it.");
    }
    let from = if way == 0 { selection() ?? cursor() } else { cursor() };
    let skipped = if way == 1 { 1 } else { 0 };
    let index = matches.index_of(|it| it.y > from.y || it.y == from.y && it.x >= from.x + skipped);
    if index < 0 { index = matches.len(); }
    index = (index + min(way, 0) + matches.len()) % matches.len();

    let shapes = #{};
    for it in matches.extract(max(0, index - 500), 1000) {
        let key = `${it.orientation} ${it.phase}`;
        if key !in shapes { shapes[key] = shapeOf(wanted, it); }
        let shape = shapes[key];
        let cells = if shape.population <= 100 { shape.cells() } else { shape.cells().extract(0, 100) };
        for cell in cells { mark(it.x + cell[0], it.y + cell[1], "highlight"); }
    }
    let it = matches[index];
    let shape = shapeOf(wanted, it);
    setCursor(it.x + shape.width - 1, it.y + shape.height - 1);
    setCursor(it.x, it.y);
    select(it.x, it.y, shape.width, shape.height);
    say(`Match ${index + 1} of ${matches.len()}: ${it.orientation}, phase ${it.phase}`);
}

// A pattern at (0, 0), without marks such as History's unless it has nothing else.
private fn unmarked(shape) {
    let marks = ruleInfo(shape.rule ?? rule()).marks;
    if marks != () && shape.population > 0 {
        let rows = shape.toGrid().map(|row| row.map(|state| if state in marks.alive { 1 } else { 0 }));
        if rows.some(|row| 1 in row) { shape = fromGrid(rows); }
    }
    atOrigin(shape)
}

// The cells of a match, from its top left.
private fn shapeOf(wanted, it) {
    let plain = ruleInfo(rule()).marks?.plain ?? rule();
    let advanced = if it.phase > 0 { wanted.evolve(it.phase, plain) } else { wanted };
    atOrigin(advanced.oriented(it.orientation))
}

private fn atOrigin(shape) {
    // Adding nothing drops a grid's blank margins.
    (shape + pattern("!")).shift(-shape.x, -shape.y)
}

private fn replaceMatches(wanted) {
    let replacement = askPattern(`Replace with (${find(wanted).len()} found)`);
    if replacement != () {
        let count = replaceAll(wanted, atOrigin(replacement));
        clearMarks();
        deselect();
        say(`Replaced ${count}`);
    }
}

private fn goToCell() {
    let answer = ask("Go to x, y:", `${cursor().x}, ${cursor().y}`);
    if answer != () {
        goToText(answer);
    }
}

private fn goToText(answer) {
    let text = answer;
    for sign in ",()" { text.replace(sign, ' '); }
    let numbers = [];
    try { numbers = text.split().map(|word| parse_int(word)); } catch {}
    if numbers.len() != 2 {
        throw `"${answer}" is not two whole numbers, such as 120, -45`;
    }
    setCursor(numbers[0], numbers[1]);
}

// Gives the point that the next use measures from.
private fn measure(start) {
    let at = cursor();
    if start == () {
        mark(at.x, at.y, "highlight");
        say(`Measuring from ${at.x}, ${at.y}. Move the cursor, and use the ruler again.`);
        return at;
    }
    mark(start.x, start.y, "");
    say(`The offset from ${start.x}, ${start.y} is ${at.x - start.x}, ${at.y - start.y}`);
    ()
}

// Follows the floating ship over the cells as they stand, until one is next to it.
private fn showLane() {
    let ship = hangingStamp();
    let it = identify(ship, 2048);
    if it.kind != "spaceship" {
        return say("Only a spaceship has a lane");
    }
    clearMarks();
    let phases = [];
    for phase in 0..it.period { phases.push(ship.evolve(phase).cells()); }
    let corner = stampCorner();
    let generations = min(1000, 5000 / ship.population);
    for time in 0..generations {
        let laps = time / it.period;
        for cell in phases[time % it.period] {
            let x = corner.x + laps * it.dx + cell[0];
            let y = corner.y + laps * it.dy + cell[1];
            if neighbors(x, y) > 0 || isAlive(x, y) {
                mark(x, y, "death");
                return say(`It meets cells at ${x}, ${y} in ${time} generations, if they stay there`);
            }
            mark(x, y, "highlight");
        }
    }
    say(`Nothing is in its way for ${generations} generations`);
}

// A place is a line of the comments, so that every format with comments keeps it.
private fn placeItems() {
    let places = notes().comments.filter(|line| line.starts_with("Place ") && ": " in line);
    let naming = item("&Name this cell...", || namePlace())
        .help("Adds the cursor's cell to this menu. Edit > Name and comments changes or removes it.");
    [naming] + places.map(|line| placeItem(line.sub_string(6).split(": ", 2)))
}

private fn placeItem(parts) {
    let label = parts[1];
    label.replace("&", "&&");
    item(`${label} (${parts[0]})`, || goToText(parts[0]))
}

private fn namePlace() {
    let name = ask("A name for this cell:", "");
    if name != () && name != "" {
        let all = notes();
        all.comments.push(`Place ${cursor().x},${cursor().y}: ${name}`);
        setNotes(all);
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
