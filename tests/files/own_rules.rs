//! Which rule a name stands for, when a file brings its own.

use crate::common::{Sandbox, project};

/// A sandbox with a folder of `tests/cases` in it.
fn with_case(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in project("tests/cases").join(folder).read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{folder}/{}", entry.file_name().display());
        sandbox.write(&name, std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

fn embedded(name: &str) -> String {
    include_str!("../cases/embedded.rle").replace("Mine", name)
}

#[test]
fn a_rule_beside_a_pattern_wins_over_a_bundled_one_by_every_road() {
    let sandbox = with_case("shadow");
    sandbox.write("home/patterns/heap.rle", sandbox.read("shadow/p.rle"));
    sandbox.write("home/patterns/Sand.rule", sandbox.read("shadow/Sand.rule"));
    for copy in ["a.rle", "a.mc", "a.foxlife"] {
        sandbox.run(&["convert", "shadow/p.rle", copy]).success();
    }
    for file in ["shadow/p.rle", "heap", "a.rle", "a.mc", "a.foxlife"] {
        assert_eq!(sandbox.report(file, "25")["population"], 274, "{file}");
    }
    let script = "load(\"shadow/p.rle\"); setRule(rule()); generate(25); print(population())";
    assert_eq!(sandbox.prints(script), "274");
    assert!(sandbox.run(&["convert", "shadow/p.rle", "-"]).stderr.contains("only names the rule"));
}

#[test]
fn so_does_one_called_life_or_spelled_with_underscores() {
    let sandbox = Sandbox::new();
    for (name, file) in [("Life", "Life"), ("HighLife", "highlife"), ("Star Wars", "Star_Wars")] {
        let text = embedded(name);
        let (pattern, rule) = text.split_at(text.find('@').unwrap());
        sandbox.write("a.rle", pattern);
        sandbox.write(&format!("{file}.rule"), rule);
        assert_eq!(sandbox.report("a.rle", "1")["population"], 11, "{name}");
    }
}

#[test]
fn a_users_script_wins_over_a_rule_file_and_says_so() {
    let script = "defineRule(\"Sand\", 3, |c| c.w); load(\"shadow/p.rle\"); generate(25); print(population())";
    let ran = with_case("shadow").script(script);
    assert!(ran.success() == "3" && ran.stderr.contains("your script's rule"), "{ran:?}");
}

#[test]
fn an_embedded_rule_wins_over_every_other_and_is_saved_again() {
    for name in ["Mine", "Sand", "Life"] {
        let sandbox = Sandbox::new();
        sandbox.write("in/a.rle", embedded(name));
        let still = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
        sandbox.write(&format!("in/{name}.rule"), still);
        sandbox.write("in/piped.rle", sandbox.run(&["convert", "in/a.rle", "-"]).success());
        for file in ["in/a.rle", "in/a.rle.gz", "a.mc", "a.DAT", "a.foxlife"] {
            sandbox.run(&["convert", "in/piped.rle", file]).success();
            assert_eq!(sandbox.report(file, "1")["population"], 11, "{name} in {file}");
        }
    }
}

#[test]
fn an_embedded_rule_is_refused_if_faulty_and_passed_over_if_the_header_names_another() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", embedded("Mine").replace("0,0,1", "0,0,7"));
    sandbox.run(&["run", "a.rle"]).failure(1, "a.rle:8:1: \"7\" is not");
    sandbox.write("a.rle", embedded("Mine").replacen("Mine", "Unheard", 1));
    sandbox.run(&["run", "a.rle"]).failure(1, "a.rle:3:7: the file defines the rule \"Mine\"");
    sandbox.write("a.rle", embedded("Mine").replacen("Mine", "Sand", 1));
    let ran = sandbox.run(&["run", "a.rle"]);
    assert!(ran.success().contains("Sand") && ran.stderr.contains("so it is not used"), "{ran:?}");
}

#[test]
fn the_header_may_give_an_embedded_rule_a_board() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", embedded("Mine").replacen("Mine", "Mine:T30,20", 1));
    let report = sandbox.report("a.rle", "1");
    assert_eq!((&report["board"], &report["population"]), (&"torus:30x20".into(), &11.into()));
}

#[test]
fn the_last_symmetries_line_holds_for_the_whole_table() {
    assert_eq!(with_case("two-symmetries").report("two-symmetries/p.rle", "1")["population"], 11);
}

#[test]
fn a_rule_file_that_is_there_is_never_reported_as_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 3, y = 1, rule = Foo\n3A!");
    let rule = embedded("Foo").split_once("!\n").unwrap().1.to_string() + "@COLORS\n1 9 9 9\n";
    sandbox.write("Foo.rule", rule.to_lowercase());
    assert_eq!(sandbox.report("a.rle", "1")["population"], 11);
    sandbox.write("Foo.rule", rule.replace("@TABLE", "@TABEL"));
    sandbox.run(&["run", "a.rle"]).failure(1, "Foo.rule:3: this line belongs in a @TABLE");
    sandbox.write("Foo.rule", "@RULE Foo\n@COLORS\n1 9 9 9");
    sandbox.run(&["run", "a.rle"]).failure(1, "Foo.rule: it has no @TABLE");
}

#[test]
fn a_name_may_be_spaced_any_way_but_keeps_its_other_marks() {
    let sandbox = Sandbox::new();
    let names =
        r#"["Day & Night", "day-and-night", "Day___Night", "Brian's Brain", "brians brain"]"#;
    let rules = sandbox.prints(&format!("for name in {names} {{ print(ruleOf(name)) }}"));
    assert_eq!(rules, "B3678/S34678\n".repeat(3) + "/2/3\n/2/3");
    for name in ["Life++", "Seeds+", "Star*Wars"] {
        sandbox.write("a.rle", format!("x = 1, y = 1, rule = {name}\no!"));
        sandbox.run(&["run", "a.rle"]).failure(1, "unknown rule");
    }
}

#[test]
fn every_code_of_a_census_reads_back() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json(&["identify", "xq4_46bqs8_08", "--rule", "23/3/3"])["kind"],
        "spaceship"
    );
    let mut layered = 0;
    for (rule, cells) in [("345/2/4", "2A$2B$2C!"), ("/2/3", "2A$2B!"), ("23/3/5", "2A$2A!")] {
        sandbox.write("a.rle", format!("x = 0, y = 0, rule = {rule}\n{cells}"));
        let census = sandbox.run(&["census", "a.rle"]).success();
        for code in census.split_whitespace().filter(|word| word.matches('_').count() > 1) {
            assert_eq!(sandbox.json(&["identify", code, "--rule", rule])["apgcode"], code);
            layered += 1;
        }
    }
    assert_eq!(layered, 3);
}
