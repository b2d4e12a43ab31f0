//! Editor windows: opening, saving, running, and never losing text.

use std::fs;
use std::process::Command;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::stalled::signal;

const SIZES: [(u16, u16); 2] = [(80, 25), (132, 43)];

/// An empty board, and an editor with the focus.
pub fn editing(sandbox: &Sandbox, name: &str, (columns, rows): (u16, u16)) -> Terminal {
    let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:40x20"]);
    modify(&mut screen, name);
    screen
}

/// Opens a file through the File menu, and waits for its text.
pub fn modify(screen: &mut Terminal, name: &str) {
    screen.keys("<A-f>t").sees("File to edit");
    screen.paste(name).keys("<Enter>").sees("F5 Run");
}

fn drafts(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("home/sessions/drafts")).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let drafts = paths.filter(|path| path.extension().is_some_and(|end| end == "json"));
    drafts.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

#[test]
fn a_new_program_works_as_it_is_and_one_key_saves_and_runs_a_change() {
    for (columns, rows) in SIZES {
        let sandbox = Sandbox::new();
        let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:80x24"]);
        screen.keys("<A-o>n").sees("program1.rhai");
        screen.keys("ring<Enter>").sees("placeGlider(");
        screen.keys("<F5>").sees("Running");
        screen.sees("Pop 20 ");
        screen.keys("<C-End>").paste("stop(); clearBoard(); setCell(1, 1, 1);").sees("ring.rhai *");
        screen.keys("<F5>").sees("Pop 1 ");
        screen.loses("ring.rhai *");
        assert!(sandbox.read("home/programs/ring.rhai").ends_with("setCell(1, 1, 1);"));
    }
}

#[test]
fn modify_file_goes_to_a_line_and_raises_a_window_that_has_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "one\ntwo\nthree\n");
    sandbox.write("open.rhai", r#"modifyFile("a.txt"); modifyFile("./a.txt", 3);"#);
    let mut screen = sandbox.screen(&["open.rhai"]);
    screen.sees("three");
    screen.keys("X<C-w>").loses("three");
    assert_eq!(sandbox.read("a.txt"), "one\ntwo\nXthree\n");
    sandbox.script(r#"modifyFile("a.txt")"#).failure(1, "needs a screen");
}

#[test]
fn a_syntax_error_is_marked_as_it_is_typed_and_goes_when_it_is_mended() {
    for size in SIZES {
        let sandbox = Sandbox::new();
        let mut screen = editing(&sandbox, "new.rhai", size);
        screen.keys("let a = ;").sees("Unexpected ';'");
        screen.keys("<Left>1").loses("Unexpected");
        assert!(!sandbox.path("new.rhai").exists());
    }
}

#[test]
fn closing_asks_about_unsaved_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "old\n");
    let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
    screen.keys("1<Esc>").sees("Save the changes to a.txt?");
    screen.keys("c").loses("Save the changes");
    screen.keys("2<Esc>").sees("Save the changes");
    screen.keys("y").loses("12old");
    assert_eq!(sandbox.read("a.txt"), "12old\n");
    modify(&mut screen, "a.txt");
    screen.keys("3<Esc>").sees("Save the changes");
    screen.keys("n").loses("312old");
    screen.quit();
    assert_eq!((sandbox.read("a.txt"), drafts(&sandbox)), ("12old\n".into(), vec![]));
}

#[test]
fn unsaved_text_is_offered_after_a_quit_a_signal_and_a_kill() {
    for ending in ["quit", "TERM", "HUP", "KILL"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.txt", "old\n");
        let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
        screen.keys("kept ").sees("kept old");
        if ending == "KILL" {
            screen.until("a draft", |_| drafts(&sandbox).concat().contains("kept old"));
        }
        if ending == "quit" {
            screen.keys("<C-q>");
        } else {
            let kill = format!("kill -{ending} {}", screen.child.process_id().unwrap());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        screen.ends();
        assert_eq!(sandbox.read("a.txt"), "old\n");
        let mut screen = sandbox.screen(&[]);
        screen.sees("had changes that were not saved");
        screen.keys("<Enter><C-w>").sees("Saved a.txt");
        assert_eq!((sandbox.read("a.txt"), drafts(&sandbox)), ("kept old\n".into(), vec![]));
    }
}

#[test]
fn quitting_asks_about_text_that_no_draft_can_keep() {
    let sandbox = Sandbox::new();
    sandbox.write("home/sessions/drafts", "a file, where the folder should be");
    let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
    screen.keys("x").sees("not being kept");
    screen.keys("<C-q>").sees("Save the changes to a.txt?");
    screen.keys("y").sees("Saved a.txt");
    screen.quit();
    assert_eq!(sandbox.read("a.txt"), "x");
}

#[test]
fn another_programs_change_is_followed_or_asked_about_and_never_replaced_silently() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "first\n");
    let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
    sandbox.write("a.txt", "second\n");
    screen.sees("second");
    screen.keys("my ").sees("my second");
    sandbox.write("a.txt", "third!\n");
    screen.keys("<C-s>").sees("since it was opened here");
    screen.keys("<Enter>").loses("since it was opened here");
    assert_eq!(sandbox.read("a.txt"), "third!\n");
    screen.keys("<C-s>").sees("since it was opened here");
    screen.keys("o").sees("Saved a.txt");
    assert_eq!(sandbox.read("a.txt"), "my second\n");
}

