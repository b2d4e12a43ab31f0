//! Decides between plain and layered jumps, by what each costs.
//!
//! Cost is counted in branches added to the store, which follows time closely and is the same in
//! every run. Plain jumps come first. Layered ones take over if plain ones have stopped getting
//! cheaper, the pattern has opposed streams, and enough of the run is left. They stay for as long
//! as they keep within an allowance of what plain ones would have cost.

/// Costs are compared over stretches of jumps that add at least this many branches.
const MIN_STRETCH: f64 = if cfg!(test) { 2e3 } else { 1e4 };
/// What a branch costs in a layered jump, which looks up more of them for each that it adds.
const LAYERED_BRANCH: f64 = 2.0;
/// Plain jumps are still learning while a generation costs less than this share of what it did.
const STILL_LEARNING: f64 = 0.6;
/// What it costs to sort the ships and learn each stream alone, in first stretches. That stretch is
/// short, so its cost is a measure of the pattern's size.
const SETUP: f64 = 20.0;
/// Streams that share squares of this level are nearly sure to gain from layers.
const NEAR_LEVEL: u32 = 9;
/// Streams that are further apart gain only in jumps that are long beside their distance.
const FAR_LEVEL: u32 = 14;
/// The most that the allowance may be, as a share of what the rest of the run would cost.
const NEAR_SHARE: f64 = 0.25;
const FAR_SHARE: f64 = 0.06;

/// What some jumps cost, and how far they went.
#[derive(Clone, Copy, Default)]
struct JumpStretch {
    cost: f64,
    generations: f64,
}

/// How layered jumps stand against plain ones.
#[derive(Clone, Copy)]
struct LayeredAccount {
    /// What a generation cost in plain jumps.
    plain_rate: f64,
    /// How much more layered jumps have cost, and how much more they may.
    deficit: f64,
    allowance: f64,
}

/// The account of the jumps since the cells were loaded.
#[derive(Default)]
pub struct LayerTrial {
    current: JumpStretch,
    /// `None` while jumps are plain.
    layered: Option<LayeredAccount>,
    /// What a generation cost in the latest stretch, if that was plain.
    plain_rate: Option<f64>,
    first_cost: Option<f64>,
    plain_total: f64,
    /// The pattern is not surveyed again until `plain_total` reaches this.
    next_survey: f64,
}

impl LayerTrial {
    pub fn is_layered(&self) -> bool {
        self.layered.is_some()
    }

    pub fn add_cost(&mut self, branches: usize) {
        self.current.cost += branches as f64 * if self.is_layered() { LAYERED_BRANCH } else { 1.0 };
    }

    /// Notes the end of a jump of 2^`log` generations out of `outlook`, and decides on the kind of
    /// the next. `survey` tells whether opposed streams share the squares of a level.
    pub fn land(&mut self, log: u32, outlook: f64, survey: impl FnOnce(u32) -> bool) {
        let length = 2f64.powi(log.min(500) as i32);
        self.current.generations += length;
        if self.current.cost < MIN_STRETCH {
            return;
        }
        let stretch = std::mem::take(&mut self.current);
        match self.layered {
            Some(account) => self.review_layered(account, stretch),
            None => self.review_plain(stretch, log, outlook - length, survey),
        }
    }

    fn review_layered(&mut self, mut account: LayeredAccount, stretch: JumpStretch) {
        // A lead is capped, so that it cannot hide a later change in the pattern.
        let loss = stretch.cost - stretch.generations * account.plain_rate;
        account.deficit = (account.deficit + loss).max(-account.allowance);
        self.layered = Some(account);
        if account.deficit > account.allowance {
            (self.layered, self.plain_rate) = (None, None);
            self.next_survey = self.plain_total + account.deficit / FAR_SHARE;
        }
    }

    fn review_plain(
        &mut self,
        JumpStretch { cost, generations }: JumpStretch,
        log: u32,
        remaining: f64,
        survey: impl FnOnce(u32) -> bool,
    ) {
        let plain_rate = cost / generations;
        let earlier_rate = self.plain_rate.replace(plain_rate);
        let allowance = SETUP * *self.first_cost.get_or_insert(cost) + 2.0 * cost;
        self.plain_total += cost;
        let is_steady = earlier_rate.is_some_and(|earlier| plain_rate >= STILL_LEARNING * earlier);
        let share = allowance / (remaining * plain_rate);
        if !is_steady || self.plain_total < self.next_survey || !(0.0..NEAR_SHARE).contains(&share)
        {
            return;
        }
        self.next_survey = 1.5 * self.plain_total;
        let widest = if share < FAR_SHARE { FAR_LEVEL } else { NEAR_LEVEL };
        if survey(log.saturating_sub(2).clamp(NEAR_LEVEL, widest)) {
            self.layered = Some(LayeredAccount { plain_rate, deficit: 0.0, allowance });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lands jumps of 2^8, 2^9 and so on, and tells after which of them jumps are layered.
    fn verdicts(branches: &[usize], outlook: f64, has_streams: bool) -> Vec<bool> {
        let mut trial = LayerTrial::default();
        let land = |(log, &branches)| {
            trial.add_cost(branches);
            trial.land(log, outlook, |_| has_streams);
            trial.is_layered()
        };
        (8..).zip(branches).map(land).collect()
    }

    #[test]
    fn layers_need_steady_costs_and_opposed_streams_and_a_long_run() {
        assert_eq!(verdicts(&[5000, 10_000], 1e9, true), [false, true]);
        assert_eq!(verdicts(&[5000, 5000], 1e9, true), [false, false]);
        assert_eq!(verdicts(&[5000, 10_000], 1e9, false), [false, false]);
        assert_eq!(verdicts(&[5000, 10_000], 4096.0, true), [false, false]);
    }

    #[test]
    fn layers_stay_while_they_pay_and_are_not_soon_tried_again_once_they_do_not() {
        assert_eq!(verdicts(&[5000, 10_000, 30_000, 9000], 1e9, true), [false, true, true, true]);
        let costs = [5000, 10_000, 30_000, 90_000, 80_000, 160_000];
        assert_eq!(verdicts(&costs, 1e9, true), [false, true, true, false, false, false]);
    }
}
