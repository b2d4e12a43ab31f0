//! A game: board, rule, cells and generation, with their history.
//!
//! Every change is an [`Action`] or an advance. The log of actions is a tree, since an edit made
//! after going back starts a new branch, and any moment is a *log point*: an entry and a
//! generation. Undo, step back and Rewind all go to a log point, from the nearest checkpoint.

mod action;
mod checkpoints;
#[cfg(test)]
mod edit_tests;
mod error;
mod history;
mod journal;
mod log;
mod paste;
mod placement;
mod present;
#[cfg(test)]
mod scaling_tests;
mod soup;
#[cfg(test)]
mod tests;
mod travel;
mod undo;
mod unsaved;
mod weight;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

pub use action::{Action, Edit, History, Timeline};
pub use error::GameError;
pub use history::MAX_ABANDONED;
pub use journal::Event;
pub use paste::{PasteMode, laid_over, landed};
pub use placement::{Excess, capture, covered, landing};
pub use soup::{Soup, fresh_seed, generator};
pub use travel::GameMark;
pub use weight::MAX_EDITS;

use crate::engine::{EngineKind, Resources, Slice};
use crate::pattern::{Board, Bounds, Count, GameSeed, Notes, Picture, Point, Position, Viewport};
use crate::rule::Rule;
use crate::sys::{Stopwatch, Task};
use checkpoints::Checkpoints;
use journal::Journal;
use log::{EntryId, EntryLink, Log, LogPoint};
use present::Present;
use undo::{UndoPoint, UndoStack};
use unsaved::SaveMark;

/// How a game is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub engine: EngineKind,
    pub resources: Resources,
    /// Bytes for checkpoints, and as many again for the log. With 0 there are no checkpoints,
    /// and going back replays from the start.
    pub history: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self::using(Resources::default())
    }
}

impl Settings {
    /// The automatic engine, with an eighth of its memory, up to 128 MB, for checkpoints.
    pub fn using(resources: Resources) -> Self {
        let history = (resources.memory / 8).min(128 << 20) as usize;
        Self { engine: EngineKind::Auto, resources, history }
    }
}

/// A board, rule, cells and generation, with their history.
pub struct Game {
    present: Present,
    log: Log,
    checkpoints: Checkpoints,
    now: UndoPoint,
    /// The position at the log's first generation, once the game has left it.
    start: Option<(EntryId, Position)>,
    /// Where a step began, if the cells were exported at its first edit. Unlike a checkpoint, it is
    /// never thinned out.
    step_origin: Option<(LogPoint, Position)>,
    /// Positions just after an entry, from which a session can go on if its edits do not all fit.
    anchors: Vec<(EntryId, Position)>,
    undo: UndoStack,
    journal: Journal,
    saved: Option<SaveMark>,
    /// The fingerprint of each game's file, by [`Game::identity`].
    file_fingerprints: BTreeMap<u64, String>,
    revision: u64,
}

impl Game {
    /// A game that starts at `position`, if an engine can run it.
    pub fn new(position: Position, settings: Settings) -> Result<Self, GameError> {
        let mut present = Present::new(position.clone(), settings)?;
        present.apply(&Action::load(&position))?;
        let mut log = Log::default();
        let at = log.begin(0, &position);
        Ok(Self {
            present,
            log,
            checkpoints: Checkpoints::new(settings.history),
            saved: Some(SaveMark { entry: at.entry, abandoned: None }),
            now: UndoPoint::at(at),
            start: None,
            step_origin: None,
            anchors: Vec::new(),
            undo: UndoStack::default(),
            journal: Journal::default(),
            file_fingerprints: BTreeMap::new(),
            revision: 0,
        })
    }

    pub fn settings(&self) -> Settings {
        self.present.settings()
    }

    /// Changes what the engine may use, which makes it forget what it has memoized.
    pub fn set_resources(&mut self, resources: Resources) -> Result<(), GameError> {
        self.present.set_resources(resources)
    }

    pub fn board(&self) -> Board {
        self.present.position_without_cells().board
    }

