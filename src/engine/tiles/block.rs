//! A pattern that is busy all over, run as one finite board with an empty margin around it.
//!
//! The dense engine has no windows to gather, so it is several times as fast as tiles that are all
//! awake. Nothing moves more than a cell a generation, so the board is exact for as many
//! generations as the margin is wide. Then the margin is measured again.

use num_bigint::BigInt;

use crate::engine::dense::Dense;
use crate::engine::{Engine, EngineError, Resources, Slice};
use crate::pattern::{Block, Board, Bounds, Canvas, Cells, Count, Edges, Point, Rect};
use crate::rule::Rule;

/// The margin of a new board, before anything is known of how fast the pattern spreads.
pub const FIRST_MARGIN: u64 = 96;
/// With less margin than this, it is time for a larger board.
const MIN_MARGIN: u64 = 32;
/// The generations that a new margin should last for, since moving the cells costs about thirty.
const MARGIN_LIFE: u64 = 320;
/// An area that is the same after this many generations does not count as busy.
const QUIET_PERIOD: u64 = 12;
/// The dense engine is fastest on rows of whole vectors.
const ROW_UNIT: u64 = 256;

/// A part of an endless board, held in the dense engine.
pub struct DenseBlock {
    dense: Dense,
    board: Board,
    /// The cells that the finite board stands for.
    area: Rect,
    first_margin: u64,
    /// How many more generations are sure to be exact.
    safe: u64,
    /// The generations since the block was made.
    age: u64,
    /// The age at which a review next starts or ends. A review compares the cells with those
    /// [`QUIET_PERIOD`] generations before, to find how much of the block is busy.
    review_at: u64,
    /// The cells at the start of a review.
    before: Option<Cells>,
}

/// The state of a block, found by a review.
pub struct Review {
    pub cells: Cells,
    /// How many cells are near a change.
    pub busy: u64,
    /// The margin for a new board, if one is needed.
    pub new_margin: Option<u64>,
}

/// What a block would cover for cells with these bounds, if it is not absurdly large. A side of
/// the board that has a length is covered exactly.
pub fn area_around(board: &Board, cells: Rect, margin: u64) -> Option<Rect> {
    let span = |side: Option<u32>, first: i64, last: i64, unit: u64| match side {
        Some(side) => Some((0, side.into())),
        None => {
            let start = first.checked_sub_unsigned(margin)? & !(Block::SIDE as i64 - 1);
            let length =
                u32::try_from(last.abs_diff(start)).ok().filter(|&length| length < 1 << 30)?;
            Some((start, (u64::from(length) + 1 + margin).next_multiple_of(unit)))
        }
    };
    let (left, width) = span(board.width, cells.min.x, cells.max.x, ROW_UNIT)?;
    let (top, height) = span(board.height, cells.min.y, cells.max.y, 2)?;
    Rect::sized(Point::new(left, top), width, height)
}

impl DenseBlock {
    /// `area` is from [`area_around`]. The first review starts after `review_at` generations.
    pub fn new(
        (board, rule, resources): (&Board, &Rule, Resources),
        (cells, generation): (&Cells, &Count),
        area: Rect,
        review_at: u64,
    ) -> Result<Self, EngineError> {
        let edges = if *board == Board::INFINITE { Edges::TORUS } else { board.edges };
        let finite = Board { edges, ..Board::torus(area.width() as u32, area.height() as u32) };
        let mut dense = Dense::new(&finite, rule, resources)?;
        let (dx, dy) = (-BigInt::from(area.min.x), -BigInt::from(area.min.y));
        dense.load(&cells.translated(&dx, &dy), generation)?;
        let (board, before) = (*board, None);
        let mut block =
            Self { dense, board, area, first_margin: 0, safe: 0, age: 0, review_at, before };
        block.safe = block.margin(cells.rect());
        block.first_margin = block.safe;
        Ok(block)
    }

    pub fn size(&self) -> u64 {
        self.area.width() * self.area.height()
    }

    /// The least gap between cells with these bounds and an end of an endless side.
    fn margin(&self, cells: Option<Rect>) -> u64 {
        let Some(Rect { min, max }) = cells else { return MARGIN_LIFE };
        let gap = |side: Option<u32>, low: i64, high: i64| {
            side.map_or(low.min(high) as u64, |_| u64::MAX)
        };
        let across = gap(self.board.width, min.x - self.area.min.x, self.area.max.x - max.x);
        across.min(gap(self.board.height, min.y - self.area.min.y, self.area.max.y - max.y))
    }

