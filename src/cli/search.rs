//! `foxlife search`: looks for a parent, an oscillator or a ship.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::destination::{check_destination, deliver, is_standard_stream};
use super::failure::{CommandResult, Failure};
use super::headless::play;
use super::options::{GameOptions, ResourceOptions};
use super::output::print;
use super::stderr::complain;
use super::stdio_host::Printing;
use super::subject::{analyze, parse_limit};
use crate::analysis::search::{
    BoxSize, DEFAULT_MARGIN, ParentGoal, PatternSearch, PeriodicGoal, Recurrence, SearchGoal,
    SearchOutcome, SearchSymmetry, rle_of, timeout_of,
};
use crate::game::{Action, Settings};
use crate::pattern::{Board, Position};
use crate::sys::visible_json;
use crate::workspace::Launch;

const EXAMPLES: &str = "\
Examples:
  foxlife search parent glider --gens 2 --out earlier.rle
  foxlife search oscillator --period 3 --size 13x13 --symmetry D8_1
  foxlife search ship --period 3 --dx 0 --dy 1 --size 16x5 --json

In JSON, `found` is true, false if there is none, or null if time ran out. The status is 0 in each
case.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SearchArguments {
    #[command(subcommand)]
    wanted: WantedPattern,
}

#[derive(Subcommand)]
enum WantedPattern {
    /// A pattern that becomes exactly the given one
    Parent {
        /// A pattern, a session, a name from the library, or - for standard input
        #[arg(conflicts_with = "random")]
        file: PathBuf,
        /// How many generations earlier
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_limit, allow_negative_numbers = true)]
        gens: u64,
        /// How many cells beyond the pattern's bounds the parent may reach
        #[arg(long, value_name = "M", default_value_t = DEFAULT_MARGIN, value_parser = parse_limit, allow_negative_numbers = true)]
        margin: u64,
        #[command(flatten)]
        options: SearchOptions,
        #[command(flatten)]
        game: Box<GameOptions>,
    },
    /// An oscillator with exactly this period
    Oscillator(PeriodicArguments),
    /// A ship with exactly this period and shift
    Ship {
        /// How far right it moves in one period
        #[arg(long, value_name = "X", default_value_t = 0, allow_negative_numbers = true)]
        dx: i64,
        /// How far down it moves in one period
        #[arg(long, value_name = "Y", default_value_t = 0, allow_negative_numbers = true)]
        dy: i64,
        #[command(flatten)]
        periodic: PeriodicArguments,
    },
}

#[derive(Args)]
struct PeriodicArguments {
    /// After how many generations it first comes back
    #[arg(long, value_name = "P", value_parser = parse_limit, allow_negative_numbers = true)]
    period: u64,
    /// The box that holds all its phases, such as 16x5
    #[arg(long, value_name = "WxH")]
    size: BoxSize,
    /// A rulestring such as B36/S23, or a rule's name [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// Run a script first, such as one that defines the rule; may be repeated
    #[arg(long = "script", value_name = "FILE")]
    scripts: Vec<PathBuf>,
    #[command(flatten)]
    options: SearchOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

#[derive(Args)]
struct SearchOptions {
    /// One of apgsearch's names, such as D2_+1 or C4_4, or of rlifesrc's, such as D2| or C4
    #[arg(long, value_name = "NAME")]
    symmetry: Option<SearchSymmetry>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Save what is found, replacing FILE; - writes RLE to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    timeout_of(text.trim().parse().unwrap_or(f64::NAN))
}

pub fn execute(arguments: SearchArguments) -> CommandResult {
    let (goal, periodic) = match arguments.wanted {
        WantedPattern::Parent { file, gens, margin, options, game } => {
            return search(game.launch(Some(file))?, options, move |position| {
                let (target, board) = (position.cells.clone(), position.board);
                SearchGoal::Parent(ParentGoal { target, board, generations: gens, margin })
            });
        }
        WantedPattern::Oscillator(periodic) => {
            (PeriodicGoal::oscillator(periodic.period, periodic.size), periodic)
        }
        WantedPattern::Ship { dx, dy, periodic } => {
            let motion = Recurrence { period: periodic.period, dx, dy };
            (PeriodicGoal::ship(motion, periodic.size)?, periodic)
        }
    };
    let PeriodicArguments { rule, scripts, options, resources, .. } = periodic;
    let settings = Settings::using(resources.resolve());
    // A rule that an endless board refuses then gets the search's own, more helpful, error.
    let launch =
        Launch { rule, scripts, board: Some(Board::CLASSIC), settings, ..Launch::default() };
    search(launch, options, move |_| SearchGoal::Periodic(goal))
}

fn search(
    launch: Launch,
    SearchOptions { symmetry, timeout, out, json }: SearchOptions,
    goal: impl FnOnce(&Position) -> SearchGoal + Send + 'static,
) -> CommandResult {
    let is_piped = out.as_deref().is_some_and(is_standard_stream);
    if is_piped && json {
        let cause = "--out - and --json both need standard output; give one, or save to a file";
        return Err(Failure::Usage(cause.into()));
    }
    out.iter().try_for_each(|out| check_destination(out, None))?;
    play(launch, None, Printing::Aside, move |headless| {
        let outcome = analyze(headless, |position, resources, task| {
            PatternSearch::new(position.rule.clone(), goal(position), symmetry.unwrap_or_default())?
                .run(timeout, resources, task)
        })?;
        if headless.document.handle.interrupt.is_raised() {
            return Err(Failure::Interrupted);
        }
        let text = match &outcome {
            _ if json => visible_json(&outcome.to_json()).to_string(),
            SearchOutcome::Found(position) => rle_of(position).unwrap_or_default(),
            SearchOutcome::NoneExists => "There is none: the search was complete.".into(),
            SearchOutcome::Unfinished => "Time ran out, so there may still be one.".into(),
        };
        // The answer is printed first, so that a save that fails does not lose it.
        if !is_piped {
            print(|out| writeln!(out, "{}", text.trim_end()))?;
        }
        match (outcome, out) {
            (SearchOutcome::Found(present), Some(out)) => {
                headless.document.game().apply(Action::Load { present, start: None })?;
                deliver(headless, &out, None)?;
            }
            _ if is_piped => complain(&text),
            _ => {}
        }
        Ok(())
    })
}
