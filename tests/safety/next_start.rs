//! The next start resumes the game that was played last.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::time::{Duration, SystemTime};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::support::{SESSIONS, add_block, empty_screen};

fn set_time(sandbox: &Sandbox, file: &str, time: SystemTime) {
    File::options().write(true).open(sandbox.path(file)).unwrap().set_modified(time).unwrap();
}

/// Starts with the sandbox as the temporary folder.
fn start(sandbox: &Sandbox, arguments: &str) -> Terminal {
    Terminal::start(sandbox.screen_shell(&format!("exec \"$0\" {arguments}")), 80, 25)
}

fn rescued_files(sandbox: &Sandbox) -> Vec<String> {
    sandbox.names_in("").into_iter().filter(|name| name.starts_with("rescued-")).collect()
}

/// Leaves a rescued acorn, and a plain file in the place of the home.
fn rescue_an_acorn(sandbox: &Sandbox) {
    sandbox.write("home", "a plain file");
    let mut terminal = start(sandbox, "acorn");
    terminal.sees("Pop 7 ");
    assert_eq!(terminal.keys("<C-q>").ends(), 1);
}

#[test]
fn the_blank_board_that_a_script_leaves_does_not_take_the_last_games_place() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["acorn"]).quit();
    for script in ["oops(", "newGame(\"infinite\"); oops()"] {
        sandbox.write("bad.rhai", script);
        let mut terminal = sandbox.screen(&["bad.rhai"]);
        terminal.sees("bad.rhai:1");
        terminal.keys("<Enter>").loses("bad.rhai:1");
        terminal.quit();
        assert_eq!(sandbox.kept_populations(), [7]);
    }
    sandbox.write("quiet.rhai", "");
    let mut terminal = sandbox.screen(&["quiet.rhai"]);
    add_block(&mut terminal, 1);
    terminal.quit();
    sandbox.screen(&[]).sees("Pop 4 ");
}

#[test]
fn an_autosave_dated_in_the_future_does_not_hide_a_later_game() {
    for is_from_the_first_release in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.screen(&["acorn"]).quit();
        set_time(&sandbox, &sandbox.autosaves()[0], SystemTime::now() + Duration::from_secs(3600));
        if is_from_the_first_release {
            fs::remove_file(sandbox.path(&format!("{SESSIONS}/order.txt"))).unwrap();
        }
        let mut terminal = empty_screen(&sandbox);
        add_block(&mut terminal, 1);
        terminal.quit();
        sandbox.screen(&[]).sees("Pop 4 ");
    }
}

#[test]
fn an_order_file_that_cannot_be_written_does_not_keep_an_old_game_first() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["acorn"]).quit();
    sandbox.shell(&format!("chmod a-w {SESSIONS}/order.txt")).success();
    sandbox.screen(&["glider"]).quit();
    sandbox.screen(&[]).sees("Pop 5 ");
}

#[test]
fn a_folder_with_no_order_file_goes_by_the_times_of_its_autosaves() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["acorn"]).quit();
    sandbox.screen(&["glider"]).quit();
    fs::remove_file(sandbox.path(&format!("{SESSIONS}/order.txt"))).unwrap();
    set_time(&sandbox, &sandbox.autosaves()[1], SystemTime::now() - Duration::from_secs(3600));
    sandbox.screen(&[]).sees("Pop 7 ");
}

#[test]
fn a_rescued_game_is_resumed_from_where_it_lies_until_it_can_be_moved_home() {
    let sandbox = Sandbox::new();
    rescue_an_acorn(&sandbox);
    let mut terminal = start(&sandbox, "");
    terminal.sees("Pop 7 ");
    terminal.command("setCell(40, 20, 1)").sees("Pop 8 ");
    assert_eq!((terminal.keys("<C-q>").ends(), rescued_files(&sandbox).len()), (1, 1));
    fs::remove_file(sandbox.path("home")).unwrap();
    let mut terminal = start(&sandbox, "");
    terminal.sees("was rescued");
    terminal.sees("Pop 8 ");
    terminal.quit();
    assert_eq!((sandbox.kept_populations(), rescued_files(&sandbox).len()), (vec![8], 0));
}

#[test]
fn a_rescued_file_that_someone_else_could_have_written_is_left_alone() {
    for is_link in [false, true] {
        let sandbox = Sandbox::new();
        rescue_an_acorn(&sandbox);
        fs::remove_file(sandbox.path("home")).unwrap();
        let file = sandbox.path(&rescued_files(&sandbox)[0]);
        if is_link {
            fs::rename(&file, sandbox.path("elsewhere")).unwrap();
            symlink("elsewhere", &file).unwrap();
        } else {
            fs::set_permissions(&file, fs::Permissions::from_mode(0o666)).unwrap();
        }
        start(&sandbox, "").sees("Space runs the game");
        assert!(file.exists());
    }
}
