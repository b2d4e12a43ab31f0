//! The FoxPro author's challenge: races his five algorithms and ours on one board.
//!
//! Every algorithm runs the same lap from the same start, again and again, first unseen and then
//! drawing each generation. Its fastest lap counts, since other programs can only slow one down.
//! A user's script can enter too. Each generation that it gives is compared with `naive`'s. Its
//! laps each have the board at another place on the torus, so that remembering one is of no use.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::engine::{Engine, EngineKind, Resources, RunError, Runner};
use crate::pattern::{Board, Cells, Count, Point, Position};
use crate::script::{Entrant, Standing};
use crate::sys::Task;
use crate::workspace::ScriptFailure;

const WIDTH: u32 = 80;
const HEIGHT: u32 = 25;
const SEED: u64 = 1970;
/// How long each half of a heat goes on starting new laps.
const HALF_HEAT: Duration = Duration::from_millis(250);

/// Ours is `dense` and not `auto`, which would skip ahead once the board repeats.
const ENGINES: [EngineKind; 6] = [
    EngineKind::Naive,
    EngineKind::Scatter,
    EngineKind::Flat,
    EngineKind::LiveList,
    EngineKind::PackedByte,
    EngineKind::Dense,
];

/// Where a race is watched.
pub trait RaceDisplay {
    /// Tells whose heat the next generations belong to.
    fn announce(&mut self, _name: &str) {}

    /// Draws one generation, and returns only when it has been drawn.
    fn show(&mut self, engine: &mut dyn Engine, generation: u32);
}

/// An entrant gave a cell that the rule does not.
#[derive(Debug, thiserror::Error)]
#[error(
    "{file}: generation {generation} is wrong, first at x {}, y {} (index {index}): step gave {}, \
     but the cell should be {}",
    .index % WIDTH, .index / WIDTH, .given, 1 - .given
)]
struct WrongCell {
    file: String,
    generation: u32,
    index: u32,
    given: u8,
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
        let cells = places.into_iter().map(|place| (point(place), 1)).collect();
        Self { start: Position { cells, ..Position::empty(Self::board()) }, resources, task }
    }

    pub fn board() -> Board {
        Board::torus(WIDTH, HEIGHT)
    }

    /// Runs every heat. `watch` hears the standings before each one, and may call the race off
    /// by giving false.
    pub fn run(
        &self,
        entrants: &[&dyn Entrant],
        display: &mut dyn RaceDisplay,
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptFailure> {
        let mut standings = Vec::new();
        // The entrants run first, so that a mistake is told at once, and are listed last.
        for &entrant in entrants {
            if !watch(&standings) {
                return Ok(standings);
            }
            standings.push(self.entrant_heat(entrant, display)?);
        }
        for (place, kind) in ENGINES.into_iter().enumerate() {
            if !watch(&standings) {
                break;
            }
            standings.insert(place, self.heat(kind, display)?);
        }
        Ok(standings)
    }

    fn heat(&self, kind: EngineKind, display: &mut dyn RaceDisplay) -> Result<Standing, RunError> {
        let runner = &mut Runner::new(kind, &self.start, self.resources, "Racing")?;
        let (one, lap) = (Count::from(1u8), Count::from(Self::LAP));
        display.announce(kind.name());
        display.show(runner.engine.as_mut(), 0);
        runner.advance(&one, self.task)?;
        let operations = runner.engine.operations();

        let speed = best_speed(|| {
            runner.rewind()?;
            timed(|| runner.advance(&lap, self.task))
        })?;
        let speed_displayed = best_speed(|| {
            runner.rewind()?;
            timed(|| {
                (1..=Self::LAP).try_for_each(|generation| {
                    runner.advance(&one, self.task)?;
                    display.show(runner.engine.as_mut(), generation);
                    Ok::<_, RunError>(())
                })
            })
        })?;
        let population = runner.engine.population();
        Ok(Standing { name: kind.name().into(), operations, speed, speed_displayed, population })
    }

    fn entrant_heat(
        &self,
        entrant: &dyn Entrant,
        display: &mut dyn RaceDisplay,
    ) -> Result<Standing, ScriptFailure> {
        let mut runner = Runner::new(EngineKind::Naive, &self.start, self.resources, "Racing")?;
        display.announce(&entrant.name());
        display.show(runner.engine.as_mut(), 0);
        let mut boards = vec![states(runner.engine.as_mut())];
        for _ in 0..Self::LAP {
            runner.advance(&Count::from(1u8), self.task)?;
            boards.push(states(runner.engine.as_mut()));
        }
        // Comparing two boards takes no time to speak of beside a script's step, so it is timed too.
        let step = |boards: &[Vec<u8>], generation: u32| {
            let [before, right] = [generation - 1, generation].map(|at| &boards[at as usize]);
            let next = entrant.step(before, WIDTH, HEIGHT)?;
            match (0..).zip(next.iter().zip(right)).find(|(_, (given, right))| given != right) {
                Some((index, (&given, _))) => {
                    Err(WrongCell { file: entrant.file(), generation, index, given }.into())
                }
                None => Ok::<_, ScriptFailure>(next),
            }
        };
        let generations = || 1..=Self::LAP;
        let mut laps = 0;
        let mut next_lap = || {
            laps += 1;
            boards.iter().map(|board| shifted(board, laps - 1)).collect::<Vec<_>>()
        };
        let speed = best_speed(|| {
            let boards = next_lap();
            timed(|| generations().try_for_each(|at| step(&boards, at).map(drop)))
        })?;
        let mut show = |boards: &[Vec<u8>], generation| {
            let live =
                (0..).zip(step(boards, generation)?).map(|(place, state)| (point(place), state));
            let cells: Cells = live.filter(|&(_, state)| state != 0).collect();
            runner.restore(&cells, generation.into())?;
            display.show(runner.engine.as_mut(), generation);
            Ok::<_, ScriptFailure>(())
        };
        let speed_displayed = best_speed(|| {
            let boards = next_lap();
            timed(|| generations().try_for_each(|at| show(&boards, at)))
        })?;
        let population = runner.engine.population();
        Ok(Standing { name: entrant.name(), operations: None, speed, speed_displayed, population })
    }
}