    /// Measures the margin if that is due, and gives the result of a review if one has just ended.
    /// If it asks for a new margin, the block must be replaced before it advances again.
    pub fn review(&mut self) -> Option<Review> {
        if self.safe <= QUIET_PERIOD && self.before.is_none() {
            let bounds = self.rect();
            self.safe = self.margin(bounds);
            if self.safe < MIN_MARGIN + QUIET_PERIOD {
                self.review_at = self.age;
            }
        }
        if self.age < self.review_at {
            return None;
        }
        let cells = self.cells();
        let Some(before) = &self.before else {
            (self.before, self.review_at) = (Some(cells), self.age + QUIET_PERIOD);
            return None;
        };
        let busy = busy_cells(before, &cells);
        self.safe = self.margin(cells.rect());
        let used = self.first_margin.saturating_sub(self.safe);
        let needed = MIN_MARGIN + (used * MARGIN_LIFE / self.age.max(1)).max(2 * MIN_MARGIN);
        let new_margin = (self.safe < 2 * MIN_MARGIN).then_some(needed);
        if new_margin.is_none() {
            (self.before, self.review_at) = (None, 2 * self.age);
        }
        Some(Review { cells, busy, new_margin })
    }

    pub fn advance(&mut self, generations: u64, slice: &Slice) -> Result<Count, EngineError> {
        // Between reviews, enough margin is kept back to hold one.
        let kept = if self.before.is_some() { 0 } else { QUIET_PERIOD };
        let leg = generations.min(self.safe - kept).min(self.review_at - self.age);
        let done = self.dense.advance(&leg.into(), slice)?;
        let count = u64::try_from(&done).unwrap_or(leg);
        (self.safe, self.age) = (self.safe - count, self.age + count);
        Ok(done)
    }

    /// Where a cell is on the finite board, if that covers it.
    fn on_finite_board(&self, cell: Point) -> Option<Point> {
        let Point { x, y } = self.area.min;
        self.area.contains(cell).then(|| Point::new(cell.x - x, cell.y - y))
    }

    pub fn get(&mut self, cell: Point) -> u8 {
        self.on_finite_board(cell).map_or(0, |cell| self.dense.get(cell))
    }

    /// Changes a cell. Returns false if it is outside the block, or would leave too little margin.
    pub fn set(&mut self, cell: Point, state: u8) -> bool {
        let Some(inner) = self.on_finite_board(cell) else { return false };
        let margin = self.margin(Some(Rect { min: cell, max: cell }));
        if margin < MIN_MARGIN + QUIET_PERIOD {
            return false;
        }
        self.safe = self.safe.min(margin);
        self.dense.set(inner, state)
    }

    pub fn cells(&mut self) -> Cells {
        let cells = self.dense.cells().translated(&self.area.min.x.into(), &self.area.min.y.into());
        cells.centered_on(Point::ORIGIN)
    }

    pub fn population(&mut self) -> Count {
        self.dense.population()
    }

    pub fn rect(&mut self) -> Option<Rect> {
        let Rect { min, max } = self.dense.bounds().as_ref().and_then(Bounds::rect)?;
        let Point { x, y } = self.area.min;
        Some(Rect { min: min.offset(x, y), max: max.offset(x, y) })
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        if !canvas.draw_moved(self.area.min, |canvas| self.dense.draw(canvas)) {
            self.cells().draw(canvas);
        }
    }
}

/// The area of those 32x32 squares that differ. Both trees must have their leaves in the same
/// places.
fn busy_cells(before: &Cells, after: &Cells) -> u64 {
    let (before, empty) = (before.leaves(), Block::default());
    let mut squares = 0;
    for (at, leaf) in after.leaves() {
        let found = before.binary_search_by_key(&(at.y, at.x), |(at, _)| (at.y, at.x));
        let (old, new) = (found.map_or(&empty, |index| before[index].1.block()), leaf.block());
        for rows in [0..32, 32..64] {
            let differing =
                |plane| rows.clone().map(move |y| old.row(plane, y) ^ new.row(plane, y));
            let columns = (0..new.planes().len()).flat_map(differing).fold(0, |all, row| all | row);
            squares += u64::from(columns as u32 != 0) + u64::from(columns >> 32 != 0);
        }
    }
    squares * 32 * 32
}
