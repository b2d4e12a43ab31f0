//! Verbs for the games that the screen keeps without being asked.

use std::path::PathBuf;

use crate::script::embedding::registry::Verbs;
use crate::script::embedding::values::{IntoScript, map};
use crate::script::runtime::Runtime;
use crate::workspace::{KeptGame, Storage};

pub fn register(verbs: &mut Verbs) {
    verbs.group("Kept games");
    verbs.add(
        "keptGames()",
        "The games that foxlife has kept, other than the one on screen, the latest first, as maps \
         with a `file`, a `label` and `hasUnsavedEdits`.",
        |runtime: &Runtime| {
            let describe = |game: KeptGame| {
                map([
                    ("file", game.file.into_script()),
                    ("label", game.label.into()),
                    ("hasUnsavedEdits", game.has_unsaved_edits.into()),
                ])
            };
            let games = match (&runtime.document().storage, runtime.document().try_game()) {
                (Some(storage), Some(game)) => storage.kept_games(&game),
                _ => Vec::new(),
            };
            Ok(games.into_iter().map(describe).collect::<Vec<_>>())
        },
    );
    verbs.add(
        "discardKeptGame(file)",
        "Deletes one of those games for good. It needs a screen.",
        |runtime: &Runtime, file: PathBuf| {
            let storage = runtime.document().storage.as_ref();
            let storage = storage.ok_or("discardKeptGame needs a screen")?;
            Ok(storage.discard_kept_game(&*runtime.game()?, &file)?)
        },
    );
    verbs.add(
        "allowDiscard()",
        "Declares that the user has agreed to lose the game's unsaved edits. If this script then \
         replaces the game, it does not become a kept game.",
        |runtime: &Runtime| {
            runtime.document().storage.iter().for_each(Storage::allow_discard);
            Ok(())
        },
    );
}
