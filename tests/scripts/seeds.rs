//! The game's seed, and random fills with a weight for each state.

use crate::common::Sandbox;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_new_seed_is_an_edit_that_is_undone_recorded_and_kept_in_a_session() {
    let sandbox = Sandbox::new();
    let printed = sandbox.prints(
        r#"let seen = [gameSeed()];
        setGameSeed(1); generate(5); setGameSeed("a \"b\""); generate(5);
        save("game.foxlife"); writeText("replay.rhai", recordedScript());
        undo(); undo(); seen += gameSeed();
        newGame(); seen += gameSeed();
        load("game.foxlife"); seen += gameSeed();
        stepBack(6); seen += gameSeed();
        runScript("replay.rhai"); seen += gameSeed();
        print(seen)"#,
    );
    assert_eq!(printed, r#"["", "1", "1", "a \"b\"", "1", "a \"b\""]"#);
}

#[test]
fn the_option_sets_the_seed_with_or_without_a_random_start() {
    let sandbox = Sandbox::new();
    let seed =
        |options| sandbox.run(&words(&format!("script {options} -e print(gameSeed())"))).success();
    assert_eq!([seed("--seed a"), seed("--random 5 --seed b")], ["a", "b"]);
    let fresh = sandbox.run(&words("script --random 5 -e print(gameSeed())"));
    assert!(fresh.stderr.contains(&format!("--seed {} to", fresh.success())), "{fresh:?}");
    for command in ["run", "identify", "census"] {
        sandbox.json(&[command, "glider", "--seed", "a"]);
    }
}

#[test]
fn files_with_comments_keep_the_seed_apart_from_the_notes() {
    let sandbox = Sandbox::new();
    for extension in ["rle", "mc", "cells", "DAT", "lif", "foxlife"] {
        let printed = sandbox.prints(&format!(
            r#"placeGlider(1, 1);
            setNotes(#{{ comments: [`foxlife seed "x"`, ` foxlife seed "y"`] }});
            let before = notes();
            for seed in ["", " rule B2/S \"é\"\n\u202e "] {{
                setGameSeed(seed); save("game.{extension}");
                setGameSeed("other"); load("game.{extension}");
                print(gameSeed() == seed && notes() == before);
            }}"#
        ));
        assert_eq!(printed, "true\ntrue", "{extension}");
    }
}

#[test]
fn the_seed_of_a_random_start_under_life_is_in_no_file() {
    let sandbox = Sandbox::new();
    for file in ["soup.rle", "soup.DAT", "soup.foxlife"] {
        sandbox
            .run(&words(&format!("run --random 9 --seed monday --gens 2 --out {file}")))
            .success();
        assert!(!sandbox.read(file).contains("monday"), "{file}");
    }
    assert!(sandbox.read("soup.foxlife").starts_with("foxlife session 1\n"));
}

#[test]
fn weights_share_out_the_states_among_the_cells_of_their_percentage() {
    let sandbox = Sandbox::new();
    let fill = |density: &str, then: &str| {
        sandbox.prints(&format!(
            r#"newGame("torus:100x100", "//6"); randomFill({density}, "a"); {then}"#
        ))
    };
    assert_eq!(fill("[3, 1]", "print(capture().rle)"), fill("25", "print(capture().rle)"));
    assert_eq!(fill("[40, 55, 0, 0, 5]", "print(cells())"), fill("60", "print(cells())"));
    let tally =
        "let n = [0, 0, 0, 0, 0, 0]; for c in cells() { n[getCell(c[0], c[1])] += 1 } print(n)";
    let counts: Vec<i64> = serde_json::from_str(&fill("[40, 35, 0, 20, 5.0]", tally)).unwrap();
    for (count, expected) in counts.into_iter().zip([0, 3500, 0, 2000, 500, 0]) {
        assert!((count - expected).abs() <= expected / 10, "{count} for {expected}");
    }
}

#[test]
fn a_weighted_fill_of_an_area_is_recorded_and_kept_in_a_session() {
    let printed = Sandbox::new().prints(
        r#"setRule("//4"); generate(); randomFill([0, 1e20, 2.5e20, 1e-9], (), 78, 3, 5, 4);
        let filled = capture().rle;
        print(population());
        generate(); save("game.foxlife");
        runCode(recordedScript()); stepBack(); print(capture().rle == filled);
        load("game.foxlife"); stepBack(); print(capture().rle == filled);"#,
    );
    assert_eq!(printed, "20\ntrue\ntrue");
}

#[test]
fn bad_weights_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    for (weights, cause) in [
        ("[]", "add up to more than 0"),
        ("[0, 0]", "add up to more than 0"),
        ("[1e308, 1e308]", "less than 1e308"),
        ("[1, -2]", "the weight of state 1 is -2"),
        ("[0.0 / 0.0, 1]", "the weight of state 0 is NaN"),
        ("[1, \"x\"]", "each weight must be a number"),
        ("[1, 1, 1]", "3 weights, but B3/S23 has only 2 states"),
        ("\"x\"", "a number, or an array of weights"),
    ] {
        sandbox.script(&format!("randomFill({weights})")).failure(1, cause);
    }
}

#[test]
fn a_percentage_below_one_keeps_its_meaning_and_gets_a_hint() {
    let sandbox = Sandbox::new();
    let run = |percent| {
        sandbox.run(&["run", "--random", percent, "--seed", "a", "--gens", "0", "--json"])
    };
    let (bare, signed) = (run("0.3"), run("0.3%"));
    assert!(bare.stderr.contains("For 30%, give 30."), "{}", bare.stderr);
    assert_eq!((bare.success(), signed.stderr.as_str()), (signed.success(), ""));
    assert!(bare.stdout.contains("\"population\":8,"), "{}", bare.stdout);
    assert_eq!(run("1").stderr + &run("0").stderr, "");
    let ran = sandbox.script(r#"randomFill(0.07); randomFill(0.3, "a"); print(population())"#);
    assert_eq!((ran.success().as_str(), ran.stderr.lines().count()), ("8", 1));
    assert!(ran.stderr.contains("For 7%, give 7."), "{}", ran.stderr);
    assert_eq!(sandbox.script("randomFill([999, 1])").stderr, "");
}
