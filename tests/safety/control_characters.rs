//! No name, comment, rule or file name can steer the terminal.

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

/// Sets the window's title, and then does so with the one-byte controls that JSON lets by.
const TRAP: &str = "\x1b]0;trap\x07\u{9d}0;trap\u{9c}";

#[track_caller]
fn assert_harmless(output: &str) {
    assert!(output.contains("0;trap"), "the text is not shown at all: {output}");
    assert!(!output.contains("\x1b]0;") && !output.contains(['\u{9c}', '\u{9d}']), "{output:?}");
}

/// Writes a pattern and a session that have the trap wherever they can hold text.
fn with_traps() -> (Sandbox, String) {
    let (sandbox, file) = (Sandbox::new(), format!("a{TRAP}.rle"));
    let pattern = format!("#N {TRAP}\n#O {TRAP}\n#C {TRAP}\nx = 3, y = 1\n3o");
    sandbox.write(&file, &pattern);
    sandbox.write(&format!("home/patterns/{file}"), &pattern);
    sandbox.write("rule.rle", format!("x = 1, y = 1, rule = {TRAP}\no!"));
    sandbox.write("Odd.rule", format!("@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:{TRAP}"));
    let text = serde_json::Value::from(TRAP);
    let body = format!(
        "foxlife session 1\npreference \"theme\" {text}\npresent\ntable {text} \"3 @0 s3=0,2,1\"\n\
         name {text}\nauthor {text}\ncomment {text}\nstart\n"
    );
    let mut checksum = flate2::Crc::new();
    checksum.update(body.as_bytes());
    sandbox.write("a.foxlife", format!("{body}end {:08x}\n", checksum.sum()));
    (sandbox, file)
}

#[test]
fn no_command_writes_them_raw() {
    let (sandbox, file) = with_traps();
    let flag = format!("--{}", &TRAP[9..]);
    for arguments in [
        &["run", &file][..],
        &["run", TRAP],
        &["run", "rule.rle"],
        &["run", "--rule", "Odd"],
        &["run", "--rule", TRAP],
        &["run", "--board", TRAP],
        &["run", &flag],
        &["run", "--random", "5", "--seed", TRAP, "--json"],
        &["run", "a.foxlife"],
        &["run", "a.foxlife", "--json"],
        &["run", "--out", &format!("{TRAP}/a.rle")],
        &["convert", &file, "-"],
        &["convert", "a.foxlife", "-"],
        &["convert", "a.foxlife", "-", "--format", "dat"],
        &["convert", "a.foxlife", "-", "--format", "session"],
        &["script", TRAP],
        &["script", "-e", TRAP],
        &["script", "-e", "load(\"a.foxlife\"); throw notes().name"],
    ] {
        let ran = sandbox.run(arguments);
        assert_harmless(&(ran.stdout + &ran.stderr));
    }
}

#[test]
fn a_script_that_prints_them_to_a_terminal_shows_them() {
    let (sandbox, _) = with_traps();
    let script = "load(\"a.foxlife\"); print(notes().name); say(rule()); print(\"done\")";
    let terminal = Terminal::start(sandbox.screen_command(&["script", "-e", script]), 80, 25);
    terminal.sees("done");
    assert_harmless(&terminal.output());
}

#[test]
fn the_screen_shows_them_in_its_status_line_menus_dialogs_and_windows() {
    let (sandbox, file) = with_traps();
    let mut terminal = sandbox.screen_of_size(160, 40, &[&file]);
    terminal.sees("no final !");
    terminal.keys("<Esc>").loses("0;trap");
    terminal.keys("<C-o>").sees("0;trap");
    terminal.keys("<Esc>").loses("0;trap");
    terminal.keys("<F10>fr").sees("0;trap");
    terminal.keys("<C-q>").ends();
    assert_harmless(&terminal.output());

    let mut terminal = sandbox.screen_of_size(160, 40, &["a.foxlife"]);
    terminal.sees("0;trap");
    terminal.keys(":").paste("print(notes().author + 6 * 7); alert(notes().name + 7 * 7)");
    terminal.keys("<Enter>").sees("\\u{9c}49");
    terminal.keys("<Enter>").sees("\\u{9c}42");
    assert_harmless(&terminal.output());
}
