//! JSON, exit statuses, and values that are nested without end.

use serde_json::{Value, json};

use crate::common::Sandbox;

#[test]
fn to_json_gives_json_for_every_key_and_value() {
    let code = r#"let m = #{ "k\u0301\x00": ["e\u0301\x7f\x1b'\"", 'c', (), 1.5, 0.0 / 0.0, blob(1), 1..3] };
        print(m.to_json())"#;
    let printed: Value = serde_json::from_str(&Sandbox::new().prints(code)).unwrap();
    let items = json!(["e\u{301}\x7f\x1b'\"", "c", null, 1.5, null, [0], "1..3"]);
    assert_eq!(printed, json!({ "k\u{301}\0": items }));
}

#[test]
fn parse_json_reads_escapes_fractions_exponents_and_null() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", r#"{"a": ["\ud83d\ude00\/\b", 1.5, -2E3, 7, null, 1e-2, true]}"#);
    let code = r#"let m = parse_json(readText("a.json"));
        print([m.a == ["😀/\x08", 1.5, -2000.0, 7, (), 0.01, true], parse_json(m.to_json()) == m])"#;
    assert_eq!(sandbox.prints(code), "[true, true]");
    sandbox.script("parse_json(\"{\")").failure(1, "line 1 column 1");
}

#[test]
fn exit_sets_the_status_unless_it_ends_only_an_inner_script() {
    let sandbox = Sandbox::new();
    sandbox.write("inner.rhai", "exit(4)");
    for (code, status) in [
        ("print(1); exit(3)", 3),
        ("fn f() { [1].map(|x| exit(5)) } f()", 5),
        ("onGeneration(|| exit(6)); generate(9)", 6),
        ("exit(256)", 255),
        ("exit(0)", 0),
        ("runScript(\"inner.rhai\")", 0),
        ("3", 0),
    ] {
        let ran = sandbox.script(code);
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(status), ""), "{code}");
    }
    assert_eq!(sandbox.run(&["run", "--script", "inner.rhai"]).status, Some(4));
}

#[test]
fn values_that_are_nested_without_end_are_an_error() {
    // Rhai walks a value at each assignment, so many levels at a time are far quicker.
    let wrapped = |open: &str, close: &str| open.repeat(40) + "take(x)" + &close.repeat(40);
    let (array, map) = (wrapped("[", "]"), wrapped("#{ m: ", "}"));
    for code in [
        "let f = || 1; for i in 0..300000 { let g = f; f = || g.call() } 1".into(),
        format!("let x = []; for i in 0..25000 {{ x = {array} }} print(x)"),
        format!("let x = #{{}}; for i in 0..25000 {{ x = {map} }} x == x"),
        format!("fn f(x) {{ {array} }} let a = []; loop {{ try {{ a = f(take(a)) }} catch {{}} }}"),
    ] {
        Sandbox::new().script(&code).failure(1, "the limit is 20000 levels");
    }
}

#[cfg(unix)]
#[test]
fn nesting_that_cannot_be_measured_is_still_no_abort() {
    let code = r#"let last = separator();
        for i in 0..600000 { let inner = last; last = item("a", || inner) }"#;
    Sandbox::new().script(code).failure(1, "nested too deeply");
}

#[test]
fn a_panic_that_rhai_catches_is_not_printed() {
    let code = "seedRandom(1); let a = []; for i in 0..500 { a.push(i) }
        try { a.sort(|x, y| random(3) - 1) } catch { print(\"caught\") }";
    let ran = Sandbox::new().script(code);
    assert_eq!((ran.success().as_str(), ran.stderr.as_str()), ("caught", ""));
}
