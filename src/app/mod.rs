//! The worker: the thread that owns the game and the scripts while the screen is up.

mod arena;
mod autosave;
mod budget;
mod challenge;
mod fate;
mod forecast;
mod front;
mod keeper;
mod keeping;
mod link;
mod messages;
mod pace;
mod preview;
mod publisher;
mod recent;
mod rescue;
mod samples;
mod settings;
mod slots;
mod startup;
mod worker;

pub use challenge::{Arena, Race, RaceError};
pub use forecast::Forecast;
pub use link::Link;
pub use messages::{Command, Question, Snapshot, Update, Voice};
pub use preview::{Motion, Preview};
pub use recent::RecentList;
