//! Hangs a pattern from the cursor, and drops it on the board.

use crate::game::Action;
use crate::pattern::{Cells, Format, Point, Reader, Rect};
use crate::script::embedding::error::{ScriptError, ScriptResult};
use crate::script::runtime::Runtime;
use crate::session::{self, Stamp};

const TOO_FAR: &str = "the pattern lies beyond 64-bit coordinates";

impl Runtime {
    /// Makes a stamp of text that was pasted into the terminal.
    pub fn paste(&self, text: &str) -> Result<(), ScriptError> {
        self.enter(|| self.stamp_text(text))
    }

    /// Hangs cells from the cursor by their top left corner.
    pub(in crate::script) fn hang_stamp(&self, cells: &Cells) -> ScriptResult {
        self.hang(Stamp { cells: cells.moved_to(Point::ORIGIN).ok_or(TOO_FAR)?, source: None });
        Ok(())
    }

    /// Replaces the stamp with cells whose origin is its top left corner, so that a phase which
    /// has another corner stays on the same lane.
    pub(in crate::script) fn change_stamp(&self, cells: &Cells) -> ScriptResult {
        let Some(old) = self.view_state(|view_state| view_state.stamp.clone()) else {
            return self.hang_stamp(cells);
        };
        let cells = old.cells.rect().and_then(|Rect { min, .. }| cells.shifted(min.x, min.y));
        self.hang(Stamp { cells: cells.ok_or(TOO_FAR)?, ..old });
        Ok(())
    }

    fn hang(&self, stamp: Stamp) {
        self.view_state(|view_state| {
            // Its far corner comes into view, as far as the cursor can stay there too.
            let area = stamp.cells.rect().filter(|_| view_state.board.size().is_none());
            if let Some(Rect { max, .. }) = area {
                let cursor = view_state.cursor;
                view_state.go_to(cursor.offset(max.x, max.y));
                view_state.go_to(cursor);
            }
            view_state.stamp = (!stamp.cells.is_empty()).then_some(stamp);
            view_state.selection = None;
        });
    }

    /// If the stamp does not fit at `corner`, it goes on hanging and nothing changes.
    pub(in crate::script) fn drop_stamp(&self, corner: Point) -> ScriptResult {
        let Some(stamp) = self.view_state(|view_state| view_state.stamp.clone()) else {
            return Ok(());
        };
        let cells = stamp
            .cells
            .shifted(corner.x, corner.y)
            .ok_or("the pattern would lie beyond 64-bit coordinates")?;
        match stamp.source {
            Some(source) => self.replace_area(source, cells)?,
            None => self.apply(Action::Place(cells))?,
        }
        self.view_state(|view_state| {
            (view_state.stamp, view_state.last_stamp) = (None, Some(stamp.cells))
        });
        Ok(())
    }

    /// Clears an area and places some cells, or does neither.
    pub(in crate::script) fn replace_area(&self, area: Rect, cells: Cells) -> ScriptResult {
        let place = Action::Place(cells);
        place.apply(&mut self.game()?.position().clone())?;
        self.apply(Action::Clear(Some(area)))?;
        self.apply(place)
    }

    pub(in crate::script) fn stamp_text(&self, text: &str) -> ScriptResult {
        let opened =
            self.waiting(|| session::open_bytes(text.as_bytes(), "line", &Reader::new(self)));
        // In a .DAT any text is a pattern, so only one that draws with a single character counts.
        let is_drawing = || {
            let mut marks = text
                .lines()
                .filter(|line| !line.starts_with('*'))
                .flat_map(str::chars)
                .filter(|mark| !mark.is_whitespace());
            marks.next().is_some_and(|first| marks.all(|mark| mark == first))
        };
        let opened = match opened {
            Ok(opened) if opened.kind.format() != Some(Format::Dat) || is_drawing() => opened,
            Err(error) if text.contains('$') && text.contains('!') => {
                self.host().say(&format!(
                    "The pasted text is not a pattern: {}",
                    error.to_string().replacen("line:", "line ", 1)
                ));
                return Ok(());
            }
            _ => {
                self.host().say(
                    "The pasted text is not a pattern. Paste RLE, or a picture drawn with . and O",
                );
                return Ok(());
            }
        };
        let (pasted, rule) = (&opened.session.present, self.game()?.rule().clone());
        self.hang_stamp(&pasted.cells)?;
        let cells = pasted.cells.population();
        self.host().say(&match u8::try_from(&cells) {
            Ok(0) => "The pasted pattern has no live cells".into(),
            Ok(1) => "Pasted 1 cell: Enter or a click drops it".into(),
            _ => format!("Pasted {cells} cells: Enter or a click drops them"),
        });
        if opened.names_rule && !pasted.rule.has_same_definition(&rule) {
            self.host()
                .warn(&format!("They were made for {}, and the rule here is {rule}", pasted.rule));
        }
        opened.warnings.iter().for_each(|warning| self.host().warn(warning));
        Ok(())
    }
}
