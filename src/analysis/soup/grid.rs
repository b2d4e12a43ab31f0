//! Runs one small soup under a B/S rule, with as little overhead as can be.
//!
//! The plane is cut into tiles of 24x24 cells. With a margin of four from its neighbors, a tile
//! fills four vectors, and goes four generations on without leaving the registers. Row y of the
//! 32 is in lane y / 4 of vector y % 4, so the margins above and below are exactly the first and
//! last lanes. A tile is visited only if it, or a margin of it, changed in the last round. Still
//! lifes and blinkers therefore cost nothing.

use rustc_hash::FxHashMap;

use crate::engine::kernel::{InstructionSet, Lanes, Sum, Task, Totalistic, Vector};
use crate::pattern::Point;

/// Generations in a round, and cells in a margin.
pub const ROUND: u64 = 4;
const SIDE: i64 = 24;
/// The columns of a lane that are the tile's own, and those that its neighbors see.
const OWN: u32 = 0x0fff_fff0;
const WEST_EDGE: u32 = 0x0000_00f0;
const EAST_EDGE: u32 = 0x0f00_0000;
/// The tile that stands in for every one that is absent. It stays empty.
const NOWHERE: u32 = 0;

/// All that is not the tile's own is 0.
type Rows = [Lanes; 4];

#[derive(Clone, Default)]
struct Tile {
    /// The 3x3 tiles around it, in reading order.
    links: [u32; 9],
    /// Which links have not been looked up yet.
    unlinked: u32,
    is_queued: bool,
    place: (i32, i32),
}

#[derive(Default)]
pub struct Grid {
    rows: Vec<Rows>,
    tiles: Vec<Tile>,
    index: FxHashMap<(i32, i32), u32>,
    /// The first `awake` are the tiles to visit next. There is room for all, and one more.
    queue: Vec<u32>,
    awake: usize,
    /// The visited tiles with their new cells, and which tiles around them will notice.
    results: Vec<(Rows, u32, u32)>,
}

impl Grid {
    /// Starts again from sixteen rows, whose lowest bits are the leftmost cells.
    pub fn load(&mut self, soup: [u16; 16]) {
        self.rows.clear();
        self.tiles.clear();
        self.index.clear();
        self.rows.push(Rows::default());
        self.tiles.push(Tile::default());
        self.awake = 0;
        let first = self.tile_at((0, 0));
        self.rows[first as usize] = std::array::from_fn(|vector| {
            Lanes::from_u32s(std::array::from_fn(|lane| {
                soup.get((4 * lane + vector).wrapping_sub(8)).map_or(0, |&row| u32::from(row) << 8)
            }))
        });
        self.wake(first, 1 << 4);
    }

    /// How many tiles are changing, or next to a change.
    pub fn awake(&self) -> usize {
        self.awake
    }

    /// Runs so many rounds, and says how many cells the last of them changed.
    pub fn run<R: Totalistic>(
        &mut self,
        instructions: InstructionSet,
        rule: &R,
        rounds: u64,
    ) -> u32 {
        instructions.run(Rounds { grid: self, rule, rounds })
    }

    /// Visits the live cells, up to 24 of a row at a time. The lowest bit is the one at the point.
    pub fn for_each_row(&self, mut visit: impl FnMut(Point, u64)) {
        for (tile, rows) in self.tiles.iter().zip(&self.rows) {
            if *rows == Rows::default() {
                continue;
            }
            // The soup lies four cells into the first tile.
            let (left, top) =
                (i64::from(tile.place.0) * SIDE - 4, i64::from(tile.place.1) * SIDE - 4);
            for y in 0..SIDE as usize {
                let bits = rows[y % 4].u32_at(1 + y / 4) >> 4;
                if bits != 0 {
                    visit(Point::new(left, top + y as i64), bits.into());
                }
            }
        }
    }

    fn tile_at(&mut self, place: (i32, i32)) -> u32 {
        *self.index.entry(place).or_insert_with(|| {
            self.rows.push(Rows::default());
            self.tiles.push(Tile { links: [NOWHERE; 9], unlinked: 0x1ff, is_queued: false, place });
            self.queue.resize(self.queue.len().max(self.tiles.len() + 1), NOWHERE);
            self.tiles.len() as u32 - 1
        })
    }

    /// Links both ways. So a tile that has cells in another's margin, and therefore once woke it,
    /// is always linked from it.
    #[cold]
    fn link(&mut self, tile: u32, mut directions: u32) {
        let (x, y) = self.tiles[tile as usize].place;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let other = self.tile_at((x + direction as i32 % 3 - 1, y + direction as i32 / 3 - 1));
            for (from, to, direction) in [(tile, other, direction), (other, tile, 8 - direction)] {
                self.tiles[from as usize].links[direction] = to;
                self.tiles[from as usize].unlinked &= !(1 << direction);
            }
        }
    }

    /// Which tiles wake cannot be foreseen, so this does without branching on it.
    #[inline(always)]
    fn wake(&mut self, tile: u32, directions: u32) {
        let unlinked = self.tiles[tile as usize].unlinked & directions;
        if unlinked != 0 {
            self.link(tile, unlinked);
        }
        let (tiles, queue, mut awake) = (&mut self.tiles[..], &mut self.queue[..], self.awake);
        let links = tiles[tile as usize].links;
        for (direction, other) in links.into_iter().enumerate() {
            let wakes = directions >> direction & 1 == 1;
            let is_queued = &mut tiles[other as usize].is_queued;
            queue[awake] = other;
            awake += usize::from(wakes & !*is_queued);
            *is_queued |= wakes;
        }
        self.awake = awake;
    }
}

