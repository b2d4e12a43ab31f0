//! Two-state rules that only count neighbors, computed without leaving the registers.
//!
//! A cell's 3x3 block is three lines of three cells. Each line is added up once, into a [`Sum`],
//! which serves all three blocks that contain it. Two blocks that overlap in two lines also share
//! the total of those two, a [`Pair`]. The count includes the center, which keeps the lines alike.

use super::{Lanes, Vector};
use crate::rule::Counts;

/// How many of three cells in a line are alive. The lines may be rows or columns.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Vector> Sum<V> {
    #[inline(always)]
    pub fn of(a: V, b: V, c: V) -> Self {
        Self { ones: a.xor3(b, c), twos: a.majority(b, c) }
    }
}

/// The total of two lines.
#[derive(Clone, Copy)]
pub struct Pair<V> {
    ones: V,
    twos: V,
    fours: V,
}

impl<V: Vector> Pair<V> {
    #[inline(always)]
    fn of(a: Sum<V>, b: Sum<V>) -> Self {
        let upper = Sum::of(a.twos, b.twos, a.ones & b.ones);
        Self { ones: a.ones ^ b.ones, twos: upper.ones, fours: upper.twos }
    }
}

pub trait Totalistic {
    /// The next state of `center`, whose block is made of `pair` and `third`.
    fn decide<V: Vector>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V;

    /// The next state of `center`, which is the middle of the second line.
    #[inline(always)]
    fn next<V: Vector>(&self, lines: [Sum<V>; 3], center: V) -> V {
        self.decide(Pair::of(lines[0], lines[1]), lines[2], center)
    }

    /// The next states of the middles of the second and third lines, for less than twice the cost.
    #[inline(always)]
    fn next_two<V: Vector>(&self, lines: [Sum<V>; 4], centers: [V; 2]) -> [V; 2] {
        let pair = Pair::of(lines[1], lines[2]);
        [self.decide(pair, lines[0], centers[0]), self.decide(pair, lines[3], centers[1])]
    }
}

/// Conway's rule: a block of 3, or of 4 with a live center.
#[derive(Clone, Copy, Debug)]
pub struct Life;

impl Totalistic for Life {
    #[inline(always)]
    fn decide<V: Vector>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V {
        // The total is 3 or 4 when half of it, rounded up, is 2. That half is the sum of
        // `rounded`, both twos, and twice the fours. Where the first three add up to an even
        // number, it is 2 if either of the first two is set, and otherwise 0.
        let rounded = pair.ones | third.ones;
        let half_is_odd = rounded.xor3(third.twos, pair.twos);
        let three_or_four = ((rounded | third.twos) ^ pair.fours).and_not(half_is_odd);
        three_or_four & (pair.ones ^ third.ones | center)
    }
}

/// Any B/S rule, as the coefficients of a polynomial in the bits of the total, where `&`
/// multiplies and `^` adds. Each coefficient is all 0s or all 1s.
#[derive(Clone, Debug)]
pub struct CountMasks {
    /// By term in the upper bits (none, twos, fours, both, eights), and then by term in the rest
    /// (none, ones, center, both).
    terms: [[Lanes; 4]; 5],
}

impl CountMasks {
    pub fn new(counts: Counts) -> Self {
        let lives = |upper: usize, lower: usize| {
            let by_total = if lower & 2 == 0 { counts.birth } else { counts.survival << 1 };
            by_total >> (2 * upper + (lower & 1)) & 1 == 1
        };
        // A term's coefficient is the parity of the rule's values on all subsets of its bits.
        let subsets = |bits: usize| (0..=bits).filter(move |subset| subset & !bits == 0);
        let coefficient = |upper, lower| {
            let values = subsets(upper).flat_map(|u| subsets(lower).filter(move |&l| lives(u, l)));
            Lanes([if values.count() % 2 == 1 { u64::MAX } else { 0 }; 4])
        };
        Self { terms: std::array::from_fn(|u| std::array::from_fn(|l| coefficient(u, l))) }
    }

    #[inline(always)]
    fn factor<V: Vector>(&self, upper: usize, ones: V, center: V) -> V {
        let [a, b, c, d] = &self.terms[upper];
        V::load(a) ^ ones & V::load(b) ^ center & (V::load(c) ^ ones & V::load(d))
    }
}

impl Totalistic for CountMasks {
    #[inline(always)]
    fn decide<V: Vector>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V {
        let ones = pair.ones ^ third.ones;
        let Sum { ones: twos, twos: carry } =
            Sum::of(pair.twos, third.twos, pair.ones & third.ones);
        let (fours, eights) = (pair.fours ^ carry, pair.fours & carry);
        let low = self.factor(0, ones, center) ^ twos & self.factor(1, ones, center);
        let high = self.factor(2, ones, center) ^ twos & self.factor(3, ones, center);
        low ^ fours & high ^ eights & self.factor(4, ones, center)
    }
}
