//! The screen as scripts see it: each call becomes a message, and some wait for an answer.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::MutexGuard;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::challenge::Race;
use super::keeper::{Keeper, Occasion};
use super::link::Shared;
use super::messages::{Question, Update, Voice};
use super::publisher::Publisher;
use super::race_display::ScreenRaceDisplay;
use super::recent::RecentList;
use super::settings;
use super::slots::{Label, Slot};
use super::worker::Worker;
use crate::game::Game;
use crate::pattern::{Count, FileError};
use crate::script::{HookCount, Host, KeptGame, Preferences, Screen, Standing};
use crate::session::{FileKind, Switch, ViewState};
use crate::sys::{Progress, counted, lock, path_from_text};
use crate::ui_model::{
    Answers, Catalog, Dialog, Field, FilePurpose, FileRequest, Page, Panel, ScreenAction, Tone,
};

const MAX_RECENT_FILES: usize = 9;
/// The preference in which a session notes how many hooks its game had.
const HOOKS: &str = "hooks";

pub struct ScreenHost {
    pub(super) shared: Shared,
    pub(super) game: Rc<RefCell<Game>>,
    worker: Weak<Worker>,
    publisher: RefCell<Publisher>,
    pub(super) keeper: RefCell<Keeper>,
    pub(super) recent: RecentList,
    /// The file of each game in the history, so that Save after undoing a load spares the other's.
    pub(super) files: RefCell<Vec<(u64, PathBuf)>>,
    /// What the running script last said, and what it has warned of.
    remarks: RefCell<(Option<String>, Vec<String>)>,
    wants_reload: Cell<bool>,
    /// Until a game has been opened there is only a blank, which must not become the last session.
    has_game: Cell<bool>,
}

impl ScreenHost {
    pub fn new(shared: Shared, game: Rc<RefCell<Game>>, worker: Weak<Worker>) -> Self {
        let sessions = shared.folders.sessions();
        Self {
            recent: RecentList::new(sessions.join("recent.txt"), MAX_RECENT_FILES),
            keeper: RefCell::new(Keeper::new(shared.autosave.clone())),
            publisher: RefCell::new(Publisher::new()),
            shared,
            game,
            worker,
            files: RefCell::default(),
            remarks: RefCell::default(),
            wants_reload: Cell::new(false),
            has_game: Cell::new(false),
        }
    }

    pub fn send(&self, update: Update) {
        (self.shared.outlet)(update);
    }

    pub fn publish(&self, game: &mut Game, progress: Option<&Progress>) {
        let mut snapshot =
            self.publisher.borrow_mut().snapshot(game, &self.shared.view_state, progress);
        snapshot.end_state = match self.hooks() {
            // What the rule alone would lead to says nothing of a game that a hook may edit.
            HookCount { on_generation: count @ 1.., .. } => Some(counted(count, "hook")),
            HookCount { on_click: count @ 1.., .. } => Some(counted(count, "click hook")),
            _ => snapshot.end_state,
        };
        self.send(Update::Snapshot(Box::new(snapshot)));
    }

    fn hooks(&self) -> HookCount {
        self.worker.upgrade().map(|worker| worker.runtime.hook_count()).unwrap_or_default()
    }

    fn other_slots(&self) -> Vec<Slot> {
        self.shared.autosave.other_slots(self.game.borrow().identity())
    }

    /// How long until the screen should have another snapshot, if nothing else happens.
    pub fn until_next_frame(&self, game: &Game) -> Duration {
        self.publisher.borrow().until_next(game)
    }

    pub fn alert(&self, text: &str) {
        self.choose(text, &["OK"], None);
    }

    /// Asks a question about something that could go wrong, and gives the button that was chosen.
    pub fn choose(&self, text: &str, buttons: &[&str], cancel: Option<&str>) -> Option<usize> {
        let (fields, buttons) =
            (vec![Field::Note(text.into())], buttons.iter().map(|&button| button.into()).collect());
        let dialog = Dialog {
            title: String::new(),
            tone: Tone::Alert,
            fields,
            buttons,
            cancel: cancel.map(String::from),
            escape: None,
        };
        self.dialog(&dialog).map(|answers| answers.button)
    }

