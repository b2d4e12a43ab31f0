// FoxPro's words in the Command window. `? x` is built in.

defineCommand("DO name", |name| runScript(programToRun(name)));
defineCommand("MODIFY COMMAND name", |name| modifyFile(findProgram(name) ?? withRhai(name)));
defineCommand("MODIFY FILE name", |name| modifyFile(findFile(name, [".txt", ".DAT"]) ?? name));
defineCommand("USE file", |name| load(findFile(name, [".DAT", ".foxlife", ".rle"]) ?? name));
defineCommand("CLEAR", || perform("clear-output"));
defineCommand("SET STEP ON", || changeStep(true));
defineCommand("SET STEP OFF", || changeStep(false));
defineCommand("HELP [topic]", |topic| helpOn(topic));
defineCommand("QUIT", || perform("quit"));

helpTopic("FoxPro's words", reflow(`
    # FoxPro's words
    The Command window takes these beside Rhai, in any letter case, and cut to four letters:

      ? x, y               shows values
      DO name              runs name.rhai
      MODIFY COMMAND name  edits name.rhai
      MODIFY FILE name     edits any text file
      USE file             opens a game or a library pattern
      CLEAR                empties the window, not the board
      SET STEP ON, or OFF  traces each script that you run
      HELP [topic]         explains a topic or a function
      QUIT                 leaves; the game is kept

    A name may have spaces, and needs no quotes. A script is looked for in the current folder, and
    then in your programs and scripts folders. A line that means something in Rhai stays Rhai.
`));

// The first file that exists, with or without one of the extensions. A name in capitals, as DOS had
// them, also finds one in lower case.
private fn findFile(name, extensions) {
    let lower = name.sub_string(0, name.len - fileName(name).len) + fileName(name).to_lower();
    for stem in [name, lower] {
        for extension in [""] + extensions {
            let path = stem + extension;
            let isFolder = fileExists(path + "/.");
            if fileExists(path) && !isFolder {
                return path;
            }
        }
    }
}

private fn withRhai(name) {
    if fileName(name).contains(".") { name } else { name + ".rhai" }
}

private fn findProgram(name) {
    for folder in ["", folders().programs + "/", folders().scripts + "/"] {
        let path = findFile(folder + name + ".rhai", []) ?? findFile(folder + name, []);
        if path != () {
            return path;
        }
    }
}

private fn programToRun(name) {
    let path = findProgram(name);
    if path == () {
        throw `There is no ${withRhai(name)}, here or in your programs or scripts folder. `
            + `MODIFY COMMAND ${name} writes it.`;
    }
    path
}

private fn changeStep(isOn) {
    setStep(isOn);
    say(if isOn { "Each script now stops at its first line" } else { "Scripts now run freely" });
}

private fn helpOn(topic) {
    let words = ["?", "do", "modi", "modify", "use", "clear", "set", "quit"];
    if topic == "" {
        openHelp("Command window");
    } else if topic.to_lower().split(" ")[0] in words {
        openHelp("FoxPro's words");
    } else if !openHelp(topic) {
        help(topic);
    }
}
