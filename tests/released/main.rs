//! What has been released keeps working: commands, flags, JSON keys, script functions and the
//! names of what is bundled.
//!
//! Each text file here lists one part of the released interface, a fact to a line. A test lists the
//! same facts about the present program, and fails if one is missing. At a release,
//! `RECORD_RELEASE=1 cargo test --test released` adds the new facts. No line is ever removed.

// A helper may fail as a test does.
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::fs;

use common::{Sandbox, project};
use serde_json::Value;

type Facts = BTreeSet<String>;

/// Fails unless each line of `file` is kept by one of the `present` facts.
#[track_caller]
fn assert_kept(file: &str, present: Facts, keeps: fn(&str, &str) -> bool) {
    let path = project("tests/released").join(file);
    let recorded = fs::read_to_string(&path).unwrap();
    if std::env::var_os("RECORD_RELEASE").is_some() {
        let all: Facts = recorded.lines().map(String::from).chain(present.clone()).collect();
        fs::write(&path, String::from_iter(all.into_iter().map(|fact| fact + "\n"))).unwrap();
    }
    assert!(!recorded.is_empty(), "{file} was empty");
    let is_lost = |released: &&str| !present.iter().any(|fact| keeps(fact, released));
    let lost: Vec<&str> = recorded.lines().filter(is_lost).collect();
    assert!(lost.is_empty(), "these were released, and are gone:\n{}", lost.join("\n"));
}

fn is_same(present: &str, released: &str) -> bool {
    present == released
}

/// The commands, flags and listed values in the help of `foxlife COMMAND...`, and of its commands.
fn add_options(sandbox: &Sandbox, command: &[&str], facts: &mut Facts) {
    let help = sandbox.run(&[command, &["--help"]].concat()).success();
    let name = [&["foxlife"], command].concat().join(" ");
    let mut section = "";
    for line in help.lines().take_while(|line| *line != "Examples:") {
        let head = line.trim_start().split("  ").next().unwrap();
        let indent = line.len() - line.trim_start().len();
        if indent == 0 {
            section = line;
        } else if section == "Commands:" && indent == 2 && head != "help" {
            add_options(sandbox, &[command, &[head]].concat(), facts);
        } else if indent <= 6 && head.starts_with('-') {
            let value = if head.contains('<') { " VALUE" } else { "" };
            let flags = head.split([',', ' ']).filter(|word| word.starts_with('-'));
            facts.extend(flags.map(|flag| format!("{name} {flag}{value}")));
        }
    }
    let unwrapped = help.split_whitespace().collect::<Vec<_>>().join(" ");
    for list in unwrapped.split("[possible values: ").skip(1) {
        let values = list.split(']').next().unwrap().split(", ");
        facts.extend(values.map(|value| format!("{name} takes the value {value}")));
    }
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    let mut facts = Facts::new();
    add_options(&Sandbox::new(), &[], &mut facts);
    assert_kept("options.txt", facts, is_same);
}

/// The path of each key within `value`, with the type of what it holds.
fn add_keys(path: &str, value: &Value, facts: &mut Facts) {
    let kind = match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| add_keys(&format!("{path}.{key}"), field, facts));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| add_keys(&format!("{path}[]"), item, facts));
            "array"
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    facts.insert(format!("{path}: {kind}"));
}

#[test]
fn every_released_json_key_is_still_there() {
    let (sandbox, mut facts) = (Sandbox::new(), Facts::new());
    for shard in ["0/2", "1/2"] {
        let tally = sandbox.json(&["census", "--soups", "4", "--seed", "a", "--shard", shard]);
        sandbox.write(&format!("{}.json", &shard[..1]), tally.to_string());
    }
    for line in [
        "run glider --gens 4",
        "run blinker --until-stable",
        "run --random 0 --seed a",
        "identify block",
        "identify glider",
        "identify diehard",
        "identify gosper-glider-gun",
        "census pulsar",
        "census --soups 2 --seed a",
        "census --soups 2 --seed a --shard 1/2",
        "census --merge 0.json 1.json",
        "challenge",
        "paths",
    ] {
        let words: Vec<&str> = line.split(' ').collect();
        add_keys(&format!("{line} --json -> "), &sandbox.json(&words), &mut facts);
    }
    assert_kept("json.txt", facts, is_same);
}

#[test]
fn every_released_key_in_the_result_of_a_script_function_is_still_there() {
    let (sandbox, mut facts) = (Sandbox::new(), Facts::new());
    for call in [
        "attempt(|| 1)",
        "attempt(|| throw 1)",
        "boardSize()",
        "bounds()",
        "census()",
        "cells()",
        "cursor()",
        "findObjects()",
        "folders()",
        "identify()",
        "keyBindings()",
        "library()",
        "notes()",
        "searchSoups(2, \"a\")",
        "selection()",
    ] {
        let start = "load(\"glider\"); setBoard(\"torus:20x20\"); select(0, 0, 5, 5);";
        let json = sandbox.prints(&format!("{start} print(#{{ result: {call} }}.to_json())"));
        let value: Value = serde_json::from_str(&json).unwrap();
        add_keys(&format!("{call} -> "), &value["result"], &mut facts);
    }
    assert_kept("results.txt", facts, is_same);
}

/// The name, the parameters' types and the result's type in `fn name(int, ?) -> bool`.
fn parts_of(signature: &str) -> (&str, Vec<&str>, &str) {
    let (name, rest) = signature.split_once('(').unwrap();
    let (parameters, result) = rest.split_once(") -> ").unwrap();
    (name, parameters.split_terminator(", ").collect(), result)
}

/// A parameter may come to take any type, which is written `?`.
fn accepts_the_same_calls(present: &str, released: &str) -> bool {
    let (name, parameters, result) = parts_of(present);
    let (old_name, old_parameters, old_result) = parts_of(released);
    (name, parameters.len()) == (old_name, old_parameters.len())
        && parameters.iter().zip(old_parameters).all(|(new, old)| [old, "?"].contains(new))
        && [result, "?"].contains(&old_result)
}

/// Another test proves that `foxlife.d.rhai` lists exactly the functions that exist.
#[test]
fn every_released_script_function_takes_the_same_arguments() {
    let definitions = fs::read_to_string(project("docs/foxlife.d.rhai")).unwrap();
    let without_names = |line: &str| {
        let (name, parameters, result) = parts_of(line.trim_end_matches(';'));
        let types: Vec<_> = parameters.iter().filter_map(|both| both.rsplit(": ").next()).collect();
        format!("{name}({}) -> {result}", types.join(", "))
    };
    let declarations = definitions.lines().filter(|l| l.starts_with("fn ") || l.starts_with("op "));
    assert_kept("functions.txt", declarations.map(without_names).collect(), accepts_the_same_calls);
}

#[test]
fn every_released_script_pattern_rule_and_theme_keeps_its_name() {
    let listing = r#"
        for name in ["challenge", "editing", "help", "keys", "prelude", "saving"] {
            readBundled(`${name}.rhai`);
            print(`script ${name}.rhai`);
        }
        for folder in ["examples", "lessons", "menus", "rules", "themes"] {
            for path in bundledScripts(folder) { print(`script ${path}`) }
        }
        for entry in library() { print(`pattern ${entry.name}`) }
        for name in rules() { print(`rule ${name}`) }
        for name in themes() { print(`theme ${name}`) }"#;
    let facts = Sandbox::new().prints(listing).lines().map(String::from).collect();
    assert_kept("bundled.txt", facts, is_same);
}
