// Starting a program or a rule in an editor window. The menus share these, and your scripts may
// use them.

const PROGRAM = `// F5 saves this program and runs it. On the board, u undoes all that it did.
// Tab completes a name, and F1 explains the one at the cursor.

for n in 0..4 {
    placeGlider(2 + 8 * n, 2);
}
start();
`;

// In a template, NAME stands for the rule's name in quotes, and BORN and SURVIVES for arrays.
const COUNTING_RULE = `// Does a cell live in the next generation?
// Change a number and press F5 to see.

defineRule(NAME, |alive, neighbors| {
    if alive {
        // It survives with this many.
        neighbors in SURVIVES
    } else {
        // It is born with this many.
        neighbors in BORN
    }
});

// alive is true or false. neighbors is how
// many of the eight around it are alive.
// Program > Trace rule at cursor steps
// through these lines for one cell.
`;

const RULE_WITH_STATES = `// What is a cell's next state?
// Change a number and press F5 to see.

const DEAD = 0;
const ALIVE = 1;
const DYING = 2;

let states = [
    #{ name: "dead" },
    #{ name: "alive", color: "yellow" },
    #{ name: "dying", color: "orange" },
];

defineRule(NAME, states, |cell| {
    let living = cell.count(ALIVE);
    if cell.state == ALIVE {
        if living == 3 { ALIVE } else { DYING }
    } else if cell.state == DEAD && living == 2 {
        ALIVE
    } else {
        DEAD
    }
});

// A rule can also ask for one neighbor, as
// cell.n or cell.se, and for chance(0.1).
// Program > Trace rule at cursor steps
// through these lines for one cell.
`;

/// Asks for a name, and opens a new program of that name in an editor.
fn writeNewProgram() {
    let folder = preparedFolder(folders().programs);
    let number = 1;
    while fileExists(`${folder}/program${number}.rhai`) {
        number += 1;
    }
    let path = putFile("Name the new program:", `${folder}/program${number}.rhai`, "rhai");
    if path == () {
        return;
    }
    writeText(path, global::PROGRAM);
    modifyFile(path);
}

/// Asks for a script, a pattern or a rule file, starting at a folder or a file, and opens it in an
/// editor.
fn chooseFileToModify(start) {
    let extensions = ["rhai", "DAT", "rule", "rle", "cells", "lif", "txt"];
    let path = getFile("File to edit as text:", start, extensions);
    if path != () {
        let isNamed = fileExists(path) || fileName(path).contains(".");
        modifyFile(if isNamed { path } else { `${path}.rhai` });
    }
}

/// Asks for a name, writes a working rule of that name, gives it to the game and opens it in an
/// editor.
fn writeNewRule() {
    let kinds = ["&Two: alive and dead, as in Life", "&Several, each with a color"];
    let name = unusedRuleName("My rule");
    loop {
        let answer = dialog("New rule", [
            textField("name", "&Name", name),
            radioField("kind", "States", kinds),
            noteField("You get a working rule to change. It stays in the Rule menu."),
        ]);
        if answer == () {
            return;
        }
        name = answer.name;
        name.trim();
        let objection = objectionTo(name);
        if objection == () {
            let isCounting = answer.kind.contains("Two");
            let text = if isCounting { countingRule("3", "23") } else { global::RULE_WITH_STATES };
            return adopt(name, "rules", replaced(text, "NAME", quoted(name)), true);
        }
        alert(objection);
    }
}

/// Opens the game's rule in an editor. One that is not in a file of yours is copied to one first.
fn modifyRule() {
    let source = ruleSource();
    if source.path != () {
        setRuleSource(source.path, source.name);
        return modifyFile(source.path);
    }
    if source.notation != () {
        return modifyFile(source.notation);
    }
    let counts = birthsAndSurvivals(rule());
    if source.bundled != () {
        let name = unusedRuleName(`My ${source.name}`);
        let text = renamed(readBundled(source.bundled), source.name, name);
        adopt(name, if source.bundled.starts_with("gallery/") { "gallery" } else { "rules" }, text, false);
    } else if counts != () {
        let name = unusedRuleName("My rule");
        adopt(name, "rules", replaced(countingRule(counts[0], counts[1]), "NAME", quoted(name)), false);
    } else if source.isOfFamily {
        let name = unusedRuleName("My rule");
        adopt(name, "rules", variantRule(name, rule()), false);
    } else if source.table != () {
        copyTable(source.name, source.table);
    } else {
        alert(`${rule()} has no script or table to edit. Rule > Other changes a rulestring, `
            + "and Rule > New rule starts a script.");
    }
}