    /// Shows the warnings of a script that has ended, so that its last words do not hide them.
    pub fn show_warnings(&self) {
        let (said, warnings) = self.remarks.take();
        if !warnings.is_empty() {
            self.send(Update::Notice(
                said.into_iter().chain(warnings).collect::<Vec<_>>().join("\n"),
            ));
        }
    }

    pub fn has_game(&self) -> bool {
        self.has_game.get()
    }

    /// Makes the blank board the game, to be kept from when it has a cell.
    pub fn adopt_blank(&self) {
        self.keeper.borrow_mut().skip_blank(true);
        self.has_game.set(true);
    }

    pub fn take_reload_request(&self) -> bool {
        self.wants_reload.take()
    }

    pub fn do_chores(&self, game: &mut Game) {
        let is_running = self.view_state().is_running;
        if self.hooks().on_generation == 0 {
            self.publisher.borrow_mut().end_state.watch(game, is_running);
        }
        self.keep(game, Occasion::Routine);
    }

    /// Shows the game as it stands, asks, and waits. `None` if there is no answer.
    fn ask<T>(&self, question: impl FnOnce(Sender<T>) -> Question) -> Option<T> {
        if self.shared.interrupt.is_raised() {
            return None;
        }
        if let Ok(mut game) = self.game.try_borrow_mut() {
            self.publish(&mut game, None);
        }
        let (reply, answer) = channel();
        self.send(Update::Ask(question(reply)));
        // The user may take any time over the answer, so the game goes on being kept meanwhile.
        loop {
            match answer.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) => self
                    .game
                    .try_borrow_mut()
                    .into_iter()
                    .for_each(|mut game| self.keep(&mut game, Occasion::Routine)),
                answered => return answered.ok(),
            }
        }
    }
}

impl Host for ScreenHost {
    fn print(&self, text: &str) {
        self.send(Update::Output(Voice::Print, text.into()));
    }

    fn say(&self, text: &str) {
        self.remarks.borrow_mut().0 = Some(text.into());
        self.send(Update::Notice(text.into()));
    }

    fn warn(&self, text: &str) {
        const MAX_WARNINGS: usize = 8;
        self.send(Update::Output(Voice::Value, text.into()));
        let warnings = &mut self.remarks.borrow_mut().1;
        warnings.extend((warnings.len() < MAX_WARNINGS).then(|| text.into()));
    }

    fn dialog(&self, dialog: &Dialog) -> Option<Answers> {
        self.ask(|reply| Question::Dialog(dialog.clone(), reply))
    }

    fn pick_file(&self, request: &FileRequest) -> Option<PathBuf> {
        let mut request = request.clone();
        loop {
            let path = self.ask(|reply| Question::File(request.clone(), reply))?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let would_replace = request.purpose == FilePurpose::Save && path.exists();
            if !would_replace
                || self
                    .choose(
                        &format!("{name} already exists. Overwrite it?"),
                        &["&Yes"],
                        Some("&No"),
                    )
                    .is_some()
            {
                return Some(path);
            }
            request.start = Some(path);
        }
    }

    fn progress(&self, game: &mut Game, progress: Option<&Progress>) {
        if progress.is_none() || self.publisher.borrow().is_rested() {
            self.publish(game, progress);
            self.keep(game, Occasion::Routine);
        }
    }

    fn observe(&self, game: &mut Game, generations: &Count) -> Option<Count> {
        let has_plot = self.view_state().is_on(Switch::Plot);
        has_plot.then(|| self.publisher.borrow_mut().samples.take_before(game, generations))
    }

    fn preferences(&self) -> Preferences {
        let mut preferences = self.view_state().preferences();
        if let count @ 1.. = self.hooks().temporary {
            preferences.insert(HOOKS.into(), count.to_string());
        }
        preferences
    }

    fn replacing(&self, game: &mut Game) {
        if self.has_game() {
            let preferences = self.autosave_preferences(game);
            self.keeper.borrow_mut().prepare_to_replace(game, preferences);
        }
    }

