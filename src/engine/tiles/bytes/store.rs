//! Keeps cells at a byte each, in square tiles that exist only where there are live cells.

use rustc_hash::FxHashMap;

use super::differences::{ByteRows, differences};
use super::tiling::Tiling;
use crate::engine::kernel::{Patch, pack, unpack};
use crate::pattern::{Block, Cells, CellsBuilder, Point, Rect};

/// Short rows are copied in chunks of this many cells, which is quicker than an exact copy.
const CHUNK: usize = Patch::SLACK;
/// Empty tiles are dropped only so often, since an object at a tile's edge comes and goes.
const GENERATIONS_BETWEEN_SWEEPS: u32 = 64;

struct ByteTile {
    /// In reading order, and then a chunk to spare.
    states: Box<[u8]>,
    /// Whether it is in [`ByteStore::vacated`].
    is_vacated: bool,
}

/// The cells of a board.
pub struct ByteStore {
    tiling: Tiling,
    /// By their top left cells.
    tiles: FxHashMap<Point, ByteTile>,
    /// The tiles that may have become empty since the last sweep.
    vacated: Vec<Point>,
    generations_since_sweep: u32,
}

impl ByteStore {
    pub fn new(tiling: Tiling) -> Self {
        Self {
            tiling,
            tiles: FxHashMap::default(),
            vacated: Vec::new(),
            generations_since_sweep: 0,
        }
    }

    /// Whether `budget` bytes are enough for so many more tiles.
    pub fn has_room(&mut self, tiles: u64, budget: u64) -> bool {
        let most = budget >> (2 * self.tiling.side.ilog2());
        if self.tiles.len() as u64 + tiles > most {
            self.sweep();
        }
        self.tiles.len() as u64 + tiles <= most
    }

    /// Whether there is a tile with this top left cell.
    pub fn has_tile(&self, corner: Point) -> bool {
        self.tiles.contains_key(&corner)
    }

    pub fn get(&self, point: Point) -> u8 {
        let (corner, index) = self.tiling.locate(point);
        self.tiles.get(&corner).map_or(0, |tile| tile.states[index])
    }

    /// Copies `area`, which may reach over the edges, to the start of `window`. Returns the
    /// distance from one row there to the next.
    pub fn read(&self, area: Rect, window: &mut Vec<u8>) -> usize {
        // What a chunk copies beyond its piece falls on the next piece, or between the rows.
        let stride = (area.width() as usize).next_multiple_of(CHUNK) + CHUNK;
        let (length, side) = (stride * area.height() as usize, self.tiling.side as usize);
        if window.len() < length {
            window.resize(length, 0);
        }
        self.tiling.for_each_piece(area, &mut |piece, cell| {
            let (x, y) = ((piece.min.x - area.min.x) as usize, (piece.min.y - area.min.y) as usize);
            let (width, height) = (piece.width() as usize, piece.height() as usize);
            let target = &mut window[y * stride + x..];
            let place = cell.map(|cell| self.tiling.locate(cell));
            if self.tiling.is_past_twist(piece.min)
                && let Some((corner, start)) = place
                && let Some(tile) = self.tiles.get(&corner)
            {
                return self.read_turned(piece, (&tile.states, start), target, stride);
            }
            let states =
                place.and_then(|(corner, start)| Some(&self.tiles.get(&corner)?.states[start..]));
            let mut copy = |width: usize| match states {
                Some(states) => (0..height).for_each(|y| {
                    target[y * stride..][..width].copy_from_slice(&states[y * side..][..width]);
                }),
                None => (0..height).for_each(|y| target[y * stride..][..width].fill(0)),
            };
            if width <= CHUNK { copy(CHUNK) } else { copy(width) }
        });
        stride
    }

