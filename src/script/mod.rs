//! The Rhai verbs and the rule compiler. A front end is reached only through [`Host`].

mod forms;
mod host;
mod key;

pub use forms::{Answers, Dialog, Field, FilePurpose, FileRequest, Tone};
pub use host::{Host, Preferences, Progress};
pub use key::{Code, Key};
