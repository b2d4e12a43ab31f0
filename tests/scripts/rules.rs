//! Rules that are written in Rhai.

use crate::common::{Sandbox, bgolly, golly};

/// Fills the 48x32 torus with cells in every state of the rule.
const SOUP: &str = r#"setBoard("torus:48x32");
    let soup = pattern("!");
    for state in 1..states() { randomFill(35, state); setCells(cells(), state); soup += capture(); }
    clearBoard(); place(soup, 0, 0);"#;

#[test]
fn a_rule_is_reduced_to_the_narrowest_family() {
    let sandbox = Sandbox::new();
    let cases = [
        ("|alive, neighbors| neighbors == 3 || neighbors == if alive { 2 } else { 6 }", "B36/S23"),
        ("|alive, n| if n == 3 || alive == 1 && n == 2 { 1 } else { 0 }", "B3/S23"),
        ("|alive, n| n == 3 || 0 < alive && n == 2", "B3/S23"),
        ("2, |c| c.n + c.ne + c.e + c.se + c.s + c.sw + c.w + c.nw == 2 && c.state == 0", "B2/S"),
        ("|c| c.state == 0 && c.count(0) == 6", "B2/S"),
        ("|c| c.state == 0 && c.neighbors == 1 && c.n + c.e + c.s + c.w == 1", "B1e/S"),
        (
            "3, |cell| switch cell.state { 0 => if cell.count(1) == 2 { 1 } \
             else { 0 }, 1 => 2, _ => 0 }",
            "/2/3",
        ),
        (
            "256, |c| if c.state > 0 { (c.state + 1) % 256 } else if c.neighbors == 2 { 1 } \
             else { 0 }",
            "/2/256",
        ),
        ("3, |c| c.w", "Mine"),
    ];
    for (closure, expected) in cases {
        assert_eq!(
            sandbox.prints(&format!(
                "defineRule(\"Mine\", {closure}); setRule(\"mine\"); print(rule())"
            )),
            expected
        );
    }
    assert!(
        sandbox.prints("defineRule(\"Mine\", |c| c.w); print(ruleOf(\"Mine\"))").starts_with("MAP")
    );
}

#[test]
fn the_bundled_rules_are_the_ones_that_their_names_mean() {
    let expected = "[\"Life B3/S23\", \"Brian's Brain /2/3\", \"Day & Night B3678/S34678\", \
        \"HighLife B36/S23\", \"Maze B3/S12345\", \"Sand Sand\", \"Seeds B2/S\", \
        \"Star Wars 345/2/4\", \"WireWorld WireWorld\"]";
    assert_eq!(
        Sandbox::new().prints("print(rules().map(|name| `${name} ${ruleOf(name)}`))"),
        expected
    );
}

#[test]
fn the_closure_is_asked_only_what_it_can_tell_apart_and_never_for_a_cell() {
    let code = r#"let calls = 0;
        defineRule("Wire", 4, |c| { calls += 1;
        if c.state == 3 && c.count(1) in 1..=2 { 1 } else { [0, 2, 3, 3][c.state] } });
        setRule("Wire"); randomFill(50); generate(10); print(calls)"#;
    assert_eq!(Sandbox::new().prints(code), "12");
}

#[test]
fn the_table_does_what_the_closure_would_have_done_for_each_cell() {
    let code = format!(
        r#"fn next(c, ones, twos, zeros) {{
            if ones + twos + zeros != 8 || c.n == 2 && twos == 0 {{ throw "no such neighborhood" }}
            if twos > 2 {{ (c.ne + 2 * c.sw + ones) % 3 }}
            else {{ (c.state * c.e + c.nw + twos) % 3 }}
        }}
        defineRule("Mix", 3, |c| next(c, c.count(1), c.count(2), c.count(0)));
        setRule("Mix"); {SOUP}
        let expected = [];
        for y in 0..32 {{ for x in 0..48 {{
            let around = [];
            for dy in -1..=1 {{ for dx in -1..=1 {{ around.push(getCell(x + dx, y + dy)) }} }}
            let c = #{{ nw: around[0], n: around[1], ne: around[2], e: around[5], sw: around[6] }};
            c.state = around.remove(4);
            expected.push(next(c, around.filter(|s| s == 1).len, around.filter(|s| s == 2).len,
            around.filter(|s| s == 0).len));
        }} }}
        generate();
        print([expected.len, expected.all(|state, index| state == getCell(index % 48,
        index / 48))])"#
    );
    assert_eq!(Sandbox::new().prints(&code), "[1536, true]");
}

#[test]
fn a_bad_closure_is_refused_with_the_neighborhood_in_question() {
    let sandbox = Sandbox::new();
    let cases = [
        (
            "\"R\", 3, |c| if c.state == 2 && c.ne == 1 { 3 } else { 0 }",
            "0 to 2, not 3\nThis is where state is 2, ne is 1, \
             as in the neighborhood\n    0   0   1\n    0   2   0\n",
        ),
        (
            "\"R\", |alive, n| if n < 8 { false }",
            "not ()\nThis is where alive is false, neighbors is 8",
        ),
        ("\"R\", 3, |c| true", "not true"),
        ("\"R\", 3, |c| 0 / (c.count(2) - 4)", "count(2) is 4"),
        ("\"R\", 3, |c| c.count(3)", "lacks"),
        ("\"R\", 3, |c| c.north", "north"),
        ("\"R\", |alive, n| population() > 0", "not the game"),
        ("\"R\", 3, |alive, n| 0", "takes |cell|"),
        ("\"R\", 257, |c| 0", "2 to 256"),
        ("\"b3/s23\", |alive, n| alive", "reads as the rulestring"),
    ];
    for (arguments, words) in cases {
        let message = sandbox.script(&format!("defineRule({arguments})")).failure(1, words);
        assert!(message.starts_with("-e:1:"), "{message}");
    }
}