    /// What the rule's random numbers depend on.
    pub fn seed(&self) -> &GameSeed {
        &self.present.position_without_cells().seed
    }

    pub fn rule(&self) -> &Rule {
        &self.present.position_without_cells().rule
    }

    pub fn generation(&self) -> &Count {
        &self.present.position_without_cells().generation
    }

    pub fn notes(&self) -> &Notes {
        &self.present.position_without_cells().notes
    }

    /// The engine that computed last, or would compute next.
    pub fn engine(&self) -> EngineKind {
        self.present.engine_kind()
    }

    /// The present position. If only the engine has the cells, this exports them, which is slow on
    /// a large board.
    pub fn position(&mut self) -> &Position {
        self.present.position()
    }

    pub fn population(&mut self) -> Count {
        self.present.population()
    }

    pub fn bounds(&mut self) -> Option<Bounds> {
        self.present.bounds()
    }

    /// A cell's state. Coordinates wrap where the board does; beyond a dead edge it is 0.
    pub fn get(&mut self, point: Point) -> u8 {
        self.board().resolve(point).map_or(0, |point| self.present.get(point))
    }

    pub fn draw(&mut self, viewport: Viewport) -> Picture {
        self.present.draw(viewport)
    }

    /// Changes with every change to the game.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes when one game replaces another, and changes back when that is undone.
    pub fn identity(&self) -> u64 {
        self.log.get(self.now.at.entry).game
    }

    /// Changes with every change except an advance, so two moments with the same lineage differ
    /// only in their generation.
    pub fn lineage(&self) -> u64 {
        self.now.at.entry.into()
    }

    /// Makes a change. After an error, the game is as it was.
    pub fn apply(&mut self, action: Action) -> Result<(), GameError> {
        // A session's edits must not be forgotten as they arrive, so room is made beforehand.
        let brings_edits =
            matches!(&action, Action::Load { start: Some(history), .. } if history.has_edits());
        if brings_edits {
            self.forget_beyond_budget();
        }
        let branch = self.unsaved_future();
        self.keep_position_before(&action);
        self.present.apply(&action)?;
        self.undo.push(self.now.clone());
        self.journal.note(|| Event::Did(action.clone()));
        match action {
            Action::Load { present, start } => self.begin_game(*present, start),
            edit => {
                let LogPoint { entry, generation } = self.now.at.clone();
                let at = self.log.append(entry, generation, edit, EntryLink::Edit);
                self.now = self.leave_future_for(at, branch);
            }
        }
        self.revision += 1;
        if !brings_edits {
            self.forget_beyond_budget();
        }
        Ok(())
    }

    /// Advances by up to `generations` within one slice, and says by how many, which may be 0.
    /// Calls that follow one another are one step for undo, until [`Game::end_run`].
    pub fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, GameError> {
        if self.now.at.generation == *self.log.first_generation(self.now.at.entry) {
            self.start = Some((self.now.at.entry, self.present.position().clone()));
        }
        self.keep_anchor();
        let branch = self.unsaved_future();
        let mut at = self.now.at.clone();
        let done = self.advance_from(&mut at, generations, slice)?;
        if done != Count::ZERO {
            let next = self.leave_future_for(at, branch);
            self.undo.push_run(std::mem::replace(&mut self.now, next));
            self.journal.note(|| Event::Generated(done.clone()));
            self.revision += 1;
        }
        Ok(done)
    }

    /// Makes the next advance a step of its own.
    pub fn end_run(&mut self) {
        self.undo.end_run();
    }

    /// Everything until the matching [`Game::end_step`] will be undone as one step. Meanwhile,
    /// undo takes back single actions.
    pub fn begin_step(&mut self) {
        self.undo.begin_step();
    }

    pub fn end_step(&mut self) {
        self.undo.end_step();
    }

    pub fn is_in_step(&self) -> bool {
        self.undo.is_in_step()
    }

    pub fn can_undo(&self) -> bool {
        self.undo.previous().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.next().is_some()
    }

