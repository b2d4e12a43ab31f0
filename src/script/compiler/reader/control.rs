//! Branches and jumps: the paths part, and are merged where they meet again.

use super::state::{ClosureReader, Evaluated, Halt, JumpKind, PathState, PendingJump, reached};
use super::value::{CallResult, Partial};
use crate::rule::graph::{BinaryOp, NodeId};

/// The end of a path, with its value.
type PathEnd = (PathState, Partial);

impl ClosureReader<'_> {
    /// Reads `arm(true)` for the cells for which the condition holds, and `arm(false)` for the rest.
    pub fn branch(
        &mut self,
        condition: NodeId,
        mut arm: impl FnMut(&mut Self, bool) -> Evaluated,
    ) -> Evaluated {
        if let Some(truth) = self.builder.range(condition).single() {
            return arm(self, truth != 0);
        }
        self.spend(1 + self.path.variables.len() / 8)?;
        let (before, jumps, place) = (self.path.clone(), self.jumps.len(), self.place.clone());
        let mut ends = [None, None];
        for (end, truth) in ends.iter_mut().zip([true, false]) {
            let holds = if truth { condition } else { self.builder.not(condition) };
            self.path.condition = self.and(before.condition, holds);
            let is_taken = self.path.condition != self.no;
            let value = if is_taken { reached(arm(self, truth))? } else { None };
            let path = std::mem::replace(&mut self.path, before.clone());
            *end = value.map(|value| (path, value));
            self.place = place.clone();
        }
        let (path, value) = match ends {
            [Some(a), Some(b)] => self.join(condition, a, b),
            [a, b] => a.or(b).ok_or(Halt::Unreachable)?,
        };
        self.rejoin(path, before.variables.len(), before.condition, jumps);
        Ok(value)
    }

    /// Reads `work` only for the cells for which the condition holds. The rest get `otherwise`.
    pub fn only_if(
        &mut self,
        condition: Option<NodeId>,
        otherwise: &Partial,
        mut work: impl FnMut(&mut Self) -> Evaluated,
    ) -> Evaluated {
        self.branch(condition.unwrap_or(self.yes), |reader, holds| match holds {
            true => work(reader),
            false => Ok(otherwise.clone()),
        })
    }

    /// Reads `work` for each option of a choice, or once for any other value.
    pub fn each_option(
        &mut self,
        value: &Partial,
        work: &mut dyn FnMut(&mut Self, &Partial) -> Evaluated,
    ) -> Evaluated {
        match value {
            Partial::Choice(index, options) => self.each_by_halves(*index, 0, options, work),
            _ => work(self, value),
        }
    }

    fn each_by_halves(
        &mut self,
        index: NodeId,
        first: usize,
        options: &[Partial],
        work: &mut dyn FnMut(&mut Self, &Partial) -> Evaluated,
    ) -> Evaluated {
        if let [only] = options {
            return work(self, only);
        }
        let (low, high) = options.split_at(options.len() / 2);
        let middle = first + low.len();
        let is_low = self.with_constant(BinaryOp::Less, index, middle as i64);
        self.branch(is_low, |reader, is_low| match is_low {
            true => reader.each_by_halves(index, first, low, work),
            false => reader.each_by_halves(index, middle, high, work),
        })
    }

    /// Like [`Self::each_option`], for a call that may change its receiver. That is `receiver`, or
    /// with `None` the option itself.
    pub fn call_each_option(
        &mut self,
        value: &Partial,
        receiver: Option<&Partial>,
        mut call: impl FnMut(&mut Self, &Partial) -> Evaluated<CallResult>,
    ) -> Evaluated<CallResult> {
        let mut has_changed = false;
        let pair = self.each_option(value, &mut |reader, option| {
            let result = call(reader, option)?;
            has_changed |= result.receiver.is_some();
            let after = result.receiver.unwrap_or_else(|| receiver.unwrap_or(option).clone());
            Ok(Partial::array([result.value, after]))
        })?;
        let Some([value, after]) = pair.dense() else { return Err(Halt::Unreachable) };
        let receiver = has_changed.then(|| after.value.clone());
        Ok(CallResult { value: value.value.clone(), receiver })
    }

    pub fn jump(&mut self, kind: JumpKind, value: Partial) -> Evaluated {
        self.jumps.push(PendingJump { kind, path: self.path.clone(), value });
        Err(Halt::Unreachable)
    }

    /// Reads `body`, at whose end its jumps of this kind land.
    pub fn landing(
        &mut self,
        kind: JumpKind,
        body: impl FnOnce(&mut Self) -> Evaluated,
    ) -> Evaluated {
        let (height, condition, jumps) =
            (self.path.variables.len(), self.path.condition, self.jumps.len());
        let value = reached(body(self))?;
        let own: Vec<_> = self.jumps.extract_if(jumps.., |jump| jump.kind == kind).collect();
        if own.is_empty() {
            self.path.variables.truncate(height);
            return value.ok_or(Halt::Unreachable);
        }
        let mut end = value.map(|value| (self.path.clone(), value));
        for PendingJump { mut path, value, .. } in own.into_iter().rev() {
            self.spend(1)?;
            path.variables.truncate(height);
            end = Some(match end {
                Some(later) => self.join(path.condition, (path, value), later),
                None => (path, value),
            });
        }
        let (path, value) = end.ok_or(Halt::Unreachable)?;
        self.rejoin(path, height, condition, jumps);
        Ok(value)
    }

    /// Goes on after paths have met. Unless a jump has been added since they parted, the same
    /// cells get here as got there, but for those that met an error, whose values do not matter.
    fn rejoin(&mut self, path: PathState, height: usize, condition: NodeId, jumps: usize) {
        self.path = path;
        self.path.variables.truncate(height);
        if self.jumps.len() == jumps {
            self.path.condition = condition;
        }
    }

    fn join(
        &mut self,
        condition: NodeId,
        (mut a, first): PathEnd,
        (b, second): PathEnd,
    ) -> PathEnd {
        for (a, b) in a.variables.iter_mut().zip(&b.variables) {
            a.value = self.merge(condition, &a.value, &b.value);
            a.is_shared = self.merge_truths(condition, a.is_shared, b.is_shared);
        }
        a.draws = self.builder.select(condition, a.draws, b.draws);
        a.condition = self.or(a.condition, b.condition);
        (a, self.merge(condition, &first, &second))
    }

    /// A value that must be true or false.
    pub fn truth(&mut self, value: &Partial) -> Evaluated<NodeId> {
        let truth = self.each_option(value, &mut |reader, value| match reader.as_bool(value) {
            Some(_) => Ok(value.clone()),
            None => reader.raise("this must be true or false"),
        })?;
        self.as_bool(&truth).ok_or(Halt::Unreachable)
    }

    /// A value that must be an integer.
    pub fn integer(&mut self, value: &Partial) -> Evaluated<NodeId> {
        let integer = self.each_option(value, &mut |reader, value| match reader.as_int(value) {
            Some(_) => Ok(value.clone()),
            None => reader.raise("this must be an integer"),
        })?;
        self.as_int(&integer).ok_or(Halt::Unreachable)
    }
}
