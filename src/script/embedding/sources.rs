//! Finds the text of scripts: the bundled ones, the user's, and those that they import.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use include_dir::{Dir, include_dir};

use crate::sys::{
    Folders, decode, path_from_text, path_to_text, read_file_limited, read_stdin_limited, visible,
};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// A recorded game holds the files that were loaded into it, so a script can be large.
pub const MAX_TEXT_BYTES: u64 = 256 << 20;
/// The folders whose scripts run only when asked.
const ON_REQUEST: [&str; 4] = ["challenge-entries/", "examples/", "lessons/", NOTATIONS];
/// The folder of the notations, which are read only for a rule that nothing else knows.
pub const NOTATIONS: &str = "rules/notations/";
/// The folder of the rules that are read only when they are wanted.
pub const GALLERY: &str = "gallery/";
const LOAD_ORDER: [&str; 8] = [
    "prelude.rhai",
    "rules/life.rhai",
    "rules/",
    "themes/",
    "editor-keys.rhai",
    "menus/",
    "keys.rhai",
    "help.rhai",
];
/// How deep the search for scripts goes, which also ends a loop of symbolic links.
const MAX_FOLDER_DEPTH: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SourceOrigin {
    File(PathBuf),
    /// By its path within `scripts/`.
    Bundled(String),
    /// On the command line or in the Command window.
    Typed,
}

#[derive(Clone, Debug, Hash)]
pub struct Source {
    /// What errors call it.
    pub name: String,
    pub origin: SourceOrigin,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: cannot read the script: {cause}", visible(&path.to_string_lossy()))]
pub struct Unreadable {
    path: PathBuf,
    cause: io::Error,
}

impl Source {
    pub fn typed(name: &str, text: &str) -> Self {
        Self { name: name.into(), origin: SourceOrigin::Typed, text: text.into() }
    }

    /// The file at `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        let (bytes, origin) = match path.to_str() {
            Some("-") => (read_stdin_limited(MAX_TEXT_BYTES), SourceOrigin::Typed),
            _ => (read_file_limited(path, MAX_TEXT_BYTES), SourceOrigin::File(path.into())),
        };
        let bytes = bytes.map_err(|cause| Unreadable { path: path.into(), cause })?;
        let text = decode(&bytes).into_owned();
        Ok(Self { name: path.to_string_lossy().into(), origin, text })
    }

    /// The same, or if there is no such file, the example with that name.
    pub fn read_or_example(path: &Path, folders: &Folders) -> Result<Self, Unreadable> {
        Self::read(path).or_else(|unreadable| {
            let given = path.to_string_lossy();
            let name = given.trim_start_matches("examples/").trim_end_matches(".rhai");
            let is_name = !path.is_file() && !name.contains(['/', '\\']);
            let example =
                is_name.then(|| Self::installed(&format!("examples/{name}.rhai"), folders));
            example.flatten().unwrap_or(Err(unreadable))
        })
    }

    /// The file at `path`, which errors call by its last part, as its editor's window does.
    pub fn read_by_file_name(path: &Path) -> Result<Self, Unreadable> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, ..Self::read(path)? })
    }

    pub fn bundled(relative: &str) -> Option<Self> {
        let text = BUNDLED.get_file(relative)?.contents_utf8()?.into();
        Some(Self {
            name: format!("scripts/{relative}"),
            origin: SourceOrigin::Bundled(relative.into()),
            text,
        })
    }

    /// The user's script with this path within `scripts/`, or else the bundled one.
    pub fn installed(relative: &str, folders: &Folders) -> Option<Result<Self, Unreadable>> {
        let own = folders.scripts().join(path_from_text(relative));
        if own.is_file() { Some(Self::read(&own)) } else { Self::bundled(relative).map(Ok) }
    }

    /// The script that `import "name"` means in a script from `origin`.
    pub fn imported(
        name: &str,
        origin: &SourceOrigin,
        folders: &Folders,
    ) -> Option<Result<Self, Unreadable>> {
        let file = if name.ends_with(".rhai") { name.into() } else { format!("{name}.rhai") };
        let on_disk = |path: PathBuf| path.is_file().then(|| Self::read(&path));
        let beside = match origin {
            SourceOrigin::File(importer) => {
                let path = importer.parent()?.join(path_from_text(&file));
                // A user's copy of a bundled script imports what the original does.
                let within = path.strip_prefix(folders.scripts()).ok().map(path_to_text);
                on_disk(path).or_else(|| Self::bundled(&within?.replace('\\', "/")).map(Ok))
            }
            SourceOrigin::Typed => on_disk(path_from_text(&file)),
            SourceOrigin::Bundled(importer) => importer
                .rsplit_once('/')
                .and_then(|(folder, _)| Self::installed(&format!("{folder}/{file}"), folders)),
        };
        beside.or_else(|| Self::installed(&file, folders))
    }

    /// Only for a script on disk.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            SourceOrigin::File(path) => Some(path.clone()),
            _ => None,
        }
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self.origin, SourceOrigin::Bundled(_))
    }

    /// The same for every way to spell one file's path.
    pub fn identity(&self) -> PathBuf {
        match &self.origin {
            SourceOrigin::File(path) => fs::canonicalize(path).unwrap_or_else(|_| path.clone()),
            _ => PathBuf::from(&self.name),
        }
    }
}

