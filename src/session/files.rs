//! Opens and saves "a pattern or a session", the same way for every front end.

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::archives::chosen_member;
use super::format::{HEAD_BYTES, refuse_newer, stated_version};
use super::{EXTENSION, Session};
use crate::game::{Action, Excess};
use crate::library::Library;
use crate::pattern::{self, FileContent, FileError, Format, Loaded, MAX_FILE_BYTES, Reader, Saved};
use crate::pattern::{Archive, ArchivePath, ArchiveRules, Rect, find_file, is_apgcode, is_zip};
use crate::rule::{Origin, Rule, RuleFiles, RuleResolver};
use crate::sys::{Folders, LimitedWriter, visible, write_atomically};
use crate::sys::{read_file_limited, read_head, read_stdin_limited};

/// Whether a file is a session or a pattern, and in which format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pattern(Format),
    Session,
}

impl FileKind {
    /// What a name's extension stands for.
    pub fn from_path(path: &Path) -> Option<Self> {
        let is_session =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION));
        if is_session { Some(Self::Session) } else { Format::from_path(path).map(Self::Pattern) }
    }

    pub fn format(self) -> Option<Format> {
        match self {
            Self::Pattern(format) => Some(format),
            Self::Session => None,
        }
    }
}

impl FromStr for FileKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "session" | EXTENSION => Ok(Self::Session),
            _ => text.parse().map(Self::Pattern).map_err(|error| error + "; or give session"),
        }
    }
}

/// A pattern or a session that has been read, and where it came from.
#[derive(Clone, Debug)]
pub struct Opened {
    /// What the file holds. A plain pattern becomes a session with no history or preferences.
    pub session: Session,
    pub kind: FileKind,
    /// The file or the archive's member that was found. Standard input and the library have none.
    pub path: Option<PathBuf>,
    pub names_board: bool,
    pub names_rule: bool,
    /// All that a grid or a picture covers, with its blank margins.
    pub extent: Option<Rect>,
    /// Warnings about the file, with control characters escaped.
    pub warnings: Vec<String>,
}

impl From<Loaded> for Opened {
    fn from(
        Loaded { position, format, names_board, names_rule, extent, warnings }: Loaded,
    ) -> Self {
        Self {
            session: position.into(),
            kind: FileKind::Pattern(format),
            path: None,
            names_board,
            names_rule,
            extent,
            warnings,
        }
    }
}

impl Opened {
    /// The action that makes this the game.
    pub fn action(&self) -> Action {
        self.session.load_action()
    }

    /// What to tell the user if a session's rule is no longer the one that goes by its name.
    pub fn rule_notice(&self, rules: &dyn RuleResolver) -> Option<String> {
        let stored = &self.session.present.rule;
        let name = (self.kind == FileKind::Session && !stored.is_rulestring())
            .then(|| stored.to_string())?;
        let current = match stored.is_from_notation() {
            true => rules.read_notation(&name),
            false => rules.resolve(&name, self.path.as_deref().and_then(Path::parent)),
        };
        let current = current.ok()??;
        // Users often give a rule of their own a name that the gallery has too.
        if matches!(current.origin(), Origin::Gallery) {
            return None;
        }
        // Reading a table back may simplify it, so the current one goes the same way.
        let as_stored =
            current.to_text().and_then(|text| Rule::from_text(&name, text.as_str()).ok());
        (!as_stored.unwrap_or(current).acts_like(stored)).then(|| {
            format!(
                "the rule \"{}\" has changed since this session was saved. The game goes on under \
                 the session's own copy; choose the rule again to use the new one",
                visible(&name)
            )
        })
    }
}

/// Opens `name` as written, or else with `.DAT`, or else as a name in the library or an apgcode.
/// `-` is standard input, and a path may lead into a zip archive. The reader's rule and board
/// override a session's too.
pub fn open(name: &Path, reader: &Reader, folders: &Folders) -> Result<Opened, FileError> {
    if name == Path::new("-") {
        let label = "standard input";
        let bytes = read_stdin_limited(MAX_FILE_BYTES)
            .map_err(|error| FileError::io(Path::new(label), "read", &error))?;
        return open_bytes(&bytes, label, reader);
    } else if let Some(place) = ArchivePath::of(name) {
        let archive = Archive::open(&place.file)?;
        return open_member(&archive, &place.inner, Some(place.outer_folder()), reader);
    } else if let Some(path) = find_file(name) {
        return open_file(path, reader);
    }
    let text = name.to_string_lossy();
    match Library::new(folders).find(&text) {
        Some(entry) => entry.read(reader).map(Opened::from),
        None if is_apgcode(&text) && name.extension().is_none() => {
            open_bytes(text.as_bytes(), &text, reader)
        }
        None => Err(not_found(name, folders)),
    }
}

fn not_found(name: &Path, folders: &Folders) -> FileError {
    match name.metadata() {
        Ok(_) => FileError::new(name, "this is a folder. Name a file in it"),
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            FileError::io(name, "read", &error)
        }
        Err(_) => FileError::new(
            name,
            format!(
                "there is no such file, with or without .DAT, and no pattern of that name in the \
                 library{}",
                Library::new(folders).suggestion(&name.to_string_lossy())
            ),
        ),
    }
}

