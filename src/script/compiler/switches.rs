//! Makes a `switch` in a rule agree with `==`, by which true, 1 and 1.0 are equal.
//!
//! Rhai finds a case by a hash that depends on the type, so `switch alive { 1 => ... }` would take
//! the default and make another rule. It has no hook for this. So `switch VALUE {` is parsed as
//! `switch NUMBER OPERATOR VALUE {`, where the number names the switch's cases. While a rule is
//! compiled the operator gives the value the type of the case that it equals, and otherwise it
//! gives the value as it is.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use rhai::{AST, ASTNode, Dynamic, Engine, Stmt};

use super::cell::ScriptCell;
use super::purity::Purity;
use crate::script::embedding::engine::parser;
use crate::script::embedding::exception::RhaiResult;
use crate::script::embedding::linker::Rewriter;
use crate::script::embedding::positions::Insertion;

pub(super) const OPERATOR: &str = "__typed_as_its_case";
const KEYWORD: &str = "switch";
/// In a longer array, the items are tried only all as one type.
const MAX_MIXED_ITEMS: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Cases {
    hashes: BTreeSet<u64>,
    has_ranges: bool,
}

/// The cases of every switch that has been parsed.
#[derive(Default)]
pub struct Switches {
    cases: Vec<Cases>,
    numbers: HashMap<Cases, usize>,
    /// Rhai's hash of each literal that has been looked for.
    hashes: HashMap<String, Option<u64>>,
}

impl Switches {
    /// `text`, which parsed as `ast`, with the operator in each switch. `None` if it has no switch.
    fn instrument(&mut self, text: &str, ast: &AST) -> Option<(String, Vec<Insertion>)> {
        let mut switches = switches_in(ast).into_iter().peekable();
        switches.peek()?;
        let (mut result, mut insertions) = (String::new(), Vec::new());
        for (line, content) in (1..).zip(text.split_inclusive('\n')) {
            let (mut rest, mut rest_column) = (content, 1);
            while let Some(((_, start), cases)) = switches.next_if(|((at, _), _)| *at == line) {
                let column = start + KEYWORD.len();
                let (end, _) = rest.char_indices().nth(column - rest_column)?;
                let (before, after) = rest.split_at(end);
                // Rhai's columns stop at 65,535, so a position may be wrong.
                if before.ends_with(KEYWORD) {
                    let added = format!(" {} {OPERATOR} ", self.number(cases));
                    insertions.push(Insertion { line, column, length: added.len() });
                    result.extend([before, &added]);
                    (rest, rest_column) = (after, column);
                }
            }
            result += rest;
        }
        Some((result, insertions))
    }

    fn number(&mut self, cases: Cases) -> usize {
        *self.numbers.entry(cases).or_insert_with_key(|cases| {
            self.cases.push(cases.clone());
            self.cases.len() - 1
        })
    }

    /// `None` if the value is a number or a boolean whose only case is its text.
    fn typed_as_its_case(&mut self, number: usize, value: Dynamic) -> Option<Dynamic> {
        let Some(cases) = self.cases.get(number) else { return Some(value) };
        let mut is_case = |value: &Dynamic| {
            let hash = self.hashes.entry(format!("{value:?}")).or_insert_with_key(|literal| {
                let ast = parser().compile(format!("switch 0 {{ {literal} => 0 }}")).ok()?;
                switches_in(&ast).pop_first()?.1.hashes.pop_first()
            });
            hash.is_some_and(|hash| cases.hashes.contains(&hash))
        };
        if is_case(&value) {
            return Some(value);
        }
        let in_range = value.as_bool().ok().filter(|_| cases.has_ranges);
        let equal = equals_of(&value).into_iter().find(&mut is_case);
        if equal.is_none() && texts_of(&value).iter().any(is_case) {
            return None;
        }
        Some(equal.or(in_range.map(|truth| i64::from(truth).into())).unwrap_or(value))
    }
}

