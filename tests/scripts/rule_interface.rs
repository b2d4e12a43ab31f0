//! The words that rules are written in, and what is said of a rule that cannot be compiled.

use crate::common::Sandbox;

#[test]
fn states_have_the_names_that_the_rule_gives_them() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.prints("print(stateNames())"), r#"["dead", "alive"]"#);
    let code = r#"defineRule("R", ["sea", #{ color: "Bright Red" }, #{ name: "ice" }], |c| c.w);
        setRule("R"); print([states(), stateNames()]); save("a.rle")"#;
    assert_eq!(sandbox.prints(code), r#"[3, ["sea", "state 1", "ice"]]"#);
    assert!(sandbox.read("R.rule").contains("1 255 85 85"));
}

#[test]
fn the_shapes_are_those_of_golly_without_their_centers() {
    let sandbox = Sandbox::new();
    let code = "print([0, 1, 2, 5].map(|r| [moore(r), vonNeumann(r), hexagonal(r), circle(r)]
        .map(|shape| shape.len))); print(hexagonal(1))";
    let expected = "[[0, 0, 0, 0], [8, 4, 6, 8], [24, 12, 18, 20], [120, 60, 90, 96]]\n\
        [[-1, -1], [0, -1], [-1, 0], [1, 0], [0, 1], [1, 1]]";
    assert_eq!(sandbox.prints(code), expected);
    let code = r#"defineRule("R", |c| c.state == 0 && c.count(1, hexagonal(1)) == 2);
        print(ruleOf("R") == ruleOf("B2/SH"))"#;
    assert_eq!(sandbox.prints(code), "true");
}

#[test]
fn chance_works_outside_rules() {
    let code = "seedRandom(1); let hits = [0, 0, 0];
        for n in 0..1000 { for (p, i) in [0, 0.25, 1] { if chance(p) { hits[i] += 1 } } }
        print([hits[0], hits[1] in 200..300, hits[2]])";
    assert_eq!(Sandbox::new().prints(code), "[0, true, 1000]");
}

#[test]
fn a_users_function_wins_over_a_new_one_of_the_same_name() {
    let helpers = "fn at(cell, a, b) { a + b } fn sum(cell) { cell.neighbors }
        fn chance(p) { p == 1 } fn moore(r) { r } fn stateNames() { \"mine\" }";
    let code = r#"defineRule("R", |c| sum(c) == at(c, 1, moore(2)) && chance(1));
        print([ruleOf("R"), stateNames()])"#;
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.prints(&format!("{helpers} {code}")), r#"["B3/S3", "mine"]"#);
    sandbox.write("home/scripts/helpers.rhai", helpers);
    assert_eq!(sandbox.prints(code), r#"["B3/S3", "mine"]"#);
}

#[test]
fn what_the_reader_cannot_follow_is_probed_within_the_nine_cells() {
    let code = r#"defineRule("R", |c| {
        let text = `${c.sum()} ${c.at(0, 0)} ${c.count(0, [[0, 0, 2]])}`;
        text.starts_with("3") || text == "2 1 0"
    }); print(ruleOf("R"))"#;
    assert_eq!(Sandbox::new().prints(code), "B3/S23");
}

#[test]
fn a_block_rule_that_the_reader_cannot_follow_is_tried_on_every_block() {
    let code = r#"defineBlockRule("R", 3, |block| {
            let text = `${block}`; text.replace("2", "1");
            let next = parse_json(`{"block": ${text}}`).block;
            [next[1], next[2], next[3], next[0]]
        });
        setRule("R"); setCell(5, 2, 2); setCell(8, 7, 1); generate();
        print([cells(), getCell(4, 2)])"#;
    assert_eq!(Sandbox::new().prints(code), "[[[4, 2], [9, 6]], 1]");
}

