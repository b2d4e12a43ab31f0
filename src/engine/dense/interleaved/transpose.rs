//! Turns a plain row into interleaved vectors and back, by mirroring squares of bits.
//!
//! With k vectors to a row, lane n of the vectors holds the cells of the n-th k words of the plain
//! row. So the four lanes are four separate squares, all handled alike.

use crate::engine::kernel::{Kernel, Lanes, Vector};

/// Turns one plane of a plain row into the vectors of a line, without its seams.
pub struct Interleave<'a> {
    pub plain: &'a [u64],
    pub vectors: &'a mut [Lanes],
}

impl Kernel for Interleave<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { plain, vectors } = self;
        let k = vectors.len();
        if k == 1 {
            return vectors[0].0.copy_from_slice(&plain[..4]);
        }
        let mut rows = [Lanes::ZERO; 64];
        for first in (0..k).step_by(64) {
            let (mut word, mut low, mut high) = (usize::MAX, V::zero(), V::zero());
            for (bit, row) in rows.iter_mut().enumerate() {
                let (start, shift) = ((bit * k + first) / 64, (bit * k + first) as u32 % 64);
                if word != start {
                    (word, low, high) = (start, take(plain, start, k), take(plain, start + 1, k));
                }
                (low.shr64(shift) | high.shl64(1).shl64(63 - shift)).store(row);
            }
            let count = (k - first).min(64);
            fold::<V>(&mut rows, count.next_power_of_two());
            mirror::<V>(&mut rows[..count.next_power_of_two()]);
            vectors[first..][..count].copy_from_slice(&rows[..count]);
        }
    }
}

/// The reverse of [`Interleave`], in place: `words` starts as the words of the vectors.
pub struct Deinterleave<'a> {
    pub words: &'a mut [u64],
}

impl Kernel for Deinterleave<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let words = self.words;
        let k = words.len() / 4;
        if k == 1 || words.iter().all(|&word| word == 0) {
            return;
        }
        let vectors = words.as_chunks().0.to_vec();
        words.fill(0);
        for first in (0..k).step_by(64) {
            let (mut rows, count) = ([Lanes::ZERO; 64], (k - first).min(64));
            for (row, &vector) in rows.iter_mut().zip(&vectors[first..]) {
                *row = Lanes(vector);
            }
            mirror::<V>(&mut rows[..count.next_power_of_two()]);
            unfold::<V>(&mut rows, count.next_power_of_two());
            let (mut word, mut low, mut high) = (0, V::zero(), V::zero());
            for (bit, row) in rows.iter().enumerate() {
                let (start, shift) = ((bit * k + first) / 64, (bit * k + first) as u32 % 64);
                if word != start {
                    add(words, word, k, [low, high]);
                    (word, low, high) = (start, V::zero(), V::zero());
                }
                low = low | V::load(row).shl64(shift);
                high = high | V::load(row).shr64(1).shr64(63 - shift);
            }
            add(words, word, k, [low, high]);
        }
    }
}

/// The same word of each lane's share of a plain row.
#[inline(always)]
fn take<V: Vector>(plain: &[u64], word: usize, k: usize) -> V {
    V::load(&Lanes([plain[word], plain[k + word], plain[2 * k + word], plain[3 * k + word]]))
}

/// Adds bits to the words that [`take`] reads, and to the next ones.
#[inline(always)]
fn add<V: Vector>(plain: &mut [u64], word: usize, k: usize, [low, high]: [V; 2]) {
    for (lane, (low, high)) in low.lanes().0.into_iter().zip(high.lanes().0).enumerate() {
        plain[lane * k + word] |= low;
        plain[lane * k + word + 1] |= high;
    }
}

/// The lower of every two runs of `size` bits.
#[inline(always)]
fn lower_runs<V: Vector>(size: usize) -> V {
    const MASKS: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    V::splat(MASKS[size.trailing_zeros() as usize])
}

/// Packs the first `side` bits of all the rows into the first `side` rows, as squares side by side.
#[inline(always)]
fn fold<V: Vector>(rows: &mut [Lanes; 64], side: usize) {
    let mut size = 32;
    while size >= side {
        let (upper, lower) = rows.split_at_mut(size);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let moved = V::load(lower).shl64(size as u32);
            lower_runs::<V>(size).select(V::load(upper), moved).store(upper);
        }
        size /= 2;
    }
}

/// The reverse of [`fold`].
#[inline(always)]
fn unfold<V: Vector>(rows: &mut [Lanes; 64], side: usize) {
    let mut size = side;
    while size < 64 {
        let (upper, lower) = rows.split_at_mut(size);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let (both, kept) = (V::load(upper), lower_runs::<V>(size));
            (both & kept).store(upper);
            (both.shr64(size as u32) & kept).store(lower);
        }
        size *= 2;
    }
}

/// Mirrors each square of bits that is as wide as `rows` is long, by swapping the off-diagonal
/// quarters of ever smaller squares.
#[inline(always)]
fn mirror<V: Vector>(rows: &mut [Lanes]) {
    let mut size = rows.len() / 2;
    while size > 0 {
        let kept = lower_runs::<V>(size);
        for index in 0..rows.len() / 2 {
            let upper = index + (index & !(size - 1));
            let (a, b) = (V::load(&rows[upper]), V::load(&rows[upper + size]));
            kept.select(a, b.shl64(size as u32)).store(&mut rows[upper]);
            kept.select(a.shr64(size as u32), b).store(&mut rows[upper + size]);
        }
        size /= 2;
    }
}
