// The Challenge. The race is native, and all that is said about it is here.

const IDEAS = #{
    "naive": "Every cell looks at its eight neighbors.",
    "scatter": "Rombouts's own: only live cells add to their neighbors.",
    "flat": "The same, in a one-dimensional array.",
    "live-list": "Only the live cells and their neighbors are visited.",
    "packed-byte": "State and count share a byte, changed only when a cell does.",
    "dense": "foxlife's: a cell is a bit, and hundreds are added at once.",
};

const EXAMPLE = "challenge-entries/column-sums.rhai";

/// Races the algorithms on screen, and shows the results.
fn runChallenge() {
    runChallenge([]);
}

/// The same, with an array of the paths of scripts that enter the race.
fn runChallenge(entries) {
    stop();
    let heats = global::IDEAS.len() + entries.len();
    let results = challenge(|finished| panel("Challenge", standings(finished, heats)), entries);
    showText("Challenge", finalTable(results));
}

/// Asks for a script of the user's, and races it.
fn enterChallenge() {
    let terms = "An entry is a script with fn step(cells, width, height). It takes the board as "
        + "one array of 0 and 1, row by row, with edges that wrap, and gives the next generation "
        + "of Life in the same form. Every generation is checked.";
    let buttons = ["&Race a script", "Race the &example", "&Copy the example"];
    let button = dialog("Enter the Challenge", [noteField(terms)], buttons)?.button;
    if button == () {
        return;
    } else if button == "Race the example" {
        return runChallenge([global::EXAMPLE]);
    }
    // A dialog cannot show a folder that does not exist. A read-only home must not stop it, though.
    try {
        makeFolder(folders().programs);
    } catch {}
    if button == "Race a script" {
        let path = getFile("Script to race:", folders().programs, "rhai");
        if path != () {
            runChallenge([path]);
        }
    } else {
        let path = putFile("Save your entry as:", `${folders().programs}/entry.rhai`, "rhai");
        if path != () {
            writeText(path, readBundled(global::EXAMPLE));
            say(`Saved ${fileName(path)}`);
        }
    }
}

// What the panel shows while the race is on.
private fn standings(results, heats) {
    let alone = "# Generations a second\n";
    let displayed = "# With display\n";
    for result in results {
        alone += nameColumn(result) + calculationBar(results, result, 11) + "\n";
        displayed += nameColumn(result) + displayBar(results, result, 14) + "\n";
    }
    let heat = `Heat ${results.len + 1} of ${heats}. Esc stops the race.`;
    heat + "\n\n" + alone + "\n" + displayed
}

private fn finalTable(results) {
    let table = "Generations a second, on 2,000 cells of which 300 are alive at first.\n\n";
    table += "# Algorithm  Operations  Calculation alone (log)     With display\n";
    let ideas = "";
    for (result, index) in results {
        table += nameColumn(result) + right(grouped(result.operations ?? "-"), 9) + "  ";
        table += calculationBar(results, result, 15) + "  ";
        table += displayBar(results, result, 13) + "\n";
        let isEntry = index >= global::IDEAS.len();
        let idea = if isEntry { "Your entry. Every generation was right." } else { global::IDEAS[result.name] };
        ideas += nameColumn(result) + idea + "\n";
    }
    let note = "Operations are for one generation. With display, drawing takes most time.";
    table + "\n" + ideas + "\n" + note
}

// The fastest is thousands of times the slowest, so this scale is logarithmic.
private fn calculationBar(results, result, blocks) {
    let speeds = results.map(|other| other.generations_per_second);
    speeds.sort();
    let doublings = |speed| 1.0 + log(max(speed, 1).to_float() / max(speeds[0], 1), 2.0);
    let speed = result.generations_per_second;
    let share = doublings.call(speed) / max(doublings.call(speeds[-1]), blocks.to_float());
    bar(share, blocks) + right(grouped(speed), 11)
}

private fn displayBar(results, result, blocks) {
    let speeds = results.map(|other| other.generations_per_second_displayed);
    let fastest = speeds.reduce(|most, speed| max(most, speed), 1);
    let speed = result.generations_per_second_displayed;
    bar(speed.to_float() / fastest, blocks) + right(grouped(speed), 8)
}

private fn nameColumn(result) {
    left(result.name.sub_string(0, 11), 12)
}

private fn bar(share, blocks) {
    let bar = "";
    bar.pad(max(1, (share * blocks).round().to_int()), '■');
    left(bar, blocks)
}

private fn grouped(number) {
    let digits = `${number}`;
    if digits.len <= 3 { digits } else { `${grouped(number / 1000)},${digits.sub_string(-3)}` }
}

private fn left(text, width) {
    text.pad(width, ' ');
    text
}

private fn right(text, width) {
    left("", width - text.len) + text
}
