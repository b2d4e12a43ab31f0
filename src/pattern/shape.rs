//! A few cells as a sorted list, which is the quickest form in which to follow a small object.

use super::{Cells, Point, Rect};
use crate::rule::{CellRule, Neighborhood};

/// A place and its state. The fields are in this order so that cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl Cell {
    pub fn new(Point { x, y }: Point, state: u8) -> Self {
        Self { y, x, state }
    }

    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// Live cells in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Cell>);

impl Shape {
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first cell in reading order, by which shapes are lined up.
    pub fn anchor(&self) -> Point {
        self.0.first().map_or(Point::ORIGIN, |cell| cell.point())
    }

    pub fn shifted(mut self, dx: i64, dy: i64) -> Self {
        for cell in &mut self.0 {
            (cell.x, cell.y) = (cell.x + dx, cell.y + dy);
        }
        self
    }

    /// Whether the two differ at most in where they are.
    pub fn resembles(&self, other: &Shape) -> bool {
        let (from, to) = (self.anchor(), other.anchor());
        let moved =
            |cell: &Cell| Cell::new(cell.point().offset(to.x - from.x, to.y - from.y), cell.state);
        self.len() == other.len() && self.0.iter().map(moved).eq(other.0.iter().copied())
    }

    pub fn index_of(&self, point: Point) -> Option<usize> {
        self.0.binary_search_by_key(&(point.y, point.x), |cell| (cell.y, cell.x)).ok()
    }

    pub fn contains(&self, other: &Shape) -> bool {
        other.0.iter().all(|cell| self.0.binary_search(cell).is_ok())
    }

    /// The indices of the cells that are at most `distance` from `center` along both axes.
    pub fn around(&self, center: Point, distance: i64) -> impl Iterator<Item = usize> {
        (center.y - distance..=center.y + distance).flat_map(move |y| {
            let first = self.0.partition_point(|cell| (cell.y, cell.x) < (y, center.x - distance));
            let is_near = move |&i: &usize| self.0[i].y == y && self.0[i].x <= center.x + distance;
            (first..self.len()).take_while(is_near)
        })
    }

    /// The bounds, which for an empty shape are the cell at the origin.
    pub fn rect(&self) -> Rect {
        let first = Rect::between(self.anchor(), self.anchor());
        self.0
            .iter()
            .fold(first, |rect, cell| rect.union(&Rect::between(cell.point(), cell.point())))
    }

    /// The next generation on the plane, where cells that see nothing alive stay dead. `None` if
    /// the rule asks about more than the nearest neighbors.
    pub fn next(&self, rule: &CellRule) -> Option<Shape> {
        let unused = Default::default();
        rule.sees_only_neighborhood().then(|| sweep(self, |cells| rule.next(cells, &unused)))
    }

    pub fn to_cells(&self) -> Cells {
        self.0.iter().map(|cell| (cell.point(), cell.state)).collect()
    }

    /// A cell that two of the shapes share is listed twice, so the result equals no real pattern.
    pub fn union<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        shapes.into_iter().flat_map(|shape| shape.0.iter().copied()).collect()
    }
}

impl FromIterator<Cell> for Shape {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self(cells)
    }
}

/// Steps each row that is next to a live cell, from the top. `next` is never asked about an empty
/// neighborhood.
fn sweep(shape: &Shape, next: impl Fn(&Neighborhood) -> u8) -> Shape {
    let mut result = Vec::with_capacity(shape.len() + 8);
    // The cells from the row above `y` on.
    let (mut rest, mut y) = (shape.cells(), i64::MIN);
    while let Some(first) = rest.first() {
        y = y.max(first.y - 1);
        let (above, below_above) = split_row(rest, y - 1);
        let (middle, below_middle) = split_row(below_above, y);
        let (below, _) = split_row(below_middle, y + 1);
        sweep_row([above, middle, below], y, &next, &mut result);
        (rest, y) = (below_above, y + 1);
    }
    Shape(result)
}

/// The leading cells that are in row `y`, and the others.
fn split_row(cells: &[Cell], y: i64) -> (&[Cell], &[Cell]) {
    cells.split_at(cells.iter().take_while(|cell| cell.y == y).count())
}

/// Slides a neighborhood along three rows, a column at a time, and skips the empty stretches.
fn sweep_row(
    mut rows: [&[Cell]; 3],
    y: i64,
    next: impl Fn(&Neighborhood) -> u8,
    result: &mut Vec<Cell>,
) {
    while let Some(mut x) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() {
        let (mut west, mut middle) = ([0; 3], [0; 3]);
        loop {
            let east = [take(&mut rows[0], x), take(&mut rows[1], x), take(&mut rows[2], x)];
            let ([nw, w, sw], [n, center, s], [ne, e, se]) = (west, middle, east);
            let state = next(&[nw, n, ne, w, center, e, sw, s, se]);
            if state != 0 {
                result.push(Cell { y, x: x - 1, state });
            }
            if middle == [0; 3] && east == [0; 3] {
                break;
            }
            (west, middle, x) = (middle, east, x + 1);
        }
    }
}

/// The state in column `x`, which no cell of the row is left of. That cell leaves the row.
#[inline]
fn take(row: &mut &[Cell], x: i64) -> u8 {
    let mut state = 0;
    // A union of shapes that overlap lists a cell twice.
    while let Some((cell, others)) = row.split_first().filter(|(cell, _)| cell.x == x) {
        (state, *row) = (cell.state, others);
    }
    state
}
