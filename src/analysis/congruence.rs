//! Finds the rotations and reflections that take one shape to another, and names a shape's
//! symmetry.

use crate::pattern::{Board, Cell, Point, Rect, Shape};
use crate::rule::Symmetry;
use crate::sys::{Interrupted, Task};

/// How many cells one [`Congruence`] looks up before it gives up. Only a large pattern that tiles
/// a torus but for a few flaws comes near this.
const MAX_LOOKUPS: u64 = 100_000_000;

/// Compares shapes under those of a rule's symmetries that their board has too.
pub struct Congruence {
    symmetries: Vec<Symmetry>,
    is_hexagonal: bool,
    /// The board's area, if it is a torus without a twist or a shift.
    torus: Option<Rect>,
    lookups: u64,
}

impl Congruence {
    pub fn new(symmetries: &[Symmetry], board: &Board) -> Self {
        let mut images = symmetries.iter().flat_map(|one| [one.apply((1, 1)), one.apply((1, -1))]);
        let is_hexagonal = images.any(|(x, y)| x.abs() != y.abs());
        let torus = plain_torus(board);
        let keeps_torus = |symmetry: &Symmetry| {
            torus.is_none_or(|area| {
                let (width, height) = (area.width() as i64, area.height() as i64);
                let sides = [(width, 0), (0, height)].map(|side| symmetry.apply(side));
                sides.iter().all(|(x, y)| x % width == 0 && y % height == 0)
            })
        };
        let symmetries = symmetries.iter().copied().filter(keeps_torus).collect();
        Self { symmetries, is_hexagonal, torus, lookups: 0 }
    }

    /// Whether it has given up, so that its answers may have missed something.
    pub fn is_exhausted(&self) -> bool {
        self.lookups > MAX_LOOKUPS
    }

    /// Whether `to` is `from`, turned, reflected or moved.
    pub fn holds(&mut self, from: &Shape, to: &Shape, task: &Task) -> Result<bool, Interrupted> {
        for symmetry in self.symmetries.clone() {
            if self.offset(symmetry, from, to, task)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The name of the shape's symmetry: apgsearch's on the square grid, such as `D4_+2`, and only
    /// the group's on the hexagonal one.
    pub fn symmetry_of(&mut self, shape: &Shape, task: &Task) -> Result<String, Interrupted> {
        let (mut rotations, mut reflections) = (Vec::new(), Vec::new());
        for symmetry in self.symmetries.clone() {
            let Some(offset) = self.offset(symmetry, shape, shape, task)? else { continue };
            let [(a, c), (b, d)] = [(1, 0), (0, 1)].map(|axis| symmetry.apply(axis));
            let list = if a * d - b * c > 0 { &mut rotations } else { &mut reflections };
            list.push(((a, c), offset));
        }
        let order = rotations.len() + reflections.len();
        let group = format!("{}{order}", if reflections.is_empty() { 'C' } else { 'D' });
        if self.is_hexagonal || order <= 1 {
            return Ok(group);
        }
        // An odd offset puts the center or the mirror between cells, so that it touches two.
        let touched = |offset: i64| 1 + (offset & 1);
        let half_turn = rotations.iter().find(|(x_axis, _)| *x_axis == (-1, 0));
        let center = half_turn.map(|(_, offset)| touched(offset.x) * touched(offset.y));
        Ok(match (center, reflections.first()) {
            (Some(cells), _) if reflections.len() != 2 => format!("{group}_{cells}"),
            (Some(cells), Some(((0, _), _))) => format!("{group}_x{cells}"),
            (Some(cells), _) => format!("{group}_+{cells}"),
            (None, Some(((-1, 0), offset))) => format!("{group}_+{}", touched(offset.x)),
            (None, Some(((1, 0), offset))) => format!("{group}_+{}", touched(offset.y)),
            (None, _) => format!("{group}_x"),
        })
    }

    /// How far the image of `from` must move to be `to`, if it can be.
    fn offset(
        &mut self,
        symmetry: Symmetry,
        from: &Shape,
        to: &Shape,
        task: &Task,
    ) -> Result<Option<Point>, Interrupted> {
        if from.len() != to.len() {
            return Ok(None);
        }
        let images = from.cells().iter().map(|cell| {
            let (x, y) = symmetry.apply((cell.x, cell.y));
            Cell { x, y, state: cell.state }
        });
        let Some(first) = images.clone().min() else { return Ok(Some(Point::ORIGIN)) };
        // A torus has no first cell in reading order, so there any cell may be its counterpart.
        let torus = self.torus;
        for target in &to.cells()[..if torus.is_some() { to.len() } else { 1 }] {
            let offset = Point::new(target.x - first.x, target.y - first.y);
            let is_matched = |image: Cell| {
                self.lookups += 1;
                let point = image.point().offset(offset.x, offset.y);
                let point = torus.map_or(point, |area| wrapped(point, area));
                to.index_of(point).is_some_and(|index| to.cells()[index].state == image.state)
            };
            if images.clone().all(is_matched) {
                return Ok(Some(offset));
            } else if self.is_exhausted() {
                break;
            }
            task.check()?;
        }
        Ok(None)
    }
}

fn plain_torus(board: &Board) -> Option<Rect> {
    let area = board.size().map(|_| board.area())?;
    let beyond = [area.min.offset(-1, 0), area.min.offset(0, -1)];
    let wraps = beyond.iter().all(|&point| board.project(point) == Some(wrapped(point, area)));
    (wraps && !board.is_twisted()).then_some(area)
}

fn wrapped(point: Point, area: Rect) -> Point {
    area.min.offset(
        (point.x - area.min.x).rem_euclid(area.width() as i64),
        (point.y - area.min.y).rem_euclid(area.height() as i64),
    )
}
