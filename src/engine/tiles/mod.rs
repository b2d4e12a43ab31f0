//! The engine for chaotic patterns on endless boards, and on finite ones that are mostly empty.
//!
//! It keeps the cells as `small` tiles that sleep while nothing happens near them, or as one dense
//! `block` for as long as they are busy all over. Larger than Life and graphs have tiles of `bytes`,
//! and the soup search has a stripped-down form of the small ones, in `soup`.

mod awake;
mod block;
mod bytes;
mod counting;
mod directions;
mod edge;
mod edit;
mod geometry;
mod grid;
mod plane;
mod round;
mod small;
mod soup;
mod view;
mod visit;
mod wake_list;

use block::{DenseBlock, FIRST_MARGIN, Review, area_around};
use bytes::ByteTiles;
pub use bytes::sleep_delay;
use small::SmallTiles;
pub use soup::{SoupTileId, SoupTiles};

use super::window::WindowRule;
use super::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Block, Board, Bounds, Canvas, Cells, Count, Point, Rect};
use crate::rule::{Family, Rule};

/// Cells must start within 2^62 of the origin. None could then leave the 64-bit range in the
/// lifetime of a computer, since whatever moves is computed step by step.
const MAX_DISTANCE: u64 = 1 << 62;
/// The percentage of an area that must be busy for it to become a dense block.
const BUSY_TO_MAKE: u64 = 45;
/// The percentage of a dense block that must be busy for it to be kept.
const BUSY_TO_KEEP: u64 = 40;
/// [`BUSY_TO_KEEP`] under a costly rule, where small tiles find much of what looks busy in their
/// memo.
const COSTLY_BUSY_TO_KEEP: u64 = 50;
/// Fewer busy cells than this would not pay even for a block's margins.
const MIN_BUSY: u64 = 1 << 16;
/// The most cells that each live one is taken to keep busy, before a pattern has been run.
const BUSY_FOR_A_CELL: u64 = 12;
/// The first interval, in generations, between checks of whether small tiles should become a block.
const FIRST_WAIT: u64 = 64;

/// Either form of the tiles engine.
pub trait TileEngine: Engine {
    /// Drops the cells, and the memory that they took.
    fn clear(&mut self);
}

