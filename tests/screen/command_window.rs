//! The Rhai prompt, and its record of what the user does.

use crate::common::Sandbox;
use crate::common::terminal::LEFT_BUTTON;
use crate::{assert_value, empty_board, generation};

#[test]
fn variables_and_functions_of_several_lines_last() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":let six = 6<Enter>fn times(a, b) {<Enter>a * b<Enter>}<Enter>");
    screen.keys("times(six, 707)<Enter>").sees("4242");
}

#[test]
fn tab_completes_and_f1_explains_a_function() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeG<Tab>").sees("> placeGlider");
    screen.keys("<F1>").sees("placeGlider(x, y");
}

#[test]
fn history_is_kept_between_starts() {
    let sandbox = Sandbox::new();
    let mut first = empty_board(&sandbox);
    first.keys(":1000 + 234<Enter>").sees("1234");
    first.quit();
    sandbox.screen(&[]).keys("<C-F2><Up>").sees("> 1000 + 234");
}

#[test]
fn an_error_is_reported_in_the_window_which_keeps_the_focus() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeGlidr(1, 1)<Enter>").sees("Did you mean placeGlider?");
    screen.keys("placeGlider(1, 1)<Enter>").sees("Pop 5");
}

#[test]
fn esc_stops_an_endless_line_and_undo_takes_it_back_as_one_step() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.keys(":placeGlider(1, 1); placeGlider(9, 1); loop {}<Enter>").sees("Esc Stop");
    screen.keys("<Esc>").sees("Paused");
    screen.keys("population() * 111<Enter>").sees("1110");
    screen.leave_command_window().keys("u").sees("Pop 0");
}

#[test]
fn keys_menus_and_the_mouse_are_echoed_as_commands() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    screen.click(3, 4).keys("n<A-g>ow:");
    for command in ["setCell(3, 4, 1);", "generate();", "setBoard(\"bounded:80x24\");"] {
        screen.sees(command);
    }
}

#[test]
fn save_as_script_replays_the_game_exactly() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&[]);
    screen.keys("n<C-r>30<Enter> ").until("a run", |screen| generation(screen) > 4);
    screen.drag(LEFT_BUTTON, &[(2, 2), (30, 9)]).keys(" <A-p>gn<A-r>h<Enter>nnbhu<A-o>s<Enter>");
    screen.sees("Saved replay.rhai");
    assert_value(&mut screen, "save(\"played.rle\") != ()", "true");
    let replay = ["run", "--script", "home/programs/replay.rhai", "--out", "replayed.rle"];
    sandbox.run(&replay).success();
    assert_eq!(sandbox.read("replayed.rle"), sandbox.read("played.rle"));
}

#[test]
fn what_foxpros_words_do_is_saved_as_rhai_that_replays() {
    let sandbox = Sandbox::new();
    sandbox.write("two more.rhai", "placeGlider(1, 1); placeGlider(70, 1); generate(4);");
    let mut screen = empty_board(&sandbox);
    screen.keys(":use pulsar<Enter>").sees("Pop 48");
    screen.keys("DO two more<Enter>? generation() * 1111<Enter>").sees("4444");
    screen.keys("save(\"played.rle\")<Enter>").leave_command_window();
    screen.keys("<A-o>s<Enter>").sees("Saved replay.rhai");
    let replay = ["run", "--script", "home/programs/replay.rhai", "--out", "replayed.rle"];
    sandbox.run(&replay).success();
    assert_eq!(sandbox.read("replayed.rle"), sandbox.read("played.rle"));
}

#[test]
fn clear_empties_the_window_help_opens_a_page_and_quit_leaves() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["pulsar"]);
    screen.keys(":? 1000 + 234<Enter>").sees("1234");
    assert!(screen.keys("clea<Enter>").loses("1234").contains("Pop 48"));
    for (line, page) in
        [("HELP", "complete a name"), ("help stamps", "Stamps"), ("Help do", "runs name.rhai")]
    {
        screen.keys(line).keys("<Enter>").sees(page);
        screen.keys("<Esc>").loses(page);
    }
    assert_eq!(screen.keys("Quit<Enter>").ends(), 0);
}

#[test]
fn a_script_of_every_start_takes_away_an_item_and_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/mine.rhai", r#"removeItem("File", "Open"); unbindKey("q");"#);
    let mut screen = empty_board(&sandbox);
    screen.keys("q<C-o>n").sees("Gen 1");
    assert!(!screen.keys("<A-f>").sees("Kept games").contains("Open..."));
}

#[test]
fn modify_opens_an_editor_on_a_script_or_on_any_text() {
    let sandbox = Sandbox::new();
    sandbox.write("home/programs/old ring.rhai", "// An old ring.");
    sandbox.write("notes.txt", "Some notes.");
    let mut screen = empty_board(&sandbox);
    screen.keys(":");
    for (line, sign) in [
        ("modi comm old ring", "An old ring."),
        ("MODIFY FILE \"notes\"", "Some notes."),
        ("Modify Command fresh", "fresh.rhai"),
    ] {
        screen.keys(line).keys("<Enter>").sees(sign);
        screen.keys("<Esc>").loses(sign);
    }
}

#[test]
fn set_step_on_stops_a_script_in_trace_until_it_is_set_off() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.rhai", "placeGlider(population() + 1, 1);");
    let mut screen = empty_board(&sandbox);
    screen.keys(":set step on<Enter>do ring<Enter>");
    assert!(screen.sees("placeGlider(population() + 1, 1);").contains("Pop 0"));
    screen.keys("<F5>").sees("Finished");
    screen.leave_command_window().keys("<Esc>").loses("Finished");
    screen.keys(":SET STEP OFF<Enter>DO ring<Enter>").sees("Pop 10");
}
