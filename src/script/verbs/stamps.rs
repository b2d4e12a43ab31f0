//! Hangs a pattern from the cursor, and drops it on the board.

use super::context::Context;
use super::open_games::open_game_window;
use crate::game::{Action, GameError, PasteMode};
use crate::pattern::{Cells, Format, Point, Position, Reader, Rect};
use crate::rule::{PlaceholderRules, RuleResolver};
use crate::script::embedding::exception::ScriptResult;
use crate::session::{self, Opened, Stamp};
use crate::ui_model::Dialog;
use crate::workspace::Launch;

const TOO_FAR: &str = "the pattern lies beyond 64-bit coordinates";

/// Hangs cells from the cursor by their top left corner.
pub fn hang_stamp(context: &Context, cells: &Cells) -> ScriptResult {
    hang(context, Stamp { cells: cells.moved_to(Point::ORIGIN).ok_or(TOO_FAR)?, source: None });
    Ok(())
}

/// Replaces the stamp with cells whose origin is its top left corner, so that a phase which
/// has another corner stays on the same lane.
pub fn change_stamp(context: &Context, cells: &Cells) -> ScriptResult {
    let Some(old) = context.view_state(|view_state| view_state.stamp.clone()) else {
        return hang_stamp(context, cells);
    };
    let cells = old.cells.rect().and_then(|Rect { min, .. }| cells.shifted(min.x, min.y));
    hang(context, Stamp { cells: cells.ok_or(TOO_FAR)?, ..old });
    Ok(())
}

fn hang(context: &Context, stamp: Stamp) {
    context.view_state(|view_state| {
        // Its far corner comes into view, as far as the cursor can stay there too.
        let area = stamp.cells.rect().filter(|_| view_state.board.size().is_none());
        if let Some(Rect { max, .. }) = area {
            let cursor = view_state.cursor;
            view_state.go_to(cursor.offset(max.x, max.y));
            view_state.go_to(cursor);
        }
        view_state.stamp = (!stamp.cells.is_empty()).then_some(stamp);
        view_state.selection = None;
    });
}

/// If the stamp does not fit at `corner`, it goes on hanging and nothing changes.
pub fn drop_stamp(context: &Context, corner: Point) -> ScriptResult {
    let Some(stamp) = context.view_state(|view_state| view_state.stamp.clone()) else {
        return Ok(());
    };
    let cells = stamp
        .cells
        .shifted(corner.x, corner.y)
        .ok_or("the pattern would lie beyond 64-bit coordinates")?;
    match (context.view_state(|view_state| view_state.paste_mode), stamp.source) {
        (PasteMode::Or, Some(source)) => replace_area(context, source, cells)?,
        (PasteMode::Or, None) => context.apply(Action::Place(cells))?,
        (mode, source) => {
            let (mut position, area) = (context.present()?, cells.rect());
            if source.is_some() {
                Action::Clear(source).apply(&mut position)?;
            }
            let pasted = mode.pasted(&position, cells, area)?;
            context.game()?.change_cells(&pasted)?;
        }
    }
    context.view_state(|view_state| {
        (view_state.stamp, view_state.last_stamp) = (None, Some(stamp.cells))
    });
    Ok(())
}

/// Clears an area and places some cells, or does neither.
pub fn replace_area(context: &Context, area: Rect, cells: Cells) -> ScriptResult {
    let place = Action::Place(cells);
    place.apply(&mut context.game()?.position().clone())?;
    context.apply(Action::Clear(Some(area)))?;
    context.apply(place)
}

