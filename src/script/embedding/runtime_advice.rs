//! Explains a failure of a script that was running: a misspelt name, a value of the wrong type, or
//! one of Rhai's traps.

use rhai::EvalAltResult;

use super::advice::ErrorAdvice;
use super::exception::{DATA_RACE, NOT_A_CONDITION, missing_property, split_call};
use super::help::{FunctionHelp, Help, STANDARD, wants_integers};
use super::lexemes::{Lexeme, closing_index, lexemes, open_brackets};
use super::syntax_advice::COMPARE_IT;
use super::unit::Unit;
use crate::sys::did_you_mean;

const TO_INT: &str = "Add .to_int() to drop the fraction, or .round().to_int() to round it.";
const CELL_MEMBERS: &str = "A cell has state, neighbors, count(state), n, ne, e, se, s, sw, w and nw.\n\
                            It also has at(dx, dy), sum(), x, y and generation.";

/// A failure, and the script in which it is shown.
pub struct RuntimeFault<'a> {
    unit: &'a Unit,
    all: Vec<Lexeme<'a>>,
    /// The index of the lexeme at fault, if Rhai told where that is.
    index: Option<usize>,
}

impl<'a> RuntimeFault<'a> {
    pub fn new(unit: &'a Unit, place: Option<(usize, usize)>) -> Self {
        let all = lexemes(&unit.source.text);
        let index = place.and_then(|place| all.iter().rposition(|lexeme| lexeme.place <= place));
        Self { unit, all, index }
    }

    /// Advice on a name that means nothing, or a call that matches no function.
    pub fn advise_on_name(
        &self,
        cause: &EvalAltResult,
        help: impl Fn() -> Help,
    ) -> Option<ErrorAdvice> {
        let hint = match cause {
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let (name, types) = split_call(call);
                self.function(name, &types.split(", ").collect::<Vec<_>>(), &help())
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => self.variable(name, &help()),
            EvalAltResult::ErrorDotExpr(text, _) => {
                missing_property(text).and_then(|(name, owner)| self.property(name, owner, &help()))
            }
            _ => None,
        };
        hint.map(ErrorAdvice::hint)
    }

    /// Advice on a value that was refused. It goes by the message, which is all that is left of a
    /// verb's error once that has passed through Rhai.
    pub fn advise_on_value(&self, message: &str) -> Option<ErrorAdvice> {
        let message = message.lines().next()?;
        if message.starts_with(DATA_RACE) {
            return Some(self.data_race());
        } else if message.starts_with(NOT_A_CONDITION) {
            return Some(ErrorAdvice::hint(match message.ends_with("()") {
                true => self.nothing(),
                false => COMPARE_IT.into(),
            }));
        } else if message.starts_with("Array index") {
            return Some(ErrorAdvice::hint("The first item is [0], and the last is [-1]."));
        }
        let (demand, value) = message.rsplit_once(", not ")?;
        let is_float = value == "a float" || value.contains('.') && value.parse::<f64>().is_ok();
        let wants_integer =
            ["an integer", "a whole number", "a state from"].iter().any(|it| demand.contains(it));
        if value == "()" {
            return self.misspelt_key().map(ErrorAdvice::hint);
        } else if !(is_float && wants_integer) {
            return None;
        }
        // The verb that refused it may have been called by the function that the user called.
        let verb = demand.split_once(": ").map(|(verb, _)| verb);
        let called = self.after(0).filter(|called| verb.is_some_and(|verb| verb != *called));
        Some(match called.filter(|_| self.after(1) == Some("(")) {
            Some(called) => ErrorAdvice::hint(TO_INT)
                .saying(format!("{called} needs a whole number, not {value}")),
            None => ErrorAdvice::hint(TO_INT),
        })
    }

