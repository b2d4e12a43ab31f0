//! Decides where each window is on the screen and which covers which, and draws them.

use super::tiling::{BoardNeeds, TileRequest, tile};
use super::{Desktop, DesktopWindow, Visibility, WindowId, WindowRequest};
use crate::theme::Part;
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_bottom, cut_left};
use crate::tui::widgets::{Focus, Framing, WindowFrame, WindowHit};
use crate::ui_model::WindowKind;

const MINIMIZED_COLUMNS: u16 = 24;
/// The size of a chart, and of Help where that floats over the board.
const FLOATING_SIZE: (u16, u16) = (100, 32);

impl Desktop {
    /// Lays the windows out in `area`, and returns what their contents ask for in their new sizes.
    pub fn arrange(
        &mut self,
        area: Area,
        needs: BoardNeeds,
    ) -> Vec<(WindowId, Vec<WindowRequest>)> {
        (self.area, self.needs) = (area, needs);
        self.place_windows();
        let shown = self.stack.iter_mut().filter(|window| !window.frame.inside().is_empty());
        let fit = |window: &mut DesktopWindow| {
            let mut requests = Vec::new();
            window.content.fit(window.frame.inside(), &mut requests);
            (window.id, requests)
        };
        shown.map(fit).collect()
    }

    pub fn draw(&mut self, surface: &mut Surface) {
        surface.fill(self.area, surface.ink(Part::Desktop));
        let (whole, mut caret) = (surface.clip, None);
        for id in self.drawn.clone() {
            let (focus, prompt) = (Focus::when(self.focus() == Some(id)), self.prompt(id));
            let area = self.area;
            let Some(window) = self.window_mut(id) else { continue };
            let (frame, inside) = (window.frame, window.frame.inside());
            (surface.clip, surface.caret) = (area, None);
            if window.chosen_area.is_some() && !window.is_minimized {
                surface.shadow(frame.area);
            }
            frame.draw(surface, &prompt.unwrap_or_else(|| window.content.title()), focus);
            if !inside.is_empty() {
                surface.clip = frame.area;
                window.content.draw(surface, inside, focus);
            }
            caret = match focus {
                Focus::Here => surface.caret,
                Focus::Elsewhere => caret.filter(|&caret| !frame.area.contains(caret)),
            };
        }
        (surface.clip, surface.caret) = (whole, caret);
    }

    /// Whether any of the window is laid out on the screen, even if another covers it.
    pub fn has_room(&self, id: WindowId) -> bool {
        self.window(id).is_some_and(|window| !window.frame.area.is_empty())
    }

    /// The window that is seen at a place, and the part of it.
    pub(super) fn hit(&self, place: ScreenPoint) -> Option<(WindowId, WindowHit)> {
        self.drawn.iter().rev().find_map(|&id| Some((id, self.window(id)?.frame.hit(place)?)))
    }

    /// Whether there is one board and nothing but docked windows, charts and Help, none of them
    /// moved. The board then has no frame, and stays behind the others.
    pub(super) fn is_plain(&self) -> bool {
        let open = || self.stack.iter().filter(|window| window.visibility == Visibility::Open);
        let expanded = || open().filter(|window| !window.is_minimized);
        expanded().filter(|window| window.kind() == WindowKind::Board).count() == 1
            && expanded().all(|window| window.chosen_area.is_none() && !window.kind().is_code())
    }

    pub(super) fn place_windows(&mut self) {
        self.stack.iter_mut().for_each(|window| window.frame = WindowFrame::default());
        let room = self.place_minimized();
        // In order of opening, so that raising a window moves none.
        let mut levels: Vec<usize> = (0..self.stack.len()).collect();
        levels.retain(|&level| {
            self.stack[level].visibility != Visibility::Hidden && !self.stack[level].is_minimized
        });
        levels.sort_by_key(|&level| self.stack[level].id);
        let request = |&level: &usize| TileRequest {
            kind: self.stack[level].kind(),
            is_optional: self.stack[level].visibility == Visibility::IfSpare,
            level,
        };
        let requests: Vec<TileRequest> = levels.iter().map(request).collect();
        let has_code = requests.iter().any(|request| request.kind.is_code());
        let is_plain = self.is_plain();
        let mut floating = Vec::new();
        for (request, tiled) in requests.iter().zip(tile(room, &requests, self.needs)) {
            let has_focus = request.level + 1 == self.stack.len();
            let window = &mut self.stack[request.level];
            let own_area = match window.chosen_area.filter(|_| !request.is_optional) {
                None if request.kind == WindowKind::Help && !has_code => Some(floating_area(room)),
                None if request.kind == WindowKind::Chart => Some(floating_area(room)),
                None if has_focus && tiled.is_empty() => Some(room),
                chosen => chosen.map(|chosen| chosen.clamp(room)),
            };
            floating.extend(own_area.map(|_| window.id));
            window.frame = match own_area {
                Some(area) if window.chosen_area.is_some() || request.kind != WindowKind::Board => {
                    WindowFrame { area, framing: Framing::Full, shows_size_control: true }
                }
                _ => tiled_frame(request.kind, own_area.unwrap_or(tiled), self.area, is_plain),
            };
        }
        self.order_windows(room, &floating, is_plain);
    }

