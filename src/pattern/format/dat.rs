//! The FoxPro program's .DAT: a picture in which a space is dead, under `*` comments.

use unicode_width::UnicodeWidthChar;

use super::dat_prose::{DatLine, Prose};
use super::draft::Draft;
use super::error::ReadError;
use super::fields::{self, CommentField, CommentFields};
use super::output::{PatternWriter, WriteError};
use super::painter::CellPainter;
use super::{grid, numbers};
use crate::pattern::{Board, Point, Position};

const TAB_STOP: i64 = 8;
/// What other formats and other people draw for a dead cell. The last is how CP437 reads
/// a space that does not break, as Windows saves it.
const LOOK_DEAD: [char; 8] = ['.', '0', '-', '_', '·', '░', '□', 'á'];
const END_OF_FILE: char = '\x1a';

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    if text.is_empty() {
        draft.warn(text, "the file is empty, so the board is too");
    }
    let (text, beyond) = text.split_once(END_OF_FILE).unwrap_or((text, ""));
    let text = text.trim_end_matches('\0');
    if !beyond.trim_matches([END_OF_FILE, '\0', '\n', ' ']).is_empty() {
        draft.leave_out(beyond, "what follows the DOS end-of-file mark was not read");
    }
    draft.set_board(Board::CLASSIC, text);
    let mut fields = CommentFields::default();
    let mut drawing = Drawing::default();
    let mut painter = CellPainter::new(text.len());
    // What foxlife wrote has no stray words, so it is spared the search for them.
    let mut prose = None;
    let mut has_name = false;
    for line in text.lines() {
        let is_name = line.starts_with("* Name:");
        if is_name && std::mem::replace(&mut has_name, true) && drawing.extent != Point::ORIGIN {
            draft.warn_of_second_pattern(line);
            break;
        }
        match line.strip_prefix('*') {
            Some(comment) => {
                fields.read(comment, draft)?;
                if comment.chars().all(|c| "* .\t".contains(c)) {
                    drawing.starred_row.get_or_insert(line);
                }
            }
            None if fields.is_signed && line.bytes().all(|byte| b" O".contains(&byte)) => {
                drawing.add_row(line, &mut painter)?;
            }
            None => match prose.get_or_insert_with(|| Prose::of(text)).kind_of(line) {
                DatLine::Title => draft.add_stray_words(line),
                kind => {
                    if kind == DatLine::DoubtfulRow {
                        drawing.first_remark.get_or_insert(line);
                    }
                    drawing.add_row(line, &mut painter)?;
                }
            },
        }
    }
    if !fields.is_signed {
        drawing.warn_of_likely_mistakes(text, draft);
    }
    if let Some(tab) = drawing.first_tab {
        draft.warn(tab, "a tab was taken to reach the next multiple of 8 columns");
    }
    if let Some(remark) = drawing.first_remark {
        draft.warn(remark, "these words were read as cells. A comment has * in the first column");
    }
    if let Some(unseen) = drawing.first_unseen {
        draft.warn(unseen, "this character cannot be seen, but like any other it is a live cell");
    }
    if fields.origin == Point::ORIGIN {
        drawing.enlarge_board(draft);
    }
    let cells = painter.finish().shifted(fields.origin.x, fields.origin.y);
    draft.position.cells = cells.ok_or(ReadError::anywhere(super::painter::TOO_FAR))?;
    Ok(())
}

/// What has been seen of the picture.
#[derive(Default)]
struct Drawing<'a> {
    rows: i64,
    /// The columns and rows that it takes to hold the live cells.
    extent: Point,
    /// The shortest and the longest row that is not empty.
    lengths: Option<(i64, i64)>,
    /// How many rows there are, up to the last that is not empty.
    filled_rows: i64,
    spaces: usize,
    dots: usize,
    stars: usize,
    others: usize,
    first_tab: Option<&'a str>,
    first_unseen: Option<&'a str>,
    first_dot: Option<&'a str>,
    /// The first row that could be a comment.
    first_remark: Option<&'a str>,
    /// The first comment that could be a row of stars.
    starred_row: Option<&'a str>,
}

