//! The game on the screen comes back, however the last run ended.

use std::fs;
use std::io::Read;
use std::time::Duration;

use portable_pty::{PtySize, native_pty_system};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::support::{SESSIONS, add_block, empty_screen, signal, wait_for};

/// Leaves a slot with two blocks in its latest session, and one in the session before.
fn play_twice(sandbox: &Sandbox) -> String {
    let mut terminal = empty_screen(sandbox);
    add_block(&mut terminal, 1);
    terminal.quit();
    let [latest] = &sandbox.autosaves()[..] else { panic!("one run makes one slot") };
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Pop 4 ");
    add_block(&mut terminal, 2);
    terminal.quit();
    latest.clone()
}

#[test]
fn a_signal_to_end_keeps_the_last_edit_and_gives_the_terminal_back() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    for (blocks, name) in (1..).zip(["TERM", "HUP", "INT"]) {
        add_block(&mut terminal, blocks);
        signal(name, terminal.child.process_id().unwrap());
        assert_eq!(terminal.ends(), 0);
        wait_for("the usual screen", || !terminal.screen().alternate_screen());
        terminal = sandbox.screen(&[]);
        terminal.sees(&format!("Pop {} ", 4 * blocks));
    }
    assert_eq!(sandbox.autosaves().len(), 1);
}

#[test]
fn a_terminal_that_vanishes_ends_the_process_and_the_next_start_resumes() {
    // A shell that ignores the hangup does not pass it on, so foxlife must notice by itself.
    let without_signal = "trap '' HUP; \"$0\" play.rhai; exit $?";
    let busy = "placeGlider(1, 1); generate(); loop {}";
    for (line, script) in [
        ("exec \"$0\" play.rhai", "placeGlider(1, 1); generate(); start()"),
        (without_signal, "placeGlider(1, 1); generate(); start()"),
        (without_signal, busy),
        (without_signal, "placeGlider(1, 1); generate(); ask(\"Well?\")"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("play.rhai", script.replace("();", "(); writeText(\"ready\", \"\");"));
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(sandbox.screen_shell(line)).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
        wait_for("the script", || sandbox.path("ready").exists());
        drop(pair);
        wait_for("the process to end", || child.try_wait().unwrap().is_some());
        assert!(!sandbox.screen(&[]).sees("Pop 5 ").contains("Gen 0 "), "{script}");
    }
}

#[test]
fn a_kill_loses_only_what_came_after_the_last_autosave() {
    let sandbox = Sandbox::new();
    let mut terminal = empty_screen(&sandbox);
    add_block(&mut terminal, 1);
    let is_kept = |file: &String| sandbox.population_of(file) == 4;
    wait_for("an autosave", || sandbox.autosaves().iter().any(is_kept));
    signal("KILL", terminal.child.process_id().unwrap());
    terminal.ends();
    sandbox.screen(&[]).sees("Pop 4 ");
}

#[test]
fn a_kill_at_any_moment_of_an_autosave_leaves_every_session_whole() {
    let sandbox = Sandbox::new();
    sandbox.screen(&["--random", "50", "--seed", "1", "--board", "torus:2048x2048"]).quit();
    let [latest] = &sandbox.autosaves()[..] else { panic!("one run makes one slot") };
    let population = sandbox.population_of(latest);
    for round in 0..6 {
        let mut terminal = sandbox.screen(&[]);
        terminal.sees("torus:2048");
        terminal.keys("<C-q>");
        std::thread::sleep(Duration::from_millis(round * round));
        // It may have ended already, but until it is waited for its number is still its own.
        signal("KILL", terminal.child.process_id().unwrap());
        terminal.ends();
        for name in sandbox.names_in(SESSIONS).iter().filter(|name| name.ends_with(".foxlife")) {
            assert_eq!(sandbox.population_of(&format!("{SESSIONS}/{name}")), population);
        }
        assert!(sandbox.path(latest).exists());
    }
}

#[test]
fn two_copies_at_once_each_keep_their_own_game() {
    let sandbox = Sandbox::new();
    play_twice(&sandbox);
    let mut first = sandbox.screen(&[]);
    first.sees("Pop 8 ");
    let mut second = sandbox.screen(&[]);
    second.sees("This is a copy");
    add_block(&mut first, 3);
    add_block(&mut second, 3);
    add_block(&mut second, 4);
    second.quit();
    first.quit();
    let kept = sandbox.autosaves();
    assert_eq!(Vec::from_iter(kept.iter().map(|file| sandbox.population_of(file))), [12, 16]);
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Pop 12 ");
    terminal.keys("<F10>fr").sees("Gen 0, Pop 16");
}

#[test]
fn a_damaged_autosave_is_set_aside_and_the_one_before_is_offered() {
    let sandbox = Sandbox::new();
    let latest = play_twice(&sandbox);
    let damaged = sandbox.read(&latest)[..100].to_string();
    sandbox.write(&latest, &damaged);
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Restore the autosave before it?");
    terminal.keys("y").sees("Pop 4 ");
    terminal.quit();
    assert_eq!(sandbox.read(&format!("{latest}.damaged")), damaged);
    assert_eq!(sandbox.autosaves(), [latest]);
}

#[test]
fn the_one_before_survives_a_question_that_is_never_answered() {
    let sandbox = Sandbox::new();
    sandbox.write(&play_twice(&sandbox), "");
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Restore the autosave before it?");
    signal("HUP", terminal.child.process_id().unwrap());
    terminal.ends();
    sandbox.screen(&[]).sees("Pop 4 ");
}

#[test]
fn when_both_autosaves_are_damaged_both_are_set_aside_and_a_new_game_starts() {
    let sandbox = Sandbox::new();
    let latest = play_twice(&sandbox);
    sandbox.write(&latest, "one");
    sandbox.write(&latest.replace(".foxlife", ".previous.foxlife"), "two");
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Restore the autosave before it?");
    terminal.keys("y").sees(".2.damaged");
    terminal.keys("<Enter>").sees("Space runs the game");
    let asides = ["damaged", "2.damaged"].map(|end| sandbox.read(&format!("{latest}.{end}")));
    assert_eq!(asides, ["one", "two"]);
}

#[test]
fn an_autosave_from_a_newer_version_is_refused_by_name_and_left_untouched() {
    let sandbox = Sandbox::new();
    let (file, newer) = (format!("{SESSIONS}/auto-1-1.foxlife"), "foxlife session 7\n?\n");
    sandbox.write(&file, newer);
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("newer");
    terminal.keys("<Enter>").sees("Space runs the game");
    terminal.quit();
    assert_eq!((sandbox.read(&file).as_str(), sandbox.autosaves().len()), (newer, 2));
}

#[test]
fn old_games_make_room_unless_they_have_unsaved_edits_or_are_from_a_newer_version() {
    let sandbox = Sandbox::new();
    for number in 10..25 {
        let version = if number == 11 { 99 } else { 1 };
        let state = if number == 10 { "unsaved" } else { "saved" };
        let stem = format!("{SESSIONS}/auto-0{number}");
        sandbox.write(&format!("{stem}.foxlife"), format!("foxlife session {version}\n"));
        sandbox.write(&format!("{stem}.txt"), format!("{state}\nA game\n"));
    }
    empty_screen(&sandbox).quit();
    let kept = sandbox.autosaves();
    let has = |number: u8| kept.contains(&format!("{SESSIONS}/auto-0{number}.foxlife"));
    assert_eq!(([10, 11, 12, 15, 16].map(has), kept.len()), ([true, true, false, false, true], 12));
}

#[test]
fn on_a_full_disk_the_user_is_told_and_both_autosaves_stay_as_they_were() {
    let sandbox = Sandbox::new();
    let latest = play_twice(&sandbox);
    let files = [latest.replace(".foxlife", ".previous.foxlife"), latest];
    let before = files.each_ref().map(|file| sandbox.read(file));
    let mut terminal = Terminal::start(sandbox.screen_shell("ulimit -f 0; exec \"$0\""), 80, 25);
    terminal.sees("not being kept");
    assert_eq!(terminal.keys("<C-q>").ends(), 1);
    terminal.sees("could not be kept");
    assert_eq!(files.map(|file| sandbox.read(&file)), before);
}

#[test]
fn with_no_place_for_autosaves_the_game_is_rescued_to_the_temporary_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "a plain file");
    let mut terminal = Terminal::start(sandbox.screen_shell("exec \"$0\" acorn"), 200, 25);
    terminal.sees("not being kept");
    assert_eq!(terminal.keys("<C-q>").ends(), 1);
    let rescued = sandbox.names_in("").pop().unwrap();
    terminal.sees(&rescued);
    assert_eq!(sandbox.population_of(&rescued), 7);
}

