// More of Patterns > Construct: getting about a large pattern, and aiming at part of it.

let rulerStart = ();
let showsLane = true;
let showsLabels = true;
// The last lane that was worked out, with what it depends on.
let lastLane = ();

menu("&Patterns", [submenu("&Construct", [
    separator(),
    item("&Go to cell...", "Ctrl+G", || goToCell()).help("Moves the cursor to an x and a y."),
    submenu("Named p&laces", || placeItems()),
    item("La&bels", || showsLabels = !showsLabels).checked(|| showsLabels)
        .help("Writes each named place's name on the board."),
    item("&Overview", "O", || setViewOption("overview", !viewOption("overview")))
        .checked(|| viewOption("overview")).help("Shows the whole pattern in a corner. A click on it goes there."),
    item("&Ship's lane", "T", || showsLane = !showsLane).checked(|| showsLane)
        .help("While a spaceship floats over a paused game, shows its path and what it will meet."),
    item("R&uler", "R", || rulerStart = if rulerStart == () { cursor() }).checked(|| rulerStart != ())
        .help("Shows the offset from this cell to wherever the cursor goes."),
])]);

statusHint("R", || if rulerStart == () { "" } else { "End the ruler" });

defineOverlay("labels", || if showsLabels { for it in places() { drawLabel(it.x, it.y, it.label); } });
defineOverlay("lane", || if showsLane && !isRunning() && hangingStamp() != () {
    lastLane = laneOfStamp(lastLane);
    if lastLane.path != () { drawLane(lastLane.path, lastLane.name); }
});
defineOverlay("ruler", || if rulerStart != () { drawRuler(rulerStart, cursor()); });

private fn goToCell() {
    let answer = ask("Go to x, y:", `${cursor().x}, ${cursor().y}`);
    if answer == () {
        return;
    }
    let numbers = twoNumbers(answer);
    if numbers == () {
        throw `"${answer}" is not two whole numbers, such as 120, -45`;
    }
    goTo(numbers[0], numbers[1]);
}

// Also brings into view what lies a little beyond the cell, or the whole of a floating stamp.
private fn goTo(x, y) {
    let stamp = hangingStamp();
    if board() == "infinite" {
        try { setCursor(x + max(stamp?.width ?? 0, 8), y + max(stamp?.height ?? 0, 4)); } catch {}
    }
    setCursor(x, y);
}

// The two whole numbers that a text consists of, or ().
private fn twoNumbers(text) {
    for sign in ",()" { text.replace(sign, ' '); }
    let numbers = [];
    try { numbers = text.split().map(|word| parse_int(word)); } catch {}
    if numbers.len() == 2 { numbers }
}

private fn drawRuler(start, end) {
    // Far apart, the difference would not fit in 64 bits.
    let offset = "too great to show";
    try { offset = `${end.x - start.x}, ${end.y - start.y}`; } catch {}
    drawCells(pattern("o!").shift(start.x, start.y));
    drawCaption(`The offset from ${start.x}, ${start.y} is ${offset}`);
}

// Gives `last` again if nothing has changed. A pattern that is no spaceship stays so when it moves.
private fn laneOfStamp(last) {
    let it = #{ ship: hangingStamp(), corner: stampCorner(), revision: revision() };
    if last?.revision == it.revision && last.ship == it.ship && (last.corner == it.corner || last.isNoShip) {
        return last;
    }
    // Under some rules nothing can be shown to be a spaceship.
    try {
        if it.ship.population <= 2000 { it.path = lane(it.ship.shift(it.corner.x, it.corner.y), 1024, 0.1); }
        if (it.path?.object?.population ?? 999) <= 200 { it.name = identify(it.path.object, 64).name; }
    } catch {}
    // On a finite board, it may only have been over the edge.
    it.isNoShip = it.path == () && board() == "infinite";
    it
}

private fn drawLane(path, name) {
    let time = if path.generations == 1 { "1 generation" } else { `${path.generations} generations` };
    let at = path.meets;
    drawCells(path.cells);
    if at == () {
        return drawCaption(`Nothing is in its way for ${time}`);
    }
    drawCells(pattern("o!").shift(at.x, at.y), "death");
    drawCaption(`Collision at ${at.x}, ${at.y} in ${time}` + if name == () { "" } else { `: ${name}` });
}

// A place is a line of the comments, such as "Place 120,-45: output", so that every format with
// comments keeps it.
private fn places() {
    let all = [];
    for line in notes().comments.filter(|line| line.starts_with("Place ") && ": " in line) {
        let parts = line.sub_string(6).split(": ", 2);
        let numbers = twoNumbers(parts[0]);
        if numbers != () { all.push(#{ x: numbers[0], y: numbers[1], label: parts[1] }); }
    }
    all
}

private fn placeItems() {
    let naming = item("&Name this cell...", || namePlace())
        .help("Labels the cursor's cell, and adds it to this menu. A blank name removes it.");
    [naming] + places().map(|place| placeItem(place))
}

private fn placeItem(place) {
    let label = place.label;
    label.replace("&", "&&");
    item(`${label} (${place.x},${place.y})`, || goTo(place.x, place.y))
}

private fn namePlace() {
    let at = cursor();
    let old = places().find(|place| place.x == at.x && place.y == at.y);
    let name = ask("A name for this cell:", old?.label ?? "");
    if name == () || name == (old?.label ?? "") {
        return;
    }
    let start = `Place ${at.x},${at.y}: `;
    let all = notes();
    all.comments.retain(|line| !line.starts_with(start));
    if name != "" { all.comments.push(start + name); }
    setNotes(all);
}
