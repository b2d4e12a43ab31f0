//! Keeps the closures that rules were compiled from, so that the debugger can run them again.

use super::closure::RuleClosure;
use crate::rule::graph::Sample;
use crate::rule::{Rule, is_same_name};

/// The game may still run under an earlier rule of a name, so this many are kept for each.
const MAX_VERSIONS: usize = 4;

#[derive(Clone)]
pub struct NamedClosure {
    pub name: String,
    pub source: RuleClosure,
}

#[derive(Default)]
pub struct CompiledClosures {
    /// The latest last.
    compiled: Vec<(NamedClosure, Rule)>,
    /// The message of the last closure that failed for some cell, and that cell.
    failed: Option<(String, NamedClosure, Sample)>,
}

impl CompiledClosures {
    pub fn add(&mut self, closure: NamedClosure, rule: Rule) {
        let is_version = |(other, _): &(NamedClosure, Rule)| other.name == closure.name;
        if self.compiled.iter().filter(|it| is_version(it)).count() >= MAX_VERSIONS
            && let Some(oldest) = self.compiled.iter().position(is_version)
        {
            self.compiled.remove(oldest);
        }
        self.compiled.push((closure, rule));
    }

    /// The latest closure that means this rule, with one of this name if there is a choice.
    pub fn find(&self, rule: &Rule, name: &str) -> Option<NamedClosure> {
        let latest_first = || self.compiled.iter().rev();
        let named = latest_first().filter(|(closure, _)| is_same_name(&closure.name, name));
        let found = named.chain(latest_first()).find(|(_, own)| own.acts_like(rule));
        found.map(|(closure, _)| closure.clone())
    }

    pub fn add_failure(&mut self, message: String, closure: NamedClosure, sample: Sample) {
        self.failed = Some((message, closure, sample));
    }

    /// The closure and the cell that an error's message tells of.
    pub fn failure(&self, message: &str) -> Option<(NamedClosure, Sample)> {
        let (_, closure, sample) = self.failed.as_ref().filter(|it| message.contains(&it.0))?;
        Some((closure.clone(), sample.clone()))
    }
}