/// The names that `import` can take in a script from `origin`, apart from those in other folders.
pub fn importable_names(origin: &SourceOrigin, folders: &Folders) -> Vec<String> {
    let mut listing = Listing::of(folders);
    let beside = match origin {
        SourceOrigin::File(importer) => importer.parent(),
        _ => None,
    };
    listing.add(&Path::new(".").join(beside.unwrap_or(Path::new(""))), "", 0);
    listing.with_bundled().iter().map(|path| path.trim_end_matches(".rhai").into()).collect()
}

fn is_loaded_at_startup(path: &str) -> bool {
    let is_in_gallery = path.starts_with(GALLERY) && BUNDLED.contains(path);
    !is_in_gallery && !ON_REQUEST.iter().any(|folder| path.starts_with(folder))
}

/// The user's scripts by their paths within `scripts/`, with enough to notice a change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing(BTreeMap<String, (u64, Option<SystemTime>)>);

impl Listing {
    pub fn of(folders: &Folders) -> Self {
        let mut listing = Self::default();
        listing.add(&folders.scripts(), "", MAX_FOLDER_DEPTH);
        listing
    }

    fn add(&mut self, folder: &Path, prefix: &str, depth: usize) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = path_to_text(entry.file_name());
            // Editors keep their locks and backups in hidden files.
            let Some(details) = fs::metadata(entry.path()).ok().filter(|_| !name.starts_with('.'))
            else {
                continue;
            };
            if details.is_dir() && depth > 0 {
                self.add(&entry.path(), &format!("{prefix}{name}/"), depth - 1);
            } else if details.is_file() && name.ends_with(".rhai") {
                self.0.insert(format!("{prefix}{name}"), (details.len(), details.modified().ok()));
            }
        }
    }

    /// Whether any of the user's scripts may define a rule's name or a notation without being asked.
    pub fn affects_rules(&self) -> bool {
        self.0.keys().any(|path| is_loaded_at_startup(path) || path.starts_with(NOTATIONS))
    }

    /// Whether the user has a script with this path.
    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// What is loaded at every start, in order.
    pub fn startup(&self) -> Vec<String> {
        let mut scripts = self.with_bundled();
        scripts.retain(|path| is_loaded_at_startup(path));
        scripts.sort_by_key(|path| match BUNDLED.contains(path) {
            true => LOAD_ORDER.iter().take_while(|first| !path.starts_with(*first)).count(),
            false => usize::MAX,
        });
        scripts
    }

    /// The scripts within `folder`, bundled or not, in name order.
    pub fn within(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{}/", folder.trim_end_matches('/'));
        self.with_bundled().into_iter().filter(|path| path.starts_with(&prefix)).collect()
    }

    fn with_bundled(&self) -> Vec<String> {
        let mut paths: Vec<String> = self.0.keys().cloned().collect();
        let mut folders = vec![&BUNDLED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let files = folder.files().map(|file| file.path().to_string_lossy().replace('\\', "/"));
            paths.extend(files.filter(|path| path.ends_with(".rhai")));
        }
        paths.sort();
        paths.dedup();
        paths
    }
}
