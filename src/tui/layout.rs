//! Shares the screen out among the menu bar, the board, the windows and the status line.

use super::surface::{Area, cut_bottom, cut_right, cut_top};
use crate::pattern::Board;

/// The height of the FoxPro program's screen, where the board needs the row of the menu bar.
const DOS_ROWS: u16 = 25;
/// The usual height of the Command window and the plot, below the board.
const DOCK_ROWS: u16 = 10;
const PANEL_COLUMNS: u16 = 38;

/// Whether a window is shown. `Zoomed` gives it all the room of the board and the other windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Closed,
    /// Shown only in rows that the board has no use for.
    IfSpare,
    Open,
    Zoomed,
}

/// What a [`ScreenLayout`] must find room for.
#[derive(Clone, Copy)]
pub struct LayoutRequest {
    /// The board, if the view is to show all of it.
    pub whole: Option<Board>,
    pub command: Visibility,
    pub plot: Visibility,
    pub panel: Visibility,
    pub legend_rows: u16,
}

/// The area of each part of the screen. An area is empty if its window is not shown.
#[derive(Clone, Copy, Default)]
pub struct ScreenLayout {
    pub menu_bar: Area,
    pub board: Area,
    pub command: Area,
    pub plot: Area,
    pub panel: Area,
    pub legend: Area,
    pub status: Area,
}

impl ScreenLayout {
    pub fn new(screen: Area, request: LayoutRequest) -> ScreenLayout {
        let mut body = screen;
        let status = cut_bottom(&mut body, 1);
        let menu_bar =
            cut_top(&mut body, u16::from(screen.height != DOS_ROWS && screen.height > 2));
        let mut layout = ScreenLayout { menu_bar, status, ..ScreenLayout::default() };
        match (request.command, request.panel, request.plot) {
            (Visibility::Zoomed, _, _) => return ScreenLayout { command: body, ..layout },
            (_, Visibility::Zoomed, _) => return ScreenLayout { panel: body, ..layout },
            (_, _, Visibility::Zoomed) => return ScreenLayout { plot: body, ..layout },
            _ => {}
        }
        if request.panel == Visibility::Open {
            let (columns, rows) = (PANEL_COLUMNS.max(body.width / 3).min(60), body.height / 2);
            layout.panel = if body.width >= 60 {
                cut_right(&mut body, columns)
            } else {
                cut_bottom(&mut body, rows)
            };
        }
        let legend_rows = request.legend_rows.min(body.height / 4);
        layout.legend = cut_top(&mut body, legend_rows);
        let spare = request.whole.and_then(|board| rows_spared_by_half_blocks(&board, body));
        let has_plot = request.plot == Visibility::Open;
        let has_command = request.command == Visibility::Open
            || request.command == Visibility::IfSpare && spare.is_some() && !has_plot;
        if has_plot || has_command {
            let rows = spare.unwrap_or(DOCK_ROWS.min(body.height.div_ceil(2)));
            layout.command = cut_bottom(&mut body, rows);
            let columns = layout.command.width * u16::from(has_plot) / (1 + u16::from(has_command));
            layout.plot = cut_right(&mut layout.command, columns);
        }
        ScreenLayout { board: body, ..layout }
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
