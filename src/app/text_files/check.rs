//! Finds the first error in a text as it is typed, with the reader that would open its file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use crate::pattern::{FileContent, Format, Reader};
use crate::rule::{PlaceholderRules, Rule, RuleError, RuleResolver, is_rule_file};
use crate::script::{installed_rules, is_script_file, syntax_error};
use crate::sys::{Folders, STACK_BYTES};
use crate::ui_model::Problem;

/// A text is checked once typing has paused this long, so that half a word is not an error.
const PAUSE: Duration = Duration::from_millis(300);
/// The memory budget of the scripts that read a rule.
const MAX_MEMORY: u64 = 256 << 20;

/// Starts a thread that checks the latest of the texts that it is sent, and reports on each that it
/// checks. It ends when the sender is dropped.
pub fn start(
    folders: Folders,
    report: impl Fn(Arc<str>, Option<Problem>) + Send + 'static,
) -> io::Result<Sender<(PathBuf, Arc<str>)>> {
    let (texts, inbox) = channel::<(PathBuf, Arc<str>)>();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let rules = AnyRuleName(installed_rules(&folders, MAX_MEMORY));
        while let Ok(first) = inbox.recv() {
            let later = std::iter::from_fn(|| inbox.recv_timeout(PAUSE).ok());
            let (path, text) = later.last().unwrap_or(first);
            let error = first_error(&path, &text, &rules);
            report(text, error);
        }
    })?;
    Ok(texts)
}

/// Takes any name for a rule, since a script of the game's may define it, but checks notations.
struct AnyRuleName(Box<dyn RuleResolver>);

impl RuleResolver for AnyRuleName {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        PlaceholderRules.resolve(name, beside)
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        self.0.read_notation(text)
    }
}

fn first_error(path: &Path, text: &str, rules: &AnyRuleName) -> Option<Problem> {
    let is_note = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt"));
    let ((line, column), message) = if text.trim().is_empty() {
        return None;
    } else if is_script_file(path) {
        syntax_error(text)?
    } else if is_rule_file(path) {
        let (line, message) = Rule::from_file_text(path, text).err()?;
        ((line, 1), message)
    } else if Format::from_path(path).is_some_and(|format| !format.is_cells_only()) && !is_note {
        let read = |content| Reader::new(rules).read_file(&content, path);
        let error = FileContent::from_bytes(text.as_bytes(), path).and_then(read).err()?;
        // Any further lines only point at the place.
        (error.place.unwrap_or((1, 1)), error.cause.lines().next().unwrap_or_default().into())
    } else {
        return None;
    };
    Some(Problem { line, column, message })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(samples: &[(&str, String)]) -> Vec<Option<Problem>> {
        let home = tempfile::tempdir().unwrap();
        let check = || {
            let rules =
                AnyRuleName(installed_rules(&Folders::under(home.path().into()), MAX_MEMORY));
            samples.iter().map(|(name, text)| first_error(name.as_ref(), text, &rules)).collect()
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        std::thread::scope(|scope| thread.spawn_scoped(scope, check).unwrap().join().unwrap())
    }

    #[test]
    fn each_kind_of_file_is_checked_by_its_own_reader() {
        let table = "@RULE A\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
        let cases = [
            ("a.rhai", "#!/bin/foxlife\nlet a = 1;".into(), None),
            ("a.RHAI", "let a = 1;\nlet b = ;".into(), Some(2)),
            ("a.rule", format!("{table}0,1,0,0,0,1\n"), None),
            ("a.rule", format!("{table}0,1,0,0,0,7\n"), Some(6)),
            ("a.rle", "x = 1, y = 1, rule = Scripted\nC!".into(), None),
            ("a.rle", "#C\nx = 1, y = 1, rule = B9/S\no!".into(), Some(2)),
            ("a.rle", "x = 1, y = 1, rule = B4/S345L\no!".into(), None),
            ("a.txt", "let b = ;".into(), None),
        ];
        let found = errors(&cases.clone().map(|(name, text, _)| (name, text)));
        for (error, (_, text, line)) in found.iter().zip(cases) {
            assert_eq!(error.as_ref().map(|error| error.line), line, "{text}: {error:?}");
        }
    }

    #[test]
    fn deep_nesting_is_an_error_and_not_a_crash() {
        let openers = ["(", "[", "{", "!", "-", "|| ", "#{a:", "`${", "a.", "1+", "if a {} else "];
        let samples = openers.map(|opener| ("a.rhai", opener.repeat(50_000)));
        assert!(errors(&samples).iter().all(Option::is_some));
    }
}
