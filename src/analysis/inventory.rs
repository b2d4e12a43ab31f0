//! Takes one moment of a growing pattern apart into its objects and its active part.
//!
//! Unlike a [survey](super::survey), it separates the objects of a dense trail from the puffer at
//! its head. Cells are first grouped only where they touch. A group that repeats alone is an
//! object, unless it is close to one that does not, which may depend on it.

use std::collections::{BTreeMap, BTreeSet};

use super::AnalysisError;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::lookahead::{Lookahead, TimedCells};
use super::survey::{live_cells_at, separate_ships};
use crate::pattern::{Board, Cell, Shape};
use crate::sys::Task;

/// The cells that live within so many generations tie the pieces of an object together. It is a
/// Cordership's period.
const WINDOW: u64 = 96;
/// The longest period of an object.
const MAX_PERIOD: u64 = 192;

pub struct Inventory {
    /// How many objects there are, by apgcode.
    counts: BTreeMap<String, u64>,
    /// The periods that the objects have.
    pub periods: BTreeSet<u64>,
    /// The live cells that belong to no object.
    pub active: Shape,
}

impl Inventory {
    /// The moment must be on the infinite plane. This moves the runner.
    pub fn take(
        moment: &TimedCells,
        runner: &mut Lookahead,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<Self, AnalysisError> {
        let plane = &Board::INFINITE;
        let (mut objects, rest, mut visited) =
            separate_ships(moment, None, WINDOW, plane, runner, catalog, task)?;
        let (reach, gap) = (catalog.stepper.reach(), catalog.stepper.interaction_distance());
        let (mut repeating, mut others) = (Vec::new(), Vec::new());
        while let Some(points) = visited.take_cluster(plane, reach, usize::MAX) {
            let shape = live_cells_at(plane, &rest, points.clone());
            match catalog.object(shape, moment.time, WINDOW, task)? {
                Some(object) => repeating.push((object, points)),
                None => others.extend(points),
            }
            task.check()?;
        }
        let mut doubtful = PointSet::default();
        others.iter().for_each(|&point| doubtful.add_row(point, 1));
        let others: Shape = others.into_iter().map(|point| Cell::new(point, 1)).collect();
        for (object, points) in repeating {
            if points.iter().any(|&point| others.around(point, gap).next().is_some()) {
                points.into_iter().for_each(|point| doubtful.add_row(point, 1));
            } else {
                catalog.split(&object, &mut objects, task)?;
            }
            task.check()?;
        }
        let mut active = Vec::new();
        while let Some(points) = doubtful.take_cluster(plane, gap, usize::MAX) {
            let shape = live_cells_at(plane, &rest, points);
            match catalog.object(shape.clone(), moment.time, MAX_PERIOD, task)? {
                Some(object) => catalog.split(&object, &mut objects, task)?,
                None => active.push(shape),
            }
            task.check()?;
        }
        let mut counts = BTreeMap::new();
        for object in &objects {
            *counts.entry(object.apgcode(&catalog.stepper).to_string()).or_default() += 1;
            task.check()?;
        }
        let periods = objects.iter().map(|object| object.orbit.period()).collect();
        Ok(Self { counts, periods, active: Shape::union(&active) })
    }

    /// The objects that this has beyond those of `earlier`, or `None` if it has lost some.
    pub fn gain_since(self, earlier: &Inventory) -> Option<BTreeMap<String, u64>> {
        let mut gain = self.counts;
        for (apgcode, &before) in &earlier.counts {
            let count = gain.get_mut(apgcode)?;
            *count = count.checked_sub(before)?;
        }
        gain.retain(|_, count| *count > 0);
        Some(gain)
    }
}
