//! Verbs for files: games, text and other scripts.

use std::path::{Path, PathBuf};

use super::arguments::AsText;
use super::context::Context;
use super::places::current_file;
use super::record::commands;
use super::registry::Verbs;
use crate::pattern::{ArchivePath, FileError, Format, Reader};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::sources::{Listing, MAX_TEXT_BYTES, Source};
use crate::session::{self, FileKind, Loss};
use crate::sys::{append, decode, fingerprint, read_file_limited, write_atomically};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Files");
    verbs.add(
        "load(path)",
        "Replaces the game with a pattern file or a session. The name is tried as written, then \
         with `.DAT`, then in the library. `\"library:acorn\"` is always the bundled one.",
        |context: &Context, path: PathBuf| load(context, &path),
    );
    verbs.add(
        "load(path, format)",
        "The same, in a format that `--from` takes, such as `\"grid\"` or `\"points\"`.",
        |context: &Context, path: PathBuf, format: String| {
            load_as(context, &path, format.parse::<FileKind>()?.format())
        },
    );
    verbs.add(
        "restore(text)",
        "The same, from the text that such a file would hold.",
        |context: &Context, text: String| {
            let reader = game_reader(context);
            let open = || session::open_bytes(text.as_bytes(), "text", &reader);
            let opened = context.interpreter.waiting(open)?;
            context.play(|document, _| document.load(&opened, context))
        },
    );
    verbs.add(
        "save(path)",
        "Saves the game in the format of the extension, which is `.foxlife` for a session and \
         `.DAT` if there is none. It gives the file's full name.",
        |context: &Context, path: PathBuf| context.play(|document, _| document.save(&path, None)),
    );
    verbs.add(
        "save(path, format)",
        "The same, in a format that `--format` takes, such as `\"points\"`.",
        |context: &Context, path: PathBuf, format: String| {
            let kind = format.parse::<FileKind>()?;
            context.play(|document, _| document.save(&path, Some(kind)))
        },
    );
    verbs.add(
        "readText(path)",
        "The text of a file, with `\\n` at the end of each line.",
        |_: &Context, path: PathBuf| read_text(&path),
    );
    verbs.add(
        "writeText(path, text)",
        "Replaces a file with some text.",
        |_: &Context, path: PathBuf, AsText(text)| {
            Ok(write_atomically(&path, |file| file.write_all(text.as_bytes()))
                .map_err(|error| FileError::io(&path, "write", &error))?)
        },
    );
    verbs.add(
        "appendText(path, text)",
        "Adds text to the end of a file, which is made if there is none.",
        |_: &Context, path: PathBuf, AsText(text)| {
            Ok(append(&path, text.as_bytes())
                .map_err(|error| FileError::io(&path, "write", &error))?)
        },
    );
    verbs.add(
        "fileExists(path)",
        "Whether there is a file or a folder of this name, on disk or in a zip archive.",
        |_: &Context, path: PathBuf| Ok(path.exists() || session::is_in_archive(&path)),
    );
    verbs.add(
        "archiveOf(path)",
        "The zip archive that a path such as `\"x.zip/gun.rle\"` leads into, or `()`.",
        |_: &Context, path: PathBuf| Ok(ArchivePath::of(&path).map(|place| place.file)),
    );
    verbs.add(
        "fileGeneration(path)",
        "The generation of the game in a file, or `()` if it cannot be read.",
        |context: &Context, path: PathBuf| {
            let opened = session::open(&path, &game_reader(context), context.folders());
            Ok(opened.ok().map(|opened| opened.session.present.generation))
        },
    );
    verbs.add(
        "lossOnSaving(path)",
        "What saving over a file would lose besides its cells, or `()`. It is `\"changes\"` if \
         another program or window may have changed the game's own file, `\"typing\"` for a .DAT \
         that foxlife did not write, and `\"text\"` if not all of it can be read.",
        |context: &Context, path: PathBuf| Ok(loss_on_saving(context, &path)?.map(String::from)),
    );
    verbs.add(
        "needsSession()",
        "Whether only a session can hold the game's rule, as when it uses chance.",
        |context: &Context| Ok(context.game()?.rule().needs_session()),
    );
    verbs.add(
        "backUpFile(path)",
        "Copies a file to a new `.BAK` beside it, and gives the copy's name.",
        |_: &Context, path: PathBuf| {
            Ok(session::back_up(&path).map_err(|error| FileError::io(&path, "copy", &error))?)
        },
    );
    verbs.add(
        "args()",
        "What follows the script's name on the command line, as an array of strings.",
        |context: &Context| Ok(context.arguments.borrow().clone()),
    );
    verbs.add(
        "runScript(path)",
        "Runs the script in a file, with variables and functions of its own.",
        |context: &Context, path: PathBuf| context.interpreter.run(Source::read(&path)?),
    );
    verbs.add(
        "bundledScripts(folder)",
        "The scripts in a folder such as `\"examples\"`, as paths for `runBundled`. Those in the \
         same place in your own scripts folder count too.",
        |context: &Context, folder: String| Ok(Listing::of(context.folders()).within(&folder)),
    );
    verbs.add(
        "runBundled(path)",
        "Runs a script such as `\"examples/fleet.rhai\"`.",
        |context: &Context, path: String| context.interpreter.run(bundled(context, &path)?),
    );
    verbs.add(
        "readBundled(path)",
        "The text of such a script.",
        |context: &Context, path: String| Ok(bundled(context, &path)?.text),
    );
    verbs.add(
        "recordedScript()",
        "A script that replays the game exactly, from where it was begun or loaded. It first \
         removes all hooks, since it holds what they did.",
        |context: &Context| {
            let events = context.game()?.record();
            // The record holds what hooks did, so they must not fire again.
            Ok(format!("clearHooks();\n{}", commands(&events)))
        },
    );
}

/// A reader that takes from the present game what a grid or a list of points cannot say.
pub fn game_reader(context: &Context) -> Reader<'_> {
    let game = context.game().ok().map(|game| (game.rule().clone(), game.board()));
    let (default_rule, default_board) = game.unzip();
    Reader { default_rule, default_board, ..Reader::new(context) }
}

/// Replaces the game with a pattern file or a session.
pub fn load(context: &Context, path: &Path) -> ScriptResult {
    load_as(context, path, None)
}

fn load_as(context: &Context, path: &Path, format: Option<Format>) -> ScriptResult {
    let reader = Reader { format, ..game_reader(context) };
    let open = || session::open(path, &reader, context.folders());
    let opened = context.interpreter.waiting(open)?;
    context.play(|document, _| document.load(&opened, context))
}

pub fn read_text(path: &Path) -> ScriptResult<String> {
    let bytes = read_file_limited(path, MAX_TEXT_BYTES)
        .map_err(|error| FileError::io(path, "read", &error))?;
    Ok(decode(&bytes).into_owned())
}

fn loss_on_saving(context: &Context, path: &Path) -> ScriptResult<Option<&'static str>> {
    let own = current_file(context);
    let is_own = own.is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
    if is_own
        && let Some(found) = fingerprint(path)
        && context.game()?.file_fingerprint() != Some(&found)
    {
        return Ok(Some("changes"));
    }
    let reader = game_reader(context);
    let find = || session::loss_on_saving(path, &reader, context.folders());
    Ok(context.interpreter.waiting(find).map(|loss| match loss {
        Loss::Typing => "typing",
        Loss::Text => "text",
    }))
}

fn bundled(context: &Context, path: &str) -> ScriptResult<Source> {
    let source = Source::installed(path, context.folders());
    Ok(source.ok_or_else(|| format!("there is no bundled script \"{path}\""))??)
}
