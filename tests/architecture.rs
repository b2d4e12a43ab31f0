//! The source keeps to the layout that `docs/architecture.md` describes.

// A helper may fail as a test does.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the top. A module uses only the rows below its own.
const ROWS: [&[&str]; 12] = [
    // The command line opens the screen, and so stands above it.
    &["cli"],
    &["tui"],
    &["app"],
    &["script"],
    &["workspace"],
    &["session", "export", "ui_model"],
    &["analysis", "chart", "graphics", "library", "table", "theme"],
    &["game"],
    &["engine"],
    &["pattern"],
    &["rule"],
    &["sys"],
];
const CRATES_AND_THEIR_MODULES: [(&str, &str); 8] = [
    ("rhai", "script"),
    ("ratatui", "tui"),
    ("crossterm", "tui"),
    ("clap", "cli"),
    ("libc", "sys"),
    ("rustix", "sys"),
    ("signal_hook", "sys"),
    ("windows_sys", "sys"),
];

/// Buttons and a word on the status line, which a menu happens to have too.
const NOT_LABELS: [&str; 5] = ["&Save", "&Edit", "&Close", "&Cancel", "Flat out"];

/// The segments of a path from the crate's root, such as `["tui", "ui", "Ui"]`.
type ItemPath = Vec<String>;
/// For each file's module, the paths that it imports, each with the name that it has there.
type Imports = BTreeMap<ItemPath, Vec<(String, ItemPath)>>;

struct File {
    /// From the top of the project.
    path: String,
    text: String,
}

impl File {
    fn module(&self) -> &str {
        self.path.split('/').nth(1).unwrap()
    }

    /// What is compiled into the binary, without comments.
    fn product(&self) -> String {
        let is_test = self.path.contains("test") || self.path == "src/engine/samples.rs";
        let code = if is_test { "" } else { self.text.split("mod tests {").next().unwrap() };
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn module_path(&self) -> ItemPath {
        let path = self.path.trim_end_matches(".rs").trim_end_matches("/mod");
        path.split('/').skip(1).map(String::from).collect()
    }

    /// The structs, enums, traits and aliases that it defines, without associated types.
    fn type_names(&self) -> BTreeSet<String> {
        let name_in = |line: &str| {
            let (keyword, rest) = without_visibility(line).split_once(' ')?;
            let is_alias = keyword == "type" && !line.starts_with(' ');
            let name = rest.split(|c| !is_in_name(c)).next().filter(|name| !name.is_empty())?;
            (is_alias || ["struct", "enum", "trait"].contains(&keyword)).then(|| name.to_owned())
        };
        self.product().lines().filter_map(name_in).collect()
    }

    /// The paths of its `use` declarations, each with the name that it has in this file.
    fn imports(&self) -> Vec<(String, ItemPath)> {
        let code = self.product();
        // In an inline module, `super` is this file.
        let lines = code.lines().filter(|line| !line.contains("    use super::"));
        let lines: Vec<&str> = lines.map(without_visibility).collect();
        let code = format!("\n{}", lines.join("\n"));
        let trees = code.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap());
        let import = |written: String| {
            let (written, alias) = written.split_once(" as ").unwrap_or((&written, ""));
            let mut path = self.module_path();
            for segment in written.split("::") {
                match segment {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    name => path.push(name.into()),
                }
            }
            let name = if alias.is_empty() { path.last()? } else { alias };
            Some((name.to_owned(), path))
        };
        trees.flat_map(paths_of_use_tree).filter_map(import).collect()
    }
}

fn files_in(folder: &str, extension: &str) -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = Vec::new();
    for entry in root.join(folder).read_dir().unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(files_in(&path, extension));
        } else if path.ends_with(extension) {
            files.push(File { path, text: fs::read_to_string(entry.path()).unwrap() });
        }
    }
    files
}

/// The source of every module, which leaves out `main.rs` and `build.rs`.
fn sources() -> Vec<File> {
    files_in("src", ".rs").into_iter().filter(|file| !file.module().ends_with(".rs")).collect()
}

