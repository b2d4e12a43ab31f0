//! A position while its file is being read.

use std::path::Path;

use super::error::ReadError;
use super::reader::Reader;
use super::{rule_line, seed_comment};
use crate::pattern::{Board, Cells, Point, Position, Rect, parse_count, split_rule};
use crate::rule::{Rule, RuleError};
use crate::sys::{excerpt, visible};

/// The most comment lines that are kept, so that a file of empty comments cannot fill the memory.
const MAX_COMMENTS: usize = 100_000;
const MAX_WARNINGS: usize = 10;

/// The position that a reader is building, with the warnings gathered so far.
pub(super) struct Draft<'a> {
    reader: &'a Reader<'a>,
    folder: Option<&'a Path>,
    pub position: Position,
    pub names_board: bool,
    pub names_rule: bool,
    /// All that a grid or a picture covers, from (0, 0), with its blank margins.
    pub extent: Option<Rect>,
    pub warnings: Vec<ReadError>,
    /// The warning to give if the file turns out to have no rule but one in its prose.
    mentioned_rule: Option<ReadError>,
    has_stray_words: bool,
    /// Whether neither the user nor the file's extension has named the format that is being read.
    pub is_format_guessed: bool,
    /// The first thing that may have been cells, but was not read as cells.
    left_out: Option<ReadError>,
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
            extent: None,
            warnings: Vec::new(),
            mentioned_rule: None,
            has_stray_words: false,
            is_format_guessed: false,
            left_out: None,
        }
    }

    /// Starts on a file that holds only cells.
    pub fn take_default_rule(&mut self) {
        if let Some(rule) = self.reader.rule.as_ref().or(self.reader.default_rule.as_ref()) {
            self.position.rule = rule.clone();
        }
    }

    /// Ends a file that holds only cells.
    pub fn take_default_board(&mut self) {
        let suits = |board: &Board| {
            self.extent == Some(board.area()) || self.position.rule.has_birth_from_nothing()
        };
        self.position.board = self.reader.default_board.filter(suits).unwrap_or(Board::INFINITE);
    }

    /// The board that the user has chosen in place of the file's.
    pub fn chosen_board(&self) -> Option<Board> {
        self.reader.board
    }

    /// Whether the user has chosen a rule in place of the file's.
    pub fn is_rule_overridden(&self) -> bool {
        self.reader.rule.is_some()
    }

    /// Takes the file's rule, and the board if there is a suffix. A rule that the user has
    /// overridden is not looked up, so it need not be known.
    pub fn set_rule(&mut self, text: &str) -> Result<(), ReadError> {
        let Some((rule, words)) = rule_line::split_words(text) else {
            return self.define_rule(text, None);
        };
        self.warn_of_words_after_rule(words);
        self.define_rule(rule, None)
    }

    /// Like [`Draft::set_rule`], but a rule's name may have words after it too.
    pub fn set_rule_before_words(&mut self, text: &str) -> Result<(), ReadError> {
        let Err(fault) = self.set_rule(text) else { return Ok(()) };
        for (name, words) in rule_line::breaks(text).into_iter().rev() {
            let is_known = self.define_rule(rule_line::without_mark(name), None).is_ok();
            // Many other rules have names such as "Life without Death".
            let is_life = self.position.rule.is_life() && !self.is_rule_overridden();
            if is_known && (!is_life || !words.starts_with(char::is_alphanumeric)) {
                self.warn_of_words_after_rule(words);
                return Ok(());
            }
        }
        Err(fault)
    }

    fn warn_of_words_after_rule(&mut self, words: &str) {
        let cause = format!("\"{}\" is not part of the rule, and was left out", excerpt(words));
        // Runs that have lost their line break would be among them.
        match words.split(' ').any(super::rle::starts_body) {
            true => self.leave_out(words, cause),
            false => self.warn(words, cause),
        }
    }

    /// The rule of this name, if the user has chosen another to which its cells are converted. They
    /// are read under their own rule until [`Draft::finish`].
    fn rule_to_convert_from(&self, name: &str) -> Option<Rule> {
        let chosen =
            self.reader.rule.as_ref().filter(|it| it.plain().states() == 2 && !name.is_empty())?;
        let rules = self.reader.rules.without_deferring().unwrap_or(self.reader.rules);
        let own = Rule::lookup(name, self.folder, rules).ok()?;
        own.conversion_to(chosen).map(|_| own)
    }

    /// Takes a rule and its board. `own` is the rule itself, if the file defines it.
    pub fn define_rule(&mut self, text: &str, own: Option<Rule>) -> Result<(), ReadError> {
        let (name, board) = split_rule(text).map_err(|error| ReadError::at(text, error))?;
        if !self.is_rule_overridden() && !name.is_empty() {
            let Reader { rules, own_rules, .. } = self.reader;
            // A long rule may have been wrapped.
            let joined: String = name.lines().map(str::trim).collect();
            let look_up = || {
                let archived = own_rules.map_or(Ok(None), |own| own.resolve(name, None))?;
                archived.map_or_else(|| Rule::lookup(&joined, self.folder, *rules), Ok)
            };
            self.position.rule =
                own.map_or_else(look_up, Ok).map_err(|error| rule_error(name, error))?;
        }
        if let Some(own) = self.rule_to_convert_from(name) {
            self.position.rule = own;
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
        if let Some(raised) = golly_enlarged_board(&self.position) {
            self.position.board = raised;
            self.warn(at, format!("a side is at least twice the range, so the board is {raised}"));
        }
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), ReadError> {
        let in_place = |error| ReadError::at(text, format!("the generation {error}"));
        self.position.generation = parse_count(text).map_err(in_place)?;
        Ok(())
    }

    /// Takes cells in Golly's coordinates. The board must be known by now.
    pub fn set_golly_cells(&mut self, cells: Cells) -> Result<(), ReadError> {
        let Point { x, y } = self.position.board.golly_origin();
        self.position.cells = cells
            .shifted(x, y)
            .ok_or(ReadError::anywhere("the pattern is too far from the origin"))?;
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
        let comment = text.strip_prefix(' ').unwrap_or(text).trim_end();
        if let Some(seed) = seed_comment::parse(comment) {
            self.position.seed = seed.as_str().into();
        } else if comments.len() < MAX_COMMENTS {
            self.mentioned_rule = self.mentioned_rule.take().or_else(|| mention_of_rule(text));
            comments.push(visible(seed_comment::unescaped(comment)));
            if comments.len() == MAX_COMMENTS {
                self.warn(text, format!("only the first {MAX_COMMENTS} comments are kept"));
            }
        }
    }

    /// Takes a line of prose that has no comment's mark.
    pub fn add_stray_words(&mut self, line: &str) {
        if !std::mem::replace(&mut self.has_stray_words, true) {
            self.leave_out(line, "these words are not cells, so they were read as a comment");
        }
        self.add_comment(line);
    }

    /// Warns that a second pattern starts at `at`. The caller must stop reading there.
    pub fn warn_of_second_pattern(&mut self, at: &str) {
        let warning = ReadError::at(at, "a second pattern starts here. Only the first was read");
        self.refuse_if_empty(warning.clone());
        self.warnings.push(warning);
    }

    /// Warns of something that may have been cells. If there are no others, it is an error.
    pub fn leave_out(&mut self, at: &str, message: impl ToString) {
        self.refuse_if_empty(ReadError::at(at, message.to_string()));
        self.warn(at, message);
    }

    /// Notes why the file must be refused if it turns out to have no live cell.
    pub fn refuse_if_empty(&mut self, fault: ReadError) {
        self.left_out.get_or_insert(fault);
    }

    /// Refuses a file of nothing but comments if one holds cells, as when line breaks are lost.
    pub fn refuse_cells_in_comments(&mut self, text: &str) {
        let is_cells = |word: &&str| {
            let word = word.trim_start_matches(['!', '#']);
            let is_dotted = word.len() >= 3 && word.contains('.') && word.contains(['O', '*']);
            is_dotted && super::picture::is_row(word)
                || word.contains('o') && super::rle::is_whole_body(word)
        };
        if let Some(cells) = text.split_whitespace().find(is_cells) {
            self.refuse_if_empty(ReadError::at(cells, "these cells are within a comment"));
        }
    }

    pub fn warn(&mut self, at: &str, message: impl ToString) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(ReadError::at(at, message));
        }
    }

    /// Checks the cells against the rule, and puts them on the board.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        if let Some(chosen) =
            self.reader.rule.as_ref().filter(|_| self.position.rule.marks().is_some())
        {
            self.position.cells = self.position.cells_under(chosen);
            self.position.rule = chosen.clone();
        }
        let Position { board, rule, cells, .. } = &mut self.position;
        if let Some(fault) = self.left_out.take().filter(|_| cells.is_empty()) {
            return Err(fault.adding("That leaves no live cell, so the file was not opened"));
        } else if u16::from(cells.max_state()) >= rule.states() {
            return Err(ReadError::anywhere(state_too_high(cells.max_state().into(), rule)));
        }
        if !self.names_rule && self.reader.rule.is_none() {
            self.warnings.extend(self.mentioned_rule.take());
        }
        *board = self.reader.board.unwrap_or(*board);
        if let Some(extent) = self.extent.filter(|extent| !board.area().contains(extent.max)) {
            let (width, height) = (extent.width(), extent.height());
            return Err(ReadError::anywhere(format!(
                "with its blank margins it is {width} cells wide and {height} high, which does \
                 not fit on {board}"
            )));
        } else if !board.holds(cells) {
            *cells = board.fit(cells).map_err(ReadError::anywhere)?;
            if self.reader.board.is_none() {
                let warning = format!("the pattern lay off the edge of {board}, and was centered");
                self.warnings.push(ReadError::anywhere(warning));
            }
        }
        Ok(())
    }
}

