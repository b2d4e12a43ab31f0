//! Searches that run in the background.

use crate::common::Sandbox;
use crate::{assert_value, empty_board};

#[test]
fn the_game_stays_usable_during_a_search_and_esc_stops_it() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("placeGlider(5, 5); select(4, 4, 5, 5)").keys("<F10>al").sees("Symmetry");
    screen.keys("19<Tab>20x20<Tab>C1<Enter>").sees("Searching 0 s");
    screen.keys("n").sees("Gen 1 ");
    screen.sees("Searching 1 s");
    assert_value(&mut screen, "isSearching()", "true");
    screen.keys("<Esc>").sees("The search was stopped");
    screen.loses("Searching");
    assert_value(&mut screen, "!isSearching() && selection() != ()", "true");
}

#[test]
fn a_parent_takes_the_place_of_the_selection_as_one_step() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command(r#"placeGlider(20, 10); place("block", 50, 10); select(17, 8, 9, 9)"#);
    screen
        .command("let before = [capture(), bounds()]")
        .keys("<F10>aa")
        .sees("Found a parent. The next");
    let is_as_before = "before == [capture(), bounds()]";
    assert_value(&mut screen, is_as_before, "false");
    screen.keys("n").sees("Gen 1 ");
    assert_value(&mut screen, is_as_before, "true");
    screen.keys("uu").sees("Gen 0  Pop 9");
    assert_value(&mut screen, is_as_before, "true");
}

#[test]
fn a_parent_with_no_room_and_a_ship_come_as_stamps() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command(r#"placeGlider(20, 10); place("block", 25, 10); select(20, 10, 3, 3)"#);
    screen.keys("<F10>aa").sees("Found a parent. Enter");
    assert_value(
        &mut screen,
        "population() == 9 && hangingStamp().evolve(1).population == 5",
        "true",
    );
    screen.keys("<F10>ah").sees("Symmetry");
    screen.keys("<Enter>").sees("Found a ship");
    assert_value(&mut screen, "identify(hangingStamp()).speed", "c/3");
}
