//! The cell that a rule's closure is given, which notes each question that it is asked.

use std::cell::RefCell;
use std::rc::Rc;

use crate::rule::{Neighborhood, Question, Site};
use crate::script::embedding::exception::ScriptResult;

/// What a script calls each of [`Site::ALL`].
pub const SITE_NAMES: [&str; 9] = ["nw", "n", "ne", "w", "state", "e", "sw", "s", "se"];

/// The questions that were asked so far, with their answers.
#[derive(Clone)]
pub struct Assumptions {
    states: u16,
    pub known: Vec<(Question, u8)>,
}

impl Assumptions {
    fn answer(&self, question: Question) -> Option<u8> {
        self.known.iter().find(|(asked, _)| *asked == question).map(|&(_, answer)| answer)
    }

    /// A neighborhood of which all the assumptions are true, if there is one.
    pub fn example(&self) -> Option<Neighborhood> {
        let mut cells = Site::ALL.map(|site| self.answer(Question::State(site)));
        cells[Site::Center as usize].get_or_insert(0);
        for &(question, count) in &self.known {
            let Question::Count(state) = question else { continue };
            let neighbors = Site::ALL.into_iter().filter(|&site| site != Site::Center);
            let placed = neighbors.filter(|&site| cells[site as usize] == Some(state)).count();
            for _ in 0..usize::from(count).checked_sub(placed)? {
                *cells.iter_mut().find(|cell| cell.is_none())? = Some(state);
            }
        }
        let uncounted = (0..self.states)
            .map(|state| state as u8)
            .find(|&state| self.answer(Question::Count(state)).is_none());
        let mut example = [0; 9];
        for (cell, known) in example.iter_mut().zip(cells) {
            *cell = known.or(uncounted)?;
        }
        Some(example)
    }

    pub fn all_answers(&self, question: Question) -> impl Iterator<Item = u8> + use<> {
        let count = if let Question::State(_) = question { self.states } else { 9 };
        (0..count).map(|answer| answer as u8)
    }

    /// Adds an assumption. Returns false, and adds nothing, if it cannot be true along with the others.
    pub fn assume(&mut self, question: Question, answer: u8) -> bool {
        self.known.push((question, answer));
        self.example().is_some() || self.known.pop().is_none()
    }
}

/// What the closure sees as `cell`.
#[derive(Clone)]
pub struct ProbedCell(pub(super) Rc<RefCell<Assumptions>>);

impl ProbedCell {
    /// A cell of a rule with so many states, about which nothing has been asked.
    pub fn new(states: u16) -> Self {
        Self(Rc::new(Assumptions { states, known: Vec::new() }.into()))
    }

    /// The assumed answer. A new question gets the first answer that is possible.
    pub fn ask(&self, question: Question) -> i64 {
        let assumptions = &mut *self.0.borrow_mut();
        let known = assumptions.answer(question);
        known
            .or_else(|| {
                assumptions
                    .all_answers(question)
                    .find(|&answer| assumptions.assume(question, answer))
            })
            .map_or(0, i64::from)
    }

    /// How many neighbors are assumed to be in a state.
    pub fn count(&self, state: i64) -> ScriptResult<i64> {
        let states = self.0.borrow().states;
        match u8::try_from(state) {
            Ok(state) if u16::from(state) < states => Ok(self.ask(Question::Count(state))),
            _ => Err(format!(
                "count({state}) asks about a state that the rule lacks: it has 0 to {}",
                states - 1
            )
            .into()),
        }
    }
}
