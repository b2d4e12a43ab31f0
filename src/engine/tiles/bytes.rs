//! Larger than Life and graphs on endless or mostly empty boards, in tiles of a byte a cell.
//!
//! A generation steps only what can see one of the latest changes. Under a rule with a short period
//! in time, those are the changes of a whole period. Under chance, or any other use of time, an
//! unchanged cell may always change next, so it steps all that can see a live cell.

use std::collections::VecDeque;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::tiling::Tiling;
use super::{TileEngine, count_leaves, is_within_reach};
use crate::engine::kernel::{ByteRule, CompiledRule, InstructionSet, Patch};
use crate::engine::window::FROM_NOTHING;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Block, Board, Canvas, Cells, CellsBuilder, Count, Point, Rect};
use crate::rule::graph::Circumstances;
use crate::rule::{Family, Rule};

/// Under a rule with a longer period in time, nothing sleeps.
const MAX_SLEEPING_PERIOD: u64 = 16;

/// Areas that each lie within a tile, by the top left cell of that tile.
type TileAreas = FxHashMap<Point, Rect>;

/// After how many generations without a change in sight a cell is sure to stay as it is, or `None`
/// if only empty space is.
pub fn sleep_delay(rule: &Rule) -> Option<usize> {
    let period = rule.time_period().filter(|_| !rule.uses_chance())?;
    // The generation wraps at a power of two, which cuts any other period short once.
    let periods = if period.is_power_of_two() { 1 } else { 2 };
    (period <= MAX_SLEEPING_PERIOD).then_some(periods * period as usize)
}

/// The tiles engine for Larger than Life and graphs.
pub struct ByteTiles {
    tiling: Tiling,
    rule: ByteRule,
    source: Rule,
    sleep_delay: Option<usize>,
    /// Those of the cell at the origin, in this generation.
    circumstances: Circumstances,
    budget: u64,
    /// The states of each tile in reading order, by the tile's top left cell.
    tiles: FxHashMap<Point, Box<[u8]>>,
    /// The areas, each within a tile, that are still to be stepped in this generation.
    waiting: Vec<Rect>,
    /// The areas that have been stepped in this generation and came out changed, with their new
    /// states.
    stepped: Vec<(Rect, Vec<u8>)>,
    /// What this generation's changes and edits have woken so far.
    dirty: TileAreas,
    /// What each of the latest generations woke, newest first, as far back as the sleep delay.
    awake: VecDeque<TileAreas>,
    /// Whether a cell has been set since `waiting` was filled.
    is_edited: bool,
    /// The cells as they were last asked for, until they change.
    cells: Option<Cells>,
}

impl ByteTiles {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| {
            Err(EngineError::Unsuited { engine: EngineKind::Tiles, reason: reason.into() })
        };
        let is_background_stored_dead = matches!(rule.family(), Family::LargerThanLife(rule)
            if rule.inverts_background() && !rule.alternates());
        if rule.has_birth_from_nothing() && !is_background_stored_dead {
            return unsuited(FROM_NOTHING);
        }
        let source = rule.clone();
        let CompiledRule::Bytes([rule, _]) = CompiledRule::new(rule) else {
            return unsuited("the rule has no form at a byte a cell");
        };
        let side = (4 * rule.reach()).next_power_of_two().clamp(128, 1024) as i64;
        Ok(Self {
            tiling: Tiling { board: *board, side },
            rule,
            sleep_delay: sleep_delay(&source),
            circumstances: board.circumstances(&source, &Count::ZERO),
            source,
            budget: resources.memory,
            tiles: FxHashMap::default(),
            waiting: Vec::new(),
            stepped: Vec::new(),
            dirty: TileAreas::default(),
            awake: VecDeque::new(),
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
            include(&mut self.dirty, tiling.locate(first).0, run);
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
            corner: self.circumstances.at(area.min),
        };
        self.rule.step(InstructionSet::best(), patch);

        let old_rows = source[reach * source_stride + reach..].chunks(source_stride);
        let changed = differences(area, &next, old_rows);
        let awake = match self.sleep_delay {
            Some(_) => changed,
            None => differences(area, &next, std::iter::repeat(&vec![0; width][..])),
        };
        if let Some(awake) = awake {
            self.mark_dirty(awake);
        }
        if changed.is_some() {
            self.stepped.push((area, next));
        }
    }

    fn is_over_budget(&self, areas: usize) -> bool {
        ((self.tiles.len() + areas) * self.tile_bytes()) as u64 > self.budget
    }

    /// Starts the generation again, with the areas that edits have added to it.
    fn restart_generation(&mut self) {
        for (corner, area) in self.awake.pop_front().unwrap_or_default() {
            include(&mut self.dirty, corner, area);
        }
        self.stepped.clear();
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
        self.awake.push_front(std::mem::take(&mut self.dirty));
        self.awake.truncate(self.sleep_delay.unwrap_or(1));
        let mut due = TileAreas::default();
        self.awake.iter().flatten().for_each(|(&corner, &area)| include(&mut due, corner, area));
        self.waiting = due.into_values().collect();
        self.cells = None;
    }
}

/// Widens the area of the tile at `corner` to take in `area`.
fn include(areas: &mut TileAreas, corner: Point, area: Rect) {
    let known = areas.entry(corner).or_insert(area);
    *known = known.union(&area);
}

/// The bounds of the cells of `area` whose `states` are not those at the start of `other_rows`.
fn differences<'a>(
    area: Rect,
    states: &[u8],
    other_rows: impl Iterator<Item = &'a [u8]>,
) -> Option<Rect> {
    let width = area.width() as usize;
    let in_row = |(y, (row, other)): (usize, (&[u8], &[u8]))| {
        let other = Some(&other[..width]).filter(|&other| other != row)?;
        let first = (0..width).position(|x| other[x] != row[x])?;
        let last = (0..width).rposition(|x| other[x] != row[x])?;
        let at = |x: usize| area.min.offset(x as i64, y as i64);
        Some(Rect { min: at(first), max: at(last) })
    };
    let rows = states.chunks(width).zip(other_rows).enumerate().filter_map(in_row);
    rows.reduce(|all, row| all.union(&row))
}

impl TileEngine for ByteTiles {
    fn clear(&mut self) {
        (self.tiles, self.waiting, self.stepped, self.cells) = Default::default();
        (self.dirty, self.awake, self.is_edited) = Default::default();
    }
}

impl Engine for ByteTiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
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
        self.clear();
        self.circumstances = self.tiling.board.circumstances(&self.source, generation);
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
            let Some(area) = self.waiting.pop() else {
                let skipped = (generations - done).iter_u64_digits().next().unwrap_or(0);
                self.circumstances = self.circumstances.later(skipped);
                return Ok(generations.clone());
            };
            self.step_area(area);
            if self.waiting.is_empty() {
                self.finish_generation();
                self.circumstances = self.circumstances.later(1);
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
