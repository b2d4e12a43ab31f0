//! Moves, sizes, zooms, minimizes, cycles and tiles windows, for the mouse and the keys.

use std::time::{Duration, Instant};

use super::{Desktop, WindowId};
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, ScreenPoint};
use crate::tui::widgets::{WindowHit, cycle};
use crate::ui_model::{Code, Key, WindowAction, WindowKind};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
/// The least columns and rows to which a window can be sized.
const MIN_SIZE: (u16, u16) = (12, 3);
/// How many columns and rows an arrow goes with Shift or Ctrl.
const LEAP: (i32, i32) = (8, 4);

/// What is left for the screen to do with a mouse event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseTarget {
    Content(WindowId),
    CloseBox(WindowId),
    /// The desktop has dealt with it.
    Frame,
    /// It is on no window.
    Outside,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Adjustment {
    Move,
    Size,
}

/// What the mouse holds while its button is down.
#[derive(Clone, Copy)]
enum Grab {
    Content(WindowId),
    Frame { id: WindowId, adjustment: Adjustment, from: ScreenPoint, area: Area, has_moved: bool },
}

/// A move or a change of size that the arrows are making.
#[derive(Clone, Copy)]
struct KeyboardAdjustment {
    id: WindowId,
    adjustment: Adjustment,
    /// The window's chosen area and whether it was zoomed, for Esc to put back.
    before: (Option<Area>, bool),
}

/// A window that cycling has come to, and that the user has yet to work in.
struct CycleStop {
    id: WindowId,
    /// The stack as it was before.
    order: Vec<WindowId>,
    /// Whether the input that led here is still being handled.
    is_new: bool,
}

/// Whatever the user is in the middle of doing to a window.
#[derive(Default)]
pub struct Handling {
    grab: Option<Grab>,
    cycle_stop: Option<CycleStop>,
    keyboard: Option<KeyboardAdjustment>,
    last_title_click: Option<(WindowId, Instant)>,
}

impl Desktop {
    /// Performs an action on the window in focus, or on all of them. Closing is the screen's job.
    pub fn perform(&mut self, action: WindowAction) {
        let Some(id) = self.focus() else { return };
        self.handling.keyboard = None;
        match action {
            WindowAction::Move => self.start_adjusting(id, Adjustment::Move),
            WindowAction::Size => self.start_adjusting(id, Adjustment::Size),
            WindowAction::Minimize => self.toggle_minimized(id),
            WindowAction::Zoom => self.toggle_zoomed(id),
            WindowAction::Previous => self.cycle(-1),
            WindowAction::Raise(index) => {
                if let Some(&(id, _)) = self.listed().get(index) {
                    self.raise(id);
                }
            }
            WindowAction::Tile => {
                for window in &mut self.stack {
                    window.chosen_area = None;
                    (window.is_zoomed, window.is_minimized) = (false, false);
                }
            }
            WindowAction::Close | WindowAction::List => {}
        }
    }

    /// Gives the focus to the next window of the list, or the one before. A window that is only
    /// passed on the way goes back to its place in the stack, so its game does not stay active.
    pub fn cycle(&mut self, step: isize) {
        let listed = self.listed();
        if let Some(index) = listed.iter().position(|&(id, _)| Some(id) == self.focus()) {
            let passed = self.handling.cycle_stop.take().filter(|it| it.id == listed[index].0);
            if let Some(CycleStop { order, .. }) = passed {
                self.stack.sort_by_key(|window| order.iter().position(|&id| id == window.id));
            }
            let id = listed[cycle(index, step, listed.len())].0;
            let order = self.stack.iter().map(|window| window.id).collect();
            self.handling.cycle_stop = Some(CycleStop { id, order, is_new: true });
            self.focus_on(id);
        }
    }

    /// Call it after each input. One that does not cycle means that the user works where they are.
    pub fn note_input(&mut self) {
        self.handling.cycle_stop.take_if(|stop| !std::mem::take(&mut stop.is_new));
    }

