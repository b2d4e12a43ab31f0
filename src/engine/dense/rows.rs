//! Loads, lists, measures and draws any grid, by way of its plain rows.

use std::ops::Range;

use super::grid::{Grid, GridSize, add_bits_at, bits_at};
use crate::pattern::{Block, Canvas, Cells, CellsBuilder, Point, Rect};

pub fn load(grid: &mut dyn Grid, size: GridSize, cells: &Cells) {
    grid.clear();
    let mut row = vec![0; size.planes * size.words()];
    for band in cells.leaves().chunk_by(|(a, _), (b, _)| a.y == b.y) {
        for (dy, y) in (0..Block::SIDE).zip(band[0].0.y..) {
            let Some(y) = usize::try_from(y).ok().filter(|&y| y < size.height) else { continue };
            row.fill(0);
            for (corner, leaf) in band {
                // A leaf may overhang the left edge, where it is empty.
                let (x, overhang) = (corner.x.max(0) as usize, corner.x.min(0).unsigned_abs());
                for (words, plane) in row.chunks_mut(size.words()).zip(leaf.block().planes()) {
                    add_bits_at(words, x, plane[dy] >> overhang);
                }
            }
            grid.write_row(y, &row);
        }
    }
}

pub fn cells(grid: &dyn Grid, size: GridSize) -> Cells {
    let mut builder = CellsBuilder::default();
    let mut row = vec![0; size.planes * size.words()];
    let mut blocks = vec![Block::default(); size.words()];
    for top in (0..size.height).step_by(Block::SIDE) {
        for y in top..size.height.min(top + Block::SIDE) {
            row.fill(0);
            grid.read_row(y, &mut row);
            for (plane, words) in row.chunks(size.words()).enumerate().rev() {
                for (block, &word) in blocks.iter_mut().zip(words).filter(|(_, word)| **word != 0) {
                    block.plane_mut(plane)[y - top] = word;
                }
            }
        }
        for (x, block) in (0..).step_by(Block::SIDE).zip(&mut blocks) {
            if !block.planes().is_empty() {
                *builder.block_mut(Point::new(x, top as i64)) = std::mem::take(block);
            }
        }
    }
    builder.build()
}

pub fn bounds(grid: &dyn Grid, size: GridSize) -> Option<Rect> {
    let (mut row, mut columns) = (vec![0; size.words()], vec![0; size.words()]);
    let mut rows = None;
    for y in 0..size.height {
        grid.occupied(y, &mut row);
        let mut any = 0;
        for (column, word) in columns.iter_mut().zip(&mut row) {
            any |= *word;
            *column |= std::mem::take(word);
        }
        if any != 0 {
            rows.get_or_insert((y, y)).1 = y;
        }
    }
    let (top, bottom) = rows?;
    grid.deinterleave(&mut columns);
    let first = columns.iter().position(|&word| word != 0)?;
    let last = columns.iter().rposition(|&word| word != 0)?;
    let left = 64 * first + columns[first].trailing_zeros() as usize;
    let right = 64 * last + columns[last].ilog2() as usize;
    Some(Rect {
        min: Point::new(left as i64, top as i64),
        max: Point::new(right as i64, bottom as i64),
    })
}

pub fn draw(grid: &dyn Grid, size: GridSize, canvas: &mut Canvas) {
    let board = Rect::sized(Point::ORIGIN, size.width as u64, size.height as u64);
    let visible = canvas.viewport().cells().zip(board).and_then(|(a, b)| a.intersection(&b));
    let Some(Rect { min, max }) = visible else { return };
    let (columns, rows) = (min.x as usize..max.x as usize + 1, min.y as usize..max.y as usize + 1);
    match canvas.viewport().scale {
        0..=2 => draw_rows(grid, size, columns, rows, canvas),
        scale => draw_densities(grid, size, columns, rows, 1 << scale.min(31), canvas),
    }
}

fn draw_rows(
    grid: &dyn Grid,
    size: GridSize,
    columns: Range<usize>,
    rows: Range<usize>,
    canvas: &mut Canvas,
) {
    let mut row = vec![0; size.planes * size.words()];
    let mut planes = vec![0; size.planes];
    for y in rows {
        row.fill(0);
        grid.read_row(y, &mut row);
        for x in columns.clone().step_by(64) {
            for (plane, words) in planes.iter_mut().zip(row.chunks(size.words())) {
                *plane = bits_at(words, x);
            }
            canvas.draw_row(Point::new(x as i64, y as i64), &planes);
        }
    }
}

/// Each pixel covers a square of `side` cells. The ranges start where a pixel does.
fn draw_densities(
    grid: &dyn Grid,
    size: GridSize,
    columns: Range<usize>,
    rows: Range<usize>,
    side: usize,
    canvas: &mut Canvas,
) {
    for top in rows.clone().step_by(side) {
        let digits = count_columns(grid, size, top..rows.end.min(top + side));
        for left in columns.clone().step_by(side) {
            let right = columns.end.min(left + side);
            let ones = |digit: &[u64]| -> u64 {
                let word = |x: usize| bits_at(digit, x) << 64usize.saturating_sub(right - x);
                (left..right).step_by(64).map(|x| u64::from(word(x).count_ones())).sum()
            };
            let live = digits.iter().rev().fold(0, |live, digit| 2 * live + ones(digit));
            canvas.draw_count(Point::new(left as i64, top as i64), live);
        }
    }
}

/// How many live cells each column has in `rows`, as one plain row for each binary digit.
///
/// A row waits at its digit until a second comes, and one full adder then takes in both. So the
/// cost is about one adder a row, however many digits there are.
fn count_columns(grid: &dyn Grid, size: GridSize, rows: Range<usize>) -> Vec<Vec<u64>> {
    let padded = rows.len().next_power_of_two();
    let mut carry = vec![0; size.words()];
    let mut digits = vec![carry.clone(); padded.ilog2() as usize];
    let mut waiting = vec![carry.clone(); digits.len() + 1];
    for (index, y) in (rows.start..).take(padded).enumerate() {
        carry.fill(0);
        if y < rows.end {
            grid.occupied(y, &mut carry);
        }
        let first_free = index.trailing_ones() as usize;
        for (digit, other) in digits.iter_mut().zip(&waiting).take(first_free) {
            for ((a, &b), c) in digit.iter_mut().zip(other).zip(&mut carry) {
                (*a, *c) = (*a ^ b ^ *c, *a & b | (*a ^ b) & *c);
            }
        }
        std::mem::swap(&mut waiting[first_free], &mut carry);
    }
    digits.extend(waiting.pop());
    digits.iter_mut().for_each(|digit| grid.deinterleave(digit));
    digits
}
