//! Runs jobs in turn, several times over, and reports their medians against the targets.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use num_bigint::BigUint;
use tempfile::TempDir;

use crate::job::{Job, LIFELIB_MODULUS, Program, Timed};
use crate::process::{self, Finished};
use crate::summary::Summary;
use crate::{Result, Row};

/// Every race has the fewest rounds. A quick one goes on for this long, up to the most rounds.
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=101;
const SECONDS_FOR_MORE_ROUNDS: f64 = 4.0;
/// A duel looks for a difference of a few percent, which takes many rounds.
const SECONDS_FOR_A_DUEL: f64 = 4.0;
/// A peer that takes longer than this is run only once, unless the benchmark is `--full`.
const LONG_RUN: f64 = 5.0;

pub struct Bench {
    folder: TempDir,
    row: &'static str,
    is_full: bool,
    pub summary: Summary,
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

    /// The quicker of two ways in which a peer can do the same work.
    pub fn or_faster(self, other: Score) -> Score {
        if other.speedup(&self) > Some(1.0) { other } else { self }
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

impl Samples {
    /// Each run's, less the usual overhead.
    fn times(&self) -> Vec<f64> {
        let overhead = median(self.overheads.clone()).unwrap_or(0.0);
        self.seconds.iter().map(|seconds| seconds - overhead).collect()
    }
}

impl Bench {
    pub fn new(is_full: bool) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        Ok(Self { folder, row: "", is_full, summary: Summary::new() })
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
        self.race_for(SECONDS_FOR_MORE_ROUNDS, jobs)
    }

    /// The same, with no more than the fewest rounds once it has lasted `seconds`.
    pub fn race_for<const N: usize>(&self, seconds: f64, jobs: [Job; N]) -> Result<[Score; N]> {
        let mut samples: [Samples; N] = std::array::from_fn(|_| Samples::default());
        let mut populations: Vec<(&Job, BigUint)> = Vec::new();
        let start = Instant::now();
        for round in 0..*ROUNDS.end() {
            if round >= *ROUNDS.start() && start.elapsed().as_secs_f64() > seconds {
                break;
            }
            for (job, samples) in jobs.iter().zip(&mut samples) {
                if job.program.locate().is_ok() && (round == 0 || self.is_repeated(job, samples)) {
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

    fn is_repeated(&self, job: &Job, samples: &Samples) -> bool {
        let is_long = samples.seconds.first().is_some_and(|&seconds| seconds > LONG_RUN);
        job.timed != Timed::Never && (self.is_full || job.program == Program::Foxlife || !is_long)
    }

    /// How many times as long the first of two nearly equal jobs takes. The machine's speed drifts,
    /// so this is the median of the ratios within rounds, in which each goes first in turn.
    pub fn duel(&self, first: &Job, second: &Job) -> Result<Option<f64>> {
        if let Err(advice) = second.program.locate() {
            println!("    {advice}");
            return Ok(None);
        }
        let (mut samples, start) = (<[Samples; 2]>::default(), Instant::now());
        let (jobs, mut round) = ([first, second], 0);
        while round < *ROUNDS.start() || start.elapsed().as_secs_f64() < SECONDS_FOR_A_DUEL {
            let [a, b] = [round % 2, 1 - round % 2];
            let population = self.sample(jobs[a], &mut samples[a])?;
            agree((jobs[a], &population), &(jobs[b], self.sample(jobs[b], &mut samples[b])?))?;
            round += 1;
        }
        let [ours, theirs] = samples.each_ref().map(Samples::times);
        for (job, samples) in jobs.into_iter().zip(samples) {
            report(job, samples)?;
        }
        Ok(median(ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs).collect()))
    }

    /// The seconds of a single run.
    pub fn time(&self, job: &Job) -> Result<f64> {
        let mut samples = Samples::default();
        self.sample(job, &mut samples)?;
        Ok(samples.times()[0])
    }

    fn sample(&self, job: &Job, samples: &mut Samples) -> Result<BigUint> {
        let file = match job.program {
            Program::Lifelib => self.as_macrocell(&job.pattern)?,
            _ => job.pattern.clone(),
        };
        let finished = self.run(job.command(&file, job.generations)?)?;
        let (population, stepping) = job.read(&finished.output)?;
        let stepping = stepping.filter(|_| job.timed == Timed::Stepping);
        let whole = match job.timed {
            Timed::Processor => finished.processor_seconds,
            _ => finished.seconds,
        };
        samples.seconds.push(stepping.unwrap_or(whole));
        samples.memory.extend(finished.memory);
        if job.timed == Timed::Stepping && stepping.is_none() {
            samples.overheads.push(self.run(job.command(&file, 0)?)?.seconds);
        }
        Ok(population)
    }

    pub fn as_macrocell(&self, pattern: &Path) -> Result<PathBuf> {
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
        self.summary.add(self.row, what, figure, target);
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
    let Some(seconds) = median(samples.times()) else {
        println!("    {}", job.program.locate().err().unwrap_or_default());
        return Ok(Score::default());
    };
    if seconds <= 0.0 {
        return Err(format!("{name} steps too briefly to be timed beside its start").into());
    }
    let memory = median(samples.memory);
    println!(
        "    {name:26} {:9.1} ms {} {generations:>11} generations {} {:3} runs",
        seconds * 1e3,
        match job.timed {
            Timed::Stepping => "stepping",
            Timed::Processor => "computed",
            _ => "in all, ",
        },
        memory.map_or(String::new(), |bytes| format!("{:7.1} MB", bytes / 1e6)),
        samples.seconds.len(),
    );
    Ok(Score { seconds: Some(seconds), memory, generations: *generations })
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

/// `None` if any ratio was not measured, or there are none.
pub fn geometric_mean(ratios: &[Option<f64>]) -> Option<f64> {
    let logarithms: Option<f64> = ratios.iter().map(|ratio| ratio.map(f64::ln)).sum();
    (!ratios.is_empty()).then_some((logarithms? / ratios.len() as f64).exp())
}

/// `worse` is `f64::min` or `f64::max`. `None` if any ratio was not measured, or there are none.
pub fn worst(ratios: &[Option<f64>], worse: fn(f64, f64) -> f64) -> Option<f64> {
    ratios.iter().copied().reduce(|a, b| Some(worse(a?, b?)))?
}
