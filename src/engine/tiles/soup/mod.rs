//! Runs one small soup under a two-state rule, with as little overhead as can be.
//!
//! The plane is cut into tiles, which go four generations on in each round. A tile is visited only
//! if it, or a margin of it, changed in the last round. Still lifes and blinkers therefore cost
//! nothing.
//!
//! The tiles are as large as those of the general engine, but it has one bit plane, no edges, no memo
//! and no memory budget, never drops a tile, and never looks at the clock.

mod visit;

use std::hint::black_box;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::visit::{TileChange, accept, gather, seen_from};
use super::directions::{PACKINGS, STEPS};
use super::geometry::{CORE, CORE_BITS, MARGIN, corner, locate};
use super::plane::constant;
use crate::engine::kernel::{
    CountMasks, Exceptions, InstructionSet, Kernel, Lanes, Life, ShuffleTables, Vector,
};
use crate::engine::window::{ByShuffles, Square, TwoStateStep};
use crate::pattern::{Point, Rect};
use crate::rule::{Counts, Rule, Transitions};

/// The rounds, of four generations each, in one call of [`SoupTiles::advance`].
const ROUNDS: u64 = 6;
/// How far into the first tile the soup lies, which puts it in the middle.
const INSET: i64 = 4;
/// The tile that stands in for every one that is absent. It stays empty.
const NOWHERE: u32 = 0;

/// Where a tile is, who its neighbors are, and whether it is queued.
#[derive(Clone, Default)]
struct SoupTileLinks {
    /// Its neighbor in each direction.
    links: [u32; 8],
    /// The directions that have not been looked up yet.
    unlinked: u8,
    /// The last round that it was queued for.
    queued_for: u32,
    place: (i32, i32),
}

/// Names one tile of a [`SoupTiles`], until the next soup is loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SoupTileId(u32);

/// The forms of a rule that need no working space.
enum SoupRule {
    Life,
    Counts(CountMasks),
    Exceptions(Exceptions),
    Shuffles(ShuffleTables),
}

impl SoupRule {
    fn new(rule: &Rule) -> Option<Self> {
        let [cell_rule, _] = rule.cell_rules();
        let is_uniform =
            !rule.sees_circumstances() && !rule.alternates() && !rule.has_birth_from_nothing();
        if rule.states() != 2 || !is_uniform || !cell_rule.sees_only_neighborhood() {
            return None;
        }
        let transitions =
            Transitions::from_next_state(|cells| cell_rule.next(cells, &Default::default()));
        let tables = ShuffleTables::new(&transitions);
        let exceptions = Exceptions::new(&transitions).filter(|it| it.cost() < tables.cost());
        Some(match (transitions.counts(), exceptions) {
            (Some(Counts::LIFE), _) => Self::Life,
            (Some(counts), _) => Self::Counts(CountMasks::new(counts)),
            (None, Some(exceptions)) => Self::Exceptions(exceptions),
            (None, None) => Self::Shuffles(tables),
        })
    }
}

/// An engine for one small soup after another, on the infinite plane.
pub struct SoupTiles {
    rule: Arc<SoupRule>,
    instructions: InstructionSet,
    /// The cells of each tile.
    rows: Vec<Square>,
    tiles: Vec<SoupTileLinks>,
    index: FxHashMap<(i32, i32), u32>,
    round: u32,
    /// The first `awake` are the tiles to visit next.
    queue: Vec<u32>,
    awake: usize,
    /// How many rounds have had a tile to visit, since the soup was loaded.
    busy_rounds: u64,
    scratch: RoundBuffers,
}

/// The working space of a round, which is kept only to save allocating it again.
#[derive(Default)]
struct RoundBuffers {
    /// The new cells of each tile in the queue.
    results: Vec<Square>,
    /// The tiles that will see a change, some of them several times.
    woken: Vec<u32>,
}

impl SoupTiles {
    /// The generations in one call of [`SoupTiles::advance`]. Most common periods divide this.
    pub const STEP: u64 = ROUNDS * MARGIN as u64;

