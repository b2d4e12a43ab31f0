//! `cargo bench`: races foxlife against bgolly, lifelib and NumPy, and says which targets are met.
//!
//! `cargo bench -- classic start` runs only the rows whose names contain one of those words, and
//! `--full` repeats even the peers' long runs. To add a row, put it in the `ROWS` of a group, or
//! list a new group below. This file is not `main.rs`, which Cargo would take for a test as well.

mod collection;
#[path = "../common/mod.rs"]
mod common;
mod edit;
mod endless;
mod families;
mod finding;
mod finite;
mod history;
mod job;
mod numpy;
mod pattern_search;
#[cfg(unix)]
mod pixels;
mod process;
mod race;
mod release;
mod scaling;
#[cfg(unix)]
mod screen;
mod scripted;
mod search;
mod soup;
mod starting;
mod streams;
mod summary;
mod threads;
mod untraced;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use race::Bench;

/// The screen is last, since it makes this program larger, and so the peak memory of later runs.
const GROUPS: &[&[Row]] = &[
    collection::ROWS,
    finite::ROWS,
    scripted::ROWS,
    families::ROWS,
    untraced::ROWS,
    numpy::ROWS,
    endless::ROWS,
    streams::ROWS,
    threads::ROWS,
    release::ROWS,
    starting::ROWS,
    search::ROWS,
    pattern_search::ROWS,
    finding::ROWS,
    history::ROWS,
    edit::ROWS,
    scaling::ROWS,
    #[cfg(unix)]
    screen::ROWS,
    #[cfg(unix)]
    pixels::ROWS,
];

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Row {
    pub name: &'static str,
    /// The work, in a few words.
    pub work: &'static str,
    pub run: fn(&mut Bench) -> Result,
}

fn main() -> Result<ExitCode> {
    // Cargo adds `--bench`.
    let words: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let all = || GROUPS.iter().copied().flatten();
    let is_chosen = |row: &&Row| words.is_empty() || words.iter().any(|w| row.name.contains(w));
    if !all().any(|row| is_chosen(&row)) {
        let names: Vec<&str> = all().map(|row| row.name).collect();
        eprintln!("No row has such a name. The rows are: {}", names.join(", "));
        return Ok(ExitCode::from(2));
    }

    let mut bench = Bench::new(std::env::args().any(|arg| arg == "--full"))?;
    let mut failed = Vec::new();
    for row in all().filter(is_chosen) {
        bench.begin(row);
        // The terminal's driver panics, as a test would, when what it waits for does not come.
        let outcome = catch_unwind(AssertUnwindSafe(|| (row.run)(&mut bench)));
        if let Err(error) = outcome.unwrap_or_else(|_| Err("it panicked".into())) {
            println!("  FAILED: {error}");
            failed.push(row.name);
        }
    }
    bench.summary.print();
    if failed.is_empty() {
        // A missed target may be a busy machine, so only a wrong answer fails the run.
        return Ok(ExitCode::SUCCESS);
    }
    println!("Failed: {}", failed.join(", "));
    Ok(ExitCode::FAILURE)
}
