// Leaving one game for another. The menus share these, and your scripts may use them.

/// Whether a menu may start another game. It asks as `mayReplaceGame` does. If so, the hooks of
/// this game end, and it will not become a kept game.
fn mayLeaveGame() {
    if !mayReplaceGame() {
        return false;
    }
    allowDiscard();
    endHooks();
    true
}

/// Opens a file as the menus do: asks as `mayReplaceGame` does, and ends this game's hooks once the
/// file has loaded. Gives whether it did.
fn leaveGameFor(path) {
    if !mayReplaceGame() {
        return false;
    }
    allowDiscard();
    load(path);
    endHooks();
    true
}
