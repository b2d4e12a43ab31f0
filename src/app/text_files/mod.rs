//! The text files that are open in editors. Each has a thread for the disk and one that looks for
//! errors, so that neither the screen nor an editor waits for a disk, a parser or a game's worker.

mod check;
mod drafts;
mod format;
mod keeper;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use keeper::FileKeeper;
pub use keeper::{FileCommand, FileEvent, SaveFailure, SaveRequest};

use crate::sys::Folders;

/// How long the end of the program waits for drafts to reach a slow disk.
const MAX_LEAVING_TIME: Duration = Duration::from_secs(3);

/// Opens text files, and sees their drafts written before the program ends.
pub struct TextFiles {
    folders: Folders,
    drafts: PathBuf,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Each file's thread: its commands, and whether its text was kept when it ended.
    threads: Vec<(Sender<FileCommand>, Receiver<bool>)>,
    /// The files that have a draft from an earlier run, as they are found.
    recovered: Receiver<PathBuf>,
}

/// An editor's end of its file's threads.
pub struct TextFile {
    /// Its place in [`TextFiles::threads`].
    thread: usize,
    commands: Sender<FileCommand>,
    checks: Sender<(PathBuf, Arc<str>)>,
    events: Receiver<FileEvent>,
}

/// What an editor has not saved when the program ends.
pub struct UnsavedText<'a> {
    pub file: &'a TextFile,
    pub path: &'a Path,
    pub text: &'a str,
}

impl TextFiles {
    /// Starts to look for drafts. `wake` is called, from any thread, when there is news.
    pub fn start(folders: &Folders, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        let (drafts, (found, recovered)) = (folders.sessions().join("drafts"), channel());
        let (folder, tell) = (drafts.clone(), Arc::clone(&wake));
        // If there is no thread to be had, the drafts wait for the next start.
        let _ = std::thread::Builder::new().spawn(move || {
            let left = drafts::left_behind(&folder, |_| true);
            for path in Vec::from_iter(left.map(|(_, draft)| draft.path())) {
                let _ = found.send(path);
                tell();
            }
        });
        Self { folders: folders.clone(), drafts, wake, threads: Vec::new(), recovered }
    }

    /// A file with unsaved text from an earlier run, which opening it restores.
    pub fn next_recovered(&self) -> Option<PathBuf> {
        self.recovered.try_recv().ok()
    }

    /// Starts to read a file. The first event but for warnings says how that went.
    pub fn open(&mut self, path: &Path) -> io::Result<TextFile> {
        let ((commands, inbox), (outbox, events)) = (channel(), channel());
        let wake = Arc::clone(&self.wake);
        let report = move |event| {
            let _ = outbox.send(event);
            wake();
        };
        let keeper = FileKeeper::new(path.into(), self.drafts.clone(), Box::new(report.clone()));
        let checks = check::start(self.folders.clone(), move |text, error| {
            report(FileEvent::Checked(text, error))
        })?;
        let (ending, ended) = channel();
        std::thread::Builder::new().spawn(move || {
            let _ = ending.send(keeper.run(&inbox));
        })?;
        self.threads.push((commands.clone(), ended));
        Ok(TextFile { thread: self.threads.len() - 1, commands, checks, events })
    }

    /// Ends every file's thread, once it has finished its saves and written its draft. Text
    /// whose draft fails or is late goes to the folder for temporary files, and the error says where.
    pub fn leave(self, unsaved: &[UnsavedText]) -> Result<(), String> {
        self.threads.iter().for_each(|(commands, _)| drop(commands.send(FileCommand::Leave)));
        let deadline = Instant::now() + MAX_LEAVING_TIME;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let endings = self.threads.iter().map(|(_, ended)| ended.recv_timeout(time_left()));
        let is_kept = Vec::from_iter(endings.map(|ending| ending == Ok(true)));
        let unkept = unsaved.iter().filter(|unsaved| !is_kept[unsaved.file.thread]);
        let messages = Vec::from_iter(unkept.map(|unsaved| {
            let outcome = match unsaved.rescue() {
                Ok(file) => format!("It was saved as {} instead.", file.display()),
                Err(error) => format!("The folder for temporary files failed too: {error}"),
            };
            let (file, drafts) = (unsaved.path.display(), self.drafts.display());
            format!("the unsaved text of {file} could not be kept in {drafts}\n{outcome}")
        }));
        if messages.is_empty() { Ok(()) } else { Err(messages.join("\n")) }
    }
}

impl UnsavedText<'_> {
    /// Writes it in the folder for temporary files, under a new name.
    fn rescue(&self) -> io::Result<PathBuf> {
        let suffix = format!(".{}", self.path.extension().unwrap_or("txt".as_ref()).display());
        let mut file = tempfile::Builder::new().prefix("rescued-").suffix(&suffix).tempfile()?;
        file.write_all(self.text.as_bytes())?;
        Ok(file.keep()?.1)
    }
}

impl TextFile {
    pub fn send(&self, command: FileCommand) {
        let _ = self.commands.send(command);
    }

    /// Asks for a [`FileEvent::Checked`]. The path tells what kind of text it is.
    pub fn check(&self, path: &Path, text: Arc<str>) {
        let _ = self.checks.send((path.into(), text));
    }

    pub fn next_event(&self) -> Option<FileEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for TextFile {
    fn drop(&mut self) {
        self.send(FileCommand::Leave);
    }
}
