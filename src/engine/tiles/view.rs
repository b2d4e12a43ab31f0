//! Moves cells into and out of tiles, counts them and draws them.

use super::geometry::{CORE, CORE_BITS, MARGIN, corner, locate};
use super::grid::{Tile, TileGrid};
use super::plane::TilePlane;
use crate::engine::window::MAX_PLANES;
use crate::pattern::{Block, Canvas, Cells, CellsBuilder, Point, Rect};

/// The rows of a window that are the tile's own.
const OWN_ROWS: std::ops::Range<usize> = MARGIN..MARGIN + CORE;

impl TileGrid {
    /// Adds a block's cells, where there are none yet.
    pub fn add_block(&mut self, top_left: Point, block: &Block) {
        let (first, left, top) = locate(top_left);
        let (left, top) = (left - MARGIN, top - MARGIN);
        for row in 0..(top + Block::SIDE).div_ceil(CORE) {
            let ys = (row * CORE).max(top)..((row + 1) * CORE).min(top + Block::SIDE);
            for column in 0..(left + Block::SIDE).div_ceil(CORE) {
                let mut tile = 0;
                for (plane, rows) in block.planes().iter().enumerate().take(self.planes) {
                    for y in ys.clone() {
                        let shifted =
                            u128::from(rows[y - top]) << (left + MARGIN) >> (column * CORE);
                        let bits = shifted as u32 & CORE_BITS;
                        if bits != 0 {
                            if tile == 0 {
                                tile = self.find_or_add(first.offset(column as i64, row as i64));
                            }
                            self.planes_of_mut(tile)[plane].flip(y % CORE + MARGIN, bits);
                        }
                    }
                }
            }
        }
    }

    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        for tile in self.tiles().filter(|&tile| !self.is_empty(tile)) {
            let top_left = corner(self.places[tile as usize]);
            // A tile lies in up to four blocks, each of which is looked up once.
            let split = |first: i64| (Block::SIDE - (first & 63) as usize).min(CORE);
            let (width, height) = (split(top_left.x), split(top_left.y));
            for (plane, cells) in self.planes_of(tile).iter().enumerate() {
                let rows: [u32; CORE] = std::array::from_fn(|y| cells.row(y + MARGIN) >> MARGIN);
                for (top, rows) in [(0, &rows[..height]), (height, &rows[height..])] {
                    let live = rows.iter().fold(0, |live, row| live | row);
                    for (left, is_live) in
                        [(0, live << (32 - width) != 0), (width, live >> width != 0)]
                    {
                        if is_live {
                            let at = top_left.offset(left as i64, top as i64);
                            let words = builder.block_mut(at).plane_mut(plane);
                            for (word, &row) in words[(at.y & 63) as usize..].iter_mut().zip(rows) {
                                *word |= u64::from(row >> left) << (at.x & 63);
                            }
                        }
                    }
                }
            }
        }
        builder.build()
    }

    /// The cells of a tile that are not dead.
    pub fn occupied(&self, tile: Tile) -> TilePlane {
        let mut all = TilePlane::default();
        for cells in self.planes_of(tile) {
            for (all, lanes) in all.0.iter_mut().zip(cells.0) {
                all.0 = std::array::from_fn(|i| all.0[i] | lanes.0[i]);
            }
        }
        all
    }

    pub fn population(&self) -> u64 {
        self.tiles().map(|tile| u64::from(self.occupied(tile).population())).sum()
    }

    pub fn rect(&self) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        for tile in self.tiles() {
            let first = corner(self.places[tile as usize]);
            let last = first.offset(CORE as i64 - 1, CORE as i64 - 1);
            if all.is_some_and(|all| all.contains(first) && all.contains(last))
                || self.is_empty(tile)
            {
                continue;
            }
            let occupied = self.occupied(tile);
            let columns = OWN_ROWS.fold(0, |columns, y| columns | occupied.row(y));
            let rows = OWN_ROWS.fold(0, |rows, y| rows | u32::from(occupied.row(y) != 0) << y);
            let at = |x: u32, y: u32| {
                first.offset(i64::from(x) - MARGIN as i64, i64::from(y) - MARGIN as i64)
            };
            let min = at(columns.trailing_zeros(), rows.trailing_zeros());
            let max = at(columns.ilog2(), rows.ilog2());
            let rect = Rect { min, max };
            all = Some(all.map_or(rect, |all| all.union(&rect)));
        }
        all
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(view) = canvas.viewport().cells() else { return };
        let places = Rect { min: locate(view.min).0, max: locate(view.max).0 };
        if places.width().saturating_mul(places.height()) < self.places.len() as u64 {
            for y in places.min.y..=places.max.y {
                for x in places.min.x..=places.max.x {
                    self.draw_tile(self.find(Point::new(x, y)), canvas);
                }
            }
        } else {
            let visible = self.tiles().filter(|&tile| places.contains(self.places[tile as usize]));
            visible.for_each(|tile| self.draw_tile(tile, canvas));
        }
    }

    fn draw_tile(&self, tile: Tile, canvas: &mut Canvas) {
        if self.is_empty(tile) {
            return;
        }
        let top_left = corner(self.places[tile as usize]);
        let pixel = 1i64 << canvas.viewport().scale.min(62);
        if pixel < CORE as i64 {
            let mut row = [0; MAX_PLANES];
            for y in 0..CORE {
                for (bits, cells) in row.iter_mut().zip(self.planes_of(tile)) {
                    *bits = (cells.row(y + MARGIN) >> MARGIN).into();
                }
                canvas.draw_row(top_left.offset(0, y as i64), &row[..self.planes]);
            }
            return;
        }
        // From this far out, a tile falls in at most two pixels each way.
        let split = |first: i64| (pixel - (first & (pixel - 1))).min(CORE as i64) as usize;
        let (width, height) = (split(top_left.x), split(top_left.y));
        let (occupied, west) = (self.occupied(tile), (1 << (width + MARGIN)) - 1);
        for (x, columns) in [(0, west), (width, CORE_BITS & !west)] {
            for rows in [0..height, height..CORE].into_iter().filter(|_| columns != 0) {
                let cell = top_left.offset(x as i64, rows.start as i64);
                let counts = rows.map(|y| (occupied.row(y + MARGIN) & columns).count_ones());
                canvas.draw_count(cell, counts.sum::<u32>().into());
            }
        }
    }
}
