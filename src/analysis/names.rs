//! The names that people know objects and patterns by.

/// Lines of rule, apgcode and name, separated by tabs. The names are those that LifeWiki records,
/// for the objects that soups leave most often and for those in the library. A pattern that does
/// not repeat is listed under its [`outline`](super::species::outline).
const NAMES: &str = include_str!("names.tsv");

/// The name of the object with this apgcode under this rule, if it has one.
pub fn common_name(rule: &str, apgcode: &str) -> Option<String> {
    let key = format!("{rule}\t{apgcode}\t");
    NAMES.lines().find_map(|line| line.strip_prefix(&key)).map(String::from)
}