#[test]
fn save_as_asks_before_it_replaces_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("b.txt", "theirs");
    let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
    screen.keys("mine<A-f>a").sees("Save a.txt as");
    screen.keys("b<Enter>").sees("of that name already");
    screen.keys("a").sees("Save a.txt as");
    screen.keys("c<Enter>").sees("Saved c.txt");
    assert_eq!([sandbox.read("b.txt"), sandbox.read("c.txt")], ["theirs", "mine"]);
}

#[test]
fn a_dat_from_dos_keeps_its_line_ends_and_encoding_and_runs_as_a_pattern() {
    let sandbox = Sandbox::new();
    sandbox.write("OLD.DAT", b"\xdb\xdb\r\n\xdb\r\n");
    let mut screen = editing(&sandbox, "OLD.DAT", SIZES[1]);
    screen.keys("X<Enter><F5>").sees("Pop 4 ");
    assert_eq!(fs::read(sandbox.path("OLD.DAT")).unwrap(), b"X\r\n\xdb\xdb\r\n\xdb\r\n");
}

#[test]
fn a_binary_file_and_a_pipe_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rhai", b"\x7fELF\x02\0\0");
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe.rhai")).status().unwrap().success());
    let mut screen = sandbox.screen(&[]);
    for (name, cause) in [("a.rhai", "binary"), ("pipe.rhai", "a pipe")] {
        screen.keys("<A-f>t").paste(name).keys("<Enter>").sees(cause);
        screen.keys("<Enter>").loses(name);
    }
}

#[test]
fn a_signal_rescues_text_that_no_draft_can_keep() {
    let sandbox = Sandbox::new();
    sandbox.write("home/sessions/drafts", "a file, where the folder should be");
    fs::create_dir(sandbox.path("temporary")).unwrap();
    let mut command = sandbox.screen_command(&["acorn"]);
    command.env("TMPDIR", sandbox.path("temporary"));
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("Pop 7");
    modify(&mut screen, "a.txt");
    screen.keys("x").sees("not being kept");
    signal(&screen, "TERM");
    assert_eq!(screen.ends(), 1);
    let rescued = fs::read_dir(sandbox.path("temporary")).unwrap().next().unwrap().unwrap().path();
    // The last output may be read after the program has ended.
    screen.until("the path", |_| screen.output().contains(rescued.to_str().unwrap()));
    assert_eq!(fs::read_to_string(rescued).unwrap(), "x");
}

#[test]
fn save_as_refuses_a_link_to_the_file_of_another_editor() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(sandbox.write("b.txt", "theirs"), sandbox.path("c.txt")).unwrap();
    let mut screen = editing(&sandbox, "b.txt", SIZES[1]);
    modify(&mut screen, "a.txt");
    screen.keys("mine<A-f>a").sees("Save a.txt as");
    screen.keys("c<Enter>").sees("open in another window");
}

#[test]
fn another_programs_change_is_followed_once_the_edits_are_undone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "first\n");
    let mut screen = editing(&sandbox, "a.txt", SIZES[0]);
    screen.keys("x").sees("xfirst");
    sandbox.write("a.txt", "second\n");
    screen.sees("Saving will ask");
    screen.keys("<C-z>").sees("second");
}

#[test]
fn a_new_program_replaces_an_old_one_if_the_user_agrees() {
    let sandbox = Sandbox::new();
    sandbox.write("home/programs/ring.rhai", "// old");
    let mut screen = sandbox.screen(&["acorn"]);
    screen.keys("<A-o>n").sees("program1.rhai");
    screen.keys("ring<Enter>").sees("Overwrite it?");
    screen.keys("y").sees("placeGlider(");
}

#[test]
fn an_editor_keeps_its_keys_with_menus_that_lack_its_items() {
    let sandbox = Sandbox::new();
    let file_menu = r#"menu("&File", [item("&Save", "Ctrl+S", || saveGame())]);"#;
    sandbox.write("home/scripts/menus/2-file.rhai", file_menu);
    sandbox.write("home/scripts/menus/3-edit.rhai", "");
    sandbox.write("a.txt", "line\n");
    let mut screen = sandbox.screen(&["acorn"]);
    screen.keys(":modifyFile(\"a.txt\")<Enter>").sees("F5 Run");
    screen.keys("x<C-z><C-c><C-v><C-s>").sees("Saved a.txt");
    assert_eq!(sandbox.read("a.txt"), "line\nline\n");
}

#[test]
fn an_error_in_a_script_of_every_start_opens_no_dialog_over_the_editor_that_saved_it() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/mine.rhai", "");
    let mut screen = editing(&sandbox, "home/scripts/mine.rhai", SIZES[1]);
    screen.keys("oops;<C-s>").sees("stay as they were");
    screen.keys("more").sees("oops;more");
}
