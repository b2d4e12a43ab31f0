//! The file in which a soup search keeps its result so far, so that it can go on after a kill.
//!
//! It holds the search's usual JSON, and a digest of what the rule does, since a script can change
//! that and keep the name.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::analysis::soup::{Search, SoupReport};
use crate::pattern::FileError;
use crate::rule::RuleText;
use crate::sys::{
    Folders, check_writable, decode, fingerprint_of, read_file_limited, write_atomically,
};

const MAX_BYTES: u64 = 256 << 20;
/// An automatic file is kept for so long after its search last ran.
const MAX_AGE: Duration = Duration::from_secs(90 * 24 * 60 * 60);
const DIGEST_KEY: &str = "rule_digest";

pub struct SearchCheckpoint {
    path: PathBuf,
    rule_digest: String,
    /// Whether foxlife chose the file, and so may ignore it and remove it.
    is_automatic: bool,
}

impl SearchCheckpoint {
    /// A kill loses about this much work.
    pub const INTERVAL: Duration = Duration::from_secs(2);

    /// The file that the user has named, or else one in their folder that is named for the search.
    pub fn of(search: &Search, named: Option<PathBuf>, folders: &Folders) -> Self {
        let definition = match search.rule().to_text() {
            Some(RuleText::Table(text) | RuleText::Compiled(text)) => text,
            None => search.rule().stored_rulestring(),
        };
        let rule_digest = fingerprint_of(definition.as_bytes());
        let name =
            fingerprint_of(format!("{rule_digest}{}", search.blank_report().to_json()).as_bytes());
        let automatic = || {
            folders.sessions().join("searches").join(name.replace(':', "-")).with_extension("json")
        };
        Self { is_automatic: named.is_none(), path: named.unwrap_or_else(automatic), rule_digest }
    }

    /// What the search has found before, which is nothing if there is no file. A named file that
    /// holds anything else, or that could not be written, is an error.
    pub fn read(&self, search: &Search) -> Result<SoupReport, FileError> {
        let blank = search.blank_report();
        let stored = self.stored(&blank);
        if self.is_automatic {
            self.remove_abandoned();
            return Ok(stored.ok().flatten().unwrap_or(blank));
        }
        check_writable(&self.path).map_err(|error| FileError::io(&self.path, "write", &error))?;
        Ok(stored?.unwrap_or(blank))
    }

    /// Removes the files beside this one that no search has touched for a long time.
    fn remove_abandoned(&self) {
        let others = self.path.parent().and_then(|folder| folder.read_dir().ok());
        for file in others.into_iter().flatten().flatten() {
            let age = file
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > MAX_AGE) && file.path() != self.path {
                let _ = std::fs::remove_file(file.path());
            }
        }
    }

    /// The seed of the search in a file that the user has named, if it holds one.
    pub fn seed_in(path: &Path) -> Option<String> {
        let json: Value = decode(&read_file_limited(path, MAX_BYTES).ok()?).parse().ok()?;
        Some(json["seed"].as_str()?.into())
    }

    fn stored(&self, blank: &SoupReport) -> Result<Option<SoupReport>, FileError> {
        let refusal = |cause: String| {
            FileError::new(&self.path, format!("{cause}; name another file, or remove this one"))
        };
        let bytes = match read_file_limited(&self.path, MAX_BYTES) {
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            result => result.map_err(|error| FileError::io(&self.path, "read", &error))?,
        };
        let not_ours = |cause: &dyn ToString| {
            refusal(format!("it is not a search's checkpoint: {}", cause.to_string()))
        };
        let json: Value = decode(&bytes).parse().map_err(|error| not_ours(&error))?;
        let report = SoupReport::from_json(&json).map_err(|error| not_ours(&error))?;
        if let Some((what, its, ours)) = report.difference_from(blank) {
            Err(refusal(format!("it is of another search, whose {what} is {its} and not {ours}")))
        } else if report.shard() != blank.shard() {
            Err(refusal(format!("it is of shard {}", report.shard())))
        } else if json[DIGEST_KEY] != self.rule_digest {
            Err(refusal("it is no checkpoint of this rule as it is now defined".into()))
        } else {
            Ok(Some(report))
        }
    }

    /// Stores a result. An automatic file is removed instead once its search is complete.
    pub fn keep(&self, report: &SoupReport) -> Result<(), FileError> {
        if self.is_automatic && (report.tally.soups == 0 || report.is_complete()) {
            // Most searches end before they have written one.
            let _ = std::fs::remove_file(&self.path);
            return Ok(());
        }
        let mut json = report.to_checkpoint_json();
        json[DIGEST_KEY] = self.rule_digest.as_str().into();
        let folder = self.path.parent().filter(|_| self.is_automatic).unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .and_then(|()| write_atomically(&self.path, |out| writeln!(out, "{json}")))
            .map_err(|error| FileError::io(&self.path, "write", &error))
    }
}