    /// What leads from nothing to the present: a load, then actions and advances in turn.
    /// Whatever was undone is left out.
    pub fn record(&self) -> Vec<Event> {
        self.log.record(&self.now.at)
    }

    /// What happened since the last call. Nothing is noted before the first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.journal.take()
    }

    /// Keeps the present for undo to return to, unless that would take an export which `action`
    /// does not need. Undo then replays from an earlier checkpoint, as a step back does.
    fn keep_position_before(&mut self, action: &Action) {
        let fills_log = self.log.bytes() + Log::bytes_for(action) > self.log_budget();
        let begins_step = self.undo.is_between_steps();
        let is_wanted =
            begins_step && (fills_log || !self.present.can_apply_without_export(action));
        if self.checkpoints.wants_one_before_edit(is_wanted) {
            self.checkpoints.keep(&self.now.at, self.present.position());
        }
        if is_wanted && self.undo.is_in_step() {
            self.step_origin = Some((self.now.at.clone(), self.present.position().clone()));
        }
    }

    /// The bytes that the log may take.
    fn log_budget(&self) -> usize {
        const MIN_BUDGET: usize = 16 << 20;
        self.settings().history.max(MIN_BUDGET)
    }

    /// Notes in the log that the present position has been replaced with another game's.
    fn begin_game(&mut self, present: Position, history: Option<Box<History>>) {
        self.log.retire(self.now.at.entry);
        let fresh = || History::without_edits(present.clone(), present.generation.clone());
        let history = history.map_or_else(fresh, |history| *history);
        let (now, abandoned) = self.log.restore(present, history);
        abandoned.into_iter().for_each(|end| self.undo.push_outside_step(end));
        self.now = now;
        self.mark_saved();
    }

    /// Advances the present position, which is at `at`, keeping a checkpoint when one is due.
    fn advance_from(
        &mut self,
        at: &mut LogPoint,
        generations: &Count,
        slice: &Slice,
    ) -> Result<Count, GameError> {
        let began = Instant::now();
        let done = self.present.advance(generations, slice)?;
        at.generation += &done;
        if self.checkpoints.wants_one_after(began.elapsed()) && done != Count::ZERO {
            let clock = Stopwatch::start();
            self.checkpoints.keep(at, self.present.position());
            self.checkpoints.took(Duration::from_secs_f64(clock.seconds()));
        }
        Ok(done)
    }

    /// Once the log outgrows its budget, keeps only the start, the present and the last step.
    fn forget_beyond_budget(&mut self) {
        if self.log.bytes() <= self.log_budget() {
            return;
        }
        let was_saved = !self.has_unsaved_edits();
        let (game, start) = (self.identity(), self.known_start());
        let present = self.present.position().clone();
        let origin = self.undo.step_origin().map(|origin| origin.at.clone());
        let before = origin
            .and_then(|at| Some((self.log.get(at.entry).game, self.position_at_step_origin(&at)?)));
        self.log.forget();
        self.anchors.clear();
        self.checkpoints = Checkpoints::new(self.settings().history);
        let origin = before.map(|(game, position)| UndoPoint::at(self.log.begin(game, &position)));
        self.undo.forget(origin);
        let at = self.log.resume(game, &present, start);
        self.saved = was_saved.then_some(SaveMark { entry: at.entry, abandoned: None });
        self.now = UndoPoint::at(at);
    }

    /// The position at the origin of a step. It is worth a replay only for a step in progress,
    /// which could otherwise be undone by halves.
    fn position_at_step_origin(&mut self, at: &LogPoint) -> Option<Position> {
        let kept = match (&self.step_origin, &self.log.get(at.entry).action) {
            (Some((point, position)), _) if point == at => Some(position.clone()),
            (_, Action::Load { present, .. }) if present.generation == at.generation => {
                Some(Position::clone(present))
            }
            _ => self.checkpoints.exactly(at),
        };
        kept.or_else(|| self.undo.is_in_step().then(|| self.visit(at, &Task::default()).ok())?)
    }
}
