//! `foxlife identify`: says what a pattern is.

use clap::Args;

use super::failure::CommandResult;
use super::headless::play;
use super::output::{Report, print};
use super::stdio_host::Printing;
use super::subject::{Subject, analyze, parse_limit};
use crate::analysis::{DEFAULT_LIMIT, Identity, Kind, identify};
use crate::sys::counted;

const EXAMPLES: &str = "\
Examples:
  foxlife identify copperhead
  foxlife identify GUN.DAT --board infinite --json
  echo 'bo$2bo$3o!' | foxlife identify -

The kind is still-life, oscillator, spaceship, dies, settles, grows or unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct IdentifyArguments {
    /// Look no more than this many generations ahead
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    #[arg(value_parser = parse_limit, allow_hyphen_values = true)]
    limit: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn execute(IdentifyArguments { limit, json, subject }: IdentifyArguments) -> CommandResult {
    play(subject.launch()?, None, Printing::Aside, move |headless| {
        let identity = analyze(headless, |position, resources, task| {
            identify(position, limit, resources, task)
        })?;
        match json {
            true => print(|out| writeln!(out, "{}", identity.to_json())),
            false => describe(&identity, limit).print(false),
        }
    })
}

/// A sentence, and then each fact that applies.
fn describe(identity: &Identity, limit: u64) -> Report {
    let mut report = Report::default();
    let advice = match identity.kind {
        Kind::Unknown => format!(" of {}; raise it with --limit", counted(limit, "generation")),
        _ => String::new(),
    };
    report.add("summary", format!("{identity}{advice}"));
    let facts = identity.to_json();
    for (key, value) in facts.as_object().into_iter().flatten() {
        let is_idle_shift = matches!(key.as_str(), "dx" | "dy") && identity.speed().is_none();
        if !value.is_null() && !is_idle_shift {
            report.add(key, value.clone());
        }
    }
    report
}
