//! Runs one small soup under a B/S rule, with as little overhead as can be.
//!
//! The plane is cut into tiles, which go four generations on in each round. A tile is visited only
//! if it, or a margin of it, changed in the last round. Still lifes and blinkers therefore cost
//! nothing.

use std::hint::black_box;

use rustc_hash::FxHashMap;

use super::tile::{ROUND, Rows, SIDE, Stir, constant, visit};
use crate::analysis::shape::{Cell, Shape};
use crate::engine::kernel::{InstructionSet, Lanes, Task, Totalistic, Vector};
use crate::pattern::{Point, Rect};

/// Generations from one look at the grid to the next. Most periods divide this.
pub const LOOK: u64 = 24;
/// How far into the first tile the soup lies.
const INSET: i64 = 4;
/// The tile that stands in for every one that is absent. It stays empty.
const NOWHERE: u32 = 0;

/// The steps to a tile's neighbors, in reading order. Direction `7 - d` is the opposite of `d`.
const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// For each set of directions, the permutation that brings their lanes to the front.
static PACKINGS: [Lanes; 256] = {
    let mut packings = [Lanes::ZERO; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut lane) = (set as u32, 0);
        while rest != 0 {
            packings[set].0[lane / 2] |= (rest.trailing_zeros() as u64) << (lane % 2 * 32);
            (rest, lane) = (rest & (rest - 1), lane + 1);
        }
        set += 1;
    }
    packings
};

#[derive(Clone, Default)]
struct Tile {
    /// Its neighbor in each direction.
    links: [u32; 8],
    /// The directions that have not been looked up yet.
    unlinked: u8,
    /// The last round that it was queued for.
    queued_for: u32,
    place: (i32, i32),
}

#[derive(Default)]
pub struct Grid {
    rows: Vec<Rows>,
    tiles: Vec<Tile>,
    index: FxHashMap<(i32, i32), u32>,
    round: u32,
    /// The first `awake` are the tiles to visit next.
    queue: Vec<u32>,
    awake: usize,
    scratch: Scratch,
}

/// What a round works in. It is kept only to save allocating it again.
#[derive(Default)]
struct Scratch {
    /// The new cells of each tile in the queue.
    results: Vec<Rows>,
    /// The tiles that will see a change, some of them several times.
    woken: Vec<u32>,
}

impl Grid {
    /// Starts again from sixteen rows, whose lowest bits are the leftmost cells.
    pub fn load(&mut self, soup: [u16; 16]) {
        self.rows.clear();
        self.tiles.clear();
        self.index.clear();
        self.rows.push(Rows::default());
        self.tiles.push(Tile::default());
        self.round = 0;
        let first = self.tile_at((0, 0));
        self.rows[first as usize] = std::array::from_fn(|vector| {
            Lanes::from_u32s(std::array::from_fn(|lane| {
                soup.get((4 * lane + vector).wrapping_sub(8)).map_or(0, |&row| u32::from(row) << 8)
            }))
        });
        self.enqueue(&[first]);
    }

    /// How many tiles are changing, or next to a change.
    pub fn awake(&self) -> usize {
        self.awake
    }

    pub fn population(&self) -> u64 {
        self.rows.iter().flatten().map(|lanes| u64::from(lanes.count_ones())).sum()
    }

    /// Runs to the next look, and says how many cells the last round changed.
    pub fn run<R: Totalistic>(&mut self, instructions: InstructionSet, rule: &R) -> u32 {
        instructions.run(Rounds { grid: self, rule })
    }

    /// Visits the live cells, up to 24 of a row at a time. The lowest bit is the one at the point.
    pub fn for_each_row(&self, mut visit: impl FnMut(Point, u64)) {
        for tile in (0..self.tiles.len() as u32).filter(|&tile| !self.is_empty(tile)) {
            self.for_each_row_in(tile, &mut visit);
        }
    }

    fn for_each_row_in(&self, tile: u32, mut visit: impl FnMut(Point, u64)) {
        let (column, row) = self.tiles[tile as usize].place;
        let corner = Point::new(i64::from(column) * SIDE - INSET, i64::from(row) * SIDE - INSET);
        for y in 0..SIDE as usize {
            let bits = self.rows[tile as usize][y % 4].u32_at(1 + y / 4) >> ROUND;
            if bits != 0 {
                visit(corner.offset(0, y as i64), bits.into());
            }
        }
    }

    fn is_empty(&self, tile: u32) -> bool {
        self.rows[tile as usize].iter().flat_map(|lanes| lanes.0).fold(0, |all, word| all | word)
            == 0
    }

    /// The waking tiles that have a few cells, and only empty neighbors as far as they know.
    pub fn lone_tiles(&self, max_cells: u32) -> Vec<u32> {
        let is_lone = |&tile: &u32| {
            !self.is_empty(tile)
                && self.tiles[tile as usize].links.iter().all(|&other| self.is_empty(other))
                && self.rows[tile as usize].iter().map(Lanes::count_ones).sum::<u32>() <= max_cells
        };
        self.queue[..self.awake].iter().copied().filter(is_lone).collect()
    }

