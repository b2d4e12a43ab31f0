//! Turns the visible part of a pattern into pixels, at any power-of-two scale.

use super::{Block, Point, Rect};

/// Which cells to draw. A pixel covers a square of side 2^`scale`, and pixel (x, y) starts at
/// cell (x * 2^scale, y * 2^scale), so a view far enough out reaches past 64-bit coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// The top left pixel.
    pub origin: Point,
    pub scale: u32,
    pub width: u32,
    pub height: u32,
}

/// At scale 0 a pixel is its cell's state. Further out it is 0 where nothing lives, and
/// otherwise the density, from 1 to 255.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub viewport: Viewport,
    /// The pixels, row by row from the top left.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// The pixel at a place given like the viewport's origin; 0 outside the picture.
    pub fn get(&self, pixel: Point) -> u8 {
        self.viewport.index(pixel.x.into(), pixel.y.into()).map_or(0, |index| self.pixels[index])
    }

    /// As much as the picture has of a row from `first` on, and how many pixels it lacks before that.
    pub fn row_from(&self, first: Point) -> (usize, &[u8]) {
        let Viewport { origin, width, .. } = self.viewport;
        let Some(start) = self.viewport.index(origin.x.into(), first.y.into()) else {
            return (0, &[]);
        };
        let skipped = first.x.saturating_sub(origin.x).clamp(0, width.into()) as usize;
        let lacking = origin.x.saturating_sub(first.x).clamp(0, u32::MAX.into()) as usize;
        (lacking, &self.pixels[start..][skipped..width as usize])
    }
}

impl Viewport {
    /// The visible cells that have 64-bit coordinates.
    pub fn cells(&self) -> Option<Rect> {
        let span = |first: i64, count: u32| {
            let cell = |pixel: i128| pixel.saturating_mul(1 << self.scale.min(64));
            let low = cell(first.into()).max(i64::MIN.into());
            let high = cell(i128::from(first) + i128::from(count)).saturating_sub(1);
            let high = high.min(i64::MAX.into());
            (low <= high).then_some((low as i64, high as i64))
        };
        let (left, right) = span(self.origin.x, self.width)?;
        let (top, bottom) = span(self.origin.y, self.height)?;
        Some(Rect { min: Point::new(left, top), max: Point::new(right, bottom) })
    }

    /// The place of a pixel in a [`Picture`] of this viewport, if it is in it.
    pub fn index(&self, x: i128, y: i128) -> Option<usize> {
        let x = u32::try_from(x - i128::from(self.origin.x)).ok().filter(|&x| x < self.width)?;
        let y = u32::try_from(y - i128::from(self.origin.y)).ok().filter(|&y| y < self.height)?;
        Some(y as usize * self.width as usize + x as usize)
    }
}

/// A tree of squares that a canvas can draw without visiting what is too small to see.
pub trait Quadtree {
    type Node: Copy;
    const LEAF_LEVEL: u32;

    /// North-west, north-east, south-west and south-east. An empty square is asked too.
    fn children(&self, node: Self::Node, level: u32) -> [Self::Node; 4];
    fn is_empty(&self, node: Self::Node, level: u32) -> bool;
    /// The share of the square that is alive.
    fn density(&self, node: Self::Node, level: u32) -> f32;
    fn draw_leaf(&self, leaf: Self::Node, top_left: Point, canvas: &mut Canvas);
}

/// For each byte, eight bytes that are its bits, the lowest first.
const BYTE_PER_BIT: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// For each byte, how many bits are set in each of its pairs, and in each of its halves.
const BITS_PER_PIXEL: [[[u8; 4]; 256]; 2] = {
    let (mut tables, mut index) = ([[[0; 4]; 256]; 2], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        tables[0][byte][bit / 2] += (byte >> bit & 1) as u8;
        tables[1][byte][bit / 4] += (byte >> bit & 1) as u8;
        index += 1;
    }
    tables
};

/// A [`Picture`] in the making. Draw each cell at most once.
pub struct Canvas {
    viewport: Viewport,
    /// The pixels at scale 0, and otherwise empty.
    states: Vec<u8>,
    /// The pixels beyond it, and otherwise empty.
    densities: Vec<f32>,
    /// The share of a pixel that one cell is.
    share: f32,
}

