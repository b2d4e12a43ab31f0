//! What the mouse does in an editor: placing the cursor, selecting and scrolling.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::TextEditor;
use super::glyphs::byte_at;
use super::movement::{self, Stride, word_around};
use super::position::{TextPoint, TextSelection, on_line};
use crate::tui::input::{Button, Gesture, Mouse};
use crate::tui::surface::ScreenPoint;

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const WHEEL_LINES: isize = 3;

/// What one click, two and three select.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SelectionUnit {
    Character,
    Word,
    Line,
}

#[derive(Clone, Copy)]
enum EditorDrag {
    Selecting(SelectionUnit, TextPoint),
    Scrolling,
}

#[derive(Default)]
pub struct PointerState {
    drag: Option<EditorDrag>,
    last_click: Option<(Instant, ScreenPoint, SelectionUnit)>,
}

impl PointerState {
    /// Ends a drag, whose starting place a change to the text could leave outside it.
    pub fn release(&mut self) {
        self.drag = None;
    }
}

impl TextEditor {
    pub fn mouse(&mut self, mouse: Mouse) {
        if let Some(completion) = &mut self.completion
            && completion.area.contains(mouse.at)
            && self.pointer.drag.is_none()
        {
            if completion.list.mouse(mouse).is_some() {
                self.accept_completion();
            }
            return;
        }
        match (mouse.gesture, self.pointer.drag) {
            (Gesture::Wheel(turn), _) => {
                self.view.scroll(isize::from(turn) * WHEEL_LINES, self.buffer.lines().count());
                self.completion = None;
            }
            (Gesture::Press(Button::Left), _) => self.press(mouse.at),
            (Gesture::Drag(Button::Left), Some(EditorDrag::Selecting(unit, origin))) => {
                self.select_between(origin, mouse.at, unit)
            }
            (Gesture::Drag(Button::Left), Some(EditorDrag::Scrolling)) => self.drag_thumb(mouse.at),
            (Gesture::Release, _) => self.pointer.release(),
            _ => {}
        }
    }

    fn press(&mut self, place: ScreenPoint) {
        self.completion = None;
        if self.view.scroll_bar.contains(place) {
            return self.press_scroll_bar(place);
        }
        self.begin_input();
        if self.view.text.contains(place) || self.view.margin.contains(place) {
            let last = self.pointer.last_click;
            let last =
                last.filter(|(when, at, _)| *at == place && when.elapsed() < DOUBLE_CLICK_TIME);
            let unit = match last {
                _ if self.view.margin.contains(place) => SelectionUnit::Line,
                Some((.., SelectionUnit::Character)) => SelectionUnit::Word,
                Some((.., SelectionUnit::Word)) => SelectionUnit::Line,
                _ => SelectionUnit::Character,
            };
            let origin = self.point_under(place);
            self.bar = None;
            self.pointer.last_click = Some((Instant::now(), place, unit));
            self.pointer.drag = Some(EditorDrag::Selecting(unit, origin));
            self.select_between(origin, place, unit);
        } else if let Some(event) = self.bar.as_mut().and_then(|bar| bar.click(place)) {
            self.follow_bar(event);
        } else if self.problem_area.contains(place) {
            self.go_to_problem();
        }
    }

    fn press_scroll_bar(&mut self, place: ScreenPoint) {
        let (bar, count) = (self.view.scroll_bar, self.buffer.lines().count());
        if place.y == bar.y || place.y + 1 == bar.bottom() {
            self.view.scroll(if place.y == bar.y { -1 } else { 1 }, count);
        } else {
            self.pointer.drag = Some(EditorDrag::Scrolling);
            self.drag_thumb(place);
        }
    }

    fn drag_thumb(&mut self, place: ScreenPoint) {
        let bar = self.view.scroll_bar;
        let track = usize::from(bar.height.saturating_sub(3).max(1));
        let row = usize::from(place.y.saturating_sub(bar.y + 1)).min(track);
        self.view.top = (row * self.view.last_top(self.buffer.lines().count())).div_ceil(track);
    }

    /// Selects whole units from `origin` to the pointer. Beyond an edge, the text scrolls.
    fn select_between(&mut self, origin: TextPoint, place: ScreenPoint, unit: SelectionUnit) {
        let (from, to) = (self.unit_at(origin, unit), self.unit_at(self.point_under(place), unit));
        self.buffer.select(match to.start < from.start {
            true => TextSelection { anchor: from.end, cursor: to.start },
            false => TextSelection { anchor: from.start, cursor: to.end },
        });
        self.view.follows_cursor =
            unit == SelectionUnit::Character || !self.view.text.contains(place);
    }

    fn unit_at(&self, point: TextPoint, unit: SelectionUnit) -> Range<TextPoint> {
        let (lines, line) = (self.buffer.lines(), point.line);
        match unit {
            SelectionUnit::Character => point..point,
            SelectionUnit::Word => on_line(line, word_around(&lines.line(line), point.byte)),
            SelectionUnit::Line => {
                TextPoint::new(line, 0)
                    ..movement::after(lines, lines.end_of(line), Stride::Character)
            }
        }
    }

    fn point_under(&self, place: ScreenPoint) -> TextPoint {
        let (lines, (line, column)) = (self.buffer.lines(), self.view.line_and_column_at(place));
        TextPoint::new(line, byte_at(&lines.line(line), column)).min(lines.whole().end)
    }
}
