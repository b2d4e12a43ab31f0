//! Moves a game through its history: undo, redo, and going to a generation.

use super::log::{EntryId, EntryLink, LogEntry, LogPoint};
use super::undo::UndoPoint;
use super::{Action, Event, Game, GameError};
use crate::engine::run_in_slices;
use crate::pattern::{Count, Position};
use crate::sys::{Progress, Task};

/// A moment of a game, to which undo or redo may be able to return.
#[derive(Clone, Copy, Debug)]
pub struct GameMark {
    entry: EntryId,
    /// `None` beyond 64 bits, so that a mark takes no allocation.
    generation: Option<u64>,
    undo_depth: usize,
}

impl GameMark {
    fn is_at(&self, point: &UndoPoint) -> bool {
        self.entry == point.at.entry
            && self.generation.is_some_and(|own| point.at.generation == own.into())
    }
}

impl Game {
    /// Marks the present moment.
    pub fn mark(&self) -> GameMark {
        let LogPoint { entry, generation } = &self.now.at;
        let generation = u64::try_from(generation).ok();
        GameMark { entry: *entry, generation, undo_depth: self.undo.depth() }
    }

    /// Whether the game is at a mark, or undo or redo leads there.
    pub fn can_return_to(&self, mark: GameMark) -> bool {
        mark.is_at(&self.now)
            || self.undo.point_at_depth(mark.undo_depth).is_some_and(|point| mark.is_at(point))
    }

    /// Undoes or redoes as far as a mark, if that leads there.
    pub fn return_to(&mut self, mark: GameMark, task: &Task) -> Result<(), GameError> {
        while !mark.is_at(&self.now) && self.can_return_to(mark) {
            match mark.undo_depth < self.undo.depth() {
                true => self.undo(task)?,
                false => self.redo(task)?,
            };
        }
        Ok(())
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self, task: &Task) -> Result<bool, GameError> {
        let Some(target) = self.undo.previous().cloned() else { return Ok(false) };
        let left = self.travel(target, task)?;
        self.undo.went_back(left);
        self.journal.note(|| Event::Undid);
        Ok(true)
    }

    /// Does again what was last undone, and says whether anything was.
    pub fn redo(&mut self, task: &Task) -> Result<bool, GameError> {
        let Some(target) = self.undo.next().cloned() else { return Ok(false) };
        let left = self.travel(target, task)?;
        self.undo.went_forward(left);
        self.journal.note(|| Event::Redid);
        Ok(true)
    }

    /// The generation that Rewind goes to.
    pub fn first_generation(&self) -> &Count {
        self.log.first_generation(self.now.at.entry)
    }

    /// How far the game had got before it went back. Advancing or editing gives that future up.
    pub fn furthest_generation(&self) -> &Count {
        &self.now.end().generation
    }

    /// Goes back, or forward again, to a generation as it was, with the edits made until then.
    /// After an error or an interruption, the game has not moved.
    pub fn go_to(&mut self, generation: &Count, task: &Task) -> Result<(), GameError> {
        if generation < self.first_generation() {
            return Err(GameError::BeforeStart(self.first_generation().clone()));
        }
        if generation == self.generation() {
            return Ok(());
        }
        let end = self.now.end().clone();
        let at = self.log.point_at(end.entry, generation);
        self.check_gaps(&end, &at, task)?;
        let future = (end.generation > *generation).then_some(end);
        let left = self.travel(UndoPoint { at, future, abandoned: self.now.abandoned }, task)?;
        self.undo.push(left);
        self.journal.note(|| Event::WentTo(generation.clone()));
        Ok(())
    }

    /// The position that Rewind goes to.
    pub fn starting_position(&mut self) -> Position {
        self.known_start().unwrap_or_else(|| self.position().clone())
    }

    /// The starting position, unless the game is still there.
    pub(super) fn known_start(&mut self) -> Option<Position> {
        let first = self.log.first_point(self.now.at.entry);
        if first == self.now.at {
            return None;
        }
        if self.start.as_ref().is_none_or(|(entry, _)| *entry != first.entry) {
            // Only edits lead there, so this computes nothing, and each of them worked before.
            self.start = Some((first.entry, self.visit(&first, &Task::default()).ok()?));
        }
        self.start.as_ref().map(|(_, start)| start.clone())
    }