fn row_of(module: &str) -> usize {
    let row = ROWS.iter().position(|row| row.contains(&module));
    row.unwrap_or_else(|| panic!("\"{module}\" has no row. Write each path as crate::module"))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// What follows each path in `code` that starts with `root::`.
fn paths_from<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let start = format!("{root}::");
    let places = code.match_indices(&start).map(|(at, _)| at);
    let whole = places.filter(|&at| !code[..at].ends_with(is_in_name));
    whole.map(|at| code[at + start.len()..].split(|c| !is_in_name(c)).next().unwrap()).collect()
}

fn without_visibility(line: &str) -> &str {
    let line = line.trim_start();
    let is_visibility = |word: &str| word == "pub" || word.starts_with("pub(");
    line.split_once(' ').filter(|(word, _)| is_visibility(word)).map_or(line, |(_, rest)| rest)
}

/// Expands `a::{b, c::{d, e}}` to `a::b`, `a::c::d` and `a::c::e`.
fn paths_of_use_tree(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let text = piece.trim_end_matches(['{', '}', ',']).trim();
        if piece.ends_with('{') {
            prefixes.push(text);
        } else if !text.is_empty() {
            paths.push(prefixes.concat() + text);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// The module whose file defines the item at `path`, following re-exports.
fn defining_module(path: &[String], imports: &Imports) -> Option<ItemPath> {
    let length = (1..=path.len()).rfind(|&length| imports.contains_key(&path[..length]))?;
    let (module, item) = path.split_at(length);
    let is_export = |(name, source): &&(String, ItemPath)| {
        name != "*" && Some(name) == item.first() && !source.starts_with(&path[..=length])
    };
    match imports[module].iter().find(is_export) {
        Some((_, source)) => defining_module(source, imports),
        None => Some(module.to_vec()),
    }
}

/// Each group of modules in which every one uses every other, directly or not. Uses between a
/// module and its own submodules do not count.
fn circles(files: &[File]) -> Vec<String> {
    let imports: Imports = files.iter().map(|file| (file.module_path(), file.imports())).collect();
    let reached_from = |start: &ItemPath| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start.clone()]);
        while let Some(user) = pending.pop() {
            let used =
                imports[&user].iter().filter_map(|(_, path)| defining_module(path, &imports));
            let unrelated = used.filter(|used| !used.starts_with(&user) && !user.starts_with(used));
            pending.extend(unrelated.filter(|used| reached.insert(used.clone())));
        }
        reached
    };
    let reached: BTreeMap<_, _> = imports.keys().map(|key| (key, reached_from(key))).collect();
    let circle_of = |module: &ItemPath| {
        let members = reached[module].iter().filter(|other| reached[other].contains(module));
        Vec::from_iter(members.map(|member| member.join("::"))).join(" ")
    };
    let circles: BTreeSet<String> = imports.keys().map(circle_of).collect();
    circles.into_iter().filter(|circle| !circle.is_empty()).collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_module_uses_only_the_rows_below_its_own() {
    let (mut faults, mut uses) = (Vec::new(), 0);
    for file in sources() {
        let (own, code) = (file.module(), file.product());
        for used in paths_from(&code, "crate").into_iter().filter(|&used| used != own) {
            uses += 1;
            if row_of(used) <= row_of(own) {
                faults.push(format!("{} uses {used}", file.path));
            }
        }
        let depth = file.path.trim_end_matches("/mod.rs").matches('/').count();
        if code.contains(&"super::".repeat(depth)) {
            faults.push(format!("{} leaves its module by super::", file.path));
        }
    }
    assert!(uses > 100);
    assert_none(&faults);
}

#[test]
fn no_two_types_share_a_name() {
    let mut definitions: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for file in sources() {
        for name in file.type_names() {
            definitions.entry(name).or_default().push(file.path.clone());
        }
    }
    assert!(definitions.len() > 300);
    definitions.retain(|_, files| files.len() > 1);
    assert_none(&Vec::from_iter(
        definitions.iter().map(|(name, files)| format!("{name}: {files:?}")),
    ));
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_none(&circles(&sources()));
}