    /// The text of the lexeme so many after the one at fault.
    fn after(&self, distance: usize) -> Option<&'a str> {
        Some(self.all.get(self.index? + distance)?.text)
    }

    /// The index of the last `let` or `const` that makes a variable of this name: in the `fn` at
    /// fault if there is one, or else at the top level, or else anywhere.
    fn declaration(&self, name: &str) -> Option<usize> {
        let declares =
            |pair: &[Lexeme]| matches!(pair[0].text, "let" | "const") && pair[1].text == name;
        let function = self.function_around(self.index.unwrap_or(0));
        let found = self.all.windows(2).enumerate().filter(|(_, pair)| declares(pair));
        found.map(|(index, _)| index).max_by_key(|&index| {
            (self.function_around(index) == function, open_brackets(&self.all[..index]).is_empty())
        })
    }

    /// The index of the brace that opens the body of the `fn` in which a lexeme is.
    fn function_around(&self, index: usize) -> Option<usize> {
        let earlier = &self.all[..index];
        open_brackets(earlier).first().copied().filter(|&body| {
            let heading = earlier[..body].iter().rev().map(|lexeme| lexeme.text);
            heading.take_while(|text| !matches!(*text, ";" | "}")).any(|text| text == "fn")
        })
    }

    fn topics(&self, help: &Help) -> Vec<FunctionHelp> {
        help.topics().into_iter().chain(self.unit.functions().map(FunctionHelp::from)).collect()
    }

    fn function(&self, name: &str, types: &[&str], help: &Help) -> Option<String> {
        let topics = self.topics(help);
        let known = || topics.iter().chain(&*STANDARD).map(|topic| topic.name.as_str());
        let ways = |topics: &[FunctionHelp]| {
            let named = topics.iter().filter(|topic| topic.name == name);
            let mut ways: Vec<_> = named.map(|topic| topic.signature.as_str()).collect();
            ways.sort_unstable();
            ways.dedup();
            (!ways.is_empty()).then(|| format!("It is called as {}.", ways.join(" or ")))
        };
        let is_operator = !name.contains(char::is_alphabetic);
        let is_string = |text: &&str| text.contains("tring");
        Some(match name {
            "!" if types != ["()"] => COMPARE_IT.into(),
            "^" if types.contains(&"f64") => "For a power, write **.".into(),
            _ if is_operator && types.contains(&"()") => self.nothing(),
            _ if is_operator && types.iter().any(is_string) => {
                "parse_int(text) and parse_float(text) make a number of a string.".into()
            }
            _ if is_operator => {
                let are_numbers = types.iter().all(|it| matches!(*it, "i64" | "f64"));
                return (are_numbers && types.contains(&"f64")).then(|| TO_INT.into());
            }
            _ if let Some(ways) = ways(&topics) => ways,
            _ if known().any(|known| known == name) => match wants_integers(name, types) {
                true => TO_INT.into(),
                false => ways(&STANDARD)?,
            },
            _ if self.declaration(name).is_some() => {
                format!("{name} is a variable. To call a closure in it, write {name}.call(...).")
            }
            _ => usual_name(name).or_else(|| did_you_mean(name, known()))?,
        })
    }

    fn property(&self, name: &str, owner: &str, help: &Help) -> Option<String> {
        let prefix = format!("{}.", owner.to_lowercase());
        let members = help.natives.iter().filter_map(|verb| verb.signature.strip_prefix(&prefix));
        let own = did_you_mean(name, members.filter(|member| !member.contains('(')));
        if owner == "()" {
            return Some(self.nothing());
        } else if owner == "Cell" {
            let close = did_you_mean(name, ["state", "neighbors", "generation"].into_iter());
            return Some(close.map_or(CELL_MEMBERS.into(), |it| format!("{it}\n{CELL_MEMBERS}")));
        }
        let topics = self.topics(help);
        let functions = || topics.iter().chain(&*STANDARD).map(|topic| topic.name.as_str());
        if functions().any(|known| known == name) && usual_name(name).is_none() {
            return Some(format!("{name} is a function, so it needs parentheses: .{name}(...)"));
        }
        own.or_else(|| usual_name(name)).or_else(|| did_you_mean(name, functions()))
    }

    fn variable(&self, name: &str, help: &Help) -> Option<String> {
        let plain = name.strip_prefix("global::").unwrap_or(name);
        if plain.contains("::") {
            return Some("A module shows only the variables that it marks with export.".into());
        }
        if let Some(index) = self.declaration(plain) {
            let is_at_top_level = open_brackets(&self.all[..index]).is_empty();
            let function = self.function_around(self.index.unwrap_or(0));
            let is_in_reach = is_at_top_level || self.function_around(index) == function;
            let is_constant = self.all[index].text == "const";
            return Some(match (is_at_top_level, function.is_some()) {
                (true, true) if is_constant && plain == name => {
                    format!("A fn sees only its parameters. Write global::{name} for this const.")
                }
                (true, true) if !is_constant => format!(
                    "A fn sees only its parameters. Pass {plain} in as one,\n\
                     or make it a const and write global::{plain}."
                ),
                _ if is_in_reach && Some(index) > self.index => {
                    format!("Move the {} {plain} above this line.", self.all[index].text)
                }
                (false, _) => format!(
                    "A variable lasts only to the end of the block that makes it.\n\
                     Make {plain} before that block, or pass it in."
                ),
                (true, _) => return None,
            });
        }
        if let Some(topic) =
            help.topics().iter().find(|topic| topic.name == name && topic.signature.contains('('))
        {
            return Some(format!("Did you mean the function {}?", topic.signature));
        }
        let written = self.all.iter().filter(|lexeme| lexeme.is_name()).map(|lexeme| lexeme.text);
        let names = written.filter(|other| *other != plain).chain(["true", "false"]);
        did_you_mean(plain, names)
            .or_else(|| {
                let is_set = self.after(1) == Some("=");
                is_set.then(|| format!("A new variable begins with let, as in let {plain} = 0;"))
            })
            .or_else(|| did_you_mean(plain, help.topics().iter().map(|topic| topic.name.as_str())))
    }

    /// Advice on a `()` where a value was needed.
    fn nothing(&self) -> String {
        self.misspelt_key().unwrap_or_else(|| {
            "() means that there is nothing, as from bounds() on an empty board,\n\
             or from a key that a map lacks."
                .into()
        })
    }

    /// A map gives `()` for a key that it lacks. This finds one on the line at fault that is close
    /// to a key which the script writes elsewhere.
    fn misspelt_key(&self) -> Option<String> {
        let line = self.all.get(self.index?)?.place.0;
        let pairs = || self.all.windows(2);
        let keys = || pairs().filter(|pair| pair[1].text == ":").map(|pair| pair[0].text);
        let read = pairs().filter(|pair| pair[0].text == "." && pair[1].place.0 == line);
        let mut unknown = read.map(|pair| pair[1].text).filter(|name| keys().all(|it| it != *name));
        unknown.find_map(|name| {
            Some(format!(
                "A map gives () for {name}, a key it lacks. {}",
                did_you_mean(name, keys())?
            ))
        })
    }

    /// Rhai does not say where a data race is, so this looks for a method call whose arguments
    /// name the variable that it is called on. If there are several, it blames none.
    fn data_race(&self) -> ErrorAdvice {
        let is_race = |(index, call): &(usize, &[Lexeme])| {
            let is_call = call[0].is_name() && call[1].text == "." && call[3].text == "(";
            is_call && {
                let arguments = &self.all[index + 3..closing_index(&self.all, index + 3)];
                let mut closure = arguments.iter().skip_while(|it| !matches!(it.text, "|" | "||"));
                closure.any(|lexeme| lexeme.text == call[0].text)
            }
        };
        let candidates: Vec<_> = self.all.windows(4).enumerate().filter(is_race).collect();
        let [(_, call)] = candidates[..] else {
            return ErrorAdvice::hint("Call it on a copy: let copy = items; copy.map(|item| ...)");
        };
        let (name, method) = (call[0].text, call[2].text);
        ErrorAdvice::hint(format!("Call it on a copy: let copy = {name}; copy.{method}(...)"))
            .saying(format!("{name}.{method} locks {name}, which the closure uses (a data race)"))
            .at(call[0].place)
    }
}

/// Rhai's name for what other languages call `name`.
fn usual_name(name: &str) -> Option<String> {
    let ours = match name {
        "length" | "lenght" | "size" => "len",
        "println" | "puts" | "echo" => "print",
        "str" => "to_string",
        "ceil" => "ceiling",
        "includes" => "contains",
        _ => return None,
    };
    Some(format!("Did you mean {ours}?"))
}
