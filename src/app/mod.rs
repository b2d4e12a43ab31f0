//! The worker, which serves a document and its scripts while the screen is up, and its messages.

mod ages;
mod challenge;
mod debugging;
mod explanation;
mod forecast;
mod link;
mod live_rule;
mod messages;
mod overlays;
mod overview;
mod preview;
mod publisher;
mod race_display;
mod samples;
mod screen_host;
mod settle_watcher;
mod shared_look;
mod startup;
pub mod text_files;
mod worker;

pub use challenge::{Race, RaceDisplay};
pub use explanation::CellExplanation;
pub use forecast::Forecast;
pub use link::Link;
pub use messages::{Command, Opening, Snapshot, Update, UserPrompt, Voice};
pub use overview::Overview;
pub use preview::{DialogPreview, Motion, Preview};
