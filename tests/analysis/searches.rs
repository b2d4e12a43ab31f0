//! Searches for parents, oscillators and ships, from the shell and from scripts.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::words;

fn search(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.json(&words(&format!("search {line}")))
}

/// The kind, period and shift of what a search finds, as `identify` has them.
fn identified(sandbox: &Sandbox, line: &str) -> Value {
    let result = search(sandbox, line);
    assert_eq!(result["found"], true, "{line}");
    sandbox.write("find.rle", result["rle"].as_str().unwrap());
    let identity = sandbox.json(&["identify", "find.rle"]);
    ["kind", "period", "dx", "dy"].iter().map(|key| identity[key].clone()).collect()
}

#[test]
fn a_ship_moves_just_as_it_was_asked_to() {
    let sandbox = Sandbox::new();
    for (period, dx, dy, rest) in [
        (3, 0, 1, "--size 16x5"),
        (3, -1, 0, "--size 5x16"),
        (4, 1, -1, "--size 4x4"),
        (4, -1, -1, "--size 4x4"),
        (4, 2, 0, "--size 7x5"),
        (1, 0, -1, "--size 4x4 --rule /2/3 --symmetry D2_+2"),
    ] {
        let line = format!("ship --period {period} --dx {dx} --dy {dy} {rest}");
        assert_eq!(identified(&sandbox, &line), json!(["spaceship", period, dx, dy]), "{line}");
    }
}

#[test]
fn an_oscillator_has_just_the_period_under_any_kind_of_rule() {
    let sandbox = Sandbox::new();
    for (period, rest) in [
        (2, "--size 3x3"),
        (2, "--size 30x30"),
        (3, "--size 13x13 --symmetry D8_1"),
        (2, "--size 4x4 --rule B2/S34H"),
        (3, "--size 3x3 --rule WireWorld"),
    ] {
        let found = identified(&sandbox, &format!("oscillator --period {period} {rest}"));
        assert_eq!((&found[0], &found[1]), (&json!("oscillator"), &json!(period)), "{rest}");
    }
}

#[test]
fn none_is_kept_apart_from_running_out_of_time_and_neither_writes_a_file() {
    let sandbox = Sandbox::new();
    for (line, found) in [
        ("ship --period 3 --dx 0 --dy 1 --size 14x6", json!(false)),
        ("ship --period 1 --dx 9223372036854775807 --size 4x4", json!(false)),
        // The blinker fits, and comes back after 4 generations too.
        ("oscillator --period 4 --size 4x4", json!(false)),
        ("oscillator --period 19 --size 20x20 --timeout 0.1", Value::Null),
        ("parent gosper-glider-gun --gens 8 --timeout 0.1", Value::Null),
    ] {
        let result = search(&sandbox, &format!("{line} --out find.rle"));
        assert_eq!((&result["found"], &result["rle"]), (&found, &Value::Null), "{line}");
        assert!(!sandbox.path("find.rle").exists());
    }
}

#[test]
fn a_saved_parent_becomes_the_pattern_in_its_place() {
    let sandbox = Sandbox::new();
    for (options, gens) in [("", 1), ("", 3), ("--board torus:6x6", 2), ("--rule B36/S23", 1)] {
        let result =
            search(&sandbox, &format!("parent glider --gens {gens} --out p.rle {options}"));
        assert_eq!(result["rle"], sandbox.read("p.rle"));
        let grid = |line: &str| {
            sandbox.run(&words(&format!("run {line} --out - --format points"))).success()
        };
        assert_eq!(
            grid(&format!("p.rle --gens {gens}")),
            grid(&format!("glider --gens 0 {options}"))
        );
    }
}

#[test]
fn what_cannot_be_searched_is_an_error_that_says_what_can() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.rle", "x = 0, y = 0\n!");
    for (line, cause) in [
        ("parent block --symmetry C2_1", "another kind of point"),
        ("oscillator --period 2 --size 5x5 --symmetry D3", "D4_x4, D8_1"),
        ("oscillator --period 2 --size 5000x5", "from 1 to 128"),
        ("oscillator --period 9 --size 100x100", "the limit is 20000"),
        ("oscillator --period 0 --size 5x5", "from 1 to 100"),
        ("oscillator --period 2 --size big", "such as 16x5"),
        ("oscillator --period 2 --size 5x5 --timeout -1", "number of seconds"),
        ("oscillator --period 2 --size 5x5 --rule B03/S23", "out of nothing"),
        ("oscillator --period 2 --size 5x5 --rule R5,C0,M1,S34..58,B34..45,NM", "eight nearest"),
        ("ship --period 4 --size 5x5", "cannot both be 0"),
        ("ship --period 4 --dx 1 --dy 1 --size 5x5 --symmetry C4", "D2_x if diagonally"),
        ("parent empty.rle", "is empty"),
        ("parent glider --margin 90", "the limit is 20000"),
    ] {
        sandbox.run(&words(&format!("search {line}"))).failure(1, cause);
    }
}

#[test]
fn scripts_search_under_their_own_rules() {
    let printed = Sandbox::new().prints(
        r#"
        placeGlider(0, 0);
        let before = [capture(), bounds()];
        let parent = searchParent((), #{ gens: 2 });
        clearBoard();
        place(pattern(parent.rle), parent.x, parent.y);
        generate(2);
        print([capture(), bounds()] == before);
        print(pattern(searchParent("blinker").rle).evolve(1).population);

        defineRule("Drift", |cell| cell.w == 1);
        print(searchShip(#{ rule: "Drift", period: 1, dx: 1, size: "2x2" }).found);
        print(searchShip(#{ rule: "Drift", period: 1, dx: -1, size: "2x2" }).found);
        print(searchShip(#{ rule: "Drift", period: 2, dx: 2, size: "4x2" }).found);
        startSearch("oscillator", #{ period: 2, size: "3x3" }, |it| print(identify(it.rle).name));
        try { searchOscillator(#{ period: 2, size: "3x3", dx: 1 }); } catch (cause) { print(cause); }
        "#,
    );
    let refusal =
        "the oscillator search has no option \"dx\"; it has period, size, rule, symmetry, timeout";
    assert_eq!(
        Vec::from_iter(printed.lines()),
        ["true", "3", "true", "false", "false", "blinker", refusal]
    );
}
