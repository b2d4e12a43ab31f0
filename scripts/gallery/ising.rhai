// An Ising magnet: spins line up with their neighbors, while heat flips them at random.
//
// Above a temperature of 2.269 the heat wins, and below it one direction takes over.

const TEMPERATURE = 2.2;

// The Metropolis chance of a flip, by how many of the four neighbors agree with the spin.
const FLIP = [1.0, 1.0, 1.0, exp(-4.0 / TEMPERATURE), exp(-8.0 / TEMPERATURE)];

let states = [#{ name: "down", color: "#203880" }, #{ name: "up", color: "#f0e0c0" }];

defineRule("Ising", states, |cell| {
    // Neighbors must not flip at once, so the two colors of a checkerboard take turns.
    let hasTurn = (cell.x + cell.y + cell.generation) % 2 == 0;
    let agreeing = cell.count(cell.state, vonNeumann(1));
    if hasTurn && chance(FLIP[agreeing]) { 1 - cell.state } else { cell.state }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Ising");
    randomFill([1, 1], gameSeed());
}
