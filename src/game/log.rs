//! The log of actions: a tree in which each entry follows the one that it was made after.

use super::weight::weight_of;
use super::{Action, Event};
use crate::pattern::{Count, Position};

/// Names an entry of the log. No id is used twice, even after the log has been forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryId(u64);

impl From<EntryId> for u64 {
    fn from(id: EntryId) -> u64 {
        id.0
    }
}

/// A point in a game's history: the position after an entry's action, advanced to a generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogPoint {
    pub entry: EntryId,
    pub generation: Count,
}

/// How an entry follows its parent. All but the first are loads of a position from a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryLink {
    /// The parent is advanced to the entry's generation, and the action is applied.
    Edit,
    /// Edits between the two were not kept, so advancing the parent may not lead here.
    Gap,
    /// The session told of no edits, and may or may not have left some out.
    Unknown,
    /// The session's edits should lead here, but that has not been checked.
    Expected,
    /// Advancing the parent was found to lead here.
    Confirmed,
}

impl EntryLink {
    /// Whether the entry adds nothing to those before it.
    pub fn is_redundant(self) -> bool {
        matches!(self, EntryLink::Expected | EntryLink::Confirmed)
    }
}

/// An action, with when it was made and what it followed.
pub struct LogEntry {
    /// `None` for the load that starts a game.
    pub parent: Option<EntryId>,
    pub link: EntryLink,
    pub generation: Count,
    pub action: Action,
    pub root: EntryId,
    /// The same for all the entries of one game, even after its log has been forgotten.
    pub game: u64,
    /// How many ancestors it has.
    pub depth: usize,
    /// The room that a session would need for all the edits from the start to this one.
    pub weight: usize,
    /// A skew-binary jump pointer: an ancestor by which any other is found in logarithmic time.
    jump: EntryId,
}

/// An index among the log's branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BranchId(usize);

/// A course with unsaved edits, which the game gave up by going back and then on another way.
pub struct AbandonedBranch {
    pub start: Position,
    pub end: LogPoint,
    /// The one that was given up before it.
    pub earlier: Option<BranchId>,
}

/// Every action of a game, including those that were undone.
#[derive(Default)]
pub struct Log {
    entries: Vec<LogEntry>,
    branches: Vec<AbandonedBranch>,
    forgotten: u64,
    bytes: usize,
    /// How often an entry has been looked at, which measures the work of moving through history.
    #[cfg(test)]
    pub lookups: std::cell::Cell<u64>,
}

impl Log {
    pub fn next_id(&self) -> EntryId {
        EntryId(self.forgotten + self.entries.len() as u64)
    }

    /// Adds the load with which a game starts.
    pub fn begin(&mut self, game: u64, start: &Position) -> LogPoint {
        let (entry, generation) = (self.next_id(), start.generation.clone());
        self.entries.push(LogEntry {
            parent: None,
            link: EntryLink::Edit,
            generation: generation.clone(),
            action: Action::load(start),
            root: entry,
            game,
            depth: 0,
            weight: 0,
            jump: entry,
        });
        LogPoint { entry, generation }
    }

    /// Adds an action that follows `parent` at a generation, and returns the point that it leads
    /// to.
    pub fn append(
        &mut self,
        parent: EntryId,
        generation: Count,
        action: Action,
        link: EntryLink,
    ) -> LogPoint {
        if link == EntryLink::Edit {
            self.bytes += Self::bytes_for(&action);
        }
        let before = self.get(parent);
        let (near, far) = (self.get(before.jump), self.get(before.jump).jump);
        let is_doubling = before.depth - near.depth == near.depth - self.get(far).depth;
        // The edits at the first generation are part of a session's start.
        let is_free = link.is_redundant() || generation == *self.first_generation(parent);
        let entry = LogEntry {
            parent: Some(parent),
            link,
            generation: generation.clone(),
            root: before.root,
            game: before.game,
            depth: before.depth + 1,
            weight: before.weight + if is_free { 0 } else { weight_of(&action) },
            jump: if is_doubling { far } else { parent },
            action,
        };
        let at = LogPoint { entry: self.next_id(), generation };
        self.entries.push(entry);
        at
    }

