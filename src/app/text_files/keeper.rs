//! Does the disk's work for one editor, on a thread of its own: reads and saves the file, notices
//! when another program changes it, and keeps a draft of unsaved text.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::drafts::{self, DraftClaim, TextDraft};
use super::format::TextFormat;
use crate::pattern::FileError;
use crate::sys::{
    FileStamp, fingerprint, fingerprint_of, is_stream, path_to_text, read_file_limited, real_path,
    write_atomically,
};
use crate::ui_model::Problem;

/// The editor copies its whole text at each key, which must stay quick.
const MAX_TEXT_FILE_BYTES: u64 = 4 << 20;
/// How often the draft is written and the file is looked at.
const INTERVAL: Duration = Duration::from_millis(500);

/// From an editor to its file's thread.
pub enum FileCommand {
    /// The text as it now is.
    Edited(Arc<str>),
    Save(SaveRequest),
    /// Answers [`FileEvent::Changed`]: the editor now shows that text.
    AcceptChange,
    /// Reads the file again, and forgets the unsaved text.
    Revert,
    /// Ends the thread, and forgets the unsaved text.
    Discard,
    /// Ends the thread, and leaves any unsaved text in a draft.
    Leave,
}

/// A save of the text that was last sent.
#[derive(Clone, Debug, Default)]
pub struct SaveRequest {
    /// Another file, which becomes the editor's own.
    pub path: Option<PathBuf>,
    /// The real paths of the files that other editors have, which `path` must not lead to.
    pub taken: Vec<PathBuf>,
    /// The user has agreed to replace what another program wrote there.
    pub overwrites: bool,
    /// The user has agreed to change the encoding to UTF-8.
    pub converts: bool,
}