    /// Returns `None` unless the rule has two states, sees only the nearest cells, and is the same in
    /// every generation.
    pub fn new(rule: &Rule) -> Option<Self> {
        Some(Self {
            rule: Arc::new(SoupRule::new(rule)?),
            instructions: InstructionSet::best(),
            rows: Vec::new(),
            tiles: Vec::new(),
            index: FxHashMap::default(),
            round: 0,
            queue: Vec::new(),
            awake: 0,
            busy_rounds: 0,
            scratch: RoundBuffers::default(),
        })
    }

    /// Starts again from some rows of cells, as [`SoupTiles::add`] takes them.
    pub fn load(&mut self, soup: impl IntoIterator<Item = (Point, u64)>) {
        self.rows.clear();
        self.tiles.clear();
        self.index.clear();
        self.rows.push(Square::default());
        self.tiles.push(SoupTileLinks::default());
        (self.round, self.awake, self.busy_rounds) = (0, 0, 0);
        self.add(soup);
    }

    /// How many tiles are changing, or next to a change.
    pub fn awake(&self) -> usize {
        self.awake
    }

    /// The generation from which the cells have repeated every four, if all the tiles sleep. It holds
    /// only if no cells have been added or cleared since the soup was loaded.
    pub fn asleep_since(&self) -> Option<u64> {
        (self.awake == 0).then(|| self.busy_rounds.saturating_sub(1) * MARGIN as u64)
    }

    pub fn population(&self) -> u64 {
        self.rows
            .iter()
            .flat_map(|square| &square.0)
            .map(|lanes| u64::from(lanes.count_ones()))
            .sum()
    }

    /// Advances by [`SoupTiles::STEP`] generations. Returns how many cells then differ from four
    /// generations before.
    pub fn advance(&mut self) -> u32 {
        let instructions = self.instructions;
        match &*Arc::clone(&self.rule) {
            SoupRule::Life => instructions.run(Rounds { grid: self, rule: &Life }),
            SoupRule::Counts(rule) => instructions.run(Rounds { grid: self, rule }),
            SoupRule::Exceptions(rule) => instructions.run(Rounds { grid: self, rule }),
            SoupRule::Shuffles(tables) => {
                instructions.run(Rounds { grid: self, rule: &ByShuffles::<true>(tables) })
            }
        }
    }

    /// Visits the live cells, up to 24 of a row at a time. The lowest bit is the one at the point.
    pub fn for_each_row(&self, mut visit: impl FnMut(Point, u64)) {
        for tile in (0..self.tiles.len() as u32).filter(|&tile| !self.is_empty(tile)) {
            self.for_each_row_in(tile, &mut visit);
        }
    }

    fn for_each_row_in(&self, tile: u32, mut visit: impl FnMut(Point, u64)) {
        let (column, row) = self.tiles[tile as usize].place;
        let corner = corner(Point::new(column.into(), row.into())).offset(-INSET, -INSET);
        for y in 0..CORE {
            let bits = self.rows[tile as usize].row(y + MARGIN) >> MARGIN;
            if bits != 0 {
                visit(corner.offset(0, y as i64), bits.into());
            }
        }
    }

    fn is_empty(&self, tile: u32) -> bool {
        self.rows[tile as usize].0.iter().flat_map(|lanes| lanes.0).fold(0, |all, word| all | word)
            == 0
    }

    /// The tiles that are awake, hold from 1 to `max_cells` cells, and are linked only to empty
    /// tiles.
    pub fn lone_tiles(&self, max_cells: u32) -> Vec<SoupTileId> {
        let is_lone = |&tile: &u32| {
            !self.is_empty(tile)
                && self.tiles[tile as usize].links.iter().all(|&other| self.is_empty(other))
                && self.rows[tile as usize].0.iter().map(Lanes::count_ones).sum::<u32>()
                    <= max_cells
        };
        self.queue[..self.awake].iter().copied().filter(is_lone).map(SoupTileId).collect()
    }

    /// The live cells of one tile.
    pub fn cells_in(&self, SoupTileId(tile): SoupTileId) -> Vec<Point> {
        let mut cells = Vec::new();
        self.for_each_row_in(tile, |start, bits| {
            let live = (0..CORE as i64).filter(|x| bits >> x & 1 == 1);
            cells.extend(live.map(|x| start.offset(x, 0)));
        });
        cells
    }

