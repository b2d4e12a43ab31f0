// The Game menu: time, speed and the board.

menu("&Game", [
    item("&Run/Pause", "Space", || if isRunning() { stop() } else { start() })
        .help("Starts or stops the generations."),
    item("&Step", "n", || { stop(); generate(); })
        .help("Advances by one generation."),
    item("Step &back", "b", || { stop(); stepBack(); })
        .enabled(|| generation() != firstGeneration())
        .help("Goes back one generation. Running on from there leaves later edits behind."),
    item("&Go to generation...", "g", || goToAsked())
        .help("Goes back or forward by any distance, keeping the edits made on the way."),
    item("Run &until stable", "S", || settle())
        .help("Runs until the game has died, gone still or begun to repeat."),
    item("Re&wind", "0", || { stop(); rewind(); }).enabled(|| generation() != firstGeneration())
        .help("Goes back to where the game started."),
    separator(),
    item("&Faster", ["+", "="], || { faster(); showSpeed(); })
        .help("Doubles the generations a second."),
    item("S&lower", "-", || { slower(); showSpeed(); })
        .help("Halves the generations a second."),
    item("Flat ou&t", "*", || if speed() == () { setSpeed(16) } else { setSpeed() })
        .checked(|| speed() == ())
        .help("Runs as fast as the machine can."),
    separator(),
    submenu("B&oard", [
        item("&Classic 80x24", || chooseBoard("torus:80x24")).checked(|| board() == "torus:80x24")
            .help("The FoxPro program's board, whose edges wrap."),
        item("&Tutorial 10x10", || chooseBoard("bounded:10x10"))
            .checked(|| board() == "bounded:10x10")
            .help("The Tcl program's board, with grid lines and dead edges."),
        item("&Infinite", || changeBoard("infinite")).checked(|| board() == "infinite")
            .help("A plane without edges, as most published patterns assume."),
        separator(),
        item("&Wrap edges", || toggleWrapping()).checked(|| board().starts_with("torus"))
            .enabled(|| isFinite())
            .help("Joins each edge to the opposite one, or leaves the edges dead."),
        item("&Size...", || askForBoard())
            .help("Sets the width, the height and what lies beyond the edges."),
    ]),
]);

// A narrow status line has room for the speed only while the game runs.
private fn showSpeed() {
    if !isRunning() {
        say(if speed() == () { "Flat out" } else { `Generations a second: ${speed()}` });
    }
}

// The tutorial's board comes with its theme, and leaves with it.
private fn chooseBoard(text) {
    if !changeBoard(text) {
        return;
    }
    if text == "bounded:10x10" {
        setTheme("tutorial");
    } else if theme() == "tutorial" {
        setTheme("foxpro");
    }
}

private fn isFinite() {
    boardSize().width != () && boardSize().height != ()
}

private fn toggleWrapping() {
    let size = boardSize();
    let shape = if board().starts_with("torus") { "bounded" } else { "torus" };
    setBoard(`${shape}:${size.width}x${size.height}`);
}

private fn askForBoard() {
    let shapes = ["torus", "bounded", "klein", "cross", "sphere"];
    let labels = ["Wrapped (torus)", "Dead (bounded)", "Klein bottle", "Cross-surface", "Sphere"];
    let current = shapes.index_of(board().split(":")[0]);
    let answer = #{
        width: boardSize().width ?? 80,
        height: boardSize().height ?? 24,
        edges: labels[max(current, 0)],
    };
    loop {
        answer = dialog("Board size", [
            textField("width", "&Width", answer.width),
            textField("height", "&Height", answer.height),
            radioField("edges", "&Edges", labels, answer.edges),
        ]);
        if answer == () {
            return;
        }
        try {
            let shape = shapes[labels.index_of(answer.edges)];
            return changeBoard(`${shape}:${parseCount(answer.width)}x${parseCount(answer.height)}`);
        } catch (cause) {
            alert(cause);
        }
    }
}

private fn goToAsked() {
    let answer = dialog("Go to generation", [
        textField("to", "&Generation", generation()),
        noteField("Such as 1000, 1e6, 2^40, +100 or -100. Esc interrupts."),
    ]);
    if answer != () {
        stop();
        goToGeneration(answer.to);
    }
}

private fn settle() {
    stop();
    let period = runUntilStable();
    if period == () {
        say(`Not settled by generation ${generation()}`);
    } else {
        say(`Settled at generation ${generation()}, with period ${period}`);
    }
}
