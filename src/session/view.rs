//! Which part of the board is on screen, and how large its cells are.

use num_bigint::BigInt;

use crate::pattern::{Board, Bounds, Point, Rect, Viewport};

/// From the largest cells outward. Beyond [`Zoom::BRAILLE`], each level halves the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub u32);

impl Zoom {
    /// Four columns by two rows, within grid lines.
    pub const RULED: Zoom = Zoom(0);
    pub const WIDE: Zoom = Zoom(1);
    pub const NARROW: Zoom = Zoom(2);
    pub const HALF: Zoom = Zoom(3);
    pub const BRAILLE: Zoom = Zoom(4);
    pub const FURTHEST: Zoom = Zoom(1 << 20);

    /// A pixel is a square of 2^scale cells a side.
    pub fn scale(self) -> u32 {
        self.0.saturating_sub(Self::BRAILLE.0)
    }

    /// The columns and rows that a pixel takes.
    pub fn characters_per_pixel(self) -> (i64, i64) {
        match self {
            Self::RULED => (4, 2),
            Self::WIDE => (2, 1),
            _ => (1, 1),
        }
    }

    /// The pixels across and down one character.
    pub fn pixels_per_character(self) -> (i64, i64) {
        match self {
            Self::RULED | Self::WIDE | Self::NARROW => (1, 1),
            Self::HALF => (1, 2),
            _ => (2, 4),
        }
    }

    /// Whether a character shows just one cell, so that a click can name it.
    pub fn is_editable(self) -> bool {
        self <= Self::NARROW
    }

    pub fn pixel_of(self, cell: Point) -> Point {
        let shift = self.scale().min(63);
        Point::new(cell.x >> shift, cell.y >> shift)
    }

    /// The pixel at another level that has this one's top left, if it has 64-bit coordinates.
    pub fn rescaled(self, pixel: Point, other: Zoom) -> Option<Point> {
        let rescale = |pixel: i64| match other.scale().checked_sub(self.scale()) {
            Some(out) => Some(pixel >> out.min(63)),
            None => i64::try_from(BigInt::from(pixel) << (self.scale() - other.scale())).ok(),
        };
        Some(Point::new(rescale(pixel.x)?, rescale(pixel.y)?))
    }

    /// The cell at the middle of a pixel, if it has 64-bit coordinates.
    pub fn cell_of(self, pixel: Point) -> Option<Point> {
        let side = 1i64.checked_shl(self.scale()).filter(|&side| side > 0)?;
        let middle = |pixel: i64| pixel.checked_mul(side)?.checked_add(side / 2);
        Some(Point::new(middle(pixel.x)?, middle(pixel.y)?))
    }
}

/// A character of the board's part of the screen, from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub column: i64,
    pub row: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub zoom: Zoom,
    /// The pixel in the middle.
    pub center: Point,
    /// Whether the view follows the size of the screen, to show the whole of a finite board. On
    /// an endless board, it asks to be fitted once to the pattern.
    pub is_whole: bool,
    pub columns: u16,
    pub rows: u16,
}

/// Tells the views of one game apart, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ViewId(pub usize);

/// What a view has of its own, while another view of its game is the active one.
#[derive(Clone, Copy, Debug)]
pub struct InactiveView {
    pub view: View,
    pub cursor: Point,
    pub follows: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { zoom: Zoom::NARROW, center: Point::ORIGIN, is_whole: true, columns: 0, rows: 0 }
    }
}

impl View {
    /// How many pixels are wholly in view, across and down.
    pub fn pixels(&self) -> (i64, i64) {
        let (wide, high) = self.zoom.characters_per_pixel();
        let (across, down) = self.zoom.pixels_per_character();
        let last_line = u16::from(self.zoom == Zoom::RULED);
        let count = |characters: u16| i64::from(characters.saturating_sub(last_line));
        ((count(self.columns) * across / wide).max(1), (count(self.rows) * down / high).max(1))
    }

    pub fn origin(&self) -> Point {
        let (across, down) = self.pixels();
        self.center.offset(-across / 2, -down / 2)
    }

    /// What to draw: the view, with a margin so that a small pan needs no new picture.
    pub fn viewport(&self) -> Viewport {
        const MARGIN: i64 = 8;
        let (across, down) = self.pixels();
        Viewport {
            origin: self.origin().offset(-MARGIN, -MARGIN),
            scale: self.zoom.scale(),
            width: (across + 2 * MARGIN) as u32,
            height: (down + 2 * MARGIN) as u32,
        }
    }

    /// The first pixel of a character.
    pub fn pixel_at(&self, spot: Spot) -> Point {
        let (wide, high) = self.zoom.characters_per_pixel();
        let (across, down) = self.zoom.pixels_per_character();
        self.origin()
            .offset((spot.column * across).div_euclid(wide), (spot.row * down).div_euclid(high))
    }

    /// The first character of a pixel. One far out of view is brought nearer, though not into it.
    pub fn spot_of(&self, pixel: Point) -> Spot {
        let (wide, high) = self.zoom.characters_per_pixel();
        let (across, down) = self.zoom.pixels_per_character();
        let from = |pixel: i64, origin: i64| pixel.saturating_sub(origin).clamp(-1 << 24, 1 << 24);
        let origin = self.origin();
        Spot {
            column: (from(pixel.x, origin.x) * wide).div_euclid(across),
            row: (from(pixel.y, origin.y) * high).div_euclid(down),
        }
    }

