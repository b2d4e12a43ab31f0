//! Runs jobs in turn, several times over, and reports their medians against the targets.

use std::path::{Path, PathBuf};
use std::process::Command;

use num_bigint::BigUint;
use tempfile::TempDir;

use crate::job::{Job, LIFELIB_MODULUS, Program, Timed};
use crate::process::{self, Finished};
use crate::{Result, Row};

/// Every race has the fewest rounds. A quick one goes on for this long, up to the most rounds.
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=101;
const SECONDS_FOR_MORE_ROUNDS: f64 = 4.0;

pub struct Bench {
    folder: TempDir,
    row: &'static str,
    met: usize,
    missed: Vec<String>,
    unmeasured: usize,
}

/// A job's medians. The time and memory are `None` if its program is missing.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub seconds: Option<f64>,
    /// At its peak, in bytes.
    pub memory: Option<f64>,
    generations: u64,
}

impl Score {
    /// How many times as fast as `other`, for each generation.
    pub fn speedup(&self, other: &Score) -> Option<f64> {
        let each = |score: &Score| Some(score.seconds? / score.generations.max(1) as f64);
        Some(each(other)? / each(self)?)
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
struct Samples {
    seconds: Vec<f64>,
    /// Of runs of 0 generations.
    overheads: Vec<f64>,
    memory: Vec<f64>,
}

impl Bench {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        Ok(Self { folder, row: "", met: 0, missed: Vec::new(), unmeasured: 0 })
    }

    pub fn begin(&mut self, row: &Row) {
        self.row = row.name;
        println!("\n{}: {}", row.name, row.work);
    }

    /// A place for a file, which lasts until the benchmark ends.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        std::fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    /// Runs any command, away from the user's own scripts and sessions.
    pub fn run(&self, mut command: Command) -> Result<Finished> {
        command.env("FOXLIFE_HOME", self.path("home"));
        process::run(command)
    }

    /// Times the jobs, and fails unless they agree on the population.
    pub fn race<const N: usize>(&self, jobs: [Job; N]) -> Result<[Score; N]> {
        let mut samples: [Samples; N] = std::array::from_fn(|_| Samples::default());
        let mut populations: Vec<(&Job, BigUint)> = Vec::new();
        let start = std::time::Instant::now();
        for round in 0..*ROUNDS.end() {
            if round >= *ROUNDS.start() && start.elapsed().as_secs_f64() > SECONDS_FOR_MORE_ROUNDS {
                break;
            }
            for (job, samples) in jobs.iter().zip(&mut samples) {
                if job.program.locate().is_ok() && (round == 0 || job.timed != Timed::Never) {
                    let population = self.sample(job, samples)?;
                    populations.iter().try_for_each(|other| agree((job, &population), other))?;
                    populations.push((job, population));
                }
            }
        }
        let mut scores = [Score::default(); N];
        for ((job, samples), score) in jobs.iter().zip(samples).zip(&mut scores) {
            if job.timed != Timed::Never {
                *score = report(job, samples)?;
            }
        }
        Ok(scores)
    }

    fn sample(&self, job: &Job, samples: &mut Samples) -> Result<BigUint> {
        let file = match job.program {
            Program::Lifelib => self.as_macrocell(&job.pattern)?,
            _ => job.pattern.clone(),
        };
        let finished = self.run(job.command(&file, job.generations)?)?;
        let (population, stepping) = job.read(&finished.output)?;
        let stepping = stepping.filter(|_| job.timed == Timed::Stepping);
        samples.seconds.push(stepping.unwrap_or(finished.seconds));
        samples.memory.extend(finished.memory);
        if job.timed == Timed::Stepping && stepping.is_none() {
            samples.overheads.push(self.run(job.command(&file, 0)?)?.seconds);
        }
        Ok(population)
    }

    fn as_macrocell(&self, pattern: &Path) -> Result<PathBuf> {
        let name = pattern.file_name().ok_or("a pattern needs a file name")?;
        let copy = self.path(&format!("{}.mc", name.display()));
        if !copy.exists() {
            let mut command = Command::new(Program::Foxlife.locate()?);
            command.arg("convert").arg(pattern).arg(&copy);
            self.run(command)?;
        }
        Ok(copy)
    }

    /// Prints a figure beside its target.
    pub fn check(&mut self, what: &str, figure: Option<f64>, target: Target) {
        let Some(figure) = figure else {
            self.unmeasured += 1;
            return println!("  not measured  {what}");
        };
        let (is_met, target) = match target {
            Target::AtLeast(least) => (figure >= least, format!("at least {least}")),
            Target::AtMost(most) => (figure <= most, format!("at most {most}")),
        };
        let line = format!("{what}: {figure:.*} ({target})", if figure < 20.0 { 2 } else { 0 });
        println!("  {:12}  {line}", if is_met { "met" } else { "MISSED" });
        if is_met {
            self.met += 1;
        } else {
            self.missed.push(format!("{}, {line}", self.row));
        }
    }

    pub fn summarize(&self) {
        let (met, missed, unmeasured) = (self.met, self.missed.len(), self.unmeasured);
        println!("\nTargets: {met} met, {missed} missed, {unmeasured} not measured.");
        self.missed.iter().for_each(|line| println!("Missed: {line}"));
    }
}

fn agree((job, ours): (&Job, &BigUint), (other, theirs): &(&Job, BigUint)) -> Result {
    let is_same_game = job.pattern == other.pattern && job.generations == other.generations;
    let is_equal = match [job.program, other.program].contains(&Program::Lifelib) {
        true => ours % LIFELIB_MODULUS == theirs % LIFELIB_MODULUS,
        false => ours == theirs,
    };
    if is_same_game && !is_equal {
        return Err(
            format!("{} has {ours} cells, but {} has {theirs}", job.name, other.name).into()
        );
    }
    Ok(())
}

fn report(job: &Job, samples: Samples) -> Result<Score> {
    let Job { name, generations, .. } = job;
    let overhead = median(samples.overheads).unwrap_or(0.0);
    let Some(seconds) = median(samples.seconds).map(|seconds| seconds - overhead) else {
        println!("    {}", job.program.locate().err().unwrap_or_default());
        return Ok(Score::default());
    };
    if seconds <= 0.0 {
        return Err(format!("{name} steps too briefly to be timed beside its start").into());
    }
    let memory = median(samples.memory);
    println!(
        "    {name:26} {:9.1} ms {} {generations:>11} generations {}",
        seconds * 1e3,
        if job.timed == Timed::Stepping { "stepping" } else { "in all, " },
        memory.map_or(String::new(), |bytes| format!("{:7.1} MB", bytes / 1e6)),
    );
    Ok(Score { seconds: Some(seconds), memory, generations: *generations })
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}
