// The pupil writes the procedure that the Tcl program left out. Any glider will do, in any phase
// and heading any way, since the lesson looks only at what the cells go on to do.

import "lessons/kit" as kit;

const STARTER = `
fn placeGlider(x, y) {
    // The top row:     . O .
    setCell(x + 1, y, true);
    // The middle row:  . . O

    // The bottom row:  O O O

}`;

// Where the pupil's function is tried. With x and y apart, swapping them shows.
const PLACES = [[1, 1], [6, 2], [0, 7], [7, 0]];

let lesson = kit::begin("4-write-placeGlider", `
    # Write placeGlider
    A glider is five cells that take their own shape again after four generations, one cell further
    along a diagonal. Here is one, with the distance of each column and row from (x, y):

           +0 +1 +2
        +0  .  O  .
        +1  .  .  O
        +2  O  O  O

    # The Rhai that you need
    - setCell(x, y, true); brings a cell to life. x grows to the right, and y downward.
    - for n in 0..3 { ... } does something with n as 0, 1 and 2.

    In the code box, Ctrl+Z undoes, Ctrl+Space completes a name and Ctrl+W runs the code.
`);

kit::setExercise(lesson, #{
    task: `
        Finish placeGlider(x, y). It must put a glider in the 3x3 box whose top left is (x, y):
            . O .
            . . O
            O O O
    `,
    starter: STARTER,
    hints: [
        "The top cell is one to the right of (x, y), so it is (x + 1, y). y grows downward.",
        "The cell in the middle row is two right and one down:\n  setCell(x + 2, y + 1, true);",
        "The bottom row is at y + 2, and its columns are x, x + 1 and x + 2.",
    ],
    setUp: || showGoal(),
    check: |code| check(code),
    praise: `
        Your function placed both of these. Press Space to set them off.

        foxlife's own placeGlider is Rhai too, and Patterns > Glider calls it. Your code is kept
        in your programs folder.
    `,
});

fn showGoal() {
    kit::freshBoard();
    for cell in glider("se").shift(1, 1).cells() {
        mark(cell[0], cell[1], "highlight");
    }
}

fn check(code) {
    if !code.defines("placeGlider", 2) {
        return "There must be a fn placeGlider(x, y). Start over brings it back.";
    }
    for spot in global::PLACES {
        let mistake = mistakeAt(code, spot[0], spot[1]);
        if mistake != () {
            return `This is what placeGlider(${spot[0]}, ${spot[1]}) did. ${mistake}`;
        }
    }

    kit::freshBoard();
    code.invoke("placeGlider", [1, 1]);
    code.invoke("placeGlider", [5, 1]);
    if population() != 10 {
        return "A second glider wiped out the first. Leave the rest of the board as it is.";
    }
}

/// What is wrong with the figure that the pupil's function puts at (x, y), or ().
fn mistakeAt(code, x, y) {
    kit::freshBoard();
    code.invoke("placeGlider", [x, y]);
    for index in 0..9 {
        mark(x + index % 3, y + index / 3, "highlight");
    }

    let figure = capture();
    let later = figure.evolve(4, "Life");
    if capture(x, y, 3, 3).population != figure.population {
        "Some cells are outside the tinted box. Work out each one from x and y."
    } else if figure.population != 5 {
        `A glider has 5 cells, and this has ${figure.population}.`
    } else if later != figure || later.x == figure.x {
        "It has five cells, but it does not glide: press Space and see. F1 shows the shape."
    }
}
