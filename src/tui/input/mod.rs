//! What the user did, in our own terms, and how that is read from the terminal's bytes.
//!
//! `reader` gives bytes to `decoder`, which finds where each sequence ends and asks `sequence`
//! what it means. `burst` then groups characters that came together, and `pasted` tells whether
//! such a group was pasted. Only `reader` touches the terminal or a clock.

mod burst;
mod decoder;
pub mod pasted;
mod reader;
mod sequence;
#[cfg(test)]
mod tests;

pub use burst::BurstDecoder;
pub use reader::{AwaitedReplies, InputReader};
pub use sequence::key_of_character;

use super::surface::ScreenPoint;
use crate::ui_model::Key;

pub const MAX_PASTE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press(Button),
    Drag(Button),
    Release,
    Hover,
    /// A turn of the wheel, which is negative away from the user.
    Wheel(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub gesture: Gesture,
    pub at: ScreenPoint,
    /// The pixels across and down that character, if the terminal tells them.
    pub within: Option<(u16, u16)>,
}

impl Mouse {
    pub fn is_click(&self) -> bool {
        self.gesture == Gesture::Press(Button::Left)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserInput {
    Key(Key),
    Mouse(Mouse),
    /// Pasted text, with `\n` line ends.
    Paste(String),
    /// Characters, tabs and line ends that came faster than anyone types. They are either a paste
    /// that the terminal did not mark, or keys from a program.
    Burst(String),
    /// A paste of more than [`MAX_PASTE_BYTES`], which was thrown away.
    OversizedPaste,
}

impl UserInput {
    /// Pasted text, with whatever line ends the terminal gave it.
    pub fn paste(text: &str) -> UserInput {
        UserInput::Paste(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

/// One thing that the terminal sent.
#[derive(Clone, Debug, PartialEq, Eq)]
enum TerminalEvent {
    /// A character, tab or line end, which may have been typed or pasted.
    Text(char),
    Input(UserInput),
    /// An answer to a query, or any other whole sequence that is neither a key nor the mouse.
    /// It holds the bytes from the ESC on, without a string's terminator.
    Reply(Vec<u8>),
}
