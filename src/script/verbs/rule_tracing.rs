//! Runs a rule's closure in the interpreter for one cell, under the debugger.

use std::sync::Arc;

use super::context::Context;
use super::gallery;
use super::rule_lookup::{name_of_rule_in_use, scripted_rule};
use super::rule_origin::origin_in_use;
use crate::pattern::{Point, Position};
use crate::rule::graph::Sample;
use crate::rule::{Origin, Surroundings};
use crate::script::compiler::compiled_closures::NamedClosure;
use crate::script::compiler::purity::Captures;
use crate::script::embedding::debugger::{LastStack, RuleTrace, TraceMode};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::steps::TracedSource;

/// How a rule's closure decides one cell.
#[derive(Clone, Debug)]
pub struct CellDecision {
    /// The name under which the closure was defined.
    pub rule_name: String,
    /// Each line that it goes through, from 1, in the order of their first visits.
    pub lines: Vec<(Arc<TracedSource>, usize)>,
    /// The cell's next state, or the closure's error.
    pub next: Result<u8, String>,
}

/// How the game's rule decides a cell. `None` unless the rule was compiled from a closure.
pub fn decide_cell(context: &Context, cell: Point) -> ScriptResult<Option<CellDecision>> {
    let Some(closure) = closure_in_use(context)? else { return Ok(None) };
    let sample = sample_at(&context.present()?, cell);
    let was_checking = context.compiler.purity.is_checking.replace(true);
    let followed = follow(context, closure, sample, TraceMode::Observe, String::new());
    context.compiler.purity.is_checking.set(was_checking);
    Ok(Some(followed?.0))
}

/// Steps through the game's rule for a cell of the game.
pub fn trace_cell(context: &Context, cell: Point) -> ScriptResult {
    let position = context.present()?;
    let closure = closure_in_use(context)?.ok_or_else(|| match origin_in_use(context) {
        Origin::Script { name, .. } => {
            format!("to trace {name}, first run its script: open it in an editor, and press F5")
        }
        _ => format!(
            "the rule {} was not defined by a script, so it has no lines to trace",
            position.rule
        ),
    })?;
    let cell_name = format!("the cell at {}, {}", cell.x, cell.y);
    trace_sample(context, closure, sample_at(&position, cell), &cell_name)
}

/// Steps through a closure for the cell in the middle of a sample.
pub fn trace_sample(
    context: &Context,
    closure: NamedClosure,
    sample: Sample,
    cell_name: &str,
) -> ScriptResult {
    let (debugger, state) = (&context.interpreter.linker.debugger, sample.state_at(0, 0));
    let message = format!("{} decides {cell_name}", closure.name);
    match follow(context, closure, sample, TraceMode::STEP, message)? {
        (CellDecision { next: Ok(next), rule_name, .. }, _) => {
            let ending = match next == state {
                true => format!("{rule_name} keeps {cell_name} in state {state}"),
                false => format!("{rule_name} takes {cell_name} from state {state} to {next}"),
            };
            context.host().say(&ending);
            debugger.set_ending(ending);
        }
        (CellDecision { next: Err(message), .. }, stack) => {
            let first_line = message.lines().next().unwrap_or_default().into();
            debugger.show_failure(stack.ok_or(message)?, first_line);
        }
    }
    Ok(())
}

/// It fails only if the script is stopped, and leaves the closure's captured variables as they were.
fn follow(
    context: &Context,
    NamedClosure { name, source }: NamedClosure,
    sample: Sample,
    mode: TraceMode,
    message: String,
) -> ScriptResult<(CellDecision, Option<LastStack>)> {
    let (interpreter, mut captures) =
        (&context.interpreter, Captures::of(source.closure.curried()));
    let cell_rows = neighborhood_rows(&sample);
    let trace = RuleTrace { script: source.closure.owner(), mode, message, cell_rows };
    let run = || context.compiler.trial(&name, &source).run(sample);
    let call = || interpreter.phase.during(Phase::CompilingRule, run);
    let (result, lines, stack) = interpreter.linker.debugger.follow_rule(trace, call);
    captures.compare();
    captures.restore(None);
    context.compiler.purity.warning.take();
    let next = match result {
        Ok(tried) => Ok(tried.next),
        Err(error) if error.is_stop() || interpreter.watchdog.stop().is_some() => {
            return Err(error);
        }
        Err(error) => Err(interpreter.explain(&error, None).message),
    };
    Ok((CellDecision { rule_name: name, lines, next }, stack))
}

/// The closure of the game's rule. A bundled one is compiled first, if it has not been.
fn closure_in_use(context: &Context) -> ScriptResult<Option<NamedClosure>> {
    let rule = context.rule()?;
    let name = name_of_rule_in_use(context).unwrap_or_else(|| rule.to_string());
    let find = || context.compiler.closures.borrow().find(&rule, &name);
    if find().is_none() {
        gallery::with_rule(context, &name, |known| scripted_rule(context, known))?;
    }
    Ok(find())
}

/// All that the rule can ask about a cell of a game.
fn sample_at(position: &Position, cell: Point) -> Sample {
    let Position { board, cells, generation, .. } = position;
    let place = board.resolve(cell).unwrap_or(cell);
    let circumstances = board.circumstances(&position.seeded_rule(), generation).at(place);
    let state_at = |dx, dy| board.resolve(place.offset(dx, dy)).map_or(0, |point| cells.get(point));
    Sample::with_states(circumstances, state_at)
}

/// The nine nearest states, for the Debug window.
fn neighborhood_rows(sample: &Sample) -> Vec<(String, String)> {
    let width = sample.neighborhood().into_iter().max().unwrap_or(0).to_string().len();
    let row = |dy| [-1, 0, 1].map(|dx| format!("{:>width$}", sample.state_at(dx, dy))).join(" ");
    let labels = ["(nw n ne)", "( w . e )", "(sw s se)"].map(String::from);
    labels.into_iter().zip([-1, 0, 1].map(row)).collect()
}
