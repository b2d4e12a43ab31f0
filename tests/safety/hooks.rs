//! A hook never runs unseen, and never vanishes without a word.

use crate::common::Sandbox;
use crate::support::{add_block, empty_screen};

const HOOK: &str = "onGeneration(1000, || setCell(1, 1, 1))";

#[test]
fn a_hook_outlasts_a_scripts_new_game_and_ends_with_a_menus() {
    for (menu, sign, keys) in [
        ("<C-n>", "New game", "<Enter>"),
        ("<C-o>", "Game to restore", "block.rle<Enter>"),
        ("<F10>p", "Glider gun game", "u"),
        ("l", "Library", "glider<Enter>"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("block.rle", "x = 2, y = 2\n2o$2o!");
        let mut terminal = empty_screen(&sandbox);
        terminal.command(&format!("{HOOK}; newGame(); load(\"acorn\")")).sees("Pop 7 ");
        terminal.sees("1 hook");
        terminal.keys(menu).sees(sign);
        terminal.keys(keys).loses("Pop 7 ");
        terminal.loses("1 hook");
    }
}

#[test]
fn a_hook_from_a_script_of_every_start_belongs_to_every_game() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/mine.rhai", HOOK);
    let mut terminal = sandbox.screen(&["acorn"]);
    terminal.command(HOOK).sees("2 hooks");
    terminal.keys("<C-n>").sees("New game");
    terminal.keys("<Enter>").sees("1 hook");
}

#[test]
fn a_game_with_a_hook_is_not_called_still() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.sees("Still");
    assert!(!terminal.command(HOOK).sees("1 hook").contains("Still"));
    terminal.command("endHooks()").sees("Still");
}

#[test]
fn saving_and_resuming_a_session_both_say_that_its_hooks_are_not_kept() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["acorn"]);
    terminal.keys(":").paste(&format!("{HOOK}; save(\"a.foxlife\")")).keys("<Enter>");
    terminal.sees("Hooks are not kept");
    terminal.quit();
    for arguments in [&[][..], &["a.foxlife"]] {
        sandbox.screen(arguments).sees("This game had 1 hook");
    }
}

#[test]
fn a_new_game_that_is_refused_ends_no_hook() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["acorn"]);
    terminal.command(HOOK).sees("1 hook");
    terminal.keys("<C-n>").sees("New game");
    terminal.keys("<Tab>").paste("nonsense").keys("<Enter>").sees("OK");
    terminal.keys("<Enter>").loses("OK");
    terminal.command("setCell(30, 30, 1)").sees("Pop 8 ");
    terminal.sees("1 hook");
}

#[test]
fn the_lesson_kit_leaves_a_lesson_its_own_board_and_hooks() {
    let sandbox = Sandbox::new();
    let begin = r#"import "lessons/kit" as kit; load("acorn"); kit::begin("9-mine", "Help")"#;
    let rest =
        "let before = population(); kit::freshBoard(); for x in 0..before { setCell(x, 0, 1) }";
    sandbox.write("mine.rhai", format!("{HOOK}; {begin}; {rest}"));
    let mut terminal = empty_screen(&sandbox);
    terminal.keys(":").paste(r#"runScript("mine.rhai")"#).keys("<Enter>");
    terminal.sees("Pop 7  B3/S23  bounded:10x10");
    terminal.sees("1 hook");
}