fn open_file(path: PathBuf, reader: &Reader) -> Result<Opened, FileError> {
    if reader.format.is_none() && path.extension().is_some_and(|extension| extension == "rhai") {
        return Err(FileError::new(
            &path,
            "this is a script, not a pattern. Run it with foxlife script, or with --script",
        ));
    }
    let is_named_so = is_session_name(&path, reader);
    if !is_named_so && let Some(loaded) = reader.read_large(&path) {
        return Ok(Opened { path: Some(path), ..loaded.into() });
    }
    let input = FileContent::from_path(&path)?;
    if is_zip(&input.bytes) {
        return open_input(&input, &path.to_string_lossy(), reader);
    }
    let opened = match is_named_so || stated_version(&input.bytes).is_some() {
        true => read_session(&input.bytes, &path.to_string_lossy(), reader)?,
        false => reader.read_file(&input, &path)?.into(),
    };
    Ok(Opened { path: Some(path), ..opened })
}

/// Opens what `inner` means in an archive. `folder` holds the archive, if that is a file.
fn open_member(
    archive: &Archive,
    inner: &str,
    folder: Option<&Path>,
    reader: &Reader,
) -> Result<Opened, FileError> {
    let member = chosen_member(archive, inner)?;
    let path = archive.path_of(member);
    if Archive::is_script(member) {
        return Err(FileError::new(
            &path,
            "this is a script, and foxlife runs none from an archive",
        ));
    }
    let input = FileContent::from_bytes(archive.read(member, MAX_FILE_BYTES)?, &path)?;
    let own_rules = ArchiveRules { archive, near: member };
    let reader = Reader { own_rules: Some(&own_rules), ..reader.clone() };
    let mut opened = match is_session_name(&path, &reader) || stated_version(&input.bytes).is_some()
    {
        true => read_session(&input.bytes, &path.to_string_lossy(), &reader)?,
        false => reader.read_member(&input, &path, folder)?.into(),
    };
    let of_archive = |warning| FileError::new(&archive.path_of(""), warning).to_string();
    opened.warnings.extend(archive.warnings().into_iter().map(of_archive));
    Ok(Opened { path: folder.and(Some(path)), ..opened })
}

/// A session that has lost its first line must not be read as a picture of cells.
fn is_session_name(path: &Path, reader: &Reader) -> bool {
    reader.format.is_none() && FileKind::from_path(path) == Some(FileKind::Session)
}

/// Opens bytes that are not from a file, by their content. Messages call them `label`.
pub fn open_bytes(bytes: &[u8], label: &str, reader: &Reader) -> Result<Opened, FileError> {
    open_input(&FileContent::from_bytes(bytes, Path::new(label))?, label, reader)
}

fn open_input(input: &FileContent, label: &str, reader: &Reader) -> Result<Opened, FileError> {
    if is_zip(&input.bytes) {
        return open_member(
            &Archive::from_bytes(&input.bytes, Path::new(label))?,
            "",
            None,
            reader,
        );
    }
    match stated_version(&input.bytes) {
        Some(_) => read_session(&input.bytes, label, reader),
        None => reader.read_input(input, label).map(Opened::from),
    }
}

fn read_session(bytes: &[u8], file: &str, reader: &Reader) -> Result<Opened, FileError> {
    let mut session = Session::parse(bytes, file)?;
    let rule = reader.rule.clone().map(|rule| Action::SetRule(rule, Excess::Refuse));
    let board = reader.board.map(|board| Action::SetBoard(board, Excess::Refuse));
    for change in rule.into_iter().chain(board) {
        change
            .apply(&mut session.present)
            .map_err(|error| FileError::new(Path::new(file), error))?;
    }
    Ok(Opened {
        session,
        kind: FileKind::Session,
        path: None,
        names_board: true,
        names_rule: true,
        extent: None,
        warnings: Vec::new(),
    })
}

/// Replaces a file atomically, as `kind` or else as its extension says. A pattern file gets only
/// the present position, and a `.rule` file beside it if `rule_files` lack its rule.
pub fn save(
    session: &Session,
    path: &Path,
    kind: Option<FileKind>,
    rule_files: &RuleFiles,
) -> Result<Saved, FileError> {
    if kind.or(FileKind::from_path(path)) != Some(FileKind::Session) {
        check_replaceable(path)?;
        return pattern::save(&session.present, path, kind.and_then(FileKind::format), rule_files);
    }
    save_whole(session, path)
}

/// Replaces a file atomically with a session file, whatever its extension.
pub fn save_whole(session: &Session, path: &Path) -> Result<Saved, FileError> {
    check_replaceable(path)?;
    write_atomically(path, |out| session.write(&mut LimitedWriter::new(out, MAX_FILE_BYTES)))
        .map_err(|error| FileError::io(path, "write", &error))?;
    Ok(Saved { path: path.into(), warnings: Vec::new() })
}

/// Refuses to save over a session from a newer version, or into or over an archive.
pub fn check_replaceable(path: &Path) -> Result<(), FileError> {
    if ArchivePath::of(path).is_some() {
        let cause = "foxlife never writes into or over a zip archive. Save beside it";
        return Err(FileError::new(path, cause));
    }
    refuse_newer(&read_head(path, HEAD_BYTES))
        .map_err(|newer| FileError::new(path, format!("{newer}, or save under another name")))
}

/// Whether a session file is broken, as opposed to missing, unreadable or from a newer version.
pub fn is_damaged(path: &Path) -> bool {
    read_file_limited(path, MAX_FILE_BYTES)
        .is_ok_and(|bytes| refuse_newer(&bytes).is_ok() && Session::parse(&bytes, "").is_err())
}

/// Saves a game that has nowhere else to go in the folder for temporary files, under a new name
/// that starts with `prefix`.
pub fn rescue(session: &Session, prefix: &str) -> Option<PathBuf> {
    let file = tempfile::Builder::new().prefix(prefix).suffix(".foxlife").tempfile().ok()?;
    let path = file.into_temp_path();
    save_whole(session, &path).ok()?;
    path.keep().ok()
}
