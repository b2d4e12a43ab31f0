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
pub struct Truth([u64; 8]);

impl Truth {
    const NONE: Truth = Truth([0; 8]);
    const ALL: Truth = Truth([u64::MAX; 8]);

    pub fn of(holds: impl Fn(u16) -> bool) -> Self {
        let word = |i: u16| (0..64).map(|bit| u64::from(holds(64 * i + bit)) << bit).sum();
        Self(std::array::from_fn(|i| word(i as u16)))
    }

    fn select(self, set: Truth, clear: Truth) -> Truth {
        Self(std::array::from_fn(|i| self.0[i] & set.0[i] | !self.0[i] & clear.0[i]))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// A wire, and the arrangements in which it is on.
#[derive(Clone, Copy)]
pub struct Signal {
    pub wire: Wire,
    pub truth: Truth,
}

pub struct Fitter<'a> {
    gates: &'a mut Gates,
    wanted: Truth,
    signals: Vec<Signal>,
    most_signals: usize,
}

impl<'a> Fitter<'a> {
    /// A wire that is on in the `wanted` arrangements, made from `inputs`. It decides first by
    /// `leading`, in order, and then by whatever tells most.
    pub fn fit(
        gates: &'a mut Gates,
        wanted: Truth,
        inputs: &[Signal],
        leading: &[Signal],
    ) -> Option<Wire> {
        let constants = [(Wire::OFF, Truth::NONE), (Wire::ON, Truth::ALL)];
        let constants = constants.map(|(wire, truth)| Signal { wire, truth });
        let signals = [&constants, inputs].concat();
        let most_signals = signals.len() + MAX_GATES;
        let mut fitter = Self { gates, wanted, signals, most_signals };
        fitter.build(Truth::ALL, leading).map(|signal| signal.wire)
    }

    /// A signal that is right in the arrangements that `matter`.
    fn build(&mut self, matter: Truth, leading: &[Signal]) -> Option<Signal> {
        if let Some(signal) = self.existing(matter) {
            return Some(signal);
        } else if self.signals.len() >= self.most_signals {
            return None;
        }
        let is_split = |condition: &Signal| halves(condition, matter).iter().all(|h| h.len() > 0);
        let is_enough = |condition: &&Signal| {
            halves(condition, matter).into_iter().all(|half| self.existing(half).is_some())
        };
        let condition = *(self.signals.iter().find(is_enough))
            .or_else(|| leading.iter().find(|condition| is_split(condition)))
            .or_else(|| {
                let candidates = self.signals.iter().filter(|condition| is_split(condition));
                candidates.min_by_key(|condition| self.doubt(halves(condition, matter)))
            })?;
        let [when_set, when_clear] = halves(&condition, matter);
        let (set, clear) = (self.build(when_set, leading)?, self.build(when_clear, leading)?);
        let wire = self.gates.select(condition.wire, set.wire, clear.wire);
        self.signals.push(Signal { wire, truth: condition.truth.select(set.truth, clear.truth) });
        self.signals.last().copied()
    }

    fn existing(&self, matter: Truth) -> Option<Signal> {
        let agrees = |signal: &&Signal| {
            (0..8).all(|i| (signal.truth.0[i] ^ self.wanted.0[i]) & matter.0[i] == 0)
        };
        self.signals.iter().find(agrees).copied()
    }

    /// How mixed the wanted answers still are within the halves: their Gini impurity, scaled.
    fn doubt(&self, halves: [Truth; 2]) -> u32 {
        let mixed = |half: Truth| {
            let (all, on) = (half.len(), half.select(self.wanted, Truth::NONE).len());
            1024 * on * (all - on) / all
        };
        halves.map(mixed).iter().sum()
    }
}

/// Those of the arrangements in which the condition is on, and those in which it is off.
fn halves(condition: &Signal, all: Truth) -> [Truth; 2] {
    [condition.truth.select(all, Truth::NONE), condition.truth.select(Truth::NONE, all)]
}