/// The engine that `--engine tiles` names.
pub fn open(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn TileEngine>, EngineError> {
    Ok(match rule.family() {
        Family::Graph(_)
            if let Ok(rule) = WindowRule::new(rule, EngineKind::Tiles)
                && rule.is_sliced() =>
        {
            Box::new(Tiles::new(board, rule, resources))
        }
        Family::LargerThanLife(_) | Family::Graph(_) => {
            Box::new(ByteTiles::new(board, rule, resources)?)
        }
        _ => Box::new(Tiles::new(board, WindowRule::new(rule, EngineKind::Tiles)?, resources)),
    })
}

/// The tiles engine for the plane, under a rule that is already prepared for windows.
pub fn open_on_plane(
    rule: &WindowRule,
    resources: Resources,
) -> Result<Box<dyn TileEngine>, EngineError> {
    match rule.source().family() {
        Family::Graph(_) if !rule.is_sliced() => open(&Board::INFINITE, rule.source(), resources),
        _ => Ok(Box::new(Tiles::new(&Board::INFINITE, rule.clone(), resources))),
    }
}

/// The tiles engine for rules on the 3x3 neighborhood, which holds either small tiles or a dense
/// block.
pub struct Tiles {
    board: Board,
    rule: WindowRule,
    resources: Resources,
    /// Empty while there is a block.
    small: SmallTiles,
    block: Option<DenseBlock>,
    is_odd: bool,
    /// The generations between checks of whether small tiles should become a block. It doubles
    /// whenever a block is given up, so that a pattern cannot go to and fro for long.
    wait: u64,
    /// The generations since the last such check.
    waited: u64,
    /// Whether the latest block was given up. Cells that are then loaded start as small tiles.
    was_block_dropped: bool,
}

impl Tiles {
    pub fn new(board: &Board, rule: WindowRule, resources: Resources) -> Self {
        let small = SmallTiles::new(board, rule.clone(), resources);
        let (board, wait) = (*board, FIRST_WAIT);
        Self {
            board,
            rule,
            resources,
            small,
            block: None,
            is_odd: false,
            wait,
            waited: 0,
            was_block_dropped: false,
        }
    }

    /// The area of a block around `bounds`, if `percent` of it is busy.
    fn block_area(
        &self,
        bounds: Option<Rect>,
        margin: u64,
        busy: u64,
        percent: u64,
    ) -> Option<Rect> {
        let suits = self.board.size().is_none() && self.rule.is_sliced();
        let area = area_around(&self.board, bounds.filter(|_| suits)?, margin)?;
        (busy >= area.width() * area.height() / 100 * percent).then_some(area)
    }

    /// Moves the cells to a dense block that covers `area`. Returns false if there is no area, or
    /// too little memory.
    fn make_block(&mut self, cells: &Cells, area: Option<Rect>) -> bool {
        let Some(area) = area else { return false };
        // A review costs about as much as sixty generations of a cheap rule.
        let review_at = if self.rule.is_costly() { 40 } else { 512 };
        // The rest of the budget is for the copies that moving and reviewing need.
        let resources = Resources { memory: self.resources.memory / 4, ..self.resources };
        let game = (&self.board, self.rule.source(), resources);
        let Ok(block) = DenseBlock::new(game, (cells, &self.is_odd.into()), area, review_at) else {
            return false;
        };
        self.clear();
        (self.block, self.was_block_dropped) = (Some(block), false);
        true
    }

    fn make_small(&mut self, cells: &Cells) -> Result<(), EngineError> {
        self.small.load(cells, self.is_odd)?;
        (self.block, self.waited) = (None, 0);
        Ok(())
    }

    /// Changes the form of the cells, if that is due and would pay.
    fn convert_if_due(&mut self) -> Result<(), EngineError> {
        if let Some(block) = &mut self.block {
            let Some(Review { cells, busy, new_margin }) = block.review() else { return Ok(()) };
            let percent = if self.rule.is_costly() { COSTLY_BUSY_TO_KEEP } else { BUSY_TO_KEEP };
            let is_kept = match new_margin {
                None => busy >= block.size() / 100 * percent,
                Some(margin) => {
                    self.make_block(&cells, self.block_area(cells.rect(), margin, busy, percent))
                }
            };
            if !is_kept {
                (self.wait, self.was_block_dropped) = (self.wait.saturating_mul(2), true);
                return self
                    .make_small(&cells)
                    .or_else(|error| new_margin.map_or(Ok(()), |_| Err(error)));
            }
        } else if self.waited >= self.wait {
            self.waited = 0;
            let busy = self.small.busy_cells();
            // Finding the bounds takes a look at every tile.
            if busy > MIN_BUSY.max(self.small.size() / 4)
                && let area @ Some(_) =
                    self.block_area(self.small.grid.rect(), FIRST_MARGIN, busy, BUSY_TO_MAKE)
                && !self.make_block(&self.small.grid.cells(), area)
            {
                self.wait = self.wait.saturating_mul(2);
            }
        }
        Ok(())
    }

    /// Advances until the form of the cells is next due for a check, or the slice is over.
    fn advance_once(&mut self, remaining: &Count, slice: &Slice) -> Result<Count, EngineError> {
        self.convert_if_due()?;
        let wanted = u64::try_from(remaining).unwrap_or(u64::MAX);
        let done = match &mut self.block {
            Some(block) => block.advance(wanted, slice)?,
            None => self.small.advance(remaining, self.wait - self.waited, slice)?,
        };
        self.waited = self.waited.saturating_add(u64::try_from(&done).unwrap_or(u64::MAX));
        self.is_odd ^= done.bit(0);
        Ok(done)
    }
}

/// Whether a cell may be put at `point`.
fn is_within_reach(point: Point) -> bool {
    point.x.unsigned_abs().max(point.y.unsigned_abs()) <= MAX_DISTANCE
}

/// How many leaves `cells` has. Fails if they lie too far out, or if `bytes` for each exceeds
/// `budget`.
fn count_leaves(cells: &Cells, bytes: usize, budget: u64) -> Result<u64, EngineError> {
    let (_, level, center) = cells.tree();
    let is_near = |at: Point, reach| at.x.unsigned_abs().max(at.y.unsigned_abs()) <= reach;
    let is_within_reach = cells.is_empty()
        || level < 62 && is_near(center, MAX_DISTANCE / 2)
        || cells
            .rect()
            .is_some_and(|rect| is_near(rect.min, MAX_DISTANCE) && is_near(rect.max, MAX_DISTANCE));
    if !is_within_reach {
        let reason = "some cells are more than 2^62 from the origin".into();
        return Err(EngineError::Unsuited { engine: EngineKind::Tiles, reason });
    }
    let (leaves, _) = cells.leaf_counts();
    if leaves.saturating_mul(bytes as u64) > budget {
        return Err(EngineError::OutOfMemory { budget });
    }
    Ok(leaves)
}

impl TileEngine for Tiles {
    fn clear(&mut self) {
        self.small = SmallTiles::new(&self.board, self.rule.clone(), self.resources);
        self.block = None;
    }
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        let bytes = grid::TileGrid::tile_bytes(self.rule.planes());
        let filled = count_leaves(cells, bytes, self.resources.memory)? * Block::SIDE.pow(2) as u64;
        let population = u64::try_from(cells.population()).unwrap_or(u64::MAX);
        let busy = filled.min(population.saturating_mul(BUSY_FOR_A_CELL));
        let was_odd = std::mem::replace(&mut self.is_odd, generation.bit(0));
        self.wait = FIRST_WAIT;
        let bounds = (busy > MIN_BUSY && !self.was_block_dropped).then(|| cells.rect()).flatten();
        if !self.make_block(cells, self.block_area(bounds, FIRST_MARGIN, busy, BUSY_TO_MAKE)) {
            self.make_small(cells).inspect_err(|_| self.is_odd = was_odd)?;
        }
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.advance_once(remaining, slice))
    }

    fn get(&mut self, point: Point) -> u8 {
        self.block.as_mut().map_or_else(|| self.small.grid.get(point), |block| block.get(point))
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) == state {
            return true;
        }
        is_within_reach(point)
            && match &mut self.block {
                Some(block) => block.set(point, state),
                None => self.small.set(point, state),
            }
    }

    fn cells(&mut self) -> Cells {
        self.block.as_mut().map_or_else(|| self.small.grid.cells(), DenseBlock::cells)
    }

    fn population(&mut self) -> Count {
        self.block
            .as_mut()
            .map_or_else(|| self.small.grid.population().into(), DenseBlock::population)
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.block
            .as_mut()
            .map_or_else(|| self.small.grid.rect(), DenseBlock::rect)
            .map(Bounds::from)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.block {
            Some(block) => block.draw(canvas),
            None => self.small.grid.draw(canvas),
        }
    }
}
