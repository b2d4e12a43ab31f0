//! The tiles that exist, who their neighbors are, and which of them are awake.

use rustc_hash::FxHashMap;

use super::awake::AwakeSet;
use super::directions::{Directions, STEPS};
use super::edge::EdgeTile;
use super::plane::TilePlane;
use crate::engine::window::set_bits;
use crate::pattern::{Board, Point};
use crate::sys::{huge_vec, prefetch};

/// The index of a tile. Tile 0 is always empty, and stands for every tile that does not exist.
pub type Tile = u32;

/// The tiles of a board, in parallel lists that are indexed by [`Tile`].
pub struct TileGrid {
    pub board: Board,
    pub planes: usize,
    /// The bit planes of each tile in turn.
    pub cells: Vec<TilePlane>,
    /// The neighbors of each tile, in the order of [`Directions`].
    pub around: Vec<[Tile; 8]>,
    /// For each tile, the directions in which `around` does not tell whom to wake: those where no
    /// tile exists yet, and [`Directions::ITSELF`] if its window reaches over an edge of the board.
    pub unlinked: Vec<Directions>,
    /// The column and row of each tile, counted in tiles.
    pub places: Vec<Point>,
    /// The tiles whose windows reach over an edge of the board.
    pub edges: FxHashMap<Tile, EdgeTile>,
    edge_bytes: usize,
    index: FxHashMap<Point, Tile>,
    pub awake: AwakeSet,
}

impl TileGrid {
    pub fn new(board: Board, planes: usize) -> Self {
        Self {
            board,
            planes,
            cells: vec![TilePlane::default(); planes],
            around: vec![[0; 8]],
            unlinked: vec![Directions::NONE],
            places: vec![Point::ORIGIN],
            edges: FxHashMap::default(),
            edge_bytes: 0,
            index: FxHashMap::default(),
            awake: AwakeSet::default(),
        }
    }

    pub fn tiles(&self) -> std::ops::Range<Tile> {
        1..self.places.len() as Tile
    }

    /// The memory for one tile, including its next generation and the spare capacity of the lists.
    pub fn tile_bytes(planes: usize) -> usize {
        3 * planes * size_of::<TilePlane>() + 224
    }

    pub fn bytes(&self) -> u64 {
        (self.places.len() * Self::tile_bytes(self.planes) + self.edge_bytes) as u64
    }

