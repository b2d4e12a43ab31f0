//! Finds the apgcode of an object, by following it through its period.

use std::io::Write;

use rustc_hash::FxHashMap;

use crate::pattern::format::output::{Output, WriteError};
use crate::pattern::{Board, Count, Notes, Point, Position, apgcode_class, canonical_form};
use crate::rule::{Family, Rule, Site, Transitions};

/// How far a pattern may spread, and how many cells are followed in all, in search of its period.
const MAX_SPREAD: u64 = 4096;
const MAX_WORK: usize = 500_000;

pub fn write(position: &Position, out: &mut Output) -> Result<(), WriteError> {
    let Position { board, rule, cells, generation, notes } = position;
    let unfit = |out: &Output, what: &str| out.cannot_hold(position, what);
    let is_small = out.listable_rect(position)?.is_none_or(|rect| {
        rect.width().max(rect.height()) <= MAX_SPREAD && cells.population() <= MAX_WORK.into()
    });
    let transitions = match rule.family() {
        Family::Generations { transitions, states: 2 } if !transitions.lives(0) => transitions,
        _ => return Err(unfit(out, &format!("the rule {rule}"))),
    };
    let near = cells.moved_to(Point::ORIGIN).filter(|_| is_small);
    let points = near.map(|cells| cells.live().into_iter().map(|(point, _)| point).collect());
    let code = points.and_then(|points| code_of(points, rule, transitions));
    let what = "a pattern that is not a small still life, oscillator or spaceship";
    let code = code.ok_or_else(|| unfit(out, what))?;
    if *board != Board::INFINITE || *generation != Count::ZERO || *notes != Notes::default() {
        out.warn("an apgcode holds only the object, without its board, generation or comments");
    }
    if *rule == Rule::life() {
        Ok(writeln!(out, "{code}")?)
    } else {
        Ok(writeln!(out, "{code}/{}", rule.name_in_files())?)
    }
}

/// Follows the cells, which are in reading order, until their shape returns.
fn code_of(start: Vec<Point>, rule: &Rule, transitions: &Transitions) -> Option<String> {
    let shape = |cells: &[Point]| -> Vec<Point> {
        cells.iter().map(|cell| cell.offset(-cells[0].x, -cells[0].y)).collect()
    };
    let (first, mut phases, mut work) = (shape(&start), vec![start], 0);
    let has_moved = loop {
        let next = step(phases.last()?, transitions);
        work += next.len();
        if next.len() == first.len() && shape(&next) == first {
            break next != phases[0];
        } else if next.is_empty() || work > MAX_WORK {
            return None;
        }
        phases.push(next);
    };
    let class = apgcode_class(&phases.len().into(), &first.len().into(), has_moved);
    let phases: Vec<Vec<(Point, u8)>> =
        phases.iter().map(|cells| cells.iter().map(|&cell| (cell, 1)).collect()).collect();
    Some(format!("x{class}_{}", canonical_form(&phases, 2, &rule.symmetries())?))
}

fn offset_of(site: Site) -> Point {
    Point::new(site as i64 % 3 - 1, site as i64 / 3 - 1)
}

/// The engines are above this module, and an object is small enough to do without them.
fn step(cells: &[Point], transitions: &Transitions) -> Vec<Point> {
    let mut arrangements: FxHashMap<Point, u16> = FxHashMap::default();
    for (cell, site) in cells.iter().flat_map(|cell| Site::ALL.map(|site| (cell, site))) {
        let Point { x, y } = offset_of(site);
        *arrangements.entry(cell.offset(-x, -y)).or_default() |= site.bit();
    }
    let live = arrangements.into_iter().filter(|&(_, seen)| transitions.lives(seen));
    let mut next: Vec<Point> = live.map(|(at, _)| at).collect();
    next.sort_unstable_by_key(|at| (at.y, at.x));
    next
}
