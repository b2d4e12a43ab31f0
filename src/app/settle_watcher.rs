//! Finds out, on another thread and in a small share of the time, what a game has settled into.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use crate::analysis::{DEFAULT_LIMIT, EndState, Settled, settle};
use crate::engine::Resources;
use crate::game::Game;
use crate::pattern::Count;
use crate::sys::{Stopwatch, Task, TimeBudget};

/// The time that an attempt may compute for, not counting any wait for a core.
const ATTEMPT: Duration = Duration::from_millis(60);
/// The most memory that an attempt takes, so that it leaves the game its resources.
const MAX_MEMORY: u64 = 256 << 20;
const ATTEMPTS: TimeBudget =
    TimeBudget { rest_per_cost: 40, min_rest: Duration::ZERO, max_rest: Duration::from_secs(10) };
/// Copying more cells than this for an attempt would hold up a key, or show in a run.
const MAX_CELLS_PAUSED: u32 = 2_000_000;
const MAX_CELLS_RUNNING: u32 = 200_000;

/// From which generation a game is settled, and into what.
type Finding = (Count, String);

#[derive(Default)]
pub struct SettleWatcher {
    /// The lineage that the rest is about.
    lineage: u64,
    found: Option<Finding>,
    /// The generation that the last attempt set out from.
    tried: Option<Count>,
    /// Gives what was found, and the seconds that it cost.
    attempt: Option<Receiver<(Option<Finding>, f64)>>,
    next: Option<Instant>,
}

impl SettleWatcher {
    pub fn of(&self, game: &Game) -> Option<String> {
        let (since, words) = self.found.as_ref().filter(|_| self.lineage == game.lineage())?;
        (game.generation() >= since).then(|| words.clone())
    }

    /// Takes up what an attempt has found, and starts another if one is due.
    pub fn watch(&mut self, game: &mut Game, is_running: bool) {
        match self.attempt.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok((found, cost))) => {
                (self.found, self.next) = (found, Some(ATTEMPTS.next_turn(cost)))
            }
            _ => {}
        }
        // An attempt sees only what lies ahead of where it set out.
        if self.lineage != game.lineage()
            || self.tried.as_ref().is_some_and(|tried| game.generation() < tried)
        {
            *self = Self { lineage: game.lineage(), ..Self::default() };
        }
        self.attempt = None;
        let is_due = self.next.is_none_or(|next| Instant::now() >= next);
        if self.found.is_none() && is_due && self.tried.as_ref() != Some(game.generation()) {
            let population = game.population();
            // A game that is too large to look at while it runs gets its turn when it pauses.
            if is_running && population > MAX_CELLS_RUNNING.into() {
                return;
            }
            self.tried = Some(game.generation().clone());
            self.start(game, &population);
        }
    }

    fn start(&mut self, game: &mut Game, population: &Count) {
        // A board that nobody has drawn on yet has not died.
        let is_blank = game.generation() == game.first_generation() && *population == Count::ZERO;
        if is_blank || *population > MAX_CELLS_PAUSED.into() {
            return;
        }
        let copying = Stopwatch::start();
        let position = game.position().clone();
        let cost_of_copy = copying.seconds();
        let resources =
            Resources { threads: 1, memory: game.settings().resources.memory.min(MAX_MEMORY) };
        let (result, attempt) = channel();
        let work = move || {
            let (clock, task) = (Stopwatch::start(), Task::default().with_cpu_budget(ATTEMPT));
            let found = settle(&position, DEFAULT_LIMIT, resources, &task)
                .ok()
                .flatten()
                .map(|settled| (settled.position.generation.clone(), words(&settled)));
            let _ = result.send((found, cost_of_copy + clock.seconds()));
        };
        self.attempt = std::thread::Builder::new().spawn(work).ok().map(|_| attempt);
    }
}

fn words(settled: &Settled) -> String {
    match settled.end_state {
        EndState::Died => "Died".into(),
        EndState::Still if settled.has_ships => "Still, with ships".into(),
        EndState::Still => "Still".into(),
        _ => format!("Period {}", settled.period),
    }
}
