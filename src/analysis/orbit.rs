//! Shapes that come back when left alone: still lifes, oscillators and ships.

use std::sync::{Arc, OnceLock};

use num_integer::Integer;

use super::shape::shifted;
use crate::pattern::{Point, Rect, Shape};

/// The most cells that one orbit may have, over all its phases.
pub const MAX_ORBIT_CELLS: usize = 2_000_000;

/// Every phase of a shape that comes back. The first has its anchor at the origin.
pub struct Orbit {
    pub phases: Vec<Shape>,
    /// How far it moves in one period.
    pub shift: Point,
    /// The bounds of all phases, in a frame of reference that moves at the orbit's velocity.
    envelope: Rect,
    /// The separate objects that it is made of, placed as in its first phase. There are none if
    /// it is a single object.
    pub parts: OnceLock<Vec<Object>>,
    /// Filled in by [`Object::apgcode`].
    pub apgcode: OnceLock<String>,
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    /// `shift` is how far the first phase has moved when it comes back.
    pub fn new(phases: Vec<Shape>, shift: Point) -> Self {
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

/// A displacement and the generations that it takes, in lowest terms.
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

    /// A rectangle that holds every phase, if it moves at the object's velocity from `time` on.
    pub fn envelope(&self) -> Rect {
        shifted(self.orbit.envelope, self.origin.x, self.origin.y)
    }

    /// The cells at any time, earlier or later.
    pub fn at(&self, time: u64) -> Shape {
        let (shape, Point { x, y }) = self.phase_at(time);
        shape.clone().shifted(x, y)
    }

    /// The phase at any time, and how far it must be shifted to lie in its place.
    pub fn phase_at(&self, time: u64) -> (&Shape, Point) {
        let (elapsed, period) = (time.wrapping_sub(self.time) as i64, self.orbit.period() as i64);
        let (laps, phase) = (elapsed.div_euclid(period), elapsed.rem_euclid(period));
        let Point { x, y } = self.orbit.shift;
        (
            &self.orbit.phases[phase as usize],
            Point::new(self.origin.x + laps * x, self.origin.y + laps * y),
        )
    }
}
