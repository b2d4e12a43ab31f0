// The pupil works out the next generation of three figures by hand, and is marked.

import "lessons/kit" as kit;

const FIGURES = ["3o!", "2o$o!", "3o$bo!"];

const RULES = `
    # The rules
    - A live cell survives if 2 or 3 of its eight neighbors live.
    - A dead cell is born if exactly 3 of them do.
`;

let lesson = kit::begin("1-predict-a-generation", `
    # Predict a generation
    Turn the figure on the board into what it will be one generation later. The arrows move the
    cursor, and Enter or a click toggles a cell. Then press C to be marked, or R to start the
    figure again.

    Go through the live cells first. Count the live ones among the eight around each, corners
    included: with 2 or 3 it survives, and otherwise it dies. Then go round the dead cells that
    touch the figure: one with exactly 3 live neighbors is born.

    All cells change at the same moment. So always count in the old figure, which stays tinted,
    and never count a cell that you have just added.
`);
lesson.figure = 0;
lesson.flawless = 0;
lesson.hasSlipped = false;
pose(lesson, "What does it become? Change the board into the next generation, then press C.");

/// Puts the present figure on the board, and notes how each cell stands before the pupil begins.
fn pose(lesson, remark) {
    kit::freshBoard();
    place(global::FIGURES[lesson.figure], 3, 4);
    setCursor(3, 4);
    lesson.cells = [];
    for y in 0..10 {
        for x in 0..10 {
            lesson.cells.push(#{ x: x, y: y, wasAlive: isAlive(x, y), count: neighbors(x, y) });
        }
    }
    prompt(lesson, remark + "\n\nArrows move. Enter or a click toggles a cell.");
}

fn prompt(lesson, remark) {
    for cell in lesson.cells.filter(|cell| cell.wasAlive) {
        mark(cell.x, cell.y, "highlight");
    }
    let heading = `# Figure ${lesson.figure + 1} of ${global::FIGURES.len}`;
    kit::show(lesson, heading + "\n" + remark + "\n\n" + reflow(global::RULES), [
        item("&Check", || check(lesson)),
        item("&Reset", || pose(lesson, "Here is the figure again.")),
    ]);
}

fn check(lesson) {
    stop();
    if generation() > 0 {
        lesson.hasSlipped = true;
        return pose(lesson, "That was the computer's answer. Now work it out yourself!");
    }
    let wrong = lesson.cells.filter(|cell| isAlive(cell.x, cell.y) != livesOn(cell));
    if wrong.is_empty() {
        return advance(lesson);
    }

    // Explaining just one mistake leaves the others for the pupil to find.
    let cell = wrong[0];
    let tally = if wrong.len == 1 { "1 cell is wrong." } else { `${wrong.len} cells are wrong.` };
    setCursor(cell.x, cell.y);
    lesson.hasSlipped = true;
    prompt(lesson, `${tally} The one at the cursor ${reason(cell)}. Count in the tinted figure.`);
}

fn advance(lesson) {
    if !lesson.hasSlipped {
        lesson.flawless += 1;
    }
    lesson.figure += 1;
    lesson.hasSlipped = false;
    if lesson.figure < global::FIGURES.len {
        let next = item("&Go on", || pose(lesson, "What does this one become? C checks it."));
        return kit::show(lesson, "# Right!\nSpace runs it on. G brings another.", [next]);
    }
    clearMarks();
    kit::finish(lesson, `
        You had ${lesson.flawless} of ${global::FIGURES.len} right the first time.

        Press Space to see where this one ends up.

        View > Neighbor counts does the counting for you, on any board.
    `);
}

fn livesOn(cell) {
    cell.count == 3 || (cell.wasAlive && cell.count == 2)
}

fn reason(cell) {
    let state = if cell.wasAlive { "alive" } else { "dead" };
    let company = if cell.count == 1 { "1 neighbor" } else { `${cell.count} neighbors` };
    let fate = switch [cell.wasAlive, livesOn(cell)] {
        [true, true] => "survives",
        [true, false] => "dies",
        [false, true] => "is born",
        [false, false] => "stays dead",
    };
    `was ${state} with ${company}, so it ${fate}`
}
