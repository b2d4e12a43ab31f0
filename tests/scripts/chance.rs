//! One seed gives one game. The results that are recorded here bind every release: they were
//! computed apart from foxlife, from the formula in `docs/rules.md`, and must never be renewed.

use crate::common::Sandbox;

const FOREST: &str = r#"defineRule("Game", 3, |cell| switch cell.state {
    0 => if chance(0.05) { 1 } else { 0 },
    1 => if cell.count(2) > 0 || chance(0.001) { 2 } else { 1 },
    _ => 0,
});"#;
const VOTER: &str = r#"defineRule("Game", |alive, neighbors| random(8) < neighbors);"#;
/// It makes every kind of draw, and how many depends on the earlier ones.
const RESTLESS: &str = r#"defineRule("Game", 4, |cell| {
    if chance(0.1 * cell.state) { return random(4); }
    if random() < 0.5 { cell.at(random(5) - 2, random(5) - 2) } else { cell.state }
});"#;
const WANDER: &str = r#"defineBlockRule("Game", 3, |b|
    if chance(0.5) { [b[2], b[0], b[3], b[1]] } else { [b[1], b[3], b[0], b[2]] });"#;

/// Each rule and seed, with what `REPORT` prints 30 generations after `START`.
const RECORDED: [(&str, &str, &str); 8] = [
    (FOREST, "monday", "[702, 235, 23] 731213119"),
    (VOTER, "monday", "[353, 607] 714453799"),
    (RESTLESS, "monday", "[493, 201, 167, 99] 981453326"),
    (WANDER, "monday", "[334, 334, 292] 406921647"),
    (FOREST, "", "[679, 267, 14] 249609608"),
    (VOTER, "", "[332, 628] 522199884"),
    (RESTLESS, "", "[433, 280, 129, 118] 221408704"),
    (WANDER, "", "[334, 334, 292] 991221154"),
];

const START: &str = r#"
    newGame("torus:40x24", "Game");
    let places = [[], [], [], []];
    for y in 0..24 { for x in 0..40 { places[(x * x + x * y + y / 3) % states()].push([x, y]) } }
    for state in 1..states() { setCells(places[state], state) }"#;

/// Prints the population of each state, and a hash of the cells in reading order.
const REPORT: &str = r#"{
    let hash = 0;
    for y in 0..24 { for x in 0..40 { hash = (hash * 31 + getCell(x, y)) % 1000000007 } }
    print(`${stateNames().map(|name, state| population(state))} ${hash}`);
}"#;

fn start(rule: &str, seed: &str) -> String {
    format!("{rule} {START} setGameSeed({seed:?});")
}

#[test]
fn games_under_chance_have_their_recorded_results() {
    for (rule, seed, result) in RECORDED {
        let game = format!("{} generate(30); {REPORT}", start(rule, seed));
        assert_eq!(Sandbox::new().prints(&game), result, "{rule} {seed}");
    }
}

#[test]
fn a_session_goes_on_to_the_same_game_on_every_engine_without_its_script() {
    for (rule, seed, result) in &RECORDED[..4] {
        let sandbox = Sandbox::new();
        sandbox.prints(&format!("{} generate(11); save(\"game.foxlife\")", start(rule, seed)));
        for (engine, threads) in [("dense", "1"), ("tiles", "3"), ("naive", "1")] {
            // Tiles cannot run a rule that makes cells out of nothing.
            if engine == "tiles" && *rule == FOREST {
                continue;
            }
            let end = format!("{engine}.foxlife");
            let options = ["--gens", "19", "--engine", engine, "--threads", threads, "--out", &end];
            sandbox.run(&[&["run", "game.foxlife"], &options[..]].concat()).success();
            let report = sandbox.prints(&format!("load({end:?}); {REPORT}"));
            assert_eq!(report, *result, "{engine}: {rule}");
        }
    }
}

#[test]
fn going_back_and_undoing_lead_to_the_same_game() {
    let detours = [
        "generate(15); stepBack(15);",
        "stepBack(13); generate(13);",
        "rewind(); for step in 0..30 { generate() }",
        "stepBack(5); setGameSeed(\"other\"); generate(5); undo(); undo(); generate(5);",
        "stepBack(5); setCell(3, 3, 1 - min(1, getCell(3, 3))); undo(); generate(5);",
        "save(\"game.foxlife\"); setGameSeed(\"other\"); load(\"game.foxlife\"); stepBack(21); generate(21);",
    ];
    for (rule, seed, result) in &RECORDED[..4] {
        let reports = detours.map(|detour| format!("{detour} {REPORT}")).concat();
        let printed =
            Sandbox::new().prints(&format!("{} generate(30); {reports}", start(rule, seed)));
        assert_eq!(printed.lines().collect::<Vec<_>>(), detours.map(|_| *result), "{rule}");
    }
}

#[test]
fn a_pattern_file_gives_its_seed_and_generation_to_a_scripted_rule() {
    for (rule, seed, result) in &RECORDED[..4] {
        let sandbox = Sandbox::new();
        sandbox.write("rule.rhai", rule);
        let under_a_standard_rule = r#"setRule(`/2/${max(3, states())}`); save("game.rle")"#;
        sandbox.prints(&format!("{} generate(11); {under_a_standard_rule}", start(rule, seed)));
        assert!(sandbox.read("game.rle").contains("#C foxlife seed \"monday\""));
        let run = "run game.rle --script rule.rhai --rule Game --gens 19 --out end.foxlife";
        sandbox.run(&run.split(' ').collect::<Vec<_>>()).success();
        assert_eq!(sandbox.prints(&format!("load(\"end.foxlife\"); {REPORT}")), *result, "{rule}");
    }
}

#[test]
fn a_pattern_file_cannot_hold_a_rule_with_chance_and_is_left_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.prints(&format!("{} save(\"game.foxlife\")", start(VOTER, "monday")));
    for file in ["old.rle", "old.rle.gz", "old.mc", "old.cells", "old.lif", "old.DAT"] {
        sandbox.write(file, "old");
        sandbox.run(&["convert", "game.foxlife", file]).failure(1, "session (.foxlife)");
        assert_eq!(sandbox.read(file), "old");
    }
}
