//! `foxlife challenge`: races the historic algorithms and ours, and prints the table.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};

use super::failure::{CommandResult, Failure};
use super::headless::interruptibly;
use super::meter::Meter;
use super::options::ResourceOptions;
use super::output::{Report, print};
use crate::app::Race;
use crate::engine::RunError;
use crate::script::Standing;
use crate::sys::{Task, exact};
use crate::tui::Offscreen;

const EXAMPLES: &str = "\
Examples:
  foxlife challenge          Print the table
  foxlife challenge --json   The same, for a program to read

\"With display\" draws every generation as the screen would, but into memory. The race on the
screen also waits for the terminal.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ChallengeArguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceOptions,
}

pub fn execute(ChallengeArguments { json, resources }: ChallengeArguments) -> CommandResult {
    interruptibly(move |interrupt| {
        let meter = Meter::default();
        let standings = Race::new(resources.resolve(), &Task::new(interrupt)).run(
            &mut Offscreen::new(),
            &mut |standings| {
                meter.show("Racing", None, &format!("{} finished", standings.len()));
                true
            },
        );
        meter.clear();
        match standings {
            Ok(standings) if json => report(&standings).print(true),
            Ok(standings) => print(|out| write_table(out, &standings)),
            Err(RunError::Interrupted(_)) => Err(Failure::Interrupted),
            Err(error) => Err(error.into()),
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
    let mut row = |[name, operations, alone, displayed, population]: [String; 5]| {
        writeln!(out, "{name:11} {operations:>11} {alone:>14} {displayed:>13} {population:>11}")
    };
    let headings = ["algorithm", "operations", "generations/s", "with display", "population"];
    row(headings.map(String::from))?;
    standings.iter().try_for_each(|standing| {
        row([
            standing.name.into(),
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
