//! The mouse on a board: the strokes, selections and pans that it drags out.

use rustc_hash::FxHashMap;

use super::BoardWindow;
use crate::app::Command;
use crate::pattern::Point;
use crate::session::{Selection, Spot, Switch, Zoom};
use crate::tui::desktop::WindowRequest;
use crate::tui::input::{Button, Gesture, Mouse};

#[derive(Clone, Copy)]
enum Drag {
    Stroke {
        last: Point,
        state: u8,
    },
    Select,
    /// Within the overview.
    Overview,
    /// The pixel that was grabbed, and whether the view has moved since.
    Pan {
        pixel: Point,
        has_moved: bool,
    },
}

/// The drag in progress, and the cells that it has drawn ahead of the worker.
#[derive(Default)]
pub struct Pointer {
    drag: Option<Drag>,
    /// Cells that the mouse has drawn and the worker has not yet set, each with its state and the
    /// number of the command that sets it.
    pending: FxHashMap<Point, (u8, u64)>,
}

impl Pointer {
    /// Shows cells in a state until the worker has finished the command that sets them.
    pub fn add_pending(&mut self, points: Vec<Point>, state: u8, command: u64) {
        self.pending.extend(points.into_iter().map(|point| (point, (state, command))));
    }

    pub fn cancel_drag(&mut self) {
        self.drag = None;
    }

    /// Forgets the pending cells of commands up to `finished`, which the worker's picture shows.
    pub fn drop_acknowledged(&mut self, finished: u64) {
        self.pending.retain(|_, (_, command)| *command > finished);
    }

    pub fn pending_cells(&self) -> FxHashMap<Point, u8> {
        self.pending.iter().map(|(&point, &(state, _))| (point, state)).collect()
    }
}

