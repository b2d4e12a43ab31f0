//! The Why window, which explains the cell under the cursor.

use crate::common::Sandbox;
use crate::{assert_value, empty_board};

const EMBER: &str = "\
defineRule(\"Ember\", 3, |cell| {
    if cell.state == 1 {
        return 2;
    }
    if cell.count(1) > 0 {
        return 1;
    }
    0
});
setRule(\"Ember\");
";

#[test]
fn it_follows_the_cursor_and_the_game_and_a_click_draws_nothing() {
    for (columns, rows) in [(80, 25), (120, 40)] {
        let sandbox = Sandbox::new();
        let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:16x10"]);
        screen.command("for x in 4..7 { setCell(x, 5, 1) } setCursor(5, 4)");
        let text = screen.keys("W").sees("From dead to alive");
        assert!(text.contains(" ·[·]·") && text.contains(" ■ ■ ■"), "{text}");
        assert!(text.contains("Dead with 3 neighbors") && text.contains("life.rhai"), "{text}");
        screen.keys("<Down><Left>").sees("loneliness");
        screen.sees("Why (4,5)");
        screen.keys("n").sees("From dead to alive");
        screen.click_on("█").sees("Why (5,4)");
        screen.sees("Pop 3 ");
        screen.click_on("< Close >").loses("Why (");
        assert_value(&mut screen, "[population(), viewOption(\"why\")]", "[3, false]");
    }
}

#[test]
fn it_lists_only_the_lines_that_run_and_can_trace_them() {
    let sandbox = Sandbox::new();
    sandbox.write("ember.rhai", EMBER);
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:16x10"]);
    screen.command("runScript(\"ember.rhai\"); setCell(15, 5, 1); setCursor(0, 5)");
    let text = screen.keys("W").sees("From state 0 to state 1");
    assert!(text.contains("1[·]·") && text.contains("6: return 1;"), "{text}");
    assert!(!text.contains("return 2") && !text.contains("8: 0"), "{text}");
    screen.keys("<Right>").sees("8: 0");
    screen.loses("return 1");
    screen.click_on("< Trace >").sees("Ember decides the cell at 1, 5");
    screen.keys("r").sees("keeps the cell");
}

#[test]
fn a_rulestring_has_a_condition_and_no_lines_and_the_next_start_draws_again() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("setRule(\"R2,C0,M0,S2..3,B1..1,NN\"); setCell(12, 10, 1); setCursor(10, 10)");
    let text = screen.keys("W").sees("1 live cell within 2");
    assert!(text.contains("· ·[·]· ■") && !text.contains("Trace"), "{text}");
    screen.quit();
    assert_value(&mut sandbox.screen(&[]), "viewOption(\"why\")", "false");
}
