//! The tiles that exist, who their neighbors are, and which of them are awake.

use rustc_hash::FxHashMap;

use super::rim::Rim;
use crate::engine::window::Square;
use crate::pattern::{Board, Point};

/// The side of a tile. With its margin it fills a window.
pub const CORE: usize = 24;
/// The cells of its neighbors that a tile is stepped with, and so the generations in one visit.
pub const MARGIN: usize = 4;
/// A tile's own cells in a row of its window.
pub const CORE_BITS: u32 = ((1 << CORE) - 1) << MARGIN;

/// Numbers the tiles. Tile 0 is always empty, and stands for every tile that does not exist.
pub type Tile = u32;

/// The tile itself and those around it, in reading order.
pub type Around = [Tile; 9];
const ITSELF: usize = 4;

const PAGE: usize = 64;

#[derive(Clone, Copy)]
pub struct Links {
    pub around: Around,
    /// A bit for each of `around` that does not exist yet.
    pub missing: u16,
    /// Whether its window reaches over an edge of the board.
    pub is_rim: bool,
}

pub struct Grid {
    pub board: Board,
    pub planes: usize,
    /// The bit planes of each tile in turn, with their margins empty.
    pub squares: Vec<Square>,
    pub links: Vec<Links>,
    /// In tiles, not cells.
    pub places: Vec<Point>,
    pub rims: FxHashMap<Tile, Rim>,
    rim_bytes: usize,
    index: FxHashMap<Point, Tile>,
    /// A byte for each tile, so that waking one is a store that waits for nothing.
    awake: Vec<u8>,
    /// A byte for each page of `awake`, so that sleeping tiles cost next to nothing.
    awake_pages: Vec<u8>,
}

impl Grid {
    pub fn new(board: Board, planes: usize) -> Self {
        Self {
            board,
            planes,
            squares: vec![Square::default(); planes],
            links: vec![Links { around: [0; 9], missing: 0, is_rim: false }],
            places: vec![Point::ORIGIN],
            rims: FxHashMap::default(),
            rim_bytes: 0,
            index: FxHashMap::default(),
            awake: vec![0; PAGE],
            awake_pages: vec![0; 8],
        }
    }

    pub fn tiles(&self) -> std::ops::Range<Tile> {
        1..self.places.len() as Tile
    }

    /// What a tile takes, with its next generation and the slack in the lists that it is in.
    pub fn tile_bytes(planes: usize) -> usize {
        3 * planes * size_of::<Square>() + 160
    }

    pub fn bytes(&self) -> u64 {
        (self.places.len() * Self::tile_bytes(self.planes) + self.rim_bytes) as u64
    }

