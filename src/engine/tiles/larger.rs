//! Larger than Life on endless boards: tiles of a byte a cell, stepped near the latest changes.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::{count_leaves, is_within_reach};
use crate::engine::kernel::{ByteRule, CompiledRule, InstructionSet, Patch};
use crate::engine::window::FROM_NOTHING;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Block, Board, Canvas, Cells, CellsBuilder, Count, Edges, Point, Rect};
use crate::rule::{Family, Rule};

/// How a board is cut into tiles.
#[derive(Clone, Copy)]
struct Tiling {
    board: Board,
    /// A power of two, so large that the margin is not most of the work.
    side: i64,
}

/// The tiles engine for Larger than Life.
pub struct ByteTiles {
    tiling: Tiling,
    rule: ByteRule,
    budget: u64,
    /// The states of each tile in reading order, by the tile's top left cell.
    tiles: FxHashMap<Point, Box<[u8]>>,
    /// The areas, each within a tile, that are still to be stepped in this generation.
    waiting: Vec<Rect>,
    /// The areas that have been stepped in this generation and came out changed, with their new
    /// states.
    stepped: Vec<(Rect, Vec<u8>)>,
    /// What the next generation must step, by the top left cell of each tile.
    dirty: FxHashMap<Point, Rect>,
    /// Whether a cell has been set since `waiting` was filled.
    is_edited: bool,
    /// The cells as they were last asked for, until they change.
    cells: Option<Cells>,
}

impl Tiling {
    /// The top left cell of the tile that holds `cell`, and the cell's index there.
    fn locate(&self, cell: Point) -> (Point, usize) {
        let low = self.side - 1;
        let index = (cell.y & low) * self.side + (cell.x & low);
        (Point::new(cell.x & !low, cell.y & !low), index as usize)
    }

    /// Visits `area`, which may reach over the edges, in runs that each lie within one tile. A run
    /// is given by its index in the area, its first cell on the board, and its length.
    fn for_each_run(&self, area: Rect, mut visit: impl FnMut(usize, Point, usize)) {
        let right = self.board.area().max.x;
        for (row, y) in (area.min.y..=area.max.y).enumerate() {
            let mut x = area.min.x;
            while x <= area.max.x {
                let Some(cell) = self.board.resolve(Point::new(x, y)) else {
                    x = if x < 0 { 0 } else { i64::MAX };
                    continue;
                };
                let last = (cell.x | (self.side - 1)).min(right);
                let length = (last - cell.x).min(area.max.x - x) + 1;
                let index = row * area.width() as usize + (x - area.min.x) as usize;
                visit(index, cell, length as usize);
                x += length;
            }
        }
    }
}

impl ByteTiles {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| {
            Err(EngineError::Unsuited { engine: EngineKind::Tiles, reason: reason.into() })
        };
        if let Family::LargerThanLife(rule) = rule.family()
            && rule.birth.contains(&0)
            && (!rule.inverts_background() || rule.alternates())
        {
            return unsuited(FROM_NOTHING);
        }
        let (CompiledRule::Bytes([rule, _]), Edges::Dead | Edges::Wrapped { .. }) =
            (CompiledRule::new(rule), board.edges)
        else {
            return unsuited("Larger than Life needs dead or wrapped edges");
        };
        let side = (4 * rule.reach()).next_power_of_two().clamp(128, 1024) as i64;
        Ok(Self {
            tiling: Tiling { board: *board, side },
            rule,
            budget: resources.memory,
            tiles: FxHashMap::default(),
            waiting: Vec::new(),
            stepped: Vec::new(),
            dirty: FxHashMap::default(),
            is_edited: false,
            cells: None,
        })
    }

    fn tile_bytes(&self) -> usize {
        self.tiling.side.pow(2) as usize
    }

    fn with_margin(&self, area: Rect) -> Rect {
        let reach = self.rule.reach() as i64;
        Rect { min: area.min.offset(-reach, -reach), max: area.max.offset(reach, reach) }
    }

    /// Notes that every cell that can see into `area` must be stepped.
    fn mark_dirty(&mut self, area: Rect) {
        let tiling = self.tiling;
        tiling.for_each_run(self.with_margin(area), |_, first, length| {
            let run = Rect { min: first, max: first.offset(length as i64 - 1, 0) };
            let known = self.dirty.entry(tiling.locate(first).0).or_insert(run);
            *known = known.union(&run);
        });
    }

    fn read(&self, area: Rect) -> Vec<u8> {
        let mut states = vec![0; (area.width() * area.height()) as usize];
        self.tiling.for_each_run(area, |index, first, length| {
            let (corner, start) = self.tiling.locate(first);
            if let Some(tile) = self.tiles.get(&corner) {
                states[index..][..length].copy_from_slice(&tile[start..][..length]);
            }
        });
        states
    }

    fn write(&mut self, area: Rect, states: &[u8]) {
        let (tiling, size) = (self.tiling, self.tile_bytes());
        tiling.for_each_run(area, |index, first, length| {
            let (corner, start) = tiling.locate(first);
            let tile = self.tiles.entry(corner).or_insert_with(|| vec![0; size].into());
            tile[start..][..length].copy_from_slice(&states[index..][..length]);
        });
    }

    fn step_area(&mut self, area: Rect) {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let (source, reach) = (self.read(self.with_margin(area)), self.rule.reach());
        let (mut next, source_stride) = (vec![0; width * height], width + 2 * reach);
        let target = &mut next;
        let patch = Patch {
            width,
            height,
            source: &source,
            source_stride,
            target,
            target_stride: width,
            // SCAFFOLD
            corner: Default::default(),
        };
        self.rule.step(InstructionSet::best(), patch);

        let changed_in_row = |(y, row): (usize, &[u8])| {
            let old = &source[(y + reach) * source_stride + reach..][..width];
            let first = (0..width).position(|x| old[x] != row[x])?;
            let last = (0..width).rposition(|x| old[x] != row[x])?;
            let at = |x: usize| area.min.offset(x as i64, y as i64);
            Some(Rect { min: at(first), max: at(last) })
        };
        let changes = next.chunks(width).enumerate().filter_map(changed_in_row);
        if let Some(changed) = changes.reduce(|all, row| all.union(&row)) {
            self.mark_dirty(changed);
            self.stepped.push((area, next));
        }
    }

    fn is_over_budget(&self, areas: usize) -> bool {
        ((self.tiles.len() + areas) * self.tile_bytes()) as u64 > self.budget
    }

    /// Starts the generation again, with the areas that edits have added to it.
    fn restart_generation(&mut self) {
        for area in self.waiting.drain(..).chain(self.stepped.drain(..).map(|(area, _)| area)) {
            let known = self.dirty.entry(self.tiling.locate(area.min).0).or_insert(area);
            *known = known.union(&area);
        }
        self.finish_generation();
    }

    fn finish_generation(&mut self) {
        for (area, states) in std::mem::take(&mut self.stepped) {
            self.write(area, &states);
            let (corner, _) = self.tiling.locate(area.min);
            let is_blank = |states: &[u8]| states.iter().fold(0, |any, state| any | state) == 0;
            if is_blank(&states) && self.tiles.get(&corner).is_some_and(|tile| is_blank(tile)) {
                self.tiles.remove(&corner);
            }
        }
        self.waiting.extend(self.dirty.drain().map(|(_, area)| area));
        self.cells = None;
    }
}

