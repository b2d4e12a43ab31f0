// More of the Analyze menu: searches for a parent, an oscillator or a ship. They run in the
// background, so the game can be used meanwhile.

let oscillator = #{ period: 3, size: "13x13", symmetry: "D8" };
let ship = #{ period: 3, size: "16x5", dx: 0, dy: 1, symmetry: "C1" };

menu("&Analyze", [
    separator(),
    item("Find a p&arent", || findParent()).enabled(|| !isSearching())
        .help("Runs Life backwards: finds cells that become the selection, or else the whole board."),
    item("Find an osci&llator...", || { oscillator = findPeriodic("oscillator", oscillator); })
        .enabled(|| !isSearching())
        .help("Searches a box for an oscillator of a given period, under the game's rule."),
    item("Find a s&hip...", || { ship = findPeriodic("ship", ship); }).enabled(|| !isSearching())
        .help("Searches a box for a ship of a given period and shift, under the game's rule."),
]);

// Asks what to search for, starts the search, and gives the options for next time.
private fn findPeriodic(kind, last) {
    let name = if kind == "ship" { "a ship" } else { "an oscillator" };
    let answer = last;
    loop {
        let fields = [textField("period", "&Period", answer.period)];
        if kind == "ship" {
            fields.push(textField("dx", "Cells &right", answer.dx));
            fields.push(textField("dy", "Cells &down", answer.dy));
        }
        fields.push(textField("size", "&Box", answer.size));
        fields.push(textField("symmetry", "&Symmetry", answer.symmetry));
        answer = dialog(`Find ${name}`, fields);
        if answer == () {
            return last;
        }
        try {
            let options = #{ period: parseCount(answer.period), size: answer.size, symmetry: answer.symmetry };
            if kind == "ship" {
                options.dx = wholeNumber(answer.dx);
                options.dy = wholeNumber(answer.dy);
            }
            let missing = `There is no such ${kind} in a box of ${answer.size}`;
            searchThen(kind, options, missing, |result| offerFind(name, result));
            return answer;
        } catch (cause) {
            alert(cause);
        }
    }
}

private fn wholeNumber(text) {
    text.trim();
    if text.starts_with("-") { -parseCount(text.sub_string(1)) } else { parseCount(text) }
}

private fn searchThen(kind, options, missing, onFound) {
    startSearch(kind, options, |result| switch result.found {
        true => onFound.call(result),
        false => say(missing),
        _ => say("The search was stopped before it had an answer"),
    });
    say("Searching. Esc stops it.");
}

private fn offerFind(name, result) {
    // The stamp is gone at the first Esc, and the search may have taken hours.
    print(result.rle);
    stamp(pattern(result.rle));
    say(`Found ${name}. Enter or a click places it.`);
}

private fn findParent() {
    stop();
    let target = captureSelection();
    if target.population == 0 {
        return say("There are no cells to find a parent of");
    }
    let isWhole = target.population == population();
    let area = if isWhole { bounds() } else { placeInSelection(target) };
    let setting = [rule(), board()];
    let options = if isWhole { #{} } else { #{ pattern: target } };
    searchThen("parent", options, "There is no parent within 2 cells of the pattern", |result| {
        let isUnchanged = setting == [rule(), board()]
            && capture(area.x, area.y, area.width, area.height) == target;
        let hasRoom = if isWhole { bounds() == area } else { standsAlone(target, area) };
        if !isUnchanged || !hasRoom {
            return offerFind("a parent", result);
        }
        let parent = pattern(result.rle);
        let x = result.x + if isWhole { 0 } else { area.x };
        let y = result.y + if isWhole { 0 } else { area.y };
        clearArea(area.x, area.y, area.width, area.height);
        place(parent, x, y);
        if !isWhole || selection() != () {
            select(x, y, parent.width, parent.height);
        }
        say("Found a parent. The next generation is what was here.");
    });
}

// The bounds of the selected cells, which `capture` gives without their place.
private fn placeInSelection(cells) {
    let area = selection();
    let x = area.x + blankLines(area.width, |count| capture(area.x, area.y, count, area.height));
    let y = area.y + blankLines(area.height, |count| capture(area.x, area.y, area.width, count));
    #{ x: x, y: y, width: cells.width, height: cells.height }
}

// Finds by bisection how many of the first rows or columns are empty. Not all `total` are.
private fn blankLines(total, captureFirst) {
    let blank = 0;
    while total - blank > 1 {
        let middle = blank + (total - blank) / 2;
        if captureFirst.call(middle).population == 0 { blank = middle; } else { total = middle; }
    }
    blank
}

// Whether a parent would meet no other cell and no edge. It reaches 2 cells out, and acts on 2 more.
private fn standsAlone(cells, area) {
    let size = boardSize();
    capture(area.x - 4, area.y - 4, area.width + 8, area.height + 8).population == cells.population
        && (size.width == () || area.x >= 3 && area.x + area.width + 3 <= size.width)
        && (size.height == () || area.y >= 3 && area.y + area.height + 3 <= size.height)
}
