// The keys that have no menu item. The others are bound where their items are, in menus/.
//
// A string in place of a closure names something that the screen does by itself, so those keys
// answer at once even while a script is busy.

for arrow in ["Left", "Right", "Up", "Down"] {
    let way = arrow.to_lower();
    bindKey(arrow, `cursor-${way}`, "Move the cursor");
    bindKey(`Ctrl+${arrow}`, `leap-${way}`, "Move the cursor by eight");
    bindKey(`Shift+${arrow}`, `select-${way}`, "Select");
}

bindKey("Home", "pan-left", "Pan the view");
bindKey("End", "pan-right", "Pan the view");
bindKey("PageUp", "pan-up", "Pan the view");
bindKey("PageDown", "pan-down", "Pan the view");

// Some terminals keep F10 for themselves.
bindKey("F10", "menu", "Menu bar");
bindKey("m", "menu", "Menu bar");

bindKey("Tab", "next-window", "Cycle");
bindKey("Esc", "cancel", "Close, cancel or interrupt");
bindKey("Ctrl+L", "redraw", "Redraw the screen");

// The status line shows as many as fit. At 80x25 the first is the mouse's way to the menus.
statusHint("F10", "Menu");
statusHint("r", || if hangingStamp() != () { "Turn" } else { "" });
statusHint("h", || if hangingStamp() != () { "Mirror" } else { "" });
statusHint("c", || if selection() != () { "Copy" } else { "" });
statusHint("M", || if selection() != () { "Move" } else { "" });
statusHint("Space", || if isRunning() { "Pause" } else if isHookUnderWay() { "" } else { "Run" });
statusHint("F1", "Help");
