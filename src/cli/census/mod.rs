//! `foxlife census`: counts the objects that a pattern, or many soups, settle into.

mod shards;
mod table;

use std::path::PathBuf;

use clap::Args;

use super::failure::{CommandResult, Failure};
use super::headless::play;
use super::options::GameOptions;
use super::output::print;
use super::stderr::complain;
use super::stdio_host::Printing;
use super::subject::{analyze, parse_limit};
use crate::analysis::soup::{Search, Shard, SoupReport, checked_total};
use crate::analysis::{DEFAULT_LIMIT, IfUnsettled, census};
use crate::game::fresh_seed;
use crate::pattern::{Board, parse_count, split_rule};
use crate::workspace::Launch;

const EXAMPLES: &str = "\
Examples:
  foxlife census r-pentomino
  foxlife census --soups 1e5 --seed monday --rule HighLife
  foxlife census --soups 1e9 --seed monday --shard 0/8 --json > shard-0.json
  foxlife census --merge shard-*.json

Interrupted, a search still reports the soups that it has finished.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CensusArguments {
    /// A pattern, a session, a name from the library, or - for standard input
    #[arg(conflicts_with_all = ["random", "soups", "shard"])]
    #[arg(required_unless_present_any = ["random", "scripts", "soups", "merge"])]
    file: Option<PathBuf>,
    /// Give up on a pattern that has not settled after this many generations [default: 100000]
    #[arg(long, value_name = "N", conflicts_with = "soups")]
    #[arg(value_parser = parse_limit, allow_hyphen_values = true)]
    limit: Option<u64>,
    /// If the pattern does not settle, count the objects that it has at the start
    #[arg(long, conflicts_with_all = ["soups", "merge"])]
    allow_unsettled: bool,
    /// Search this many random 16x16 soups on the infinite plane, made from --seed
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "random"])]
    #[arg(value_parser = parse_soups, allow_hyphen_values = true)]
    soups: Option<u64>,
    /// Search only the soups whose number leaves I when it is divided by N; I counts from 0
    #[arg(long, value_name = "I/N", requires = "soups", conflicts_with = "random")]
    #[arg(allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Add up the JSON results of a search's shards; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["file", "limit", "soups", "shard", "seed", "random"])]
    #[arg(conflicts_with_all = ["rule", "board", "scripts", "from"])]
    merge: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

fn parse_soups(text: &str) -> Result<u64, String> {
    checked_total(&parse_count(text).map_err(|error| error.to_string())?)
}

pub fn execute(options: CensusArguments) -> CommandResult {
    let CensusArguments { file, limit, allow_unsettled, soups, shard, merge, json, game } = options;
    let if_unsettled = if allow_unsettled { IfUnsettled::Count } else { IfUnsettled::Fail };
    match soups {
        _ if !merge.is_empty() => print_search(&shards::merge_files(&merge)?, json),
        Some(total) => search(game, total, shard.unwrap_or(Shard::WHOLE), json),
        None => count(game.launch(file)?, limit.unwrap_or(DEFAULT_LIMIT), if_unsettled, json),
    }
}

fn count(launch: Launch, limit: u64, if_unsettled: IfUnsettled, json: bool) -> CommandResult {
    play(launch, None, Printing::Aside, move |headless| {
        let census = analyze(headless, |position, resources, task| {
            census(position, limit, if_unsettled, resources, task)
        })?;
        if !census.is_settled {
            complain(&format!(
                "warning: the pattern has not settled within {limit} generations, so these are the \
                 objects that it starts with"
            ));
        }
        print(|out| match json {
            true => writeln!(out, "{}", census.to_json()),
            false => table::write_census(out, &census),
        })
    })
}

fn search(game: GameOptions, total: u64, shard: Shard, json: bool) -> CommandResult {
    let suffix = game.rule.as_deref().map(split_rule).transpose()?.and_then(|(_, board)| board);
    if let Some(board) = game.board.or(suffix).filter(|&board| board != Board::INFINITE) {
        return Err(Failure::Usage(format!(
            "soups are searched on the infinite plane, not on {board}; leave the board out"
        )));
    }
    let seed = game.seed.clone().unwrap_or_else(|| {
        let seed = fresh_seed();
        complain(&format!("The seed is {seed}. Give --seed {seed} to search the same soups."));
        seed
    });
    let launch =
        Launch { board: Some(Board::INFINITE), seed: Some(seed.clone()), ..game.launch(None)? };
    play(launch, None, Printing::Aside, move |headless| {
        let interrupt = &headless.document.handle.interrupt;
        // This is how a batch system ends a job whose time is up.
        interrupt.raise_on_termination()?;
        let report = analyze(headless, |position, resources, task| {
            Search { rule: &position.seeded_rule(), seed: &seed, total, shard }.run(resources, task)
        })?;
        print_search(&report, json)?;
        if report.tally.soups < report.share() { Err(Failure::Interrupted) } else { Ok(()) }
    })
}

fn print_search(report: &SoupReport, json: bool) -> CommandResult {
    let unsettled = report.tally.unsettled;
    if let (count @ 1.., Some(first)) = (unsettled.count, unsettled.sample) {
        complain(&format!(
            "warning: {count} of the soups never settled, and nothing in them is counted; \
             the first is soup {first}"
        ));
    }
    print(|out| match json {
        true => writeln!(out, "{}", report.to_json()),
        false => table::write_search(out, report),
    })
}
