//! The pattern that `identify`, `census` and `render` look at, and how they show their progress.

use std::path::PathBuf;

use clap::Args;
use num_traits::ToPrimitive;

use super::failure::{CommandResult, Failure};
use super::headless::Headless;
use super::options::GameOptions;
use crate::engine::Resources;
use crate::pattern::{Position, parse_count};
use crate::sys::Task;
use crate::workspace::Launch;

#[derive(Args)]
pub struct Subject {
    /// A pattern, a session, a name from the library, or - for standard input
    #[arg(conflicts_with = "random", required_unless_present_any = ["random", "scripts"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameOptions,
}

impl Subject {
    pub fn launch(self) -> CommandResult<Launch> {
        self.game.launch(self.file)
    }
}

/// Reads `--limit`. No analysis could reach one that is past 64 bits.
pub fn parse_limit(text: &str) -> Result<u64, String> {
    let limit = parse_count(text).map_err(|error| error.to_string())?;
    Ok(limit.to_u64().unwrap_or(u64::MAX))
}

/// Does long work on the game as it stands, under a progress bar.
pub fn analyze<T, E: Into<Failure>>(
    headless: &Headless,
    work: impl FnOnce(&Position, Resources, &Task) -> Result<T, E>,
) -> CommandResult<T> {
    let (document, task) = (&headless.document, headless.document.task());
    let position = document.game().position().clone();
    let result = work(&position, document.resources, task);
    task.reset();
    result.map_err(|error| headless.failure(error))
}
