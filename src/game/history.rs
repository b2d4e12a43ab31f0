//! The part of a game's log that a session carries, and how it is chosen and restored.
//!
//! A session has room for only so many edits. It keeps the latest, after a whole position that
//! stands for those before them. Finding that position must not take a replay, since an autosave
//! waits for it, so a game with many edits sets positions aside as it goes: its *anchors*.

use super::log::{AbandonedBranch, EntryId, EntryLink, Log, LogPoint};
use super::undo::UndoPoint;
use super::weight::{EDIT_WEIGHT, MAX_WEIGHT};
use super::{Action, Edit, Game, History, Timeline};
use crate::pattern::Position;

/// How many abandoned timelines a session keeps.
pub const MAX_ABANDONED: usize = 16;
const MAX_ANCHORS: usize = 3;

fn replacement(position: &Position, follows_gap: bool) -> Edit {
    Edit { generation: position.generation.clone(), action: Action::load(position), follows_gap }
}

impl Game {
    /// What a session keeps of the way to the present, and beyond it.
    pub fn history(&mut self) -> History {
        self.keep_anchor();
        let (start, present) = (self.starting_position(), self.position().clone());
        let mut current = self.timeline(start, self.now.end(), &present, &mut { MAX_WEIGHT });
        // A game that was only resumed and run has nothing to add to its start and its present.
        let last = self.log.get(self.now.end().entry);
        let was_only_resumed = last.link == EntryLink::Unknown && current.edits.len() == 1;
        if was_only_resumed && (last.generation <= present.generation || !self.has_unsaved_edits())
        {
            current.edits.clear();
        }
        if current.edits.last().is_none_or(|edit| edit.generation <= present.generation) {
            current.end = present.generation.clone();
        }
        let mut room = MAX_WEIGHT;
        let mut abandoned: Vec<_> = self
            .unsaved_branches()
            .take(MAX_ABANDONED)
            .map(|branch| self.timeline(branch.start.clone(), &branch.end, &present, &mut room))
            .filter(|timeline| !timeline.edits.is_empty())
            .collect();
        abandoned.reverse();
        History { current, abandoned }
    }

    /// Sets the present aside as an anchor, if it has just been edited and one is due.
    pub(super) fn keep_anchor(&mut self) {
        let entry = self.log.get(self.now.at.entry);
        if entry.generation != self.now.at.generation {
            return;
        }
        let last = self.anchors.last().map(|(id, _)| self.log.get(*id));
        let last = last.filter(|last| last.root == entry.root);
        if last.is_some_and(|last| last.generation == entry.generation) {
            self.anchors.pop();
        } else if entry.weight.abs_diff(last.map_or(0, |last| last.weight)) <= MAX_WEIGHT / 2 {
            return;
        } else if self.anchors.len() == MAX_ANCHORS {
            self.anchors.remove(0);
        }
        self.anchors.push((self.now.at.entry, self.present.position().clone()));
    }

    /// As many of the latest edits before `end` as fit in `room`, which is reduced by them.
    /// Cells that `present` shares take no room, since a session holds those anyway.
    fn timeline(
        &self,
        start: Position,
        end: &LogPoint,
        present: &Position,
        room: &mut usize,
    ) -> Timeline {
        let mut edits = Vec::new();
        // The earliest known position so far, and how many edits follow it.
        let mut earliest: Option<(&Position, usize)> = None;
        let mut id = end.entry;
        while self.log.get(id).generation > start.generation {
            let entry = self.log.get(id);
            let known = match &entry.action {
                Action::Load { present, .. } => Some(&**present),
                _ => self.anchors.iter().find(|anchor| anchor.0 == id).map(|anchor| &anchor.1),
            };
            earliest = known.map(|position| (position, edits.len())).or(earliest);
            let is_gap = |link: EntryLink| matches!(link, EntryLink::Gap | EntryLink::Unknown);
            // A great many edits at one generation are kept as the position that they made.
            let burst = known.and_then(|position| {
                let first = self.log.get(self.log.first_after(id, &(&entry.generation - 1u8))?);
                let before = first.parent?;
                (entry.weight - self.log.get(before).weight > MAX_WEIGHT / 2).then(|| {
                    let weight = EDIT_WEIGHT + position.cells.bytes_beyond(&present.cells);
                    (replacement(position, is_gap(first.link)), weight, before)
                })
            });
            let (edit, weight, before) = match (burst, entry.parent) {
                (Some((edit, weight, before)), _) => (Some(edit), weight, before),
                (None, Some(parent)) => {
                    let edit = (!entry.link.is_redundant()).then(|| Edit {
                        generation: entry.generation.clone(),
                        action: entry.action.clone(),
                        follows_gap: is_gap(entry.link),
                    });
                    (edit, entry.weight - self.log.get(parent).weight, parent)
                }
                (None, None) => break,
            };
            if weight > *room {
                edits.truncate(earliest.map_or(0, |(_, following)| following));
                edits.extend(earliest.map(|(position, _)| replacement(position, true)));
                break;
            }
            *room -= weight;
            edits.extend(edit);
            id = before;
        }
        edits.reverse();
        Timeline { start, edits, end: end.generation.clone() }
    }
}

impl Log {
    /// Adds a game with its history. Gives its present, and the ends of its abandoned courses.
    pub fn restore(&mut self, present: Position, history: History) -> (UndoPoint, Vec<UndoPoint>) {
        let (game, mut abandoned, mut ends) = (self.next_id().into(), None, Vec::new());
        for Timeline { start, edits, end } in history.abandoned {
            let root = self.begin(game, &start).entry;
            let end = LogPoint { entry: self.extend(root, edits), generation: end };
            ends.push(UndoPoint { at: end.clone(), future: None, abandoned });
            abandoned = Some(self.abandon(AbandonedBranch { start, end, earlier: abandoned }));
        }
        let Timeline { start, mut edits, end } = history.current;
        let later = edits.split_off(edits.partition_point(|e| e.generation <= present.generation));
        let at = if start.generation < present.generation {
            let link = link_to(&present, &start, &edits);
            let root = self.begin(game, &start).entry;
            let last = self.extend(root, edits);
            self.append(last, present.generation.clone(), Action::load(&present), link)
        } else {
            self.begin(game, &present)
        };
        let future = (!later.is_empty())
            .then(|| LogPoint { entry: self.extend(at.entry, later), generation: end });
        (UndoPoint { at, future, abandoned }, ends)
    }

    fn extend(&mut self, from: EntryId, edits: Vec<Edit>) -> EntryId {
        edits.into_iter().fold(from, |parent, Edit { generation, action, follows_gap }| {
            let link = if follows_gap { EntryLink::Gap } else { EntryLink::Edit };
            self.append(parent, generation, action, link).entry
        })
    }
}

/// How a session's present follows its edits. The command line may have given it another rule, board
/// or seed since it was saved.
fn link_to(present: &Position, start: &Position, edits: &[Edit]) -> EntryLink {
    let (mut rule, mut board, mut seed) = (&start.rule, start.board, &*start.seed);
    for edit in edits {
        match &edit.action {
            Action::SetRule(new, _) => rule = new,
            Action::SetBoard(new, _) => board = *new,
            Action::SetSeed(new) => seed = new,
            Action::Load { present, .. } => {
                (rule, board, seed) = (&present.rule, present.board, &present.seed)
            }
            _ => {}
        }
    }
    match edits {
        [] => EntryLink::Unknown,
        _ if (rule, board, seed) == (&present.rule, present.board, &*present.seed) => {
            EntryLink::Expected
        }
        _ => EntryLink::Gap,
    }
}
