//! Turns a list of transitions, of which the first match wins, into a table of questions.
//!
//! Each answer rules some transitions out and leaves the tails of the others. Equal tails are
//! one tail, and equal lists of tails are one decision, which keeps the table small.

use rustc_hash::FxHashMap;

use crate::rule::builder::{MAX_ANSWERS, TableBuilder};
use crate::rule::{Branch, Question, Site, Table};

/// How many tails may be looked at, and how many remembered, before the rule is too large.
const MAX_WORK: usize = 400_000_000;
const MAX_REMEMBERED: usize = 50_000_000;

pub(super) type SetId = u32;
type StateSet = [u64; 4];

/// What a transition still asks for.
#[derive(Clone, Copy)]
struct Tail {
    /// The states that it takes at the next site, and the tail after that.
    set: SetId,
    rest: u32,
    /// Lower wins. Transitions in a row with one outcome share a rank.
    rank: u32,
    outcome: u8,
    matches_anything: bool,
}

pub(super) struct Transitions {
    states: u16,
    /// The first is the set of all states.
    sets: Vec<StateSet>,
    set_ids: FxHashMap<StateSet, SetId>,
    tails: Vec<Tail>,
    tail_ids: FxHashMap<(SetId, u32), u32>,
    /// The empty tail of the latest rank.
    end: Option<u32>,
    wholes: Vec<u32>,
}

impl Transitions {
    pub fn new(states: u16) -> Self {
        let (sets, set_ids, tails, tail_ids, wholes) = Default::default();
        let mut transitions = Self { states, sets, set_ids, tails, tail_ids, end: None, wholes };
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
        let same_rank = self.end.filter(|&end| self.tails[end as usize].outcome == outcome);
        let mut rest = same_rank.unwrap_or_else(|| {
            let rank = self.tails.len() as u32;
            self.tails.push(Tail { set: 0, rest: rank, rank, outcome, matches_anything: true });
            rank
        });
        self.end = Some(rest);
        for &set in sets.iter().rev() {
            rest = *self.tail_ids.entry((set, rest)).or_insert_with(|| {
                let after = self.tails[rest as usize];
                let matches_anything = after.matches_anything && set == 0;
                self.tails.push(Tail { set, rest, matches_anything, ..after });
                self.tails.len() as u32 - 1
            });
        }
        self.wholes.push(rest);
    }

    /// `None` if the table would be too large. A cell that nothing matches keeps its state.
    pub fn compile(mut self, neighbors: &[Site]) -> Option<Table> {
        let sites = [&[Site::Center], neighbors].concat();
        for state in (0..self.states).map(|state| state as u8) {
            let mut sets = vec![0; sites.len()];
            sets[0] = self.set_of(&[state]);
            self.add(&sets, state);
        }
        let wholes = std::mem::take(&mut self.wholes);
        let (builder, known) = Default::default();
        let mut compiler = Compiler { transitions: &self, builder, known, work: 0, remembered: 0 };
        let root = compiler.decide(wholes, &sites)?;
        Some(compiler.builder.finish(self.states, root))
    }
}

struct Compiler<'a> {
    transitions: &'a Transitions,
    builder: TableBuilder,
    known: FxHashMap<Vec<u32>, Branch>,
    work: usize,
    remembered: usize,
}

impl Compiler<'_> {
    fn decide(&mut self, mut open: Vec<u32>, sites: &[Site]) -> Option<Branch> {
        let Transitions { states, sets, tails, .. } = self.transitions;
        let tail = |id: &u32| tails[*id as usize];
        // Ids rise with rank. Nothing after a sure match matters, nor what agrees just before it.
        open.sort_unstable();
        open.dedup();
        if let Some(sure) = open.iter().position(|id| tail(id).matches_anything) {
            let (id, Tail { outcome, rank, .. }) = (open[sure], tail(&open[sure]));
            let differs = |id: &u32| tail(id).rank < rank && tail(id).outcome != outcome;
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
        if self.work > MAX_WORK || self.remembered > MAX_REMEMBERED || answers > MAX_ANSWERS {
            return None;
        }
        let mut answers = Vec::new();
        for state in 0..usize::from(*states) {
            let takes = |tail: &Tail| sets[tail.set as usize][state / 64] >> (state % 64) & 1 == 1;
            let rests = open.iter().map(tail).filter(takes).map(|tail| tail.rest).collect();
            answers.push(self.decide(rests, later)?);
        }
        let branch = self.builder.ask(Question::State(site), answers);
        self.known.insert(open, branch);
        Some(branch)
    }
}
