//! Verbs for the games that the screen keeps without being asked.

use std::path::PathBuf;

use super::context::Context;
use super::registry::Verbs;
use crate::script::embedding::values::{IntoScript, map};
use crate::workspace::{KeptGame, Storage};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Kept games");
    verbs.add(
        "keptGames()",
        "The games that foxlife has kept, other than those on screen, the latest first, as maps \
         with a `file`, a `label` and `hasUnsavedEdits`.",
        |context: &Context| {
            let describe = |game: KeptGame| {
                map([
                    ("file", game.file.into_script()),
                    ("label", game.label.into()),
                    ("hasUnsavedEdits", game.has_unsaved_edits.into()),
                ])
            };
            let games = match (&context.document().storage, context.document().try_game()) {
                (Some(storage), Some(game)) => storage.kept_games(&game),
                _ => Vec::new(),
            };
            Ok(games.into_iter().map(describe).collect::<Vec<_>>())
        },
    );
    verbs.add(
        "discardKeptGame(file)",
        "Deletes one of those games for good. It needs a screen.",
        |context: &Context, file: PathBuf| {
            let storage = context.document().storage.as_ref();
            let Some(storage) = context.needs_screen("discardKeptGame", storage)? else {
                return Ok(());
            };
            Ok(storage.discard_kept_game(&*context.game()?, &file)?)
        },
    );
    verbs.add(
        "allowDiscard()",
        "Declares that the user has agreed to lose the game's unsaved edits. If this script then \
         replaces or closes the game, it does not become a kept game.",
        |context: &Context| {
            context.document().storage.iter().for_each(Storage::allow_discard);
            Ok(())
        },
    );
}
