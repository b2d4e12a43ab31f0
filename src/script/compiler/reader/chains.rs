//! Chains of properties, indexes and method calls, such as `a.b[i].push(x)`, and assignments.

use rhai::{ASTFlags, Expr, Position};

use super::state::{ClosureReader, Evaluated};
use super::statements::CHANGES_OUTER;
use super::value::{CallResult, Partial};

/// The operator of a compound assignment, if it is one, and the value on the right.
type Assigned<'a> = (Option<&'a str>, &'a Partial);

struct ChainLink<'a> {
    access: ChainAccess<'a>,
    /// Whether it is written with `?`, and so gives `()` for `()`.
    is_optional: bool,
    position: Position,
}

enum ChainAccess<'a> {
    Property(&'a str),
    Index(Partial),
    Method(&'a str, Vec<Partial>),
}

impl ClosureReader<'_> {
    /// Reads a chain, or assigns to its end. It may be a lone variable.
    pub fn chain(&mut self, chain: &Expr, assigned: Option<Assigned>) -> Evaluated {
        // Rhai evaluates all the indexes and arguments before the start of the chain.
        let links = self.links(chain)?;
        let root = match chain {
            Expr::Dot(parts, ..) | Expr::Index(parts, ..) => &parts.lhs,
            _ => chain,
        };
        let value = self.expression(root)?;
        let (slot, borrowed) = (self.slot_of(root), self.borrowed.len());
        self.borrowed.extend(slot);
        let result = self.follow(&value, &links, assigned);
        self.borrowed.truncate(borrowed);
        let result = result?;
        match (slot, result.receiver) {
            (Some(slot), Some(changed)) => self.store(slot, changed)?,
            (None, Some(_)) if matches!(root, Expr::Variable(..)) => {
                return self.cannot_follow(CHANGES_OUTER);
            }
            _ => {}
        }
        Ok(result.value)
    }

    /// Rhai nests a chain to the right, and marks the last link if its index is a chain too.
    fn links<'a>(&mut self, chain: &'a Expr) -> Evaluated<Vec<ChainLink<'a>>> {
        let (mut links, mut next) = (Vec::new(), Some(chain));
        while let Some(parent @ (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _))) = next
        {
            let is_index = matches!(parent, Expr::Index(..));
            let is_last = is_index && flags.contains(ASTFlags::BREAK);
            let link;
            (link, next) = match &parts.rhs {
                Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !is_last => {
                    (&rest.lhs, Some(&parts.rhs))
                }
                last => (last, None),
            };
            let access = match link {
                _ if is_index => ChainAccess::Index(self.expression(link)?),
                Expr::Property(names, _) => ChainAccess::Property(&names.2),
                Expr::MethodCall(call, _) => {
                    ChainAccess::Method(&call.name, self.expressions(&call.args)?)
                }
                _ => return self.cannot_follow("write this in several steps, with `let`"),
            };
            let is_optional = flags.contains(ASTFlags::NEGATED);
            links.push(ChainLink { access, is_optional, position: link.position() });
        }
        Ok(links)
    }

    fn follow(
        &mut self,
        value: &Partial,
        links: &[ChainLink],
        assigned: Option<Assigned>,
    ) -> Evaluated<CallResult> {
        let Some((link, rest)) = links.split_first() else {
            let Some(assigned) = assigned else { return Ok(value.clone().into()) };
            return Ok(CallResult {
                value: Partial::UNIT,
                receiver: Some(self.assign(value, assigned)?),
            });
        };
        self.move_to(link.position)?;
        if link.is_optional && value.is_unit() {
            return Ok(Partial::UNIT.into());
        } else if link.is_optional && matches!(value, Partial::Choice(..)) {
            return self.call_each_option(value, None, |reader, value| {
                reader.follow(value, links, assigned)
            });
        }
        let (part, key) = match &link.access {
            ChainAccess::Method(name, arguments) => {
                let result = self.call_method(value, name, arguments)?;
                return Ok(CallResult {
                    value: self.follow(&result.value, rest, assigned)?.value,
                    ..result
                });
            }
            ChainAccess::Property(name) => {
                (self.property(value, name)?, Partial::Known((*name).into()))
            }
            ChainAccess::Index(index) => (self.index(value, index)?, index.clone()),
        };
        let result = self.follow(&part, rest, assigned)?;
        let receiver =
            result.receiver.map(|part| self.with_part(value, &key, &part)).transpose()?;
        Ok(CallResult { receiver, ..result })
    }

    /// What an assignment leaves in place of `old`.
    fn assign(&mut self, old: &Partial, (operator, new): Assigned) -> Evaluated {
        let Some(operator) = operator else { return Ok(new.clone()) };
        let is_array = |value: &Partial| matches!(value, Partial::Array(_));
        if operator != "+" || !old.options().iter().all(is_array) {
            return self.operate(operator, [old.clone(), new.clone()]);
        }
        self.each_option(new, &mut |reader, new| {
            let added = if is_array(new) { new.clone() } else { Partial::array([new.clone()]) };
            reader.operate("+", [old.clone(), added])
        })
    }

    fn property(&mut self, value: &Partial, name: &str) -> Evaluated {
        let is_map = |value: &Partial| matches!(value, Partial::Map(_));
        match value {
            Partial::Cell => self.cell_property(name),
            _ if value.options().iter().all(is_map) => {
                self.index(value, &Partial::Known(name.into()))
            }
            Partial::Choice(..) => {
                self.each_option(value, &mut |reader, value| reader.property(value, name))
            }
            _ => self.operate(&format!("get${name}"), [value.clone()]),
        }
    }
}
