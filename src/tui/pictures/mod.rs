//! Pictures on the screen, where the terminal shows them.
//!
//! A window puts a picture on a [`super::surface::Surface`], which marks the characters under it.
//! Whatever is drawn later replaces those marks, so the marks that are left tell what is seen of
//! each picture. `layer` sends just those parts, and so no picture ever overlaps text, whichever of
//! the two a terminal would put in front. `negotiation` finds out what the terminal can do, and
//! `probe` does the same for a command that has no screen.

mod layer;
mod negotiation;
mod probe;

pub use layer::PictureLayer;
pub use negotiation::{Negotiation, window_size};
pub use probe::probe_terminal;
