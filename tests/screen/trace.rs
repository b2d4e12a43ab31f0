//! Stepping through scripts and rules in the Trace and Debug windows, and the dialog for an error.

use std::process::Command;

use crate::common::Sandbox;
use crate::common::terminal::Terminal;
use crate::{assert_value, empty_board};

const ROW: &str = "\
import \"shapes\" as shapes;
let total = 0;
for n in 0..3 {
    setCell(n * 2, 1, 1);
    total += shapes::double(n);
}
say(`total ${total}`);
";

const SHAPES: &str = "\
fn double(number) {
    let twice = number * 2;
    twice
}
";

const RING: &str = "\
let luck = random(1000000);
print(`luck ${luck}`);
for n in 0..8 {
    let share = 12 / (3 - n);
    toggleCell(n, 5);
}
";

const SPREAD: &str = "\
defineRule(\"Spread\", 3, |cell| {
    let near = cell.count(1);
    if near > 0 && chance(0.5) {
        return 2;
    }
    cell.state
});
setRule(\"Spread\");
";

/// The first line of row.rhai, in Trace.
fn tracing_row(sandbox: &Sandbox, columns: u16, rows: u16) -> Terminal {
    sandbox.write("row.rhai", ROW);
    sandbox.write("shapes.rhai", SHAPES);
    let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:40x20"]);
    screen.keys(":traceScript(\"row.rhai\")<Enter>").sees("1►import");
    screen
}

/// Waits for a row of the Debug window.
#[track_caller]
fn sees_row(screen: &Terminal, name: &str, value: &str) {
    let row = format!("{name} │ {value}");
    screen.until(&row, |text| text.split_whitespace().collect::<Vec<_>>().join(" ").contains(&row));
}

#[test]
fn steps_go_into_another_file_and_out_and_the_board_follows() {
    for (columns, rows) in [(80, 25), (120, 40)] {
        let sandbox = Sandbox::new();
        let mut screen = tracing_row(&sandbox, columns, rows);
        screen.keys("<F8><F8><F8>").sees("4►    setCell");
        screen.sees("Pop 0 ");
        screen.click_on("< Step >").sees("5►    total");
        screen.sees("Pop 1 ");
        screen.keys("<F7>").sees("Trace shapes.rhai");
        screen.sees("top level row.rhai:5 » double():2");
        screen.keys("s").sees("3►    twice");
        sees_row(&screen, "twice", "0");
        screen.click_on("top level").sees("5►    total");
        sees_row(&screen, "total", "0");
        screen.click_on("< Out >").sees("4►    setCell");
        screen.keys("o").sees("Pop 2 ");
        screen.click_on("< Over >");
        sees_row(&screen, "total", "2");
        screen.click_on("< Resume >").sees("total 6");
        screen.sees("Finished");
        screen.keys("1001 * 7<Enter>").sees("7007");
        screen.leave_command_window().keys("<Esc>").loses("Debug");
    }
}

#[test]
fn a_breakpoint_lasts_between_runs_and_follows_its_line_through_an_edit() {
    let sandbox = Sandbox::new();
    let mut screen = tracing_row(&sandbox, 120, 40);
    screen.click_on("total += ").sees("●5");
    screen.keys("<F5>").sees("Breakpoint at line 5");
    screen.keys("<F5>");
    sees_row(&screen, "n", "1");
    screen.keys("<Esc>").sees("interrupted");
    sandbox.write("row.rhai", format!("// Two\n// more.\n{ROW}"));
    screen.keys("runScript(\"row.rhai\")<Enter>").sees("●7►    total");
    screen.keys("<Space>").loses("●");
    screen.keys("r").sees("total 6");
}

#[test]
fn watches_change_nothing_and_can_stop_the_script() {
    let sandbox = Sandbox::new();
    let mut screen = tracing_row(&sandbox, 160, 50);
    screen.keys("oo").sees("3►");
    screen.click_on("Watch:").keys("setCell(9, 9, 1)<Enter>").sees("error: a watch only looks");
    screen.keys("<Delete>").loses("error:");
    screen.keys("total = 99; nope<Enter>").sees("error: there is no variable nope");
    screen.keys("loop {}<Enter>").sees("error: this takes too many steps");
    screen.keys("<Delete>").loses("too many steps");
    screen.keys("shapes::double(total) + population()<Enter>");
    sees_row(&screen, "population()", "0");
    screen.keys("total > 1<Enter>");
    sees_row(&screen, "total > 1", "false");
    screen.keys("<Enter>").sees("●total > 1");
    screen.keys("<F5>").sees("total > 1 changed from false to true");
    sees_row(&screen, "population()", "6");
    screen.keys("<F5>").sees("total 6");
    screen.keys("<Backspace>");
    screen.click_on("Watch:").keys("<Backspace>1 + 1<Enter>").sees("1 + 1");
    screen.sees("Pop 3 ");
}

#[test]
fn every_item_of_the_debug_menu_does_its_work() {
    let sandbox = Sandbox::new();
    let mut screen = tracing_row(&sandbox, 120, 40);
    screen.keys("oooo").sees("5►");
    let mut choose = |letter: &str, sign: &str| {
        screen.keys("<A-o>g").sees("Clear breakpoints");
        screen.keys(letter).loses("Clear breakpoints");
        screen.sees(sign);
    };
    choose("s", "2►    let twice");
    choose("a", "5►    total");
    choose("h", "2►    let twice");
    choose("o", "3►    twice");
    choose("u", "4►    setCell");
    choose("b", "●4►");
    choose("r", "Breakpoint at line 4");
    choose("l", " 4►");
    choose("w", "Watch:");
    screen.keys("total<Enter>");
    screen.until("the watch", |text| text.matches("total │").count() == 2);
    screen.keys("<A-o>gn").sees("●total");
    screen.keys("<A-o>gm").loses("●total");
    screen.keys("<A-o>gc").sees("Canceled");
}

#[test]
fn suspend_stops_a_script_that_was_not_traced_and_a_signal_keeps_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wait.rhai",
        "placeGlider(5, 5);\nlet word = \"here\";\nsuspend();\nclearBoard();\n",
    );
    assert_eq!(sandbox.prints("setStep(true); suspend(); print(1)").trim(), "1");
    let mut screen = empty_board(&sandbox);
    screen.keys(":runScript(\"wait.rhai\")<Enter>").sees("3►suspend();");
    sees_row(&screen, "word", "\"here\"");
    let id = screen.child.process_id().unwrap().to_string();
    assert!(Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap().success());
    assert_eq!(screen.ends(), 0);
    sandbox.screen(&[]).sees("Pop 5 ");
}

