//! JvN29, Nobili32 and Hutton32, against recorded results and against bgolly's own algorithm.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::common::{self, Sandbox};
use crate::families::check_family;
use crate::support::{check_all, shape_of};

const RULES: [(&str, u32); 3] = [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)];

/// A square of random states, as RLE. Half of the cells are arrows by choice, since the rarest
/// cases, such as a crossing, need one on every side.
fn soup(rule: &str, states: u32, side: usize) -> String {
    let mut rng = SplitMix64::seed_from_u64(1);
    let mut cell = || {
        let is_arrow = rng.next_u32() % 2 == 0;
        match if is_arrow { 9 + rng.next_u32() % 8 } else { rng.next_u32() % states } as u8 {
            0 => ".".into(),
            state @ ..=24 => char::from(b'@' + state).to_string(),
            state => format!("p{}", char::from(b'@' + state - 24)),
        }
    };
    let rows: Vec<String> = (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect();
    format!("x = {side}, y = {side}, rule = {rule}\n{}!\n", rows.join("$\n"))
}

#[test]
fn the_recorded_soups_give_gollys_cells() {
    check_family("JvN");
}

#[test]
fn random_neighborhoods_give_bgollys_states() {
    let Some(_) = common::bgolly() else { return };
    check_all(&RULES, |&(rule, states)| {
        let sandbox = Sandbox::new();
        sandbox.write("soup.rle", soup(rule, states, 300));
        let expected = shape_of(&sandbox.bgolly("JvN", "soup.rle", "1", "golly.rle"));
        for engine in ["tiles", "hashlife"] {
            let arguments = ["run", "soup.rle", "--gens", "1", "--engine", engine, "--out", "-"];
            assert!(shape_of(&sandbox.run(&arguments).success()) == expected, "{rule} on {engine}");
        }
    });
}

#[test]
fn bgolly_goes_on_from_a_saved_file() {
    let Some(_) = common::bgolly() else { return };
    check_all(&RULES, |&(rule, states)| {
        let sandbox = Sandbox::new();
        sandbox.write("soup.rle", soup(rule, states, 20));
        let expected = sandbox.shape("soup.rle", "9");
        for saved in ["saved.rle", "saved.mc"] {
            sandbox.run(&["convert", "soup.rle", saved]).success();
            assert_eq!(shape_of(&sandbox.bgolly("JvN", saved, "9", "golly.rle")), expected);
        }
    });
}

#[test]
fn gollys_older_spellings_are_read_in_any_case() {
    let code = r#"for name in ["jvn29", "JvN-29", "NOBILI32", "jvn-32", "hutton32", "modJvN-32"] {
        setRule(name);
        print(`${rule()} ${stateNames().len}`);
    }"#;
    let expected = "JvN29 29\nJvN29 29\nNobili32 32\nNobili32 32\nHutton32 32\nHutton32 32";
    assert_eq!(Sandbox::new().prints(code), expected);
}

#[test]
fn states_are_named_for_what_they_do() {
    let code = r#"setRule("Nobili32"); print([0, 8, 14, 20, 27, 30].map(|it| stateNames()[it]))"#;
    let expected = concat!(
        r#"["ground", "sensitized S000", "excited ordinary north", "special south", "#,
        r#""firing confluent", "vertical crossing"]"#
    );
    assert_eq!(Sandbox::new().prints(code), expected);
}

#[test]
fn a_rule_file_with_only_icons_does_not_hide_the_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("JvN29.rule", "@RULE JvN29\n\n@ICONS\n\ncircles\n");
    sandbox.write("wire.rle", "x = 2, y = 1, rule = JvN29\nMI!\n");
    assert_eq!(sandbox.shape("wire.rle", "1"), shape_of("IM!"));
}
