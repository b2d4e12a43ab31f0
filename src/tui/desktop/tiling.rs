//! The automatic layout: the area that each window has until the user moves or sizes it.
//!
//! ```text
//!  wide, with code            narrow, with code         without code
//!  ┌─────────┬──────────┐     ┌───────────┬───────┐     ┌──────────────┬───────┐
//!  │ boards  │ editors, │     │ boards,   │ panel │     │ boards       │ panel │
//!  │         │ Trace,   │     │ Help      │       │     │              │       │
//!  ├─────────┤ Help     │     ├───────────┴─┬─────┤     ├─────────┬────┤       │
//!  │ Command ├──────────┤     │ editors,    │Debug│     │ Command │plot│       │
//!  │         │ Debug    │     │ Trace       │     │     │         │    │       │
//!  └─────────┴──────────┘     └─────────────┴─────┘     └─────────┴────┴───────┘
//! ```

use crate::pattern::Board;
use crate::tui::surface::{Area, cut_bottom, cut_left, cut_right, cut_top};
use crate::ui_model::WindowKind;

/// The usual height of the Command window and the plot, below the board.
const DOCK_ROWS: u16 = 10;
const PANEL_COLUMNS: u16 = 38;
/// The narrowest desktop on which code goes beside the board, and not below it.
const MIN_COLUMNS_FOR_BESIDE: u16 = 100;
/// The classic board at one character for each cell, with a window's frame.
const CLASSIC_COLUMNS: u16 = 82;
/// The classic board in half blocks, with a title.
const CLASSIC_HALF_ROWS: u16 = 13;
/// The least columns and rows in which a window is of use, when it shares an area with others.
const MIN_BOARD_SIZE: (u16, u16) = (20, 5);
const MIN_TEXT_SIZE: (u16, u16) = (50, 9);

/// A window that needs an area.
#[derive(Clone, Copy)]
pub struct TileRequest {
    pub kind: WindowKind,
    /// Whether it is to be shown only in rows that the board has no use for.
    pub is_optional: bool,
    /// Its place in the stack. Where not all fit, the highest gets the room.
    pub level: usize,
}

/// What the active board needs in order to be seen whole.
#[derive(Clone, Copy, Default)]
pub struct BoardNeeds {
    /// The board, if the view is to show all of it.
    pub whole: Option<Board>,
    pub legend_rows: u16,
}

/// The area of each window, in the order given. It is empty for an optional window with no room,
/// for a chart, and for Help when there is no code to put it beside.
pub fn tile(desktop: Area, windows: &[TileRequest], needs: BoardNeeds) -> Vec<Area> {
    use WindowKind::{Board, Command, Debug, Editor, Help, Panel, Plot, Trace, Why};
    let mut tiler = Tiler { windows, areas: vec![Area::default(); windows.len()] };
    let (has_code, mut rest) = (tiler.count(&[Editor, Trace, Debug]) > 0, desktop);
    let is_wide = desktop.width >= MIN_COLUMNS_FOR_BESIDE;
    if has_code {
        let mut code = cut_code_area(&mut rest, is_wide);
        let kinds: &[_] = if is_wide { &[Editor, Trace, Help] } else { &[Editor, Trace] };
        let (columns, rows) = (code.width * 3 / 8, (code.height / 3).min(DOCK_ROWS));
        let debug = match (tiler.count(&[Debug]), tiler.count(kinds)) {
            (0, _) => Area::default(),
            (_, 0) => code,
            _ if is_wide => cut_bottom(&mut code, rows),
            _ => cut_right(&mut code, columns),
        };
        tiler.share(debug, &[Debug]);
        tiler.share(code, kinds);
    }
    if tiler.count(&[Panel, Why]) > 0 {
        let (columns, rows) = (PANEL_COLUMNS.max(rest.width / 3).min(60), rest.height / 2);
        let is_beside = rest.width >= 60 && !(has_code && is_wide);
        let panel =
            if is_beside { cut_right(&mut rest, columns) } else { cut_bottom(&mut rest, rows) };
        tiler.share(panel, &[Panel, Why]);
    }

    let is_alone = !has_code && tiler.count(&[Board]) == 1;
    let mut cells = rest;
    cut_top(&mut cells, needs.legend_rows.min(rest.height / 4));
    let spare = needs.whole.filter(|_| is_alone).and_then(|board| spare_rows(&board, cells));
    let has_plot = tiler.count(&[Plot]) > 0;
    let has_command = windows.iter().any(|window| {
        window.kind == Command && (!window.is_optional || spare.is_some() && !has_plot)
    });
    if has_plot || has_command {
        let half = if has_code { cells.height / 2 } else { cells.height.div_ceil(2) };
        let mut dock = cut_bottom(&mut rest, spare.unwrap_or(DOCK_ROWS.min(half)));
        let columns = dock.width * u16::from(has_plot) / (1 + u16::from(has_command));
        tiler.share(cut_right(&mut dock, columns), &[Plot]);
        tiler.share(dock, &[Command]);
    }
    tiler.share(rest, if has_code && !is_wide { &[Board, Help] } else { &[Board] });
    tiler.areas
}

