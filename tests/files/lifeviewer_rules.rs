//! LifeViewer's Margolus, isotropic hexagonal and triangular rules, in all their spellings.

use std::collections::BTreeSet;

use crate::common::Sandbox;
use crate::families::check_family;
use crate::support::{check_all, shape_of};

const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
const SOUP: &str = "bob2obo$2o2b3o$ob3o$b2obob2o$3o2bo$o2b2ob2o!";

#[test]
fn margolus_rules_give_the_recorded_cells() {
    check_family("Margolus");
}

#[test]
fn isotropic_hexagonal_rules_give_the_recorded_cells() {
    check_family("isotropic-hexagonal");
}

#[test]
fn triangular_rules_give_the_recorded_cells() {
    check_family("triangular");
}

#[test]
fn every_spelling_prints_as_the_canonical_one() {
    let spellings = [
        ("ms,d0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", BILLIARDS),
        ("M 0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15", BILLIARDS),
        ("b2os2m43h", "B2o/S2m34H"),
        ("S2mo/B3-opH", "B3m/S2-pH"),
        ("B2omp3-/S4-omp3H", "B23/S3H"),
        ("B2o/S2m34/C3H", "2m34/2o/3H"),
        ("2m34/2oH/G3", "2m34/2o/3H"),
        ("g3b2os2m34h", "2m34/2o/3H"),
        ("B2o_S2m34HG2", "B2o/S2m34H"),
        ("21/1ht", "B1/S12HT"),
        ("s3z/bx4l", "B4X/S3ZL"),
        ("B2LE", "B2/SLE"),
        ("B4/S345LO/C5", "345/4/5LO"),
        ("/2/3lv", "/2/3LV"),
    ];
    let code = spellings.map(|(text, _)| format!("print(ruleOf({text:?}));")).concat();
    let printed = Sandbox::new().prints(&code);
    assert_eq!(printed.lines().collect::<Vec<_>>(), spellings.map(|(_, canonical)| canonical));
}

#[test]
fn blanks_within_a_header_do_not_cut_the_rule_short() {
    for rule in ["B4/S345 L", "B4 / S345L"] {
        let file = format!("x = 1, y = 1, rule = {rule}\no!");
        let saved = Sandbox::new().run_with_input(&["run", "-", "--gens", "0", "--out", "-"], file);
        assert!(saved.success().contains("rule = B4/S345L"), "{rule}");
    }
}

#[test]
fn an_error_points_at_the_character() {
    // Each rule is cut in two just before its fault.
    let faults = [
        ("M0,8,", "16,3", "a block is a number from 0 to 15"),
        ("M0,8,4", "", "has 16 numbers, and this has 3"),
        ("M0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,", "0", "ends after 16 numbers"),
        ("M", "3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0", "the first number is 0, or else 15"),
        ("M15,0,0,0,0,0,0,0,0,0,0,0,0,0,0,", "1", "the last number must be 0"),
        ("B2o/S2", "a34H", "o, m and p"),
        ("B2o / S1", "oH", "only the counts 2, 3 and 4"),
        ("B2o/S3", "7H", "from 0 to 6 neighbors"),
        ("2m/", "02o/3H", "cannot have birth on 0"),
        ("2m/2o/", "257H", "from 2 to 256"),
        ("B2/S1", "4LE", "one of 0123"),
        ("B2", "X/S1LV", "one of 0123456789"),
        ("B", "4/S1HT", "one of 0123"),
    ];
    check_all(&faults, |(before, after, cause)| {
        let ran = Sandbox::new().run(&["run", "--rule", &format!("{before}{after}")]);
        ran.failure(1, cause);
        let caret = ran.stderr.lines().find(|line| line.trim() == "^").unwrap();
        assert_eq!(caret.len(), "  ".len() + before.len() + 1, "{}", ran.stderr);
    });
}

/// The soup after some generations, if its top left corner starts at `corner`.
fn soup_after(rule: &str, corner: &str, gens: &str, engine: &str) -> String {
    let file = format!("#CXRLE Pos={corner}\nx = 0, y = 0, rule = {rule}\n{SOUP}\n");
    let arguments = ["run", "-", "--gens", gens, "--engine", engine, "--out", "-"];
    Sandbox::new().run_with_input(&arguments, file).success()
}

