//! Verbs for the user's own folders, and the files that the screen remembers.

use std::path::PathBuf;

use super::context::Context;
use super::registry::Verbs;
use crate::library::Library;
use crate::script::embedding::values::{IntoScript, map};
use crate::sys::chosen_editor;
use crate::workspace::Storage;

pub fn register(verbs: &mut Verbs) {
    verbs.group("The user's files");
    verbs.add(
        "folders()",
        "A map of the user's folders: `scripts`, `programs`, `patterns`, `rules` and `sessions`.",
        |context: &Context| {
            Ok(map(context.folders().by_name().map(|(name, path)| (name, path.into_script()))))
        },
    );
    verbs.add(
        "makeFolder(path)",
        "Makes a folder, and those above it, unless it exists.",
        |context: &Context, path: PathBuf| {
            if context.host().is_dry_run() {
                return Ok(());
            }
            Ok(std::fs::create_dir_all(&path)
                .map_err(|error| format!("{}: cannot make the folder: {error}", path.display()))?)
        },
    );
    verbs.add(
        "library()",
        "The bundled patterns and the user's, as maps with `name`, `kind`, `description`, \
         `discoverer`, `needsPlane`, and the `file` that `load` and `readPattern` take.",
        |context: &Context| {
            let describe = |entry: crate::library::LibraryEntry| {
                map([
                    ("file", entry.locator().into_script()),
                    ("name", entry.name.into()),
                    ("kind", entry.kind.into()),
                    ("description", entry.description.into()),
                    ("discoverer", entry.discoverer.into_script()),
                    ("needsPlane", entry.needs_plane.into()),
                ])
            };
            Ok(Library::new(context.folders())
                .entries()
                .into_iter()
                .map(describe)
                .collect::<Vec<_>>())
        },
    );
    verbs.add(
        "currentFile()",
        "The file that the game on screen came from or was saved to, or `()`.",
        |context: &Context| Ok(current_file(context)),
    );
    verbs.add(
        "recentFiles()",
        "The files that were opened or saved on screen, the latest first.",
        |context: &Context| {
            Ok(context.document().storage.as_ref().map(Storage::recent_files).unwrap_or_default())
        },
    );
    verbs.add(
        "editFile(path)",
        "Opens a file in `$VISUAL` or `$EDITOR`, and waits. It needs a screen.",
        |context: &Context, path: PathBuf| {
            let Some(screen) = context.needs_screen("editFile", context.host().screen())? else {
                return Ok(());
            };
            // An editor would take a name that starts with a dash or a plus for an option.
            let path = std::path::absolute(path)?;
            Ok(context.asking(|| screen.edit(&path))??)
        },
    );
    verbs.add(
        "externalEditor()",
        "The command in `$VISUAL` or `$EDITOR`, or `()` if neither is set.",
        |_: &Context| Ok(chosen_editor()),
    );
    verbs.add(
        "reloadScripts()",
        "Loads the scripts of every start again, once this one has ended.",
        |context: &Context| {
            context.host().screen().inspect(|screen| screen.reload_soon());
            Ok(())
        },
    );
}

/// The file that the game on screen came from or was last saved to.
pub fn current_file(context: &Context) -> Option<PathBuf> {
    context.document().storage.as_ref()?.file_of(&*context.document().try_game()?)
}