    /// Where a session's position follows an entry, what lies between them is known only if the
    /// one leads to the other by advancing alone.
    fn check_gaps(
        &mut self,
        end: &LogPoint,
        target: &LogPoint,
        task: &Task,
    ) -> Result<(), GameError> {
        let Some(next) = self.log.first_after(end.entry, &target.generation) else { return Ok(()) };
        let LogEntry { action: Action::Load { present, .. }, link, .. } = self.log.get(next) else {
            return Ok(());
        };
        let is_at_entry = target.generation == self.log.get(target.entry).generation;
        if is_at_entry || matches!(link, EntryLink::Edit | EntryLink::Confirmed) {
            return Ok(());
        }
        let present = present.clone();
        let across = LogPoint { entry: target.entry, generation: present.generation.clone() };
        let reached = self.visit(&across, task)?;
        if (reached.board, reached.seeded_rule(), &reached.cells)
            != (present.board, present.seeded_rule(), &present.cells)
        {
            self.log.set_link(next, EntryLink::Gap);
            return Err(GameError::Forgotten(present.generation));
        }
        self.log.set_link(next, EntryLink::Confirmed);
        Ok(())
    }

    /// The position at a log point, leaving the game where it is.
    pub(super) fn visit(&mut self, point: &LogPoint, task: &Task) -> Result<Position, GameError> {
        let present_position = self.present.position().clone();
        let found = self.replay(point, task).map(|()| self.present.position().clone());
        self.present.replace(present_position)?;
        found
    }

    /// Goes to `target`, and gives the moment that was left.
    fn travel(&mut self, target: UndoPoint, task: &Task) -> Result<UndoPoint, GameError> {
        self.keep_anchor();
        let present_position = self.present.position().clone();
        self.checkpoints.unpin_after(&target.at, self.log.get(target.at.entry).depth);
        self.checkpoints.keep(&self.now.at, &present_position);
        if let Err(error) = self.replay(&target.at, task) {
            self.present.replace(present_position)?;
            return Err(error);
        }
        self.revision += 1;
        Ok(std::mem::replace(&mut self.now, target))
    }

    /// Brings the present position to `target`, from the nearest checkpoint or load.
    fn replay(&mut self, target: &LogPoint, task: &Task) -> Result<(), GameError> {
        let mut path = vec![target.clone()];
        let mut point = target.clone();
        let origin = loop {
            if let Some(position) = self.checkpoints.leading_to(&point) {
                break position.clone();
            }
            let entry = self.log.get(point.entry);
            match (&entry.action, entry.parent) {
                (Action::Load { present, .. }, _) => break Position::clone(present),
                (_, Some(parent)) => {
                    point = LogPoint { entry: parent, generation: entry.generation.clone() }
                }
                (_, None) => return Err(GameError::Forgotten(entry.generation.clone())),
            }
            path.push(point.clone());
        };
        let first = origin.generation.clone();
        // Progress is counted in generations from the origin.
        let since_first = |generation: &Count| generation - generation.min(&first);
        let progress = |generation: &Count| {
            Progress::out_of(
                "Replaying",
                &since_first(generation),
                &since_first(&target.generation),
            )
        };
        self.present.replace(origin)?;
        for (index, stop) in path.iter().rev().enumerate() {
            if index > 0 {
                self.present.apply(&self.log.get(stop.entry).action)?;
            }
            let mut at = LogPoint { entry: stop.entry, generation: self.generation().clone() };
            let (depth, stops_left) = (self.log.get(stop.entry).depth, path.len() - 1 - index);
            if index > 0 && stops_left.is_power_of_two() {
                self.checkpoints.pin(&at, depth, self.present.position());
            }
            while at.generation < stop.generation {
                let segment = segment_length(&stop.generation - &at.generation);
                let began = at.generation.clone();
                run_in_slices(
                    &segment,
                    task,
                    |done| progress(&(&began + done)),
                    |remaining, slice| self.advance_from(&mut at, remaining, slice),
                )?;
                let is_due = self.checkpoints.wants_one_near_goal();
                let is_closing_in = stops_left == 0 && at.generation < stop.generation;
                if is_closing_in && (is_due || self.checkpoints.are_cheap()) {
                    self.checkpoints.pin(&at, depth, self.present.position());
                } else if is_due {
                    self.checkpoints.keep(&at, self.present.position());
                }
            }
            task.report(|| progress(&at.generation))?;
        }
        Ok(())
    }
}

/// How many of the remaining generations a replay runs before it may keep a checkpoint: most of
/// them, so that checkpoints get denser near the goal, and a round number, which suits every
/// engine. A run past 32 bits is jumped or skipped, and best taken whole.
fn segment_length(remaining: Count) -> Count {
    match u32::try_from(&remaining) {
        Ok(generations @ 9..) => {
            let rounding = (generations - 1).ilog2() - 2;
            ((generations - 1) >> rounding << rounding).into()
        }
        _ => remaining,
    }
}
