//! Bytes that are no keys: split reports, late replies and pasted text.

use std::thread::sleep;
use std::time::Duration;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_value, empty_board};

/// A glider on the plane, at generation 4.
fn stepped(sandbox: &Sandbox) -> Terminal {
    let mut screen = sandbox.screen(&["glider"]);
    screen.keys("nnnn").sees("Gen 4 ");
    screen
}

#[test]
fn a_mouse_report_or_a_reply_in_two_pieces_is_not_taken_for_keys() {
    let sandbox = Sandbox::new();
    let mut screen = stepped(&sandbox);
    let tails =
        ["[<35;30;20M", "\x1b[<35;30;20M", "\x1b[C", "[?0u", "]11;rgb:0/0/0\x07", "P1$r0q\x1b\\"];
    for tail in tails {
        for delay in [0, 10, 150] {
            screen.send("\x1b");
            sleep(Duration::from_millis(delay));
            screen.send(tail);
        }
    }
    screen.send("\x1b[?");
    sleep(Duration::from_millis(700));
    screen.keys("n").sees("Gen 5  Pop 5 ");
}

#[test]
fn a_click_that_follows_its_esc_late_is_a_click() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys("nnnn").sees("Gen 4 ");
    screen.keys("<Esc>").send("[<0;30;20M\x1b[<0;30;20m").sees("Gen 4  Pop 1 ");
}

#[test]
fn text_pasted_without_brackets_is_a_stamp_or_nothing() {
    let sandbox = Sandbox::new();
    let mut screen = stepped(&sandbox);
    for (text, sign) in [
        ("10o$ 3o!", "Pasted 13 cells"),
        ("\rbo$2bo$3o!", "Pasted 5 cells"),
        ("Code: Select all\rx = 3, y = 1\r3o!\r", "Pasted 3 cells"),
        ("look at 0 of these\rquit now\r", "not a pattern"),
        (".*.\r***\r", "Pasted 4 cells"),
    ] {
        assert!(screen.send(text).sees(sign).contains("Gen 4  Pop 5 "), "{text}");
    }
}

#[test]
fn a_paste_that_never_ends_gives_the_keys_back() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    assert_eq!(screen.send("\x1b[200~3o").keys("<C-q>").ends(), 0);
}

#[test]
fn a_huge_paste_into_a_field_is_cut() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":").paste(&"word ".repeat(2_000_000)).sees("was cut");
    screen.keys("<C-u><Esc>l").sees("Search");
    screen.paste(&"word ".repeat(2_000_000)).sees("Nothing matches");
    screen.keys("<C-u>").loses("Nothing matches");
}

#[test]
fn keys_with_unusual_codes_fire_when_they_are_bound() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    let keys =
        [("Ctrl+H", "\x08"), ("Ctrl+J", "\n"), ("Ctrl+]", "\x1d"), ("Shift+F3", "\x1b[1;2R")];
    for (key, bytes) in keys {
        screen.command(&format!("bindKey(\"{key}\", || say(\"Got \" + \"{key}\"))"));
        screen.send(bytes).sees(&format!("Got {key}"));
    }
    screen.keys(":").send("1 + 23\x084\n").sees("25");
    screen.leave_command_window();
    assert_value(&mut screen, "population()", "0");
}

#[test]
fn a_large_copy_warns_that_the_terminal_may_refuse_it() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["--board", "torus:200x200", "--random", "50"]);
    screen.keys("c").sees("may refuse");
}

#[test]
fn a_dumb_terminal_is_refused_and_one_without_utf8_gets_ascii() {
    let sandbox = Sandbox::new();
    let start = |term: &str| {
        let mut command = sandbox.screen_command(&["gun"]);
        command.env("TERM", term);
        command.env("LC_ALL", "C");
        Terminal::start(command, 80, 25)
    };
    let mut dumb = start("dumb");
    assert_eq!(dumb.ends(), 1);
    dumb.sees("TERM is");
    assert!(!dumb.output().contains('\x1b'));
    let mut old = start("vt100");
    old.sees("Gen 0");
    old.keys("m").sees("Open...");
    assert!(old.output().is_ascii());
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_dialog_keeps_a_name_that_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9.rle");
    std::fs::write(sandbox.path("").join(name), "x = 3, y = 1\n3o!\n").unwrap();
    let mut screen = empty_board(&sandbox);
    screen.keys("<C-o>caf").sees("3 cells");
    screen.keys("<Enter>").sees("Pop 3 ");
    screen.keys("<F10>fa").sees("Save the game as");
    screen.keys("<End><Backspace><Backspace><Backspace>cells<Enter>").sees("Saved");
    assert!(sandbox.path("").join(name).with_extension("cells").exists());
}
