//! The user's own scripts on screen: menus, keys, reloading and the editor.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_cells, empty_board};

const MINE: &str = r#"
menu("&Mine", [
    item("&Two gliders", "Ctrl+G", || { placeGlider(1, 1); placeGlider(10, 1); }),
    separator(),
    item("&Count", || say(`${population()} cells`)).enabled(|| population() > 0),
]);
"#;

#[test]
fn a_script_in_the_users_folder_adds_a_menu_and_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/mine.rhai", MINE);
    let mut screen = empty_board(&sandbox);
    screen.keys("<C-g>").sees("Pop 10");
    screen.keys("<A-m>c").sees("10 cells");
}

#[test]
fn each_menu_goes_when_its_script_is_emptied_and_the_others_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/menus/2-file.rhai", "");
    let mut screen = sandbox.screen_of_size(80, 24, &["zoo"]);
    screen.sees(" System  Edit  Game");
    screen.keys("<A-p>u").sees("GUN.DAT: 48 cells");
    assert_eq!(screen.keys("<C-c>").ends(), 0);
}

#[test]
fn pads_that_do_not_fit_gather_under_the_last() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/mine.rhai", MINE);
    let mut screen = sandbox.screen_of_size(50, 20, &["--board", "torus:80x24"]);
    screen.click_on("»").click_on("Mine").click_on("Two gliders").sees("Pop 10");
}

#[test]
fn a_saved_script_is_reloaded_and_a_broken_one_leaves_the_old_working() {
    let sandbox = Sandbox::new();
    let mut screen = empty_board(&sandbox);
    sandbox.write("home/scripts/mine.rhai", MINE);
    screen.sees("Scripts reloaded");
    sandbox.write("home/scripts/mine.rhai", "// Mine\nbindKy(\"k\", || 1);\n");
    for words in ["mine.rhai:2", "bindKy(\"k\"", "Did you mean bindKey?"] {
        screen.sees(words);
    }
    screen.keys("<Enter><C-g>").sees("Pop 10");
}

#[test]
fn the_editor_gets_the_keyboard_and_the_screen_comes_back() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "editor",
        "echo \"Editing $(basename \"$1\")\"; read -r line; echo \"$line\" >> \"$1\"",
    );
    let mut command = sandbox.screen_command(&["--board", "torus:80x24"]);
    command.env("VISUAL", "sh editor");
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("Gen 0");
    screen.keys("<C-e>my keys<Enter>").sees("Editing my keys.rhai");
    assert!(!screen.screen().alternate_screen());
    screen.keys("bindKey(\"k\", || toggleCell(1, 22));<Enter>").sees("Scripts reloaded");
    assert_cells(screen.keys("k"), &[(1, 22)]);
}

#[test]
fn editing_a_bundled_script_makes_a_copy_that_takes_its_place() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.screen_command(&["--board", "torus:80x24"]);
    command.env("EDITOR", "perl -pi -e s/Help/Aid/");
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("F1 Help");
    screen.keys("<A-o>b").sees("►keys.rhai");
    screen.keys("<Enter>").sees("F1 Aid");
}

#[test]
fn a_scripts_dialog_gives_back_every_kind_of_field() {
    let sandbox = Sandbox::new();
    let script = r#"
        let answer = dialog("Order", [
            textField("who", "&Who", "me"), checkField("fast", "&Fast"),
            radioField("size", "Size", ["S", "L"]), listField("tint", "Tint", ["red", "green"]),
        ]);
        say(`${answer.who} ${answer.fast} ${answer.size} ${answer.tint}`);
    "#;
    sandbox.write("order.rhai", script);
    sandbox
        .screen(&["order.rhai"])
        .keys("you<Tab> <Tab><Down><Tab>g<C-w>")
        .sees("you true L green");
    let mut screen = sandbox.screen(&["order.rhai"]);
    screen
        .click_on("Fast")
        .click_on("( ) L")
        .click_on("green")
        .click_on("OK")
        .sees("me true L green");
}

#[test]
fn wait_for_lets_the_user_play_and_a_click_hook_takes_the_click() {
    let sandbox = Sandbox::new();
    let script =
        "onClick(|x, y| placeGlider(x, y)); waitFor(|| population() == 10); say(\"Two!\");";
    sandbox.write("two.rhai", script);
    sandbox.screen(&["two.rhai"]).click(3, 9).click(13, 9).sees("Two!");
}

#[test]
fn a_failing_hook_stops_the_run_and_names_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("hook.rhai", "placeGlider(1, 1);\nonGeneration(3, || throw \"enough\");\n");
    let mut screen = sandbox.screen(&["hook.rhai"]);
    screen.keys(" ").sees("hook.rhai:2");
    screen.keys("<Enter>").sees("Gen 3  Pop 5  B3/S23  torus:80x24  Paused");
}

#[test]
fn a_change_to_the_rule_in_use_reaches_the_game_and_a_programs_menu_outlasts_the_reload() {
    let sandbox = Sandbox::new();
    let rule = |births| format!("defineRule(\"Mine\", |alive, n| !alive && n == {births});");
    sandbox.write("home/scripts/mine.rhai", rule("2"));
    let mut screen = empty_board(&sandbox);
    screen.command("setRule(\"Mine\"); bindKey(\"k\", || toggleCell(1, 22))").sees("B2/S ");
    sandbox.write("home/scripts/mine.rhai", rule("1 + 3"));
    screen.sees("B4/S ");
    screen.keys("k").sees("Pop 1 ");
}

#[test]
fn a_failing_closure_of_a_menu_is_reported_at_the_start_and_exit_is_no_failure() {
    let sandbox = Sandbox::new();
    sandbox
        .write("home/scripts/bad.rhai", "menu(\"Bad\", [item(\"B\", || 1).enabled(|| nope())]);");
    let mut screen = sandbox.screen(&[]);
    screen.sees("nope()");
    screen.command("panel(\"P\", \"\", [item(\"&Go\", || { clearBoard(); exit() })])").sees("Go");
    screen.keys("g<Enter>").sees("Pop 1 ");
}

#[test]
fn a_whole_name_makes_a_new_script_though_an_old_ones_name_ends_with_it() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/my-extras.rhai", "");
    let mut command = sandbox.screen_command(&["--board", "torus:80x24"]);
    command.env("VISUAL", "true");
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("Gen 0");
    screen.keys("<C-e>extras.rhai<Enter>").sees("Scripts reloaded");
    assert!(sandbox.path("home/scripts/extras.rhai").exists());
}

#[test]
fn a_game_that_fails_to_open_for_a_script_leaves_the_last_session_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("nothing.rhai", "");
    sandbox.screen(&["acorn"]).quit();
    let command = sandbox.screen_command(&["mistyped", "--script", "nothing.rhai"]);
    let mut screen = Terminal::start(command, 80, 25);
    screen.sees("no such file");
    screen.keys("<Enter>").sees("Pop 7 ");
}
