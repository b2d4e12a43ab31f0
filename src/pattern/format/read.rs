//! From a path or bytes to a position: decompress, decode, tell the format and read it.

use std::fs::{File, Metadata};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::bitmap::{self, Bitmap};
use super::draft::Draft;
use super::error::ReadError;
use super::reader::Reader;
use super::{FileContent, FileError, Format, MAX_FILE_BYTES};
use super::{apgcode, dat, dat_encoding, detect, grid, life, macrocell, mcell, npy};
use super::{plaintext, rle, wrapping};
use crate::pattern::{Cells, Position, Rect};
use crate::rule::{Rule, RuleFiles};
use crate::sys::decode;

/// From this many bytes on, a file is worth reading in pieces.
const MIN_STREAMED_BYTES: u64 = 1 << 20;
/// So much of such a file tells its format, with the rest of the line in which that ends.
const HEAD_BYTES: u64 = 1 << 18;
const MAX_HEAD_LINE_BYTES: u64 = 1 << 22;

/// A position that was read from a pattern file, and what was learned about the file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub position: Position,
    pub format: Format,
    /// Whether the board is the file's own, and not the infinite plane for want of one.
    pub names_board: bool,
    /// Whether the file gives a rule, and is not run as Life for want of one.
    pub names_rule: bool,
    /// All that a grid or a picture covers, from (0, 0). Its blank margins count, so its cells are
    /// not to be moved to the corner or the middle.
    pub extent: Option<Rect>,
    /// Warnings that start with the file's name, with control characters escaped.
    pub warnings: Vec<String>,
}

impl Loaded {
    fn of(draft: Draft, format: Format, locate: impl Fn(ReadError) -> FileError) -> Self {
        let Draft { position, names_board, names_rule, extent, warnings, .. } = draft;
        let warnings = warnings.into_iter().map(|fault| locate(fault).to_string()).collect();
        Self { position, format, names_board, names_rule, extent, warnings }
    }
}

/// The file that a user means by `path`: as written, or else with `.DAT` in either case.
pub fn find_file(path: &Path) -> Option<PathBuf> {
    let candidates = ["", ".DAT", ".dat"].map(|extension| {
        let mut name = path.as_os_str().to_owned();
        name.push(extension);
        PathBuf::from(name)
    });
    candidates.into_iter().find(|path| path.exists() && !path.is_dir())
}

/// The cells of some RLE text, which needs no header and may have any states.
pub fn parse_rle(text: &str) -> Result<Cells, FileError> {
    let rules = RuleFiles::default();
    let reader = Reader { rule: "//256".parse().ok(), ..Reader::new(&rules) };
    let mut draft = Draft::new(&reader, None);
    rle::read(text, &mut draft).map_err(|fault| fault.locate(Path::new("RLE"), text))?;
    Ok(draft.position.cells)
}