#[test]
fn set_step_stops_each_script_and_esc_ends_one_that_was_resumed_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("spin.rhai", "try { loop {} } catch {}\nplaceGlider(5, 5);\n");
    let mut screen = empty_board(&sandbox);
    screen.command("set step on").keys(":do spin<Enter>").sees("1►try");
    screen.keys("r").sees("Running");
    screen.keys("<Esc>").sees("interrupted");
    screen.keys("population() + 1001 * 7<Enter>").sees("7007");
    screen.sees("Pop 0 ");
}

#[test]
fn a_hook_stops_the_running_game_and_outlasts_being_canceled() {
    let sandbox = Sandbox::new();
    sandbox.write("hook.rhai", "onGeneration(|now| {\n    if now % 3 == 0 { suspend(); }\n});\n");
    let mut screen = empty_board(&sandbox);
    screen.command("runScript(\"hook.rhai\")").keys(" ");
    sees_row(&screen, "now", "3");
    screen.keys("r");
    sees_row(&screen, "now", "6");
    screen.keys("<Esc>").loses("Trace");
    screen.keys(" ");
    sees_row(&screen, "now", "9");
}

#[test]
fn suspend_at_an_error_takes_the_game_back_and_runs_to_the_failing_line() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.rhai", RING);
    let mut screen = sandbox.screen_of_size(100, 30, &["--board", "torus:40x20"]);
    let text = screen.keys(":runScript(\"ring.rhai\")<Enter>").sees("< Suspend >");
    assert!(text.contains("ring.rhai:4:") && text.contains("« Cancel »"), "{text}");
    screen.keys("s").sees("4►    let share");
    sees_row(&screen, "n", "3");
    // Without going back, the second run would have toggled the three cells off.
    screen.sees("Pop 3 ");
    screen.keys("<F7>").sees("cannot go on");
    screen.keys("<Esc>").loses("Trace");
    screen.keys("<F4>");
    let text = screen.until("both runs", |text| text.matches("luck ").count() == 2);
    let lucks: Vec<_> =
        text.split("luck ").skip(1).map(|it| it.split_whitespace().next()).collect();
    assert_eq!(lucks[0], lucks[1]);
}

