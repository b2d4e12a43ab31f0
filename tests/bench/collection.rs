//! Every pattern that Golly installs, each against bgolly's best algorithm for it.

use std::collections::BTreeSet;

use crate::common::shared;
use crate::endless::{golly_pattern, without_golly};
use crate::job::{Job, Program};
use crate::race::Target::{AtLeast, AtMost};
use crate::race::{Bench, Score, geometric_mean, worst};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "collection", work: "all of Golly's patterns", run: |bench| race(bench, 1) },
    Row {
        name: "collection-short",
        work: "the same, for an eighth of the generations",
        run: |bench| race(bench, 8),
    },
];

/// The files that `golly-race.tsv` leaves out. Each runs for a power of two of generations that takes
/// bgolly a few tenths of a second, but for no fewer than 64 and no more than 2^30.
const VON_NEUMANN_MACHINES: &str = include_str!("von-neumann-race.tsv");

// Times are in seconds.

/// How much longer than bgolly a run may take, since so little is lost in starting a process.
const GRACE: f64 = 0.005;
/// The means leave out the files that bgolly finishes sooner, which would only compare the starts.
const LONG_ENOUGH: f64 = 0.1;
/// A file gets more than the fewest rounds until its race has lasted this long.
const TIME_FOR_MORE_ROUNDS: f64 = 0.15;
/// Memory is compared where bgolly takes at least this many bytes.
const MUCH_MEMORY: f64 = 100e6;

/// A line of a list of files.
struct RaceEntry<'a> {
    file: &'a str,
    algorithm: &'a str,
    generations: u64,
    /// The generation at which the file starts.
    start: u64,
}

/// One file's race.
struct Heat {
    file: String,
    algorithm: String,
    generations: u64,
    ours: Score,
    bgolly: Score,
}

impl Heat {
    fn is_long(&self) -> bool {
        self.bgolly.seconds >= Some(LONG_ENOUGH)
    }

    fn speedup(&self) -> Option<f64> {
        self.ours.speedup(&self.bgolly)
    }

    /// bgolly's time with the grace, divided by ours. Below 1 is a loss.
    fn margin(&self) -> f64 {
        (self.bgolly.seconds.unwrap_or(0.0) + GRACE) / self.ours.seconds.unwrap_or(f64::MAX)
    }
}

/// Races all the files, for their generations divided by `divisor`.
fn race(bench: &mut Bench, divisor: u64) -> Result {
    let Some(list) = shared("public/golly-race.tsv") else {
        bench.check("the list of files is missing; set FOXLIFE_TEST_DATA", None, AtLeast(0.0));
        return Ok(());
    };
    let list = std::fs::read_to_string(list)?;
    let mut entries = entries_of(&list)?;
    entries.extend(entries_of(VON_NEUMANN_MACHINES)?);
    let Some(heats) = run_heats(bench, &entries, divisor)? else { return without_golly(bench) };
    check_losses(bench, &heats);
    let (count, mean) = mean_speedup(heats.iter());
    let what = format!("speed / bgolly's speed, geometric mean of {count} longer runs");
    bench.check(&what, mean, AtLeast(4.0));
    check_algorithms(bench, &heats);
    check_memory(bench, &heats);
    Ok(())
}

/// The part of the collection that bgolly runs with its JvN algorithm.
pub fn race_von_neumann_machines(bench: &mut Bench) -> Result {
    let entries = entries_of(VON_NEUMANN_MACHINES)?;
    let Some(heats) = run_heats(bench, &entries, 1)? else { return without_golly(bench) };
    check_losses(bench, &heats);
    check_algorithms(bench, &heats);
    Ok(())
}

/// The lines of a list, whose last column may be headed `start`.
fn entries_of(list: &str) -> Result<Vec<RaceEntry<'_>>> {
    let mut lines = list.lines();
    let has_starts = lines.next().is_some_and(|heading| heading.ends_with("\tstart"));
    lines
        .map(|line| {
            let [file, algorithm, generations, last] = Vec::from_iter(line.split('\t'))[..] else {
                return Err(format!("this line does not have four fields: {line}").into());
            };
            let start = if has_starts { last.parse()? } else { 0 };
            Ok(RaceEntry { file, algorithm, generations: generations.parse()?, start })
        })
        .collect()
}

