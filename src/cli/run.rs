//! `foxlife run`: computes generations, and reports or saves the result.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::destination::{check_destination, deliver, is_standard_stream, rescued};
use super::failure::{CommandResult, Failure};
use super::headless::{Headless, play};
use super::options::{GameOptions, parse_size};
use super::output::Report;
use super::stdio_host::Printing;
use crate::analysis::DEFAULT_LIMIT;
use crate::engine::EngineKind;
use crate::game::Game;
use crate::pattern::{Bounds, Count, parse_count};
use crate::session::FileKind;
use crate::sys::exact;
use crate::workspace::Observer;

/// A shorter run is as quickly done again.
const WORTH_RESCUING: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  foxlife run acorn --board infinite --gens 5206
  foxlife run r-pentomino --until-stable
  foxlife run GUN.DAT --gens 40 --out later.foxlife
  foxlife run --random 30 --seed monday --rule HighLife --gens 1e6 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct RunArguments {
    /// A pattern, a session, a name from the library, or - for standard input
    #[arg(conflicts_with = "random")]
    file: Option<PathBuf>,
    /// Advance by this many generations, such as 1000, 1e6 or 2^40 [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    gens: Option<Count>,
    /// Stop where the game has settled, or give up after --gens, which is then 100000 by default
    #[arg(long)]
    until_stable: bool,
    /// Save the result, replacing FILE; - writes RLE to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to save in, whatever the extension: one that --from takes, or session
    #[arg(long, value_name = "NAME", requires = "out")]
    format: Option<FileKind>,
    /// Compute with one engine, for diagnosis and benchmarks
    #[arg(long, value_parser = engine_parser(), default_value = "auto")]
    engine: EngineKind,
    /// Keep checkpoints within this much memory, as the screen does, for benchmarks
    #[arg(long, value_name = "SIZE", value_parser = parse_size, hide = true)]
    history: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

fn engine_parser() -> impl TypedValueParser<Value = EngineKind> {
    let named = |name: String| {
        EngineKind::ALL.iter().copied().find(|kind| kind.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(EngineKind::ALL.iter().map(|kind| kind.name())).map(named)
}

pub fn execute(options: RunArguments) -> CommandResult {
    let RunArguments { file, gens, until_stable, out, format, engine, history, json, game } =
        options;
    let is_piped = out.as_deref().is_some_and(is_standard_stream);
    if is_piped && json {
        return Err(Failure::Usage(
            "--out - and --json both need standard output; give one, or save to a file".into(),
        ));
    }
    out.iter().try_for_each(|out| check_destination(out, format))?;
    let mut launch = game.launch(file)?;
    launch.settings.engine = engine;
    if let Some(bytes) = history {
        launch.settings.history = bytes.try_into().unwrap_or(usize::MAX);
    }
    let seed = launch.soup.as_ref().map(|soup| soup.seed.clone()).or(launch.seed.clone());
    let printing = if is_piped || json { Printing::Aside } else { Printing::Output };
    play(launch, None, printing, move |headless| {
        let began = Instant::now();
        let period = match until_stable {
            true => Some(run_until_stable(headless, &gens.unwrap_or(DEFAULT_LIMIT.into()))?),
            false => headless
                .with_hooks(|document| document.advance(&gens.unwrap_or_default(), document.task()))
                .map(|()| None)?,
        };
        let mut report = report(&mut headless.document.game());
        period.inspect(|period| report.add("period", period.as_ref().map(exact)));
        seed.inspect(|seed| report.add("seed", seed.as_str()));
        let is_worth_rescuing = began.elapsed() >= WORTH_RESCUING;
        let delivered = out.iter().try_for_each(|out| deliver(headless, out, format));
        delivered.map_err(
            |failure| if is_worth_rescuing { rescued(failure, headless) } else { failure },
        )?;
        if is_piped { Ok(()) } else { report.print(json) }
    })
}

fn run_until_stable(headless: &Headless, limit: &Count) -> CommandResult<Option<Count>> {
    let period =
        headless.with_hooks(|document| document.advance_until_stable(limit, document.task()))?;
    if period.is_none() {
        let advice = "allow more with --gens";
        headless.host.warn(&format!("the game has not settled in {limit} generations; {advice}"));
    }
    Ok(period)
}

fn report(game: &mut Game) -> Report {
    let corners = |Bounds { x, y, width, height }| {
        let (width, height) = (exact(&width), exact(&height));
        json!({"x": exact(&x), "y": exact(&y), "width": width, "height": height})
    };
    let mut report = Report::default();
    report.add("generation", exact(game.generation()));
    report.add("population", exact(&game.population()));
    report.add("rule", game.rule().to_string());
    report.add("board", game.board().to_string());
    report.add("bounds", game.bounds().map(corners));
    report.add("engine", game.engine().name());
    report
}
