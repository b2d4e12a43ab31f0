//! `foxlife convert`: saves a pattern or a session in another format.

use std::path::PathBuf;

use clap::Args;

use super::destination::{check_destination, deliver};
use super::failure::CommandResult;
use super::headless::play;
use super::options::GameOptions;
use super::stdio_host::Printing;
use crate::session::FileKind;

const EXAMPLES: &str = "\
Examples:
  foxlife convert GUN.DAT gun.rle
  foxlife convert monday.foxlife - --format plaintext";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("random", |option| option.hide(true)))]
pub struct ConvertArguments {
    /// A pattern, a session, a name from the library, or - for standard input
    #[arg(value_name = "IN", conflicts_with = "random")]
    input: PathBuf,
    /// The file to write, in the format of its extension; - writes RLE to standard output
    out: PathBuf,
    /// The format to write, whatever the extension: one that --from takes, or session
    #[arg(long, value_name = "NAME")]
    format: Option<FileKind>,
    #[command(flatten)]
    game: GameOptions,
}

pub fn execute(ConvertArguments { input, out, format, game }: ConvertArguments) -> CommandResult {
    check_destination(&out, format)?;
    play(game.launch(Some(input))?, None, Printing::Aside, move |headless| {
        deliver(headless, &out, format)
    })
}
