//! The names by which the community knows rules, which `scripts/rules/names.txt` lists.

use super::names::words_of_name;

const LIST: &str = include_str!("../../scripts/rules/names.txt");

/// Each name with its rulestring.
pub fn community_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIST.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

/// The rulestring that a name stands for. Blanks and punctuation decide only between names that
/// differ in nothing else, such as `Hex Life` and `HexLife`.
pub fn rulestring_of_name(name: &str) -> Option<&'static str> {
    let alike = || {
        let words = words_of_name(name);
        community_names().find(|(known, _)| words_of_name(known) == words)
    };
    let exact = community_names().find(|(known, _)| known.eq_ignore_ascii_case(name));
    exact.or_else(alike).map(|(_, rulestring)| rulestring)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    #[test]
    fn every_line_is_a_comment_or_a_name_that_leads_to_its_own_rulestring() {
        let entries = LIST.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        assert_eq!(entries.count(), community_names().count());
        for (name, rulestring) in community_names() {
            assert_eq!(rulestring_of_name(name), Some(rulestring), "{name}");
            assert!(name.parse::<Rule>().is_err(), "{name} reads as a rulestring");
            assert_eq!(rulestring_of_name(rulestring), None, "{name} stands for a name");
        }
    }

    #[test]
    fn case_blanks_and_punctuation_are_forgiven() {
        for name in ["pedestrian life", "PedestrianLife", "Pedestrian_Life", "(pedestrian-life)"] {
            assert_eq!(rulestring_of_name(name), Some("B38/S23"), "{name}");
        }
        assert_eq!(rulestring_of_name("3-4 Life"), Some("B34/S34"));
        assert_eq!(rulestring_of_name("ebb and flow"), Some("012478/36/18"));
        assert_eq!(rulestring_of_name("Conway+"), None);
    }
}
