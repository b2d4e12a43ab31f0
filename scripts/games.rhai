// Several games at once. The menus share these, and your scripts may use them.

/// Closes this game and its windows, asking first as `mayReplaceGame` does. A board's close box
/// calls this too. The last game is replaced by an empty one, which Undo takes back.
fn closeGameAfterAsking() {
    if openGames().len() == 1 {
        if mayLeaveGame() {
            closeOtherViewWindows();
            newGame();
            markSaved();
            say("The last window stays open, with an empty board. Undo brings the game back.");
        }
    } else if mayReplaceGame() {
        allowDiscard();
        closeGameWindows();
    }
}
