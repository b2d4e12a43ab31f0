// MCell's one-dimensional games. The pattern starts in row 0, and each generation writes the next
// row from the one above it, so the board shows the history.
import "rules/notations/kit" as kit;
import "rules/notations/mcell-kit" as mcell;

// The cells within range R spell a binary number. That bit of the hex number W is the new cell.
defineNotation("1-D binary", #{ example: "R1,W6E", summary: "MCell: Wolfram's rules, with a range up to 4." }, |text| {
    let piece = mcell::unnamed(text, "1DBINARY");
    if !piece.isNamed && !mcell::outline(piece).starts_with("R0,W") { return; }
    let fields = mcell::fields(piece, ",", ["R", "W"]);
    let reach = mcell::setting(fields.R, 1..=4, "the range", 1);
    let code = mcell::single(fields.W, "W");
    if code == () || code.text == "" { kit::fail(code ?? piece, -1, "W and a hex number should come here"); }
    while code.text.len() > 1 && code.text.starts_with("0") { code = kit::slice(code, 1); }
    let cases = 2 << (2 * reach);
    let bits = [];
    for (letter, index) in code.text {
        let digit = "0123456789ABCDEF".index_of(letter);
        if digit < 0 { kit::fail(code, index, "W is a hex number"); }
        if 4 * index >= cases { kit::fail(code, index, `with a range of ${reach}, W has at most ${cases / 4} digits`); }
        for place in [3, 2, 1, 0] { bits.push((digit >> place) & 1); }
    }
    bits.reverse();
    bits.pad(cases, 0);
    let shape = rowAbove(reach).map(|offset| offset + [1 << (reach - offset[0])]);
    #{
        name: `R${reach},W${code.text}`,
        next: |cell| if isInNewRow(cell) { bits[cell.count(1, shape)] } else { cell.state },
    }
});

// S and B each give one count of the live cells within range R, with the cell itself under M1.
defineNotation("1-D totalistic", #{
    example: "R2,C0,M1,S2,S3,B2,B3,B4",
    summary: "MCell: a row of cells that count their neighbors.",
}, |text| {
    let piece = mcell::unnamed(text, "1DTOTALISTIC");
    let outline = mcell::outline(piece);
    // Larger than Life starts in the same way, but has ranges of counts and a neighborhood.
    if !piece.isNamed && (!outline.starts_with("R0,C0,M0") || "." in outline || "-" in outline || ",N" in outline) { return; }
    let fields = mcell::fields(piece, ",", ["R", "C", "M", "S", "B"]);
    let reach = mcell::setting(fields.R, 1..=10, "the range", 2);
    let states = mcell::stateCount(fields.C);
    let middle = mcell::setting(fields.M, 0..=1, "M", 1);
    let shape = rowAbove(reach).filter(|offset| middle == 1 || offset[0] != 0);
    let survival = mcell::flags(mcell::numbers(fields.S, 0..=21, "a count"), shape.len() + 1);
    let birth = mcell::flags(mcell::numbers(fields.B, 0..=21, "a count"), shape.len() + 1);

    let lists = [listed("S", survival), listed("B", birth)];
    let name = kit::joined([`R${reach}`, `C${if states > 2 { states } else { 0 }}`, `M${middle}`] + lists[0] + lists[1], ",");
    #{
        // With a single count in each list, the text alone would be read as Larger than Life.
        name: if lists.all(|list| list.len() <= 1) { "1DTotalistic," + name } else { name },
        states: mcell::yellowToRed(states),
        next: |cell| {
            if !isInNewRow(cell) { return cell.state; }
            let count = cell.count(1, shape);
            kit::aged(cell.n, states, birth[count], survival[count])
        },
    }
});

/// Whether this generation writes the cell's row. Where the board wraps, row 0 follows the last.
fn isInNewRow(cell) {
    let row = cell.generation + 1;
    cell.y == if cell.boardWraps && cell.boardHeight > 0 { row % max(cell.boardHeight, 1) } else { row }
}

fn rowAbove(reach) {
    let shape = [];
    for dx in -reach..=reach { shape.push([dx, -1]); }
    shape
}

/// A field for each flag that is set, such as ["S2", "S3"].
fn listed(key, flags) {
    let fields = [];
    for (flag, count) in flags {
        if flag { fields.push(`${key}${count}`); }
    }
    fields
}
