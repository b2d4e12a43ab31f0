//! Shares the screen out among the menu bar, the board, the windows and the status line.

use super::surface::{Area, cut_bottom, cut_right, cut_top};
use crate::pattern::Board;

/// The height of the original's screen, where the board needs the row of the menu bar.
const DOS_ROWS: u16 = 25;
const DOCK_ROWS: u16 = 10;
const PANEL_COLUMNS: u16 = 38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Closed,
    /// Shown only in rows that the board has no use for.
    IfSpare,
    Open,
    Zoomed,
}

/// What wants to be on the screen.
#[derive(Clone, Copy)]
pub struct Claims {
    /// The board, if the view is to show all of it.
    pub whole: Option<Board>,
    pub command: Presence,
    pub plot: Presence,
    pub panel: Presence,
}

/// An area is empty if its window is not shown.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub menu_bar: Area,
    pub board: Area,
    pub command: Area,
    pub plot: Area,
    pub panel: Area,
    pub status: Area,
}

impl Layout {
    pub fn new(screen: Area, claims: Claims) -> Layout {
        let mut body = screen;
        let status = cut_bottom(&mut body, 1);
        let menu_bar =
            cut_top(&mut body, u16::from(screen.height != DOS_ROWS && screen.height > 2));
        let mut layout = Layout { menu_bar, status, ..Layout::default() };
        match (claims.command, claims.panel, claims.plot) {
            (Presence::Zoomed, _, _) => return Layout { command: body, ..layout },
            (_, Presence::Zoomed, _) => return Layout { panel: body, ..layout },
            (_, _, Presence::Zoomed) => return Layout { plot: body, ..layout },
            _ => {}
        }
        if claims.panel == Presence::Open {
            let (columns, rows) = (PANEL_COLUMNS.max(body.width / 3).min(60), body.height / 2);
            layout.panel = if body.width >= 60 {
                cut_right(&mut body, columns)
            } else {
                cut_bottom(&mut body, rows)
            };
        }
        let spare = claims.whole.and_then(|board| rows_spared_by_half_blocks(&board, body));
        let has_plot = claims.plot == Presence::Open;
        let has_command = claims.command == Presence::Open
            || claims.command == Presence::IfSpare && spare.is_some() && !has_plot;
        if has_plot || has_command {
            let rows = spare.unwrap_or(DOCK_ROWS.min(body.height.div_ceil(2)));
            layout.command = cut_bottom(&mut body, rows);
            let columns = layout.command.width * u16::from(has_plot) / (1 + u16::from(has_command));
            layout.plot = cut_right(&mut layout.command, columns);
        }
        Layout { board: body, ..layout }
    }
}

/// The rows left below a board that fits `body` only in half blocks, if they make a window.
fn rows_spared_by_half_blocks(board: &Board, body: Area) -> Option<u16> {
    let (width, height) = board.size()?;
    let spare = u32::from(body.height).checked_sub(height.div_ceil(2))? as u16;
    (width <= body.width.into()
        && height > body.height.into()
        && (5..=DOCK_ROWS + 2).contains(&spare))
    .then_some(spare)
}
