//! Which part of the board is on screen, and how large its cells are.

use num_bigint::BigInt;

use super::cell_pixels::CellPixels;
use super::lattice::Lattice;
use crate::pattern::{Board, Bounds, Point, Rect, Viewport};
use crate::rule::CellGrid;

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
    /// The size of the cells, if they are drawn in real pixels.
    pub cell_pixels: Option<CellPixels>,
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
        Self {
            zoom: Zoom::NARROW,
            center: Point::ORIGIN,
            is_whole: true,
            columns: 0,
            rows: 0,
            cell_pixels: None,
        }
    }
}

impl View {
    /// The zoom as scripts and sessions count it. In text, that is `zoom` itself.
    pub fn level(&self) -> Zoom {
        Zoom(self.zoom.0 + self.cell_pixels.map_or(0, |cells| cells.halvings))
    }

    /// Changes the size of the cells, and leaves it to the caller to move `center`.
    pub fn set_level(&mut self, level: Zoom) {
        self.cell_pixels = self.cell_pixels.map(|cells| cells.at_level(level.0));
        self.zoom = Zoom(level.0 - self.cell_pixels.map_or(0, |cells| cells.halvings));
    }

    /// The same level and place, in real pixels or else in text.
    pub fn drawn_in(self, cell_pixels: Option<CellPixels>) -> View {
        let kind = |cells: CellPixels| (cells.character, cells.grid);
        if cell_pixels.map(kind) == self.cell_pixels.map(kind) {
            return self;
        }
        let mut view = View { cell_pixels, ..self };
        view.set_level(self.level());
        match self.zoom.rescaled(self.center, view.zoom) {
            Some(center) => view.center = center,
            // The place has no 64-bit coordinates from so near.
            None => view.set_level(Zoom(view.level().0 + self.zoom.0 - view.zoom.0)),
        }
        view
    }

    /// Where the view's pixels lie in its picture.
    pub fn lattice(&self, cells: CellPixels) -> Lattice {
        let (lattice, (across, down)) = (cells.lattice(), self.pixels());
        let (width, height) = cells.of_characters(self.columns, self.rows);
        let start = |room: i64, count: i64, side: i64| (room - count * side) / 2 + count / 2 * side;
        Lattice {
            anchor: Point::new(
                start(width, across, lattice.width),
                start(height, down, lattice.height),
            ),
            is_odd: (self.center.x ^ self.center.y) & 1 == 1,
            ..lattice
        }
    }

    /// How far a pixel is from the middle. One far out of view is brought nearer, but not into it.
    pub fn offset_of(&self, pixel: Point) -> Point {
        let from =
            |pixel: i64, center: i64, limit: i64| pixel.saturating_sub(center).clamp(-limit, limit);
        Point::new(from(pixel.x, self.center.x, 1 << 24), from(pixel.y, self.center.y, 1 << 20))
    }

    /// Whether a click can name each cell, with a mouse that is reported to the pixel or not.
    pub fn is_editable(&self, has_pixel_mouse: bool) -> bool {
        match self.cell_pixels {
            None => self.zoom.is_editable(),
            Some(cells) if has_pixel_mouse => cells.lattice().has_shapes(),
            Some(cells) => {
                self.zoom <= Zoom::WIDE
                    || cells.height >= cells.character.height.max(2 * cells.character.width)
            }
        }
    }

    /// How far to the left a row lies, in the view's pixels, for being so far below another.
    fn shear(&self, down: i64) -> i64 {
        if self.cell_pixels.is_some_and(|cells| cells.grid == CellGrid::Hexagonal) {
            down / 2
        } else {
            0
        }
    }

    /// How many pixels are wholly in view, across and down.
    pub fn pixels(&self) -> (i64, i64) {
        if let Some(cells) = self.cell_pixels {
            let (lattice, (width, height)) =
                (cells.lattice(), cells.of_characters(self.columns, self.rows));
            let overhang = i64::from(cells.grid != CellGrid::Square);
            return ((width / lattice.width - overhang).max(1), (height / lattice.height).max(1));
        }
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
        let beside = MARGIN + self.shear(down / 2);
        Viewport {
            origin: self.origin().offset(-beside, -MARGIN),
            scale: self.zoom.scale(),
            width: (across + 2 * beside) as u32,
            height: (down + 2 * MARGIN) as u32,
        }
    }

