//! Takes the whole tree through one jump, plain or layered.

use super::id::{Id, RootSquare};
use super::jump::{JumpPause, JumpSize};
use super::{HashLife, MAX_LEVELS};
use crate::engine::{EngineError, Slice};
use crate::pattern::{Cells, Count};

/// Whether a jump finished within its slice, and if so whether it changed the cells.
#[derive(PartialEq, Eq)]
pub enum JumpOutcome {
    Unfinished,
    Changed,
    Unchanged,
}

impl HashLife {
    pub(super) fn jump(
        &mut self,
        step: JumpSize,
        remaining: &Count,
        slice: &Slice,
    ) -> Result<JumpOutcome, EngineError> {
        let was_layered = self.is_layered();
        loop {
            if !self.maintain(slice)? || self.is_layered() != was_layered {
                return Ok(JumpOutcome::Unfinished);
            }
            let result = self.work_on(step, slice)?;
            if result.is_err()
                && self.streams.as_mut().is_some_and(|streams| streams.cut_short(step))
            {
                self.jump.abandon(&mut self.store);
            }
            match result {
                Ok((future, level)) => {
                    let before = self.tree.root;
                    self.set_root(future, level);
                    let is_same = self.tree.root == before;
                    if let Some(streams) = &mut self.streams {
                        streams.finish_jump(
                            &mut self.store,
                            &self.tree,
                            step,
                            &slice.outlook(remaining),
                        );
                    }
                    // A jump whose future is known already never looks at the budget.
                    if self.store.is_full() {
                        self.begin_collection();
                    }
                    return Ok(if is_same { JumpOutcome::Unchanged } else { JumpOutcome::Changed });
                }
                Err(JumpPause::SliceOver) => return Ok(JumpOutcome::Unfinished),
                Err(JumpPause::StoreFull) => {
                    self.begin_collection();
                    self.is_short_of_room = true;
                }
            }
        }
    }

    /// Begins or goes on with a jump, plain or layered.
    fn work_on(
        &mut self,
        step: JumpSize,
        slice: &Slice,
    ) -> Result<Result<(Id, u32), JumpPause>, EngineError> {
        let is_layered = self.is_layered();
        let mut level = 0;
        if is_layered {
            (_, level) = self.padded_root(step)?;
        } else if self.jump.step() != Some(step) {
            let (root, level) = self.padded_root(step)?;
            self.jump.begin(&mut self.store, root, level, step);
        }
        let Self { store, rule, jump, streams, tree, .. } = self;
        let before = store.branch_index.used();
        let result = match streams {
            Some(streams) if is_layered => {
                let plain = jump.alone(store);
                streams.run((store, rule, plain), (tree, level), step, slice)
            }
            _ => jump.run(store, rule, step, slice),
        };
        if let Some(streams) = streams {
            streams.add_cost(store.branch_index.used() - before);
        }
        Ok(result)
    }

    /// The root with so much space around it that all that happens in `step` stays in its middle,
    /// and its level.
    fn padded_root(&mut self, step: JumpSize) -> Result<(Id, u32), EngineError> {
        let RootSquare { mut root, mut level, .. } = self.tree;
        while level < step.log + 2 || !self.store.has_empty_border(root) {
            (root, level) = (self.store.padded(root), level + 1);
        }
        if level > MAX_LEVELS {
            return Err(self.too_deep());
        }
        Ok((self.store.padded(root), level + 1))
    }

    /// Makes a square the root of the tree, trimmed of its empty border.
    pub(super) fn set_root(&mut self, mut root: Id, mut level: u32) {
        while level > Cells::MIN_LEVEL && self.store.has_empty_border(root) {
            (root, level) = (self.store.middle(root), level - 1);
        }
        (self.tree.root, self.tree.level) = (root, level);
    }
}
