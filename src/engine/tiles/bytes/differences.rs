//! Finds the bounds of the cells in which two rectangles of bytes differ.

use super::tiling::Tiling;
use crate::pattern::Rect;

/// How many cells are compared at once.
const WORD: usize = size_of::<u128>();

/// Rows of cells at a byte each. At least 16 more bytes follow the last cell.
#[derive(Clone, Copy)]
pub struct ByteRows<'a> {
    pub bytes: &'a [u8],
    /// From one row to the next.
    pub stride: usize,
}

impl ByteRows<'_> {
    /// Dead cells, as wide as any tile and of any height.
    pub const BLANK: ByteRows<'static> =
        ByteRows { bytes: &[0; Tiling::MAX_SIDE + WORD], stride: 0 };

    #[inline(always)]
    fn row(&self, y: usize, width: usize) -> &[u8] {
        &self.bytes[y * self.stride..][..width]
    }

    #[inline(always)]
    fn word(&self, x: usize, y: usize) -> u128 {
        let start = y * self.stride + x;
        u128::from_le(bytemuck::pod_read_unaligned(&self.bytes[start..start + WORD]))
    }
}

/// Both sets of rows start at the top left of `area`. The search goes inward from each side, so
/// it is short where much differs.
#[inline(always)]
pub fn differences(area: Rect, one: ByteRows, other: ByteRows) -> Option<Rect> {
    let (width, height) = (area.width() as usize, area.height() as usize);
    let last = (width - 1) / WORD;
    let last_mask = u128::MAX >> (8 * ((last + 1) * WORD - width));
    let word = |index: usize, y: usize| one.word(index * WORD, y) ^ other.word(index * WORD, y);
    let differs = |&y: &usize| match last {
        0 => word(0, y) & last_mask != 0,
        _ => one.row(y, width) != other.row(y, width),
    };
    let top = (0..height).find(differs)?;
    let bottom = (top + 1..height).rfind(differs).unwrap_or(top);
    let in_columns = |index: usize| {
        let any = (top..bottom + 1).fold(0, |any, y| any | word(index, y));
        let any = if index == last { any & last_mask } else { any };
        (any != 0).then_some((index, any))
    };
    let first = (0..last + 1).find_map(in_columns)?;
    let end = (first.0 + 1..last + 1).rev().find_map(in_columns).unwrap_or(first);
    let left = first.0 * WORD + first.1.trailing_zeros() as usize / 8;
    let right = end.0 * WORD + end.1.ilog2() as usize / 8;
    let at = |x: usize, y: usize| area.min.offset(x as i64, y as i64);
    Some(Rect { min: at(left, top), max: at(right, bottom) })
}
