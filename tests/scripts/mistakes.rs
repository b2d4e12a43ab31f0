//! What a newcomer's mistakes get in answer.

use crate::common::Sandbox;

#[test]
fn an_error_says_what_was_probably_meant() {
    let sandbox = Sandbox::new();
    sandbox.write("shapes.rhai", "const SIDE = 3;");
    for (code, words) in [
        ("pattern(\"glider\").widht", "Did you mean width?"),
        ("bounds().x", "() means that there is nothing"),
        ("defineRule(\"x\", 3, |cell| cell.north)", "A cell has state, neighbors"),
        ("pattern(\"glidr\")", "Did you mean glider?"),
        ("load(\"gosper\")", "Did you mean gosper-glider-gun?"),
        ("setRule(\"HighLif\")", "Did you mean HighLife?"),
        ("import \"shapes\" as shapes; shapes::SIDE", "marks with export"),
        ("function f() {}", "begins with fn"),
        ("var x = 1;", "begins with let"),
        ("print('hello')", "double quotes"),
        ("onGeneration(|a, b| 1)", "takes the generation, or nothing"),
        ("defineRule(\"x\", 3, |cell| 5)", "for any neighborhood"),
        ("defineRule(\"x\", |alive, n| { loop {} })", "a loop that never ends"),
        ("let a = #{}; let f = || a; a.f = f; a.to_json()", "cannot be written as JSON"),
        ("load(\"shapes.rhai\")", "Run it with foxlife script"),
    ] {
        sandbox.script(code).failure(1, words);
    }
}

#[test]
fn a_misspelt_name_suggests_the_right_one() {
    let sandbox = Sandbox::new();
    sandbox.write("shapes.rhai", "const SIDE = 3;");
    for (code, meant) in [
        ("let count = 1; // cuonts\ncuont", "count"),
        ("const SIZE = 3; fn f() { global::SIZ } f()", "SIZE"),
        ("True", "true"),
        ("[1].psh(2)", "push"),
        ("[1].length", "len"),
        ("let box = #{ width: 3 }; box.widht + 1", "width"),
        ("defineRule(\"x\", 3, |cell| cell.neighbours)", "neighbors"),
        ("setRule(\"forrest\")", "forest"),
        ("import \"shaeps\" as shapes;", "shapes"),
    ] {
        sandbox.script(code).failure(1, &format!("Did you mean {meant}?"));
    }
}

/// Checks that each script fails at a line and a column, and that its error has some words.
fn assert_explained(cases: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::new();
    for (code, place, words) in cases {
        let error = sandbox.script(code).failure(1, words);
        assert!(error.contains(&format!("-e:{place}: ")), "{code}\n{error}");
    }
}

#[test]
fn a_float_where_a_whole_number_is_needed_says_how_to_convert_it() {
    assert_explained(&[
        ("placeGlider(40.5, 12)", "1:1", "placeGlider needs a whole number, not 40.5"),
        ("placeGlider(40.5, 12)", "1:1", "Add .to_int()"),
        ("generate(2.5)", "1:1", "Add .to_int()"),
        ("for n in 0..2.5 {}", "1:11", "a range needs whole numbers"),
        ("for n in range(0, 2.5) {}", "1:10", "Add .to_int()"),
        ("let a = [1, 2]; a[1.0]", "1:19", "Add .to_int()"),
        ("defineRule(\"x\", 3, |cell| cell.state / 2.0)", "1:1", ".to_int()"),
        ("sqrt(\"4\")", "1:1", "sqrt needs a number, not \"4\""),
    ]);
}

#[test]
fn each_of_rhais_traps_says_what_to_write_instead() {
    assert_explained(&[
        ("let size = 3; fn f() { size } f()", "1:24", "Pass size in"),
        ("const SIZE = 3; fn f() { SIZE } f()", "1:26", "Write global::SIZE"),
        ("fn f() {} if true { let k = 1; } k", "1:34", "to the end of the block"),
        ("total = 3", "1:1", "let total = 0;"),
        ("let a = [1, 2]; a.map(|x| a.len())", "1:17", "let copy = a; copy.map("),
        ("let f = |x| x; f(1)", "1:16", "f.call("),
        ("let n = 2; if n {}", "1:15", "Compare it"),
        ("let n = 2; if n == 2 || 3 {}", "1:25", "Compare it"),
    ]);
    let advised = "let a = [1, 2]; let copy = a; print(copy.map(|x| a.len()))";
    assert_eq!(Sandbox::new().prints(advised), "[2, 2]");
}

