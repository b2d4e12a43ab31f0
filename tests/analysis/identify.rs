//! `foxlife identify`, and the verbs that do the same.

use serde_json::{Value, json};

use crate::common::{Sandbox, golly};
use crate::{GLIDER, GUN, R_PENTOMINO, answer, words};

/// The kind, the period, dx and dy.
fn essence(options: &str, rle: &str) -> Value {
    let found = answer(&format!("identify {options}"), rle);
    json!([found["kind"], found["period"], found["dx"], found["dy"]])
}

#[test]
fn every_well_known_object_has_its_code_period_movement_and_name() {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "").replace('8', "eight");
    for row in include_str!("../cases/objects.tsv").lines().skip(1) {
        let [name, rle, apgcode, period, dx, dy] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let found = answer("identify", rle);
        let kind = ["still-life", "oscillator", "spaceship"]["spq".find(&apgcode[1..2]).unwrap()];
        assert_eq!([&found["kind"], &found["apgcode"]], [kind, apgcode]);
        assert_eq!(["period", "dx", "dy"].map(|key| found[key].to_string()), [period, dx, dy]);
        assert_eq!(letters(found["name"].as_str().unwrap()), letters(name));
    }
}

#[test]
fn what_does_not_come_back_dies_settles_grows_or_is_unknown() {
    assert_eq!(essence("", "2o!"), json!(["dies", null, null, null]));
    assert_eq!(essence("", R_PENTOMINO), json!(["settles", 2, null, null]));
    assert_eq!(essence("--limit 500", R_PENTOMINO), json!(["unknown", null, null, null]));
    assert_eq!(essence("", GUN), json!(["grows", 30, null, null]));
    assert_eq!(essence("--board torus:80x24", GUN), json!(["settles", 2, null, null]));
    assert_eq!(essence("--board torus:80x24", GLIDER), json!(["spaceship", 4, 1, 1]));
    assert_eq!(essence("--rule B2/S", GUN), json!(["grows", null, null, null]));
}

#[test]
fn the_librarys_patterns_are_what_their_shelves_say() {
    let code = r#"for name in ["simkin glider gun", "puffer 2", "space rake", "max", "weekender",
                "twin bees shuttle", "switch engine", "highlife bomber", "pi-heptomino"] {
            let found = identify(name);
            print(`${found.kind} ${found.period} ${found.name}`);
        }"#;
    let known = "grows 120 Simkin glider gun
grows 140 puffer 2
grows 20 space rake
grows 4 Max
spaceship 7 weekender
oscillator 46 twin bees shuttle
grows 288 block-laying switch engine
spaceship 48 bomber
settles 2 pi-heptomino";
    assert_eq!(Sandbox::new().prints(code), known);
}

#[test]
fn the_plain_answer_is_a_sentence_and_the_facts_that_apply() {
    let text = Sandbox::new().run(&["identify", "lwss"]).success();
    assert!(text.contains("a spaceship of period 4") && text.contains("orthogonally at c/2"));
    assert!(text.contains("xq4_6frc") && text.contains("LWSS") && !text.contains("none"));
}

