//! `foxlife render`: draws a pattern as a PNG or an animated GIF.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::failure::Outcome;
use super::headless::play;
use super::output::print;
use super::stdio_host::Printing;
use super::subject::{Gauge, Subject, analyze};
use crate::export::{self, render};
use crate::pattern::{Count, parse_count};
use crate::sys::visible;

const EXAMPLES: &str = "\
Examples:
  foxlife render pulsar --out pulsar.gif            One period, which loops
  foxlife render GUN.DAT --out gun.gif --gens 120   A frame for each generation
  foxlife render acorn --out ash.png --gens 5206 --theme amber
  foxlife render acorn --out population.csv --gens 5206";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The .png or .gif to write, replacing it; a .csv gets the population at each generation
    #[arg(long, value_name = "PICTURE")]
    out: PathBuf,
    /// A GIF covers this many generations, and a PNG shows the game this much later [default: for
    /// a GIF, one period, or 100 frames if it has none]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    gens: Option<Count>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = parse_step, allow_hyphen_values = true)]
    step: Count,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = export::USUAL_FRAME_RATE)]
    #[arg(value_parser = value_parser!(u32).range(1..=50), allow_negative_numbers = true)]
    fps: u32,
    /// The side of a cell [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS")]
    #[arg(value_parser = value_parser!(u32).range(1..=256), allow_negative_numbers = true)]
    cell_size: Option<u32>,
    /// Such as tutorial or amber [default: the session's, or foxpro]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    subject: Subject,
}

fn parse_step(text: &str) -> Result<Count, String> {
    let step = parse_count(text).map_err(|error| error.to_string())?;
    if step == Count::ZERO { Err("give at least 1".into()) } else { Ok(step) }
}

pub fn execute(options: Options) -> Outcome {
    let Options { out, gens, step, fps, cell_size, theme, subject } = options;
    let options = export::Options { generations: gens, step, cell_size, frames_per_second: fps };
    play(subject.launch()?, None, Printing::Aside, move |headless| {
        let theme = headless.runtime.theme(theme.as_deref())?;
        let description = analyze(headless, "Drawing", Gauge::Generations, |position, control| {
            render(&out, position, &theme, &options, control)
        })?;
        print(|stream| writeln!(stream, "{}: {description}", visible(&out.to_string_lossy())))
    })
}
