//! Splits cells into the clusters that are too far apart to touch, across joined edges too.

use rustc_hash::FxHashMap;

use crate::pattern::{Block, Board, Cells, Point};

/// A set of points, as a sparse bitmap, from which clusters are taken out one by one.
#[derive(Default)]
pub struct PointSet {
    /// Each 64x64 square: its top left, and a word for each row, whose lowest bit is the leftmost.
    squares: Vec<(Point, [u64; 64])>,
    index: FxHashMap<Point, usize>,
    /// The square used last, which is nearly always the one needed next.
    last_used: usize,
    /// How many rows, counted through the squares in order, [`PointSet::first`] has found empty.
    empty_rows: usize,
}

impl PointSet {
    pub fn add_cells(&mut self, cells: &Cells) {
        for (corner, leaf) in cells.leaves() {
            for y in 0..Block::SIDE {
                let bits = leaf.block().occupied(y);
                if bits != 0 {
                    self.add_row(corner.offset(0, y as i64), bits);
                }
            }
        }
    }

    /// Adds the points that `bits` marks. Its lowest bit is the one at `start`.
    pub fn add_row(&mut self, start: Point, bits: u64) {
        let spread = u128::from(bits) << (start.x & 63);
        for (at, word) in [(start, spread as u64), (start.offset(64, 0), (spread >> 64) as u64)] {
            if word == 0 {
                continue;
            }
            if self.row(at).is_none() {
                self.last_used = self.squares.len();
                self.index.insert(corner(at), self.last_used);
                self.squares.push((corner(at), [0; 64]));
            }
            self.squares[self.last_used].1[(at.y & 63) as usize] |= word;
        }
    }

    pub fn add_set(&mut self, other: &PointSet) {
        for (corner, rows) in &other.squares {
            (0..).zip(rows).for_each(|(y, &bits)| self.add_row(corner.offset(0, y), bits));
        }
    }

    pub fn remove(&mut self, point: Point) {
        self.take_run(point, 1, |_| {});
    }

    #[inline]
    fn row(&mut self, point: Point) -> Option<&mut u64> {
        if self.squares.get(self.last_used).is_none_or(|(at, _)| *at != corner(point)) {
            self.last_used = *self.index.get(&corner(point))?;
        }
        Some(&mut self.squares[self.last_used].1[(point.y & 63) as usize])
    }

    /// Removes and lists the marked points among `length` that run rightward from `start`.
    #[inline]
    fn take_run(&mut self, mut start: Point, mut length: i64, mut take: impl FnMut(Point)) {
        while length > 0 {
            let first = start.x & 63;
            let count = length.min(64 - first);
            if let Some(row) = self.row(start) {
                let mut found = *row & (u64::MAX >> (64 - count) << first);
                *row ^= found;
                while found != 0 {
                    take(Point::new(start.x - first + i64::from(found.trailing_zeros()), start.y));
                    found &= found - 1;
                }
            }
            (start.x, length) = (start.x + count, length - count);
        }
    }

    /// Moves to `points` those in a rectangle that lies within one square, as most do.
    #[inline]
    fn take_within_square(&mut self, first: Point, last: Point, points: &mut Vec<Point>) {
        if self.row(first).is_none() {
            return;
        }
        let (corner, rows) = &mut self.squares[self.last_used];
        let columns = u64::MAX >> (63 - (last.x - first.x)) << (first.x & 63);
        for y in first.y..=last.y {
            let row = &mut rows[(y & 63) as usize];
            let mut found = *row & columns;
            *row ^= found;
            while found != 0 {
                points.push(Point::new(corner.x + i64::from(found.trailing_zeros()), y));
                found &= found - 1;
            }
        }
    }

    fn first(&mut self) -> Option<Point> {
        loop {
            let (corner, rows) = self.squares.get(self.empty_rows / 64)?;
            let y = self.empty_rows % 64;
            if rows[y] != 0 {
                return Some(corner.offset(rows[y].trailing_zeros().into(), y as i64));
            }
            self.empty_rows += 1;
        }
    }

    /// Removes a cluster of points that are linked by steps of at most `gap` along both axes.
    /// One that lies across an edge comes in one piece, partly off the board: see
    /// [`Board::project`]. It stops short once it has more than `limit` points.
    pub fn take_cluster(&mut self, board: &Board, gap: i64, limit: usize) -> Option<Vec<Point>> {
        let seed = self.first()?;
        Some(self.take_cluster_at(seed, board, gap, limit))
    }

    /// Like [`PointSet::take_cluster`], for the cluster at `seed`. It is empty if `seed` is not in
    /// the set.
    pub fn take_cluster_at(
        &mut self,
        seed: Point,
        board: &Board,
        gap: i64,
        limit: usize,
    ) -> Vec<Point> {
        let mut points = Vec::with_capacity(16);
        if let Some(cell) = board.project(seed) {
            self.take_run(cell, 1, |_| points.push(seed));
        }
        let area = board.area();
        let mut next = 0;
        while let Some(&center) = points.get(next).filter(|_| points.len() <= limit) {
            next += 1;
            let (first, last) = (center.offset(-gap, -gap), center.offset(gap, gap));
            if corner(first) == corner(last) && area.contains(first) && area.contains(last) {
                self.take_within_square(first, last, &mut points);
                continue;
            }
            for dy in -gap..=gap {
                let start = center.offset(-gap, dy);
                if area.contains(start) && area.contains(center.offset(gap, dy)) {
                    self.take_run(start, 2 * gap + 1, |point| points.push(point));
                    continue;
                }
                for point in (0..=2 * gap).map(|dx| start.offset(dx, 0)) {
                    if let Some(cell) = board.project(point) {
                        self.take_run(cell, 1, |_| points.push(point));
                    }
                }
            }
        }
        points
    }
}

/// The top left of the 64x64 square that holds `point`.
fn corner(point: Point) -> Point {
    Point::new(point.x & !63, point.y & !63)
}