#[test]
fn advice_that_would_mislead_is_not_given() {
    let races = "let a = [1]; let b = [];\na.map(|x| a.len());\nb.push(|| b.len());";
    for (code, words, misleading) in [
        (races, "Call it on a copy", "b.push"),
        ("fn f() { x } let x = 1; f(); fn g() { let x = 2; x }", "Pass x in", "Move the"),
        ("fn f() { x } f(); fn g() { let x = 2; x }", "to the end of the block", "Move the"),
        ("let x = 1; fn f() { print(x); let x = 2; } f()", "Move the let x", "Pass x in"),
        ("let func = 1; let r = [func 2];", "Syntax error", "Rhai has no"),
        ("fn f(def) { [def 2] }", "Syntax error", "Rhai has no"),
        ("[1] - 1.5", "-e:1:", "to_int"),
        ("let a = [1]; a.len(1.0)", "It is called as", "to_int"),
        ("let a = [1]; a.map(1.0)", "It is called as", "to_int"),
        ("let a = [1]; a.remove(0.0)", "to_int", "It is called as"),
    ] {
        let error = Sandbox::new().script(code).failure(1, words);
        assert!(!error.contains(misleading), "{code}\n{error}");
    }
}

#[test]
fn a_syntax_error_points_at_the_slip_and_not_where_rhai_noticed_it() {
    let nested = "fn f() {\n    if true {\n        print(1);\n    print(2);\n}\nfn g() {}";
    assert_explained(&[
        ("let n = 1; if (n = 1) {}", "1:18", "write =="),
        ("if true and false {}", "1:9", "Write &&"),
        ("if not true {}", "1:4", "Write !"),
        ("if true {} elif false {}", "1:12", "else if"),
        ("let a = 1 // one\nlet b = 2;", "1:10", "a ; is missing"),
        ("let a = [\n1\n2];", "2:2", "a , is missing"),
        ("print((1 + 2);", "1:6", "this ( is never closed"),
        ("let s = `${1} { é`; // (\nprint(s;", "2:6", "this ( is never closed"),
        (nested, "2:13", "this { is never closed"),
        ("print(1));", "1:9", "this ) closes nothing"),
    ]);
}

#[test]
fn the_line_in_an_error_fits_an_alert_and_the_caret_stays_under_the_fault() {
    let padding = "1 + 1; ".repeat(30);
    for code in
        [format!("{padding}oops"), format!("oops; {padding}"), format!("{padding}oops; {padding}")]
    {
        let error = Sandbox::new().script(&code).failure(1, "oops");
        let lines: Vec<&str> = error.lines().collect();
        assert!(lines[1].len() <= 64, "{error}");
        assert_eq!(lines[1].find("oops"), lines[2].find('^'), "{error}");
    }
}

#[test]
fn an_inconsistent_comparer_is_not_reported_as_a_bug_in_foxlife() {
    let code =
        "seedRandom(1); let a = []; for n in 0..500 { a.push(n) } a.sort(|x, y| random(3) - 1)";
    assert!(!Sandbox::new().script(code).stderr.contains("has a bug"));
}

#[test]
fn a_script_of_every_start_that_never_ends_or_asks_is_named_and_passed_over() {
    for (code, words) in [("loop {}", "never ends"), ("alert(1)", "waits for the user")] {
        let sandbox = Sandbox::new();
        sandbox.write("home/scripts/mine.rhai", code);
        let ran = sandbox.script("print(1)");
        assert!(ran.stderr.contains("mine.rhai:1:") && ran.stderr.contains(words), "{ran:?}");
        assert_eq!((ran.status, ran.stdout.trim()), (Some(0), "1"));
    }
}

#[test]
fn a_hook_of_every_start_changes_neither_a_plain_run_nor_a_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/hook.rhai", "onGeneration(10, || toggleCell(70, 20));");
    assert_eq!(sandbox.json(&["run", "--gens", "10", "--rule", "HighLife"])["population"], 0);
    let record = "generate(10); print(population()); writeText(\"replay.rhai\", recordedScript())";
    assert_eq!(sandbox.prints(record), "1");
    assert_eq!(sandbox.prints("runScript(\"replay.rhai\"); print(population())"), "1");
}

#[test]
fn an_unknown_rule_fails_even_if_the_script_loads_another_game() {
    Sandbox::new()
        .run(&["script", "--rule", "Nonsense", "-e", "load(\"glider\")"])
        .failure(1, "Nonsense");
}
