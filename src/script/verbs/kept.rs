//! Verbs for the games that the screen keeps without being asked.

use std::path::PathBuf;

use crate::script::embedding::registry::Verbs;
use crate::script::embedding::values::{IntoScript, map};
use crate::script::runtime::Runtime;
use crate::script::screen::{KeptGame, Screen};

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
            let games = runtime.host().screen().map(Screen::kept_games).unwrap_or_default();
            Ok(games.into_iter().map(describe).collect::<Vec<_>>())
        },
    );
    verbs.add(
        "discardKeptGame(file)",
        "Deletes one of those games for good. It needs a screen.",
        |runtime: &Runtime, file: PathBuf| {
            let screen = runtime.host().screen().ok_or("discardKeptGame needs a screen")?;
            Ok(screen.discard_kept_game(&file)?)
        },
    );
    verbs.add(
        "allowDiscard()",
        "Declares that the user has agreed to lose the game's unsaved edits. If this script then \
         replaces the game, it does not become a kept game.",
        |runtime: &Runtime| {
            runtime.host().screen().inspect(|screen| screen.allow_discard());
            Ok(())
        },
    );
}
