// Does a pattern come back to its own shape, and has it moved by then?
//
//     foxlife script period.rhai glider pulsar acorn
//
// Without names, it looks at the cells on the board.

const PATIENCE = 200;

/// What the pattern does, in words.
fn behavior(start) {
    let later = start;
    for period in 1..=global::PATIENCE {
        later = later.evolve(1);

        // == compares shapes and ignores places, which x and y keep.
        if later == start {
            let dx = later.x - start.x;
            let dy = later.y - start.y;
            let motion = if dx == 0 && dy == 0 { "in place" } else { `moving by (${dx}, ${dy})` };
            return `period ${period}, ${motion}`;
        }
    }
    `does not come back within ${global::PATIENCE} generations`
}

if args().is_empty() {
    say(`The pattern on the board: ${behavior(capture())}.`);
}
for name in args() {
    print(`${name}: ${behavior(readPattern(name))}`);
}