    /// Copies a piece from beyond a twisted edge. Its top left cell is at `start` in `states`.
    #[cold]
    fn read_turned(
        &self,
        piece: Rect,
        (states, start): (&[u8], usize),
        target: &mut [u8],
        stride: usize,
    ) {
        let step = |dx, dy| {
            let next = self.tiling.board.resolve(piece.min.offset(dx, dy));
            next.map_or(0, |next| self.tiling.locate(next).1 as isize - start as isize)
        };
        let (right, down) = (step(1, 0), step(0, 1));
        for (y, row) in (0..piece.height() as isize).zip(target.chunks_mut(stride)) {
            for (x, state) in (0..).zip(&mut row[..piece.width() as usize]) {
                *state = states[start.wrapping_add_signed(y * down + x * right)];
            }
        }
    }

    /// Sets the cells of an area that lies within one tile.
    pub fn write(&mut self, area: Rect, rows: ByteRows) {
        let (width, side) = (area.width() as usize, self.tiling.side as usize);
        let (corner, start) = self.tiling.locate(area.min);
        let tile = tile_at(&mut self.tiles, corner, side);
        for y in 0..area.height() as usize {
            let states = &rows.bytes[y * rows.stride..][..width];
            tile.states[start + y * side..][..width].copy_from_slice(states);
        }
        if !tile.is_vacated && differences(area, rows, ByteRows::BLANK).is_none() {
            tile.is_vacated = true;
            self.vacated.push(corner);
        }
    }

    /// Adds the cells within `area`, which is on the board, of a block that starts at `top_left`.
    pub fn write_block(&mut self, area: Rect, top_left: Point, block: &Block) {
        let side = self.tiling.side as usize;
        self.tiling.for_each_piece(area, &mut |piece, _| {
            let (corner, start) = self.tiling.locate(piece.min);
            let (left, top) = (piece.min.x - top_left.x, (piece.min.y - top_left.y) as usize);
            let columns = u64::MAX >> (64 - piece.width());
            for (plane, words) in block.planes().iter().enumerate() {
                let words = words[top..][..piece.height() as usize].iter();
                let words = words.map(|word| word >> left & columns).enumerate();
                for (y, word) in words.filter(|&(_, word)| word != 0) {
                    let states = &mut tile_at(&mut self.tiles, corner, side).states;
                    unpack(word, plane, &mut states[start + y * side..][..piece.width() as usize]);
                }
            }
        });
    }

    pub fn finish_generation(&mut self) {
        self.generations_since_sweep += 1;
        if self.generations_since_sweep >= GENERATIONS_BETWEEN_SWEEPS {
            self.sweep();
        }
    }

    /// Drops the tiles that have become empty.
    fn sweep(&mut self) {
        self.generations_since_sweep = 0;
        for corner in self.vacated.drain(..) {
            let Some(tile) = self.tiles.get_mut(&corner) else { continue };
            tile.is_vacated = false;
            if tile.states.chunks(256).all(|states| used_bits(states) == 0) {
                self.tiles.remove(&corner);
            }
        }
    }

    pub fn cells(&self) -> Cells {
        let (mut builder, side) = (CellsBuilder::default(), self.tiling.side as usize);
        for (corner, tile) in &self.tiles {
            let runs = tile.states.as_chunks::<{ Block::SIDE }>().0;
            for (start, states) in (0..).step_by(Block::SIDE).zip(runs) {
                let used = used_bits(states);
                for plane in
                    (0..u8::BITS - used.leading_zeros()).filter(|plane| used >> plane & 1 == 1)
                {
                    let (first, mut bits) =
                        (corner.offset((start % side) as i64, (start / side) as i64), [0]);
                    pack(states, &mut bits, |eight| eight >> plane);
                    builder.add_bits(first, plane as usize, bits[0]);
                }
            }
        }
        builder.build()
    }
}

fn tile_at(tiles: &mut FxHashMap<Point, ByteTile>, corner: Point, side: usize) -> &mut ByteTile {
    let blank = || ByteTile { states: vec![0; side * side + CHUNK].into(), is_vacated: false };
    tiles.entry(corner).or_insert_with(blank)
}

/// The bits that are set in any of `states`.
#[inline]
fn used_bits(states: &[u8]) -> u8 {
    states.iter().fold(0, |any, state| any | state)
}
