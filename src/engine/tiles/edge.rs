//! Tiles at an edge of the board, whose windows are pieced together from wherever it leads.

use super::geometry::{CORE, MARGIN, corner, locate};
use super::plane::{TilePlane, fold_core};
use crate::engine::kernel::Vector;
use crate::engine::window::{MAX_PLANES, SIDE, Square, WindowRule, Windows};
use crate::pattern::{Board, Point};

/// The last column or row of a window that is the tile's own.
const LAST_OWN: i64 = (MARGIN + CORE - 1) as i64;

/// A rectangle of one tile's cells, and where it goes in another's window.
#[derive(Clone, Copy)]
struct WindowPiece {
    source: Point,
    from: [u8; 2],
    to: [u8; 2],
    width: u8,
    height: u8,
}

/// How to assemble the window of a tile that is at an edge of the board.
pub struct EdgeTile {
    pieces: Vec<WindowPiece>,
    /// The cells of the window that are not beyond a dead edge.
    open: Square,
    /// The tile's own cells that are on the board.
    core: TilePlane,
}

/// The most generations in one visit. A twisted edge mirrors the cells beyond it, which then
/// would have to obey a mirrored rule, so it is crossed anew in each generation.
pub fn longest_stride(board: &Board) -> u32 {
    if board.is_twisted() { 1 } else { MARGIN as u32 }
}

impl EdgeTile {
    /// `None` if the tile's whole window is on the board.
    pub fn new(board: &Board, place: Point) -> Option<Self> {
        let (area, margin) = (board.area(), MARGIN as i64);
        let origin = corner(place).offset(-margin, -margin);
        let last = SIDE as i64 - 1;
        if area.contains(origin) && area.contains(origin.offset(last, last)) {
            return None;
        }
        let own = |first: i64, last: i64| last.saturating_sub(first).min(LAST_OWN) as usize;
        let (right, bottom) = (own(origin.x, area.max.x), own(origin.y, area.max.y));
        let reach = longest_stride(board) as usize;
        let mut edge =
            Self { pieces: Vec::new(), open: Square::default(), core: TilePlane::default() };
        for y in MARGIN - reach..=bottom + reach {
            let mut row: Vec<WindowPiece> = Vec::new();
            for x in MARGIN - reach..=right + reach {
                let Some(cell) = board.resolve(origin.offset(x as i64, y as i64)) else { continue };
                edge.open.flip(y, 1 << x);
                if (MARGIN..=right).contains(&x) && (MARGIN..=bottom).contains(&y) {
                    edge.core.flip(y, 1 << x);
                }
                let (source, from_x, from_y) = locate(cell);
                let (from, to) = ([from_x as u8, from_y as u8], [x as u8, y as u8]);
                let piece = WindowPiece { source, from, to, width: 1, height: 1 };
                match row.last_mut() {
                    Some(last) if last.leads_to(&piece, [last.width, 0]) => last.width += 1,
                    _ => row.push(piece),
                }
            }
            for piece in row {
                let fits = |up: &&mut WindowPiece| {
                    up.width == piece.width && up.leads_to(&piece, [0, up.height])
                };
                match edge.pieces.iter_mut().find(fits) {
                    Some(above) => above.height += 1,
                    None => edge.pieces.push(piece),
                }
            }
        }
        Some(edge)
    }

    pub fn bytes(&self) -> usize {
        2 * (size_of::<Self>() + size_of_val(&self.pieces[..]))
    }

    /// The places of the tiles that its window shows.
    pub fn sources(&self) -> Vec<Point> {
        self.pieces.iter().map(|piece| piece.source).collect()
    }

    /// Assembles and advances the window, and writes the tile's own cells to `next`. `tile_at` gives
    /// the bit planes of the tile at a place.
    pub fn step<'a>(
        &self,
        tile_at: impl Fn(Point) -> &'a [TilePlane],
        rule: &mut WindowRule,
        next: &mut [TilePlane],
        generations: u32,
        phase: usize,
    ) {
        let window = &mut [Square::default(); MAX_PLANES][..next.len()];
        for piece in &self.pieces {
            let ([from_x, from_y], [to_x, to_y]) = (piece.from, piece.to);
            for (target, source) in window.iter_mut().zip(tile_at(piece.source)) {
                for y in 0..piece.height {
                    let bits = source.row((from_y + y).into()) >> from_x & ((1 << piece.width) - 1);
                    target.flip((to_y + y).into(), bits << to_x);
                }
            }
        }
        for generation in phase..phase + generations as usize {
            rule.step(Masked { window, edge: self, next }, 1, generation % 2);
        }
    }
}

impl WindowPiece {
    /// Whether `next` lies this far along from this piece, in both the source and the window.
    fn leads_to(&self, next: &WindowPiece, by: [u8; 2]) -> bool {
        let moved = |at: [u8; 2]| [at[0] + by[0], at[1] + by[1]];
        self.source == next.source && moved(self.from) == next.from && moved(self.to) == next.to
    }
}

/// One window, in which nothing is born beyond a dead edge.
struct Masked<'a> {
    window: &'a mut [Square],
    edge: &'a EdgeTile,
    /// The tile's own cells, after the step.
    next: &'a mut [TilePlane],
}

impl Windows for Masked<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, _index: usize, plane: usize) -> [V; 4] {
        self.window[plane].load()
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, _index: usize, plane: usize, [a, b, c, d]: [V; 4]) {
        let open = self.edge.open.load::<V>();
        let (own, core) = (fold_core([a, b, c, d]), self.edge.core.load::<V>());
        self.next[plane] = TilePlane::of([own[0] & core[0], own[1] & core[1], own[2] & core[2]]);
        self.window[plane] = Square::of([a & open[0], b & open[1], c & open[2], d & open[3]]);
    }
}
