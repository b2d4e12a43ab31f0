//! Which part of a text is in view, and where on the screen it was last drawn.

use std::ops::Range;

use crate::tui::surface::{Area, ScreenPoint};

#[derive(Default)]
pub struct TextView {
    /// The first line shown.
    pub top: usize,
    /// The columns hidden at the left.
    pub left: usize,
    /// Whether the next frame is to bring the cursor into view.
    pub follows_cursor: bool,
    pub text: Area,
    /// The line numbers.
    pub margin: Area,
    pub scroll_bar: Area,
}

impl TextView {
    pub fn height(&self) -> usize {
        self.text.height.into()
    }

    /// The lines that Page Down moves by.
    pub fn page(&self) -> isize {
        self.height().max(2) as isize - 1
    }

    /// The lines in view, of a text that has `count`.
    pub fn lines(&self, count: usize) -> Range<usize> {
        self.top..(self.top + self.height()).min(count)
    }

    /// The first line shown when the last of `count` is at the bottom.
    pub fn last_top(&self, count: usize) -> usize {
        count.saturating_sub(self.height().max(1))
    }

    pub fn scroll(&mut self, distance: isize, count: usize) {
        self.top = self.top.saturating_add_signed(distance).min(self.last_top(count));
    }

    /// Scrolls a place into view. A line that is far away comes to the middle.
    pub fn reveal(&mut self, line: usize, column: usize) {
        let (height, width) = (self.height().max(1), usize::from(self.text.width.max(1)));
        let nearest = self.top.clamp((line + 1).saturating_sub(height), line);
        let is_far = nearest.abs_diff(self.top) > height / 2;
        self.top = if is_far { line.saturating_sub(height / 2) } else { nearest };
        if column < self.left || column >= self.left + width {
            self.left = if column < width { 0 } else { column - width * 2 / 3 };
        }
    }

    /// Where a place is on the screen, if it is in view.
    pub fn place_of(&self, line: usize, column: usize) -> Option<ScreenPoint> {
        let (x, y) = (column.checked_sub(self.left)?, line.checked_sub(self.top)?);
        (x < self.text.width.into() && y < self.height())
            .then(|| ScreenPoint::new(self.text.x + x as u16, self.text.y + y as u16))
    }

    /// The line and the column at a place on the screen, which may be beyond the text's edges.
    pub fn line_and_column_at(&self, place: ScreenPoint) -> (usize, usize) {
        let along = |first: usize, at: u16, edge: u16| {
            (first + usize::from(at)).saturating_sub(edge.into())
        };
        (along(self.top, place.y, self.text.y), along(self.left, place.x, self.text.x))
    }
}
