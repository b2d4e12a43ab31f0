//! Two-state rules that only count neighbors, computed without leaving the registers.
//!
//! A cell's 3x3 block is three lines of three cells. Each line is added up once, into a [`Sum`],
//! which serves all three blocks that contain it. Two blocks that overlap in two lines also share
//! the total of those two, a [`Pair`]. The count includes the center, which keeps the lines alike.
//!
//! A ternary instruction overwrites one of its operands. So where two would read the same three,
//! the second reads the first one's result instead, which saves making a copy.

use super::Bits;
use super::vector::gate;
use crate::rule::Counts;

/// How many of three cells in a line are alive. The lines may be rows or columns.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Bits> Sum<V> {
    #[inline(always)]
    pub fn of(a: V, b: V, c: V) -> Self {
        let ones = a.xor3(b, c);
        let twos = match V::HAS_TERNARY {
            true => gate!(|b, a, ones| a & b | (a ^ b) & !ones),
            false => a.majority(b, c),
        };
        Self { ones, twos }
    }

    /// The sum of each cell of a 32-bit lane and the two beside it. It is wrong for the end cells.
    #[inline(always)]
    pub fn along(row: V) -> Self {
        let left = row.shl32(1);
        if V::HAS_TERNARY {
            return Self::of(row, row.shr32(1), left);
        }
        // A cell's difference from its right neighbor is that one's difference from its left.
        let differs_left = left ^ row;
        let differs_right = differs_left.shr32(1);
        let ones = left ^ differs_right;
        Self { ones, twos: (differs_left | differs_right) ^ ones }
    }
}

/// How many of the six cells in two lines are alive.
#[derive(Clone, Copy)]
pub struct Pair<V> {
    ones: V,
    twos: V,
    /// Whether the total is from 2 to 5. This is cheaper than the fours, and serves Life as well.
    is_two_to_five: V,
}

impl<V: Bits> Pair<V> {
    #[inline(always)]
    pub fn of(a: Sum<V>, b: Sum<V>) -> Self {
        let (first, second, carry) = (a.twos, b.twos, a.ones & b.ones);
        let twos = first.xor3(second, carry);
        let is_two_to_five = match V::HAS_TERNARY {
            true => gate!(|first, second, twos| first ^ second | second ^ twos),
            false => first ^ second | first ^ carry,
        };
        Self { ones: a.ones ^ b.ones, twos, is_two_to_five }
    }

    /// The binary digits of the total with a third line, the lowest first.
    #[inline(always)]
    pub fn total_with(self, third: Sum<V>) -> [V; 4] {
        let ones = self.ones ^ third.ones;
        let Sum { ones: twos, twos: carry } =
            Sum::of(self.twos, third.twos, self.ones & third.ones);
        let pair_fours = self.is_two_to_five ^ self.twos;
        [ones, twos, pair_fours ^ carry, pair_fours & carry]
    }
}

/// A two-state rule that depends only on a cell's own state and the number of its live neighbors.
pub trait Totalistic {
    /// The next state of `center`, whose block is made of `pair` and `third`.
    fn decide<V: Bits>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V;

    /// The next state of `center`, which is the middle of the second line.
    #[inline(always)]
    fn next<V: Bits>(&self, lines: [Sum<V>; 3], center: V) -> V {
        self.decide(Pair::of(lines[0], lines[1]), lines[2], center)
    }

    /// The next states of the middles of the second and third lines, for less than twice the cost.
    #[inline(always)]
    fn next_two<V: Bits>(&self, lines: [Sum<V>; 4], centers: [V; 2]) -> [V; 2] {
        let pair = Pair::of(lines[1], lines[2]);
        [self.decide(pair, lines[0], centers[0]), self.decide(pair, lines[3], centers[1])]
    }
}

/// Conway's rule: a block of 3, or of 4 with a live center.
#[derive(Clone, Copy, Debug)]
pub struct Life;

impl Totalistic for Life {
    #[inline(always)]
    fn decide<V: Bits>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V {
        // The total is 3 or 4 when half of it, rounded up, is 2. That half is `rounded`, plus the
        // third's twos, plus the pair's number of twos. Given that it is even, it is 2 when that
        // number is 0 with `rounded`, or 1, or 2 without `rounded`.
        let (Pair { ones, twos, is_two_to_five }, third_ones) = (pair, third.ones);
        let rounded = ones | third_ones;
        let half_is_odd = third.twos.xor3(rounded, twos);
        let fits = gate!(|rounded, twos, is_two_to_five| rounded & !twos ^ is_two_to_five);
        let odd_or_alive = gate!(|center, ones, third_ones| ones ^ third_ones | center);
        gate!(|fits, half_is_odd, odd_or_alive| fits & !half_is_odd & odd_or_alive)
    }
}

/// Any B/S rule, as a polynomial in the bits of the total, where `&` multiplies and `^` adds.
#[derive(Clone, Debug)]
pub struct CountMasks {
    /// By term in the upper bits (none, twos, fours, both, eights), without the ones and with.
    terms: [[Coefficient; 2]; 5],
}

/// The cells for which a term counts. Fetching one of these by its index takes fewer instructions
/// than computing it from the center.
#[derive(Clone, Copy, Debug)]
enum Coefficient {
    None,
    Live,
    Dead,
    All,
}

impl CountMasks {
    pub fn new(counts: Counts) -> Self {
        // A term's coefficient is the parity of the rule's values on all subsets of its bits.
        let parity = |by_total: u16, term: usize| {
            let subsets = (0..=term).filter(|total| total & !term == 0);
            subsets.filter(|total| by_total >> total & 1 == 1).count() % 2 == 1
        };
        let coefficient =
            |term| match (parity(counts.birth, term), parity(counts.survival << 1, term)) {
                (false, false) => Coefficient::None,
                (false, true) => Coefficient::Live,
                (true, false) => Coefficient::Dead,
                (true, true) => Coefficient::All,
            };
        Self { terms: [0, 2, 4, 6, 8].map(|term| [term, term + 1].map(coefficient)) }
    }

    #[inline(always)]
    fn factor<V: Bits>(&self, upper: usize, ones: V, masks: &[V; 4]) -> V {
        let [without, with] = self.terms[upper];
        masks[without as usize] ^ ones & masks[with as usize]
    }
}

impl Totalistic for CountMasks {
    #[inline(always)]
    fn decide<V: Bits>(&self, pair: Pair<V>, third: Sum<V>, center: V) -> V {
        let masks = &[V::zero(), center, !center, !V::zero()];
        let [ones, twos, fours, eights] = pair.total_with(third);
        let low = self.factor(0, ones, masks) ^ twos & self.factor(1, ones, masks);
        let high = self.factor(2, ones, masks) ^ twos & self.factor(3, ones, masks);
        low ^ fours & high ^ eights & self.factor(4, ones, masks)
    }
}
