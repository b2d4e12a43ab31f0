//! Counts how long each visible cell has been as it is, for themes with ages and trails.
//!
//! It compares one frame with the next, so it costs the engines nothing. Where frames are several
//! generations apart, a cell that is the same in both is taken not to have changed between them.

use crate::pattern::{Count, Picture, Point};

/// Stands for any longer time, and for that of a cell which has just come into view.
const OLDEST: u8 = u8::MAX;

#[derive(Default)]
pub struct AgeTracker {
    cells: Picture,
    ages: Picture,
    /// The identity and the generation of the game that those are of.
    moment: Option<(u64, Count)>,
}

impl AgeTracker {
    /// For each cell of the picture, the generations since it was born or died.
    pub fn update(&mut self, cells: &Picture, game: u64, generation: &Count) -> Picture {
        let before = self.moment.replace((game, generation.clone()));
        let before = before.filter(|(own, then)| *own == game && then <= generation);
        let elapsed = before.map(|(_, then)| u8::try_from(generation - then).unwrap_or(OLDEST));
        let old_cells = std::mem::replace(&mut self.cells, cells.clone());
        let old_ages = std::mem::take(&mut self.ages);
        let age = |now: u8, past: Option<(u8, u8)>| match elapsed.zip(past) {
            Some((elapsed, (then, age))) if (then == 0) == (now == 0) => {
                age.saturating_add(elapsed)
            }
            // A cell that the user has rubbed out leaves no trail.
            Some((elapsed, _)) if now != 0 || elapsed > 0 => 0,
            None if now != 0 && elapsed.is_none() => 0,
            _ => OLDEST,
        };
        let (viewport, old) = (cells.viewport, old_cells.viewport);
        let pixels = if viewport == old {
            let pasts = old_cells.pixels.iter().copied().zip(old_ages.pixels);
            cells.pixels.iter().zip(pasts).map(|(&now, past)| age(now, Some(past))).collect()
        } else {
            let past = |index: usize| {
                let width = viewport.width as usize;
                let Point { x, y } =
                    viewport.origin.offset((index % width) as i64, (index / width) as i64);
                let index =
                    old.index(x.into(), y.into()).filter(|_| old.scale == viewport.scale)?;
                Some((old_cells.pixels[index], old_ages.pixels[index]))
            };
            cells.pixels.iter().enumerate().map(|(index, &now)| age(now, past(index))).collect()
        };
        self.ages = Picture { viewport, pixels };
        self.ages.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Viewport;

    #[test]
    fn ages_follow_the_generations_and_the_view_and_start_again_after_going_back() {
        let mut tracker = AgeTracker::default();
        let mut see = |left: i64, cells: [u8; 3], generation: u8| {
            let viewport = Viewport { origin: Point::new(left, 0), scale: 0, width: 3, height: 1 };
            tracker
                .update(&Picture { viewport, pixels: cells.into() }, 1, &generation.into())
                .pixels
        };
        assert_eq!(see(0, [1, 1, 0], 0), [0, 0, OLDEST]);
        assert_eq!(see(0, [1, 0, 1], 1), [1, 0, 0]);
        assert_eq!(see(0, [1, 0, 1], 4), [4, 3, 3]);
        assert_eq!(see(1, [0, 1, 1], 4), [3, 3, OLDEST]);
        assert_eq!(see(1, [1, 0, 1], 4), [0, OLDEST, OLDEST]);
        assert_eq!(see(1, [0, 1, 1], 3), [OLDEST, 0, 0]);
    }
}
