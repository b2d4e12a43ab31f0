//! The verbs, as a script without a screen uses them.

use crate::common::Sandbox;

/// Each script ends in an expression, which must print as given.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    for (code, expected) in cases {
        assert_eq!(sandbox.prints(&format!("print({{ {code} }})")), *expected, "{code}");
    }
}

#[track_caller]
fn refused(cases: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    for (code, words) in cases {
        assert!(sandbox.script(code).failure(1, words).starts_with("-e:1:"), "{code}");
    }
}

#[test]
fn cells_wrap_on_a_torus_and_stop_at_a_dead_edge() {
    check(&[
        (
            "setCell(-1, 24, true); [cells(), getCell(79, 0), isAlive(159, -24), neighbors(0, 23)]",
            "[[[79, 0]], 1, true, 1]",
        ),
        (
            "toggleCell(2, 1); toggleCell(1, 2); toggleCell(3, 3); toggleCell(3, 3); cells()",
            "[[2, 1], [1, 2]]",
        ),
        (
            "setBoard(\"bounded:4x4\"); setCell(3, 3, 1); [getCell(-1, -1), neighbors(0, 0)]",
            "[0, 0]",
        ),
        ("setCells([[1, 1], [79, 1], [5, 5]], 1); clearArea(78, 0, 4, 3); cells()", "[[5, 5]]"),
        ("randomFill(100, (), 78, 2, 4, 3); population()", "12"),
        (
            "let seed = randomFill(30); let first = cells(); clearBoard(); randomFill(30, seed); \
             cells() == first",
            "true",
        ),
        (
            "setRule(\"Star Wars\"); setCell(0, 0, 1); setCell(2, 0, 2); \
             [neighbors(1, 0), population(), states()]",
            "[1, 2, 4]",
        ),
    ]);
    refused(&[
        ("setBoard(\"bounded:4x4\"); setCell(4, 0, 1)", "off the board"),
        ("setCell(0, 0, 2)", "no state 2"),
        ("setCell(\"a\", 0, 1)", "setCell: x must be an integer, not \"a\""),
        ("setCell(1, 1)", "It is called as setCell(x, y, state)."),
    ]);
}

#[test]
fn generate_takes_any_exact_count() {
    check(&[
        ("generate(); generate(2); generate(1e3); generate(\"2^10\"); generation()", "2027"),
        (
            "[parseCount(1e30), parseCount(2.0 ** 70), parseCount(\"1,000\")]",
            "[\"1000000000000000000000000000000\", \"1180591620717411303424\", 1000]",
        ),
        (
            "restore(\"#CXRLE Gen=9223372036854775807\\nx = 1, y = 1\\no!\"); generate(); \
             [generation(), bounds()]",
            "[\"9223372036854775808\", ()]",
        ),
    ]);
    refused(&[
        ("generate(-1)", "not negative"),
        ("generate(1.5)", "whole"),
        ("generate(\"soon\")", "not a count"),
    ]);
}

#[test]
fn going_back_keeps_the_edits_made_on_the_way() {
    let game = "placeGlider(1, 1); generate(8); place(\"block\", 40, 9); generate(8);";
    let after = |code: &str| format!("{game} {code}; [generation(), population()]");
    check(&[
        (&after("stepBack()"), "[15, 9]"),
        (&after("stepBack(9)"), "[7, 5]"),
        (&after("stepBack(99)"), "[0, 5]"),
        (&after("rewind(); goToGeneration(20)"), "[20, 9]"),
        (&after("undo(); undo()"), "[8, 5]"),
        (&after("undo(); undo(); redo()"), "[8, 9]"),
        (&after("newGame()"), "[0, 0]"),
        (&after("setRule(\"B36/S23\"); setBoard(\"infinite\")"), "[16, 9]"),
        (
            "let before = [canUndo(), hasUnsavedEdits()]; setCell(0, 0, 1); \
             before + [canUndo(), canRedo(), hasUnsavedEdits()]",
            "[false, false, true, false, true]",
        ),
    ]);
}

