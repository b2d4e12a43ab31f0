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
