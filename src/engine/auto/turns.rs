//! When tiles and HashLife take turns on the infinite plane. Times are in seconds.
//!
//! Tiles are predictable: a millisecond tells what the next generations will cost. HashLife may be
//! a million times faster or thirty times slower, and only trying tells which. So it gets turns,
//! each with an allowance by which it may fall behind where tiles would have been. Allowances are a
//! small share of the work, so a wrong guess costs little, and they grow with it.
//!
//! HashLife is slow at first even on a pattern that suits it, but far slower on chaos. So while it
//! stays within a small factor of tiles, it may use a larger share of a run whose end is known.

use super::{LEAF_TRANSFER_TIME, to_float};
use crate::engine::Engine;
use crate::engine::hashlife::HashLife;

/// How long tiles run before HashLife's first turn.
pub const FIRST_TILES_TURN: f64 = 0.001;
/// The allowance, as a share of the time that tiles have run.
const SHARE_OF_PAST: f64 = 0.08;
/// The most that all allowances may be, as a share of the time that tiles still need.
const SHARE_OF_FUTURE: f64 = 0.04;
/// The most that one may be, as a multiple of the run so far, since the future is only a guess.
const TIMES_THE_PAST: f64 = 32.0;
/// While HashLife takes at most so many times as long as tiles, it may lose this share of the run.
const CLOSE_FACTOR: f64 = 4.0;
const CLOSE_SHARE: f64 = 0.15;
/// The time of tiles is taken to grow at most as this power of the generations.
const MAX_POWER: f64 = 1.5;
/// HashLife gets no turn if tiles would finish the run in less time than this.
const MIN_FUTURE: f64 = 0.01;
/// A run that would take tiles longer than this is treated as having no end.
const FOREVER: f64 = 1e7;
/// A guess at what a generation costs in tiles, for each 64x64 leaf of a pattern.
const LEAF_GENERATION: f64 = 2e-8;
/// What it costs to go to HashLife and back, in loads of the tiles.
const ROUND_TRIP: f64 = 3.0;
/// [`ROUND_TRIP`] under a costly rule, where both engines must also fill their memos afresh.
const COSTLY_ROUND_TRIP: f64 = 10.0;
/// A shorter turn than this would teach HashLife nothing.
const MIN_ALLOWANCE: f64 = 0.001;
/// The most that an allowance may be when no end is in sight, since someone is probably watching.
pub const MAX_STALL: f64 = 0.5;
/// Tiles may have been timed before they warmed up. So unless HashLife leads by this factor, they
/// get another turn once it has run for so many times what that would cost.
const CLEAR_LEAD: f64 = 2.0;
const RUN_BEFORE_RETRIAL: f64 = 16.0;

/// Some of one engine's work.
#[derive(Clone, Copy, Default)]
struct Work {
    seconds: f64,
    generations: f64,
}

impl Work {
    /// The time of one generation.
    fn cost(self) -> f64 {
        self.seconds / self.generations.max(1.0)
    }
}

/// What the engine that has the cells has done since it took over.
#[derive(Clone, Copy, Default)]
struct Turn {
    all: Work,
    /// The same with exponential decay, which gives the present speed of tiles.
    recent: Work,
    /// The work up to the latest gain of generations, from the one before: HashLife's latest jump.
    latest: Work,
    /// The time since then.
    pending: f64,
    /// Whether the cost of tiles has been scaled to the present population.
    is_counted: bool,
}

/// The timings of a run since its cells were loaded, and the decisions that follow from them.
pub struct Turns {
    is_rule_costly: bool,
    turn: Turn,
    /// What a generation costs in tiles, and the population for which that holds.
    tile_cost: Option<(f64, f64)>,
    /// Whether that was measured, rather than guessed.
    are_tiles_timed: bool,
    /// What a generation cost in HashLife, if it gave way only so that tiles could be timed.
    hashlife_cost: Option<f64>,
    tiles_turn_length: f64,
    /// How far HashLife may fall behind the time that tiles would have taken.
    allowance: f64,
    /// How long the latest switch of engine took.
    transfer_time: f64,
    /// The time of all finished turns, and how much of it HashLife lost.
    spent: f64,
    lost: f64,
}

impl Turns {
    pub fn new(is_rule_costly: bool) -> Self {
        Self {
            is_rule_costly,
            turn: Turn::default(),
            tile_cost: None,
            are_tiles_timed: false,
            hashlife_cost: None,
            tiles_turn_length: FIRST_TILES_TURN,
            allowance: 0.0,
            transfer_time: 0.0,
            spent: 0.0,
            lost: 0.0,
        }
    }

