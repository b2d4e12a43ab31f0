//! Verbs that say what a pattern is.

use rhai::Dynamic;

use super::analysis::{from_json, reach, subject};
use super::cells::area;
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::analysis::{self, Description};
use crate::game::capture;
use crate::pattern::{Board, Cells, Count, Point, Position, Rect, Shape};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::{IntoScript, map};

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "identify([pattern], [limit])",
        "What the game is, or a pattern alone on the plane: a map of `kind`, `period`, `dx`, `dy`, \
         `speed`, `apgcode`, `name`, and the `generation` at which it dies or settles, with `heat`, \
         `mod` and the other figures, and the `emitter` if it is a gun or a puffer. What does not \
         apply is `()`. It looks `limit` generations ahead, or 100,000.",
        |context: &Context, pattern: Option<Pattern>, limit: Option<Count>| {
            identify(context, &subject(context, pattern)?, limit)
        },
    );
    verbs.add(
        "identifyArea(x, y, width, height)",
        "The same for the cells in a rectangle, alone on the plane from this generation on.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            identify(context, &cells_in(context, area(x, y, &width, &height)?)?, None)
        },
    );
    verbs.add(
        "identifyAt(x, y)",
        "The same for the object at a cell, or `()` if there is none.",
        |context: &Context, x: i64, y: i64| {
            let object = object_at(context, Point::new(x, y))?;
            object.map(|object| identify(context, &object, None)).transpose()
        },
    );
    verbs.add(
        "periodMap([pattern])",
        "The cells of the game, or of a pattern, by their own periods: an array of maps of a \
         `period` and its `cells`, a pattern that is shifted to its place. It is `()` for anything \
         but a still life or an oscillator that `identify` can measure.",
        |context: &Context, pattern: Option<Pattern>| {
            period_map(context, &subject(context, pattern)?)
        },
    );
    verbs.add(
        "periodMap(x, y, width, height)",
        "The same for the cells in a rectangle.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            period_map(context, &cells_in(context, area(x, y, &width, &height)?)?)
        },
    );
    verbs.add(
        "objectAt(x, y)",
        "The whole object on or beside a cell, as a pattern that is shifted to its place, or `()`.",
        |context: &Context, x: i64, y: i64| {
            Ok(object_at(context, Point::new(x, y))?.map(|Position { cells, rule, .. }| Pattern {
                cells,
                rule: Some(rule),
                ..Pattern::default()
            }))
        },
    );
}

/// The generation stays, since under some B0 rules it says whether the background is alive.
fn on_the_plane(cells: Cells, source: Position) -> Position {
    Position { cells, board: Board::INFINITE, ..source }
}

/// The game's cells in an area, alone on the plane.
fn cells_in(context: &Context, area: Option<Rect>) -> ScriptResult<Position> {
    let position = context.present()?;
    let cells = area.map(|area| capture(&position.cells, area, &position.board));
    Ok(on_the_plane(cells.unwrap_or_default(), position))
}

fn describe(
    context: &Context,
    position: &Position,
    limit: Option<Count>,
) -> ScriptResult<Description> {
    context.analyze(|resources, task| analysis::describe(position, reach(limit), resources, task))
}

fn identify(context: &Context, position: &Position, limit: Option<Count>) -> ScriptResult<Dynamic> {
    Ok(from_json(describe(context, position, limit)?.to_json()))
}

fn period_map(context: &Context, position: &Position) -> ScriptResult<Dynamic> {
    let entry = |(&period, shape): (&u64, &Shape)| {
        map([
            ("period", Count::from(period).into_script()),
            ("cells", Pattern { cells: shape.to_cells(), ..Pattern::default() }.into_script()),
        ])
    };
    let description = describe(context, position, None)?;
    Ok(description.period_map().map(|all| all.iter().map(entry).collect::<Vec<_>>()).into_script())
}

fn object_at(context: &Context, point: Point) -> ScriptResult<Option<Position>> {
    let position = context.present()?;
    let cells = context
        .analyze(|resources, task| analysis::object_at(&position, point, resources, task))?;
    Ok(cells.map(|cells| on_the_plane(cells, position)))
}
