// The Program menu: running, writing and recording scripts.

menu("Pr&ogram", [
    item("&Command window", ["Ctrl+F2", ":"], "command-window").help("A Rhai prompt, which also echoes what you do."),
    separator(),
    item("&Do script...", "Ctrl+D", || doScript()).help("Runs a script, as one step for Undo."),
    item("&Edit script...", "Ctrl+E", || editScript())
        .help("Opens a script in $VISUAL or $EDITOR. One in your scripts folder is loaded again as soon as it is saved."),
    item("&Save as script...", || saveRecord()).help("Writes a script that replays this game exactly."),
    item("&Reload scripts", || reloadScripts()).help("Loads the menus, keys, rules and themes again."),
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
    item(scriptTitle(path), || if mayReplaceGame() { runBundled(path) }).help(readBundled(path))
}

// A folder that does not exist could not be shown, or saved in. A read-only home must not stop the dialog, though.
private fn ensure(folder) {
    try {
        makeFolder(folder);
    } catch {}
    folder
}

private fn doScript() {
    let path = getFile("Script to run:", ensure(folders().programs), "rhai");
    if path != () {
        runScript(path);
    }
}

private fn editScript() {
    ensure(folders().programs);
    let path = getFile("Script to edit, or a new name (those in scripts load at every start):", ensure(folders().scripts), "rhai");
    if path != () {
        editFile(if fileName(path).contains(".") { path } else { `${path}.rhai` });
    }
}

private fn saveRecord() {
    let path = putFile("Save the script as:", `${ensure(folders().programs)}/replay.rhai`, "rhai");
    if path != () {
        writeText(path, recordedScript());
        say(`Saved ${fileName(path)}`);
    }
}
