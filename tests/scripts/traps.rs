//! Where Rhai, left to itself, would call the wrong function, blame the wrong file, or abort.

use crate::common::Sandbox;

#[test]
fn modules_with_functions_of_the_same_name_keep_their_own() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write(
            &format!("{name}.rhai"),
            format!("private fn h() {{ \"{name}\" }} fn f() {{ h() }}"),
        );
    }
    let code = r#"import "a" as a; import "b" as b; fn h() { "-" } let s = "";
        for i in 0..3 { s += a::f() + b::f() + h() } print(s)"#;
    assert_eq!(sandbox.prints(code), "ab-ab-ab-");
}

#[test]
fn a_function_that_overrides_the_preludes_stays_overridden() {
    let code = r#"fn glider(d) { "mine" } for i in 0..3 { placeGlider(10 * i, 0);
        print(glider("se")) } print(population())"#;
    assert_eq!(Sandbox::new().prints(code), "mine\nmine\nmine\n15");
}

#[test]
fn a_closure_keeps_its_functions_imports_and_constants_wherever_it_goes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tools.rhai",
        "const K = 100; \
        private fn h() { global::K } fn adder(n) { |x| x + n + h() } fn apply(f) { f.call() }",
    );
    sandbox.write("ten.rhai", "fn ten() { 10 }");
    let hook = r#"import "tools" as tools; import "ten" as t; const K = 1; fn h() { global::K }
        print([tools::adder(20).call(3), tools::apply(|| h() + t::ten()),
        [1].map(tools::adder(0))]);
        onGeneration(|| print(h() + t::ten()));"#;
    sandbox.write("hook.rhai", hook);
    assert_eq!(
        sandbox.run(&["script", "--script", "hook.rhai", "-e", "generate()"]).success(),
        "[123, 11, [101]]\n11"
    );
}

#[test]
fn a_closure_from_another_script_works_with_each_of_rhais_array_functions() {
    let sandbox = Sandbox::new();
    let tools = "fn apply(pick, fold) { [5, 6, 7].filter(pick).reduce(fold, 0) }";
    sandbox.write("tools.rhai", tools);
    let code = r#"import "tools" as tools; let least = 6;
        print(tools::apply(|n| n >= least, |sum, n| sum + n));
        print(tools::apply(|n, index| index != 1, |sum, n, index| sum + n * index));"#;
    assert_eq!(sandbox.prints(code), "13\n7");
}

#[test]
fn an_error_starts_with_the_file_and_line_that_are_at_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.rhai", "fn fine() {}\n\nfn broken() { 1 / 0 }\nfn apply(f) { f.call() }");
    sandbox.write("garbled.rhai", "\nlet = 3;");
    let cases = [
        ("#!foxlife\n\ngenrate(3);", "main.rhai:3:1: ", "Did you mean generate?"),
        ("\nset_cell(1, 1, 1);", "main.rhai:2:1: ", "Did you mean setCell?"),
        ("let count = 1;\nprint(cuont);", "main.rhai:2:7: ", "Did you mean count?"),
        ("let size = 1;\nfn f() { size }\nf()", "main.rhai:2:10: ", "sees only its parameters"),
        ("print(population);", "main.rhai:1:7: ", "population()"),
        ("\nif true {", "main.rhai:2:", "}"),
        ("import \"lib\" as lib;\nlib::broken();", "lib.rhai:3:", " 3 | fn broken() { 1 / 0 }"),
        ("import \"lib\" as lib;\nlib::apply(|| [][0]);", "main.rhai:2:", "bounds"),
        ("import \"garbled\" as g;", "garbled.rhai:2:", "variable"),
        ("onGeneration(|| {\n  throw \"\\x1b[2J\" });\ngenerate();", "main.rhai:2:", "^[[2J"),
    ];
    for (code, start, words) in cases {
        sandbox.write("main.rhai", code);
        let message = sandbox.run(&["script", "main.rhai"]).failure(1, words);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn endless_recursion_import_cycles_and_hooks_that_generate_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rhai", "import \"b\" as b;");
    sandbox.write("b.rhai", "import \"./a\" as a;");
    sandbox.write("self.rhai", "runScript(\"self.rhai\")");
    let nested = format!("fn f() {{ {}f(){} }} f()", "[".repeat(60), "]".repeat(60));
    let cases = [
        ("fn f(n) { f(n + 1) } f(0)", "too deeply"),
        (&nested, "too deeply"),
        ("fn f() { [1].map(|x| f()) } f()", "too deeply"),
        ("fn f() { defineRule(\"R\", |alive, n| f()) } f()", "cannot define another rule"),
        ("runScript(\"self.rhai\")", "too deeply"),
        ("import \"a\" as a;", "a.rhai imports b.rhai imports a.rhai"),
        ("onGeneration(|| generate()); generate()", "a hook cannot"),
        (&"(".repeat(20_000), "complexity"),
    ];
    for (code, words) in cases {
        assert!(sandbox.script(code).failure(1, words).len() < 1000, "{code}");
    }
}