    #[inline(always)]
    pub fn squares(&self, tile: Tile) -> &[Square] {
        &self.squares[tile as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn squares_mut(&mut self, tile: Tile) -> &mut [Square] {
        &mut self.squares[tile as usize * self.planes..][..self.planes]
    }

    pub fn is_empty(&self, tile: Tile) -> bool {
        self.squares(tile).iter().all(|square| *square == Square::default())
    }

    pub fn find(&self, place: Point) -> Tile {
        self.index.get(&place).copied().unwrap_or(0)
    }

    pub fn find_or_add(&mut self, place: Point) -> Tile {
        match self.find(place) {
            0 => self.add(place, Rim::new(&self.board, place)),
            tile => tile,
        }
    }

    fn add(&mut self, place: Point, rim: Option<Rim>) -> Tile {
        let tile = self.places.len() as Tile;
        let mut links = Links { around: [tile; 9], missing: 0, is_rim: rim.is_some() };
        for way in (0..9).filter(|&way| way != ITSELF) {
            let other = self.find(toward(place, way));
            links.around[way] = other;
            if other == 0 {
                links.missing |= 1 << way;
            } else {
                let theirs = &mut self.links[other as usize];
                theirs.around[8 - way] = tile;
                theirs.missing &= !(1 << (8 - way));
            }
        }
        if let Some(rim) = rim {
            self.rim_bytes += rim.bytes();
            self.rims.insert(tile, rim);
        }
        self.index.insert(place, tile);
        self.links.push(links);
        self.places.push(place);
        self.squares.resize(self.squares.len() + self.planes, Square::default());
        if self.places.len() > self.awake.len() {
            self.awake.resize(self.awake.len() + PAGE, 0);
            self.awake_pages.resize((self.awake.len() / PAGE).next_multiple_of(8), 0);
        }
        tile
    }

    #[inline(always)]
    fn wake(&mut self, tile: Tile) {
        self.awake[tile as usize] = 1;
        self.awake_pages[tile as usize / PAGE] = 1;
    }

    /// Wakes those of the tiles around this one that `ways` marks, adding any that are missing.
    #[inline(always)]
    pub fn wake_around(&mut self, tile: Tile, ways: u16) {
        let links = &self.links[tile as usize];
        if links.is_rim {
            return self.wake_around_rim(tile);
        }
        if ways & links.missing != 0 {
            self.add_around(tile, ways);
        }
        let around = self.links[tile as usize].around;
        let (awake, pages) = (&mut self.awake[..], &mut self.awake_pages[..]);
        for (way, other) in around.into_iter().enumerate() {
            // Waking tile 0 instead does no harm, and saves a branch that cannot be predicted.
            let other = other as usize * usize::from(ways >> way & 1);
            awake[other] = 1;
            pages[other / PAGE] = 1;
        }
    }

    #[cold]
    fn add_around(&mut self, tile: Tile, ways: u16) {
        let wanted = ways & self.links[tile as usize].missing;
        for way in (0..9).filter(|way| wanted >> way & 1 == 1) {
            let place = toward(self.places[tile as usize], way);
            self.add(place, Rim::new(&self.board, place));
        }
    }

    /// The tiles that can see this one's cells are those whose cells it can see.
    #[cold]
    fn wake_around_rim(&mut self, tile: Tile) {
        for place in self.rims.get(&tile).map(Rim::sources).unwrap_or_default() {
            let other = self.find_or_add(place);
            self.wake(other);
        }
    }

    /// Lists the tiles that are awake, in order, and lets them all sleep.
    pub fn take_awake(&mut self, list: &mut Vec<Tile>) {
        list.clear();
        self.awake[0] = 0;
        let (pages, _) = self.awake.as_chunks_mut::<PAGE>();
        for (group, flags) in self.awake_pages.as_chunks_mut().0.iter_mut().enumerate() {
            let mut flags = take_flags(flags);
            while flags != 0 {
                let page = group * 8 + flags.trailing_zeros() as usize;
                flags &= flags - 1;
                let eighths = pages[page].as_chunks_mut().0.iter_mut();
                let mut tiles = eighths.rev().fold(0, |all, flags| all << 8 | take_flags(flags));
                while tiles != 0 {
                    list.push((page * PAGE) as Tile + tiles.trailing_zeros());
                    tiles &= tiles - 1;
                }
            }
        }
    }

    /// Wakes tiles again after [`Grid::take_awake`].
    pub fn wake_all_of(&mut self, tiles: &[Tile]) {
        tiles.iter().for_each(|&tile| self.wake(tile));
    }

    /// Drops the tiles that are empty and asleep, and puts the others in reading order, which
    /// keeps neighbors close together in memory.
    pub fn sweep(&mut self) {
        let is_wanted = |&tile: &Tile| self.awake[tile as usize] != 0 || !self.is_empty(tile);
        let key = |tile: Tile| (self.places[tile as usize].y, self.places[tile as usize].x, tile);
        let mut kept: Vec<_> = self.tiles().filter(is_wanted).map(key).collect();
        kept.sort_unstable();
        let mut old = std::mem::replace(self, Self::new(self.board, self.planes));
        old.index = FxHashMap::default();
        old.links = Vec::new();
        self.index.reserve(kept.len());
        for (y, x, was) in kept {
            let tile = self.add(Point::new(x, y), old.rims.remove(&was));
            self.squares_mut(tile).copy_from_slice(old.squares(was));
            if old.awake[was as usize] != 0 {
                self.wake(tile);
            }
        }
    }
}

/// Clears eight bytes, each 0 or 1, and gives them as eight bits.
#[inline(always)]
fn take_flags(flags: &mut [u8; 8]) -> u64 {
    u64::from_le_bytes(std::mem::take(flags)).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

fn toward(place: Point, way: usize) -> Point {
    Point::new(place.x + way as i64 % 3 - 1, place.y + way as i64 / 3 - 1)
}

/// The tile that holds a cell, and the cell's column and row in that tile's window.
pub fn locate(cell: Point) -> (Point, usize, usize) {
    let side = CORE as i64;
    let within = |coordinate: i64| coordinate.rem_euclid(side) as usize + MARGIN;
    (Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side)), within(cell.x), within(cell.y))
}

/// The top left cell of a tile.
pub fn corner(place: Point) -> Point {
    Point::new(place.x * CORE as i64, place.y * CORE as i64)
}
