//! A rule is looked up without the menus, and is the one that is found with them.

use super::*;
use crate::rule::{RuleResolver, spelled_for_files};

#[test]
fn every_bundled_rule_is_found_without_loading_the_menus() {
    let bench = Bench::new();
    let quick = Runtime::new(bench.document.clone(), bench.host.clone());
    let mut names = bench.runtime.loaded().definitions().rules.names();
    assert!(names.len() > 5);
    names.extend(names.clone().iter().map(|name| spelled_for_files(name)));
    for name in names.iter().map(String::as_str).chain(["Langtons-Ant"]) {
        let rule = bench.runtime.resolve(name, None).unwrap().unwrap();
        assert_eq!(quick.resolve(name, None), Ok(Some(rule)), "{name}");
    }
    assert!(!quick.is_loaded());
    assert_eq!(quick.eval("rules()"), bench.runtime.eval("rules()"));
}

#[test]
fn all_scripts_are_loaded_for_a_name_once_the_user_has_one_of_every_start() {
    let bench = Bench::new();
    let loads_all = || {
        let runtime = Runtime::new(bench.document.clone(), bench.host.clone());
        runtime.resolve("WireWorld", None).unwrap().unwrap();
        runtime.is_loaded()
    };
    bench.install("examples/unused.rhai", "");
    assert!(!loads_all());
    bench.install("mine.rhai", "");
    assert!(loads_all());
}
