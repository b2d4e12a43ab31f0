// The Rule menu. It lists whatever rules are defined, so one of your own appears here too.

menu("&Rule", || {
    let other = item("&Other...", || askForRule())
        .help("Takes any rulestring, or the name of a Golly .rule file.");
    let gallery = submenu("&Gallery", || bundledScripts("gallery").map(|path| galleryItem(path)));
    let writing = [
        item("&New rule...", || writeNewRule())
            .help("Opens a short working rule beside the board, for you to change."),
        item("&Edit this rule", || modifyRule())
            .help("Opens the game's rule beside the board. One of foxlife's own is copied first."),
    ];
    rules().map(|name| ruleItem(name)) + [separator(), gallery, other] + writing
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

private fn ruleItem(name) {
    item(name, || changeRule(name)).checked(|| ruleOf(name) == rule())
        .help("Changes the rule, and keeps the cells.")
}

private fn askForRule() {
    let answer = #{ rule: rule() };
    loop {
        answer = dialog("Other rule", [
            textField("rule", "&Rule", answer.rule),
            noteField("B36/S23 is born on 3 or 6 neighbors and survives on 2 or 3."),
        ]);
        if answer == () {
            return;
        }
        try {
            return changeRule(answer.rule);
        } catch (cause) {
            alert(cause);
        }
    }
}
