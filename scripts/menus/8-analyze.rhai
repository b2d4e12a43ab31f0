// The Analyze menu: what a pattern is, and what it settles into.

menu("&Analyze", [
    item("&Identify", "i", || identifyBoardOrSelection())
        .help("Says what the selection is, or else the whole board: kind, period, speed and name."),
    item("Identify &object at cursor", "o", || identifyObject())
        .help("Says what the one object under the cursor is, and marks its cells."),
    separator(),
    item("&Count objects", "C", || countObjects())
        .help("Runs until the game has settled, if it does, and lists its objects. A row marks them."),
]);

private fn identifyBoardOrSelection() {
    stop();
    let area = selection();
    if area == () {
        showIdentity("The board", population(), identify(), "()");
    } else {
        let pattern = capture(area.x, area.y, area.width, area.height);
        let found = identifyArea(area.x, area.y, area.width, area.height);
        let code = `capture(${area.x}, ${area.y}, ${area.width}, ${area.height})`;
        showIdentity("The selection", pattern.population, found, code);
    }
}

private fn identifyObject() {
    stop();
    let at = cursor();
    let object = objectAt(at.x, at.y);
    if object == () {
        return say("There is no object at the cursor");
    }
    let found = identifyAt(at.x, at.y);
    clearMarks();
    for cell in object.cells() {
        mark(cell[0], cell[1], "highlight");
    }
    showIdentity("The object", object.population, found, `objectAt(${at.x}, ${at.y})`);
    clearMarks();
}

// `code` is what a user would type to pass the same cells to `identify`.
private fn showIdentity(subject, cells, found, code) {
    if cells == 0 {
        return say(`${subject} is empty`);
    }
    let text = `${subject}: ${found.name ?? counted(cells, "cell")}` + "\n" + verdict(found, code);
    if found.apgcode != () {
        text += "\n" + `apgcode ${found.apgcode}`;
    }
    if dialog("Identify", [noteField(text)], ["OK", "Co&py"])?.button == "Copy" {
        copyText(text);
    }
}

private fn verdict(found, code) {
    switch found.kind {
        "still-life" => "A still life.",
        "oscillator" => `An oscillator of period ${found.period}.`,
        "spaceship" => `A spaceship of period ${found.period} and speed ${found.speed}.`
            + "\n" + `It moves (${found.dx}, ${found.dy}) in one period.`,
        "dies" => `It dies out at generation ${found.generation}.`,
        "settles" => `It settles at generation ${found.generation}, with period ${found.period}.`,
        "grows" if found.period != () => `It grows for ever, with period ${found.period}.`,
        "grows" => "It grows, with no period in sight.",
        _ => "Unknown: it neither repeats, settles nor grows steadily"
            + "\nwithin the limit of 100,000 generations."
            + "\n\nTo raise the limit, type this in the Command window:"
            + "\n" + `identify(${code}, 1000000)`,
    }
}

private fn countObjects() {
    stop();
    let found = ();
    try {
        found = surveyObjects();
    } catch (cause) {
        return alert(cause + "\n\nIdentify says whether it grows, or what one object is.");
    }
    if found.generation != generation() {
        runUntilStable();
    }
    if found.kinds.is_empty() {
        return say(`Nothing is left at generation ${generation()}`);
    }
    listObjects(found.kinds, found.settled);
}

private fn listObjects(kinds, isSettled) {
    let countedAt = [generation(), population()];
    let shown = showKind(kinds[0], #{});
    let rows = kinds.map(|kind| item(rowLabel(kind.places.len, kind.name ?? kind.apgcode), || {
        stop();
        if countedAt != [generation(), population()] {
            kind.places = placesNow(kind.apgcode);
        }
        shown = showKind(kind, shown);
    }));
    let total = kinds.reduce(|sum, kind| sum + kind.places.len, 0);
    let text = `${counted(total, "object")} at generation ${generation()}. Enter visits each.`;
    if !isSettled {
        text = "The pattern has not settled. " + text;
    }
    panel("Objects", text, [], rows);
}

// Shows every object of a kind. If that kind was shown last, it goes to the next one of them.
private fn showKind(kind, last) {
    let places = kind.places.filter(|place| isReachable(place.x) && isReachable(place.y));
    let visits = if last.apgcode == kind.apgcode { last.visits + 1 } else { 0 };
    markPlaces(places);
    if !places.is_empty() {
        let place = places[max(visits - 1, 0) % places.len];
        setCursor(place.x + place.width / 2, place.y + place.height / 2);
        let shown = [place];
        if visits == 0 {
            for other in places {
                if areInOneView(place, other) {
                    shown.push(other);
                }
            }
        }
        showAround(shown);
    }
    #{ apgcode: kind.apgcode, visits: visits }
}

// The cursor and the view need 64-bit coordinates, with room for a margin.
private fn isReachable(coordinate) {
    type_of(coordinate) == "i64" && abs(coordinate / 1000) < 9_000_000_000_000_000
}

private fn areInOneView(one, other) {
    max(abs(one.x / 1000 - other.x / 1000), abs(one.y / 1000 - other.y / 1000)) < 100_000_000_000_000
}

// Where some objects are, in a game that has moved on since they were counted.
private fn placesNow(apgcode) {
    try {
        return surveyObjects(0).kinds.find(|kind| kind.apgcode == apgcode)?.places ?? [];
    } catch (cause) {
        say(cause);
    }
    []
}

private fn markPlaces(places) {
    // Marks beyond this many would be slow to draw, and impossible to take in.
    let marksLeft = 100_000;
    clearMarks();
    for place in places {
        marksLeft -= place.width * place.height;
        if marksLeft < 0 {
            break;
        }
        for y in place.y..place.y + place.height {
            for x in place.x..place.x + place.width {
                mark(x, y, "highlight");
            }
        }
    }
}

private fn showAround(places) {
    let left = places.reduce(|edge, place| min(edge, place.x), places[0].x);
    let right = places.reduce(|edge, place| max(edge, place.x + place.width), left);
    let top = places.reduce(|edge, place| min(edge, place.y), places[0].y);
    let bottom = places.reduce(|edge, place| max(edge, place.y + place.height), top);
    // A panel that is about to open will take up to half of the view.
    let margin = if hasPanel() { 1 } else { (right - left) / 2 + 1 };
    fitView(left - margin, top - 1, right - left + 2 * margin, bottom - top + 2);
}

private fn rowLabel(count, name) {
    let margin = "";
    margin.pad(5 - `${count}`.len, " ");
    `${margin}${count} ${name}`
}

private fn counted(count, thing) {
    if count == 1 { `1 ${thing}` } else { `${count} ${thing}s` }
}
