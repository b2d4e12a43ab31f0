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
