// Margolus rules, as LifeViewer writes them: M and sixteen numbers. The board is cut into 2x2
// blocks, which shift by one cell along the diagonal at each step. A block's value is the sum of
// its live cells, and the number at that index replaces it.
//
//     1 2
//     4 8

import "rules/notations/kit" as kit;

defineNotation("Margolus", #{
    example: "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
    summary: "What replaces each of the sixteen 2x2 blocks.",
}, |text| {
    let rule = kit::piece(text);
    let isMine = rule.text.starts_with("M") && kit::isDigit(rule.text.get(1)) && (',' in text || ';' in text);
    if !isMine || '|' in text { return; }

    let fields = kit::split(kit::after(rule, "M"), ",;");
    let table = [];
    for field in fields {
        if table.len() == 16 { kit::fail(field, 0, "a Margolus rule ends after 16 numbers"); }
        table.push(kit::number(field, 0..=15, "a block"));
    }
    if table.len() < 16 {
        kit::fail(rule, rule.text.len(), `a Margolus rule has 16 numbers, and this has ${table.len()}`);
    }

    let name = "M" + kit::joined(table, ",");
    if table[0] == 0 {
        return #{ name: name, block: |b| cellsOf(table[b[0] + 2 * b[1] + 4 * b[2] + 8 * b[3]]) };
    }
    if table[0] != 15 {
        kit::fail(fields[0], 0, "the first number is 0, or else 15 with 0 as the last");
    }
    if table[15] != 0 {
        kit::fail(fields[15], 0, "the last number must be 0 when the first is 15");
    }
    // Empty space would flash, as in Critters. So odd generations are held as their negatives.
    let fromEven = table.map(|value| 15 - value);
    let fromOdd = table;
    fromOdd.reverse();
    #{ name: name, next: |cell| nextByBlocks(cell, fromEven + fromOdd) }
});

private fn cellsOf(value) {
    [value & 1, (value >> 1) & 1, (value >> 2) & 1, value >> 3]
}

// A block rule with sixteen numbers for even generations, and then sixteen for odd ones.
private fn nextByBlocks(cell, tables) {
    let phase = cell.generation & 1;
    let isRight = (cell.x & 1) != phase;
    let isLow = (cell.y & 1) != phase;
    let value = if isLow {
        if isRight { valueAt(cell, -1, -1) } else { valueAt(cell, 0, -1) }
    } else {
        if isRight { valueAt(cell, -1, 0) } else { valueAt(cell, 0, 0) }
    };
    let corner = if isLow { if isRight { 8 } else { 4 } } else if isRight { 2 } else { 1 };
    (tables[16 * phase + value] & corner) != 0
}

private fn valueAt(cell, x, y) {
    cell.sum([[x, y, 1], [x + 1, y, 2], [x, y + 1, 4], [x + 1, y + 1, 8]])
}
