// Frost: vapor wanders at random and freezes where it touches ice, which grows into branches.
//
// This is diffusion-limited aggregation. The tips catch the vapor before it can get further in.

const VAPOR = 1;
const ICE = 2;

let states = ["air", #{ name: "vapor", color: "#305070" }, #{ name: "ice", color: "#d8f8ff" }];

// A block is [nw, ne, sw, se]. Unless it freezes, it takes a quarter turn one way or the other.
defineBlockRule("Frost", states, |block| {
    if ICE in block {
        block.map(|state| if state == VAPOR { ICE } else { state })
    } else if chance(0.5) {
        [block[2], block[0], block[3], block[1]]
    } else {
        [block[1], block[3], block[0], block[2]]
    }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Frost");
    randomFill([85, 15], gameSeed());
    setCell(width / 2, height / 2, 2);
    setSpeed(64);
}
