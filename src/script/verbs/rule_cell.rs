//! What a rule's closure can ask its `cell`.

use rhai::{Array, Dynamic};

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::registry::Verbs;
use crate::rule::graph::{BoardFact, Circumstances, Offset, Weighted};
use crate::rule::{Question, Site};
use crate::script::compiler::cell::{SITE_NAMES, ScriptCell};
use crate::script::compiler::complaints::{SHAPE_FORM, too_far, weight_too_large};
use crate::script::embedding::exception::{RhaiResult, ScriptResult};

pub fn register(verbs: &mut Verbs) {
    let engine = &mut verbs.engine;
    engine.register_type_with_name::<ScriptCell>("Cell");
    for (name, site) in SITE_NAMES.into_iter().zip(Site::ALL) {
        engine.register_get(name, move |cell: &mut ScriptCell| cell.ask(Question::State(site)));
    }
    engine.register_get("neighbors", |cell: &mut ScriptCell| cell.ask(Question::Count(1)));
    engine.register_fn("neighbors", |cell: &mut ScriptCell| cell.ask(Question::Count(1)));
    engine.register_fn("count", |cell: &mut ScriptCell, state: i64| -> RhaiResult<i64> {
        Ok(cell.count(state, None)?)
    });
    let mut circumstance = |name: &'static str, read: fn(&Circumstances) -> i64| {
        engine.register_get(name, move |cell: &mut ScriptCell| -> RhaiResult<i64> {
            Ok(cell.circumstance(name, read)?)
        });
    };
    circumstance("x", |circumstances| circumstances.x);
    circumstance("y", |circumstances| circumstances.y);
    circumstance("generation", |circumstances| circumstances.generation);
    circumstance("boardWidth", |circumstances| circumstances.board_fact(BoardFact::Width));
    circumstance("boardHeight", |circumstances| circumstances.board_fact(BoardFact::Height));
    engine.register_get("boardWraps", |cell: &mut ScriptCell| -> RhaiResult<bool> {
        Ok(cell.circumstance("boardWraps", |it| it.board_fact(BoardFact::Wraps))? == 1)
    });
    verbs.describe(
        "cell.state",
        "The state of the cell that a rule's closure is asked about. Its neighbors' states are \
         `cell.n`, `ne`, `e`, `se`, `s`, `sw`, `w` and `nw`.",
    );
    verbs.describe("cell.neighbors", "How many of its eight neighbors are in state 1.");
    verbs.describe("cell.count(state)", "How many of its eight neighbors are in a state.");
    // These take values of any type, so that a user's function of the same name comes first.
    verbs.add(
        "cell.count(state, shape)",
        "How many cells of a shape are in a state. A shape is an array of `[dx, dy]`, such as \
         `moore(2)` gives. A cell given as `[dx, dy, weight]` counts that many times.",
        |_: &Context, cell: ScriptCell, state: i64, shape: Vec<Weighted>| {
            cell.count(state, Some(&shape))
        },
    );
    // It is one function with the sum of an array.
    verbs.describe("cell.sum()", "The sum of the states of its eight neighbors.");
    verbs.add(
        "cell.sum(shape)",
        "The sum of the states of a shape's cells, times their weights.",
        |_: &Context, cell: ScriptCell, shape: Vec<Weighted>| cell.sum(Some(&shape)),
    );
    verbs.add(
        "cell.at(dx, dy)",
        "The state of the cell so far right and down, up to 16 away.",
        |_: &Context, cell: ScriptCell, dx: i64, dy: i64| cell.at(dx, dy),
    );
    verbs.describe("cell.x", "The cell's column.");
    verbs.describe("cell.y", "The cell's row.");
    verbs.describe("cell.generation", "The generation that the cell is leaving.");
    verbs.describe(
        "cell.boardWidth",
        "The board's width, or 0 if it is endless that way. `cell.boardHeight` is its height.",
    );
    verbs.describe("cell.boardWraps", "Whether the board's edges are joined, as on a torus.");
}

impl FromScript for ScriptCell {
    const TYPE: &'static str = "Cell";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        argument.cast(value, "the cell that a rule's closure is given")
    }
}

impl FromScript for Weighted {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let Argument { verb, name, .. } = argument;
        let parts: Array = argument.cast(value, SHAPE_FORM)?;
        let integer = |part: &Dynamic| part.as_int().or_else(|_| argument.refuse(part, SHAPE_FORM));
        let (dx, dy, weight) = match &parts[..] {
            [dx, dy] => (integer(dx)?, integer(dy)?, 1),
            [dx, dy, weight] => (integer(dx)?, integer(dy)?, integer(weight)?),
            _ => {
                let length = parts.len();
                return Err(format!(
                    "{verb}: {name} must be {SHAPE_FORM}, not an array of {length}"
                )
                .into());
            }
        };
        let offset = Offset::new(dx, dy).ok_or_else(|| too_far(format!("{verb}: [{dx}, {dy}]")))?;
        let weight = i32::try_from(weight)
            .map_err(|_| weight_too_large(format!("{verb}: the weight {weight}")))?;
        Ok(Self { offset, weight })
    }
}