#[test]
fn cells_are_dropped_only_when_that_is_asked_for() {
    check(&[
        (
            "placeGlider(70, 1); let fits = [fitsBoard(\"torus:3x3\"), \
             fitsBoard(\"torus:3x1\")]; cropToBoard(\"torus:3x1\"); fits + [population()]",
            "[true, false, 1]",
        ),
        (
            "setRule(\"WireWorld\"); setCell(0, 0, 3); setCell(1, 0, 1); \
             let fits = fitsRule(\"Life\"); cropToRule(\"Life\"); [fits, cells()]",
            "[false, [[1, 0]]]",
        ),
        (
            "setRule(\"Sand\"); setCell(0, 0, 2); \
             try { setRule(\"B3/S23:T9,9\") } catch {} [rule(), board()]",
            "[\"Sand\", \"torus:80x24\"]",
        ),
        ("setBoard(\"bounded:5x5\"); try { placeGlider(3, 3) } catch {} population()", "0"),
        (
            "setBoard(\"T0,9\"); [boardSize().width, boardSize().height, isRule(\"maze\"), \
             isRule(\"B9\")]",
            "[(), 9, true, false]",
        ),
    ]);
}

#[test]
fn a_pattern_is_a_value() {
    check(&[
        (
            "let p = pattern(\"2o$o$o!\"); \
             [p.rotate(90).cells(), p.rotate(-90) == p.rotate(270), p.width, p.height()]",
            "[[[0, 0], [1, 0], [2, 0], [2, 1]], true, 2, 3]",
        ),
        (
            "let p = pattern(\"2o$o!\"); \
             [p.flipX() == pattern(\"2o$bo!\"), p.flipY() == pattern(\"o$2o!\"), p != p.flipX()]",
            "[true, true, true]",
        ),
        (
            "let p = pattern(\"o!\"); [p.shift(5, 5) == p, (p + p.shift(2, -1)).cells()]",
            "[true, [[2, -1], [0, 0]]]",
        ),
        (
            "setRule(\"Sand\"); place(pattern(\"2A!\") + pattern(\"B!\"), 0, 0); \
             [getCell(0, 0), getCell(1, 0)]",
            "[2, 1]",
        ),
        (
            "setCell(4, 4, 1); place(pattern(\"bo$o!\").shift(9, 9), 4, 4); cells()",
            "[[4, 4], [5, 4], [4, 5]]",
        ),
        (
            "let p = pattern(\"glider\").evolve(8); \
             [p == pattern(\"glider\"), p.x, p.y, generation()]",
            "[true, 2, 2, 0]",
        ),
        (
            "let p = pattern(\"2o!\"); setRule(\"Seeds\"); \
             [p.evolve(1).population, p.evolve(1, \"Life\").population]",
            "[4, 0]",
        ),
        (
            "[pattern(\"xs4_33\") == pattern(\"block\"), \
             pattern(pattern(\"acorn\").rle) == pattern(\"acorn\")]",
            "[true, true]",
        ),
        (
            "let p = pattern(\"x = 1, y = 1, rule = B2/S:T9,9\\no!\"); \
             [p.rule, p.board, pattern(\"o!\").rule, pattern(\"acorn\").name]",
            "[\"B2/S\", \"torus:9x9\", (), \"Acorn\"]",
        ),
        (
            "placeGlider(79, 23); [capture(78, 22, 5, 5) == glider(\"se\"), \
             capture().population, capture(9, 9, 2, 2).width]",
            "[true, 5, 0]",
        ),
    ]);
    refused(&[
        ("pattern(\"glidder\")", "no pattern \"glidder\""),
        ("pattern(\"block\").rotate(45)", "multiples of 90"),
    ]);
}

#[test]
fn each_glider_heads_the_way_that_it_is_named() {
    let flight = |direction| {
        format!("placeGlider(10, 10, \"{direction}\"); generate(4); [bounds().x, bounds().y]")
    };
    check(&[
        (&flight("se"), "[11, 11]"),
        (&flight("ne"), "[11, 9]"),
        (&flight("sw"), "[9, 11]"),
        (&flight("nw"), "[9, 9]"),
    ]);
    refused(&[("placeGlider(1, 1, \"up\")", "not \"up\"")]);
}

