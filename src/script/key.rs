//! Keys as scripts name them: `q`, `Ctrl+O`, `Shift+Left`, `F10`.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Code {
    Char(char),
    Function(u8),
    Enter,
    Tab,
    Backspace,
    Delete,
    Insert,
    Esc,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

/// A key with its modifiers. A character carries its own case, so Shift is never set with one,
/// and with Ctrl or Alt a letter is in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    pub code: Code,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("\"{0}\" is not a key; write one such as \"g\", \"Ctrl+G\", \"Shift+Left\" or \"F5\"")]
    Unknown(String),
    #[error("terminals send {0} as {1}, so it cannot be bound; choose another key")]
    Indistinct(String, &'static str),
}

const NAMES: [(&str, Code); 15] = [
    ("Space", Code::Char(' ')),
    ("Enter", Code::Enter),
    ("Tab", Code::Tab),
    ("Backspace", Code::Backspace),
    ("Delete", Code::Delete),
    ("Insert", Code::Insert),
    ("Esc", Code::Esc),
    ("Left", Code::Left),
    ("Right", Code::Right),
    ("Up", Code::Up),
    ("Down", Code::Down),
    ("Home", Code::Home),
    ("End", Code::End),
    ("PageUp", Code::PageUp),
    ("PageDown", Code::PageDown),
];

impl Key {
    pub const fn plain(code: Code) -> Self {
        Self { ctrl: false, alt: false, shift: false, code }
    }

    pub const fn ctrl(letter: char) -> Self {
        Self { ctrl: true, ..Self::plain(Code::Char(letter)) }
    }

    /// The one spelling of this key.
    pub fn normalized(self) -> Self {
        let Code::Char(character) = self.code else { return self };
        let character = match (self.ctrl || self.alt, self.shift) {
            (true, _) => character.to_ascii_lowercase(),
            (false, true) => character.to_ascii_uppercase(),
            (false, false) => character,
        };
        Self { code: Code::Char(character), shift: false, ..self }
    }

    /// The character that this key types, if it types one.
    pub fn typed(self) -> Option<char> {
        match self.code {
            Code::Char(character) if !self.ctrl && !self.alt => Some(character),
            _ => None,
        }
    }
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        let unknown = || KeyError::Unknown(text.into());
        let mut key = Key::plain(Code::Esc);
        let mut rest = text;
        while let Some((modifier, after)) =
            rest.split_once('+').filter(|(before, _)| !before.is_empty())
        {
            match modifier.trim().to_ascii_lowercase().as_str() {
                "ctrl" | "control" => key.ctrl = true,
                "alt" => key.alt = true,
                "shift" => key.shift = true,
                _ => return Err(unknown()),
            }
            rest = after.trim();
        }
        let mut characters = rest.chars();
        key.code = match (characters.next(), characters.as_str()) {
            (Some(only), "") if !only.is_control() => Code::Char(only),
            (Some('F' | 'f'), digits) if let Ok(number @ 1..=24) = digits.parse() => {
                Code::Function(number)
            }
            _ => {
                NAMES
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(rest))
                    .ok_or_else(unknown)?
                    .1
            }
        };
        let key = key.normalized();
        let twins = [('i', "Tab"), ('m', "Enter"), ('[', "Esc")];
        match twins.iter().find(|(letter, _)| key == Key::ctrl(*letter)) {
            Some((_, twin)) => Err(KeyError::Indistinct(key.to_string(), twin)),
            None => Ok(key),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (is_held, name) in [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            if is_held {
                formatter.write_str(name)?;
            }
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => formatter.write_str(name),
            (_, Code::Char(letter)) if self.ctrl || self.alt => {
                write!(formatter, "{}", letter.to_ascii_uppercase())
            }
            (_, Code::Char(character)) => write!(formatter, "{character}"),
            (_, Code::Function(number)) => write!(formatter, "F{number}"),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_key_prints_as_its_one_name() {
        let spellings = [
            ("ctrl+g", "Ctrl+G"),
            ("Ctrl + G", "Ctrl+G"),
            ("Shift+u", "U"),
            ("+", "+"),
            ("Alt++", "Alt++"),
            (" ", "Space"),
            ("shift+left", "Shift+Left"),
            ("ctrl+f2", "Ctrl+F2"),
            ("f", "f"),
        ];
        for (written, printed) in spellings {
            assert_eq!(written.parse::<Key>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn keys_that_a_terminal_cannot_send_are_refused() {
        for text in ["", "Hyper+x", "F99", "Ctrl+I", "Ctrl+", "gg"] {
            assert!(text.parse::<Key>().is_err(), "{text}");
        }
    }
}
