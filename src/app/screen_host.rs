//! The screen as a document and its scripts see it: each call becomes a message, and some wait
//! for an answer.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Weak;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::challenge::Race;
use super::messages::{Opening, Outlet, Update, UserPrompt, Voice};
use super::preview::{DialogPreview, Motion, Preview};
use super::publisher::Publisher;
use super::race_display::ScreenRaceDisplay;
use crate::chart::Chart;
use crate::engine::Resources;
use crate::game::Game;
use crate::pattern::Count;
use crate::script::{Entrant, Host, Resumption, Screen, Standing};
use crate::session::{Switch, ViewId};
use crate::sys::{Progress, Task, counted};
use crate::ui_model::{
    Answers, Catalog, Dialog, Field, FilePurpose, FileRequest, Page, Panel, PlotSample,
    PreviewSource, ScreenAction,
};
use crate::workspace::autosave::Occasion;
use crate::workspace::{
    Document, DocumentHandle, DocumentId, HookCount, Launch, Observer, ScriptFailure,
};

const MAX_WARNINGS: usize = 8;

/// What the host needs of the worker that owns it.
pub trait EventLoop {
    fn document(&self) -> &Document;

    /// Takes the user's commands from within a script, until `is_done` or an interrupt.
    fn play_until(&self, is_done: &mut dyn FnMut() -> bool);

    /// Takes the user's commands while a script is suspended, until they say how it goes on.
    fn wait_in_trace(&self) -> Resumption;
}

pub struct ScreenHost {
    handle: DocumentHandle,
    outlet: Outlet,
    resources: Resources,
    event_loop: Weak<dyn EventLoop>,
    publisher: RefCell<Publisher>,
    /// What the running script last said, and what it has warned of.
    last_said: RefCell<Option<String>>,
    warnings: RefCell<Vec<String>>,
    wants_reload: Cell<bool>,
    /// Whether a script has closed this game, as opposed to the whole screen closing.
    pub is_closed: Cell<bool>,
}

impl ScreenHost {
    pub fn new(
        handle: DocumentHandle,
        outlet: Outlet,
        resources: Resources,
        event_loop: Weak<dyn EventLoop>,
    ) -> Self {
        Self {
            handle,
            outlet,
            resources,
            event_loop,
            publisher: RefCell::new(Publisher::new()),
            last_said: RefCell::default(),
            warnings: RefCell::default(),
            wants_reload: Cell::new(false),
            is_closed: Cell::new(false),
        }
    }

    pub fn send(&self, update: Update) {
        (self.outlet)(update);
    }

    /// Sends the screen a snapshot of the game.
    pub fn publish(&self, game: &mut Game, progress: Option<&Progress>) {
        self.event_loop.upgrade().inspect(|event_loop| event_loop.document().update_title(game));
        let mut snapshot = self.publisher.borrow_mut().snapshot(game, &self.handle, progress);
        snapshot.end_state = match self.hooks() {
            // What the rule alone would lead to says nothing of a game that a hook may edit.
            HookCount { on_generation: count @ 1.., .. } => Some(counted(count, "hook")),
            HookCount { on_click: count @ 1.., .. } => Some(counted(count, "click hook")),
            _ => snapshot.end_state,
        };
        self.send(Update::Snapshot(Box::new(snapshot)));
    }

    /// How long until the screen should have another snapshot, if nothing else happens.
    pub fn until_next_frame(&self, game: &Game) -> Duration {
        self.publisher.borrow().until_next(game)
    }

    /// Lets the background search for a period go on, unless a hook may edit the game.
    pub fn watch_for_settling(&self, game: &mut Game) {
        let is_running = self.handle.view_state().is_running;
        if self.hooks().on_generation == 0 {
            self.publisher.borrow_mut().end_state.watch(game, is_running);
        }
    }

    pub fn alert(&self, text: &str) {
        self.choose(text, &["OK"], None);
    }

    /// Asks a question about something that could go wrong, and returns the chosen button.
    pub fn choose(&self, text: &str, buttons: &[&str], cancel: Option<&str>) -> Option<usize> {
        self.dialog(&Dialog::alert(text, buttons, cancel)).map(|answers| answers.button)
    }

    /// Shows the warnings of a script that has ended, so that its last message does not hide them.
    pub fn show_warnings(&self) {
        let (said, warnings) = (self.last_said.take(), self.warnings.take());
        if !warnings.is_empty() {
            self.send(Update::Notice(Vec::from_iter(said.into_iter().chain(warnings)).join("\n")));
        }
    }

    /// Whether a script has asked for the scripts to be loaded again, since the last call.
    pub fn take_reload_request(&self) -> bool {
        self.wants_reload.take()
    }

    fn hooks(&self) -> HookCount {
        let event_loop = self.event_loop.upgrade();
        event_loop.map(|event_loop| event_loop.document().hooks.count()).unwrap_or_default()
    }

    /// Shows the game as it stands, asks, and waits. `None` if there is no answer.
    fn ask<T>(&self, question: impl FnOnce(Sender<T>) -> UserPrompt) -> Option<T> {
        self.wait_for(&self.put_question(question)?)
    }

    fn put_question<T>(
        &self,
        question: impl FnOnce(Sender<T>) -> UserPrompt,
    ) -> Option<Receiver<T>> {
        let event_loop =
            self.event_loop.upgrade().filter(|_| !self.handle.interrupt.is_raised())?;
        if let Some(mut game) = event_loop.document().try_game() {
            self.publish(&mut game, None);
        }
        let (reply, answer) = channel();
        self.send(Update::Ask(question(reply)));
        Some(answer)
    }

