//! The parts that dialogs and windows are made of. Each remembers where it was last drawn, so
//! that it can answer the mouse.

mod buttons;
mod field;
mod list;
mod page_reader;
mod pager;
mod window;

pub use buttons::Buttons;
pub use field::{TextField, cut_paste_notice};
pub use list::{ListBox, draw_scroll_bar};
pub use page_reader::PageReader;
pub use pager::Pager;
pub use window::{Framing, WindowFrame, WindowHit};

use super::surface::{Area, BorderStyle, Surface, inset};
use crate::theme::{Ink, Part};

/// The inks of one kind of dialog or window.
#[derive(Clone, Copy)]
pub struct Scheme {
    pub text: Ink,
    pub field: Ink,
    pub selected: Ink,
    /// The part whose color marks a hot key or a heading.
    pub accent: Part,
}

impl Scheme {
    /// Draws a dialog's double frame, and gives the room within its margins.
    pub fn draw_box(self, surface: &mut Surface, area: Area, title: &str) -> Area {
        let inside = surface.float(area, BorderStyle::DOUBLE, self.text);
        if !title.is_empty() {
            let ink = surface.hot(self.accent, self.text);
            surface.write_centered(inset(area, 1, 0), &format!(" {title} "), ink);
        }
        inset(inside, 1, 0)
    }

    pub fn dialog(surface: &Surface) -> Self {
        Self::of(surface, [Part::Dialog, Part::DialogField, Part::DialogSelected, Part::DialogKey])
    }

    pub fn alert(surface: &Surface) -> Self {
        Self::of(surface, [Part::Alert, Part::DialogField, Part::AlertSelected, Part::MenuKey])
    }

    pub fn window(surface: &Surface) -> Self {
        Self::of(surface, [Part::Window, Part::Window, Part::WindowSelected, Part::WindowAccent])
    }

    fn of(surface: &Surface, [text, field, selected, accent]: [Part; 4]) -> Self {
        Self {
            text: surface.ink(text),
            field: surface.ink(field),
            selected: surface.ink(selected),
            accent,
        }
    }
}

/// Whether a widget takes the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Here,
    Elsewhere,
}

impl Focus {
    pub fn when(condition: bool) -> Focus {
        if condition { Focus::Here } else { Focus::Elsewhere }
    }
}

/// The index after `index` among `count`, or the one before, going round at the ends.
pub fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count.max(1) as isize) as usize
}
