//! Writes painted frames as PNG and GIF files.

use std::io;
use std::path::Path;

use super::error::ExportError;
use super::painter::Painter;
use crate::pattern::PictureMark;
use crate::sys::{visible, write_atomically};

/// A GIF counts time in hundredths of a second, and browsers slow down a shorter delay than this.
const MIN_DELAY: u32 = 2;

/// A frame, as a palette index for each pixel in reading order.
type PaintResult = Result<Vec<u8>, ExportError>;

pub fn png(
    path: &Path,
    painter: &Painter,
    mark: Option<String>,
    paint: impl FnOnce(u64) -> PaintResult,
) -> Result<(), ExportError> {
    let pixels = paint(0)?;
    write(path, |out| {
        let mut encoder = png::Encoder::new(out, painter.camera.width(), painter.camera.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Eight);
        encoder.set_palette(painter.palette.as_flattened());
        if let Some(mark) = mark {
            encoder.add_text_chunk(PictureMark::KEYWORD.into(), mark)?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    })
}

/// Writes a GIF that loops. Each frame after the first holds only the rectangle that changed.
pub fn gif(
    path: &Path,
    painter: &Painter,
    mark: Option<String>,
    frames: u64,
    frames_per_second: u32,
    mut paint: impl FnMut(u64) -> PaintResult,
) -> Result<(), ExportError> {
    let (width, height) = (painter.camera.width() as usize, painter.camera.height() as usize);
    let delay =
        ((100.0 / f64::from(frames_per_second.max(1))).round() as u32).max(MIN_DELAY) as u16;
    write(path, |out| {
        let palette = painter.palette.as_flattened();
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, palette).map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        if let Some(mark) = mark {
            let comment = gif::Extension::Comment.into();
            encoder.write_raw_extension(comment, &[mark.as_bytes()]).map_err(to_io_error)?;
        }
        let mut shown: Option<Vec<u8>> = None;
        for index in 0..frames {
            let pixels = paint(index).map_err(io::Error::other)?;
            let [left, top, right, bottom] = match &shown {
                Some(shown) => changed(shown, &pixels, width).unwrap_or([0; 4]),
                None => [0, 0, width - 1, height - 1],
            };
            let rows = (top..=bottom).map(|y| &pixels[y * width..][left..=right]);
            let frame = gif::Frame {
                delay,
                dispose: gif::DisposalMethod::Keep,
                left: left as u16,
                top: top as u16,
                width: (right - left + 1) as u16,
                height: (bottom - top + 1) as u16,
                buffer: rows.collect::<Vec<_>>().concat().into(),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(to_io_error)?;
            shown = Some(pixels);
        }
        encoder.into_inner().map(drop).map_err(to_io_error)
    })
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

/// The left, top, right and bottom of where two frames differ.
fn changed(old: &[u8], new: &[u8], width: usize) -> Option<[usize; 4]> {
    let rows =
        old.chunks(width).zip(new.chunks(width)).enumerate().filter(|(_, (old, new))| old != new);
    let spans = rows.filter_map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        Some([(0..width).find(differs)?, y, (0..width).rfind(differs)?, y])
    });
    spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
}

/// Replaces a file with what `fill` writes, or leaves it alone after an error. An [`ExportError`]
/// that `fill` wraps in an I/O error comes out as itself.
pub fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), ExportError> {
    write_atomically(path, fill).map_err(|error| {
        error.downcast().unwrap_or_else(|error| ExportError::Write {
            file: visible(&path.to_string_lossy()).to_string(),
            reason: error.to_string().split(" (os error").next().unwrap_or_default().into(),
        })
    })
}
