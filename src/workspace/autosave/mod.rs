//! Keeps games between runs, without being asked.
//!
//! An [`AutosavePolicy`] decides when to copy a game, and the [`Autosave`] thread writes the copies
//! to [`slots`]. When it cannot, [`rescue`] puts them in the temporary folder. [`together`]
//! remembers which games were open at once.

mod policy;
pub mod rescue;
pub mod slots;
pub mod together;
mod writer;

pub use policy::{AutosavePolicy, Occasion};
pub use writer::Autosave;
