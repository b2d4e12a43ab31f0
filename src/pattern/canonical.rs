//! The canonical form of an object: the one spelling, for all its phases and orientations, that
//! its apgcode is made of.

use std::collections::BTreeMap;

use super::{Cell, Count, Point, Shape};
use crate::rule::Symmetry;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest, and then the alphabetically first, spelling of any phase under any of the rule's
/// symmetries, or `None` if there are no phases. Cells must be within 2^61 of the
/// origin. The text grows with its width and height, so the caller must keep those reasonable.
pub fn canonical_form<'a>(
    phases: impl IntoIterator<Item = &'a Shape>,
    states: u16,
    symmetries: &[Symmetry],
) -> Option<String> {
    let forms = phases
        .into_iter()
        .flat_map(|phase| symmetries.iter().map(move |&symmetry| spell(phase, states, symmetry)));
    forms.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// What stands between an apgcode's `x` and its `_`: `s4` for a block, `q4` for a glider.
pub fn apgcode_class(period: &Count, population: &Count, is_ship: bool) -> String {
    match is_ship {
        true => format!("q{period}"),
        false if *period == 1u8.into() => format!("s{population}"),
        false => format!("p{period}"),
    }
}

/// With more than two states, each bit of the state is spelled in turn, the lowest first.
fn spell(phase: &Shape, states: u16, symmetry: Symmetry) -> String {
    let moved = |&Cell { x, y, state }: &Cell| {
        let (x, y) = symmetry.apply((x, y));
        (Point::new(x, y), state)
    };
    let cells: Vec<(Point, u8)> = phase.cells().iter().map(moved).collect();
    let points = cells.iter().map(|&(point, _)| point);
    let corner = points.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)));
    let planes = (0..=(states - 1).ilog2()).map(|plane| {
        let marked = cells.iter().filter(|(_, state)| state >> plane & 1 == 1);
        wechsler(corner.unwrap_or(Point::ORIGIN), marked.map(|&(point, _)| point))
    });
    planes.collect::<Vec<_>>().join("_")
}

/// Cells in extended Wechsler form, counted from a corner that none is above or to the left of:
/// `153` for one phase of a glider.
fn wechsler(corner: Point, cells: impl Iterator<Item = Point>) -> String {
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
