//! Where a command puts the game that it ends with: a file, or standard output.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::failure::{CommandResult, Failure};
use super::headless::Headless;
use super::output::print;
use crate::pattern::{self, ArchivePath, FileError, Format, WriteError, with_default_extension};
use crate::session::{self, FileKind};
use crate::sys::{check_writable, is_stream};
use crate::workspace::Observer;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses now what would otherwise be refused only after a long run.
pub fn check_destination(path: &Path, kind: Option<FileKind>) -> CommandResult {
    let refuse = |cause: &str| Err(FileError::new(path, cause).into());
    if !is_standard_stream(path) && ArchivePath::of(path).is_some() {
        return Ok(session::check_replaceable(path)?);
    } else if path.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
        return refuse("cannot write it: there is no such folder");
    } else if is_standard_stream(path) {
        return Ok(());
    } else if path.is_dir() && path.as_os_str().to_string_lossy().ends_with(std::path::is_separator)
    {
        return refuse("this is a folder. Name a file in it");
    }
    let path = &if kind.is_none() { with_default_extension(path) } else { path.into() };
    let may_be_picture = kind.is_none_or(|kind| kind == FileKind::Pattern(Format::Picture));
    if may_be_picture && let Some(cause) = pattern::refusal_of_picture_name(path) {
        return refuse(cause);
    } else if kind.or(FileKind::from_path(path)).is_none() && !is_stream(path) {
        return refuse(
            "its extension names no format. Use .dat, .rle, .mc, .cells, .lif, .csv, .json, \
             .npy, .pbm or .foxlife. With run and convert, --format can name one",
        );
    }
    session::check_replaceable(path)?;
    Ok(check_writable(path).map_err(|error| FileError::io(path, "write", &error))?)
}

/// Adds to the failure of a save where the game has been put instead, so that a run is not lost.
pub fn rescued(failure: Failure, Headless { document, .. }: &Headless) -> Failure {
    let Failure::Error(cause) = &failure else { return failure };
    let path = session::rescue(&document.session(), "rescued-");
    let told =
        path.map(|path| format!("{cause}\nThe game was saved as {} instead.", path.display()));
    told.map_or(failure, Failure::Error)
}

/// Saves the game to a file, or for `-` writes it to standard output, as RLE unless `kind` says.
pub fn deliver(headless: &Headless, path: &Path, kind: Option<FileKind>) -> CommandResult {
    let Headless { document, host, .. } = headless;
    if !is_standard_stream(path) {
        return document.save(path, kind).map(drop).map_err(|error| headless.failure(error));
    }
    let session = document.session();
    let Some(format) = kind.map_or(Some(Format::Rle), FileKind::format) else {
        return print(|out| session.write(out));
    };
    let mut out = BufWriter::new(io::stdout().lock());
    match pattern::write(&session.present, format, &mut out) {
        Ok(warnings) => warnings.iter().for_each(|warning| host.warn(warning)),
        Err(WriteError::Io(error)) => return Err(Failure::of_output(error)),
        Err(unfit) => return Err(unfit.into()),
    }
    out.flush().map_err(Failure::of_output)
}
