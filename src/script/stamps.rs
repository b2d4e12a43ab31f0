//! Hangs a pattern from the cursor, and drops it on the board.

use super::error::{Outcome, ScriptError};
use super::runtime::Runtime;
use crate::game::Action;
use crate::pattern::{Cells, Format, Point, Reader, Rect};
use crate::session::{self, Stamp};

impl Runtime {
    /// Makes a stamp of text that was pasted into the terminal.
    pub fn paste(&self, text: &str) -> Result<(), ScriptError> {
        self.enter(|| self.stamp_text(text))
    }

    pub(super) fn hang_stamp(&self, cells: &Cells) -> Outcome {
        let cells =
            cells.moved_to(Point::ORIGIN).ok_or("the pattern lies beyond 64-bit coordinates")?;
        self.look(|look| {
            // Its far corner comes into view, as far as the cursor can stay there too.
            if let Some(Rect { max, .. }) = cells.rect().filter(|_| look.board.size().is_none()) {
                let cursor = look.cursor;
                look.go_to(cursor.offset(max.x, max.y));
                look.go_to(cursor);
            }
            look.stamp = (!cells.is_empty()).then_some(Stamp { cells, source: None });
            look.selection = None;
        });
        Ok(())
    }

    /// If the stamp does not fit at `corner`, it goes on hanging and nothing changes.
    pub(super) fn drop_stamp(&self, corner: Point) -> Outcome {
        let Some(stamp) = self.look(|look| look.stamp.clone()) else { return Ok(()) };
        let cells = stamp
            .cells
            .shifted(corner.x, corner.y)
            .ok_or("the pattern would lie beyond 64-bit coordinates")?;
        match stamp.source {
            Some(source) => self.replace_area(source, cells)?,
            None => self.apply(Action::Place(cells))?,
        }
        self.look(|look| (look.stamp, look.last_stamp) = (None, Some(stamp.cells)));
        Ok(())
    }

    /// Clears an area and places some cells, or does neither.
    pub(super) fn replace_area(&self, area: Rect, cells: Cells) -> Outcome {
        let place = Action::Place(cells);
        place.apply(&mut self.game()?.position().clone())?;
        self.apply(Action::Clear(Some(area)))?;
        self.apply(place)
    }

    pub(super) fn stamp_text(&self, text: &str) -> Outcome {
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
        if opened.names_rule && pasted.rule.family() != rule.family() {
            self.host()
                .warn(&format!("They were made for {}, and the rule here is {rule}", pasted.rule));
        }
        opened.warnings.iter().for_each(|warning| self.host().warn(warning));
        Ok(())
    }
}
