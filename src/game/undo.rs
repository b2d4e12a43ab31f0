//! The undo points that undo and redo return to, and how changes are grouped into steps.

use super::log::{BranchId, LogPoint};

/// A state of the game that undo or redo can return to.
#[derive(Clone, Debug)]
pub struct UndoPoint {
    pub at: LogPoint,
    /// After going back: where the game had got to, so that it can go forward the same way.
    pub future: Option<LogPoint>,
    /// The latest future with unsaved edits that was given up on the way here.
    pub abandoned: Option<BranchId>,
}

impl UndoPoint {
    /// An undo point with no future, and nothing abandoned.
    pub fn at(at: LogPoint) -> Self {
        Self { at, future: None, abandoned: None }
    }

    /// The furthest that the game has got, which is ahead of it after going back.
    pub fn end(&self) -> &LogPoint {
        self.future.as_ref().unwrap_or(&self.at)
    }
}

/// The points that undo and redo return to, grouped into steps.
#[derive(Default)]
pub struct UndoStack {
    past: Vec<UndoPoint>,
    undone: Vec<UndoPoint>,
    /// For each step in progress, the outermost first, how many undo points came before it.
    open_steps: Vec<usize>,
    is_running: bool,
}

impl UndoStack {
    /// Notes the undo point that a change is leaving.
    pub fn push(&mut self, before: UndoPoint) {
        self.past.push(before);
        self.undone.clear();
        self.is_running = false;
    }

    /// Adds an undo point for undo to return to, even if a step is in progress.
    pub fn push_outside_step(&mut self, moment: UndoPoint) {
        if let Some(&before) = self.open_steps.first() {
            self.past.truncate(before + 1);
        }
        self.open_steps.fill(self.past.len());
        self.push(moment);
    }

    /// Notes the point that an advance is leaving, unless it continues a run.
    pub fn push_run(&mut self, before: UndoPoint) {
        if !self.is_running {
            self.push(before);
            self.is_running = true;
        }
    }

    pub fn end_run(&mut self) {
        self.is_running = false;
    }

    pub fn begin_step(&mut self) {
        self.open_steps.push(self.past.len());
    }

    pub fn end_step(&mut self) {
        if let Some(before) = self.open_steps.pop() {
            self.past.truncate(before + 1);
        }
    }

    /// Whether the next change is the first of a step.
    pub fn is_between_steps(&self) -> bool {
        self.open_steps.first().is_none_or(|&before| before == self.past.len())
    }

    pub fn is_in_step(&self) -> bool {
        !self.open_steps.is_empty()
    }

    /// The undo point before the outermost step in progress, or else before the last step.
    pub fn step_origin(&self) -> Option<&UndoPoint> {
        self.open_steps.first().map_or(self.past.last(), |&before| self.past.get(before))
    }

    /// How many times undo can go back.
    pub fn depth(&self) -> usize {
        self.past.len()
    }

    /// The point at which undo or redo would leave the stack with another depth.
    pub fn point_at_depth(&self, depth: usize) -> Option<&UndoPoint> {
        let ahead = || self.undone.iter().nth_back(depth.checked_sub(self.past.len() + 1)?);
        self.past.get(depth).or_else(ahead)
    }

    pub fn previous(&self) -> Option<&UndoPoint> {
        self.past.last()
    }

    pub fn next(&self) -> Option<&UndoPoint> {
        self.undone.last()
    }

    /// Notes that the game went from `left` to [`UndoStack::previous`].
    pub fn went_back(&mut self, left: UndoPoint) {
        self.past.pop();
        self.undone.push(left);
        self.is_running = false;
        for before in &mut self.open_steps {
            *before = (*before).min(self.past.len());
        }
    }

    /// Notes that the game went from `left` to [`UndoStack::next`].
    pub fn went_forward(&mut self, left: UndoPoint) {
        // A step that is redone stays a step of its own.
        for before in self.open_steps.iter_mut().filter(|before| **before == self.past.len()) {
            *before += 1;
        }
        self.undone.pop();
        self.past.push(left);
        self.is_running = false;
    }

    /// Drops every undo point, except perhaps the origin of the step in progress.
    pub fn forget(&mut self, origin: Option<UndoPoint>) {
        self.past = origin.into_iter().collect();
        self.undone.clear();
        self.open_steps.fill(0);
    }
}
