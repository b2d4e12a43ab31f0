//! Verbs that define and choose rules.

use super::base_rules;
use super::context::Context;
use super::definitions::rules::{DeclaredStates, Definition};
use super::gallery::with_local_rules;
use super::registry::Verbs;
use super::rule_cell;
use super::rule_lookup::{check_rule_name, define_rule, find_rule};
use super::rule_origin::origin_of_closure;
use crate::game::{Action, Excess};
use crate::pattern::split_rule;
use crate::rule::Rule;
use crate::script::compiler::closure::ClosureForm;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::script::embedding::phase::Phase;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Rules");
    verbs.add(
        "defineRule(name, closure)",
        "Names a rule with two states. The closure takes `|alive, neighbors|`, or `|cell|`, and \
         says whether the cell lives next. It is compiled now, and never runs for a cell. A game takes \
         up the rule, or a new definition of it, with `setRule`.",
        |context: &Context, name: String, closure: Callback| {
            define(context, name, DeclaredStates::unnamed(2), closure, ClosureForm::Counted)
        },
    );
    verbs.add(
        "defineRule(name, states, closure)",
        "Names a rule with 2 to 256 states. The closure takes `|cell|` and gives its next state. \
         `states` is their number, or an array with a name or a map such as \
         `#{ name: \"tree\", color: \"green\" }` for each.",
        |context: &Context, name: String, states: DeclaredStates, closure: Callback| {
            define(context, name, states, closure, ClosureForm::Cell)
        },
    );
    verbs.add(
        "defineBlockRule(name, states, closure)",
        "Names a rule on Margolus blocks of 2x2 cells. The closure takes `[nw, ne, sw, se]` and \
         gives the same. Leaving an even generation, blocks start at even coordinates, and \
         leaving an odd one, at odd.",
        |context: &Context, name: String, states: DeclaredStates, closure: Callback| {
            define(context, name, states, closure, ClosureForm::Block)
        },
    );
    rule_cell::register(verbs);
    base_rules::register(verbs);
    verbs.add(
        "setRule(rule)",
        "Changes the rule, to a rulestring or a name. The cells stay, and so does the board \
         unless the text has a suffix such as `:T80,24`. Cells are converted on the way from a \
         History, Super or Investigator rule.",
        |context: &Context, text: String| set_rule(context, &text, Excess::Refuse),
    );
    verbs.add(
        "rule()",
        "The rule's canonical rulestring, or its name if it has none.",
        |context: &Context| Ok(context.game()?.rule().to_string()),
    );
    verbs.add(
        "rules()",
        "The names of the rules that scripts have defined.",
        |context: &Context| Ok(context.definitions().rules.names()),
    );
    verbs.add(
        "withLocalRules(closure)",
        "Calls a closure that sees only the scripted rules that it defines itself, and then forgets \
         their names. The gallery starts its games so, and never replaces a rule of yours.",
        |context: &Context, closure: Callback| {
            with_local_rules(context, || closure.call(&context.interpreter, &mut []))
        },
    );
    verbs.add("states()", "How many states the rule has.", |context: &Context| {
        Ok(i64::from(context.game()?.rule().states()))
    });
    verbs.add(
        "stateNames()",
        "The name of each state. One that the rule does not name is \"dead\" or \"alive\", or with \
         more than two states is like \"state 2\".",
        |context: &Context| Ok(context.game()?.rule().full_state_names()),
    );
    verbs.add(
        "ruleOf(rule)",
        "What `rule` would give after `setRule` with this text.",
        |context: &Context, text: String| Ok(find_rule(context, &text)?.0.to_string()),
    );
    verbs.add(
        "isRule(text)",
        "Whether the text spells or names a rule. To learn why not, catch the error from `ruleOf`.",
        |context: &Context, text: String| Ok(find_rule(context, &text).is_ok()),
    );
    verbs.add(
        "fitsRule(rule)",
        "Whether a rule has every state that the cells are in, and its board has room for them.",
        |context: &Context, text: String| {
            let (rule, board) = find_rule(context, &text)?;
            let mut game = context.game()?;
            let cells = &game.position().cells_under(&rule);
            Ok(u16::from(cells.max_state()) < rule.states()
                && board.is_none_or(|board| board.fit(cells).is_ok()))
        },
    );
    verbs.add(
        "cropToRule(rule)",
        "Changes the rule, and drops the cells that do not fit it.",
        |context: &Context, text: String| set_rule(context, &text, Excess::Drop),
    );
    verbs.add(
        "restoreRule(name, table)",
        "Names a rule from its table, as a session stores it. A recorded game uses this, so that \
         it needs no other file.",
        |context: &Context, name: String, table: String| {
            let rule = Rule::from_text(&name, &table)?;
            if rule.is_from_notation() {
                context.definitions().notations.restored.insert(name, rule);
                return Ok(());
            }
            define_rule(context, &name, Definition::Compiled(rule))
        },
    );
}

fn define(
    context: &Context,
    name: String,
    states: DeclaredStates,
    closure: Callback,
    usual: ClosureForm,
) -> ScriptResult {
    if context.phase() == Phase::CompilingRule {
        return Err("a rule's closure cannot define another rule".into());
    }
    check_rule_name(&name)?;
    let source = states.closure(closure, usual)?;
    if context.phase() == (Phase::Loading { is_bundled: true }) {
        return define_rule(context, &name, Definition::Waiting(source, states));
    }
    let name = name.trim();
    let origin = origin_of_closure(name, &source.closure, context.interpreter.running_file());
    let rule = states.applied_to(context.compile_rule(name, &source)?).with_origin(origin);
    define_rule(context, name, Definition::Compiled(rule.clone()))?;
    let is_done = context.rule_files.borrow_mut().note_defined(name, &rule);
    if is_done { Err(Exception::exit()) } else { Ok(()) }
}

fn set_rule(context: &Context, text: &str, excess: Excess) -> ScriptResult {
    let (rule, board) = find_rule(context, text)?;
    let mut game = context.game()?;
    let rule = Action::SetRule(rule, excess);
    match board.filter(|board| *board != game.board()) {
        None => game.apply(rule)?,
        Some(board) => {
            // A rule may need a finite board, so such a board comes first and an endless one last.
            let change = Action::SetBoard(board, excess);
            let [first, second] =
                if board.size().is_some() { [change, rule] } else { [rule, change] };
            game.begin_step();
            let result = game.apply(first).and_then(|()| {
                game.apply(second).or_else(|error| game.undo(&context.task()).and(Err(error)))
            });
            game.end_step();
            result?;
        }
    }
    context.document().note_rule_chosen(split_rule(text)?.0);
    Ok(())
}
