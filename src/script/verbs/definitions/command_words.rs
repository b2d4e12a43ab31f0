//! Commands in FoxPro's style, such as `MODIFY COMMAND name`, and how a line is matched to one.

use super::keyed_list::KeyedList;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::sys::{expand_home, path_to_text};

/// A keyword may be cut to this many letters.
const MIN_LETTERS: usize = 4;

/// What may follow the keywords.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CommandOperand {
    None,
    Optional,
    Required,
}

#[derive(Clone)]
pub struct WordCommand {
    /// As it was defined, such as `HELP [topic]`.
    usage: String,
    keywords: Vec<String>,
    operand: CommandOperand,
    pub action: Callback,
}

impl WordCommand {
    pub fn new(usage: String, action: Callback) -> ScriptResult<Self> {
        let words: Vec<_> = usage.split_whitespace().collect();
        let is_keyword = |word: &&&str| word.chars().all(|letter| letter.is_ascii_uppercase());
        let keywords: Vec<_> = words.iter().take_while(is_keyword).map(|&it| it.into()).collect();
        let operand = match words[keywords.len()..] {
            [] if !keywords.is_empty() => CommandOperand::None,
            [name] if !keywords.is_empty() && name.starts_with('[') => CommandOperand::Optional,
            [_] if !keywords.is_empty() => CommandOperand::Required,
            _ => {
                let form = "words in capitals and at most one in lower case, as in \"DO name\"";
                return Err(format!("defineCommand: the usage must be {form}").into());
            }
        };
        Ok(Self { usage, keywords, operand, action })
    }

    /// What follows its first `count` keywords, if `line` begins with them.
    fn after_keywords<'a>(&self, count: usize, line: &'a str) -> Option<&'a str> {
        self.keywords.iter().take(count).try_fold(line, |line, keyword| {
            let is_end = |it: char| it.is_whitespace() || matches!(it, '"' | '\'');
            let (word, rest) = line.split_at(line.find(is_end).unwrap_or(line.len()));
            let is_long_enough = word.len() >= MIN_LETTERS.min(keyword.len());
            (is_long_enough && keyword.starts_with(&word.to_ascii_uppercase()))
                .then(|| rest.trim_start())
        })
    }

    /// The arguments for its closure, if `line` is this command.
    fn arguments(&self, line: &str) -> Option<Vec<String>> {
        let rest = self.after_keywords(self.keywords.len(), line)?;
        let within = |quote| rest.strip_prefix(quote)?.strip_suffix(quote);
        let text = within('"').or_else(|| within('\'')).unwrap_or(rest);
        match self.operand {
            CommandOperand::None => rest.is_empty().then(Vec::new),
            CommandOperand::Required if text.is_empty() => None,
            CommandOperand::Required | CommandOperand::Optional => {
                Some(vec![path_to_text(expand_home(text))])
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct WordCommands(KeyedList<Vec<String>, WordCommand>);

impl WordCommands {
    /// It takes the place of one with the same keywords.
    pub fn add(&mut self, command: WordCommand) {
        self.0.set(command.keywords.clone(), command);
    }

    pub fn extend(&mut self, later: &Self) {
        later.0.values().cloned().for_each(|command| self.add(command));
    }

    /// The command that `line` gives, with its closure's arguments. `None` if no command begins with
    /// the line's first word, and an error if some do but the rest fits none of them.
    pub fn find(&self, line: &str) -> Option<ScriptResult<(Callback, Vec<String>)>> {
        let begun: Vec<_> =
            self.0.values().filter(|command| command.after_keywords(1, line).is_some()).collect();
        let fitting = begun.iter().filter_map(|command| Some((command, command.arguments(line)?)));
        match fitting.max_by_key(|(command, _)| command.keywords.len()) {
            Some((command, arguments)) => Some(Ok((command.action.clone(), arguments))),
            None if begun.is_empty() => None,
            None => {
                let usages: Vec<_> = begun.iter().map(|command| command.usage.as_str()).collect();
                Some(Err(format!("Write {}.", usages.join(" or ")).into()))
            }
        }
    }
}
