//! Defines named rules, and looks up any rule's name.

use std::path::Path;

use super::context::Context;
use super::definitions::rules::{Definition, NamedRule};
use super::rule_origin::{origin_in_use, origin_of_closure, swap_rule};
use super::{gallery, notation_lookup};
use crate::pattern::{Board, split_rule};
use crate::rule::{Origin, Rule, RuleError, RuleFiles, RuleResolver, is_same_name, words_of_name};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::sys::excerpt;
use crate::workspace::look_up_rule;

/// Refuses a name that [`find_rule`] would take for something else.
pub fn check_rule_name(name: &str) -> ScriptResult {
    match name.parse::<Rule>() {
        Ok(rule) => {
            Err(format!("\"{name}\" reads as the rulestring {rule}; give the rule another name")
                .into())
        }
        _ if name.trim().is_empty() => Err("a rule needs a name".into()),
        _ if name.contains(|c: char| c.is_control() || ":/".contains(c)) => Err(format!(
            "\"{name}\" cannot name a rule, since : and / belong to rulestrings and \
                     control characters to nothing"
        )
        .into()),
        _ => Ok(()),
    }
}

pub fn define_rule(context: &Context, name: &str, definition: Definition) -> ScriptResult {
    let is_from_startup = context.is_loading();
    let is_bundled = context.phase() == Phase::Loading { is_bundled: true };
    let new = NamedRule { name: name.trim().into(), definition, is_from_startup, is_bundled };
    context.definitions().rules.set(new);
    if !is_bundled {
        // A notation may have built on the rule that had this name.
        context.definitions().notations.clear_cache();
    }
    if context.document().awaits_rule(name) && context.phase() == Phase::Playing {
        let (rule, _) = find_rule(context, name)?;
        context.play(|document, _| document.supply_rule(rule))?;
    }
    Ok(())
}

/// The rule that a script has given this name.
pub fn scripted_rule(context: &Context, name: &str) -> ScriptResult<Option<Rule>> {
    let found = context
        .definitions()
        .rules
        .find(name)
        .map(|rule| (rule.name.clone(), rule.definition.clone()));
    match found {
        None => Ok(None),
        Some((_, Definition::Compiled(rule))) => Ok(Some(rule)),
        Some((name, Definition::Waiting(source, states))) => {
            let rule = states.applied_to(context.compile_rule(&name, &source)?);
            let rule = rule.with_origin(origin_of_closure(&name, &source.closure, None));
            let rules = &mut context.definitions().rules;
            if let Some(waiting) = rules.find(&name).cloned() {
                rules.set(NamedRule { definition: Definition::Compiled(rule.clone()), ..waiting });
            }
            Ok(Some(rule))
        }
    }
}

/// Whether one of the user's scripts, and not a bundled one, has defined this name.
fn is_users_rule(context: &Context, name: &str) -> bool {
    context.definitions().rules.find(name).is_some_and(|rule| !rule.is_bundled)
}

/// The game's rule, if it has this name and a file brought it along.
fn file_rule_in_use(context: &Context, name: &str) -> ScriptResult<Option<Rule>> {
    let in_use = context.rule().ok();
    match in_use.filter(|rule| is_same_name(&rule.to_string(), name)) {
        Some(rule) if !is_users_rule(context, name) => Ok(rule.reread()?),
        _ => Ok(None),
    }
}

/// The rule that `text` spells or names, and the board in its suffix.
pub fn find_rule(context: &Context, text: &str) -> ScriptResult<(Rule, Option<Board>)> {
    let (name, board) = split_rule(text)?;
    // The lookup takes "Life" to be Conway's rule, but a script may say otherwise.
    if name.parse::<Rule>().is_err()
        && let Some(rule) = file_rule_in_use(context, name)?.or(scripted_rule(context, name)?)
    {
        return Ok((rule, board));
    }
    let folder = context.document().pattern_folder.borrow().clone();
    Ok((look_up_rule(name, &folder, context)?, board))
}

/// The name under which a script defines the game's rule. Several may name the same
/// rule, so the one that was chosen comes first.
pub fn name_of_rule_in_use(context: &Context) -> Option<String> {
    let rule = context.rule().ok()?;
    // After an undo, the game may have an earlier version than the one that has the name.
    let mut written = String::new();
    if let Origin::Script { name, files } = origin_in_use(context)
        && let Ok(Some(named)) = scripted_rule(context, &name)
        && named.origin().files() == files
    {
        if named != rule {
            return Some(name);
        }
        written = name;
    }
    let chosen = context.document().chosen_rule.borrow().clone();
    let names = [chosen, written, rule.to_string(), "Life".into()];
    names
        .into_iter()
        .find(|name| scripted_rule(context, name).is_ok_and(|r| r.as_ref() == Some(&rule)))
}