    /// Sets the allowance for a run that starts in HashLife.
    pub fn allow(&mut self, allowance: f64) {
        self.allowance = allowance;
    }

    /// Ends all trials, since one of the engines has failed and would only fail again.
    pub fn stop_trials(&mut self) {
        (self.allowance, self.tiles_turn_length) = (f64::INFINITY, f64::INFINITY);
    }

    /// Begins a turn, after a switch of engine that took so long.
    pub fn begin(&mut self, transfer_time: f64) {
        self.spent += self.turn.all.seconds + transfer_time;
        (self.turn, self.transfer_time) = (Turn::default(), transfer_time);
    }

    pub fn record(&mut self, seconds: f64, generations: f64) {
        let Turn { all, recent, latest, pending, is_counted } = &mut self.turn;
        all.seconds += seconds;
        all.generations += generations;
        let kept = if generations > 0.0 && recent.generations > 0.0 { 0.75 } else { 1.0 };
        recent.seconds = recent.seconds * kept + seconds;
        recent.generations = recent.generations * kept + generations;
        *pending += seconds;
        if generations > 0.0 {
            *latest = Work { seconds: std::mem::take(pending), generations };
            *is_counted = false;
        }
    }

    /// An edit in HashLife can make the pattern chaotic, so a lead from before it does not count.
    pub fn forget_lead(&mut self) {
        if self.turn.all.cost() < self.tile_cost.map_or(LEAF_GENERATION, |(cost, _)| cost) {
            (self.turn, self.allowance) = (Turn::default(), 2.0 * MIN_ALLOWANCE);
        }
    }

    fn round_trip(&self) -> f64 {
        self.transfer_time * if self.is_rule_costly { COSTLY_ROUND_TRIP } else { ROUND_TRIP }
    }

    /// What is left for HashLife to lose, of this share of a time that tiles need.
    fn spare(&self, share: f64, future: f64) -> f64 {
        if future < FOREVER { (share * future - self.lost).max(0.0) } else { 0.0 }
    }

    /// How long tiles need for the rest of the run. If a generation now costs r times the mean so
    /// far, the time so far has grown as the r-th power of the generations, and may go on so.
    fn future(&self, remaining: f64) -> f64 {
        let Turn { all, recent, .. } = self.turn;
        let power = (recent.cost() / all.cost().max(f64::MIN_POSITIVE)).clamp(1.0, MAX_POWER);
        let done = all.generations.max(1.0);
        let steady = remaining * recent.cost();
        let growing = recent.cost() * done * ((1.0 + remaining / done).powf(power) - 1.0) / power;
        steady.max(growing.min(FOREVER / 2.0))
    }

    /// Whether HashLife is due a turn. Sets the allowance for that turn.
    pub fn hashlife_is_due(&mut self, remaining: f64, tiles: &mut dyn Engine) -> bool {
        let seconds = self.turn.all.seconds;
        if seconds < self.tiles_turn_length {
            return false;
        }
        let (cost, future) = (self.turn.recent.cost(), self.future(remaining));
        let switch_cost = MIN_ALLOWANCE + self.round_trip();
        let earned = (SHARE_OF_PAST * seconds).min(MAX_STALL + switch_cost);
        let ahead = self.spare(SHARE_OF_FUTURE, future);
        self.allowance = earned.max(ahead.min(TIMES_THE_PAST * (self.spent + seconds)));
        if self.hashlife_cost.take().is_some_and(|theirs| theirs < cost) {
            self.allowance = self.allowance.max(switch_cost + seconds);
        }
        if self.allowance < switch_cost || future < MIN_FUTURE.max(4.0 * self.allowance) {
            return false;
        }
        self.tile_cost = Some((cost, to_float(&tiles.population())));
        self.are_tiles_timed = true;
        self.tiles_turn_length *= 2.0;
        true
    }

    /// What a generation would cost in tiles now. The pattern may have grown since they had it.
    fn present_tile_cost(&mut self, hashlife: &mut HashLife) -> f64 {
        if !std::mem::replace(&mut self.turn.is_counted, true) {
            let population = to_float(&hashlife.population()).max(1.0);
            let cost = match self.tile_cost {
                Some((cost, then)) => cost * population / then.max(1.0),
                None => hashlife.leaf_count() * LEAF_GENERATION,
            };
            self.tile_cost = Some((cost, population));
        }
        self.tile_cost.map_or(0.0, |(cost, _)| cost)
    }

