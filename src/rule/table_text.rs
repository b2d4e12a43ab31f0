//! A rule's table as one line of text.
//!
//! Words are separated by spaces. The first is the number of states, and the second the root.
//! `s4=0,@2*3` asks the state of site 4 and `n1=...` counts the neighbors in state 1. An answer is
//! a state, or `@` and the index of an earlier decision, and `*` repeats it.
//! `c1=ff8000` is a color.

use super::builder::MAX_FILE_ANSWERS;
use super::{Branch, Decision, Question, Rule, RuleError, Site, Table};
use crate::sys::excerpt;

impl Rule {
    /// The rule's table and colors, or `None` if its name is a rulestring and so says it all.
    pub(super) fn table_text(&self) -> Option<String> {
        let table = self.table()?;
        let mut words = vec![table.states().to_string(), print_branch(table.root())];
        words.extend(table.decisions().iter().map(print_decision));
        for (state, [red, green, blue]) in self.colors() {
            words.push(format!("c{state}={red:02x}{green:02x}{blue:02x}"));
        }
        Some(words.join(" "))
    }

    /// The rule whose [`Rule::table_text`] this is.
    pub(super) fn from_table_text(name: &str, text: &str) -> Result<Self, RuleError> {
        parse(name, text).ok_or_else(|| {
            RuleError::Definition(format!("the table of the rule \"{}\" is damaged", excerpt(name)))
        })
    }
}

fn print_branch(branch: Branch) -> String {
    match branch {
        Branch::State(state) => state.to_string(),
        Branch::Ask(index) => format!("@{index}"),
    }
}

fn print_decision(decision: &Decision) -> String {
    let runs = decision.answers.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => print_branch(run[0]),
        length => format!("{}*{length}", print_branch(run[0])),
    });
    let answers = runs.collect::<Vec<_>>().join(",");
    match decision.question {
        Question::State(site) => format!("s{}={answers}", site as u8),
        Question::Count(state) => format!("n{state}={answers}"),
    }
}

fn parse_branch(text: &str) -> Option<Branch> {
    match text.strip_prefix('@') {
        Some(index) => index.parse().ok().map(Branch::Ask),
        None => text.parse().ok().map(Branch::State),
    }
}

fn parse(name: &str, text: &str) -> Option<Rule> {
    let mut words = text.split_whitespace();
    let (states, root) = (words.next()?.parse().ok()?, parse_branch(words.next()?)?);
    let (mut decisions, mut colors, mut room) = (Vec::new(), Vec::new(), MAX_FILE_ANSWERS);
    for word in words {
        let (key, value) = word.split_once('=')?;
        let (kind, number) = key.split_at_checked(1)?;
        let number: u8 = number.parse().ok()?;
        let question = match kind {
            "s" => Question::State(*Site::ALL.get(usize::from(number))?),
            "n" => Question::Count(number),
            "c" => {
                let [_, color @ ..] = u32::from_str_radix(value, 16).ok()?.to_be_bytes();
                colors.push((number, color));
                continue;
            }
            _ => return None,
        };
        let mut answers = Vec::new();
        for run in value.split(',') {
            let (branch, length) = run.split_once('*').unwrap_or((run, "1"));
            let length: usize = length.parse().ok()?;
            room = room.checked_sub(length)?;
            answers.extend(std::iter::repeat_n(parse_branch(branch)?, length));
        }
        decisions.push(Decision { question, answers: answers.into() });
    }
    Some(Rule::from_stored_table(name, &Table::new(states, decisions, root)?, colors))
}