    /// Whether every tile that `area` touches is empty, apart from `except`.
    pub fn is_clear(&self, area: Rect, except: Option<SoupTileId>) -> bool {
        let ((left, top), (right, bottom)) = (place_of(area.min), place_of(area.max));
        let places = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row)));
        let mut tiles = places.filter_map(|place| self.index.get(&place).copied());
        tiles.all(|tile| Some(SoupTileId(tile)) == except || self.is_empty(tile))
    }

    /// Empties a tile without waking its neighbors, so its cells must be too far from all others to
    /// affect them.
    pub fn clear(&mut self, SoupTileId(tile): SoupTileId) {
        self.rows[tile as usize] = Square::default();
    }

    /// Brings to life cells that are dead, given as [`SoupTiles::for_each_row`] visits them.
    pub fn add(&mut self, rows: impl IntoIterator<Item = (Point, u64)>) {
        let mut woken = self.queue[..self.awake].to_vec();
        for (mut start, mut bits) in rows {
            while bits != 0 {
                let (_, x, y) = locate(start.offset(INSET, INSET));
                let own = (bits << x) as u32 & CORE_BITS;
                if own != 0 {
                    let tile = self.tile_at(place_of(start));
                    self.rows[tile as usize].flip(y, own);
                    let (top, bottom) =
                        (if y < 2 * MARGIN { own } else { 0 }, if y >= CORE { own } else { 0 });
                    let directions = seen_from(top, own, bottom);
                    self.link(tile, self.tiles[tile as usize].unlinked & directions);
                    let links = self.tiles[tile as usize].links;
                    woken.push(tile);
                    woken.extend(
                        (0..8).filter(|way| directions >> way & 1 == 1).map(|way| links[way]),
                    );
                }
                let taken = MARGIN + CORE - x;
                (start, bits) = (start.offset(taken as i64, 0), bits >> taken);
            }
        }
        self.enqueue(&woken);
    }

    fn tile_at(&mut self, place: (i32, i32)) -> u32 {
        *self.index.entry(place).or_insert_with(|| {
            self.rows.push(Square::default());
            self.tiles.push(SoupTileLinks {
                links: [NOWHERE; 8],
                unlinked: !0,
                queued_for: 0,
                place,
            });
            self.tiles.len() as u32 - 1
        })
    }

    /// Links a tile with its neighbors in these directions, both ways, and adds those that are
    /// missing. So a tile that has cells in another's margin, and therefore once woke it, is always
    /// linked from it.
    #[cold]
    fn link(&mut self, tile: u32, mut directions: u8) {
        let (x, y) = self.tiles[tile as usize].place;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let other = self.tile_at((x + STEPS[direction].0, y + STEPS[direction].1));
            for (from, to, direction) in [(tile, other, direction), (other, tile, 7 - direction)] {
                self.tiles[from as usize].links[direction] = to;
                self.tiles[from as usize].unlinked &= !(1 << direction);
            }
        }
    }

    #[inline(always)]
    fn window<V: Vector>(&self, tile: u32) -> [V; 4] {
        gather(&self.rows, tile, &self.tiles[tile as usize].links)
    }

    /// Lists the tiles that a change wakes at the start of `list`, and says how many they are.
    /// Which they are cannot be foreseen, so this does without branching on it.
    #[inline(always)]
    fn wake<V: Vector>(&mut self, tile: u32, change: TileChange, list: &mut [u32]) -> usize {
        let unlinked = self.tiles[tile as usize].unlinked & change.directions;
        if unlinked != 0 {
            self.link(tile, unlinked);
        }
        let links = constant::<V>(self.tiles[tile as usize].links);
        let packed = links.permute32(V::load(&PACKINGS[usize::from(change.directions)])).lanes();
        let list = &mut list[..9];
        list[0] = tile;
        for lane in 0..8 {
            list[1 + lane] = packed.u32_at(lane);
        }
        usize::from(change.is_changed) + change.directions.count_ones() as usize
    }

    /// Makes `woken` the next round's tiles, without its duplicates.
    #[inline(always)]
    fn enqueue(&mut self, woken: &[u32]) {
        if self.queue.len() < woken.len() {
            self.queue.resize(woken.len(), NOWHERE);
        }
        self.round += 1;
        let (tiles, queue) = (&mut self.tiles[..], &mut self.queue[..]);
        let (round, mut awake) = (self.round, 0);
        for &tile in woken {
            queue[awake] = tile;
            let queued_for = std::mem::replace(&mut tiles[tile as usize].queued_for, round);
            awake += usize::from(queued_for != round);
        }
        self.awake = awake;
    }
}

