//! Random input in windows of random sizes.

use super::{editor, frame, point, press};
use crate::sys::test_rng::TestRng;
use crate::tui::input::{Button, Gesture};
use crate::ui_model::{Code, EditorAction, Key, Problem};

const TEXTS: &str =
    "a|b| |cell.|set|{|}|(|)|\"|`|${|/*|*/|//|#\"|\\|1.5e|生|é|\u{301}|İ|👩‍|🇳|\u{200b}|fn f(x)";
const PASTES: [&str; 6] = ["\n", "\r\n", "\t{\n\t}\n", "\x1b[2J\0", "\u{2028}a\u{a0}", ""];
const CODES: [Code; 13] = {
    use Code::*;
    [Enter, Tab, Backspace, Delete, Esc, Left, Right, Up, Down, Home, End, PageUp, PageDown]
};
const GESTURES: [Gesture; 5] = {
    use Gesture::*;
    [Press(Button::Left), Drag(Button::Left), Release, Wheel(-1), Wheel(1)]
};

#[test]
fn any_input_can_be_undone_and_redone_and_leaves_the_cursor_in_view() {
    let (mut rng, rounds) = TestRng::for_fuzzing(40);
    let texts: Vec<&str> = TEXTS.split('|').collect();
    for _ in 0..rounds {
        let original = String::from_iter((0..30).map(|index| match index % 4 {
            0 => rng.pick(&PASTES),
            _ => rng.pick(&texts),
        }));
        let mut editor = editor(&original);
        for _ in 0..200 {
            let [x, y] = [30, 10].map(|limit| rng.below(limit) as u16);
            match rng.below(20) {
                0..6 => press(&mut editor, rng.pick(&texts)),
                6..12 => {
                    let (ctrl, shift) = (rng.below(5) == 0, rng.below(3) == 0);
                    editor.key(Key { ctrl, shift, ..Key::plain(rng.pick(&CODES)) });
                }
                12..15 => drop(editor.perform(rng.pick(EditorAction::ALL).0)),
                15..18 => point(&mut editor, rng.pick(&GESTURES), x, y),
                18 => editor.paste(rng.pick(&PASTES)),
                _ => {
                    let (line, column) = (y.into(), x.into());
                    editor.set_problem(Some(Problem { line, column, message: "生 x".repeat(9) }));
                }
            }
            if rng.below(3) == 0 {
                frame(&mut editor, rng.pick(&[0, 1, 2, 5, 12, 30]), rng.pick(&[0, 1, 2, 4, 10]));
            }
        }
        editor.go_to(rng.below(9), rng.below(40));
        assert!(frame(&mut editor, rng.pick(&[1, 12]), rng.pick(&[1, 4])).1.is_some());

        while editor.buffer.redo() {}
        let edited = editor.text();
        while editor.buffer.undo() {}
        assert_eq!((editor.text(), editor.revision()), (original, 0));
        while editor.buffer.redo() {}
        assert_eq!(editor.text(), edited);
    }
}
