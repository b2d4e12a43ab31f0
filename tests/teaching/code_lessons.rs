//! The three lessons that run a pupil's code.

use crate::common::terminal::Terminal;
use crate::pupil::Pupil;

/// The starting code of lesson 3, with other expressions for the column and the row.
fn counting(column: &str, row: &str) -> String {
    format!(
        "fn countNeighbors(x, y) {{
            let count = 0;
            for dx in -1..=1 {{ for dy in -1..=1 {{
                if isAlive({column}, {row}) && (dx != 0 || dy != 0) {{ count += 1; }}
            }} }}
            count
        }}"
    )
}

#[track_caller]
fn accepts(lesson: u8, answers: &[&str]) {
    let mut pupils: Vec<_> = answers.iter().map(|_| Pupil::in_lesson(lesson)).collect();
    for (pupil, answer) in pupils.iter_mut().zip(answers) {
        pupil.submits(answer);
    }
    for pupil in &mut pupils {
        pupil.reads("Well done!");
    }
}

/// No two hints in a row may be alike, or the second would be seen before its answer had run.
#[track_caller]
fn rejects(lesson: u8, answers: &[(&str, &str)]) {
    let mut pupil = Pupil::in_lesson(lesson);
    for (answer, hint) in answers {
        pupil.submits(answer).reads(hint).reads("Not yet");
    }
    assert!(!pupil.sandbox.path("home/programs/lessons/finished.txt").exists());
}

#[test]
fn edges_may_be_wrapped_with_remainders_or_with_ifs() {
    let with_ifs = "\nfn wrap(n) { if n < 0 { 9 } else if n > 9 { 0 } else { n } }";
    accepts(
        3,
        &[
            &counting("(x + dx + 10) % 10", "(y + dy + 10) % 10"),
            &(counting("wrap(x + dx)", "wrap(y + dy)") + with_ifs),
        ],
    );
}

#[test]
fn each_way_of_wrapping_wrongly_gets_its_own_hint() {
    let (column, row) = ("(x + dx + 10) % 10", "(y + dy + 10) % 10");
    rejects(
        3,
        &[
            (&counting("x + dx", "y + dy"), "To the right of column 9 comes column 0"),
            (&counting("(x + dx) % 10", "(y + dy) % 10"), "-1 % 10 is -1"),
            (&counting(column, "y + dy"), "Below row 9 comes row 0"),
            (&counting(column, row).replace("count += 1", "count = 1"), "just once"),
            ("fn countNeighbors(x, y) { neighbors(x, y); () }", "must give a number"),
            ("fn countNeighbors(x, y) { clearBoard(); 1 }", "must only count"),
            ("setBoard(\"torus:10x10\");", "too easy"),
            ("fn count(x, y) { 0 }", "There must be a fn countNeighbors"),
        ],
    );
}

#[test]
fn any_glider_will_do_however_it_is_placed() {
    accepts(
        4,
        &[
            "fn placeGlider(x, y) {
                setCell(x + 1, y, true); setCell(x + 2, y + 1, true);
                for n in 0..3 { setCell(x + n, y + 2, 1); }
            }",
            "fn placeGlider(left, top) { place(pattern(\"obo$2o$bo!\"), left, top) }",
        ],
    );
}

#[test]
fn what_is_not_a_glider_in_the_right_place_is_explained() {
    rejects(
        4,
        &[
            ("fn placeGlider(x, y) { place(\"3o!\", x, y) }", "has 5 cells, and this has 3"),
            ("fn placeGlider(x, y) { place(\"2o$obo$bo!\", x, y) }", "it does not glide"),
            ("fn placeGlider(x, y) { place(\"glider\", 1, 1) }", "placeGlider(6, 2) did. Some"),
            ("fn placeGlider(x, y) { clearBoard(); place(\"glider\", x, y) }", "wiped out"),
            // The prelude has a function of that name, which must not answer for the pupil.
            ("placeGlider(1, 1);", "There must be a fn placeGlider"),
        ],
    );
}

#[test]
fn any_board_with_room_for_the_pulsar_will_do() {
    accepts(
        5,
        &[
            "setBoard(\"bounded:20x20\"); let it = capture(); clearBoard(); place(it, 7, 7);",
            "setBoard(\"torus:30x20\")",
            "setBoard(\"infinite\")",
        ],
    );
}

#[test]
fn a_board_without_room_on_every_side_is_explained() {
    rejects(
        5,
        &[
            ("", "no larger than it was"),
            ("setBoard(\"bounded:12x12\")", "must be larger still"),
            ("setBoard(\"bounded:40x40\")", "too near an edge"),
            ("newGame(\"bounded:40x40\")", "should hold the figure"),
        ],
    );
}