/// Whether to go on and make a stamp of a pasted pattern. If it is too large for the board or has
/// another rule, the user is asked, and may open it as a new game instead.
fn should_stamp(context: &Context, opened: &Opened) -> ScriptResult<bool> {
    let pasted = &opened.session.present;
    let Some(bounds) = pasted.cells.bounds().filter(|_| context.host().screen().is_some()) else {
        return Ok(true);
    };
    let (board, rule) = context.game().map(|game| (game.board(), game.rule().clone()))?;
    let mut reasons = Vec::new();
    if board.fit(&pasted.cells).is_err() {
        let (width, height) = (bounds.width, bounds.height);
        reasons.push(format!("The pasted pattern is {width}x{height}, too large for {board}."));
    }
    if opened.names_rule && !pasted.rule.plain().has_same_definition(rule.plain()) {
        let own = &pasted.rule;
        reasons.push(format!("The pasted pattern is for {own}, and the rule here is {rule}."));
    }
    if reasons.is_empty() {
        return Ok(true);
    }
    let buttons = ["&Open as a new game", "&Paste here"];
    let question = Dialog::alert(&reasons.join("\n"), &buttons, Some("&Cancel"));
    let button = context.asking(|| context.host().dialog(&question))?.map(|it| it.button);
    if button == Some(0) {
        let content = Some(Box::new(opened.clone()));
        open_game_window(context, Launch { content, ..Launch::default() }, None)?;
    }
    Ok(button == Some(1))
}

pub fn stamp_text(context: &Context, text: &str) -> ScriptResult {
    let default_rule = Some(context.rule()?);
    let read = |rules: &dyn RuleResolver| {
        let reader = Reader { default_rule: default_rule.clone(), ..Reader::new(rules) };
        let open = || session::open_bytes(text.as_bytes(), "line", &reader);
        context.interpreter.waiting(open)
    };
    // The cells may come from another game, whose rule only that game's scripts or folder define.
    let opened = read(context);
    let is_rule_known = opened.is_ok();
    let opened = opened.or_else(|error| read(&PlaceholderRules).or(Err(error)));
    // In a .DAT any text is a pattern, so only one that draws with a single character counts.
    let is_drawing = || {
        let mut marks = text
            .lines()
            .filter(|line| !line.starts_with('*'))
            .flat_map(str::chars)
            .filter(|mark| !mark.is_whitespace());
        marks.next().is_some_and(|first| marks.all(|mark| mark == first))
    };
    let opened = match opened {
        Ok(opened) if opened.kind.format() != Some(Format::Dat) || is_drawing() => opened,
        Err(error) if text.contains('$') && text.contains('!') || is_mostly_numbers(text) => {
            context.host().say(&format!(
                "The pasted text is not a pattern: {}",
                error.to_string().replacen("line:", "line ", 1)
            ));
            return Ok(());
        }
        _ => {
            context.host().say(
                "The pasted text is not a pattern. Paste RLE, a grid, or a picture in . and O",
            );
            return Ok(());
        }
    };
    if is_rule_known && !should_stamp(context, &opened)? {
        return Ok(());
    }
    let (pasted, rule) = (&opened.session.present, context.rule()?);
    let pasted = Position { cells: pasted.cells_under(&rule), ..pasted.clone() };
    match opened.extent {
        Some(_) => hang(context, Stamp { cells: pasted.cells.clone(), source: None }),
        None => hang_stamp(context, &pasted.cells)?,
    }
    let cells = pasted.cells.population();
    context.host().say(&match u8::try_from(&cells) {
        Ok(0) => "The pasted pattern has no live cells".into(),
        Ok(1) => "Pasted 1 cell: Enter or a click drops it".into(),
        _ => format!("Pasted {cells} cells: Enter or a click drops them"),
    });
    if opened.names_rule && !pasted.rule.plain().has_same_definition(rule.plain()) {
        context
            .host()
            .warn(&format!("They were made for {}, and the rule here is {rule}", pasted.rule));
    }
    let state = pasted.cells.max_state();
    if u16::from(state) >= rule.states() {
        let error = GameError::NoSuchState { state, rule: rule.to_string(), states: rule.states() };
        context.host().warn(&format!("They cannot be dropped under this rule. {error}"));
    }
    opened.warnings.iter().for_each(|warning| context.host().warn(warning));
    Ok(())
}

/// Whether a text is meant as a grid or a list of points, so that what is wrong with it matters.
fn is_mostly_numbers(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits > text.bytes().filter(u8::is_ascii_alphabetic).count().max(2) || text.contains("[[")
}