#[test]
fn a_script_gets_the_same_keys_for_the_game_a_pattern_an_area_and_a_cell() {
    let sandbox = Sandbox::new();
    let from_script = sandbox.prints(r#"print(identify("glider").to_json())"#);
    let from_script: Value = serde_json::from_str(&from_script).unwrap();
    assert_eq!(from_script, sandbox.json(&["identify", "glider"]));
    let code = r#"place("pulsar", 75, 5); place("toad", 30, 5);
        print([identify().period, identifyArea(28, 0, 9, 9).name, identifyAt(77, 5).name]);
        print([identifyAt(50, 20), objectAt(30, 6).x, objectAt(77, 5).population, generation()]);"#;
    assert_eq!(sandbox.prints(code), "[6, \"toad\", \"pulsar\"]\n[(), 30, 48, 0]");
}

#[test]
fn figures_are_numbers_in_scripts_and_a_period_map_lies_where_its_cells_do() {
    let code = r#"place("blinker", 30, 5); place("block", 10, 10);
        let found = identifyAt(31, 5);
        print([found.heat, found.volatility * 10, found.rotor, type_of(found.heat)]);
        for map in [periodMap(), periodMap(28, 2, 9, 9), periodMap(objectAt(31, 5))] {
            print(map.map(|it| [it.period, it.cells.population, it.cells.x, it.cells.y]));
        }
        print([periodMap("glider"), periodMap("diehard")]);"#;
    let known = "[4.0, 8.0, 4, \"f64\"]
[[1, 5, 10, 5], [2, 4, 30, 4]]
[[1, 1, 31, 5], [2, 4, 30, 4]]
[[1, 1, 31, 5], [2, 4, 30, 4]]
[(), ()]";
    assert_eq!(Sandbox::new().prints(code), known);
}

#[test]
fn figures_see_through_marks_and_work_under_scripted_rules() {
    let sandbox = Sandbox::new();
    let marked = sandbox.json(&words("identify glider --rule LifeHistory"));
    assert_eq!(marked, sandbox.json(&["identify", "glider"]));
    let rule =
        r#"defineRule("Clock", 4, |cell| if cell.state == 0 { 0 } else { cell.state % 3 + 1 });"#;
    sandbox.write("rule.rhai", rule);
    let found = sandbox.json(&words("identify block --script rule.rhai --rule clock"));
    let figures = ["period", "heat", "rotor", "symmetry", "min_rule"].map(|key| &found[key]);
    assert_eq!(json!(figures), json!([3, 4.0, 4, "D8_4", null]));
}

#[test]
fn the_librarys_guns_and_puffers_say_what_they_emit() {
    let code = r#"for name in ["new gun", "simkin glider gun", "blinker puffer", "puffer 1",
                "space rake", "switch engine"] {
            let it = identify(name).emitter;
            let emits = it.emits.map(|one| `${one.count} ${one.name}`).join(", ");
            print(`${it.kind} ${it.period} ${it.speed ?? "still"}: ${emits}`);
        }"#;
    let known = "gun 46 still: 1 glider
gun 120 still: 1 glider
puffer 8 c/2: 1 blinker
puffer 128 c/2: 4 blinker, 1 bookends
rake 20 c/2: 1 glider
puffer 288 c/12: 8 block";
    assert_eq!(Sandbox::new().prints(code), known);
}

#[test]
fn the_game_options_work_and_a_missing_pattern_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("rule.rhai", r#"defineRule("Frozen", |alive, neighbors| alive);"#);
    let line = "identify --random 30 --seed 1 --script rule.rhai --rule frozen --threads 1";
    assert_eq!(sandbox.json(&words(line))["kind"], "still-life");
    sandbox.run(&["identify"]).failure(2, "FILE");
    sandbox.run(&["identify", "nothing.rle"]).failure(1, "nothing.rle");
    sandbox.run(&words("identify glider --limit -1")).failure(1, "--limit");
}

#[test]
fn a_large_gun_of_a_long_period_grows() {
    let Some(gun) = golly("Patterns/Life/Guns/2c5-spaceship-gun-p416.rle") else { return };
    let found = Sandbox::new().json(&["identify", gun.to_str().unwrap()]);
    assert_eq!(json!([found["kind"], found["period"]]), json!(["grows", 416]));
}

#[test]
fn an_unknown_pattern_names_the_limit_and_how_to_raise_it() {
    let sandbox = Sandbox::new();
    let arguments = ["identify", "r-pentomino", "--board", "infinite", "--limit", "500"];
    let text = sandbox.run(&arguments).success();
    assert!(text.contains("within the limit of 500 generations; raise it with --limit"), "{text}");

    // These gliders meet after two million generations.
    let gliders = r#"place("bo$2bo$3o!", 0, 0); place("3o$o$bo!", 1000000, 1000000);"#;
    sandbox.write("scene.rhai", gliders);
    let mut terminal = sandbox.screen(&["scene.rhai", "--board", "infinite"]);
    terminal.sees("Pop 10");
    terminal.keys("i").sees("within the limit of 100,000 generations");
    terminal.sees("identify((), 1000000)");
}
