//! Decides between plain and layered jumps, by what each costs.
//!
//! Cost is counted in branches added to the store, which follows time closely and is the same in
//! every run. Plain jumps come first. Layered ones take over if plain ones have stopped getting
//! cheaper, the pattern has opposed streams, and enough of the run is left. They stay for as long
//! as they keep within an allowance of what plain ones would have cost.
//!
//! That is known only for the pattern as it was. So now and then plain jumps get a retrial, which
//! they win by costing less than layered ones just did. A jump of either kind is given up as soon as
//! it has lost.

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
/// A retrial comes once layered jumps have cost so many times what it may.
const COST_BEFORE_RETRIAL: f64 = 32.0;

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
    /// What layered jumps have cost since the last retrial.
    spent: f64,
    /// During a retrial, what a generation cost in the layered jumps before it.
    rate_to_beat: Option<f64>,
}

impl LayeredAccount {
    fn new(plain_rate: f64, allowance: f64) -> Self {
        Self { plain_rate, deficit: 0.0, allowance, spent: 0.0, rate_to_beat: None }
    }

    fn deficit_after(&self, stretch: JumpStretch) -> f64 {
        self.deficit + stretch.cost - stretch.generations * self.plain_rate
    }

    /// Whether the kind of jump that made this stretch loses by it.
    fn is_lost_by(&self, stretch: JumpStretch) -> bool {
        match self.rate_to_beat {
            Some(rate) => stretch.cost > stretch.generations * rate,
            None => self.deficit_after(stretch) > self.allowance,
        }
    }
}

fn jump_length(log: u32) -> f64 {
    2f64.powi(log.min(500) as i32)
}

/// The account of the jumps since the cells were loaded.
#[derive(Default)]
pub struct LayerTrial {
    current: JumpStretch,
    /// `None` while plain jumps are preferred.
    layered: Option<LayeredAccount>,
    /// What a generation cost in the latest stretch, if that was plain.
    plain_rate: Option<f64>,
    first_cost: Option<f64>,
    plain_total: f64,
    /// The pattern is not surveyed again until `plain_total` reaches this.
    next_survey: f64,
}

impl LayerTrial {
    /// A trial in which layers have just taken over.
    #[cfg(test)]
    pub fn layered(plain_rate: f64, allowance: f64) -> Self {
        Self { layered: Some(LayeredAccount::new(plain_rate, allowance)), ..Self::default() }
    }

    pub fn prefers_layers(&self) -> bool {
        self.layered.is_some()
    }

    pub fn is_layered(&self) -> bool {
        self.layered.is_some_and(|account| account.rate_to_beat.is_none())
    }

    /// Forgets all but the back-off: how much plain work must come before the next survey.
    pub fn restart(&mut self) {
        *self = Self { next_survey: self.next_survey - self.plain_total, ..Self::default() };
    }

    pub fn forget_back_off(&mut self) {
        self.next_survey = 0.0;
    }

    /// Changes the kind of jump, if an unfinished one of 2^`log` generations has lost already. Says
    /// whether it did.
    pub fn cut_short(&mut self, log: u32) -> bool {
        let generations = self.current.generations + jump_length(log);
        let stretch = JumpStretch { generations, ..self.current };
        let is_lost =
            |account: &LayeredAccount| stretch.cost >= MIN_STRETCH && account.is_lost_by(stretch);
        let Some(account) = self.layered.filter(is_lost) else { return false };
        // The jump gains no generations, so all that it cost is lost.
        let wasted = std::mem::take(&mut self.current);
        self.lose(account, account.deficit_after(wasted));
        true
    }

    /// Ends a retrial, or else layered jumps for good. Returns false if there are neither.
    pub fn fall_back(&mut self) -> bool {
        let Some(account) = self.layered else { return false };
        self.current = JumpStretch::default();
        self.lose(account, f64::INFINITY);
        true
    }

    /// Turns to the other kind of jump. If layered ones lost, the back-off follows their deficit.
    fn lose(&mut self, account: LayeredAccount, deficit: f64) {
        match account.rate_to_beat {
            Some(_) => self.layered = Some(LayeredAccount { rate_to_beat: None, ..account }),
            None => self.prefer_plain(deficit / FAR_SHARE),
        }
    }

    fn prefer_plain(&mut self, back_off: f64) {
        (self.layered, self.plain_rate) = (None, None);
        self.next_survey = self.plain_total + back_off;
    }

