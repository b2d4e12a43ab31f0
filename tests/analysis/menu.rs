//! The Analyze menu and its kin, on a pseudo-terminal.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::words;

/// How many characters have the background that the usual theme gives a highlight.
fn marks(terminal: &Terminal) -> usize {
    let screen = terminal.screen();
    let (rows, columns) = screen.size();
    let cells = (0..rows.get()).flat_map(|row| (0..columns.get()).map(move |column| (row, column)));
    let backgrounds = cells.map(|(row, column)| screen.cell(row, column).unwrap().bgcolor());
    backgrounds.filter(|color| matches!(color, vt100::Color::Idx(5 | 127))).count()
}

#[test]
fn identify_takes_the_board_the_selection_or_the_object_at_the_cursor() {
    let sandbox = Sandbox::new();
    sandbox.write("scene.rhai", r#"place("glider", 2, 2); place("toad", 30, 2); setCursor(3, 3);"#);
    let mut terminal = sandbox.screen(&["scene.rhai"]);
    terminal.sees("Pop 11");
    terminal.keys("o").sees("The object: glider");
    terminal.sees("speed c/4");
    terminal.keys("<Esc>").loses("The object");
    terminal.command("select(28, 0, 8, 8)").keys("<F10>ai").sees("The selection: toad");
    terminal.sees("apgcode xp2_7e");
    terminal.keys("<Enter>").loses("The selection");
    terminal.command("deselect(); setCursor(60, 20)").keys("o").sees("no object at the cursor");
    terminal.keys("i").sees("The board: 11 cells");
}

#[test]
fn an_oscillator_has_its_figures_and_a_map_of_its_cells_periods() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["pulsar"]);
    terminal.keys("i").sees("Heat 42.67");
    terminal.sees("Rotor 64, stator 24");
    terminal.sees("3  64 cells of period 3");
    terminal.sees("3 o 3 3 . 3 o . o 3 . 3 3 o 3");
    terminal.keys("m").sees("1: 24 cells");
    terminal.loses("Heat");
}

#[test]
fn a_gun_grows_and_is_counted_as_it_stands() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen_of_size(120, 40, &["gosper glider gun"]);
    terminal.keys("i").sees("It grows for ever, with period 30");
    terminal.sees("It is a gun of period 30.");
    terminal.sees("1 glider");
    terminal.keys("<Esc>").loses("It grows");
    terminal.command("generate(300)").sees("Gen 300 ");
    terminal.keys("C").sees("10 glider");
    terminal.sees("1 unclassified");
    terminal.sees("settled.");
    terminal.sees("Gen 300 ");
}

#[test]
fn objects_at_any_distance_are_listed() {
    let sandbox = Sandbox::new();
    let scene = r#"newGame("infinite"); place("glider", 0, 0); generate("2^70");
        for x in [-8, 8] { place("block", x * 1000000000000000000, 0); }"#;
    sandbox.write("scene.rhai", scene);
    let mut terminal = sandbox.screen_of_size(160, 40, &["scene.rhai"]);
    terminal.sees("Pop 13");
    terminal.keys("C").sees("2 block");
    terminal.sees("1 glider");
    terminal.sees("(-7999999999999999999,1)");
}

#[test]
fn counting_runs_to_the_ash_and_can_be_undone() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen_of_size(80, 24, &["r-pentomino"]);
    terminal.keys("<F10>ac").sees("25 objects at generation 1103");
    terminal.sees("6 glider");
    terminal.keys("<Esc>").loses("25 objects");
    terminal.keys("u").sees("Gen 0 ");
}

#[test]
fn a_row_of_the_count_marks_its_objects() {
    let sandbox = Sandbox::new();
    let scene = r#"place("block", 2, 2); place("block", 9, 2); place("pond", 2, 9);"#;
    sandbox.write("scene.rhai", scene);
    let mut terminal = sandbox.screen_of_size(160, 40, &["scene.rhai"]);
    terminal.sees("Pop 16");
    terminal.keys("C").sees("2 block");
    terminal.until("two blocks to be marked", |_| marks(&terminal) == 8);
    terminal.click_on("1 pond");
    terminal.until("a pond to be marked", |_| marks(&terminal) == 16);
    terminal.keys("<Esc>");
    terminal.until("the marks to go", |_| marks(&terminal) == 0);
}

#[test]
fn a_find_of_a_soup_search_opens_the_soup_that_made_it() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["glider"]);
    terminal.keys("<F10>as").sees("Soup search");
    terminal.keys("lots<Enter>").sees("lots");
    terminal.keys("<Enter>").sees("A blank seed");
    terminal.keys("20<Tab>foxlife<Enter>").sees("Finds in 20 soups");
    terminal.keys("<F10>af").sees("Search");
    terminal.keys("toad").sees("First in soup 15");
    terminal.keys("<Enter>").sees("Soup 15, with toad");
    terminal.keys("C").sees("1 toad");
}

#[test]
fn the_census_fills_in_live_and_a_find_opens_while_the_search_goes_on() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["glider"]);
    terminal.keys("<F10>as").sees("Soup search");
    terminal.keys("1e9<Tab>foxlife<Enter>").sees("Esc stops it");
    // The rows are the longest life, and then soup 0's beehive, blinker and block.
    terminal.keys("<Down><Down>").sees("toad");
    terminal.keys("<Enter>").sees("Soup 0, with blinker");
    terminal.sees("Searching");
    terminal.keys("<Esc>").sees("Enter opens");
}

#[test]
fn esc_keeps_what_a_search_has_and_quitting_does_not_wait_for_one() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&words("glider --threads 1"));
    let is_under_way = |screen: &str| {
        let count = screen.rsplit_once("Searching (").and_then(|(_, rest)| rest.split(' ').next());
        count.is_some_and(|count| count.parse::<u64>().is_ok_and(|count| count > 20))
    };
    terminal.keys("<F10>as").sees("A blank seed");
    terminal.keys("1e9<Enter>").until("progress", is_under_way);
    terminal.keys("<Esc>").sees("Enter opens");
    terminal.sees("blinker");
    terminal.keys("<Esc>").loses("Finds in ");
    terminal.keys("<F10>as").sees("A blank seed");
    terminal.keys("<Enter>").until("progress", is_under_way);
    terminal.quit();
}

#[test]
fn the_game_menu_runs_until_stable_and_the_file_menu_exports_a_picture() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["r-pentomino"]);
    terminal.keys("S").sees("Settled at generation 1103, with period 2");
    terminal.keys("<F10>fe").sees(".png or .gif");
    terminal.keys("ash.png<Enter>").sees("Exported ash.png");
    assert!(std::fs::read(sandbox.path("ash.png")).unwrap().starts_with(b"\x89PNG"));
}
