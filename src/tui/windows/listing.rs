//! A script's numbered lines in color, with its breakpoints and a cursor, for the Trace window.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::script::TracedSource;
use crate::theme::Part;
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_left, cut_right, cut_top};
use crate::tui::text_editor::{SyntaxState, draw_line, highlight};
use crate::tui::widgets::{Focus, draw_scroll_bar};
use crate::ui_model::{Code, Key};

/// The lines that are kept in view above and below the cursor.
const CONTEXT_LINES: usize = 2;
const WHEEL_LINES: isize = 3;
const SIDEWAYS_COLUMNS: usize = 8;

#[derive(Default)]
pub struct SourceListing {
    source: Option<Arc<TracedSource>>,
    /// The comments and strings that are open at the start of each line, as far as was needed.
    states: Vec<SyntaxState>,
    line_count: usize,
    /// These count from 0.
    cursor: usize,
    first: usize,
    hidden_columns: usize,
    follows_cursor: bool,
    area: Area,
}

impl SourceListing {
    pub fn set_source(&mut self, source: Option<Arc<TracedSource>>) {
        if source.as_ref().map(Arc::as_ptr) != self.source.as_ref().map(Arc::as_ptr) {
            let line_count = source.as_ref().map_or(0, |it| it.text.trim_end().lines().count());
            *self = Self {
                source,
                line_count,
                states: vec![SyntaxState::default()],
                ..Self::default()
            };
        }
    }

    /// The line that the cursor is on, from 1.
    pub fn cursor(&self) -> usize {
        self.cursor + 1
    }

    pub fn go_to(&mut self, line: usize) {
        self.cursor = line.min(self.line_count).saturating_sub(1);
        self.follows_cursor = true;
    }

    /// Says whether the key was one that moves within the text.
    pub fn key(&mut self, key: Key) -> bool {
        let (line, page) = (self.cursor(), usize::from(self.area.height.max(2)) - 1);
        match key.code {
            _ if key != Key::plain(key.code) => return false,
            Code::Up => self.go_to(line - 1),
            Code::Down => self.go_to(line + 1),
            Code::PageUp => self.go_to(line.saturating_sub(page)),
            Code::PageDown => self.go_to(line + page),
            Code::Home => self.go_to(1),
            Code::End => self.go_to(usize::MAX),
            Code::Left => {
                self.hidden_columns = self.hidden_columns.saturating_sub(SIDEWAYS_COLUMNS)
            }
            Code::Right => self.hidden_columns += SIDEWAYS_COLUMNS,
            _ => return false,
        }
        true
    }

    /// Follows the wheel and the scroll bar. Returns true for a click on a line, which moves the cursor.
    pub fn mouse(&mut self, mouse: Mouse) -> bool {
        let height = usize::from(self.area.height);
        let row = usize::from(mouse.at.y.saturating_sub(self.area.y));
        let is_on_bar = self.line_count > height && mouse.at.x + 1 == self.area.right();
        let lines = match mouse.gesture {
            Gesture::Wheel(turn) => WHEEL_LINES * isize::from(turn),
            _ if !mouse.is_click() || !self.area.contains(mouse.at) => 0,
            _ if is_on_bar => height as isize * if row < height / 2 { -1 } else { 1 },
            _ if self.first + row < self.line_count => {
                self.cursor = self.first + row;
                return true;
            }
            _ => 0,
        };
        self.first = self.first.saturating_add_signed(lines);
        false
    }

    /// `present` is the line to mark, from 1, and the part whose ink it takes.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        mut area: Area,
        present: Option<(usize, Part)>,
        breakpoints: &BTreeSet<usize>,
        focus: Focus,
    ) {
        self.area = area;
        self.scroll();
        let (margin_ink, height) = (surface.ink(Part::CodeMargin), usize::from(area.height));
        surface.fill(area, surface.ink(Part::Code));
        if self.line_count > height {
            let (bar, positions) = (cut_right(&mut area, 1), self.line_count - height + 1);
            draw_scroll_bar(surface, bar, self.first, positions, margin_ink);
        }
        let Some(source) = self.source.clone() else { return };
        let digits = self.line_count.to_string().len();
        let skipped = self.first.min(self.states.len() - 1);
        let lines = source.text.lines().enumerate().take(self.line_count.min(self.first + height));
        for (index, text) in lines.skip(skipped) {
            let mut state = self.states[index].clone();
            let spans = highlight(text, &mut state);
            self.states.extend((index + 1 == self.states.len()).then_some(state));
            if index < self.first {
                continue;
            }
            let (number, mut row) = (index + 1, cut_top(&mut area, 1));
            let mark = present.filter(|(line, _)| *line == number).map(|it| surface.ink(it.1));
            let dot = cut_left(&mut row, 1);
            if breakpoints.contains(&number) {
                surface.write(dot, "●", surface.ink(Part::CodeProblem));
            }
            if index == self.cursor && focus == Focus::Here {
                surface.caret = Some(ScreenPoint::new(dot.x, dot.y));
            }
            mark.into_iter().for_each(|ink| surface.fill(row, ink));
            let label = format!("{number:>digits$}{}", if mark.is_some() { '►' } else { ' ' });
            let cursor_ink = (index == self.cursor).then(|| surface.ink(Part::CodeKeyword));
            let row = surface.write(row, &label, mark.or(cursor_ink).unwrap_or(margin_ink));
            let inks: Vec<_> =
                spans.iter().map(|it| mark.unwrap_or(surface.ink(it.part))).collect();
            let ink_at = |byte| inks.get(spans.partition_point(|span| span.bytes.end <= byte));
            draw_line(surface, row, text, self.hidden_columns, |byte| {
                ink_at(byte).copied().unwrap_or(margin_ink)
            });
        }
    }

    /// Brings the cursor into view if it has moved, and keeps the view within the text.
    fn scroll(&mut self) {
        let height = usize::from(self.area.height);
        if height > 0 && std::mem::take(&mut self.follows_cursor) {
            let context = CONTEXT_LINES.min((height - 1) / 2);
            let lowest = (self.cursor + context + 1).saturating_sub(height);
            self.first = self.first.max(lowest).min(self.cursor.saturating_sub(context));
        }
        self.first = self.first.min(self.line_count.saturating_sub(height));
    }
}
