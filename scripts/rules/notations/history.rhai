// Golly's History, Super and Investigator rules, such as B36/S23History. Each runs a base rule of
// two states, and adds states of its own. The word follows the base rule's rulestring or name.

defineNotation("History", #{
    example: "B36/S23History",
    summary: "Any 3x3 rule, with a trail and marked cells.",
}, |text| {
    let base = baseOf(text, "History");
    if base == () { return; }
    // This one is built in, so that it starts at once.
    if base.name == "LifeHistory" { return #{ rule: base.name }; }
    #{
        name: base.name,
        states: historyStates(),
        marks: #{ plain: base.rule, scheme: "History", alive: [1, 3, 5], active: [6] },
        next: history(base.rule, base.shape),
    }
});

defineNotation("Super", #{
    example: "LifeSuper",
    summary: "History, with more trails, colors and labels.",
}, |text| {
    let base = baseOf(text, "Super");
    if base == () { return; }
    let alive = [];
    let fallback = [0, 1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2];
    for state in range(1, 26, 2) { alive.push(state); }
    for state in 13..26 { fallback.push(state % 2); }
    #{
        name: base.name,
        states: superStates(),
        marks: #{ plain: base.rule, scheme: "History", alive: alive, active: [6], fallback: fallback },
        next: superHistory(base.rule, base.shape),
    }
});

defineNotation("Investigator", #{
    example: "LifeInvestigator",
    summary: "Any 3x3 rule, with fixed cells that kill or give birth.",
}, |text| {
    let base = baseOf(text, "Investigator");
    if base == () { return; }
    let active = [];
    for state in 2..21 { active.push(state); }
    #{
        name: base.name,
        states: investigatorStates(),
        marks: #{ plain: base.rule, scheme: "Investigator", alive: [1], active: active },
        next: investigator(base.rule, base.shape),
    }
});

// ---- The rules. `shape` has the base rule's neighbors. ----

/// Odd states are alive. 2 was once alive, 3 and 5 leave a 4 when they die, and 6 is a wall.
fn history(base, shape) {
    |cell| {
        let state = cell.state;
        let isKilled = state % 2 == 1 && cell.count(6, shape) > 0;
        let lives = cell.nextUnder(base, [0, 1, 0, 1, 0, 1, 0]) == 1 && !isKilled;
        if lives { [1, 1, 1, 3, 3, 5, 6][state] } else { [0, 2, 2, 4, 4, 4, 6][state] }
    }
}

fn superHistory(base, shape) {
    let odd = [];
    for state in 0..26 { odd.push(state % 2); }
    let afterDeath = [0, 2, 2, 4, 4, 4, 6, 8, 8, 10, 10, 12, 12];
    afterDeath.pad(26, 0);
    |cell| {
        let state = cell.state;
        let isByWall = cell.count(6, shape) > 0;
        let lives = cell.nextUnder(base, odd) == 1;
        if state == 6 {
            6
        } else if isByWall && (state == 7 || state == 8 || state >= 13) {
            0
        } else if state % 2 == 1 {
            if lives && !isByWall { state } else { afterDeath[state] }
        } else if lives {
            if state == 4 { 3 } else if state == 8 { 7 } else { newborn(cell, shape) }
        } else {
            label(cell, shape)
        }
    }
}

/// Under Super, a newborn cell takes after its parents if they agree.
fn newborn(cell, shape) {
    let kinds = 0;      // How many of the odd states from 9 are around it,
    let highest = 0;    // and the highest of those.
    for state in range(9, 26, 2) {
        let isNear = cell.count(state, shape) > 0;
        kinds += if isNear { 1 } else { 0 };
        if isNear { highest = state; }
    }
    let has3 = cell.count(3, shape) > 0;
    let has7 = cell.count(7, shape) > 0;
    if near(cell, shape, [1, 5]) {
        1
    } else if kinds == 1 && (if highest >= 13 { !has7 } else { !has3 }) {
        highest
    } else if has3 || cell.count(9, shape) > 0 || cell.count(11, shape) > 0 {
        1
    } else {
        13
    }
}

/// Under Super, what becomes of a dead cell that is not born. Labels fade, appear or cycle.
fn label(cell, shape) {
    let isTouched = near(cell, shape, [14, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25]);
    switch cell.state {
        14 => 0,
        16 if isTouched => 14,
        24 if isTouched || cell.count(18, shape) > 0 => 18,
        18 if cell.count(22, shape) > 0 => 22,
        20 if cell.count(18, shape) > 0 => 18,
        22 if cell.count(20, shape) > 0 => 20,
        _ => cell.state,
    }
}

fn investigator(base, shape) {
    // Which states are alive to a dead cell, and to a live one.
    let forBirth    = [0, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 1, 0];
    let forSurvival = [0, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1];
    let swapped = [0, 1, 2, 3, 4, 5, 7, 6, 8, 9, 11, 10, 13, 12, 14, 15, 16, 17, 18, 20, 19];
    |cell| {
        if cell.state == 1 {
            if near(cell, shape, [2, 3, 6, 7, 14, 16]) { 0 } else { cell.nextUnder(base, forSurvival) }
        } else if cell.state != 0 {
            swapped[cell.state]
        } else if near(cell, shape, [8, 9, 12, 13, 14]) {
            1
        } else if near(cell, shape, [15, 16]) && cell.count(1, shape) == 0 {
            0
        } else {
            cell.nextUnder(base, forBirth)
        }
    }
}