impl BoardWindow {
    pub(super) fn take_mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        let is_wheel = matches!(mouse.gesture, Gesture::Wheel(_));
        let spot = Spot {
            column: i64::from(mouse.at.x) - i64::from(self.cells_area.x),
            row: i64::from(mouse.at.y) - i64::from(self.cells_area.y),
        };
        if let (Some(Drag::Overview), Gesture::Drag(_)) = (self.pointer.drag, mouse.gesture) {
            self.go_to_overview_spot(mouse.at);
        } else if let Some(drag) = self.pointer.drag {
            self.continue_drag(drag, mouse, spot, requests);
        } else if self.is_in_overview(mouse.at) {
            if mouse.gesture == Gesture::Press(Button::Left) {
                self.go_to_overview_spot(mouse.at);
                self.pointer.drag = Some(Drag::Overview);
            }
        } else if self.cells_area.contains(mouse.at) {
            self.board_mouse(mouse, spot, requests);
        } else if self.legend_area.contains(mouse.at) && (mouse.is_click() || is_wheel) {
            self.legend_mouse(mouse, requests);
        }
    }

    /// A click chooses the pen, and the wheel goes through the states. The dead one is no pen.
    fn legend_mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        let states = self.snapshot.as_ref().map_or(0, |snapshot| snapshot.rule.states());
        let pen = match mouse.gesture {
            Gesture::Wheel(turn) => {
                self.handle.view_state_in(self.view).pen.checked_add_signed(turn)
            }
            _ => self.legend.state_at(mouse.at),
        };
        if let Some(pen) = pen.filter(|&pen| (1..states).contains(&pen.into())) {
            self.handle.view_state_in(self.view).pen = pen;
            requests.push(WindowRequest::Post(Command::RefreshInterface));
        }
    }

    fn board_mouse(&mut self, mouse: Mouse, spot: Spot, requests: &mut Vec<WindowRequest>) {
        let board = self.handle.view_state_in(self.view).board;
        let mut view_state = self.handle.view_state_in(self.view);
        let view = view_state.view;
        let (pixel, is_editable) = (view.pixel_at(spot), view.is_editable(mouse.within.is_some()));
        let cell = view
            .zoom
            .cell_of(view.pixel_under(spot, mouse.within))
            .filter(|&cell| board.area().contains(cell));
        let (has_stamp, pen) = (view_state.stamp.is_some(), view_state.pen);
        match (mouse.gesture, cell) {
            (Gesture::Hover, Some(cell)) if has_stamp => view_state.cursor = cell,
            (Gesture::Wheel(turn), _) => {
                let zoom = view_state.zoom_beyond(turn.into());
                view_state.view.zoom_to(zoom, spot);
                view_state.view.keep_on(&board);
            }
            (Gesture::Press(Button::Right), Some(cell)) => {
                (view_state.cursor, view_state.stamp) = (cell, None);
                view_state.selection =
                    (!has_stamp).then_some(Selection { anchor: cell, head: cell });
                self.pointer.drag = Some(Drag::Select);
            }
            (Gesture::Press(Button::Left), Some(cell)) if is_editable => {
                view_state.cursor = cell;
                // The first click after selecting only deselects, as in any editor.
                let was_selecting = view_state.selection.take().is_some();
                let only_explains = view_state.is_on(Switch::Why);
                drop(view_state);
                if has_stamp || self.has_click_hooks && !only_explains {
                    requests.push(WindowRequest::Send(Command::Click(cell)));
                } else if !was_selecting && !only_explains {
                    let shown = self
                        .snapshot
                        .as_ref()
                        .map_or(0, |snapshot| snapshot.picture_for(self.view).get(cell));
                    let present =
                        self.pointer.pending.get(&cell).map_or(shown, |&(state, _)| state);
                    self.stroke(vec![cell], if present == pen { 0 } else { pen }, requests);
                }
            }
            (Gesture::Press(Button::Left), Some(_))
                if view.zoom == Zoom::HALF && view.cell_pixels.is_none() =>
            {
                drop(view_state);
                self.zoom_in_on(mouse, spot, requests);
            }
            (Gesture::Press(button), _) => {
                let is_only_pan = button == Button::Middle || is_editable;
                self.pointer.drag = Some(Drag::Pan { pixel, has_moved: is_only_pan });
            }
            _ => {}
        }
    }

    fn continue_drag(
        &mut self,
        drag: Drag,
        mouse: Mouse,
        spot: Spot,
        requests: &mut Vec<WindowRequest>,
    ) {
        let gesture = mouse.gesture;
        if !matches!(gesture, Gesture::Drag(_)) {
            if matches!((drag, gesture), (Drag::Pan { has_moved: false, .. }, Gesture::Release)) {
                self.zoom_in_on(mouse, spot, requests);
            }
            return self.end_drag(requests);
        }
        let board = self.handle.view_state_in(self.view).board;
        let mut view_state = self.handle.view_state_in(self.view);
        let cell = view_state.view.zoom.cell_of(view_state.view.pixel_under(spot, mouse.within));
        match (drag, cell) {
            (Drag::Stroke { last, state }, Some(cell)) if cell != last => {
                view_state.cursor = board.area().nearest(cell);
                drop(view_state);
                self.stroke(
                    line(last, cell).filter(|&point| board.area().contains(point)).collect(),
                    state,
                    requests,
                );
                self.pointer.drag = Some(Drag::Stroke { last: cell, state });
            }
            (Drag::Select, Some(cell)) => {
                let head = board.area().nearest(cell);
                view_state.selection =
                    view_state.selection.map(|selection| Selection { head, ..selection });
                view_state.go_to(head);
            }
            (Drag::Pan { pixel, .. }, _) if view_state.view.pixel_at(spot) != pixel => {
                view_state.turn(Switch::Follow, false);
                view_state.view.put(pixel, spot);
                view_state.view.keep_on(&board);
                self.pointer.drag = Some(Drag::Pan { pixel, has_moved: true });
            }
            _ => {}
        }
    }

    fn end_drag(&mut self, requests: &mut Vec<WindowRequest>) {
        if let Some(Drag::Stroke { .. }) = self.pointer.drag.take() {
            requests.push(WindowRequest::Post(Command::EndStroke));
        }
    }

    fn stroke(&mut self, points: Vec<Point>, state: u8, requests: &mut Vec<WindowRequest>) {
        let Some(&last) = points.last() else { return };
        requests.push(WindowRequest::Stroke { points, state });
        self.pointer.drag = Some(Drag::Stroke { last, state });
    }

    /// Zooms in until a click can name a cell, leaving what was clicked under the pointer.
    fn zoom_in_on(&mut self, mouse: Mouse, spot: Spot, requests: &mut Vec<WindowRequest>) {
        let before = self.handle.view_state_in(self.view).view;
        let Some(cell) = before.zoom.cell_of(before.pixel_under(spot, mouse.within)) else {
            return self
                .handle
                .view_state_in(self.view)
                .view
                .zoom_to(Zoom(before.level().0 - 1), spot);
        };
        let mut view_state = self.handle.view_state_in(self.view);
        view_state.view.is_whole = false;
        let is_coarse = before.cell_pixels.is_some() && mouse.within.is_none();
        let level = if is_coarse { Zoom::WIDE } else { Zoom::NARROW };
        self.zoom_target = Some((view_state.board.area().nearest(cell), spot, level));
        requests.push(WindowRequest::Notice("Zoomed in, so that a click can name a cell".into()));
    }
}

/// The cells after `from` on a line to `to`, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
    // The view can jump in mid-stroke, when it follows a pattern. That is no line of the user's.
    let (from, dx, dy) =
        if dx.unsigned_abs().max(dy.unsigned_abs()) > 4096 { (to, 0, 0) } else { (from, dx, dy) };
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from.offset(along(dx, step), along(dy, step)))
}
