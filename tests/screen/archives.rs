//! Choosing a pattern in a zip archive, and saving and resuming its game.

use crate::common::Sandbox;
use crate::{assert_value, empty_board};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

/// `x.zip` has a glider, and a pattern that has 11 cells after one generation of its own rule.
fn with_archive() -> Sandbox {
    let sandbox = Sandbox::new();
    let text = include_str!("../cases/embedded.rle");
    let (pattern, rule) = text.split_at(text.find('@').unwrap());
    let members = [
        ("all/glider.rle", GLIDER),
        ("all/own/mine.rle", pattern),
        ("Mine.rule", rule),
        ("a.lua", ""),
    ];
    sandbox.write_zip("x.zip", &members);
    sandbox
}

#[test]
fn the_command_line_offers_a_list_and_the_game_is_resumed_and_saved_beside_the_archive() {
    let sandbox = with_archive();
    let before = std::fs::read(sandbox.path("x.zip")).unwrap();
    let mut screen = sandbox.screen(&["x.zip"]);
    screen.sees("5 cells, B3/S23");
    screen.keys("<Down>").sees("cells, Mine");
    screen.keys("<Enter>").sees("left a.lua");
    screen.quit();
    let mut screen = sandbox.screen(&[]);
    screen.sees("Pop 3  Mine");
    assert_value(&mut screen, "fileName(recentFiles()[0])", "mine.rle");
    screen.keys("<C-s>").sees("Save the game as");
    screen.keys("<Enter>").sees("Saved mine.rle");
    assert_eq!(sandbox.json(&["run", "mine.rle", "--gens", "1"])["population"], 11);
    assert_eq!(std::fs::read(sandbox.path("x.zip")).unwrap(), before);
}

#[test]
fn the_open_dialog_enters_an_archive_of_several_and_opens_an_archive_of_one() {
    let sandbox = with_archive();
    sandbox.write_zip("one.zip", &[("in/lone.rle", GLIDER)]);
    let mut screen = empty_board(&sandbox);
    screen.keys("<C-o>").sees("5 cells, B3/S23");
    screen.keys("<Enter>").sees("Restored lone.rle: 5 cells");
    screen.keys("<C-o>").sees("x.zip");
    screen.keys("x.z<Enter>").sees("own/mine.rle");
    screen.keys("gli<Enter>").sees("Restored glider.rle: 5 cells");
    screen.keys("<C-o>").sees("own/mine.rle");
    screen.keys("<Up><Enter>").sees("one.zip");
}
