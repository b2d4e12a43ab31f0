//! FoxPro's words, and the lines that stay Rhai.

use super::*;

fn error(bench: &Bench, line: &str) -> String {
    bench.runtime.eval(line).unwrap_err().to_string()
}

#[test]
fn a_question_mark_shows_values() {
    let bench = Bench::new();
    bench.eval("placeGlider(1, 1); let generation = 7");
    for (line, shown) in [
        ("? 1 + 2", "3"),
        ("?population()", "5"),
        ("? population, generation", "5 7"),
        ("? \"é, b\", max(1, 2), [3, 4]", "é, b 2 [3, 4]"),
        ("? ()", "()"),
        ("?", ""),
    ] {
        assert_eq!(bench.eval(line), shown, "{line}");
    }
    assert!(error(&bench, "? populaton()").contains("Did you mean population?"));
    assert!(is_incomplete("? max(1,") && !is_incomplete("? 1, 2") && !is_incomplete("do it's"));
}

#[test]
fn words_take_any_case_and_four_letters_and_the_rest_is_the_operand() {
    let bench = Bench::new();
    bench.eval(r#"defineCommand("DISPLAY STRUCTURE [name]", |name| print(name))"#);
    bench.runtime.reload().unwrap();
    for (line, operand) in [
        ("DISPLAY STRUCTURE a", "a"),
        ("disp Struc  my Old (é).dat ", "my Old (é).dat"),
        ("disp stru \"a b\";", "a b"),
        ("disp stru'a'", "a"),
        ("disp stru it's", "it's"),
        ("disp stru", ""),
    ] {
        bench.eval(line);
        assert_eq!(bench.host.heard.take(), [operand], "{line}");
    }
    assert_eq!(error(&bench, "disp str"), "Write DISPLAY STRUCTURE [name].");
    assert!(error(&bench, "dis stru").starts_with("Command:"));
    assert!(error(&bench, "displays stru").starts_with("Command:"));
    assert!(error(&bench, r#"defineCommand("skip", || 1)"#).contains("words in capitals"));
}

#[test]
fn a_command_that_is_not_whole_is_told_its_forms() {
    let bench = Bench::new();
    assert_eq!(error(&bench, "modify"), "Write MODIFY COMMAND name or MODIFY FILE name.");
    assert_eq!(error(&bench, "set talk off"), "Write SET STEP ON or SET STEP OFF.");
    assert_eq!(error(&bench, "USE \"\""), "Write USE file.");
    assert_eq!(error(&bench, "clear all"), "Write CLEAR.");
    assert!(error(&bench, "do gone").starts_with("There is no gone.rhai"));
    assert!(error(&bench, "use gone").starts_with("gone: there is no such file"));
}

#[test]
fn a_line_that_means_something_in_rhai_stays_rhai() {
    let bench = Bench::new();
    bench.eval("let help = 4; let DO = 6; let n = 0; fn quit() { 9 }");
    for (line, shown) in [
        ("help", "4"),
        ("help - 1", "3"),
        ("DO /2", "3"),
        ("quit ()", "9"),
        ("do { n += 1 } while n < 3; n", "3"),
        ("do /* once */ { n += 1 } until true; n", "4"),
        ("help = 5; help", "5"),
    ] {
        assert_eq!(bench.eval(line), shown, "{line}");
    }
    assert!(error(&bench, "do { } whle true").starts_with("Command:"));
    assert!(error(&bench, "clear = 3").contains("there is no variable clear"));
    bench.eval("help placeGlider");
    assert!(bench.host.heard.take()[0].starts_with("placeGlider(x, y"));
}

#[test]
fn do_and_use_find_a_file_however_it_is_named() {
    let bench = Bench::new();
    let (home, programs) = (bench.home.path().display(), bench.home.path().join("programs"));
    std::fs::create_dir_all(programs.join("my ring")).unwrap();
    std::fs::write(programs.join("my ring.rhai"), "print(1)").unwrap();
    let whole = format!("DO {home}/programs/my ring");
    for line in ["do my ring", "DO MY RING", "Do \"my ring.rhai\"", &whole] {
        bench.eval(line);
        assert_eq!(bench.host.heard.take(), ["1"], "{line}");
    }
    std::fs::write(programs.join("bad.rhai"), "\noops()").unwrap();
    assert!(error(&bench, "do bad").contains("bad.rhai:2:1: there is no function oops"));

    std::fs::write(bench.home.path().join("a row.rle"), "x = 3, y = 1\n3o!").unwrap();
    for (name, population) in [(format!("{home}/a row"), "3"), ("PULSAR".into(), "48")] {
        bench.eval(&format!("USE {name}"));
        assert_eq!(bench.eval("population()"), population);
    }
}