/// The first word of a comment that spells a rule other than Life.
fn mention_of_rule(comment: &str) -> Option<ReadError> {
    let speaks_of_rule = comment.contains('/') && comment.to_ascii_lowercase().contains("rule");
    let words = comment.split(|c: char| !c.is_ascii_alphanumeric() && !"/-".contains(c));
    // Without letters, 23/36 could as well be a date.
    let likely = words.filter(|word| {
        word.contains('/')
            && word.contains(|c: char| c.is_ascii_digit())
            && (speaks_of_rule || word.starts_with(['B', 'b', 'S', 's']))
    });
    let is_another = |word: &&str| word.parse().is_ok_and(|rule: Rule| !rule.is_life());
    let word = likely.take(4).find(is_another)?;
    let cause = format!("a comment mentions the rule {word}, but the file does not set it");
    Some(ReadError::at(word, format!("{cause}. Choose that rule if the pattern needs it")))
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
pub(super) fn golly_enlarged_board(Position { board, rule, .. }: &Position) -> Option<Board> {
    let (range, sides) = (rule.counted_range()?, board.size()?);
    let [width, height] = <[u32; 2]>::from(sides).map(|side| Some(side.max(2 * range)));
    Some(Board { width, height, ..*board }).filter(|raised| raised != board)
}

/// The error for a rule in a file, at the faulty character if there is one.
fn rule_error(name: &str, error: RuleError) -> ReadError {
    let RuleError::Malformed { at, .. } = error else { return ReadError::at(name, error) };
    let lines = name.lines().map(str::trim);
    let mut rests = lines.flat_map(|line| line.char_indices().map(|(start, _)| &line[start..]));
    ReadError::at(rests.nth(at).unwrap_or(&name[name.len()..]), error)
}