    pub fn shape_in(&self, tile: u32) -> Shape {
        let mut cells = Vec::new();
        self.for_each_row_in(tile, |start, bits| {
            let live = (0..SIDE).filter(|x| bits >> x & 1 == 1);
            cells.extend(live.map(|x| Cell::new(start.offset(x, 0), 1)));
        });
        cells.into_iter().collect()
    }

    /// Whether every tile that `area` touches is empty, but for one.
    pub fn is_clear(&self, area: Rect, except: Option<u32>) -> bool {
        let ((left, top), (right, bottom)) = (place_of(area.min), place_of(area.max));
        let places = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row)));
        let mut tiles = places.filter_map(|place| self.index.get(&place).copied());
        tiles.all(|tile| Some(tile) == except || self.is_empty(tile))
    }

    /// Empties a tile whose cells are too far from any others to have held them as they are.
    pub fn clear(&mut self, tile: u32) {
        self.rows[tile as usize] = Rows::default();
    }

    pub fn add(&mut self, shape: &Shape) {
        let mut woken = self.queue[..self.awake].to_vec();
        for cell in shape.cells() {
            let tile = self.tile_at(place_of(cell.point()));
            let [x, y] = [cell.x, cell.y].map(|along| (along + INSET).rem_euclid(SIDE) as usize);
            let bit = 32 * (1 + y / 4) + x + ROUND as usize;
            self.rows[tile as usize][y % 4].0[bit / 64] |= 1 << (bit % 64);
            self.link(tile, self.tiles[tile as usize].unlinked);
            woken.push(tile);
            woken.extend(self.tiles[tile as usize].links);
        }
        self.enqueue(&woken);
    }

    fn tile_at(&mut self, place: (i32, i32)) -> u32 {
        *self.index.entry(place).or_insert_with(|| {
            self.rows.push(Rows::default());
            self.tiles.push(Tile { links: [NOWHERE; 8], unlinked: !0, queued_for: 0, place });
            self.tiles.len() as u32 - 1
        })
    }

    /// Links both ways. So a tile that has cells in another's margin, and therefore once woke it,
    /// is always linked from it.
    #[cold]
    fn link(&mut self, tile: u32, mut directions: u8) {
        let (x, y) = self.tiles[tile as usize].place;
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let other = self.tile_at((x + DIRECTIONS[direction].0, y + DIRECTIONS[direction].1));
            for (from, to, direction) in [(tile, other, direction), (other, tile, 7 - direction)] {
                self.tiles[from as usize].links[direction] = to;
                self.tiles[from as usize].unlinked &= !(1 << direction);
            }
        }
    }

    /// Lists the tiles that a stir wakes at the start of `room`, and says how many they are.
    /// Which they are cannot be foreseen, so this does without branching on it.
    #[inline(always)]
    fn wake<V: Vector>(&mut self, tile: u32, stir: Stir, room: &mut [u32]) -> usize {
        let unlinked = self.tiles[tile as usize].unlinked & stir.directions;
        if unlinked != 0 {
            self.link(tile, unlinked);
        }
        let links = constant::<V>(self.tiles[tile as usize].links);
        let packed = links.permute32(V::load(&PACKINGS[usize::from(stir.directions)])).lanes();
        let room = &mut room[..9];
        room[0] = tile;
        for lane in 0..8 {
            room[1 + lane] = packed.u32_at(lane);
        }
        usize::from(stir.is_changed) + stir.directions.count_ones() as usize
    }

    /// Makes these the next round's tiles, each once.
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
fn place_of(Point { x, y }: Point) -> (i32, i32) {
    ((x + INSET).div_euclid(SIDE) as i32, (y + INSET).div_euclid(SIDE) as i32)
}

struct Rounds<'a, R> {
    grid: &'a mut Grid,
    rule: &'a R,
}

impl<R: Totalistic> Task for Rounds<'_, R> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self) -> u32 {
        let Self { grid, rule } = self;
        let Scratch { mut results, mut woken } = std::mem::take(&mut grid.scratch);
        let mut changed = 0;
        for round in 1..=LOOK / ROUND {
            if results.len() < grid.awake {
                results.resize(grid.awake, Rows::default());
                woken.resize(9 * grid.awake, NOWHERE);
            }
            let (results, mut count) = (&mut results[..grid.awake], 0);
            for (turn, result) in results.iter_mut().enumerate() {
                let tile = grid.queue[turn];
                let links = &grid.tiles[tile as usize].links;
                let stir = visit::<V, R>(rule, &grid.rows, tile, links, result);
                count += grid.wake::<V>(tile, stir, &mut woken[count..]);
            }
            for (&tile, rows) in grid.queue.iter().zip(&*results) {
                for (old, new) in grid.rows[tile as usize].iter_mut().zip(rows) {
                    if round == LOOK / ROUND {
                        // Left to itself, the compiler counts in 512-bit registers, which slows
                        // the whole core.
                        changed += black_box((V::load(old) ^ V::load(new)).lanes()).count_ones();
                    }
                    V::load(new).store(old);
                }
            }
            grid.enqueue(&woken[..count]);
        }
        grid.scratch = Scratch { results, woken };
        changed
    }
}
