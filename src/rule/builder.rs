//! Builds a table in which no decision is repeated or pointless.

use rustc_hash::FxHashMap;

use super::{Branch, Decision, Question, Table};

/// How many answers a table may hold in all. Each takes 8 bytes.
pub(super) const MAX_ANSWERS: usize = 1 << 23;
/// The same for a table that a file defines, since its rule can be held in no other way.
pub(super) const MAX_FILE_ANSWERS: usize = 1 << 24;

/// Makes a [`Table`] from the leaves up, storing equal decisions once.
#[derive(Default)]
pub struct TableBuilder {
    decisions: Vec<Decision>,
    known: FxHashMap<Decision, u32>,
}

impl TableBuilder {
    /// The branch that asks `question`, or skips it if the answer makes no difference.
    pub fn ask(&mut self, question: Question, answers: impl IntoIterator<Item = Branch>) -> Branch {
        let decision = Decision { question, answers: answers.into_iter().collect() };
        let first = decision.answers[0];
        if decision.answers.iter().all(|&answer| answer == first) {
            return first;
        }
        Branch::Ask(*self.known.entry(decision).or_insert_with_key(|decision| {
            self.decisions.push(decision.clone());
            self.decisions.len() as u32 - 1
        }))
    }

    /// Adds what can be reached in `table`, and gives its root.
    pub fn copy(&mut self, table: &Table) -> Branch {
        let mut is_reached = vec![false; table.decisions().len()];
        if let Branch::Ask(root) = table.root() {
            is_reached[root as usize] = true;
        }
        for (index, decision) in table.decisions().iter().enumerate().rev() {
            for answer in &decision.answers {
                if let Branch::Ask(next) = *answer {
                    is_reached[next as usize] |= is_reached[index];
                }
            }
        }
        let moved = |copies: &[Branch], branch: Branch| match branch {
            Branch::Ask(index) => copies[index as usize],
            state => state,
        };
        let mut copies = Vec::new();
        for (decision, is_reached) in table.decisions().iter().zip(is_reached) {
            let answers = decision.answers.iter().map(|&answer| moved(&copies, answer));
            let copy = is_reached.then(|| self.ask(decision.question, answers));
            copies.push(copy.unwrap_or(Branch::State(0)));
        }
        moved(&copies, table.root())
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    pub fn finish(self, states: u16, root: Branch) -> Table {
        Table::new_unchecked(states, self.decisions, root)
    }
}
