//! Calls of operators and native functions, and the passing of values to and from Rhai.

use std::rc::Rc;

use rhai::{Array, Dynamic, EvalContext, Expr, FnPtr, Map, Scope};

use super::state::{ClosureReader, Evaluated};
use super::value::{BoundArgument, CallResult, Partial};
use crate::script::embedding::exception::RhaiResult;

/// Functions that act on something, or look at the interpreter's own state.
const UNFOLLOWED: [&str; 12] = [
    "print",
    "debug",
    "say",
    "warn",
    "help",
    "sleep",
    "exit",
    "eval",
    "seedRandom",
    "is_def_fn",
    "is_def_var",
    "is_shared",
];
/// A call that has no table is read once for each option of an argument, if there are so few.
const MAX_SPLIT_OPTIONS: usize = 256;
/// An array or a map that lies deeper in a value than this is left to Rhai.
const MAX_NESTING: usize = 100;

impl ClosureReader<'_> {
    /// The value of an operator or a native function.
    pub fn operate<const N: usize>(&mut self, name: &str, arguments: [Partial; N]) -> Evaluated {
        Ok(self.native(name, &arguments)?.value)
    }

    pub fn native(&mut self, name: &str, arguments: &[Partial]) -> Evaluated<CallResult> {
        if UNFOLLOWED.contains(&name) {
            return self
                .cannot_follow(&format!("this rule cannot call {name}; do that outside it"));
        }
        if let Some(result) = self.without_rhai(name, arguments)? {
            return Ok(result);
        }
        let by_rhai = |reader: &mut Self, values: &mut [Dynamic]| reader.call_rhai(name, values);
        if let Some(result) = self.tabulate(arguments, by_rhai)? {
            return Ok(result);
        } else if let Some(value) = self.float_function(name, arguments)? {
            return Ok(value.into());
        } else if let Some(result) = self.wide_integer_function(name, arguments)? {
            return Ok(result);
        }
        // Options that are not constants may each have nodes for the call.
        let is_choice = |value: &Partial| matches!(value, Partial::Choice(..));
        let varies = |value: &Partial| value.options().iter().any(|it| it.constant().is_none());
        let varied = arguments.iter().position(|it| is_choice(it) && varies(it));
        if varied.is_none()
            && let Some(result) = self.tabulate_large(arguments, by_rhai)?
        {
            return Ok(result);
        }
        let is_small = |value: &Partial| value.options().len() <= MAX_SPLIT_OPTIONS;
        let small = || arguments.iter().position(|it| is_choice(it) && is_small(it));
        let Some(at) = varied.or_else(small) else {
            let advice = match arguments.first() {
                Some(Partial::Array(_) | Partial::Map(_)) => {
                    "go through the items in a loop instead"
                }
                Some(Partial::Function(_) | Partial::Range { .. }) => "do without it",
                _ => "make them integers in a small range first, as with `%`, `min` and `max`",
            };
            return self.cannot_follow(&format!(
                "this rule cannot use `{}` on these values, which have too many possibilities; \
                 {advice}",
                name.trim_start_matches("get$")
            ));
        };
        self.call_each_option(
            &arguments[at],
            arguments.first().filter(|_| at > 0),
            |reader, option| {
                let mut arguments = arguments.to_vec();
                arguments[at] = option.clone();
                reader.native(name, &arguments)
            },
        )
    }

    /// The call, if it is one that is better made of nodes than of a table.
    fn without_rhai(&mut self, name: &str, arguments: &[Partial]) -> Evaluated<Option<CallResult>> {
        let value = match (name, arguments) {
            ("chance", [probability]) => Some(self.chance(probability)?),
            ("random", []) => Some(self.random_fraction()),
            ("random", [limit]) => Some(self.random_below(limit)?),
            (_, [Partial::Cell, rest @ ..]) => Some(self.cell_method(name, rest)?),
            ("type_of", [value]) if let Some(example) = example_of_type(value) => {
                Some(self.operate(name, [example])?)
            }
            ("==" | "!=" | "<" | "<=" | ">" | ">=", [a, b])
                if (a.is_unit() || b.is_unit())
                    && example_of_type(if a.is_unit() { b } else { a }).is_some() =>
            {
                Some(Partial::Known((name == "!=").into()))
            }
            (_, [Partial::Array(items), rest @ ..]) => {
                return self.array_function(name, items, rest);
            }
            ("contains", [Partial::Map(map), key]) => {
                self.by_key(key, |key| Partial::Known(map.contains_key(key).into()))?
            }
            ("get", [Partial::Map(map), key]) => {
                self.by_key(key, |key| map.get(key).cloned().unwrap_or(Partial::UNIT))?
            }
            ("len", [Partial::Map(map)]) => Some(Partial::known(map.len() as i64)),
            ("values", [Partial::Map(map)]) => Some(Partial::array(map.values().cloned())),
            ("keys", [Partial::Map(map)]) => {
                Some(Partial::array(map.keys().map(|key| Partial::Known(key.clone().into()))))
            }
            _ if arguments.iter().all(|argument| argument.constant().is_some()) => None,
            (_, [a, b]) if let Some(value) = self.compare_fraction(name, a, b)? => Some(value),
            _ => self.integer_function(name, arguments)?,
        };
        Ok(value.map(Into::into))
    }

    /// Calls a native function, which may change its first argument.
    pub fn call_rhai(&mut self, name: &str, arguments: &mut [Dynamic]) -> RhaiResult<Dynamic> {
        let (engine, (global, caches)) = (self.interpreter.engine(), &mut self.runtime);
        let mut arguments: Vec<_> = arguments.iter_mut().collect();
        let has_receiver = !arguments.is_empty();
        EvalContext::new(&engine, global, caches, &mut Scope::new(), None).call_fn_raw(
            name,
            has_receiver,
            false,
            &mut arguments,
        )
    }

    /// Has Rhai evaluate an expression that uses no variables.
    pub fn evaluate(
        &mut self,
        expression: &Expr,
        this: Option<&mut Dynamic>,
    ) -> RhaiResult<Dynamic> {
        let (engine, (global, caches)) = (self.interpreter.engine(), &mut self.runtime);
        EvalContext::new(&engine, global, caches, &mut Scope::new(), this)
            .eval_expression_tree_raw(&expression.into(), true)
    }

    /// One of Rhai's values as one of the reader's.
    pub fn partial(&self, value: Dynamic) -> Partial {
        self.nested_partial(value, 0)
    }

    fn nested_partial(&self, value: Dynamic, depth: usize) -> Partial {
        let (value, inner) = (value.flatten(), |value| self.nested_partial(value, depth + 1));
        if depth > MAX_NESTING {
            Partial::Known(value)
        } else if value.is_array() {
            Partial::array(value.cast::<Array>().into_iter().map(inner))
        } else if value.is_map() {
            let fields = value.cast::<Map>().into_iter();
            Partial::Map(Rc::new(fields.map(|(key, value)| (key.into(), inner(value))).collect()))
        } else if value.is_fnptr() {
            let pointer = value.cast::<FnPtr>();
            let curried = pointer.iter_curry().cloned().map(BoundArgument::Outer).collect();
            self.function(pointer.fn_name().into(), curried)
        } else {
            // A copy of a constant is no constant.
            Partial::Known(value.clone())
        }
    }
}

/// A constant of the same type as a value that may depend on the cell, if that type is certain.
fn example_of_type(value: &Partial) -> Option<Partial> {
    Some(Partial::Known(match value {
        Partial::Int(_) => Dynamic::ZERO,
        Partial::Bool(_) => Dynamic::FALSE,
        Partial::Float(_) => Dynamic::FLOAT_ZERO,
        Partial::Array(_) => Array::new().into(),
        Partial::Map(_) => Map::new().into(),
        _ => return None,
    }))
}
