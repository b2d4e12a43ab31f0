//! No pipe, device or stuck worker keeps Esc from working, or a signal from keeping the game.

use std::os::unix::process::ExitStatusExt;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::support::{SESSIONS, add_block, empty_screen, signal, wait_for};

fn sandbox_with_pipes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo pipe pipe.foxlife pipe.png").success();
    sandbox
}

#[test]
fn esc_stops_every_verb_that_waits_for_a_pipe() {
    let sandbox = sandbox_with_pipes();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    terminal.keys(":");
    let calls = [
        r#"load("pipe")"#,
        r#"save("pipe")"#,
        r#"save("pipe.foxlife")"#,
        r#"readText("pipe")"#,
        r#"readPattern("pipe")"#,
        r#"writeText("pipe", "a")"#,
        r#"runScript("pipe")"#,
        r#"exportPicture("pipe.png")"#,
    ];
    for (number, call) in (1000..).zip(calls) {
        terminal.paste(call).keys("<Enter>").sees("Esc Stop");
        terminal.keys("<Esc>").loses("Esc Stop");
        terminal.paste(&format!("{number} * 2")).keys("<Enter>").sees(&(number * 2).to_string());
    }
    terminal.sees("Pop 4 ");
}

#[test]
fn esc_stops_a_write_to_a_pipe_whose_reader_does_not_read() {
    let sandbox = sandbox_with_pipes();
    let _reader =
        std::fs::File::options().read(true).write(true).open(sandbox.path("pipe")).unwrap();
    let mut terminal = empty_screen(&sandbox);
    let call = r#"let text = ""; text.pad(2000000, "a"); writeText("pipe", text)"#;
    terminal.keys(":").paste(call).keys("<Enter>").sees("Esc Stop");
    terminal.keys("<Esc>").sees("interrupted");
}

#[test]
fn a_pipe_whose_other_end_comes_late_is_still_read_and_written() {
    let sandbox = sandbox_with_pipes();
    let mut terminal = empty_screen(&sandbox);
    terminal.keys(":").paste(r#"load("pipe"); save("pipe")"#).keys("<Enter>").sees("Esc Stop");
    sandbox.write("pipe", "x = 3, y = 1\n3o!");
    terminal.sees("Esc Stop");
    assert!(sandbox.read("pipe").contains("3o!"));
    terminal.sees("Pop 3 ");
}

#[test]
fn the_terminal_cannot_be_read_from_under_the_screen() {
    for call in [r#"readText("/dev/tty")"#, r#"load("-")"#, r#"runScript("-")"#] {
        let sandbox = Sandbox::new();
        empty_screen(&sandbox).keys(":").paste(call).keys("<Enter>").sees("it is a terminal");
    }
}

#[test]
fn a_signal_during_a_wait_for_a_pipe_keeps_the_edit_just_before_it() {
    for verb in ["load", "save"] {
        let sandbox = sandbox_with_pipes();
        let mut terminal = empty_screen(&sandbox);
        let line = format!(r#"placeGlider(1, 1); writeText("ready", ""); {verb}("pipe")"#);
        terminal.keys(":").paste(&line).keys("<Enter>");
        wait_for("the script", || sandbox.path("ready").exists());
        signal("TERM", terminal.child.process_id().unwrap());
        assert_eq!((terminal.ends(), sandbox.kept_populations()), (0, vec![5]));
    }
}

#[test]
fn a_signal_keeps_the_last_edit_even_if_the_worker_never_answers_again() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    // This stands in for a disk that hangs: the list of recent files is read with no way to stop.
    terminal.keys(":").paste("1234 * 2").keys("<Enter>").sees("2468");
    terminal.paste(r#"placeGlider(20, 9); while !fileExists("go") {} recentFiles()"#);
    terminal.keys("<Enter>").sees("Pop 9 ");
    sandbox.shell(&format!("mkdir -p {SESSIONS}; mkfifo {SESSIONS}/recent.txt; : > go")).success();
    // This returns once the worker has the pipe open, and leaves it waiting for bytes.
    let recent = sandbox.path(&format!("{SESSIONS}/recent.txt"));
    let _writer = std::fs::File::options().write(true).open(recent).unwrap();
    signal("TERM", terminal.child.process_id().unwrap());
    assert_eq!((terminal.ends(), sandbox.kept_populations()), (0, vec![9]));
}

#[test]
fn without_a_screen_ctrl_c_ends_a_wait_for_a_pipe() {
    for arguments in [&["run", "pipe"][..], &["script", "pipe"], &["script", "-e", "load(`pipe`)"]]
    {
        let sandbox = sandbox_with_pipes();
        let mut child = sandbox.command(arguments).spawn().unwrap();
        let _writer = std::fs::File::options().write(true).open(sandbox.path("pipe")).unwrap();
        signal("INT", child.id());
        let status = child.wait().unwrap();
        assert!(status.code() == Some(130) || status.signal() == Some(2), "{status}");
    }
}

#[test]
fn what_is_drawn_after_esc_has_stopped_the_first_game_from_opening_is_kept() {
    let sandbox = sandbox_with_pipes();
    sandbox.write("quiet.rhai", "");
    let command = sandbox.screen_command(&["pipe", "--script", "quiet.rhai"]);
    let mut terminal = Terminal::start(command, 80, 25);
    let _writer = std::fs::File::options().write(true).open(sandbox.path("pipe")).unwrap();
    wait_for("the screen", || terminal.screen().alternate_screen());
    terminal.keys("<Esc>").sees("Stopped");
    add_block(&mut terminal, 1);
    terminal.quit();
    assert_eq!(sandbox.kept_populations(), [4]);
}

#[test]
fn ctrl_c_ends_a_wait_for_a_pipe_before_the_screen_has_opened() {
    let sandbox = sandbox_with_pipes();
    let mut terminal = Terminal::start(sandbox.screen_command(&["pipe"]), 80, 25);
    let _writer = std::fs::File::options().write(true).open(sandbox.path("pipe")).unwrap();
    terminal.keys("<C-c>").ends();
    assert!(sandbox.autosaves().is_empty());
}
