//! The race, from a shell and on the screen.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::pupil::middle_of;

#[test]
fn every_algorithm_reaches_the_same_population_with_the_operations_that_the_author_counted() {
    let result = Sandbox::new().json(&["challenge"]);
    let algorithms = result["algorithms"].as_array().unwrap();
    let column = |key: &str| algorithms.iter().map(|row| row[key].clone()).collect::<Vec<Value>>();
    assert_eq!(column("name"), ["naive", "scatter", "flat", "live-list", "packed-byte", "dense"]);
    let operations = column("operations");
    assert_eq!(operations[..3], [16_000, 4_400, 4_400]);
    assert_eq!(operations[5], json!(null));
    let populations = column("population");
    assert!(populations.iter().all(|each| *each == populations[0] && *each != 0 && *each != 300));
    for key in ["generations_per_second", "generations_per_second_displayed"] {
        assert!(column(key).iter().all(|speed| speed.as_u64() > Some(0)), "{result}");
    }
}

#[test]
fn the_race_on_screen_draws_each_generation_and_leaves_the_game_as_it_was() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen_of_size(80, 24, &["pulsar"]);
    terminal.keys("<A-s>c").sees("Heat 2 of 6");
    let table = terminal.sees("Operations are for");
    let frames = terminal.output().matches("\x1b[?2026h").count();
    assert!(frames >= 6 * 100, "only {frames} frames were drawn");

    // Speeds differ from run to run.
    let steady = |row: &str| match row.split_once('■') {
        Some((figures, _)) if !figures.trim().is_empty() => format!("{figures}(bars)\n"),
        _ => format!("{row}\n"),
    };
    let window = middle_of(&table).lines().map(steady).collect::<String>();
    insta::assert_snapshot!("results", window);
    terminal.keys("<Esc>").sees("Gen 0  Pop 48  B3/S23  infinite  Paused");
}

#[test]
fn esc_calls_the_race_off() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["pulsar"]);
    terminal.keys("<A-s>c").sees("Heat 1 of 6");
    terminal.keys("<Esc>").sees("Stopped");
    terminal.loses("Heat");
    terminal.sees("Gen 0  Pop 48");
}

const STILL: &str = "fn step(cells, width, height) { cells }";

#[test]
fn the_example_entry_is_raced_last_under_its_files_name() {
    let entry = "challenge-entries/column-sums.rhai";
    let result = Sandbox::new().json(&["challenge", "--entry", entry]);
    let [first, .., last] = &result["algorithms"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&first["name"], &last["name"]), (&json!("naive"), &json!("column-sums")));
    assert_eq!((&last["population"], &last["operations"]), (&first["population"], &json!(null)));
    assert!(last["generations_per_second"].as_u64() > Some(0), "{result}");
}

#[test]
fn a_wrong_generation_names_its_first_wrong_cell() {
    let sandbox = Sandbox::new();
    let flip = "import \"challenge-entries/column-sums\" as right;
        fn step(cells, width, height) {
            let next = right::step(cells, width, height);
            for index in [2 * width + 7, 1999] { next[index] = 1 - next[index]; }
            next
        }";
    sandbox.write("flip.rhai", flip);
    let words = "flip.rhai: generation 1 is wrong, first at x 7, y 2 (index 167)";
    sandbox.run(&["challenge", "--entry", "flip.rhai"]).failure(1, words);
}

#[test]
fn an_entry_that_breaks_the_terms_is_told_how_before_any_other_runs() {
    let sandbox = Sandbox::new();
    let step = |body: &str| format!("fn step(cells, width, height) {{ {body} }}");
    for (code, words) in [
        ("fn stpe(a, b, c) {}".into(), "bad.rhai: there is no fn step(cells, width, height)"),
        ("fn step(cells) {}".into(), "bad.rhai: step has 1 parameter"),
        (step(""), "bad.rhai: step must give an array of cells, not ()"),
        (step("cells.pop(); cells"), "must give 2000 cells, which is width * height, not 1999"),
        (step("cells[81] = 2; cells"), "0 or 1 for each cell, not 2 for x 1, y 1"),
        (step("cells[widht]"), "bad.rhai:1:39: there is no variable widht"),
        (step("exit()"), "bad.rhai: step called exit"),
        (step("clearBoard(); cells"), "cannot call clearBoard"),
        (step("pattern(\"glider\").evolve(1)"), "cannot call pattern"),
        (step("sleep(1000)"), "cannot call sleep"),
        (format!("setCell(1, 1, 1); {STILL}"), "cannot call setCell"),
        (step("loop {}"), "bad.rhai: step takes more than 10 million steps"),
    ] {
        sandbox.write("bad.rhai", code);
        sandbox.run(&["challenge", "--entry", "bad.rhai"]).failure(1, words);
    }
    sandbox.write("still.rhai", STILL);
    let both = ["challenge", "--entry", "still.rhai", "--entry", "gone.rhai"];
    sandbox.run(&both).failure(1, "gone.rhai: cannot read the script");
}

#[test]
fn the_menu_checks_an_entry_and_esc_stops_a_slow_one() {
    let sandbox = Sandbox::new();
    sandbox.write("home/programs/still.rhai", STILL);
    let slow = "import \"challenge-entries/column-sums\" as right;
        fn step(cells, width, height) { for n in 0..2000000 {} right::step(cells, width, height) }";
    sandbox.write("home/programs/slow.rhai", slow);
    let mut terminal = sandbox.screen(&["pulsar"]);
    let mut enter = |file: &str, sign: &str, afterwards: &str| {
        terminal.keys("<A-s>e").sees("Race a script");
        terminal.keys("<Enter>").sees("Script to race");
        terminal.keys(file).keys("<Enter>").sees(sign);
        terminal.keys("<Esc>").loses(sign);
        terminal.sees(afterwards);
    };
    enter("still.rhai", "wrong", "Gen 0  Pop 48");
    enter("slow.rhai", "Heat 1 of 7", "Stopped");
}
