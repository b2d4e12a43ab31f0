//! Rules that ask about the board.

use crate::common::Sandbox;

const FACTS: &str = r#"defineRule("Facts", 200, |cell| if cell.state == 0 { 0 } else {
    1 + cell.boardWidth % 10 + 10 * (cell.boardHeight % 9) + if cell.boardWraps { 100 } else { 0 }
});"#;

#[test]
fn a_stored_rule_sees_the_size_and_the_edges_of_each_board_under_every_engine() {
    let sandbox = Sandbox::new();
    for (board, state) in [("torus:7x5", 158), ("bounded:4x6", 65), ("infinite", 1)] {
        let start = format!(r#"newGame("{board}", "Facts"); setCell(1, 1, 1); save("a.foxlife");"#);
        sandbox.script(&format!("{FACTS} {start}")).success();
        let engines = ["auto", "tiles", "dense", "naive"];
        for engine in &engines[..if board == "infinite" { 2 } else { 4 }] {
            let run = ["run", "a.foxlife", "--engine", engine, "--gens", "1", "--out", "b.foxlife"];
            sandbox.run(&run).success();
            let found = sandbox.prints(r#"load("b.foxlife"); print(getCell(1, 1))"#);
            assert_eq!(found, state.to_string(), "{board} {engine}");
        }
    }
}