/// Prints the worst heats, which come first. `None` if Golly is missing.
fn run_heats(bench: &Bench, entries: &[RaceEntry], divisor: u64) -> Result<Option<Vec<Heat>>> {
    let mut heats = Vec::new();
    for &RaceEntry { file, algorithm, generations, start } in entries {
        let (Some(pattern), Ok(_)) = (golly_pattern(file), Program::Bgolly.locate()) else {
            return Ok(None);
        };
        println!("  {file}");
        let generations = generations.div_ceil(divisor);
        let bgolly = Job::bgolly(algorithm, &pattern, generations).starting_at(start);
        let jobs = [Job::auto(&pattern, generations), bgolly];
        let [ours, bgolly] =
            bench.race_for(TIME_FOR_MORE_ROUNDS, jobs.map(Job::by_processor_time))?;
        let (file, algorithm) = (file.into(), algorithm.into());
        heats.push(Heat { file, algorithm, generations, ours, bgolly });
    }
    heats.sort_by(|a, b| a.margin().total_cmp(&b.margin()));
    print_worst(&heats[..heats.len().min(10)]);
    Ok(Some(heats))
}

fn check_losses(bench: &mut Bench, heats: &[Heat]) {
    let losses = heats.iter().filter(|heat| heat.margin() < 1.0).count();
    let what = format!("files of {} that take over 5 ms longer than in bgolly", heats.len());
    bench.check(&what, Some(losses as f64), AtMost(0.0));
}

/// How many of the heats are long enough, and the geometric mean of their speedups.
fn mean_speedup<'a>(heats: impl Iterator<Item = &'a Heat>) -> (usize, Option<f64>) {
    let ratios: Vec<_> = heats.filter(|heat| heat.is_long()).map(Heat::speedup).collect();
    (ratios.len(), geometric_mean(&ratios))
}

fn check_algorithms(bench: &mut Bench, heats: &[Heat]) {
    let long = heats.iter().filter(|heat| heat.is_long());
    for algorithm in BTreeSet::from_iter(long.map(|heat| &heat.algorithm)) {
        let (count, mean) = mean_speedup(heats.iter().filter(|heat| heat.algorithm == *algorithm));
        let what =
            format!("speed / bgolly's speed, geometric mean of the {count} in its {algorithm}");
        bench.check(&what, mean, AtLeast(2.0));
    }
}

fn check_memory(bench: &mut Bench, heats: &[Heat]) {
    let large = heats.iter().filter(|heat| heat.bgolly.memory >= Some(MUCH_MEMORY));
    let memory: Vec<_> = large.map(|heat| Some(heat.ours.memory? / heat.bgolly.memory?)).collect();
    if !memory.is_empty() {
        let what = format!("peak memory / bgolly's, worst of the {} over 100 MB", memory.len());
        bench.check(&what, worst(&memory, f64::max), AtMost(1.5));
    }
}

/// In the form that `docs/performance.md` has.
fn print_worst(heats: &[Heat]) {
    println!(
        "\n| File | Generations | foxlife | bgolly | Speed / bgolly's |\n|---|--:|--:|--:|--:|"
    );
    for heat @ Heat { file, generations, ours, bgolly, .. } in heats {
        let [ours, bgolly] = [ours, bgolly].map(|Score { seconds, memory, .. }| {
            let (seconds, memory) = (seconds.unwrap_or(f64::NAN), memory.unwrap_or(f64::NAN));
            format!("{:.1} ms, {:.0} MB", seconds * 1e3, memory / 1e6)
        });
        let speedup = heat.speedup().unwrap_or(f64::NAN);
        println!("| `{file}` | {generations} | {ours} | {bgolly} | {speedup:.2} |");
    }
    println!();
}
