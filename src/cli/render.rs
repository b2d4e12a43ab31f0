//! `foxlife render`: draws a pattern as a PNG, an SVG or an animated GIF.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::destination::is_standard_stream;
use super::failure::CommandResult;
use super::headless::play;
use super::inline_picture;
use super::output::print;
use super::stdio_host::Printing;
use super::subject::{Subject, analyze};
use crate::export::{self, render};
use crate::pattern::{Count, Point, Rect, parse_count};
use crate::sys::visible;

const EXAMPLES: &str = "\
Examples:
  foxlife render pulsar --out -                     Shows it in the terminal
  foxlife render pulsar --out pulsar.gif            One period, which loops
  foxlife render GUN.DAT --out gun.gif --gens 120   A frame for each generation
  foxlife render acorn --out ash.png --gens 5206 --area -130,-110,200,200
  foxlife render acorn --out population.csv --gens 5206";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct RenderArguments {
    /// The .png, .svg or .gif to write, replacing it; a .csv gets the population at each generation,
    /// and - shows the picture in the terminal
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
    #[arg(long, value_name = "N", default_value_t = export::DEFAULT_FRAME_RATE)]
    #[arg(value_parser = value_parser!(u32).range(1..=50), allow_negative_numbers = true)]
    fps: u32,
    /// The side of a cell [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS")]
    #[arg(value_parser = value_parser!(u32).range(1..=256), allow_negative_numbers = true)]
    cell_size: Option<u32>,
    /// The cells to show [default: the board, or all that lives]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_area)]
    #[arg(allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Such as tutorial or amber [default: the session's, or foxpro]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Give a .csv a column for each state, headed by its name
    #[arg(long)]
    each_state: bool,
    #[command(flatten)]
    subject: Subject,
}

fn parse_step(text: &str) -> Result<Count, String> {
    let step = parse_count(text).map_err(|error| error.to_string())?;
    if step == Count::ZERO { Err("give at least 1".into()) } else { Ok(step) }
}

fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let area = match numbers.as_deref() {
        Some(&[x, y, width @ 1..=i64::MAX, height @ 1..=i64::MAX]) => {
            Rect::sized(Point::new(x, y), width as u64, height as u64)
        }
        _ => None,
    };
    area.ok_or("give the top left corner and the size, such as -20,-10,80,40")
}

pub fn execute(options: RenderArguments) -> CommandResult {
    let RenderArguments { out, gens, step, fps, cell_size, area, theme, each_state, subject } =
        options;
    let options = export::ExportOptions {
        generations: gens,
        step,
        cell_size,
        frames_per_second: fps,
        area,
        counts_each_state: each_state,
    };
    play(subject.launch()?, None, Printing::Aside, move |headless| {
        let theme = headless.runtime().theme(theme.as_deref())?;
        if is_standard_stream(&out) {
            return inline_picture::show(headless, &theme, &options);
        }
        let description = analyze(headless, |position, resources, task| {
            render(&out, position, &theme, &options, resources, task)
        })?;
        print(|stream| writeln!(stream, "{}: {description}", visible(&out.to_string_lossy())))
    })
}
