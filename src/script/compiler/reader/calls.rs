//! Finds the function that a call means, and inlines it if a script defines it.

use std::rc::Rc;

use rhai::{Dynamic, Expr, FnCallExpr, ImmutableString, Position};

use super::expressions::submodule;
use super::state::{CallFrame, ClosureReader, Evaluated, JumpKind, VariableStorage};
use super::value::{BoundArgument, CallResult, FunctionValue, Partial};
use crate::script::embedding::names::unbound_name;
use crate::script::embedding::nesting::shared_address;
use crate::script::embedding::unit::{FunctionBody, Unit};

/// The most calls within one another.
const MAX_DEPTH: usize = 300;
/// At each multiple of this depth, recursion ends if it can be proved that no cell gets so deep.
const PRUNING_DEPTH: usize = 6;

impl ClosureReader<'_> {
    pub fn call_expression(&mut self, call: &FnCallExpr, position: Position) -> Evaluated {
        if let ("call", [function, rest @ ..]) = (call.name.as_str(), &call.args[..])
            && !call.is_qualified()
            && !call.capture_parent_scope
        {
            return self.pointer_call(function, rest, position);
        }
        let arguments = match call.name == "curry" && !call.is_qualified() {
            true => self.expressions(&call.args)?,
            false => self.arguments(&call.args)?,
        };
        self.move_to(position)?;
        if call.capture_parent_scope {
            return self.cannot_follow("this rule cannot call with `!`; pass the values instead");
        } else if call.is_qualified() {
            let root = self.module(&call.namespace);
            let key = root.as_ref().and_then(|root| submodule(root, &call.namespace)?.id());
            let unit = key.and_then(|key| self.interpreter.linker.links().unit(key));
            return match unit.filter(|unit| unit.arities(&call.name).contains(&arguments.len())) {
                Some(unit) => Ok(self.inline(&unit, &call.name, None, values(arguments))?.value),
                None => {
                    self.raise(&format!("there is no function {}::{}", call.namespace, call.name))
                }
            };
        } else if call.is_operator_call() {
            return Ok(self.native(&call.name, &arguments)?.value);
        }
        let result = self.call_named(&self.frame.unit.clone(), &call.name, arguments)?;
        self.write_back(&call.args, result)
    }

    /// `call(function, ...)`. With a plain pointer to a native function, it is a call by name.
    fn pointer_call(&mut self, function: &Expr, rest: &[Expr], position: Position) -> Evaluated {
        let function = self.expression(function)?;
        if let Partial::Function(pointer) = &function
            && pointer.curried.is_empty()
            && !pointer.unit.arities(&pointer.name).contains(&rest.len())
        {
            let arguments = self.arguments(rest)?;
            self.move_to(position)?;
            let result = self.call_global(&pointer.name, arguments)?;
            return self.write_back(rest, result);
        }
        let arguments = self.expressions(rest)?;
        self.move_to(position)?;
        Ok(self.call_value(&function, None, arguments)?.value)
    }

    /// A call's arguments. If the first is a variable, Rhai reads it after all the others.
    fn arguments(&mut self, expressions: &[Expr]) -> Evaluated<Vec<Partial>> {
        let mut arguments = self.expressions(expressions)?;
        if let Some(slot) = expressions.first().and_then(|first| self.slot_of(first)) {
            arguments[0] = self.path.variables[slot].value.clone();
        }
        Ok(arguments)
    }

    /// Gives a call's value. A native function may have changed a variable that is its first
    /// argument, but of a constant or a captured variable it gets only a copy.
    fn write_back(&mut self, arguments: &[Expr], result: CallResult) -> Evaluated {
        let slot = arguments.first().and_then(|first| self.slot_of(first));
        if let Some((slot, changed)) = slot.zip(result.receiver) {
            let variable = self.path.variables[slot].clone();
            if !matches!(variable.storage, VariableStorage::Constant) {
                let value = self.merge(variable.is_shared, &variable.value, &changed);
                self.store(slot, value)?;
            }
        }
        Ok(result.value)
    }

    /// Calls what a name means in a script.
    fn call_named(
        &mut self,
        unit: &Rc<Unit>,
        name: &str,
        arguments: Vec<Partial>,
    ) -> Evaluated<CallResult> {
        match unit.arities(name).contains(&arguments.len()) {
            true => self.inline(unit, name, None, values(arguments)),
            false => self.call_global(name, arguments),
        }
    }

    /// Calls a function that every script can see.
    fn call_global(&mut self, name: &str, mut arguments: Vec<Partial>) -> Evaluated<CallResult> {
        match (name, &arguments[..]) {
            ("call", [_, ..]) => {
                let function = arguments.remove(0);
                return self.call_value(&function, None, arguments);
            }
            ("curry", [Partial::Function(function), rest @ ..]) => {
                let mut function = (**function).clone();
                function.curried.extend(values(rest.to_vec()));
                return Ok(Partial::Function(function.into()).into());
            }
            ("Fn", [name]) => {
                let pointer = self.each_option(name, &mut |reader, name| match name.known_text() {
                    Some(name) => Ok(reader.function(name, Vec::new())),
                    None => reader.raise("Fn takes the name of a function"),
                });
                return pointer.map(Into::into);
            }
            _ => {}
        }
        let key = (name.to_owned(), arguments.len());
        let public = self.interpreter.linker.links().public.get(&key).cloned();
        let asks_cell = matches!(arguments.first(), Some(Partial::Cell))
            && matches!(name, "count" | "sum" | "at" | "neighbors");
        let is_draw = |unit: &Unit| matches!(name, "chance" | "random") && unit.source.is_bundled();
        match public.filter(|unit| !asks_cell && !is_draw(unit)) {
            Some(unit) => self.inline(&unit, name, None, values(arguments)),
            None => self.native(name, &arguments),
        }
    }

    pub fn call_method(
        &mut self,
        receiver: &Partial,
        name: &str,
        arguments: &[Partial],
    ) -> Evaluated<CallResult> {
        let is_function =
            |value: &Partial| value.options().iter().any(|it| matches!(it, Partial::Function(_)));
        let unit = self.frame.unit.clone();
        match (receiver, arguments) {
            (_, [function, rest @ ..]) if name == "call" && !is_function(receiver) => {
                self.call_value(function, Some(receiver), rest.to_vec())
            }
            (Partial::Map(map), _)
                if let Some(field) = map.get(name).filter(|it| is_function(it)) =>
            {
                self.call_value(field, Some(receiver), arguments.to_vec())
            }
            _ if unit.arities(name).contains(&arguments.len()) => {
                self.inline(&unit, name, Some(receiver), values(arguments.to_vec()))
            }
            _ => self.call_global(name, [std::slice::from_ref(receiver), arguments].concat()),
        }
    }

    /// A pointer to what a name means here.
    pub fn function(&self, name: ImmutableString, curried: Vec<BoundArgument>) -> Partial {
        let owner = self.interpreter.linker.links().owner(&name);
        let unit = owner.unwrap_or_else(|| self.frame.unit.clone());
        Partial::Function(FunctionValue { name: unbound_name(&name).into(), unit, curried }.into())
    }

    /// Calls a closure or a function pointer.
    pub fn call_value(
        &mut self,
        function: &Partial,
        this: Option<&Partial>,
        arguments: Vec<Partial>,
    ) -> Evaluated<CallResult> {
        let FunctionValue { name, unit, curried } = match function {
            Partial::Function(function) => &**function,
            Partial::Choice(..) => {
                let receiver = Some(this.unwrap_or(function));
                return self.call_each_option(function, receiver, |reader, function| {
                    reader.call_value(function, this, arguments.clone())
                });
            }
            _ => return self.raise("this is not a function"),
        };
        let bindings = [curried.clone(), values(arguments)].concat();
        if unit.arities(name).contains(&bindings.len()) {
            return self.inline(unit, name, this, bindings);
        }
        let rest = bindings.into_iter().map(|binding| match binding {
            BoundArgument::Value(value) | BoundArgument::Captured(_, value) => value,
            BoundArgument::Outer(value) => self.partial(value),
        });
        let arguments = this.cloned().into_iter().chain(rest).collect();
        let result = self.call_global(name, arguments)?;
        Ok(CallResult { receiver: result.receiver.filter(|_| this.is_some()), ..result })
    }

    fn inline(
        &mut self,
        unit: &Rc<Unit>,
        name: &str,
        this: Option<&Partial>,
        bindings: Vec<BoundArgument>,
    ) -> Evaluated<CallResult> {
        let (body, depth) = (self.body(unit, name, bindings.len())?, self.frame.depth + 1);
        if depth > MAX_DEPTH {
            return self.cannot_follow(&format!(
                "the calls are nested too deeply: the limit in a rule is {MAX_DEPTH}. Use a loop"
            ));
        } else if depth.is_multiple_of(PRUNING_DEPTH) {
            self.prune()?;
        }
        let base = self.path.variables.len();
        if let Some(this) = this {
            self.declare("this".into(), this.clone(), VariableStorage::Own);
        }
        for (parameter, binding) in body.parameters.iter().zip(bindings) {
            let (value, storage) = self.bind(binding)?;
            if self.is_borrowed(&value, storage) {
                return self.raise(&format!(
                    "a closure cannot use {parameter} while a method of {parameter} is running; \
                     capture a copy, made with `let`"
                ));
            }
            self.declare(parameter.clone(), value, storage);
        }
        let condition = self.and(self.frame.condition, self.path.condition);
        let frame = CallFrame { unit: unit.clone(), base, condition, depth, imports: Vec::new() };
        let caller = std::mem::replace(&mut self.frame, frame);
        let (place, condition) = (self.place.clone(), self.path.condition);
        (self.place.script, self.path.condition) = (unit.identity.key.as_str().into(), self.yes);
        let value = self.landing(JumpKind::Return, |reader| reader.block(&body.statements));
        (self.frame, self.place, self.path.condition) = (caller, place, condition);
        let after = self.path.variables.drain(base..).next().map(|variable| variable.value);
        let receiver = after.filter(|after| this.is_some_and(|this| !this.is_same(after)));
        Ok(CallResult { value: value?, receiver })
    }

    fn body(&mut self, unit: &Unit, name: &str, arity: usize) -> Evaluated<Rc<FunctionBody>> {
        let key = (unit.identity.serial, name.to_owned(), arity);
        if let Some(body) = self.bodies.get(&key) {
            return Ok(body.clone());
        }
        match unit.body(name, arity) {
            Some(body) => Ok(self.bodies.entry(key).or_insert(body.into()).clone()),
            None => self.cannot_follow(&format!("give each function {name} a name of its own")),
        }
    }

    fn bind(&mut self, binding: BoundArgument) -> Evaluated<(Partial, VariableStorage)> {
        Ok(match binding {
            BoundArgument::Value(value) => (value, VariableStorage::Own),
            BoundArgument::Outer(value) => self.bind_outer(value),
            BoundArgument::Captured(serial, value) => {
                match self.path.variables.iter().position(|variable| variable.serial == serial) {
                    Some(slot) => (Partial::UNIT, VariableStorage::Alias(slot)),
                    None if self.captured.get(&serial) == Some(&true) => self.cannot_follow(
                        "this closure has outlived a variable that changed after it was captured; \
                         capture a copy, made with `let`",
                    )?,
                    None => (value, VariableStorage::Outer),
                }
            }
        })
    }

    /// Whether a captured variable is one whose method is running, which Rhai calls a data race.
    fn is_borrowed(&self, value: &Partial, storage: VariableStorage) -> bool {
        self.borrowed.iter().any(|&slot| match (storage, &self.path.variables[slot]) {
            (VariableStorage::Alias(captured), _) => captured == slot,
            // Each array, map or function from outside has one value here, which no other shares.
            (VariableStorage::Outer, variable) => {
                matches!(variable.storage, VariableStorage::Outer)
                    && matches!(value, Partial::Array(_) | Partial::Map(_) | Partial::Function(_))
                    && value.is_same(&variable.value)
            }
            _ => false,
        })
    }

    fn bind_outer(&mut self, value: Dynamic) -> (Partial, VariableStorage) {
        let Some(address) = shared_address(&value) else {
            return (self.partial(value), VariableStorage::Own);
        };
        let key = (address, String::new());
        let value = self.outer_values.get(&key).cloned().unwrap_or_else(|| self.partial(value));
        self.outer_values.insert(key, value.clone());
        (value, VariableStorage::Outer)
    }
}

fn values(arguments: Vec<Partial>) -> Vec<BoundArgument> {
    arguments.into_iter().map(BoundArgument::Value).collect()
}
