// The Window menu. The keys with Ctrl and a function key are FoxPro's. Some terminals keep those
// for themselves, and Alt+W with an item's letter works in all of them.

menu("&Window", [
    item("&Move", "Ctrl+F7", "window-move")
        .help("Moves the window with the arrows, until Enter. You can also drag its title."),
    item("&Size", "Ctrl+F8", "window-size")
        .help("Sizes the window with the arrows, until Enter. You can also drag the · at its corner."),
    item("Mi&nimize", "Ctrl+F9", "window-minimize")
        .help("Shrinks the window to its title, or restores it. So does a double click on the title."),
    item("&Zoom", ["F4", "Ctrl+F10"], "window-zoom")
        .help("Gives the window the whole screen, or restores it. So does a click on ≡."),
    item("&Close", "Ctrl+W", "window-close")
        .help("Closes the window. So does a click on ■, or Esc in any window but a board."),
    separator(),
    item("C&ycle", ["F6", "Ctrl+F1"], "next-window")
        .help("Goes to the next window. So does Tab, where it has no other use."),
    item("Cycle &back", "Shift+F6", "window-previous")
        .help("Goes to the window before."),
    item("&Tile", "Ctrl+T", "window-tile")
        .help("Lays all the windows out side by side, as they were before you moved any."),
    separator(),
    // The screen puts a numbered item for each open window in the place of this one.
    item("Open windows", "window-list").help("Goes to this window."),
]);