#[test]
fn a_circle_is_found_through_a_re_export_but_not_through_a_parent() {
    let circles_if_c_has = |code: &str| {
        let files = [
            ("src/m/mod.rs", "pub use a::First as A;\nuse c::C;\npub struct Parent;"),
            ("src/m/a.rs", "use super::{\n    Parent,\n    b::{self, B},\n};"),
            ("src/m/b.rs", "use std::fs;\nuse crate::m::c::C;"),
            ("src/m/c.rs", code),
        ];
        circles(&files.map(|(path, text)| File { path: path.into(), text: text.into() }))
    };
    assert_eq!(circles_if_c_has("use super::A;"), ["m::a m::b m::c"]);
    assert!(circles_if_c_has("use super::Parent;").is_empty());
}

#[test]
fn a_library_with_a_module_of_its_own_is_named_only_there() {
    let sources = sources();
    for (library, home) in CRATES_AND_THEIR_MODULES {
        let users = sources.iter().filter(|file| !paths_from(&file.text, library).is_empty());
        let (inside, outside): (Vec<&File>, _) = users.partition(|file| file.module() == home);
        assert!(!inside.is_empty(), "{home} does not use {library}");
        assert_none(&Vec::from_iter(outside.iter().map(|f| format!("{} names {library}", f.path))));
    }
}

#[test]
fn the_engines_do_no_input_or_output() {
    let mut faults = Vec::new();
    for file in sources().iter().filter(|file| file.module() == "engine") {
        let code = file.product();
        let found = ["std::fs", "std::io", "println!"].into_iter().filter(|io| code.contains(io));
        faults.extend(found.map(|io| format!("{} uses {io}", file.path)));
    }
    assert_none(&faults);
}

/// A label counts with its hot key marked, and without the mark if it is more than one plain word.
#[test]
fn no_menu_label_appears_in_the_source() {
    let mut labels = Vec::new();
    for script in files_in("scripts/menus", ".rhai") {
        for rest in ["menu(\"", "item(\""].iter().flat_map(|call| script.text.split(call).skip(1)) {
            let label = rest.split('"').next().unwrap();
            let plain = label.replace('&', "");
            labels.extend(plain.contains([' ', '.']).then_some(plain));
            labels.extend(label.contains('&').then(|| label.to_string()));
        }
    }
    labels.retain(|label| !NOT_LABELS.contains(&label.as_str()));
    assert!(labels.len() > 60);
    let mut faults = Vec::new();
    for file in sources() {
        let code = file.product();
        let found = labels.iter().filter(|label| code.contains(&format!("\"{label}\"")));
        faults.extend(found.map(|label| format!("{} has \"{label}\"", file.path)));
    }
    assert_none(&faults);
}

#[test]
fn every_dependency_is_used() {
    let manifest = include_str!("../Cargo.toml");
    let text_of = |folder| String::from_iter(files_in(folder, ".rs").into_iter().map(|f| f.text));
    let (source, tests) = (text_of("src"), text_of("tests"));
    let mut faults = Vec::new();
    for section in manifest.split("\n[").filter(|section| section.contains("dependencies]")) {
        for (name, _) in section.lines().filter_map(|line| line.split_once(" = ")) {
            let is_in = |code: &str| !paths_from(code, &name.replace('-', "_")).is_empty();
            if !(is_in(&source) || section.starts_with("dev-") && is_in(&tests)) {
                faults.push(format!("nothing uses {name}"));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn every_file_opens_with_a_sentence_on_its_job() {
    let files = files_in("src", ".rs").into_iter().chain(files_in("tests", ".rs"));
    let silent = files.filter(|file| !file.text.starts_with("//! "));
    assert_none(&Vec::from_iter(silent.map(|file| file.path)));
}

/// So a new family of rules changes `rule`, perhaps an engine, and nothing else.
#[test]
fn only_rules_and_engines_know_the_families_of_rules() {
    let sources = sources();
    let names_family = |file: &&File| {
        let code = file.product();
        code.contains(".family()") || code.split(|c| !is_in_name(c)).any(|word| word == "Family")
    };
    let users = sources.iter().filter(names_family);
    let (inside, outside): (Vec<&File>, _) =
        users.partition(|file| ["rule", "engine"].contains(&file.module()));
    assert!(!inside.is_empty());
    assert_none(&Vec::from_iter(outside.iter().map(|f| format!("{} names Family", f.path))));
}
