// The Challenge. The race is native, and all that is said about it is here.

const IDEAS = #{
    "naive": "Every cell looks at its eight neighbors.",
    "scatter": "Rombouts's own: only live cells add to their neighbors.",
    "flat": "The same, in a one-dimensional array.",
    "live-list": "Only the live cells and their neighbors are visited.",
    "packed-byte": "State and count share a byte, changed only when a cell does.",
    "dense": "foxlife's: a cell is a bit, and hundreds are added at once.",
};

/// Races the algorithms on screen, and shows the results.
fn runChallenge() {
    stop();
    let results = challenge(|finished| panel("Challenge", standings(finished)));
    showText("Challenge", finalTable(results));
}

// What the panel shows while the race is on.
private fn standings(results) {
    let alone = "# Generations a second\n";
    let displayed = "# With display\n";
    for result in results {
        alone += left(result.name, 12) + calculationBar(results, result, 11) + "\n";
        displayed += left(result.name, 12) + displayBar(results, result, 14) + "\n";
    }
    let heat = `Heat ${results.len + 1} of ${global::IDEAS.len()}. Esc stops the race.`;
    heat + "\n\n" + alone + "\n" + displayed
}

private fn finalTable(results) {
    let table = "Generations a second, on 2,000 cells of which 300 are alive at first.\n\n";
    table += "# Algorithm  Operations  Calculation alone (log)     With display\n";
    let ideas = "";
    for result in results {
        table += left(result.name, 12) + right(grouped(result.operations ?? "-"), 9) + "  ";
        table += calculationBar(results, result, 15) + "  ";
        table += displayBar(results, result, 13) + "\n";
        ideas += left(result.name, 12) + global::IDEAS[result.name] + "\n";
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