impl Canvas {
    pub fn new(viewport: Viewport) -> Self {
        let count = viewport.width as usize * viewport.height as usize;
        let (states, densities) = if viewport.scale == 0 { (count, 0) } else { (0, count) };
        let share = 0.25f32.powi(viewport.scale.min(64) as i32).max(f32::MIN_POSITIVE);
        Self { viewport, states: vec![0; states], densities: vec![0.0; densities], share }
    }

    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// Draws up to 64 cells of a row, from the bit planes of their states, the lowest first.
    /// Bit 0 is the cell at `start`.
    pub fn draw_row(&mut self, start: Point, planes: &[u64]) {
        let scale = self.viewport.scale.min(64);
        if scale == 0 {
            return self.draw_states(start, planes);
        }
        let y = i128::from(start.y) >> scale;
        let mut remaining = planes.iter().fold(0, |row, plane| row | plane);
        if scale <= 2 && remaining.count_ones() > 6 {
            return self.draw_crowded_row(start, remaining);
        }
        while remaining != 0 {
            let bit = remaining.trailing_zeros();
            let x = (i128::from(start.x) + i128::from(bit)) >> scale;
            let end = (((x + 1) << scale) - i128::from(start.x)).min(64) as u32;
            let beyond = remaining & u64::MAX.checked_shl(end).unwrap_or(0);
            self.add(x, y, (remaining ^ beyond).count_ones() as f32 * self.share);
            remaining = beyond;
        }
    }

    /// [`Canvas::draw_row`] at scale 0, eight cells at a time.
    fn draw_states(&mut self, start: Point, planes: &[u64]) {
        let Viewport { origin, width, .. } = self.viewport;
        let left = i128::from(start.x) - i128::from(origin.x);
        let Some(row) = self.viewport.index(origin.x.into(), start.y.into()) else { return };
        if planes.iter().all(|&plane| plane == 0) || !(-63..width.into()).contains(&left) {
            return;
        }
        let mut words = [0u64; 8];
        for (depth, plane) in planes.iter().enumerate() {
            for (word, bits) in words.iter_mut().zip(plane.to_le_bytes()) {
                *word |= BYTE_PER_BIT[usize::from(bits)] << depth;
            }
        }
        let states = words.map(u64::to_le_bytes);
        let pixels = &mut self.states[row..][left.max(0) as usize..width as usize];
        for (pixel, state) in
            pixels.iter_mut().zip(&states.as_flattened()[(-left).max(0) as usize..])
        {
            *pixel |= state;
        }
    }

    /// [`Canvas::draw_row`] at scale 1 or 2, eight cells at a time.
    fn draw_crowded_row(&mut self, start: Point, live: u64) {
        let Viewport { origin, width, scale, .. } = self.viewport;
        let left = i128::from(start.x >> scale) - i128::from(origin.x);
        let row = self.viewport.index(origin.x.into(), (start.y >> scale).into());
        let Some(row) = row.filter(|_| (-32..width.into()).contains(&left)) else { return };
        // Shifted so that bit 0 is the first cell of a pixel, the cells take nine bytes.
        let bytes = (u128::from(live) << (start.x & ((1 << scale) - 1))).to_le_bytes();
        let (mut counts, per_byte) = ([0u8; 36], 8 >> scale);
        for (index, &byte) in bytes[..9].iter().enumerate() {
            let sums = &BITS_PER_PIXEL[scale as usize - 1][usize::from(byte)];
            counts[index * per_byte..][..4].copy_from_slice(sums);
        }
        let counts = counts[..9 * per_byte].get((-left).max(0) as usize..).unwrap_or_default();
        let pixels = &mut self.densities[row..][left.max(0) as usize..width as usize];
        for (density, &count) in pixels.iter_mut().zip(counts) {
            *density += f32::from(count) * self.share;
        }
    }

    /// Draws `live` cells that lie in the same pixel as `cell`, at a scale above 0.
    pub fn draw_count(&mut self, cell: Point, live: u64) {
        let scale = self.viewport.scale.min(64);
        self.add(
            i128::from(cell.x) >> scale,
            i128::from(cell.y) >> scale,
            live as f32 * self.share,
        );
    }

    /// Calls `draw` for cells whose coordinates count from `origin`. Says whether it could, which
    /// needs a pixel to start there.
    pub fn draw_moved(&mut self, origin: Point, draw: impl FnOnce(&mut Canvas)) -> bool {
        let Viewport { origin: usual, scale, .. } = self.viewport;
        let moved = |pixel: i64, cell: i64| {
            (cell.trailing_zeros() >= scale).then(|| pixel.checked_sub(cell >> scale.min(63)))?
        };
        let Some((x, y)) = moved(usual.x, origin.x).zip(moved(usual.y, origin.y)) else {
            return false;
        };
        self.viewport.origin = Point::new(x, y);
        draw(self);
        self.viewport.origin = usual;
        true
    }