impl<'a> Drawing<'a> {
    fn add_row(&mut self, line: &'a str, painter: &mut CellPainter) -> Result<(), ReadError> {
        let mut x = 0;
        for (at, character) in line.char_indices() {
            match character {
                '\t' => {
                    self.first_tab.get_or_insert(&line[at..]);
                    x += TAB_STOP - 1 - x % TAB_STOP;
                }
                ' ' => self.spaces += 1,
                _ => {
                    self.count_live(&line[at..]);
                    let painted = painter.run(Point::new(x, self.rows), 1, 1);
                    painted.map_err(|cause| ReadError::at(&line[at..], cause))?;
                    self.extent = Point::new(self.extent.x.max(x + 1), self.rows + 1);
                }
            }
            x += 1;
        }
        self.rows += 1;
        if x > 0 {
            let (shortest, longest) = self.lengths.unwrap_or((x, x));
            self.lengths = Some((shortest.min(x), longest.max(x)));
            self.filled_rows = self.rows;
        }
        Ok(())
    }

    fn count_live(&mut self, cell: &'a str) {
        if cell.starts_with(LOOK_DEAD) {
            self.first_dot.get_or_insert(cell);
            self.dots += 1;
        } else if cell.starts_with('*') {
            self.stars += 1;
        } else {
            self.others += 1;
            let is_unseen = |c: char| c.is_whitespace() || c.width().is_none_or(|width| width == 0);
            if cell.starts_with(is_unseen) {
                self.first_unseen.get_or_insert(cell);
            }
        }
    }

    fn warn_of_likely_mistakes(&self, text: &str, draft: &mut Draft) {
        if let Some(row) = self.starred_row.filter(|_| self.others == 0) {
            let cause = "a line that starts with * is a comment, so this row of stars was lost";
            let warning = format!("{cause}. Draw with O instead");
            // Above rows of blanks, the stars are a banner over an empty board.
            if self.spaces == 0 { draft.leave_out(row, warning) } else { draft.warn(row, warning) }
        } else if self.rows == 0 && !text.is_empty() {
            draft.warnings.push(ReadError::anywhere("it has only comments, so the board is empty"));
            draft.refuse_cells_in_comments(text);
        }
        let rest = self.stars + self.others;
        // A picture of nothing but zeros or dashes is drawn with them.
        let is_dotted = self.first_dot.is_some_and(|dot| dot.starts_with('.'));
        let seems_dead = match rest {
            0 => self.spaces == 0 && is_dotted,
            _ => self.spaces == 0 || self.dots >= rest,
        };
        if let Some(dot) = self.first_dot.filter(|_| seems_dead) {
            let (symbol, advice) = match is_dotted {
                true if grid::recognize(text).is_some() => {
                    ("a dot", "For a grid of numbers, give --from grid")
                }
                true => ("a dot", "Use spaces, or name the file .cells"),
                false if dot.starts_with('0') => ("a zero", "Use spaces, or give --from grid"),
                false => ("this symbol", "Use spaces"),
            };
            let cause = "is a live cell in .DAT, but here it seems to mean a dead one";
            draft.warn(dot, format!("{symbol} {cause}. {advice}"));
        } else if let Some(line) = numbers::grid_line(text) {
            draft.warn(line, "this seems to be a grid of numbers, but in .DAT every character other than a space is a live cell. Give --from grid, or name the file .csv");
        }
    }

    /// Stray blanks at the end of a line or of the file do not make the board larger. Blanks
    /// that pad every row to one length do, if they reach well beyond the board.
    fn enlarge_board(&self, draft: &mut Draft) {
        let board = draft.position.board;
        let Some((width, height)) = board.size() else { return };
        let (width, height) = (i64::from(width), i64::from(height));
        let overflows = self.extent.x > width || self.extent.y > height;
        let needed = match self.lengths {
            Some((shortest, longest)) if shortest == longest => {
                let is_meant = longest > width + TAB_STOP || self.filled_rows > height + 1;
                if overflows || is_meant { Point::new(longest, self.filled_rows) } else { return }
            }
            _ => self.extent,
        };
        let side = |side: i64, needed: i64| u32::try_from(side.max(needed)).ok();
        let larger =
            Board { width: side(width, needed.x), height: side(height, needed.y), ..board };
        if larger != board && !board.is_twisted() {
            draft.position.board = larger;
            let warning = format!("the picture is larger than {board}, so the board is {larger}");
            draft.warnings.push(ReadError::anywhere(warning));
        }
    }
}

pub(super) fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let origin = out.picture_origin(position)?;
    let mut fields = vec![
        (CommentField::Rule, position.rule.name_in_files()),
        (CommentField::Board, position.board.to_string()),
        (CommentField::Generation, position.generation.to_string()),
    ];
    if origin != Point::ORIGIN {
        fields.push((CommentField::Origin, format!("{},{}", origin.x, origin.y)));
    }
    fields::write("* ", &position.notes, &fields, out)?;
    Ok(out.picture(&position.cells, origin, [b' ', b'O'], 0)?)
}
