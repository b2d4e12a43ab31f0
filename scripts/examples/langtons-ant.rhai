// Langton's ant, as a rule with ten states. On a white cell the ant turns right, and on a black
// one left. Then it flips the cell's color and steps forward. After 10,000 steps of scribbling,
// it sets off to build a road.
//
// States 0 and 1 are white and black. From 2 on, the ant is there: the state is
// 2 + 2 * heading + color, and the headings go clockwise from north.

const NORTH = 0;
const EAST = 1;
const SOUTH = 2;
const WEST = 3;

/// Which way the ant leaves a cell in this state, or () if it has no ant.
fn departure(state) {
    if state >= 2 {
        let heading = (state - 2) / 2;
        let turn = if state % 2 == 0 { 1 } else { 3 };
        (heading + turn) % 4
    }
}

defineRule("Langton's Ant", 10, |cell| {
    let color = cell.state % 2;
    if cell.state >= 2 {
        return 1 - color;
    }

    // Returning at the first ant keeps the questions few, and so the table small.
    if departure(cell.s) == NORTH { return 2 + 2 * NORTH + color; }
    if departure(cell.w) == EAST { return 2 + 2 * EAST + color; }
    if departure(cell.n) == SOUTH { return 2 + 2 * SOUTH + color; }
    if departure(cell.e) == WEST { return 2 + 2 * WEST + color; }
    color
});

newGame("infinite", "Langton's Ant");
setCell(0, 0, 2);
