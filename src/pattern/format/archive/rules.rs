//! The rule files in an archive. They are read from there when asked for, and never installed.

use std::cmp::Reverse;
use std::path::Path;

use super::kind::MemberKind;
use super::source::Archive;
use crate::rule::{MAX_RULE_BYTES, Rule, RuleError, RuleResolver, rank_rule_file};
use crate::sys::{decode, visible};

/// Knows the rules in every folder of an archive, and no others.
pub struct ArchiveRules<'a, 'source> {
    pub archive: &'a Archive<'source>,
    /// The member that asks. Of two rules with one name, the nearer to it wins.
    pub near: &'a str,
}

impl ArchiveRules<'_, '_> {
    /// The members that may define a rule, the likeliest first.
    fn candidates(&self, rule: &str) -> Vec<&str> {
        let files = self.archive.members.iter().filter(|member| member.kind == MemberKind::Rule);
        let mut ranked = Vec::from_iter(files.filter_map(|member| {
            let parts = member.name.split('/');
            let rank = rank_rule_file(parts.clone().next_back()?, rule)?;
            let shared = parts.clone().zip(self.near.split('/')).take_while(|(a, b)| a == b);
            Some((Reverse(shared.count()), rank, parts.count(), member.name.as_str()))
        }));
        ranked.sort();
        ranked.into_iter().map(|(.., name)| name).collect()
    }
}

impl RuleResolver for ArchiveRules<'_, '_> {
    fn resolve(&self, name: &str, _: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        // As on disk, a file cannot change what a rulestring means.
        if name.parse::<Rule>().is_ok() {
            return Ok(None);
        }
        for member in self.candidates(name.trim()) {
            let path = self.archive.path_of(member);
            let bytes = self.archive.read(member, MAX_RULE_BYTES);
            let bytes = bytes.map_err(|error| RuleError::Definition(error.to_string()))?;
            let rule = Rule::from_archived(&path, &decode(&bytes)).map_err(|(line, cause)| {
                RuleError::Definition(visible(&format!("{}:{line}: {cause}", path.display())))
            })?;
            if let Some(rule) = rule {
                let is_life = name.eq_ignore_ascii_case("Life") && rule.acts_like(&Rule::life());
                return Ok(Some(if is_life { Rule::life() } else { rule }));
            }
        }
        Ok(None)
    }
}