    pub fn is_dragging(&self) -> bool {
        self.handling.grab.is_some()
    }

    /// Whether the arrows are moving or sizing a window.
    pub fn is_adjusting(&self) -> bool {
        self.handling.keyboard.is_some_and(|keyboard| Some(keyboard.id) == self.focus())
    }

    /// Lets go of what the mouse holds. Returns the window, if that was its content.
    pub fn release_mouse(&mut self) -> Option<WindowId> {
        match self.handling.grab.take()? {
            Grab::Content(id) => Some(id),
            Grab::Frame { .. } => None,
        }
    }

    /// Takes the key if it moves or sizes a window. Any other key ends that, and goes on its way.
    pub fn adjusting_key(&mut self, key: Key) -> bool {
        let is_adjusting = self.is_adjusting();
        let Some(keyboard) = self.handling.keyboard.take().filter(|_| is_adjusting) else {
            return false;
        };
        self.place_windows();
        let Some(window) = self.window_mut(keyboard.id) else { return false };
        let (across, down) = if key.shift || key.ctrl { LEAP } else { (1, 1) };
        let far = i32::from(u16::MAX);
        let offset = match key.code {
            Code::Left => (-across, 0),
            Code::Right => (across, 0),
            Code::Up => (0, -down),
            Code::Down => (0, down),
            Code::Home => (-far, 0),
            Code::End => (far, 0),
            Code::PageUp => (0, -far),
            Code::PageDown => (0, far),
            Code::Esc => {
                (window.chosen_area, window.is_zoomed) = keyboard.before;
                return true;
            }
            code => return code == Code::Enter,
        };
        let area = window.frame.area;
        self.adjust(keyboard.id, keyboard.adjustment, area, offset);
        self.handling.keyboard = Some(keyboard);
        true
    }

    /// Does what a mouse event asks of the stack and the frames.
    pub fn mouse(&mut self, mouse: Mouse) -> MouseTarget {
        let is_drag = matches!(mouse.gesture, Gesture::Drag(_));
        match self.handling.grab.take() {
            Some(Grab::Content(id)) => {
                self.handling.grab = is_drag.then_some(Grab::Content(id));
                return MouseTarget::Content(id);
            }
            Some(Grab::Frame { id, adjustment, from, area, has_moved }) => {
                let has_moved = has_moved || mouse.at != from;
                if is_drag && has_moved {
                    let along = |to: u16, from: u16| i32::from(to) - i32::from(from);
                    let offset = (along(mouse.at.x, from.x), along(mouse.at.y, from.y));
                    self.handling.last_title_click = None;
                    self.adjust(id, adjustment, area, offset);
                }
                self.handling.grab =
                    is_drag.then_some(Grab::Frame { id, adjustment, from, area, has_moved });
                return MouseTarget::Frame;
            }
            None => {}
        }
        match (self.hit(mouse.at), mouse.gesture) {
            (None, _) => MouseTarget::Outside,
            (Some((id, hit)), Gesture::Press(_)) => self.press(id, hit, mouse),
            (Some((id, _)), Gesture::Wheel(_)) => MouseTarget::Content(id),
            (Some((id, WindowHit::Inside)), Gesture::Hover) => MouseTarget::Content(id),
            _ => MouseTarget::Frame,
        }
    }

    /// What a window shows in place of its title while the arrows adjust it.
    pub(super) fn prompt(&self, id: WindowId) -> Option<String> {
        let keyboard =
            self.handling.keyboard.filter(|each| each.id == id && self.is_adjusting())?;
        let verb = if keyboard.adjustment == Adjustment::Move { "move" } else { "size" };
        Some(format!("Arrows {verb} it"))
    }