#[test]
fn ordinary_depths_and_sizes_are_within_the_limits() {
    let code = "fn fill(x, y) { if !isAlive(x, y) { setCell(x, y, 1); fill(x + 1, y); \
        fill(x, y + 1); } }
        fill(0, 0); let all = []; \
        for n in 0..200_000 { all.push(n) } print([population(), all.len])";
    assert_eq!(Sandbox::new().prints(code), "[1920, 200000]");
}

#[cfg(target_os = "linux")]
#[test]
fn a_script_that_hoards_memory_is_stopped_before_the_system_must_do_it() {
    let sandbox = Sandbox::new();
    let hoarders = [
        "let s = \"x\"; loop { try { s += s } catch {} }",
        "let a = [0]; loop { a += a }",
        "randomFill(50); let a = []; loop { a.push(cells()) }",
        "setBoard(\"torus:2048x2048\"); let a = []; loop { randomFill(50); a.push(capture()) }",
        "[].pad(1 << 40, 0)",
        "let row = []; row.pad(100_000, 0); [].pad(100_000, row)",
        "let s = \"\"; s.pad(1 << 40, 'x')",
        "blob(1 << 40)",
        "let s = \"\"; s.pad(100_000, 'x'); s.replace(\"x\", s)",
        "let s = \"x\"; for n in 0..23 { s += s } s.to_chars()",
        "let s = \"x\"; for n in 0..21 { s += s } s.split('x')",
        "let s = \"x \"; for n in 0..23 { s += s } s.split()",
        "let s = \"x\"; for n in 0..24 { s += s } s.split_rev('x', 1 << 40)",
        "let p = pattern(\"o!\"); for n in 0..40 { p += p.shift(1 << n, 0) } p.cells()",
    ];
    for code in hoarders {
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", "ulimit -v 1000000; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_foxlife")]);
        capped
            .args(["script", "--memory", "32M", "-e", code])
            .env("FOXLIFE_HOME", sandbox.path("home"));
        crate::common::Ran::from(capped.output().unwrap()).failure(1, "more than its 64 MB");
    }
}

#[test]
fn the_games_own_memory_is_not_charged_to_the_script() {
    let code =
        "setBoard(\"torus:16384x16384\"); randomFill(50, 1); generate(); print(population() > 0)";
    assert_eq!(Sandbox::new().run(&["script", "--memory", "256M", "-e", code]).success(), "true");
}

#[test]
fn padding_still_does_what_rhai_says() {
    let code = r#"let a = [1]; a.pad(3, 0); a.pad(-1, 9); let s = "é"; s.pad(4, "ab");
        s.pad(5, '!'); print([a, s, blob(2, 7).to_array()])"#;
    assert_eq!(Sandbox::new().prints(code), r#"[[1, 0, 0], "éaba!", [7, 7]]"#);
}

#[test]
fn the_address_space_that_hashlife_reserves_is_not_charged_to_a_script() {
    let code = r#"
        setBoard("infinite"); place(pattern("rabbits"), 0, 0); generate("2^40");
        let notes = []; notes.pad(100_000, 0); print(population())
    "#;
    assert_eq!(Sandbox::new().run(&["script", "--memory", "256M", "-e", code]).success(), "1744");
}

#[test]
fn replacing_and_splitting_still_do_what_rhai_says() {
    let code = r#"const S = "a,b,"; let s = S; s.replace(",", "--"); s.replace('a', "é");
        print([s, S.split(","), S.split('b'), "".split(","), "aé".to_chars()])"#;
    let expected = r#"["é--b--", ["a", "b", ""], ["a,", ","], [""], [a, é]]"#;
    assert_eq!(Sandbox::new().prints(code), expected);
    let code = r#"const S = "a,b,c";
        print([" a  b".split(), S.split(',', 2), S.split(",", 0), S.split_rev(","), S.split_rev(',', 2)])"#;
    let expected = r#"[["a", "b"], ["a", "b,c"], ["a,b,c"], ["c", "b", "a"], ["c", "a,b"]]"#;
    assert_eq!(Sandbox::new().prints(code), expected);
}
