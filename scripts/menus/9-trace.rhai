// The debugger's items in the Program menu, and its keys.
//
// A key for a "trace-" action works in the Trace window. While a script is suspended, it works in
// any window too, unless it types a character.

menu("Pr&ogram", [
    separator(),
    item("Sa&ve and trace", "Shift+F5", "editor-trace")
        .help("Saves the editor's script, and steps through it, or through its rule at the cursor."),
    item("&Trace script...", || chooseScriptToTrace())
        .help("Runs a script one line at a time, beside its variables and the board."),
    item("Trace r&ule at cursor", || traceRule(cursor().x, cursor().y))
        .help("Steps through the rule's closure, as it decides the cell under the cursor."),
    submenu("Debu&g", [
        item("&Step", ["F7", "s"], "trace-step")
            .help("Runs one line, and goes into any function of yours that it calls."),
        item("&Over", ["F8", "o"], "trace-over")
            .help("Runs one line, with all the functions that it calls."),
        item("O&ut", ["Shift+F8", "u"], "trace-out")
            .help("Runs the rest of this function."),
        item("&Resume", ["F5", "r"], "trace-resume")
            .help("Runs on to a breakpoint, or to the end."),
        item("&Cancel", "c", "trace-cancel")
            .help("Ends the suspended script, as Esc does. What it has done so far stays."),
        separator(),
        item("Toggle &breakpoint", ["F9", "Space"], "trace-breakpoint")
            .help("Makes the script stop at the chosen line of the Trace window, or no longer."),
        item("C&lear breakpoints", "trace-clear-breakpoints")
            .help("Removes the breakpoints of every script."),
        item("Show c&aller", "<", "trace-caller")
            .help("Shows the line that called this function, and the variables there."),
        item("S&how called function", ">", "trace-callee")
            .help("Goes back toward the line at which the script is stopped."),
        item("&Edit this line", "e", "trace-edit")
            .help("Opens the traced script in an editor, at the chosen line."),
        separator(),
        item("Add &watch", "w", "trace-add-watch")
            .help("Goes to the Debug window. Type an expression there, and press Enter."),
        item("Re&move watch", "Delete", "trace-remove-watch")
            .help("Removes the chosen expression from the Debug window."),
        item("Stop on cha&nge", "Enter", "trace-stop-on-change")
            .help("Stops the script when the chosen row of the Debug window changes, or no longer."),
    ]),
]);

statusHint("F7", "Step", "trace");
statusHint("F8", "Over", "trace");
statusHint("F5", "Resume", "trace");

private fn chooseScriptToTrace() {
    let path = getFile("Script to trace:", preparedFolder(folders().programs), "rhai");
    if path != () {
        traceScript(path);
    }
}