/// The cell at a place in reading order.
fn point(place: u32) -> Point {
    Point::new((place % WIDTH).into(), (place / WIDTH).into())
}

/// The state of every cell, in reading order.
fn states(engine: &mut dyn Engine) -> Vec<u8> {
    (0..WIDTH * HEIGHT).map(|place| engine.get(point(place))).collect()
}

/// A board moved round the torus by so many places in reading order, which changes no cell's fate.
fn shifted(board: &[u8], places: usize) -> Vec<u8> {
    let mut board = board.to_vec();
    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    board.chunks_mut(width).for_each(|row| row.rotate_right(places % width));
    board.rotate_right(places / width % height * width);
    board
}

fn timed<E>(work: impl FnOnce() -> Result<(), E>) -> Result<Duration, E> {
    let began = Instant::now();
    work().map(|()| began.elapsed())
}

/// The generations a second of the fastest lap. `lap` runs one, and gives its time.
fn best_speed<E>(mut lap: impl FnMut() -> Result<Duration, E>) -> Result<u64, E> {
    let (heat_began, mut best) = (Instant::now(), Duration::MAX);
    loop {
        best = best.min(lap()?);
        if heat_began.elapsed() >= HALF_HEAT {
            return Ok((f64::from(Race::LAP) / best.as_secs_f64()).round() as u64);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// The generation and the population of each frame.
    impl RaceDisplay for Vec<(u32, Count)> {
        fn show(&mut self, engine: &mut dyn Engine, generation: u32) {
            self.push((generation, engine.population()));
        }
    }

    /// Plays Life, and keeps every board that it is given.
    impl Entrant for RefCell<Vec<Vec<u8>>> {
        fn file(&self) -> String {
            "recorder.rhai".into()
        }

        fn name(&self) -> String {
            "recorder".into()
        }

        fn step(&self, cells: &[u8], width: u32, height: u32) -> Result<Vec<u8>, ScriptFailure> {
            self.borrow_mut().push(cells.to_vec());
            let next = |place: u32| {
                let (x, y) = (place % width + width - 1, place / width + height - 1);
                let at = |n: u32| ((y + n / 3) % height * width + (x + n % 3) % width) as usize;
                let total: u8 = (0..9).map(|n| cells[at(n)]).sum();
                u8::from(total == 3 || total == 4 && cells[place as usize] == 1)
            };
            Ok((0..width * height).map(next).collect())
        }
    }

    #[test]
    fn no_two_laps_of_an_entrant_start_from_the_same_board() {
        let (task, given) = (Task::default(), RefCell::new(Vec::new()));
        Race::new(Resources::default(), &task).entrant_heat(&given, &mut Vec::new()).unwrap();
        let starts: Vec<Vec<u8>> = given.take().into_iter().step_by(Race::LAP as usize).collect();
        assert!(starts.len() >= 2);
        assert_eq!(starts.iter().collect::<BTreeSet<_>>().len(), starts.len());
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