struct Rounds<'a, R> {
    grid: &'a mut Grid,
    rule: &'a R,
    rounds: u64,
}

impl<R: Totalistic> Task for Rounds<'_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self) -> u32 {
        let Self { grid, rule, rounds } = self;
        let mut results = std::mem::take(&mut grid.results);
        let mut changed = 0;
        for round in 1..=rounds {
            let count = std::mem::take(&mut grid.awake);
            if results.len() < count {
                results.resize(count, Default::default());
            }
            for (&index, result) in grid.queue[..count].iter().zip(&mut results) {
                let tile = &mut grid.tiles[index as usize];
                tile.is_queued = false;
                (result.1, result.2) =
                    (index, visit::<V, R>(rule, &grid.rows, index, &tile.links, &mut result.0));
            }
            for (rows, index, directions) in &results[..count] {
                let stored = &mut grid.rows[*index as usize];
                for (old, new) in stored.iter_mut().zip(rows) {
                    if round == rounds {
                        changed += (V::load(old) ^ V::load(new)).lanes().count_ones();
                    }
                    V::load(new).store(old);
                }
                grid.wake(*index, *directions);
            }
        }
        grid.results = results;
        changed
    }
}

/// Computes a tile's next round, and says which of the 3x3 tiles will see a change.
#[inline(always)]
fn visit<V: Vector, R: Totalistic>(
    rule: &R,
    all: &[Rows],
    index: u32,
    links: &[u32; 9],
    out: &mut Rows,
) -> u32 {
    let old = &all[index as usize];
    let north = [&all[links[0] as usize], &all[links[1] as usize], &all[links[2] as usize]];
    let middle = [&all[links[3] as usize], old, &all[links[5] as usize]];
    let south = [&all[links[6] as usize], &all[links[7] as usize], &all[links[8] as usize]];
    let mut rows = [V::zero(); 4];
    for (vector, row) in rows.iter_mut().enumerate() {
        let facing = constant::<V>([0, 0, 0, 0, 0, 0, !0, 0]) & across::<V>(north, vector)
            | constant::<V>([0, !0, 0, 0, 0, 0, 0, 0]) & across::<V>(south, vector);
        *row = across::<V>(middle, vector) | facing.permute32(constant([6, 0, 0, 0, 0, 0, 0, 1]));
    }
    for _ in 0..ROUND {
        let sums = [line(rows[0]), line(rows[1]), line(rows[2]), line(rows[3])];
        let above = permuted(sums[3], constant([0, 0, 1, 2, 3, 4, 5, 6]));
        let below = permuted(sums[0], constant([1, 2, 3, 4, 5, 6, 7, 7]));
        let [a, b] = rule.next_two([above, sums[0], sums[1], sums[2]], [rows[0], rows[1]]);
        let [c, d] = rule.next_two([sums[1], sums[2], sums[3], below], [rows[2], rows[3]]);
        rows = [a, b, c, d];
    }
    let mut changes = V::zero();
    for vector in 0..4 {
        let own = rows[vector] & constant([0, OWN, OWN, OWN, OWN, OWN, OWN, 0]);
        changes = changes | own ^ V::load(&old[vector]);
        own.store(&mut out[vector]);
    }
    let Lanes([a, b, c, d]) = changes.lanes();
    let anywhere = a | b | c | d;
    let thirds = |bits: u32| {
        u32::from(bits & WEST_EDGE != 0)
            | u32::from(bits != 0) << 1
            | u32::from(bits & EAST_EDGE != 0) << 2
    };
    thirds((a >> 32) as u32)
        | thirds((anywhere | anywhere >> 32) as u32) << 3
        | thirds(d as u32) << 6
}

#[inline(always)]
fn constant<V: Vector>(lanes: [u32; 8]) -> V {
    V::load(&Lanes::from_u32s(lanes))
}

/// The middle one of three tiles side by side, with its margins from the other two.
#[inline(always)]
fn across<V: Vector>([west, middle, east]: [&Rows; 3], vector: usize) -> V {
    V::load(&west[vector]).shr32(SIDE as u32)
        | V::load(&middle[vector])
        | V::load(&east[vector]).shl32(SIDE as u32)
}

#[inline(always)]
fn line<V: Vector>(row: V) -> Sum<V> {
    Sum::of(row.shl32(1), row, row.shr32(1))
}

#[inline(always)]
fn permuted<V: Vector>(sum: Sum<V>, sources: V) -> Sum<V> {
    Sum { ones: sum.ones.permute32(sources), twos: sum.twos.permute32(sources) }
}