#[test]
fn a_traced_rule_decides_the_cell_under_the_cursor_as_the_game_does() {
    let sandbox = Sandbox::new();
    sandbox.write("spread.rhai", SPREAD);
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:40x20"]);
    screen.command(
        "runScript(\"spread.rhai\"); setGameSeed(1); for x in 0..40 { setCell(x, 19, 1) }",
    );
    let mut traced = String::new();
    for x in 0..6 {
        screen.command(&format!("setCursor({x}, 0)")).keys("<A-o>u").sees("2►    let near");
        screen.keys("s");
        sees_row(&screen, "near", "3");
        let text = screen.keys("r").sees("< Close >");
        traced.push(if text.contains("from state 0 to 2") { '2' } else { '0' });
        screen.keys("<Esc>").loses("Trace");
    }
    assert!(traced.contains('0') && traced.contains('2'), "{traced}");
    screen.keys("n").sees("Gen 1 ");
    assert_value(
        &mut screen,
        "[0, 1, 2, 3, 4, 5].reduce(|all, x| all + getCell(x, 0), \"\")",
        &traced,
    );
}

#[test]
fn a_bundled_rule_can_be_traced_and_a_rulestring_cannot() {
    let sandbox = Sandbox::new();
    let mut screen = sandbox.screen_of_size(120, 40, &["--board", "torus:40x20"]);
    screen.keys("<A-o>u").sees("Trace life.rhai");
    sees_row(&screen, "alive", "false");
    screen.keys("c").sees("Canceled");
    screen.keys("<Esc>").loses("Trace");
    screen.command("setRule(\"B1/S7\")").keys("<A-o>u").sees("not defined by a script");
}

#[test]
fn suspend_at_a_rule_that_fails_to_load_traces_the_failing_neighborhood() {
    let sandbox = Sandbox::new();
    let rule = "defineRule(\"Odd\", |alive, n| {\n    let gap = n - 5;\n    10 / gap > 1\n});\n";
    let mut screen = empty_board(&sandbox);
    sandbox.write("home/scripts/odd.rhai", rule);
    screen.sees("< Suspend >");
    screen.keys("s").sees("2►    let gap");
    sees_row(&screen, "n", "5");
    screen.keys("r").sees("Division by zero");
    screen.sees("3►    10 / gap");
    sees_row(&screen, "gap", "0");
    sandbox.write("home/scripts/odd.rhai", rule.replace("n - 5", "n + 5"));
    screen.sees("Scripts reloaded");
    screen.loses("Division by zero");
}

#[test]
fn suspend_at_a_misspelt_name_in_a_closure_marks_its_line() {
    let sandbox = Sandbox::new();
    let rule = "defineRule(\"Odd\", |alive, n| {\n    let gap = n - 5;\n    gapp > 1\n});\n";
    let mut screen = empty_board(&sandbox);
    sandbox.write("home/scripts/odd.rhai", rule);
    screen.sees("< Suspend >");
    screen.keys("s").sees("3►    gapp");
}

