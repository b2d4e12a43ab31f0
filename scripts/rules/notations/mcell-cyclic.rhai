// MCell's cyclic rules: a cell takes the next of C states if at least T cells within range R have
// it. With GH, for Greenberg and Hastings, only state 0 waits for that.
import "rules/notations/kit" as kit;
import "rules/notations/mcell-kit" as mcell;

defineNotation("Cyclic CA", #{ example: "R1/T3/C3/NM", summary: "MCell: each state is eaten by the next." }, |text| {
    let piece = mcell::unnamed(text, "CYCLICCA");
    if !piece.isNamed && !mcell::outline(piece).starts_with("R0/T") { return; }
    let fields = mcell::fields(piece, "/", ["R", "T", "C", "N", "GH"]);
    let reach = mcell::setting(fields.R, 1..=10, "the range", 1);
    let threshold = mcell::setting(fields.T, 1..=moore(reach).len(), "the threshold", 3);
    let states = mcell::setting(fields.C, 2..=256, "the number of states", 3);
    let isDiamond = mcell::isVonNeumann(fields.N);
    let shape = if isDiamond { vonNeumann(reach) } else { moore(reach) };
    let letter = if isDiamond { "N" } else { "M" };

    let excitable = mcell::single(fields.GH, "GH");
    if excitable != () {
        if excitable.text != "" { kit::fail(excitable, 0, "nothing follows GH"); }
        // No cell survives, and the rest is an ordinary rule whose cells age.
        let birth = if threshold > shape.len() { "" } else { `${threshold}-${shape.len()}` };
        return #{ rule: `R${reach},C${states},S,B${birth},N${letter}` };
    }
    #{
        name: `R${reach}/T${threshold}/C${states}/N${letter}`,
        states: mcell::yellowToRed(states),
        next: |cell| {
            let next = (cell.state + 1) % states;
            let count = cell.count(next, shape);
            // Cells beyond a dead edge read as state 0, but MCell does not count them.
            if next == 0 && !cell.boardWraps { count -= cellsOffBoard(cell, reach, isDiamond); }
            if count >= threshold { next } else { cell.state }
        },
    }
});

/// How many cells of the neighborhood lie beyond the board's edges.
fn cellsOffBoard(cell, reach, isDiamond) {
    let left = room(cell.x, cell.boardWidth, reach);
    let right = room(cell.boardWidth - 1 - cell.x, cell.boardWidth, reach);
    let above = room(cell.y, cell.boardHeight, reach);
    let below = room(cell.boardHeight - 1 - cell.y, cell.boardHeight, reach);
    let count = 0;
    for dy in -reach..=reach {
        let half = if isDiamond { reach - abs(dy) } else { reach };
        let isRowOff = -dy > above || dy > below;
        count += if isRowOff { 2 * half + 1 } else { max(half - left, 0) + max(half - right, 0) };
    }
    count
}

/// How many cells within reach lie before an edge that is `distance` away. A side of 0 is endless.
fn room(distance, side, reach) {
    if side == 0 { reach } else { max(0, min(distance, reach)) }
}
