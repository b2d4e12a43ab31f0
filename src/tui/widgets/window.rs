//! The solid frame of a FoxPro system window, with its title and its close and zoom boxes.

use super::Focus;
use crate::theme::Part;
use crate::tui::surface::{Area, BorderStyle, ScreenPoint, Surface, inset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowHit {
    Close,
    Body,
}

#[derive(Default)]
pub struct WindowFrame {
    /// Whether the window asks for all the room there is.
    pub is_zoomed: bool,
    area: Area,
}

impl WindowFrame {
    /// Draws the frame, and gives its inside.
    pub fn draw(&mut self, surface: &mut Surface, area: Area, title: &str, focus: Focus) -> Area {
        self.area = area;
        let accent =
            surface.ink(if focus == Focus::Here { Part::WindowTitle } else { Part::WindowFrame });
        let inside = surface.frame(area, BorderStyle::SOLID, surface.ink(Part::WindowFrame));
        surface.fill(inside, surface.ink(Part::Window));
        surface.write_centered(inset(area, 2, 0), title, accent);
        if !area.is_empty() {
            surface.put(area.x, area.y, '■', accent);
            surface.put(area.right() - 1, area.y, '≡', accent);
        }
        inside
    }

    pub fn contains(&self, place: ScreenPoint) -> bool {
        self.area.contains(place)
    }

    /// Takes a click. `None` if it missed the window.
    pub fn click(&mut self, place: ScreenPoint) -> Option<WindowHit> {
        let is_on_title = place.y == self.area.y;
        self.contains(place).then(|| {
            self.is_zoomed ^= is_on_title && place.x + 1 == self.area.right();
            if is_on_title && place.x == self.area.x { WindowHit::Close } else { WindowHit::Body }
        })
    }
}