/// To an editor, about its file.
#[derive(Debug)]
pub enum FileEvent {
    /// The file's real path and its text, which is empty if the file is new. `draft` is unsaved
    /// text from an earlier run.
    Opened {
        path: PathBuf,
        text: Arc<str>,
        draft: Option<Arc<str>>,
    },
    /// The file cannot be opened, for this reason.
    Refused(String),
    Saved {
        path: PathBuf,
        text: Arc<str>,
    },
    NotSaved(SaveRequest, SaveFailure),
    /// Another program has given the file this text.
    Changed(Arc<str>),
    /// The answer to [`FileCommand::Revert`].
    Reverted(Result<Arc<str>, String>),
    /// The first error in this text, if it has one.
    Checked(Arc<str>, Option<Problem>),
    /// Why drafts can no longer be written, or `None` once they can again.
    DraftFailure(Option<String>),
    Warning(String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveFailure {
    ChangedOnDisk,
    /// Save as has named a file that exists.
    Exists,
    Unencodable(String),
    Other(String),
}

/// A file as it was at one moment.
#[derive(Clone, Default)]
struct FileVersion {
    text: Arc<str>,
    format: TextFormat,
    /// `None` if there was no file.
    fingerprint: Option<String>,
}

pub struct FileKeeper {
    path: PathBuf,
    drafts: PathBuf,
    report: Box<dyn Fn(FileEvent) + Send>,
    /// The version that the editor's text began as.
    base: FileVersion,
    /// Another program's version, which the editor has been told of.
    offered: Option<FileVersion>,
    stamp: Option<FileStamp>,
    text: Arc<str>,
    draft: Option<DraftClaim>,
    is_draft_stale: bool,
    has_draft_failed: bool,
}

impl FileKeeper {
    pub fn new(path: PathBuf, drafts: PathBuf, report: Box<dyn Fn(FileEvent) + Send>) -> Self {
        Self {
            path,
            drafts,
            report,
            base: FileVersion::default(),
            offered: None,
            stamp: None,
            text: Arc::default(),
            draft: None,
            is_draft_stale: false,
            has_draft_failed: false,
        }
    }

    /// Opens the file, and serves the editor until it closes. Returns false if it leaves unsaved
    /// text that no draft holds.
    pub fn run(mut self, commands: &Receiver<FileCommand>) -> bool {
        if let Err(error) = self.open() {
            (self.report)(FileEvent::Refused(error.to_string()));
            return true;
        }
        let mut next_round = Instant::now() + INTERVAL;
        loop {
            match commands.recv_timeout(next_round.saturating_duration_since(Instant::now())) {
                Ok(FileCommand::Edited(text)) => {
                    (self.text, self.is_draft_stale) = (text, true);
                    // The editor must know at once if its text would not outlast a quit.
                    if self.draft.is_none() && !self.has_draft_failed {
                        self.keep_draft();
                    }
                }
                Ok(FileCommand::Save(request)) => {
                    let event = match self.save(&request) {
                        Ok(()) => {
                            FileEvent::Saved { path: self.path.clone(), text: self.text.clone() }
                        }
                        Err(failure) => FileEvent::NotSaved(request, failure),
                    };
                    (self.report)(event);
                }
                Ok(FileCommand::AcceptChange) => {
                    self.offered.take().into_iter().for_each(|version| self.adopt(version));
                }
                Ok(FileCommand::Revert) => {
                    let result = read(&self.path).map(|version| self.adopt(version));
                    let result = result.map(|()| self.text.clone());
                    (self.report)(FileEvent::Reverted(result.map_err(|error| error.to_string())));
                }
                Ok(FileCommand::Discard) => {
                    self.remove_draft();
                    return true;
                }
                Ok(FileCommand::Leave) | Err(RecvTimeoutError::Disconnected) => {
                    self.keep_draft();
                    return !self.is_draft_stale;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= next_round {
                self.keep_draft();
                self.look_for_change();
                next_round = Instant::now() + INTERVAL;
            }
        }
    }

    fn open(&mut self) -> Result<(), FileError> {
        self.path = real_path(&self.path);
        self.stamp = FileStamp::of(&self.path);
        let left = drafts::left_behind(&self.drafts, |draft| draft.path() == self.path).next();
        match read(&self.path) {
            Ok(version) => self.adopt(version),
            // The draft must be within reach, whatever has become of its file.
            Err(error) if left.is_some() => (self.report)(FileEvent::Warning(error.to_string())),
            Err(error) => return Err(error),
        }
        match left {
            Some((claim, draft)) if *draft.text == *self.text => claim.remove(),
            Some((claim, draft)) => {
                (self.draft, self.text) = (Some(claim), draft.text.into());
                self.base.fingerprint = draft.fingerprint;
            }
            None => {}
        }
        let draft = self.draft.is_some().then(|| self.text.clone());
        let (path, text) = (self.path.clone(), self.base.text.clone());
        (self.report)(FileEvent::Opened { path, text, draft });
        Ok(())
    }

    /// Takes note that the editor shows this version, unchanged.
    fn adopt(&mut self, version: FileVersion) {
        (self.text, self.base, self.offered) = (version.text.clone(), version, None);
        self.remove_draft();
    }

    fn save(&mut self, request: &SaveRequest) -> Result<(), SaveFailure> {
        let path = request.path.as_deref().map_or(self.path.clone(), real_path);
        let failed = |error: FileError| SaveFailure::Other(error.to_string());
        if request.taken.contains(&path) {
            let cause = "That file is open in another window. Close it first.";
            return Err(SaveFailure::Other(cause.into()));
        }
        refuse_special(&path).map_err(failed)?;
        if !request.overwrites && path.exists() {
            if path != self.path {
                return Err(SaveFailure::Exists);
            } else if self.base.fingerprint.is_none() || fingerprint(&path) != self.base.fingerprint
            {
                return Err(SaveFailure::ChangedOnDisk);
            }
        }
        let own = &self.base.format;
        let format = if request.converts { own.in_utf8() } else { own.clone() };
        let bytes = format.encode(&self.text);
        let bytes = bytes.map_err(|error| SaveFailure::Unencodable(error.to_string()))?;
        let fingerprint = Some(fingerprint_of(&bytes));
        // A file that would not change keeps its time, and may be read-only.
        if path != self.path || crate::sys::fingerprint(&path) != fingerprint {
            write_atomically(&path, |file| file.write_all(&bytes))
                .map_err(|error| failed(FileError::io(&path, "write", &error)))?;
        }
        self.path = path;
        self.adopt(FileVersion { text: self.text.clone(), format, fingerprint });
        Ok(())
    }

    fn look_for_change(&mut self) {
        let stamp = FileStamp::of(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp || stamp.is_none() {
            return;
        }
        match read(&self.path) {
            Ok(version)
                if version.fingerprint == self.base.fingerprint && self.offered.is_none() => {}
            Ok(FileVersion { fingerprint: None, .. }) => {}
            Ok(version) => {
                (self.report)(FileEvent::Changed(version.text.clone()));
                self.offered = Some(version);
            }
            Err(error) => (self.report)(FileEvent::Warning(error.to_string())),
        }
    }

    fn keep_draft(&mut self) {
        if !self.is_draft_stale {
            return;
        } else if self.text == self.base.text {
            return self.remove_draft();
        }
        let result = self.write_draft();
        self.is_draft_stale = result.is_err();
        if std::mem::replace(&mut self.has_draft_failed, result.is_err()) != result.is_err() {
            let cause = |error| FileError::io(&self.drafts, "write in", &error).to_string();
            (self.report)(FileEvent::DraftFailure(result.err().map(cause)));
        }
    }

    fn write_draft(&mut self) -> io::Result<()> {
        // Someone may have emptied the folder.
        let claim = self.draft.take().filter(|_| self.drafts.is_dir());
        let claim = claim.map_or_else(|| DraftClaim::new(&self.drafts), Ok)?;
        self.draft.insert(claim).write(&TextDraft {
            file: path_to_text(&self.path),
            fingerprint: self.base.fingerprint.clone(),
            text: self.text.to_string(),
        })
    }

    fn remove_draft(&mut self) {
        self.is_draft_stale = false;
        self.draft.take().into_iter().for_each(DraftClaim::remove);
    }
}

/// A file that does not exist reads as empty.
fn read(path: &Path) -> Result<FileVersion, FileError> {
    refuse_special(path)?;
    let bytes = match read_file_limited(path, MAX_TEXT_FILE_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(FileVersion::default()),
        result => result.map_err(|error| FileError::io(path, "edit", &error))?,
    };
    let (text, format) =
        TextFormat::decode(&bytes, path).map_err(|error| FileError::new(path, error))?;
    Ok(FileVersion { text: text.into(), format, fingerprint: Some(fingerprint_of(&bytes)) })
}

fn refuse_special(path: &Path) -> Result<(), FileError> {
    match path.is_dir() || is_stream(path) {
        true => Err(FileError::new(path, "this is a folder, a pipe or a device, not a plain file")),
        false => Ok(()),
    }
}
