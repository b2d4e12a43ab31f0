//! Each family of rules gives the cells that its own program does, on every engine, and its rules
//! survive being saved.

use crate::common::{self, Sandbox};
use crate::support::{check_all, rows, shape_of};

const ENGINES: [&str; 4] = ["naive", "dense", "tiles", "hashlife"];

/// Checks the rows of `cases/rules.tsv` that have this family in their first column.
pub fn check_family(family: &str) {
    let table = std::fs::read_to_string(common::project("tests/cases/rules.tsv")).unwrap();
    let mut rows = rows(&table);
    rows.retain(|row| row[0] == family);
    check_all(&rows, |row| check_row(row[1], row[2], row[3], row[5]));
}

/// Checks that `cells`, with their top left at Golly's origin, become `expected`.
pub fn check_row(rule: &str, cells: &str, gens: &str, expected: &str) {
    let (sandbox, expected) = (Sandbox::new(), shape_of(expected));
    sandbox.write("start.rle", format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = {rule}\n{cells}\n"));
    let run = |file: &str, more: &[&str]| {
        sandbox.run(&[&["run", file, "--gens", gens, "--out", "-"], more].concat())
    };
    let result = run("start.rle", &[]).success();
    assert_eq!(shape_of(&result), expected, "{rule}");

    sandbox.run(&["convert", "start.rle", "game.foxlife"]).success();
    sandbox.run(&["convert", "game.foxlife", "saved.rle"]).success();
    assert_eq!(run("saved.rle", &[]).success(), result, "{rule}, through a session and RLE");
    let files = sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let companions = files.filter(|path| path.extension().is_some_and(|it| it == "rule"));
    assert_eq!(companions.count(), 0, "{rule} is saved by its name alone");

    // The session holds the rule compiled, so these runs are quick.
    let mut agreeing = 0;
    for engine in ENGINES {
        let ran = run("game.foxlife", &["--engine", engine]);
        if ran.status == Some(0) {
            assert_eq!(ran.success(), result, "{rule} on {engine}");
            agreeing += 1;
        } else {
            assert!(ran.stderr.contains(engine), "{rule} on {engine}: {}", ran.stderr);
        }
    }
    assert!(agreeing > 0, "no engine that was named runs {rule}");
}

#[test]
fn a_native_rule_passes_the_checks_of_a_family() {
    check_row("B3/S23:T8,8", "3o!", "1", "o$o$o!");
}

#[test]
fn hrot_rules_give_gollys_cells() {
    check_family("HROT");
}
