//! Shapes that come back when left alone: still lifes, oscillators and ships.

use std::sync::{Arc, OnceLock};

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::compression::Compression;
use super::separate::separate;
use super::shape::{Shape, ShapeStepper, shifted};
use super::species;
use super::work::pause;
use crate::pattern::{Point, Position, Rect};

/// The most cells that one orbit may have, over all its phases.
pub const MAX_ORBIT_CELLS: usize = 2_000_000;
/// The catalog starts afresh when its orbits hold more cells than this.
const MAX_CATALOG_CELLS: usize = 2_000_000;

/// Every phase of a shape that comes back. The first has its anchor at the origin.
pub struct Orbit {
    pub phases: Vec<Shape>,
    /// How far it moves in one period.
    pub shift: Point,
    /// Holds every phase, as seen by someone who moves along at the average speed.
    envelope: Rect,
    /// The separate objects that it is made of, placed as in its first phase. There are none if
    /// it is a single object.
    parts: OnceLock<Vec<Object>>,
    apgcode: OnceLock<String>,
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    fn new(phases: Vec<Shape>, shift: Point) -> Self {
        let period = phases.len() as i64;
        let seen = (0..).zip(&phases).map(|(time, phase)| {
            shifted(phase.rect(), -shift.x * time / period, -shift.y * time / period)
        });
        let mut envelope =
            seen.reduce(|all, one| all.union(&one)).unwrap_or(Shape::default().rect());
        // The divisions above were rounded.
        let (slack_x, slack_y) = (i64::from(shift.x != 0), i64::from(shift.y != 0));
        envelope.min = envelope.min.offset(-slack_x, -slack_y);
        envelope.max = envelope.max.offset(slack_x, slack_y);
        Self { phases, shift, envelope, parts: OnceLock::new(), apgcode: OnceLock::new() }
    }
}

/// Cells a generation along each axis, as a fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub dx: i64,
    pub dy: i64,
    pub generations: i64,
}

/// An orbit whose first phase is at `origin` at `time`.
#[derive(Clone)]
pub struct Object {
    pub orbit: Arc<Orbit>,
    pub origin: Point,
    pub time: u64,
}

impl Object {
    pub fn is_ship(&self) -> bool {
        self.orbit.shift != Point::ORIGIN
    }

    pub fn velocity(&self) -> Velocity {
        let (Point { x, y }, period) = (self.orbit.shift, self.orbit.period() as i64);
        if !self.is_ship() {
            return Velocity { dx: 0, dy: 0, generations: 1 };
        }
        let divisor = x.gcd(&y).gcd(&period);
        Velocity { dx: x / divisor, dy: y / divisor, generations: period / divisor }
    }

    /// Holds every phase, if it is moved along at the object's velocity from its own time on.
    pub fn envelope(&self) -> Rect {
        shifted(self.orbit.envelope, self.origin.x, self.origin.y)
    }

    /// The cells at any time, earlier or later.
    pub fn at(&self, time: u64) -> Shape {
        let (elapsed, period) = (time.wrapping_sub(self.time) as i64, self.orbit.period() as i64);
        let (laps, phase) = (elapsed.div_euclid(period), elapsed.rem_euclid(period));
        let Point { x, y } = self.orbit.shift;
        let shape = self.orbit.phases[phase as usize].clone();
        shape.shifted(self.origin.x + laps * x, self.origin.y + laps * y)
    }

    pub fn apgcode(&self, stepper: &ShapeStepper) -> &str {
        self.orbit.apgcode.get_or_init(|| species::apgcode(self, stepper))
    }
}

/// Finds the orbits of shapes under one rule, and remembers them.
pub struct Catalog {
    pub stepper: ShapeStepper,
    /// Where the objects truly are.
    pub compression: Compression,
    /// By whether the background is alive, and then by first phase.
    orbits: [FxHashMap<Shape, Arc<Orbit>>; 2],
    cells_held: usize,
}

impl Catalog {
    pub fn new(stepper: ShapeStepper) -> Self {
        Self {
            stepper,
            compression: Compression::default(),
            orbits: Default::default(),
            cells_held: 0,
        }
    }

    /// A catalog for a game, and the game in the catalog's coordinates.
    pub fn for_game(position: &Position) -> (Self, Position) {
        let (compression, compressed) = Compression::apply(position);
        let stepper = ShapeStepper::new(&position.rule, &position.generation);
        (Self { compression, ..Self::new(stepper) }, compressed)
    }

    /// The object that `shape` is at `time`, if it comes back within `max_period` generations.
    pub async fn object(&mut self, shape: Shape, time: u64, max_period: u64) -> Option<Object> {
        let origin = shape.anchor();
        let shape = shape.shifted(-origin.x, -origin.y);
        let shelf = usize::from(self.stepper.is_offbeat(time));
        if let Some(orbit) = self.orbits[shelf].get(&shape) {
            // What is found must not depend on what was asked before.
            return (orbit.period() <= max_period).then(|| Object {
                orbit: Arc::clone(orbit),
                origin,
                time,
            });
        }
        let orbit = Arc::new(self.follow(shape.clone(), time, max_period).await?);
        if self.cells_held > MAX_CATALOG_CELLS {
            (self.orbits, self.cells_held) = Default::default();
        }
        self.cells_held += shape.len() + orbit.phases.iter().map(Shape::len).sum::<usize>();
        self.orbits[shelf].insert(shape, Arc::clone(&orbit));
        Some(Object { orbit, origin, time })
    }

    async fn follow(&self, mut shape: Shape, start: u64, max_period: u64) -> Option<Orbit> {
        let (mut phases, mut cells) = (Vec::new(), 0);
        for age in 1..=max_period {
            cells += shape.len();
            if shape.is_empty() || cells > MAX_ORBIT_CELLS {
                return None;
            }
            let next = self.stepper.step(&shape, start + age - 1)?;
            phases.push(std::mem::replace(&mut shape, next));
            if age.is_multiple_of(self.stepper.beat()) {
                if shape.resembles(&phases[0]) {
                    return Some(Orbit::new(phases, shape.anchor()));
                }
                // One that has fallen into a cycle without its first phase will never return.
                let landmark = age.next_power_of_two() / 2;
                if landmark >= 2 && shape.resembles(&phases[landmark as usize]) {
                    return None;
                }
            }
            pause().await;
        }
        None
    }

    /// Adds to `objects` the separate objects that a cluster is made of.
    pub async fn split(&mut self, cluster: &Object, objects: &mut Vec<Object>) {
        if cluster.orbit.parts.get().is_none() {
            let parts = self.parts(&cluster.orbit, cluster.time).await;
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
    }

    async fn parts(&mut self, orbit: &Orbit, time: u64) -> Option<Vec<Object>> {
        let shapes =
            separate(orbit, &self.stepper, time).await.filter(|shapes| shapes.len() > 1)?;
        let mut parts = Vec::new();
        for shape in shapes {
            parts.push(self.object(shape, time, orbit.period()).await?);
        }
        Some(parts)
    }
}