impl Rewriter for RefCell<Switches> {
    fn rewrite(&self, text: &str, ast: &AST) -> Option<(String, Vec<Insertion>)> {
        self.borrow_mut().instrument(text, ast)
    }
}

/// Adds the operator to an engine.
pub fn register(engine: &mut Engine, switches: Rc<RefCell<Switches>>, purity: Rc<Purity>) {
    // This is the lowest precedence that parses, so the operator takes the whole of a switch's value.
    let _ = engine.register_custom_operator(OPERATOR, 2);
    engine.register_fn(OPERATOR, move |number: i64, value: Dynamic| -> RhaiResult<Dynamic> {
        let fail = |mistake: &str| purity.fail_rule(mistake.into()).into();
        if !purity.is_compiling() {
            return Ok(value);
        } else if value.is::<ScriptCell>() {
            return Err(fail("a cell equals no case; use cell.state"));
        }
        let typed = switches.borrow_mut().typed_as_its_case(number as usize, value.flatten());
        typed.ok_or_else(|| fail("a case is the text of a number; drop the quotes"))
    });
}

/// The cases of each switch in a script, by the line and column of its keyword.
fn switches_in(ast: &AST) -> BTreeMap<(usize, usize), Cases> {
    let mut found = BTreeMap::new();
    ast.walk(&mut |path: &[ASTNode]| note_switch(path, &mut found));
    found
}

/// Notes the node at the end of `path` if it is a switch, and lets the walk go on.
fn note_switch(path: &[ASTNode], found: &mut BTreeMap<(usize, usize), Cases>) -> bool {
    match path.last() {
        Some(ASTNode::Stmt(Stmt::Switch(parts, at))) => {
            let hashes = parts.1.cases.keys().copied().collect();
            let cases = Cases { hashes, has_ranges: !parts.1.ranges.is_empty() };
            found.extend(at.line().zip(at.position()).map(|place| (place, cases)));
        }
        // Rhai's own walk leaves out the value of a `break`.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| note_switch(path, found));
        }
        _ => {}
    }
    true
}

/// An integer or a boolean as a string, and as a character if it is one digit.
fn texts_of(value: &Dynamic) -> Vec<Dynamic> {
    if !value.is_int() && !value.is_bool() {
        return Vec::new();
    }
    let text = value.to_string();
    let digit = text.parse::<char>().ok().map(Dynamic::from);
    digit.into_iter().chain([text.into()]).collect()
}

/// The value as a boolean, an integer and a float, each where that is equal to it.
fn as_each_type(value: &Dynamic) -> [Option<Dynamic>; 3] {
    let whole = value.as_float().ok().filter(|number| (number - number.round()).abs() < 1e-12);
    let integer = value.as_int().ok().or(value.as_bool().ok().map(i64::from));
    let integer = integer.or(whole.map(|number| number.round() as i64));
    let truth = integer.filter(|number| matches!(number, 0 | 1)).map(|number| number == 1);
    [truth.map(Into::into), integer.map(Into::into), integer.map(|number| (number as f64).into())]
}

/// The values of any type that `==` finds equal to this one.
fn equals_of(value: &Dynamic) -> Vec<Dynamic> {
    let Ok(items) = value.as_array_ref() else {
        return as_each_type(value).into_iter().flatten().collect();
    };
    let typed =
        |item: &Dynamic, kind: usize| as_each_type(item)[kind].take().unwrap_or(item.clone());
    if items.len() > MAX_MIXED_ITEMS {
        let all_as =
            |kind| Dynamic::from_array(items.iter().map(|item| typed(item, kind)).collect());
        return (0..3).map(all_as).collect();
    }
    // Each digit of the number, in base 3, is the type of one item.
    let mix = |number: usize| {
        let items = (0..).zip(items.iter());
        Dynamic::from_array(
            items.map(|(at, item)| typed(item, number / 3usize.pow(at) % 3)).collect(),
        )
    };
    (0..3usize.pow(items.len() as u32)).map(mix).collect()
}
