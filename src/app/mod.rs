//! The worker: the thread that owns the game and the scripts while the screen is up.

mod autosave;
mod budget;
mod challenge;
mod forecast;
mod keeper;
mod keeping;
mod link;
mod messages;
mod pace;
mod preview;
mod publisher;
mod race_display;
mod recent;
mod rescue;
mod samples;
mod screen_host;
mod settings;
mod settle_watcher;
mod slots;
mod startup;
mod worker;

pub use challenge::{Race, RaceDisplay};
pub use forecast::Forecast;
pub use link::Link;
pub use messages::{Command, Question, Snapshot, Update, Voice};
pub use preview::{Motion, Preview};
pub use recent::RecentList;
