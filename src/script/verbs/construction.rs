//! Verbs for building with patterns: algebra, paste modes, and running part of the board.

use std::time::Duration;

use rhai::{Dynamic, Map};

use super::arguments::{Argument, FromScript};
use super::cells::area;
use super::context::Context;
use super::patterns::{Pattern, TOO_FAR};
use super::registry::Verbs;
use crate::analysis::{self, Meeting, ShipLane};
use crate::engine::{EngineKind, Runner};
use crate::game::{PasteMode, covered, laid_over};
use crate::pattern::{Cells, Combination, Count, Orientation, Point, Position, Rect};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::{IntoScript, map};
use crate::sys::Task;

pub fn register(verbs: &mut Verbs) {
    register_algebra(verbs);
    verbs.add(
        "place(pattern, x, y, mode)",
        "Places a pattern in a mode. `\"or\"` adds its live cells, and `\"xor\"` kills those that \
         they meet instead. Within its rectangle, `\"and\"` keeps only the cells that they meet, \
         and `\"copy\"` replaces everything.",
        |context: &Context, pattern: Pattern, x: i64, y: i64, mode: PasteMode| {
            let pattern = pattern.moved_to(Point::new(x, y))?;
            let (cells, position) = (pattern.cells_under(&context.rule()?), context.present()?);
            let cells = mode.pasted(&position, cells, pattern.grid.or(pattern.cells.rect()))?;
            Ok(context.game()?.change_cells(&cells)?)
        },
    );
    verbs.add("pasteMode()", "The mode in which a stamp is dropped.", |context: &Context| {
        Ok(String::from(context.view_state(|view_state| view_state.paste_mode).name()))
    });
    verbs.add("setPasteMode(mode)", "Chooses that mode.", |context: &Context, mode: PasteMode| {
        context.change_view_state(|view_state| view_state.paste_mode = mode)
    });
    verbs.add(
        "advanceArea(x, y, width, height, count)",
        "Runs the cells in a rectangle alone, and puts them back where they have got to. The \
         generation stays.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count, count: Count| {
            let [inside, outside] = divided(context, area(x, y, &width, &height)?)?;
            advance_part(context, inside, &outside, &count)
        },
    );
    verbs.add(
        "advanceOutside(x, y, width, height, count)",
        "The same for all the other cells.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count, count: Count| {
            let [inside, outside] = divided(context, area(x, y, &width, &height)?)?;
            advance_part(context, outside, &inside, &count)
        },
    );
    verbs.add(
        "setGeneration(count)",
        "Renumbers the present. The game's history starts anew there, and `undo` takes that back.",
        set_generation,
    );
    verbs.add(
        "lane(ship, generations, [seconds])",
        "Follows a spaceship that is not yet in the game, from its offset, until it meets something. \
         It gives `()` for any other pattern, and else a map of the `cells` that it covers, the \
         `generations` that it got through, the cell that it `meets` at, as `x` and `y`, and the \
         `object` there. The last two may be `()`. After so many `seconds` it gives what it has.",
        lane,
    );
}

fn register_algebra(verbs: &mut Verbs) {
    let operators = [
        (
            "-",
            Combination::Difference,
            "pattern - pattern",
            "The left one's cells that the right one lacks. Each is at its own offset, as for `+`.",
        ),
        (
            "&",
            Combination::Intersection,
            "pattern & pattern",
            "The left one's cells that the right one has too, in any state.",
        ),
        (
            "^",
            Combination::ExclusiveOr,
            "pattern ^ pattern",
            "The cells that only one of them has.",
        ),
    ];
    for (operator, how, signature, description) in operators {
        verbs.engine.register_fn(operator, move |left: Pattern, right: Pattern| Pattern {
            cells: left.cells.combined(&right.cells, how),
            rule: left.rule.or(right.rule),
            ..Pattern::default()
        });
        verbs.describe(signature, description);
    }
    verbs.add(
        "pattern.canonical()",
        "One pattern for all its eight orientations, at (0, 0), so that its `rle` can key a map.",
        |_: &Context, pattern: Pattern| {
            let cells = Orientation::canonical(&pattern.cells).ok_or(TOO_FAR)?;
            Ok(Pattern { cells, grid: None, ..pattern })
        },
    );
    verbs.add(
        "pattern.oriented(orientation)",
        "The pattern in an orientation that `find` names: `identity`, `rotate90`, `rotate180`, \
         `rotate270`, `flipX`, `flipY`, `transpose` or `antitranspose`.",
        |_: &Context, pattern: Pattern, orientation: Orientation| {
            pattern.transformed(orientation.transforms)
        },
    );
}

