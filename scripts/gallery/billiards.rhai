// Billiard balls: they fly along the diagonals, and turn aside when they meet head on.
//
// This is Margolus's form of Fredkin's computer. No ball is made or lost, and each position has
// only one past. Even so, a crowd of them spreads out like a gas.

let states = ["table", #{ name: "ball", color: "#60e0ff" }];

// A block is [nw, ne, sw, se].
defineBlockRule("Billiards", states, |block| {
    let balls = block.reduce(|sum, state| sum + state, 0);
    if balls == 1 {
        [block[3], block[2], block[1], block[0]]
    } else if balls == 2 && block[0] == block[3] {
        [block[1], block[0], block[3], block[2]]
    } else {
        block
    }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Billiards");
    let side = min(width, height) / 2;
    randomFill([3, 2], gameSeed(), (width - side) / 2, (height - side) / 2, side, side);
}
