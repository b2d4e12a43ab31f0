//! Verbs that turn arrays into patterns, and cells into arrays.

use rhai::{Array, Dynamic};

use super::arguments::{Argument, CellState, FromScript};
use super::cells::area;
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::pattern::{Board, Cells, CellsBuilder, Count, Point, Position, Rect};
use crate::script::embedding::exception::ScriptResult;
use crate::sys::counted;

/// What a row costs a script, beside its cells.
const BYTES_PER_ROW: u64 = 64;

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "fromGrid(rows)",
        "A pattern from an array of rows of states. Its blank margins count for `place` and \
         `toGrid`.",
        |_: &Context, GridRows(pattern)| Ok(pattern),
    );
    verbs.add(
        "fromCells(entries)",
        "A pattern from an array of `[x, y]` or `[x, y, state]`. It keeps their offset, as its `x` \
         and `y`.",
        |_: &Context, entries: Vec<CellEntry>| {
            let mut cells = Cells::default();
            entries.into_iter().for_each(|CellEntry(point, state)| cells.set(point, state));
            Ok(Pattern { cells, ..Pattern::default() })
        },
    );
    verbs.add(
        "toGrid()",
        "The game as an array of rows of states: the whole of a finite board, or else the bounds.",
        |context: &Context| {
            let Position { board, cells, .. } = context.game()?.position().clone();
            let area = bounds(&cells)?.map(|bounds| board.grid_area(bounds));
            let area = area.or(board.size().map(|_| board.area()));
            rows(context, area, &cells, &board)
        },
    );
    verbs.add(
        "toGrid(x, y, width, height)",
        "The same for a rectangle, with each cell as `getCell` gives it.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            let Position { board, cells, .. } = context.game()?.position().clone();
            rows(context, area(x, y, &width, &height)?, &cells, &board)
        },
    );
    verbs.add(
        "pattern.toGrid()",
        "The same for a pattern's bounds, with the margins of the grid that it was made from.",
        |context: &Context, Pattern { cells, grid, .. }| {
            let area = bounds(&cells)?.into_iter().chain(grid).reduce(|a, b| a.union(&b));
            rows(context, area, &cells, &Board::INFINITE)
        },
    );
}

fn bounds(cells: &Cells) -> ScriptResult<Option<Rect>> {
    match cells.rect() {
        None if !cells.is_empty() => Err("some cells lie beyond 64-bit coordinates".into()),
        bounds => Ok(bounds),
    }
}

/// The states in an area, which may reach past the edges of the board.
fn rows(
    context: &Context,
    area: Option<Rect>,
    cells: &Cells,
    board: &Board,
) -> ScriptResult<Vec<Dynamic>> {
    let Some(area) = area else { return Ok(Vec::new()) };
    let (width, height) = (area.width(), area.height());
    let row_bytes = width.saturating_mul(size_of::<Dynamic>() as u64).saturating_add(BYTES_PER_ROW);
    let room = context.interpreter.watchdog.room_for(row_bytes.saturating_mul(height));
    room.map_err(|stop| format!("a grid of {width}x{height} cells is too large: {stop}"))?;
    if board.area().intersection(&area) != Some(area) {
        let state = |x, y| board.resolve(Point::new(x, y)).map_or(0, |point| cells.get(point));
        let row = |y| (area.min.x..=area.max.x).map(|x| i64::from(state(x, y))).collect();
        return Ok((area.min.y..=area.max.y).map(row).collect());
    }
    let mut rows = vec![vec![Dynamic::ZERO; width as usize]; height as usize];
    cells.cropped(area).try_for_each_run(|run| {
        let (x, y) = (run.start.x.abs_diff(area.min.x), run.start.y.abs_diff(area.min.y));
        rows[y as usize][x as usize..][..run.length as usize].fill(i64::from(run.state).into());
        ScriptResult::Ok(())
    })?;
    Ok(rows.into_iter().map(Dynamic::from_array).collect())
}

/// A state as a table may hold it: `1.0` is 1, and a blank is 0.
fn state_of(value: &Dynamic) -> Option<u8> {
    let is_blank = value.is_unit() || value.as_immutable_string_ref().is_ok_and(|it| it.is_empty());
    let whole = value.as_float().ok().filter(|float| float.fract() == 0.0).map(|it| it as i64);
    let number = value.as_int().ok().or(whole).or(value.as_bool().ok().map(i64::from));
    number.or(is_blank.then_some(0))?.try_into().ok()
}

struct GridRows(Pattern);

struct CellEntry(Point, u8);

impl FromScript for GridRows {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let rows = Array::from_script(value, argument)?;
        let (mut cells, mut width, height) = (CellsBuilder::default(), None, rows.len() as u64);
        for (y, row) in (0..).zip(rows) {
            let name = &format!("rows[{y}]");
            let row: Array = Argument { name, ..*argument }.cast(row, "an array of states")?;
            let (length, first) = (row.len() as u64, *width.get_or_insert(row.len() as u64));
            if length != first {
                let length = counted(length, "cell");
                return Err(
                    format!("fromGrid: {name} has {length}, but rows[0] has {first}").into()
                );
            }
            for (x, value) in (0..).zip(row) {
                let state = state_of(&value).map(Ok).unwrap_or_else(|| {
                    let cell = Argument { name: &format!("{name}[{x}]"), ..*argument };
                    cell.refuse(&value, "true, false or a state from 0 to 255")
                })?;
                if state != 0 {
                    cells.add_run(Point::new(x, y), 1, state);
                }
            }
        }
        let grid = Rect::sized(Point::ORIGIN, width.unwrap_or(0), height);
        Ok(Self(Pattern { cells: cells.build(), grid, ..Pattern::default() }))
    }
}

impl FromScript for CellEntry {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let named = |name| Argument { name, ..*argument };
        // `readCsv` gives maps for a file of points.
        let parts = match value.as_map_ref() {
            Ok(map) => ["x", "y", "state"].iter().map_while(|&key| map.get(key).cloned()).collect(),
            Err(_) => value.as_array_ref().map(|parts| parts.clone()).unwrap_or_default(),
        };
        let (x, y, state) = match &parts[..] {
            [x, y] => (x, y, 1),
            [x, y, state] => match state_of(state) {
                Some(state) => (x, y, state),
                None => (x, y, CellState::from_script(state.clone(), &named("each state"))?.0),
            },
            _ => return Err("fromCells: each entry must be [x, y] or [x, y, state]".into()),
        };
        let x = i64::from_script(x.clone(), &named("each x"))?;
        Ok(Self(Point::new(x, i64::from_script(y.clone(), &named("each y"))?), state))
    }
}
