//! Pattern files. Each format has a file of its own, with a `read` and usually a `write`.

mod apgcode;
mod archive;
mod bitmap;
mod dat;
mod dat_encoding;
mod dat_prose;
mod dblife;
mod detect;
mod draft;
mod error;
mod extent;
mod fields;
mod grid;
mod gzip;
mod input;
mod life;
mod lines;
mod macrocell;
mod mcell;
mod npy;
mod numbers;
mod output;
mod painter;
mod picture;
mod plaintext;
mod read;
mod reader;
mod rle;
mod rule_line;
mod seed_comment;
#[cfg(test)]
mod tests;
mod wrapping;
mod write;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use apgcode::is_apgcode;
pub use archive::{Archive, ArchivePath, ArchiveRules, is_zip};
pub use bitmap::{
    Bitmap, PictureMark, PictureOptions, PictureSize, Threshold, refusal_of_picture_name,
};
pub use dat_encoding::is_dat_in_cp437;
pub use error::FileError;
pub use input::FileContent;
pub use output::WriteError;
pub use read::{Loaded, find_file, parse_rle};
pub use reader::Reader;
pub use rle::rle_body;
pub use write::{Saved, rle_for_copying, save, with_default_extension, write};

use crate::sys::excerpt;
use gzip::is_gzip_name;

/// The largest pattern file, before or after it is decompressed.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A format of pattern files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dat,
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
    Grid,
    /// A grid that is written as JSON. It is read as any other grid is.
    Json,
    Points,
    Npy,
    Picture,
}

impl Format {
    pub const ALL: [Format; 13] = {
        use Format::*;
        [
            Dat, Rle, Plaintext, Life105, Life106, Macrocell, MCell, Apgcode, Grid, Json, Points,
            Npy, Picture,
        ]
    };

    /// What `--from` and `--format` call it.
    pub const fn name(self) -> &'static str {
        match self {
            Format::Dat => "dat",
            Format::Rle => "rle",
            Format::Plaintext => "plaintext",
            Format::Life105 => "life105",
            Format::Life106 => "life106",
            Format::Macrocell => "macrocell",
            Format::MCell => "mcell",
            Format::Apgcode => "apgcode",
            Format::Grid => "grid",
            Format::Json => "json",
            Format::Points => "points",
            Format::Npy => "npy",
            Format::Picture => "picture",
        }
    }

    /// The format's file extensions in lower case, the usual one first.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Dat => &["dat"],
            Format::Rle => &["rle"],
            Format::Plaintext => &["cells", "txt"],
            Format::Life105 => &["lif", "life", "l105"],
            Format::Life106 => &["l106"],
            Format::Macrocell => &["mc"],
            Format::MCell => &["mcl"],
            Format::Apgcode => &["apg", "apgcode"],
            Format::Grid => &["csv"],
            Format::Json => &["json"],
            Format::Points => &[],
            Format::Npy => &["npy"],
            Format::Picture => &bitmap::EXTENSIONS,
        }
    }

    /// Whether the format is data for other programs. It has no place for a rule or a board, and so
    /// holds the cells of a game under any.
    pub const fn is_cells_only(self) -> bool {
        matches!(self, Format::Grid | Format::Json | Format::Points | Format::Npy | Format::Picture)
    }

    /// The format that a file's extension stands for, looking past a `.gz`.
    pub fn from_path(path: &Path) -> Option<Format> {
        let name = if is_gzip_name(path) { Path::new(path.file_stem()?) } else { path };
        let extension = name.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| format.extensions().contains(&extension.as_str()))
    }
}

/// Takes a format's name or any of its extensions.
impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let key = text.to_ascii_lowercase().replace(['.', '-', ' '], "");
        let is_meant = |format: &Format| match format {
            // To ask for png must not write PBM.
            Format::Picture => key == format.name() || key == "pbm",
            _ => key == format.name() || format.extensions().contains(&&*key),
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let names = Self::ALL.map(Format::name).join(", ");
            format!("unknown format \"{}\". The pattern formats are {names}", excerpt(text))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
