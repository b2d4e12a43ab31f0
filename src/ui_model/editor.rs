//! What a text editor is asked to do, and what it is told about the script in it.

macro_rules! editor_actions {
    ($($action:ident $name:literal,)*) => {
        /// What a menu item or a key asks of the editor that has the focus.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum EditorAction { $($action),* }

        impl EditorAction {
            /// Each action with the name that follows `editor-` in scripts.
            pub const ALL: &[(EditorAction, &str)] = &[$((EditorAction::$action, $name)),*];
        }
    };
}

editor_actions! {
    Undo "undo",
    Redo "redo",
    Cut "cut",
    Copy "copy",
    Paste "paste",
    SelectAll "select-all",
    Find "find",
    FindNext "find-next",
    FindPrevious "find-previous",
    Replace "replace",
    ReplaceAll "replace-all",
    GoToLine "go-to-line",
    GoToBracket "go-to-bracket",
    GoToProblem "go-to-problem",
    Indent "indent",
    Outdent "outdent",
    Comment "comment",
    Complete "complete",
    Save "save",
    SaveAs "save-as",
    SaveAndClose "save-and-close",
    Run "run",
    Trace "trace",
}

impl EditorAction {
    pub fn named(name: &str) -> Option<EditorAction> {
        Self::ALL.iter().find(|(_, known)| *known == name).map(|(action, _)| *action)
    }
}

/// A mistake in a script. Its line and its column count from 1, the column in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// A function or property that scripts can use, as completion offers it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VocabularyEntry {
    /// What is typed, such as `count`.
    pub name: String,
    /// How it is used, such as `setCell(x, y)`, or `cell.count(state)` for a member of `cell`.
    pub signature: String,
    pub summary: String,
}
