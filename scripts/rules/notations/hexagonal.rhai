// Isotropic hexagonal rules, such as B2o/S2m34H, and tripod rules, such as B1/S12HT.
//
// A hexagonal cell's neighbors are the ring NW, N, E, SE, S, W. Two, three or four live cells can
// lie on it in three ways each, which have letters as in chemistry. After a count, letters choose
// among those ways, and a minus leaves them out instead.
//
//              o (ortho)   m (meta)   p (para)
//         2    **....      *.*...     *..*..
//         3    ***...      **.*..     *.*.*.
//         4    ..****      .*.***     .**.**

import "rules/notations/kit" as kit;

defineNotation("Isotropic hexagonal", #{
    example: "B2o/S2m34H",
    summary: "Six neighbors, with o, m and p for how they lie.",
}, |text| {
    let rule = kit::lists(text, ["H"]);
    if rule == () { return; }
    let birth = readList(rule.birth);
    let survival = readList(rule.survival);
    kit::checkBirthOnZero(rule);

    let states = rule.states;
    let born = byArrangement(birth);
    let survives = byArrangement(survival);
    let ring = [[-1, -1, 1], [0, -1, 2], [1, 0, 4], [1, 1, 8], [0, 1, 16], [-1, 0, 32]];
    #{
        name: kit::spelled(spellList(birth), spellList(survival), states, "H"),
        states: states,
        next: |cell| {
            let arrangement = cell.count(1, ring);
            kit::aged(cell.state, states, born[arrangement], survives[arrangement])
        },
    }
});

defineNotation("Hexagonal tripod", #{
    example: "B1/S12HT",
    summary: "Every other one of a hexagon's six neighbors.",
}, |text| {
    let rule = kit::lists(text, ["HT"]);
    if rule == () { return; }
    let digits = "0123";
    let born = kit::counts(rule.birth, digits);
    let survives = kit::counts(rule.survival, digits);
    kit::checkBirthOnZero(rule);

    let states = rule.states;
    #{
        name: kit::spelled(kit::spelledCounts(born, digits), kit::spelledCounts(survives, digits), states, "HT"),
        states: states,
        next: |cell| {
            let count = cell.count(1, [[0, -1], [-1, 0], [1, 1]]);
            kit::aged(cell.state, states, born[count], survives[count])
        },
    }
});

// For each count from 0 to 6, the letters that a list such as 2-m34 takes. A count that has no
// letters gets all three or none. A count that comes again only adds or removes what it names.
private fn readList(list) {
    let taken = ["", "", "", "", "", "", ""];
    let listed = [];
    let at = 0;
    while at < list.text.len() {
        let count = "0123456".index_of(list.text[at]);
        if count < 0 { kit::fail(list, at, "a hexagonal cell has from 0 to 6 neighbors"); }
        at += 1;
        let isMinus = list.text.get(at) == '-';
        if isMinus { at += 1; }
        let letters = "";
        while at < list.text.len() && !kit::isDigit(list.text[at]) {
            let letter = list.text[at].to_lower();
            if count !in 2..=4 { kit::fail(list, at, "only the counts 2, 3 and 4 have letters"); }
            if letter !in "omp" { kit::fail(list, at, "the letters of a hexagonal rule are o, m and p"); }
            letters += letter;
            at += 1;
        }
        if count !in listed && (isMinus || letters == "") { taken[count] = "omp"; }
        listed.push(count);
        taken[count] = without(taken[count], letters);
        if !isMinus { taken[count] += letters; }
    }
    taken
}

// As LifeViewer spells a list: two letters become a minus and the third.
private fn spellList(taken) {
    let list = "";
    for (letters, count) in taken {
        let missing = without("omp", letters);
        list += switch missing.len() {
            0 => `${count}`,
            1 => `${count}-${missing}`,
            2 => `${count}${letters[0]}`,
            3 => "",
        };
    }
    list
}

private fn without(letters, unwanted) {
    for letter in unwanted { letters.remove(letter); }
    letters
}

// Whether a list takes each of the 64 arrangements, in which a bit is a place on the ring.
private fn byArrangement(taken) {
    let table = [];
    for arrangement in 0..64 {
        table.push(letterOf(arrangement) in taken[liveCount(arrangement)]);
    }
    table
}

private fn letterOf(arrangement) {
    let count = liveCount(arrangement);
    let cells = if count == 4 { 63 - arrangement } else { arrangement };
    // How many pairs of those cells lie side by side, and whether any two are opposite.
    let adjacent = liveCount(cells & ((cells << 1) | (cells >> 5)));
    let hasOpposites = (cells & (cells >> 3)) != 0;
    switch count {
        2 | 4 => if adjacent > 0 { 'o' } else if hasOpposites { 'p' } else { 'm' },
        3 => "pmo"[adjacent],
        _ => 'o',
    }
}

private fn liveCount(arrangement) {
    let count = 0;
    for place in 0..6 { count += (arrangement >> place) & 1; }
    count
}
