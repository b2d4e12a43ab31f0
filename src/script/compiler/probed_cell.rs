//! The prober's cell, which makes up an answer to each question that it is asked, and notes it.

use std::cell::RefCell;
use std::rc::Rc;

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::closure::ClosureForm;
use crate::rule::{Neighborhood, Question, Site};

/// What a script calls each of [`Site::ALL`].
pub const SITE_NAMES: [&str; 9] = ["nw", "n", "ne", "w", "state", "e", "sw", "s", "se"];

/// The questions that were asked so far, with their answers.
#[derive(Clone)]
pub struct Assumptions {
    pub states: u16,
    pub known: Vec<(Question, u8)>,
    /// Without this, a new question gets the first answer that is possible.
    random_answers: Option<Xoshiro256StarStar>,
    /// The product of the numbers of answers that were chosen among at random.
    pub choices: f64,
    /// Whether the closure has used `at`, `sum` or a shape, which limits its steps in all.
    pub has_step_limit: bool,
}

impl Assumptions {
    /// None, in a rule with so many states.
    pub fn new(states: u16) -> Self {
        Self {
            states,
            known: Vec::new(),
            random_answers: None,
            choices: 1.0,
            has_step_limit: false,
        }
    }

    /// Each assumption in the words of a closure of this form, such as "count(2) is 3".
    pub fn in_words(&self, form: ClosureForm) -> Vec<String> {
        let words = |&(question, answer): &(Question, u8)| match (form, question) {
            (ClosureForm::Counted, Question::State(_)) => format!("alive is {}", answer == 1),
            (ClosureForm::Counted, Question::Count(_)) => format!("neighbors is {answer}"),
            (_, Question::State(site)) => format!("{} is {answer}", SITE_NAMES[site as usize]),
            (_, Question::Count(state)) => format!("count({state}) is {answer}"),
        };
        self.known.iter().map(words).collect()
    }

    /// The neighborhood in question, to follow a message.
    pub fn situation(&self, form: ClosureForm) -> String {
        if self.known.is_empty() {
            return "\nThis is for any neighborhood.".into();
        }
        let (said, example) = (self.in_words(form).join(", "), self.example().unwrap_or_default());
        format!("\nThis is where {said}, as in the neighborhood{}", picture(&example))
    }

    /// Assumes an answer to a new question.
    fn choose_answer(&mut self, question: Question) -> Option<u8> {
        let Some(number) = self.random_answers.as_mut().map(Rng::next_u32) else {
            return self.all_answers(question).find(|&answer| self.assume(question, answer));
        };
        let possible: Vec<u8> = self
            .all_answers(question)
            .filter(|&answer| self.assume(question, answer) && self.known.pop().is_some())
            .collect();
        let answer = *possible.get((number as usize).checked_rem(possible.len())?)?;
        self.choices *= possible.len() as f64;
        self.known.push((question, answer));
        Some(answer)
    }

    pub fn answer(&self, question: Question) -> Option<u8> {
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

/// A square of states in reading order, each row on a new line.
pub fn picture(states: &[u8]) -> String {
    let row = |row: &[u8]| row.iter().map(|state| format!(" {state:>3}")).collect::<String>();
    states.chunks(states.len().isqrt()).map(|states| format!("\n {}", row(states))).collect()
}

/// A cell of which nothing is known but what has been assumed.
#[derive(Clone)]
pub struct ProbedCell(pub(super) Rc<RefCell<Assumptions>>);

impl ProbedCell {
    /// A cell of a rule with so many states. A new question gets the first possible answer.
    pub fn new(states: u16) -> Self {
        Self(Rc::new(Assumptions::new(states).into()))
    }

    /// A cell that gives a new question any of the possible answers, with equal chances.
    pub fn answering_at_random(states: u16, seed: u64) -> Self {
        let random_answers = Some(Xoshiro256StarStar::seed_from_u64(seed));
        Self(Rc::new(Assumptions { random_answers, ..Assumptions::new(states) }.into()))
    }

    /// The assumed answer.
    pub fn ask(&self, question: Question) -> i64 {
        let assumptions = &mut *self.0.borrow_mut();
        let known = assumptions.answer(question);
        known.or_else(|| assumptions.choose_answer(question)).map_or(0, i64::from)
    }
}
