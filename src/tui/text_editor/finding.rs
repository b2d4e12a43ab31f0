//! What an editor does for Find, Replace and Go to line.

use std::ops::Range;

use super::TextEditor;
use super::bar::{BarEvent, BarPurpose, EditorBar};
use super::position::{TextPoint, TextSelection};
use super::undo::Grouping;
use crate::sys::counted;

impl TextEditor {
    /// Opens the bar. It offers the selected text to find, or else the last search.
    pub(super) fn open_bar(&mut self, purpose: BarPurpose) {
        if purpose == BarPurpose::GoToLine {
            self.bar = Some(EditorBar::new(purpose, ""));
            return;
        }
        let range = self.buffer.selection().range();
        if self.bar.is_none() && !range.is_empty() && range.start.line == range.end.line {
            self.search.want(&self.buffer.lines().slice(&range));
        }
        self.bar = Some(EditorBar::new(purpose, self.search.wanted()));
        self.search_start = range.start;
    }

    pub(super) fn follow_bar(&mut self, event: BarEvent) {
        let Some(bar) = &self.bar else { return };
        match event {
            BarEvent::Edited => {
                if bar.purpose != BarPurpose::GoToLine && bar.answer() != self.search.wanted() {
                    self.search.want(bar.answer());
                    self.buffer.select(TextSelection::at(self.search_start));
                    self.select_match_from(self.search_start);
                }
            }
            BarEvent::Next => self.find_next(),
            BarEvent::Previous => self.find_previous(),
            BarEvent::ReplaceOne => self.replace_one(),
            BarEvent::ReplaceAll => self.replace_all(),
            BarEvent::Go => {
                let (line, column) = bar.answer().split_once(':').unwrap_or((bar.answer(), "1"));
                match (line.trim().parse(), column.trim().parse()) {
                    (Ok(line), Ok(column)) => self.go_to(line, column),
                    _ => self.message = Some("Type a line's number, such as 12 or 12:5".into()),
                }
            }
            BarEvent::Close => self.bar = None,
        }
    }

    pub(super) fn find_next(&mut self) {
        self.select_match_from(self.buffer.selection().range().end);
        self.report_search();
    }

    pub(super) fn find_previous(&mut self) {
        let start = self.buffer.selection().range().start;
        let matches = self.matches();
        if let Some(found) = matches.iter().rfind(|found| found.start < start).or(matches.last()) {
            let selection = TextSelection::of(found.clone());
            self.buffer.select(selection);
        }
        self.report_search();
    }

    /// Replaces every match if the bar says with what, and otherwise asks.
    pub(super) fn replace_all(&mut self) {
        let Some(replacement) = self.replacement() else {
            return self.open_bar(BarPurpose::Replace);
        };
        let replacements: Vec<_> =
            self.matches().iter().map(|found| (found.clone(), replacement.as_str())).collect();
        if !replacements.is_empty() {
            self.message =
                Some(format!("Replaced {}", counted(replacements.len() as u64, "occurrence")));
            self.buffer.replace_each(replacements);
            self.bar = None;
        }
    }

    /// What the bar shows beside its first field, such as `3 of 12`.
    pub(super) fn bar_remark(&mut self) -> String {
        if self.bar.as_ref().is_some_and(|bar| bar.purpose == BarPurpose::GoToLine) {
            return format!("1 to {}", self.buffer.lines().count());
        }
        match (self.selected_match(), self.matches().len()) {
            _ if self.search.wanted().is_empty() => String::new(),
            (_, 0) => "Not found".into(),
            (Some(index), count) => format!("{} of {count}", index + 1),
            (None, count) => format!("{count} found"),
        }
    }

    /// Replaces the match that is selected, if one is, and selects the next.
    fn replace_one(&mut self) {
        if let (Some(_), Some(replacement)) = (self.selected_match(), self.replacement()) {
            self.buffer.replace(self.buffer.selection().range(), &replacement, Grouping::Separate);
        }
        self.select_match_from(self.buffer.selection().range().start);
        self.search_start = self.buffer.selection().range().start;
    }

    /// Selects the first match from `start` on, going round the end of the text.
    fn select_match_from(&mut self, start: TextPoint) {
        let matches = self.matches();
        let next = matches.get(matches.partition_point(|found| found.start < start));
        if let Some(found) = next.or(matches.first()).cloned() {
            self.buffer.select(TextSelection::of(found));
        }
    }

    /// Tells how a search went where no bar does, and asks what to find if that is not known.
    fn report_search(&mut self) {
        self.search_start = self.buffer.selection().range().start;
        if self.bar.is_none() && self.search.wanted().is_empty() {
            self.open_bar(BarPurpose::Find);
        } else if self.bar.is_none() {
            let remark = self.bar_remark();
            self.message = Some(format!("{}: {remark}", self.search.wanted()));
            self.shows_matches = true;
        }
    }

    fn replacement(&self) -> Option<String> {
        self.bar.as_ref()?.replacement().map(String::from)
    }

    fn selected_match(&mut self) -> Option<usize> {
        let range = self.buffer.selection().range();
        let key = |found: &Range<TextPoint>| (found.start, found.end);
        self.matches().binary_search_by_key(&key(&range), key).ok()
    }

    fn matches(&mut self) -> &[Range<TextPoint>] {
        self.search.matches(self.buffer.lines(), self.buffer.revision())
    }
}