    /// Whether HashLife has fallen further behind tiles than it may.
    pub fn hashlife_has_lost(&mut self, remaining: f64, hashlife: &mut HashLife) -> bool {
        let Turn { all: Work { seconds, generations }, latest, pending, .. } = self.turn;
        if seconds - generations * self.tile_cost.map_or(0.0, |(cost, _)| cost) <= self.allowance {
            return false;
        }
        let cost = self.present_tile_cost(hashlife);
        let (even, behind) = (generations * cost, seconds - generations * cost);
        // Once it is ahead, what it lost in learning is past. A jump is at most twice the last.
        let is_ahead = latest.generations > 0.0 && latest.cost() < cost;
        if is_ahead && pending < self.allowance + 2.0 * latest.generations * cost {
            return false;
        }
        let close = self.spare(CLOSE_SHARE, even + remaining * cost);
        if behind <= self.allowance + close.min((CLOSE_FACTOR - 1.0) * even) {
            return false;
        }
        let leaving = 2.0 * hashlife.leaf_count() * LEAF_TRANSFER_TIME;
        if behind < leaving {
            self.allowance = self.allowance.max(leaving);
            return false;
        }
        if self.are_tiles_timed {
            self.lost += behind + self.round_trip();
        } else {
            self.hashlife_cost = Some(self.turn.all.cost()).filter(|_| generations > 0.0);
        }
        true
    }

    /// Whether HashLife has run for long, and just finished a jump, without a clear lead.
    pub fn tiles_are_due(&mut self, remaining: f64, hashlife: &mut HashLife) -> bool {
        let Turn { all, latest, pending, .. } = self.turn;
        let Some((cost, _)) = self.tile_cost else { return false };
        let is_close = |cost: f64| cost < CLEAR_LEAD * latest.cost();
        let is_worth = |time: f64| all.seconds > RUN_BEFORE_RETRIAL * time;
        let is_due = pending == 0.0 && is_worth(self.tiles_turn_length + self.round_trip());
        if !is_due || remaining < 2.0 * all.generations || !is_close(cost) {
            return false;
        }
        let cost = self.present_tile_cost(hashlife);
        if !is_close(cost) || !is_worth(ROUND_TRIP * hashlife.leaf_count() * LEAF_TRANSFER_TIME) {
            return false;
        }
        if self.are_tiles_timed {
            self.lost += (all.seconds - all.generations * cost).max(0.0);
        }
        self.hashlife_cost = Some(latest.cost());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hashlife::BaseCase;
    use crate::engine::{EngineKind, Resources};
    use crate::rule::Rule;

    /// What a generation costs in tiles, and as many of them as take one second.
    const COST: f64 = 1e-5;
    const SECOND: f64 = 1e5;

    /// An engine without cells, whose population never changes a cost.
    fn empty() -> HashLife {
        let rule = BaseCase::new(&Rule::life(), EngineKind::HashLife).unwrap();
        HashLife::new(rule, Resources::default())
    }

    fn after_tiles() -> Turns {
        let mut turns = Turns::new(false);
        turns.record(0.004, 0.004 / COST);
        turns
    }

    /// Whether HashLife loses a run of one second, after jumps that take so many seconds and
    /// generations.
    fn loses(jumps: &[(f64, f64)]) -> bool {
        let mut turns = after_tiles();
        assert!(turns.hashlife_is_due(SECOND, &mut empty()));
        turns.begin(0.0);
        jumps.iter().for_each(|&(seconds, generations)| turns.record(seconds, generations));
        let done: f64 = jumps.iter().map(|jump| jump.1).sum();
        turns.hashlife_has_lost(SECOND - done, &mut empty())
    }

    #[test]
    fn a_short_run_has_no_trial_and_an_endless_one_must_earn_it() {
        assert!(!after_tiles().hashlife_is_due(SECOND / 1000.0, &mut empty()));
        let mut turns = after_tiles();
        assert!(!turns.hashlife_is_due(1e19, &mut empty()));
        turns.record(1.0, SECOND);
        assert!(turns.hashlife_is_due(1e19, &mut empty()));
    }

    #[test]
    fn hashlife_may_fall_further_behind_while_it_is_close_or_gaining() {
        assert!(loses(&[(0.12, 0.012 * SECOND)]), "ten times as slow");
        assert!(!loses(&[(0.24, 0.12 * SECOND)]), "twice as slow");
        assert!(loses(&[(1.0, 0.5 * SECOND)]), "twice as slow for half the run");
        assert!(!loses(&[(0.6, 0.1 * SECOND), (0.01, 0.1 * SECOND)]), "now ten times as fast");
    }
}
