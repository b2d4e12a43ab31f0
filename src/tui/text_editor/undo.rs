//! Remembers changes to a text, grouped into the steps that Undo takes back.

use super::position::{TextPoint, TextSelection};

/// One text put in the place of another.
pub struct TextChange {
    pub start: TextPoint,
    pub removed: String,
    pub inserted: String,
}

/// How a change relates to the step before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// It starts a step.
    Separate,
    /// It is a further part of the same command.
    Continued,
    /// It joins the typing before it, unless it is a space after a word.
    Typing,
    /// It joins the erasing before it.
    Erasing,
}

pub struct UndoStep {
    pub changes: Vec<TextChange>,
    pub before: TextSelection,
    pub after: TextSelection,
    /// Stands for the text as this step leaves it.
    revision: u64,
}

#[derive(Default)]
pub struct UndoHistory {
    steps: Vec<UndoStep>,
    /// How many of the steps are in effect. The others can be redone.
    done: usize,
    last_revision: u64,
    /// The grouping of the last change, while another may join it.
    open: Option<Grouping>,
}

impl UndoHistory {
    pub fn revision(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.revision)
    }

    pub fn record(&mut self, change: TextChange, grouping: Grouping, before: TextSelection) {
        self.steps.truncate(self.done);
        self.last_revision += 1;
        let is_space = |text: &str| text.ends_with(char::is_whitespace);
        let follows_word = (self.steps.last().and_then(|step| step.changes.last()))
            .is_some_and(|last| !is_space(&last.inserted));
        let joins = match grouping {
            Grouping::Separate => false,
            Grouping::Continued => self.open.is_some(),
            Grouping::Typing if follows_word && is_space(&change.inserted) => false,
            Grouping::Typing | Grouping::Erasing => self.open == Some(grouping),
        };
        if !joins {
            self.steps.push(UndoStep { changes: Vec::new(), before, after: before, revision: 0 });
        }
        if let Some(step) = self.steps.last_mut() {
            step.changes.push(change);
            step.revision = self.last_revision;
        }
        (self.done, self.open) = (self.steps.len(), Some(grouping));
    }

    /// Notes the selection that the open step leaves, which Redo brings back.
    pub fn set_selection_after(&mut self, selection: TextSelection) {
        if let Some(step) = self.steps.last_mut().filter(|_| self.open.is_some()) {
            step.after = selection;
        }
    }

    /// Makes the next change start a step.
    pub fn end_step(&mut self) {
        self.open = None;
    }

    /// Gives the step to take back.
    pub fn undo(&mut self) -> Option<&UndoStep> {
        self.end_step();
        self.done = self.done.checked_sub(1)?;
        self.steps.get(self.done)
    }

    /// Gives the step to make again.
    pub fn redo(&mut self) -> Option<&UndoStep> {
        self.end_step();
        let step = self.steps.get(self.done)?;
        self.done += 1;
        Some(step)
    }
}
