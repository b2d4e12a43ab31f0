//! Draws an editor: line numbers, text and scroll bar, and below them the problem, the bar and
//! the line of messages.

use super::TextEditor;
use super::bar::BarPurpose;
use super::brackets::pair_at;
use super::completion::describe;
use super::glyphs::{column_at, draw_line};
use super::highlight::Language;
use super::movement::word_around;
use super::position::TextPoint;
use super::search::matches_in;
use super::words::call_at;
use crate::theme::Part;
use crate::tui::surface::{Area, Surface, cut_bottom, cut_left, cut_right, cut_top, inset};
use crate::tui::text::{width_of, wrap};
use crate::tui::widgets::{Focus, draw_scroll_bar};

/// A narrower editor has no line numbers and no scroll bar.
const MIN_WIDTH_FOR_MARGINS: u16 = 12;
/// A lower editor has no line of messages.
const MIN_HEIGHT_FOR_MESSAGES: u16 = 4;
const MAX_PROBLEM_ROWS: u16 = 6;

impl TextEditor {
    pub fn draw(&mut self, surface: &mut Surface, mut area: Area, focus: Focus) {
        surface.fill(area, surface.ink(Part::Code));
        if area.height >= MIN_HEIGHT_FOR_MESSAGES {
            self.draw_message(surface, cut_bottom(&mut area, 1), focus);
        }
        let remark = if self.bar.is_some() { self.bar_remark() } else { String::new() };
        if let Some(bar) = &mut self.bar {
            bar.draw(surface, cut_bottom(&mut area, bar.height()), &remark, focus);
        }
        self.draw_problem(surface, &mut area);
        self.lay_out(area);
        self.draw_lines(surface, focus);
        let positions = self.view.last_top(self.buffer.lines().count()) + 1;
        let ink = surface.ink(Part::CodeMargin);
        draw_scroll_bar(surface, self.view.scroll_bar, self.view.top, positions, ink);

        let cursor = self.buffer.cursor();
        let line = self.buffer.lines().line(cursor.line);
        let place_of = |column: usize| self.view.place_of(cursor.line, column);
        if focus == Focus::Here && self.bar.is_none() {
            surface.caret = place_of(column_at(&line, cursor.byte));
        }
        if let Some(completion) = &mut self.completion {
            completion.area = Area::default();
            let start = column_at(&line, word_around(&line, cursor.byte).start);
            if let Some(word) = place_of(start.max(self.view.left)).filter(|_| focus == Focus::Here)
            {
                completion.draw(surface, area, word);
            }
        }
    }

    /// Divides `area` among the margin, the text and the scroll bar, and scrolls as needed.
    fn lay_out(&mut self, mut area: Area) {
        let (lines, cursor, view) = (self.buffer.lines(), self.buffer.cursor(), &mut self.view);
        let has_margins = u16::from(area.width >= MIN_WIDTH_FOR_MARGINS);
        let digits = lines.count().max(10).ilog10() as u16 + 1;
        view.margin = cut_left(&mut area, (digits + 1) * has_margins);
        view.scroll_bar = cut_right(&mut area, has_margins);
        let column = column_at(&lines.line(cursor.line), cursor.byte);
        // A cursor that is in view stays so when the room changes.
        view.follows_cursor |= view.text != area && view.place_of(cursor.line, column).is_some();
        view.text = area;
        if !area.is_empty() && std::mem::take(&mut view.follows_cursor) {
            view.reveal(cursor.line, column);
        }
        view.scroll(0, lines.count());
    }

    fn draw_lines(&self, surface: &mut Surface, focus: Focus) {
        let (lines, cursor) = (self.buffer.lines(), self.buffer.cursor());
        let shown = self.view.lines(lines.count());
        let marks_pair = focus == Focus::Here && shown.contains(&cursor.line);
        let pair = marks_pair.then(|| pair_at(lines, cursor, shown.clone())).flatten();
        let (mut margin, mut rows) = (self.view.margin, self.view.text);
        surface.fill(margin, surface.ink(Part::CodeMargin));
        for line in shown {
            let (part, mark) = match lines.mark {
                Some(problem) if problem.line == line => (Part::CodeProblem, '►'),
                _ if line == cursor.line => (Part::Code, ' '),
                _ => (Part::CodeMargin, ' '),
            };
            let digits = usize::from(margin.width.saturating_sub(1));
            let number = format!("{:>digits$}{mark}", line + 1);
            surface.write(cut_top(&mut margin, 1), &number, surface.ink(part));
            self.draw_text(surface, cut_top(&mut rows, 1), line, pair);
        }
    }

