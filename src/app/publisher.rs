//! Makes snapshots of the visible part of a game, no more often than a run can afford.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::fate::FateWatch;
use super::forecast::Forecast;
use super::messages::Snapshot;
use super::samples::Samples;
use crate::game::Game;
use crate::script::Progress;
use crate::session::{Look, Switch};
use crate::sys::{Stopwatch, lock};

const FRAMES: Budget = Budget {
    rest_per_cost: 20,
    min_rest: Duration::from_millis(28),
    max_rest: Duration::from_secs(2),
};

pub struct Publisher {
    pub samples: Samples,
    pub fate: FateWatch,
    /// The game's revision in the last snapshot, and its fate there.
    shown: (u64, Option<String>),
    next: Instant,
}

impl Publisher {
    pub fn new() -> Self {
        Self {
            samples: Samples::default(),
            fate: FateWatch::default(),
            shown: (0, None),
            next: Instant::now(),
        }
    }

    pub fn is_rested(&self) -> bool {
        Instant::now() >= self.next
    }

    pub fn until_next(&self, game: &Game) -> Duration {
        match self.shown == (game.revision(), self.fate.of(game)) {
            true => Duration::MAX,
            false => self.next.saturating_duration_since(Instant::now()),
        }
    }

    pub fn snapshot(
        &mut self,
        game: &mut Game,
        look: &Mutex<Look>,
        progress: Option<&Progress>,
    ) -> Snapshot {
        let clock = Stopwatch::start();
        aim(game, look);
        let (view, is_running, has_counts, has_plot) = {
            let look = lock(look);
            (look.view, look.is_running, look.is_on(Switch::Counts), look.is_on(Switch::Plot))
        };
        self.samples.take(game);
        self.shown = (game.revision(), self.fate.of(game));
        let snapshot = Snapshot {
            picture: game.draw(view.viewport()),
            board: game.board(),
            rule: game.rule().clone(),
            generation: game.generation().clone(),
            population: self.samples.latest_population(),
            is_running,
            fate: self.shown.1.clone(),
            progress: progress.cloned(),
            forecast: (has_counts && view.zoom.is_editable())
                .then(|| Forecast::of(game.position(), view.viewport()))
                .flatten(),
            samples: if has_plot { self.samples.approximate() } else { Vec::new() },
        };
        self.next = FRAMES.next_turn(clock.seconds());
        snapshot
    }
}

/// Brings the look into line with the game: its board, its states, and where its cells now are.
fn aim(game: &mut Game, look: &Mutex<Look>) {
    let needs_bounds = {
        let mut look = lock(look);
        if look.board != game.board() {
            look.meet(game.board());
        }
        if u16::from(look.pen) >= game.rule().states() {
            look.pen = 1;
        }
        look.wants_bounds()
    };
    if needs_bounds {
        // Finding them can take a while, and the screen must not wait for the lock meanwhile.
        let bounds = game.bounds();
        lock(look).track(bounds.as_ref());
    }
}
