// The System menu.

menu("&System", [
    item("&About...", || about()).help("Who made Life, and the two programs that foxlife recreates."),
    item("&Help", ["F1", "?"], "help").help("Opens the help on whatever is in front of you."),
    separator(),
    item("Sus&pend", "Ctrl+Z", "suspend").help("Goes back to the shell. Its fg command returns here."),
]);

private fn about() {
    showText("About foxlife", `# foxlife
Conway's Game of Life for the terminal.

John Conway invented the game in 1970.
Tom Rombouts wrote the FoxPro 2.0 program whose board, menus and .DAT files this recreates.
Will Duquette wrote the Tcl teaching program behind the tutorial and its lessons.`);
}
