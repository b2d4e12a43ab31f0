//! Two-state rules that differ from a B/S rule in only a few arrangements, as many isotropic rules
//! do.
//!
//! The B/S rule is computed first, and its answer is then flipped for each exception. Among the
//! cells that have n live neighbors, those in a given arrangement are the ones for which all its n
//! sites are alive. So an exception costs n instructions, and the count is tested once for all the
//! exceptions that share it.

use super::{CountMasks, Lanes, Life, Pair, Sum, Totalistic, Vector};
use crate::rule::{Counts, Site, Transitions};

/// How many vectors are stepped together, one above another.
pub const STRIP: usize = 4;
/// The rows that a strip sees.
const ROWS: usize = STRIP + 2;

/// The neighbors of a strip, column by column, so that each site has [`STRIP`] vectors in a row.
///
/// ```text
/// | west, rows 0 to 5 | middle, rows 0 to 5 | east, rows 0 to 5 |
///   0 NW, 1 W, 2 SW     6 N, 7 center, 8 S    12 NE, 13 E, 14 SE
/// ```
type StripCells = [Lanes; 3 * ROWS];

/// Where a site's vectors start in [`StripCells`].
const fn start_of(site: Site) -> u8 {
    site as u8 % 3 * ROWS as u8 + site as u8 / 3
}

/// A two-state rule as a B/S rule and its exceptions.
#[derive(Clone, Debug)]
pub struct Exceptions {
    /// `None` for Conway's rule.
    base: Option<CountMasks>,
    groups: Vec<ExceptionGroup>,
}

/// The exceptions that have the same center and the same number of live neighbors.
#[derive(Clone, Debug)]
struct ExceptionGroup {
    /// The center, and the three low digits of the count with the center, as words of equal bits.
    /// The fourth digit would only tell eight neighbors from none, and neither is an exception.
    key: [u64; 4],
    neighbors: usize,
    /// For each exception, the [`start_of`] each of its live neighbors.
    arrangements: Vec<[u8; 8]>,
}

impl Exceptions {
    pub fn new(transitions: &Transitions) -> Self {
        let (mut masks, mut groups) = ([0, 0], Vec::new());
        for (center, neighbors) in
            (0..2usize).flat_map(|center| (0..=8usize).map(move |n| (center, n)))
        {
            let total = center + neighbors;
            let (lives, dies): (Vec<u16>, Vec<u16>) = (0..512u16)
                .filter(|cells| usize::from(cells & Site::Center.bit() != 0) == center)
                .filter(|cells| cells.count_ones() as usize == total)
                .partition(|&cells| transitions.lives(cells));
            let most_live = lives.len() > dies.len();
            masks[center] |= u16::from(most_live) << neighbors;
            let fewer = if most_live { dies } else { lives };
            if !fewer.is_empty() {
                let key = [center, total, total >> 1, total >> 2];
                let key = key.map(|digit| (digit as u64 & 1).wrapping_neg());
                let arrangements = fewer.into_iter().map(live_neighbors).collect();
                groups.push(ExceptionGroup { key, neighbors, arrangements });
            }
        }
        let counts = Counts { birth: masks[0], survival: masks[1] };
        Self { base: (counts != Counts::LIFE).then(|| CountMasks::new(counts)), groups }
    }

    /// Roughly how many processor cycles a vector takes.
    pub fn cost(&self) -> usize {
        let of_group = |group: &ExceptionGroup| 3 + group.neighbors * group.arrangements.len() / 2;
        let of_base = if self.base.is_some() { 20 } else { 14 };
        of_base + self.groups.iter().map(of_group).sum::<usize>()
    }

    /// The next states of a strip. `rows` has the west neighbors, the cells and the east neighbors
    /// of each of its rows, and of one more above and below.
    #[inline(always)]
    pub fn next<V: Vector>(&self, rows: [[V; 3]; ROWS]) -> [V; STRIP] {
        let mut cells: StripCells = [Lanes::ZERO; 3 * ROWS];
        let mut sums = [Sum { ones: V::zero(), twos: V::zero() }; ROWS];
        for y in 0..ROWS {
            sums[y] = Sum::of(rows[y][0], rows[y][1], rows[y][2]);
            for x in 0..3 {
                rows[y][x].store(&mut cells[x * ROWS + y]);
            }
        }
        let (mut next, mut keys) = ([V::zero(); STRIP], [[V::zero(); 4]; STRIP]);
        macro_rules! for_each_row {
            ($($y:literal: $pair:literal $third:literal),*) => {$(
                let pair = Pair::of(sums[$pair], sums[$pair + 1]);
                let (third, center) = (sums[$third], rows[$y + 1][1]);
                let [ones, twos, fours, _] = pair.total_with(third);
                keys[$y] = [center, ones, twos, fours];
                next[$y] = match &self.base {
                    Some(masks) => masks.decide(pair, third, center),
                    None => Life.decide(pair, third, center),
                };
            )*};
        }
        for_each_row!(0: 1 0, 1: 1 3, 2: 3 2, 3: 3 5);
        for ExceptionGroup { key, neighbors, arrangements } in &self.groups {
            // With the usual numbers as constants, the loop over the sites is unrolled.
            let found: [V; STRIP] = match *neighbors {
                2 => find(&cells, arrangements, 2),
                3 => find(&cells, arrangements, 3),
                4 => find(&cells, arrangements, 4),
                neighbors => find(&cells, arrangements, neighbors),
            };
            for y in 0..STRIP {
                let mut is_other_group = V::zero();
                for (&digit, &wanted) in keys[y].iter().zip(key) {
                    is_other_group = is_other_group | digit ^ V::splat(wanted);
                }
                next[y] = next[y] ^ found[y].and_not(is_other_group);
            }
        }
        next
    }
}

fn live_neighbors(cells: u16) -> [u8; 8] {
    let is_live = |site: &Site| *site != Site::Center && cells & site.bit() != 0;
    let mut starts = Site::ALL.into_iter().filter(is_live).map(start_of);
    std::array::from_fn(|_| starts.next().unwrap_or(0))
}

/// The cells for which the first `neighbors` sites of some arrangement are all alive.
#[inline(always)]
fn find<V: Vector>(cells: &StripCells, arrangements: &[[u8; 8]], neighbors: usize) -> [V; STRIP] {
    let mut found = [V::zero(); STRIP];
    for arrangement in arrangements {
        let mut all = [!V::zero(); STRIP];
        for &start in &arrangement[..neighbors] {
            let site = &cells[usize::from(start)..usize::from(start) + STRIP];
            for y in 0..STRIP {
                all[y] = all[y] & V::load(&site[y]);
            }
        }
        for y in 0..STRIP {
            found[y] = found[y] | all[y];
        }
    }
    found
}
