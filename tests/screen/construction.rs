//! Patterns > Construct, by its keys.

use crate::assert_value;
use crate::common::Sandbox;

#[test]
fn matches_are_stepped_through_and_replaced_in_one_step() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"for x in [10, 20, 30] { place("block", x, 5); } select(20, 5, 2, 2)"#);
    screen.keys("<C-f>").sees("Match 2 of 3");
    screen.send("\x1bOR").sees("Match 3 of 3");
    screen.send("\x1bOR").sees("Match 1 of 3");
    screen.keys("<A-p>cp").sees("Match 3 of 3");
    screen.keys("<A-p>cr").sees("Replace with");
    screen.keys("beehive<Enter>").sees("Pop 18");
    screen.keys("u").sees("Pop 12");
}

#[test]
fn a_stamp_goes_back_in_time_and_lands_in_its_mode() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"place("glider", 9, 9); setCursor(10, 10); stamp("glider")"#);
    screen.keys("V").sees("Paste mode xor");
    for _ in 0..4 {
        screen.keys(",");
    }
    screen.keys("<Enter>").sees("Pop 0");
}

#[test]
fn the_cursor_goes_to_a_cell_measures_and_selects_to_the_edge() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"place("3o!", 30, 9); setCursor(5, 5)"#);
    screen.keys("R").sees("Measuring from 5, 5");
    screen.keys("<C-g>").sees("Go to x, y");
    screen.keys("25, 9<Enter>").sees("(25,9)");
    screen.keys("R").sees("is 20, 4");
    screen.send("\x1b[1;6C").sees("8x1");
    screen.keys("A").sees("8x3");
    assert_value(&mut screen, "[generation(), bounds().height] == [0, 3]", "true");
}

#[test]
fn a_lane_ends_at_the_first_cell_and_follows_the_phase_of_the_stamp() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"place("block", 15, 15); setCursor(5, 5); stamp("bo$2bo$3o!")"#);
    screen.keys("T").sees("at 14, 14 in 28 generations");
    screen.keys("p").keys("T").sees("at 14, 14 in 27 generations");
}

#[test]
fn a_named_place_is_saved_and_a_selection_grows_by_a_page() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "infinite"]);
    screen.command(r#"place("block", 0, 0); setCursor(7, -3)"#);
    screen.keys("<A-p>cln").sees("A name for this cell");
    screen.keys("output<Enter>").loses("A name for");
    screen.command(
        r#"save("a.rle"); newGame("infinite"); load("a.rle"); setCursor(0, 0); setZoom(2)"#,
    );
    screen.keys("<A-p>cl").click_on("output (7").sees("(7,-3)");
    screen.send("\x1b[1;2F").sees("121x1");
}
