// The Rule menu. It lists whatever rules are defined, so one of your own appears here too.

menu("&Rule", || {
    let other = item("&Other...", || askForRule())
        .help("Takes any rulestring, or the name of a Golly .rule file.");
    rules().map(|name| ruleItem(name)) + [separator(), other]
});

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
