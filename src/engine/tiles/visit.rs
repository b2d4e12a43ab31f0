//! Works out the next cells of tiles, and which of their neighbors must hear of the change.

use super::counting::{CountingRule, GROUP, visit_group};
use super::directions::Directions;
use super::grid::{Tile, TileGrid};
use super::plane::{TilePlane, fold_core, folded_window, unfold};
use crate::engine::kernel::{Kernel, Life, Totalistic, Vector};
use crate::engine::window::{Memo, WindowRule, Windows};
use crate::sys::prefetch;

/// A grid of fewer tiles than this stays in the cache.
const MIN_PREFETCHED: usize = 8192;

/// A rule, and all that one thread needs to visit tiles under it.
pub struct Visitor {
    pub rule: WindowRule,
    /// The same rule in its quicker form, if it has one.
    counting: Option<CountingRule>,
    pub memo: Option<Memo>,
}

/// Some tiles to visit.
pub struct Visits<'a> {
    pub grid: &'a TileGrid,
    pub tiles: &'a [Tile],
    /// The next bit planes of each tile in turn. This and `directions` have room for a whole
    /// number of groups of [`GROUP`] tiles.
    pub next: &'a mut [TilePlane],
    /// For each tile, the tiles whose windows it has changed.
    pub directions: &'a mut [Directions],
}

impl Visitor {
    pub fn new(rule: WindowRule, memo: Option<Memo>) -> Self {
        Self { counting: CountingRule::new(rule.source()), rule, memo }
    }

    /// Advances the tiles into `next`. Returns how many were computed, and not found in the memo.
    pub fn visit(&mut self, visits: Visits, generations: u32, phase: usize) -> usize {
        let Visits { grid, tiles, next, directions } = visits;
        let visits = Visits { grid, tiles, next, directions };
        let mut computed = tiles.len();
        if let Some(counting) = &self.counting {
            let (instructions, generations) = (self.rule.instructions(), generations as usize);
            match counting {
                CountingRule::Life => {
                    instructions.run(CountingVisits { visits, rules: [&Life; 2], generations });
                }
                CountingRule::Other(phases) => {
                    let rules = [&phases[phase], &phases[1 - phase]];
                    instructions.run(CountingVisits { visits, rules, generations });
                }
            }
        } else {
            visits.directions.fill(Directions::NONE);
            match &mut self.memo {
                Some(memo) => computed = memo.step(&mut self.rule, visits, generations, phase),
                None => self.rule.step(visits, generations, phase),
            }
        }
        if grid.edges.is_empty() {
            return computed;
        }
        // The few tiles at the edges are done over, which keeps the loops above free of them.
        for ((&tile, next), directions) in
            tiles.iter().zip(next.chunks_mut(grid.planes)).zip(directions)
        {
            if let Some(edge) = grid.edge(tile) {
                let tile_at = |place| grid.planes_of(grid.find(place));
                edge.step(tile_at, &mut self.rule, next, generations, phase);
                let is_changed = next != grid.planes_of(tile);
                *directions = if is_changed { Directions::ITSELF } else { Directions::NONE };
            }
        }
        computed
    }
}

/// Visits under a B/S rule.
struct CountingVisits<'a, R> {
    visits: Visits<'a>,
    rules: [&'a R; 2],
    generations: usize,
}

impl<R: Totalistic> Kernel for CountingVisits<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { visits: Visits { grid, tiles, next, directions }, rules, generations } = self;
        let results = next.as_chunks_mut().0.iter_mut().zip(directions.as_chunks_mut().0);
        let lists = (&grid.cells[..], &grid.around[..]);
        let is_large = grid.places.len() >= MIN_PREFETCHED;
        for (index, (next, directions)) in results.enumerate() {
            if is_large {
                for tile in group(tiles, index + 4) {
                    prefetch(&grid.around[tile as usize]);
                }
                for tile in group(tiles, index + 2) {
                    grid.prefetch_window(tile);
                }
            }
            *directions =
                visit_group::<V, R>((rules, generations), lists, group(tiles, index), next);
        }
    }
}

/// One group of the tiles, filled up with tile 0.
#[inline(always)]
fn group(tiles: &[Tile], index: usize) -> [Tile; GROUP] {
    match tiles.as_chunks().0.get(index) {
        Some(whole) => *whole,
        None => std::array::from_fn(|i| tiles.get(index * GROUP + i).copied().unwrap_or(0)),
    }
}

impl Windows for Visits<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.tiles.len()
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4] {
        let tile = self.tiles[index];
        let of = |tile: Tile| &self.grid.cells[tile as usize * self.grid.planes + plane];
        let [a, b, c, d, e, f, g, h] = self.grid.around[tile as usize];
        unfold(folded_window(of(tile), [of(a), of(b), of(c), of(d), of(e), of(f), of(g), of(h)]))
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]) {
        let (planes, new) = (self.grid.planes, fold_core(rows));
        let old = self.grid.cells[self.tiles[index] as usize * planes + plane].load::<V>();
        self.next[index * planes + plane] = TilePlane::of(new);
        let outer = new[0] ^ old[0];
        let all = outer | new[1] ^ old[1] | new[2] ^ old[2];
        self.directions[index].0 |= Directions::that_see(outer.lanes(), all.lanes()).0;
    }
}
