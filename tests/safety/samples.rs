//! Files in each version of each format, which every later release must open whole.
//! Never rewrite them.

use crate::common::{Sandbox, project};
use crate::support::SESSIONS;

/// Runs a script on a sample, and checks that saving the sample again leaves none of it out.
fn after_loading(name: &str, script: &str) -> String {
    let sandbox = Sandbox::new();
    let sample = std::fs::read_to_string(project("tests/samples").join(name)).unwrap();
    sandbox.write(name, &sample);
    sandbox.run(&["convert", name, "copy.foxlife"]).success();
    let copy = sandbox.read("copy.foxlife");
    for line in sample.lines().filter(|line| line.starts_with("preference ")) {
        assert!(copy.contains(line), "{line}");
    }
    let [original, copy] =
        [name, "copy.foxlife"].map(|file| sandbox.prints(&format!("load(\"{file}\"); {script}")));
    assert_eq!(original, copy);
    original
}

#[test]
fn a_plain_game_has_its_notes_its_present_and_its_start() {
    let script = "print([notes().name, notes().author, notes().comments]);
        print([rule(), board()]);
        print([generation(), cells()]); rewind(); print([generation(), cells()])";
    let expected = r#"["Glider", "Richard Guy", ["Heading \"south-east\" ↘"]]
["B36/S23", "torus:80x24"]
[8, [[4, 3], [5, 4], [3, 5], [4, 5], [5, 5]]]
[0, [[2, 1], [3, 2], [1, 3], [2, 3], [3, 3]]]"#;
    assert_eq!(after_loading("plain.foxlife", script), expected);
}

#[test]
fn a_scripted_rule_runs_from_its_table_without_its_script() {
    let script = "print([rule(), board(), generation(), cells(), getCell(6, 2)]);
        generate(); print(cells()); rewind(); print(cells())";
    let expected = r#"["Drift", "torus:100x20", 70, [[71, 1], [6, 2]], 2]
[[72, 1], [7, 2]]
[[1, 1], [36, 2]]"#;
    assert_eq!(after_loading("scripted-rule.foxlife", script), expected);
}

#[test]
fn a_compiled_rule_runs_from_its_graph_with_its_states_names() {
    let script = "print([rule(), stateNames(), cells()]);
        goToGeneration(1); print([cells(), getCell(3, 1)]);
        goToGeneration(2); print([rule(), stateNames()])";
    let expected = r#"["Leap", ["ground", "hare", "fox"], [[1, 1], [36, 2]]]
[[[3, 1]], 2]
["B3/S23", ["water", "lily"]]"#;
    assert_eq!(after_loading("compiled-rule.foxlife", script), expected);
}

#[test]
fn a_rule_from_a_notation_runs_without_it_and_still_saves_by_its_name() {
    let script = r#"generate(); print([rule(), cells()]);
        save("a.rle"); print("rule = Go/2:T20,20" in readText("a.rle"))"#;
    assert_eq!(after_loading("notation.foxlife", script), "[\"Go/2\", [[3, 5]]]\ntrue");
}

#[test]
fn a_quadtree_too_large_to_list_keeps_its_exact_counts() {
    let script = "print([generation(), population()]); rewind(); print(population())";
    // The Gosper gun has 36 cells, and 5 more for every 30 generations.
    let generation = 30u128 << 70;
    let expected = format!("[\"{generation}\", \"{}\"]\n36", 36 + generation / 6);
    assert_eq!(after_loading("quadtree.foxlife", script), expected);
}

#[test]
fn a_session_of_version_2_has_its_edits_behind_it_and_ahead() {
    let script = "print([generation(), population()]);
        for to in [1, 2, 4, 6, 8, 9] { goToGeneration(to); print([population(), rule(), board(), notes().name]) }";
    let expected = r#"[5, 9]
[5, "B3/S23", "torus:80x24", ""]
[9, "B3/S23", "torus:80x24", ""]
[9, "B36/S23", "torus:80x24", "Edited"]
[13, "B36/S23", "bounded:60x30", "Edited"]
[15, "B36/S23", "bounded:60x30", "Edited"]
[8, "B36/S23", "bounded:60x30", "Edited"]"#;
    assert_eq!(after_loading("edits.foxlife", script), expected);
}

#[test]
fn the_screen_takes_up_a_sessions_view_and_the_settings() {
    let sandbox = Sandbox::new();
    let sample = |name: &str| std::fs::read(project("tests/samples").join(name)).unwrap();
    sandbox.write(&format!("{SESSIONS}/settings.json"), sample("settings.json"));
    sandbox.write("plain.foxlife", sample("plain.foxlife"));
    let preferences = |file: &str| {
        sandbox.screen(&[file]).quit();
        sandbox.read(&sandbox.autosaves().pop().unwrap())
    };
    let fresh = preferences("acorn");
    for setting in [r#""theme" "amber""#, r#""ascii" "true""#, r#""grid" "true""#] {
        assert!(fresh.contains(setting), "{setting} is not in {fresh}");
    }
    let (resumed, original) = (preferences("plain.foxlife"), sandbox.read("plain.foxlife"));
    let lines = Vec::from_iter(original.lines().filter(|line| line.starts_with("preference ")));
    assert!(lines.len() > 5 && lines.iter().all(|line| resumed.contains(line)), "{resumed}");
}
