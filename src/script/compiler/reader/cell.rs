//! What a rule can ask its cell.

use std::sync::Arc;

use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, Partial};
use crate::rule::Site;
use crate::rule::graph::{
    BinaryOp, BoardFact, GraphBuilder, GraphNode, MAX_REACH, NodeId, Offset, Weighted,
};
use crate::script::compiler::cell::SITE_NAMES;
use crate::script::compiler::complaints::{SHAPE_FORM, missing_state, too_far, weight_too_large};

fn bad_shape() -> String {
    format!("a shape must be {SHAPE_FORM}")
}

fn eight_neighbors() -> Arc<[Weighted]> {
    let sites = Site::ALL.into_iter().filter(|&site| site != Site::Center);
    GraphBuilder::shape(sites.map(|site| Weighted { offset: Offset::of(site), weight: 1 }))
}

/// One cell of a shape, if it is valid and the same for every cell.
fn fixed_cell(item: &ArrayItem) -> Option<Weighted> {
    let parts = item.value.dense().filter(|parts| parts.len() <= 3 && item.presence.is_none())?;
    let part = |index: usize| parts.get(index)?.value.known_int();
    let weight = if parts.len() == 3 { part(2)?.try_into().ok()? } else { 1 };
    Some(Weighted { offset: Offset::new(part(0)?, part(1)?)?, weight })
}

impl ClosureReader<'_> {
    pub fn cell_property(&mut self, name: &str) -> Evaluated {
        let node = match name {
            "x" => GraphNode::X,
            "y" => GraphNode::Y,
            "generation" => GraphNode::Generation,
            "boardWidth" => GraphNode::Board(BoardFact::Width),
            "boardHeight" => GraphNode::Board(BoardFact::Height),
            "boardWraps" => {
                return Ok(Partial::Bool(self.builder.add(GraphNode::Board(BoardFact::Wraps))));
            }
            "neighbors" => GraphNode::Count { shape: eight_neighbors(), state: self.yes },
            _ => match SITE_NAMES.iter().position(|site| *site == name) {
                Some(site) => GraphNode::Cell(Offset::of(Site::ALL[site])),
                None => return self.raise(&format!("a value of type Cell has no property {name}")),
            },
        };
        Ok(Partial::Int(self.builder.add(node)))
    }

    pub fn cell_method(&mut self, name: &str, arguments: &[Partial]) -> Evaluated {
        match (name, arguments) {
            ("neighbors", []) => self.cell_property(name),
            ("at", [dx, dy]) => self.cell_at(dx, dy).map(Partial::Int),
            ("sum", [] | [_]) => self.total(None, arguments.first()),
            ("count", [state] | [state, _]) => {
                let (state, last) = (self.integer(state)?, i64::from(self.source.states) - 1);
                let exists = self.is_within(state, 0, last);
                self.require(exists, &missing_state("count", last))?;
                self.total(Some(state), arguments.get(1))
            }
            ("nextUnder", [rule] | [rule, _]) => self.each_option(rule, &mut |reader, rule| {
                let seen = arguments.get(1).unwrap_or(&Partial::UNIT).clone();
                reader.each_option(&seen, &mut |reader, seen| reader.next_under(rule, seen))
            }),
            _ => self.cannot_follow(&format!("a cell has no such `{name}`; use cell.state")),
        }
    }

    /// The state that another rule gives the cell. `seen` is an array of its states, or `()`.
    fn next_under(&mut self, rule: &Partial, seen: &Partial) -> Evaluated {
        let known = |items: &[ArrayItem]| items.iter().map(|it| it.value.known_int()).collect();
        let states: Option<Vec<i64>> = seen.dense().and_then(known);
        let Some(text) = rule.known_text().filter(|_| states.is_some() || seen.is_unit()) else {
            return self.cannot_follow(
                "nextUnder takes a rule's text and an array of states, whose entries must not \
                 depend on the cell",
            );
        };
        let base = match self.bases.find(&text, states.as_deref(), self.source.states) {
            Ok(base) => base,
            Err(error) => return self.raise(&error.message()),
        };
        match base.rule().inline(&mut self.builder, &base.seen) {
            Some(next) => Ok(self.int(next)),
            None => {
                self.cannot_follow(&format!("the rule {} is too large to build on", base.rule()))
            }
        }
    }

    fn cell_at(&mut self, dx: &Partial, dy: &Partial) -> Evaluated<NodeId> {
        let (dx, dy) = (self.integer(dx)?, self.integer(dy)?);
        for part in [dx, dy] {
            let is_near = self.is_within(part, -MAX_REACH, MAX_REACH);
            self.require(is_near, &too_far("this offset"))?;
        }
        let known = self.builder.range(dx).single().zip(self.builder.range(dy).single());
        let offset = known.and_then(|(dx, dy)| Offset::new(dx, dy));
        Ok(self.builder.add(offset.map_or(GraphNode::CellAt { dx, dy }, GraphNode::Cell)))
    }

    /// The count of a state in a shape, or with no state the sum of the shape.
    fn total(&mut self, state: Option<NodeId>, shape: Option<&Partial>) -> Evaluated {
        let node = |shape| match state {
            Some(state) => GraphNode::Count { shape, state },
            None => GraphNode::Sum(shape),
        };
        let Some(shape) = shape else {
            return Ok(Partial::Int(self.builder.add(node(eight_neighbors()))));
        };
        self.each_option(shape, &mut |reader, shape| {
            let Partial::Array(items) = shape else { return reader.raise(&bad_shape()) };
            reader.spend(items.len() / 4)?;
            let fixed = GraphBuilder::shape(items.iter().filter_map(fixed_cell));
            let mut total =
                if fixed.is_empty() { reader.no } else { reader.builder.add(node(fixed)) };
            for item in items.iter().filter(|item| fixed_cell(item).is_none()) {
                let term = reader.only_if(item.presence, &Partial::known(0), |reader| {
                    reader.each_option(&item.value, &mut |reader, cell| reader.term(state, cell))
                })?;
                let term = reader.integer(&term)?;
                total = reader.builder.binary(BinaryOp::Add, total, term);
            }
            Ok(reader.int(total))
        })
    }

    /// What one cell of a shape adds to a total, where its offset or weight may be computed.
    fn term(&mut self, state: Option<NodeId>, cell: &Partial) -> Evaluated {
        let Some(parts @ ([dx, dy] | [dx, dy, _])) = cell.dense() else {
            return self.raise(&bad_shape());
        };
        let seen = self.cell_at(&dx.value, &dy.value)?;
        let value = state.map_or(seen, |state| self.builder.binary(BinaryOp::Equal, seen, state));
        let weight = parts.get(2).map_or(Ok(self.yes), |weight| self.integer(&weight.value))?;
        let fits = self.is_within(weight, i32::MIN.into(), i32::MAX.into());
        self.require(fits, &weight_too_large("this weight"))?;
        Ok(Partial::Int(self.builder.binary(BinaryOp::Multiply, value, weight)))
    }
}
