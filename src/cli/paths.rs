//! `foxlife paths`: says where the user's folders are.

use clap::Args;

use super::failure::Outcome;
use super::output::Report;
use crate::sys::Folders;

#[derive(Args)]
#[command(after_help = "Set FOXLIFE_HOME to keep them all under one folder.")]
pub struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &Options) -> Outcome {
    let folders = Folders::locate();
    let mut report = Report::default();
    for (key, folder) in [
        ("scripts", folders.scripts()),
        ("programs", folders.programs()),
        ("rules", folders.rules()),
        ("patterns", folders.patterns()),
        ("sessions", folders.sessions()),
    ] {
        report.add(key, folder.to_string_lossy());
    }
    report.print(options.json)
}
