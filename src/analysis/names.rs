//! The names that people know objects and patterns by.

/// Rule, apgcode and name. The names are those that LifeWiki records, for the objects that soups
/// leave most often and for those in the library. What does not repeat has its outline for a code.
const NAMES: &str = include_str!("names.tsv");

pub fn common_name(rule: &str, apgcode: &str) -> Option<String> {
    let key = format!("{rule}\t{apgcode}\t");
    NAMES.lines().find_map(|line| line.strip_prefix(&key)).map(String::from)
}
