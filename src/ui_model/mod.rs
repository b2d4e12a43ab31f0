//! Keys, menus, dialogs and windows as plain data. Scripts make them, and the screen shows them.

mod action;
mod desktop;
mod editor;
mod forms;
mod interface;
mod key;
mod menus;
mod trace;
mod windows;

pub use action::{Direction, ScreenAction};
pub use desktop::{WindowAction, WindowKind};
pub use editor::{EditorAction, Problem, VocabularyEntry};
pub use forms::{
    Answers, CodeField, Dialog, Field, FilePurpose, FileRequest, Tone, split_marks, without_marks,
};
pub use interface::{Hint, Interface, Topic};
pub use key::{Code, Key};
pub use menus::{Binding, CommandId, MenuAction, MenuItem, MenuKind, Menus};
pub use trace::TraceAction;
pub use windows::{
    BrowserEntry, Catalog, Page, Panel, PanelEvent, PlotLine, PlotSample, PreviewSource,
};
