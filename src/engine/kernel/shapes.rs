//! Finds the cells whose neighbors lie in a given shape, however it is turned or mirrored.
//!
//! Among the cells that have n live neighbors, those in a given arrangement are the ones for which
//! all its n sites are alive. A shape has up to eight arrangements, which are paired so that the
//! sites that two have in common are tested once. There are only 31 shapes of from one to four
//! neighbors, so each has its own compiled code. Larger ones are found by their dead neighbors.

use super::{Lanes, Vector};

/// How many vectors are stepped together, one above another.
pub const STRIP: usize = 4;
/// The rows that a strip sees.
pub const ROWS: usize = STRIP + 2;

/// The west neighbors, the cells and the east neighbors, for each row that a strip sees.
pub type StripCells = [[Lanes; 3]; ROWS];

/// Some sites of the 3x3 neighborhood: a bit for each in reading order, the lowest first.
pub type SiteSet = u16;
pub const NEIGHBOR_SITES: SiteSet = 0b111_101_111;

const SHAPE_COUNT: usize = 31;

/// For each shape, pairs of its arrangements: the sites of both, of only the first and of only the
/// second. Pairs that are not needed are empty.
const PAIRS: [[[SiteSet; 3]; 4]; SHAPE_COUNT] = {
    let mut pairs = [[[0; 3]; 4]; SHAPE_COUNT];
    let (mut sites, mut shape) = (1, 0);
    while sites <= NEIGHBOR_SITES {
        if sites & !NEIGHBOR_SITES == 0 && sites.count_ones() <= 4 && is_least_image(sites) {
            pairs[shape] = pair_images(sites);
            shape += 1;
        }
        sites += 1;
    }
    assert!(shape == SHAPE_COUNT);
    pairs
};

/// The sites under one of the eight symmetries of the square.
pub const fn image(sites: SiteSet, symmetry: usize) -> SiteSet {
    let (mut image, mut site) = (0, 0);
    while site < 9 {
        let x = if symmetry & 1 == 0 { site % 3 } else { 2 - site % 3 };
        let y = if symmetry & 2 == 0 { site / 3 } else { 2 - site / 3 };
        image |= (sites >> site & 1) << if symmetry & 4 == 0 { 3 * y + x } else { 3 * x + y };
        site += 1;
    }
    image
}

const fn is_least_image(sites: SiteSet) -> bool {
    let mut symmetry = 0;
    while symmetry < 8 && image(sites, symmetry) >= sites {
        symmetry += 1;
    }
    symmetry == 8
}

/// Pairs each image with the remaining one that overlaps it most, or else with itself.
const fn pair_images(sites: SiteSet) -> [[SiteSet; 3]; 4] {
    let (mut pairs, mut count) = ([[0; 3]; 4], 0);
    let (mut is_paired, mut symmetry) = ([false; 512], 0);
    while symmetry < 8 {
        let first = image(sites, symmetry);
        symmetry += 1;
        if is_paired[first as usize] {
            continue;
        }
        is_paired[first as usize] = true;
        let (mut second, mut later) = (first, symmetry);
        while later < 8 {
            let other = image(sites, later);
            let is_closer = (other & first).count_ones() > (second & first).count_ones();
            if !is_paired[other as usize] && (second == first || is_closer) {
                second = other;
            }
            later += 1;
        }
        is_paired[second as usize] = true;
        pairs[count] = [first & second, first & !second, second & !first];
        count += 1;
    }
    pairs
}

/// From one to four neighbors, up to symmetry.
#[derive(Clone, Copy, Debug)]
pub struct NeighborShape(u8);

impl NeighborShape {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHAPE_COUNT as u8).map(Self)
    }

    /// Its arrangements, of which some may come twice.
    pub fn arrangements(self) -> impl Iterator<Item = SiteSet> {
        let pairs = PAIRS[usize::from(self.0)].into_iter().filter(|pair| *pair != [0; 3]);
        pairs.flat_map(|[both, first, second]| [both | first, both | second])
    }

    /// How many instructions it takes for a vector.
    pub fn instructions(self) -> usize {
        PAIRS[usize::from(self.0)].as_flattened().iter().map(|set| set.count_ones() as usize).sum()
    }

    /// Adds to `found` the cells for which all the sites of some arrangement are set.
    #[inline(always)]
    pub fn find<V: Vector>(self, cells: &StripCells, found: &mut [V; STRIP]) {
        macro_rules! by_shape {
            ($($shape:literal)*) => {
                match self.0 {
                    $($shape => find::<V, $shape>(cells, found),)*
                    _ => {}
                }
            };
        }
        by_shape!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30);
    }
}

#[inline(always)]
fn find<V: Vector, const SHAPE: usize>(cells: &StripCells, found: &mut [V; STRIP]) {
    for y in 0..STRIP {
        macro_rules! all_of {
            ($pair:literal $part:literal) => { all_of!($pair $part: 0 1 2 3 5 6 7 8) };
            ($pair:literal $part:literal: $($site:literal)*) => {{
                let mut all = !V::zero();
                $(if const { PAIRS[SHAPE][$pair][$part] & 1 << $site != 0 } {
                    all = all & V::load(&cells[y..][..3].as_flattened()[$site]);
                })*
                all
            }};
        }
        macro_rules! for_each_pair {
            ($($pair:literal)*) => {$(
                if const { PAIRS[SHAPE][$pair][0] | PAIRS[SHAPE][$pair][1] != 0 } {
                    found[y] = found[y] | all_of!($pair 0) & (all_of!($pair 1) | all_of!($pair 2));
                }
            )*};
        }
        for_each_pair!(0 1 2 3);
    }
}