    /// Shows all of `bounds`, with cells as large as they can be, up to `largest`.
    pub fn fit(&mut self, bounds: &Bounds, largest: Zoom) {
        let longest = bounds.width.bits().max(bounds.height.bits());
        let farthest = bounds.x.bits().max(bounds.y.bits());
        // No screen has 2^20 pixels a side, and a center has 64 bits, so nearer levels cannot do.
        let first = longest.saturating_sub(20).max(farthest.saturating_sub(64));
        for level in (largest.0.max(first as u32)..=Zoom::FURTHEST.0).map(Zoom) {
            self.zoom = level;
            if self.center_on(bounds) {
                return;
            }
        }
    }

    /// Keeps `bounds` in view as they move and grow, without ever zooming in.
    pub fn follow(&mut self, bounds: &Bounds) {
        let (origin, (across, down)) = (self.origin(), self.pixels());
        let shows = |(first, last): (BigInt, BigInt), origin: i64, count: i64| {
            first >= origin.into() && last < origin.saturating_add(count).into()
        };
        let [columns, rows] = self.spans(bounds);
        if !shows(columns, origin.x, across) || !shows(rows, origin.y, down) {
            self.fit(bounds, self.zoom);
        }
    }

    /// Goes to another level, keeping what is at `anchor` there.
    pub fn zoom_to(&mut self, zoom: Zoom, anchor: Spot) {
        // Cells further out than 64 bits can be seen only from afar.
        if let Some(pixel) = self.zoom.rescaled(self.pixel_at(anchor), zoom) {
            self.zoom = zoom;
            self.put(pixel, anchor);
        }
    }

    /// Moves the view so that `pixel` is at `anchor`.
    pub fn put(&mut self, pixel: Point, anchor: Spot) {
        self.center = Point::ORIGIN;
        let from_center = self.pixel_at(anchor);
        self.center = pixel.offset(-from_center.x, -from_center.y);
        self.is_whole = false;
    }

    /// Scrolls as little as will bring `pixel` into view.
    pub fn reveal(&mut self, pixel: Point) {
        let (origin, (across, down)) = (self.origin(), self.pixels());
        let beyond = |pixel: i64, first: i64, count: i64| {
            pixel.saturating_sub(pixel.clamp(first, first.saturating_add(count - 1)))
        };
        self.center =
            self.center.offset(beyond(pixel.x, origin.x, across), beyond(pixel.y, origin.y, down));
    }

    /// Centers the board along a side where it all fits, and elsewhere keeps the view on it.
    pub fn keep_on(&mut self, board: &Board) {
        let last = self.zoom.pixel_of(board.area().max);
        let (across, down) = self.pixels();
        let keep = |center: i64, side: Option<u32>, last: i64, count: i64| match side {
            None => center,
            Some(_) if last < count => (last + 1) / 2,
            Some(_) => center.clamp(count / 2, last + 1 - (count - count / 2)),
        };
        self.center = Point::new(
            keep(self.center.x, board.width, last.x, across),
            keep(self.center.y, board.height, last.y, down),
        );
    }

    pub fn middle(&self) -> Spot {
        self.spot_of(self.center)
    }

    /// Whether a cell is wholly in view.
    pub fn shows(&self, cell: Point) -> bool {
        let (across, down) = self.pixels();
        Rect { min: self.origin(), max: self.origin().offset(across - 1, down - 1) }
            .contains(self.zoom.pixel_of(cell))
    }

    /// Centers the view on `bounds`, if they fit at this level.
    fn center_on(&mut self, bounds: &Bounds) -> bool {
        let (across, down) = self.pixels();
        let middle = |(first, last): (BigInt, BigInt), room: i64| {
            let count =
                i64::try_from(last - &first + 1).ok().filter(|&count| count <= room.max(2))?;
            i64::try_from(first + count / 2).ok()
        };
        let [columns, rows] = self.spans(bounds);
        let center = middle(columns, across).zip(middle(rows, down));
        center.inspect(|&(x, y)| self.center = Point::new(x, y)).is_some()
    }

    /// The first and last pixels of `bounds`, across and down.
    fn spans(&self, bounds: &Bounds) -> [(BigInt, BigInt); 2] {
        let scale = self.zoom.scale();
        [(&bounds.x, &bounds.width), (&bounds.y, &bounds.height)].map(|(first, length)| {
            (first >> scale, (first + BigInt::from(length.clone()) - 1) >> scale)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Count;

    fn fitted(columns: u16, rows: u16, bounds: &Bounds) -> View {
        let mut view = View { columns, rows, ..View::default() };
        view.fit(bounds, Zoom::WIDE);
        view
    }

    #[test]
    fn the_classic_board_gets_the_largest_cells_that_show_all_of_it() {
        let classic = Board::CLASSIC.area();
        for (columns, rows, zoom) in [
            (80, 24, Zoom::NARROW),
            (80, 22, Zoom::HALF),
            (160, 30, Zoom::WIDE),
            (40, 10, Zoom::BRAILLE),
            (20, 10, Zoom(5)),
        ] {
            let view = fitted(columns, rows, &classic.into());
            assert_eq!(view.zoom, zoom);
            assert!(view.shows(classic.min) && view.shows(classic.max));
        }
    }

    #[test]
    fn bounds_beyond_64_bits_are_fitted_and_cannot_be_zoomed_past() {
        let side = Count::from(1u8) << 200u32;
        let mut view = fitted(
            80,
            25,
            &Bounds { x: side.clone().into(), y: 0.into(), width: side.clone(), height: side },
        );
        assert_eq!(view.zoom.scale(), 194);
        view.zoom_to(Zoom::NARROW, view.middle());
        assert_eq!(view.zoom.scale(), 194);
    }

    #[test]
    fn zooming_in_keeps_the_cell_under_the_pointer() {
        let mut view = fitted(80, 12, &Board::CLASSIC.area().into());
        let pointer = Spot { column: 17, row: 9 };
        view.zoom_to(Zoom::NARROW, pointer);
        assert_eq!(view.pixel_at(pointer), Point::new(17, 18));
    }
}
