//! `foxlife paths`: says where the user's folders are.

use clap::Args;

use super::failure::CommandResult;
use super::output::Report;
use crate::sys::Folders;

const EXAMPLES: &str = "\
Examples:
  foxlife paths --json
  FOXLIFE_HOME=class foxlife paths   Keep them all under one folder";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PathsArguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &PathsArguments) -> CommandResult {
    let mut report = Report::default();
    for (key, folder) in Folders::locate().by_name() {
        report.add(key, folder.to_string_lossy());
    }
    report.print(options.json)
}
