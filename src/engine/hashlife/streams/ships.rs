//! Finds what drifts in a 32x32 window, by stepping it and comparing the result with the start.
//!
//! No shape is known in advance. A ship is whatever the rule moves in [`PERIOD`] generations by one
//! cell diagonally, as it does Conway's glider, or by two cells straight, as it does his
//! lightweight spaceship.

use std::array::from_fn;

use crate::engine::hashlife::id::Id;
use crate::engine::hashlife::leaf::Leaf;
use crate::engine::hashlife::store::Store;
use crate::engine::kernel::Vector;
use crate::engine::window::{SIDE, Square, WindowRule, Windows};

/// A window has a side of 2^5 cells, and its quarters are leaves.
pub const WINDOW_LEVEL: u32 = SIDE.ilog2();
const PERIOD: usize = 4;
/// A cell belongs to a ship if all within this distance of it drifts the same way.
const SHIP_RADIUS: usize = 2;

/// A family of parallel lines along which ships fly, forward or backward.
pub struct Axis {
    /// How far a forward ship moves in a period.
    drift: (i32, i32),
    /// The lane of the cell (x, y) is x times the first of these, plus y times the second.
    weights: (i64, i64),
}

pub const AXES: [Axis; 4] = [
    Axis { drift: (1, 1), weights: (1, -1) },
    Axis { drift: (-1, 1), weights: (1, 1) },
    Axis { drift: (2, 0), weights: (0, 1) },
    Axis { drift: (0, 2), weights: (1, 0) },
];

impl Axis {
    /// Numbers the line through a cell. Drifting along the axis does not change it.
    pub fn lane(&self, x: i64, y: i64) -> i64 {
        x * self.weights.0 + y * self.weights.1
    }

    /// The most by which the lanes of two cells in one 3x3 neighborhood can differ.
    pub fn reach(&self) -> i64 {
        2 * (self.weights.0.abs() + self.weights.1.abs())
    }
}

/// A set of the eight ways to drift. Bit i is forward along `AXES[i]`, and bit 4 + i is backward.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Headings(pub u8);

impl Headings {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xff);
    pub const FORWARD: Self = Self(0x0f);
    pub const BACKWARD: Self = Self(0xf0);

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether it has either heading along `AXES[axis]`.
    pub fn has_axis(self, axis: usize) -> bool {
        self.0 >> axis & 0x11 != 0
    }

    /// Whether it has both headings along some axis.
    pub fn has_opposites(self) -> bool {
        self.0 >> 4 & self.0 != 0
    }

    /// Each heading as a set of its own, with its drift.
    fn each(self) -> impl Iterator<Item = (Self, (i32, i32))> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| {
            let ((x, y), sign) = (AXES[bit % 4].drift, if bit < 4 { 1 } else { -1 });
            (Self(1 << bit), (x * sign, y * sign))
        })
    }
}

/// The rows of a window, each with its leftmost cell in the lowest bit.
type WindowRows = [u32; SIDE];

/// A window, and what it is a period later.
pub struct SteppedWindow {
    start: WindowRows,
    end: WindowRows,
}

impl SteppedWindow {
    pub fn new(store: &Store, rule: &mut WindowRule, window: Id) -> Self {
        let leaves = store.quarters(window).map(|leaf| store.leaf(leaf)[0]);
        let half = |x: usize, y: usize| u32::from(leaves[y / 16 * 2 + x].row(y % 16));
        let start = from_fn(|y| half(0, y) | half(1, y) << 16);
        Self { start, end: stepped(rule, &start, PERIOD) }
    }

    /// The cells of the end that are known, and differ from the start moved by `drift`.
    fn misfits(&self, (x, y): (i32, i32)) -> WindowRows {
        let mut rows = [0; SIDE];
        let sources = &self.start[(PERIOD as i32 - y) as usize..];
        for (at, source) in (PERIOD..SIDE - PERIOD).zip(sources) {
            rows[at] = (self.end[at] ^ source.rotate_left(x as u32)) & inside(PERIOD);
        }
        rows
    }

    /// The headings in which everything that is known of the end has simply drifted.
    pub fn headings(&self) -> Headings {
        let fitting = Headings::ALL.each().filter(|&(_, drift)| self.misfits(drift) == [0; SIDE]);
        Headings(fitting.fold(0, |all, (heading, _)| all | heading.0))
    }

    /// Every cell that is known to be alive in some generation of the period.
    pub fn touched_cells(&self, rule: &mut WindowRule) -> Vec<(i64, i64)> {
        let (mut rows, mut touched) = (self.start, self.start);
        for ring in 1..PERIOD {
            rows = stepped(rule, &rows, 1);
            (ring..SIDE - ring).for_each(|y| touched[y] |= rows[y] & inside(ring));
        }
        let cells = (0..SIDE as i64).flat_map(|y| (0..SIDE as i64).map(move |x| (x, y)));
        cells.filter(|&(x, y)| touched[y as usize] >> x & 1 == 1).collect()
    }

    /// The cells in the middle 16x16 that belong to ships with one of the `wanted` headings, as the
    /// quarters of a window, and the headings that they have.
    pub fn ships(&self, wanted: Headings) -> Option<([Leaf; 4], Headings)> {
        const MARGIN: usize = SIDE / 4;
        let (mut cells, mut found) = ([0; SIDE], Headings::NONE);
        for (heading, (dx, dy)) in wanted.each() {
            let misfits = self.misfits((dx, dy));
            for y in (MARGIN..SIDE - MARGIN).filter(|&y| self.start[y] & inside(MARGIN) != 0) {
                let first = (y as i32 + dy) as usize - SHIP_RADIUS;
                let near = misfits[first..=first + 2 * SHIP_RADIUS].iter().fold(0, |a, b| a | b);
                let spoiled = (1..=SHIP_RADIUS).fold(near, |all, by| all | near << by | near >> by);
                let row = self.start[y] & inside(MARGIN) & !spoiled.rotate_right(dx as u32);
                cells[y] |= row;
                found.0 |= if row == 0 { 0 } else { heading.0 };
            }
        }
        let quarter =
            |i: usize| Leaf::from_rows(|y| (cells[i / 2 * 16 + y] >> (i % 2 * 16)) as u16);
        (found != Headings::NONE).then(|| (from_fn(quarter), found))
    }
}

/// The columns that are at least `margin` from both sides.
fn inside(margin: usize) -> u32 {
    u32::MAX << margin & u32::MAX >> margin
}

/// Each generation spoils one more ring of the result.
fn stepped(rule: &mut WindowRule, rows: &WindowRows, generations: usize) -> WindowRows {
    let mut square = Square::default();
    rows.iter().enumerate().for_each(|(y, &row)| square.flip(y, row));
    rule.step(LoneWindow(&mut square), generations as u32, 0);
    from_fn(|y| square.row(y))
}

/// One window of one bit plane, which is stepped in place.
struct LoneWindow<'a>(&'a mut Square);

impl Windows for LoneWindow<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, _index: usize, _plane: usize) -> [V; 4] {
        self.0.load()
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, _index: usize, _plane: usize, rows: [V; 4]) {
        *self.0 = Square::of(rows);
    }
}
