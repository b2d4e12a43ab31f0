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
