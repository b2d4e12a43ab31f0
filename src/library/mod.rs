//! The bundled patterns and the user's own, listed and found by name.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::pattern::{Board, FileError, Format, Loaded, Reader};
use crate::rule::RuleFiles;
use crate::sys::{Folders, did_you_mean, visible};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");
/// Each folder and its title, in the order that they are listed. `.` stands for the user's own.
const KINDS: &str = include_str!("../../patterns/kinds.txt");
/// A larger file is listed by its name alone, so that listing stays quick.
const MAX_DESCRIBED_BYTES: u64 = 64 << 10;
const MAX_FOLDER_DEPTH: usize = 4;
/// Before a name, this means the bundled pattern and no file of the user's.
const BUNDLED_PREFIX: &str = "library:";

/// The bundled patterns, together with those in the user's patterns folder.
pub struct Library {
    user_folder: PathBuf,
}

/// One pattern of the library, as it is listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryEntry {
    pub name: String,
    /// The title of its group, such as "Oscillators".
    pub kind: String,
    /// The pattern's comments, joined into one paragraph.
    pub description: String,
    pub discoverer: Option<String>,
    /// Whether it is too large for the classic board, or does not do there what it is known for.
    pub needs_plane: bool,
    source: PatternSource,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum PatternSource {
    Bundled(&'static Path, &'static [u8]),
    User(PathBuf),
}

impl Library {
    pub fn new(folders: &Folders) -> Self {
        Self { user_folder: folders.patterns() }
    }

    /// Every pattern, grouped by kind.
    pub fn entries(&self) -> Vec<LibraryEntry> {
        self.sources().map(LibraryEntry::describe).collect()
    }

    /// The pattern with this name or file name. Case, spaces and punctuation do not matter.
    pub fn find(&self, name: &str) -> Option<LibraryEntry> {
        let bundled = name.strip_prefix(BUNDLED_PREFIX);
        let key = key_of(bundled.unwrap_or(name));
        let is_meant = |source: &PatternSource| {
            bundled.is_none() || matches!(source, PatternSource::Bundled(..))
        };
        let sources = || self.sources().filter(|(_, source)| is_meant(source));
        // A path that leads nowhere is a mistake, whatever its last part is.
        if key.is_empty() || name.contains(['/', '\\']) {
            return None;
        }
        let by_file = sources().find(|(_, source)| key_of(&source.stem()) == key);
        by_file
            .map(LibraryEntry::describe)
            .or_else(|| sources().map(LibraryEntry::describe).find(|e| key_of(&e.name) == key))
    }

    /// The end of a message about a name that was not found: a close one, or nothing.
    pub fn suggestion(&self, name: &str) -> String {
        let key = key_of(name);
        let names: Vec<String> = self.sources().map(|(_, source)| source.stem()).collect();
        let longer = names.iter().find(|known| key.len() > 3 && key_of(known).starts_with(&key));
        let hint = did_you_mean(name, names.iter().map(String::as_str));
        let hint = hint.or(longer.map(|known| format!("Did you mean {known}?")));
        hint.map(|hint| format!(". {hint}")).unwrap_or_default()
    }

    fn sources(&self) -> impl Iterator<Item = (&'static str, PatternSource)> {
        KINDS.lines().filter_map(|line| line.split_once(' ')).flat_map(|(folder, title)| {
            let mut sources = Vec::new();
            if folder == "." {
                collect_files(&self.user_folder, MAX_FOLDER_DEPTH, &mut sources);
            } else if let Some(folder) = BUNDLED.get_dir(folder) {
                sources
                    .extend(folder.files().map(|f| PatternSource::Bundled(f.path(), f.contents())));
            }
            sources.sort_by_cached_key(|source| source.path().to_string_lossy().to_lowercase());
            sources.into_iter().map(|source| (title.trim(), source))
        })
    }
}

/// A name reduced to lower-case letters and digits, for comparing.
fn key_of(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn collect_files(folder: &Path, depth: usize, sources: &mut Vec<PatternSource>) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        if path.is_dir() && depth > 0 {
            collect_files(&path, depth - 1, sources);
        } else if path.is_file()
            && Format::from_path(&path).is_some_and(|format| !format.is_cells_only())
        {
            sources.push(PatternSource::User(path));
        }
    }
}

impl PatternSource {
    fn path(&self) -> &Path {
        match self {
            PatternSource::Bundled(path, _) => path,
            PatternSource::User(path) => path,
        }
    }

    fn stem(&self) -> String {
        let name = self.path().file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        visible(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    }

    fn read(&self, reader: &Reader) -> Result<Loaded, FileError> {
        match self {
            PatternSource::Bundled(path, bytes) => {
                reader.read_bytes(bytes, &path.to_string_lossy())
            }
            PatternSource::User(path) => reader.read_path(path),
        }
    }
}

impl LibraryEntry {
    /// The path of the user's file, or the name under which a bundled one is found.
    pub fn locator(&self) -> PathBuf {
        match &self.source {
            PatternSource::Bundled(..) => format!("{BUNDLED_PREFIX}{}", self.source.stem()).into(),
            PatternSource::User(path) => path.clone(),
        }
    }

    pub fn read(&self, reader: &Reader) -> Result<Loaded, FileError> {
        self.source.read(reader)
    }

    /// Builds an entry from its file. An unreadable file is listed too, and fails when it is chosen.
    fn describe((kind, source): (&str, PatternSource)) -> Self {
        // With a rule that has every state, no script or rule file is needed to read the notes.
        let rules = RuleFiles::default();
        let reader = Reader { rule: "//256".parse().ok(), ..Reader::new(&rules) };
        let is_small = match &source {
            PatternSource::Bundled(..) => true,
            PatternSource::User(path) => {
                path.metadata().is_ok_and(|m| m.len() <= MAX_DESCRIBED_BYTES)
            }
        };
        let loaded = is_small.then(|| source.read(&reader).ok()).flatten();
        let notes = loaded.as_ref().map(|l| l.position.notes.clone()).unwrap_or_default();
        let description = notes.comments.join(" ");
        let needs_plane = loaded.is_none_or(|Loaded { names_board, position, .. }| {
            let is_too_large = Board::CLASSIC.fit(&position.cells).is_err();
            !names_board && (is_too_large || description.contains("infinite plane"))
        });
        let name = notes.name.unwrap_or_else(|| source.stem());
        Self { name, kind: kind.into(), description, discoverer: notes.author, needs_plane, source }
    }
}
