//! Which of a game's edits a file holds. Going back does not make an edit any less unsaved.

use super::Game;
use super::log::{AbandonedBranch, BranchId, EntryId, LogPoint};
use super::undo::UndoPoint;
use crate::pattern::Count;

/// The latest edit that was saved, and the latest branch that had been abandoned by then.
#[derive(Clone, Copy)]
pub struct SaveMark {
    pub entry: EntryId,
    pub abandoned: Option<BranchId>,
}

impl Game {
    /// Whether there are edits that no file holds, even ones that lie ahead after going back, or
    /// were then abandoned. Generations alone do not count, since they can be computed again.
    pub fn has_unsaved_edits(&self) -> bool {
        !self.is_saved(self.now.end().entry) || self.has_abandoned_edits()
    }

    /// Whether unsaved edits were given up by going back, and then advancing or editing.
    pub fn has_abandoned_edits(&self) -> bool {
        self.unsaved_branches().next().is_some()
    }

    /// The generation of the latest edit, which may lie ahead, or else the first generation.
    pub fn last_edit_generation(&self) -> &Count {
        &self.log.get(self.log.last_edit(self.now.end().entry)).generation
    }

    /// Notes that no edit needs saving, not even one that lies ahead.
    pub fn mark_saved(&mut self) {
        self.saved = Some(SaveMark { entry: self.now.end().entry, abandoned: self.now.abandoned });
    }

    /// Notes that a file holds the present, but none of the edits that lie ahead.
    pub fn mark_present_saved(&mut self) {
        self.saved = Some(SaveMark { entry: self.now.at.entry, abandoned: self.now.abandoned });
    }

    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// The fingerprint that this game's file had when it was opened or last saved.
    pub fn file_fingerprint(&self) -> Option<&String> {
        self.file_fingerprints.get(&self.identity())
    }

    pub fn set_file_fingerprint(&mut self, fingerprint: Option<String>) {
        match fingerprint {
            Some(fingerprint) => self.file_fingerprints.insert(self.identity(), fingerprint),
            None => self.file_fingerprints.remove(&self.identity()),
        };
    }

    /// The branches that were abandoned since the last save, the latest first.
    pub(super) fn unsaved_branches(&self) -> impl Iterator<Item = &AbandonedBranch> {
        let saved = self.saved.and_then(|saved| saved.abandoned);
        std::iter::successors(self.now.abandoned, |&id| self.log.branch(id).earlier)
            .take_while(move |&id| Some(id) != saved)
            .map(|id| self.log.branch(id))
    }

    /// What advancing or editing would abandon, if that has unsaved edits.
    pub(super) fn unsaved_future(&mut self) -> Option<AbandonedBranch> {
        let end = self.now.future.clone()?;
        let has_edits = self.log.last_edit(end.entry) != self.log.last_edit(self.now.at.entry);
        (has_edits && !self.is_saved(end.entry)).then(|| AbandonedBranch {
            start: self.starting_position(),
            end,
            earlier: self.now.abandoned,
        })
    }

    /// The undo point at `at`, which the game reaches by giving up its future.
    pub(super) fn leave_future_for(
        &mut self,
        at: LogPoint,
        unsaved_future: Option<AbandonedBranch>,
    ) -> UndoPoint {
        let abandoned = unsaved_future.map(|branch| self.log.abandon(branch));
        UndoPoint { at, future: None, abandoned: abandoned.or(self.now.abandoned) }
    }

    fn is_saved(&self, entry: EntryId) -> bool {
        self.saved.is_some_and(|saved| self.log.last_edit(saved.entry) == self.log.last_edit(entry))
    }
}
