// The pupil draws figures freely, and collects one for each of the four things that they can do.

import "lessons/kit" as kit;

// How many generations a figure is given to show what it does.
const PATIENCE = 100;

const GOALS = [
    #{ name: "dies out", hint: "Cells in a diagonal line are lonely.", example: "o$bo$2bo$3bo!" },
    #{ name: "never changes", hint: "Give every cell 2 or 3 neighbors.", example: "b2o$o2bo$b2o!" },
    #{ name: "repeats", hint: "Try short rows.", example: "b3o$3o!" },
    #{ name: "travels", hint: "It takes five cells, and luck.", example: "bo$2bo$3o!" },
];

let lesson = kit::begin("2-try-some-figures", `
    # Try some figures
    Draw anything, with the arrows and Enter or with the mouse. Space runs and pauses it, n goes
    one generation on, b one back, and 0 back to your drawing. C hands in the figure on the board,
    and E erases it.

    You are looking for one figure of each kind:

    - One that dies out.
    - One that never changes: a still life.
    - One that comes back to the same shape in the same place: an oscillator.
    - One that comes back to the same shape somewhere else: a spaceship.

    Most scribbles boil for a while and leave some of these behind, so run one and look at what is
    left. H tints a figure for you to trace.
`);
lesson.found = [];
kit::freshBoard();
prompt(lesson, "Draw a figure with Enter or the mouse. Space runs it, and C hands it in.");

fn prompt(lesson, remark) {
    let list = "# Find a figure that\n";
    for goal in global::GOALS {
        let tick = if goal.name in lesson.found { "X" } else { " " };
        list += `  [${tick}] ${goal.name}` + "\n";
    }
    kit::show(lesson, list + "\n" + remark, [
        item("&Check", || check(lesson)),
        item("&Erase", || kit::freshBoard()),
        item("&Hint", || hint(lesson)),
    ]);
}

fn check(lesson) {
    stop();
    // A pupil who has just watched a figure die or crash means that figure, if it is of any use.
    let now = generation();
    let hasDied = population() == 0;
    rewind();
    let drawn = fateOf(capture()).goal;
    if !hasDied && (population() == 0 || drawn == () || drawn in lesson.found) {
        goToGeneration(now);
    }
    if population() == 0 {
        return prompt(lesson, "The board is empty. Draw some cells first, with Enter or a click.");
    }

    let fate = fateOf(capture());
    if fate.goal == () {
        return prompt(lesson, `${fate.story} Run it: it may leave a part that you need.`);
    }
    if fate.goal in lesson.found {
        return prompt(lesson, `${fate.story} You have one already. H gives a hint.`);
    }
    lesson.found.push(fate.goal);
    clearMarks();
    if lesson.found.len < global::GOALS.len {
        return prompt(lesson, `Yes! ${fate.story}` + "\n\nE erases the board for another.");
    }
    kit::finish(lesson, `
        ${fate.story}

        You have met still lifes, oscillators and spaceships. Streams of spaceships can carry
        signals, which is how Life can compute anything that a computer can.

        Patterns > Library has many more.
    `);
}

/// What a figure does when it is alone on the plane: the goal that it meets, if any, and why.
fn fateOf(figure) {
    let later = figure;
    for age in 1..=global::PATIENCE {
        later = later.evolve(1, "Life");
        if later.population == 0 {
            return #{ goal: "dies out", story: `It is gone at generation ${age}.` };
        }
        if later != figure {
            continue;
        }
        return if later.x != figure.x || later.y != figure.y {
            #{ goal: "travels", story: `It is a spaceship: it moves every ${age} generations.` }
        } else if age > 1 {
            #{ goal: "repeats", story: `It is an oscillator, with a period of ${age}.` }
        } else {
            #{ goal: "never changes", story: "It is a still life." }
        };
    }
    #{ story: "This one turns into something else, and does not come back." }
}

fn hint(lesson) {
    let goal = global::GOALS.find(|goal| goal.name !in lesson.found);
    let comfort = if population() > 0 { " u brings back your drawing." } else { "" };
    kit::freshBoard();
    for cell in pattern(goal.example).shift(3, 3).cells() {
        mark(cell[0], cell[1], "highlight");
    }
    setCursor(2, 3);
    let advice = `For one that ${goal.name}: ${goal.hint}`;
    prompt(lesson, advice + "\n\nYou may trace the tinted cells." + comfort);
}
