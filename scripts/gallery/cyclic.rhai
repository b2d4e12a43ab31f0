// Cyclic: twelve colors in a ring, each eaten by the next. Noise turns to blots, then to spirals.
//
// This is David Griffeath's rule. A spiral grows from any loop of cells that has the colors in order.

const COLORS = [
    "#e02020", "#f06010", "#f8a010", "#f0e020", "#a0e020", "#30c030",
    "#10c0b0", "#2090f0", "#3040e0", "#7030e0", "#c020d0", "#f02070",
];

let states = COLORS.map(|color, index| #{ name: `color ${index}`, color: color });

defineRule("Cyclic", states, |cell| {
    let next = (cell.state + 1) % COLORS.len;
    if next in [cell.n, cell.e, cell.s, cell.w] { next } else { cell.state }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Cyclic");
    let weights = [];
    weights.pad(states(), 1);
    randomFill(weights, gameSeed());
}
