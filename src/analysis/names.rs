//! The names that people know objects and patterns by.

/// Rule, apgcode and name. The names are those that LifeWiki records.
const NAMES: &str = include_str!("names.tsv");

pub fn common_name(rule: &str, apgcode: &str) -> Option<String> {
    let key = format!("{rule}\t{apgcode}\t");
    NAMES.lines().find_map(|line| line.strip_prefix(&key)).map(String::from)
}
