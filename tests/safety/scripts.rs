//! A script that goes wrong on the screen is reported, and costs no game.

use crate::common::Sandbox;
use crate::support::{add_block, empty_screen};

#[test]
fn a_menu_closure_that_never_returns_is_named_and_the_screen_goes_on() {
    let sandbox = Sandbox::new();
    let script = r#"menu("Mine", [item("Spin", || 1).enabled(|| { loop {} })]);"#;
    sandbox.write("home/scripts/mine.rhai", script);
    let mut terminal = empty_screen(&sandbox);
    terminal.sees("\"Spin\"");
    terminal.send("\r").loses("\"Spin\"");
    add_block(&mut terminal, 1);
}

#[test]
fn a_script_that_overflows_the_stack_ends_the_program_with_the_game_kept() {
    let sandbox = Sandbox::new();
    let chain = r#"let last = separator();
        for i in 0..600000 { let inner = last; last = item("a", || inner) }"#;
    sandbox.write("chain.rhai", chain);
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.keys(":").paste("runScript(\"chain.rhai\")").keys("<Enter>");
    assert_eq!(terminal.ends(), 1);
    terminal.sees("nested too deeply");
    assert_eq!(sandbox.kept_populations(), [4]);
}
