//! From a position to a stream, or to a file and the rule file that it needs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::draft::golly_enlarged_board;
use super::output::{PatternWriter, WriteError};
use super::{FileError, Format, is_gzip_name};
use super::{apgcode, bitmap, dat, grid, life, macrocell, npy, plaintext, rle, seed_comment};
use crate::pattern::{Board, Edges, Position};
use crate::rule::{Origin, RuleFiles};
use crate::sys::{is_stream, write_atomically};

/// The result of saving a file.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The path written, which has `.DAT` added if the name had no extension.
    pub path: PathBuf,
    /// Warnings that start with the file's name, with control characters escaped.
    pub warnings: Vec<String>,
}

/// Writes a position to a stream, which should be buffered, and gives any warnings.
pub fn write(
    position: &Position,
    format: Format,
    stream: &mut dyn Write,
) -> Result<Vec<String>, WriteError> {
    if position.rule.needs_session() && !format.is_cells_only() {
        return Err(WriteError::Unfit(position.rule.refusal_by_pattern_files()));
    }
    let mut warnings = write_pattern(position, format, stream)?;
    warnings.extend(missing_definition(position, format));
    Ok(warnings)
}

/// The position as RLE, for the clipboard or a script. Nothing is lost by copying, so it names even
/// a rule that no pattern file can define.
pub fn rle_for_copying(position: &Position) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write_pattern(position, Format::Rle, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Whether a file in this format has the definition of its rule within it.
fn embeds_rule(position: &Position, format: Format) -> bool {
    format == Format::Rle && matches!(position.rule.origin(), Origin::Embedded(_))
}

/// The warning for a pattern that parts from the rule that came with it, having no folder.
fn missing_definition(position: &Position, format: Format) -> Option<String> {
    let is_lost = matches!(position.rule.origin(), Origin::File(_) | Origin::Embedded(_))
        && !embeds_rule(position, format)
        && !format.is_cells_only();
    let name = position.rule.name_in_files();
    is_lost.then(|| {
        format!("this only names the rule {name}. Saving to a file keeps the rule's definition too")
    })
}

fn write_pattern(
    position: &Position,
    format: Format,
    stream: &mut dyn Write,
) -> Result<Vec<String>, WriteError> {
    if let Some(raised) = golly_enlarged_board(position).filter(|_| !format.is_cells_only()) {
        return Err(WriteError::Unfit(format!(
            "under this rule, a pattern file would open on {raised}. Save a session (.foxlife)"
        )));
    }
    let position = &*seed_comment::added_to(position);
    let mut out = PatternWriter::new(stream, format);
    match format {
        Format::Dat => dat::write(position, &mut out),
        Format::Rle => rle::write(position, &mut out),
        Format::Plaintext => plaintext::write(position, &mut out),
        Format::Life105 => life::write_105(position, &mut out),
        Format::Life106 => life::write_106(position, &mut out),
        Format::Macrocell => macrocell::write(position, &mut out),
        Format::Apgcode => apgcode::write(position, &mut out),
        Format::Grid => grid::write_csv(position, &mut out),
        Format::Json => grid::write_json(position, &mut out),
        Format::Points => grid::points::write(position, &mut out),
        Format::Npy => npy::write(position, &mut out),
        Format::Picture => bitmap::pbm::write(position, &mut out),
        Format::MCell => Err(WriteError::Unfit("foxlife only reads MCell. Save as .rle".into())),
    }?;
    if let Some(cause) = refusal_by_golly(position).filter(|_| !format.is_cells_only()) {
        out.warn(&format!("Golly refuses this Larger than Life rule: {cause}"));
    }
    Ok(out.warnings)
}

/// Why Golly would not open a game under Larger than Life, if it would not.
fn refusal_by_golly(Position { board, rule, .. }: &Position) -> Option<String> {
    const MAX_CELLS: u64 = 100_000_000;
    rule.counted_range()?;
    let is_plain = |(width, height): (u32, u32)| {
        matches!(board.edges, Edges::Dead | Edges::TORUS)
            && u64::from(width) * u64::from(height) <= MAX_CELLS
    };
    let is_suitable = *board == Board::INFINITE || board.size().is_some_and(is_plain);
    let boards = "the board must be infinite, or plain torus or bounded with at most 10^8 cells";
    rule.refusal_by_golly().or((!is_suitable).then(|| boards.into()))
}

/// Replaces a file atomically. The format is `format` or else the extension's, compressed if the
/// name ends in `.gz`. A rule that only a script or a file defines is written beside it, unless
/// a reader would find it there among `rule_files`.
pub fn save(
    position: &Position,
    path: &Path,
    format: Option<Format>,
    rule_files: &RuleFiles,
) -> Result<Saved, FileError> {
    let path = if format.is_none() { with_default_extension(path) } else { path.into() };
    let format = format.or(Format::from_path(&path)).or(is_stream(&path).then_some(Format::Rle));
    let format = format.ok_or_else(|| {
        FileError::new(
            &path,
            "its extension names no format. Use .dat, .rle, .mc, .cells, .lif, .csv, .json, \
             .npy or .pbm",
        )
    })?;
    if let Some(cause) =
        bitmap::refusal_of_picture_name(&path).filter(|_| format == Format::Picture)
    {
        return Err(FileError::new(&path, cause));
    }
    let is_json = format == Format::Grid && Format::from_path(&path) == Some(Format::Json);
    let format = if is_json { Format::Json } else { format };
    let needs_rule_file = !embeds_rule(position, format) && !format.is_cells_only();
    let folder = path.parent().filter(|_| !is_stream(&path) && needs_rule_file);
    let companion = folder.map_or(Ok(None), |folder| position.rule.companion(folder, rule_files));
    if folder.is_none() && position.rule.needs_session() && !format.is_cells_only() {
        return Err(FileError::new(&path, position.rule.refusal_by_pattern_files()));
    }
    let companion = companion.map_err(|cause| FileError::new(&path, cause))?;
    let mut outcome = Ok(Vec::new());
    let written = write_atomically(&path, |file| {
        if is_gzip_name(&path) {
            let mut zipped = io::BufWriter::new(GzEncoder::new(file, Compression::new(3)));
            outcome = write_pattern(position, format, &mut zipped);
            zipped.into_inner()?.finish()?;
        } else {
            outcome = write_pattern(position, format, file);
        }
        if outcome.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    let mut warnings = match (outcome, written) {
        (Err(WriteError::Unfit(cause)), _) => return Err(FileError::new(&path, cause)),
        (Err(WriteError::Io(error)), _) | (_, Err(error)) => {
            return Err(FileError::io(&path, "write", &error));
        }
        (Ok(warnings), Ok(())) => warnings,
    };
    warnings.extend(missing_definition(position, format).filter(|_| folder.is_none()));
    if let Some(rule) = companion {
        write_atomically(&rule.path, |file| file.write_all(rule.text.as_bytes()))
            .map_err(|error| FileError::io(&rule.path, "write", &error))?;
        if rule.replaces {
            warnings.push(format!("the rule has changed, so {} was replaced", rule.path.display()));
        }
    }
    let warnings = warnings.iter().map(|text| FileError::new(&path, text).to_string()).collect();
    Ok(Saved { path, warnings })
}

/// A name without an extension means `.DAT`, or `.dat` if only that exists. A device or a pipe
/// keeps its name.
pub fn with_default_extension(path: &Path) -> PathBuf {
    if path.extension().is_some() || is_stream(path) {
        return path.into();
    }
    let [upper, lower] = ["DAT", "dat"].map(|extension| path.with_extension(extension));
    if lower.exists() && !upper.exists() { lower } else { upper }
}
