// MCell's games whose rule lists the next state for every case.
import "rules/notations/kit" as kit;
import "rules/notations/mcell-kit" as mcell;

// Three settings, and then for each state its next state on 0 to 9 firing cells. A last field such
// as C8 is foxlife's own. It adds states that a pattern has and the table lacks, which die at once.
defineNotation("Rules table", #{
    example: "1,0,0,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2",
    summary: "MCell: the next state for each state and count.",
}, |text| {
    let piece = mcell::unnamed(text, "RULESTABLE");
    if !piece.isNamed && !mcell::outline(piece).starts_with("0,0,0,0") { return; }
    let fields = kit::split(piece, ",");
    let states = if fields[-1].text.starts_with("C") { mcell::stateCount([kit::after(fields.pop(), "C")]) } else { 2 };
    while fields != [] && fields[-1].text == "" { fields.pop(); }
    if fields.len() < 3 { kit::fail(piece, -1, "a table starts with three settings, as in 1,0,0"); }
    if fields.len() > 2563 { kit::fail(fields[2563], 0, "a table has at most 256 states, with 10 numbers for each"); }
    let neighborhood = kit::number(fields[0], 1..=2, "the neighborhood (Moore or von Neumann)");
    let countsItself = kit::number(fields[1], 0..=1, "whether the cell counts itself");
    let oddStatesFire = kit::number(fields[2], 0..=1, "whether every odd state counts");
    let table = [0] + mcell::numbers(fields.extract(3), 0..=255, "a state").extract(1);
    while table.len() > 1 && table[-1] == 0 { table.pop(); }
    // Five numbers in all would spell a Larger than Life rule.
    table.pad(3, 0);

    let needed = table.reduce(|most, state| max(most, state + 1), max(2, (table.len() + 9) / 10));
    let name = kit::joined([neighborhood, countsItself, oddStatesFire] + table, ",");
    if states > needed { name += `,C${states}`; } else { states = needed; }
    table.pad(10 * states, 0);
    let shape = if neighborhood == 1 { moore(1) } else { vonNeumann(1) };
    if countsItself == 1 { shape.push([0, 0]); }
    #{
        name: name,
        states: mcell::contrasting(states),
        next: |cell| {
            let count = 0;
            if oddStatesFire == 1 {
                for offset in shape { count += cell.at(offset[0], offset[1]) & 1; }
            } else {
                count = cell.count(1, shape);
            }
            table[10 * cell.state + count]
        },
    }
});

// S and B say yes (b) or no (a) for each arrangement of the neighbors, with counts before repeats.
// The neighbors are worth 1, 2, 4 and so on, clockwise from north.
defineNotation("General binary", #{
    example: "C0,NN,S3babbabbabba3b,B7ab3aba3b",
    summary: "MCell: birth and survival for each arrangement of neighbors.",
}, |text| {
    let piece = mcell::unnamed(text, "GENERALBINARY");
    if !piece.isNamed && !mcell::outline(piece).starts_with("C0,N") { return; }
    let fields = mcell::fields(piece, ",", ["C", "N", "S", "B"]);
    let states = mcell::stateCount(fields.C);
    let isSmall = mcell::isVonNeumann(fields.N);
    let weights = if isSmall { [0, 1, 0, 8, 0, 2, 0, 4, 0] } else { [128, 1, 2, 64, 0, 4, 32, 16, 8] };
    let survival = expanded(fields.S, if isSmall { 16 } else { 256 });
    let birth = expanded(fields.B, survival.len());
    let name = `C${if states > 2 { states } else { 0 }},N${if isSmall { "N" } else { "M" }},S${runs(survival)},B${runs(birth)}`;
    mcell::summingRule(name, weights, birth, survival, states)
});

// The number of states, and then a digit for each arrangement of the cell and its N, E, S and W.
defineNotation("Neumann binary", #{
    example: "201101001100101101001011001101001",
    summary: "MCell: the next state for each arrangement of four neighbors.",
}, |text| {
    let piece = mcell::unnamed(text, "NEUMANNBINARY");
    if !piece.isNamed && (piece.text.len() < 20 || mcell::outline(piece) != "0") { return; }
    let states = kit::number(kit::slice(piece, 0, 1), 2..=4, "the number of states");
    let table = [];
    for (letter, index) in piece.text.sub_string(1) {
        let state = "0123".index_of(letter);
        if state !in 0..states { kit::fail(piece, index + 1, `a state is a digit from 0 to ${states - 1}`); }
        table.push(state);
    }
    if table.len() != states ** 5 {
        kit::fail(piece, min(table.len(), states ** 5) + 1, `${states} states need ${states ** 5} digits after the first, not ${table.len()}`);
    }
    if states == 2 {
        let lives = table.map(|state| state == 1);
        return mcell::summingRule(piece.text, [0, 8, 0, 1, 0, 4, 0, 2, 0], lives.extract(0, 16), lives.extract(16), 2);
    }
    #{
        name: piece.text,
        states: mcell::yellowToRed(states),
        next: |cell| table[(((cell.state * states + cell.n) * states + cell.e) * states + cell.s) * states + cell.w],
    }
});

/// The `length` flags that a field of runs such as 3ab spells. Those that it does not reach are false.
fn expanded(pieces, length) {
    let piece = mcell::single(pieces, "this list") ?? kit::piece("");
    let flags = [];
    let count = 0;
    for (letter, index) in piece.text {
        let digit = "0123456789".index_of(letter);
        if digit >= 0 {
            count = 10 * count + digit;
        } else if letter in "AB" {
            flags.pad(flags.len() + max(count, 1), letter == 'B');
            count = 0;
        } else {
            kit::fail(piece, index, "a list is made of counts, a (no) and b (yes)");
        }
        if flags.len() + count > length { kit::fail(piece, index, `the neighbors have only ${length} arrangements`); }
    }
    if count > 0 { kit::fail(piece, -1, "a or b should follow the count"); }
    flags.pad(length, false);
    flags
}

/// Flags as such runs.
fn runs(flags) {
    let text = "";
    let count = 0;
    for (flag, index) in flags {
        count += 1;
        if flags.get(index + 1) == flag { continue; }
        let letter = if flag { "b" } else { "a" };
        text += switch count { 1 => letter, 2 => letter + letter, _ => `${count}${letter}` };
        count = 0;
    }
    text
}
