//! Scripts cannot jam the screen, by a closure that never returns or by defining many things.

use super::*;
use crate::sys::thread_allocations;

#[test]
fn a_closure_that_the_screen_asks_for_is_dropped_if_it_never_returns() {
    for (code, name) in [
        (r#"menu("T", [item("&One", || 1).enabled(|| { calls += 1; loop {} })])"#, "item \"One\""),
        (r#"menu("T", [item("Two", || 1).checked(|| { calls += 1; sleep(1e9) })])"#, "\"Two\""),
        (r#"menu("T", || { calls += 1; loop { try { loop {} } catch {} } })"#, "\"T\""),
        (r#"statusHint("F9", || { calls += 1; loop {} })"#, "status hint \"F9\""),
        (r#"helpTopic("Mine", || { calls += 1; loop {} })"#, "help topic \"Mine\""),
    ] {
        let bench = Bench::new();
        bench.eval(&format!("let calls = 0; {code}"));
        let [first, second] = [(); 2].map(|()| bench.runtime.interface().1);
        assert!(first.iter().any(|error| error.message.contains(&format!("{name} was dropped"))));
        assert_eq!(first, second);
        assert_eq!(bench.eval("calls"), "1", "{code}");
    }
}

#[test]
fn a_menu_that_branches_without_end_is_dropped() {
    let bench = Bench::new();
    bench.eval(
        r#"fn more() { [1, 2, 3, 4, 5, 6].map(|n| submenu(`${n}`, || more())) } menu("T", more())"#,
    );
    assert!(bench.runtime.loaded().menus().1.iter().any(|error| error.message.contains("nested")));
}

#[test]
fn ten_times_the_definitions_take_ten_times_the_allocations() {
    for definition in [
        "menu(`Pad ${i}`, [item(\"a\", || 1)])",
        "menu(\"Pad\", [item(`${i}`, || 1)])",
        "menu(\"Pad\", [submenu(\"Sub\", [item(`${i}`, || 1)])])",
        "bindKey(\"F9\", || i)",
        "defineRule(`Rule ${i}`, |cell| false)",
        "onGeneration(|| i)",
        "helpTopic(`${i}`, \"text\")",
        "runCode(`fn f() { || g() } fn g() { ${i} }`)",
    ] {
        let [few, many] = [50, 500].map(|count| {
            let bench = Bench::new();
            bench.eval("1");
            let before = thread_allocations();
            bench.eval(&format!("for i in 0..{count} {{ {definition}; }}"));
            thread_allocations() - before
        });
        assert!(many < 12 * few, "{definition}: {few}, then {many}");
    }
}

#[test]
fn a_typed_closure_and_its_twin_in_other_code_keep_their_own_functions_and_lines() {
    let bench = Bench::new();
    bench.install("a.rhai", "fn first() { || who() } private fn who() { \"file\" }");
    bench.eval("fn other() { || who() } fn who() { \"typed\" }");
    assert_eq!(bench.eval("first().call() + other().call()"), "filetyped");
    let error = bench.runtime.eval("1 / 0").unwrap_err().location.unwrap();
    assert_eq!((error.line, error.excerpt.as_str()), (3, "1 / 0"));
}
