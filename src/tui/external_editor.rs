//! Runs the user's editor on a file.

use std::path::Path;

use crate::sys;

/// Opens the file in `$VISUAL` or `$EDITOR`, and waits for the editor to exit.
pub fn edit(path: &Path) -> Result<(), String> {
    let editor = sys::chosen_editor().unwrap_or_else(|| sys::DEFAULT_EDITOR.into());
    match sys::editor_command(&editor, path).spawn().and_then(sys::wait_for_child) {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!(
            "the editor, {editor}, failed ({status}). Set VISUAL or EDITOR to the one that you use"
        )),
        Err(error) => Err(format!("cannot start the editor, {editor}: {error}")),
    }
}
