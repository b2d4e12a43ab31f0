//! A user's notation works wherever a rule is named, and a broken one harms no other rule.

use crate::common::Sandbox;

const FOLDER: &str = "home/scripts/rules/notations";
/// Cells move west by 1 or 2 at each step. The name has each mark that a header must keep.
const SHIFT: &str = r#"
defineNotation("Shift", #{ example: "Go/1,;|@*x", summary: "Cells drift." }, |text| {
    if !text.to_lower().starts_with("go/") { return; }
    if text == "go/life" { return #{ rule: "23/3" }; }
    let digit = text.sub_string(3, 1);
    if digit !in ["1", "2"] { throw #{ at: 3, cause: "the distance is 1 or 2" }; }
    let distance = parse_int(digit);
    #{ name: `Go/${digit},;|@*x`, next: |cell| cell.at(distance, 0) }
});"#;
const NAME: &str = "Go/2,;|@*x";

fn with_notation(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{FOLDER}/mine.rhai"), script);
    sandbox
}

#[test]
fn every_format_that_holds_a_rule_holds_it_by_name() {
    let sandbox = with_notation(SHIFT);
    let files = ["a.rle", "a.mc", "a.cells", "a.lif", "a.dat", "a.foxlife"];
    let script = format!(
        r#"for rule in ["go/1:T20,20", "go/2:T20,20"] {{ for file in {files:?} {{
            newGame(); setRule(rule); setCell(5, 5, 1); save(file);
            newGame(); load(file); generate(); print([rule(), board(), cells()]);
        }} }}"#
    );
    let line = |n: i32| format!("[\"Go/{n},;|@*x\", \"torus:20x20\", [[{}, 5]]]\n", 5 - n);
    let expected = line(1).repeat(files.len()) + line(2).repeat(files.len()).as_str();
    assert_eq!(sandbox.prints(&script), expected.trim_end());
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), files.len() + 1);
}

#[test]
fn a_session_and_a_record_outlive_the_notation() {
    let sandbox = with_notation(SHIFT);
    sandbox.prints(
        r#"newGame("torus:20x20", "go/2"); setCell(5, 5, 1);
        save("a.foxlife"); writeText("again.rhai", recordedScript());"#,
    );
    std::fs::remove_dir_all(sandbox.path(FOLDER)).unwrap();
    let report = "setRule(rule()); generate(); print([rule(), cells(), needsSession()]);";
    for start in [r#"load("a.foxlife");"#.into(), sandbox.read("again.rhai")] {
        let printed = sandbox.prints(&format!("{start}\n{report}"));
        assert_eq!(printed, format!("[\"{NAME}\", [[3, 5]], false]"));
    }
}

#[test]
fn a_script_of_the_command_line_may_define_the_notation_of_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("shift.rhai", SHIFT);
    sandbox.write("a.rle", "x = 1, y = 1, rule = go/2\no!");
    assert_eq!(sandbox.json(&["run", "a.rle", "--script", "shift.rhai"])["rule"], NAME);
    let ran = sandbox.run(&["run", "a.rle", "--script", "shift.rhai", "--rule", "go/7"]);
    ran.failure(1, "the distance is 1 or 2");
}

