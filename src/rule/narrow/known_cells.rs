//! What has been assumed about a 3x3 neighborhood, by answering a table's questions.

use crate::rule::{Question, Site};

pub fn neighbors() -> impl Iterator<Item = Site> {
    Site::ALL.into_iter().filter(|&site| site != Site::Center)
}

pub struct KnownCells {
    states: u16,
    /// The state of each site, if it is known.
    pub sites: [Option<u8>; 9],
    /// The known counts of neighbors, as `(state, count)`.
    pub counts: Vec<(u8, u8)>,
}

impl KnownCells {
    /// A neighborhood under a rule with so many states, of which nothing is known.
    pub fn new(states: u16) -> Self {
        Self { states, sites: [None; 9], counts: Vec::new() }
    }

    /// Every answer to a question, whether or not it is still possible.
    pub fn answers(&self, question: Question) -> impl Iterator<Item = u8> + use<> {
        let count = if let Question::State(_) = question { self.states } else { 9 };
        (0..count).map(|answer| answer as u8)
    }

    /// Adds an assumption. Returns whether some neighborhood agrees with all of them.
    pub fn assume(&mut self, question: Question, answer: u8) -> bool {
        match question {
            Question::State(site) => self.sites[site as usize] = Some(answer),
            Question::Count(state) => self.counts.push((state, answer)),
        }
        if self.counts.is_empty() {
            return true;
        }
        let with = |state| neighbors().filter(|&site| self.sites[site as usize] == state).count();
        let unplaced = self.counts.iter().try_fold(0, |unplaced, &(state, count)| {
            Some(unplaced + usize::from(count).checked_sub(with(Some(state)))?)
        });
        let has_uncounted_state = self.counts.len() < self.states.into();
        let free = with(None);
        unplaced.is_some_and(|cells| cells == free || (cells < free && has_uncounted_state))
    }

    /// Takes back the last assumption, which answered this question.
    pub fn retract(&mut self, question: Question) {
        match question {
            Question::State(site) => self.sites[site as usize] = None,
            Question::Count(_) => self.counts.truncate(self.counts.len() - 1),
        }
    }

    /// How many neighbors are in a state, if the assumptions say.
    pub fn count(&self, state: u8) -> Option<i64> {
        match self.counts.iter().find(|(counted, _)| *counted == state) {
            Some(&(_, count)) => Some(count.into()),
            None => {
                neighbors().map(|site| Some(i64::from(self.sites[site as usize]? == state))).sum()
            }
        }
    }
}