#[test]
fn hooks_fire_after_their_generations_and_never_again_on_the_way_back() {
    check(&[
        (
            "let seen = []; onGeneration(|| seen.push(generation())); generate(3); stepBack(2); \
             seen",
            "[1, 2, 3]",
        ),
        (
            "let seen = []; generate(3); onGeneration(5, |n| seen.push(n)); generate(12); \
             clearHooks(); generate(9); seen",
            "[5, 10, 15]",
        ),
        (
            "onGeneration(4, || place(\"block\", 3 * generation(), 0)); generate(9); \
             stepBack(4); population()",
            "4",
        ),
    ]);
    let sandbox = Sandbox::new();
    sandbox.write("hook.rhai", "onGeneration(10, || print(generation()))");
    assert!(
        sandbox
            .run(&["run", "--script", "hook.rhai", "--gens", "25"])
            .success()
            .starts_with("10\n20\ngeneration  25")
    );
}

#[test]
fn files_and_notes_come_back_as_they_were_saved() {
    check(&[
        (
            "placeGlider(5, 5); let name = save(\"GAME\"); newGame(); load(\"GAME\"); \
             [name, bounds().x, readPattern(\"GAME\").population]",
            "[\"GAME.DAT\", 5, 5]",
        ),
        (
            "setNotes(#{ name: \"N\", comments: \"a\\nb\" }); save(\"a.rle\"); newGame(); \
             load(\"a.rle\"); notes()",
            "#{\"author\": \"\", \"comments\": [\"a\", \"b\"], \"name\": \"N\"}",
        ),
        (
            "writeText(\"b.rhai\", \"setCell(1, 2, 1)\"); runScript(\"b.rhai\"); \
             [cells(), readText(\"b.rhai\").len, fileExists(\"c\")]",
            "[[[1, 2]], 16, false]",
        ),
    ]);
    refused(&[
        ("readText(\"missing\")", "missing: cannot read it"),
        ("writeText(\"no/such\", 1)", "cannot write it"),
    ]);
}

#[test]
fn a_script_gets_its_arguments_and_foxlife_its_own_options() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.rhai",
        "#!/usr/bin/env -S foxlife script\r\nprint([board(), args()]); exit(); print(0)",
    );
    let shown = sandbox.run(&["script", "a.rhai", "--board", "infinite", "-5", "--mine"]).success();
    assert_eq!(shown, r#"["infinite", ["-5", "--mine"]]"#);
    assert_eq!(
        sandbox.run(&["script", "-e", "print(args())", "x", "y"]).success(),
        r#"["x", "y"]"#
    );
    assert_eq!(sandbox.run_with_input(&["script", "-"], "print(1 + 1)").success(), "2");
}

#[test]
fn a_dialog_reads_standard_input_or_takes_its_default() {
    let sandbox = Sandbox::new();
    let code = r#"say("hello"); alert("careful");
        print([ask("Name?", "Ann"), confirm("Sure?"), choose("Size?", [10, 20]), pick("Now?",
        ["&Save", "&Discard"]), getFile(), putFile("To?", "a", "rle")]);
        print(dialog("All", [noteField("Hi"), textField("t", "T", 5), checkField("c", "C"),
        radioField("r", "R", ["a", "b"], "b"), listField("l", "L", ["x", "y"])]))"#;
    let silent = sandbox.script(code);
    assert_eq!(
        silent.success(),
        "[\"Ann\", false, 10, \"Save\", (), \"a.rle\"]\n\
         #{\"c\": false, \"l\": \"x\", \"r\": \"b\", \"t\": \"5\"}"
    );
    assert!(silent.stderr.starts_with("hello\ncareful\n"));
    let answered = sandbox.run_with_input(
        &["script", "-e", code],
        "Bo\r\ny\n20\nwhat\ndisc\nin.rle\nout\n7\nyes\na\n2\n",
    );
    assert_eq!(
        answered.success(),
        "[\"Bo\", true, 20, \"Discard\", \"in.rle\", \"out.rle\"]\n\
         #{\"c\": true, \"l\": \"y\", \"r\": \"a\", \"t\": \"7\"}"
    );
}

#[test]
fn the_users_scripts_load_in_name_order_and_may_replace_bundled_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/b.rhai", "fn who() { \"b\" }");
    sandbox.write("home/scripts/a.rhai", "fn who() { \"a\" } private fn hidden() {}");
    sandbox.write("home/scripts/rules/seeds.rhai", "defineRule(\"Mine\", |alive, n| n == 1);");
    sandbox.write("scripts/here.rhai", "print(\"never from the current folder\")");
    assert_eq!(
        sandbox.prints("print([who(), \"Seeds\" in rules(), ruleOf(\"MINE\")])"),
        "[\"b\", false, \"B1/S1\"]"
    );
    sandbox.script("hidden()").failure(1, "no function hidden()");
}

