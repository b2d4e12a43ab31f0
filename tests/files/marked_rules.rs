//! History, Super and Investigator, and rules that take turns: their spellings, what analysis makes
//! of them, and how cells convert.

use crate::common::Sandbox;
use crate::families::check_family;
use crate::support::shape_of;

#[test]
fn history_gives_gollys_cells() {
    check_family("History");
}

#[test]
fn super_gives_gollys_cells() {
    check_family("Super");
}

#[test]
fn investigator_gives_gollys_cells() {
    check_family("Investigator");
}

#[test]
fn alternating_rules_give_lifeviewers_cells() {
    check_family("alternating");
}

#[test]
fn each_rule_has_one_spelling_that_reads_back() {
    let spellings = [
        ("b3/s23history", "LifeHistory"),
        ("23/3Super", "LifeSuper"),
        ("HighLifeHistory", "B36/S23History"),
        ("LifeVHistory", "B3/S23VHistory"),
        ("B2o/S2-m34HHistory", "B2o/S2-m34HHistory"),
        ("b/s01234vhistory", "B/S01234VHistory"),
        ("b3s23 investigator", "LifeInvestigator"),
        ("Life|HighLife", "B3/S23|B36/S23"),
        ("LifeHistory|HighLifeHistory", "LifeHistory|B36/S23History"),
    ];
    let code = spellings.map(|(typed, _)| format!(r#"print(ruleOf(ruleOf("{typed}")));"#));
    let printed = Sandbox::new().prints(&code.concat());
    assert_eq!(printed.lines().collect::<Vec<_>>(), spellings.map(|(_, name)| name));
}

#[test]
fn a_fault_is_pointed_at() {
    let faults = [
        ("B3/S29History", 5, "neighbors"),
        ("B03/S23Super", 7, "birth on 0"),
        ("345/2/4History", 7, "two states"),
        ("W30History", 3, "two states"),
        ("B3/S23|B3/S29", 12, "neighbors"),
        ("B3/S23|B03/S23", 7, "birth on 0"),
        ("B3/S23|345/2/4", 7, "2 states"),
        ("B3/S23|B2/S|B1/S", 11, "only two"),
    ];
    let code = faults.map(|(text, ..)| format!(r#"print(ruleFault("{text}").values());"#));
    let printed = Sandbox::new().prints(&code.concat());
    assert_eq!(printed.lines().count(), faults.len());
    for ((text, at, cause), line) in faults.iter().zip(printed.lines()) {
        assert!(line.starts_with(&format!("[{at}, ")) && line.contains(cause), "{text}: {line}");
    }
}

#[test]
fn the_built_in_lifehistory_is_what_the_script_makes_of_life() {
    let code = r#"
        import "rules/notations/history" as h;
        defineRule("Scripted", h::historyStates(), h::history("Life", moore(1)));
        let results = ["Scripted", "LifeHistory"].map(|name| {
            newGame("torus:64x64", name);
            randomFill([40, 15, 10, 10, 10, 10, 2], "a");
            generate(3);
            [capture().cells(), ruleInfo(name).states]
        });
        print(results[0] == results[1]);"#;
    assert_eq!(Sandbox::new().prints(code).trim(), "true");
}

#[test]
fn identify_and_census_see_through_marks_in_files_and_sessions() {
    let sandbox = Sandbox::new();
    for (rule, cells) in [
        ("LifeHistory", "BCB$2.E$3A!"),
        ("B36/S23History", "BCB$D.E$3A!"),
        ("LifeSuper", "XIB$P.pA$MGA!"),
        ("LifeInvestigator", ".A$2.A$3A!"),
        ("LifeHistory|B36/S23History", "BCB$2.E$3A!"),
    ] {
        sandbox.write("a.rle", format!("x = 3, y = 3, rule = {rule}\n{cells}"));
        sandbox.run(&["convert", "a.rle", "a.foxlife"]).success();
        for file in ["a.rle", "a.foxlife"] {
            assert_eq!(sandbox.json(&["identify", file])["period"], 4, "{rule}");
        }
        if !rule.contains('|') {
            let census = sandbox.json(&["census", "a.foxlife"]);
            assert_eq!((&census["rule"], &census["objects"]["xq4_153"]), (&rule.into(), &1.into()));
        }
    }
}

#[test]
fn a_wall_is_no_mere_mark_but_the_trail_beside_it_is() {
    let sandbox = Sandbox::new();
    for rule in ["LifeHistory", "B36/S23History", "LifeSuper"] {
        // The wall kills the block, and the glider flies away from both.
        sandbox
            .write("a.rle", format!("x = 0, y = 0, rule = {rule}\n2AF$2A$2.F9$20.A$21.A$19.3A!"));
        let objects = &sandbox.json(&["census", "a.rle"])["objects"];
        assert!(objects["xs4_33"].is_null(), "{rule}: {objects}");
        let is_ship = |code: &&String| code.starts_with("xq4_");
        assert_eq!(objects.as_object().unwrap().keys().filter(is_ship).count(), 1, "{objects}");
    }
}

#[test]
fn a_session_that_holds_lifehistory_as_a_table_gets_its_marks() {
    let sandbox = Sandbox::new();
    let session = crate::common::project("tests/samples/lifehistory-table.foxlife");
    assert_eq!(sandbox.json(&["identify", session.to_str().unwrap()])["name"], "glider");
}

#[test]
fn another_rule_on_the_command_line_converts_the_cells() {
    const SUPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXpA!";
    let sandbox = Sandbox::new();
    for (from, cells, to, expected) in [
        ("LifeSuper", SUPER, "B36/S23History", "ABCDEFCDABABA.A.A.A.A.A.A!"),
        ("LifeSuper", SUPER, "B36/S23Super", SUPER),
        ("LifeSuper", SUPER, "Life", "obobobobobobobobobobobobo!"),
        ("LifeHistory", "ABCDEF!", "LifeSuper", "ABCDEF!"),
        ("LifeHistory", "ABCDEF!", "LifeInvestigator", "A.A.A!"),
        ("LifeInvestigator", "ABCA!", "LifeHistory", "A2.A!"),
        ("B3/S23", "obo!", "LifeSuper", "A.A!"),
    ] {
        sandbox.write("a.rle", format!("x = 0, y = 0, rule = {from}\n{cells}"));
        sandbox.run(&["convert", "a.rle", "a.foxlife"]).success();
        for file in ["a.rle", "a.foxlife"] {
            let out = sandbox.run(&["run", file, "--rule", to, "--gens", "0", "--out", "-"]);
            assert_eq!(shape_of(&out.success()), shape_of(expected), "{from} to {to} in {file}");
        }
    }
}

#[test]
fn converting_is_one_undo_and_is_replayed_from_a_session() {
    let code = r#"
        newGame("torus:32x32", "LifeHistory");
        randomFill([40, 15, 10, 10, 10, 10], "a");
        generate(2);
        let marked = capture();
        let alive = population(1) + population(3) + population(5);
        setRule("HighLife");
        print(population() == alive);
        undo();
        print(capture() == marked);
        redo();
        generate(5);
        let last = capture();
        save("a.foxlife");
        load("a.foxlife");
        stepBack();
        generate(1);
        print(capture() == last);
        newGame("infinite", "Life");
        place(marked, 0, 0);
        print(population() == alive);"#;
    assert_eq!(Sandbox::new().prints(code).trim(), "true\ntrue\ntrue\ntrue");
}

#[test]
fn a_huge_pattern_is_converted_by_its_tree() {
    let sandbox = Sandbox::new();
    let nodes = (2..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1));
    sandbox
        .write("a.mc", format!("[M2]\n#R LifeHistory\n1 1 2 3 4\n{}", nodes.collect::<String>()));
    let printed = sandbox.prints(r#"load("a.mc"); setRule("Life"); print(population())"#);
    assert_eq!(printed.trim(), (1u128 << 79).to_string());
}
