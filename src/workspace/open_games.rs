//! What the games on one screen share: the list of them, their names, and the memory budget.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::autosave::slots::Slot;
use crate::engine::Resources;
use crate::sys::lock;

/// Each game has two threads and a copy of the scripts, and takes a share of the memory budget.
pub const MAX_OPEN_GAMES: usize = 8;

/// Tells the documents of one workspace apart. It is never used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(u64);

impl DocumentId {
    /// Whether this is the document that the screen began with.
    pub fn is_first(self) -> bool {
        self.0 == 0
    }
}

#[derive(Debug, thiserror::Error)]
#[error("at most {MAX_OPEN_GAMES} games can be open. Close one first")]
pub struct TooManyGames;

/// Clones share one list. Its lock is never held during other work, so the screen may ask too.
#[derive(Clone, Default)]
pub struct OpenGames(Arc<Mutex<GameList>>);

#[derive(Default)]
struct GameList {
    games: BTreeMap<DocumentId, ListedGame>,
    next_id: DocumentId,
    active: DocumentId,
    clipboard: Option<Arc<str>>,
}

#[derive(Default)]
struct ListedGame {
    name: String,
    /// Tells it from other games of the same name, from 1.
    number: usize,
    /// Where it is autosaved, once it has been.
    slot: Option<Slot>,
}

impl OpenGames {
    /// Makes a place for one more game, which counts as open from now on.
    pub fn reserve(&self) -> Result<DocumentId, TooManyGames> {
        let list = &mut *lock(&self.0);
        if list.games.len() >= MAX_OPEN_GAMES {
            return Err(TooManyGames);
        }
        let id = list.next_id;
        list.next_id = DocumentId(id.0 + 1);
        list.games.insert(id, ListedGame::default());
        Ok(id)
    }

    pub(super) fn remove(&self, id: DocumentId) {
        lock(&self.0).games.remove(&id);
    }

    pub(super) fn contains(&self, id: DocumentId) -> bool {
        lock(&self.0).games.contains_key(&id)
    }

    /// The games in the order in which they were opened.
    pub fn ids(&self) -> Vec<DocumentId> {
        lock(&self.0).games.keys().copied().collect()
    }

    /// Whether this is the game that gets the user's commands.
    pub fn is_active(&self, id: DocumentId) -> bool {
        lock(&self.0).active == id
    }

    pub fn activate(&self, id: DocumentId) {
        lock(&self.0).active = id;
    }

    /// One game's equal share of the memory. The threads are one pool, which each game may fill.
    pub fn share_of(&self, all: Resources) -> Resources {
        Resources { memory: all.memory / lock(&self.0).games.len().max(1) as u64, ..all }
    }

    /// Names a game. If others have that name, it gets the lowest number that none of them has.
    pub fn rename(&self, id: DocumentId, name: &str) {
        let games = &mut lock(&self.0).games;
        let is_free = |number: &usize| {
            !games.values().any(|game| game.name == name && game.number == *number)
        };
        let number = (1..=MAX_OPEN_GAMES).find(is_free).unwrap_or(1);
        if let Some(game) = games.get_mut(&id).filter(|game| game.name != name) {
            (game.name, game.number) = (name.into(), number);
        }
    }

    /// What the screen calls a game, which no other is called: `GUN.DAT`, or `GUN.DAT (2)`.
    pub fn title(&self, id: DocumentId) -> String {
        match lock(&self.0).games.get(&id) {
            Some(ListedGame { name, number: number @ 2.., .. }) => format!("{name} ({number})"),
            Some(game) => game.name.clone(),
            None => String::new(),
        }
    }

    pub fn set_slot(&self, id: DocumentId, slot: Slot) {
        if let Some(game) = lock(&self.0).games.get_mut(&id) {
            game.slot = Some(slot);
        }
    }

    /// The slots in which the open games are autosaved.
    pub(super) fn slots(&self) -> Vec<Slot> {
        lock(&self.0).games.values().filter_map(|game| game.slot.clone()).collect()
    }

    /// The same, without one game's.
    pub(super) fn slots_beside(&self, id: DocumentId) -> Vec<Slot> {
        let list = lock(&self.0);
        let others = list.games.iter().filter(|(other, _)| **other != id);
        others.filter_map(|(_, game)| game.slot.clone()).collect()
    }

    /// The last text that was copied, if it could not be put in the file that all copies read.
    pub fn clipboard(&self) -> Option<Arc<str>> {
        lock(&self.0).clipboard.clone()
    }

    pub fn set_clipboard(&self, text: Option<Arc<str>>) {
        lock(&self.0).clipboard = text;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_of_one_name_are_numbered_and_keep_their_numbers() {
        let games = OpenGames::default();
        let [first, second, third] = [(); 3].map(|()| games.reserve().unwrap());
        [first, second, third, second].into_iter().for_each(|id| games.rename(id, "GUN.DAT"));
        games.remove(first);
        assert_eq!([second, third].map(|id| games.title(id)), ["GUN.DAT (2)", "GUN.DAT (3)"]);
    }

    #[test]
    fn the_memory_is_shared_equally_and_a_closed_game_gives_back_its_place() {
        let (games, all) = (OpenGames::default(), Resources { threads: 4, memory: 840 });
        let ids = Vec::from_iter(std::iter::from_fn(|| games.reserve().ok()));
        assert_eq!((ids.len(), games.share_of(all)), (8, Resources { threads: 4, memory: 105 }));
        games.remove(ids[0]);
        assert_eq!(games.share_of(all).memory, 120);
        assert!(!ids.contains(&games.reserve().unwrap()));
    }
}
