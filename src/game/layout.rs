//! Lays cells and areas onto a board: across a torus's seams, and within dead edges.

use super::{Excess, GameError};
use crate::pattern::{Board, Bounds, Cells, Count, Edges, Point, Rect};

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
    if lies_on(cells, board) {
        return Ok(cells.clone());
    }
    let Some(bounds) = cells.bounds() else { return Ok(Cells::default()) };
    check_size(&bounds, board)?;
    match (bounds.rect(), board.edges) {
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
    let Some(bounds) = cells.bounds().filter(|_| !lies_on(cells, board)) else {
        return Ok(cells.clone());
    };
    if excess == Excess::Refuse {
        check_size(&bounds, board)?;
    }
    let shift = |first: &num_bigint::BigInt, length: &Count, side: Option<u32>| match side {
        Some(side) => {
            i64::try_from((side - num_bigint::BigInt::from(length.clone())) / 2 - first).ok()
        }
        None => Some(0),
    };
    let shift = shift(&bounds.x, &bounds.width, board.width).zip(shift(
        &bounds.y,
        &bounds.height,
        board.height,
    ));
    let centered = shift
        .and_then(|(dx, dy)| cells.shifted(dx, dy))
        .ok_or(GameError::Overhang { board: *board })?;
    Ok(match excess {
        Excess::Refuse => centered,
        Excess::Drop => centered.cropped(board.area()),
    })
}

pub(super) fn lies_on(cells: &Cells, board: &Board) -> bool {
    let within = |first: &num_bigint::BigInt, length: &Count, side: Option<u32>| {
        side.is_none_or(|side| {
            first.to_biguint().is_some_and(|first| first + length <= side.into())
        })
    };
    board.width.or(board.height).is_none()
        || cells.bounds().is_none_or(|b| {
            within(&b.x, &b.width, board.width) && within(&b.y, &b.height, board.height)
        })
}

fn check_size(bounds: &Bounds, board: &Board) -> Result<(), GameError> {
    let exceeds =
        |length: &Count, side: Option<u32>| side.is_some_and(|side| *length > side.into());
    if exceeds(&bounds.width, board.width) || exceeds(&bounds.height, board.height) {
        return Err(GameError::TooLarge {
            width: bounds.width.clone(),
            height: bounds.height.clone(),
            board: *board,
        });
    }
    Ok(())
}
