//! Scripts that run apart from every game and screen, only so that their rules can be learned.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::host::{Entrant, Host, Standing};
use super::runtime::Runtime;
use crate::engine::Resources;
use crate::game::{Game, Settings};
use crate::pattern::{Board, Position};
use crate::rule::{RuleFiles, RuleResolver};
use crate::sys::{Folders, Interrupt, Progress, discard_writes_of_this_thread};
use crate::ui_model::{Answers, Dialog, FileRequest};
use crate::workspace::{Document, DocumentHandle, Observer, ScriptFailure};

/// Knows every rule that a new game would, for a thread that has no document. The thread needs a
/// stack of [`crate::sys::STACK_BYTES`], and can write no file afterwards.
pub fn installed_rules(folders: &Folders, memory: u64) -> Box<dyn RuleResolver> {
    discard_writes_of_this_thread();
    let handle = DocumentHandle::new(folders.clone(), Interrupt::default());
    match silent_runtime(handle, Board::CLASSIC, Resources { threads: 1, memory }) {
        Some((runtime, _)) => Box::new(runtime),
        None => Box::new(RuleFiles::new(folders)),
    }
}

/// The scripts of an empty game that nobody sees.
pub(super) fn silent_runtime(
    handle: DocumentHandle,
    board: Board,
    resources: Resources,
) -> Option<(Runtime, Rc<SilentHost>)> {
    let game = Game::new(Position::empty(board), Settings::using(resources)).ok()?;
    let host = Rc::new(SilentHost::default());
    Some((Runtime::new(Document::new(game, handle, host.clone(), None), host.clone()), host))
}

/// Shows nothing, and cancels every question.
#[derive(Default)]
pub(super) struct SilentHost {
    pub warnings: RefCell<Vec<String>>,
}

impl Observer for SilentHost {
    fn say(&self, _: &str) {}

    fn warn(&self, text: &str) {
        self.warnings.borrow_mut().push(text.into());
    }

    fn progress(&self, _: Option<&mut Game>, _: Option<&Progress>) {}
}

impl Host for SilentHost {
    fn is_dry_run(&self) -> bool {
        true
    }

    fn print(&self, _: &str) {}

    fn dialog(&self, _: &Dialog) -> Option<Answers> {
        None
    }

    fn pick_file(&self, _: &FileRequest) -> Option<PathBuf> {
        None
    }

    fn challenge(
        &self,
        _: &[&dyn Entrant],
        _: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptFailure> {
        Ok(Vec::new())
    }
}