#[test]
fn edit_at_an_error_opens_its_line_and_running_the_file_ends_the_traced_run() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.rhai", RING);
    let mut screen = sandbox.screen_of_size(100, 30, &["--board", "torus:40x20"]);
    screen.keys(":runScript(\"ring.rhai\")<Enter>").sees("< Edit >");
    screen.keys("e").sees("4►    let share");
    screen.keys("<Home>").paste("// ").keys("<S-F5>").sees("1►let luck");
    assert!(sandbox.read("ring.rhai").lines().nth(3).unwrap().trim().starts_with("// "));
    screen.keys("o").sees("2►");
    screen.keys("e").keys("<F5>").loses("Trace");
    screen.sees("Pop 5 ");
}

#[test]
fn a_new_rule_with_a_mistake_is_traced_mended_and_run() {
    for (columns, rows) in [(80, 25), (120, 40)] {
        let sandbox = Sandbox::new();
        let mut screen = sandbox.screen_of_size(columns, rows, &["--board", "torus:40x20"]);
        screen.keys("<A-r>n").sees("My rule");
        screen.keys("<Enter>").sees("if alive {");
        if columns > 80 {
            screen.sees("B3/S23 (My rule)");
        }
        screen.keys("<End><Enter>").paste("let share = 8 / (neighbors - 4);");
        screen.keys("<F5>").sees("< Suspend >");
        screen.keys("s").sees("5►");
        sees_row(&screen, "neighbors", "4");
        screen.keys("<F7>").sees("Division by zero");
        screen.click_on("< Edit >").keys("<End><Left><Left><Backspace>9");
        screen.keys("<S-F5>").sees("decides the cell at");
        screen.keys("<F7>");
        sees_row(&screen, "share", "");
        screen.keys("e").keys("<F5>").sees("Running");
        screen.loses("Debug");
        screen.sees("neighbors - 9");
    }
}

#[test]
fn the_status_line_says_what_a_key_does_in_the_window_in_focus() {
    let sandbox = Sandbox::new();
    let script = r#"bindKey("F5", || generate(100)); statusHint("F5", "Hundred");"#;
    sandbox.write("home/scripts/mine.rhai", script);
    let mut screen = tracing_row(&sandbox, 160, 40);
    assert!(screen.sees("F5 Resume").trim_end().ends_with("F10 Menu"));
    screen.keys("r").sees("F5 Hundred");
    screen.keys("modifyFile(\"row.rhai\")<Enter>");
    let shown = screen.sees("F5 Run");
    assert!(shown.trim_end().ends_with("F10 Menu") && !shown.contains("F5 Hundred"), "{shown}");
}

/// A game in which a line has been typed, after `code` was written to it.rhai.
fn after_typing(sandbox: &Sandbox, code: &str, line: &str) -> Terminal {
    sandbox.write("it.rhai", code);
    let mut screen = sandbox.screen_of_size(160, 50, &["--board", "torus:40x20"]);
    screen.keys(":").keys(line).keys("<Enter>");
    screen
}

const RUN_IT: &str = "runScript(\"it.rhai\")";

#[test]
fn a_second_run_starts_from_the_same_undo_step_and_typed_variables() {
    let sandbox = Sandbox::new();
    let mut screen = after_typing(&sandbox, "undo();\nthrow \"x\";\n", "let runs = 7006");
    for x in 1..=3 {
        screen.keys(&format!("setCell({x}, 1, 1)<Enter>")).sees(&format!("Pop {x} "));
    }
    screen.keys(&format!("runs += 1; print(runs); {RUN_IT}<Enter>")).sees("< Suspend >");
    screen.keys("s").sees("2►throw");
    screen.sees("Pop 2 ");
    screen.keys("<Esc>").loses("Trace");
    screen.keys("runs * 10<Enter>").sees("70070");
}

