// The pupil changes the function that counts neighbors, so that the board's edges join up.

import "lessons/kit" as kit;

const STARTER = `
fn countNeighbors(x, y) {
    let count = 0;
    for dx in [-1, 0, 1] {
        for dy in [-1, 0, 1] {
            let column = x + dx;
            let row = y + dy;
            if isAlive(column, row) { count += 1; }
        }
    }
    if isAlive(x, y) { count - 1 } else { count }
}`;

// Each probe has one live cell and asks about one cell, so that it shows just one mistake.
const PROBES = [
    #{ live: [4, 4], ask: [5, 5], advice: "Away from the edges, nothing should change." },
    #{ live: [4, 4], ask: [4, 4], advice: "A cell is not its own neighbor." },
    #{ live: [0, 4], ask: [9, 4], advice: "To the right of column 9 comes column 0." },
    #{ live: [9, 4], ask: [0, 4], advice: "Column -1 must become 9. Beware: -1 % 10 is -1." },
    #{ live: [4, 0], ask: [4, 9], advice: "The columns wrap now. Below row 9 comes row 0." },
    #{ live: [4, 9], ask: [4, 0], advice: "Row -1 must become 9. Beware: -1 % 10 is -1." },
    #{ live: [9, 9], ask: [0, 0], advice: "At a corner, both the column and the row wrap." },
];

let lesson = kit::begin("3-wrap-the-edges", `
    # Wrap the edges
    This board has columns and rows from 0 to 9, and beyond them every cell counts as dead. On a
    wrapped board the right edge touches the left, and the bottom touches the top, like the skin
    of a doughnut. Only the counting of neighbors has to change.

    # The Rhai that you need
    - isAlive(x, y) is true or false.
    - a % b is what is left when a is divided by b. It is negative if a is.
    - if a < 0 { a = 9; } does something only sometimes.
    - A function gives the value of its last line.

    In the code box, Ctrl+Z undoes, Ctrl+Space completes a name and Ctrl+W runs the code.
`);

kit::setExercise(lesson, #{
    task: `
        Space runs this glider into the corner, where it crashes. Change countNeighbors so that the
        edges wrap: column 0 comes after column 9, and row 0 after row 9.
    `,
    starter: STARTER,
    line: 5,
    hints: [
        "Only the lines that set column and row need to change. Either can be -1 or 10 now.",
        "% gives a remainder: 10 % 10 is 0, and 3 % 10 is 3. But -1 % 10 is -1, so add 10 first.",
        "Write this, and then the same for the row:\n  let column = (x + dx + 10) % 10;",
    ],
    setUp: || launchGlider(),
    check: |code| check(code),
    praise: `
        That glider crossed the corner on your counting alone.

        The board is now a torus, with the wrapping built in, as Game > Board > Wrap edges makes
        it. Space flies the glider on for ever.
    `,
});

fn launchGlider() {
    kit::freshBoard();
    place(glider("se"), 5, 5);
}

fn check(code) {
    if board() != "bounded:10x10" {
        return "setBoard can do it, but that is too easy! Leave the board, and wrap in the count.";
    }
    if !code.defines("countNeighbors", 2) {
        return "There must be a fn countNeighbors(x, y). Start over brings it back.";
    }
    for probe in global::PROBES {
        kit::freshBoard();
        setCells([probe.live], true);
        let mistake = mistakeAt(code, probe.ask[0], probe.ask[1]);
        if mistake != () {
            return mistake + "\n\n" + probe.advice;
        }
    }

    // A crowded board catches whatever the probes have missed.
    for percent in [40, 100] {
        randomFill(percent, "wrap");
        for index in 0..100 {
            let mistake = mistakeAt(code, index % 10, index / 10);
            if mistake != () {
                return mistake + "\n\nCount each of the eight neighbors just once.";
            }
        }
    }
    fly(code);
}

/// What is wrong with the pupil's count for one cell, or (). A real torus knows the answer.
fn mistakeAt(code, x, y) {
    setBoard("torus:10x10");
    let wanted = neighbors(x, y);
    setBoard("bounded:10x10");

    let before = capture();
    let given = code.invoke("countNeighbors", [x, y]);
    setCursor(x, y);
    if board() != "bounded:10x10" || capture() != before {
        "countNeighbors must only count. It may not change the board or its cells."
    } else if type_of(given) != "i64" {
        "countNeighbors must give a number, as its last line."
    } else if given != wanted {
        `The cursor is on (${x},${y}), where you count ${given}. It should be ${wanted}.`
    }
}

/// Plays Life with the pupil's function, until the glider has crossed the corner.
fn fly(code) {
    launchGlider();
    for step in 0..24 {
        let next = [];
        for y in 0..10 {
            for x in 0..10 {
                let count = code.invoke("countNeighbors", [x, y]);
                if count == 3 || (count == 2 && isAlive(x, y)) {
                    next.push([x, y]);
                }
            }
        }
        clearBoard();
        setCells(next, true);
        sleep(0.06);
    }
    setBoard("torus:10x10");
}