impl Reader<'_> {
    /// Reads the file that [`find_file`] finds.
    pub fn read_path(&self, path: &Path) -> Result<Loaded, FileError> {
        let path = &find_file(path).unwrap_or_else(|| path.into());
        self.read_large(path)
            .map_or_else(|| self.read_file(&FileContent::from_path(path)?, path), Ok)
    }

    /// Reads the content of the file at `path`, whose extension and folder count.
    pub fn read_file(&self, input: &FileContent, path: &Path) -> Result<Loaded, FileError> {
        self.read(input, path, detect::Name::of(path), path.parent())
    }

    /// Reads the content of a member of an archive, which lies in `folder` on disk.
    pub fn read_member(
        &self,
        input: &FileContent,
        path: &Path,
        folder: Option<&Path>,
    ) -> Result<Loaded, FileError> {
        self.read(input, path, detect::Name::of(path), folder)
    }

    /// Reads a large, tidy RLE file or table without holding its text, which is many times the size
    /// of its cells. `None` for any other file, which must then be read whole.
    pub fn read_large(&self, path: &Path) -> Option<Loaded> {
        let length = path.metadata().ok().filter(Metadata::is_file)?.len();
        let is_large = (MIN_STREAMED_BYTES..=MAX_FILE_BYTES).contains(&length);
        let file = is_large.then(|| File::open(path))?.ok()?;
        self.read_pieces(BufReader::new(file.take(length)), length as usize, path)
    }

    pub(super) fn read_pieces(
        &self,
        mut source: impl BufRead,
        length: usize,
        path: &Path,
    ) -> Option<Loaded> {
        let mut head = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        source.by_ref().take(MAX_HEAD_LINE_BYTES).read_until(b'\n', &mut head).ok()?;
        let format = detect::choose(&decode(&head), detect::Name::of(path), self.format).ok()?;
        let mut source = head.chain(source);
        let mut draft = Draft::new(self, path.parent());
        match format {
            Format::Grid => {
                draft.take_default_rule();
                grid::read_in_pieces(source, length, &mut draft)?;
                draft.take_default_board();
            }
            Format::Rle => {
                let mut bytes = Vec::new();
                let first = decode(rle::next_piece(&mut source, &mut bytes)?.as_bytes());
                if wrapping::unwrap(&first).text != first {
                    return None;
                }
                rle::read_in_pieces(&first, source, length, &mut draft)?;
            }
            _ => return None,
        }
        finish_without_warnings(draft, format)
    }

    /// Reads bytes that are not from a file, by their content. Messages call them `label`.
    pub fn read_bytes(&self, bytes: &[u8], label: &str) -> Result<Loaded, FileError> {
        self.read_input(&FileContent::from_bytes(bytes, Path::new(label))?, label)
    }

    /// Like [`Reader::read_bytes`], for content that is already decompressed.
    pub fn read_input(&self, input: &FileContent, label: &str) -> Result<Loaded, FileError> {
        self.read(input, Path::new(label), detect::Name::Other, None)
    }

    /// Reads a picture that was decoded from the file at `path`.
    pub fn read_bitmap(&self, bitmap: &Bitmap, path: &Path) -> Result<Loaded, FileError> {
        let mut draft = Draft::new(self, path.parent());
        let locate = |fault: ReadError| fault.locate(path, "");
        let read = bitmap::read(bitmap, &self.picture, &mut draft);
        let advise = |fault: ReadError| match self.board {
            Some(_) if bitmap.mark().is_none() => fault.adding("Scale it with --size"),
            _ => fault,
        };
        read.and_then(|()| draft.finish().map_err(advise)).map_err(locate)?;
        Ok(Loaded::of(draft, Format::Picture, locate))
    }

    fn read(
        &self,
        FileContent { bytes, warning }: &FileContent,
        path: &Path,
        name: detect::Name,
        folder: Option<&Path>,
    ) -> Result<Loaded, FileError> {
        if detect::is_picture(bytes, name, self.format) {
            return self.read_bitmap(&Bitmap::decode(bytes, path)?, path);
        }
        let is_npy = match self.format {
            Some(Format::Points) if npy::is_npy(bytes) => {
                return Err(FileError::new(
                    path,
                    format!("a .npy file is a grid. {}", npy::POINTS),
                ));
            }
            None | Some(Format::Grid) => npy::is_npy(bytes),
            Some(format) => format == Format::Npy,
        };
        let decoded = decode(if is_npy { &[] } else { bytes });
        let unwrapped = wrapping::unwrap(&decoded);
        let format = match is_npy {
            true => Format::Npy,
            false => detect::choose(&unwrapped.text, name, self.format)
                .map_err(|fault| fault.locate(path, &unwrapped.text))?,
        };
        // A list names no point twice, so a .csv that does is a grid, such as a block's.
        let states = self.rule.as_ref().or(self.default_rule.as_ref()).map_or(2, Rule::states);
        let is_narrow_grid = (format, self.format) == (Format::Life106, None)
            && name == detect::Name::Of(Format::Grid)
            && grid::is_narrow_grid(&unwrapped.text, states, self.board.or(self.default_board));
        let format = if is_narrow_grid { Format::Grid } else { format };
        let mut draft = Draft::new(self, folder);
        let is_named_life = matches!(name, detect::Name::Of(Format::Life105 | Format::Life106));
        draft.is_format_guessed = self.format.is_none() && !is_named_life;
        warning.inspect(|warning| draft.leave_out("", warning));
        // Any character can be a cell in .DAT, so nothing there is taken for wrapping.
        let text = match format {
            Format::Dat => dat_encoding::decode(bytes),
            _ => {
                unwrapped.warning.inspect(|warning| draft.leave_out("", warning));
                unwrapped.text
            }
        };
        let locate = |fault: ReadError| fault.locate(path, &text);
        let advise = |fault: ReadError| match (format, self.format) {
            (Format::Dat, None) if grid::recognize(&text) == Some(Format::Grid) => {
                fault.adding("If it is a grid of numbers, and no .DAT picture, give --from grid")
            }
            _ => fault,
        };
        read_as(format, bytes, &text, &mut draft).map_err(advise).map_err(locate)?;
        Ok(Loaded::of(draft, format, locate))
    }
}

/// `None` if there is anything to say, since a message needs the whole text to find its line.
fn finish_without_warnings(mut draft: Draft, format: Format) -> Option<Loaded> {
    draft.finish().ok().filter(|()| draft.warnings.is_empty())?;
    let Draft { position, names_board, names_rule, extent, .. } = draft;
    Some(Loaded { position, format, names_board, names_rule, extent, warnings: Vec::new() })
}

/// `text` is what `bytes` say, unless the format is binary.
fn read_as(format: Format, bytes: &[u8], text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    if format.is_cells_only() {
        draft.take_default_rule();
    }
    match format {
        Format::Dat => dat::read(text, draft),
        Format::Rle => rle::read(text, draft),
        Format::Plaintext => plaintext::read(text, draft),
        Format::Life105 | Format::Life106 => life::read(text, draft),
        Format::Macrocell => macrocell::read(text, draft),
        Format::MCell => mcell::read(text, draft),
        Format::Apgcode => apgcode::read(text, draft),
        Format::Grid | Format::Json => grid::read(text, draft),
        Format::Points => grid::points::read(text, draft),
        Format::Npy => npy::read(bytes, draft),
        // What is known to be a picture does not come this way.
        Format::Picture => Err(ReadError::anywhere(bitmap::NOT_A_PICTURE)),
    }?;
    if format.is_cells_only() {
        draft.take_default_board();
    }
    draft.finish()
}
