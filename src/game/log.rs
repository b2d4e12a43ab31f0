//! The log of actions: a tree in which each entry follows the one that it was made after.

use super::{Action, Event};
use crate::pattern::{Count, Position};

/// Never used twice in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryId(u64);

impl From<EntryId> for u64 {
    fn from(id: EntryId) -> u64 {
        id.0
    }
}

/// The position after an entry's action, advanced to a generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub entry: EntryId,
    pub generation: Count,
}

pub struct Entry {
    /// `None` for the load that starts a game. A load that has a parent is a gap: the present
    /// of a session, after its start, with the actions between them unknown.
    pub parent: Option<EntryId>,
    pub generation: Count,
    pub action: Action,
    pub root: EntryId,
    /// The same for all the entries of one game, even after its log has been forgotten.
    pub game: u64,
}

#[derive(Default)]
pub struct Log {
    entries: Vec<Entry>,
    forgotten: u64,
    bytes: usize,
}

impl Log {
    /// Adds an action that was applied at `after`, and gives the spot that it leads to.
    pub fn push(&mut self, after: Option<&Spot>, action: Action) -> Spot {
        let load = |present: Box<Position>| {
            (present.generation.clone(), Action::Load { present, start: None })
        };
        let (parent, (generation, action)) = match action {
            Action::Load { present, start } => {
                let start = start.filter(|start| start.generation < present.generation);
                (start.map(|start| self.push(None, load(start).1).entry), load(present))
            }
            action => {
                self.bytes += size_of::<Entry>() + size_of::<Spot>() * 2 + action.bytes();
                let generation = after.map(|spot| spot.generation.clone()).unwrap_or_default();
                (after.map(|spot| spot.entry), (generation, action))
            }
        };
        if let (Action::Load { .. }, Some(before)) = (&action, after) {
            // The game in play is not history. It counts from when another replaces it.
            self.bytes += self.get(self.get(before.entry).root).action.bytes();
        }
        let entry = EntryId(self.forgotten + self.entries.len() as u64);
        let root = parent.map_or(entry, |parent| self.get(parent).root);
        let game = parent.map_or(entry.0, |parent| self.get(parent).game);
        self.entries.push(Entry { parent, generation: generation.clone(), action, root, game });
        Spot { entry, generation }
    }

    /// Adds a load with which a game goes on after [`Log::forget`].
    pub fn resume(&mut self, game: u64, present: Position, start: Option<Position>) -> Spot {
        let first = self.entries.len();
        let at = self
            .push(None, Action::Load { present: Box::new(present), start: start.map(Box::new) });
        self.entries[first..].iter_mut().for_each(|entry| entry.game = game);
        at
    }

    pub fn get(&self, id: EntryId) -> &Entry {
        &self.entries[(id.0 - self.forgotten) as usize]
    }

    /// `id`, its parent, and so on to the load that started its game.
    pub fn ancestors(&self, id: EntryId) -> impl Iterator<Item = (EntryId, &Entry)> {
        std::iter::successors(Some(id), |&id| self.get(id).parent).map(|id| (id, self.get(id)))
    }

    /// The generation at which the game of `id` started.
    pub fn first_generation(&self, id: EntryId) -> &Count {
        &self.get(self.get(id).root).generation
    }

    /// The start of the game of `id`, with the edits that were made before it first advanced.
    pub fn first_spot(&self, id: EntryId) -> Spot {
        self.spot_at(id, self.first_generation(id))
    }

    /// The spot at `generation` on the way to `id` and beyond, with every edit made until then.
    pub fn spot_at(&self, id: EntryId, generation: &Count) -> Spot {
        let found = self.ancestors(id).find(|(_, entry)| entry.generation <= *generation);
        Spot {
            entry: found.map_or(self.get(id).root, |(id, _)| id),
            generation: generation.clone(),
        }
    }

    pub fn record(&self, to: &Spot) -> Vec<Event> {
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

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn forget(&mut self) {
        *self = Log { forgotten: self.forgotten + self.entries.len() as u64, ..Log::default() };
    }
}
