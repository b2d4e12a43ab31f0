//! Unsaved work that is replaced becomes a kept game, which only the user can discard.

use crate::common::Sandbox;
use crate::support::{SESSIONS, add_block, empty_screen, wait_for};

#[test]
fn a_drawing_that_a_script_replaces_is_kept_and_the_new_game_is_resumed() {
    for (line, population) in [
        (r#"load("acorn")"#, 7),
        (r#"restore("x = 5, y = 1\n5o!")"#, 5),
        ("newGame(); placeGlider(1, 1)", 5),
        (r#"runBundled("examples/langtons-ant.rhai")"#, 1),
        (r#"runBundled("lessons/4-write-placeGlider.rhai")"#, 0),
    ] {
        let sandbox = Sandbox::new();
        let mut terminal = empty_screen(&sandbox);
        add_block(&mut terminal, 1);
        // The Command window stays open, since the Esc that closes it would stop a slow script.
        terminal.keys(":").paste(&format!("place(\"block\", 30, 9); {line}")).keys("<Enter>");
        terminal.sees(&format!("Pop {population} "));
        terminal.quit();
        assert_eq!(sandbox.kept_populations(), [population, 8], "{line}");
        let mut terminal = sandbox.screen(&[]);
        terminal.sees(&format!("Pop {population} "));
        terminal.keys("<F10>fr").sees("Gen 0, Pop 8");
    }
}

#[test]
fn a_script_that_replaces_a_thousand_games_leaves_one_kept_game() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.keys(":").paste("for i in 0..1000 { newGame(); setCell(1, 1, 1) } placeGlider(9, 9)");
    terminal.keys("<Enter>").sees("Pop 6 ");
    terminal.quit();
    assert_eq!(sandbox.kept_populations(), [4, 6]);
}

#[test]
fn undo_and_redo_across_a_load_keep_each_game_once() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.command("newGame(); placeGlider(9, 9)").sees("Pop 5 ");
    for _ in 0..3 {
        terminal.command("undo()").sees("Pop 4 ");
        terminal.command("redo()").sees("Pop 5 ");
    }
    terminal.command("undo()").sees("Pop 4 ");
    terminal.quit();
    assert_eq!(sandbox.kept_populations(), [4, 5]);
    sandbox.screen(&[]).sees("Pop 4 ");
}

#[test]
fn a_game_that_is_saved_or_that_the_user_gives_up_is_not_kept() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.command(r#"save("block.rle"); load("acorn"); setCell(40, 20, 1)"#).sees("Pop 8 ");
    terminal.keys("<C-n>").sees("New game");
    terminal.keys("<Enter>").sees("never saved");
    terminal.keys("d").sees("Pop 0 ");
    terminal.quit();
    assert_eq!(sandbox.kept_populations(), [0]);
}

#[test]
fn the_file_menu_shows_kept_games_and_discards_one_only_after_a_question() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.command(r#"load("acorn")"#).sees("Pop 7 ");
    wait_for("both games", || sandbox.autosaves().len() == 2);
    terminal.keys("<F10>fk").sees("* Untitled: Gen 0, Pop 4");
    terminal.click_on("Discard").sees("cannot be");
    terminal.keys("n").sees("Unsaved edits");
    assert_eq!(sandbox.kept_populations(), [4, 7]);
    terminal.click_on("Discard").sees("cannot be");
    terminal.keys("y").sees("No other games");
    terminal.quit();
    assert_eq!(sandbox.kept_populations(), [7]);
    let notes = sandbox.names_in(SESSIONS);
    assert_eq!(
        notes.iter().filter(|name| name.starts_with("auto") && name.ends_with(".txt")).count(),
        1
    );
}

#[test]
fn neither_a_game_that_is_open_elsewhere_nor_any_other_file_can_be_discarded() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.screen(&["acorn"]);
    wait_for("an autosave", || sandbox.autosaves().len() == 1);
    sandbox.write("mine.foxlife", "");
    let mut second = empty_screen(&sandbox);
    second.keys(":").paste("discardKeptGame(keptGames()[0].file)").keys("<Enter>");
    second.sees("another foxlife");
    second.paste(r#"discardKeptGame("mine.foxlife")"#).keys("<Enter>").sees("not a kept game");
    first.quit();
    assert!(sandbox.kept_populations().contains(&7) && sandbox.path("mine.foxlife").exists());
}
