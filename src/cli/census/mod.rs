//! `foxlife census`: counts the objects that a pattern, or many soups, settle into.

mod given_soups;
mod shards;
mod soups;
mod table;

use std::path::PathBuf;

use clap::Args;

use self::soups::{SeededOptions, WantedSoups, parse_soups, print_search};
use super::failure::CommandResult;
use super::headless::play;
use super::options::GameOptions;
use super::output::print;
use super::stderr::complain;
use super::stdio_host::Printing;
use super::subject::{analyze, parse_limit};
use crate::analysis::soup::{Shard, SoupSymmetry};
use crate::analysis::{DEFAULT_LIMIT, IfUnsettled, census};
use crate::workspace::Launch;

const EXAMPLES: &str = "\
Examples:
  foxlife census r-pentomino
  foxlife census --soups 1e5 --seed monday --rule HighLife
  foxlife census --soups 1e5 --seed monday --symmetry D8_1
  cat soups.rle | foxlife census --soups -
  foxlife census --soups 1e9 --seed monday --shard 0/8 --json > shard-0.json
  foxlife census --merge shard-*.json

Interrupted, a search still reports the soups that it has finished. Run it again with the same \
--seed, even after a kill, and it goes on from there.";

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
    /// Search this many random 16x16 soups on the infinite plane, made from --seed. With -, the
    /// soups are RLE patterns, one after another, on standard input
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "random"])]
    #[arg(value_parser = parse_soups, allow_hyphen_values = true)]
    soups: Option<WantedSoups>,
    /// The soups' symmetry or shape, as apgsearch names it, such as C2_4, D8_1 or 8x32 [default: C1]
    #[arg(long, value_name = "NAME", requires = "soups", conflicts_with_all = ["file", "random", "merge"])]
    symmetry: Option<SoupSymmetry>,
    /// Keep the result so far in this file, and go on from it [default: a file in foxlife's folder]
    #[arg(long, value_name = "FILE", requires = "soups", conflicts_with_all = ["file", "random", "merge"])]
    checkpoint: Option<PathBuf>,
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

pub fn execute(options: CensusArguments) -> CommandResult {
    let CensusArguments {
        file,
        limit,
        allow_unsettled,
        soups,
        symmetry,
        checkpoint,
        shard,
        merge,
        json,
        game,
    } = options;
    let if_unsettled = if allow_unsettled { IfUnsettled::Count } else { IfUnsettled::Fail };
    match soups {
        _ if !merge.is_empty() => print_search(&shards::merge_files(&merge)?, json),
        Some(wanted) => {
            soups::search(game, wanted, SeededOptions { symmetry, shard, checkpoint }, json)
        }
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
