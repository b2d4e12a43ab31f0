//! Pictures as patterns: PNG, GIF, BMP, JPEG and PBM are read, and PBM is written.

mod container;
mod decode;
mod mark;
mod options;
pub(super) mod pbm;
mod sampling;

use std::path::Path;

pub use decode::Bitmap;
pub(super) use decode::{NOT_A_PICTURE, has_signature};
pub use mark::PictureMark;
pub use options::{PictureOptions, PictureSize, Threshold};

use super::draft::Draft;
use super::error::ReadError;
use crate::pattern::{Point, Rect};

pub(super) const EXTENSIONS: [&str; 9] =
    ["pbm", "png", "gif", "bmp", "jpg", "jpeg", "pgm", "ppm", "pnm"];

/// Why a game cannot be saved under this name, if it is that of a picture other than PBM.
pub fn refusal_of_picture_name(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    EXTENSIONS[1..].contains(&extension.as_str()).then_some(
        "the only picture that a game is saved as is .pbm. For .png or .gif use foxlife render, \
         or File > Export picture",
    )
}

pub(super) fn read(
    bitmap: &Bitmap,
    options: &PictureOptions,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let (width, height) = options.size_for(bitmap.size());
    decode::check_area(width, height).map_err(ReadError::anywhere)?;
    let is_scaled = (width, height) != bitmap.size();
    let cells = match bitmap.mark() {
        Some(_) if !is_scaled && !options.invert => sampling::states(bitmap),
        _ => sampling::dark_cells(bitmap, options, (width, height)),
    };
    draft.position.cells = cells.map_err(ReadError::anywhere)?;
    draft.extent = Rect::sized(Point::ORIGIN, width.into(), height.into());
    draft.warnings.extend(bitmap.warning.map(ReadError::anywhere));
    match bitmap.mark() {
        Some(mark) => mark.restore_game(draft)?,
        None => draft.take_default_rule(),
    }
    draft.take_default_board();
    if let Some(mark) = bitmap.mark().filter(|_| !is_scaled && bitmap.is_whole_rendering()) {
        mark.restore_place(draft)?;
    }
    Ok(())
}