    /// The user may take any time over an answer, so the game goes on being kept meanwhile.
    fn wait_for<T>(&self, answer: &Receiver<T>) -> Option<T> {
        let event_loop = self.event_loop.upgrade()?;
        loop {
            match answer.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) => event_loop.document().autosave(Occasion::Routine),
                answered => return answered.ok(),
            }
        }
    }
}

impl Observer for ScreenHost {
    fn say(&self, text: &str) {
        self.last_said.replace(Some(text.into()));
        self.send(Update::Notice(text.into()));
    }

    fn warn(&self, text: &str) {
        self.send(Update::Output(Voice::Value, text.into()));
        let warnings = &mut *self.warnings.borrow_mut();
        warnings.extend((warnings.len() < MAX_WARNINGS).then(|| text.into()));
    }

    fn progress(&self, game: Option<&mut Game>, progress: Option<&Progress>) {
        let is_due = progress.is_none() || self.publisher.borrow().is_due();
        match game {
            Some(game) if is_due => self.publish(game, progress),
            Some(_) => {}
            None => self.send(Update::Progress(progress.cloned())),
        }
    }

    fn before_advance(&self, game: &mut Game, generations: &Count) -> Option<Count> {
        let has_plot = self.handle.view_state().is_on(Switch::Plot);
        has_plot.then(|| self.publisher.borrow_mut().samples.take_before(game, generations))
    }

    fn game_replaced(&self) {
        // A game that is launched counts its revisions anew, so they could pass for the last one's.
        self.publisher.replace(Publisher::new());
    }
}

impl Host for ScreenHost {
    fn print(&self, text: &str) {
        self.send(Update::Output(Voice::Print, text.into()));
    }

    fn dialog(&self, dialog: &Dialog) -> Option<Answers> {
        self.ask(|reply| UserPrompt::Dialog(dialog.clone(), reply))
    }

    fn pick_file(&self, request: &FileRequest) -> Option<PathBuf> {
        let mut request = request.clone();
        loop {
            let path = self.ask(|reply| UserPrompt::File(request.clone(), reply))?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let question = format!("{name} already exists. Overwrite it?");
            let would_replace = request.purpose == FilePurpose::Save && path.exists();
            if !would_replace || self.choose(&question, &["&Yes"], Some("&No")).is_some() {
                return Some(path);
            }
            request.start = Some(path);
        }
    }

    fn challenge(
        &self,
        entrants: &[&dyn Entrant],
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptFailure> {
        let task = Task::new(&self.handle.interrupt);
        let race = Race::new(self.resources, &task);
        race.run(entrants, &mut ScreenRaceDisplay::new(&self.handle, &self.outlet), watch)
    }

    fn screen(&self) -> Option<&dyn Screen> {
        Some(self)
    }
}

impl Screen for ScreenHost {
    fn perform(&self, action: ScreenAction) {
        self.send(Update::Perform(action));
    }

    fn open_help(&self, title: &str) {
        self.send(Update::OpenHelp(title.into()));
    }

    fn copy(&self, text: &str) {
        self.send(Update::Clipboard(text.into()));
    }

    fn show_text(&self, page: Page) {
        self.ask(|reply| UserPrompt::Read(page, reply));
    }

    fn browse(&self, catalog: Catalog) -> Option<(usize, usize)> {
        self.ask(|reply| UserPrompt::Browse(catalog, reply))
    }

    fn dialog_with_preview(
        &self,
        dialog: Dialog,
        make: &dyn Fn(Vec<Field>) -> PreviewSource,
    ) -> Option<Answers> {
        let (folders, outlet) = (self.handle.folders.clone(), self.outlet.clone());
        let preview =
            Arc::new(Preview::start(folders, self.resources, move || outlet(Update::Repaint)));
        let (changes, changed) = channel();
        let shown = DialogPreview { preview: preview.clone(), changes };
        let answer =
            self.put_question(|reply| UserPrompt::DialogWithPreview(dialog, shown, reply))?;
        // The changes end when the dialog closes. Of those that pile up, only the last is shown.
        while let Some(first) = self.wait_for(&changed) {
            preview.show(Some(make(changed.try_iter().last().unwrap_or(first))), Motion::Still);
        }
        self.wait_for(&answer)
    }

    fn set_panel(&self, panel: Option<Panel>) {
        self.send(Update::Panel(panel));
    }

    fn show_chart(&self, chart: Chart) {
        self.send(Update::Chart(chart));
    }

    fn edit(&self, path: &Path) -> Result<(), String> {
        self.ask(|reply| UserPrompt::Edit(path.into(), reply)).unwrap_or(Ok(()))
    }

    fn play_until(&self, is_done: &mut dyn FnMut() -> bool) {
        if let Some(event_loop) = self.event_loop.upgrade() {
            event_loop.play_until(is_done);
        }
    }

    fn open_editor(&self, path: PathBuf, line: Option<usize>) {
        self.send(Update::OpenEditor { path, line });
    }

    fn open_game(&self, id: DocumentId, launch: Launch, code: Option<String>) {
        self.send(Update::OpenGame(id, Box::new(Opening::Another { launch, code })));
    }

    fn open_view(&self, view: ViewId) {
        self.send(Update::OpenView(view));
    }

    fn close_other_views(&self) {
        self.send(Update::CloseOtherViews);
    }

    fn close_game(&self) {
        self.event_loop.upgrade().inspect(|event_loop| event_loop.document().prepare_to_close());
        self.is_closed.set(true);
        self.send(Update::CloseGame);
    }

    fn wait_in_trace(&self) -> Resumption {
        self.event_loop.upgrade().map_or(Resumption::Cancel, |it| it.wait_in_trace())
    }

    fn reload_soon(&self) {
        self.wants_reload.set(true);
    }

    fn population_samples(&self) -> Vec<PlotSample> {
        self.publisher.borrow().samples.exact().to_vec()
    }
}
