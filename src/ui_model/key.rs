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
    Indistinct(String, String),
    #[error("terminals do not send {0}, so it cannot be bound; choose another key")]
    Unsendable(String),
    #[error("{0} depends on the keyboard; write the character that it types, such as \"!\"")]
    Shifted(String),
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

    /// This key as it arrives from a terminal, which has codes for only some combinations.
    fn as_sent(self) -> Result<Self, KeyError> {
        let with = |character: char| Ok(Key { code: Code::Char(character), ..self });
        let twin = |code: Code| {
            let twin = Key { alt: self.alt && code != Code::Esc, ..Key::plain(code) };
            Err(KeyError::Indistinct(self.to_string(), twin.to_string()))
        };
        match (self.code, self.ctrl, self.shift) {
            (Code::Char('i'), true, _) | (Code::Tab, true, _) => twin(Code::Tab),
            (Code::Char('m'), true, _) => twin(Code::Enter),
            (Code::Char('[' | '3'), true, _) => twin(Code::Esc),
            (Code::Char('8' | '?'), true, _) => twin(Code::Backspace),
            (Code::Char('2' | '@'), true, _) => with(' '),
            (Code::Char('4'), true, _) => with('\\'),
            (Code::Char('5'), true, _) => with(']'),
            (Code::Char('6'), true, _) => with('^'),
            (Code::Char('7' | '/'), true, _) => with('_'),
            (Code::Char('a'..='z' | ' ' | '\\' | ']' | '^' | '_'), true, _) => Ok(self),
            (Code::Char(_), true, _) => Err(KeyError::Unsendable(self.to_string())),
            (Code::Backspace, true, false) => with('h'),
            (Code::Enter | Code::Backspace, true, _) | (Code::Enter | Code::Backspace, _, true) => {
                twin(self.code)
            }
            (Code::Esc, ..) if self != Key::plain(Code::Esc) => twin(Code::Esc),
            _ => Ok(self),
        }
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
        let is_unshifted = |character: char| {
            "0123456789`-=[]\\;',./".contains(character)
                || character.is_lowercase() && !character.is_ascii()
        };
        match key.code {
            Code::Char(character) if key.shift && !key.ctrl && is_unshifted(character) => {
                Err(KeyError::Shifted(key.to_string()))
            }
            _ => key.normalized().as_sent(),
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
    fn keys_that_share_a_code_are_one_key() {
        for (one, other) in
            [("Ctrl+5", "Ctrl+]"), ("Ctrl+/", "Ctrl+_"), ("Ctrl+Backspace", "Ctrl+H")]
        {
            assert_eq!(one.parse::<Key>().unwrap(), other.parse().unwrap());
        }
    }

    #[test]
    fn keys_that_a_terminal_cannot_send_are_refused() {
        let keys = " Hyper+x F99 Ctrl+I Ctrl+ gg Ctrl+Enter Shift+Enter Ctrl+Tab Ctrl+1 Ctrl+. \
            Ctrl+é Ctrl+Alt+M Shift+1 Alt+Esc Shift+Backspace";
        for text in keys.split(' ') {
            assert!(text.parse::<Key>().is_err(), "{text}");
        }
    }
}
