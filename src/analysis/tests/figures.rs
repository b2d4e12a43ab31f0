//! The figures of what repeats.

use serde_json::{Value, json};

use super::*;
use crate::rule::{Rule, Site, Transitions};

fn picked(position: &Position, keys: &str) -> Value {
    let found = facts(position);
    keys.split(' ').map(|key| found[key].clone()).collect()
}

#[test]
fn well_known_objects_have_their_figures_in_any_phase_and_across_seams() {
    let keys = "heat rotor stator volatility min_population max_population mod symmetry";
    for (rle, known) in [
        (BLINKER, json!([4.0, 4, 1, 0.8, 3, 3, 1, "D4_+1"])),
        (PULSAR, json!([128.0 / 3.0, 64, 24, 64.0 / 88.0, 48, 72, 3, "D8_1"])),
        (PENTADECATHLON, json!([22.4, 80, 0, 1.0, 12, 40, 15, "D4_+2"])),
        (GLIDER, json!([4.0, null, null, null, 5, 5, 2, "C1"])),
        (BLOCK, json!([0.0, null, null, null, 4, 4, 1, "D8_4"])),
    ] {
        assert_eq!(picked(&alone(rle), keys), known);
        assert_eq!(picked(&later(&alone(rle), 7), keys), known);
        assert_eq!(facts(&across_seams(&[(rle, -1, -1)])), facts(&alone(rle)));
    }
}

fn across_seams(pieces: &[(&str, i64, i64)]) -> Position {
    let position = on("torus:80x40", pieces);
    let live = position.cells.live().into_iter();
    let cells = live.map(|(point, state)| (position.board.project(point).unwrap(), state));
    Position { cells: cells.collect(), ..position.clone() }
}

#[test]
fn a_whole_torus_is_measured_across_its_seams() {
    let pieces = [(PULSAR, -6, -6), (BLINKER, 29, 0), (BLINKER, -31, 0)];
    let keys = "period heat mod symmetry min_rule max_rule cell_periods strict_volatility";
    let on_torus = picked(&across_seams(&pieces), keys);
    assert_eq!(on_torus, picked(&on("infinite", &pieces), keys));
    let counts = [(1, 26), (2, 8), (3, 64)].map(|(p, n)| json!({ "period": p, "count": n }));
    assert_eq!([&on_torus[3], &on_torus[6]], [&json!("D4_+1"), &json!(counts)]);
}

#[test]
fn symmetries_have_apgsearchs_names() {
    for (rle, name) in [
        ("2o$obo$bo!", "D2_x"),
        ("2o$obo$b2o!", "D4_x1"),
        ("2o$2o$2b2o$2b2o!", "D4_x4"),
        ("2obo$ob2o!", "C2_4"),
        ("3o$bo!", "D2_+1"),
        ("4o$b2o!", "D2_+2"),
        ("b2o$bo$2o!", "C2_1"),
        ("b2o$2o!", "C2_2"),
        ("bo$b3o$3o$2bo!", "C4_4"),
        ("4o$4o!", "D4_+4"),
    ] {
        assert_eq!(facts(&under("B/S012345678", rle))["symmetry"], name, "{rle}");
    }
    assert_eq!(facts(&under("B/S2H", "2o$obo$b2o!"))["symmetry"], "D12");
}

/// The sets of arrangements that a rulestring with this suffix can name.
fn transitions_of(suffix: &str) -> Vec<Vec<u16>> {
    let letters = if suffix.is_empty() { " aceijknqrtwyz" } else { " " };
    let names = (0..=8).flat_map(|n| letters.chars().map(move |letter| format!("{n}{letter}")));
    let texts = names.flat_map(|name| [format!("B{name}/S{suffix}"), format!("B/S{name}{suffix}")]);
    let rules = texts.filter_map(|text| text.parse::<Rule>().ok());
    let tables = rules.map(|rule| table_of(&rule));
    tables.map(|table| (0..512).filter(|&cells| table.lives(cells)).collect()).collect()
}

