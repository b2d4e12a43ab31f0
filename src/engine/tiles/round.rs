//! The visits that take small tiles from one generation to a later one, on one thread or several.
//!
//! The tiles that are awake are dealt out in shares, one for each thread. A round has two passes. In
//! the first, the grid is only read: each share works out the next cells of its tiles, and lists the
//! tiles that will see a change. So a round can be broken off, and taken up again or dropped. In the
//! second, each share copies its results to the grid, and wakes those tiles. The tiles of a large
//! round are in order, so a share has a stretch of the grid to itself, which is more or less a band
//! of the board. The few tiles that it must wake outside that stretch are left to the caller's thread.

use super::counting::GROUP;
use super::directions::Directions;
use super::grid::{Tile, TileGrid};
use super::plane::TilePlane;
use super::visit::{Visitor, Visits};
use super::wake_list::{WakeList, WakeListing};
use crate::engine::Slice;
use crate::engine::kernel::{Kernel, Vector};
use crate::engine::window::{Memo, WindowRule};
use crate::sys::ThreadPool;

/// How many tiles are visited between looks at the clock.
pub const CHUNK: usize = 512;
/// Fewer tiles than this would not pay for handing them to a thread.
const MIN_SHARE: usize = 1024;
/// How many windows a memo holds for each tile of its share.
const MEMO_FOR_A_TILE: usize = 16;
/// The fewest windows that a memo can work with.
pub const MIN_MEMO_ENTRIES: usize = 2 * CHUNK;

/// The round in progress, or else the latest, whose buffers the next will use again.
pub struct TileRound {
    /// 0 between rounds.
    pub generations: u32,
    pub tiles: Vec<Tile>,
    /// Whether `tiles` are many, and in order.
    is_large: bool,
    /// Those from `dealt` on are not in use.
    shares: Vec<RoundShare>,
    dealt: usize,
    max_shares: usize,
    /// The most windows that the memo of one share may hold, or 0 if there are no memos.
    memo_limit: usize,
}

/// One thread's part of a round. It is aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct RoundShare {
    visitor: Visitor,
    /// Its part of the round's list of tiles.
    range: std::ops::Range<usize>,
    visited: usize,
    /// How many of the visits the memo did not spare.
    computed: usize,
    next: Vec<TilePlane>,
    /// The changes that the latest chunk of visits made.
    directions: [Directions; CHUNK],
    woken: WakeList,
}

impl TileRound {
    /// `memo_entries` is the most windows that may be remembered, by all threads together.
    pub fn new(rule: WindowRule, threads: usize, memo_entries: usize) -> Self {
        let max_shares = match memo_entries {
            0 => threads.max(1),
            entries => threads.min(entries / (MEMO_FOR_A_TILE * MIN_SHARE)).max(1),
        };
        Self {
            generations: 0,
            tiles: Vec::new(),
            shares: vec![RoundShare::new(rule, memo_entries > 0)],
            is_large: false,
            dealt: 0,
            max_shares,
            memo_limit: memo_entries / max_shares,
        }
    }

    /// How many of the visits the memos did not spare.
    pub fn computed(&self) -> usize {
        self.shares[..self.dealt].iter().map(|share| share.computed).sum()
    }

    #[cfg(test)]
    pub fn shares_in_use(&self) -> usize {
        self.dealt
    }

    /// Gives up the round in progress, if there is one.
    pub fn abandon(&mut self, grid: &mut TileGrid) {
        if std::mem::take(&mut self.generations) != 0 {
            grid.awake.extend(&self.tiles);
        }
    }

    /// Frees the buffers, between rounds.
    pub fn free_buffers(&mut self) {
        self.shares.iter_mut().for_each(|share| (share.next, share.woken) = Default::default());
    }

    /// Starts a round of the tiles that are awake.
    pub fn begin(&mut self, grid: &mut TileGrid, generations: u32) {
        self.is_large = grid.awake.take(&mut self.tiles);
        let count = self.tiles.len();
        self.dealt = if self.is_large { (count / MIN_SHARE).clamp(1, self.max_shares) } else { 1 };
        while self.shares.len() < self.dealt {
            let rule = self.shares[0].visitor.rule.clone();
            self.shares.push(RoundShare::new(rule, self.memo_limit > 0));
        }
        let length = count.div_ceil(self.dealt);
        for (index, share) in self.shares[..self.dealt].iter_mut().enumerate() {
            share.range = index * length..count.min((index + 1) * length);
            (share.visited, share.computed) = (0, 0);
            share.woken.clear();
            if let Some(memo) = &mut share.visitor.memo {
                let entries = (MEMO_FOR_A_TILE * length)
                    .max(memo.wanted_capacity())
                    .clamp(MIN_MEMO_ENTRIES, self.memo_limit);
                memo.grow_to(entries, grid.planes);
            }
        }
        self.generations = generations;
    }

