//! The Rhai prompt, and its record of what the user does.

use crate::common::Sandbox;
use crate::common::terminal::LEFT_BUTTON;
use crate::{assert_value, empty_board, generation};

#[test]
fn variables_and_functions_of_several_lines_last() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":let six = 6<Enter>fn times(a, b) {<Enter>a * b<Enter>}<Enter>");
    screen.keys("times(six, 707)<Enter>").sees("4242");
}

#[test]
fn tab_completes_and_f1_explains_a_function() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeG<Tab>").sees("> placeGlider");
    screen.keys("<F1>").sees("placeGlider(x, y");
}

#[test]
fn history_is_kept_between_starts() {
    let sandbox = Sandbox::new();
    let mut first = empty_board(&sandbox);
    first.keys(":1000 + 234<Enter>").sees("1234");
    first.quit();
    sandbox.screen(&[]).keys("<C-F2><Up>").sees("> 1000 + 234");
}

#[test]
fn an_error_is_reported_in_the_window_which_keeps_the_focus() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeGlidr(1, 1)<Enter>").sees("Did you mean placeGlider?");
    screen.keys("placeGlider(1, 1)<Enter>").sees("Pop 5");
}

#[test]
fn esc_stops_an_endless_line_and_undo_takes_it_back_as_one_step() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeGlider(1, 1); placeGlider(9, 1); loop {}<Enter>").sees("Esc Stop");
    screen.keys("<Esc>").sees("Paused");
    screen.keys("population() * 111<Enter>").sees("1110");
    screen.leave_command_window().keys("u").sees("Pop 0");
}

#[test]
fn keys_menus_and_the_mouse_are_echoed_as_commands() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.click(3, 4).keys("n<A-g>ow:");
    for command in ["setCell(3, 4, 1);", "generate();", "setBoard(\"bounded:80x24\");"] {
        screen.sees(command);
    }
}

#[test]
fn save_as_script_replays_the_game_exactly() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&[]);
    screen.keys("n<C-r>30<Enter> ").until("a run", |screen| generation(screen) > 4);
    screen.drag(LEFT_BUTTON, &[(2, 2), (30, 9)]).keys(" <A-p>gn<A-r>h<Enter>nnbhu<A-o>s<Enter>");
    screen.sees("Saved replay.rhai");
    assert_value(&mut screen, "save(\"played.rle\") != ()", "true");
    let replay = ["run", "--script", "home/programs/replay.rhai", "--out", "replayed.rle"];
    sandbox.run(&replay).success();
    assert_eq!(sandbox.read("replayed.rle"), sandbox.read("played.rle"));
}
