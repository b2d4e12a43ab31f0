// The editor's keys. Its menu items name them too, but a user's own copy of a menu may have no
// such items, and Ctrl+S in an editor must never save the game, nor Ctrl+C quit.

bindKey("Ctrl+S", "editor-save", "Save");
bindKey("Ctrl+W", "editor-save-and-close", "Save and close");
bindKey("Ctrl+Z", "editor-undo", "Undo");
bindKey("Ctrl+Y", "editor-redo", "Redo");
bindKey(["Ctrl+X", "Shift+Delete"], "editor-cut", "Cut");
bindKey(["Ctrl+C", "Ctrl+Insert"], "editor-copy", "Copy");
bindKey(["Ctrl+V", "Shift+Insert"], "editor-paste", "Paste");
bindKey("Ctrl+A", "editor-select-all", "Select all");
bindKey("Ctrl+F", "editor-find", "Find text");
bindKey("F3", "editor-find-next", "Find next");
bindKey("Shift+F3", "editor-find-previous", "Find previous");
bindKey("Ctrl+R", "editor-replace", "Replace");
bindKey("Ctrl+G", "editor-go-to-line", "Go to line");
bindKey("Ctrl+]", "editor-go-to-bracket", "Go to bracket");
bindKey("Ctrl+P", "editor-go-to-problem", "Go to mistake");
bindKey("Tab", "editor-indent", "Indent");
bindKey("Shift+Tab", "editor-outdent", "Outdent");
bindKey(["Alt+/", "Ctrl+/", "Ctrl+_"], "editor-comment", "Toggle comment");
bindKey("Ctrl+Space", "editor-complete", "Complete word");
bindKey(["F5", "Ctrl+D"], "editor-run", "Save and run");

statusHint("F5", "Run", "editor");
