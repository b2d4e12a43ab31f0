//! Finds the apgcode of an object, by following it through its period.

use std::io::Write;

use crate::pattern::format::output::{PatternWriter, WriteError};
use crate::pattern::{
    Board, Cell, Count, Notes, Point, Position, Shape, apgcode_class, canonical_form,
};
use crate::rule::Rule;

/// How far a pattern may spread, and how many cells are followed in all, in search of its period.
const MAX_SPREAD: u64 = 4096;
const MAX_WORK: usize = 500_000;

pub fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let plain = position.as_plain();
    let position = plain.as_ref().unwrap_or(position);
    let Position { board, rule, cells, generation, notes, .. } = position;
    let unfit = |out: &PatternWriter, what: &str| out.cannot_hold(position, what);
    let is_small = out.listable_rect(position)?.is_none_or(|rect| {
        rect.width().max(rect.height()) <= MAX_SPREAD && cells.population() <= MAX_WORK.into()
    });
    let is_plain = rule.counted_range().is_none() && rule.sees_only_neighborhood();
    if rule.states() > 2 || !is_plain || rule.has_birth_from_nothing() {
        return Err(unfit(out, &format!("the rule {rule}")));
    }
    let near = cells.moved_to(Point::ORIGIN).filter(|_| is_small);
    let listed = |(point, state)| Cell::new(point, state);
    let code = near.and_then(|cells| code_of(cells.live().into_iter().map(listed).collect(), rule));
    let what = "a pattern that is not a small still life, oscillator or spaceship";
    let code = code.ok_or_else(|| unfit(out, what))?;
    if *board != Board::INFINITE || *generation != Count::ZERO || *notes != Notes::default() {
        out.warn("an apgcode holds only the object, without its board, generation or comments");
    }
    if rule.is_life() {
        Ok(writeln!(out, "{code}")?)
    } else {
        Ok(writeln!(out, "{code}/{}", rule.name_in_files())?)
    }
}

/// Follows a shape until it returns. The rule must not alternate.
fn code_of(start: Shape, rule: &Rule) -> Option<String> {
    let [cell_rule, _] = rule.cell_rules();
    let (mut phases, mut work) = (vec![start], 0);
    let has_moved = loop {
        let next = phases.last()?.next(&cell_rule)?;
        work += next.len();
        if next.resembles(&phases[0]) {
            break next != phases[0];
        } else if next.is_empty() || work > MAX_WORK {
            return None;
        }
        phases.push(next);
    };
    let class = apgcode_class(&phases.len().into(), &phases[0].len().into(), has_moved);
    Some(format!("x{class}_{}", canonical_form(&phases, 2, &rule.symmetries())?))
}
