//! Several games on one screen, and several views of one game.

use std::process::Command;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::stalled::signal;
use crate::{assert_value, generation};

const BLOCK: &str = "x = 2, y = 2, rule = B3/S23:T20,8\n2o$2o!\n";
const BLINKER: &str = "x = 3, y = 1, rule = B36/S23:T20,8\n3o!\n";

/// `block.rle`, and beside it `blinker.rle`, which is the active game.
fn two_games(sandbox: &Sandbox, columns: u16, rows: u16) -> Terminal {
    sandbox.write("block.rle", BLOCK);
    sandbox.write("blinker.rle", BLINKER);
    let mut screen = sandbox.screen_of_size(columns, rows, &["block.rle"]);
    open_in_new_window(&mut screen, "blinker.rle");
    screen.sees("Pop 3  B36/S23");
    screen
}

fn open_in_new_window(screen: &mut Terminal, file: &str) {
    screen.keys("<A-f>p").sees("Game to open beside");
    screen.paste(file).keys("<Enter>").loses("Game to open beside");
}

/// Runs a line, and waits for the Command window to go, since the boards move when it does.
#[track_caller]
fn run<'a>(screen: &'a mut Terminal, line: &str) -> &'a mut Terminal {
    screen.command(line).loses(" Command ");
    screen
}

/// Clicks on a window's title, and waits for that game's status line.
#[track_caller]
fn go_to(screen: &mut Terminal, title: &str, status: &str) {
    screen.click_on(&format!(" {title} ")).sees(status);
}

#[test]
fn each_game_has_its_own_rule_history_and_hooks_and_runs_while_another_is_active() {
    for (columns, rows) in [(80, 25), (140, 40)] {
        let sandbox = Sandbox::new();
        let mut screen = two_games(&sandbox, columns, rows);
        let hook = r#"if fileExists("now") { stop(); clearBoard(); say("Cleared") }"#;
        run(&mut screen, &format!("onGeneration(|| {hook})")).keys(" ").sees("Running");
        go_to(&mut screen, "block.rle", "Gen 0  Pop 4  B3/S23");
        sandbox.write("now", "");
        screen.sees("blinker.rle: Cleared");
        assert_value(&mut screen, "canUndo()", "false");
        run(&mut screen, "generate(25)").sees("Gen 25  Pop 4 ");
        go_to(&mut screen, "blinker.rle", "Pop 0  B36/S23");
    }
}

#[test]
fn a_script_that_never_ends_holds_up_no_other_game() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    screen.keys(":").paste("loop {}").keys("<Enter>").sees("Esc Stop");
    go_to(&mut screen, "block.rle", "Pop 4");
    screen.keys(" ").until("a run", |screen| generation(screen) > 2);
    go_to(&mut screen, "blinker.rle", "Esc Stop");
    screen.keys("<Esc>").loses("Esc Stop");
    screen.quit();
}

#[test]
fn a_dialog_from_a_game_that_is_not_active_names_that_game_and_answers_it() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    let hook = r#"if fileExists("now") { stop(); if confirm("Clear it?") { clearBoard() } }"#;
    run(&mut screen, &format!("onGeneration(|| {hook})")).keys(" ").sees("Running");
    go_to(&mut screen, "block.rle", "Pop 4");
    sandbox.write("now", "");
    assert!(screen.sees("Clear it?").contains("From blinker.rle"));
    assert!(screen.keys("y").loses("Clear it?").contains("Pop 4"));
    go_to(&mut screen, "blinker.rle", "Pop 0");
}

#[test]
fn a_panel_is_shown_only_with_its_own_game() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 140, 40);
    run(&mut screen, r#"panel("Notes", "About the blinker")"#).sees("About the blinker");
    go_to(&mut screen, "block.rle", "Pop 4");
    screen.loses("About the blinker");
    go_to(&mut screen, "blinker.rle", "About the blinker");
}

