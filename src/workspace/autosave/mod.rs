//! Keeps games between runs, without being asked.
//!
//! An [`AutosavePolicy`] decides when to copy a game, and the [`Autosave`] thread writes the copies
//! to [`slots`]. When it cannot, [`rescue`] puts them in the temporary folder.

mod policy;
pub mod rescue;
pub mod slots;
mod writer;

pub use policy::{AutosavePolicy, Occasion};
pub use writer::Autosave;
