//! Lays the screen out and draws it, back to front.

use std::sync::Arc;

use ratatui::buffer::Buffer;

use super::{MAX_INPUT_DELAY, Pane, Ui};
use crate::app::{Command, Snapshot};
use crate::pattern::Picture;
use crate::session::{Switch, ViewState};
use crate::theme::{Color, Part, Theme};
use crate::tui::ascii;
use crate::tui::board::{BoardView, Overlays, draw_board};
use crate::tui::layout::{LayoutRequest, ScreenLayout, Visibility};
use crate::tui::modals::MenuBar;
use crate::tui::status::{draw_notice, draw_status};
use crate::tui::surface::{Area, ColorDepth, ScreenPoint, Surface, cut_bottom, cut_top};
use crate::tui::widgets::{Focus, WindowFrame};
use crate::tui::windows::{Legend, draw_plot};
use crate::ui_model::{Code, Hint, Key};

impl Ui {
    /// The screen, and where the terminal's cursor goes.
    pub fn draw(&mut self, screen: Area) -> (Buffer, Option<ScreenPoint>) {
        self.screen = screen;
        self.update_layout();
        let interface = Arc::clone(&self.interface);
        let colorless = Theme { shape: interface.theme.shape, ..Theme::default() };
        let mut buffer = Buffer::empty(screen);
        let mut surface = Surface::new(
            &mut buffer,
            if self.depth == ColorDepth::None { &colorless } else { &interface.theme },
            self.depth,
        );
        let Some(snapshot) = self.snapshot.take() else {
            self.modals.iter_mut().for_each(|modal| modal.draw(&mut surface));
            return (buffer, None);
        };
        let view_state = self.link.view_state().clone();
        self.draw_game(&mut surface, &snapshot, &view_state);
        self.draw_windows(&mut surface, &snapshot);
        self.legend.draw(&mut surface, self.layout.legend, &snapshot, view_state.pen);
        if !self.layout.menu_bar.is_empty() {
            MenuBar::new(&interface.menus.pads, screen.width).draw(&mut surface, None);
        }
        let stop = [Hint { key: Key::plain(Code::Esc), label: "Stop".into() }];
        let is_slow = self.is_busy() && self.awaited.1.elapsed() >= MAX_INPUT_DELAY;
        self.hints = draw_status(
            &mut surface,
            self.layout.status,
            &snapshot,
            &view_state,
            if is_slow { &stop } else { &interface.hints },
        );
        if let Some(text) = &self.notice {
            draw_notice(&mut surface, text);
        }
        for modal in &mut self.modals {
            surface.caret = None;
            modal.draw(&mut surface);
        }
        let caret = surface.caret.filter(|&caret| screen.contains(caret));
        if view_state.is_on(Switch::Ascii) {
            ascii::simplify(&mut buffer);
        }
        self.snapshot = Some(snapshot);
        (buffer, caret)
    }

    /// Shares out the screen, fits the view to its share, and asks for a picture to match.
    pub(super) fn update_layout(&mut self) {
        let board = self.board();
        let mut view_state = self.link.view_state();
        let visibility = |is_open: bool, frame: &WindowFrame| match (is_open, frame.is_zoomed) {
            (false, _) => Visibility::Closed,
            (true, false) => Visibility::Open,
            (true, true) => Visibility::Zoomed,
        };
        let request = LayoutRequest {
            whole: view_state.view.is_whole.then_some(board),
            command: if self.command.frame.is_zoomed {
                Visibility::Zoomed
            } else {
                self.command_visibility
            },
            plot: visibility(view_state.is_on(Switch::Plot), &self.plot),
            panel: self
                .panel
                .as_ref()
                .map_or(Visibility::Closed, |panel| visibility(true, &panel.frame)),
            legend_rows: (self
                .snapshot
                .as_ref()
                .filter(|snapshot| !snapshot.state_counts.is_empty()))
            .map_or(0, |snapshot| Legend::rows(snapshot, self.screen.width)),
        };
        self.layout = ScreenLayout::new(self.screen, request);
        if !self.layout.board.is_empty() {
            view_state.resize(self.layout.board.width, self.layout.board.height);
            view_state.legend_rows = self.layout.legend.height;
        }
        let viewport = view_state.view.viewport();
        let had_selection_and_stamp = [view_state.selection.is_some(), view_state.stamp.is_some()];
        drop(view_state);
        if std::mem::replace(&mut self.had_selection_and_stamp, had_selection_and_stamp)
            != had_selection_and_stamp
        {
            self.link.send(Command::RefreshInterface);
        }
        if std::mem::replace(&mut self.requested, viewport) != viewport {
            self.link.send(Command::Redraw);
        }
    }

    fn draw_game(&self, surface: &mut Surface, snapshot: &Snapshot, view_state: &ViewState) {
        let area = self.layout.board;
        let spot = view_state.view.spot_of(view_state.view.zoom.pixel_of(view_state.cursor));
        let has_cursor = self.focus == Pane::Board && view_state.view.shows(view_state.cursor);
        // Without colors, only the terminal's own cursor can mark a cell without hiding its state.
        let is_colorless = surface.ink(Part::Cursor).background == Color::Default;
        let mut overlays = Overlays::of(view_state, &snapshot.board);
        overlays.cursor =
            (has_cursor && !is_colorless).then(|| view_state.view.zoom.pixel_of(view_state.cursor));
        overlays.forecast =
            snapshot.forecast.as_ref().filter(|_| view_state.view.zoom.is_editable());
        overlays.pending_cells = self.pointer.pending_cells();
        let picture: &Picture = &snapshot.picture;
        draw_board(
            surface,
            area,
            &BoardView {
                view: view_state.view,
                picture,
                board: snapshot.board,
                rule: &snapshot.rule,
                overlays,
            },
        );
        if has_cursor && is_colorless {
            let (wide, high) = view_state.view.zoom.characters_per_pixel();
            surface.caret = Some(ScreenPoint::new(
                area.x + (spot.column + wide / 4 * 2) as u16,
                area.y + (spot.row + high / 2) as u16,
            ));
        }
        if let Some(forecast) =
            snapshot.forecast.as_ref().filter(|_| view_state.view.shows(view_state.cursor))
        {
            let mut rows = area;
            let is_in_the_way = spot.row + 2 >= area.height.into();
            let row = if is_in_the_way { cut_top(&mut rows, 1) } else { cut_bottom(&mut rows, 1) };
            let ink = surface.ink(Part::Window);
            let row = Area { width: self.screen.width, ..row };
            surface.fill(row, ink);
            surface.write_centered(
                row,
                &forecast.explain(
                    view_state.cursor,
                    picture.get(view_state.cursor),
                    &snapshot.rule,
                ),
                ink,
            );
        }
    }

    fn draw_windows(&mut self, surface: &mut Surface, snapshot: &Snapshot) {
        let ScreenLayout { plot, panel: beside, command, status, .. } = self.layout;
        // The status line, which is drawn later, serves as the frame of a window that rests on it.
        let docked = |area: Area| Area {
            height: area.height + u16::from(area.bottom() == status.y),
            ..area
        };
        if !plot.is_empty() {
            let inside = self.plot.draw(surface, docked(plot), "Population", Focus::Elsewhere);
            draw_plot(surface, inside, &snapshot.plot, &snapshot.rule);
        }
        if let Some(panel) = self.panel.as_mut().filter(|_| !beside.is_empty()) {
            panel.draw(surface, docked(beside), Focus::when(self.focus == Pane::Panel));
        }
        if !command.is_empty() {
            self.command.draw(surface, docked(command), Focus::when(self.focus == Pane::Command));
        }
    }
}
