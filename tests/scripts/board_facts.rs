//! Rules that ask about the board.

use crate::common::Sandbox;

#[test]
fn a_rule_sees_the_size_and_the_edges_of_each_board_under_every_engine() {
    let script = r#"
        defineRule("Facts", 200, |cell| if cell.state == 0 { 0 } else {
            1 + cell.boardWidth % 10 + 10 * (cell.boardHeight % 9) + if cell.boardWraps { 100 } else { 0 }
        });
        for board in args() {
            newGame(board, "Facts");
            setCell(1, 1, 1);
            save("facts.foxlife");
            load("facts.foxlife");
            generate(1);
            print(getCell(1, 1));
        }"#;
    let boards = ["torus:7x5", "bounded:4x6", "infinite"];
    for (engine, count) in [("auto", 3), ("tiles", 3), ("dense", 2), ("naive", 2)] {
        let arguments = [&["script", "--engine", engine, "-e", script], &boards[..count]].concat();
        let expected = ["158", "65", "1"][..count].join("\n");
        assert_eq!(Sandbox::new().run(&arguments).success(), expected, "{engine}");
    }
}
