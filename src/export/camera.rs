//! Chooses what part of the board a picture shows, and how large.

use num_bigint::BigInt;

use super::error::ExportError;
use crate::pattern::{Board, Bounds, Point, Rect, Viewport};

/// The longest side of any picture, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// Cells are made as large as fits this many pixels, up to [`MAX_FITTED_CELL_SIZE`].
const PREFERRED_SIDE: u32 = 800;
const MAX_FITTED_CELL_SIZE: u32 = 24;
/// A finite board is shown whole, unless a side is longer than this.
const MAX_WHOLE_BOARD: u32 = 65_536;
/// Empty cells around a pattern.
const MARGIN: u8 = 2;

/// The least and the greatest coordinate along x, and along y.
pub type Area = [[BigInt; 2]; 2];

/// The area of a finite board that is small enough to show whole.
pub fn whole_board(board: &Board) -> Option<Area> {
    let (width, height) =
        board.size().filter(|(width, height)| *width.max(height) <= MAX_WHOLE_BOARD)?;
    Some([width, height].map(|side| [BigInt::ZERO, (side - 1).into()]))
}

/// The part of a rectangle that is on the board.
pub fn within(area: Rect, board: &Board) -> Option<Area> {
    let Rect { min, max } = area.intersection(&board.area())?;
    Some([[min.x, max.x], [min.y, max.y]].map(|ends| ends.map(BigInt::from)))
}

/// Widens the area to hold one frame's bounds, for a camera that drifts so far over all frames.
pub fn cover(
    area: Option<Area>,
    bounds: Option<Bounds>,
    drift: Point,
    frame: u64,
    frames: u64,
) -> Option<Area> {
    let Some(Bounds { x, y, width, height }) = bounds else { return area };
    let mut seen = [(x, width, drift.x), (y, height, drift.y)].map(|(first, length, drift)| {
        let first = first - drift * frame as i64 / frames as i64;
        [&first - MARGIN, first + BigInt::from(length) - 1 + MARGIN]
    });
    for (seen, [low, high]) in seen.iter_mut().zip(area.into_iter().flatten()) {
        *seen = [low.min(seen[0].clone()), high.max(seen[1].clone())];
    }
    Some(seen)
}

/// The cells that a picture shows, and their size in it.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub viewport: Viewport,
    /// The pixels along a side of each of the viewport's squares.
    pub cell_size: u32,
}

impl Camera {
    /// Frames an area. With no `cell_size`, it zooms out by powers of two until no side is longer
    /// than `max_fitted_side` pixels.
    pub(super) fn new(
        board: &Board,
        area: Option<Area>,
        cell_size: Option<u32>,
        max_fitted_side: u32,
    ) -> Result<Self, ExportError> {
        let mut area = area.unwrap_or_else(|| [(); 2].map(|()| [0.into(), 7.into()]));
        for ([low, high], side) in area.iter_mut().zip([board.width, board.height]) {
            if let Some(side) = side {
                (*low, *high) =
                    (low.clone().max(BigInt::ZERO), high.clone().min((side - 1).into()));
            }
        }
        let limit = cell_size.map_or(max_fitted_side, |size| MAX_SIDE / size.max(1));
        let span = |[low, high]: &[BigInt; 2], scale: u32| {
            let (low, high) = (low >> scale, high >> scale);
            let length = u32::try_from(high - &low + 1).ok().filter(|&length| length <= limit)?;
            Some((i64::try_from(low).ok().filter(|low| low.unsigned_abs() < 1 << 62)?, length))
        };
        let mut scale = 0;
        let viewport = loop {
            match (span(&area[0], scale), span(&area[1], scale)) {
                (Some((x, width)), Some((y, height))) => {
                    break Viewport { origin: Point::new(x, y), scale, width, height };
                }
                _ if cell_size.is_some() => {
                    return Err(ExportError::TooLarge { max_side: MAX_SIDE });
                }
                _ => scale += 1,
            }
        };
        let fitting =
            (PREFERRED_SIDE / viewport.width.max(viewport.height)).clamp(1, MAX_FITTED_CELL_SIZE);
        Ok(Self { viewport, cell_size: cell_size.unwrap_or(fitting).max(1) })
    }

    pub fn width(&self) -> u32 {
        self.viewport.width * self.cell_size
    }

    pub fn height(&self) -> u32 {
        self.viewport.height * self.cell_size
    }
}
