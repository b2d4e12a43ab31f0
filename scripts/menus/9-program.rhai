// The Program menu: running, writing and recording scripts.

menu("Pr&ogram", [
    item("&Command window", ["Ctrl+F2", ":"], "command-window")
        .help("A Rhai prompt, which also echoes what you do."),
    separator(),
    item("&New program...", || writeNewProgram())
        .help("Opens a short working program in an editor window, for you to change."),
    item("&Open program...", || chooseFileToModify(preparedFolder(folders().programs)))
        .help("Opens a script in an editor window. A name that is not there starts a new one."),
    item("Save &and run", ["F5", "Ctrl+D"], "editor-run")
        .help("Saves the editor's file, and runs its script, takes up its rule or loads its pattern."),
    separator(),
    item("&Do script...", "Ctrl+D", || doScript())
        .help("Runs a script, as one step for Undo."),
    item("&Edit script...", "Ctrl+E", || editScript())
        .help("Opens a script of every start in $VISUAL or $EDITOR, or else in an editor window."),
    item("Edit &bundled script...", || editBundled())
        .help("Copies one of foxlife's own scripts to your folder, where it replaces the original."),
    item("&Save as script...", || saveRecord())
        .help("Writes a script that replays this game exactly."),
    item("&Reload scripts", || reloadScripts())
        .help("Loads the menus, keys, rules and themes again."),
    separator(),
    submenu("E&xamples", || bundledScripts("examples").map(|path| example(path))),
]);

/// A script's file name as words: "Two gliders" for "examples/two-gliders.rhai".
fn scriptTitle(path) {
    let title = fileName(path).split(".")[0];
    title.replace("-", " ");
    title.sub_string(0, 1).to_upper() + title.sub_string(1)
}

private fn example(path) {
    item(scriptTitle(path), || if mayLeaveGame() { runBundled(path) }).help(readBundled(path))
}

private fn doScript() {
    let path = getFile("Script to run:", preparedFolder(folders().programs), "rhai");
    if path != () {
        runScript(path);
    }
}

private fn editScript() {
    preparedFolder(folders().programs);
    let path = getFile("Script to edit, or a new NAME.rhai:", preparedFolder(folders().scripts), "rhai");
    if path == () {
        return;
    }
    if !fileName(path).contains(".") {
        path += ".rhai";
    }
    let advice = if path.starts_with(folders().scripts) {
        "// This loads at every start, and when it is saved. Define menus, keys and rules here."
    } else {
        "// Program > Do script runs this."
    };
    edit(path, advice + "\n");
}

private fn editBundled() {
    let paths = ["keys.rhai", "prelude.rhai", "commands.rhai", "editor-keys.rhai"];
    for folder in ["menus", "rules", "gallery", "themes", "lessons", "examples", "challenge-entries"] {
        paths += bundledScripts(folder);
    }
    let answer = dialog("Edit bundled script", [listField("path", "", paths)]);
    if answer != () {
        let path = `${folders().scripts}/${answer.path}`;
        preparedFolder(path.sub_string(0, path.len - fileName(path).len));
        edit(path, readBundled(answer.path));
    }
}

// A file that does not exist yet starts as `text`.
private fn edit(path, text) {
    if !fileExists(path) {
        writeText(path, text);
    }
    if externalEditor() == () { modifyFile(path) } else { editFile(path) }
}

private fn saveRecord() {
    let path = putFile("Save the script as:", `${preparedFolder(folders().programs)}/replay.rhai`, "rhai");
    if path != () {
        writeText(path, recordedScript());
        say(`Saved ${fileName(path)}`);
    }
}
