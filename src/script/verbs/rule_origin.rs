//! Which file a rule came from, and how a new version of it takes the old one's place.

use std::path::PathBuf;

use super::context::Context;
use crate::game::{Action, Excess};
use crate::pattern::Count;
use crate::rule::{Origin, Rule};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::sources::SourceOrigin;
use crate::sys::real_path;
use crate::ui_model::{Dialog, Field, Tone};

/// The origin of a rule with this closure. `running` is the script that handed it over.
pub fn origin_of_closure(name: &str, closure: &Callback, running: Option<PathBuf>) -> Origin {
    let mut files = Vec::from_iter(running);
    match closure.owner().as_ref().map(|unit| &unit.source.origin) {
        Some(SourceOrigin::File(path)) => files.push(path.clone()),
        Some(SourceOrigin::Bundled(path)) if files.is_empty() => {
            return Origin::Bundled { name: name.into(), path: path.clone() };
        }
        _ if files.is_empty() => return Origin::Other,
        _ => {}
    }
    let mut files: Vec<_> = files.iter().map(|path| real_path(path)).collect();
    files.dedup();
    Origin::Script { name: name.into(), files }
}

/// Where the game's rule came from.
pub fn origin_in_use(context: &Context) -> Origin {
    let Ok(game) = context.game() else { return Origin::Other };
    let storage = context.document().storage.as_ref();
    storage.map_or_else(|| game.rule().origin().clone(), |storage| storage.rule_origin(&game))
}

/// Runs the game under `rule` with its cells as they are, and says whether it now does. If some
/// cells are in states that the rule lacks, the user chooses between them and the rule.
pub fn swap_rule(context: &Context, rule: Rule) -> ScriptResult<bool> {
    let (name, document) = (rule.given_name(), context.document());
    if *context.game()?.rule() == rule {
        let game = context.game()?;
        document.storage.as_ref().inspect(|it| it.set_rule_origin(&game, rule.origin().clone()));
        return Ok(true);
    }
    let counts = context.game()?.position().cells.state_counts();
    let lost: Count = counts.into_iter().skip(rule.states().into()).sum();
    if lost != Count::ZERO && !may_clear(context, &rule, &lost)? {
        context
            .host()
            .warn(&format!("The old rule runs on, since {name} lacks some cells' states"));
        return Ok(false);
    }
    let excess = if lost == Count::ZERO { Excess::Refuse } else { Excess::Drop };
    context.apply(Action::SetRule(rule, excess))?;
    document.note_rule_chosen(&name);
    Ok(true)
}

fn may_clear(context: &Context, rule: &Rule, lost: &Count) -> ScriptResult<bool> {
    let (name, last) = (rule.given_name(), rule.states() - 1);
    let cells = if *lost == Count::from(1u8) { "cell is" } else { "cells are" };
    let dialog = Dialog {
        title: String::new(),
        tone: Tone::Alert,
        fields: vec![Field::Note(format!(
            "The new {name} has only the states 0 to {last}, and {lost} {cells} in other states."
        ))],
        buttons: vec!["&Keep the old rule".into(), "C&lear those cells".into()],
        cancel: None,
        escape: None,
    };
    let answers = context.asking(|| context.host().dialog(&dialog))?;
    Ok(answers.is_some_and(|answers| answers.button == 1))
}
