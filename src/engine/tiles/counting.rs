//! Visits four tiles at once under a B/S rule.
//!
//! The four folded windows are transposed, so that a vector holds the same two rows of each: one
//! counted from the top, and its mirror image from the bottom. A rule that only counts neighbors
//! cannot tell up from down, so it treats both halves alike.
//!
//! ```text
//!              lanes 0 to 3           lanes 4 to 7
//! vector 0     row 0 of A, B, C, D    row 31 of A, B, C, D
//! vector 1     row 1 of A, B, C, D    row 30 of A, B, C, D
//! ...
//! vector 15    row 15 of A, B, C, D   row 16 of A, B, C, D
//! ```
//!
//! The rows above and below a vector are then the vectors before and after it, with no shuffle
//! except at the fold. And each generation spoils exactly one more vector, which is left out.

use super::directions::Directions;
use super::geometry::{CORE_BITS, EAST_BITS, MARGIN, WEST_BITS};
use super::plane::{TilePlane, constant, folded_window};
use crate::engine::kernel::{CountMasks, Sum, Totalistic, Vector};
use crate::rule::{Counts, Rule, Transitions};

/// How many tiles are visited at once.
pub const GROUP: usize = 4;

/// A two-state rule that only counts neighbors.
#[derive(Clone)]
pub enum CountingRule {
    Life,
    /// The steps from an even generation and from an odd one.
    Other([CountMasks; 2]),
}

impl CountingRule {
    /// `None` for any other kind of rule.
    pub fn new(rule: &Rule) -> Option<Self> {
        let transitions = Transitions::from_counts(rule.life_like_counts()?);
        let [even, odd] = transitions.phases().map(|phase| phase.counts());
        Some(match [even?, odd?] {
            [Counts::LIFE, Counts::LIFE] => Self::Life,
            phases => Self::Other(phases.map(CountMasks::new)),
        })
    }
}

/// Writes to `next` the cells that `tiles` will have after from 1 to 4 generations, and says which
/// tiles can see a change in each. `around` gives the neighbors of each tile of `planes`. The first
/// generation obeys the first of the `rules`, and they take turns.
#[inline(always)]
pub fn visit_group<V: Vector, R: Totalistic>(
    (rules, generations): ([&R; 2], usize),
    (planes, around): (&[TilePlane], &[[u32; 8]]),
    tiles: [u32; GROUP],
    next: &mut [TilePlane; GROUP],
) -> [Directions; GROUP] {
    let [a, b, c, d] = [
        window::<V>(planes, around, tiles[0]),
        window::<V>(planes, around, tiles[1]),
        window::<V>(planes, around, tiles[2]),
        window::<V>(planes, around, tiles[3]),
    ];
    let mut before = [[V::zero(); 4]; 4];
    for i in 0..4 {
        before[i] = V::transpose_halves([a[i], b[i], c[i], d[i]]);
    }
    let mut after = before;
    let rows = after.as_flattened_mut();
    let rules = [rules[generations % 2], rules[1 - generations % 2]];
    if generations >= MARGIN {
        step_from::<V, 1>(rules[0], rows);
    }
    if generations >= 3 {
        step_from::<V, 2>(rules[1], rows);
    }
    if generations >= 2 {
        step_from::<V, 3>(rules[0], rows);
    }
    step_from::<V, 4>(rules[1], rows);

    let core = constant::<V>([CORE_BITS; 8]);
    let mut changes = [V::zero(); 3];
    for i in 0..3 {
        let ([a, b, c, d], old) = (after[i + 1], before[i + 1]);
        changes[i] = a ^ old[0] | b ^ old[1] | c ^ old[2] | d ^ old[3];
        let stepped = V::transpose_halves([a & core, b & core, c & core, d & core]);
        for tile in 0..GROUP {
            stepped[tile].store(&mut next[tile].0[i]);
        }
    }
    directions_that_see(changes[0], changes[0] | changes[1] | changes[2])
}

#[inline(always)]
fn window<V: Vector>(planes: &[TilePlane], around: &[[u32; 8]], tile: u32) -> [V; 4] {
    let at = |direction: usize| &planes[around[tile as usize][direction] as usize];
    folded_window(&planes[tile as usize], [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)])
}

/// Takes the sixteen vectors one generation on, apart from those before `FIRST`.
#[inline(always)]
fn step_from<V: Vector, const FIRST: usize>(rule: &impl Totalistic, rows: &mut [V]) {
    let mut last = Sum::along(rows[15]);
    let mut beyond = Sum { ones: swap_halves(last.ones), twos: swap_halves(last.twos) };
    // Written out, since the compiler would leave a loop of this size rolled up.
    macro_rules! step_pairs {
        ($($row:literal)+) => {$(
            if $row >= FIRST {
                let (own, above) = (Sum::along(rows[$row]), Sum::along(rows[$row - 1]));
                [rows[$row], rows[$row + 1]] = rule.next_two([above, own, last, beyond], [rows[$row], rows[$row + 1]]);
                (last, beyond) = (above, own);
            }
        )+};
    }
    step_pairs!(14 12 10 8 6 4 2);
    if FIRST % 2 == 1 {
        rows[FIRST] = rule.next([beyond, last, Sum::along(rows[FIRST - 1])], rows[FIRST]);
    }
}

#[inline(always)]
fn swap_halves<V: Vector>(vector: V) -> V {
    vector.permute32(constant([4, 5, 6, 7, 0, 1, 2, 3]))
}

/// [`Directions::that_see`] for each of four transposed tiles.
#[inline(always)]
fn directions_that_see<V: Vector>(outer: V, all: V) -> [Directions; GROUP] {
    let halves = direction_bits(outer, WEST_BITS, [0, 5])
        | direction_bits(outer, CORE_BITS, [1, 6])
        | direction_bits(outer, EAST_BITS, [2, 7])
        | direction_bits(all, WEST_BITS, [3, 3])
        | direction_bits(all, CORE_BITS, [8, 8])
        | direction_bits(all, EAST_BITS, [4, 4]);
    let sets = (halves | swap_halves(halves)).lanes();
    let set = |tile: usize| Directions(sets.u32_at(tile) as u16);
    [set(0), set(1), set(2), set(3)]
}

/// In each lane that has a cell in `columns`, the bit of the direction for that lane's half.
#[inline(always)]
fn direction_bits<V: Vector>(cells: V, columns: u32, [top, bottom]: [u32; 2]) -> V {
    let (t, b) = (1 << top, 1 << bottom);
    constant::<V>([t, t, t, t, b, b, b, b]).and_not((cells & constant([columns; 8])).is_zero32())
}
