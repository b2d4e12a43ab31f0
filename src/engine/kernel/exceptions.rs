//! Isotropic two-state rules that differ from a B/S rule in only a few shapes, as many do.
//!
//! The B/S rule is computed first, and its answer is then flipped for each exception. The count is
//! tested once for all the exceptions that share it.

use std::hint::black_box;

use super::shapes::{NEIGHBOR_SITES, NeighborShape, ROWS, STRIP, SiteSet, StripCells};
use super::{CountMasks, Lanes, Life, Pair, Sum, Totalistic, Vector};
use crate::rule::{Counts, Site, Transitions};

/// A two-state rule as a B/S rule and its exceptions.
#[derive(Clone, Debug)]
pub struct Exceptions {
    /// `None` for Conway's rule.
    base: Option<CountMasks>,
    groups: Vec<ExceptionGroup>,
    /// Whether any group is of dead neighbors.
    sees_dead: bool,
}

/// The exceptions that have the same center and the same number of live neighbors.
#[derive(Clone, Debug)]
struct ExceptionGroup {
    /// The center as the lowest bit, and then the three low digits of the count with the center.
    /// The fourth digit would only tell eight neighbors from none, and neither is an exception.
    key: u8,
    /// Whether the shapes are those of the dead neighbors, since they are the fewer.
    is_of_dead: bool,
    shapes: Vec<NeighborShape>,
}

impl Exceptions {
    /// `None` if the rule is not isotropic.
    pub fn new(transitions: &Transitions) -> Option<Self> {
        let (mut masks, mut groups) = ([0, 0], Vec::new());
        for (center, neighbors) in (0..2).flat_map(|center| (0..=8).map(move |n| (center, n))) {
            let is_of_dead = neighbors > 4;
            let lives = |sites: SiteSet| {
                let live = if is_of_dead { sites ^ NEIGHBOR_SITES } else { sites } | center << 4;
                let live = Site::ALL.into_iter().filter(|&site| live >> site as u8 & 1 == 1);
                transitions.lives(live.map(|site| site.bit()).sum())
            };
            let size = neighbors.min(8 - neighbors);
            let has_size = |it: &NeighborShape| it.arrangements().all(|it| it.count_ones() == size);
            let mut by_result = [Vec::new(), Vec::new()];
            for shape in NeighborShape::all().filter(has_size) {
                let result = shape.arrangements().any(lives);
                if result != shape.arrangements().all(lives) {
                    return None;
                }
                by_result[usize::from(result)].push(shape);
            }
            let [dying, living] = by_result;
            let most_live =
                if size == 0 { lives(0) } else { instructions(&living) > instructions(&dying) };
            masks[usize::from(center)] |= u16::from(most_live) << neighbors;
            let shapes = if most_live { dying } else { living };
            if !shapes.is_empty() {
                let key = center as u8 + (center as u8 + neighbors as u8) % 8 * 2;
                groups.push(ExceptionGroup { key, is_of_dead, shapes });
            }
        }
        let counts = Counts { birth: masks[0], survival: masks[1] };
        let base = (counts != Counts::LIFE).then(|| CountMasks::new(counts));
        Some(Self { base, sees_dead: groups.iter().any(|group| group.is_of_dead), groups })
    }

    /// Roughly how many processor cycles a vector takes.
    pub fn cost(&self) -> usize {
        let of_groups: usize = self.groups.iter().map(|it| 8 + instructions(&it.shapes)).sum();
        let of_base = if self.base.is_some() { 46 } else { 36 };
        (of_base + of_groups + if self.sees_dead { 8 } else { 0 }) * 3 / 8
    }

    /// The next states of a strip. `rows` has the west neighbors, the cells and the east neighbors
    /// of each of its rows, and of one more above and below.
    #[inline(always)]
    pub fn next<V: Vector>(&self, rows: [[V; 3]; ROWS]) -> [V; STRIP] {
        let mut live: StripCells = [[Lanes::ZERO; 3]; ROWS];
        let mut sums = [Sum { ones: V::zero(), twos: V::zero() }; ROWS];
        for y in 0..ROWS {
            sums[y] = Sum::of(rows[y][0], rows[y][1], rows[y][2]);
            live[y] = [rows[y][0].lanes(), rows[y][1].lanes(), rows[y][2].lanes()];
        }
        let (mut next, mut digits) = ([V::zero(); STRIP], [[Lanes::ZERO; 3]; STRIP]);
        macro_rules! for_each_row {
            ($base:expr; $($y:literal: $pair:literal $third:literal),*) => {{$(
                let (pair, third) = (Pair::of(sums[$pair], sums[$pair + 1]), sums[$third]);
                let [ones, twos, fours, _] = pair.total_with(third);
                digits[$y] = [ones.lanes(), twos.lanes(), fours.lanes()];
                next[$y] = $base.decide(pair, third, rows[$y + 1][1]);
            )*}};
        }
        match &self.base {
            Some(masks) => for_each_row!(masks; 0: 1 0, 1: 1 3, 2: 3 2, 3: 3 5),
            None => for_each_row!(Life; 0: 1 0, 1: 1 3, 2: 3 2, 3: 3 5),
        }
        let inverted;
        let dead = if self.sees_dead {
            inverted = invert::<V>(&live);
            &inverted
        } else {
            &live
        };
        for group in &self.groups {
            // Without `black_box`, the compiler would work out every shape and every key ahead of
            // the loops.
            let mut found = [V::zero(); STRIP];
            for shape in &group.shapes {
                shape.find(black_box(if group.is_of_dead { dead } else { &live }), &mut found);
            }
            let (live, digits) = (black_box(&live), black_box(&digits));
            macro_rules! by_key {
                ($($key:literal)*) => {
                    match group.key {
                        $($key => flip::<V, $key>(&mut next, found, live, digits),)*
                        _ => {}
                    }
                };
            }
            by_key!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
        next
    }
}

fn instructions(shapes: &[NeighborShape]) -> usize {
    shapes.iter().map(|shape| 2 + shape.instructions()).sum()
}

#[inline(always)]
fn invert<V: Vector>(cells: &StripCells) -> StripCells {
    let mut inverted = *cells;
    for lanes in inverted.as_flattened_mut() {
        (!V::load(lanes)).store(lanes);
    }
    inverted
}

/// Flips those of the cells in `found` whose center and count are as `KEY` says.
#[inline(always)]
fn flip<V: Vector, const KEY: u8>(
    next: &mut [V; STRIP],
    found: [V; STRIP],
    live: &StripCells,
    digits: &[[Lanes; 3]; STRIP],
) {
    for y in 0..STRIP {
        let [ones, twos, fours] = &digits[y];
        let flips = keep(keep(found[y], &live[y + 1][1], KEY & 1 != 0), ones, KEY & 2 != 0);
        next[y] = next[y] ^ keep(keep(flips, twos, KEY & 4 != 0), fours, KEY & 8 != 0);
    }
}

/// Those of `cells` whose bit in `bits` is as wanted.
#[inline(always)]
fn keep<V: Vector>(cells: V, bits: &Lanes, wanted: bool) -> V {
    if wanted { cells & V::load(bits) } else { cells.and_not(V::load(bits)) }
}
