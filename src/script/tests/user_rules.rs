//! The reader follows rules as people write them. They are in the folder `user_rules`.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::*;
use crate::rule::graph::Sample;
use crate::script::compiler::prober::{ProbeFailure, probe};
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
                let sample = Sample::random(source.states, &mut rng);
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

/// The error for a rule of two states with this body, in which `z` is the cell's state.
fn refusal(bench: &Bench, body: &str) -> String {
    // No sample has this generation, so the mistake is found only if the reader notes it.
    let code = format!(
        r#"let outer = [1, 2]; let first = |v| outer[0];
        defineRule("R", |cell| {{ let z = cell.state; if cell.generation == 777777 {{ {body}; }} z }});"#
    );
    let phase = &bench.runtime.loaded().interpreter.phase;
    phase.during(Phase::Loading { is_bundled: true }, || bench.eval(&code));
    bench.checked(&bench.waiting_rule("R")).err().unwrap_or_else(|| "it is accepted".into())
}

#[test]
fn errors_that_few_cells_meet_are_found() {
    let bench = Bench::new();
    for (body, words) in [
        ("((1 - z) << 62) * 4", "overflow"),
        ("((1 - z) << 62) + ((1 - z) << 62)", "overflow"),
        ("((z - 1) << 62) + ((z - 1) << 62) + (z - 1)", "overflow"),
        ("((z - 1) << 62) - ((1 - z) << 62) - (1 - z)", "overflow"),
        ("z - ((z - 1) << 63)", "overflow"),
        ("(z << 63) / -1", "overflow"),
        ("((random() + 1.0) * 1e30).to_int()", "overflow"),
        ("const A = [1]; A.push(z)", "constant"),
        ("let a = [z, 1]; a.map(|v| v + a[1])", "race"),
        ("outer.map(|v| v + outer[1])", "race"),
        ("outer.map(first)", "race"),
        ("moore(2).map(|p| cell.at(p[0], p[1])).sort(|p, q| p + q - 1)", "more than 20 items"),
        ("moore(2).sort(|p, q| p[0] - q[1])", "more than 20 items"),
    ] {
        let error = refusal(&bench, body);
        assert!(error.to_lowercase().contains(words), "{body}: {error}");
    }
}

#[test]
fn among_many_possible_errors_the_one_that_a_cell_meets_is_named() {
    let harmless = "for k in 1..60 { if cell.x + k == 3 && cell.x + k == 4 { throw `harmless`; } }";
    let body = format!("{harmless} let n = cell.y; while n > 0 {{ n -= 1; }}");
    let error = refusal(&Bench::new(), &body);
    assert!(error.contains("this loop has not ended"), "{error}");
}

#[test]
fn the_prober_soon_gives_up_on_a_slow_closure_with_too_many_neighborhoods() {
    let bench = Bench::new();
    let code = r#"defineRule("R", 256, |c| {
        let total = c.nw + c.n + c.ne + c.w + c.state + c.e + c.sw + c.s + c.se;
        for i in 0..30000 { total = (total * 3 + i) % 1009; }
        total % 256
    });"#;
    let phase = &bench.runtime.loaded().interpreter.phase;
    phase.during(Phase::Loading { is_bundled: true }, || bench.eval(code));
    let outcome = bench.with_trial(&bench.waiting_rule("R"), probe);
    assert!(matches!(outcome, Err(ProbeFailure::GaveUp)));
}

#[test]
fn a_beginners_mistake_in_a_rule_is_told_what_to_write() {
    let bench = Bench::new();
    for (body, words) in [
        ("if cell.state == `fire` { 0 } else { 1 }", "its place in the list"),
        ("if chance(25) { 1 } else { 0 }", "chance(0.25)"),
        ("`fire`", "its place in the list"),
        ("generation() % 2", "cell.generation"),
        ("\nloop {}", " | loop {}"),
        ("let n = 0; for s in 0..999 { n += cell.sum(moore(12)); } n % 3", "outside the rule"),
    ] {
        let error =
            bench.runtime.eval(&format!(r#"defineRule("R", 3, |cell| {{ {body} }})"#)).err();
        let said =
            error.map_or_else(|| bench.host.heard.take().concat(), |error| error.to_string());
        assert!(said.contains(words), "{body}: {said}");
    }
}