#[test]
fn a_file_that_cannot_be_opened_leaves_no_window() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.rle", "x = 1, y = 1, rule = B9\no!");
    let mut screen = sandbox.screen(&["acorn"]);
    screen.keys(":").paste(r#"openGameWindow(#{ file: "bad.rle" })"#).keys("<Enter>");
    screen.sees("bad.rle:1");
    screen.keys("<Enter>").loses("bad.rle:1");
    screen.leave_command_window();
    assert_value(&mut screen, "openGames()", r#"["Acorn"]"#);
    assert!(!screen.sees("Pop 7").contains("Opening"));
    screen.quit();
}

#[test]
fn a_file_that_never_arrives_holds_up_nothing_and_esc_or_quitting_gives_it_up() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let mut screen = sandbox.screen(&["acorn"]);
    run(&mut screen, r#"bindKey("o", || openGameWindow(#{ file: "pipe" }))"#);
    screen.keys("o").sees("Opening the game");
    screen.keys("<Esc>").loses("Opening");
    screen.keys("o").sees("Opening the game");
    go_to(&mut screen, "Acorn", "Pop 7");
    screen.keys("n").sees("Gen 1 ");
    screen.quit();
}

#[test]
fn edits_through_either_view_land_on_the_right_cells_and_show_in_both() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(140, 40, &["--board", "infinite"]);
    run(&mut screen, "setCell(0, 0, 1); setCursor(0, 0); fitView(-8, -8, 16, 16); setZoom(2)");
    screen.keys("<A-f>v").sees("Untitled:2");
    run(&mut screen, "setZoom(1); setCursor(5, 5)");
    // The one cell is a character wide in the first view, and two in the second.
    let blocks = |screen: &Terminal, count: usize| {
        let shown = |text: &str| crate::places_of('█', text);
        shown(&screen.until("the cells in both views", |text| shown(text).len() == count))
    };
    let places = blocks(&screen, 3);
    let is_lone =
        |&&(x, y): &&(usize, usize)| !places.contains(&(x + 1, y)) && !places.contains(&(x - 1, y));
    let (narrow, wide) = (places.iter().find(is_lone), places.iter().find(|at| !is_lone(at)));
    let (&narrow, &wide) = narrow.zip(wide).unwrap();
    screen.click(wide.0 as u16 + 6, wide.1 as u16 + 1);
    blocks(&screen, 6);
    screen.click(narrow.0 as u16 - 4, narrow.1 as u16 + 2);
    blocks(&screen, 9);
    assert_value(&mut screen, "[isAlive(3, 1), isAlive(-4, 2), zoom()]", "[true, true, 2]");
    go_to(&mut screen, "Untitled:2", "(3,1)");
    screen.keys("<Enter>").sees("Pop 2 ");
    assert_value(&mut screen, "[isAlive(3, 1), zoom()]", "[false, 1]");
    close_box(&mut screen, "Untitled:2");
    assert!(screen.loses("Untitled").contains("Pop 2 "));
    assert_value(&mut screen, "zoom()", "2");
}

/// Clicks on the close box of the window with this title, which has the focus.
fn close_box(screen: &mut Terminal, title: &str) {
    let (column, row) = screen.place_of(title);
    let line: Vec<char> = screen.text().lines().nth(row.into()).unwrap().chars().collect();
    let close = line[..column.into()].iter().rposition(|&character| character == '■').unwrap();
    screen.click(close as u16, row);
}

#[test]
fn closing_asks_about_unsaved_work_and_the_last_game_can_be_brought_back() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    run(&mut screen, "setCell(0, 0, 1)").sees("Pop 4  B36");
    close_box(&mut screen, "blinker.rle");
    screen.sees("never saved");
    screen.keys("c").loses("never saved");
    screen.sees("blinker.rle");
    screen.keys("<A-f>c").sees("never saved");
    screen.keys("d").sees("B3/S23");
    screen.loses("blinker.rle");
    screen.keys("<A-f>c").sees("Pop 0 ");
    screen.keys("u").sees("Pop 4 ");
    screen.quit();
    assert_eq!(sandbox.read("blinker.rle"), BLINKER);
    let mut screen = sandbox.screen(&[]);
    assert_value(&mut screen, "[openGames(), keptGames()]", r#"[["block.rle"], []]"#);
}