#[test]
fn only_the_parity_of_a_place_matters_even_at_negative_coordinates_and_under_hashlife() {
    // HashLife runs only the rules that see no further than the nearest cells.
    let near = [BILLIARDS, CRITTERS, "B2/S12LE", "B02/S1LE"].map(|rule| (rule, "hashlife"));
    let wide = ["B45/S34567L", "B014/S12LI", "345/45/4L"].map(|rule| (rule, "tiles"));
    check_all(&[&near[..], &wide[..]].concat(), |&(rule, other)| {
        let after = |corner, engine| shape_of(&soup_after(rule, corner, "7", engine));
        let (even, odd) = (after("0,0", "auto"), after("1,0", "auto"));
        assert_ne!(even, odd);
        assert_eq!(after("-4,-2", "auto"), even);
        assert_eq!(after("-1002,-4", other), even);
        assert_eq!(after("-3,-6", other), odd);
    });
}

#[test]
fn a_board_that_would_break_the_parity_is_refused() {
    check_all(&[BILLIARDS, CRITTERS, "B4/S345L"], |rule| {
        let run = |board| Sandbox::new().run(&["run", "--rule", &format!("{rule}:{board}")]);
        run("T31,30").failure(1, "a side that wraps must have an even length");
        run("K30*,30").failure(1, "no twist or shift");
        run("P31,31").success();
    });
}

/// Under a B0 rule, the board holds what differs from the background. `literal` is a closure that
/// has the rule's plain meaning, and `inverted` says at which generations the background is alive.
fn check_background(rule: &str, literal: &str, inverted: [bool; 4]) {
    let cells_after_each_step = |define: &str, name: &str| {
        let printed = Sandbox::new().prints(&format!(
            r#"{define}
            newGame("torus:12x12", "{name}");
            randomFill(40, "soup");
            for step in 0..4 {{
                generate(1);
                let cells = "";
                for place in 0..144 {{ cells += getCell(place % 12, place / 12); }}
                print(cells);
            }}"#
        ));
        let row = |line: &str| line.bytes().map(|state| state == b'1').collect::<Vec<_>>();
        printed.lines().map(row).collect::<Vec<_>>()
    };
    let (shown, plain) = (cells_after_each_step("", rule), cells_after_each_step(literal, "Plain"));
    assert!(plain.iter().all(|cells| cells.iter().collect::<BTreeSet<_>>().len() == 2));
    for (step, is_inverted) in inverted.into_iter().enumerate() {
        let expected: Vec<_> = plain[step].iter().map(|&cell| cell != is_inverted).collect();
        assert_eq!(shown[step], expected, "{rule} after {} steps", step + 1);
    }
}

#[test]
fn a_flashing_background_is_left_out() {
    let flashes = [true, false, true, false];
    let critters = format!(
        r#"defineBlockRule("Plain", 2, |b| {{
            let value = [{}][b[0] + 2 * b[1] + 4 * b[2] + 8 * b[3]];
            [value % 2, value / 2 % 2, value / 4 % 2, value / 8]
        }});"#,
        &CRITTERS[1..]
    );
    check_background(CRITTERS, &critters, flashes);
    let triangular = r#"defineRule("Plain", |cell| {
        let count = cell.w + cell.e + if (cell.x + cell.y) % 2 == 0 { cell.n } else { cell.s };
        count in if cell.state == 0 { [0, 2] } else { [1] }
    });"#;
    check_background("B02/S1LE", triangular, flashes);
}

#[test]
fn a_background_that_stays_alive_is_left_out() {
    // A dead cell with 3, 2, 1 or 0 live neighbors is the negative of a live one with 0, 1, 2 or 3.
    let after = |rule| shape_of(&soup_after(rule, "0,0", "5", "auto"));
    assert_eq!(after("B01/S023LE"), after("B2/S01LE"));
}

#[test]
fn a_tripod_sees_north_west_and_south_east() {
    let file = "x = 1, y = 1, rule = B1/SHT\no!";
    let after = Sandbox::new().run_with_input(&["run", "-", "--gens", "1", "--out", "-"], file);
    assert_eq!(shape_of(&after.success()), shape_of("o$2bo$bo!"));
}

#[test]
fn triangular_cells_age_as_under_any_generations_rule() {
    let file = "x = 1, y = 1, rule = /1/4LE\nA!";
    let after = Sandbox::new().run_with_input(&["run", "-", "--gens", "1", "--out", "-"], file);
    assert_eq!(shape_of(&after.success()), shape_of(".A$ABA!"));
}

#[test]
fn an_object_turned_by_sixty_degrees_is_the_same_under_a_hexagonal_rule() {
    for cells in ["obo$4o!", "2o$bo$2b2o$3bo!"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.rle", format!("x = 0, y = 0, rule = B2o/S2m34H\n{cells}"));
        assert_eq!(sandbox.json(&["identify", "a.rle"])["apgcode"], "xp8_5f");
    }
}
