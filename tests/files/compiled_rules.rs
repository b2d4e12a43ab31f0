//! A game under a rule that a script compiled outlives the script.

use crate::common::Sandbox;

const KNIGHT: &str = r##"
    defineRule("Knight", ["ground", #{ name: "rider", color: "#ff4000" }],
        |cell| cell.at(1, 2) == 1 || cell.at(-2, 1) == 1);
    newGame("torus:16x16", "Knight"); setCell(8, 8, 1); generate();"##;
const NAMED_LIFE: &str = r#"
    defineRule("Pond", ["water", "lily"], |cell| cell.neighbors == 3 || (cell.state == 1 && cell.neighbors == 2));
    newGame("torus:16x16", "Pond"); place(pattern("glider"), 4, 4); generate();"#;
const REPORT: &str = "generate(); print([rule(), stateNames(), cells()]);";

#[test]
fn a_session_and_a_recorded_script_need_no_other_file() {
    for game in [KNIGHT, NAMED_LIFE] {
        let sandbox = Sandbox::new();
        let expected = sandbox.prints(&format!(
            r#"{game} save("game.foxlife"); writeText("again.rhai", recordedScript()); {REPORT}"#
        ));
        assert_eq!(sandbox.prints(&format!(r#"load("game.foxlife"); {REPORT}"#)), expected);
        assert_eq!(sandbox.prints(&format!("{} {REPORT}", sandbox.read("again.rhai"))), expected);
    }
}

#[test]
fn patterns_are_copied_but_not_saved_under_a_rule_that_needs_a_session() {
    let sandbox = Sandbox::new();
    sandbox.prints(&format!(r#"{KNIGHT} save("game.foxlife")"#));
    for out in ["game.rle", "game.mc", "-"] {
        sandbox.run(&["convert", "game.foxlife", out]).failure(1, "Save a session (.foxlife)");
    }
    let script = r#"load("game.foxlife"); setRule(rule());
        print([needsSession(), pattern(capture().rle).population])"#;
    assert_eq!(sandbox.prints(script), "[true, 2]");
}