#[test]
fn an_error_or_an_endless_loop_is_shown_beside_the_code_which_can_then_be_mended() {
    let mut pupil = Pupil::in_lesson(4);
    pupil.submits("fn placeGlider(x, y) {\n    setCel(x, y, true);\n}");
    pupil.terminal.sees("Did you mean setCell?");
    insta::assert_snapshot!("error", pupil.view());
    for (code, error) in [
        ("fn placeGlider(x, y) { loop {} }", "this takes too many steps"),
        ("fn placeGlider(x, y) { placeGlider(x, y) }", "the calls are nested"),
        ("fn placeGlider(x, y) {\n\nsetCell(x y); }", "Line 3: "),
    ] {
        pupil.corrects(code).terminal.sees(error);
    }
    pupil.corrects("fn placeGlider(x, y) { place(\"glider\", x, y) }").reads("Well done!");
}

#[test]
fn a_pupil_can_finish_with_the_hints_and_the_arrow_keys_alone() {
    let mut pupil = Pupil::in_lesson(3);
    pupil.terminal.sees("●");
    insta::assert_snapshot!("wrap_panel", pupil.view());
    pupil.presses("hhh").reads("Hint 3 of 3").presses("w").terminal.sees("< Start over >");
    insta::assert_snapshot!("wrap_dialog", pupil.view());
    let erase = "<Backspace>".repeat("x + dx;".len());
    pupil.presses(&format!("<Down><End>{erase}(y + dy + 10) % 10;"));
    // Looking at the board again loses nothing.
    pupil.presses("<Esc>").terminal.loses("< Start over >");
    pupil.reads("Hint 3 of 3").presses("w").terminal.sees("let row = (y + dy + 10) % 10;");

    pupil.presses(&format!("<End>{erase}(x + dx + 10) % 10;<Tab><Enter>")).reads("Well done!");
}

#[test]
fn code_is_kept_for_the_next_start_and_can_be_changed_in_an_editor() {
    let mut pupil = Pupil::in_lesson(5);
    pupil.submits("setBoard(\"torus:11x20\")").reads("Not yet").terminal.quit();
    let mut command = pupil.sandbox.screen_command(&["block"]);
    command.env("EDITOR", "sed -i.old s/11/21/");
    pupil.terminal = Terminal::start(command, 80, 24);
    pupil.presses("<A-s>l5").reads("Press W").presses("w").terminal.sees("torus:11x20");
    pupil.presses("<A-e>").terminal.sees("for a text editor");
    pupil.presses("y").terminal.sees("torus:21x20");
    pupil.presses("<C-w>").reads("Well done!");
    assert_eq!(pupil.sandbox.read("home/programs/lessons/finished.txt"), "5-enlarge-the-board");
}

#[test]
fn the_caret_waits_on_the_line_to_fill_in_and_starting_over_asks_first() {
    let mut pupil = Pupil::in_lesson(4);
    pupil.presses("w").terminal.sees("< Start over >");
    pupil.terminal.paste("setCell(x + 2, y + 1, true);").keys("<A-s>").sees("Throw away");
    pupil.presses("n").terminal.sees("< Start over >");
    pupil.presses("<C-w>").reads("A glider has 5 cells, and this has 2");
}

/// A rule for lesson 6, with these conditions for burning and for growing.
fn woods(burns: &str, grows: &str) -> String {
    format!(
        "defineRule(\"Woods\", 3, |cell| {{
            if cell.state == 2 {{ 0 }} else if {burns} {{ 2 }} else if {grows} {{ 1 }} else {{ cell.state }}
        }});"
    )
}

#[test]
fn a_forest_may_grow_by_chance_or_by_a_random_number() {
    let burns = "cell.state == 1 && cell.count(2) > 0";
    accepts(6, &[&woods(burns, "chance(0.02)"), &woods(burns, "random(50) == 0")]);
}

#[test]
fn the_legend_beside_the_panel_shows_all_three_states() {
    let rule = woods("cell.state == 1 && cell.count(2) > 0", "chance(0.02)");
    let mut pupil = Pupil::in_lesson(6);
    pupil.submits(&rule.replace(", 3,", r#", ["ground", "tree", "fire"],"#)).reads("Well done!");
    for name in ["██ ground", "██ tree", "██ fire"] {
        pupil.terminal.sees(name);
    }
}

#[test]
fn each_way_of_burning_or_growing_wrongly_gets_its_own_hint() {
    let burns = "cell.state == 1 && cell.count(2) > 0";
    rejects(
        6,
        &[
            (&woods("cell.state == 1 && cell.w == 2", "false"), "All four should now burn"),
            (&woods("cell.count(2) > 0", "false"), "Only trees can burn"),
            (&woods(burns, "false"), "no tree grew"),
            (&woods(burns, "chance(0.2)"), "About 200 should"),
        ],
    );
}
