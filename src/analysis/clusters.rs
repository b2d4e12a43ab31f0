//! Splits cells into the clusters that are too far apart to touch, across a board's seams too.

use rustc_hash::FxHashMap;

use crate::pattern::{Block, Board, Cells, Point};

/// A set of points.
#[derive(Default)]
pub struct Marks {
    /// Each 64x64 square with its top left.
    squares: Vec<(Point, [u64; 64])>,
    index: FxHashMap<Point, usize>,
    /// The square used last, which is nearly always the one needed next.
    recent: usize,
    /// The squares, and the rows of the next one, that [`Marks::first`] has found empty.
    searched: usize,
}

impl Marks {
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
                self.recent = self.squares.len();
                self.index.insert(corner(at), self.recent);
                self.squares.push((corner(at), [0; 64]));
            }
            self.squares[self.recent].1[(at.y & 63) as usize] |= word;
        }
    }

    pub fn add_marks(&mut self, other: &Marks) {
        for (corner, rows) in &other.squares {
            (0..).zip(rows).for_each(|(y, &bits)| self.add_row(corner.offset(0, y), bits));
        }
    }

    pub fn remove(&mut self, point: Point) {
        self.take_run(point, 1, |_| {});
    }

    #[inline]
    fn row(&mut self, point: Point) -> Option<&mut u64> {
        if self.squares.get(self.recent).is_none_or(|(at, _)| *at != corner(point)) {
            self.recent = *self.index.get(&corner(point))?;
        }
        Some(&mut self.squares[self.recent].1[(point.y & 63) as usize])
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

    /// The same for a rectangle that lies within one square, as most do.
    #[inline]
    fn take_within_square(&mut self, first: Point, last: Point, points: &mut Vec<Point>) {
        if self.row(first).is_none() {
            return;
        }
        let (corner, rows) = &mut self.squares[self.recent];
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
            let (corner, rows) = self.squares.get(self.searched / 64)?;
            let y = self.searched % 64;
            if rows[y] != 0 {
                return Some(corner.offset(rows[y].trailing_zeros().into(), y as i64));
            }
            self.searched += 1;
        }
    }

    /// Removes a cluster of points that are linked by steps of at most `gap` along both axes.
    /// One that lies across a seam comes in one piece, partly off the board: see [`Board::project`].
    /// It stops short once it has more than `limit` points.
    pub fn take_cluster(&mut self, board: &Board, gap: i64, limit: usize) -> Option<Vec<Point>> {
        let seed = self.first()?;
        Some(self.take_cluster_at(seed, board, gap, limit))
    }

    /// The same for the cluster that is seen at `seed`, which is empty if that is not marked.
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

fn corner(point: Point) -> Point {
    Point::new(point.x & !63, point.y & !63)
}

/// Which of some things have been joined to which.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest member of the group.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Each member's group, numbered from 0, and how many groups there are.
    pub fn numbered(&mut self) -> (Vec<usize>, usize) {
        let (mut numbers, mut count) = (Vec::with_capacity(self.0.len()), 0);
        for member in 0..self.0.len() {
            let leader = self.leader(member);
            numbers.push(if leader == member { count } else { numbers[leader] });
            count += usize::from(leader == member);
        }
        (numbers, count)
    }

    pub fn lists(&mut self) -> Vec<Vec<usize>> {
        let (numbers, count) = self.numbered();
        let mut lists = vec![Vec::new(); count];
        for (member, number) in numbers.into_iter().enumerate() {
            lists[number].push(member);
        }
        lists
    }
}
