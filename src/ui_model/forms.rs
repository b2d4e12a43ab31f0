//! Dialogs as plain data: what a script asks, and what the user answered.

use std::path::PathBuf;
use std::sync::Arc;

use super::editor::{Problem, VocabularyEntry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A warning, or a question about losing work.
    Alert,
}

/// In the label of a field or a button, `&` marks the hot key and `&&` is an ampersand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialog {
    pub title: String,
    pub tone: Tone,
    pub fields: Vec<Field>,
    /// The first is the default. Any of them accepts the dialog; Esc cancels it.
    pub buttons: Vec<String>,
    /// The label of a last button that cancels, if there is one.
    pub cancel: Option<String>,
    /// The button that Esc presses, if it is not to cancel.
    pub escape: Option<usize>,
}

impl Dialog {
    /// A warning or a question, with no title.
    pub fn alert(text: &str, buttons: &[&str], cancel: Option<&str>) -> Self {
        Self {
            title: String::new(),
            tone: Tone::Alert,
            fields: vec![Field::Note(text.into())],
            buttons: buttons.iter().map(|&button| button.into()).collect(),
            cancel: cancel.map(String::from),
            escape: None,
        }
    }
}

/// A part of a dialog, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    /// Text to read. It may have several lines, and is wrapped to fit.
    Note(String),
    Text {
        label: String,
        value: String,
    },
    /// Text of several lines.
    Memo {
        label: String,
        value: String,
        /// The one, from 0, at whose end the caret starts.
        line: Option<usize>,
    },
    Code(CodeField),
    Check {
        label: String,
        value: bool,
    },
    Radio {
        label: String,
        options: Vec<String>,
        chosen: usize,
    },
    /// Options in a box that scrolls.
    List {
        label: String,
        options: Vec<String>,
        chosen: usize,
    },
}

/// A script in an editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeField {
    pub label: String,
    pub value: String,
    /// The one, from 1, at whose end the caret starts.
    pub line: Option<usize>,
    /// It is marked, and the caret starts there instead.
    pub error: Option<Problem>,
    pub vocabulary: Arc<[VocabularyEntry]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    /// An index into [`Dialog::buttons`].
    pub button: usize,
    /// The dialog's fields, as the user left them.
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    /// The front end asks before it gives the name of a file that exists.
    Save,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub purpose: FilePurpose,
    pub prompt: String,
    /// A folder to start in, or a file to suggest.
    pub start: Option<PathBuf>,
    /// The extensions to list, without dots; none means patterns and sessions. When saving, a
    /// name without an extension gets the first.
    pub extensions: Vec<String>,
}

/// A label as it reads, and where in it the hot key starts.
pub fn split_marks(label: &str) -> (String, Option<usize>) {
    let (mut text, mut hot) = (String::new(), None);
    let mut characters = label.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('&', Some('&')) => text.extend(characters.next()),
            ('&', Some(next)) if next.is_alphanumeric() && hot.is_none() => hot = Some(text.len()),
            _ => text.push(character),
        }
    }
    (text, hot)
}

pub fn without_marks(label: &str) -> String {
    split_marks(label).0
}
