//! From pixels to cells: scaling, the threshold and dithering.

use std::ops::Range;

use super::decode::{Bitmap, Pixels};
use super::options::PictureOptions;
use crate::pattern::Cells;
use crate::pattern::format::painter::{CellPainter, PaintError};

/// The cells of a picture that has a state for each.
pub(super) fn states(bitmap: &Bitmap) -> Result<Cells, PaintError> {
    let (width, height) = bitmap.size();
    let mut painter = CellPainter::new(width as usize * height as usize);
    if let Pixels::States(states, _) = &bitmap.pixels {
        for (y, row) in states.chunks_exact(width as usize).enumerate() {
            painter.row(y as i64, row)?;
        }
    }
    Ok(painter.finish())
}

/// The cells of a picture that is scaled to `width` and `height`, and made black and white.
pub(super) fn dark_cells(
    bitmap: &Bitmap,
    options: &PictureOptions,
    (width, height): (u32, u32),
) -> Result<Cells, PaintError> {
    let brightness = f32::from(options.threshold.0) / 100.0;
    let cut = if options.invert { brightness } else { 1.0 - brightness };
    let mut dithering = options.dither.then(|| Dithering::new(width as usize));
    let mut painter = CellPainter::new(width as usize * height as usize);
    let (across, down) = bitmap.size();
    let columns: Vec<_> = (0..width).map(|x| pixels_under(x, width, across)).collect();
    let (mut inks, mut row) = (Vec::new(), Vec::new());
    for y in 0..height {
        let lines = pixels_under(y, height, down);
        let mut sums = vec![0u64; columns.len()];
        for line in lines.clone() {
            ink_of_line(bitmap, line, options.invert, &mut inks);
            for (sum, span) in sums.iter_mut().zip(&columns) {
                *sum += inks[span.clone()].iter().map(|&ink| u64::from(ink)).sum::<u64>();
            }
        }
        let full = |span: &Range<usize>| (span.len() * lines.len()) as f32 * 255.0 * 255.0;
        let coverage = sums.iter().zip(&columns).map(|(&sum, span)| sum as f32 / full(span));
        row.clear();
        match &mut dithering {
            Some(dithering) => dithering.add_row(coverage.map(|it| centered(it, cut)), &mut row),
            None => row.extend(coverage.map(|coverage| u8::from(coverage > cut))),
        }
        painter.row(y.into(), &row)?;
    }
    Ok(painter.finish())
}

/// The pixels along one axis that make up a cell, of which there is at least one.
fn pixels_under(cell: u32, cells: u32, pixels: u32) -> Range<usize> {
    let edge = |cell: u32| (u64::from(cell) * u64::from(pixels) / u64::from(cells)) as usize;
    edge(cell)..edge(cell + 1).max(edge(cell) + 1)
}

/// How strongly each pixel of a line speaks for a live cell, from 0 to 255 squared.
fn ink_of_line(bitmap: &Bitmap, y: usize, invert: bool, inks: &mut Vec<u16>) {
    let ink = |gray: u8, alpha: u8| u16::from(if invert { gray } else { !gray }) * u16::from(alpha);
    let width = bitmap.size().0 as usize;
    inks.clear();
    match &bitmap.pixels {
        Pixels::Grays(grays) => {
            let line = grays.as_raw()[2 * width * y..][..2 * width].as_chunks().0;
            inks.extend(line.iter().map(|&[gray, alpha]| ink(gray, alpha)));
        }
        Pixels::States(states, _) => {
            let line = &states.as_raw()[width * y..][..width];
            inks.extend(line.iter().map(|&state| ink(if state == 0 { 255 } else { 0 }, 255)));
        }
    }
}

/// Stretches a coverage from 0 to 1 so that `cut` becomes a half, and both ends stay.
fn centered(coverage: f32, cut: f32) -> f32 {
    match coverage {
        0.0 => 0.0,
        _ if coverage <= cut => 0.5 * coverage / cut,
        _ => 0.5 + 0.5 * (coverage - cut) / (1.0 - cut),
    }
}

/// Floyd-Steinberg error diffusion, a row at a time.
struct Dithering {
    /// What each cell of the next row is owed, with one spare at either end.
    errors: Vec<f32>,
}

impl Dithering {
    fn new(width: usize) -> Self {
        Self { errors: vec![0.0; width + 2] }
    }

    fn add_row(&mut self, coverage: impl Iterator<Item = f32>, row: &mut Vec<u8>) {
        let mut below = vec![0.0; self.errors.len()];
        for (x, coverage) in coverage.enumerate() {
            let wanted = coverage + self.errors[x + 1];
            // No neighbor's error may put a cell on a blank or transparent pixel.
            let is_alive = coverage > 0.0 && wanted > 0.5;
            let error = wanted - f32::from(is_alive);
            self.errors[x + 2] += error * 7.0 / 16.0;
            below[x] += error * 3.0 / 16.0;
            below[x + 1] += error * 5.0 / 16.0;
            below[x + 2] += error / 16.0;
            row.push(is_alive.into());
        }
        self.errors = below;
    }
}
