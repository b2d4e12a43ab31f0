//! A slip in a lesson's code box costs no program.

use crate::pupil::Pupil;

#[test]
fn ctrl_u_takes_one_line_which_comes_back_and_an_emptied_box_keeps_the_program() {
    let mut pupil = Pupil::in_lesson(4);
    let screen = &mut pupil.terminal;
    screen.keys("w").sees("< Start over >");
    screen.keys(&"<C-u>".repeat(60)).paste("let first = 1;\nlet second = 2;").sees("let second");
    screen.keys("<C-u><Esc>").loses("< Start over >");
    assert!(!screen.keys("w").sees("let first").contains("let second"));
    screen.keys("<C-y>").sees("let second");
    screen.keys("<Esc>").loses("< Start over >");
    screen.keys("w").sees("let second");
    screen.keys(&"<C-u>".repeat(5)).loses("let first");
    screen.keys("<Esc>").loses("< Start over >");
    assert!(screen.keys("w").sees("let first").contains("let second"));
}

#[test]
fn undo_reaches_back_past_a_run_and_past_starting_over() {
    let mut pupil = Pupil::in_lesson(4);
    let screen = &mut pupil.terminal;
    screen.keys("w").sees("< Start over >");
    screen.paste("let mine = ;").keys("<C-w>").sees("5►let mine = ;");
    screen.keys("<A-s>").sees("Throw away");
    screen.keys("y").loses("let mine");
    screen.sees("< Start over >");
    screen.keys("<C-z>").sees("let mine");
    screen.keys("<C-z>").loses("let mine");
    screen.keys("<C-y>").sees("let mine");
}

#[test]
fn esc_closes_the_search_before_the_dialog_and_unbracketed_lines_keep_their_indent() {
    let mut pupil = Pupil::in_lesson(4);
    let screen = &mut pupil.terminal;
    screen.keys("w").sees("< Start over >");
    screen.keys("<C-f>Glider").sees("1 of 1");
    assert!(screen.keys("<Esc>").loses("1 of 1").contains("< Start over >"));
    screen.keys("<C-End><Enter>").keys("clearBo").send("\0").sees("clearBoard()");
    screen.keys("<C-Home>").sees("1:1");
    assert!(screen.send("if a {\r  b\r}\r").sees(" 3 }").contains(" 2   b"));
}
