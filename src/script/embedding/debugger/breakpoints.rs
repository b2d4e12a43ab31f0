//! The lines at which scripts are to stop. They follow their text when a script is edited.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use crate::script::embedding::steps::{StepPlaces, TracedSource};

/// For each script that has been shown, its latest version and the breakpoints in that.
#[derive(Default)]
pub struct Breakpoints(HashMap<PathBuf, (Arc<TracedSource>, BTreeSet<usize>)>);

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.0.values().all(|(_, lines)| lines.is_empty())
    }

    /// Whether a script has one, or has been shown and may import a script that has.
    pub fn concern(&self, script: &StepPlaces) -> bool {
        let own = self.0.get(&script.source.identity);
        own.is_some_and(|(_, lines)| !lines.is_empty() || script.has_imports)
    }

    /// The lines in this version of a script.
    pub fn lines(&mut self, source: &Arc<TracedSource>) -> &mut BTreeSet<usize> {
        let entry = self.0.entry(source.identity.clone());
        let (known, lines) = entry.or_insert_with(|| (source.clone(), BTreeSet::new()));
        if !Arc::ptr_eq(known, source) {
            let moved = lines.iter().map(|&line| moved_line(line, &known.text, &source.text));
            *lines = moved.filter_map(|line| next_step_line(source, line)).collect();
            *known = source.clone();
        }
        lines
    }

    /// Sets or clears a breakpoint. On a line with no step, it goes to the next that has one.
    pub fn toggle(&mut self, source: &Arc<TracedSource>, line: usize) {
        let lines = self.lines(source);
        if let Some(line) = next_step_line(source, line)
            && !lines.remove(&line)
        {
            lines.insert(line);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

fn next_step_line(source: &TracedSource, line: usize) -> Option<usize> {
    source.step_lines.range(line..).next().copied()
}

/// Where a line of `old` is in `new`: the same occurrence of its text, or else the same number.
fn moved_line(line: usize, old: &str, new: &str) -> usize {
    let text = old.lines().nth(line - 1).unwrap_or_default().trim();
    let occurrences = |script: &str| -> Vec<usize> {
        (1..).zip(script.lines()).filter(|(_, own)| own.trim() == text).map(|it| it.0).collect()
    };
    let (before, after) = (occurrences(old), occurrences(new));
    let moved = match before.len() == after.len() {
        true => before.iter().zip(after).find(|(from, _)| **from == line).map(|(_, to)| to),
        false => after.into_iter().min_by_key(|to| to.abs_diff(line)),
    };
    moved.unwrap_or(line)
}
