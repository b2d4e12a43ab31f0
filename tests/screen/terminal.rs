//! Taking the terminal over, and giving it back.

use vt100::MouseProtocolMode;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::empty_board;

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    terminal.until("the terminal to be given back", |_| {
        let screen = terminal.screen();
        let has_modes =
            screen.alternate_screen() || screen.bracketed_paste() || screen.hide_cursor();
        !has_modes && screen.mouse_protocol_mode() == MouseProtocolMode::None
    });
}

#[test]
fn each_quit_key_restores_the_terminal_even_from_a_dialog_or_an_endless_script() {
    let sandbox = Sandbox::new();
    for keys in ["q", "<C-q>", "<C-c>", "<C-o><C-c>", ":loop {}<Enter><C-q>"] {
        let mut screen = empty_board(&sandbox);
        assert!(screen.screen().alternate_screen());
        assert_eq!(screen.keys(keys).ends(), 0, "{keys}");
        assert_restored(&screen);
    }
}

#[test]
fn ctrl_z_goes_to_the_shell_and_fg_comes_back() {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.screen_command(&[]);
    *shell.get_argv_mut() = vec!["sh".into(), "-i".into()];
    shell.env("PS1", "prompt> ");
    let mut screen = Terminal::start(shell, 80, 25);
    screen.sees("prompt>");
    screen.keys(&format!("'{}' gun<Enter>", env!("CARGO_BIN_EXE_foxlife"))).sees("Gen 0");
    screen.keys("n<C-z>").sees("Stopped");
    assert_restored(&screen);
    screen.keys("echo $((6 * 707))<Enter>").sees("4242");
    screen.keys("fg<Enter>").sees("Gen 1 ");
    screen.keys("n").sees("Gen 2 ");
    assert_restored(screen.keys("q"));
}

#[test]
fn the_screen_follows_a_resize_down_to_one_character_and_back() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gun"]);
    screen.resize(1, 1);
    screen.keys("n<F10><Down>");
    screen.resize(170, 30);
    screen.sees("Gen 1 ");
    screen.keys("<Esc>").sees(&format!("┌{}┐", "─".repeat(160)));
}

#[test]
fn a_bare_esc_closes_a_menu_and_one_that_runs_into_the_next_key_loses_neither() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("m").sees("Open...");
    screen.send("\x1b").loses("Open...");
    screen.keys("g").sees("Go to generation");
    screen.send("\x1bn").sees("Gen 1 ");
}

#[test]
fn a_bad_file_on_the_command_line_never_opens_the_screen() {
    let sandbox = Sandbox::new();
    let mut screen = Terminal::start(sandbox.screen_command(&["nothing.rle"]), 80, 25);
    assert_eq!(screen.ends(), 1);
    screen.sees("nothing.rle");
    assert!(!screen.output().contains("\x1b[?1049h"));
    sandbox.run(&[]).failure(1, "needs a terminal");
}