#[test]
fn a_second_run_of_a_key_starts_from_the_same_captured_variables() {
    let code =
        "let n = 0;\nbindKey(\"Alt+j\", || {\nn += 1;\nif n == 2 { throw `n is ${n}`; }\n});";
    let sandbox = Sandbox::new();
    let mut screen = after_typing(&sandbox, code, &format!("{RUN_IT}; 1001 * 7"));
    screen.sees("7007");
    screen.keys("<A-j><A-j>").sees("< Suspend >");
    screen.keys("s").sees("4►if");
    sees_row(&screen, "n", "2");
}

#[test]
fn a_second_run_of_a_hook_starts_from_the_same_cells() {
    let code = "onGeneration(|now| {\ntoggleCell(4, 4);\nthrow \"x\";\n});\nstart();";
    let sandbox = Sandbox::new();
    let mut screen = after_typing(&sandbox, code, RUN_IT);
    screen.sees("< Suspend >");
    screen.keys("s").sees("3►throw");
    screen.sees("Gen 1  Pop 1 ");
}

#[test]
fn a_second_run_is_not_offered_where_it_would_start_from_another_state() {
    for code in [
        "let n = 0; onGeneration(|| { n += 1; if n == 3 { throw \"x\"; } }); start();",
        "setCell(1, 1, 1); waitFor(|| true); throw \"x\";",
        "undo(); setCell(2, 2, 1); throw \"x\";",
    ] {
        let sandbox = Sandbox::new();
        let mut screen = after_typing(&sandbox, code, "setCell(9, 9, 1)");
        let text = screen.keys(RUN_IT).keys("<Enter>").sees("< Edit >");
        assert!(!text.contains("Suspend"), "{code}\n{text}");
    }
}

#[test]
fn a_watch_changes_nothing_through_constants_or_modules_and_is_given_up_if_slow() {
    let counter = "let n = 0; export const NEXT = || { n += 1; n };
        fn next() { let step = global::NEXT; step.call() }\n";
    let sandbox = Sandbox::new();
    sandbox.write("other.rhai", counter);
    let code = format!(
        "import \"other\" as other; {counter}suspend();\nsay(`got ${{n}} ${{other::next()}}`);"
    );
    let mut screen = after_typing(&sandbox, &code, RUN_IT);
    screen.sees("►suspend");
    screen.click_on("Watch:");
    for watch in ["next()", "other::next()", "call(other::NEXT)"] {
        screen.keys(watch).keys("<Enter>");
        sees_row(&screen, watch, "1");
    }
    screen.keys("loop { pattern(\"acorn\").evolve(1000); }<Enter>").sees("too long");
    screen.keys("<F5>").sees("got 0 1");
}

#[test]
fn a_long_run_keeps_large_variables_whole_only_where_it_stops() {
    let code = "let a = [];\nfor n in 0..2000 { a.push(n); }\nsuspend();
for n in 0..2000 { a.push(n); }\nthrow \"x\";";
    let sandbox = Sandbox::new();
    let mut screen = after_typing(&sandbox, code, RUN_IT);
    screen.sees("3►suspend");
    screen.click_on("Watch:").keys("a.len()<Enter>");
    sees_row(&screen, "a.len()", "2000");
    screen.keys("<F5>").sees("< Suspend >");
    screen.keys("s").sees("too large to keep");
    sees_row(&screen, "a", "(start) [0, 1, 2");
}

#[test]
fn the_game_waits_for_a_suspended_hook_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("hook.rhai", "onGeneration(|| {\nsuspend();\n});");
    let mut screen = sandbox.screen_of_size(160, 50, &["--board", "torus:40x20"]);
    screen.command("runScript(\"hook.rhai\")").keys(" ").sees("2►suspend");
    screen.keys("<C-F2>").keys("generate(1)<Enter>").sees("a hook is suspended: resume or cancel");
    screen.keys("`under way: ${isHookUnderWay()}`<Enter>").sees("under way: true");
}