#[test]
fn a_fault_is_pointed_at_in_the_rule_and_in_its_file() {
    let sandbox = with_notation(SHIFT);
    sandbox.write("a.rle", "x = 1, y = 1, rule = go/7:T9,9\no!");
    let error = sandbox.run(&["run", "a.rle"]).failure(1, "a.rle:1:25: the rule \"go/7\"");
    assert!(error.ends_with("the distance is 1 or 2\n  go/7\n     ^\n"), "{error}");
    let faults = sandbox.prints(r#"print([" go/7", "B39/S", "go/1"].map(|t| ruleFault(t)?.at))"#);
    assert_eq!(faults, "[4, 2, ()]");
}

#[test]
fn a_wrapped_header_is_joined() {
    let sandbox = with_notation(SHIFT);
    let rule = format!("go/2{}", ",0".repeat(30));
    sandbox.write("a.rle", format!("x = 1, y = 1, rule = {rule},\n0,0:T9,9\no!"));
    let report = sandbox.json(&["run", "a.rle"]);
    assert_eq!([&report["rule"], &report["board"]], [NAME, "torus:9x9"]);
}

#[test]
fn rulestrings_names_and_files_come_before_notations_and_yours_before_the_bundled() {
    let greedy = r#"defineNotation("All", #{}, |text| #{ rule: "B1/S1" });"#;
    let sandbox = with_notation(greedy);
    let table = "@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    sandbox.write("Own.rule", format!("{table}0,1,0,0,0,2\n"));
    let script = r#"print(["B3|S23", "HighLife", "Own", "conway", "B4/S345L"].map(|t| ruleOf(t)))"#;
    assert_eq!(sandbox.prints(script), r#"["B3/S23", "B36/S23", "Own", "B3/S23", "B1/S1"]"#);
}

#[test]
fn a_broken_notation_gives_its_file_and_line_and_spoils_no_other() {
    let cases = [
        ("let = ;", "bad.rhai:2:"),
        ("text.nonsense()", "no function nonsense"),
        ("loop {}", "too many steps"),
        ("setCell(0, 0, 1)", "not the game"),
        ("7", "must be a map"),
        (r#"#{ name: "X" }"#, "must give a map with name and next"),
        (r#"#{ name: "X", nxt: |cell| 0 }"#, "\"nxt\""),
        (r#"#{ name: "X:Y", next: |cell| 0 }"#, "has ':' in it"),
        (r#"#{ name: text, states: 300, next: |cell| 0 }"#, "2 to 256 states"),
        (r#"#{ name: "B3/S23", next: |cell| 0 }"#, "does not read back"),
        (r#"#{ name: "Y", next: |cell| cell.at(text.len(), 0) }"#, "does not read back"),
        (r#"#{ rule: text }"#, "in terms of itself"),
        (r#"#{ rule: text + "x" }"#, "in terms of itself"),
        (r#"#{ rule: ruleOf(text) }"#, "in terms of itself"),
    ];
    crate::support::check_all(&cases, |(body, words)| {
        let sandbox = with_notation(SHIFT);
        let script =
            format!("defineNotation(\"Bad\", #{{}}, |text| if text != \"23/3\" {{\n{body}\n}});");
        sandbox.write(&format!("{FOLDER}/bad.rhai"), script);
        let error = sandbox.run(&["run", "block", "--rule", "qqq"]).failure(1, words);
        assert!(error.contains("bad.rhai:") && error.lines().count() < 12, "{error}");
        if !body.contains("name: \"Y\"") && !body.contains('+') {
            assert_eq!(sandbox.prints(r#"print(ruleOf("go/life"))"#), "B3/S23");
        }
    });
}

#[test]
fn no_notation_is_loaded_until_one_is_needed() {
    let sandbox = with_notation(r#"print("loaded");"#);
    let script =
        r#"ruleOf("B3/S23"); ruleOf("HighLife"); print("named"); isRule("q"); isRule("z");"#;
    assert_eq!(sandbox.prints(script), "named\nloaded");
}

#[test]
fn the_example_of_every_notation_is_a_rule_whose_name_reads_back() {
    let script = "for it in notations() {
        let name = ruleOf(it.example);
        if ruleOf(name) != name || it.summary == \"\" { throw it.name; }
    }
    print(notations()[0].name);";
    assert_eq!(with_notation(SHIFT).prints(script), "Shift");
}

#[test]
fn a_notation_of_the_command_line_wins_over_a_listed_name() {
    let sandbox = Sandbox::new();
    let notation =
        r#"defineNotation("Mine", #{}, |text| if text == "Move" { #{ rule: "B2/S" } });"#;
    sandbox.write("mine.rhai", notation);
    let report = sandbox.json(&["run", "block", "--script", "mine.rhai", "--rule", "Move"]);
    assert_eq!(report["rule"], "B2/S");
}

#[test]
fn a_broken_notation_does_not_hide_the_nearest_name() {
    let error = with_notation("let x = ;").run(&["run", "block", "--rule", "HighLif"]);
    error.failure(1, "Did you mean HighLife?");
}

#[test]
fn a_broken_rule_file_is_not_passed_over_for_a_listed_name() {
    let sandbox = Sandbox::new();
    sandbox.write("Move.rule", "@RULE Move\n@TABEL\n");
    sandbox.write("a.rle", "x = 1, y = 1, rule = Move\no!");
    sandbox.run(&["run", "a.rle"]).failure(1, "it has no @TABLE or @TREE section");
}

#[test]
fn a_session_tells_when_its_notation_has_changed() {
    let sandbox = Sandbox::new();
    let install = |dx: i32| {
        let answer = format!("#{{ name: text, next: |cell| cell.at({dx}, 0) }}");
        let notation =
            format!(r#"defineNotation("Z", #{{}}, |text| if text == "Zig" {{ {answer} }});"#);
        sandbox.write("home/scripts/rules/notations/zig.rhai", notation);
    };
    install(2);
    sandbox.run(&["run", "block", "--rule", "Zig", "--out", "a.foxlife"]).success();
    assert_eq!(sandbox.run(&["run", "a.foxlife"]).stderr, "");
    install(3);
    assert!(sandbox.run(&["run", "a.foxlife"]).stderr.contains("has changed since"));
}
