//! `foxlife challenge`: races the historic algorithms and ours, and prints the table.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::failure::CommandResult;
use super::headless::play;
use super::meter::Meter;
use super::options::ResourceOptions;
use super::output::{Report, print};
use super::stdio_host::Printing;
use crate::app::Race;
use crate::game::Settings;
use crate::script::Standing;
use crate::sys::exact;
use crate::workspace::Launch;

const EXAMPLES: &str = "\
Examples:
  foxlife challenge                     Print the table
  foxlife challenge --json              The same, for a program to read
  foxlife challenge --entry mine.rhai   Race your own algorithm too
  foxlife challenge --entry challenge-entries/column-sums.rhai   Race the bundled example

\"With display\" draws every generation as the screen would, but into memory. The race on the
screen also waits for the terminal.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ChallengeArguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Check and race a script's fn step(cells, width, height), which takes and gives a torus as
    /// one array of 0 and 1, row by row. It may be repeated
    #[arg(long = "entry", value_name = "FILE")]
    entries: Vec<PathBuf>,
    #[command(flatten)]
    resources: ResourceOptions,
}

pub fn execute(
    ChallengeArguments { json, entries, resources }: ChallengeArguments,
) -> CommandResult {
    let launch = Launch { settings: Settings::using(resources.resolve()), ..Launch::default() };
    play(launch, None, Printing::Aside, move |headless| {
        let meter = Meter::default();
        let standings = headless.runtime().challenge(&entries, &mut |standings| {
            meter.show("Racing", None, &format!("{} finished", standings.len()));
            true
        });
        meter.clear();
        let standings = standings?;
        if json {
            report(&standings).print(true)
        } else {
            print(|out| write_table(out, &standings))
        }
    })
}

fn report(standings: &[Standing]) -> Report {
    let entry = |standing: &Standing| {
        json!({
            "name": standing.name,
            "operations": standing.operations,
            "generations_per_second": standing.speed,
            "generations_per_second_displayed": standing.speed_displayed,
            "population": exact(&standing.population),
        })
    };
    let mut report = Report::default();
    report.add("board", Race::board().to_string());
    report.add("generations", Race::LAP);
    report.add("algorithms", standings.iter().map(entry).collect::<Value>());
    report
}

fn write_table(out: &mut dyn Write, standings: &[Standing]) -> io::Result<()> {
    let (board, alive, lap) = (Race::board(), Race::ALIVE, Race::LAP);
    writeln!(out, "{board} with {alive} cells alive, for {lap} generations\n")?;
    let widest = standings.iter().map(|standing| standing.name.width()).fold(11, usize::max);
    let mut row = |[name, operations, alone, displayed, population]: [String; 5]| {
        let gap = " ".repeat(widest - name.width());
        writeln!(out, "{name}{gap} {operations:>11} {alone:>14} {displayed:>13} {population:>11}")
    };
    let headings = ["algorithm", "operations", "generations/s", "with display", "population"];
    row(headings.map(String::from))?;
    standings.iter().try_for_each(|standing| {
        row([
            standing.name.clone(),
            standing.operations.map_or("-".into(), grouped),
            grouped(standing.speed),
            grouped(standing.speed_displayed),
            standing.population.to_string(),
        ])
    })
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
