//! Takes escaping ships off the grid, where they would cost a third of all the work.
//!
//! A ship stays off only while nothing could reach it, even at the speed of light, before the next
//! step. When something could, it goes back, so the result is exactly that of the grid.

use crate::analysis::catalog::OrbitCatalog;
use crate::analysis::orbit::Object;
use crate::analysis::shape::{are_within, shifted};
use crate::engine::{SoupTileId, SoupTiles};
use crate::pattern::{Cell, Point, Rect, Shape};
use crate::sys::{Interrupted, Task};

/// The longest period of a ship that is taken off. It covers the glider and the three common
/// spaceships.
const MAX_PERIOD: u64 = 4;
/// The most cells of a ship that is taken off, which is those of the heavyweight spaceship.
const MAX_CELLS: u32 = 18;
/// How far other cells must be from a ship's track: as far as they can spread, and then touch.
const CLEARANCE: i64 = SoupTiles::STEP as i64 + 2;

struct Ship {
    object: Object,
    /// How far it moves in [`SoupTiles::STEP`] generations.
    stride: Point,
    /// The area that it stays within during the next step.
    track: Rect,
}

/// The ships that have been taken off the grid, and are moved by arithmetic alone.
#[derive(Default)]
pub struct EscapedShips(Vec<Ship>);

impl EscapedShips {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes off the grid each ship that has a tile to itself, and nothing near.
    pub fn remove_escaping(
        &mut self,
        grid: &mut SoupTiles,
        time: u64,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<(), Interrupted> {
        for tile in grid.lone_tiles(MAX_CELLS) {
            let shape: Shape = grid.cells_in(tile).into_iter().map(|at| Cell::new(at, 1)).collect();
            if !grid.is_clear(shape.rect().widened(CLEARANCE), Some(tile)) {
                continue;
            }
            let object = catalog.object(shape, time, MAX_PERIOD, task)?;
            let Some(ship) = object.filter(Object::is_ship).map(Ship::new) else { continue };
            if ship.is_safe(grid, Some(tile), &self.0) {
                grid.clear(tile);
                self.0.push(ship);
            }
        }
        Ok(())
    }

    /// Moves the ships one step on, to generation `time`. Those that might then be hit go back on
    /// the grid, where they may in turn endanger others.
    pub fn advance(&mut self, grid: &mut SoupTiles, time: u64) {
        for ship in &mut self.0 {
            ship.track = shifted(ship.track, ship.stride.x, ship.stride.y);
        }
        while let Some(index) =
            (0..self.0.len()).find(|&i| !self.0[i].is_safe(grid, None, &self.0[..i]))
        {
            let ship = self.0.swap_remove(index);
            grid.add(ship.object.at(time).cells().iter().map(|cell| (cell.point(), 1)));
        }
    }

    /// Visits the ships' cells as [`SoupTiles::for_each_row`] does the others.
    pub fn for_each_row(&self, time: u64, mut visit: impl FnMut(Point, u64)) {
        for ship in &self.0 {
            ship.object.at(time).cells().iter().for_each(|cell| visit(cell.point(), 1));
        }
    }
}

impl Ship {
    fn new(object: Object) -> Self {
        let (shift, laps) = (object.orbit.shift, (SoupTiles::STEP / object.orbit.period()) as i64);
        let stride = Point::new(shift.x * laps, shift.y * laps);
        let track = object.envelope().union(&shifted(object.envelope(), stride.x, stride.y));
        Self { object, stride, track }
    }

    /// Whether nothing can reach this ship during the next step. Ships with the same velocity were
    /// far apart when they left the grid, and stay so.
    fn is_safe(&self, grid: &SoupTiles, own_tile: Option<SoupTileId>, others: &[Ship]) -> bool {
        let may_meet =
            |other: &Ship| other.stride != self.stride && are_within(other.track, self.track, 2);
        grid.is_clear(self.track.widened(CLEARANCE), own_tile) && !others.iter().any(may_meet)
    }
}
