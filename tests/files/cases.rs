//! The small files in `tests/cases`, and saving in the middle of a run.

use crate::common::Sandbox;
use crate::support::{check_all, rows, shape_of};

fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_case_gives_its_expected_cells_or_is_refused() {
    let sandbox = Sandbox::new();
    check_all(&rows(include_str!("../cases/expected.tsv")), |row| {
        let [name, gens, before, after, width, height, _, _, cells] = row[..] else {
            panic!("a row has nine columns");
        };
        let file = &case(name);
        if before == "error" {
            sandbox.run(&["run", file]).failure(1, &format!("{name}:"));
            return;
        }
        assert_eq!(sandbox.report(file, "0")["population"].to_string(), before);
        let end = sandbox.report(file, gens);
        let found = [&end["population"], &end["bounds"]["width"], &end["bounds"]["height"]];
        assert_eq!(found.map(ToString::to_string), [after, width, height]);
        assert!(cells == "-" || sandbox.shape(file, gens) == shape_of(cells));
    });
}

#[test]
fn saving_and_resuming_equals_one_run() {
    let two_states = ["a.DAT", "a.rle", "a.rle.gz", "a.mc", "a.cells", "a.lif"];
    let games = [
        ("dat-full-80x24.dat", &two_states[..]),
        ("grid-klein-shift.rle", &two_states),
        ("grid-tube.rle", &two_states),
        ("rule-b0-odd-start.rle", &two_states),
        ("rle-cxrle-gen.rle", &two_states),
        ("rule-lifehistory.rle", &two_states[1..4]),
        ("mcell-generations.mcl", &two_states[1..4]),
    ];
    check_all(&games, |(name, saves)| {
        let sandbox = Sandbox::new();
        let whole = sandbox.run(&["run", &case(name), "--gens", "100", "--out", "-"]).success();
        for save in *saves {
            sandbox.run(&["run", &case(name), "--gens", "41", "--out", save]).success();
            assert_eq!(
                sandbox.run(&["run", save, "--gens", "59", "--out", "-"]).success(),
                whole,
                "{save}"
            );
        }
    });
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_and_then_in_the_users_folder() {
    let sandbox = Sandbox::new();
    let turning_into = |state: u8| {
        let head = "@RULE Turn\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none";
        format!("{head}\n100{state}")
    };
    sandbox.write("games/a.rle", "x = 1, y = 1, rule = Turn\nA!");
    sandbox.run(&["run", "games/a.rle"]).failure(1, "unknown rule");
    sandbox.write("home/rules/turn.rule", turning_into(2));
    assert_eq!(sandbox.shape("games/a.rle", "1"), [(0, 0, 2)]);
    // As Notepad saves what was copied from a web page.
    let pasted = turning_into(3).replace(':', ":\u{a0}").replace('\n', "\r\n");
    sandbox.write("games/Turn.rule.txt", format!("\u{feff}{pasted}"));
    assert_eq!(sandbox.shape("games/a.rle", "1"), [(0, 0, 3)]);
}

#[test]
fn an_apgcode_opens_in_place_of_a_file() {
    assert_eq!(Sandbox::new().shape("xq4_456", "0"), shape_of("bo$2bo$3o!"));
}
