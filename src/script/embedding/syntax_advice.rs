//! Explains a script that does not parse. Rhai names the token that it expected, which is often
//! far from the slip: this finds the bracket that was left open, or the habit from another language.

use rhai::ParseErrorType;

use super::advice::ErrorAdvice;
use super::lexemes::{Lexeme, closing_index, lexemes, open_brackets};

pub const COMPARE_IT: &str = "Compare it with something, as in n > 0 or n == 2 || n == 3.";

/// Advice on `text`, which failed to parse at a line and a column.
pub fn advise_on_syntax(text: &str, place: (usize, usize), error: &ParseErrorType) -> ErrorAdvice {
    let all = lexemes(text);
    // At the end of the text, Rhai points at its last character.
    let is_at_end = all.last().is_none_or(|last| last.place < place);
    let index = all.partition_point(|lexeme| lexeme.place < place);
    let fault = SyntaxFault { text, all: &all, index, is_at_end, error };
    let advice = fault.foreign_habit().or_else(|| fault.bracket()).or_else(|| fault.omission());
    let advice = advice.unwrap_or_default();
    ErrorAdvice {
        message: advice.message.map(|message| format!("Syntax error: {message}")),
        ..advice
    }
}

struct SyntaxFault<'a> {
    text: &'a str,
    all: &'a [Lexeme<'a>],
    /// The lexeme that Rhai could not take, which is one past the last at the end of the text.
    index: usize,
    is_at_end: bool,
    error: &'a ParseErrorType,
}