// Writes a rule's script within the scripts folder, and gives the game its rule.
private fn adopt(name, folder, text, fillsEmptyBoard) {
    let path = `${folders().scripts}/${folder}/${fileStem(name)}.rhai`;
    makeFolder(`${folders().scripts}/${folder}`);
    writeText(path, text);
    modifyFile(path, text.sub_string(0, max(0, text.index_of("Rule("))).split("\n").len());
    runScript(path);
    changeRule(name);
    if ruleOf(name) == rule() {
        setRuleSource(path, name);
        if fillsEmptyBoard && population() == 0 {
            randomFill(20);
        }
    }
}

// Patterns know a table by its name, so the copy gets another.
private fn copyTable(name, table) {
    let stem = "My";
    for character in name {
        stem += if isLetterOrDigit(character) { character } else { '_' };
    }
    let own = stem;
    let number = 1;
    while fileExists(`${folders().rules}/${own}.rule`) {
        number += 1;
        own = `${stem}${number}`;
    }
    let lines = table.split("\n").map(|line| if line.starts_with("@RULE") { `@RULE ${own}` } else { line });
    let path = `${folders().rules}/${own}.rule`;
    makeFolder(folders().rules);
    writeText(path, lines.reduce(|all, line| if all == () { line } else { all + "\n" + line }));
    setRule(own);
    setRuleSource(path, own);
    modifyFile(path);
}

// Why a new rule cannot have this name, or () if it can.
private fn objectionTo(name) {
    let file = `${fileStem(name)}.rhai`;
    if fileStem(name) == "" {
        "A rule's name needs a letter or a digit."
    } else if isRule(name) {
        `There is a rule called ${name} already. Choose another name.`
    } else if `rules/${file}` in bundledScripts("rules") || `gallery/${file}` in bundledScripts("gallery") {
        `There is a script called ${file} already. Choose another name.`
    }
}

private fn isRule(name) {
    try {
        ruleOf(name);
        return true;
    } catch {}
    false
}

private fn unusedRuleName(stem) {
    let name = stem;
    let number = 1;
    while objectionTo(name) != () {
        number += 1;
        name = `${stem} ${number}`;
    }
    name
}

// "my-brians-brain" for "My Brian's Brain".
private fn fileStem(name) {
    let stem = "";
    for character in replaced(name.to_lower(), "&", "and") {
        if isLetterOrDigit(character) {
            stem += character;
        } else if character != '\'' && stem != "" && !stem.ends_with("-") {
            stem += "-";
        }
    }
    if stem.ends_with("-") { stem.sub_string(0, stem.len - 1) } else { stem }
}

private fn isLetterOrDigit(character) {
    character.to_int() > 127 || character.to_lower() in "abcdefghijklmnopqrstuvwxyz0123456789"
}

// A script in which every mention of a rule's name, in quotes, has become another name.
private fn renamed(script, old, name) {
    replaced(script, quoted(old), quoted(name))
}

private fn quoted(text) {
    `"${replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"")}"`
}

private fn replaced(text, old, substitute) {
    text.replace(old, substitute);
    text
}

// ["36", "23"] for B36/S23, and () for any rule that does more than count.
private fn birthsAndSurvivals(rulestring) {
    let parts = rulestring.split("/");
    if parts.len() == 2 && parts[0].starts_with("B") && parts[1].starts_with("S") {
        let counts = parts.map(|part| part.sub_string(1));
        if (counts[0] + counts[1]).to_chars().all(|digit| digit in "012345678") { counts }
    }
}

private fn countingRule(births, survivals) {
    let array = |digits| `${digits.to_chars().map(|digit| parse_int(`${digit}`))}`;
    replaced(replaced(global::COUNTING_RULE, "BORN", array.call(births)), "SURVIVES", array.call(survivals))
}

private fn variantRule(name, base) {
    [
        "// A rule that is built on another. The families' own scripts are in rules/notations, and",
        "// Program > Edit bundled script opens them.",
        `const BASE = ${quoted(base)};`,
        "",
        `defineRule(${quoted(name)}, ruleInfo(BASE).states, |cell| {`,
        "    let next = cell.nextUnder(BASE);",
        "    next",
        "});\n",
    ].join("\n")
}

/// Makes a folder if it can, and gives its path. A file dialog cannot show one that does not exist.
fn preparedFolder(folder) {
    try {
        makeFolder(folder);
    } catch {}
    folder
}