    #[inline(always)]
    pub fn planes_of(&self, tile: Tile) -> &[TilePlane] {
        &self.cells[tile as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn planes_of_mut(&mut self, tile: Tile) -> &mut [TilePlane] {
        &mut self.cells[tile as usize * self.planes..][..self.planes]
    }

    pub fn is_empty(&self, tile: Tile) -> bool {
        self.planes_of(tile).iter().all(TilePlane::is_empty)
    }

    /// Starts to fetch the first bit plane of a tile's window into the cache. The tiles above it
    /// are left out, since the visits before have most likely read them.
    #[inline(always)]
    pub fn prefetch_window(&self, tile: Tile) {
        let [.., west, east, south_west, south, south_east] = self.around[tile as usize];
        let first = |tile: Tile| &self.cells[tile as usize * self.planes].0;
        for level in [west, tile, east] {
            prefetch(&first(level)[0]);
            prefetch(&first(level)[2]);
        }
        for below in [south_west, south, south_east] {
            prefetch(&first(below)[0]);
        }
    }

    /// How to assemble the tile's window, if that reaches over an edge of the board.
    #[inline(always)]
    pub fn edge(&self, tile: Tile) -> Option<&EdgeTile> {
        let is_edge = self.unlinked[tile as usize].meets(Directions::ITSELF);
        is_edge.then(|| self.edges.get(&tile)).flatten()
    }

    /// The tile at `place`, or 0 if there is none.
    #[inline]
    pub fn find(&self, place: Point) -> Tile {
        self.index.get(&place).copied().unwrap_or(0)
    }

    pub fn find_or_add(&mut self, place: Point) -> Tile {
        match self.find(place) {
            0 => self.add(place),
            tile => tile,
        }
    }

    fn add(&mut self, place: Point) -> Tile {
        let tile = self.places.len() as Tile;
        let around = std::array::from_fn(|direction| self.find(toward(place, direction)));
        for (direction, other) in around.into_iter().enumerate() {
            self.around[other as usize][7 - direction] = tile;
            self.unlinked[other as usize].0 &= !(1 << (7 - direction));
        }
        // Linking tile 0 and undoing it is quicker than a branch that cannot be predicted.
        self.around[0] = [0; 8];
        self.cells.extend((0..self.planes).map(|_| TilePlane::default()));
        self.push_links(place, around, EdgeTile::new(&self.board, place));
        tile
    }

    /// Adds the next tile to all the lists but that of the cells.
    fn push_links(&mut self, place: Point, around: [Tile; 8], edge: Option<EdgeTile>) {
        let tile = self.places.len() as Tile;
        let missing = around.iter().rev().fold(0, |set, &other| set << 1 | u16::from(other == 0));
        let mut unlinked = Directions(missing);
        if let Some(edge) = edge {
            unlinked.0 |= Directions::ITSELF.0;
            self.edge_bytes += edge.bytes();
            self.edges.insert(tile, edge);
        }
        self.index.insert(place, tile);
        self.around.push(around);
        self.unlinked.push(unlinked);
        self.places.push(place);
        self.awake.grow_to(self.places.len());
    }

    /// Wakes a tile and those around it that `directions` marks, adding any that are missing.
    pub fn wake_around(&mut self, tile: Tile, directions: Directions) {
        // The tiles that can see an edge tile's cells are those whose cells it can see.
        if let Some(sources) = self.edge(tile).map(EdgeTile::sources) {
            let others: Vec<_> = sources.into_iter().map(|place| self.find_or_add(place)).collect();
            return self.awake.extend(&others);
        }
        for direction in set_bits((directions.0 & self.unlinked[tile as usize].0).into()) {
            self.add(toward(self.places[tile as usize], direction));
        }
        let mut woken = [tile; 9];
        for (direction, other) in self.around[tile as usize].into_iter().enumerate() {
            woken[direction] = other * Tile::from(directions.0 >> direction & 1);
        }
        self.awake.extend(&woken);
    }

    /// Drops the tiles that are empty and asleep, and puts the others in reading order, which
    /// keeps neighbors close together in memory.
    pub fn sweep(&mut self) {
        let is_wanted = |&tile: &Tile| self.awake.contains(tile) || !self.is_empty(tile);
        let key = |tile: Tile| (self.places[tile as usize].y, self.places[tile as usize].x, tile);
        let mut kept: Vec<_> = self.tiles().filter(is_wanted).map(key).collect();
        // Those that the last sweep kept are one run, of which this sort takes advantage.
        kept.sort();
        let mut renamed = vec![0; self.places.len()];
        for (tile, &(.., was)) in (1..).zip(&kept) {
            renamed[was as usize] = tile;
        }
        let mut old = std::mem::replace(self, Self::new(self.board, self.planes));
        self.index = std::mem::take(&mut old.index);
        self.index.clear();
        self.index.shrink_to(2 * kept.len());
        self.cells = huge_vec(2 * (kept.len() + 1) * self.planes).unwrap_or_default();
        self.cells.extend_from_slice(old.planes_of(0));
        self.around = huge_vec(2 * (kept.len() + 1)).unwrap_or_default();
        self.around.push([0; 8]);
        for (y, x, was) in kept {
            let around = old.around[was as usize].map(|other| renamed[other as usize]);
            self.cells.extend_from_slice(old.planes_of(was));
            self.push_links(Point::new(x, y), around, old.edges.remove(&was));
            if old.awake.contains(was) {
                self.awake.extend(&[renamed[was as usize]]);
            }
        }
    }
}

/// The place next to `place` in one of the [`Directions`].
fn toward(place: Point, direction: usize) -> Point {
    let (dx, dy) = STEPS[direction];
    Point::new(place.x + i64::from(dx), place.y + i64::from(dy))
}
