// Falling sand: a rule with a direction. Draw walls in state 2, and pour sand over them.
//
// No cell can push another. A grain moves only because the cell that it leaves and the cell that
// it enters both look at the same few neighbors, and agree. So no sand is ever made or lost.

const AIR = 0;
const SAND = 1;
const WALL = 2;

// A grain falls straight down if it can. If not, it slides down to the right, but only through
// open air, so that it never meets another grain on its way to the same cell.
private fn slides(grain, below, beside, target) {
    grain == global::SAND && below != global::AIR && beside == global::AIR && target == global::AIR
}

defineRule("Sand", 3, |cell| {
    if cell.state == WALL {
        WALL
    } else if cell.state == SAND {
        let leaves = cell.s == AIR || slides(cell.state, cell.s, cell.e, cell.se);
        if leaves { AIR } else { SAND }
    } else {
        let arrives = cell.n == SAND || slides(cell.nw, cell.w, cell.n, cell.state);
        if arrives { SAND } else { AIR }
    }
});
