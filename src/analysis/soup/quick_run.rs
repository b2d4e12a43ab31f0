//! Runs a soup on [`SoupTiles`], and tries to prove it settled whenever it looks so.

use super::escaped_ships::EscapedShips;
use crate::analysis::ash::Ash;
use crate::analysis::catalog::OrbitCatalog;
use crate::analysis::clusters::PointSet;
use crate::analysis::lookahead::TimedCells;
use crate::engine::SoupTiles;
use crate::pattern::{CellsBuilder, Point};
use crate::sys::{Interrupted, Task};

/// A soup with more cells than this counts as unsettled.
pub const MAX_POPULATION: u64 = 100_000;
/// A soup with more tiles awake than this counts as unsettled.
const MAX_AWAKE: usize = 2000;
/// The generations between attempts to take escaping ships off the grid.
const SHIP_CHECK_INTERVAL: u64 = 3 * SoupTiles::STEP;
/// The generations between counts of the population.
const POPULATION_CHECK_INTERVAL: u64 = 64 * SoupTiles::STEP;
/// An oscillator of an unusual period never looks settled, so a proof is tried this often anyway.
const BLIND_PROOF_INTERVAL: u64 = 128 * SoupTiles::STEP;
/// Only oscillators of at most this period are found, and only if they are connected in some phase.
const MAX_PERIOD: u64 = 32;
/// The run is given up once a proof has failed this many times in a row.
const MAX_FAILURES: u32 = 7;
/// Counts near this stand for those from before the start, so that no two of them are equal.
const UNKNOWN: u32 = u32::MAX;

pub struct QuickRun<'a> {
    grid: &'a mut SoupTiles,
    ships: EscapedShips,
    /// Whether any ship has ever been taken off the grid.
    has_had_ships: bool,
    pub time: u64,
}

/// What a quick run made of a soup.
pub enum QuickResult {
    Settled(Ash),
    Exploded,
    Undecided,
}

/// Recognizes a replicator, long before it would be given up. Its copies cancel each other, so that
/// nearly all its activity stops at once, again and again, from twice the height each time.
#[derive(Default)]
struct Collapses {
    count: u32,
    /// How many cells were changing before the last one.
    height: u32,
}

impl Collapses {
    const MIN_HEIGHT: u32 = 500;
    const NEEDED: u32 = 3;

    /// `changes` has the number of changing cells after each of the last steps, the latest first.
    fn show_replicator(&mut self, changes: &[u32]) -> bool {
        let before = changes[1].max(changes[2]);
        let is_higher = before >= Self::MIN_HEIGHT.max(self.height / 2 * 3);
        if is_higher && before < UNKNOWN / 2 && changes[0] <= before / 3 {
            (self.count, self.height) = (self.count + 1, before);
        }
        self.count >= Self::NEEDED
    }
}

impl<'a> QuickRun<'a> {
    pub fn new(grid: &'a mut SoupTiles, rows: &[(Point, u64)]) -> Self {
        grid.load(rows.iter().copied());
        Self { grid, ships: EscapedShips::default(), has_had_ships: false, time: 0 }
    }

    /// Goes [`SoupTiles::STEP`] generations on, and gives how many cells are changing.
    pub fn step(&mut self, catalog: &mut OrbitCatalog, task: &Task) -> Result<u32, Interrupted> {
        let changing = self.grid.advance();
        self.time += SoupTiles::STEP;
        self.ships.advance(self.grid, self.time);
        if self.time.is_multiple_of(SHIP_CHECK_INTERVAL) {
            self.ships.remove_escaping(self.grid, self.time, catalog, task)?;
            self.has_had_ships |= !self.ships.is_empty();
        }
        task.check().map(|()| changing)
    }

    /// Runs until the soup has settled, or until generation `limit`.
    pub fn settle(
        &mut self,
        limit: u64,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<QuickResult, Interrupted> {
        // How many cells were changing after each of the last steps, the latest first.
        let mut changes: [u32; 7] = std::array::from_fn(|age| UNKNOWN - age as u32);
        let (mut failures, mut next_attempt, mut collapses) = (0, 0, Collapses::default());
        while self.time < limit && failures < MAX_FAILURES {
            changes.copy_within(..6, 1);
            changes[0] = self.step(catalog, task)?;
            // Five steps apart, the periods 5, 15 and 30 repeat too.
            let looks_settled =
                changes[0] == 0 || [1, 5].iter().any(|&lag| changes[..2] == changes[lag..lag + 2]);
            // A maze changes only along its border, so few of its tiles are awake.
            let is_huge = self.time.is_multiple_of(POPULATION_CHECK_INTERVAL)
                && self.grid.population() > MAX_POPULATION;
            if self.grid.awake() > MAX_AWAKE || is_huge || collapses.show_replicator(&changes) {
                return Ok(QuickResult::Exploded);
            } else if !looks_settled && !self.time.is_multiple_of(BLIND_PROOF_INTERVAL) {
                (failures, next_attempt) = (0, 0);
            } else if self.time >= next_attempt {
                let mut marks = PointSet::default();
                self.for_each_row(|start, bits| marks.add_row(start, bits));
                if let Some(ash) = Ash::find(marks, |_| 1, self.time, MAX_PERIOD, catalog, task)? {
                    return Ok(QuickResult::Settled(ash));
                }
                next_attempt = self.time + (SoupTiles::STEP << failures);
                failures += 1;
            }
        }
        Ok(QuickResult::Undecided)
    }

    /// A generation by which a soup that is now settled had settled.
    pub fn settled_by(&self) -> u64 {
        self.grid.asleep_since().filter(|_| !self.has_had_ships).unwrap_or(self.time)
    }

    pub fn snapshot(&self) -> TimedCells {
        let mut builder = CellsBuilder::default();
        self.for_each_row(|start, bits| builder.add_bits(start, 0, bits));
        TimedCells { time: self.time, cells: builder.build() }
    }

    fn for_each_row(&self, mut visit: impl FnMut(Point, u64)) {
        self.grid.for_each_row(&mut visit);
        self.ships.for_each_row(self.time, visit);
    }
}
