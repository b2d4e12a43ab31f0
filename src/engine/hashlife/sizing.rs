//! Splits a number of generations into jumps of powers of two.

use super::HashLife;
use super::jump::JumpSize;
use super::root_jump::JumpOutcome;
use crate::engine::{EngineError, Slice};
use crate::pattern::Count;

/// The first jump after a load is of at most 2^6 generations, and each later one at most doubles.
/// The short jumps do work that a long one would need anyway, and there is progress to show.
const FIRST_JUMP: u32 = 6;

impl HashLife {
    /// The size of the next jump toward `remaining` generations.
    fn next_step(&self, remaining: &Count) -> JumpSize {
        let highest = u32::try_from(remaining.bits() - 1).unwrap_or(u32::MAX);
        let under_way = self.jump.step().or_else(|| self.streams.as_ref()?.step());
        if let Some(step) = under_way.filter(|step| step.log <= highest) {
            return step;
        }
        // Short jumps come first, while a growing pattern is small. But a caller who keeps asking
        // for more than one slice can do must not be sent back to them every time.
        // Under a rule that alternates, an odd generation is left for last, since no long jump can
        // follow it.
        let unit = u32::from(self.rule.alternates());
        let zeros = (remaining >> unit << unit).trailing_zeros();
        let lowest = zeros.map_or(0, |zeros| zeros.min(highest.into()) as u32);
        let is_aligned = lowest >= self.longest_jump && *remaining != self.last_wanted;
        let wanted = if is_aligned { lowest } else { highest };
        let log =
            if self.phase == 1 { 0 } else { wanted.min(FIRST_JUMP.max(self.longest_jump + 1)) };
        JumpSize { log, phase: self.phase }
    }

    /// Works on one jump, and says how many generations that gained.
    pub(super) fn advance_once(
        &mut self,
        remaining: &Count,
        slice: &Slice,
    ) -> Result<Count, EngineError> {
        let (step, preferred_layers) = (self.next_step(remaining), self.prefers_layers());
        let outcome = self.jump(step, remaining, slice)?;
        if self.prefers_layers() != preferred_layers {
            // The other kind of jump starts shorter, so that a wrong choice is found sooner.
            self.longest_jump = step.log.saturating_sub(2);
        } else if outcome != JumpOutcome::Unfinished {
            self.longest_jump = self.longest_jump.max(step.log);
        }
        if outcome == JumpOutcome::Unfinished {
            return Ok(Count::ZERO);
        }
        self.last_wanted.clone_from(remaining);
        if step.log == 0 && self.rule.alternates() {
            self.phase ^= 1;
        } else if outcome == JumpOutcome::Unchanged {
            // The pattern is back where it was, so further jumps like this one change nothing.
            return Ok(remaining >> step.log << step.log);
        }
        Ok(Count::from(1u8) << step.log)
    }
}