#[test]
fn a_rule_that_makes_cells_from_nothing_needs_a_finite_board() {
    let sandbox = Sandbox::new();
    let rule = r#"defineRule("Spark", 3, |c| (c.state + 1) % 3);"#;
    assert_eq!(
        sandbox.prints(&format!("{rule} setRule(\"Spark\"); generate(); print(population())")),
        "1920"
    );
    sandbox
        .script(&format!("{rule} setBoard(\"infinite\"); setRule(\"Spark\")"))
        .failure(1, "board");
    sandbox
        .script(&format!("{rule} setRule(\"Spark\"); setBoard(\"infinite\")"))
        .failure(1, "board");
}

#[test]
fn a_script_may_define_the_rule_that_the_option_or_the_file_names() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rule.rhai",
        r#"defineRule("Drift East", 3, |c| c.w); defineRule("Maze", 3, |c| c.w);"#,
    );
    sandbox.write("a.rle", "x = 2, y = 1, rule = Drift_East\nAB!");
    for option in [&[][..], &["--rule", "drift east"], &["--rule", "Maze"]] {
        let result = sandbox
            .json(&[&["run", "a.rle", "--script", "rule.rhai", "--gens", "7"], option].concat());
        assert_eq!(
            (&result["bounds"]["x"], &result["population"]),
            (&7.into(), &2.into()),
            "{option:?}"
        );
    }
    sandbox
        .run(&["run", "a.rle", "--script", "rule.rhai", "--rule", "Seeds"])
        .failure(1, "a.rle:2:2: a cell is in state 2");
    sandbox
        .run(&["run", "--script", "rule.rhai", "--rule", "Other"])
        .failure(1, "unknown rule \"Other\"");
    sandbox
        .run(&["script", "--rule", "Other", "-e", "generate()"])
        .failure(1, "unknown rule \"Other\"");
}

#[test]
fn sand_falls_and_none_is_made_or_lost() {
    let code = r#"newGame("bounded:60x41", "Sand"); randomFill(40, 1, 5, 0, 15, 10);
        for x in 0..60 { setCell(x, 40, 2) }
        let grains = population();
        onGeneration(|| if population() != grains { throw "sand was made or lost" });
        generate(200); let heap = capture(); generate();
        print([capture() == heap, bounds().y > 25])"#;
    assert_eq!(Sandbox::new().prints(code), "[true, true]");
}

#[test]
fn scripted_rules_match_bgolly_cell_for_cell() {
    let Some(rules) = golly("Rules/") else { return };
    // Golly has its own WireWorld. For sand it reads the file that is saved beside the pattern.
    for (name, algorithm, is_gollys) in [
        ("Brian's Brain", "Generations", true),
        ("WireWorld", "RuleLoader", true),
        ("Sand", "RuleLoader", false),
    ] {
        let (sandbox, Some(mut peer)) = (Sandbox::new(), bgolly()) else { return };
        sandbox.prints(&format!(
            "setRule(\"{name}\"); {SOUP} save(\"start.rle\"); generate(40); save(\"ours.rle\")"
        ));
        peer.current_dir(sandbox.path("")).args([
            "-a",
            algorithm,
            "-m",
            "40",
            "-o",
            "theirs.rle",
            "-s",
        ]);
        assert!(
            peer.arg(if is_gollys { rules.as_path() } else { "./".as_ref() })
                .arg("start.rle")
                .output()
                .unwrap()
                .status
                .success()
        );
        let verdict = r#"let ours = readPattern("ours.rle");
            print([ours == readPattern("theirs.rle"), ours.population > 20])"#;
        assert_eq!(sandbox.prints(verdict), "[true, true]", "{name}");
    }
}

#[test]
fn a_name_beyond_ascii_is_spelled_in_files_as_golly_needs_and_still_found() {
    let sandbox = Sandbox::new();
    let define = "defineRule(\"Forêt\", 3, |cell| cell.w);";
    sandbox.prints(&format!("{define} setRule(\"FORÊT\"); setCell(1, 1, 2); save(\"a.rle\")"));
    assert!(sandbox.read("a.rle").contains("rule = Foru00eat"));
    assert!(sandbox.read("Foru00eat.rule").starts_with("@RULE Foru00eat"));
    assert_eq!(sandbox.prints(&format!("{define} load(\"a.rle\"); print(rule())")), "Forêt");
}

#[test]
fn a_saved_pattern_reopens_under_its_rule_though_another_has_taken_the_name() {
    let still = "@RULE LifeHistory\n@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:none\n";
    for rival in ["out/lifehistory.rule", "home/rules/LifeHistory.rule"] {
        let sandbox = Sandbox::new();
        sandbox.write("out/a.rle", "x = 3, y = 1, rule = LifeHistory\n3A!");
        sandbox.run(&["convert", "out/a.rle", "a.foxlife"]).success();
        sandbox.write(rival, still);
        sandbox.run(&["convert", "a.foxlife", "out/b.rle"]).success();
        assert_eq!(sandbox.json(&["run", "out/b.rle", "--gens", "1"])["population"], 5, "{rival}");
    }
}

#[test]
fn a_session_beside_the_rule_file_of_its_own_rule_gets_no_notice() {
    let sandbox = Sandbox::new();
    let rule = "defineRule(\"Fire\", 3, |c| if c.state == 1 && c.count(2) > 0 { 2 } else { c.w })";
    sandbox.prints(&format!("{rule}; setRule(\"Fire\"); save(\"a.rle\"); save(\"a.foxlife\")"));
    assert_eq!(sandbox.run(&["run", "a.foxlife"]).stderr, "");
}
