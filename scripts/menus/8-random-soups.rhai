// More of the Analyze menu: what random soups leave.

// The result of the latest soup search, which two of the items share.
let search = ();

menu("&Analyze", [
    separator(),
    item("&Soup search...", || {
        let found = askForSearch(search);
        if found != () {
            search = found;
            browseFinds(found);
        }
    }).help("Counts what many random 16x16 soups leave. Esc ends it with what it has."),
    item("Soup &finds...", || browseFinds(search)).enabled(|| search != ())
        .help("Lists the finds of the last search again."),
]);

// Gives the search's result, or () if there was none.
private fn askForSearch(previous) {
    let answer = #{ soups: previous?.total ?? "10,000", seed: "" };
    loop {
        answer = dialog("Soup search", [
            textField("soups", "&Soups", answer.soups),
            textField("seed", "S&eed", answer.seed),
            noteField("A blank seed gives new soups. Esc ends the search early."),
        ]);
        if answer == () {
            return;
        }
        stop();
        try {
            return searchSoups(answer.soups, if answer.seed == "" { () } else { answer.seed });
        } catch (cause) {
            alert(cause);
        }
    }
}

// The rarest finds come first, since they are what a search is for.
private fn browseFinds(search) {
    let apgcodes = search.objects.keys();
    apgcodes.sort(|one, other| search.objects[one] - search.objects[other]);
    let finds = apgcodes.map(|apgcode| find(search, apgcode));
    if search.unsettled > 0 {
        finds.insert(0, unsettledFind(search));
    }
    if finds.is_empty() {
        return say(`${counted(search.soups, "soup")} left nothing`);
    }
    let choice = browse(`Finds in ${counted(search.soups, "soup")}`, finds, ["&Open soup"]);
    if choice != () && mayLeaveGame() {
        openSoup(search, finds[choice.index]);
    }
}

private fn find(search, apgcode) {
    let name = commonName(apgcode, search.rule) ?? apgcode;
    let number = search.samples[apgcode];
    #{
        name: name,
        number: number,
        label: rowLabel(search.objects[apgcode], name),
        description: `# ${apgcode}` + "\n" + `First in soup ${number} of seed ${search.seed}.`,
        pattern: specimen(search, apgcode),
    }
}

private fn unsettledFind(search) {
    let number = search.unsettled_sample;
    #{
        name: "no end in sight",
        advice: "i says whether it grows",
        number: number,
        label: rowLabel(search.unsettled, "never settled"),
        description: `The first is soup ${number} of seed ${search.seed}.`,
        pattern: soup(search.seed, number).evolve(0, search.rule),
    }
}

// The object itself, or the soup that made it where the code does not spell it.
private fn specimen(search, apgcode) {
    let cells = soup(search.seed, search.samples[apgcode]);
    if apgcode.starts_with("x") && apgcode.split("_").len == 2 {
        cells = pattern(apgcode);
    }
    cells.evolve(0, search.rule)
}

private fn openSoup(search, chosen) {
    closePanel();
    newGame("infinite", search.rule);
    place(soup(search.seed, chosen.number), 0, 0);
    setNotes(#{ name: `Soup ${chosen.number} of seed ${search.seed}`, comments: chosen.name });
    markSaved();
    setCursor(8, 8);
    fitView(-16, -16, 48, 48);
    let advice = chosen.advice ?? "C counts it";
    say(`Soup ${chosen.number}, with ${chosen.name}. Space runs it, and ${advice}.`);
}

private fn rowLabel(count, name) {
    let margin = "";
    margin.pad(5 - `${count}`.len, " ");
    `${margin}${count} ${name}`
}

private fn counted(count, thing) {
    if count == 1 { `1 ${thing}` } else { `${count} ${thing}s` }
}