    /// The first pixel of a character, or in a picture, the one at its middle.
    pub fn pixel_at(&self, spot: Spot) -> Point {
        self.pixel_under(spot, None)
    }

    /// The same, or in a picture the one at so many screen pixels across and down the character.
    pub fn pixel_under(&self, spot: Spot, within: Option<(u16, u16)>) -> Point {
        if let Some(cells) = self.cell_pixels {
            let (width, height) = cells.of_characters(1, 1);
            let (x, y) = within.map_or((width / 2, height / 2), |(x, y)| (x.into(), y.into()));
            let place = Point::new(spot.column * width + x, spot.row * height + y);
            let offset = self.lattice(cells).cell_at(place);
            return self.center.offset(offset.x, offset.y);
        }
        let (wide, high) = self.zoom.characters_per_pixel();
        let (across, down) = self.zoom.pixels_per_character();
        self.origin()
            .offset((spot.column * across).div_euclid(wide), (spot.row * down).div_euclid(high))
    }

    /// The first character of a pixel. One far out of view is brought nearer, though not into it.
    pub fn spot_of(&self, pixel: Point) -> Spot {
        if let Some(cells) = self.cell_pixels {
            let (lattice, (width, height)) = (self.lattice(cells), cells.of_characters(1, 1));
            let middle =
                lattice.corner(self.offset_of(pixel)).offset(lattice.width / 2, lattice.height / 2);
            return Spot { column: middle.x.div_euclid(width), row: middle.y.div_euclid(height) };
        }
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
            self.set_level(level);
            if self.center_on(bounds) {
                return;
            }
        }
    }

    /// Makes real pixels' cells as large as still shows `bounds`, short of the next level's.
    pub fn fill_with(&mut self, bounds: &Bounds, largest: Zoom) {
        let Some(cells) = self.cell_pixels.filter(|_| self.level() > largest) else { return };
        for height in cells.height + 1..cells.at_level(self.level().0 - 1).height {
            let mut larger = View { cell_pixels: Some(CellPixels { height, ..cells }), ..*self };
            if larger.center_on(bounds) {
                *self = larger;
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
        let is_shown = match bounds.rect().filter(|_| self.shear(down) > 0) {
            Some(Rect { min, max }) => {
                self.shows(Point::new(max.x, min.y)) && self.shows(Point::new(min.x, max.y))
            }
            None => shows(columns, origin.x, across) && shows(rows, origin.y, down),
        };
        if !is_shown {
            self.fit(bounds, self.level());
        }
    }

    /// Goes to another level, keeping what is at `anchor` there.
    pub fn zoom_to(&mut self, level: Zoom, anchor: Spot) {
        let mut zoomed = *self;
        zoomed.set_level(level);
        // Cells further out than 64 bits can be seen only from afar.
        if let Some(pixel) = self.zoom.rescaled(self.pixel_at(anchor), zoomed.zoom) {
            *self = zoomed;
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
        let downward = beyond(pixel.y, origin.y, down);
        let rightward = beyond(self.unsheared(pixel).x, origin.x, across);
        self.center = self.center.offset(rightward.saturating_add(self.shear(downward)), downward);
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
        // The corners of a board of hexagons can be reached only from beyond its sides.
        let has_room = last.x.saturating_add(self.shear(last.y)) < across;
        let across = if self.shear(down) > 0 && !has_room { 1 } else { across };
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
            .contains(self.unsheared(self.zoom.pixel_of(cell)))
    }

    /// Where a pixel would have to be, to appear at the same place if the rows were not sheared.
    fn unsheared(&self, pixel: Point) -> Point {
        pixel.offset(-self.shear(pixel.y.saturating_sub(self.center.y)), 0)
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
        let height = i64::try_from(&rows.1 - &rows.0).unwrap_or(i64::MAX);
        let center =
            middle(columns, across - self.shear(height.saturating_add(3))).zip(middle(rows, down));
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
