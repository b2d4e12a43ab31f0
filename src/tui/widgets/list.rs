//! A list that scrolls, with one row chosen.

use super::Scheme;
use crate::theme::Ink;
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, Surface, cut_right, cut_top};
use crate::tui::text::width_of;
use crate::ui_model::{Code, Key};

#[derive(Default)]
pub struct ListBox {
    pub rows: Vec<String>,
    pub chosen: Option<usize>,
    first: usize,
    area: Area,
}

impl ListBox {
    pub fn new(rows: Vec<String>, chosen: Option<usize>) -> Self {
        Self { chosen: chosen.filter(|&chosen| chosen < rows.len()), rows, ..Self::default() }
    }

    /// Says whether the key was one that a list takes.
    pub fn key(&mut self, key: Key) -> bool {
        let page = self.area.height.max(2) as isize - 1;
        match key.code {
            Code::Up => self.step(-1),
            Code::Down => self.step(1),
            Code::PageUp => self.step(-page),
            Code::PageDown => self.step(page),
            Code::Home => self.step(isize::MIN),
            Code::End => self.step(isize::MAX),
            _ => return false,
        }
        true
    }

    /// Whether a row with this text would not fit in the area where the list was last drawn.
    pub fn is_cut(&self, text: &str) -> bool {
        width_of(text) > self.area.width.saturating_sub(2)
    }

    /// Chooses the next row that starts with `letter`.
    pub fn seek(&mut self, letter: char) {
        let from = self.chosen.map_or(0, |chosen| chosen + 1);
        let starts = |index: &usize| {
            self.rows[*index].to_lowercase().starts_with(&letter.to_lowercase().to_string())
        };
        self.chosen = (from..self.rows.len()).chain(0..from).find(starts).or(self.chosen);
    }

    /// Follows the wheel and clicks. Gives the row that was clicked.
    pub fn mouse(&mut self, mouse: Mouse) -> Option<usize> {
        if !self.area.contains(mouse.at) {
            return None;
        }
        let (row, height) = (usize::from(mouse.at.y - self.area.y), usize::from(self.area.height));
        let is_on_bar = self.rows.len() > height && mouse.at.x + 1 == self.area.right();
        match mouse.gesture {
            Gesture::Wheel(turn) => self.step(turn.into()),
            _ if !mouse.is_click() => {}
            _ if is_on_bar => {
                self.step(if row < height / 2 { -(height as isize) } else { height as isize })
            }
            _ if self.first + row < self.rows.len() => {
                self.chosen = Some(self.first + row);
                return self.chosen;
            }
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, surface: &mut Surface, mut area: Area, scheme: Scheme) {
        self.area = area;
        let height = usize::from(area.height);
        let chosen = self.chosen.unwrap_or(self.first);
        self.first = self.first.min(chosen).max((chosen + 1).saturating_sub(height.max(1)));
        self.first = self.first.min(self.rows.len().saturating_sub(height));
        // An underlined field would rule every row.
        let plain = Ink { underline: false, ..scheme.field };
        surface.fill(area, plain);
        if self.rows.len() > height {
            draw_scroll_bar(surface, cut_right(&mut area, 1), chosen, self.rows.len(), plain);
        }
        for (index, text) in self.rows.iter().enumerate().skip(self.first).take(height) {
            let (pointer, ink) =
                if self.chosen == Some(index) { ("►", scheme.selected) } else { (" ", plain) };
            let row = cut_top(&mut area, 1);
            surface.fill(row, ink);
            let rest = surface.write(row, pointer, ink);
            surface.write(rest, text, ink);
        }
    }

    fn step(&mut self, rows: isize) {
        let to = self.chosen.map_or(0, |chosen| chosen.saturating_add_signed(rows));
        self.chosen = self.rows.len().checked_sub(1).map(|last| to.min(last));
    }
}

/// Draws a scroll bar whose thumb is at `position` out of `count`.
pub fn draw_scroll_bar(surface: &mut Surface, bar: Area, position: usize, count: usize, ink: Ink) {
    let track = usize::from(bar.height.saturating_sub(3));
    let thumb = 1 + (position * track / count.saturating_sub(1).max(1)) as u16;
    for row in (0..bar.height).filter(|_| bar.width > 0) {
        let glyph = match row {
            0 => '▲',
            _ if row + 1 == bar.height => '▼',
            _ if row == thumb => '■',
            _ => '░',
        };
        surface.put(bar.x, bar.y + row, glyph, ink);
    }
}
