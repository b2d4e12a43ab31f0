// The System menu. The pages that it shows are written in help.rhai.

import "lessons/kit" as lessons;

menu("&System", [
    item("&About...", || showText("About foxlife", aboutText()))
        .help("Who made Life, and the two programs that foxlife recreates."),
    item("&Help", ["F1", "?"], "help").help("Opens the help on whatever is in front of you."),
    separator(),
    submenu("&Lessons", || lessons::menuItems()),
    item("&Challenge...", || runChallenge())
        .help("Races five classic ways to compute Life against foxlife's own. Your game stays."),
    item("&Keys...", || showText("Keys", keysText())).help("Lists every key, as it is bound now."),
    separator(),
    item("Sus&pend", "Ctrl+Z", "suspend")
        .help("Goes back to the shell. Its fg command returns here."),
]);

// The Challenge. The race is native, and all that is said about it is here.

const IDEAS = #{
    "naive": "Every cell looks at its eight neighbors.",
    "scatter": "Rombouts's own: only live cells add to their neighbors.",
    "flat": "The same, in a one-dimensional array.",
    "live-list": "Only the live cells and their neighbors are visited.",
    "packed-byte": "State and count share a byte, changed only when a cell does.",
    "dense": "foxlife's: a cell is a bit, and hundreds are added at once.",
};

private fn runChallenge() {
    stop();
    let results = challenge(|finished| panel("Challenge", standings(finished)));
    showText("Challenge", finalTable(results));
}

// What the panel shows while the race is on.
private fn standings(results) {
    let alone = "# Generations a second\n";
    let displayed = "# With display\n";
    for result in results {
        let name = left(result.name, 12);
        alone += name + speedBar(results, result, "generations_per_second", 12, 10) + "\n";
        displayed += name + speedBar(results, result, "generations_per_second_displayed", 12, 10);
        displayed += "\n";
    }
    `Heat ${results.len + 1} of ${global::IDEAS.len()}. Esc stops the race.` + "\n\n"
        + alone + "\n" + displayed
}

private fn finalTable(results) {
    let table = "Generations a second, on a log scale, for 2,000 cells with 300 alive.\n\n";
    table += "# Algorithm  Operations  Calculation alone           With display\n";
    let ideas = "";
    for result in results {
        table += left(result.name, 12) + right(grouped(result.operations ?? "-"), 9) + "  ";
        table += speedBar(results, result, "generations_per_second", 15, 10) + "  ";
        table += speedBar(results, result, "generations_per_second_displayed", 14, 6) + "\n";
        ideas += left(result.name, 12) + global::IDEAS[result.name] + "\n";
    }
    table + "\n" + ideas + "\nOperations are counted in the first generation."
}

// One of the speeds in a result, as a bar of up to so many blocks and a number. The fastest can be
// a thousand times the slowest, so the scale is logarithmic.
private fn speedBar(results, result, key, blocks, digits) {
    let speeds = results.map(|other| max(other[key], 1).to_float());
    let slowest = speeds.reduce(|least, speed| min(least, speed), speeds[0]);
    let fastest = speeds.reduce(|most, speed| max(most, speed), slowest);

    // Three blocks for each doubling, or fewer if the fastest would not fit.
    let doublings = |speed| log(max(speed, slowest) / slowest, 2.0);
    let scale = min(3.0, (blocks - 1) / max(doublings.call(fastest), 1.0));
    let bar = "";
    bar.pad(1 + (scale * doublings.call(result[key].to_float())).round().to_int(), '■');
    left(bar, blocks) + " " + right(grouped(result[key]), digits)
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
