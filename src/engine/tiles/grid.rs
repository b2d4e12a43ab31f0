//! The tiles that exist, who their neighbors are, and which of them are awake.

use rustc_hash::FxHashMap;

use super::edge::EdgeTile;
use crate::engine::window::Square;
use crate::pattern::{Board, Point};

/// The index of a tile. Tile 0 is always empty, and stands for every tile that does not exist.
pub type Tile = u32;

/// A tile and the eight around it, by direction. A set of directions has a bit for each.
///
/// ```text
/// 0 1 2
/// 3 4 5    4 is the tile itself, and 8 - d is the opposite of d
/// 6 7 8
/// ```
pub type TileNeighbors = [Tile; 9];
const ITSELF: usize = 4;

/// How many tiles share one flag that says whether any of them is awake.
const PAGE: usize = 64;

/// How a tile is joined to its neighbors.
#[derive(Clone, Copy)]
pub struct TileLinks {
    pub around: TileNeighbors,
    /// A bit for each of `around` that does not exist yet.
    pub missing: u16,
    /// Whether its window reaches over an edge of the board.
    pub is_edge: bool,
}

/// The tiles of a board, in parallel lists that are indexed by [`Tile`].
pub struct TileGrid {
    pub board: Board,
    pub planes: usize,
    /// The bit planes of each tile in turn, with their margins empty.
    pub squares: Vec<Square>,
    pub links: Vec<TileLinks>,
    /// The column and row of each tile, counted in tiles.
    pub places: Vec<Point>,
    /// The tiles whose windows reach over an edge of the board.
    pub edges: FxHashMap<Tile, EdgeTile>,
    edge_bytes: usize,
    index: FxHashMap<Point, Tile>,
    /// A byte for each tile, so that waking one is a store that waits for nothing.
    awake: Vec<u8>,
    /// A byte for each page of `awake`, so that sleeping tiles cost next to nothing.
    awake_pages: Vec<u8>,
}

impl TileGrid {
    pub fn new(board: Board, planes: usize) -> Self {
        Self {
            board,
            planes,
            squares: vec![Square::default(); planes],
            links: vec![TileLinks { around: [0; 9], missing: 0, is_edge: false }],
            places: vec![Point::ORIGIN],
            edges: FxHashMap::default(),
            edge_bytes: 0,
            index: FxHashMap::default(),
            awake: vec![0; PAGE],
            awake_pages: vec![0; 8],
        }
    }

    pub fn tiles(&self) -> std::ops::Range<Tile> {
        1..self.places.len() as Tile
    }

    /// The memory for one tile, including its next generation and the spare capacity of the lists.
    pub fn tile_bytes(planes: usize) -> usize {
        3 * planes * size_of::<Square>() + 160
    }

    pub fn bytes(&self) -> u64 {
        (self.places.len() * Self::tile_bytes(self.planes) + self.edge_bytes) as u64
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

    /// The tile at `place`, or 0 if there is none.
    pub fn find(&self, place: Point) -> Tile {
        self.index.get(&place).copied().unwrap_or(0)
    }

    pub fn find_or_add(&mut self, place: Point) -> Tile {
        match self.find(place) {
            0 => self.add(place, EdgeTile::new(&self.board, place)),
            tile => tile,
        }
    }

    fn add(&mut self, place: Point, edge: Option<EdgeTile>) -> Tile {
        let tile = self.places.len() as Tile;
        let mut links = TileLinks { around: [tile; 9], missing: 0, is_edge: edge.is_some() };
        for direction in (0..9).filter(|&direction| direction != ITSELF) {
            let other = self.find(toward(place, direction));
            links.around[direction] = other;
            if other == 0 {
                links.missing |= 1 << direction;
            } else {
                let theirs = &mut self.links[other as usize];
                theirs.around[8 - direction] = tile;
                theirs.missing &= !(1 << (8 - direction));
            }
        }
        if let Some(edge) = edge {
            self.edge_bytes += edge.bytes();
            self.edges.insert(tile, edge);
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

    /// Wakes those of the tiles around this one that `directions` marks, adding any that are missing.
    #[inline(always)]
    pub fn wake_around(&mut self, tile: Tile, directions: u16) {
        let links = &self.links[tile as usize];
        if links.is_edge {
            return self.wake_around_edge(tile);
        }
        if directions & links.missing != 0 {
            self.add_around(tile, directions);
        }
        let around = self.links[tile as usize].around;
        let (awake, pages) = (&mut self.awake[..], &mut self.awake_pages[..]);
        for (direction, other) in around.into_iter().enumerate() {
            // Waking tile 0 instead does no harm, and saves a branch that cannot be predicted.
            let other = other as usize * usize::from(directions >> direction & 1);
            awake[other] = 1;
            pages[other / PAGE] = 1;
        }
    }

    #[cold]
    fn add_around(&mut self, tile: Tile, directions: u16) {
        let wanted = directions & self.links[tile as usize].missing;
        for direction in (0..9).filter(|direction| wanted >> direction & 1 == 1) {
            let place = toward(self.places[tile as usize], direction);
            self.add(place, EdgeTile::new(&self.board, place));
        }
    }

    /// Wakes the tiles that can see an edge tile's cells, which are those whose cells it can see.
    #[cold]
    fn wake_around_edge(&mut self, tile: Tile) {
        for place in self.edges.get(&tile).map(EdgeTile::sources).unwrap_or_default() {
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

    /// Wakes tiles again after [`TileGrid::take_awake`].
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
            let tile = self.add(Point::new(x, y), old.edges.remove(&was));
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

/// The place next to `place` in a direction of [`TileNeighbors`].
fn toward(place: Point, direction: usize) -> Point {
    Point::new(place.x + direction as i64 % 3 - 1, place.y + direction as i64 / 3 - 1)
}
