//! Paints a board in real pixels.
//!
//! A frame may have a million cells, and [`BoardView::dot`] is too slow to ask about each. So each
//! row is first turned into keys, which are equal for cells that look alike, and `dot` is asked
//! once for a key. Small or plain square cells then become one line of pixels that is copied down
//! the row. Other cells are filled span by span, from their sprites.

use super::board_view::{BoardView, Emphasis, UNIQUE_KEY};
use super::sprites::{Coverage, MIN_OUTLINED_HEIGHT, SpriteLayer, sprites};
use crate::graphics::IndexedImage;
use crate::pattern::{Point, Rect};
use crate::rule::CellGrid;
use crate::session::{CellPixels, Lattice};
use crate::theme::{CellShape, Part, Theme, blend};
use crate::tui::surface::colors_of;

/// From this height, cells have a gap between them even without the grid.
const MIN_SPACED_HEIGHT: i64 = 8;
const CACHED_KEYS: usize = 4096;

/// A cell's colors, as indices into the picture's palette.
#[derive(Clone, Copy, Default)]
struct CellColors {
    ground: u8,
    /// The same as the ground for an empty cell.
    figure: u8,
    coverage: Coverage,
}

struct PixelPainter<'a> {
    board_view: &'a BoardView<'a>,
    theme: &'a Theme,
    lattice: Lattice,
    image: IndexedImage,
    /// The colors of the last key that fell in each slot.
    cache: Box<[(u32, CellColors); CACHED_KEYS]>,
    /// The pixels of the view that have a look of their own.
    singled_out: Vec<Point>,
    keys: Vec<u32>,
    row: Vec<CellColors>,
}

pub fn paint_board(board_view: &BoardView, theme: &Theme, cells: CellPixels) -> IndexedImage {
    let view = &board_view.view;
    let (width, height) = cells.of_characters(view.columns, view.rows);
    let desktop = colors_of(theme.ink(Part::Desktop)).1;
    let mut painter = PixelPainter {
        board_view,
        theme,
        lattice: view.lattice(cells),
        image: IndexedImage::filled(width as usize, height as usize, desktop),
        cache: Box::new([(UNIQUE_KEY, CellColors::default()); CACHED_KEYS]),
        singled_out: board_view.singled_out(),
        keys: Vec::new(),
        row: Vec::new(),
    };
    // These must be exact, even if the states then fill the palette.
    for color in <[_; 2]>::from(colors_of(theme.ink(Part::Cursor))) {
        painter.image.index_of(color);
    }
    let Rect { min, max } = board_view.extent();
    let extent = Rect { min: view.offset_of(min), max: view.offset_of(max) };
    painter.paint_frame(extent);
    painter.paint_cells(extent);
    painter.ring_small_cursor();
    painter.image
}

