//! Runs the user's editor on a file.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use crate::sys;

/// Opens the file in `$VISUAL` or `$EDITOR`, and waits for the editor to exit.
pub fn edit(path: &Path) -> Result<(), String> {
    let editor = sys::chosen_editor().unwrap_or_else(|| FALLBACK.into());
    match command(&editor).arg(path).spawn().and_then(wait) {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!(
            "the editor, {editor}, failed ({status}). Set VISUAL or EDITOR to the one that you use"
        )),
        Err(error) => Err(format!("cannot start the editor, {editor}: {error}")),
    }
}

/// A signal that ends foxlife is passed on to the editor, which is not waited for.
fn wait(mut editor: Child) -> io::Result<ExitStatus> {
    while !sys::is_terminating() {
        if let Some(status) = editor.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    sys::ask_to_end(&mut editor);
    Err(io::ErrorKind::Interrupted.into())
}

const FALLBACK: &str = if cfg!(unix) { "vi" } else { "notepad" };

/// The variable may hold arguments, such as `code --wait`, so the shell reads it. The file's
/// name is passed beside it and never becomes part of the command.
#[cfg(unix)]
fn command(editor: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("{editor} \"$@\"")).arg("sh");
    shell
}

#[cfg(not(unix))]
fn command(editor: &str) -> Command {
    Command::new(editor)
}
