// The Analyze menu: what a pattern is, and what it settles into.

menu("&Analyze", [
    item("&Identify", "i", || identifyBoardOrSelection())
        .help("Says what the selection is, or else the whole board: kind, name, figures and cell periods."),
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
        showIdentity("The board", population(), identify(), "()", || periodMap());
    } else {
        let pattern = capture(area.x, area.y, area.width, area.height);
        let found = identifyArea(area.x, area.y, area.width, area.height);
        let code = `capture(${area.x}, ${area.y}, ${area.width}, ${area.height})`;
        showIdentity("The selection", pattern.population, found, code,
            || periodMap(area.x, area.y, area.width, area.height));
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
    showIdentity("The object", object.population, found, `objectAt(${at.x}, ${at.y})`, || periodMap(object));
}

// `code` is what a user would type to pass the same cells to `identify`, and the closure `getMap`
// gives their period map.
private fn showIdentity(subject, cells, found, code, getMap) {
    if cells == 0 {
        return say(`${subject} is empty`);
    }
    let groups = if found.cell_periods == () { [] } else { withSymbols(getMap.call() ?? []) };
    let facts = [`${subject}: ${found.name ?? counted(cells, "cell")}`] + verdict(found, code).split("\n");
    facts += figureLines(found) + emitterLines(found.emitter);
    if !groups.is_empty() {
        facts += ["", "Cells by period:"] + groups.map(|group| legendLine(group));
    }
    let lines = withPicture(facts, periodPicture(groups));
    for key in ["apgcode", "min_rule", "max_rule"] {
        if found[key] != () {
            lines.push(`${key.split("_").join(" ")} ${found[key]}`);
        }
    }
    let text = lines.join("\n");
    let buttons = if groups.is_empty() { ["OK", "Co&py"] } else { ["OK", "Co&py", "&Map on board"] };
    let button = dialog("Identify", [noteField(text)], buttons)?.button;
    clearMarks();
    if button == "Copy" {
        copyText(text);
    } else if button == "Map on board" {
        showPeriodMap(groups);
    }
}

private fn figureLines(found) {
    if found.heat == () {
        return [];
    }
    let population = `Population ${found.min_population}`;
    if found.max_population != found.min_population {
        population += ` to ${found.max_population}`;
    }
    let lines = [population];
    if found.symmetry != () {
        lines.push(`Symmetry ${found.symmetry}, mod ${found["mod"]}`);
    }
    lines.push(`Heat ${round(found.heat, 2)}`);
    if found.rotor != () {
        lines.push(`Rotor ${found.rotor}, stator ${found.stator}`);
        lines.push(`Volatility ${round(found.volatility, 3)}, strict ${round(found.strict_volatility, 3)}`);
    }
    lines
}

private fn emitterLines(emitter) {
    if emitter == () {
        return [];
    }
    let kind = if emitter.kind == "rake" { "rake (a puffer of spaceships)" } else { emitter.kind };
    let lines = [`It is a ${kind} of period ${emitter.period}.`];
    if emitter.speed != () {
        lines.push(`It moves (${emitter.dx}, ${emitter.dy}) in one period, at ${emitter.speed}.`);
    }
    lines + ["In each period it emits:"] + emitter.emits.map(|it| rowLabel(it.count, it.name ?? it.apgcode))
}

// Gives each period of a map a character and an ink. The stator has "o", and a period below 10 its digit.
private fn withSymbols(groups) {
    let inks = ["green", "yellow", "magenta", "cyan", "red", "blue"];
    let letters = "ABCDEFGHIJKLMNPQRSTUVWXYZ".to_chars();
    let result = [];
    for (group, index) in groups {
        let symbol = if group.period == 1 { "o" } else if group.period < 10 { group.period } else { letters.shift() ?? "*" };
        let color = if group.period == 1 { "white" } else { inks[(groups.len - 1 - index) % inks.len] };
        result.push(group + #{ symbol: `${symbol}`, color: color });
    }
    result
}

private fn legendLine(group) {
    `${group.symbol}  ${counted(group.cells.population, "cell")} of period ${group.period}`
}

// A period map as rows of text, or no rows if it is too large for a dialog.
private fn periodPicture(groups) {
    let all = groups.reduce(|all, group| if all == () { group.cells } else { all + group.cells });
    if all == () || all.width > 66 || all.height > 66 {
        return [];
    }
    let row = [];
    row.pad(all.width, ".");
    let rows = [];
    rows.pad(all.height, row);
    for group in groups {
        for cell in group.cells.cells() {
            rows[cell[1] - all.y][cell[0] - all.x] = group.symbol;
        }
    }
    // Two columns make a cell square.
    let gap = if all.width <= 17 { " " } else { "" };
    rows.map(|row| row.join(gap))
}

// The picture goes beside the lines if a dialog is wide enough, and otherwise below them.
private fn withPicture(lines, picture) {
    let width = lines.reduce(|width, line| max(width, line.len), 0) + 2;
    if picture.is_empty() || width + picture[0].len > 66 {
        return lines + picture;
    }
    lines.pad(picture.len, "");
    for (row, index) in picture {
        lines[index].pad(width, " ");
        lines[index] += row;
    }
    lines
}

// Colors the board's cells by period. A row marks one period alone, which needs no color.
private fn showPeriodMap(groups) {
    let rows = [item("All periods", || markGroups(groups))];
    rows += groups.map(|group| item(`${group.period}: ${counted(group.cells.population, "cell")}, ${group.color}`,
        || markGroups([group])));
    markGroups(groups);
    showAround(groups.map(|group| group.cells));
    panel("Cell periods", "A row marks the cells of one period.", [], rows);
}

private fn markGroups(groups) {
    clearMarks();
    // Marks beyond this many would be slow to draw.
    for group in groups.filter(|group| group.cells.population <= 100_000) {
        for cell in group.cells.cells() {
            mark(cell[0], cell[1], `black on ${group.color}`);
        }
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
