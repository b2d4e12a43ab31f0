//! Rules with many states on the screen: the legend, the pen, and the plot of each state.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_value, empty_board};

/// Three seeds, each of which is a tree one generation later, and stays one.
const ORCHARD: &str = r##"
    let states = [#{ name: "soil", color: "#402000" }, "seed", #{ name: "=tree", color: "#00ff00" }];
    defineRule("Orchard", states, |cell| if cell.state == 0 { 0 } else { 2 });
    newGame("torus:20x10", "Orchard");
    setCells([[1, 1], [5, 5], [9, 2]], 1);
"##;

fn orchard(sandbox: &Sandbox) -> Terminal {
    sandbox.write("orchard.rhai", ORCHARD);
    sandbox.screen_of_size(120, 25, &["orchard.rhai"])
}

/// Waits until the legend has these words in a row, however they are spaced.
#[track_caller]
fn sees_words(terminal: &Terminal, words: &str) {
    let is_word = |word: &&str| *word != "██";
    terminal.until(words, |screen| {
        screen.split_whitespace().filter(is_word).collect::<Vec<_>>().join(" ").contains(words)
    });
}

#[test]
fn the_legend_names_and_counts_the_states_and_a_click_chooses_the_pen() {
    let sandbox = Sandbox::new();
    let mut screen = orchard(&sandbox);
    sees_words(&screen, "soil 197 seed 3 =tree 0");
    sees_words(screen.keys("n"), "soil 197 seed 0 =tree 3");
    screen.click_on("=tree").sees("Pen =tree");
    screen.keys("[").sees("Pen seed");
    assert_value(&mut screen, "[population(0), population(1), population(2)]", "[197, 0, 3]");
}

#[test]
fn the_pen_paints_any_state() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:80x24"]);
    screen.command("setRule(\"Hodgepodge\")").sees("healthy");
    screen.keys("[").sees("██ ill");
    screen.keys("<Enter><Right>[<Enter>").sees("Pop 2");
    assert_value(&mut screen, "[getCell(40, 12), getCell(41, 12)]", "[100, 99]");
}

#[test]
fn a_legend_that_was_turned_off_stays_off_after_a_restart() {
    let sandbox = Sandbox::new();
    let mut screen = orchard(&sandbox);
    screen.sees("soil");
    screen.keys("L").loses("soil");
    screen.quit();
    let mut again = sandbox.screen_of_size(120, 25, &[]);
    assert!(!again.sees("Pen seed").contains("soil"));
    again.keys("L").sees("soil");
}

#[test]
fn the_legend_of_256_states_shows_the_page_with_the_pen() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("setRule(\"23/3/256\"); setCell(1, 1, 255); setViewOption(\"legend\", true)");
    sees_words(&screen, "0 1919 1 0 2 0");
    sees_words(screen.keys("["), "254 0 255 1");
}

#[test]
fn the_plots_data_has_a_column_for_each_state_whose_name_stays_text() {
    let sandbox = Sandbox::new();
    let mut screen = orchard(&sandbox);
    screen.keys("P").sees("Population");
    screen.keys("n").sees("Gen 1");
    screen.keys("<A-v>s").sees("plot's data");
    screen.keys("<Enter>").sees("Saved life.csv");
    let header = "generation,population,soil,seed,'=tree";
    assert_eq!(sandbox.read("life.csv"), format!("{header}\n0,3,197,3,0\n1,3,197,0,3\n"));
}

#[test]
fn a_state_that_cannot_be_counted_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.script("population(2)").failure(1, "no state 2: it has 0 to 1");
    sandbox.script("setBoard(\"infinite\"); population(0)").failure(1, "an endless board");
}
