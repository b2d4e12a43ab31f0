//! Finds the rule that a text spells in one of the notations.
//!
//! The user's notations are asked first, and then the bundled ones, whose scripts are loaded one at
//! a time. The first to give a rule wins, so a notation that is broken, or that takes another's text
//! for a faulty one of its own, spoils no other. If none gives a rule, the error is the complaint
//! that got furthest into the text, or else that of a broken notation.

use std::collections::HashSet;

use super::context::Context;
use super::definitions::notations::Notation;
use super::notation_answer::{DescribedRule, NotationAnswer, ask};
use super::notation_scripts::{contained, load_next, load_users};
use crate::rule::{Rule, RuleError, RuleResolver, rulestring_of_name};
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::sources::SourceOrigin;
use crate::sys::excerpt;

/// The most rules that may be spelled in terms of one another.
const MAX_DEPTH: usize = 16;
/// A longer text, in bytes, is in no notation. This bounds the time that a hostile file can take.
const MAX_LENGTH: usize = 20_000;

/// `rules` looks up the other rules that a notation names.
pub fn read(
    context: &Context,
    text: &str,
    rules: &dyn RuleResolver,
) -> Result<Option<Rule>, RuleError> {
    {
        let notations = &mut context.definitions().notations;
        if let Some(rule) = notations.cached(text) {
            return Ok(Some(rule));
        } else if text.len() > MAX_LENGTH {
            return Ok(None);
        }
        let under_way = &mut notations.under_way;
        if under_way.len() >= MAX_DEPTH || under_way.iter().any(|outer| outer == text) {
            let first = excerpt(&under_way[0]);
            return Err(RuleError::BrokenNotation(format!(
                "the rule \"{first}\" is spelled in terms of itself, or of too many others"
            )));
        }
        under_way.push(text.into());
    }
    scopeguard::defer! { context.definitions().notations.under_way.pop(); }
    let found = NotationSearch { context, text, rules }.run()?;
    Ok(found.inspect(|rule| context.definitions().notations.add_to_cache(text, rule)))
}

struct NotationSearch<'a> {
    context: &'a Context,
    text: &'a str,
    rules: &'a dyn RuleResolver,
}

impl NotationSearch<'_> {
    fn run(&self) -> Result<Option<Rule>, RuleError> {
        let Self { context, text, .. } = *self;
        let (mut asked, mut errors) = (HashSet::new(), Vec::new());
        load_users(context).map_err(as_rule_error)?;
        let listed = rulestring_of_name(text);
        loop {
            let notations = context.definitions().notations.in_order();
            let next = notations.iter().find(|it| asked.insert(it.name.clone()));
            // The community's names come after the user's notations, and before the bundled ones.
            if let Some(rulestring) = listed.filter(|_| next.is_none_or(|it| it.is_bundled)) {
                return Rule::lookup(rulestring, None, self.rules).map(Some);
            }
            let Some(notation) = next else {
                match load_next(context, text).map_err(as_rule_error)? {
                    true => continue,
                    false => break,
                }
            };
            match self.read_in(notation) {
                Ok(None) => {}
                Err(error @ (RuleError::Malformed { .. } | RuleError::BrokenNotation(_))) => {
                    errors.push(error)
                }
                outcome => return outcome,
            }
        }
        let load_errors = context.definitions().notations.load_errors.clone();
        errors.extend(load_errors.into_iter().map(RuleError::BrokenNotation));
        let progress = |error: &RuleError| match error {
            RuleError::Malformed { at, .. } => Some(*at),
            _ => None,
        };
        errors.into_iter().rev().max_by_key(progress).map_or(Ok(None), Err)
    }

    fn read_in(&self, notation: &Notation) -> Result<Option<Rule>, RuleError> {
        let Self { context, text, .. } = *self;
        let answer = contained(context, || ask(context, notation, text)).map_err(as_rule_error)?;
        let rule = match answer {
            NotationAnswer::Declined => return Ok(None),
            NotationAnswer::Malformed { at, cause } => {
                return Err(RuleError::Malformed { text: text.into(), at, cause });
            }
            NotationAnswer::Alias(other) => contained(context, || self.follow(notation, &other)),
            NotationAnswer::Described(rule) => contained(context, || self.compile(notation, rule)),
        };
        rule.map(Some).map_err(as_rule_error)
    }

    /// The rule that a notation has named.
    fn follow(&self, notation: &Notation, other: &str) -> ScriptResult<Rule> {
        Rule::lookup(other, None, self.rules).map_err(|error| match error {
            RuleError::BrokenNotation(message) if self.is_nested() => message.into(),
            _ => notation.reader.error(format!("{}: {error}", self.reading(notation, other))),
        })
    }

    fn is_nested(&self) -> bool {
        self.context.definitions().notations.under_way.len() > 1
    }

    fn reading(&self, notation: &Notation, other: &str) -> String {
        let (text, other) = (excerpt(self.text), excerpt(other));
        format!("the notation {} reads \"{text}\" as \"{other}\"", notation.name)
    }

    fn compile(&self, notation: &Notation, described: DescribedRule) -> ScriptResult<Rule> {
        let (context, DescribedRule { name, states, source, fills, marks }) =
            (self.context, described);
        let cached = context.definitions().notations.cached(&name);
        if let Some(rule) = cached.filter(|_| notation.is_bundled) {
            return Ok(rule);
        }
        // The compiler has limits of its own.
        let compile = || context.compile_rule(&name, &source);
        let rule = context.interpreter.watchdog.within_own_steps(u64::MAX, compile)?;
        let rule = if fills { rule.without_inversion() } else { rule };
        let rule = states.applied_to(rule).in_notation(&name);
        let unsuited = |cause| notation.reader.error(format!("in the rule \"{name}\", {cause}"));
        let rule = match marks {
            Some(marks) => rule.with_marks(marks).map_err(unsuited)?,
            None => rule,
        };
        if let Some(SourceOrigin::File(path)) =
            notation.reader.owner().as_ref().map(|it| &it.source.origin)
        {
            context.definitions().notations.sources.insert(name.clone(), path.clone());
        }
        // The tests do this for the bundled notations, which spares compiling a rule twice.
        if name != self.text && !notation.is_bundled {
            let again = self.follow(notation, &name)?;
            if again.to_string() != name || !again.agrees_on_samples(&rule) {
                let reading = self.reading(notation, &name);
                return Err(notation.reader.error(format!(
                    "{reading}, but that name does not read back as the same rule"
                )));
            }
            return Ok(again);
        }
        context.definitions().notations.add_to_cache(&name, &rule);
        Ok(rule)
    }
}

/// An interruption ends the search, and any other failure only rules out one notation.
fn as_rule_error(error: ScriptError) -> RuleError {
    match error.is_interruption {
        true => RuleError::Definition(error.message),
        false => RuleError::BrokenNotation(error.to_string()),
    }
}
