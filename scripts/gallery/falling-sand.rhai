// Falling sand: it pours through funnels, and comes round again. Draw walls to catch it.
//
// A block rule only rearranges the four cells that it is given, so no grain is made or lost.

const AIR = 0;
const SAND = 1;
const WALL = 2;

let states = ["air", #{ name: "sand", color: "#f0c060" }, #{ name: "wall", color: "#8090a8" }];

// A block is [nw, ne, sw, se].
defineBlockRule("Falling sand", states, |block| {
    let next = block;
    let slips = chance(0.8);
    for top in [0, 1] {
        let below = top + 2;
        let beside = 1 - top;
        let across = beside + 2;
        if block[top] == SAND && block[below] == AIR {
            next[top] = AIR;
            next[below] = SAND;
        } else if block[top] == SAND && slips && block[beside] == AIR && block[across] == AIR {
            next[top] = AIR;
            next[across] = SAND;
        }
    }
    next
});

// Under the sand are rows of funnels, each between two of the row above.
fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Falling sand");
    randomFill([1, 1], gameSeed(), 0, 0, width, height / 4);
    let walls = [];
    for row in 0..(height * 3 / 4) / 16 {
        let spout = height / 4 + 16 * row + 12;
        for middle in range(13 * (row % 2), width - 12, 26) {
            for step in 0..10 {
                walls += [[middle - 1 - step, spout - step], [middle + 2 + step, spout - step]];
            }
        }
    }
    setCells(walls, 2);
}
