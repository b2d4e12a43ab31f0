//! Lends an analysis the game's resources and a way to show progress, and runs a game until it
//! has settled.

use num_traits::ToPrimitive;

use super::embedding::error::{Fault, ScriptError, ScriptResult};
use super::hooks::ratio;
use super::runtime::{Phase, Runtime};
use crate::analysis::settle;
use crate::engine::{Resources, Slice};
use crate::pattern::{Count, Position};
use crate::sys::Task;

impl Runtime {
    /// Advances to the first settled generation and gives the period. If there is none within
    /// `limit` generations, it advances by that many.
    pub fn run_until_stable(&self, limit: &Count) -> Result<Option<Count>, ScriptError> {
        self.enter(|| self.stabilize(limit))
    }

    pub(super) fn stabilize(&self, limit: &Count) -> ScriptResult<Option<Count>> {
        if self.phase() == Phase::InHook {
            return Err("a hook cannot advance the game, since that would fire it again".into());
        }
        let end = self.game()?.generation() + limit;
        let mut respite = Count::ZERO;
        loop {
            let position = self.present()?;
            let left = &end - (&position.generation).min(&end);
            let reach = left.to_u64().unwrap_or(u64::MAX);
            let settled =
                self.analyze(|resources, task| settle(&position, reach, resources, task))?;
            let goal = settled.as_ref().map_or(&end, |settled| &settled.position.generation);
            if self.advance_while_unedited(goal)? {
                self.game()?.end_run();
                return Ok(settled.map(|settled| settled.period));
            }
            // A hook has made the forecast void. One that keeps editing is left ever longer alone.
            let left = &end - self.game()?.generation().min(&end);
            self.generate((&respite).min(&left))?;
            respite = respite * 2u8 + 1u8;
        }
    }

    /// Says whether the game got to `goal` without a hook changing it.
    fn advance_while_unedited(&self, goal: &Count) -> ScriptResult<bool> {
        let (start, lineage) =
            self.game().map(|game| (game.generation().clone(), game.lineage()))?;
        loop {
            let now = self.game()?.generation().clone();
            if self.game()?.lineage() != lineage || now < start {
                return Ok(false);
            } else if now >= *goal {
                return Ok(true);
            } else if self.is_pulse_due() {
                self.report("Generating", Some(ratio(&(&now - &start), &(goal - &start))))?;
            }
            self.check_interrupt()?;
            self.advance_slice(
                &(goal - now),
                &Slice::new(Slice::USUAL, &crate::sys::Task::new(self.interrupt())),
            )?;
        }
    }

    /// The game as it stands, once it has its rule.
    pub(super) fn present(&self) -> ScriptResult<Position> {
        self.require_rule()?;
        Ok(self.game()?.position().clone())
    }

    /// Does long work with the game's resources. It fails if Esc was pressed meanwhile.
    pub(super) fn analyze<T, E: Into<Fault>>(
        &self,
        work: impl FnOnce(Resources, &Task) -> Result<T, E>,
    ) -> ScriptResult<T> {
        let result = self.supervise(work);
        self.check_interrupt()?;
        result.map_err(Into::into)
    }

    /// Lends long work the game's resources and the task.
    pub(super) fn supervise<T>(&self, work: impl FnOnce(Resources, &Task) -> T) -> T {
        let resources = self.game().map(|game| game.settings().resources).unwrap_or_default();
        work(resources, &Task::new(self.interrupt()))
    }
}