/// The column and row of the tile that holds a cell.
fn place_of(cell: Point) -> (i32, i32) {
    let (place, ..) = locate(cell.offset(INSET, INSET));
    (place.x as i32, place.y as i32)
}

/// The loop of [`SoupTiles::advance`].
struct Rounds<'a, R> {
    grid: &'a mut SoupTiles,
    rule: &'a R,
}

impl<R: TwoStateStep> Kernel for Rounds<'_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self) -> u32 {
        let Self { grid, rule } = self;
        let RoundBuffers { mut results, mut woken } = std::mem::take(&mut grid.scratch);
        let mut changed = 0;
        for round in 1..=ROUNDS {
            grid.busy_rounds += u64::from(grid.awake > 0);
            if results.len() < grid.awake {
                results.resize(grid.awake, Square::default());
                woken.resize(9 * grid.awake, NOWHERE);
            }
            let (results, mut count) = (&mut results[..grid.awake], 0);
            // Two at a time, since each step of one waits for the step before.
            let (pairs, last) = results.as_chunks_mut::<2>();
            for (turn, [one, other]) in pairs.iter_mut().enumerate() {
                let tiles = [grid.queue[2 * turn], grid.queue[2 * turn + 1]];
                let (mut first, mut second) =
                    (grid.window::<V>(tiles[0]), grid.window::<V>(tiles[1]));
                for _ in 0..MARGIN {
                    (first, second) = (rule.next_window(first), rule.next_window(second));
                }
                let first = accept(first, &grid.rows[tiles[0] as usize], one);
                let second = accept(second, &grid.rows[tiles[1] as usize], other);
                count += grid.wake::<V>(tiles[0], first, &mut woken[count..]);
                count += grid.wake::<V>(tiles[1], second, &mut woken[count..]);
            }
            if let [result] = last {
                let tile = grid.queue[grid.awake - 1];
                let mut rows = grid.window::<V>(tile);
                for _ in 0..MARGIN {
                    rows = rule.next_window(rows);
                }
                let change = accept(rows, &grid.rows[tile as usize], result);
                count += grid.wake::<V>(tile, change, &mut woken[count..]);
            }
            for (&tile, rows) in grid.queue.iter().zip(&*results) {
                for (old, new) in grid.rows[tile as usize].0.iter_mut().zip(&rows.0) {
                    if round == ROUNDS {
                        // Left to itself, the compiler counts in 512-bit registers, which slows
                        // the whole core.
                        changed += black_box((V::load(old) ^ V::load(new)).lanes()).count_ones();
                    }
                    V::load(new).store(old);
                }
            }
            grid.enqueue(&woken[..count]);
        }
        grid.scratch = RoundBuffers { results, woken };
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soup_runs_the_same_on_every_instruction_set() {
        let run = |instructions| {
            let mut tiles = SoupTiles { instructions, ..SoupTiles::new(&Rule::life()).unwrap() };
            // The R-pentomino, which is still changing at the end.
            tiles.load((0..).map(|y| Point::new(0, y)).zip([0b110, 0b011, 0b010]));
            let changed: Vec<u32> = (0..16).map(|_| tiles.advance()).collect();
            assert!(!changed.contains(&0));
            let mut rows = Vec::new();
            tiles.for_each_row(|start, bits| rows.push((start, bits)));
            (changed, rows)
        };
        for instructions in InstructionSet::available() {
            assert_eq!(run(instructions), run(InstructionSet::Portable));
        }
    }
}
