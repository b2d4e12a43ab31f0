//! The two lessons that are done on the board, and what all the lessons share.

use crate::common::Sandbox;
use crate::pupil::Pupil;

#[test]
fn a_prediction_is_marked_one_mistake_at_a_time_and_the_score_counts_first_tries() {
    let mut pupil = Pupil::in_lesson(1);
    pupil.terminal.sees("●");
    insta::assert_snapshot!("predict", pupil.reads("Figure 1 of 3").view());
    pupil.presses("c").reads("4 cells are wrong. The one at the cursor was dead with 3 neighbors");
    pupil.presses("<Enter>c").reads("3 cells are wrong. The one at the cursor was alive with 1");
    pupil.toggles(&[(3, 4), (5, 4), (4, 5), (0, 0)]).presses("c");
    pupil.reads("1 cell is wrong. The one at the cursor was dead with 0 neighbors, so it stays");
    pupil.presses("<Enter>c").reads("Right!").presses("g").reads("Figure 2 of 3");
    pupil.toggles(&[(4, 5)]).presses("c").reads("Right!").presses("g").reads("Figure 3 of 3");
    pupil.toggles(&[(4, 3), (3, 5), (5, 5)]).presses("c").reads("You had 2 of 3 right");
    pupil.presses("g").reads("Find a figure that");
}

#[test]
fn stepping_the_game_is_no_prediction() {
    let mut pupil = Pupil::in_lesson(1);
    pupil.presses("nc").reads("That was the computer's answer").reads("Figure 1 of 3");
    pupil.terminal.sees("Gen 0");
}

#[test]
fn each_kind_of_figure_counts_once_and_a_figure_of_no_kind_gets_a_hint() {
    let mut pupil = Pupil::in_lesson(2);
    insta::assert_snapshot!("figures", pupil.view());
    pupil.presses("c").reads("The board is empty");
    pupil.toggles(&[(1, 1), (2, 1), (1, 2)]).presses("c").reads("turns into something else");
    pupil.presses("nc").reads("[X] never changes");
    pupil.presses("e").toggles(&[(1, 0), (0, 1), (2, 1), (1, 2)]).presses("c");
    pupil.reads("It is a still life. You have one already");
    pupil.presses("e").toggles(&[(5, 5), (6, 5)]).presses("nc").reads("[X] dies out");
    pupil.presses("e").toggles(&[(4, 4), (4, 5), (4, 6)]).presses("c").reads("a period of 2");
    pupil.presses("h").reads("For one that travels");
    pupil.toggles(&[(4, 3), (5, 4), (3, 5), (4, 5), (5, 5)]).presses("c").reads("Well done!");
}

#[test]
fn other_figures_in_another_order_finish_the_lesson_too() {
    let mut pupil = Pupil::in_lesson(2);
    for (figure, verdict) in [
        ("lwss", "[X] travels"),
        ("pentadecathlon", "a period of 15"),
        ("beehive", "[X] never changes"),
        ("o$bo$2bo$3bo$4bo!", "Well done! It is gone at generation 3"),
    ] {
        pupil.terminal.command(&format!("clearBoard(); placeCentered(\"{figure}\")"));
        pupil.presses("c").reads(verdict);
    }
}

#[test]
fn leaving_a_lesson_gives_back_the_theme() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["block"]);
    terminal.command("setTheme(\"amber\")").keys("<A-s>l1").sees("┌───┬");
    terminal.keys("l").loses("< Leave >");
    terminal.keys(":theme() + \"!\"<Enter>").sees("amber!");
}

#[test]
fn the_lesson_in_the_teachers_manual_joins_the_menu_and_can_be_passed() {
    let manual = std::fs::read_to_string(crate::common::project("docs/teaching.md")).unwrap();
    let lesson = manual.split("```").nth(1).unwrap().trim_start_matches("rhai");
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/lessons/7-draw-a-row.rhai", lesson);
    let mut pupil = Pupil::at_home(sandbox, 7);
    pupil.submits("fn drawRow(n) { place(\"3o!\", 0, 0) }").reads("This is not a row of 8");
    pupil.submits("fn drawRow(n) { for x in 0..n { setCell(x, 4, true) } }").reads("Well done!");
    pupil.presses("l<A-s>l").terminal.sees("√7. Draw a row");
}

#[test]
fn a_glider_that_has_crashed_is_judged_as_it_was_drawn() {
    let mut pupil = Pupil::in_lesson(2);
    pupil.terminal.command("placeGlider(0, 0); generate(60)").sees("Gen 60  Pop 4");
    pupil.presses("c").reads("[X] travels");
}

#[test]
fn a_lesson_spares_a_game_of_the_pupils_own_and_the_theme_of_later_starts() {
    let mut pupil = Pupil::in_lesson(2);
    pupil.terminal.command("load(\"acorn\"); toggleCell(9, 9)").sees("Pop 8");
    pupil.presses("c").reads("turns into something else").presses("e").terminal.sees("never saved");
    pupil.presses("<Esc>").terminal.loses("never saved");
    pupil.terminal.sees("Pop 8");
    pupil.terminal.quit();
    pupil.sandbox.screen(&["block"]).sees("█");
}
