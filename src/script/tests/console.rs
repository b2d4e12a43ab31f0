//! The Command window's prompt, and hooks as the screen's run loop fires them.

use super::*;
use crate::pattern::Count;

#[test]
fn variables_functions_constants_and_imports_last_from_line_to_line() {
    let bench = Bench::new();
    bench.install("lessons/tools.rhai", "export const TEN = 10;");
    bench.eval("let n = 2; const K = 3; import \"lessons/tools\" as tools;");
    bench.eval("fn triple(x) { x * global::K }");
    bench.eval("let add = |x| x + n;");
    bench.eval("n = 4");
    assert!(bench.runtime.eval("let kept = 1; oops()").is_err());
    assert!(bench.runtime.eval("let (").is_err());
    assert_eq!(bench.eval("add.call(triple(n)) + tools::TEN + kept"), "27");
    bench.eval("const K = 5;");
    assert_eq!(bench.eval("triple(1)"), "5");
    bench.eval("fn triple(x) { 0 }");
    assert_eq!(bench.eval("triple(1)"), "0");
    assert_eq!(bench.runtime.eval("clearBoard()"), Ok(None));
    assert_eq!(bench.eval("glider(\"se\")"), "pattern (5 cells, 3x3)");
}

#[test]
fn an_error_in_an_earlier_line_shows_that_line() {
    let bench = Bench::new();
    bench.eval("fn half(x) { x / 0 }");
    bench.eval("1 +\n1");
    let location = bench.runtime.eval("half(1)").unwrap_err().location.unwrap();
    assert_eq!((location.line, location.excerpt.as_str()), (1, "fn half(x) { x / 0 }"));
}

#[test]
fn only_input_that_more_lines_could_mend_is_incomplete() {
    for code in [
        "for x in 0..3 {",
        "place(",
        "[1, 2,",
        "let s = `a",
        "1 +",
        "fn f(x)",
        "if true { // }",
        "#{ a: 1",
    ] {
        assert!(is_incomplete(code), "{code}");
    }
    for code in ["", "generate()", "let x = 1", "1 + )", "\"open", "say(\"{\")", "}", "let 3"] {
        assert!(!is_incomplete(code), "{code}");
    }
}

#[test]
fn completion_and_help_know_native_scripted_typed_and_standard_functions() {
    let bench = Bench::new();
    bench.eval("let mine = 1;\n/// Doubles.\nfn twice(x) { 2 * x }");
    let names = bench.runtime.names();
    for name in ["setCell", "rotate", "placeGlider", "twice", "mine", "sqrt"] {
        assert!(names.contains(&name.into()), "{name}");
    }
    let topics = [
        ("setCell", "setCell(x, y, state)\n  Gives a cell"),
        ("placeGlider", "placeGlider(x, y, direction)\n  Places a glider"),
        ("twice", "twice(x)\n  Doubles."),
        ("sqrt", "square root"),
        ("setcel", "Did you mean setCell?"),
    ];
    for (name, words) in topics {
        assert!(
            bench.runtime.loaded().interpreter.help().describe(name).contains(words),
            "{}",
            bench.runtime.loaded().interpreter.help().describe(name)
        );
    }
}

#[test]
fn a_line_can_be_typed_while_another_waits_for_the_user() {
    let bench = Bench::new();
    let runtime = bench.runtime.clone();
    let typing = move || drop(runtime.eval("let inner = 5; placeGlider(1, 1)").unwrap());
    bench.host.meanwhile.replace(Some(Box::new(typing)));
    assert_eq!(bench.eval("let outer = 1; ask(\"?\"); population()"), "5");
    assert_eq!(bench.eval("inner + outer"), "6");
}

#[test]
fn a_failed_script_is_undone_as_one_step() {
    let bench = Bench::new();
    bench.eval("setCell(40, 12, 1)");
    bench.document.game().begin_step();
    assert!(
        bench.runtime.eval("placeGlider(1, 1); generate(8); setRule(\"Seeds\"); oops()").is_err()
    );
    bench.document.game().end_step();
    assert_eq!(
        bench.eval("undo(); [generation(), rule(), cells()]"),
        "[0, \"B3/S23\", [[40, 12]]]"
    );
}

#[test]
fn neither_try_nor_sort_swallows_an_interruption() {
    let endings = ["loop {}", "[2, 1].sort(|a, b| { loop {} })", "sleep(1000)", "generate(1e30)"];
    let bench = Bench::new();
    bench.eval("onGeneration(|| ())");
    for ending in endings {
        let interrupt = bench.runtime.context.interrupt().clone();
        let timer = move || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            interrupt.raise();
        };
        bench.host.meanwhile.replace(Some(Box::new(|| drop(std::thread::spawn(timer)))));
        let error =
            bench.runtime.eval(&format!("ask(\"?\"); try {{ {ending} }} catch {{}}")).unwrap_err();
        assert!(error.is_interruption, "{ending}: {error}");
        bench.runtime.context.interrupt().lower();
    }
    assert_eq!(bench.eval("1 + 1"), "2");
}

#[test]
fn a_run_stops_at_each_hook_and_drops_one_that_fails() {
    let bench = Bench::new();
    bench.eval("placeGlider(1, 1); onGeneration(7, |n| if n == 14 { oops() } else { print(n) })");
    let document = &bench.document;
    let advance = || {
        let result =
            bench.runtime.supervise(|| document.advance(&Count::from(20u8), document.task()));
        (result.map_err(|error| error.message), document.game().generation().to_string())
    };
    assert_eq!(advance(), (Err("there is no function oops()".into()), "14".into()));
    assert_eq!(advance(), (Ok(()), "34".into()));
    assert_eq!(*bench.host.heard.borrow(), ["7"]);
}
