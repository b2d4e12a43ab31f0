//! `foxlife identify`: says what a pattern is.

use clap::Args;
use serde_json::Value;

use super::failure::CommandResult;
use super::headless::play;
use super::output::{Report, print};
use super::stdio_host::Printing;
use super::subject::{Subject, analyze, parse_limit};
use crate::analysis::{DEFAULT_LIMIT, Description, Kind, describe};
use crate::sys::counted;

const EXAMPLES: &str = "\
Examples:
  foxlife identify copperhead
  foxlife identify GUN.DAT --board infinite --json
  echo 'bo$2bo$3o!' | foxlife identify -

The kind is still-life, oscillator, spaceship, dies, settles, grows or unknown.
What repeats also gets its heat, mod, population range, symmetry and range of rules, and an
oscillator its rotor, stator and volatility. A gun or a puffer grows, and gets what it emits.";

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
        let description = analyze(headless, |position, resources, task| {
            describe(position, limit, resources, task)
        })?;
        match json {
            true => print(|out| writeln!(out, "{}", description.to_json())),
            false => report(&description, limit).print(false),
        }
    })
}

/// A sentence, and then each fact that applies.
fn report(description: &Description, limit: u64) -> Report {
    let (mut report, identity) = (Report::default(), &description.identity);
    let advice = match identity.kind {
        Kind::Unknown => format!(" of {}; raise it with --limit", counted(limit, "generation")),
        _ => String::new(),
    };
    report.add("summary", format!("{description}{advice}"));
    let facts = description.to_json();
    for (key, value) in facts.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            (_, Value::Null) => {}
            ("dx" | "dy", _) if identity.speed().is_none() => {}
            ("heat", _) => report.add(key, rounded(value, 2)),
            ("volatility" | "strict_volatility", _) => report.add(key, rounded(value, 3)),
            ("cell_periods", Value::Array(rows)) => {
                let rows =
                    rows.iter().map(|row| format!("{} of period {}", row["count"], row["period"]));
                report.add(key, rows.collect::<Vec<_>>().join(", "));
            }
            ("emitter", _) => report.add("emits", output(description)),
            _ => report.add(key, value.clone()),
        }
    }
    report
}

/// A number to at most so many decimal places.
fn rounded(number: &Value, places: usize) -> String {
    let text = format!("{:.places$}", number.as_f64().unwrap_or_default());
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// What a gun or a puffer emits.
fn output(description: &Description) -> String {
    let objects = description.output().into_iter().map(|(count, apgcode, name)| match name {
        Some(name) => format!("{count} {name} ({apgcode})"),
        None => format!("{count} {apgcode}"),
    });
    format!("{} in each period", objects.collect::<Vec<_>>().join(", "))
}
