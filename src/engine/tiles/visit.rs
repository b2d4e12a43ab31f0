//! Works out the next cells of tiles, and which of their neighbors must hear of the change.

use super::geometry::{CORE, CORE_BITS, EAST_BITS, WEST_BITS};
use super::grid::{Tile, TileGrid};
use crate::engine::kernel::{Bits, Lanes, Vector};
use crate::engine::window::{MAX_PLANES, Memo, Square, WindowRule, Windows};

/// Some tiles to visit.
pub struct Visits<'a> {
    pub grid: &'a TileGrid,
    pub tiles: &'a [Tile],
    /// The next bit planes of each tile in turn.
    pub next: &'a mut [Square],
    /// For each tile, the set of directions in which a tile's window has changed.
    pub directions: &'a mut [u16],
}

impl Visits<'_> {
    /// Advances the tiles into `next`. Returns how many were computed, and not found in the memo.
    pub fn run(
        self,
        rule: &mut WindowRule,
        memo: Option<&mut Memo>,
        generations: u32,
        phase: usize,
    ) -> usize {
        let Self { grid, tiles, next, directions } = self;
        directions.fill(0);
        let visits = Visits { grid, tiles, next, directions };
        let computed = match memo {
            Some(memo) => memo.step(rule, visits, generations, phase),
            None => {
                rule.step(visits, generations, phase);
                tiles.len()
            }
        };
        if grid.edges.is_empty() {
            return computed;
        }
        // The few tiles at the edges are done over, which keeps the loop above free of them.
        for ((&tile, next), directions) in
            tiles.iter().zip(next.chunks_mut(grid.planes)).zip(directions)
        {
            let is_edge = grid.links[tile as usize].is_edge;
            let Some(edge) = is_edge.then(|| grid.edges.get(&tile)).flatten() else { continue };
            let mut window = [Square::default(); MAX_PLANES];
            let tile_at = |place| grid.squares(grid.find(place));
            edge.step(tile_at, rule, &mut window[..grid.planes], generations, phase);
            for (next, stepped) in next.iter_mut().zip(window) {
                let word = |j: usize, i: usize| stepped.0[j].0[i] & edge.core.0[j].0[i];
                next.0 = std::array::from_fn(|j| Lanes(std::array::from_fn(|i| word(j, i))));
            }
            *directions = u16::from(next != grid.squares(tile));
        }
        computed
    }
}

/// The vectors from `first` on of three tiles side by side, as the middle one's window has them.
#[inline(always)]
fn band<W: Bits>([west, middle, east]: [&Square; 3], first: usize) -> W {
    W::load_from(&west.0[first..]).shr32(CORE as u32)
        | W::load_from(&middle.0[first..])
        | W::load_from(&east.0[first..]).shl32(CORE as u32)
}

impl Windows for Visits<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.tiles.len()
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4] {
        let around = &self.grid.links[self.tiles[index] as usize].around;
        let square = |direction: usize| {
            &self.grid.squares[around[direction] as usize * self.grid.planes + plane]
        };
        let north = [square(0), square(1), square(2)];
        let level = [square(3), square(4), square(5)];
        let south = [square(6), square(7), square(8)];
        // The margins above and below are the first lane and the last, which a tile keeps empty.
        let from_north = V::Wide::load_from(&[
            Lanes::from_u32s([6, 0, 0, 0, 0, 0, 0, 0]),
            Lanes::from_u32s([14, 0, 0, 0, 0, 0, 0, 0]),
        ]);
        let from_south = V::Wide::load_from(&[
            Lanes::from_u32s([0, 0, 0, 0, 0, 0, 0, 1]),
            Lanes::from_u32s([0, 0, 0, 0, 0, 0, 0, 9]),
        ]);
        let (mut rows, width) = ([V::zero(); 4], V::Wide::VECTORS);
        for first in (0..4 / width).map(|turn| turn * width) {
            let wide = band::<V::Wide>(north, first).permute32(from_north)
                | band(level, first)
                | band::<V::Wide>(south, first).permute32(from_south);
            [rows[first], rows[first + width - 1]] = V::narrow(wide);
        }
        rows
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, [a, b, c, d]: [V; 4]) {
        const C: u32 = CORE_BITS;
        let core = V::load(&Lanes::from_u32s([0, C, C, C, C, C, C, 0]));
        let [a, b, c, d] = [a & core, b & core, c & core, d & core];
        let planes = self.grid.planes;
        let old = self.grid.squares[self.tiles[index] as usize * planes + plane].load::<V>();
        self.next[index * planes + plane] = Square::of([a, b, c, d]);
        let changes = (a ^ old[0] | b ^ old[1] | c ^ old[2] | d ^ old[3]).lanes();
        self.directions[index] |= directions_that_see(changes);
    }
}

/// Which of the tiles around can see any of these cells, given as the union of a square's vectors.
#[inline(always)]
pub fn directions_that_see(cells: Lanes) -> u16 {
    let across = |row: u32| {
        u16::from(row & WEST_BITS != 0)
            | u16::from(row != 0) << 1
            | u16::from(row & EAST_BITS != 0) << 2
    };
    let all = cells.0[0] | cells.0[1] | cells.0[2] | cells.0[3];
    across(cells.u32_at(1)) | across((all | all >> 32) as u32) << 3 | across(cells.u32_at(6)) << 6
}
