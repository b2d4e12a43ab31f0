//! F1, the list of keys and the credits.

use crate::common::Sandbox;
use crate::pupil::middle_of;

#[test]
fn f1_opens_the_topic_for_what_is_in_front_of_the_user() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["block"]);
    for (way_there, landmark, topic) in [
        ("", "Paused", "The board"),
        ("<S-Left>", "Paused", "Selections"),
        ("<A-p>b", "drops it", "Stamps"),
        ("<F10>", "System", "Menus"),
        (":", "Command", "Command window"),
        ("<C-o>", "< Cancel >", "Files"),
        ("l", "Search", "The library"),
        ("g", "Go to generation", "Dialogs"),
        (":panel(\"Mine\", 6 * 7 + \"!\")<Enter><Esc>", "42!", "Panels"),
    ] {
        terminal.keys(way_there).sees(landmark);
        terminal.keys("<F1>").sees(&format!("Help: {topic}"));
        terminal.keys("<Esc><Esc>").loses("Help: ");
    }
}

#[test]
fn each_lesson_has_help_of_its_own() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen(&["block"]);
    let openings =
        ["Turn the figure", "Draw anything", "This board has", "A glider is", "A dead edge"];
    for (opening, number) in openings.into_iter().zip(1..) {
        terminal.keys(&format!("<A-s>l{number}")).sees(&format!("{number}. "));
        terminal.sees("< Leave >");
        terminal.keys("<F1>").sees(opening);
        terminal.keys("<Esc>l").loses("< Leave >");
    }
}

#[test]
fn the_keys_that_are_listed_are_those_that_are_bound() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen_of_size(80, 100, &["block"]);
    let step = |screen: String| {
        let row = screen.lines().find(|row| row.contains(" Step  ")).unwrap();
        row.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(step(terminal.keys("<A-s>k").sees("Step back")), "Step n");
    terminal.keys("<Esc>").command(r#"bindKey("j", || generate(), "Step"); bindKey("n", "help")"#);
    assert_eq!(step(terminal.keys("<A-s>k").sees("Your own")), "Step j");
}

#[test]
fn the_system_menu_the_credits_and_the_first_page_of_help_fit_the_usual_terminal() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.screen_of_size(80, 24, &["--board", "infinite"]);
    insta::assert_snapshot!("menu", middle_of(&terminal.keys("<A-s>l").sees("6. Write")));
    terminal.keys("<Left>a");
    insta::assert_snapshot!("about", middle_of(&terminal.sees("Rombouts")));
    terminal.keys("<Esc><F1>");
    insta::assert_snapshot!("help", middle_of(&terminal.sees("Help: The board")));
}
