//! What dropping the floating stamp would do to each pixel, in the paste mode that is chosen.

use crate::game::PasteMode;
use crate::pattern::{Picture, Point, Rect};

#[derive(Default)]
pub struct StampPreview {
    pub picture: Picture,
    /// The stamp's rectangle, in as many parts as a torus cuts it into.
    pub areas: Vec<Rect>,
    pub mode: PasteMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StampEffect {
    /// A cell of the stamp lands on a dead one.
    Adds,
    /// A cell of the stamp lies on a live one, and there will still be a cell.
    Overlaps,
    /// A live cell will go.
    Kills,
    /// A cell of the stamp lies on a dead one, which stays dead.
    Misses,
}

impl StampPreview {
    /// `None` where the stamp has no cell and changes nothing.
    pub fn effect(&self, pixel: Point, is_alive: bool) -> Option<StampEffect> {
        let is_stamped = self.picture.get(pixel) != 0;
        // Zoomed out, a pixel is many cells, so sharing one is no overlap.
        if self.picture.viewport.scale > 0 {
            return is_stamped.then_some(StampEffect::Adds);
        }
        match (self.mode, is_stamped, is_alive) {
            (PasteMode::Xor, true, true) => Some(StampEffect::Kills),
            (_, true, true) => Some(StampEffect::Overlaps),
            (PasteMode::And, true, false) => Some(StampEffect::Misses),
            (_, true, false) => Some(StampEffect::Adds),
            (PasteMode::And | PasteMode::Copy, false, true) => {
                self.areas.iter().any(|area| area.contains(pixel)).then_some(StampEffect::Kills)
            }
            _ => None,
        }
    }
}
