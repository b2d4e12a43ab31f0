// The pupil makes room for a figure that outgrows the board. Any board will do on which it grows
// just as it would on the endless plane.

import "lessons/kit" as kit;

// It becomes a pulsar.
const FIGURE = "obobo$o3bo$o3bo$o3bo$obobo!";
const GENERATIONS = 30;

const STARTER = `
// This runs with the figure on the 10x10 board.
setBoard("bounded:10x10");
`;

let lesson = kit::begin("5-enlarge-the-board", `
    # Enlarge the board
    A dead edge stops the births that should happen beyond it, and so it spoils a figure that
    comes too close. This one needs five free cells on every side.

    # The Rhai that you need
    - setBoard("bounded:30x20"); makes the board 30 wide and 20 high. The cells keep their
      coordinates, so all the new room is to the right and below.
    - let figure = capture(); takes a copy of the live cells.
    - clearBoard(); kills them all.
    - place(figure, x, y); puts the copy down, with its top left at (x, y).

    A board can also be "torus:30x20", or "infinite".

    In the code box, Ctrl+Z undoes, Ctrl+Space completes a name and Ctrl+W runs the code.
`);

kit::setExercise(lesson, #{
    task: `
        This figure wants to grow into something fine, but on this board the edges spoil it. Write
        code that enlarges the board, and gives the figure room on every side.
    `,
    starter: STARTER,
    hints: [
        "The two numbers in setBoard are the width and the height. Try 20 for both.",
        "The new room is all to the right and below, so the figure has to move. F1 shows how.",
        `
            After setBoard, write:
              let figure = capture();
              clearBoard();
              place(figure, 7, 7);
        `,
    ],
    setUp: || {
        kit::freshBoard();
        place(FIGURE, 2, 2);
    },
    check: |code| check(),
    praise: `
        With room to grow, it becomes a pulsar, which repeats every three generations.

        That was the last of the five. The Command window, on the : key, takes any line of Rhai,
        and Program > Examples shows what more it can do.
    `,
});

fn check() {
    let figure = pattern(global::FIGURE);
    let size = boardSize();
    let width = size.width ?? 1000;
    let height = size.height ?? 1000;
    if width <= 10 && height <= 10 {
        return "The board is no larger than it was. Change the numbers in setBoard.";
    }
    if capture() != figure || rule() != ruleOf("Life") {
        return `
            The board should hold the figure, just once and unchanged, and the rule should stay. To
            move the figure, capture it, clear the board, and then place it.
        `;
    }

    fitView();
    for age in 1..=global::GENERATIONS {
        generate();
        sleep(0.05);
        // On a torus the shape may be cut by a seam, but its population is not.
        if population() != figure.evolve(age, "Life").population {
            return `At generation ${age} it ran out of room. ` + advice(width, height);
        }
    }
}

fn advice(width, height) {
    if min(width, height) < 15 {
        "The board must be larger still, both ways."
    } else {
        "The board is large enough, but the figure is too near an edge. Move it to the middle."
    }
}
