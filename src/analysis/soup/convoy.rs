//! Takes escaping ships off the grid, where they would cost a third of all the work.
//!
//! A ship stays off only while nothing could reach it, even at the speed of light, before the next
//! look. When something could, all of them go back, so the result is exactly that of the grid.

use super::grid::{Grid, LOOK};
use crate::analysis::catalog::Catalog;
use crate::analysis::orbit::Object;
use crate::analysis::shape::{are_within, shifted, widened};
use crate::pattern::{Point, Rect};

/// Gliders and the three common spaceships are within these.
const MAX_PERIOD: u64 = 4;
const MAX_CELLS: u32 = 18;
/// How far other cells must be from a ship's track: as far as they can spread, and then touch.
const CLEARANCE: i64 = LOOK as i64 + 2;

struct Ship {
    object: Object,
    /// How far it moves from one look to the next.
    stride: Point,
    /// Holds it until the next look.
    track: Rect,
}

#[derive(Default)]
pub struct Convoy(Vec<Ship>);

impl Convoy {
    /// Takes in the ships that have a tile to themselves, and nothing near.
    pub async fn recruit(&mut self, grid: &mut Grid, time: u64, catalog: &mut Catalog) {
        for tile in grid.lone_tiles(MAX_CELLS) {
            let shape = grid.shape_in(tile);
            if !grid.is_clear(widened(shape.rect(), CLEARANCE), Some(tile)) {
                continue;
            }
            let object = catalog.object(shape, time, MAX_PERIOD).await;
            let Some(ship) = object.filter(Object::is_ship).map(Ship::new) else { continue };
            if ship.is_safe(grid, Some(tile), &self.0) {
                grid.clear(tile);
                self.0.push(ship);
            }
        }
    }

    /// Moves the ships on to the look at `time`.
    pub fn advance(&mut self, grid: &mut Grid, time: u64) {
        for ship in &mut self.0 {
            ship.track = shifted(ship.track, ship.stride.x, ship.stride.y);
        }
        let is_safe = |(index, ship): (usize, &Ship)| ship.is_safe(grid, None, &self.0[..index]);
        if !self.0.iter().enumerate().all(is_safe) {
            for ship in self.0.drain(..) {
                grid.add(&ship.object.at(time));
            }
        }
    }

    /// Visits the ships' cells as [`Grid::for_each_row`] does the others.
    pub fn for_each_row(&self, time: u64, mut visit: impl FnMut(Point, u64)) {
        for ship in &self.0 {
            ship.object.at(time).cells().iter().for_each(|cell| visit(cell.point(), 1));
        }
    }
}

impl Ship {
    fn new(object: Object) -> Self {
        let (shift, laps) = (object.orbit.shift, (LOOK / object.orbit.period()) as i64);
        let stride = Point::new(shift.x * laps, shift.y * laps);
        let track = object.envelope().union(&shifted(object.envelope(), stride.x, stride.y));
        Self { object, stride, track }
    }

    /// Ships that keep pace were far apart when they left the grid, and stay so.
    fn is_safe(&self, grid: &Grid, own_tile: Option<u32>, others: &[Ship]) -> bool {
        let may_meet =
            |other: &Ship| other.stride != self.stride && are_within(other.track, self.track, 2);
        grid.is_clear(widened(self.track, CLEARANCE), own_tile) && !others.iter().any(may_meet)
    }
}