    pub fn add_cost(&mut self, branches: usize) {
        self.current.cost += branches as f64 * if self.is_layered() { LAYERED_BRANCH } else { 1.0 };
    }

    /// Notes the end of a jump of 2^`log` generations out of `outlook`, and decides on the kind of
    /// the next. `survey` tells whether opposed streams share the squares of a level.
    pub fn finish_jump(&mut self, log: u32, outlook: f64, survey: impl FnOnce(u32) -> bool) {
        let length = jump_length(log);
        self.current.generations += length;
        if self.current.cost < MIN_STRETCH {
            return;
        }
        let stretch = std::mem::take(&mut self.current);
        match self.layered {
            Some(account) if account.is_lost_by(stretch) => {
                self.lose(account, account.deficit_after(stretch))
            }
            Some(account) if account.rate_to_beat.is_some() => self.prefer_plain(account.allowance),
            Some(account) => self.review_layered(account, stretch),
            None => self.review_plain(stretch, log, outlook - length, survey),
        }
    }

    fn review_layered(&mut self, mut account: LayeredAccount, stretch: JumpStretch) {
        // A lead is capped, so that it cannot hide a later change in the pattern.
        account.deficit = account.deficit_after(stretch).max(-account.allowance);
        account.spent += stretch.cost;
        if account.spent > account.allowance.max(COST_BEFORE_RETRIAL * stretch.cost) {
            (account.spent, account.rate_to_beat) = (0.0, Some(stretch.cost / stretch.generations));
        }
        self.layered = Some(account);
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
            self.layered = Some(LayeredAccount::new(plain_rate, allowance));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Finishes jumps of 2^8, 2^9 and so on, and tells after which of them jumps are layered.
    fn verdicts(branches: &[usize], outlook: f64, has_streams: bool) -> Vec<bool> {
        let mut trial = LayerTrial::default();
        let finish = |(log, &branches)| {
            trial.add_cost(branches);
            trial.finish_jump(log, outlook, |_| has_streams);
            trial.is_layered()
        };
        (8..).zip(branches).map(finish).collect()
    }

    #[test]
    fn layers_need_steady_costs_and_opposed_streams_and_a_long_run() {
        assert_eq!(verdicts(&[5000, 10_000], 1e9, true), [false, true]);
        assert_eq!(verdicts(&[5000, 5000], 1e9, true), [false, false]);
        assert_eq!(verdicts(&[5000, 10_000], 1e9, false), [false, false]);
        assert_eq!(verdicts(&[5000, 10_000], 4096.0, true), [false, false]);
    }

    fn finish(trial: &mut LayerTrial, branches: usize) -> bool {
        trial.add_cost(branches);
        trial.finish_jump(8, 1e12, |_| true);
        trial.is_layered()
    }

    #[test]
    fn a_jump_is_cut_short_past_the_allowance_and_the_back_off_outlasts_a_restart() {
        let mut trial = LayerTrial::layered(10.0, 10_000.0);
        trial.add_cost(6000);
        assert!(!trial.cut_short(8));
        trial.add_cost(500);
        assert!(trial.cut_short(8) && !trial.prefers_layers());
        trial.restart();
        assert!((0..20).all(|_| !finish(&mut trial, 5000)));
        trial.forget_back_off();
        assert!(finish(&mut trial, 5000));
    }

    #[test]
    fn plain_jumps_get_a_retrial_and_take_over_only_if_they_have_become_cheaper() {
        let mut trial = LayerTrial::layered(1e6, 10_000.0);
        for (plain_cost, layers_stay) in [(11_000, true), (5000, false)] {
            assert_eq!((1..100).find(|_| !finish(&mut trial, 5000)), Some(33));
            assert!(trial.prefers_layers());
            trial.add_cost(plain_cost);
            assert_eq!(trial.cut_short(8), layers_stay);
            if !layers_stay {
                finish(&mut trial, 0);
            }
            assert_eq!((trial.is_layered(), trial.prefers_layers()), (layers_stay, layers_stay));
        }
    }

    #[test]
    fn layers_stay_while_they_pay_and_are_not_soon_tried_again_once_they_do_not() {
        assert_eq!(verdicts(&[5000, 10_000, 30_000, 9000], 1e9, true), [false, true, true, true]);
        let costs = [5000, 10_000, 30_000, 90_000, 80_000, 160_000];
        assert_eq!(verdicts(&costs, 1e9, true), [false, true, true, false, false, false]);
    }
}