    fn opened(&self, path: Option<&Path>, preferences: &Preferences) {
        self.has_game.set(true);
        self.keeper.borrow_mut().notice_replacement(&self.game.borrow());
        // A game that is launched counts its revisions anew, so they could pass for the last one's.
        self.publisher.replace(Publisher::new());
        let board = self.game.borrow().board();
        let mut view_state = self.view_state();
        view_state.meet(board);
        view_state.prefer(preferences);
        (view_state.is_running, view_state.stamp) = (false, None);
        drop(view_state);
        self.note_opened(path, preferences);
        if let Some(count) = preferences.get(HOOKS).and_then(|count| count.parse().ok()) {
            self.warn(&format!(
                "This game had {}. Hooks are not kept: run their script again.",
                counted(count, "hook")
            ));
        }
    }

    fn saved(&self, path: &Path) {
        self.adopt_file(path);
        if self.hooks().temporary > 0 && FileKind::from_path(path) == Some(FileKind::Session) {
            self.warn("Hooks are not kept in a session.");
        }
    }

    fn challenge(
        &self,
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, String> {
        let task = crate::sys::Task::new(&self.shared.interrupt);
        let race = Race::new(self.shared.resources, &task);
        race.run(&mut ScreenRaceDisplay::new(&self.shared), watch)
            .map_err(|error| error.to_string())
    }

    fn screen(&self) -> Option<&dyn Screen> {
        Some(self)
    }
}

impl Screen for ScreenHost {
    fn view_state(&self) -> MutexGuard<'_, ViewState> {
        lock(&self.shared.view_state)
    }

    fn perform(&self, action: ScreenAction) {
        self.send(Update::Perform(action));
    }

    fn copy(&self, text: &str) {
        self.send(Update::Clipboard(text.into()));
    }

    fn show_text(&self, page: Page) {
        self.ask(|reply| Question::Read(page, reply));
    }

    fn browse(&self, catalog: Catalog) -> Option<(usize, usize)> {
        self.ask(|reply| Question::Browse(catalog, reply))
    }

    fn set_panel(&self, panel: Option<Panel>) {
        self.send(Update::Panel(panel));
    }

    fn edit(&self, path: &Path) -> Result<(), String> {
        self.ask(|reply| Question::Edit(path.into(), reply)).unwrap_or(Ok(()))
    }

    fn play_until(&self, is_done: &mut dyn FnMut() -> bool) {
        if let Some(worker) = self.worker.upgrade() {
            worker.play_until(is_done);
        }
    }

    fn dismiss_interrupt(&self) {
        self.shared.interrupt.lower();
        if self.shared.closing.is_raised() {
            self.shared.interrupt.raise();
        }
    }

    fn reload_soon(&self) {
        self.wants_reload.set(true);
    }

    fn make_default(&self, name: &str) -> Result<(), String> {
        let value = self.preferences().remove(name).filter(|_| settings::NAMES.contains(&name));
        let names = settings::NAMES.join(", ");
        let value =
            value.ok_or_else(|| format!("\"{name}\" is not one of the settings: {names}"))?;
        // The change itself has worked, and keeping it is only a convenience.
        if let Err(error) = settings::store(&self.shared.folders.sessions(), name, &value) {
            self.warn(&format!("The setting cannot be kept for next time: {error}"));
        }
        Ok(())
    }

    fn current_file(&self) -> Option<PathBuf> {
        self.file_of(&*self.game.try_borrow().ok()?)
    }

    fn recent_files(&self) -> Vec<PathBuf> {
        let entries = self.recent.entries();
        entries.iter().map(|text| path_from_text(text)).filter(|path| path.is_file()).collect()
    }

    fn kept_games(&self) -> Vec<KeptGame> {
        let describe = |slot: Slot| {
            let Label { text, is_unsaved } = slot.label();
            KeptGame { file: slot.current(), label: text, has_unsaved_edits: is_unsaved }
        };
        self.other_slots().into_iter().map(describe).collect()
    }

    fn discard_kept_game(&self, file: &Path) -> Result<(), String> {
        let slot = self.other_slots().into_iter().find(|slot| slot.current() == file);
        let slot =
            slot.ok_or_else(|| FileError::new(file, "this is not a kept game").to_string())?;
        self.shared.autosave.discard(&slot).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => "another foxlife has that game open".into(),
            _ => FileError::io(file, "delete", &error).to_string(),
        })
    }

    fn allow_discard(&self) {
        self.keeper.borrow_mut().allow_discard();
    }

    fn population_samples(&self) -> Vec<(Count, Count)> {
        self.publisher.borrow().samples.exact().to_vec()
    }
}
