//! Tests of the editor, most of which read "before, keys, after". In their texts `|` is the cursor
//! and `^` the other end of the selection.

mod assistance;
mod editing;
mod random;
mod screen;

use ratatui::buffer::Buffer;

use super::position::{TextPoint, TextSelection};
use super::{Language, TextEditor};
use crate::theme::Theme;
use crate::tui::input::{Button, Gesture, Mouse};
use crate::tui::surface::{Area, ColorDepth, ScreenPoint, Surface};
use crate::tui::widgets::Focus;
use crate::ui_model::{Code, EditorAction, Key, VocabularyEntry};

const SIGNATURES: [&str; 7] = [
    "placeGlider(x, y)",
    "population()",
    "setCell(x, y, state)",
    "cell.state",
    "cell.sum([shape])",
    "cell.count(state)",
    "cell.count(state, shape)",
];

fn editor(marked: &str) -> TextEditor {
    let mut editor = TextEditor::new(&marked.replace(['|', '^'], ""), Language::Rhai);
    let point = |mark: char| {
        let before = marked.split_once(mark)?.0.replace(['|', '^'], "");
        Some(TextPoint::default().after(&before))
    };
    let cursor = point('|').unwrap_or_default();
    editor.buffer.select(TextSelection { anchor: point('^').unwrap_or(cursor), cursor });
    let entry = |signature: &str| VocabularyEntry {
        name: signature.trim_start_matches("cell.").split('(').next().unwrap().into(),
        signature: signature.into(),
        summary: "Does it.".into(),
    };
    editor.set_vocabulary(SIGNATURES.map(entry).into());
    editor
}

/// Types `input`, in which `<Ctrl+Left>` is a key and `<undo>` an action.
fn press(editor: &mut TextEditor, input: &str) {
    for piece in input.split('>') {
        let (typed, name) = piece.split_once('<').unwrap_or((piece, ""));
        typed.chars().for_each(|letter| assert!(editor.key(Key::plain(Code::Char(letter)))));
        match EditorAction::named(name) {
            Some(action) => drop(editor.perform(action)),
            None if name.is_empty() => {}
            None => assert!(editor.key(name.parse().unwrap()), "{name}"),
        }
    }
}

fn marked(editor: &TextEditor) -> String {
    let (lines, selection) = (editor.buffer.lines(), editor.buffer.selection());
    let (whole, range) = (lines.whole(), selection.range());
    let [first, second] = match selection.cursor {
        _ if selection.is_empty() => ["|", ""],
        cursor if cursor == range.start => ["|", "^"],
        _ => ["^", "|"],
    };
    let (before, after) = (whole.start..range.start, range.end..whole.end);
    [&lines.slice(&before), first, &lines.slice(&range), second, &lines.slice(&after)].concat()
}

#[track_caller]
fn check(before: &str, input: &str, after: &str) {
    let mut editor = editor(before);
    press(&mut editor, input);
    assert_eq!(marked(&editor), after, "{input}");
}

/// Draws without colors, and gives the frame and the caret.
fn frame(editor: &mut TextEditor, width: u16, height: u16) -> (Buffer, Option<ScreenPoint>) {
    let (area, theme) = (Area::new(0, 0, width, height), Theme::default());
    let mut buffer = Buffer::empty(area);
    let mut surface = Surface::new(&mut buffer, &theme, ColorDepth::None);
    editor.draw(&mut surface, area, Focus::Here);
    let caret = surface.caret;
    (buffer, caret)
}

/// The rows of a frame, without the spaces at their ends.
fn rows(editor: &mut TextEditor, width: u16, height: u16) -> Vec<String> {
    let (buffer, _) = frame(editor, width, height);
    let row = |y| String::from_iter((0..width).map(|x| buffer[(x, y)].symbol())).trim_end().into();
    (0..height).map(row).collect()
}

fn point(editor: &mut TextEditor, gesture: Gesture, x: u16, y: u16) {
    editor.mouse(Mouse { within: None, gesture, at: ScreenPoint::new(x, y) });
}

fn click(editor: &mut TextEditor, x: u16, y: u16) {
    point(editor, Gesture::Press(Button::Left), x, y);
    point(editor, Gesture::Release, x, y);
}