#[test]
fn a_folder_of_autosaves_that_is_deleted_in_mid_game_is_made_again() {
    let sandbox = Sandbox::new();
    play_twice(&sandbox);
    let mut terminal = sandbox.screen(&[]);
    terminal.sees("Pop 8 ");
    fs::rename(sandbox.path(SESSIONS), sandbox.path("trash")).unwrap();
    add_block(&mut terminal, 3);
    terminal.quit();
    sandbox.screen(&[]).sees("Pop 12 ");
}

#[test]
fn a_suspension_in_the_middle_of_an_autosave_does_not_put_off_the_next() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["--random", "50", "--board", "torus:1024x1024"]);
    terminal.keys(" ");
    let process = terminal.child.process_id().unwrap();
    let is_saving = || sandbox.names_in(SESSIONS).iter().any(|name| name.ends_with(".outgoing"));
    wait_for("a stop in the middle of an autosave", || {
        is_saving() && {
            signal("STOP", process);
            is_saving() || {
                signal("CONT", process);
                false
            }
        }
    });
    // Fifty times this is longer than a test waits.
    std::thread::sleep(Duration::from_secs(2));
    signal("CONT", process);
    wait_for("that autosave to end", || !is_saving());
    let latest = sandbox.path(&sandbox.autosaves()[0]);
    let kept = fs::read(&latest).unwrap();
    wait_for("the next autosave", || fs::read(&latest).unwrap() != kept);
}
