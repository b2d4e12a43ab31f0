//! The reader follows rules as people write them. They are in the folder `user_rules`.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::*;
use crate::rule::graph::Sample;
use crate::script::embedding::phase::Phase;

/// The rules with an error that no cell meets, though that cannot be proved. They get a warning.
const UNSETTLED: [&str; 3] = ["draws until it fits", "immigration", "roulette without a default"];

/// Checks every rule that a script defines, and gives their number.
fn check_rules_of(script: impl AsRef<Path>) -> usize {
    let (bench, mut faults) = (Bench::new(), Vec::new());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(script);
    let phase = &bench.runtime.loaded().interpreter.phase;
    let import = format!("import {path:?} as rules;");
    phase.during(Phase::Loading { is_bundled: true }, || bench.eval(&import));
    let text = std::fs::read_to_string(path).unwrap();
    let definitions = text.lines().filter(|line| line.starts_with("define"));
    let names: Vec<_> = definitions.filter_map(|line| line.split('"').nth(1)).collect();
    for name in &names {
        let (source, mut rng) = (bench.waiting_rule(name), Xoshiro256StarStar::seed_from_u64(7));
        let outcome = bench.checked(&source).and_then(|checked| {
            let agrees = (0..20).all(|_| {
                let mut sample = Sample::random(source.states, &mut rng);
                sample.circumstances.x -= 50;
                checked.graph.next(&sample, &sample.circumstances)
                    == bench.interpreted(&source, &sample)
            });
            match (agrees, checked.unsettled.map(|hazard| bench.explain(hazard))) {
                (false, _) => Err("a cell differs".into()),
                (_, Some(warning)) if !UNSETTLED.contains(name) => Err(format!("warns {warning}")),
                _ => Ok(()),
            }
        });
        faults.extend(outcome.err().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    names.len()
}

#[test]
fn rules_with_arrays_and_maps_are_read() {
    assert!(check_rules_of("src/script/tests/user_rules/collections.rhai") > 30);
}

#[test]
fn rules_with_loops_and_functions_are_read() {
    assert!(check_rules_of("src/script/tests/user_rules/control.rhai") > 30);
}

#[test]
fn the_rules_of_the_gallery_are_read() {
    for file in
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/gallery")).unwrap()
    {
        assert_eq!(check_rules_of(file.unwrap().path()), 1);
    }
}

#[test]
fn rules_with_arithmetic_are_read() {
    assert!(check_rules_of("src/script/tests/user_rules/numbers.rhai") > 30);
}
