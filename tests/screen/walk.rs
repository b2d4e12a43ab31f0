//! Every item of the menus and every key, each with a sign that it did its work.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_value, generation};

/// What shows that an item or a key has worked.
enum Sign {
    Text(&'static str),
    /// A Rhai expression that is true afterwards, and was not before.
    Truth(&'static str),
    Ended,
}
use Sign::{Ended, Text, Truth};

/// A glider at generation 1 with a step to redo, a lone cell, and a selection around the glider.
const SETTING: &str = r#"
    placeGlider(10, 10); generate(); setCell(70, 20, 1); select(9, 9, 6, 6); copyText("7o!");
"#;

const ITEMS: &[(&str, Sign)] = &[
    ("System > About", Text("Rombouts")),
    ("System > Help", Text("Help: ")),
    ("System > Lessons", Text("Predict")),
    ("System > Challenge", Text("scatter")),
    ("System > Enter the Challenge", Text("fn step")),
    ("System > Keys", Text("Move the cursor")),
    ("File > New", Text("An empty board")),
    ("File > Open", Text("Game to restore")),
    ("File > Open as text", Text("File to edit")),
    ("File > Recent > EMPTY.DAT", Text("never saved")),
    ("File > New in new window", Text("New game in a new window")),
    ("File > Open in new window", Text("Game to open beside")),
    ("File > New view of this game", Text("EMPTY.DAT:2")),
    ("File > Close game", Text("never saved")),
    ("File > Save  ", Text("Saved EMPTY.DAT")),
    ("File > Save as", Text("Save the game as")),
    ("File > Save session", Text("EMPTY.foxlife")),
    ("File > Import picture", Text("Picture to import")),
    ("File > Export picture", Text("EMPTY.png")),
    ("File > Quit", Ended),
    ("Edit > Undo", Text("Gen 0  Pop 0")),
    ("Edit > Redo", Text("Pop 7")),
    ("Edit > Cut", Truth("population() == 1 && pattern(copiedText()).population == 5")),
    ("Edit > Copy", Truth("pattern(copiedText()).population == 5")),
    ("Edit > Paste", Text("Pasted 7 cells")),
    ("Edit > Select all", Truth("selection() == bounds()")),
    ("Edit > Rotate", Truth("captureSelection() == glider.rotate(90)")),
    ("Edit > Flip left-right", Truth("captureSelection() == glider.flipX()")),
    ("Edit > Flip top-bottom", Truth("captureSelection() == glider.flipY()")),
    ("Edit > Move", Truth("hangingStamp() == glider")),
    ("Edit > Next phase", Truth("hangingStamp() == glider.evolve(1)")),
    ("Edit > Stamp again", Truth("hangingStamp() == glider")),
    ("Edit > Toggle cell", Truth("isAlive(40, 12)")),
    ("Edit > State to draw > State 2", Truth("pen() == 2")),
    ("Edit > Name and comments", Text("Author")),
    ("Edit > Clear", Text("Pop 1 ")),
    ("Edit > Random fill", Text("Percent alive")),
    ("Game > Run/Pause", Text("Running")),
    ("Game > Step  ", Text("Gen 2 ")),
    ("Game > Step back", Text("Gen 0  Pop 5")),
    ("Game > Go to generation", Text("Such as 1000")),
    ("Game > Run until stable", Text("with period 960")),
    ("Game > Rewind", Text("Gen 0 ")),
    ("Game > Faster", Truth("speed() == 32")),
    ("Game > Slower", Truth("speed() == 8")),
    ("Game > Flat out", Truth("speed() == ()")),
    ("Game > Board > Classic 80x24", Text("torus:80x24")),
    ("Game > Board > Tutorial 10x10", Text("does not fit")),
    ("Game > Board > Infinite", Text("infinite")),
    ("Game > Board > Wrap edges", Text("torus:80x24")),
    ("Game > Board > Size", Text("Klein bottle")),
    ("Patterns > Glider  ", Text("Pop 11")),
    ("Patterns > Acorn", Truth("hangingStamp() == pattern(\"acorn\")")),
    ("Patterns > Library", Text("Search")),
    ("Patterns > Construct > Advance the rest", Text("Pop 5 ")),
    ("Patterns > Construct > Renumber", Text("Call this generation")),
    ("Rule > HighLife", Text("B36/S23")),
    ("Rule > Marks > Plain", Truth("rule() == \"B3/S23\"")),
    ("Rule > Marks > History", Text("LifeHistory")),
    ("Rule > Marks > Super", Text("LifeSuper")),
    ("Rule > Marks > Investigator", Truth("states() == 21")),
    ("Rule > Gallery > Forest", Text("never saved")),
    ("Rule > Other", Text("Other rule")),
    ("Rule > New rule", Text("working rule")),
    ("Rule > Edit this rule", Text("my-life.rhai")),
    ("View > Zoom in", Truth("zoom() == 1")),
    ("View > Zoom out", Truth("zoom() == 3")),
    ("View > Fit", Text("┌────")),
    ("View > Follow", Truth("viewOption(\"follow\")")),
    ("View > Grid", Text("····")),
    ("View > Neighbor counts", Text("Dead with 0 neighbors")),
    ("View > Why this cell", Text("Stays dead")),
    ("View > Legend", Text("1914")),
    ("View > Population plot", Text("generation")),
    ("View > Plot each state", Truth("viewOption(\"plotStates\")")),
    ("View > Save plot data", Text("EMPTY.csv")),
    ("View > Theme > amber", Truth("theme() == \"amber\"")),
    ("View > Real pixels", Text("shows no pictures")),
    ("View > ASCII only", Text("##")),
    ("Analyze > Identify  ", Text("xq4_153")),
    ("Analyze > Identify object at cursor", Text("The object: glider")),
    ("Analyze > Count objects", Text("glider")),
    ("Analyze > Soup search", Text("Seed")),
    ("Analyze > Find a parent", Text("Found a parent")),
    ("Analyze > Find an oscillator", Text("13x13")),
    ("Analyze > Find a ship", Text("Cells right")),
    ("Program > Command window", Text("■")),
    ("Program > New program", Text("program1.rhai")),
    ("Program > Open program", Text("File to edit")),
    ("Program > Do script", Text("Script to run")),
    ("Program > Trace script", Text("Script to trace")),
    ("Program > Trace rule at cursor", Text("Life decides the cell at 11, 12")),
    ("Program > Edit script", Text("Script to edit")),
    ("Program > Edit bundled script", Text("prelude.rhai")),
    ("Program > Save as script", Text("replay.rhai")),
    ("Program > Reload scripts", Text("Scripts reloaded")),
    ("Program > Examples > Fleet", Text("never saved")),
    ("Window > Move", Text("Arrows move it")),
    ("Window > Size", Text("Arrows size it")),
    ("Window > Minimize", Text("≡\n Gen 1")),
];

/// What some items need beyond the setting.
const PREPARATIONS: [(&str, &str); 5] = [
    ("Marks > Plain", "setRule(\"LifeHistory\")"),
    ("Next phase", "stamp(glider)"),
    ("Stamp again", "setCursor(10, 11); stamp(glider); dropStamp(); undo()"),
    ("State to draw", "setRule(\"/2/3\")"),
    ("at cursor", "setCursor(11, 12)"),
];

/// These take over the terminal or need a long search or an earlier run first, and have tests of their own.
const TESTED_ELSEWHERE: &[&str] = &[
    "System > Suspend",
    "File > Save and close",
    "Program > Save and run",
    "Edit > Text",
    "Program > Save and trace",
    "Program > Debug",
    "File > Kept games",
    "Analyze > Soup finds",
];

const KEYS: &[(&str, Sign)] = &[
    ("<F10>", Text("Open...")),
    ("m", Text("Open...")),
    ("<A-g>", Text("Step back")),
    ("n", Text("Gen 2 ")),
    ("b", Text("Gen 0 ")),
    ("<Left><Up><Up>", Text("(39,10)")),
    ("<Right><Down><Enter>", Truth("isAlive(41, 13)")),
    ("<Esc><S-Left><S-Up><S-Up><S-Down><S-Right><S-Right>", Text("(41,11) 2x2")),
    ("+", Truth("speed() == 32")),
    ("-", Truth("speed() == 8")),
    ("z", Truth("zoom() == 1")),
    ("x", Truth("zoom() == 3")),
    ("\x1b[<64;50;20M", Truth("zoom() == 1")),
    ("\x1b[<65;50;20M", Truth("zoom() == 3")),
    ("f", Text("┌────")),
    ("u", Text("Pop 0")),
    ("U", Text("Pop 7")),
    ("<C-o>", Text("Game to restore")),
    ("<C-s>", Text("Saved EMPTY.DAT")),
    (":", Text("Command")),
    ("<C-F2>", Text("Command")),
    ("<F1>", Text("Help: ")),
    ("?", Text("Help: ")),
    ("<Esc>", Truth("selection() == ()")),
    ("q", Ended),
    ("<C-q>", Ended),
    ("<C-c>", Ended),
];

fn prepared(sandbox: &Sandbox, what: &str) -> Terminal {
    sandbox.write("EMPTY.DAT", "");
    let mut screen = sandbox.screen_of_size(120, 40, &["EMPTY.DAT"]);
    screen.command(&format!("{SETTING} let glider = captureSelection();"));
    screen.command("setCell(0, 0, 1)").keys("u");
    // These have nothing to do unless things are otherwise.
    if what.ends_with("Fit") || what == "f" {
        screen.keys("z").loses("┌────");
    } else if what.ends_with("Classic 80x24") || what.ends_with("Wrap edges") {
        screen.command("setBoard(\"bounded:80x24\")").sees("bounded");
    } else if let Some((_, command)) = PREPARATIONS.iter().find(|(item, _)| what.contains(item)) {
        screen.command(command);
    }
    screen.sees("Gen 1  Pop 6");
    screen.loses("Command");
    screen
}

fn check(what: &str, sign: &Sign, act: impl FnOnce(&mut Terminal)) {
    println!("{what}");
    let sandbox = Sandbox::new();
    let mut screen = prepared(&sandbox, what);
    match sign {
        Text(text) => drop(screen.loses(text)),
        Truth(truth) => assert_value(&mut screen, truth, "false"),
        Ended => {}
    }
    act(&mut screen);
    match sign {
        Text(text) => drop(screen.sees(text)),
        Truth(truth) => assert_value(&mut screen, truth, "true"),
        Ended => assert_eq!(screen.ends(), 0),
    }
}

/// Each check mostly waits for the screen, so several go side by side.
fn for_each(cases: &[(&str, Sign)], check: impl Fn(&str, &Sign) + Sync) {
    std::thread::scope(|scope| {
        for share in cases.chunks(cases.len().div_ceil(4)) {
            scope.spawn(|| share.iter().for_each(|(what, sign)| check(what, sign)));
        }
    });
}

#[test]
fn every_menu_item_does_its_work_by_mouse() {
    for_each(ITEMS, |path, sign| {
        check(path, sign, |screen| {
            for label in path.split(" > ") {
                screen.click_on(label);
                // Until a popup is there, the next label might be found on the status line.
                if path.starts_with(&format!("{label} > ")) {
                    screen.sees("─┤");
                }
            }
        });
    });
}

/// The Patterns and Rule menus are left out, since their items are all made alike.
#[test]
fn the_walk_knows_every_item_that_the_menus_have() {
    let sandbox = Sandbox::new();
    let walked = ITEMS.iter().map(|(path, _)| *path).chain(TESTED_ELSEWHERE.iter().copied());
    let walked: Vec<Vec<&str>> = walked.map(|path| path.trim().split(" > ").collect()).collect();
    for pad in ["System", "File", "Edit", "Game", "View", "Analyze", "Program"] {
        let mut screen = sandbox.screen_of_size(100, 60, &["--board", "infinite"]);
        let text = screen.click_on(pad).sees("─┘");
        let items: Vec<&str> = text.lines().filter_map(|row| row.split('│').nth(1)).collect();
        assert!(items.len() >= 5, "{text}");
        for item in items {
            let label = item.trim_start_matches([' ', '√']).split("  ").next().unwrap();
            let label = label.trim_end_matches([' ', '.', '►']);
            assert!(walked.iter().any(|path| path[..2] == [pad, label]), "{pad} > {label}");
        }
    }
}

#[test]
fn every_key_does_its_work() {
    for_each(KEYS, |keys, sign| {
        check(keys, sign, |screen| {
            screen.keys(keys);
        });
    });
}

#[test]
fn space_runs_and_pauses() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen(&["gun"]);
    screen.keys(" ").until("a run", |screen| generation(screen) > 2);
    let paused = generation(&screen.keys(" ").sees("Paused"));
    screen.keys("n").sees(&format!("Gen {} ", paused + 1));
}
