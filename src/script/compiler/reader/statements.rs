//! Statements and variables.

use rhai::{ASTFlags, Expr, ImmutableString, Stmt};

use super::state::{ClosureReader, Evaluated, JumpKind, Variable, VariableStorage};
use super::value::Partial;
use crate::script::embedding::exception::Exception;

pub const CHANGES_OUTER: &str = "a rule must depend on its cell alone, so it cannot change a variable from outside; copy it \
     with `let`";

impl ClosureReader<'_> {
    /// Reads statements in a scope of their own, and gives the value of the last.
    pub fn block(&mut self, statements: &[Stmt]) -> Evaluated {
        let (height, imports) = (self.path.variables.len(), self.frame.imports.len());
        let value = statements.iter().try_fold(Partial::UNIT, |_, next| self.statement(next));
        self.path.variables.truncate(height);
        self.frame.imports.truncate(imports);
        value
    }

    fn statement(&mut self, statement: &Stmt) -> Evaluated {
        self.move_to(statement.position())?;
        match statement {
            Stmt::Noop(_) | Stmt::Share(_) => Ok(Partial::UNIT),
            Stmt::Expr(expression) => self.expression(expression),
            Stmt::FnCall(call, position) => self.call_expression(call, *position),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::Var(parts, flags, _) => {
                let value = self.expression(&parts.1)?;
                let storage = match flags.contains(ASTFlags::CONSTANT) {
                    true => VariableStorage::Constant,
                    false => VariableStorage::Own,
                };
                self.declare(parts.0.name.clone(), value, storage);
                Ok(Partial::UNIT)
            }
            Stmt::Assignment(parts) => {
                let value = self.expression(&parts.1.rhs)?;
                let operator = parts.0.get_op_assignment_info().map(|info| info.5);
                self.chain(&parts.1.lhs, Some((operator, &value)))
            }
            Stmt::If(flow, _) => {
                let condition = self.condition(&flow.expr)?;
                self.branch(condition, |reader, holds| {
                    reader.block(if holds { &flow.body } else { &flow.branch }.statements())
                })
            }
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1),
            Stmt::While(flow, _) => self.while_loop(flow),
            Stmt::Do(flow, flags, _) => self.do_loop(flow, flags.contains(ASTFlags::NEGATED)),
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2),
            Stmt::BreakLoop(value, flags, _) => {
                let value = self.optional(value.as_deref())?;
                let is_break = flags.contains(ASTFlags::BREAK);
                self.jump(if is_break { JumpKind::Break } else { JumpKind::Continue }, value)
            }
            Stmt::Return(value, flags, position) => {
                let value = self.optional(value.as_deref())?;
                if !flags.contains(ASTFlags::BREAK) {
                    return self.jump(JumpKind::Return, value);
                }
                self.move_to(*position)?;
                let thrown = value.constant().map(ToString::to_string);
                self.raise(thrown.as_deref().unwrap_or("the rule throws an error"))
            }
            Stmt::Import(parts, _) => self.import(&parts.0, &parts.1.name),
            Stmt::TryCatch(..) => {
                self.cannot_follow("this rule cannot use `try`; test for the mistake with `if`")
            }
            _ => self.cannot_follow("this rule cannot use such a statement; move it outside"),
        }
    }

    fn optional(&mut self, expression: Option<&Expr>) -> Evaluated {
        expression.map_or(Ok(Partial::UNIT), |expression| self.expression(expression))
    }

    fn import(&mut self, path: &Expr, alias: &ImmutableString) -> Evaluated {
        let Some(path) = self.expression(path)?.known_text() else {
            return self.cannot_follow("what a rule imports cannot depend on its cell");
        };
        let (engine, place) = (self.interpreter.engine(), self.place.clone());
        match engine.module_resolver().resolve(&engine, Some(&place.script), &path, place.position)
        {
            Ok(module) => self.frame.imports.push((alias.clone(), module)),
            Err(error) => return self.raise(&Exception::Script(error).message()),
        }
        Ok(Partial::UNIT)
    }

    /// Adds a variable, and gives its place in the stack.
    pub fn declare(
        &mut self,
        name: ImmutableString,
        value: Partial,
        storage: VariableStorage,
    ) -> usize {
        self.serials += 1;
        let (serial, is_shared) = (self.serials, self.no);
        self.path.variables.push(Variable { name, serial, value, storage, is_shared });
        self.path.variables.len() - 1
    }

    /// The place in the stack of what a name means here.
    pub fn slot(&self, name: &str) -> Option<usize> {
        let visible = &self.path.variables[self.frame.base..];
        let index = visible.iter().rposition(|variable| variable.name == name)?;
        Some(match visible[index].storage {
            VariableStorage::Alias(slot) => slot,
            _ => self.frame.base + index,
        })
    }

    pub fn store(&mut self, slot: usize, value: Partial) -> Evaluated<()> {
        let variable = &mut self.path.variables[slot];
        match variable.storage {
            VariableStorage::Outer => return self.cannot_follow(CHANGES_OUTER),
            VariableStorage::Constant => return self.raise("this changes a constant; use `let`"),
            _ => variable.value = value,
        }
        self.captured.entry(variable.serial).and_modify(|has_changed| *has_changed = true);
        Ok(())
    }
}
