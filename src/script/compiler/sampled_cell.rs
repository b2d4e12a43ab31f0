//! A cell in made-up surroundings, which notes what it is asked so that an error can say so.

use std::cell::{Cell, RefCell};

use super::closure::ClosureForm;
use super::probed_cell::{Assumptions, picture};
use crate::rule::graph::{Offset, Sample};
use crate::rule::{Question, Site, Surroundings};

/// An error lists this many of the answers that are not about the nine nearest cells.
const MAX_NOTES: usize = 8;
/// An error draws the neighborhood no further than this from the cell.
const MAX_DRAWN_REACH: u32 = 3;

/// A cell about which everything is known.
pub struct SampledCell {
    pub sample: Sample,
    /// The answers that the prober could have given too.
    near: RefCell<Assumptions>,
    /// The other answers, in words.
    notes: RefCell<Vec<String>>,
    /// How far the closure has looked.
    reach: Cell<u32>,
}

impl SampledCell {
    pub fn new(sample: Sample, states: u16) -> Self {
        let near = Assumptions::new(states).into();
        Self { sample, near, notes: RefCell::default(), reach: Cell::new(1) }
    }

    pub fn states(&self) -> u16 {
        self.near.borrow().states
    }

    pub fn ask(&self, question: Question) -> i64 {
        let cells = self.sample.neighborhood();
        let answer = match question {
            Question::State(site) => cells[site as usize],
            Question::Count(state) => {
                let all = cells.iter().filter(|&&found| found == state).count() as u8;
                all - u8::from(cells[Site::Center as usize] == state)
            }
        };
        let near = &mut *self.near.borrow_mut();
        if near.answer(question).is_none() {
            near.known.push((question, answer));
        }
        answer.into()
    }

    pub fn state_at(&self, offset: Offset) -> i64 {
        self.reach.update(|reach| reach.max(offset.reach()));
        self.sample.state_at(offset.dx.into(), offset.dy.into()).into()
    }

    /// Notes an answer, in words such as "x is 3".
    pub fn note(&self, words: impl FnOnce() -> String) {
        let notes = &mut *self.notes.borrow_mut();
        if notes.len() < MAX_NOTES {
            notes.extend(Some(words()).filter(|words| !notes.contains(words)));
        }
    }

    /// What the closure was told, to follow a message.
    pub fn situation(&self, form: ClosureForm) -> String {
        let (near, notes) = (self.near.borrow(), self.notes.borrow());
        if notes.is_empty() {
            return near.situation(form);
        }
        let said = [near.in_words(form), notes.clone()].concat().join(", ");
        let reach = i64::from(self.reach.get());
        if form == ClosureForm::Block || reach > MAX_DRAWN_REACH.into() {
            return format!("\nThis is where {said}.");
        }
        let offsets = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
        let states: Vec<u8> = offsets.map(|(dx, dy)| self.sample.state_at(dx, dy)).collect();
        format!("\nThis is where {said}, as in the neighborhood{}", picture(&states))
    }
}
