//! Turns a list of transitions, of which the first match wins, into a table of questions.
//!
//! Each answer rules some transitions out and leaves a suffix of each of the others. Equal suffixes
//! are stored once, and equal lists of them are one decision, which keeps the table small.

use rustc_hash::FxHashMap;

use crate::rule::builder::{MAX_FILE_ANSWERS, TableBuilder};
use crate::rule::{Branch, Question, Site, Table};

/// How many suffixes may be looked at, and how many remembered, before the rule is too large.
const MAX_WORK: usize = 400_000_000;
const MAX_REMEMBERED: usize = 50_000_000;

/// An index into [`TransitionList::sets`].
pub(super) type SetId = u32;
/// A bit for each of 256 states.
type StateSet = [u64; 4];

fn contains(set: &StateSet, state: usize) -> bool {
    set[state / 64] >> (state % 64) & 1 == 1
}

/// The conditions of a transition on the sites that have not been asked about yet.
#[derive(Clone, Copy)]
struct Suffix {
    /// The states that it takes at the next site, and the suffix after that.
    set: SetId,
    rest: u32,
    /// Lower wins. Transitions in a row with one outcome share a rank.
    rank: u32,
    outcome: u8,
    matches_anything: bool,
}

/// A rule file's transitions in order, with variables and symmetries expanded.
pub(super) struct TransitionList {
    states: u16,
    /// The first is the set of all states.
    sets: Vec<StateSet>,
    set_ids: FxHashMap<StateSet, SetId>,
    suffixes: Vec<Suffix>,
    suffix_ids: FxHashMap<(SetId, u32), u32>,
    /// The empty suffix of the latest rank.
    end: Option<u32>,
    full_transitions: Vec<u32>,
}

impl TransitionList {
    pub fn new(states: u16) -> Self {
        let (sets, set_ids, suffixes, suffix_ids, full_transitions) = Default::default();
        let mut transitions =
            Self { states, sets, set_ids, suffixes, suffix_ids, end: None, full_transitions };
        transitions.set_of(&(0..states).map(|state| state as u8).collect::<Vec<_>>());
        transitions
    }

    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = StateSet::default();
        for state in states {
            set[usize::from(state / 64)] |= 1 << (state % 64);
        }
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    /// `sets` are for the cell itself, and then for its neighbors.
    pub fn add(&mut self, sets: &[SetId], outcome: u8) {
        let same_rank = self.end.filter(|&end| self.suffixes[end as usize].outcome == outcome);
        let mut rest = same_rank.unwrap_or_else(|| {
            let rank = self.suffixes.len() as u32;
            self.suffixes.push(Suffix {
                set: 0,
                rest: rank,
                rank,
                outcome,
                matches_anything: true,
            });
            rank
        });
        self.end = Some(rest);
        for &set in sets.iter().rev() {
            rest = *self.suffix_ids.entry((set, rest)).or_insert_with(|| {
                let after = self.suffixes[rest as usize];
                let matches_anything = after.matches_anything && set == 0;
                self.suffixes.push(Suffix { set, rest, matches_anything, ..after });
                self.suffixes.len() as u32 - 1
            });
        }
        self.full_transitions.push(rest);
    }

    /// `None` if the table would be too large. A cell that nothing matches keeps its state.
    pub fn compile(mut self, neighbors: &[Site]) -> Option<Table> {
        let sites = [&[Site::Center], neighbors].concat();
        for state in (0..self.states).map(|state| state as u8) {
            let mut sets = vec![0; sites.len()];
            sets[0] = self.set_of(&[state]);
            self.add(&sets, state);
        }
        let full_transitions = std::mem::take(&mut self.full_transitions);
        let (builder, known) = Default::default();
        let mut compiler =
            TransitionCompiler { transitions: &self, builder, known, work: 0, remembered: 0 };
        let root = compiler.decide(full_transitions, &sites)?;
        Some(compiler.builder.finish(self.states, root))
    }
}

struct TransitionCompiler<'a> {
    transitions: &'a TransitionList,
    builder: TableBuilder,
    known: FxHashMap<Vec<u32>, Branch>,
    work: usize,
    remembered: usize,
}

impl TransitionCompiler<'_> {
    fn decide(&mut self, mut open: Vec<u32>, sites: &[Site]) -> Option<Branch> {
        let TransitionList { states, sets, suffixes, .. } = self.transitions;
        let suffix = |id: &u32| suffixes[*id as usize];
        // Ids rise with rank. Nothing after a sure match matters, nor what agrees just before it.
        open.sort_unstable();
        open.dedup();
        if let Some(sure) = open.iter().position(|id| suffix(id).matches_anything) {
            let (id, Suffix { outcome, rank, .. }) = (open[sure], suffix(&open[sure]));
            let differs = |id: &u32| suffix(id).rank < rank && suffix(id).outcome != outcome;
            let Some(last) = open[..sure].iter().rposition(differs) else {
                return Some(Branch::State(outcome));
            };
            open.truncate(last + 1);
            open.push(id);
        }
        if let Some(&branch) = self.known.get(&open) {
            return Some(branch);
        }
        let (&site, later) = sites.split_first()?;
        self.work += open.len() * usize::from(*states);
        self.remembered += open.len();
        let answers = (self.known.len() + 1) * usize::from(*states);
        if self.work > MAX_WORK || self.remembered > MAX_REMEMBERED || answers > MAX_FILE_ANSWERS {
            return None;
        }
        let mut answers = vec![None; usize::from(*states)];
        for state in 0..answers.len() {
            if answers[state].is_some() {
                continue;
            }
            // The states that no open transition tells from this one have the same answer.
            let (mut rests, mut alike) = (Vec::new(), [u64::MAX; 4]);
            for Suffix { set, rest, .. } in open.iter().map(suffix) {
                let (set, mut flip) = (&sets[set as usize], u64::MAX);
                if contains(set, state) {
                    rests.push(rest);
                    flip = 0;
                }
                alike = std::array::from_fn(|word| alike[word] & (set[word] ^ flip));
            }
            let answer = self.decide(rests, later)?;
            for other in (state..answers.len()).filter(|&other| contains(&alike, other)) {
                answers[other] = Some(answer);
            }
        }
        let branch = self.builder.ask(Question::State(site), answers.into_iter().flatten());
        self.known.insert(open, branch);
        Some(branch)
    }
}
