//! The search for an oscillator or a ship by rlifesrc, which fills the box cell by cell, draws what
//! conclusions it can, and backtracks.

use rlifesrc_lib::{Config, PolyWorld, Status};

use super::error::{SearchError, StopCheck};
use super::formula::SolverAnswer;
use super::recurrence::Recurrence;
use super::symmetry::SymmetricBox;
use crate::engine::Resources;
use crate::pattern::{Cells, Point};
use crate::rule::Rule;

/// A step may look at every cell, so this divided by the cells is the steps between checks for a stop.
const CELL_STEPS_PER_SLICE: u64 = 4_000_000;
const MAX_STEPS_PER_SLICE: u64 = 20_000;

pub struct Backtracker<'a> {
    world: PolyWorld,
    rule: &'a Rule,
    motion: Recurrence,
    area: SymmetricBox,
    /// Whether the world's pattern must be given a half turn to move the right way.
    is_turned: bool,
}

impl<'a> Backtracker<'a> {
    /// `None` unless rlifesrc can read the rule, and the rule is the same in every direction.
    pub fn new(rule: &'a Rule, motion: Recurrence, area: SymmetricBox) -> Option<Self> {
        if !rule.is_rulestring() || rule.symmetries().len() != 8 {
            return None;
        }
        // In rlifesrc a positive shift is up or left, and its pruning is best for such a ship.
        let Recurrence { period, dx, dy } = motion;
        let is_turned = dx + dy > 0;
        let (dx, dy) = if is_turned { (dx, dy) } else { (-dx, -dy) };
        let config = Config::new(area.width as i32, area.height as i32, period as i32)
            .set_translate(dx as i32, dy as i32)
            .set_symmetry(area.group)
            .set_rule_string(rule)
            // Its test for a shorter period overlooks cells that have moved two or more at once.
            .set_skip_subperiod(dx.abs().max(dy.abs()) < 4);
        Some(Self { world: config.world().ok()?, rule, motion, area, is_turned })
    }

    /// The steps between two checks for a stop.
    pub fn steps_per_slice(&self) -> u64 {
        let cells = (self.area.width * self.area.height) as u64 * self.motion.period;
        (CELL_STEPS_PER_SLICE / cells).min(MAX_STEPS_PER_SLICE)
    }

    /// Works for about so many steps, and can be called again to go on. An engine has checked
    /// whatever it finds.
    pub fn solve(
        &mut self,
        steps: u64,
        resources: Resources,
        stop_check: StopCheck,
    ) -> Result<SolverAnswer, SearchError> {
        let slice = self.steps_per_slice().min(steps);
        for _ in 0..steps.div_ceil(slice) {
            stop_check()?;
            if self.world.search(Some(slice)) == Status::None {
                return Ok(SolverAnswer::NoneExists);
            }
            // If rlifesrc pauses just as it has set the last cell, it skips that candidate when it
            // goes on. So a full box is looked at here even if it was not reported.
            if let Some(cells) = self.candidate()
                && self.motion.describes(&cells, self.rule, self.area, resources)?
            {
                return Ok(SolverAnswer::Found(cells));
            }
        }
        Ok(SolverAnswer::Undecided)
    }

    /// The first phase, if every cell of every phase has been decided.
    fn candidate(&self) -> Option<Cells> {
        let SymmetricBox { width, height, .. } = self.area;
        let state = |point: Point, time: u64| {
            let known =
                |it: Point| self.world.get_cell_state((it.x as i32, it.y as i32, time as i32));
            self.area.images(point).find_map(known)
        };
        let mut live = Vec::new();
        for point in self.area.points() {
            (1..self.motion.period).try_for_each(|time| state(point, time).map(drop))?;
            let turned = Point::new(width - 1 - point.x, height - 1 - point.y);
            live.push((if self.is_turned { turned } else { point }, state(point, 0)?.0 as u8));
        }
        Some(live.into_iter().filter(|&(_, state)| state > 0).collect())
    }
}
