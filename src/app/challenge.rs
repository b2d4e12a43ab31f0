//! The FoxPro author's challenge: races his five algorithms and ours on one board.
//!
//! Every algorithm runs the same lap from the same start, again and again, first unseen and then
//! drawing each generation. Its fastest lap counts, since other programs can only slow one down.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::engine::{Engine, EngineKind, Resources, RunError, Runner};
use crate::pattern::{Board, Count, Point, Position};

use crate::script::Standing;
use crate::sys::Task;

const WIDTH: u32 = 80;
const HEIGHT: u32 = 25;
const SEED: u64 = 1970;
/// How long each half of a heat goes on starting new laps.
const HALF_HEAT: Duration = Duration::from_millis(250);

/// Ours is `dense` and not `auto`, which would skip ahead once the board repeats.
const ENTRANTS: [EngineKind; 6] = [
    EngineKind::Naive,
    EngineKind::Scatter,
    EngineKind::Flat,
    EngineKind::LiveList,
    EngineKind::PackedByte,
    EngineKind::Dense,
];

/// Where a race is watched.
pub trait RaceDisplay {
    /// Draws one generation, and returns only when it has been drawn.
    fn show(&mut self, engine: &mut dyn Engine, generation: u32);
}

pub struct Race<'a> {
    start: Position,
    resources: Resources,
    task: &'a Task,
}

impl<'a> Race<'a> {
    pub const ALIVE: usize = 300;
    /// The generations in a lap.
    pub const LAP: u32 = 100;

    pub fn new(resources: Resources, task: &'a Task) -> Self {
        let mut random = Xoshiro256StarStar::seed_from_u64(SEED);
        let mut places = BTreeSet::new();
        while places.len() < Self::ALIVE {
            places.insert(random.next_u32() % (WIDTH * HEIGHT));
        }
        let cell = |place: u32| (Point::new((place % WIDTH).into(), (place / WIDTH).into()), 1);
        let cells = places.into_iter().map(cell).collect();
        Self { start: Position { cells, ..Position::empty(Self::board()) }, resources, task }
    }

    pub fn board() -> Board {
        Board::torus(WIDTH, HEIGHT)
    }

    /// Runs every heat. `watch` hears the standings before each one, and may call the race off
    /// by giving false.
    pub fn run(
        &self,
        display: &mut dyn RaceDisplay,
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, RunError> {
        let mut standings = Vec::new();
        for kind in ENTRANTS {
            if !watch(&standings) {
                break;
            }
            standings.push(self.heat(kind, display)?);
        }
        Ok(standings)
    }

    fn heat(&self, kind: EngineKind, display: &mut dyn RaceDisplay) -> Result<Standing, RunError> {
        let runner = &mut Runner::new(kind, &self.start, self.resources, "Racing")?;
        let (one, lap) = (Count::from(1u8), Count::from(Self::LAP));
        display.show(runner.engine.as_mut(), 0);
        runner.advance(&one, self.task)?;
        let operations = runner.engine.operations();

        let speed = Self::best_speed(runner, |runner| runner.advance(&lap, self.task))?;
        let speed_displayed = Self::best_speed(runner, |runner| {
            for generation in 1..=Self::LAP {
                runner.advance(&one, self.task)?;
                display.show(runner.engine.as_mut(), generation);
            }
            Ok(())
        })?;
        let population = runner.engine.population();
        Ok(Standing { name: kind.name(), operations, speed, speed_displayed, population })
    }

    /// The generations a second of the fastest lap. Setting up the start is not timed.
    fn best_speed(
        runner: &mut Runner,
        mut lap: impl FnMut(&mut Runner) -> Result<(), RunError>,
    ) -> Result<u64, RunError> {
        let (heat_began, mut best) = (Instant::now(), Duration::MAX);
        loop {
            runner.rewind()?;
            let lap_began = Instant::now();
            lap(runner)?;
            best = best.min(lap_began.elapsed());
            if heat_began.elapsed() >= HALF_HEAT {
                return Ok((f64::from(Self::LAP) / best.as_secs_f64()).round() as u64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generation and the population of each frame.
    impl RaceDisplay for Vec<(u32, Count)> {
        fn show(&mut self, engine: &mut dyn Engine, generation: u32) {
            self.push((generation, engine.population()));
        }
    }

    #[test]
    fn a_heat_starts_from_300_cells_and_draws_every_generation_of_every_lap() {
        let task = Task::default();
        let frames_of = |kind| {
            let mut frames = Vec::new();
            Race::new(Resources::default(), &task).heat(kind, &mut frames).unwrap();
            frames
        };
        let (ours, his) = (frames_of(EngineKind::Dense), frames_of(EngineKind::Scatter));
        assert_eq!(ours[0], (0, 300u32.into()));
        let lap = &his[1..=Race::LAP as usize];
        assert!(lap.iter().map(|(generation, _)| *generation).eq(1..=Race::LAP));
        assert!(ours[1..].chunks(lap.len()).all(|frames| frames == lap));
    }
}