#[test]
fn a_script_that_touches_the_game_as_it_loads_is_pointed_to_programs() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/eager.rhai", "\nplaceGlider(1, 1);");
    let ran = sandbox.script("print(population())");
    assert_eq!(ran.success(), "0");
    assert!(
        ran.stderr.contains("eager.rhai:2:") && ran.stderr.contains("programs"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        sandbox.run(&["run", "glider", "--rule", "B36/S23"]).stderr,
        "",
        "no script is needed"
    );
}

#[test]
fn import_looks_beside_the_importer_and_then_in_the_users_scripts() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "work/main.rhai",
        "import \"near\" as near; import \"far\" as far; \
        print([near::NAME, near::deep::name(), far::name()])",
    );
    sandbox
        .write("work/near.rhai", "import \"lib/deep.rhai\" as deep; export const NAME = \"near\";");
    sandbox.write("work/lib/deep.rhai", "fn name() { \"deep\" }");
    sandbox.write("home/scripts/near.rhai", "export const NAME = \"wrong\";");
    sandbox.write("home/scripts/far.rhai", "fn name() { \"far\" }");
    assert_eq!(sandbox.run(&["script", "work/main.rhai"]).success(), r#"["near", "deep", "far"]"#);
    sandbox.script("import \"main\" as m;").failure(1, "-e:1:8: there is no script \"main\"");
}

#[test]
fn an_attempt_turns_a_failure_into_a_message_and_the_script_goes_on() {
    check(&[
        ("attempt(|| 6 * 7)", "#{\"error\": (), \"value\": 42}"),
        ("attempt(|| runCode(\"1 +\", \"mine\")).error.starts_with(\"mine:1:\")", "true"),
        ("attempt(|| { loop { try { loop {} } catch {} } }, 99).error.contains(\"steps\")", "true"),
        // The inner attempt cannot buy more steps than the outer one has.
        ("attempt(|| { attempt(|| { for n in 0..999 {} }, 1e6); 1 }, 99).error != ()", "true"),
        ("attempt(|| 1, 99); for n in 0..999 {} \"unlimited again\"", "unlimited again"),
    ]);
}

#[test]
fn code_answers_only_for_the_functions_that_it_defines() {
    let code = "let code = runCode(\"const K = 2; fn twice(n) { global::K * n }\");";
    let asked = "[code.invoke(\"twice\", [4]), code.defines(\"twice\", 2)]";
    check(&[(&format!("{code} {asked}"), "[8, false]")]);
    refused(&[(&format!("{code} code.invoke(\"placeGlider\", [1, 1])"), "has no fn placeGlider")]);
}

#[test]
fn a_pattern_keeps_its_states_in_rle_whatever_the_games_rule() {
    check(&[("let p = pattern(\"ABC!\"); [p.rle, pattern(p.rle) == p]", "[\"ABC!\", true]")]);
}

#[test]
fn random_numbers_cover_their_range_and_follow_their_seed() {
    let rng = "let all = []; for n in 0..200 { all.push(random(6)) }";
    check(&[
        (&format!("seedRandom(1); {rng} all.sort(); all.dedup(); all"), "[0, 1, 2, 3, 4, 5]"),
        (
            "seedRandom(7); let a = random(); seedRandom(\"7\"); [a == random(), a == random()]",
            "[true, false]",
        ),
        (
            "seedRandom(1); let sum = 0.0; for n in 0..4000 { sum += random() } (sum / 400).round()",
            "5.0",
        ),
    ]);
    refused(&[("random(0)", "at least 1")]);
}

#[test]
fn the_librarys_own_name_for_a_pattern_is_not_shadowed_by_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("acorn.DAT", "OO\n");
    let code = "let file = library().find(|entry| entry.name == \"Acorn\").file;
        print([readPattern(file).population, readPattern(\"acorn\").population])";
    assert_eq!(sandbox.prints(code), "[7, 2]");
}
