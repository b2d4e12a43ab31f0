//! Expressions.

use std::rc::Rc;

use rhai::{Expr, Module, Namespace, Position, Stmt};

use super::state::{ClosureReader, Evaluated};
use super::value::{BoundArgument, FunctionValue, Partial};
use crate::rule::graph::NodeId;

impl ClosureReader<'_> {
    /// Notes where in the script the reader is, and counts a step.
    pub fn move_to(&mut self, position: Position) -> Evaluated<()> {
        self.place.position = position.or_else(self.place.position);
        self.spend(1)
    }

    pub fn expression(&mut self, expression: &Expr) -> Evaluated {
        self.move_to(expression.position())?;
        Ok(match expression {
            Expr::DynamicConstant(value, _) => self.partial((**value).clone()),
            Expr::BoolConstant(value, _) => Partial::Known((*value).into()),
            Expr::IntegerConstant(value, _) => Partial::known(*value),
            Expr::FloatConstant(value, _) => Partial::Known((**value).into()),
            Expr::CharConstant(value, _) => Partial::Known((*value).into()),
            Expr::StringConstant(value, _) => Partial::Known(value.clone().into()),
            Expr::Unit(_) => Partial::UNIT,
            Expr::InterpolatedString(parts, _) => {
                let mut text = Partial::Known("".into());
                for part in parts {
                    let part = self.expression(part)?;
                    let part = self.operate("to_string", [part])?;
                    text = self.operate("+", [text, part])?;
                }
                text
            }
            Expr::Array(items, _) => Partial::array(self.expressions(items)?),
            Expr::Map(parts, _) => {
                let fields = parts
                    .0
                    .iter()
                    .map(|(key, value)| Ok((key.name.clone(), self.expression(value)?)));
                Partial::Map(Rc::new(fields.collect::<Evaluated<_>>()?))
            }
            _ if let Some(slot) = self.slot_of(expression) => {
                self.path.variables[slot].value.clone()
            }
            Expr::Variable(parts, ..) if !parts.2.is_empty() => {
                self.constant(&parts.2, &parts.1)?
            }
            Expr::Variable(parts, ..) if !self.frame.unit.arities(&parts.1).is_empty() => {
                self.function(parts.1.clone(), Vec::new())
            }
            Expr::Variable(parts, ..) => {
                self.raise(&format!("there is no variable {}", parts.1))?
            }
            Expr::ThisPtr(_) => self.raise("there is no `this` here")?,
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] if let Expr::FnCall(curry, _) = &**curry => {
                    self.closure(&curry.args)?
                }
                statements => self.block(statements)?,
            },
            Expr::FnCall(call, position) => self.call_expression(call, *position)?,
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression, None)?,
            Expr::And(operands, _) => self.short_circuit(operands, false)?,
            Expr::Or(operands, _) => self.short_circuit(operands, true)?,
            Expr::Coalesce(operands, _) => self.coalesce(operands)?,
            _ => self.cannot_follow("this rule cannot use such an expression; move it outside")?,
        })
    }

    pub fn expressions(&mut self, expressions: &[Expr]) -> Evaluated<Vec<Partial>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    pub fn condition(&mut self, expression: &Expr) -> Evaluated<NodeId> {
        let value = self.expression(expression)?;
        self.truth(&value)
    }

    /// The place in the stack of an expression that is a plain variable or `this`.
    pub fn slot_of(&self, expression: &Expr) -> Option<usize> {
        match expression {
            Expr::Variable(parts, ..) if parts.2.is_empty() => self.slot(&parts.1),
            Expr::ThisPtr(_) => self.slot("this"),
            _ => None,
        }
    }

    /// `||` if the decisive value is true, and otherwise `&&`.
    fn short_circuit(&mut self, operands: &[Expr], decisive: bool) -> Evaluated {
        let mut result = if decisive { self.no } else { self.yes };
        for operand in operands {
            let value = self.branch(result, |reader, so_far| match so_far == decisive {
                true => Ok(Partial::Known(decisive.into())),
                false => reader.condition(operand).map(|truth| reader.bool(truth)),
            })?;
            result = self.truth(&value)?;
        }
        Ok(self.bool(result))
    }

    fn coalesce(&mut self, operands: &[Expr]) -> Evaluated {
        operands.iter().try_fold(Partial::UNIT, |so_far, operand| {
            self.each_option(&so_far, &mut |reader, value| match value.is_unit() {
                true => reader.expression(operand),
                false => Ok(value.clone()),
            })
        })
    }

    /// A closure, which Rhai parses as its function and then the variables that it captures.
    fn closure(&mut self, parts: &[Expr]) -> Evaluated {
        let values = self.expressions(parts)?;
        let Some(Partial::Function(function)) = values.first() else {
            return self.cannot_follow("write this closure as a function");
        };
        let captures = parts.iter().zip(&values).skip(1).map(|(variable, value)| {
            let Some(slot) = self.slot_of(variable) else {
                return BoundArgument::Value(value.clone());
            };
            let serial = self.path.variables[slot].serial;
            self.path.variables[slot].is_shared = self.yes;
            self.captured.entry(serial).or_default();
            BoundArgument::Captured(serial, value.clone())
        });
        let curried = captures.collect();
        Ok(Partial::Function(Rc::new(FunctionValue { curried, ..(**function).clone() })))
    }

    /// A constant of the script or of a module.
    fn constant(&mut self, namespace: &Namespace, name: &str) -> Evaluated {
        let module = self.module(namespace);
        let owner = module
            .as_ref()
            .map_or(Rc::as_ptr(&self.frame.unit).addr(), |module| Rc::as_ptr(module).addr());
        let key = (owner, format!("{namespace}::{name}"));
        if let Some(value) = self.outer_values.get(&key) {
            return Ok(value.clone());
        }
        let value = match &module {
            Some(root) => submodule(root, namespace).and_then(|module| module.get_var(name)),
            None => self.frame.unit.constant(name).filter(|_| namespace.root() == "global"),
        };
        let Some(value) = value else {
            return self.raise(&format!("there is no variable {}", key.1));
        };
        let value = self.partial(value);
        self.outer_values.insert(key, value.clone());
        Ok(value)
    }

    /// The module that the first part of a namespace names.
    pub fn module(&self, namespace: &Namespace) -> Option<Rc<Module>> {
        let name = namespace.root();
        let own = self.frame.imports.iter().rfind(|(alias, _)| alias == name);
        let imported = own.map(|(_, module)| module.clone());
        imported
            .or_else(|| self.frame.unit.import(name))
            .or_else(|| self.source.closure.import(name))
    }
}

/// The module that the other parts of a namespace lead to.
pub fn submodule<'a>(root: &'a Module, namespace: &Namespace) -> Option<&'a Module> {
    namespace.path.iter().skip(1).try_fold(root, |module, part| module.get_sub_module(&part.name))
}
