// What the lessons share: a panel, a record of those that are finished, and a place to write
// code. A lesson of your own can use it too, with `import "lessons/kit" as kit;`.
//
// A lesson never waits. It shows a panel and ends, and the panel's buttons carry it on. So the
// pupil keeps every key and menu meanwhile, and may walk away at any point.

/// A menu item for each script in the lessons folder, ticked once it has been finished.
fn menuItems() {
    let finished = finishedLessons();
    lessonNames().map(|name| menuItem(name, name in finished))
}

/// Opens a lesson, and gives the value that the other functions here take. `name` is that of its
/// file, without the extension, and `help` is what F1 shows.
fn begin(name, help) {
    let title = titleOf(name);
    let own = #{ theme: theme(), speed: speed() };
    if own.theme == "tutorial" {
        // An earlier lesson was never left.
        own = #{ theme: "foxpro", speed: 16 };
    }
    helpTopic("This lesson", reflow(help), [`panel:${title}`, `dialog:${title}`]);
    setTheme("tutorial");
    setSpeed(4);
    // This tells `freshBoard` that the lesson has only just begun.
    closePanel();
    #{ name: name, title: title, own: own }
}

/// Gives the pupil an empty board like the Tcl program's. If they have opened a game of their own
/// meanwhile and want to keep it, the script ends here.
fn freshBoard() {
    if isLessonBoard() {
        markSaved();
    } else if hasPanel() {
        // At the start there is no question: a menu has asked, or else the game becomes a kept game.
        if !mayReplaceGame() {
            exit();
        }
        allowDiscard();
    }
    newGame("bounded:10x10", "Life");
    setNotes(#{ name: "Lesson" });
    clearMarks();
}

private fn isLessonBoard() {
    notes().name == "Lesson"
}

/// Shows some text beside the board, above these buttons and one that leaves.
fn show(lesson, text, buttons) {
    if isLessonBoard() {
        markSaved();
    }
    panel(lesson.title, reflow(text), buttons + [item("&Leave", || leave(lesson))]);
}

/// Ticks the lesson off, with some last words, and offers the next one.
fn finish(lesson, text) {
    let finished = finishedLessons();
    if lesson.name !in finished {
        keep("finished.txt", finished.reduce(|all, name| all + name + "\n", "") + lesson.name);
    }
    let next = lessonNames().find(|name| name > lesson.name);
    let goOn = item("&Go on", || {
        leave(lesson);
        runBundled(`lessons/${next}.rhai`);
    });
    show(lesson, "# Well done!\n" + reflow(text), if next == () { [] } else { [goOn] });
}

/// Sets an exercise in Rhai, from a map of these:
///   task     what to do
///   starter  the code that the pupil begins with
///   line     where in it the caret starts, if not on the first empty line
///   hints    an array of texts, each of which gives more away
///   setUp    a closure that prepares the board
///   check    a closure that is given the pupil's code once it has run. It gives () if the code
///            does the right thing, and otherwise says what is wrong
///   praise   the last words
fn setExercise(lesson, exercise) {
    lesson.exercise = exercise;
    lesson.code = unlessBlank(recall(codeFile(lesson)), exercise.starter);
    lesson.hintsGiven = 0;
    lesson.remark = exercise.task;
    exercise.setUp.call();
    showExercise(lesson);
}

private fn showExercise(lesson) {
    let keys = "Press W to write your code, H for a hint, or F1 to learn more.";
    show(lesson, reflow(lesson.remark) + "\n\n" + keys, [
        item("&Write", || write(lesson)),
        item("&Hint", || showExercise(withHint(lesson))),
    ]);
}

// The hints come in turn, and after the last the task comes round again.
private fn withHint(lesson) {
    let hints = lesson.exercise.hints;
    let turn = lesson.hintsGiven % (hints.len + 1);
    lesson.hintsGiven += 1;
    lesson.remark = if turn == hints.len {
        lesson.exercise.task
    } else {
        `# Hint ${turn + 1} of ${hints.len}` + "\n" + reflow(hints[turn])
    };
    lesson
}

// An error keeps the pupil in the dialog, next to the line at fault. A wrong result goes to the
// panel instead, where the board can show what happened.
private fn write(lesson) {
    stop();
    let label = "&Code (Ctrl+W runs it, Ctrl+Z undoes, Tab goes to the buttons)";
    loop {
        let place = placeOf(lesson.error ?? "");
        let unmarked = if place == () { lesson.error };
        let answer = dialog(lesson.title, [
            noteField(unmarked ?? reflow(lesson.remark)),
            codeField("code", label, lesson.code, place ?? #{ line: lineToEdit(lesson) }),
        ], ["&Run", "&Hint", "&Start over", "&Editor", "&Back"], "Back");
        lesson.error = ();
        lesson.code = unlessBlank(answer.code, lesson.code);
        keep(codeFile(lesson), lesson.code);
        switch answer.button {
            "Back" => return showExercise(lesson),
            "Hint" => lesson = withHint(lesson),
            "Start over" if confirm("Throw away your code, and start over?") => {
                lesson.code = lesson.exercise.starter;
            }
            "Editor" => lesson.code = edited(lesson),
            "Run" => {
                let outcome = run(lesson);
                lesson.error = outcome.error;
                if outcome.error == () {
                    return judge(lesson, outcome.value);
                }
            }
        }
    }
}

// Where in the pupil's code an error is, and its words, or () if it names no place there. It reads
// "your code:2:5: words", above a copy of the line, which the code box has no need of.
private fn placeOf(error) {
    if !error.starts_with("your code:") {
        return;
    }
    let parts = error.split(": ", 2);
    let numbers = parts[0].split(":").extract(1).map(|number| parse_int(number));
    let words = parts[1].split("\n").filter(|row| !isExcerpt(row));
    let text = words.reduce(|all, row| if all == () { row } else { all + "\n" + row });
    #{ line: numbers[0], column: numbers.get(1), error: text }
}

private fn isExcerpt(row) {
    " |" in row && row.split(" |")[0].to_chars().all(|letter| letter in " 0123456789")
}

// The first line that waits to be filled in.
private fn lineToEdit(lesson) {
    let empty = lesson.code.split("\n").index_of("");
    lesson.exercise.line ?? if empty >= 0 { empty + 1 }
}

private fn run(lesson) {
    // Should Esc stop the run, the panel's buttons must already hold the new code.
    lesson.remark = "# Trying your code";
    showExercise(lesson);
    let check = lesson.exercise.check;
    let code = lesson.code;
    lesson.exercise.setUp.call();
    attempt(|| check.call(runCode(code, "your code")))
}

private fn judge(lesson, complaint) {
    if complaint == () {
        return finish(lesson, lesson.exercise.praise);
    }
    lesson.remark = "# Not yet\n" + reflow(complaint);
    showExercise(lesson);
}

private fn edited(lesson) {
    if !confirm("This leaves foxlife for a text editor. Do you know your way back?") {
        return lesson.code;
    }
    try {
        editFile(`${folder()}/${codeFile(lesson)}`);
    } catch (cause) {
        alert(cause);
    }
    unlessBlank(recall(codeFile(lesson)), lesson.code)
}

// An emptied box or file is a slip, and must not cost the pupil their program.
private fn unlessBlank(code, earlier) {
    let trimmed = code ?? "";
    trimmed.trim();
    if trimmed == "" { earlier } else { code }
}

private fn leave(lesson) {
    closePanel();
    setSpeed(lesson.own.speed);
    if theme() == "tutorial" {
        setTheme(lesson.own.theme);
    }
}

private fn menuItem(name, isFinished) {
    item(`&${titleOf(name)}`, || if mayLeaveGame() { runBundled(`lessons/${name}.rhai`) })
        .checked(isFinished)
        .help("Starts a lesson, on a board of its own. The tick shows that you have finished it.")
}

private fn lessonNames() {
    let names = bundledScripts("lessons").map(|path| path - "lessons/" - ".rhai");
    names.filter(|name| name != "kit")
}

// "3. Wrap the edges" for "3-wrap-the-edges".
private fn titleOf(name) {
    let words = name.split("-");
    let number = if words.len > 1 && words[0] < "A" { `${words.shift()}. ` } else { "" };
    let title = words.reduce(|title, word| `${title} ${word}`, "").sub_string(1);
    number + title.sub_string(0, 1).to_upper() + title.sub_string(1)
}

// The pupil's work is kept in plain files, where a teacher can collect it.

private fn folder() {
    `${folders().programs}/lessons`
}

private fn codeFile(lesson) {
    `${lesson.name}.rhai`
}

private fn finishedLessons() {
    (recall("finished.txt") ?? "").split("\n").filter(|name| name != "")
}

private fn recall(file) {
    let path = `${folder()}/${file}`;
    if fileExists(path) { readText(path) }
}

// A home that cannot be written to must not stop the lesson.
private fn keep(file, text) {
    try {
        makeFolder(folder());
        writeText(`${folder()}/${file}`, text);
    } catch (cause) {
        say(`Your work is not being kept: ${cause}`);
    }
}
