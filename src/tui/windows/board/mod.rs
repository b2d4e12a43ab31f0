//! A view of a game: its cells, with the legend above them.

mod overview;
mod pointer;

use std::sync::Arc;

use super::legend::Legend;
use crate::app::{Command, Snapshot};
use crate::pattern::{Picture, Point, Viewport};
use crate::session::{Annotation, Spot, Switch, ViewId, ViewState, Zoom};
use crate::theme::{Color, Part};
use crate::tui::board::{BoardView, Overlays, draw_board, draw_captions, draw_labels};
use crate::tui::desktop::{BoardNeeds, WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_top};
use crate::tui::widgets::Focus;
use crate::ui_model::WindowKind;
use crate::workspace::{DocumentHandle, DocumentId};
use pointer::Pointer;

/// All that the screen keeps for one view of a game.
pub struct BoardWindow {
    handle: DocumentHandle,
    view: ViewId,
    /// `None` until the worker has sent its first.
    pub snapshot: Option<Arc<Snapshot>>,
    /// Whether a click goes to a script, in place of drawing.
    pub has_click_hooks: bool,
    pub pointer: Pointer,
    legend: Legend,
    legend_area: Area,
    cells_area: Area,
    /// A cell to zoom in on, the spot to keep it at and the level, once the window has its new size.
    zoom_target: Option<(Point, Spot, Zoom)>,
    /// The viewport that the worker was last asked to draw.
    requested: Viewport,
    /// The cell that it was last asked to explain.
    explained: Option<Point>,
    /// Where the cursor was when the overlays last heard, if they were showing anything.
    annotated: Option<Point>,
    /// Whether there was a selection, and a stamp, when the worker last heard.
    had_selection_and_stamp: [bool; 2],
}

impl BoardWindow {
    pub fn new(handle: DocumentHandle, view: ViewId) -> Self {
        Self {
            handle,
            view,
            snapshot: None,
            has_click_hooks: false,
            pointer: Pointer::default(),
            legend: Legend::default(),
            legend_area: Area::default(),
            cells_area: Area::default(),
            zoom_target: None,
            requested: Viewport::default(),
            explained: None,
            annotated: None,
            had_selection_and_stamp: [false; 2],
        }
    }

    /// A window for another view of the same game.
    pub fn another_view(&self, view: ViewId) -> Self {
        let (snapshot, has_click_hooks) = (self.snapshot.clone(), self.has_click_hooks);
        Self { snapshot, has_click_hooks, ..Self::new(self.handle.clone(), view) }
    }

    pub fn document(&self) -> DocumentId {
        self.handle.id
    }

    /// Makes this the view that the game's scripts and the cursor keys mean.
    pub fn activate_view(&self) {
        self.handle.view_state().activate_view(self.view);
    }

    /// What it needs of a desktop that is `width` columns wide.
    pub fn needs(&self, width: u16) -> BoardNeeds {
        let view_state = self.handle.view_state_in(self.view);
        let whole = view_state.view.is_whole.then_some(view_state.board);
        BoardNeeds { whole, legend_rows: self.legend_rows(width) }
    }

    fn legend_rows(&self, width: u16) -> u16 {
        let snapshot = self.snapshot.as_ref().filter(|snapshot| !snapshot.state_counts.is_empty());
        snapshot.map_or(0, |snapshot| Legend::rows(snapshot, width))
    }

    fn draw_game(
        &self,
        surface: &mut Surface,
        snapshot: &Snapshot,
        view_state: &ViewState,
        focus: Focus,
    ) {
        let area = self.cells_area;
        let spot = view_state.view.spot_of(view_state.view.zoom.pixel_of(view_state.cursor));
        let has_cursor = focus == Focus::Here && view_state.view.shows(view_state.cursor);
        // Without colors, only the terminal's own cursor can mark a cell without hiding its state.
        let is_colorless = surface.ink(Part::Cursor).background == Color::Default
            && view_state.view.cell_pixels.is_none();
        let mut overlays = Overlays::of(view_state, &snapshot.board);
        overlays.cursor =
            (has_cursor && !is_colorless).then(|| view_state.view.zoom.pixel_of(view_state.cursor));
        let forecast = snapshot.forecast.as_ref().filter(|_| snapshot.view == self.view);
        overlays.forecast = forecast.filter(|_| view_state.view.zoom.is_editable());
        overlays.ages = snapshot.ages_for(self.view);
        overlays.pending_cells = self.pointer.pending_cells();
        let picture: &Picture = snapshot.picture_for(self.view);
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
        let ViewState { view, cursor, annotations, .. } = view_state;
        draw_labels(surface, area, view, annotations);
        self.draw_overview(surface, snapshot, view);
        let reason = forecast
            .filter(|_| view.shows(*cursor))
            .map(|forecast| forecast.explain(*cursor, picture.get(*cursor), &snapshot.rule));
        let captions = annotations.iter().filter_map(|annotation| match annotation {
            Annotation::Caption(text) => Some(text.as_str()),
            _ => None,
        });
        let captions = Vec::from_iter(reason.as_deref().into_iter().chain(captions));
        draw_captions(surface, area, view, *cursor, &captions);
    }
}

