//! What a character or a whole escape sequence means, in xterm, rxvt and the Linux console.

use super::{Button, Gesture, Mouse, TerminalEvent, UserInput};
use crate::tui::surface::ScreenPoint;
use crate::ui_model::{Code, Key};

/// The key that sends this character.
pub fn key_of_character(character: char) -> Key {
    match character {
        '\r' => Key::plain(Code::Enter),
        '\t' => Key::plain(Code::Tab),
        '\x1b' => Key::plain(Code::Esc),
        '\x7f' => Key::plain(Code::Backspace),
        '\0' => Key::ctrl(' '),
        '\x01'..='\x1f' => Key::ctrl(char::from(character as u8 + b'@').to_ascii_lowercase()),
        _ => Key::plain(Code::Char(character)),
    }
}

/// The meaning of a whole sequence that starts with `ESC [` or `ESC O`.
pub fn interpret(sequence: &[u8]) -> TerminalEvent {
    let input = match *sequence {
        [_, b'[', b'M', code, column, row] => {
            let [code, column, row] = [code, column, row].map(|byte| byte.wrapping_sub(32).into());
            mouse(&[code, column, row], b'M')
        }
        [_, b'[', b'[', letter @ b'A'..=b'E'] => {
            Some(UserInput::Key(Key::plain(Code::Function(letter - b'A' + 1))))
        }
        [_, b'[', b'<', ref parameters @ .., last @ (b'M' | b'm')] => {
            numbers(parameters).and_then(|numbers| mouse(&numbers, last))
        }
        [_, b'[', ref parameters @ .., last] => {
            numbers(parameters).and_then(|numbers| control_sequence(&numbers, last))
        }
        [_, _, ref parameters @ .., last] => {
            numbers(parameters).and_then(|numbers| single_shift(&numbers, last)).map(UserInput::Key)
        }
        _ => None,
    };
    input.map_or_else(|| TerminalEvent::Reply(sequence.into()), TerminalEvent::Input)
}

/// The parameters without their `:` subparameters, or `None` if one is not a number.
fn numbers(parameters: &[u8]) -> Option<Vec<u32>> {
    let parameters = str::from_utf8(parameters).ok()?.split_terminator(';');
    parameters.map(|parameter| parameter.split(':').next()?.parse().ok()).collect()
}

fn control_sequence(numbers: &[u32], last: u8) -> Option<UserInput> {
    let key = match (numbers, last) {
        (&[code, column, row], b'M') => return mouse(&[code.checked_sub(32)?, column, row], last),
        (&[27, modifiers, code], b'~') | (&[code, modifiers], b'u') => {
            modified(unicode_key(code)?, modifiers)
        }
        (&[code], b'u') => Key::plain(unicode_key(code)?),
        (&[number], b'~') => Key::plain(numbered_key(number)?),
        (&[number, modifiers], b'~') => modified(numbered_key(number)?, modifiers),
        (&[number], b'$') => modified(numbered_key(number)?, SHIFT),
        (&[number], b'^') => modified(numbered_key(number)?, CTRL),
        (&[number], b'@') => Key { shift: true, ..modified(numbered_key(number)?, CTRL) },
        ([], b'a'..=b'd') => modified(lettered_key(last.to_ascii_uppercase())?, SHIFT),
        ([], b'Z') => modified(Code::Tab, SHIFT),
        (&[1, modifiers], b'Z') => Key { shift: true, ..modified(Code::Tab, modifiers) },
        // F3 with a modifier looks like a report of the cursor in the first row.
        (&[1, 1 | 9..], b'R') => return None,
        ([] | [1], _) => Key::plain(lettered_key(last)?),
        (&[1, modifiers], _) => modified(lettered_key(last)?, modifiers),
        _ => return None,
    };
    Some(UserInput::Key(key))
}

fn single_shift(numbers: &[u32], last: u8) -> Option<Key> {
    Some(match (numbers, last) {
        ([], b'M') => Key::plain(Code::Enter),
        ([], b'a'..=b'd') => modified(lettered_key(last.to_ascii_uppercase())?, CTRL),
        ([], _) => Key::plain(lettered_key(last)?),
        (&[.., modifiers], _) => modified(lettered_key(last)?, modifiers),
    })
}

const SHIFT: u32 = 2;
const CTRL: u32 = 5;

/// `modifiers` is one more than a sum of Shift 1, Alt 2, Ctrl 4 and Meta 8.
fn modified(code: Code, modifiers: u32) -> Key {
    let has = |bits: u32| modifiers.saturating_sub(1) & bits != 0;
    Key { shift: has(1), alt: has(2 | 8), ctrl: has(4), code }.normalized()
}

fn unicode_key(code: u32) -> Option<Code> {
    char::from_u32(code).map(|character| key_of_character(character).code)
}

fn lettered_key(letter: u8) -> Option<Code> {
    Some(match letter {
        b'A' => Code::Up,
        b'B' => Code::Down,
        b'C' => Code::Right,
        b'D' => Code::Left,
        b'F' => Code::End,
        b'H' => Code::Home,
        b'P'..=b'S' => Code::Function(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered_key(number: u32) -> Option<Code> {
    const FUNCTION_KEYS: [u32; 24] = [
        11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34, 42, 43, 44,
        45,
    ];
    Some(match number {
        1 | 7 => Code::Home,
        2 => Code::Insert,
        3 => Code::Delete,
        4 | 8 => Code::End,
        5 => Code::PageUp,
        6 => Code::PageDown,
        _ => Code::Function(FUNCTION_KEYS.iter().position(|&known| known == number)? as u8 + 1),
    })
}

/// The code holds the button in its lowest two bits, then Shift, Alt, Ctrl, motion and wheel.
fn mouse(numbers: &[u32], last: u8) -> Option<UserInput> {
    let &[code, column, row] = numbers else { return None };
    let (is_modified, is_moving) = (code & 0b1_1100 != 0, code & 32 != 0);
    let button = match code & 3 {
        // A trackpad has no easy right drag.
        0 if is_modified => Some(Button::Right),
        0 => Some(Button::Left),
        1 => Some(Button::Middle),
        2 => Some(Button::Right),
        _ => None,
    };
    let gesture = match (code >> 6, button) {
        (0, Some(button)) if is_moving => Gesture::Drag(button),
        (0, None) if is_moving => Gesture::Hover,
        (0, Some(button)) if last == b'M' => Gesture::Press(button),
        (0, _) => Gesture::Release,
        (1, _) if is_moving => Gesture::Hover,
        (1, _) if code & 2 == 0 => Gesture::Wheel(if code & 1 == 0 { -1 } else { 1 }),
        _ => return None,
    };
    let from_zero = |number: u32| u16::try_from(number.saturating_sub(1)).ok();
    Some(UserInput::Mouse(Mouse {
        gesture,
        at: ScreenPoint::new(from_zero(column)?, from_zero(row)?),
        within: None,
    }))
}