/// The game's cells inside an area, which may cross a seam, and those outside it.
fn divided(context: &Context, area: Option<Rect>) -> ScriptResult<[Cells; 2]> {
    let Position { board, cells, .. } = context.present()?;
    let parts = area.into_iter().flat_map(|area| covered(area, &board));
    let inside = parts.fold(Cells::default(), |all, part| all.overlaid(&cells.cropped(part)));
    let outside = cells.combined(&inside, Combination::Difference);
    Ok([inside, outside])
}

/// Runs some cells alone on the game's board, and lays them over those that stay.
fn advance_part(context: &Context, cells: Cells, staying: &Cells, count: &Count) -> ScriptResult {
    let part = Position { cells, ..context.present()? };
    check_keeps_step(&part, count)?;
    let advanced = context.analyze(|resources, task| {
        let mut runner = Runner::new(EngineKind::Auto, &part, resources, "Advancing")?;
        runner.advance(count, task).map(|()| runner.engine.cells())
    })?;
    Ok(context.game()?.change_cells(&laid_over(staying, &advanced, &part.rule))?)
}

fn lane(
    context: &Context,
    ship: Pattern,
    generations: Count,
    seconds: Option<f64>,
) -> ScriptResult<Option<Map>> {
    let position = context.present()?;
    let (ship, limit) =
        (ship.cells_under(&position.rule), generations.try_into().unwrap_or(u64::MAX));
    let budget = seconds.map(Duration::try_from_secs_f64).transpose();
    let budget = budget.map_err(|_| "the seconds must be a number from 0 up")?;
    let lane = context.analyze(|resources, task| {
        // Work that is sure to be brief reports no progress.
        let brief = budget.map(|budget| Task::new(task.interrupt()).with_cpu_budget(budget));
        analysis::lane(&position, &ship, limit, resources, brief.as_ref().unwrap_or(task))
    })?;
    Ok(lane.map(|ShipLane { cells, generations, meeting }| {
        let (at, object) = meeting.map(|Meeting { at, object }| (at, object)).unzip();
        let object = object.flatten().map(|Position { cells, rule, .. }| Pattern {
            cells,
            rule: Some(rule),
            ..Pattern::default()
        });
        map([
            ("cells", Pattern { cells, ..Pattern::default() }.into_script()),
            ("generations", Count::from(generations).into_script()),
            (
                "meets",
                at.map(|Point { x, y }| map([("x", x.into()), ("y", y.into())])).into_script(),
            ),
            ("object", object.into_script()),
        ])
    }))
}

fn set_generation(context: &Context, generation: Count) -> ScriptResult {
    let position = context.present()?;
    if generation == position.generation {
        return Ok(());
    }
    check_keeps_step(&position, &(&generation + &position.generation))?;
    context.play(|document, _| document.renumber(generation))
}

/// Fails if cells would be held the wrong way up after they and the generation part by `distance`.
fn check_keeps_step(position: &Position, distance: &Count) -> ScriptResult {
    if position.rule.alternates() && distance.bit(0) {
        let rule = &position.rule;
        let advice = "so it can change only by an even number";
        return Err(format!("under {rule} odd generations are shown inverted, {advice}").into());
    }
    Ok(())
}

impl FromScript for PasteMode {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        Ok(String::from_script(value, argument)?.parse::<Self>()?)
    }
}
