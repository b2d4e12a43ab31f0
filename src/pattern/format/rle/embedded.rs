//! The rule file that may follow the `!`, from a line `@RULE name` on.

use std::io::{self, Write};

use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::lines::strip_mark;
use crate::rule::{Origin, Rule, is_same_name};
use crate::sys::{excerpt, visible};

pub(super) struct EmbeddedRule<'a> {
    name: &'a str,
    /// What is below the `@RULE` line.
    text: &'a str,
}

/// The pattern's text, and the rule after it.
pub(super) fn split(text: &str) -> (&str, Option<EmbeddedRule<'_>>) {
    let found = text.match_indices('@').find_map(|(at, _)| {
        let rest = strip_mark(&text[at..], "@RULE").filter(|rest| rest.starts_with([' ', '\t']))?;
        text[..at].trim_end_matches([' ', '\t']).ends_with('\n').then_some((&text[..at], rest))
    });
    let Some((pattern, rest)) = found.filter(|(pattern, _)| pattern.contains('!')) else {
        return (text, None);
    };
    let (heading, text) = rest.split_once('\n').unwrap_or((rest, ""));
    let name = heading.split('#').next().unwrap_or(heading).trim();
    (pattern, Some(EmbeddedRule { name, text }))
}

impl EmbeddedRule<'_> {
    /// Takes the rule in the header, which should be this one.
    pub fn apply(&self, header_rule: Option<&str>, draft: &mut Draft) -> Result<(), ReadError> {
        let stated = header_rule.unwrap_or_default();
        let name = stated.split(':').next().unwrap_or(stated).trim();
        if draft.is_rule_overridden() {
            return draft.set_rule(stated);
        } else if is_same_name(name, self.name) {
            let line = |number: usize| self.text.lines().nth(number - 1).unwrap_or(self.name);
            let own = Rule::from_embedded(self.name, self.text)
                .map_err(|(number, cause)| ReadError::at(line(number), cause))?;
            return draft.define_rule(stated, own);
        }
        let own = excerpt(self.name);
        let cause = format!("the file defines the rule \"{own}\", but its header does not name it");
        match draft.set_rule(stated) {
            Ok(()) => draft.warn(self.name, format!("{cause}, so it is not used")),
            Err(_) => {
                return Err(ReadError::at(self.name, format!("{cause}. Make the names the same")));
            }
        }
        Ok(())
    }
}

/// Writes a rule that came within a pattern as it came.
pub(super) fn write(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    let Origin::Embedded(text) = rule.origin() else { return Ok(()) };
    writeln!(out, "@RULE {}", rule.name_in_files())?;
    text.lines().try_for_each(|line| writeln!(out, "{}", visible(line)))
}