    pub fn draw_block(&mut self, top_left: Point, block: &Block) {
        let depth = block.planes().len();
        for y in 0..Block::SIDE {
            let planes: [u64; 8] = std::array::from_fn(|plane| block.row(plane, y));
            self.draw_row(top_left.offset(0, y as i64), &planes[..depth]);
        }
    }

    /// Draws a tree whose root, which is above the leaves, has its south-east quarter at `center`.
    pub fn draw_tree<T: Quadtree>(
        &mut self,
        tree: &T,
        root: T::Node,
        mut level: u32,
        center: Point,
    ) {
        // Positions are counted in units so large that everything in view fits an i128.
        let unit = self.viewport.scale.saturating_sub(32);
        if level <= unit {
            if !tree.is_empty(root, level) {
                let pixel = |cell: i64| i128::from(cell) >> self.viewport.scale.min(64);
                self.add(pixel(center.x), pixel(center.y), f32::MIN_POSITIVE);
            }
            return;
        }
        let mut quarters = tree.children(root, level);
        while level - unit > 100 {
            level -= 1;
            quarters = std::array::from_fn(|i| tree.children(quarters[i], level)[3 - i]);
        }
        let corner = |cell: i64| (i128::from(cell) >> unit.min(64)) - (1 << (level - 1 - unit));
        self.draw_quarters(tree, quarters, level - 1, [corner(center.x), corner(center.y)], unit);
    }

    fn draw_quarters<T: Quadtree>(
        &mut self,
        tree: &T,
        quarters: [T::Node; 4],
        level: u32,
        corner: [i128; 2],
        unit: u32,
    ) {
        let Viewport { origin, scale, width, height } = self.viewport;
        let (side, shift) = (1 << (level - unit), scale - unit);
        let is_visible = |start: i128, first: i64, count: u32| {
            (start + side - 1) >> shift >= first.into()
                && start >> shift < i128::from(first) + i128::from(count)
        };
        for (i, node) in (0..).zip(quarters) {
            let (x, y) = (corner[0] + i % 2 * side, corner[1] + i / 2 * side);
            if tree.is_empty(node, level)
                || !is_visible(x, origin.x, width)
                || !is_visible(y, origin.y, height)
            {
                continue;
            }
            if level <= scale {
                // A square that straddles pixels is drawn in the one that holds its center.
                let share = tree.density(node, level) * 0.25f32.powi((scale - level) as i32);
                self.add(
                    (x + side / 2) >> shift,
                    (y + side / 2) >> shift,
                    share.max(f32::MIN_POSITIVE),
                );
            } else if level > T::LEAF_LEVEL {
                self.draw_quarters(tree, tree.children(node, level), level - 1, [x, y], unit);
            } else if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
                tree.draw_leaf(node, Point::new(x, y), self);
            }
        }
    }

    fn add(&mut self, x: i128, y: i128, value: f32) {
        if let Some(density) = self.viewport.index(x, y).and_then(|it| self.densities.get_mut(it)) {
            *density += value;
        }
    }

    pub fn finish(self) -> Picture {
        // This is `ceil`, which on most x86 targets would be a call for each pixel.
        let round_up =
            |level: f32| (level as u8).saturating_add((f32::from(level as u8) < level).into());
        let pixels = match self.viewport.scale {
            0 => self.states,
            _ => self.densities.iter().map(|density| round_up(density * 255.0)).collect(),
        };
        Picture { viewport: self.viewport, pixels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_drawn_whole_is_its_cells_counted_one_by_one() {
        let planes = [0x9e37_79b9_7f4a_7c15_u64, 0xc2b2_ae3d_27d4_eb4f];
        for (scale, left) in (0..4).flat_map(|scale| (-99..99).map(move |left| (scale, left))) {
            let viewport = Viewport { origin: Point::new(-5, -1), scale, width: 21, height: 2 };
            let (mut canvas, mut sums) = (Canvas::new(viewport), [0; 42]);
            canvas.draw_row(Point::new(left, 0), &planes);
            for bit in 0..64 {
                let state = (planes[0] >> bit & 1) + 2 * (planes[1] >> bit & 1);
                if let Some(index) = viewport.index(((left + bit) >> scale).into(), 0) {
                    sums[index] += if scale == 0 { state } else { 255 * state.min(1) };
                }
            }
            let expected = sums.map(|sum| sum.div_ceil(1 << (2 * scale)) as u8);
            assert_eq!(canvas.finish().pixels, expected, "scale {scale}, from {left}");
        }
    }
}