impl PixelPainter<'_> {
    /// Paints the cells within `extent`, which counts from the middle of the view.
    fn paint_cells(&mut self, extent: Rect) {
        let (lattice, shape) = (self.lattice, self.theme.shape);
        let is_outlined = lattice.height >= MIN_OUTLINED_HEIGHT;
        let has_grid = self.board_view.overlays.has_grid && is_outlined;
        let has_lines = has_grid || lattice.height >= MIN_SPACED_HEIGHT;
        let is_shaped = has_lines
            || is_outlined && shape == CellShape::Circle
            || lattice.has_shapes() && lattice.grid != CellGrid::Square;
        let shapes = [0, 1].map(|x| sprites(&lattice, Point::new(x, 0), shape, has_lines));
        let ground = colors_of(self.board_view.cell_ink(self.theme, 0)).1;
        let grid = self.theme.ink(Part::Grid).text.rgb().unwrap_or([128; 3]);
        let grid = has_grid.then(|| self.image.index_of(blend(ground, grid, 0.6)));
        let (right, bottom) = (self.image.width as i64, self.image.height as i64);
        let mut line = Vec::new();
        for y in (lattice.row_at(0) - 1).max(extent.min.y)
            ..=(lattice.row_at(bottom) + 1).min(extent.max.y)
        {
            let first = Point::new((lattice.box_at(0, y).x - 1).max(extent.min.x), y);
            let count = (lattice.box_at(right, y).x + 1).min(extent.max.x) - first.x + 1;
            self.color_row(first, count.max(0) as usize);
            let corner = lattice.corner(first);
            if !is_shaped {
                self.paint_boxes(corner, &mut line);
                continue;
            }
            for (x, colors) in (0..).zip(&self.row) {
                let (left, parity) = (corner.x + x * lattice.width, (first.x + x + y) & 1);
                for span in &shapes[parity as usize][colors.coverage as usize] {
                    let index = match span.layer {
                        SpriteLayer::Line => grid.unwrap_or(colors.ground),
                        SpriteLayer::Ground => colors.ground,
                        SpriteLayer::Figure => colors.figure,
                    };
                    self.image.fill_span(
                        corner.y + span.y,
                        left + span.left,
                        left + span.right,
                        index,
                    );
                }
            }
        }
    }

    /// Sets `row` to the colors of `count` cells from `first` on.
    fn color_row(&mut self, first: Point, count: usize) {
        let first = self.board_view.view.center.offset(first.x, first.y);
        let Self { board_view, theme, image, cache, keys, row, singled_out, .. } = self;
        keys.resize(count, 0);
        row.resize(count, CellColors::default());
        board_view.fill_keys(first, singled_out, keys);
        for (x, (&key, colors)) in keys.iter().zip(row).enumerate() {
            let slot =
                &mut cache[key.wrapping_add((key >> 8).wrapping_mul(263)) as usize % CACHED_KEYS];
            if slot.0 != key || key == UNIQUE_KEY {
                *slot = (key, cell_colors(board_view, theme, first.offset(x as i64, 0), image));
            }
            *colors = slot.1;
        }
    }

    /// Paints `row` as plain rectangles, the first with this top left.
    fn paint_boxes(&mut self, corner: Point, line: &mut Vec<u8>) {
        let Self { image, lattice, row, .. } = self;
        line.clear();
        match lattice.width as usize {
            1 => line.extend(row.iter().map(|colors| colors.figure)),
            2 => line.extend(row.iter().flat_map(|colors| [colors.figure; 2])),
            width => row.iter().for_each(|colors| line.resize(line.len() + width, colors.figure)),
        }
        let (left, right) =
            (corner.x.max(0), (corner.x + line.len() as i64).min(image.width as i64));
        if left >= right {
            return;
        }
        let shown = &line[(left - corner.x) as usize..(right - corner.x) as usize];
        for y in corner.y.max(0)..(corner.y + lattice.height).min(image.height as i64) {
            let start = y as usize * image.width + left as usize;
            image.pixels[start..start + shown.len()].copy_from_slice(shown);
        }
    }

    /// Draws a line round the board, which slants as the rows of hexagons do.
    fn paint_frame(&mut self, extent: Rect) {
        let Lattice { grid, width, height, anchor, .. } = self.lattice;
        let index = self.image.index_of(colors_of(self.theme.ink(Part::Frame)).0);
        let (beside, above) = match grid {
            CellGrid::Square => (2, 2),
            CellGrid::Hexagonal => (2 + width / 4, 2 + height / 5),
            CellGrid::Triangular => (2 + width / 2, 2),
        };
        let top = anchor.y + extent.min.y * height - above;
        let bottom = anchor.y + (extent.max.y + 1) * height + above - 1;
        for y in top.max(0)..=bottom.min(self.image.height as i64) {
            let slant = ((y - anchor.y - height / 2) * width).div_euclid(2 * height);
            let origin = anchor.x - if grid == CellGrid::Hexagonal { slant } else { 0 };
            let left = origin + extent.min.x * width - beside;
            let right = origin + (extent.max.x + 1) * width + beside;
            let thickness = if y == top || y == bottom { right - left } else { 1 };
            self.image.fill_span(y, left, left + thickness, index);
            self.image.fill_span(y, right - 1, right, index);
        }
    }

    /// Draws a box round a cursor that is too small to be found by its color.
    fn ring_small_cursor(&mut self) {
        const MARGIN: i64 = 4;
        let Lattice { width, height, .. } = self.lattice;
        let cursor = self.board_view.overlays.cursor.filter(|_| height < MIN_SPACED_HEIGHT);
        let Some(cursor) = cursor else { return };
        let corner = self.lattice.corner(self.board_view.view.offset_of(cursor));
        let index = self.image.index_of(colors_of(self.theme.ink(Part::Cursor)).1);
        let (left, right) = (corner.x - MARGIN, corner.x + width + MARGIN);
        for y in -MARGIN..height + MARGIN {
            let is_level = y < 2 - MARGIN || y >= height + MARGIN - 2;
            self.image.fill_span(
                corner.y + y,
                left,
                if is_level { right } else { left + 2 },
                index,
            );
            self.image.fill_span(corner.y + y, right - 2, right, index);
        }
    }
}

#[cold]
fn cell_colors(
    board_view: &BoardView,
    theme: &Theme,
    pixel: Point,
    image: &mut IndexedImage,
) -> CellColors {
    let dot = board_view.dot(theme, pixel);
    let (text, background) = colors_of(dot.ink);
    let ground = image.index_of(background);
    if dot.value == 0 {
        return CellColors { ground, figure: ground, coverage: Coverage::Empty };
    }
    let coverage = if dot.emphasis == Emphasis::None { Coverage::Full } else { Coverage::Inset };
    CellColors { ground, figure: image.index_of(text), coverage }
}
