//! Turns a row of counts into the cells' next states, without a branch for any cell.

use super::count_classes::CountClasses;
use super::lanes::{CHUNK, chunks_at, chunks_at_mut};
use crate::engine::kernel::lane::Lane;
use crate::rule::{CountSet, LargerThanLife};

/// The counts from `low` to `low + extent`, which may wrap past the highest value of a lane.
#[derive(Clone, Copy, Debug)]
struct CountSpan<T> {
    low: T,
    extent: T,
}

/// What becomes of a cell, by its state and its sum.
#[derive(Debug)]
pub struct CountOutcomes {
    /// If a list is more than one span, the spans are of these classes.
    classes: Option<CountClasses>,
    birth: CountSpan<u32>,
    survival: CountSpan<u32>,
    oldest: u8,
}

/// [`CountOutcomes`] for sums in lanes of `T`.
#[derive(Clone, Copy, Debug)]
pub struct NextStates<'a, T> {
    classes: Option<&'a CountClasses>,
    birth: CountSpan<T>,
    survival: CountSpan<T>,
    oldest: u8,
}

impl CountOutcomes {
    /// The sum of a cell in state 1 is `excess` more than the rule's count.
    pub fn new(rule: &LargerThanLife, excess: u32) -> Self {
        let max = rule.max_count();
        let span = |counts: &CountSet, excess: u32| {
            let (low, high) = match counts.shifted(0, max).spans() {
                [] => (max + 1, max + 1),
                [only] => (*only.start(), *only.end()),
                // One span that wraps round holds both, but it would hold any negative sums too.
                [first, last]
                    if (*first.start(), *last.end(), rule.max_deficit()) == (0, max, 0) =>
                {
                    (*last.start(), *first.end())
                }
                _ => return None,
            };
            Some(CountSpan { low: low + excess, extent: high.wrapping_sub(low) })
        };
        let oldest = (rule.states - 1) as u8;
        if let Some((birth, survival)) = span(&rule.birth, 0).zip(span(&rule.survival, excess)) {
            return Self { classes: None, birth, survival, oldest };
        }
        let survival = rule.survival.shifted(excess.into(), max + excess);
        let classes = Some(CountClasses::new(&rule.birth.shifted(0, max), &survival));
        let [birth, survival] = [CountClasses::BIRTH, CountClasses::SURVIVAL]
            .map(|span| CountSpan { low: *span.start(), extent: span.end() - span.start() });
        Self { classes, birth, survival, oldest }
    }

    /// What lists of counts add to the chunks that are read for each chunk of sums.
    pub fn reads(&self) -> usize {
        self.classes.as_ref().map_or(0, CountClasses::reads)
    }

    /// For lanes that have a value for every sum, and one more above the highest.
    #[inline(always)]
    pub fn narrowed<T: Lane>(&self) -> NextStates<'_, T> {
        let [birth, survival] = [self.birth, self.survival].map(|span| CountSpan {
            low: T::from_low_bits(span.low.into()),
            extent: T::from_low_bits(span.extent.into()),
        });
        NextStates { classes: self.classes.as_ref(), birth, survival, oldest: self.oldest }
    }
}

#[inline(always)]
fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}

impl<T: Lane> CountSpan<T> {
    /// All ones for each count that is in the span, and 0 for the rest.
    #[inline(always)]
    fn matches(self, counts: [T; CHUNK]) -> [u8; CHUNK] {
        let mut matches = [0; CHUNK];
        for lane in 0..CHUNK {
            matches[lane] = mask(counts[lane].minus(self.low) <= self.extent);
        }
        matches
    }
}

impl<T: Lane> NextStates<'_, T> {
    /// Replaces the first `length` counts by their classes, if the rule has lists.
    #[inline(always)]
    pub fn classify(&self, counts: &mut [T], length: usize) {
        if let Some(classes) = self.classes {
            classes.classify(chunks_at_mut(counts, 0, length.div_ceil(CHUNK)));
        }
    }

    /// Writes the first `width` of `next`. The cells and counts must fill whole chunks. The
    /// counts must have been through [`Self::classify`].
    #[inline(always)]
    pub fn write_row(&self, cells: &[u8], counts: &[T], next: &mut [u8], width: usize) {
        let (whole, rest) = (width / CHUNK, width % CHUNK);
        let chunks = width.div_ceil(CHUNK);
        let (cells, counts) = (chunks_at(cells, 0, chunks), chunks_at(counts, 0, chunks));
        let (body, tail) = next.split_at_mut(whole * CHUNK);
        for ((next, cells), counts) in body.as_chunks_mut().0.iter_mut().zip(cells).zip(counts) {
            *next = self.of_chunk(*cells, *counts);
        }
        if rest == 0 {
            return;
        }
        let states = self.of_chunk(cells[whole], counts[whole]);
        match tail.first_chunk_mut::<CHUNK>() {
            // Blending a whole chunk is quicker than copying part of one.
            Some(next) => {
                const MASKS: [[u8; CHUNK]; 2] = [[u8::MAX; CHUNK], [0; CHUNK]];
                let (is_new, mut blend) =
                    (chunks_at(MASKS.as_flattened(), CHUNK - rest, 1)[0], *next);
                for lane in 0..CHUNK {
                    blend[lane] ^= (blend[lane] ^ states[lane]) & is_new[lane];
                }
                *next = blend;
            }
            None => copy_start(states, &mut tail[..rest]),
        }
    }

    #[inline(always)]
    fn of_chunk(&self, cells: [u8; CHUNK], counts: [T; CHUNK]) -> [u8; CHUNK] {
        let (born, survives) = (self.birth.matches(counts), self.survival.matches(counts));
        let mut next = [0; CHUNK];
        for lane in 0..CHUNK {
            let cell = cells[lane];
            let lives = born[lane] & mask(cell == 0) | survives[lane] & mask(cell == 1);
            let aged = cell.wrapping_add(1) & !(mask(cell == 0) | mask(cell == self.oldest));
            next[lane] = lives & 1 | !lives & aged;
        }
        next
    }
}

#[cold]
#[inline(never)]
fn copy_start(states: [u8; CHUNK], target: &mut [u8]) {
    target.copy_from_slice(&states[..target.len()]);
}
