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
    screen.keys("R").sees("The offset from 5, 5 is 0, 0");
    screen.keys("<C-g>").sees("Go to x, y");
    screen.keys("25, 9<Enter>").sees("(25,9)");
    screen.sees("is 20, 4");
    screen.keys("<Left>").sees("is 19, 4");
    screen.keys("<Right>R").loses("The offset");
    screen.send("\x1b[1;6C").sees("8x1");
    screen.keys("A").sees("8x3");
    assert_value(&mut screen, "[generation(), bounds().height] == [0, 3]", "true");
}

#[test]
fn a_lane_names_what_it_meets_and_follows_the_stamp() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"place("block", 15, 15); setCursor(5, 5); stamp("bo$2bo$3o!")"#);
    screen.sees("in 27 generations: block");
    screen.keys("p").sees("in 26 generations");
    screen.keys("<Right><Down>").sees("in 22 generations");
    screen.keys("T").loses("Collision");
    screen.keys("T").sees("Collision");
    screen.keys("<Esc>").loses("Collision");
}

#[test]
fn the_preview_shows_what_each_mode_would_do() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(r#"place("2o!", 10, 5); setCursor(10, 5); stamp("obo!")"#);
    screen.sees("=█▒");
    screen.keys("V").sees("x█▒");
    screen.keys("V").sees("=x-");
    screen.keys("V").sees("=x▒");
}

#[test]
fn a_click_on_the_overview_goes_to_that_part_of_the_pattern() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "infinite"]);
    screen.command(
        r#"place("block", 0, 0); place("block", 9000, 5000); setCursor(0, 0); setZoom(2)"#,
    );
    screen.keys("O").sees("Overview");
    // Its middle, where there is neither block.
    screen.send("\x1b[<0;100;8M\x1b[<0;100;8m").loses("(0,0)");
    let is_near =
        "abs(cursor().x - 4500) < 600 && abs(cursor().y - 2500) < 1200 && population() == 8";
    assert_value(&mut screen, is_near, "true");
}

#[test]
fn an_overlay_follows_the_cursor_and_reports_its_mistake() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command(
        r#"setCursor(5, 5); defineOverlay("a", || drawLabel(cursor().x, 9, cursor().x * 111))"#,
    );
    screen.sees("◄555");
    screen.keys("<Right>").sees("◄666");
    screen.command(r#"defineOverlay("a", || drawCells("o!", "mauve"))"#);
    screen.sees("color");
    screen.loses("◄666");
}

#[test]
fn the_not_gate_of_the_manual_is_built_with_keys_alone() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "infinite"]);
    let mut drop_at = |keys: &str, place: &str, population: &str| {
        screen.keys(keys).sees("h Mirror");
        screen.keys("<C-g>").sees("Go to x, y");
        screen.keys(&format!("{place}<Enter>")).sees(&format!("({place})"));
        screen.keys("<Enter>").sees(population);
    };
    drop_at("<A-p>o", "0,0", "Pop 36");
    drop_at(".h", "61,2", "Pop 72");
    drop_at("leater<A-s>", "30,16", "Pop 79");
    drop_at(".h", "27,54", "Pop 86");
    sandbox.write("gate.rhai", include_str!("../../scripts/examples/not-gate.rhai"));
    screen.command(r#"save("keys.rle"); runScript("gate.rhai")"#).sees("input false, output true");
    screen.sees("input true, output false");
    assert_value(&mut screen, r#"capture() == readPattern("keys.rle")"#, "true");
}

#[test]
fn a_named_place_is_saved_and_a_selection_grows_by_a_page() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "infinite"]);
    screen.command(r#"place("block", 0, 0); setCursor(7, -3)"#);
    screen.keys("<A-p>cln").sees("A name for this cell");
    screen.keys("output<Enter>").sees("◄output");
    screen.command(
        r#"save("a.rle"); newGame("infinite"); load("a.rle"); setCursor(0, 0); setZoom(2)"#,
    );
    screen.keys("<A-p>cl").click_on("output (7").sees("(7,-3)");
    screen.send("\x1b[1;2F").sees("121x1");
}