impl Engine for ByteTiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, cells: &Cells, _generation: &Count) -> Result<(), EngineError> {
        count_leaves(cells, Block::SIDE.pow(2), self.budget)?;
        let leaves = cells.leaves();
        let last = Block::SIDE as i64 - 1;
        let areas = leaves.iter().filter_map(|(min, leaf)| {
            let whole = Rect { min: *min, max: min.offset(last, last) };
            Some((whole.intersection(&self.tiling.board.area())?, *min, leaf.block()))
        });
        let areas: Vec<_> = areas.collect();
        let corners = areas.iter().flat_map(|(Rect { min, max }, ..)| {
            [*min, Point::new(min.x, max.y), Point::new(max.x, min.y), *max]
        });
        let tiles: rustc_hash::FxHashSet<_> = corners.map(|at| self.tiling.locate(at).0).collect();
        if (tiles.len() * self.tile_bytes()) as u64 > self.budget {
            return Err(EngineError::OutOfMemory { budget: self.budget });
        }
        (self.tiles, self.waiting, self.stepped, self.dirty) = Default::default();
        for (area, top_left, block) in areas {
            let states = (area.min.y..=area.max.y).flat_map(|y| {
                let get =
                    move |x: i64| block.get((x - top_left.x) as usize, (y - top_left.y) as usize);
                (area.min.x..=area.max.x).map(get)
            });
            self.write(area, &states.collect::<Vec<_>>());
            self.mark_dirty(area);
        }
        self.finish_generation();
        self.cells = Some(cells.clone());
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        if std::mem::take(&mut self.is_edited) {
            self.restart_generation();
        }
        let (wanted, mut done) = (generations.to_u64().unwrap_or(u64::MAX), 0);
        while done < wanted {
            // Each area needs room for its next generation, and perhaps for a new tile.
            if self.is_over_budget(2 * (self.waiting.len() + self.stepped.len())) {
                let error = EngineError::OutOfMemory { budget: self.budget };
                return if done == 0 { Err(error) } else { Ok(done.into()) };
            }
            let Some(area) = self.waiting.pop() else { return Ok(generations.clone()) };
            self.step_area(area);
            if self.waiting.is_empty() {
                self.finish_generation();
                done += 1;
            }
            if slice.is_over() {
                break;
            }
        }
        Ok(done.into())
    }

    fn get(&mut self, point: Point) -> u8 {
        let (corner, index) = self.tiling.locate(point);
        self.tiles.get(&corner).map_or(0, |tile| tile[index])
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) == state {
            return true;
        }
        if !is_within_reach(point) || self.is_over_budget(1) {
            return false;
        }
        let area = Rect { min: point, max: point };
        self.write(area, &[state]);
        self.mark_dirty(area);
        (self.cells, self.is_edited) = (None, true);
        true
    }

    fn cells(&mut self) -> Cells {
        let side = self.tiling.side as usize;
        let build = || {
            let mut builder = CellsBuilder::default();
            for (corner, tile) in &self.tiles {
                for (start, states) in (0..).step_by(Block::SIDE).zip(tile.chunks(Block::SIDE)) {
                    let first = corner.offset((start % side) as i64, (start / side) as i64);
                    let used = states.iter().fold(0, |any, state| any | state);
                    for plane in (0..8).filter(|plane| used >> plane & 1 == 1) {
                        let bit = |bits, state: &u8| bits << 1 | u64::from(state >> plane & 1);
                        builder.add_bits(first, plane, states.iter().rev().fold(0, bit));
                    }
                }
            }
            builder.build()
        };
        self.cells.get_or_insert_with(build).clone()
    }

    fn population(&mut self) -> Count {
        self.cells().population()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.cells().draw(canvas);
    }
}
