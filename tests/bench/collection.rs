//! Every pattern that Golly installs, each against bgolly's best algorithm for it.

use std::collections::BTreeMap;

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

// Times are in seconds.

/// How much longer than bgolly a run may take, since so little is lost in starting a process.
const GRACE: f64 = 0.005;
/// The means leave out the files that bgolly finishes sooner, which would only compare the starts.
const LONG_ENOUGH: f64 = 0.1;
/// A file gets more than the fewest rounds until its race has lasted this long.
const TIME_FOR_MORE_ROUNDS: f64 = 0.15;
/// Memory is compared where bgolly takes at least this many bytes.
const MUCH_MEMORY: f64 = 100e6;

/// One file's race.
struct Heat {
    file: String,
    algorithm: String,
    generations: u64,
    ours: Score,
    bgolly: Score,
}

impl Heat {
    fn speedup(&self) -> Option<f64> {
        self.ours.speedup(&self.bgolly)
    }

    /// bgolly's time with the grace, divided by ours. Below 1 is a loss.
    fn margin(&self) -> f64 {
        (self.bgolly.seconds.unwrap_or(0.0) + GRACE) / self.ours.seconds.unwrap_or(f64::MAX)
    }
}

/// Races each line of the list, for its generations divided by `divisor`.
fn race(bench: &mut Bench, divisor: u64) -> Result {
    let Some(list) = shared("public/golly-race.tsv") else {
        bench.check("the list of files is missing; set FOXLIFE_TEST_DATA", None, AtLeast(0.0));
        return Ok(());
    };
    let mut heats = Vec::new();
    for line in std::fs::read_to_string(list)?.lines().skip(1) {
        let [file, algorithm, generations, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("this line of the list does not have four fields: {line}").into());
        };
        let (Some(pattern), Ok(_)) = (golly_pattern(file), Program::Bgolly.locate()) else {
            return without_golly(bench);
        };
        println!("  {file}");
        let generations = generations.parse::<u64>()?.div_ceil(divisor);
        let jobs =
            [Job::auto(&pattern, generations), Job::bgolly(algorithm, &pattern, generations)];
        let [ours, bgolly] =
            bench.race_for(TIME_FOR_MORE_ROUNDS, jobs.map(Job::by_processor_time))?;
        heats.push(Heat {
            file: file.into(),
            algorithm: algorithm.into(),
            generations,
            ours,
            bgolly,
        });
    }
    heats.sort_by(|a, b| a.margin().total_cmp(&b.margin()));
    print_worst(&heats[..heats.len().min(10)]);
    check(bench, &heats);
    Ok(())
}

fn check(bench: &mut Bench, heats: &[Heat]) {
    let losses = heats.iter().filter(|heat| heat.margin() < 1.0).count();
    let what = format!("files of {} that take over 5 ms longer than in bgolly", heats.len());
    bench.check(&what, Some(losses as f64), AtMost(0.0));

    let mut by_algorithm = BTreeMap::<&str, Vec<_>>::new();
    for heat in heats.iter().filter(|heat| heat.bgolly.seconds >= Some(LONG_ENOUGH)) {
        by_algorithm.entry(&heat.algorithm).or_default().push(heat.speedup());
    }
    let all: Vec<_> = by_algorithm.values().flatten().copied().collect();
    let what = |count| format!("speed / bgolly's speed, geometric mean of {count}");
    bench.check(&what(format!("{} longer runs", all.len())), geometric_mean(&all), AtLeast(4.0));
    for (algorithm, ratios) in by_algorithm {
        let what = what(format!("the {} in its {algorithm}", ratios.len()));
        bench.check(&what, geometric_mean(&ratios), AtLeast(2.0));
    }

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
