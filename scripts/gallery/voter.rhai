// Voters: each takes the opinion of a neighbor chosen at random, until one side has won.
//
// The camps grow ever larger, but their borders stay ragged, since nobody heeds the majority.

let states = [#{ name: "no", color: "#2050c0" }, #{ name: "yes", color: "#ffb020" }];

defineRule("Voter", states, |cell| random(8) < cell.neighbors);

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Voter");
    randomFill([1, 1], gameSeed());
}
