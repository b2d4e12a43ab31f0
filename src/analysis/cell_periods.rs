//! The period of each cell of an oscillator, from the times at which it changes.

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::pattern::{Cell, Point, Shape};
use crate::sys::{Interrupted, Task};

/// By period, the cells that have it, all in state 1. Those of period 1 are the stator.
pub type CellPeriods = BTreeMap<u64, Shape>;

/// When each cell has changed, and to what state.
#[derive(Default)]
pub struct ChangeLog(FxHashMap<Point, Vec<(u32, u8)>>);

impl ChangeLog {
    /// Times must come in order.
    pub fn add(&mut self, cell: Cell, time: u32) {
        self.0.entry(cell.point()).or_default().push((time, cell.state));
    }

    /// The log must cover one whole period of the oscillator, of which `phase` is any phase.
    pub fn cell_periods(
        &self,
        phase: &Shape,
        period: u32,
        task: &Task,
    ) -> Result<CellPeriods, Interrupted> {
        let mut points: BTreeMap<u64, Vec<Point>> = BTreeMap::new();
        let live = phase.cells().iter().map(|cell| cell.point());
        for point in live.filter(|point| !self.0.contains_key(point)) {
            points.entry(1).or_default().push(point);
        }
        for (&point, changes) in &self.0 {
            points.entry(period_of(changes, period).into()).or_default().push(point);
            task.check()?;
        }
        let shape = |points: Vec<Point>| points.into_iter().map(|at| Cell::new(at, 1)).collect();
        Ok(points.into_iter().map(|(period, points)| (period, shape(points))).collect())
    }
}

/// The least period of a cell that makes these changes in one `period` of the whole.
fn period_of(changes: &[(u32, u8)], period: u32) -> u32 {
    let common = period.gcd(&(changes.len() as u32));
    let repeats = |&laps: &u32| {
        let later = &changes[changes.len() / laps as usize..];
        changes
            .iter()
            .zip(later)
            .all(|(&(time, state), &next)| next == (time + period / laps, state))
    };
    let mut divisors = (2..=common).rev().filter(|&laps| common.is_multiple_of(laps));
    period / divisors.find(repeats).unwrap_or(1)
}
