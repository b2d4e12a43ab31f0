//! A rule that is found without the runtime is the one that the runtime finds.

use super::*;
use crate::rule::{Rule, RuleResolver, spelled_for_files};

fn found_without_runtime(bench: &Bench, name: &str) -> Option<Rule> {
    resolve_without_runtime(&bench.document, bench.host.clone(), name, None).unwrap()
}

#[test]
fn every_bundled_rule_is_found_without_the_runtime() {
    let bench = Bench::new();
    let mut names = bench.runtime.loaded().definitions().rules.names();
    assert!(names.len() > 5);
    names.extend(names.clone().iter().map(|name| spelled_for_files(name)));
    for name in names.iter().map(String::as_str).chain(["LifeHistory"]) {
        let rule = bench.runtime.resolve(name, None).unwrap().unwrap();
        let found = found_without_runtime(&bench, name).unwrap();
        assert_eq!((&found, found.colors()), (&rule, rule.colors()), "{name}");
    }
}

#[test]
fn a_name_is_left_to_the_runtime_once_the_user_has_a_script() {
    let bench = Bench::new();
    bench.install("examples/unused.rhai", "");
    assert!(found_without_runtime(&bench, "WireWorld").is_some());
    bench.install("mine.rhai", "");
    assert!(found_without_runtime(&bench, "WireWorld").is_none());
    assert!(found_without_runtime(&bench, "LifeHistory").is_none());
}
