//! One open game, with its view, hooks, pace, file and autosave.
//!
//! A hook or a script may call any method while another is running, so nothing here stays borrowed
//! across a call to one. Opening is in `launch`, advancing in `advance`, and saving in `files`.

use std::cell::{RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use super::Preferences;
use super::autosave::Occasion;
use super::error::DocumentError;
use super::handle::DocumentHandle;
use super::hooks::Hooks;
use super::observer::Observer;
use super::pace::Pace;
use super::storage::Storage;
use crate::engine::Resources;
use crate::game::Game;
use crate::pattern::Position;
use crate::sys::{Progress, Task, Uncounted};

/// The preference in which a session notes how many hooks its game had.
pub(super) const HOOKS: &str = "hooks";

/// It stays on the thread that made it, where its scripts run too.
pub struct Document {
    pub handle: DocumentHandle,
    pub hooks: Hooks,
    /// Only a document on a screen has a file of its own and an autosave.
    pub storage: Option<Storage>,
    /// What all the open games may use together. See [`Document::share_of_resources`].
    pub resources: Resources,
    /// The text by which the rule was last chosen.
    pub chosen_rule: RefCell<String>,
    /// The folder of the file that was opened last, where its `.rule` files may be.
    pub pattern_folder: RefCell<PathBuf>,
    game: RefCell<Game>,
    task: Task,
    pub(super) observer: Rc<dyn Observer>,
    /// `None` while the game is paused.
    pub(super) pace: RefCell<Option<Pace>>,
    pub(super) awaited_rule: RefCell<Option<AwaitedRule>>,
    /// Without a screen there is no view, so a session's preferences are saved as they were read.
    pub(super) opened_preferences: RefCell<Preferences>,
}

/// A rule that the game asked for by name, and that a script may yet define.
pub(super) struct AwaitedRule {
    pub name: String,
    /// Why the game has only a placeholder, if it has. It must not then advance or be saved.
    pub why_missing: Option<String>,
}

/// The game, borrowed. What it allocates meanwhile does not count against a script's memory.
pub struct GameGuard<'a> {
    game: RefMut<'a, Game>,
    _uncounted: Uncounted,
}

impl Document {
    pub fn new(
        game: Game,
        handle: DocumentHandle,
        observer: Rc<dyn Observer>,
        storage: Option<Storage>,
    ) -> Rc<Self> {
        Rc::new_cyclic(|document: &Weak<Self>| {
            let document = document.clone();
            let task = Task::new(&handle.interrupt).reporting_to(move |progress| {
                document.upgrade().inspect(|document| document.report(progress));
            });
            Self {
                handle,
                hooks: Hooks::default(),
                storage,
                resources: game.settings().resources,
                chosen_rule: RefCell::default(),
                pattern_folder: RefCell::new(".".into()),
                game: game.into(),
                task,
                observer,
                pace: RefCell::default(),
                awaited_rule: RefCell::default(),
                opened_preferences: RefCell::default(),
            }
        })
    }

    /// Borrows the game, and panics if it is borrowed already. Let go of it before calling a hook,
    /// a script or another method of the document.
    pub fn game(&self) -> GameGuard<'_> {
        GameGuard { game: self.game.borrow_mut(), _uncounted: Uncounted::begin() }
    }

    /// The game, unless it is borrowed already.
    pub fn try_game(&self) -> Option<GameGuard<'_>> {
        let game = self.game.try_borrow_mut().ok()?;
        Some(GameGuard { game, _uncounted: Uncounted::begin() })
    }

    /// The context for long work on this document, which reports to its observer.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// What this game may use, given the others that are open.
    pub fn share_of_resources(&self) -> Resources {
        self.handle.games.share_of(self.resources)
    }

    /// Holds the game's engine to its share, which changes as other games open and close. A board
    /// that is too large for the new share keeps the memory that it has.
    pub fn adjust_memory_share(&self) {
        let (share, mut game) = (self.share_of_resources(), self.game());
        if game.settings().resources != share {
            let _ = game.set_resources(share);
        }
    }

    /// A copy of the game as it stands, once it has its rule.
    pub fn present(&self) -> Result<Position, DocumentError> {
        self.require_rule()?;
        Ok(self.game().position().clone())
    }

    /// Fails if the game is still waiting for a script to define its rule.
    pub fn require_rule(&self) -> Result<(), DocumentError> {
        match self.awaited_rule.borrow().as_ref().and_then(|rule| rule.why_missing.clone()) {
            Some(reason) => Err(DocumentError::RuleMissing(reason)),
            None => Ok(()),
        }
    }

    /// What to keep beside the game in a session.
    pub fn preferences(&self) -> Preferences {
        if self.storage.is_none() {
            return self.opened_preferences.borrow().clone();
        }
        let mut preferences = self.handle.view_state().preferences();
        if let count @ 1.. = self.hooks.count().temporary {
            preferences.insert(HOOKS.into(), count.to_string());
        }
        preferences
    }

    /// Lets the autosave have a copy of the game, and tells the user if saves have begun to fail.
    pub fn autosave(&self, occasion: Occasion) {
        let (Some(storage), Some(mut game)) = (&self.storage, self.try_game()) else { return };
        if let Some(cause) = storage.keep(&mut game, self.preferences(), occasion) {
            let news = format!("The game is not being kept: {cause}\nSave it somewhere else.");
            self.observer.say(&news);
        }
    }

    /// Begins one of the user's commands, all of whose changes are undone as one step.
    pub fn begin_command(&self) {
        self.autosave(Occasion::BetweenCommands);
        self.storage.iter().for_each(Storage::begin_command);
        self.game().begin_step();
    }

    pub fn end_command(&self) {
        self.game().end_step();
        self.autosave(Occasion::BetweenCommands);
    }

    fn report(&self, progress: Option<&Progress>) {
        self.observer.progress(self.try_game().as_deref_mut(), progress);
        self.autosave(Occasion::Routine);
    }
}

impl Deref for GameGuard<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for GameGuard<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
