// The Rule menu. It lists whatever rules are defined, so one of your own appears here too.

menu("&Rule", || {
    let other = item("&Other...", || askForRule())
        .help("Takes any rulestring or rule's name, and has an example of each family.");
    let gallery = submenu("&Gallery", || bundledScripts("gallery").map(|path| galleryItem(path)));
    let marks = submenu("&Marks", [
        marksItem("&Plain", "", "Drops the marks, and keeps the live cells."),
        marksItem("&History", "History", "Cells leave a trail, and can be marked."),
        marksItem("&Super", "Super", "History, with more trails, colors and labels."),
        marksItem("&Investigator", "Investigator", "Adds fixed cells that kill or give birth."),
    ]);
    let writing = [
        item("&New rule...", || writeNewRule())
            .help("Opens a short working rule beside the board, for you to change."),
        item("&Edit this rule", || modifyRule())
            .help("Opens the game's rule beside the board. One of foxlife's own is copied first."),
    ];
    rules().map(|name| ruleItem(name)) + [separator(), marks, gallery, other] + writing
});

// A script in the gallery defines a rule, and a function setUp(width, height) that starts a game.
private fn galleryItem(path) {
    let title = scriptTitle(path);
    title.replace("Langtons", "Langton's");
    item(title, || if mayLeaveGame() { startFromGallery(path) }).help(readBundled(path))
}

private fn startFromGallery(path) {
    // The board fills the view with half blocks, under a legend of up to two rows. Its sides are
    // even, as block rules need.
    let view = viewSize();
    let width = max(40, view.columns / 2 * 2);
    let height = max(32, (view.rows + view.legendRows - 2) * 2);
    newGame();
    setGameSeed(randomSeed());
    setSpeed(16);
    withLocalRules(|| {
        import path as script;
        script::setUp(width, height);
    });
    markSaved();
    start();
}

// Switches to the game's plain rule with `word` after it. `setRule` converts the cells.
private fn marksItem(label, word, help) {
    item(label, || changeRule(withMarks(word))).checked(|| marksWord(rule()) == word).help(help)
}

private fn marksWord(name) {
    ["History", "Super", "Investigator"].find(|word| name.ends_with(word)) ?? ""
}

private fn withMarks(word) {
    let halves = rule().split("|").map(|half| half.sub_string(0, half.len() - marksWord(half).len()) + word);
    halves.join("|")
}

private fn ruleItem(name) {
    item(name, || changeRule(name)).checked(|| ruleOf(name) == rule())
        .help("Changes the rule, and keeps the cells.")
}

// The families whose rules are read without a script, in the form that notations() gives.
private fn nativeFamilies() {
    [
        ["Life-like", "B36/S23", "B36/S23 is born on 3 or 6 neighbors and survives on 2 or 3."],
        ["Isotropic", "B2-a/S12", "Hensel's letters say how the neighbors lie."],
        ["Generations", "345/2/4", "Survival, birth and the number of states. Cells age as they die."],
        ["Hexagonal", "B2/S34H", "Six neighbors: all but the north-east and the south-west."],
        ["Four neighbors", "B13/S012V", "The von Neumann neighborhood: north, east, south and west."],
        ["MAP", "MAPARYXfg", "A bit for each arrangement of the 3x3 square, in base64."],
        ["Wolfram", "W30", "Each row follows from the three cells above it."],
        ["Larger than Life", "R5,C0,M1,S34..58,B34..45,NM", "A range up to 500, with an interval for survival and for birth."],
        ["HROT", "R2,C3,S2-3,7,B4,NH", "A range up to 500, any lists of counts, and many shapes."],
    ].map(|family| #{ name: family[0], example: family[1], summary: family[2] })
}

// Text cut or padded to a width.
private fn fitted(text, width) {
    if text.len() > width {
        return text.sub_string(0, width - 3) + "...";
    }
    text.pad(width, " ");
    text
}

private fn askForRule() {
    let families = nativeFamilies() + notations();
    let rows = families.map(|family| `${fitted(family.name, 21)} ${fitted(family.example, 40)}`);
    let text = rule();
    let chosen = 0;
    loop {
        let answer = dialog("Other rule", [
            textField("rule", "&Rule", text),
            listField("family", "&Families", rows, rows[chosen]),
            noteField(families[chosen].summary),
        ], ["OK", "Use &example"]);
        if answer == () {
            return;
        }
        // Enter in the list presses OK, and there it asks for the example too.
        let picked = rows.index_of(answer.family);
        let wantsExample = answer.button != "OK" || picked != chosen && answer.rule == text;
        chosen = picked;
        text = if wantsExample { families[chosen].example } else { answer.rule };
        if wantsExample {
            continue;
        }
        try {
            return changeRule(text);
        } catch (cause) {
            alert(cause);
        }
    }
}
