//! `foxlife script`: runs a script on a game that nobody sees.

use std::ffi::OsString;

use clap::Args;

use super::failure::CommandResult;
use super::headless::{MainScript, play};
use super::options::GameOptions;
use super::stdio_host::Printing;
use crate::game::Settings;
use crate::sys::path_to_text;

const EXAMPLES: &str = "\
Examples:
  foxlife script fleet.rhai 12
  foxlife script lifetimes lifetimes.png
  foxlife script -e 'load(\"acorn\"); generate(1000); print(population())'
  foxlife script -e 'help(\"place\")'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ScriptArguments {
    /// The script, the name of an example, or - for standard input
    #[arg(required_unless_present = "code")]
    file: Option<OsString>,
    /// What args() gives the script
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
    /// Run this code in place of a file
    #[arg(short = 'e', long = "eval", allow_hyphen_values = true)]
    code: Option<String>,
    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(ScriptArguments { file, args, code, game }: ScriptArguments) -> CommandResult {
    let (source, args): (_, Vec<_>) = match code {
        Some(code) => (MainScript::Code(code), file.into_iter().chain(args).collect()),
        None => (MainScript::File(file.unwrap_or_default().into()), args),
    };
    let main = (source, args.into_iter().map(path_to_text).collect());
    let mut launch = game.launch(None)?;
    // A script may step back, which checkpoints make quick.
    launch.settings = Settings::using(launch.settings.resources);
    play(launch, Some(main), Printing::Output, |_| Ok(()))
}