#[test]
fn a_game_that_a_script_closes_is_kept_but_not_resumed() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    screen.keys(":").paste("setCell(0, 0, 1); closeGameWindows()").keys("<Enter>").sees("B3/S23");
    screen.paste("closeGameWindows()").keys("<Enter>").sees("Pop 0 ");
    screen.quit();
    let mut screen = sandbox.screen(&[]);
    assert_value(&mut screen, "[openGames(), keptGames().len()]", r#"[["Untitled"], 2]"#);
    screen.keys("<A-f>k").sees("* blinker.rle: Gen 0");
}

#[test]
fn cells_of_many_states_are_pasted_into_another_game_only_if_its_rule_has_those_states() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 140, 40);
    // Only this game knows the rule's name.
    run(&mut screen, r#"defineRule("Mine", 4, |cell| cell.state); setRule("Mine")"#);
    run(&mut screen, "clearBoard(); setCell(1, 1, 3); setCell(2, 1, 1)").keys("c").sees("Copied 2");
    go_to(&mut screen, "block.rle", "Pop 4");
    run(&mut screen, "clearBoard(); setCursor(5, 5)").keys("v").sees("cannot be dropped");
    screen.keys("<Enter>").sees("OK");
    assert!(screen.text().contains("B3/S23 has no state 3"), "{}", screen.text());
    screen.keys("<Enter>").loses("OK");
    run(&mut screen, r#"setRule("/2/4")"#).keys("v<Enter>").sees("Pop 2 ");
    assert_value(&mut screen, "[getCell(5, 5), getCell(6, 5)]", "[3, 1]");
}

#[test]
fn saving_asks_before_it_replaces_what_another_window_saved() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    screen.keys("<A-f>c").sees("Pop 4  B3/S23");
    open_in_new_window(&mut screen, "block.rle");
    screen.sees("block.rle (2)");
    run(&mut screen, "setCell(0, 0, 1)").keys("<C-s>").sees("Saved block.rle");
    let saved = sandbox.read("block.rle");
    screen.keys("<A-f>c").sees("Pop 4  B3/S23");
    run(&mut screen, "clearBoard()").keys("<C-s>").sees("may have been changed");
    assert_eq!(sandbox.read("block.rle"), saved);
    screen.keys("r").sees("kept the old one");
}

#[test]
fn the_theme_and_the_recent_files_are_the_same_in_every_game() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    run(&mut screen, r#"setTheme("amber")"#);
    go_to(&mut screen, "block.rle", "Pop 4");
    assert_value(&mut screen, "[theme(), recentFiles().len()]", r#"["amber", 2]"#);
    screen.keys("<A-f>w").sees("New game in a new window");
    screen.keys("<Enter>").sees("Pop 0 ");
    assert_value(&mut screen, "[theme(), openGames().len()]", r#"["amber", 3]"#);
}

#[test]
fn a_ninth_game_and_a_fifth_view_are_refused() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(140, 40, &["acorn"]);
    screen.keys(":").paste("loop { openViewWindow() }").keys("<Enter>").sees("at most 4 views");
    screen.keys(":").paste("loop { openGameWindow() }").keys("<Enter>").sees("at most 8 games");
    screen.quit();
}

#[test]
fn quitting_or_a_signal_keeps_both_edited_games_and_the_next_start_resumes_them() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    for (edits, ending) in [(1, "TERM"), (2, "quit"), (3, "HUP")] {
        let edit = format!("setCell({}, 0, 1)", 2 * edits);
        let [blinker, block] = [(3, "B36"), (4, "B3/")]
            .map(|(cells, rule)| move |edits: u32| format!("Pop {}  {rule}", cells + edits));
        run(&mut screen, &edit).sees(&blinker(edits));
        go_to(&mut screen, "block.rle", &block(edits - 1));
        run(&mut screen, &edit).sees(&block(edits));
        go_to(&mut screen, "blinker.rle", &blinker(edits));
        match ending {
            "quit" => drop(screen.keys("<C-q>")),
            name => signal(&screen, name),
        }
        assert_eq!(screen.ends(), 0);
        screen = sandbox.screen(&[]);
        screen.sees(&blinker(edits));
    }
    go_to(&mut screen, "block.rle", "Pop 7  B3/");
    assert_value(&mut screen, "[hasUnsavedEdits(), keptGames()]", "[true, []]");
}

