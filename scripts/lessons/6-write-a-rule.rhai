// The pupil finishes a forest fire. Any rule will do that burns and grows as the task says, since
// the lesson looks only at what the cells go on to do.

import "lessons/kit" as kit;

const STARTER = `
defineRule("Woods", ["ground", "tree", "fire"], |cell| {
    if cell.state == 2 {
        return 0;  // A fire leaves bare ground.
    }
    // A tree catches fire from any neighbor:

    // Now and then, bare ground grows a tree:

    cell.state
});`;

const TREE = 1;
const FIRE = 2;

let lesson = kit::begin("6-write-a-rule", `
    # Write a rule
    Life is one rule among many. A rule is asked about each cell, and answers with the state that
    the cell has next. Here a cell is ground (0), a tree (1) or a fire (2).

    # The Rhai that you need
    - cell.state is the cell's own state.
    - cell.count(2) is how many of its eight neighbors are in state 2.
    - chance(0.02) is true 2 times in 100, afresh for each cell and generation.
    - if a && b { return 1; } answers 1 where both a and b hold.

    In the code box, Ctrl+Z undoes, Ctrl+Space completes a name and Ctrl+W runs the code.
`);

kit::setExercise(lesson, #{
    task: `
        Finish the rule for a forest. A tree (1) with a burning neighbor becomes a fire (2), and
        bare ground (0) grows a tree about 2 times in 100.
    `,
    starter: STARTER,
    hints: [
        "cell.count(2) says how many neighbors burn, so cell.count(2) > 0 says whether any does.",
        "Only trees burn:\n  if cell.state == 1 && cell.count(2) > 0 { return 2; }",
        "Growing has the same shape:\n  if cell.state == 0 && chance(0.02) { return 1; }",
    ],
    setUp: || kit::freshBoard(),
    check: |code| check(),
    praise: `
        Your rule is running this forest. Press Space, and watch the fire spread and the trees come
        back. Press s to draw fire yourself.

        Rule > Gallery has more rules to watch and to read.
    `,
});

fn check() {
    if "Woods" !in rules() {
        return "The rule must be called Woods. Start over brings it back.";
    }
    let mistake = mistakeInBurning() ?? mistakeInGrowing();
    if mistake == () {
        startForest("torus:40x40");
        randomFill([40, 60], "woods");
        setCell(20, 20, global::FIRE);
    }
    mistake
}

fn startForest(board) {
    newGame(board, "Woods");
    setNotes(#{ name: "Lesson" });
}

/// Lights a fire among trees and bare ground, and says what is wrong a generation later, or ().
fn mistakeInBurning() {
    startForest("bounded:10x10");
    if states() != 3 {
        return "The rule must have three states: ground, tree and fire.";
    }
    setCells([[3, 3], [4, 3], [5, 5], [3, 4], [8, 8]], global::TREE);
    setCell(4, 4, global::FIRE);
    generate();
    if getCell(4, 4) != 0 {
        "The fire in the middle should have left bare ground."
    } else if [[3, 3], [4, 3], [5, 5], [3, 4]].some(|at| getCell(at[0], at[1]) != global::FIRE) {
        "Four trees stood around the fire, two of them at its corners. All four should now burn."
    } else if getCell(8, 8) != global::TREE {
        "The tree at the lower right had no burning neighbor, so it should still stand."
    } else if population(global::FIRE) != 4 {
        "Bare ground has caught fire. Only trees can burn."
    }
}

/// Lets a large, bare field grow for a generation, and says what is wrong with it, or ().
fn mistakeInGrowing() {
    startForest("torus:100x100");
    generate();
    let trees = population(global::TREE);
    if population() != trees {
        "A fire has started on bare ground."
    } else if trees == 0 {
        "The fire is right. But on this bare field of 10,000 cells, no tree grew. Use chance."
    } else if trees !in 100..=400 {
        `Of these 10,000 bare cells, ${trees} grew a tree at once. About 200 should.`
    }
}