impl WindowContent for BoardWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Board
    }

    fn game(&self) -> Option<DocumentId> {
        Some(self.document())
    }

    fn title(&self) -> String {
        let DocumentHandle { id, games, .. } = &self.handle;
        // The focus may be in an editor, and then nothing else shows which game its program gets.
        let mark = if games.is_active(*id) && games.ids().len() > 1 { "► " } else { "" };
        match self.view {
            _ if self.snapshot.is_none() => "Opening".into(),
            ViewId(0) => format!("{mark}{}", self.handle.title()),
            ViewId(index) => format!("{mark}{}:{}", self.handle.title(), index + 1),
        }
    }

    /// Fits the view to the window, and asks for a picture to match.
    fn fit(&mut self, mut inside: Area, requests: &mut Vec<WindowRequest>) {
        let legend_rows = self.legend_rows(inside.width).min(inside.height / 4);
        self.legend_area = cut_top(&mut inside, legend_rows);
        self.cells_area = inside;
        let mut view_state = self.handle.view_state_in(self.view);
        view_state.resize(inside.width, inside.height);
        view_state.legend_rows = legend_rows;
        if let Some((cell, spot, level)) = self.zoom_target.take() {
            view_state.view.set_level(level);
            view_state.cursor = cell;
            view_state.view.put(cell, spot);
        }
        let holds = [view_state.selection.is_some(), view_state.stamp.is_some()];
        if std::mem::replace(&mut self.had_selection_and_stamp, holds) != holds {
            requests.push(WindowRequest::Post(Command::RefreshInterface));
        }
        let explained = view_state.is_on(Switch::Why).then_some(view_state.cursor);
        if let (None, Some(cursor)) = (self.explained, explained) {
            // The Why window may just have covered it.
            view_state.go_to(cursor);
        }
        let viewport = view_state.view.viewport();
        let is_other_cell = std::mem::replace(&mut self.explained, explained) != explained;
        let annotated = (!view_state.annotations.is_empty()).then_some(view_state.cursor);
        let has_moved = std::mem::replace(&mut self.annotated, annotated) != annotated;
        let is_other_view = std::mem::replace(&mut self.requested, viewport) != viewport;
        if is_other_view || is_other_cell || has_moved && annotated.is_some() {
            requests.push(WindowRequest::Post(Command::Redraw));
        }
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, focus: Focus) {
        let Some(snapshot) = &self.snapshot else {
            let middle = Area { y: inside.y + inside.height / 2, height: 1, ..inside };
            surface.write_centered(middle, "Opening the game...", surface.ink(Part::Desktop));
            return;
        };
        let view_state = self.handle.view_state_in(self.view).clone();
        self.draw_game(surface, snapshot, &view_state, focus);
        self.legend.draw(surface, self.legend_area, snapshot, view_state.pen);
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        self.take_mouse(mouse, requests);
    }

    /// The last view goes only with its game, whose scripts ask the user first.
    fn may_close(&mut self, requests: &mut Vec<WindowRequest>) -> bool {
        let mut view_state = self.handle.view_state();
        let has_other_views = view_state.view_ids().len() > 1;
        if has_other_views {
            view_state.remove_view(self.view);
        } else if self.snapshot.is_none() {
            // A worker whose game is stopped from opening ends, and its window goes with it.
            self.handle.interrupt.raise();
        } else {
            requests.push(WindowRequest::Send(Command::AskToClose));
        }
        has_other_views
    }

    fn help_subject(&mut self, _: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        let view_state = self.handle.view_state_in(self.view);
        let context = match (&view_state.stamp, &view_state.selection) {
            (Some(_), _) => "stamp",
            (_, Some(_)) => "selection",
            _ => self.kind().name(),
        };
        Some(HelpSubject::Context(context.into()))
    }
}