#[test]
fn after_a_kill_the_next_start_resumes_both_games() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 80, 25);
    screen.until("both autosaves", |_| sandbox.path("home/sessions/together.txt").exists());
    signal(&screen, "KILL");
    screen.ends();
    let screen = sandbox.screen(&[]);
    screen.until("both games", |text| text.contains("block.rle") && text.contains("blinker.rle"));
}

#[test]
fn a_game_that_never_answers_again_costs_no_game_its_edits() {
    for is_active in [false, true] {
        let sandbox = Sandbox::new();
        let mut screen = two_games(&sandbox, 80, 25);
        run(&mut screen, "setCell(0, 0, 1)").sees("Pop 4  B36");
        // This stands in for a disk that hangs: the list of recent files is read with no way to stop.
        let recent = sandbox.path("home/sessions/recent.txt");
        std::fs::remove_file(&recent).unwrap();
        assert!(Command::new("mkfifo").arg(&recent).status().unwrap().success());
        screen.keys(":").paste(r#"save("blinker.rle")"#).keys("<Enter>").sees("Esc Stop");
        let writer = std::fs::File::options().write(true).open(&recent).unwrap();
        std::fs::remove_file(&recent).unwrap();
        go_to(&mut screen, "block.rle", "Pop 4  B3/");
        run(&mut screen, "setCell(0, 0, 1)").sees("Pop 5  B3/");
        if is_active {
            go_to(&mut screen, "blinker.rle", "Pop 4  B36");
        }
        signal(&screen, "TERM");
        assert_eq!(screen.ends(), 0);
        drop(writer);
        let mut screen = sandbox.screen(&[]);
        screen.until("both games", |text| text.contains("block.rle") && text.contains("blinker"));
        go_to(&mut screen, "block.rle", "Pop 5  B3/");
        go_to(&mut screen, "blinker.rle", "Pop 4  B36");
    }
}

#[test]
fn the_plot_is_shown_only_with_the_game_that_asked_for_it() {
    let sandbox = Sandbox::new();
    let mut screen = two_games(&sandbox, 140, 40);
    run(&mut screen, r#"setViewOption("plot", true); generate(10)"#).sees("Population");
    go_to(&mut screen, "block.rle", "Pop 4");
    screen.loses("Population");
    go_to(&mut screen, "blinker.rle", "Population");
}

#[test]
fn an_editor_runs_its_program_in_the_active_game() {
    let sandbox = Sandbox::new();
    sandbox.write("step.rhai", "generate(2);");
    let mut screen = two_games(&sandbox, 140, 40);
    screen.keys(":").paste(r#"modifyFile("step.rhai")"#).keys("<Enter>").sees("generate(2);");
    screen.keys("<C-d>").sees("Gen 2  Pop 3");
    go_to(&mut screen, "block.rle", "Gen 0  Pop 4");
    screen.click_on(" step.rhai ").keys("<C-d>").sees("Gen 2  Pop 4");
    screen.sees("► block.rle");
    go_to(&mut screen, "blinker.rle", "Gen 2  Pop 3");
}

#[test]
fn saving_a_rule_changes_only_the_games_that_have_it_and_an_error_is_told_once() {
    let sandbox = Sandbox::new();
    let write_rule = |body: &str| {
        let script = format!(r#"defineRule("Mine", |alive, neighbors| {body});"#);
        sandbox.write("home/scripts/rules/mine.rhai", &script);
    };
    write_rule("alive");
    let mut screen = two_games(&sandbox, 80, 25);
    run(&mut screen, r#"setRule("Mine")"#).keys(" ").sees("Running");
    go_to(&mut screen, "block.rle", "Pop 4  B3/S23");
    write_rule("alive && neighbors > 5");
    // The block's eight characters are all that is left, once the blinker has died.
    screen.until("the new rule", |text| crate::places_of('█', text).len() == 8);
    screen.keys("n").sees("Gen 1  Pop 4  B3/S23");
    sandbox.write("home/scripts/broken.rhai", "let = 1;");
    assert!(!screen.sees("broken.rhai:1").contains("From "));
    screen.keys("<Esc>").loses("broken.rhai:1");
    go_to(&mut screen, "blinker.rle", "Pop 0");
}

#[test]
fn each_game_has_its_own_trace_which_activates_it_and_closes_with_it() {
    let sandbox = Sandbox::new();
    sandbox.write("one.rhai", "generate(1);\ngenerate(10);\ngenerate(100);");
    sandbox.write("two.rhai", "generate(2);\ngenerate(20);\ngenerate(200);");
    let mut screen = two_games(&sandbox, 140, 40);
    screen.keys(":").paste(r#"traceScript("one.rhai")"#).keys("<Enter>").sees("1►generate(1)");
    go_to(&mut screen, "block.rle", "Gen 0  Pop 4");
    screen.keys(":").paste(r#"traceScript("two.rhai")"#).keys("<Enter>").sees("1►generate(2)");
    screen.keys("<F8>").sees("Gen 2  Pop 4");
    go_to(&mut screen, "Trace one.rhai", "Gen 0  Pop 3");
    screen.keys("<F8>").sees("Gen 1  Pop 3");
    go_to(&mut screen, "block.rle", "Gen 2  Pop 4");
    screen.keys("<F8>").sees("Gen 22  Pop 4");
    screen.keys("<A-f>c").loses("Trace two.rhai");
    screen.sees("Gen 1  Pop 3");
    screen.quit();
}

#[test]
fn cycling_past_a_board_leaves_the_active_game_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("step.rhai", "generate(2);");
    let mut screen = two_games(&sandbox, 140, 40);
    run(&mut screen, "1").keys("<A-f>t").sees("File to edit");
    screen.paste("step.rhai").keys("<Enter>").sees("generate(2);");
    go_to(&mut screen, "block.rle", "Gen 0  Pop 4");
    screen.keys("<F6>").sees("► blinker.rle");
    screen.keys("<F6><F5>").sees("Gen 2  Pop 4");
    screen.keys("<S-F6>n").sees("Gen 1  Pop 3");
    screen.keys("<F6><F5>").sees("Gen 3  Pop 3");
}

#[test]
fn an_empty_game_takes_the_place_of_a_last_one_that_does_not_open() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let mut screen = sandbox.screen(&["acorn"]);
    run(&mut screen, r#"bindKey("o", || openGameWindow(#{ file: "pipe" }))"#);
    screen.keys("o").sees("Opening the game");
    go_to(&mut screen, "Acorn", "Pop 7");
    screen.keys("<A-f>c").loses("Acorn");
    screen.keys("<Esc>").sees("Pop 0 ");
    screen.quit();
}

#[test]
fn closing_the_only_game_leaves_one_view() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["acorn"]);
    screen.keys("<A-f>v").sees("Acorn:2");
    screen.keys("<A-f>c").sees("The last window stays open");
    screen.loses("■");
    screen.keys("u").sees("Pop 7");
}

#[test]
fn a_paste_that_is_too_large_or_has_another_rule_can_open_as_a_new_game() {
    let sandbox = Sandbox::new();
    sandbox.write("block.rle", BLOCK);
    let mut screen = sandbox.screen_of_size(140, 40, &["block.rle"]);
    screen.paste("30o!").sees("30x1, too large for torus:20x8");
    screen.keys("<Esc>").loses("Open as a new game");
    screen.paste(BLINKER).sees("is for B36/S23, and the rule here is B3/S23");
    screen.keys("p").sees("Pasted 3 cells");
    screen.keys("<Esc>").paste("x = 30, y = 1, rule = B2/S\n30o!").sees("Open as a new game");
    screen.keys("<Enter>").sees("Pop 30  B2/S");
    assert_value(&mut screen, "[openGames().len(), board()]", r#"[2, "infinite"]"#);
    go_to(&mut screen, "block.rle", "Pop 4  B3/S23");
}
