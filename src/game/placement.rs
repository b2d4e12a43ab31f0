//! Lays cells and areas onto a board: across a torus's seams, and within dead edges.

use num_bigint::BigInt;

use super::GameError;
use crate::pattern::{Board, Bounds, Cells, Count, Edges, Point, Rect};

/// What to do with cells that a new board or rule has no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Refuse,
    Drop,
}

/// A part of an area that lies on the board without crossing a seam.
pub(super) struct Piece {
    /// In the area's own coordinates.
    pub source: Rect,
    pub target: Rect,
}

impl Piece {
    /// The cells within `source`, moved onto the board.
    pub(super) fn carry(&self, cells: &Cells) -> Cells {
        carry(cells, self.source, self.target)
    }
}

fn carry(cells: &Cells, from: Rect, to: Rect) -> Cells {
    if from == to {
        return cells.cropped(from);
    }
    // A wrapped side is short, so a centered piece of it can be shifted without overflow.
    let part = cells.cropped(from).centered_on(from.min);
    let (root, level, _) = part.tree();
    Cells::from_tree(root.clone(), level, to.min)
}

/// Cuts an area at the seams. What lies past a dead or twisted edge is left out, and so is what
/// would go round a torus more than once.
pub(super) fn pieces(area: Rect, board: &Board) -> Vec<Piece> {
    if !matches!(board.edges, Edges::Wrapped { .. }) {
        let inside = area.intersection(&board.area());
        return inside.map(|source| Piece { source, target: source }).into_iter().collect();
    }
    let once_round = |first: i64, side: Option<u32>| {
        side.map_or(i64::MAX, |side| first.saturating_add(i64::from(side) - 1))
    };
    let limit =
        Point::new(once_round(area.min.x, board.width), once_round(area.min.y, board.height));
    let mut remaining: Vec<Rect> =
        area.intersection(&Rect { min: area.min, max: limit }).into_iter().collect();
    let mut pieces = Vec::new();
    while let Some(rest) = remaining.pop() {
        let Some(target) = board.resolve(rest.min) else { continue };
        let reach =
            |source: i64, target: i64, last: i64, side: Option<u32>| match side.map(i64::from) {
                Some(side) => {
                    last.min(source.saturating_add(side - 1 - target.max(source.rem_euclid(side))))
                }
                None => last,
            };
        let max = Point::new(
            reach(rest.min.x, target.x, rest.max.x, board.width),
            reach(rest.min.y, target.y, rest.max.y, board.height),
        );
        let end = |target: i64, first: i64, last: i64| {
            target.saturating_add_unsigned(last.abs_diff(first))
        };
        let target_max =
            Point::new(end(target.x, rest.min.x, max.x), end(target.y, rest.min.y, max.y));
        pieces.push(Piece {
            source: Rect { min: rest.min, max },
            target: Rect { min: target, max: target_max },
        });
        if max.x < rest.max.x {
            remaining.push(Rect {
                min: Point::new(max.x + 1, rest.min.y),
                max: Point::new(rest.max.x, max.y),
            });
        }
        if max.y < rest.max.y {
            remaining.push(Rect { min: Point::new(rest.min.x, max.y + 1), max: rest.max });
        }
    }
    pieces
}

/// The cells that an area shows, in the area's coordinates, so unfolded across any seam.
pub fn capture(cells: &Cells, area: Rect, board: &Board) -> Cells {
    let parts =
        pieces(area, board).into_iter().map(|piece| carry(cells, piece.target, piece.source));
    parts.fold(Cells::default(), |all, part| all.overlaid(&part))
}

pub(super) fn clear(cells: &Cells, area: Rect, board: &Board) -> Cells {
    pieces(area, board).iter().fold(cells.clone(), |cells, piece| cells.cleared(piece.target))
}

/// Wraps cells onto the board, where they must all find a place.
pub(super) fn fold(cells: &Cells, board: &Board) -> Result<Cells, GameError> {
    if board.holds(cells) {
        return Ok(cells.clone());
    }
    board.fit(cells)?;
    match (cells.rect(), board.edges) {
        (Some(_), Edges::Wrapped { .. }) => Ok(landing(cells, board)),
        _ => Err(GameError::Overhang { board: *board }),
    }
}

/// Where those of the cells that find a place on the board would land.
pub fn landing(cells: &Cells, board: &Board) -> Cells {
    let parts = pieces(cells.rect().unwrap_or(Rect::ALL), board)
        .into_iter()
        .map(|piece| piece.carry(cells));
    parts.fold(Cells::default(), |all, part| all.overlaid(&part))
}

/// The parts of the board that an area covers.
pub fn covered(area: Rect, board: &Board) -> Vec<Rect> {
    pieces(area, board).into_iter().map(|piece| piece.target).collect()
}

/// Cells for a new board: where they are if they lie on it, else centered.
pub fn fit(cells: &Cells, board: &Board, excess: Excess) -> Result<Cells, GameError> {
    match (board.fit(cells), cells.bounds()) {
        (Err(_), Some(Bounds { x, y, width, height })) if excess == Excess::Drop => {
            let shift = |side: Option<u32>, start: BigInt, length: Count| {
                side.map_or(BigInt::ZERO, |side| side / 2 - start - BigInt::from(length / 2u8))
            };
            let (dx, dy) = (shift(board.width, x, width), shift(board.height, y, height));
            Ok(cells.translated(&dx, &dy).cropped(board.area()))
        }
        (fitted, _) => Ok(fitted?),
    }
}
