//! Tests of the runtime as a screen uses it. What a shell can reach is tested under `tests/`.

mod bundled_rules;
mod closure_grammar;
mod command_words;
mod compiled_rules;
mod console;
mod liveness;
mod menus;
mod record;
mod reference;
mod reloading;
mod user_rules;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tempfile::TempDir;

use super::*;
use crate::game::{Game, Settings};
use crate::pattern::{Board, Position};
use crate::sys::{Folders, Interrupt, Progress};
use crate::ui_model::*;
use crate::workspace::{Document, DocumentHandle, Observer, ScriptFailure};

/// Notes what it is told, and cancels every dialog after doing whatever it was set to do meanwhile.
#[derive(Default)]
struct Listener {
    heard: RefCell<Vec<String>>,
    meanwhile: RefCell<Option<Box<dyn FnOnce()>>>,
}

impl Observer for Listener {
    fn say(&self, text: &str) {
        self.print(text);
    }

    fn warn(&self, text: &str) {
        self.print(text);
    }

    fn progress(&self, _: Option<&mut Game>, _: Option<&Progress>) {}
}

impl Host for Listener {
    fn print(&self, text: &str) {
        self.heard.borrow_mut().push(text.into());
    }

    fn dialog(&self, _: &Dialog) -> Option<Answers> {
        self.meanwhile.take()?();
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

/// A runtime with an empty classic board and a home of its own.
struct Bench {
    runtime: Runtime,
    document: Rc<Document>,
    host: Rc<Listener>,
    home: TempDir,
}

impl Bench {
    fn new() -> Self {
        let game = Game::new(Position::empty(Board::CLASSIC), Settings::default()).unwrap();
        let host = Rc::new(Listener::default());
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path().into());
        let handle = DocumentHandle::new(folders, Interrupt::default());
        let document = Document::new(game, handle, host.clone(), None);
        let runtime = Runtime::new(document.clone(), host.clone());
        Self { runtime, document, host, home }
    }

    #[track_caller]
    fn eval(&self, code: &str) -> String {
        self.runtime.eval(code).unwrap_or_else(|error| panic!("{error}")).unwrap_or_default()
    }

    fn install(&self, name: &str, code: &str) {
        let path = self.home.path().join("scripts").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, code).unwrap();
    }

    fn pad(&self, label: &str) -> Vec<MenuItem> {
        match self.runtime.loaded().menus().0.pads.into_iter().find(|pad| pad.label == label) {
            Some(MenuItem { kind: MenuKind::Submenu(items), .. }) => items,
            _ => Vec::new(),
        }
    }

    fn labels(&self, pad: &str) -> Vec<String> {
        self.pad(pad).into_iter().map(|item| item.label).collect()
    }

    fn perform(&self, command: &MenuAction) {
        let MenuAction::Script(id) = command else { panic!("{command:?} is the screen's") };
        self.runtime.invoke(id).unwrap();
    }

    fn choose(&self, item: &MenuItem) {
        let MenuKind::Command(command) = &item.kind else { panic!("{item:?} does nothing") };
        self.perform(command);
    }

    fn press(&self, key: &str) {
        self.perform(&self.runtime.loaded().menus().0.bindings[&key.parse().unwrap()].command);
    }
}
