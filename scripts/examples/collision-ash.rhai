// Lists what two gliders can leave when they collide, head on or at a right angle.

newGame("infinite", "Life");
let outcomes = #{};

// Each second glider starts where it would meet the first, and is then moved and delayed.
for start in [["nw", 12, 12], ["sw", 18, 0]] {
    for lane in -8..=8 {
        for phase in 0..8 {
            let other = glider(start[0]).evolve(phase).shift(start[1], start[2] + lane);
            let crash = glider("se") + other;
            // If each goes its own way, they have missed.
            if crash.evolve(80) != glider("se").evolve(80) + other.evolve(80) {
                outcomes[describe(census(crash).objects)] = true;
            }
        }
    }
}

for ash in outcomes.keys() {
    print(ash);
}
say(`The collisions leave ${outcomes.len()} different things.`);

fn describe(objects) {
    let codes = objects.keys();
    let parts = codes.map(|code| `${objects[code]} ${commonName(code) ?? code}`);
    if parts.is_empty() { "nothing" } else { parts.join(", ") }
}
