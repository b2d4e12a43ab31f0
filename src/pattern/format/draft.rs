//! A position while its file is being read.

use std::path::Path;

use super::Reader;
use super::error::Fault;
use crate::pattern::{Board, Cells, Point, Position, parse_count, split_rule};
use crate::rule::{Family, Rule};
use crate::sys::visible;

/// More than any author writes. It keeps a file of empty comments from filling the memory.
const MAX_COMMENTS: usize = 100_000;
const MAX_WARNINGS: usize = 10;

pub(super) struct Draft<'a> {
    reader: &'a Reader<'a>,
    folder: Option<&'a Path>,
    pub position: Position,
    pub names_board: bool,
    pub names_rule: bool,
    pub warnings: Vec<Fault>,
    /// The warning to give if the file turns out to have no rule but one in its prose.
    mentioned_rule: Option<Fault>,
    has_stray_words: bool,
}

impl<'a> Draft<'a> {
    pub fn new(reader: &'a Reader<'a>, folder: Option<&'a Path>) -> Self {
        let rule = reader.rule.clone().unwrap_or_else(Rule::life);
        let position = Position { rule, ..Position::empty(Board::INFINITE) };
        Self {
            reader,
            folder,
            position,
            names_board: false,
            names_rule: false,
            warnings: Vec::new(),
            mentioned_rule: None,
            has_stray_words: false,
        }
    }

    /// Takes the file's rule, and the board if there is a suffix. A rule that the user has
    /// overridden is not looked up, so it need not be known.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Fault> {
        let (name, board) = split_rule(text).map_err(|error| Fault::at(text, error))?;
        if self.reader.rule.is_none() && !name.is_empty() {
            self.position.rule = Rule::lookup(name, self.folder, self.reader.rules)
                .map_err(|error| Fault::at(text, error))?;
        }
        self.names_rule |= !name.is_empty();
        if let Some(board) = board {
            self.set_board(board, text);
        }
        Ok(())
    }

    pub fn set_board(&mut self, board: Board, at: &str) {
        self.names_board = true;
        self.position.board = board;
        if let Some(raised) = raised_board(&self.position) {
            self.position.board = raised;
            self.warn(at, format!("a side is at least twice the range, so the board is {raised}"));
        }
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let in_place = |error| Fault::at(text, format!("the generation {error}"));
        self.position.generation = parse_count(text).map_err(in_place)?;
        Ok(())
    }

    /// Takes cells in Golly's coordinates. The board must be known by now.
    pub fn set_golly_cells(&mut self, cells: Cells) -> Result<(), Fault> {
        let Point { x, y } = self.position.board.golly_origin();
        self.position.cells =
            cells.shifted(x, y).ok_or(Fault::anywhere("the pattern is too far from the origin"))?;
        Ok(())
    }

    /// Takes the pattern's name. A second one is kept as a comment.
    pub fn set_name(&mut self, text: &str) {
        match &mut self.position.notes.name {
            Some(_) => self.add_comment(text),
            name => *name = non_empty(text),
        }
    }

    pub fn set_author(&mut self, text: &str) {
        match &mut self.position.notes.author {
            Some(_) => self.add_comment(text),
            author => *author = non_empty(text),
        }
    }

    /// Takes what follows a comment's mark.
    pub fn add_comment(&mut self, text: &str) {
        let comments = &mut self.position.notes.comments;
        if comments.len() < MAX_COMMENTS {
            self.mentioned_rule = self.mentioned_rule.take().or_else(|| mention_of_rule(text));
            comments.push(visible(text.strip_prefix(' ').unwrap_or(text).trim_end()));
            if comments.len() == MAX_COMMENTS {
                self.warn(text, format!("only the first {MAX_COMMENTS} comments are kept"));
            }
        }
    }

    /// Takes a line of prose that has no comment's mark.
    pub fn add_stray_words(&mut self, line: &str) {
        if !std::mem::replace(&mut self.has_stray_words, true) {
            self.warn(line, "these words are not cells, so they were read as a comment");
        }
        self.add_comment(line);
    }

    /// A reader that calls this reads no further.
    pub fn warn_of_second_pattern(&mut self, at: &str) {
        self.warnings.push(Fault::at(at, "a second pattern starts here. Only the first was read"));
    }

    pub fn warn(&mut self, at: &str, message: impl ToString) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Fault::at(at, message));
        }
    }

    /// Checks the cells against the rule, and puts them on the board.
    pub fn finish(&mut self) -> Result<(), Fault> {
        let Position { board, rule, cells, .. } = &mut self.position;
        if u16::from(cells.max_state()) >= rule.states() {
            return Err(Fault::anywhere(state_too_high(cells.max_state().into(), rule)));
        }
        if !self.names_rule && self.reader.rule.is_none() {
            self.warnings.extend(self.mentioned_rule.take());
        }
        *board = self.reader.board.unwrap_or(*board);
        if !board.holds(cells) {
            *cells = board.fit(cells).map_err(Fault::anywhere)?;
            if self.reader.board.is_none() {
                let warning = format!("the pattern lay off the edge of {board}, and was centered");
                self.warnings.push(Fault::anywhere(warning));
            }
        }
        Ok(())
    }
}

/// The first word of a comment that spells a rule other than Life.
fn mention_of_rule(comment: &str) -> Option<Fault> {
    let speaks_of_rule = comment.contains('/') && comment.to_ascii_lowercase().contains("rule");
    let words = comment.split(|c: char| !c.is_ascii_alphanumeric() && !"/-".contains(c));
    // Without letters, 23/36 could as well be a date.
    let likely = words.filter(|word| {
        word.contains('/')
            && word.contains(|c: char| c.is_ascii_digit())
            && (speaks_of_rule || word.starts_with(['B', 'b', 'S', 's']))
    });
    let is_another = |word: &&str| word.parse().is_ok_and(|rule: Rule| rule != Rule::life());
    let word = likely.take(4).find(is_another)?;
    let cause = format!("a comment mentions the rule {word}, but the file does not set it");
    Some(Fault::at(word, format!("{cause}. Choose that rule if the pattern needs it")))
}

fn non_empty(text: &str) -> Option<String> {
    Some(visible(text.trim())).filter(|text| !text.is_empty())
}

pub(super) fn state_too_high(state: u32, rule: &Rule) -> String {
    format!(
        "a cell is in state {state}, but the rule {rule} has only states 0 to {}. \
         Give the rule that the pattern was made for",
        rule.states() - 1
    )
}

/// The board that Golly takes in place of one so small that a cell would be counted from both sides.
pub(super) fn raised_board(Position { board, rule, .. }: &Position) -> Option<Board> {
    let (Family::LargerThanLife(rule), Some(sides)) = (rule.family(), board.size()) else {
        return None;
    };
    let [width, height] = <[u32; 2]>::from(sides).map(|side| Some(side.max(2 * rule.range)));
    Some(Board { width, height, ..*board }).filter(|raised| raised != board)
}
