//! The scripts of every start, and loading them again.

use super::*;

#[test]
fn the_bundled_scripts_load_without_an_error() {
    assert_eq!(Bench::new().runtime.load(), []);
}

#[test]
fn a_broken_script_is_reported_and_the_others_still_load() {
    let bench = Bench::new();
    bench.install("a.rhai", "menu(\"Test\", [\n  itme(\"A\", || 1)]);");
    bench.install("b.rhai", "menu(\"Test\", [item(\"B\", || 1)]);");
    bench.install("prelude.rhai", "fn (");
    bench.install(".#lock.rhai", "((");
    let errors = bench.runtime.load();
    assert_eq!(errors.len(), 2);
    let location = errors[1].location.as_ref().unwrap();
    assert_eq!(
        (location.path.clone(), location.line),
        (Some(bench.home.path().join("scripts/a.rhai")), 2)
    );
    assert_eq!(errors[1].hint.as_deref(), Some("Did you mean item?"));
    assert_eq!(bench.labels("Test"), ["B"]);
    assert_eq!(bench.eval("placeGlider(1, 1); population()"), "5", "the bundled prelude stands in");
}

#[test]
fn a_reload_takes_effect_only_if_every_script_works() {
    let bench = Bench::new();
    let script =
        |word: &str| format!("fn word() {{ \"{word}\" }} bindKey(\"F7\", || print(word()));");
    bench.install("mine.rhai", &script("old"));
    bench.eval(
        "let kept = 7; defineRule(\"Typed\", |alive, n| alive); onGeneration(|| print(word()))",
    );
    assert!(!bench.runtime.scripts_changed());

    bench.install("mine.rhai", &(script("broken") + "oops();"));
    assert!(bench.runtime.scripts_changed());
    assert!(bench.runtime.reload().is_err());
    assert!(!bench.runtime.scripts_changed(), "one save is reported once");
    bench.press("F7");

    bench.install("mine.rhai", &script("new"));
    bench.runtime.reload().unwrap();
    bench.press("F7");
    assert_eq!(bench.eval("generate(); [kept, ruleOf(\"typed\")]"), "[7, \"B/S012345678\"]");
    assert_eq!(*bench.host.heard.borrow(), ["old", "new", "new"]);
}

#[test]
fn an_import_is_read_afresh_by_each_command() {
    let bench = Bench::new();
    for answer in ["1", "2"] {
        bench.install("examples/answer.rhai", &format!("fn answer() {{ {answer} }}"));
        assert_eq!(bench.eval("import \"examples/answer\" as m; m::answer()"), answer);
    }
}
