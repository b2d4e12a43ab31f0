// Langton's ant: it scribbles for 10,000 steps, and then sets off to build a highway.
//
// It turns right on a blank cell and left on a marked one, flips the mark, and steps forward.
// The states are numbered as in Golly: 2 + heading on a blank cell, and 6 + heading on a mark.

let states = ["blank", #{ name: "mark", color: "#50a0e0" }];
for ground in ["blank", "mark"] {
    for heading in ["north", "east", "south", "west"] {
        states.push(#{ name: `${heading} on ${ground}`, color: "#ff3020" });
    }
}

// By a cell's state: the heading with which the ant leaves it, if any, and the mark that stays.
const DEPARTURE = [-1, -1, 1, 2, 3, 0, 3, 0, 1, 2];
const MARK = [0, 1, 1, 1, 1, 1, 0, 0, 0, 0];

defineRule("Langton's ant", states, |cell| {
    let mark = MARK[cell.state];
    // An ant that heads north comes from the south, and so on round.
    for (neighbor, heading) in [cell.s, cell.w, cell.n, cell.e] {
        if DEPARTURE[neighbor] == heading {
            return 2 + heading + 4 * mark;
        }
    }
    mark
});

fn setUp(width, height) {
    newGame("infinite", "Langton's ant");
    setCell(0, 0, 2);
    setCursor(0, 0);
    fitView(-width / 2, -height / 2, width, height);
    setSpeed(512);
}
