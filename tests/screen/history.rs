//! Undo, and travel in time.

use crate::common::Sandbox;
use crate::{assert_cells, assert_value, empty_board};

#[test]
fn a_spoiled_gun_is_mended_by_stepping_back() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gun"]);
    screen.command("let whole = capture()").keys("g60<Enter>").sees("Gen 60 ");
    screen.command("clearArea(20, 0, 3, 24)").keys("g300<Enter>").sees("Gen 300 ");
    assert_value(&mut screen, "capture() == whole", "false");
    screen.keys("g60<Enter>").sees("Gen 60 ");
    screen.keys("b").sees("Gen 59 ");
    screen.keys("ng300<Enter>").sees("Gen 300 ");
    assert_value(&mut screen, "capture() == whole", "true");
}

#[test]
fn going_back_keeps_the_edits_that_were_made_before() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("nn").paste("3o!").keys("<Enter>g1e6<Enter>").sees("Gen 1000000 ");
    assert_cells(screen.keys("b"), &[(41, 11), (41, 12), (41, 13)]);
    screen.keys("g2<Enter>").sees("Gen 2  Pop 3");
    screen.keys("0").sees("Gen 0  Pop 0");
}

#[test]
fn undo_and_redo_cover_rules_boards_and_loads() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["zoo"]);
    screen.keys("<A-r>h<Enter>").sees("B36/S23  torus:80x24");
    screen.keys("<A-g>ow").sees("B36/S23  bounded:80x24");
    screen.command("load(\"acorn\")").sees("Pop 7  B3/S23  infinite");
    for before in ["B36/S23  bounded:80x24", "B36/S23  torus:80x24", "B3/S23  torus:80x24"] {
        screen.keys("u").sees(before);
    }
    screen.keys("UUU").sees("Pop 7  B3/S23  infinite");
}

#[test]
fn save_after_undoing_a_load_goes_to_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("one.rle", "o!");
    sandbox.write("two.rle", "2o!");
    let mut screen = sandbox.screen(&["one.rle"]);
    screen.keys("<C-o>two.rle<Enter>").sees("Restored two.rle");
    screen.keys("u<C-s>").sees("Saved one.rle");
    assert_eq!(sandbox.read("two.rle"), "2o!");
}