    fn draw_text(
        &self,
        surface: &mut Surface,
        row: Area,
        line: usize,
        pair: Option<[TextPoint; 2]>,
    ) {
        let (lines, selected) = (self.buffer.lines(), self.buffer.selection().range());
        let (text, spans) = (lines.line(line), lines.spans(line));
        let searches = self.bar.as_ref().is_some_and(|bar| bar.purpose != BarPurpose::GoToLine);
        let wanted = if searches || self.shows_matches { self.search.wanted() } else { "" };
        let matches = matches_in(&text, wanted);
        let problem = lines.mark.filter(|mark| mark.line == line);
        let problem = problem.map(|at| at.byte..word_around(&text, at.byte).end.max(at.byte + 1));
        let part_at = |byte: usize| {
            let point = TextPoint::new(line, byte);
            let found = matches.get(matches.partition_point(|found| found.end <= byte));
            if selected.contains(&point) {
                Part::CodeSelected
            } else if problem.as_ref().is_some_and(|bytes| bytes.contains(&byte)) {
                Part::CodeProblem
            } else if found.is_some_and(|found| found.contains(&byte))
                || pair.is_some_and(|pair| pair.contains(&point))
            {
                Part::CodeMatch
            } else {
                let span = spans.get(spans.partition_point(|span| span.bytes.end <= byte));
                span.map_or(Part::Code, |span| span.part)
            }
        };
        // The space stands for the line end, which can be selected or be the place of a problem.
        let theme = surface.theme;
        draw_line(surface, row, &format!("{text} "), self.view.left, |byte| {
            theme.ink(part_at(byte))
        });
    }

    /// The problem's message, wrapped for an editor of this width.
    pub(super) fn problem_rows(&self, width: u16) -> Vec<String> {
        self.buffer.lines().mark.map_or(Vec::new(), |mark| {
            let message = format!("Line {}: {}", mark.line + 1, self.problem_message);
            wrap(&message, width.saturating_sub(2))
        })
    }

    /// Takes rows for the problem's message from the bottom of `area`.
    fn draw_problem(&mut self, surface: &mut Surface, area: &mut Area) {
        let rows = self.problem_rows(area.width);
        let height = rows.len().min(MAX_PROBLEM_ROWS.min(area.height / 2).into());
        self.problem_area = cut_bottom(area, height as u16);
        let (mut room, ink) = (inset(self.problem_area, 1, 0), surface.ink(Part::CodeProblem));
        surface.fill(self.problem_area, ink);
        for row in &rows[..height] {
            surface.write(cut_top(&mut room, 1), row, ink);
        }
    }

    /// Draws the last message or else a signature, and the cursor's line and column.
    fn draw_message(&self, surface: &mut Surface, row: Area, focus: Focus) {
        let (lines, cursor) = (self.buffer.lines(), self.buffer.cursor());
        let is_in_code = lines.language() == Language::Rhai && focus == Focus::Here;
        let message = match (&self.message, &self.completion) {
            (Some(message), _) => Some(message.clone()),
            (_, Some(completion)) => completion.chosen().map(describe),
            _ if is_in_code => call_at(lines, cursor, &self.vocabulary).as_ref().map(describe),
            _ => None,
        };
        let mut row = inset(row, 1, 0);
        match message {
            Some(message) => drop(surface.write(row, &message, surface.ink(Part::CodeFunction))),
            None => {
                let (line, column) = self.cursor();
                let place = format!("{line}:{column}");
                surface.write(
                    cut_right(&mut row, width_of(&place)),
                    &place,
                    surface.ink(Part::CodeMargin),
                );
            }
        }
    }
}
