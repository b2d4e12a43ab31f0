//! Moving, typing, indenting, undoing and the clipboard.

use super::super::{EditorResponse, Language, TextEditor};
use super::{check, editor, marked, press};
use crate::tui::input::pasted::is_paste_in_editor;
use crate::ui_model::EditorAction;

#[test]
fn the_cursor_moves_by_words_and_selects_with_shift() {
    check("|let a_1 = go(2);", "<Ctrl+Right><Ctrl+Shift+Right>", "let^ a_1| = go(2);");
    check("go(2);\n|x", "<Ctrl+Left><Ctrl+Left>", "go(2|);\nx");
    check("a^bc|d", "<Left>", "a|bcd");
    check("  ab|", "<Home>", "  |ab");
    check("  ab|", "<Home><Shift+Home>", "|  ^ab");
    check("a|\nb", "<select-all>x", "x|");
    check("one two|", "<Alt+Backspace>", "one |");
}

#[test]
fn up_and_down_keep_their_column_past_short_lines_tabs_and_wide_characters() {
    check("abcd|e\n\n生命游戏", "<Down><Down>", "abcde\n\n生命|游戏");
    check("\tx|y\nabcdefg", "<Down>", "\txy\nabcde|fg");
}

#[test]
fn a_character_and_its_combining_marks_are_one() {
    check("|e\u{301}x", "<Right>", "e\u{301}|x");
    check("a👩‍👩‍👧|", "<Backspace>", "a|");
    check("|e\u{301}x", "<Delete>", "|x");
}

#[test]
fn enter_indents_and_a_closing_bracket_goes_back() {
    check("|", "if a {<Enter>b;<Enter><Enter>}", "if a {\n    b;\n\n}|");
    check("  f(x, {|})", "<Enter>", "  f(x, {\n      |\n  })");
    check("\tif a {|", "<Enter>", "\tif a {\n\t\t|");
    check("a // {|", "<Enter>", "a // {\n|");
    check("{\n  \"{\"\n      |", "}", "{\n  \"{\"\n}|");
    check("{ `\n    |\n`", "}", "{ `\n    }|\n`");
    check("  |  a", "<Enter>", "\n  |  a");
    check("      |a", "<Backspace>", "    |a");
}

#[test]
fn in_a_pattern_file_spaces_and_brackets_are_only_characters() {
    let mut editor = TextEditor::new("", Language::Plain);
    press(&mut editor, "    <Backspace>{<Enter>}<comment>");
    assert_eq!(editor.text(), "   {\n   # }");
}

#[test]
fn tab_indents_the_selected_lines_and_shift_tab_takes_that_back() {
    check("^a\n\nb\n|c", "<Tab>", "^    a\n\n    b\n|c");
    check("  ^a\n\tb\n      c|", "<Shift+Tab>", "^a\nb\n  c|");
    check("a;|b", "<Tab>", "a;  |b");
}

#[test]
fn comments_toggle_at_the_least_indentation() {
    check("  a^\n\n    // b|", "<comment>", "  // a^\n\n  //   // b|");
    check("  a^\n\n    // b|", "<comment><comment>", "  a^\n\n    // b|");
}

#[test]
fn undo_takes_back_a_word_a_run_of_erasing_or_a_command_at_a_time() {
    check("|", "one two three<undo>", "one two|");
    check("|", "one two<undo><undo><undo><redo>", "one|");
    check("|", "ab<Left>c<undo>", "a|b");
    check("|", "abc<Backspace><Backspace><undo>", "abc|");
    check("^one|", "two<undo>", "^one|");
    check("^a\nb|", "<Tab><comment><undo>", "^    a\n    b|");
    check("|", "a<undo>b<redo>", "b|");
}

#[test]
fn a_revision_comes_back_with_its_text_and_never_with_another() {
    let mut editor = editor("|");
    let mut revision_after = |input: &str| {
        press(&mut editor, input);
        editor.revision()
    };
    let [a, ab, undone, redone, other] =
        ["a", "b", "<undo>", "<redo>", "<undo>c"].map(&mut revision_after);
    assert_eq!((undone, redone), (0, ab));
    assert!(0 < a && a < ab && ab < other);
    assert_eq!(revision_after("<outdent><Delete>"), other);
}

#[test]
fn a_paste_stays_as_it_is_and_is_one_step() {
    let mut editor = editor("    ^x|");
    editor.paste("if a {\n\tcell.\n  }");
    assert_eq!(marked(&editor), "    if a {\n\tcell.\n  }|");
    press(&mut editor, "<undo>");
    assert_eq!(marked(&editor), "    ^x|");
}

#[test]
fn characters_that_come_at_once_are_a_paste_if_typing_them_would_change_them() {
    for pasted in ["a {\rb", "a\tb", "    a;\r", "placeGlider(10, 10); generate(100);"] {
        assert!(is_paste_in_editor(pasted), "{pasted}");
    }
    for typed in ["if a {\r", "pla\t", "\r\r", "   ", "aé"] {
        assert!(!is_paste_in_editor(typed), "{typed}");
    }
}

#[test]
fn the_clipboard_is_shared_by_editors_and_takes_the_line_if_nothing_is_selected() {
    assert_eq!(
        editor("a^b\nc|d").perform(EditorAction::Copy),
        EditorResponse::Copied("b\nc".into())
    );
    check("|", "<paste>", "b\nc|");
    check("on|e\ntwo\n", "<cut><Down><paste>", "two\none\n|");
    assert_eq!(editor("|").perform(EditorAction::Save), EditorResponse::Unhandled);
}
