// The Program menu: running, writing and recording scripts.

menu("Pr&ogram", [
    item("&Command window", ["Ctrl+F2", ":"], "command-window")
        .help("A Rhai prompt, which also echoes what you do."),
    separator(),
    item("&Do script...", "Ctrl+D", || doScript())
        .help("Runs a script, as one step for Undo."),
    item("&Edit script...", "Ctrl+E", || editScript())
        .help("Opens a script in $VISUAL or $EDITOR. One in your scripts folder reloads at once."),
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

// A dialog cannot show a folder that does not exist. A read-only home must not stop it, though.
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
    let path = getFile("Script to edit, or a new NAME.rhai:", ensure(folders().scripts), "rhai");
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
    let paths = ["keys.rhai", "prelude.rhai"];
    for folder in ["menus", "rules", "gallery", "themes", "lessons", "examples"] {
        paths += bundledScripts(folder);
    }
    let answer = dialog("Edit bundled script", [listField("path", "", paths)]);
    if answer != () {
        let path = `${folders().scripts}/${answer.path}`;
        ensure(path.sub_string(0, path.len - fileName(path).len));
        edit(path, readBundled(answer.path));
    }
}

// A file that does not exist yet starts as `text`.
private fn edit(path, text) {
    if !fileExists(path) {
        writeText(path, text);
    }
    editFile(path);
}

private fn saveRecord() {
    let path = putFile("Save the script as:", `${ensure(folders().programs)}/replay.rhai`, "rhai");
    if path != () {
        writeText(path, recordedScript());
        say(`Saved ${fileName(path)}`);
    }
}