/// Whether a neighbor is in one of these states.
fn near(cell, shape, states) {
    let count = 0;
    for state in states { count += cell.count(state, shape); }
    count > 0
}

// ---- The text ----

/// If the text ends in `word`: the whole rule's `name`, the base `rule`, and its neighbors' `shape`.
fn baseOf(text, word) {
    let length = text.len() - word.len();
    if length <= 0 || !text.to_lower().ends_with(word.to_lower()) { return; }
    let typed = text.sub_string(0, length);
    typed.trim();
    let lower = typed.to_lower();
    if lower == "lifeh" || lower == "lifev" { typed = "B3/S23" + typed.sub_string(4); }

    let fault = ruleFault(typed);
    // In a|bHistory the word belongs to b, and an unknown name may have the word by chance.
    if "|" in typed && (fault != () || "|" in ruleOf(typed)) { return; }
    if fault != () && !isSpelled(typed) && fault.at == 0 { return; }
    if fault != () { throw fault; }

    let rule = ruleInfo(typed);
    let isOnSquares = rule.reach == 1 && !rule.usesPlace;
    if rule.states.len() != 2 || !isOnSquares || !isSpelled(rule.name) || "|" in rule.name {
        throw #{ at: length, cause: `${word} follows a rule of two states on the 3x3 square, such as B3/S23` };
    } else if rule.usesTime {
        throw #{ at: length, cause: `${word} allows birth on 0 neighbors only with survival on all` };
    }
    // A rule may print with other neighbors than it was typed with, and a wall can tell.
    let grid = gridOf(if isSpelled(typed) { typed } else { rule.name });
    let spelling = if grid != gridOf(rule.name) { tidied(typed) } else { rule.name };
    #{
        name: (if spelling == "B3/S23" { "Life" } else { spelling }) + word,
        rule: rule.name,
        shape: switch grid { "H" => hexagonal(1), "V" => vonNeumann(1), _ => moore(1) },
    }
}

/// Whether a rule is given by its births and survivals or as a MAP, and not by a name.
fn isSpelled(text) {
    let lower = text.to_lower();
    "/" in text || lower.starts_with("map") && text.len() >= 9
        || text.len() > 1 && lower[0] in "bs" && lower[1] in "012345678_bs"
}

/// "H" for a rulestring on the hexagonal grid, "V" for von Neumann's neighbors, and otherwise "M".
fn gridOf(text) {
    let lower = text.to_lower();
    if lower.starts_with("map") {
        if text.len() < 20 { "V" } else if text.len() < 80 { "H" } else { "M" }
    } else if "h" in lower {
        "H"
    } else if "v" in lower {
        "V"
    } else {
        "M"
    }
}

/// A rulestring as it was typed, but without blanks or padding, and in the usual case.
fn tidied(text) {
    text.remove(" ");
    text.remove("=");
    if text.to_lower().starts_with("map") { return "MAP" + text.sub_string(3); }
    text.make_lower();
    for letter in "bshv" { text.replace(letter, letter.to_upper()); }
    text
}

// ---- The states, in Golly's colors ----

fn historyStates() {
    named([
        ["dead"], ["alive", "00ff00"], ["history", "000080"], ["marked alive", "d8ffd8"],
        ["marked dead", "ff0000"], ["start", "ffff00"], ["boundary", "606060"],
    ])
}

fn superStates() {
    named([
        ["dead"], ["alive", "00ff00"], ["history", "0000a0"], ["marked alive", "ffd8ff"],
        ["marked dead", "ff0000"], ["start", "ffff00"], ["boundary", "606060"],
        ["trail stop alive", "ff69b4"], ["trail stop dead", "800080"],
        ["alive 2", "00bfff"], ["history 2", "004080"], ["alive 3", "40e0d0"], ["history 3", "008040"],
        ["no trail 1", "ffffff"], ["vanishing label", "ff6347"],
        ["no trail 2", "fa8072"], ["removable label", "db7093"],
        ["no trail 3", "ffa500"], ["cycling label 1", "f5deb3"],
        ["no trail 4", "00ffff"], ["cycling label 2", "c0c0c0"],
        ["no trail 5", "c0ff80"], ["cycling label 3", "ffb6c1"],
        ["no trail 6", "00ff7f"], ["hidden label", "010101"], ["no trail 7", "ff007f"],
    ])
}

fn investigatorStates() {
    named([
        ["dead"], ["alive", "00ec5b"], ["killer on", "00c0fe"], ["killer off", "fe0000"],
        ["eternal on", "fefefe"], ["eternal off", "4b4b4b"], ["p2 killer on", "ef29fe"],
        ["p2 killer off", "400080"], ["egg on", "fee600"], ["egg off", "968000"],
        ["p2 on", "82c800"], ["p2 off", "007828"], ["p2 egg on", "fe8c00"], ["p2 egg off", "8c4600"],
        ["inverter", "0000fe"], ["catalyst", "c0c0c0"], ["catalyst killer", "808080"],
        ["on for births", "fe708c"], ["off for births", "ae00a8"],
        ["p2 on for births", "00987f"], ["p2 off for births", "00493b"],
    ])
}

fn named(states) {
    states.map(|state| if state.len() == 1 { state[0] } else { #{ name: state[0], color: "#" + state[1] } })
}
