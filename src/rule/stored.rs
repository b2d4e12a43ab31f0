//! A rulestring as a session keeps it.
//!
//! In session format 1, Larger than Life with birth on 0 neighbors fills the board, and the stored
//! cells are the live ones. So there it is the rule that inverts the background that has a mark.

use super::larger::LITERAL;
use super::{Family, Rule};

const RELATIVE: &str = ",relative";

impl Rule {
    /// What a session stores for a rule that has no [`Rule::to_text`].
    pub fn stored_rulestring(&self) -> String {
        match self.family() {
            Family::LargerThanLife(rule) if rule.inverts_background() => {
                format!("{rule}{RELATIVE}")
            }
            _ => self.to_string().replace(LITERAL, ""),
        }
    }

    /// The rule whose [`Rule::stored_rulestring`] this is.
    pub fn from_stored_rulestring(text: &str) -> Option<Self> {
        if let Some(rulestring) = text.strip_suffix(RELATIVE) {
            return rulestring.parse().ok();
        }
        let rule: Self = text.parse().ok()?;
        match rule.family() {
            Family::LargerThanLife(_) => format!("{text}{LITERAL}").parse().ok(),
            _ => Some(rule),
        }
    }
}