impl SyntaxFault<'_> {
    /// The lexeme so many before the one at fault.
    fn before(&self, distance: usize) -> Option<&Lexeme<'_>> {
        self.all.get(self.index.checked_sub(distance)?)
    }

    fn word(&self, distance: usize) -> &str {
        self.before(distance).map_or("", |lexeme| lexeme.text)
    }

    /// The token that Rhai wanted.
    fn expected(&self) -> &str {
        match self.error {
            ParseErrorType::MissingToken(token, _) => token,
            _ => "",
        }
    }

    /// Whether the fault lies between an `if` or a `while` and its block.
    fn is_in_condition(&self) -> bool {
        let earlier = self.all[..self.index].iter().rev().map(|lexeme| lexeme.text);
        let mut statement = earlier.take_while(|text| !matches!(*text, "{" | "}" | ";"));
        statement.any(|text| matches!(text, "if" | "while" | "until"))
    }

    /// Whether the script has a variable, a parameter or a function that is named by this word.
    fn declares(&self, word: &Lexeme) -> bool {
        word.is_name()
            && self.all.windows(3).filter(|three| three[1].text == word.text).any(|three| {
                matches!(
                    (three[0].text, three[2].text),
                    ("let" | "const" | "fn" | "for", _) | ("(" | "," | "|", ")" | "," | "|")
                )
            })
    }

    fn foreign_habit(&self) -> Option<ErrorAdvice> {
        // A foreign word reads as a variable, so Rhai may fail only at what follows it.
        let replaced = (0..=1).filter_map(|distance| self.before(distance)).find_map(|lexeme| {
            let hint =
                replacement(&lexeme.text.to_lowercase()).filter(|_| !self.declares(lexeme))?;
            Some(
                ErrorAdvice::hint(hint)
                    .saying(format!("Rhai has no \"{}\"", lexeme.text))
                    .at(lexeme.place),
            )
        });
        if replaced.is_some() {
            return replaced;
        }
        let is_after_brace = self.word(2) == "{" && self.word(0) == ":";
        Some(match (self.word(1), self.word(0)) {
            (_, "=") if self.is_in_condition() => ErrorAdvice::hint("To compare, write ==.")
                .saying("= sets a variable, and cannot be part of a condition"),
            ("<", ">") => {
                ErrorAdvice::hint("Write != for \"is not equal to\".").saying("Rhai has no \"<>\"")
            }
            ("(", _) if self.word(2) == "for" => {
                ErrorAdvice::hint("A loop that counts is written for n in 0..10 { ... }")
            }
            _ if is_after_brace => ErrorAdvice::hint("A map begins with #, as in #{ x: 1, y: 2 }"),
            (_, text) if text.starts_with('\'') && self.expected().is_empty() => ErrorAdvice::hint(
                "A string takes double quotes. Single ones are for one character.",
            ),
            ("let" | "const" | "fn", name) if matches!(self.error, ParseErrorType::Reserved(_)) => {
                ErrorAdvice::hint(format!("Choose another name, such as my_{name}."))
            }
            _ => return None,
        })
    }

    fn bracket(&self) -> Option<ErrorAdvice> {
        let is_nested_function = matches!(self.error, ParseErrorType::WrongFnDefinition);
        let ends_early = self.is_at_end || matches!(self.error, ParseErrorType::UnexpectedEOF);
        let count = |is: &dyn Fn(&Lexeme) -> bool| self.all.iter().filter(|it| is(it)).count();
        let surplus = |closer| {
            count(&|it| it.closer() == Some(closer)) as i64 - count(&|it| it.text == closer) as i64
        };
        let here = self.before(0).filter(|lexeme| lexeme.is_closer());
        if let Some(extra) = here.filter(|closer| surplus(closer.text) < 0) {
            let hint = "Remove it, or add the bracket that it is meant to close.";
            return Some(
                ErrorAdvice::hint(hint).saying(format!("this {} closes nothing", extra.text)),
            );
        }
        // A last character that is a closer has been read, though Rhai points at it.
        let is_last = self.index + 1 >= self.all.len();
        let read = if is_last && !self.word(0).is_empty() { self.all.len() } else { self.index };
        let mut opener = &self.all[*open_brackets(&self.all[..read]).last()?];
        let closer = opener.closer().filter(|closer| surplus(closer) > 0)?;
        if closer == "}" {
            if !(ends_early || is_nested_function || here.is_some() || self.expected() == "}") {
                return None;
            }
            opener = self.outdented_block().unwrap_or(opener);
        } else if self.expected().is_empty() && !ends_early {
            return None;
        }
        let advice = ErrorAdvice::hint(format!("Add a {closer} where it should end."));
        Some(advice.saying(format!("this {} is never closed", opener.text)).at(opener.place))
    }

    /// With a `}` missing, each block takes the one of the block around it. The first block to do
    /// so shows by its `}`, which begins a line further left than the line that opened it.
    fn outdented_block(&self) -> Option<&Lexeme<'_>> {
        let lines: Vec<_> = self.text.lines().collect();
        let indent = |lexeme: &Lexeme| {
            let line = lines.get(lexeme.place.0 - 1).unwrap_or(&"");
            line.chars().take_while(|character| character.is_whitespace()).count()
        };
        let openers = self.all.iter().enumerate().filter(|(_, it)| it.closer() == Some("}"));
        let outdented = openers.filter_map(|(index, opener)| {
            let closer = self.all.get(closing_index(self.all, index))?;
            let is_outdented =
                closer.place.1 == indent(closer) + 1 && indent(closer) < indent(opener);
            is_outdented.then_some((closer.place, opener))
        });
        outdented.min_by_key(|(place, _)| *place).map(|(_, opener)| opener)
    }

    fn omission(&self) -> Option<ErrorAdvice> {
        let previous = self.before(1);
        let line_end = previous
            .map(Lexeme::end)
            .filter(|end| self.before(0).is_some_and(|it| it.place.0 > end.0));
        Some(match (self.error, self.expected()) {
            (_, ";") => ErrorAdvice::hint("Every statement ends with a semicolon.")
                .saying("a ; is missing here")
                .at(line_end?),
            (_, ",") => ErrorAdvice::hint("A comma goes between each item and the next.")
                .saying("a , is missing here")
                .at(line_end?),
            (_, "{") => {
                ErrorAdvice::hint("Even one statement goes in braces, as in if n > 0 { ... }")
            }
            (ParseErrorType::MismatchedType(wanted, found), _) if wanted.contains("boolean") => {
                ErrorAdvice::hint(COMPARE_IT)
                    .saying(format!("a condition must be true or false, not {found}"))
            }
            (ParseErrorType::MismatchedType(wanted, _), _) if wanted.contains("iterable") => {
                ErrorAdvice::hint("To count, give a range, as in for n in 0..10 { ... }")
            }
            (ParseErrorType::AssignmentToConstant(_), _) => {
                ErrorAdvice::hint("Make it with let in place of const, and it can change.")
            }
            (ParseErrorType::WrongFnDefinition, _) => ErrorAdvice::hint(
                "Move it out of the block, or make it a closure: let f = |n| 2 * n;",
            ),
            _ => return None,
        })
    }
}

/// What Rhai has in place of another language's word or symbol.
fn replacement(word: &str) -> Option<&'static str> {
    Some(match word {
        "and" => "Write && in its place.",
        "or" => "Write || in its place.",
        "not" => "Write ! in its place, as in !(n > 0).",
        "elif" | "elsif" | "elseif" => "Write else if.",
        "then" | "endif" => "A block goes in braces, as in if n > 0 { ... }",
        "function" | "def" | "func" => "A function begins with fn, as in fn twice(n) { 2 * n }",
        "var" => "A variable begins with let, as in let n = 0;",
        "null" | "nil" => "Write () for nothing.",
        "++" => "Write += 1.",
        "--" => "Write -= 1.",
        "===" => "Write ==.",
        "!==" => "Write !=.",
        "#" => "A comment begins with //, and a map with #{.",
        "?" => "To choose between values, write if n > 0 { a } else { b }",
        _ => return None,
    })
}
