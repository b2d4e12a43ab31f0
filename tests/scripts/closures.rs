//! A closure or a function pointer keeps its own script, wherever it goes.

use crate::common::Sandbox;

/// Has `a.rhai`, `b.rhai` and `c.rhai`, which differ only in what `who` gives.
fn twins(code: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c"] {
        sandbox.write(&format!("{name}.rhai"), format!("{code}\nfn who() {{ \"{name}\" }}"));
    }
    sandbox
}

const IMPORTS: &str = r#"import "a" as a; import "b" as b; import "c" as c; fn who() { "main" }"#;

#[test]
fn closures_with_the_same_text_and_position_keep_their_own_modules() {
    for (made, call) in [
        ("|| who()", "f.call()"),
        ("|| || who()", "f.call().call()"),
        ("let k = \"\"; || who() + k", "f.call()"),
        ("|x| who()", "[1].map(f)[0]"),
        ("Fn(\"who\")", "f.call()"),
        ("who", "attempt(f).value"),
        ("#{ f: [Fn(\"who\")] }", "f.f[0].call()"),
    ] {
        let sandbox = twins(&format!("fn make() {{ {made} }}"));
        let code =
            format!("{IMPORTS} for f in [a::make(), b::make(), c::make()] {{ print({call}) }}");
        assert_eq!(sandbox.prints(&code), "a\nb\nc", "{made}");
    }
}

#[test]
fn what_is_passed_to_a_module_keeps_the_callers_functions_and_imports() {
    let sandbox = twins("fn apply(f) { [f.name, f.call()] }");
    sandbox.write("d.rhai", "import \"b\" as a; fn apply(f) { f.call() }");
    let code = format!(
        "{IMPORTS} import \"d\" as d; print([a::apply(Fn(\"who\")), d::apply(|| a::who())])"
    );
    assert_eq!(sandbox.prints(&code), r#"[["who", "main"], "a"]"#);
}

#[test]
fn an_error_quotes_its_own_line_among_scripts_with_one_name_or_one_closure() {
    let code = r#"let one = runCode("fn f() { 1 / 0 } // one"); runCode("fn f() { 2 } // two");
        one.invoke("f")"#;
    Sandbox::new().script(code).failure(1, " 1 | fn f() { 1 / 0 } // one");
    let sandbox = twins("\nfn make() { || switch 1 { 1 => oops() } }");
    let message = sandbox.script(&format!("{IMPORTS} c::make().call()")).failure(1, "oops");
    assert!(message.starts_with("c.rhai:2:32: "), "{message}");
}

#[test]
fn a_rule_or_a_hook_may_come_from_a_module() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "m.rhai",
        "fn rule() { |cell| cell.neighbors == 3 } fn hook() { |g| print(g) }
        fn named() { Fn(\"two\") } private fn two(cell) { cell.neighbors == 2 }",
    );
    let code = r#"import "m" as m; defineRule("R", m::rule()); defineRule("N", m::named());
        print([ruleOf("R"), ruleOf("N")]); onGeneration(m::hook()); generate(2)"#;
    assert_eq!(sandbox.prints(code), "[\"B3/S3\", \"B2/S2\"]\n1\n2");
}
