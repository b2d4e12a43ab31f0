//! The overview in a corner of the board, where a click or a drag moves the view.

use super::BoardWindow;
use crate::app::{Overview, Snapshot};
use crate::pattern::{Point, Rect};
use crate::session::{Spot, Switch, View};
use crate::theme::Part;
use crate::tui::board::{BoardView, Overlays, draw_board};
use crate::tui::surface::{Area, BorderStyle, ScreenPoint, Surface, inset};

impl BoardWindow {
    /// The overview and the inside of its frame, if this view has one.
    fn overview(&self) -> Option<(&Overview, Area)> {
        let snapshot = self.snapshot.as_deref().filter(|snapshot| snapshot.view == self.view)?;
        let overview = snapshot.overview.as_ref()?;
        let (View { columns, rows, .. }, room) = (overview.view, inset(self.cells_area, 1, 1));
        let area = Area::new(room.right().checked_sub(columns)?, room.y, columns, rows);
        (room.intersection(area) == area).then_some((overview, area))
    }

    pub(super) fn draw_overview(&self, surface: &mut Surface, snapshot: &Snapshot, main: &View) {
        let Some((overview, area)) = self.overview() else { return };
        let (frame, ink) = (frame_of(area), surface.ink(Part::Window));
        surface.frame(frame, BorderStyle::SINGLE, ink);
        surface.write_centered(inset(frame, 1, 0), " Overview ", ink);
        let (across, down) = main.pixels();
        let corners = [main.origin(), main.origin().offset(across - 1, down - 1)];
        let [min, max] = corners.map(|pixel| main.zoom.rescaled(pixel, overview.view.zoom));
        let board_view = BoardView {
            view: overview.view,
            picture: &overview.picture,
            board: snapshot.board,
            rule: &snapshot.rule,
            overlays: Overlays::selecting(min.zip(max).map(|(min, max)| Rect { min, max })),
        };
        draw_board(surface, area, &board_view);
    }

    pub(super) fn is_in_overview(&self, at: ScreenPoint) -> bool {
        self.overview().is_some_and(|(_, area)| frame_of(area).contains(at))
    }

    /// Centers the view, and the cursor, on what the overview shows nearest to `at`.
    pub(super) fn go_to_overview_spot(&self, at: ScreenPoint) {
        let Some((Overview { view, extent, .. }, area)) = self.overview() else { return };
        let column = at.x.clamp(area.x, area.right() - 1) - area.x;
        let row = at.y.clamp(area.y, area.bottom() - 1) - area.y;
        let (across, down) = view.cell_pixels.map_or(view.zoom.pixels_per_character(), |_| (0, 0));
        let first: Point = view.pixel_at(Spot { column: column.into(), row: row.into() });
        let Some(cell) = view.zoom.cell_of(first.offset(across / 2, down / 2)) else { return };
        let mut view_state = self.handle.view_state_in(self.view);
        let board = view_state.board;
        view_state.cursor =
            board.area().nearest(extent.map_or(cell, |extent| extent.nearest(cell)));
        if !view_state.view.is_whole {
            view_state.turn(Switch::Follow, false);
            view_state.view.center = view_state.view.zoom.pixel_of(view_state.cursor);
            view_state.view.keep_on(&board);
        }
    }
}

fn frame_of(inside: Area) -> Area {
    Area::new(inside.x - 1, inside.y - 1, inside.width + 2, inside.height + 2)
}
