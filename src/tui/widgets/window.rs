//! The solid frame of a FoxPro system window, with its title and its close, zoom and size controls.

use super::Focus;
use crate::theme::Part;
use crate::tui::surface::{Area, BorderStyle, ScreenPoint, Surface, cut_top, inset};

/// The part of a window that is under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowHit {
    Close,
    Zoom,
    Size,
    Title,
    Border,
    Inside,
}

/// How much of a frame a window has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    None,
    TitleOnly,
    /// For a window that rests on the status line, which serves as its bottom edge.
    OpenBelow,
    Full,
}

/// Where a window is, and how it is framed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowFrame {
    pub area: Area,
    pub framing: Framing,
    /// Whether the bottom right corner shows that it can be dragged.
    pub shows_size_control: bool,
}

impl WindowFrame {
    pub fn inside(&self) -> Area {
        let mut below_title = self.area;
        cut_top(&mut below_title, 1);
        match self.framing {
            Framing::None => self.area,
            Framing::TitleOnly => below_title,
            Framing::OpenBelow => inset(below_title, 1, 0),
            Framing::Full => inset(self.area, 1, 1),
        }
    }

    /// Draws the frame, and clears its inside.
    pub fn draw(&self, surface: &mut Surface, title: &str, focus: Focus) {
        let area = self.area;
        if area.is_empty() {
            return;
        }
        surface.erase_wide_characters_before(area);
        if self.framing != Framing::None {
            let accent = if focus == Focus::Here { Part::WindowTitle } else { Part::WindowFrame };
            let accent = surface.ink(accent);
            surface.frame(area, BorderStyle::SOLID, surface.ink(Part::WindowFrame));
            surface.write_centered(inset(area, 2, 0), title, accent);
            if let Some(corner) = self.size_control().filter(|_| self.shows_size_control) {
                surface.put(corner.x, corner.y, '·', accent);
            }
            surface.put(area.x, area.y, '■', accent);
            surface.put(area.right() - 1, area.y, '≡', accent);
        }
        surface.fill(self.inside(), surface.ink(Part::Window));
    }

    /// `None` if the place is outside the window.
    pub fn hit(&self, place: ScreenPoint) -> Option<WindowHit> {
        let is_on_title = place.y == self.area.y;
        self.area.contains(place).then(|| match () {
            _ if self.inside().contains(place) => WindowHit::Inside,
            _ if is_on_title && place.x == self.area.x => WindowHit::Close,
            _ if is_on_title && place.x + 1 == self.area.right() => WindowHit::Zoom,
            _ if is_on_title => WindowHit::Title,
            _ if self.size_control() == Some(place) => WindowHit::Size,
            _ => WindowHit::Border,
        })
    }

    fn size_control(&self) -> Option<ScreenPoint> {
        let has_sides = matches!(self.framing, Framing::OpenBelow | Framing::Full);
        (has_sides && self.area.height > 1 && !self.area.is_empty())
            .then(|| ScreenPoint::new(self.area.right() - 1, self.area.bottom() - 1))
    }
}
