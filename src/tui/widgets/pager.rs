//! Text to read, wrapped to its area and scrolled. A line that starts with `# ` is a heading.

use super::Scheme;
use super::list::draw_scroll_bar;
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, Surface, cut_right, cut_top};
use crate::tui::text::wrap;
use crate::ui_model::{Code, Key};

#[derive(Default)]
pub struct Pager {
    text: String,
    first: usize,
    area: Area,
}

impl Pager {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The rows that the text needs in `width` columns.
    pub fn height(&self, width: u16) -> u16 {
        if self.text.is_empty() {
            0
        } else {
            self.lines(width).len().try_into().unwrap_or(u16::MAX)
        }
    }

    /// Says whether the key was one that scrolls.
    pub fn key(&mut self, key: Key) -> bool {
        let page = self.area.height.max(2) as isize - 1;
        let rows = match key.code {
            Code::Up => -1,
            Code::Down => 1,
            Code::PageUp => -page,
            Code::PageDown | Code::Char(' ') => page,
            Code::Home => isize::MIN,
            Code::End => isize::MAX,
            _ => return false,
        };
        self.first = self.first.saturating_add_signed(rows);
        true
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        let is_on_bar = mouse.at.x + 1 == self.area.right();
        match mouse.gesture {
            _ if !self.area.contains(mouse.at) => {}
            Gesture::Wheel(turn) => {
                self.first = self.first.saturating_add_signed(isize::from(turn) * 3)
            }
            _ if mouse.is_click() && is_on_bar => {
                let is_above = mouse.at.y < self.area.y + self.area.height / 2;
                self.key(Key::plain(if is_above { Code::PageUp } else { Code::PageDown }));
            }
            _ => {}
        }
    }

    pub fn draw(&mut self, surface: &mut Surface, mut area: Area, scheme: Scheme) {
        self.area = area;
        let mut lines = self.lines(area.width);
        if lines.len() > area.height.into() {
            let bar = cut_right(&mut area, 1);
            lines = self.lines(area.width.saturating_sub(1));
            let last = lines.len().saturating_sub(area.height.into());
            draw_scroll_bar(surface, bar, self.first.min(last), last + 1, scheme.text);
        }
        self.first = self.first.min(lines.len().saturating_sub(area.height.into()));
        for (line, is_heading) in lines.iter().skip(self.first).take(area.height.into()) {
            let ink =
                if *is_heading { surface.hot(scheme.accent, scheme.text) } else { scheme.text };
            surface.write(cut_top(&mut area, 1), line, ink);
        }
    }

    fn lines(&self, width: u16) -> Vec<(String, bool)> {
        let wrapped = self.text.lines().flat_map(|paragraph| {
            let heading = paragraph.strip_prefix("# ");
            wrap(heading.unwrap_or(paragraph), width)
                .into_iter()
                .map(move |line| (line, heading.is_some()))
        });
        wrapped.collect()
    }
}