    /// Goes on with the visits. Returns false if the slice ended before all were made. `phase` is 1
    /// at an odd generation.
    pub fn visit(&mut self, grid: &TileGrid, phase: usize, slice: &Slice) -> bool {
        let (tiles, span) = (&self.tiles[..], (self.generations, phase));
        match &mut self.shares[..self.dealt] {
            [share] => share.visit(grid, tiles, span, slice),
            shares => {
                ThreadPool::shared()
                    .for_each(shares, |share| share.visit(grid, tiles, span, slice));
            }
        }
        self.shares[..self.dealt].iter().all(|share| share.visited == share.range.len())
    }

    /// Puts the results in the grid, and wakes the tiles that see a change.
    pub fn finish(&mut self, grid: &mut TileGrid) {
        let (tiles, planes) = (&self.tiles[..], grid.planes);
        let shares = &mut self.shares[..self.dealt];
        if self.is_large {
            let (mut cells, mut flags) = (&mut grid.cells[..], grid.awake.flags_mut());
            let mut jobs = Vec::new();
            for share in shares.iter_mut().rev() {
                let first = if share.range.start == 0 { 0 } else { tiles[share.range.start] };
                let (own_cells, own_flags);
                (cells, own_cells) = cells.split_at_mut(first as usize * planes);
                (flags, own_flags) = flags.split_at_mut(first as usize);
                jobs.push((share, own_cells, own_flags, first));
            }
            ThreadPool::shared().for_each(
                jobs.into_iter().rev(),
                |(share, cells, flags, first)| {
                    share.store(tiles, cells, first, planes);
                    share.woken.move_to_flags(flags, first);
                },
            );
        } else {
            shares[0].store(tiles, &mut grid.cells, 0, planes);
        }
        shares.iter().for_each(|share| share.woken.wake(grid));
        self.generations = 0;
    }
}

impl RoundShare {
    fn new(rule: WindowRule, has_memo: bool) -> Self {
        Self {
            visitor: Visitor::new(rule, has_memo.then(Memo::default)),
            range: 0..0,
            visited: 0,
            computed: 0,
            next: Vec::new(),
            directions: [Directions::NONE; CHUNK],
            woken: WakeList::default(),
        }
    }

    /// Visits its part of `tiles`, until that is done or the slice is over.
    fn visit(
        &mut self,
        grid: &TileGrid,
        tiles: &[Tile],
        (generations, phase): (u32, usize),
        slice: &Slice,
    ) {
        let mut chunks = tiles[self.range.clone()][self.visited..].chunks(CHUNK).peekable();
        while let Some(tiles) = chunks.next() {
            let room = tiles.len().next_multiple_of(GROUP);
            let results = self.visited * grid.planes..(self.visited + room) * grid.planes;
            if self.next.len() < results.end {
                self.next.resize(results.end, TilePlane::default());
            }
            let (next, directions) = (&mut self.next[results], &mut self.directions[..room]);
            let visits = Visits { grid, tiles, next, directions };
            self.computed += self.visitor.visit(visits, generations, phase);
            let listing = WakeListing { grid, tiles, directions, list: &mut self.woken };
            self.visitor.rule.instructions().run(listing);
            self.visited += tiles.len();
            if chunks.peek().is_some() && slice.is_over() {
                return;
            }
        }
    }

    /// Copies the results for its part of `tiles` to `cells`, which start at tile `first`.
    fn store(&self, tiles: &[Tile], cells: &mut [TilePlane], first: Tile, planes: usize) {
        let tiles = &tiles[self.range.clone()];
        let storing = Storing { tiles, next: &self.next, cells, first, planes };
        self.visitor.rule.instructions().run(storing);
    }
}

/// The loop of [`RoundShare::store`].
struct Storing<'a> {
    tiles: &'a [Tile],
    next: &'a [TilePlane],
    cells: &'a mut [TilePlane],
    first: Tile,
    planes: usize,
}

impl Kernel for Storing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { tiles, next, cells, first, planes } = self;
        if planes == 1 {
            for (&tile, next) in tiles.iter().zip(next) {
                cells[(tile - first) as usize] = *next;
            }
        } else {
            for (&tile, next) in tiles.iter().zip(next.chunks_exact(planes)) {
                cells[(tile - first) as usize * planes..][..planes].copy_from_slice(next);
            }
        }
    }
}
