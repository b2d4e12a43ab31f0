//! The community's names for rules, and the suggestion for a name that is not known.

use crate::common::{self, Sandbox};
use crate::support::check_all;

fn listed_names() -> Vec<(String, String)> {
    let list = std::fs::read_to_string(common::project("scripts/rules/names.txt")).unwrap();
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" = ")).map(|(a, b)| (a.into(), b.into())).collect()
}

fn rule_of_file(sandbox: &Sandbox, rule: &str) -> String {
    sandbox.write("named.rle", format!("x = 3, y = 1, rule = {rule}\n3o!\n"));
    let report = sandbox.json(&["run", "named.rle", "--gens", "0"]);
    report["rule"].as_str().unwrap().into()
}

#[test]
fn every_name_in_a_header_gives_its_rule() {
    let mut names = listed_names();
    assert!(names.len() > 200);
    // An installed Golly has files of these names, which come first.
    names.retain(|(name, _)| !["Banks-I", "Banks-III", "Caterpillars"].contains(&name.as_str()));
    check_all(&names.chunks(64).collect::<Vec<_>>(), |names| {
        let (sandbox, mut code) = (Sandbox::new(), String::new());
        for (index, (name, rulestring)) in names.iter().enumerate() {
            sandbox.write(&format!("{index}.rle"), format!("x = 1, y = 1, rule = {name}\no!\n"));
            code += &format!(
                "load(\"{index}.rle\"); if rule() != ruleOf({rulestring:?}) {{ print({name:?}); }}\n"
            );
        }
        assert_eq!(sandbox.prints(&code), "");
    });
}

#[test]
fn a_name_works_wherever_a_rule_is_given_and_takes_a_board() {
    let sandbox = Sandbox::new();
    for (name, rule) in [("2x2", "B36/S125"), ("34 life", "B34/S34"), ("Vote 4/5", "B4678/S35678")]
    {
        assert_eq!(rule_of_file(&sandbox, &format!("{name}:T20,20")), rule);
        let report = sandbox.json(&["run", "--rule", &format!("{name}:T20,20")]);
        assert_eq!([&report["rule"], &report["board"]], [rule, "torus:20x20"]);
        assert_eq!(sandbox.prints(&format!("setRule({name:?}); print(rule())")).trim(), rule);
    }
}

#[test]
fn the_users_scripts_notations_and_files_come_before_a_listed_name() {
    let sandbox = Sandbox::new();
    assert_eq!(rule_of_file(&sandbox, "Move"), "B368/S245");
    sandbox.write("mine.rhai", r#"defineRule("Move", |alive, neighbors| neighbors == 4);"#);
    assert_eq!(sandbox.json(&["run", "named.rle", "--script", "mine.rhai"])["rule"], "B4/S4");

    sandbox.write(
        "home/scripts/rules/notations/mine.rhai",
        r#"defineNotation("Mine", #{ example: "Move", summary: "Mine." },
            |text| if text == "Move" { #{ rule: "B5/S5" } });"#,
    );
    assert_eq!(rule_of_file(&sandbox, "Move"), "B5/S5");

    let table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
    sandbox.write("Move.rule", format!("@RULE Move\n@TABLE\n{table}"));
    assert_eq!(rule_of_file(&sandbox, "Move"), "Move");
}

#[test]
fn a_misspelled_name_gets_the_nearest_one_wherever_it_is_given() {
    let typos = [
        ("Pedestrain Life", "Pedestrian Life"),
        ("day and nigt", "Day & Night"),
        ("34 Lfe", "34 Life"),
        ("Criters", "Critters"),
        ("MyLops", "MyLoops"),
    ];
    check_all(&typos, |(typo, name)| {
        let (sandbox, hint) = (Sandbox::new(), format!("Did you mean {name}?"));
        sandbox.write("MyLoops.rule", "");
        sandbox.write("a.rle", format!("x = 1, y = 1, rule = {typo}\no!\n"));
        sandbox.write("empty.rhai", "");
        sandbox.run(&["run", "a.rle"]).failure(1, &hint);
        sandbox.run(&["run", "a.rle", "--script", "empty.rhai"]).failure(1, &hint);
        sandbox.run(&["run", "--rule", typo]).failure(1, &hint);
        sandbox.script(&format!("setRule({typo:?})")).failure(1, &hint);
    });
}
