//! Follows shapes until they come back, and caches the orbits that it finds.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compression::Compression;
use super::orbit::{MAX_ORBIT_CELLS, Object, Orbit};
use super::separate::separate;
use super::shape::ShapeStepper;
use crate::pattern::{Position, Shape};
use crate::sys::{Interrupted, Task};

/// The usual value of [`OrbitCatalog::max_cells`].
const MAX_CATALOG_CELLS: usize = 2_000_000;

/// Finds the orbits of shapes under one rule, and remembers them.
pub struct OrbitCatalog {
    pub stepper: ShapeStepper,
    /// Maps the catalog's coordinates to the game's.
    pub compression: Compression,
    /// By whether the background is alive, and then by first phase.
    orbits: [FxHashMap<Shape, Arc<Orbit>>; 2],
    cells_held: usize,
    /// It starts afresh when its orbits hold more cells than this.
    pub max_cells: usize,
}

impl OrbitCatalog {
    pub fn new(stepper: ShapeStepper) -> Self {
        Self {
            stepper,
            compression: Compression::default(),
            orbits: Default::default(),
            cells_held: 0,
            max_cells: MAX_CATALOG_CELLS,
        }
    }

    /// A catalog for a game, and the game in the catalog's coordinates.
    pub fn for_game(position: &Position) -> (Self, Position) {
        let (compression, compressed) = Compression::apply(position);
        let stepper = ShapeStepper::new(&position.rule, &position.generation);
        (Self { compression, ..Self::new(stepper) }, compressed)
    }

    /// The object that `shape` is at `time`, if it comes back within `max_period` generations.
    pub fn object(
        &mut self,
        shape: Shape,
        time: u64,
        max_period: u64,
        task: &Task,
    ) -> Result<Option<Object>, Interrupted> {
        let origin = shape.anchor();
        let shape = shape.shifted(-origin.x, -origin.y);
        let background = usize::from(self.stepper.is_background_alive(time));
        if let Some(orbit) = self.orbits[background].get(&shape) {
            // What is found must not depend on what was asked before.
            return Ok((orbit.period() <= max_period).then(|| Object {
                orbit: Arc::clone(orbit),
                origin,
                time,
            }));
        }
        let Some(orbit) = self.follow(shape.clone(), time, max_period, task)?.map(Arc::new) else {
            return Ok(None);
        };
        if self.cells_held > self.max_cells {
            (self.orbits, self.cells_held) = Default::default();
        }
        self.cells_held += shape.len() + orbit.phases.iter().map(Shape::len).sum::<usize>();
        self.orbits[background].insert(shape, Arc::clone(&orbit));
        Ok(Some(Object { orbit, origin, time }))
    }

    /// Steps a shape from the time `start` until it comes back.
    fn follow(
        &self,
        mut shape: Shape,
        start: u64,
        max_period: u64,
        task: &Task,
    ) -> Result<Option<Orbit>, Interrupted> {
        let (mut phases, mut cells) = (Vec::new(), 0);
        for age in 1..=max_period {
            cells += shape.len();
            if shape.is_empty() || cells > MAX_ORBIT_CELLS {
                break;
            }
            let Some(next) = self.stepper.step(&shape, start + age - 1) else { break };
            phases.push(std::mem::replace(&mut shape, next));
            if age.is_multiple_of(self.stepper.background_period()) {
                if shape.resembles(&phases[0]) {
                    return Ok(Some(Orbit::new(phases, shape.anchor())));
                }
                // One that has fallen into a cycle without its first phase will never return.
                let checkpoint = age.next_power_of_two() / 2;
                if checkpoint >= 2 && shape.resembles(&phases[checkpoint as usize]) {
                    break;
                }
            }
            task.check()?;
        }
        Ok(None)
    }

    /// Adds to `objects` the separate objects that a cluster is made of.
    pub fn split(
        &mut self,
        cluster: &Object,
        objects: &mut Vec<Object>,
        task: &Task,
    ) -> Result<(), Interrupted> {
        if cluster.orbit.parts.get().is_none() {
            let parts = self.parts(&cluster.orbit, cluster.time, task)?;
            cluster.orbit.parts.get_or_init(|| parts.unwrap_or_default());
        }
        let parts = cluster.orbit.parts.get().map_or(&[][..], Vec::as_slice);
        if parts.is_empty() {
            objects.push(cluster.clone());
        }
        objects.extend(parts.iter().map(|part| Object {
            orbit: Arc::clone(&part.orbit),
            origin: part.origin.offset(cluster.origin.x, cluster.origin.y),
            time: cluster.time,
        }));
        Ok(())
    }

    fn parts(
        &mut self,
        orbit: &Orbit,
        time: u64,
        task: &Task,
    ) -> Result<Option<Vec<Object>>, Interrupted> {
        let shapes = separate(orbit, &self.stepper, time, task)?;
        let Some(shapes) = shapes.filter(|shapes| shapes.len() > 1) else { return Ok(None) };
        shapes.into_iter().map(|shape| self.object(shape, time, orbit.period(), task)).collect()
    }
}
