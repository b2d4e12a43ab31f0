// Two gliders collide, in every lane and every phase. What is left?
//
// Patterns are values, so each crash is worked out off the board. Those that leave a single small
// object are then laid out in a row: run the game to watch them.

const SETTLING_TIME = 200;

newGame("infinite", "Life");
let shown = 0;

for lane in -4..=4 {
    let line = `lane ${lane}:`;
    line.pad(9, ' ');
    for phase in 0..4 {
        let crash = glider("se") + glider("sw").evolve(phase).shift(10, lane);
        let ash = crash.evolve(SETTLING_TIME);

        let column = `${ash.population}`;
        column.pad(5, ' ');
        line += column;

        if ash.population in 1..=8 {
            place(crash, 30 * shown, 0);
            shown += 1;
        }
    }
    line.trim();
    print(line);
}

say(`${shown} collisions leave one small object. Run the game to see which.`);
