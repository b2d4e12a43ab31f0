//! Advances a document's game, stopping wherever a hook is due or the observer wants a sample.

use std::time::Duration;

use num_traits::ToPrimitive;

use super::document::Document;
use super::error::DocumentError;
use super::pace::{Due, Pace};
use crate::analysis::settle;
use crate::engine::{Slice, run_in_slices};
use crate::pattern::Count;
use crate::sys::{Progress, Task};

/// What [`Document::tick`] did.
pub enum Tick {
    /// The user has just started or paused the game.
    StartedOrPaused,
    Paused,
    /// The game is running, and its next generation is due after this long.
    NotDue(Duration),
    Advanced,
}

impl Document {
    /// Advances a running game by one slice, if that is due at the speed that the user has set.
    pub fn tick(&self) -> Result<Tick, DocumentError> {
        let (is_running, speed) = {
            let view_state = self.handle.view_state();
            (view_state.is_running, view_state.speed)
        };
        if is_running != self.pace.borrow().is_some() {
            self.pace.replace(is_running.then(|| Pace::new(speed)));
            self.game().end_run();
            return Ok(Tick::StartedOrPaused);
        }
        let due = self.pace.borrow_mut().as_mut().map(|pace| (pace.is_hurried(), pace.due(speed)));
        let (is_hurried, generations) = match due {
            None => return Ok(Tick::Paused),
            Some((_, Due::After(rest))) => return Ok(Tick::NotDue(rest)),
            Some((is_hurried, Due::Now(generations))) => (is_hurried, generations),
        };
        let slice = Slice::of(self.task());
        let slice = if is_hurried { slice.open_ended() } else { slice };
        let done = self.advance_slice(&generations, &slice)?;
        self.pace.borrow_mut().iter_mut().for_each(|pace| pace.advanced(&done));
        Ok(Tick::Advanced)
    }

    /// Advances by all of `generations`, as one step for undo.
    pub fn advance(&self, generations: &Count, task: &Task) -> Result<(), DocumentError> {
        self.advance_unless(generations, task, || false)?;
        self.game().end_run();
        Ok(())
    }

    /// Advances to the first settled generation and returns the period. If there is none within
    /// `limit` generations, it advances by that many.
    pub fn advance_until_stable(
        &self,
        limit: &Count,
        task: &Task,
    ) -> Result<Option<Count>, DocumentError> {
        self.hooks.check_idle(DocumentError::StabilizeInHook)?;
        let end = self.game().generation() + limit;
        let remaining = || &end - self.game().generation().min(&end);
        // The generations to run unexamined after a hook's edit, which double with each edit.
        let mut backoff = Count::ZERO;
        loop {
            let position = self.present()?;
            let reach = remaining().to_u64().unwrap_or(u64::MAX);
            let settled = settle(&position, reach, self.share_of_resources(), task)?;
            let goal = settled.as_ref().map_or(&end, |settled| &settled.position.generation);
            let (start, lineage) = (&position.generation, self.game().lineage());
            let is_edited = || {
                let game = self.game();
                game.lineage() != lineage || game.generation() < start
            };
            self.advance_unless(&(goal - start.min(goal)), task, is_edited)?;
            if !is_edited() {
                self.game().end_run();
                return Ok(settled.map(|settled| settled.period));
            }
            self.advance((&backoff).min(&remaining()), task)?;
            backoff = backoff * 2u8 + 1u8;
        }
    }

    /// Advances by `generations`, or until `should_stop`, which is asked after each slice or hook.
    fn advance_unless(
        &self,
        generations: &Count,
        task: &Task,
        should_stop: impl Fn() -> bool,
    ) -> Result<(), DocumentError> {
        let describe = |done: &Count| Progress::out_of("Generating", done, generations);
        run_in_slices(generations, task, describe, |remaining, slice| {
            let done = self.advance_slice(remaining, slice)?;
            Ok(if should_stop() { remaining.clone() } else { done })
        })
    }

    /// Advances by up to `generations` within one slice, and returns by how many, which may be 0.
    /// It returns as soon as hooks have fired, so that one of them can stop a run where it is.
    fn advance_slice(&self, generations: &Count, slice: &Slice) -> Result<Count, DocumentError> {
        self.hooks.check_idle(DocumentError::GenerateInHook)?;
        self.require_rule()?;
        let mut game = self.game();
        let until_hook = self.hooks.next_due(game.generation());
        let until_sample = self.observer.before_advance(&mut game, generations);
        let count = until_hook.iter().chain(&until_sample).fold(generations, Ord::min);
        let done = game.advance(count, slice)?;
        if until_hook.is_some_and(|until| until == done) {
            let generation = game.generation().clone();
            drop(game);
            self.hooks.fire(&generation, &self.handle.interrupt).map_err(DocumentError::Script)?;
        }
        Ok(done)
    }
}