    fn press(&mut self, id: WindowId, hit: WindowHit, mouse: Mouse) -> MouseTarget {
        self.handling.keyboard = None;
        let last_title_click = self.handling.last_title_click.take();
        if hit == WindowHit::Close && mouse.is_click() {
            return MouseTarget::CloseBox(id);
        }
        // A docked panel's buttons can be pressed while the board keeps the arrows.
        let keeps_focus = |window: &super::DesktopWindow| {
            matches!(window.kind(), WindowKind::Panel | WindowKind::Why | WindowKind::Plot)
                && window.chosen_area.is_none()
        };
        if hit != WindowHit::Inside || !self.window(id).is_some_and(keeps_focus) {
            self.focus_on(id);
        }
        let is_double = last_title_click
            .is_some_and(|(last, time)| last == id && time.elapsed() < DOUBLE_CLICK_TIME);
        match hit {
            WindowHit::Inside => {
                self.handling.grab = Some(Grab::Content(id));
                return MouseTarget::Content(id);
            }
            _ if !mouse.is_click() => {}
            WindowHit::Zoom if self.is_minimized(id) => self.raise(id),
            WindowHit::Zoom => self.toggle_zoomed(id),
            WindowHit::Title if is_double => self.toggle_minimized(id),
            WindowHit::Title => {
                self.handling.last_title_click = Some((id, Instant::now()));
                self.grab_frame(id, Adjustment::Move, mouse.at);
            }
            WindowHit::Size => self.grab_frame(id, Adjustment::Size, mouse.at),
            WindowHit::Close | WindowHit::Border => {}
        }
        MouseTarget::Frame
    }

    fn grab_frame(&mut self, id: WindowId, adjustment: Adjustment, from: ScreenPoint) {
        // A window that had room only for its title has more, now that it is in front.
        self.place_windows();
        let window = self.window(id).filter(|window| !window.is_minimized);
        self.handling.grab = window.map(|window| {
            let area = window.frame.area;
            let y = if adjustment == Adjustment::Move { from.y } else { area.y };
            Grab::Frame { id, adjustment, from, area: Area { y, ..area }, has_moved: false }
        });
    }

    fn start_adjusting(&mut self, id: WindowId, adjustment: Adjustment) {
        self.raise(id);
        self.place_windows();
        let Some(window) = self.window(id) else { return };
        let (before, area) = ((window.chosen_area, window.is_zoomed), window.frame.area);
        self.handling.keyboard = Some(KeyboardAdjustment { id, adjustment, before });
        self.adjust(id, adjustment, area, (0, 0));
    }

    /// Gives a window `area`, moved or sized by `offset` as far as the desktop allows.
    fn adjust(&mut self, id: WindowId, adjustment: Adjustment, area: Area, offset: (i32, i32)) {
        let room = self.area;
        let shifted = |value: u16, by: i32, least: u16, most: u16| {
            (i32::from(value) + by).min(most.into()).max(least.into()) as u16
        };
        let (moved, grown) =
            if adjustment == Adjustment::Move { (offset, (0, 0)) } else { ((0, 0), offset) };
        let x = shifted(area.x, moved.0, room.x, room.right().saturating_sub(area.width));
        let y = shifted(area.y, moved.1, room.y, room.bottom().saturating_sub(area.height));
        let width = shifted(area.width, grown.0, MIN_SIZE.0, room.right() - x);
        let height = shifted(area.height, grown.1, MIN_SIZE.1, room.bottom() - y);
        if let Some(window) = self.window_mut(id) {
            (window.chosen_area, window.is_zoomed) = (Some(Area::new(x, y, width, height)), false);
        }
    }

    fn toggle_zoomed(&mut self, id: WindowId) {
        if let Some(window) = self.window_mut(id) {
            window.is_zoomed = !window.is_zoomed || window.is_minimized;
            window.is_minimized = false;
        }
    }

    fn toggle_minimized(&mut self, id: WindowId) {
        let Some(window) = self.window_mut(id) else { return };
        window.is_minimized ^= true;
        if window.is_minimized {
            self.leave(id);
        }
    }
}
