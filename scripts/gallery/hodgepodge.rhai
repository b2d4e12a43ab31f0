// The hodgepodge machine: waves of infection curl up like those of a chemical clock.
//
// This is Gerhardt and Schuster's rule. A cell is healthy at 0, grows more infected, is ill at
// the last state, and is then well again at once.

const ILL = 100;
// How quickly an infection gets worse.
const SPEED = 28;

// From dark blue to yellow.
let states = [#{ name: "healthy", color: "#000850" }];
for level in 1..ILL {
    let color = 0x1000000 + level * 5 / 2 * 0x10000 + (20 + level * 2) * 0x100 + 140 - level;
    states.push(#{ name: `infected ${level}`, color: "#" + color.to_hex().sub_string(1) });
}
states.push(#{ name: "ill", color: "#ffffd0" });

defineRule("Hodgepodge", states, |cell| {
    let ill = cell.count(ILL);
    let infected = 8 - ill - cell.count(0);
    if cell.state == 0 {
        infected / 3 + ill / 3
    } else if cell.state == ILL {
        0
    } else {
        min(ILL, (cell.state + cell.sum()) / (infected + ill + 1) + SPEED)
    }
});

fn setUp(width, height) {
    newGame(`torus:${width}x${height}`, "Hodgepodge");
    let weights = [];
    weights.pad(states(), 1);
    randomFill(weights, gameSeed());
}
