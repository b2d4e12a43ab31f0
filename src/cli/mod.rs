//! The command line. To add a command, give it a file, a line in [`CliCommand`] and one in `execute`.

mod census;
mod challenge;
mod convert;
mod destination;
mod failure;
mod find;
mod headless;
mod identify;
mod inline_picture;
mod manual;
mod meter;
mod options;
mod output;
mod paths;
mod render;
mod run;
mod script;
mod search;
mod stderr;
mod stdio_host;
mod subject;

use std::panic::catch_unwind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::sys;
use failure::{CommandResult, Failure};

const EXAMPLES: &str = "\
Examples:
  foxlife                                 Open the screen, where you left off
  foxlife acorn                           Open a pattern from the library
  foxlife run GUN.DAT --gens 1e6 --json   Compute without a screen
  foxlife script -e 'placeGlider(1, 1); generate(30); print(bounds())'
  foxlife convert breeder.rle breeder.mc  Change a file's format

Exit status: 0; 1 for a bad file or value, a limit or a failed script; 2 for an unknown, missing
or conflicting option; 130 when interrupted; or what a script gives to exit().";

/// Conway's Game of Life for the terminal
#[derive(Parser)]
#[command(name = "foxlife", bin_name = "foxlife", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    screen: options::ScreenOptions,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Compute without a screen
    Run(run::RunArguments),
    /// Run a script without a screen
    Script(script::ScriptArguments),
    /// Save a pattern or a session in another format
    Convert(convert::ConvertArguments),
    /// Say what a pattern is: its kind, period, speed, apgcode and name
    Identify(identify::IdentifyArguments),
    /// Count the objects that a pattern, or many random soups, settle into
    Census(census::CensusArguments),
    /// List where one pattern stands in another
    Find(find::FindArguments),
    /// Search for a parent of a pattern, an oscillator or a ship
    Search(search::SearchArguments),
    /// Draw a pattern as a PNG, an SVG or an animated GIF
    Render(render::RenderArguments),
    /// Race the FoxPro author's five algorithms and ours
    Challenge(challenge::ChallengeArguments),
    /// Show where scripts, patterns and sessions are kept
    Paths(paths::PathsArguments),
    /// Print a script that makes a shell complete foxlife's options
    Completions(manual::CompletionOptions),
    /// Print the man page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Manual,
}

pub fn main() -> ExitCode {
    sys::record_panics();
    sys::survive_file_size_limit();
    let outcome = catch_unwind(|| match Arguments::try_parse() {
        Ok(arguments) => execute(arguments),
        Err(help) if !help.use_stderr() => help.print().map_err(Failure::of_output),
        Err(error) => Err(Failure::of_arguments(&error)),
    });
    sys::take_panics().iter().for_each(|message| stderr::complain(message));
    let mut outcome = outcome.unwrap_or_else(|_| Err(Failure::unfinished()));
    if let Some(message) = sys::crash_message() {
        stderr::complain(message);
        outcome = outcome.and(Err(Failure::Exit(1)));
    }
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(arguments: Arguments) -> CommandResult {
    sys::catch_crashes();
    // Without a console there is nothing to enable.
    let _ = sys::enable_escape_sequences();
    match arguments.command {
        Some(CliCommand::Run(options)) => run::execute(options),
        Some(CliCommand::Script(options)) => script::execute(options),
        Some(CliCommand::Convert(options)) => convert::execute(options),
        Some(CliCommand::Identify(options)) => identify::execute(options),
        Some(CliCommand::Census(options)) => census::execute(options),
        Some(CliCommand::Find(options)) => find::execute(options),
        Some(CliCommand::Search(options)) => search::execute(options),
        Some(CliCommand::Render(options)) => render::execute(options),
        Some(CliCommand::Challenge(options)) => challenge::execute(options),
        Some(CliCommand::Paths(options)) => paths::execute(&options),
        Some(CliCommand::Completions(options)) => manual::completions(&options),
        Some(CliCommand::Manual) => manual::man_page(),
        None => crate::tui::run(arguments.screen.launch()?).map_err(Failure::Error),
    }
}