    /// Puts the minimized windows in a row at the bottom, and returns the room that is left.
    fn place_minimized(&mut self) -> Area {
        let mut room = self.area;
        let mut windows: Vec<_> = self.stack.iter_mut().filter(|each| each.is_minimized).collect();
        windows.sort_by_key(|window| window.id);
        let mut row = cut_bottom(&mut room, (!windows.is_empty() && self.area.height > 1).into());
        let width = (row.width / windows.len().max(1) as u16).clamp(2, MINIMIZED_COLUMNS);
        for window in windows {
            let area = cut_left(&mut row, width - 1);
            cut_left(&mut row, 1);
            window.frame = WindowFrame { area, framing: Framing::TitleOnly, ..window.frame };
        }
        room
    }

    /// Fills `drawn`, and gives a zoomed window all of `room`.
    fn order_windows(&mut self, room: Area, floating: &[WindowId], is_plain: bool) {
        let is_floating = |window: &DesktopWindow| floating.contains(&window.id);
        // A zoomed window gives its room back for as long as a tiled one has been raised over it.
        let zoomed = self.stack.iter().rposition(|window| {
            window.visibility == Visibility::Open
                && !window.is_minimized
                && (window.is_zoomed || !is_floating(window))
        });
        let zoomed = zoomed.filter(|&level| self.stack[level].is_zoomed);
        if let Some(window) = zoomed.map(|level| &mut self.stack[level]) {
            window.frame = tiled_frame(window.kind(), room, self.area, is_plain);
            window.frame.shows_size_control = false;
        }
        let mut drawn: Vec<&DesktopWindow> = Vec::new();
        for (level, window) in self.stack.iter().enumerate() {
            let (area, is_tiled) = (window.frame.area, !is_floating(window));
            let is_covered = zoomed.is_some_and(|zoomed| level < zoomed) && !window.is_minimized;
            // A tiled window that is raised stays behind any floating one that it would hide whole.
            let would_hide = |below: &&DesktopWindow| {
                let is_within = area.intersection(below.frame.area) == below.frame.area;
                is_tiled && is_floating(below) && (is_within || is_plain)
            };
            if !area.is_empty() && !is_covered {
                let place = drawn.iter().position(would_hide).unwrap_or(drawn.len());
                let is_hidden = |at| drawn[place..].iter().any(|over| over.frame.area.contains(at));
                // Even so, some of the window in focus must be seen.
                let is_lost = level + 1 == self.stack.len() && area.positions().all(is_hidden);
                drawn.insert(if is_lost { drawn.len() } else { place }, window);
            }
        }
        self.drawn = drawn.into_iter().map(|window| window.id).collect();
    }
}

/// A tiled window does without the parts of its frame that would only take room from its content.
fn tiled_frame(kind: WindowKind, area: Area, desktop: Area, is_plain: bool) -> WindowFrame {
    let rests_on_status = area.bottom() == desktop.bottom();
    let framing = match kind {
        WindowKind::Board if is_plain => Framing::None,
        WindowKind::Board if area.width == desktop.width => Framing::TitleOnly,
        WindowKind::Command if area.height + u16::from(rests_on_status) <= 2 => Framing::None,
        _ if rests_on_status => Framing::OpenBelow,
        _ => Framing::Full,
    };
    WindowFrame { area, framing, shows_size_control: !is_plain }
}

fn floating_area(room: Area) -> Area {
    let width = FLOATING_SIZE.0.min(room.width.max(80) - 2).min(room.width);
    let height = FLOATING_SIZE.1.min(room.height);
    Area::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}
