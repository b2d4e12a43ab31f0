//! Turns a row of counts into the cells' next states, without a branch for any cell.

use std::ops::RangeInclusive;

use super::lanes::{CHUNK, CountLane, chunks_at};
use crate::rule::LargerPhase;

/// The counts from `low` to `low + extent`.
#[derive(Clone, Copy, Debug)]
struct CountSpan<T> {
    low: T,
    extent: T,
}

/// What becomes of a cell, by its state and a count that includes the cell itself.
#[derive(Clone, Copy, Debug)]
pub struct NextStates<T> {
    birth: CountSpan<T>,
    survival: CountSpan<T>,
    /// All ones if a cell lives exactly when its count is outside the spans, and otherwise 0.
    negation: u8,
    oldest: u8,
}

impl NextStates<u32> {
    /// No count is higher than `max_count`.
    pub fn new(LargerPhase { rule, is_negated }: &LargerPhase, max_count: u32) -> Self {
        let span = |counts: &RangeInclusive<u32>, own: u32| {
            let low = counts.start().saturating_add(own);
            match counts.end().saturating_add(own).min(max_count).checked_sub(low) {
                Some(extent) => CountSpan { low, extent },
                None => CountSpan { low: max_count + 1, extent: 0 },
            }
        };
        Self {
            birth: span(&rule.birth, 0),
            survival: span(&rule.survival, (!rule.counts_center).into()),
            negation: mask(*is_negated),
            oldest: (rule.states - 1) as u8,
        }
    }

    /// The same for lanes that can hold one more than the highest count.
    #[inline(always)]
    pub fn narrowed<T: CountLane>(&self) -> NextStates<T> {
        let [birth, survival] = [self.birth, self.survival]
            .map(|span| CountSpan { low: T::of(span.low), extent: T::of(span.extent) });
        NextStates { birth, survival, negation: self.negation, oldest: self.oldest }
    }
}

#[inline(always)]
fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}

impl<T: CountLane> CountSpan<T> {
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

impl<T: CountLane> NextStates<T> {
    /// Writes the first `width` of `next`. The cells and counts must fill whole chunks.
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
            let lives =
                (born[lane] & mask(cell == 0) | survives[lane] & mask(cell == 1)) ^ self.negation;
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