    /// Counts the start of the game of `id` as history, once another game replaces it.
    pub fn retire(&mut self, id: EntryId) {
        self.bytes += self.get(self.get(id).root).action.bytes();
    }

    /// Adds a load with which a game goes on after [`Log::forget`].
    pub fn resume(&mut self, game: u64, present: &Position, start: Option<Position>) -> LogPoint {
        match start.filter(|start| start.generation < present.generation) {
            Some(start) => {
                let root = self.begin(game, &start).entry;
                self.append(root, present.generation.clone(), Action::load(present), EntryLink::Gap)
            }
            None => self.begin(game, present),
        }
    }

    pub fn abandon(&mut self, branch: AbandonedBranch) -> BranchId {
        self.bytes += size_of::<AbandonedBranch>();
        self.branches.push(branch);
        BranchId(self.branches.len() - 1)
    }

    pub fn branch(&self, id: BranchId) -> &AbandonedBranch {
        &self.branches[id.0]
    }

    pub fn set_link(&mut self, id: EntryId, link: EntryLink) {
        self.entries[(id.0 - self.forgotten) as usize].link = link;
    }

    pub fn get(&self, id: EntryId) -> &LogEntry {
        #[cfg(test)]
        self.lookups.set(self.lookups.get() + 1);
        &self.entries[(id.0 - self.forgotten) as usize]
    }

    /// `id`, its parent, and so on to the load that started its game.
    pub fn ancestors(&self, id: EntryId) -> impl Iterator<Item = (EntryId, &LogEntry)> {
        std::iter::successors(Some(id), |&id| self.get(id).parent).map(|id| (id, self.get(id)))
    }

    /// The generation at which the game of `id` started.
    pub fn first_generation(&self, id: EntryId) -> &Count {
        &self.get(self.get(id).root).generation
    }

    /// The start of the game of `id`, with the edits that were made before it first advanced.
    pub fn first_point(&self, id: EntryId) -> LogPoint {
        self.point_at(id, self.first_generation(id))
    }

    /// The point at `generation` on the way to `id` and beyond, with every edit made until then.
    pub fn point_at(&self, id: EntryId, generation: &Count) -> LogPoint {
        let entry = self
            .first_after(id, generation)
            .map_or(id, |next| self.get(next).parent.unwrap_or(next));
        LogPoint { entry, generation: generation.clone() }
    }

    /// The earliest entry on the way to `id` that was made after `generation`.
    pub fn first_after(&self, mut id: EntryId, generation: &Count) -> Option<EntryId> {
        let is_after = |id: &EntryId| self.get(*id).generation > *generation;
        if !is_after(&id) {
            return None;
        }
        while let Some(parent) = self.get(id).parent.filter(is_after) {
            id = Some(self.get(id).jump).filter(is_after).unwrap_or(parent);
        }
        Some(id)
    }

    /// The latest entry on the way to `id` that changed the game.
    pub fn last_edit(&self, id: EntryId) -> EntryId {
        self.ancestors(id).find(|(_, entry)| !entry.link.is_redundant()).map_or(id, |(id, _)| id)
    }

    /// The events that lead from the latest load to `to`, in order.
    pub fn record(&self, to: &LogPoint) -> Vec<Event> {
        let mut events = Vec::new();
        let mut until = &to.generation;
        for (_, entry) in self.ancestors(to.entry) {
            if *until > entry.generation {
                events.push(Event::Generated(until - &entry.generation));
            }
            events.push(Event::Did(entry.action.clone()));
            until = &entry.generation;
            if matches!(entry.action, Action::Load { .. }) {
                break;
            }
        }
        events.reverse();
        events
    }

    /// What an edit adds to [`Log::bytes`], with its place in the undo stack.
    pub fn bytes_for(action: &Action) -> usize {
        size_of::<LogEntry>() + size_of::<LogPoint>() * 2 + action.bytes()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Drops every entry and branch.
    pub fn forget(&mut self) {
        *self = Log { forgotten: self.forgotten + self.entries.len() as u64, ..Log::default() };
    }
}
