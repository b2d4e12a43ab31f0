//! The options that several commands share, resolved into a [`Launch`].

use std::path::PathBuf;

use clap::Args;
use num_traits::ToPrimitive;

use super::failure::{CommandResult, Failure};
use super::stderr::complain;
use crate::engine::Resources;
use crate::game::{Settings, Soup};
use crate::pattern::{Board, PictureOptions, PictureSize, Threshold, parse_count};
use crate::session::FileKind;
use crate::sys::default_memory_budget;
use crate::workspace::Launch;

/// The largest value of `--threads`, which is more than any machine has cores.
const MAX_THREADS: usize = 1024;

/// The options of `foxlife [FILE]`.
#[derive(Args)]
pub struct ScreenOptions {
    /// A pattern, a session, a name from the library or a .rhai script
    #[arg(conflicts_with = "random")]
    file: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

impl ScreenOptions {
    pub fn launch(self) -> CommandResult<Launch> {
        let is_script = |file: &PathBuf| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai"))
        };
        let script = self.file.clone().filter(is_script);
        let mut launch = self.game.launch(self.file.filter(|file| !is_script(file)))?;
        launch.scripts.extend(script);
        launch.settings = Settings::using(launch.settings.resources);
        Ok(launch)
    }
}

/// Where a game comes from, apart from its file.
#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct GameOptions {
    /// A rulestring such as B36/S23, or a rule's name, in place of the file's
    #[arg(long)]
    pub rule: Option<String>,
    /// Such as torus:80x24, bounded:20x20 or infinite, in place of the file's
    #[arg(long)]
    pub board: Option<Board>,
    /// Start with this percentage of the cells alive, in place of a file
    #[arg(long, value_name = "PCT", value_parser = parse_percentage, allow_negative_numbers = true)]
    pub random: Option<Percentage>,
    /// Any text; one seed always gives the same random cells, and the same game under a rule with chance
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Run a script after loading and before computing; may be repeated
    #[arg(long = "script", value_name = "FILE")]
    pub scripts: Vec<PathBuf>,
    /// The file's format, where its content does not tell: dat, rle, plaintext, life105,
    /// life106, macrocell, mcell, apgcode, grid, points, json, npy or picture
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<FileKind>,
    #[command(flatten)]
    picture: PictureArguments,
    #[command(flatten)]
    pub resources: ResourceOptions,
}

impl GameOptions {
    /// The game of a command that has no screen. It keeps checkpoints only if a script may go back.
    pub fn launch(self, file: Option<PathBuf>) -> CommandResult<Launch> {
        let Self { rule, board, random, seed, scripts, from, picture, resources } = self;
        let picture = picture.resolve();
        if file.is_none() && picture != PictureOptions::default() {
            let cause = "--threshold, --invert, --dither and --size need a picture as the file";
            return Err(Failure::Usage(cause.into()));
        }
        let soup = random.map(|it| Soup::new(it.percent, seed.clone())).transpose()?;
        if random.is_some_and(|percentage| !percentage.has_sign) {
            soup.as_ref().and_then(Soup::fraction_hint).inspect(|hint| complain(hint));
        }
        if let (Some(soup), None) = (&soup, &seed) {
            complain(&format!(
                "The seed is {0}. Give --seed {0} to get the same cells again.",
                soup.seed
            ));
        }
        let usual = Settings::using(resources.resolve());
        let settings = if scripts.is_empty() { Settings { history: 0, ..usual } } else { usual };
        Ok(Launch {
            file,
            format: from.and_then(FileKind::format),
            picture,
            content: None,
            rule,
            board,
            seed: seed.filter(|_| soup.is_none()),
            soup,
            scripts,
            settings,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "A picture as the file")]
struct PictureArguments {
    /// Pixels darker than this percentage of white are alive [default: 50]
    #[arg(long, value_name = "PCT", allow_negative_numbers = true)]
    threshold: Option<Threshold>,
    /// Make the light pixels alive instead
    #[arg(long)]
    invert: bool,
    /// Turn grays into a mix of live and dead cells
    #[arg(long)]
    dither: bool,
    /// Scale it to fit so many cells, keeping its proportions: 80x24, or 80 wide, or x24 high
    #[arg(long, value_name = "WxH")]
    size: Option<PictureSize>,
}

impl PictureArguments {
    fn resolve(self) -> PictureOptions {
        let Self { threshold, invert, dither, size } = self;
        PictureOptions { threshold: threshold.unwrap_or_default(), invert, dither, size }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceOptions {
    /// How many threads may compute [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Memory for computing, such as 512M or 4G [default: a quarter of the machine's, from 256M
    /// to 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_hyphen_values = true)]
    memory: Option<u64>,
}

impl ResourceOptions {
    pub fn resolve(&self) -> Resources {
        Resources {
            threads: self.threads.unwrap_or_else(|| Resources::default().threads),
            memory: self.memory.unwrap_or_else(default_memory_budget),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Percentage {
    percent: f64,
    /// Whether it was typed with `%`, and so is surely not meant as a fraction.
    has_sign: bool,
}

fn parse_percentage(text: &str) -> Result<Percentage, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .map(|percent| Percentage { percent, has_sign: text.contains('%') })
        .ok_or("give a percentage from 0 to 100")
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = parse_count(text).ok().and_then(|count| count.to_usize());
    threads
        .filter(|threads| (1..=MAX_THREADS).contains(threads))
        .ok_or_else(|| format!("give a number from 1 to {MAX_THREADS}"))
}

pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
    let number = number.trim().parse::<f64>().ok();
    let bytes = number.zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    let is_sensible = |bytes: &u64| (1 << 20..1 << 60).contains(bytes);
    bytes
        .map(|bytes| bytes as u64)
        .filter(is_sensible)
        .ok_or("give a size such as 512M or 4G, and at least 1M")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_in_their_usual_spellings_and_a_bare_small_number_is_refused() {
        for (text, megabytes) in [
            ("512M", 512),
            ("4g", 4096),
            ("1.5 GiB", 1536),
            ("64MB", 64),
            ("2048K", 2),
            ("1048576", 1),
        ] {
            assert_eq!(parse_size(text), Ok(megabytes << 20), "{text}");
        }
        for text in ["512", "", "-1G", "lots", "4X", "1e30T"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
