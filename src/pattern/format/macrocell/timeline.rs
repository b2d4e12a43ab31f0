//! The frames that Golly records among a macrocell's squares, as far as they tell the present.
//!
//! Golly writes each frame's squares and then the present's, but no square twice. So the last
//! square is the present only if it comes after the last frame.

use crate::pattern::format::error::ReadError;
use crate::pattern::{Count, parse_count};

pub(super) struct FrameIndex {
    start: Count,
    /// The generations from one frame to the next.
    step: Count,
    /// The number of each frame's root.
    roots: Vec<u32>,
    /// How many squares came before the last frame.
    squares: usize,
}

impl FrameIndex {
    /// Parses the rest of a `#FRAMES` line.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let mut counts = text.split_whitespace().skip(1).map(|word| parse_count(word).ok());
        let usage = "expected the number of frames, the first one's generation, and the step";
        let (start, step) = counts
            .next()
            .flatten()
            .zip(counts.next().flatten())
            .ok_or(ReadError::at(text, usage))?;
        Ok(Self { start, step, roots: Vec::new(), squares: 0 })
    }

    /// Takes what follows `#FRAME`, on a line that has so many squares above it.
    pub fn add_frame(&mut self, text: &str, squares: usize) -> Result<(), ReadError> {
        let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().ok());
        match (numbers.next().flatten(), numbers.next().flatten()) {
            (Some(index), Some(root))
                if index as usize == self.roots.len() && root as usize <= squares =>
            {
                self.roots.push(root);
                self.squares = squares;
                Ok(())
            }
            _ => Err(ReadError::at(text, "expected the next frame's index, and an earlier square")),
        }
    }

    /// The root of the frame that stands for the present, and that frame's generation. `None` if
    /// the present is the last of the file's squares.
    pub fn present(&self, generation: &Count, squares: usize) -> Option<(u32, Count)> {
        let last = self.roots.len().checked_sub(1).filter(|_| squares == self.squares)?;
        let generation_of = |index: usize| &self.start + &self.step * index;
        let is_framed = *generation >= self.start && self.step != Count::ZERO;
        let index = is_framed.then(|| (generation - &self.start) / &self.step);
        let index = index.and_then(|index| usize::try_from(index).ok());
        let index = index.filter(|&i| i <= last && generation_of(i) == *generation).unwrap_or(last);
        Some((self.roots[index], generation_of(index)))
    }
}
