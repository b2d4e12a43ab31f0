//! `foxlife census --soups`: a soup search from the shell.

use std::path::PathBuf;

use super::given_soups::read_in_background;
use super::table;
use crate::analysis::soup::{
    InterimReports, Search, SeededSoups, Shard, SoupReport, SoupSource, SoupSymmetry, checked_total,
};
use crate::cli::failure::{CommandResult, Failure};
use crate::cli::headless::{Headless, play};
use crate::cli::options::GameOptions;
use crate::cli::output::print;
use crate::cli::stderr::complain;
use crate::cli::stdio_host::Printing;
use crate::cli::subject::analyze;
use crate::game::fresh_seed;
use crate::pattern::{Board, parse_count, split_rule};
use crate::workspace::{Launch, SearchCheckpoint};

/// The value of `--soups`.
#[derive(Clone, Copy)]
pub enum WantedSoups {
    Count(u64),
    FromStandardInput,
}

pub fn parse_soups(text: &str) -> Result<WantedSoups, String> {
    if text == "-" {
        return Ok(WantedSoups::FromStandardInput);
    }
    checked_total(&parse_count(text).map_err(|error| error.to_string())?).map(WantedSoups::Count)
}

/// The options that only soups from a seed have.
pub struct SeededOptions {
    pub symmetry: Option<SoupSymmetry>,
    pub shard: Option<Shard>,
    pub checkpoint: Option<PathBuf>,
}

pub fn search(
    game: GameOptions,
    wanted: WantedSoups,
    options: SeededOptions,
    json: bool,
) -> CommandResult {
    let suffix = game.rule.as_deref().map(split_rule).transpose()?.and_then(|(_, board)| board);
    if let Some(board) = game.board.or(suffix).filter(|&board| board != Board::INFINITE) {
        return Err(Failure::Usage(format!(
            "soups are searched on the infinite plane, not on {board}; leave the board out"
        )));
    }
    let SeededOptions { symmetry, shard, checkpoint } = options;
    let seeded =
        match wanted {
            WantedSoups::Count(total) => Some(SeededSoups {
                seed: game
                    .seed
                    .clone()
                    .or_else(|| SearchCheckpoint::seed_in(checkpoint.as_ref()?))
                    .unwrap_or_else(announced_seed),
                symmetry: symmetry.unwrap_or_default(),
                total,
                shard: shard.unwrap_or(Shard::WHOLE),
            }),
            _ if symmetry.is_none() && shard.is_none() && checkpoint.is_none() => None,
            _ => return Err(Failure::Usage(
                "--symmetry, --shard and --checkpoint are for soups from a seed, not for --soups -"
                    .into(),
            )),
        };
    let seed = seeded.as_ref().map(|soups| soups.seed.clone());
    let launch = Launch { board: Some(Board::INFINITE), seed, ..game.launch(None)? };
    play(launch, None, Printing::Aside, move |headless| {
        // This is how a batch system ends a job whose time is up.
        headless.document.handle.interrupt.raise_on_termination()?;
        match seeded {
            Some(soups) => search_seeded(headless, soups, checkpoint, json),
            None => search_given(headless, json),
        }
    })
}

fn announced_seed() -> String {
    let seed = fresh_seed();
    complain(&format!(
        "The seed is {seed}. Give --seed {seed} to search the same soups, or to resume."
    ));
    seed
}

fn search_seeded(
    headless: &Headless,
    soups: SeededSoups,
    file: Option<PathBuf>,
    json: bool,
) -> CommandResult {
    let rule = headless.document.game().position().seeded_rule();
    let search = Search::new(&rule, SoupSource::Seeded(soups))?;
    let checkpoint = SearchCheckpoint::of(&search, file, &headless.document.handle.folders);
    let earlier = checkpoint.read(&search)?;
    if earlier.tally.soups > 0 {
        complain(&format!("Resuming after {} of {} soups.", earlier.tally.soups, earlier.share()));
    }
    let mut has_warned = false;
    let mut keep = |report: &SoupReport| match checkpoint.keep(report) {
        Err(error) if !std::mem::replace(&mut has_warned, true) => {
            complain(&format!("warning: this search may not be able to resume: {error}"))
        }
        _ => {}
    };
    let interim = InterimReports { interval: SearchCheckpoint::INTERVAL, listener: &mut keep };
    let report = analyze(headless, |_, resources, task| {
        search.run(earlier, Some(interim), resources, task)
    })?;
    // The checkpoint must outlast a failure to print.
    let printed = print_search(&report, json);
    if printed.is_ok() || !report.is_complete() {
        keep(&report);
    }
    printed?;
    if !report.is_complete() { Err(Failure::Interrupted) } else { Ok(()) }
}

/// A soup that cannot be read ends the search, which still reports those before it.
fn search_given(headless: &Headless, json: bool) -> CommandResult {
    let rule = headless.document.game().position().seeded_rule();
    let (source, reading) = read_in_background(&rule)?;
    let search = Search::new(&rule, source)?;
    let report = analyze(headless, |_, resources, task| {
        search.run(search.blank_report(), None, resources, task)
    })?;
    let ending = match headless.document.handle.interrupt.is_raised() {
        true => Err(Failure::Interrupted),
        false => reading
            .join()
            .map_err(|_| Failure::Error("standard input could not be read".into()))?
            .map_err(Failure::from),
    };
    if ending.is_ok() || report.tally.soups > 0 {
        print_search(&report, json)?;
    }
    ending
}

pub fn print_search(report: &SoupReport, json: bool) -> CommandResult {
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
