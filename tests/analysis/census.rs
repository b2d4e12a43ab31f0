//! The census of one pattern.

use serde_json::json;

use crate::common::Sandbox;
use crate::{GUN, R_PENTOMINO, answer, words};

#[test]
fn the_r_pentomino_leaves_its_known_objects() {
    let objects = json!({
        "xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4,
        "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1,
    });
    let known = json!({"rule": "B3/S23", "generation": 1103, "objects": objects});
    assert_eq!(answer("census", R_PENTOMINO), known);
    let table = Sandbox::new().run(&["census", "r-pentomino"]).success();
    assert!(table.starts_with("25 objects at generation 1103, under B3/S23\n"), "{table}");
    assert!(table.contains("\n    8  block    xs4_33\n"), "{table}");
}

#[test]
fn two_blocks_side_by_side_are_two_and_a_pulsar_is_one() {
    assert_eq!(answer("census", "2ob2o$2ob2o!")["objects"], json!({"xs4_33": 2}));
    let pulsar = &Sandbox::new().json(&["census", "pulsar"])["objects"];
    assert_eq!(*pulsar, json!({"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 1}));
}

#[test]
fn a_script_counts_the_game_or_a_pattern_and_leaves_the_game_alone() {
    let code = r#"setBoard("infinite"); place("r-pentomino", 0, 0);
        print([census().objects.xs4_33, census().rule, census("2ob2o$2ob2o!").objects]);
        let loaf = findObjects().kinds.find(|kind| kind.name == "loaf").places[0];
        print(generation());
        generate(1103);
        print(identifyArea(loaf.x, loaf.y, loaf.width, loaf.height).name);"#;
    assert_eq!(Sandbox::new().prints(code), "[8, \"B3/S23\", #{\"xs4_33\": 2}]\n0\nloaf");
}

#[test]
fn what_never_settles_has_no_census() {
    let ran = Sandbox::new().run_with_input(&words("census - --limit 1000 --json"), GUN);
    ran.failure(1, "has not settled within 1000 generations");
    assert_eq!(ran.stdout, "");
}

#[test]
fn what_never_settles_is_counted_on_request_and_said_to_be_unsettled() {
    let line = "census - --limit 100 --allow-unsettled --json";
    let ran = Sandbox::new().run_with_input(&words(line), GUN);
    assert!(ran.stderr.contains("has not settled within 100 generations"), "{}", ran.stderr);
    let known = json!({"rule": "B3/S23", "generation": 0, "objects": {"unclassified": 1}, "settled": false});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap(), known);
}

#[test]
fn ash_is_counted_after_its_gliders_have_left_64_bit_coordinates() {
    let code = r#"newGame("infinite"); place("r-pentomino", 0, 0); generate("2^70");
        print([census().objects.xq4_153, census().objects.xs4_33, identify().kind]);"#;
    assert_eq!(Sandbox::new().prints(code), "[6, 8, \"settles\"]");
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let sandbox = Sandbox::new();
    for (options, status, cause) in [
        ("", 2, "FILE"),
        ("glider --soups 5", 2, "cannot be used with"),
        ("glider --shard 0/2", 2, "cannot be used with"),
        ("--random 30 --soups 5", 2, "cannot be used with"),
        ("--merge a.json --soups 5", 2, "cannot be used with"),
        ("--shard 0/2", 2, "--soups"),
        ("--soups 5 --board torus:20x20", 2, "infinite plane"),
        ("--soups 5 --rule B3/S23:T20,20", 2, "infinite plane"),
        ("--soups -5", 1, "--soups"),
        ("--soups 2^60", 1, "at most 2^53"),
        ("--soups 5 --shard 2/2", 1, "they count from 0/2 to 1/2"),
        ("--soups 5 --shard 0/0", 1, "from 1 to"),
        ("--soups 5 --shard half", 1, "write I/N"),
    ] {
        sandbox.run(&words(&format!("census {options}"))).failure(status, cause);
    }
    assert_eq!(sandbox.json(&words("census --random 0 --seed x"))["objects"], json!({}));
}
