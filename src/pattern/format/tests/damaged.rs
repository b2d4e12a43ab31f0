//! Damages the sample files at random. None may panic, and what still reads must save again.
//!
//! Set `FOXLIFE_FUZZ` to a number of rounds, and `FOXLIFE_SEED` to a number, for a longer search.

use std::fs;

use super::*;
use crate::rule::Rule;

const SPLINTERS: &str = "$|!|#|*|\n|\r|\t| |=|,|:|/|-|.|0|9|99999|4611686018427387903|\
    -9223372036854775808|é|\u{1a}|\u{feff}|[code]|```|> |yO|#P |#R |#L |#G |#CXRLE Pos=|rule=|x=1|\
    :T0,5|:K4*+1,|:S|Origin: |Board: |MAP|@TREE|@COLORS|var |{|}|permute|hexagonal|256|xq4_|z";
const MORE_SAMPLES: [&str; 3] = [
    "xp15_4r4y1z4r4/b3s23",
    "* Saved by foxlife\n* Rule: B3/S23\n* Board: T0,9\n* Generation: 4\n* Origin: -5,2\n OO\nO",
    "!Name: a\n!Board: klein:9x9\n!Origin: 1,2\n.O.\nO.O",
];
const RULE_FILES: [&str; 2] = [
    "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4reflect\n\
     var a={1,2}\nvar b={0,a}\n0,a,b,a,0,a\n120001\n@COLORS\n1 2 3 4\n0 0 9 9 0 0\n",
    "@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n\
     1 0 1\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n",
];

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn damage(sample: &[u8], dice: &mut Dice) -> Vec<u8> {
    let splinters: Vec<&str> = SPLINTERS.split('|').collect();
    let mut bytes = sample.to_vec();
    for _ in 0..=dice.below(4) {
        let start = dice.below(bytes.len() + 1);
        let end = bytes.len().min(start + dice.pick(&[0, 0, 1, 1, 3, 20, 1000]));
        let patch = match dice.below(5) {
            0 => vec![],
            1 => vec![dice.below(256) as u8],
            2 => sample[dice.below(sample.len())..].iter().copied().take(30).collect(),
            _ => dice.pick(&splinters).into(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

#[test]
fn damaged_patterns_are_read_or_refused_without_a_panic() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let files = folder.read_dir().unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let mut samples: Vec<Vec<u8>> = files.filter(|bytes| bytes.len() < 900).collect();
    samples.sort();
    samples.extend(MORE_SAMPLES.repeat(4).into_iter().map(Vec::from));
    let mut dice = Dice(setting("FOXLIFE_SEED", 1) as u64);
    for _ in 0..setting("FOXLIFE_FUZZ", 3000) {
        let bytes = damage(&samples[dice.below(samples.len())], &mut dice);
        let name = dice.pick(&["-", "-", "a.dat", "a.rle", "a.cells", "a.mc", "a.mcl", "a.lif"]);
        let shown = bytes.escape_ascii();
        let outcome = std::panic::catch_unwind(|| read(name, &bytes));
        let position = match outcome.unwrap_or_else(|_| panic!("{name}: {shown}")) {
            Ok(loaded) => loaded.position,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control), "{shown}");
                continue;
            }
        };
        let format = dice.pick(&[Format::Rle, Format::Macrocell, Format::Life105]);
        let mut saved = Vec::new();
        if write(&position, format, &mut saved).is_ok() {
            let back =
                read("-", saved).unwrap_or_else(|e| panic!("{format} {e}: {shown}")).position;
            assert!(back.cells == position.cells && back.rule == position.rule, "{format} {shown}");
        }
    }
}

#[test]
fn damaged_rule_files_are_read_or_refused_without_a_panic() {
    let folder = tempfile::tempdir().unwrap();
    let mut dice = Dice(setting("FOXLIFE_SEED", 1) as u64);
    for _ in 0..setting("FOXLIFE_FUZZ", 3000) / 5 {
        let bytes = damage(dice.pick(&RULE_FILES).as_bytes(), &mut dice);
        fs::write(folder.path().join("A.rule"), &bytes).unwrap();
        if let Ok(rule) = Rule::lookup("A", Some(folder.path()), &RuleFiles::default()) {
            let text = rule.table_text().unwrap();
            assert_eq!(Rule::from_table_text("A", &text), Ok(rule), "{}", bytes.escape_ascii());
            let damaged = damage(text.as_bytes(), &mut dice);
            if let Ok(rule) = Rule::from_table_text("A", &String::from_utf8_lossy(&damaged)) {
                assert!((2..=256).contains(&rule.states()));
            }
        }
    }
}
