// More of the Analyze menu: what random soups leave. A search runs in the background, and fills in a
// panel of its finds.

// `search` is the latest result, `chosen` the index of the panel's row, and `names` a cache.
let state = #{ search: (), chosen: 0, names: #{}, asked: #{ soups: "10,000", seed: "", symmetry: "C1" } };

// The rows' closures and the search's share `state`, so they are all made here.
let choose = |index| || state.chosen = index;
let openChosen = || if state.search != () { openSoup(state.search, finds(state.search, state.names).get(state.chosen)); };
let show = |search, isNew| {
    state.search = search;
    for apgcode in search.objects.keys().filter(|apgcode| apgcode !in state.names) {
        state.names[apgcode] = commonName(apgcode, search.rule) ?? apgcode;
    }
    let rows = finds(search, state.names).map(|find, index| item(find.label, choose.call(index)));
    let buttons = [item("Open &soup", openChosen)];
    let title = `Finds in ${counted(search.soups, "soup")}`;
    let text = `Seed ${search.seed}, ${search.symmetry}. ` + if isSearching() { "Esc stops it." } else { "Enter opens one." };
    text += "\nCounts, in order of discovery:";
    if isNew {
        state.chosen = 0;
        panel(title, text, buttons, rows);
    } else {
        updatePanel(title, text, buttons, rows);
    }
};

menu("&Analyze", [
    separator(),
    item("&Soup search...", || {
        let isFirst = true;
        let listener = |search| {
            if isFirst { state.names = #{}; }
            show.call(search, isFirst);
            isFirst = false;
        };
        let asked = askAndStart(state.asked, listener);
        state.asked = asked;
    }).enabled(|| !isSearching())
        .help("Counts what many random soups leave, while you play on. Esc ends it with what it has."),
    item("Soup &finds...", || browseFinds(state.search, state.names)).enabled(|| state.search != ())
        .help("Lists the finds of the last search, the rarest first, with a picture of each."),
]);

// Gives the answers, for next time.
private fn askAndStart(last, listener) {
    let answer = last;
    loop {
        answer = dialog("Soup search", [
            textField("soups", "&Soups", answer.soups),
            textField("seed", "S&eed", answer.seed),
            textField("symmetry", "S&ymmetry", answer.symmetry),
            noteField("A blank seed gives new soups. Symmetries are\napgsearch's, such as C2_4, D4_+1, D8_1 and 8x32."),
        ]);
        if answer == () {
            return last;
        }
        try {
            startSoupSearch(answer.soups, if answer.seed != "" { answer.seed }, answer.symmetry, listener, listener);
            return answer;
        } catch (cause) {
            alert(cause);
        }
    }
}

// Each has a `name`, a `label`, a `count` and a soup's `number`. They are in order of discovery,
// after the longest life, so that no row moves as the search goes on.
private fn finds(search, names) {
    let apgcodes = search.objects.keys();
    let all = apgcodes.map(|apgcode| #{
        apgcode: apgcode, name: names[apgcode], count: search.objects[apgcode], number: search.samples[apgcode],
    });
    if search.unsettled > 0 {
        all.push(#{ name: "no end in sight", count: search.unsettled, number: search.unsettled_sample });
    }
    all.sort(|one, other| if one.number != other.number { one.number - other.number } else if one.name < other.name { -1 } else { 1 });
    for life in search.longest.extract(0, 1) {
        all.insert(0, #{ name: `longest life, ${life.generations}`, count: 0, number: life.soup });
    }
    all.map(|find| find + #{ label: rowLabel(find.count, find.name) })
}

private fn browseFinds(search, names) {
    let all = finds(search, names);
    all.sort(|one, other| one.count - other.count);
    if all.is_empty() {
        return say(`${counted(search.soups, "soup")} left nothing`);
    }
    let entries = all.map(|find| #{
        label: find.label,
        description: `# ${find.apgcode ?? find.name}` + "\n" + `First in soup ${find.number} of seed ${search.seed}.`,
        pattern: specimen(search, find),
    });
    let choice = browse(`Finds in ${counted(search.soups, "soup")}`, entries, ["&Open soup"]);
    if choice != () {
        openSoup(search, all[choice.index]);
    }
}

// The object itself, or the soup that made it where the code does not spell it.
private fn specimen(search, find) {
    let isSpelled = find.apgcode != () && find.apgcode.starts_with("x") && find.apgcode.split("_").len == 2;
    let cells = if isSpelled { pattern(find.apgcode) } else { soup(search.seed, find.number, search.symmetry) };
    cells.evolve(0, search.rule)
}

private fn openSoup(search, find) {
    if find == () || !mayLeaveGame() {
        return;
    }
    let cells = soup(search.seed, find.number, search.symmetry);
    newGame("infinite", search.rule);
    place(cells, 0, 0);
    setNotes(#{ name: `Soup ${find.number} of seed ${search.seed}`, comments: find.name });
    markSaved();
    setCursor(cells.width / 2, cells.height / 2);
    fitView(-16, -16, cells.width + 32, cells.height + 32);
    let advice = if find.apgcode?.starts_with("x") == true { "C counts it" } else { "i says what it does" };
    say(`Soup ${find.number}, with ${find.name}. Space runs it, and ${advice}.`);
}

private fn rowLabel(count, name) {
    let margin = "";
    let number = if count > 0 { `${count}` } else { "" };
    margin.pad(7 - number.len, " ");
    `${margin}${number} ${name}`
}

private fn counted(count, thing) {
    if count == 1 { `1 ${thing}` } else { `${count} ${thing}s` }
}