/// Lets a rule's name mean this new version, if the name came from the same file.
pub fn renew_named_rule(context: &Context, rule: &Rule) {
    let (rules, name) = (&mut context.definitions().rules, rule.given_name());
    let is_other = |named: &NamedRule| match &named.definition {
        Definition::Compiled(old) => old.origin().files().first() != rule.origin().files().first(),
        Definition::Waiting(..) => true,
    };
    if matches!(rule.origin(), Origin::Script { .. }) && !rules.find(&name).is_some_and(is_other) {
        let definition = Definition::Compiled(rule.clone());
        rules.set(NamedRule { name, definition, is_from_startup: false, is_bundled: false });
    }
}

/// Runs the game under what the name now means, if that is not what it meant `before`.
pub fn follow_rule(context: &Context, name: &str, before: Option<Rule>) -> ScriptResult {
    let in_use = context.rule()?;
    if let Some(rule) = scripted_rule(context, name)?.filter(|rule| *rule != in_use)
        && Some(&rule) != before.as_ref()
        && swap_rule(context, rule)?
    {
        context.host().warn(&format!("The game now runs under the new {name}"));
    }
    Ok(())
}

/// After a reload, runs the game under what a user's notation now makes of its rule's name.
/// `before` is what the name meant until then.
pub fn follow_notation(context: &Context, before: &Rule) -> ScriptResult {
    let name = before.to_string();
    if let Some(rule) = context.read_notation(&name)?.filter(|rule| rule != before)
        && swap_rule(context, rule)?
    {
        context.host().warn(&format!("The game now runs under the new {}", excerpt(&name)));
    }
    Ok(())
}

/// The user's scripts come first, then the `.rule` files beside the pattern and in the user's
/// folder, and then the bundled scripts. The gallery has only the names that nothing else has.
impl RuleResolver for Context {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let explained =
            |fault| RuleError::Definition(self.interpreter.explain(&fault, None).to_string());
        let scripted = |name: &str| scripted_rule(self, name).map_err(explained);
        let Some(rule) = scripted(name)? else {
            // Text that was copied from the game names its rule, which no other file can define.
            let in_use = self.rule().ok();
            let is_meant = |rule: &Rule| {
                beside.is_none() && rule.needs_session() && is_same_name(&rule.to_string(), name)
            };
            if let Some(rule) = in_use.filter(is_meant) {
                return Ok(Some(rule));
            }
            if let Some(rule) = self.files().resolve(name, beside)? {
                return Ok(Some(rule));
            }
            let (names, words) = (self.definitions().rules.names(), words_of_name(name));
            let alike = names.iter().find(|known| words_of_name(known) == words);
            return match alike {
                Some(known) => scripted(known),
                None => gallery::with_rule(self, name, |known| scripted_rule(self, known))
                    .map(|rule| rule.map(|rule| rule.with_origin(Origin::Gallery)))
                    .map_err(explained),
            };
        };
        if !is_users_rule(self, name) {
            // A saved copy of the bundled rule is that rule, as the Rule menu knows it.
            let differs = |own: &Rule| !own.acts_like(&rule) || own.colors() != rule.colors();
            return Ok(self.files().find_own(name, beside)?.filter(differs).or(Some(rule)));
        }
        let own = RuleFiles::default().find_own(name, beside);
        if own.is_ok_and(|own| own.is_some_and(|own| !own.acts_like(&rule))) {
            self.host().warn(&format!(
                "your script's rule \"{}\" is used, and not the other one beside the pattern",
                excerpt(name)
            ));
        }
        Ok(Some(rule))
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        // A session may have brought a rule whose notation is not installed.
        let in_use =
            || self.rule().ok().filter(|it| it.is_from_notation() && it.to_string() == text);
        match notation_lookup::read(self, text, self) {
            Ok(None) => Ok(in_use()),
            Err(fault @ RuleError::Malformed { .. }) => in_use().map(Some).ok_or(fault),
            outcome => outcome,
        }
    }

    fn files(&self) -> RuleFiles {
        RuleFiles::new(self.folders())
    }

    fn names(&self) -> Vec<String> {
        let defined = self.definitions().rules.names();
        [defined, gallery::names(self)].concat()
    }
}
