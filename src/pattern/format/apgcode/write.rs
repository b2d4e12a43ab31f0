//! Finds the apgcode of an object, by following it through its period.

use std::collections::BTreeMap;
use std::io::Write;

use rustc_hash::FxHashMap;

use crate::pattern::format::output::{Output, WriteError};
use crate::pattern::{Board, Count, Notes, Point, Position};
use crate::rule::{Family, Rule, Site, Transitions};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// How far a pattern may spread, and how many cells are followed in all, in search of its period.
const MAX_SPREAD: u64 = 4096;
const MAX_WORK: usize = 500_000;

/// One phase of an object in extended Wechsler form, as it lies: `153` for one phase of a glider.
/// The text grows with the width and height, so the caller must keep those reasonable.
fn wechsler(cells: &[Point]) -> String {
    wechsler_from(corner_of(cells), cells)
}

/// The same, counted from a corner that no cell is above or to the left of.
pub fn wechsler_from(corner: Point, cells: &[Point]) -> String {
    let mut columns: BTreeMap<(i64, i64), usize> = BTreeMap::new();
    for cell in cells {
        let (x, y) = (cell.x - corner.x, cell.y - corner.y);
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let (mut text, mut strip, mut next_x) = (String::new(), 0, 0);
    for ((at_strip, x), digit) in columns {
        while strip < at_strip {
            text.push('z');
            (strip, next_x) = (strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(39);
            match gap {
                ..4 => text.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => text.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        text.push(DIGITS[digit].into());
        next_x += 1;
    }
    if text.is_empty() { "0".into() } else { text }
}

fn corner_of(cells: &[Point]) -> Point {
    let least = |axis: fn(&Point) -> i64| cells.iter().map(axis).min().unwrap_or(0);
    Point::new(least(|cell| cell.x), least(|cell| cell.y))
}

pub fn write(position: &Position, out: &mut Output) -> Result<(), WriteError> {
    let Position { board, rule, cells, generation, notes } = position;
    let unfit = |out: &Output, what: &str| out.cannot_hold(position, what);
    let is_small = out.listable_rect(position)?.is_none_or(|rect| {
        rect.width().max(rect.height()) <= MAX_SPREAD && cells.population() <= MAX_WORK.into()
    });
    let transitions = match rule.family() {
        Family::Binary { transitions, states: 2 } if !transitions.lives(0) => transitions,
        _ => return Err(unfit(out, &format!("the rule {rule}"))),
    };
    let code = is_small.then(|| code_of(cells.live().iter().map(|c| c.0).collect(), transitions));
    let what = "a pattern that is not a small still life, oscillator or spaceship";
    let code = code.flatten().ok_or_else(|| unfit(out, what))?;
    if *board != Board::INFINITE || *generation != Count::ZERO || *notes != Notes::default() {
        out.warn("an apgcode holds only the object, without its board, generation or comments");
    }
    if *rule == Rule::life() {
        Ok(writeln!(out, "{code}")?)
    } else {
        Ok(writeln!(out, "{code}/{}", rule.name_in_files())?)
    }
}

/// Follows the cells until their shape returns. The code is the shortest, and then the first in
/// alphabetical order, of every phase in every orientation that the rule allows.
fn code_of(start: Vec<Point>, transitions: &Transitions) -> Option<String> {
    let shape = wechsler(&start);
    let (mut phases, mut work) = (vec![start], 0);
    let has_moved = loop {
        let next = step(phases.last()?, transitions);
        work += next.len();
        if next.len() == phases[0].len() && wechsler(&next) == shape {
            break corner_of(&next) != corner_of(&phases[0]);
        } else if next.is_empty() || work > MAX_WORK {
            return None;
        }
        phases.push(next);
    };
    let turns = (0..8).filter(|&turn| is_symmetric(transitions, turn));
    let forms = turns.flat_map(|turn| {
        phases.iter().map(move |cells| wechsler(&Vec::from_iter(cells.iter().map(turned(turn)))))
    });
    let form = forms.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    Some(match phases.len() {
        period if has_moved => format!("xq{period}_{form}"),
        1 => format!("xs{}_{form}", phases[0].len()),
        period => format!("xp{period}_{form}"),
    })
}

/// One of the eight ways to turn and mirror.
fn turned(turn: u8) -> impl Fn(&Point) -> Point {
    move |&Point { x, y }| {
        let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
        Point::new(if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y })
    }
}

fn offset_of(site: Site) -> Point {
    Point::new(site as i64 % 3 - 1, site as i64 / 3 - 1)
}

fn is_symmetric(transitions: &Transitions, turn: u8) -> bool {
    *transitions
        == Transitions::from_fn(|arrangement| {
            let live = Site::ALL.into_iter().filter(|site| arrangement & site.bit() != 0);
            let moved = live.map(|site| turned(turn)(&offset_of(site)));
            transitions.lives(moved.map(|to| Site::ALL[(to.y * 3 + to.x + 4) as usize].bit()).sum())
        })
}

/// The engines are above this module, and an object is small enough to do without them.
fn step(cells: &[Point], transitions: &Transitions) -> Vec<Point> {
    let mut arrangements: FxHashMap<Point, u16> = FxHashMap::default();
    for (cell, site) in cells.iter().flat_map(|cell| Site::ALL.map(|site| (cell, site))) {
        let Point { x, y } = offset_of(site);
        *arrangements.entry(cell.offset(-x, -y)).or_default() |= site.bit();
    }
    arrangements
        .into_iter()
        .filter(|&(_, seen)| transitions.lives(seen))
        .map(|(at, _)| at)
        .collect()
}
