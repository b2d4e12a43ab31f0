//! Grids, tables, statistics and charts in scripts, and the experiments that use them.

use crate::common::Sandbox;

#[track_caller]
fn assert_prints(cases: &[(&str, &str)]) {
    let code: String = cases.iter().map(|(code, _)| format!("print({{ {code} }});")).collect();
    let printed = Sandbox::new().script(&code).success();
    assert_eq!(Vec::from_iter(printed.lines()), Vec::from_iter(cases.iter().map(|case| case.1)));
}

#[test]
fn grids_keep_their_margins_and_cells_their_offset() {
    assert_prints(&[
        (r#"fromGrid([[0, "", 0], [false, 2.0, true]]).toGrid()"#, "[[0, 0, 0], [0, 2, 1]]"),
        ("fromGrid([[0, 0, 0], [0, 2, 1]]).rotate(90).toGrid()", "[[0, 0], [2, 0], [1, 0]]"),
        ("fromGrid([[0, 0, 1]]).shift(5, 5).flipX().cells()", "[[5, 5]]"),
        ("fromCells([[-3, 7], [-1, 7, 4]]).cells()", "[[-3, 7], [-1, 7]]"),
        ("fromCells([#{ x: -3, y: 7 }, #{ x: -1, y: 7, state: 4 }]).toGrid()", "[[1, 0, 4]]"),
        (
            r#"newGame("torus:3x3"); place(fromGrid([[0, 0], [0, 1]]), 1, 0); toGrid()"#,
            "[[0, 0, 0], [0, 0, 1], [0, 0, 0]]",
        ),
        ("toGrid(-1, 1, 4, 1)", "[[1, 0, 0, 1]]"),
        ("let rows = toGrid(); rows[0][0] = 5; rows[0]", "[5, 0, 0]"),
        (r#"newGame("infinite"); toGrid()"#, "[]"),
        ("placeGlider(-70, 63); toGrid()", "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]"),
    ]);
}

#[test]
fn statistics_and_rounding_give_the_usual_values() {
    assert_prints(&[
        ("[[1, 2, 4].sum(), [1, 0.5].sum(), [].sum()]", "[7, 1.5, 0]"),
        ("[[1, 2].mean(), [9, 1, 2].median(), [4, 1, 2.5, 9].median()]", "[1.5, 2.0, 3.25]"),
        ("round([2, 4, 4, 4, 5, 5, 7, 9].stdev(), 4)", "2.1381"),
        (r#"[1, "a", 2.5, true].join(", ")"#, "1, a, 2.5, true"),
        ("[round(-2.5, 0), round(1250, -2), round(7, 2), round(0.1, 400)]", "[-3.0, 1300, 7, 0.1]"),
        ("[sqrt(16), 9.sqrt(), hypot(3, 4.0), log(100), floor(3)]", "[4.0, 3.0, 5.0, 2.0, 3]"),
    ]);
}

#[test]
fn a_users_own_function_wins_over_one_of_the_same_name() {
    let own = "fn sum(a) { 1 } fn mean(a) { 2 } fn sqrt(x) { 3 } fn plot(x, y) { 4 }";
    let (sandbox, calls) = (Sandbox::new(), "print([sum([9]), mean([9]), sqrt(4), plot(1, 2)])");
    assert_eq!(sandbox.script(&format!("{own} {calls}")).success(), "[1, 2, 3, 4]");
    sandbox.write("home/scripts/own.rhai", own);
    assert_eq!(sandbox.script(calls).success(), "[1, 2, 3, 4]");
}

#[test]
fn tables_are_written_and_read_back() {
    let sandbox = Sandbox::new();
    let code = r#"let rows = [#{ name: "=1+1", n: 2 }, #{ name: "007", n: 2.0 }];
        writeCsv("a.csv", rows, ["name", "n"]); print(readCsv("a.csv") == rows);
        writeCsv("b.csv", [[1, ()]]); appendText("b.csv", "3,x\n"); print(readCsv("b.csv"));
        print(readCsv("excel.csv")); print(readCsv("excel.csv", #{ header: false }))"#;
    sandbox.write("excel.csv", b"Gr\xf6\xdfe;n\r\n1,5;2\r\n");
    let expected = "true\n[[1, \"\"], [3, \"x\"]]\n[#{\"Größe\": 1.5, \"n\": 2}]\n\
        [[\"Größe\", \"n\"], [1.5, 2]]";
    assert_eq!(sandbox.script(code).success(), expected);
    assert_eq!(sandbox.read("a.csv"), "name,n\n'=1+1,2\n'007,2.0\n");
}

#[test]
fn bad_data_is_an_error_that_says_where() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.csv", "a,b\n1,2\n3\n");
    for (code, words) in [
        ("pattern([[1, 0]])", "fromGrid(rows) or fromCells(entries)"),
        ("fromGrid([[1, 0], [1]])", "rows[1] has 1 cell, but rows[0] has 2"),
        ("fromGrid([[1, 256]])", "rows[0][1] must be"),
        ("fromCells([[1]])", "[x, y] or [x, y, state]"),
        ("toGrid(0, 0, 1e9, 1e9)", "too large"),
        ("[].mean()", "at least 1 number"),
        ("[1].stdev()", "at least 2 numbers"),
        (r#"[1, "2"].sum()"#, "item [1] must be a number"),
        (r#"readCsv("kept.csv")"#, "kept.csv:3:1: this row has 1 field"),
        (r#"writeCsv("kept.csv", [[1], [[2]]])"#, "each field must be"),
        ("plot([1, 2], [1])", "xs has 2 values, but ys has 1"),
        ("plot([1], [1], #{ bins: 3 })", "no option \"bins\""),
        (r#"plot([1], [1], #{ file: "kept.csv" })"#, "end the name with .png"),
        ("histogram([1], #{ bins: 0 })", "from 1 to 1000"),
        ("histogram([])", "no values"),
        (r#"defineRule("R", |cell| { appendText("kept.csv", "x"); 0 })"#, "not on files"),
    ] {
        sandbox.script(code).failure(1, words);
    }
    assert_eq!(sandbox.read("kept.csv"), "a,b\n1,2\n3\n");
}

#[test]
fn the_experiments_run_by_name_as_text_or_to_a_picture() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["script", "lifetimes"]).success().contains("100 soups: median"));
    assert!(sandbox.run(&["script", "final-density.rhai"]).success().contains("starting density"));
    assert_eq!(sandbox.run(&["script", "epidemic-curve", "a.png"]).success(), "");
    assert!(std::fs::read(sandbox.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    sandbox.write("lifetimes", "print(1)");
    assert_eq!(sandbox.run(&["script", "lifetimes"]).success(), "1");
}

#[test]
fn a_rendered_table_may_have_a_column_for_each_state() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 2, y = 1, rule = B2/S/C3:T8,8\n2A!");
    sandbox.run(&["render", "a.rle", "--out", "a.csv", "--gens", "1", "--each-state"]).success();
    let header = "generation,population,state 0,state 1,state 2";
    assert_eq!(sandbox.read("a.csv"), format!("{header}\n0,2,62,2,0\n1,6,58,4,2\n"));
    sandbox.run(&["render", "a.rle", "--out", "a.png", "--each-state"]).failure(1, ".csv");
}