/// Takes the area for code from the right of the desktop, or else from its bottom.
fn cut_code_area(desktop: &mut Area, is_wide: bool) -> Area {
    let Area { width, height, .. } = *desktop;
    if is_wide {
        let fits_classic = width >= CLASSIC_COLUMNS + MIN_TEXT_SIZE.0 + 8;
        let board = if fits_classic { CLASSIC_COLUMNS.max(width / 2) } else { width / 9 * 4 };
        cut_right(desktop, width - board)
    } else {
        let board = CLASSIC_HALF_ROWS.min(height.saturating_sub(MIN_TEXT_SIZE.1)).max(height / 3);
        cut_bottom(desktop, height - board)
    }
}

/// The rows left below a board that fits `area` only in half blocks, if they make a window.
fn spare_rows(board: &Board, area: Area) -> Option<u16> {
    let (width, height) = board.size()?;
    let spare = u32::from(area.height).checked_sub(height.div_ceil(2))? as u16;
    (width <= area.width.into()
        && height > area.height.into()
        && (5..=DOCK_ROWS + 2).contains(&spare))
    .then_some(spare)
}

/// The windows, and the areas that they have been given so far.
struct Tiler<'a> {
    windows: &'a [TileRequest],
    areas: Vec<Area>,
}

impl Tiler<'_> {
    fn count(&self, kinds: &[WindowKind]) -> usize {
        self.windows.iter().filter(|window| kinds.contains(&window.kind)).count()
    }

    /// Divides an area among the windows of some kinds. If that would leave them too small, all
    /// but the highest in the stack get one row, for their titles.
    fn share(&mut self, mut area: Area, kinds: &[WindowKind]) {
        let windows = self.windows;
        let members: Vec<usize> =
            (0..windows.len()).filter(|&index| kinds.contains(&windows[index].kind)).collect();
        let Some(&highest) = members.iter().max_by_key(|&&index| windows[index].level) else {
            return;
        };
        let are_boards = members.iter().all(|&index| windows[index].kind == WindowKind::Board);
        let least = if are_boards { MIN_BOARD_SIZE } else { MIN_TEXT_SIZE };
        let Some(columns) = best_columns(area, members.len(), least) else {
            let titles = (members.len() - 1).min((area.height / 2).into()) as u16;
            let (tall, mut titles_left) = (area.height - titles, titles);
            for index in members {
                let rows = if index == highest { tall } else { titles_left.min(1) };
                titles_left -= if index == highest { 0 } else { rows };
                self.areas[index] = cut_top(&mut area, rows);
            }
            return;
        };
        let rows: Vec<&[usize]> = members.chunks(columns).collect();
        for (done, row) in rows.iter().enumerate() {
            let height = area.height / (rows.len() - done) as u16;
            let mut strip = cut_top(&mut area, height);
            for (done, &index) in row.iter().enumerate() {
                let width = strip.width / (row.len() - done) as u16;
                self.areas[index] = cut_left(&mut strip, width);
            }
        }
    }
}

/// How many windows go in each row of a grid, so that each is as near to 80x24 as it can be.
/// `None` if every grid makes them smaller than `least`.
fn best_columns(area: Area, count: usize, least: (u16, u16)) -> Option<usize> {
    let size = |columns: usize| {
        (usize::from(area.width) / columns, usize::from(area.height) / count.div_ceil(columns))
    };
    let is_usable =
        |&columns: &usize| size(columns).0 >= least.0.into() && size(columns).1 >= least.1.into();
    let fitness = |&columns: &usize| (size(columns).0 * 24).min(size(columns).1 * 80);
    (1..=count).rev().filter(is_usable).max_by_key(fitness)
}
