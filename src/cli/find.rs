//! `foxlife find`: lists where one pattern stands in another.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::failure::CommandResult;
use super::headless::play;
use super::options::GameOptions;
use super::output::print;
use super::stdio_host::Printing;
use super::subject::analyze;
use crate::analysis::{FindOptions, Match, find};
use crate::pattern::{Orientation, Reader};
use crate::session;

const EXAMPLES: &str = "\
Examples:
  foxlife find gun block
  foxlife find circuit.rle eater --json
  foxlife find circuit.rle xq4_153 --orientation identity

A match has a ring of dead cells around its live ones. It is WHAT advanced by `phase` generations
and then turned, with its top left at `x` and `y`.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct FindArguments {
    /// A pattern, a session, a name from the library, or - for standard input
    file: PathBuf,
    /// The pattern to find: a file, a name from the library or an apgcode
    what: PathBuf,
    /// Find only these: identity, rotate90, rotate180, rotate270, flipX, flipY, transpose or
    /// antitranspose
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = Orientation::named)]
    orientation: Option<Vec<Orientation>>,
    /// Find only these phases, where 0 is WHAT as it is
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    phase: Option<Vec<u64>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Serialize)]
struct FindReport {
    count: usize,
    matches: Vec<Match>,
}

pub fn execute(arguments: FindArguments) -> CommandResult {
    let FindArguments { file, what, orientation, phase, json, game } = arguments;
    let options = FindOptions { orientations: orientation, phases: phase, area: None };
    play(game.launch(Some(file))?, None, Printing::Aside, move |headless| {
        let rule = headless.document.game().rule().clone();
        let reader = Reader { default_rule: Some(rule.clone()), ..Reader::new(headless) };
        let opened = session::open(&what, &reader, &headless.document.handle.folders)?;
        let wanted = opened.session.present.cells_under(&rule);
        let found = analyze(headless, |position, resources, task| {
            find(position, &wanted, &options, resources, task)
        })?;
        let report = FindReport { count: found.count(), matches: found.iter().collect() };
        print(|out| {
            if json {
                serde_json::to_writer(&mut *out, &report)?;
                return writeln!(out);
            }
            writeln!(out, "count  {}", report.count)?;
            report.matches.iter().try_for_each(|Match { x, y, orientation, phase }| {
                writeln!(out, "x {x}, y {y}, {orientation}, phase {phase}")
            })
        })
    })
}
