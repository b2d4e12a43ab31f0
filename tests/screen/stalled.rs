//! A terminal, an editor or a disk that does not answer, and a worker that says too much.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::empty_board;

pub fn signal(screen: &Terminal, name: &str) {
    let kill = format!("kill -{name} {}", screen.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_keeps_the_game_and_ends_though_the_terminal_has_stopped_reading() {
    let sandbox = Sandbox::new();
    let mut screen =
        sandbox.screen_of_size(200, 60, &["--board", "torus:200x110", "--random", "40"]);
    screen.keys("* ").sees("Running");
    let stall = screen.stop_reading();
    sleep(Duration::from_secs(2));
    signal(&screen, "TERM");
    let began = Instant::now();
    while screen.child.try_wait().unwrap().is_none() {
        assert!(began.elapsed() < Duration::from_secs(60), "it did not end");
        sleep(Duration::from_millis(10));
    }
    drop(stall);
    assert!(!sandbox.screen(&[]).sees("torus:200x110").contains("Gen 0 "));
}

#[test]
fn a_signal_keeps_the_game_and_ends_while_the_editor_has_the_terminal() {
    for name in ["TERM", if cfg!(target_os = "linux") { "INT" } else { "HUP" }] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.screen_command(&["--board", "torus:80x24"]);
        command.env("EDITOR", "echo Editing; exec sleep 100 #");
        let mut screen = Terminal::start(command, 80, 25);
        screen.sees("Gen 0");
        screen.keys("<Enter>:editFile(\"a.rhai\")<Enter>").sees("Editing");
        signal(&screen, name);
        assert_eq!(screen.ends(), 0);
        sandbox.screen(&[]).sees("Pop 1 ");
    }
}

#[test]
fn a_history_file_that_never_answers_holds_up_nothing() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.command("print(folders())").quit();
    let found = Command::new("find").arg(sandbox.path("")).args(["-name", "commands.txt"]).output();
    let path = String::from_utf8(found.unwrap().stdout).unwrap();
    std::fs::remove_file(path.trim()).unwrap();
    assert!(Command::new("mkfifo").arg(path.trim()).status().unwrap().success());
    let mut screen = empty_board(&sandbox);
    screen.keys(":6 * 707<Enter>").sees("4242");
    screen.quit();
}

#[test]
fn printed_lines_do_not_count_as_a_scripts_memory() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--memory", "256M"]);
    let script = "let line = \"\"; line.pad(3000, 'x'); for i in 0..40000 { print(line) } 6 * 707";
    screen.keys(":").paste(script).keys("<Enter>").sees("4242");
}
