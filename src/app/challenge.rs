//! The FoxPro author's challenge: races his five algorithms and ours on one board.
//!
//! Every algorithm runs the same lap from the same start, again and again, first unseen and then
//! drawing each generation. Its fastest lap counts, since other programs can only slow one down.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::engine::{self, Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Cells, Count, Point};
use crate::rule::Rule;
use crate::script::Standing;
use crate::sys::Interrupt;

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

#[derive(Debug, thiserror::Error)]
pub enum RaceError {
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

pub struct Race<'a> {
    start: Cells,
    resources: Resources,
    interrupt: &'a Interrupt,
}

impl<'a> Race<'a> {
    pub const ALIVE: usize = 300;
    /// The generations in a lap.
    pub const LAP: u32 = 100;

    pub fn new(resources: Resources, interrupt: &'a Interrupt) -> Self {
        let mut random = Xoshiro256StarStar::seed_from_u64(SEED);
        let mut places = BTreeSet::new();
        while places.len() < Self::ALIVE {
            places.insert(random.next_u32() % (WIDTH * HEIGHT));
        }
        let cell = |place: u32| (Point::new((place % WIDTH).into(), (place / WIDTH).into()), 1);
        Self { start: places.into_iter().map(cell).collect(), resources, interrupt }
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
    ) -> Result<Vec<Standing>, RaceError> {
        let mut standings = Vec::new();
        for kind in ENTRANTS {
            if !watch(&standings) {
                break;
            }
            standings.push(self.heat(kind, display)?);
        }
        Ok(standings)
    }

    fn heat(&self, kind: EngineKind, display: &mut dyn RaceDisplay) -> Result<Standing, RaceError> {
        let engine = &mut *engine::open(kind, &Self::board(), &Rule::life(), self.resources)?;
        engine.load(&self.start, &Count::ZERO)?;
        display.show(engine, 0);
        self.advance(engine, 1)?;
        let operations = engine.operations();

        let speed = self.best_speed(engine, |engine| self.advance(engine, Self::LAP))?;
        let speed_displayed = self.best_speed(engine, |engine| {
            for generation in 1..=Self::LAP {
                self.advance(engine, 1)?;
                display.show(engine, generation);
            }
            Ok(())
        })?;
        let population = engine.population();
        Ok(Standing { name: kind.name(), operations, speed, speed_displayed, population })
    }

    /// The generations a second of the fastest lap. Setting up the start is not timed.
    fn best_speed(
        &self,
        engine: &mut dyn Engine,
        mut lap: impl FnMut(&mut dyn Engine) -> Result<(), RaceError>,
    ) -> Result<u64, RaceError> {
        let (heat_began, mut best) = (Instant::now(), Duration::MAX);
        loop {
            engine.load(&self.start, &Count::ZERO)?;
            let lap_began = Instant::now();
            lap(engine)?;
            best = best.min(lap_began.elapsed());
            if heat_began.elapsed() >= HALF_HEAT {
                return Ok((f64::from(Self::LAP) / best.as_secs_f64()).round() as u64);
            }
        }
    }

    fn advance(&self, engine: &mut dyn Engine, generations: u32) -> Result<(), RaceError> {
        let mut left = Count::from(generations);
        while left != Count::ZERO {
            if self.interrupt.is_raised() {
                return Err(RaceError::Interrupted);
            }
            left -= engine.advance(&left, &Slice::new(Slice::USUAL, self.interrupt))?;
        }
        Ok(())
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
        let interrupt = Interrupt::default();
        let frames_of = |kind| {
            let mut frames = Vec::new();
            Race::new(Resources::default(), &interrupt).heat(kind, &mut frames).unwrap();
            frames
        };
        let (ours, his) = (frames_of(EngineKind::Dense), frames_of(EngineKind::Scatter));
        assert_eq!(ours[0], (0, 300u32.into()));
        let lap = &his[1..=Race::LAP as usize];
        assert!(lap.iter().map(|(generation, _)| *generation).eq(1..=Race::LAP));
        assert!(ours[1..].chunks(lap.len()).all(|frames| frames == lap));
    }
}
