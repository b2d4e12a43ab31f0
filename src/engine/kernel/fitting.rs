//! Finds a short circuit for a rule that nearly depends on the count of neighbors alone, as most
//! isotropic rules do.
//!
//! Once the count is known, few arrangements are left, and a wire that is right on those may be
//! anything on the others. So one that already exists often serves, or a single gate does.

use super::gates::{Gates, Wire};

/// A rule that needs more gates than this has too many exceptions to gain anything.
const MAX_GATES: usize = 72;

/// A set of the 512 arrangements of live cells.
#[derive(Clone, Copy)]
pub struct TruthTable([u64; 8]);

impl TruthTable {
    const NONE: TruthTable = TruthTable([0; 8]);
    const ALL: TruthTable = TruthTable([u64::MAX; 8]);

    pub fn of(holds: impl Fn(u16) -> bool) -> Self {
        let word = |i: u16| (0..64).map(|bit| u64::from(holds(64 * i + bit)) << bit).sum();
        Self(std::array::from_fn(|i| word(i as u16)))
    }

    fn select(self, set: TruthTable, clear: TruthTable) -> TruthTable {
        Self(std::array::from_fn(|i| self.0[i] & set.0[i] | !self.0[i] & clear.0[i]))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// A wire, and the arrangements in which it is on.
#[derive(Clone, Copy)]
pub struct KnownWire {
    pub wire: Wire,
    pub truth: TruthTable,
}

/// A greedy search for multiplexers that compute a truth table from the wires that exist.
pub struct Fitter<'a> {
    gates: &'a mut Gates,
    wanted: TruthTable,
    signals: Vec<KnownWire>,
    max_signals: usize,
}

impl<'a> Fitter<'a> {
    /// A wire that is on in the `wanted` arrangements, made from `inputs`. It decides first by
    /// `leading`, in order, and then by whatever tells most.
    pub fn fit(
        gates: &'a mut Gates,
        wanted: TruthTable,
        inputs: &[KnownWire],
        leading: &[KnownWire],
    ) -> Option<Wire> {
        let constants = [(Wire::OFF, TruthTable::NONE), (Wire::ON, TruthTable::ALL)];
        let constants = constants.map(|(wire, truth)| KnownWire { wire, truth });
        let signals = [&constants, inputs].concat();
        let max_signals = signals.len() + MAX_GATES;
        let mut fitter = Self { gates, wanted, signals, max_signals };
        fitter.build(TruthTable::ALL, leading).map(|signal| signal.wire)
    }

    /// A wire that is right in the arrangements that `matter`, or `None` if it takes too many
    /// gates.
    fn build(&mut self, matter: TruthTable, leading: &[KnownWire]) -> Option<KnownWire> {
        if let Some(signal) = self.existing(matter) {
            return Some(signal);
        } else if self.signals.len() >= self.max_signals {
            return None;
        }
        let is_split =
            |condition: &KnownWire| halves(condition, matter).iter().all(|h| h.len() > 0);
        let is_enough = |condition: &&KnownWire| {
            halves(condition, matter).into_iter().all(|half| self.existing(half).is_some())
        };
        let condition = *(self.signals.iter().find(is_enough))
            .or_else(|| leading.iter().find(|condition| is_split(condition)))
            .or_else(|| {
                let candidates = self.signals.iter().filter(|condition| is_split(condition));
                candidates.min_by_key(|condition| self.impurity(halves(condition, matter)))
            })?;
        let [when_set, when_clear] = halves(&condition, matter);
        let (set, clear) = (self.build(when_set, leading)?, self.build(when_clear, leading)?);
        let wire = self.gates.select(condition.wire, set.wire, clear.wire);
        self.signals
            .push(KnownWire { wire, truth: condition.truth.select(set.truth, clear.truth) });
        self.signals.last().copied()
    }

    fn existing(&self, matter: TruthTable) -> Option<KnownWire> {
        let agrees = |signal: &&KnownWire| {
            (0..8).all(|i| (signal.truth.0[i] ^ self.wanted.0[i]) & matter.0[i] == 0)
        };
        self.signals.iter().find(agrees).copied()
    }

    /// How mixed the wanted answers still are within the halves: their Gini impurity, scaled.
    fn impurity(&self, halves: [TruthTable; 2]) -> u32 {
        let mixed = |half: TruthTable| {
            let (all, on) = (half.len(), half.select(self.wanted, TruthTable::NONE).len());
            1024 * on * (all - on) / all
        };
        halves.map(mixed).iter().sum()
    }
}

/// Those of the arrangements in which the condition is on, and those in which it is off.
fn halves(condition: &KnownWire, all: TruthTable) -> [TruthTable; 2] {
    [condition.truth.select(all, TruthTable::NONE), condition.truth.select(TruthTable::NONE, all)]
}
