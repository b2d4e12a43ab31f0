//! What an editor shows, what the mouse does in it, and how much work a key is.

use ratatui::style::Modifier;

use super::super::TextEditor;
use super::{click, editor, frame, marked, point, press, rows};
use crate::tui::input::{Button, Gesture};
use crate::tui::surface::ScreenPoint;
use crate::ui_model::Problem;

/// The characters that are drawn with a modifier.
fn drawn_with(editor: &mut TextEditor, modifier: Modifier) -> String {
    let (buffer, _) = frame(editor, 30, 8);
    let cells = buffer.content[..30 * 3].iter().filter(|cell| cell.modifier.contains(modifier));
    cells.map(|cell| cell.symbol()).collect()
}

#[test]
fn tabs_wide_and_control_characters_take_their_columns() {
    let mut editor = editor("a\tb\n生e\u{301}|\n\x1b\u{200b}");
    let expected = [
        " 1 a   b       ▲",
        " 2 生 e\u{301}         ■",
        " 3 ^[\\u{200b}  ░",
        "               ▼",
        "            2:4",
    ];
    assert_eq!(rows(&mut editor, 16, 5), expected);
    assert_eq!(frame(&mut editor, 16, 5).1, Some(ScreenPoint::new(6, 1)));
}

#[test]
fn a_long_line_scrolls_to_the_cursor_and_back() {
    let mut editor = editor(&format!("|start{}end", "生".repeat(30_000)));
    press(&mut editor, "<End>");
    assert!(rows(&mut editor, 20, 5)[0].contains("生 end"));
    press(&mut editor, "<Home>");
    assert!(rows(&mut editor, 20, 5)[0].starts_with(" 1 start"));
}

#[test]
fn a_problem_is_marked_and_moves_with_its_text() {
    let mut editor = editor("|a\nlet oops;");
    editor.set_problem(Some(Problem { line: 2, column: 5, message: "it is wrong".into() }));
    press(&mut editor, "<Enter>");
    assert_eq!(drawn_with(&mut editor, Modifier::REVERSED), " 3►oops");
    assert_eq!(rows(&mut editor, 30, 8)[6], " Line 3: it is wrong");
    click(&mut editor, 5, 6);
    assert_eq!(marked(&editor), "\na\nlet |oops;");
    editor.set_problem(None);
    assert_eq!(drawn_with(&mut editor, Modifier::REVERSED), "");
}

#[test]
fn brackets_matches_and_the_selection_show_without_colors() {
    let mut editor = editor("|[ab(), ab, ab]");
    assert_eq!(drawn_with(&mut editor, Modifier::UNDERLINED), "[]");
    press(&mut editor, "<find>b,");
    assert_eq!(drawn_with(&mut editor, Modifier::REVERSED), "b,");
    press(&mut editor, "<Backspace>");
    assert_eq!(drawn_with(&mut editor, Modifier::UNDERLINED), "()bb");
}

#[test]
fn opening_a_comment_recolors_the_lines_below() {
    let mut editor = editor("|\nlet a;\nif");
    assert_eq!(drawn_with(&mut editor, Modifier::BOLD), "letif");
    press(&mut editor, "/*");
    assert_eq!(drawn_with(&mut editor, Modifier::BOLD), "");
}

#[test]
fn clicks_select_a_place_a_word_and_a_line_and_a_drag_selects_between() {
    let mut editor = editor("生命 two\nthree");
    frame(&mut editor, 30, 8);
    for expected in ["生命 t|wo\nthree", "生命 ^two|\nthree", "^生命 two\n|three"] {
        click(&mut editor, 9, 0);
        assert_eq!(marked(&editor), expected);
    }
    point(&mut editor, Gesture::Press(Button::Left), 5, 1);
    point(&mut editor, Gesture::Drag(Button::Left), 6, 0);
    assert_eq!(marked(&editor), "生|命 two\nth^ree");
}

#[test]
fn the_wheel_and_the_scroll_bar_scroll_without_moving_the_cursor() {
    let mut editor = editor(&"x\n".repeat(98));
    let top = |editor: &mut TextEditor| rows(editor, 30, 8)[0][..2].to_owned();
    assert_eq!(top(&mut editor), " 1");
    point(&mut editor, Gesture::Wheel(1), 5, 5);
    assert_eq!(top(&mut editor), " 4");
    click(&mut editor, 29, 0);
    assert_eq!(top(&mut editor), " 3");
    point(&mut editor, Gesture::Press(Button::Left), 29, 1);
    point(&mut editor, Gesture::Drag(Button::Left), 29, 20);
    assert_eq!((top(&mut editor).as_str(), editor.cursor()), ("93", (1, 1)));
    press(&mut editor, "<Right>");
    assert_eq!(top(&mut editor), " 1");
}

#[test]
fn a_key_reads_no_more_lines_of_a_long_text_than_of_a_short_one() {
    let reads = |count: usize| {
        let mut editor = editor(&"setCell(1, 2, 3);\n".repeat(count));
        editor.go_to(count / 2, 1);
        frame(&mut editor, 40, 20);
        editor.buffer.lines().reads.set(0);
        for input in
            ["{", "<Enter>", "s", "<Tab>", "<Enter>", "(", "/*", "<PageDown>", "<undo>", "}"]
        {
            press(&mut editor, input);
            frame(&mut editor, 40, 20);
        }
        editor.buffer.lines().reads.get()
    };
    assert_eq!(reads(10_000), reads(1_200));
}