fn table_of(rule: &Rule) -> Transitions {
    // This undoes the inversion of the background under B0.
    let [step, _] = rule.clone().without_inversion().cell_rules();
    Transitions::from_fn(|cells| {
        step.next(&Site::ALL.map(|site| u8::from(cells & site.bit() != 0)), &Default::default())
            == 1
    })
}

fn phases(rule: &Rule, rle: &str, period: u64) -> Vec<crate::pattern::Shape> {
    let stepper = shape::ShapeStepper::new(rule, &Count::ZERO);
    let mut phases = vec![shape::to_shape(&at(rle, 0, 0))];
    for time in 0..period {
        phases.push(stepper.step(&phases[time as usize], time).unwrap());
    }
    phases
}

#[test]
fn an_object_works_at_both_ends_of_its_range_and_not_one_transition_beyond() {
    use base64::Engine;
    for (rule, rle, suffix, states) in [
        ("B3/S23", GLIDER, "", ""),
        ("B3/S23", PULSAR, "", ""),
        ("B2/S34H", "2o!", "H", ""),
        ("B2/SV", "o$bo!", "V", ""),
        ("/2/3", "2A$2B!", "", "/3"),
        ("B0123478/S34678", BLOCK, "", ""),
        ("B018/S2", "o!", "", ""),
    ] {
        let found = facts(&under(rule, rle));
        let period = found["period"].as_u64().unwrap();
        let known = phases(&rule.parse().unwrap(), rle, period);
        let transitions = transitions_of(suffix);
        for (key, is_least) in [("min_rule", true), ("max_rule", false)] {
            let end: Rule =
                found[key].as_str().unwrap_or_else(|| panic!("{rule} {found}")).parse().unwrap();
            assert_eq!(phases(&end, rle, period), known, "{rule} {end}");
            let (table, mut tried) = (table_of(&end), 0);
            for changed in &transitions {
                // Changing B0 or S8 under B0 would change what the stored cells mean.
                let is_background = changed == &[0] || changed.contains(&511) && table.lives(0);
                if is_background || changed.iter().any(|&cells| table.lives(cells) != is_least) {
                    continue;
                }
                let mut bytes = [0u8; 64];
                for cells in (0..512).filter(|cells| table.lives(*cells) != changed.contains(cells))
                {
                    bytes[usize::from(cells / 8)] |= 0x80 >> (cells % 8);
                }
                let map = base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes);
                let Ok(beyond) = format!("MAP{map}{states}").parse::<Rule>() else { continue };
                if beyond.has_birth_from_nothing() == end.has_birth_from_nothing() {
                    assert_ne!(phases(&beyond, rle, period), known, "{rule} {beyond}");
                    tried += 1;
                }
            }
            assert!(tried > 0, "{rule} {end}");
        }
    }
}

#[test]
fn a_range_is_spelled_canonically_and_only_where_it_has_a_meaning() {
    let range = |position: &Position| picked(position, "min_rule max_rule");
    assert_eq!(range(&alone(GLIDER)), json!(["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]));
    assert_eq!(range(&under("R2,C0,M0,S0..24,B24..24,NM", BLOCK)), json!([null, null]));
    assert_eq!(range(&alone(DIEHARD)), json!([null, null]));
}

#[test]
fn a_far_object_is_measured_and_a_huge_one_is_not() {
    let far = alone(PULSAR).cells.translated(&(num_bigint::BigInt::from(1) << 70), &0.into());
    assert_eq!(facts(&Position { cells: far, ..alone(PULSAR) })["rotor"], 64);
    let (position, task) = (alone(PULSAR), Task::default());
    let stepper = shape::ShapeStepper::new(&position.rule, &position.generation);
    let long = (3_000_000, Point::ORIGIN);
    let measured =
        crate::analysis::figures::measure(&position, long, &stepper, Resources::default(), &task);
    assert!(measured.unwrap().is_none());
}
