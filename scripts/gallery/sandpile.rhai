// A sandpile: a cell with four grains topples, giving one to each side. A fractal is left.
//
// This is Bak, Tang and Wiesenfeld's model. Grains are lost only over the edge of the board.

const COLORS = [
    "#101030", "#2060c0", "#f0c040", "#b03030", "#ffffff", "#d0f0ff", "#a0d8d0", "#ffd0f0",
];

let states = COLORS.map(|color, grains| #{ name: `height ${grains}`, color: color });

defineRule("Sandpile", states, |cell| {
    let toppling = [cell.n, cell.e, cell.s, cell.w].filter(|grains| grains >= 4);
    cell.state % 4 + toppling.len
});

// Every cell starts with six grains, so the pile crumbles from the edges inward.
fn setUp(width, height) {
    newGame(`bounded:${width}x${height}`, "Sandpile");
    randomFill([0, 0, 0, 0, 0, 0, 1], gameSeed());
    setSpeed(64);
}
