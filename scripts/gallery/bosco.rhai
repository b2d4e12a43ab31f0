// Bosco: a bug that paces to and fro every 166 generations, under a rule that sees five cells far.
//
// This is Kellie Evans's Larger than Life rule. Edit > Random fill at 50% hatches bugs that fly.

let states = ["dead", #{ name: "alive", color: "#80f060" }];

defineRule("Bosco", states, |cell| {
    let count = cell.count(1, moore(5));
    if cell.state == 1 { count in 33..=57 } else { count in 34..=45 }
});

// On a torus much smaller than 40x40, the bug would meet itself and die.
fn setUp(width, height) {
    newGame(`torus:${max(width, 40)}x${max(height, 40)}`, "Bosco");
    placeCentered("4b4o$2b4ob2o$b4o3b2o$5o4bo$4o5b2o$5o2b3o$b9o$2b7o$3b6o$4b4o!");
}
