//! Verbs that draw over the board: single marks, and overlays that are kept up to date.

use super::arguments::AsText;
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::pattern::Point;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::ScriptResult;
use crate::session::{Annotation, Mark};
use crate::theme::Part;

/// Every frame goes through all the marks.
const MAX_MARKS: usize = 100_000;
/// It also goes through all that the overlays draw, and makes a picture of each of their patterns.
const MAX_ANNOTATIONS: usize = 10_000;
const MAX_PATTERNS: usize = 256;

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "mark(x, y, style)",
        "Marks a cell on screen, as `\"birth\"`, `\"death\"`, `\"highlight\"` or in an ink such \
         as `\"black on green\"`. The style `\"\"` unmarks it. Marks go when the board changes or \
         a panel closes.",
        |context: &Context, x: i64, y: i64, style: String| {
            let mark = (!style.is_empty()).then(|| mark_of(&style)).transpose()?;
            context.view_state(|view_state| {
                match (view_state.board.resolve(Point::new(x, y)), mark) {
                    (Some(cell), Some(mark)) if view_state.marks.len() < MAX_MARKS => {
                        view_state.marks.insert(cell, mark)
                    }
                    (Some(cell), None) => view_state.marks.remove(&cell),
                    _ => None,
                }
            });
            Ok(())
        },
    );
    verbs.add("clearMarks()", "Unmarks every cell.", |context: &Context| {
        context.change_view_state(|view_state| view_state.marks.clear())
    });
    verbs.add(
        "defineOverlay(name, closure)",
        "Lets a closure draw over the board, with `drawCells`, `drawLabel` and `drawCaption`. \
         It is called afresh after each command, twice a second while the game runs, and, while anything is drawn, \
         when the cursor moves.",
        |context: &Context, name: String, closure: Callback| {
            context.define_guidance(|all| all.add_overlay(name.clone(), closure.clone()));
            Ok(())
        },
    );
    verbs.add(
        "drawCells(pattern, [style])",
        "In an overlay, marks a pattern's cells, at its offset, in a style like that of `mark`.",
        |context: &Context, pattern: Pattern, style: Option<String>| {
            let mark = mark_of(style.as_deref().unwrap_or("highlight"))?;
            draw(context, Annotation::Cells(pattern.cells, mark))
        },
    );
    verbs.add(
        "drawLabel(x, y, text)",
        "In an overlay, writes beside a cell.",
        |context: &Context, x: i64, y: i64, AsText(text)| {
            draw(context, Annotation::Label(Point::new(x, y), text))
        },
    );
    verbs.add(
        "drawCaption(text)",
        "In an overlay, writes a line at the board's edge.",
        |context: &Context, AsText(text)| draw(context, Annotation::Caption(text)),
    );
    verbs.add(
        "revision()",
        "A number that changes whenever the game does, so that an overlay can tell when what it \
         has worked out is stale.",
        |context: &Context| Ok(context.game()?.revision() as i64),
    );
}

/// What the overlays now show, and the errors of those that have failed.
pub fn annotations(context: &Context) -> (Vec<Annotation>, Vec<ScriptError>) {
    let overlays = context.definitions().screen.guidance.overlays();
    context.drawn.replace(Some(Vec::new()));
    let call = |(name, closure): &(String, Callback)| {
        context.interpreter.enter(|| context.screen_caller().call(closure, "overlay", name)).err()
    };
    let errors = overlays.iter().filter_map(call).collect();
    (context.drawn.take().unwrap_or_default(), errors)
}

fn draw(context: &Context, annotation: Annotation) -> ScriptResult {
    let mut drawn = context.drawn.borrow_mut();
    let drawn = drawn
        .as_mut()
        .ok_or("only the closure of `defineOverlay` can draw; `mark` works anywhere")?;
    let is_cells = |it: &&Annotation| matches!(it, Annotation::Cells(..));
    if drawn.len() >= MAX_ANNOTATIONS
        || is_cells(&&annotation) && drawn.iter().filter(is_cells).count() >= MAX_PATTERNS
    {
        return Err(format!("the overlays may draw {MAX_ANNOTATIONS} things, of which {MAX_PATTERNS} may be patterns").into());
    }
    drawn.push(annotation);
    Ok(())
}

fn mark_of(style: &str) -> ScriptResult<Mark> {
    Ok(match Part::named(style) {
        Some(part) => Mark::Themed(part),
        None => Mark::Inked(style.parse()?),
    })
}
