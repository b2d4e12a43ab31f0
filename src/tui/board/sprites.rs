//! The shape of one cell in real pixels, as spans that can be filled quickly.

use crate::pattern::Point;
use crate::rule::CellGrid;
use crate::session::Lattice;
use crate::theme::CellShape;

/// Smaller cells have no line or gap between them, and are not round.
pub const MIN_OUTLINED_HEIGHT: i64 = 5;

/// Which of a cell's colors a pixel takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpriteLayer {
    /// The grid line, or the gap between two cells.
    Line,
    Ground,
    Figure,
}

/// How much of a cell has the color of its state.
#[derive(Clone, Copy, Default)]
pub enum Coverage {
    #[default]
    Empty,
    Full,
    /// With a margin, in which the ground of a cursor or a selection shows.
    Inset,
}

/// Pixels of one row, counted from the top left of the cell's box.
pub struct SpriteSpan {
    pub y: i64,
    pub left: i64,
    pub right: i64,
    pub layer: SpriteLayer,
}

/// The spans for each [`Coverage`] of a cell.
pub fn sprites(
    lattice: &Lattice,
    cell: Point,
    shape: CellShape,
    has_lines: bool,
) -> [Vec<SpriteSpan>; 3] {
    let (corner, Lattice { width, height, .. }) = (lattice.corner(cell), *lattice);
    // Hexagons reach a little above and below their boxes, and triangles to the sides.
    let (beside, above) = match lattice.grid {
        CellGrid::Square => (0, 0),
        CellGrid::Hexagonal => (0, height / 3 + 1),
        CellGrid::Triangular => (width / 2 + 1, 0),
    };
    let (columns, rows) = (-beside..width + beside, -above..height + above);
    let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| corner.offset(x, y)));
    let inside = Vec::from_iter(pixels.map(|pixel| lattice.cell_at(pixel) == cell));
    let is_inside = |pixel: Point| {
        let (x, y) = (pixel.x - corner.x, pixel.y - corner.y);
        columns.contains(&x)
            && rows.contains(&y)
            && inside[((y + above) * (width + 2 * beside) + x + beside) as usize]
    };
    let is_body = |pixel: Point| {
        is_inside(pixel)
            && (!has_lines || is_inside(pixel.offset(1, 0)) && is_inside(pixel.offset(0, 1)))
    };
    let is_round = shape == CellShape::Circle
        && lattice.grid != CellGrid::Triangular
        && height >= MIN_OUTLINED_HEIGHT;
    let is_figure = |pixel: Point, coverage: Coverage| match coverage {
        Coverage::Empty => false,
        _ if is_round => {
            let (across, down) = lattice.offset_in(cell, pixel);
            let (line, side) = (i64::from(has_lines), width.min(height));
            (across + line).pow(2) + (down + line).pow(2) <= (side - line - side / 8).pow(2)
        }
        Coverage::Full => true,
        Coverage::Inset => {
            let margin = (height + 2) / 8;
            let around = [(margin, 0), (-margin, 0), (0, margin), (0, -margin)];
            around.into_iter().all(|(x, y)| is_body(pixel.offset(x, y)))
        }
    };
    [Coverage::Empty, Coverage::Full, Coverage::Inset].map(|coverage| {
        let mut spans: Vec<SpriteSpan> = Vec::new();
        for y in rows.clone() {
            for x in columns.clone().filter(|&x| is_inside(corner.offset(x, y))) {
                let layer = match corner.offset(x, y) {
                    pixel if !is_body(pixel) => SpriteLayer::Line,
                    pixel if is_figure(pixel, coverage) => SpriteLayer::Figure,
                    _ => SpriteLayer::Ground,
                };
                match spans.last_mut() {
                    Some(last) if (last.y, last.right, last.layer) == (y, x, layer) => {
                        last.right += 1
                    }
                    _ => spans.push(SpriteSpan { y, left: x, right: x + 1, layer }),
                }
            }
        }
        spans
    })
}
