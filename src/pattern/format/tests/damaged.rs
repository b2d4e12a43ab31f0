//! Damages the sample files at random. None may panic, and what still reads must save again.

use std::fs;

use super::*;
use crate::pattern::{Board, parse_count};
use crate::rule::Rule;
use crate::sys::test_rng::with_input_shown;

const MORE_SAMPLES: [&str; 7] = [
    "xq4_46bqs8_08/23/3/3",
    "! a ship\n!\n4k2h@!\n12.O\n13.O\n11.3O",
    "3 3\n.*.\n..*\n***\n\n!Other\n**",
    "[M2]\n#G 1\n#FRAMES 2 0 2^0\n***$\n4 0 1 0 0\n#FRAME 0 2\n#FRAME 1 2",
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

const RULESTRINGS: &str = "B3/S23 b2-a3ce/s12 g4b2s345 345/2/4H 012/13V W22 MAPARYXfg/3 \
    MAPARYXfhZofugWaH7oaIDogA R5,C0,M1,S34..58,B34..45,NM 5,34,45,34,58";
const BOARDS: &str = "torus:80x24 sphere:9x9 infinite T80+5,24 K60*+1,40 P0,7 C3,4 T8,9-2";
const COUNTS: &str = "1000 1,000 1_0 1.5e3 2^40 10e-1";

fn read_and_save(name: &str, bytes: &[u8], format: Format) {
    let position = match read(name, bytes) {
        Ok(loaded) => loaded.position,
        Err(error) => {
            return assert!(!error.to_string().replace('\n', "").contains(char::is_control));
        }
    };
    let mut saved = Vec::new();
    if write(&position, format, &mut saved).is_ok() {
        let back = read("-", saved).unwrap().position;
        assert!(back.cells == position.cells && back.rule == position.rule, "{name} as {format}");
    }
}

#[test]
fn damaged_patterns_are_read_or_refused_without_a_panic() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let files = folder.read_dir().unwrap().filter_map(|entry| fs::read(entry.unwrap().path()).ok());
    let mut samples: Vec<Vec<u8>> = files.filter(|bytes| bytes.len() < 900).collect();
    samples.sort();
    samples.extend(MORE_SAMPLES.repeat(4).into_iter().map(Vec::from));
    let (mut rng, rounds) = TestRng::for_fuzzing(3000);
    for _ in 0..rounds {
        let sample = &samples[rng.below(samples.len())];
        let bytes = rng.damage(sample);
        let name = rng.pick(&["-", "-", "a.dat", "a.rle", "a.cells", "a.mc", "a.mcl", "a.lif"]);
        let format = rng.pick(&[Format::Rle, Format::Macrocell, Format::Life105]);
        with_input_shown(&bytes, || read_and_save(name, &bytes, format));
    }
}

#[test]
fn damaged_rule_files_are_read_or_refused_without_a_panic() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rng, rounds) = TestRng::for_fuzzing(600);
    for _ in 0..rounds {
        let sample = rng.pick(&RULE_FILES);
        let bytes = rng.damage(sample.as_bytes());
        fs::write(folder.path().join("A.rule"), &bytes).unwrap();
        with_input_shown(&bytes, || {
            let found = Rule::lookup("A", Some(folder.path()), &RuleFiles::default());
            let Ok(rule) = found else { return };
            let text = rule.to_text().unwrap().as_str().to_owned();
            assert_eq!(Rule::from_text("A", &text), Ok(rule));
            if let Ok(rule) = Rule::from_text("A", &rng.damage_text(&text)) {
                assert!((2..=256).contains(&rule.states()));
            }
        });
    }
}

/// Damages each word of `samples`. What still reads must print as text that reads the same.
fn check_spelling<T: PartialEq + ToString>(samples: &str, parse: fn(&str) -> Option<T>) {
    let samples: Vec<&str> = samples.split(' ').collect();
    assert!(samples.iter().all(|sample| parse(sample).is_some()));
    let (mut rng, rounds) = TestRng::for_fuzzing(3000);
    for _ in 0..rounds {
        let sample = rng.pick(&samples);
        let text = rng.damage_text(sample);
        with_input_shown(text.as_bytes(), || {
            assert!(parse(&text).is_none_or(|value| parse(&value.to_string()) == Some(value)));
        });
    }
}

#[test]
fn damaged_rulestrings_boards_and_counts_are_refused_or_print_as_what_they_mean() {
    check_spelling(RULESTRINGS, |text| text.parse::<Rule>().ok());
    check_spelling(BOARDS, |text| text.parse::<Board>().ok());
    check_spelling(COUNTS, |text| parse_count(text).ok());
}