#[test]
fn a_mistake_in_a_rule_is_named_with_its_place() {
    let sandbox = Sandbox::new();
    for (call, words) in [
        (r#"Rule("R", ["a"], |c| 0)"#, "from 2 to 256 states, not 1"),
        (r#"Rule("R", "ab", |c| 0)"#, "an array with a name for each state"),
        (r#"Rule("R", ["a", 7], |c| 0)"#, "state 1 must be a name, or a map"),
        (r#"Rule("R", ["a", #{ colour: "red" }], |c| 0)"#, "but no \"colour\""),
        (r#"Rule("R", ["a", #{ color: "mauve" }], |c| 0)"#, "\"mauve\" is not a color"),
        (r#"Rule("R", ["a", "b\n"], |c| 0)"#, "control character"),
        (r#"Rule("R", |c| c.at(17, 0))"#, "16"),
        (r#"Rule("R", 3, |c| c.at(9 * c.state, 0))"#, "at(18, 0) is too far"),
        (r#"Rule("R", |c| c.sum(moore(17)) > 0)"#, "from 0 to 16, not 17"),
        (r#"Rule("R", |c| c.sum([[1, 2, 3, 4]]) > 0)"#, "[dx, dy, weight]"),
        (r#"Rule("R", |c| c.sum([[1, 2, 0.5]]) > 0)"#, "in integers"),
        (
            r#"Rule("R", |c| random(c.neighbors) == 0)"#,
            "at least 1, not 0\nThis is where count(1) is 0",
        ),
        (
            r#"Rule("R", 3, |c| 2 / c.at(2, 0))"#,
            "This is where at(2, 0) is 0, as in the neighborhood\n",
        ),
        (
            r#"Rule("R", 3, |c| c.state + random(2))"#,
            "not 3\nThis is where state is 2, chance falls",
        ),
        (r#"Rule("R", |c| chance(0.5) && c.stat == 1)"#, "stat"),
        (r#"BlockRule("R", 2, |a, b| a)"#, "takes |block|"),
        (r#"BlockRule("R", 2, |block| 1)"#, "must give a block, [nw, ne, sw, se], not 1"),
        (r#"BlockRule("R", 2, |block| [0, 0, 0])"#, "not an array of 3"),
        (r#"BlockRule("R", 3, |b| [0, 0, 0, b[0] + 1])"#, "not 3\nThis is where the block is [2, "),
    ] {
        let message = sandbox.script(&format!("define{call}")).failure(1, words);
        assert!(message.starts_with("-e:1:"), "{message}");
    }
}

#[test]
fn a_closure_that_cannot_be_compiled_is_refused_at_the_construct() {
    let sandbox = Sandbox::new();
    for line in [
        "for i in 0..cell.generation { total += 1; }",
        "for i in 0..50000 { total = (total * 3 + cell.at(i % 3 - 1, 0) + cell.n) % 1009; }",
        "for i in 0..100000000 { total = (total * 3 + cell.at(i % 5, 0)) % 1009; }",
        "total = sin(cell.x / 10.0).to_int();",
        "total = `${[cell.n, cell.e, cell.s, cell.w, cell.state]}`.index_of(\"7\");",
    ] {
        let code = format!("defineRule(\"R\", 14, |cell| {{ let total = 0;\n{line}\ntotal & 7 }})");
        sandbox.script(&code).failure(1, "-e:2:");
    }
}

#[test]
fn a_rule_with_too_many_operations_is_refused() {
    let code = r#"defineRule("R", 14, |cell| { let total = 0;
        for i in 0..8000 { total = (total * 3 + cell.at(i % 5, 0)) % 1009; } total & 7 })"#;
    Sandbox::new().script(code).failure(1, "20000");
}

#[test]
fn the_prober_soon_gives_up_on_a_closure_that_it_cannot_finish() {
    let code = r#"let calls = 0;
        let ask = |c| { calls += 1; (c.n + c.e + c.s + c.w + c.state) % 14 };
        try { defineRule("R", 14, ask) } catch { print(calls < 2000) }"#;
    assert_eq!(Sandbox::new().prints(code), "true");
}

#[test]
fn an_error_that_cannot_be_ruled_out_is_a_warning_and_the_cell_keeps_its_state() {
    let code = r#"defineRule("R", 3, |c| {
            let key = ((c.x % 1000) * 7919 + c.sum(moore(2)) * 104729) * (c.y % 1000 + 3) % 100000007;
            if key == 7919 * 700 * 503 % 100000007 { throw "rare" }
            0
        });
        newGame("torus:800x600", "R"); setCell(700, 500, 2); setCell(7, 5, 2); generate();
        print(cells())"#;
    let ran = Sandbox::new().script(code);
    assert_eq!(ran.success(), "[[700, 500]]");
    assert!(
        ran.stderr.contains("-e:3:") && ran.stderr.contains("keeps its state"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_failed_definition_leaves_the_game_and_the_old_definition_as_they_were() {
    let code = r#"defineRule("R", 3, |c| c.at(-2, 0)); setRule("R"); setCell(1, 1, 2);
        try { defineRule("R", 3, |c| 1 / c.at(3, 0)) } catch { print("refused") }
        setRule("R"); generate(); print([cells(), generation()])"#;
    assert_eq!(Sandbox::new().prints(code), "refused\n[[[3, 1]], 1]");
}

#[test]
fn a_rule_whose_tables_no_session_could_hold_is_refused() {
    let code = r#"let table = []; table.pad(4096, 0); table[1] = 1;
        defineRule("Big", 256, |cell| {
            let next = 0;
            for i in 0..600 { next ^= table[(cell.sum() * 2 + i) % 4096]; }
            next
        });
        setRule("Big")"#;
    Sandbox::new().script(code).failure(1, "entries in all, and the limit is 2097152");
}
