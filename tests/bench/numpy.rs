//! Five scripted rules that no rulestring describes, against the same rules in NumPy.

use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;

use crate::finite::stepping;
use crate::job::{Job, Program};
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "scripted-numpy", work: "five scripted rules, 1024x1024", run: speed },
    Row { name: "scripted-define", work: "compiling the five rules", run: defining },
    Row { name: "scripted-threads", work: "the five rules, 4096x4096", run: threads },
    Row { name: "scripted-memory", work: "the five rules, 8192x8192", run: memory },
];

struct ScriptedRule {
    name: &'static str,
    states: u16,
    uses_chance: bool,
    source: &'static str,
}

const RULES: [ScriptedRule; 5] = [
    ScriptedRule { name: "Forest", states: 3, uses_chance: true, source: FOREST },
    ScriptedRule { name: "Voter", states: 2, uses_chance: true, source: VOTER },
    ScriptedRule { name: "Cyclic", states: 14, uses_chance: false, source: CYCLIC },
    ScriptedRule { name: "Rug", states: 256, uses_chance: false, source: RUG },
    ScriptedRule { name: "Knight", states: 2, uses_chance: false, source: KNIGHT },
];

const FOREST: &str = r##"
defineRule("Forest", ["ground", #{ name: "tree", color: "green" }, #{ name: "fire", color: "#ff4000" }], |cell| switch cell.state {
    0 => if chance(0.01) { 1 } else { 0 },
    1 => if cell.count(2) > 0 || chance(0.0001) { 2 } else { 1 },
    _ => 0,
});
"##;

const VOTER: &str = r#"defineRule("Voter", |alive, neighbors| random(8) < neighbors);"#;

const CYCLIC: &str = r#"
defineRule("Cyclic", 14, |cell| {
    let next = (cell.state + 1) % 14;
    if next in [cell.n, cell.e, cell.s, cell.w] { next } else { cell.state }
});
"#;

const RUG: &str = r#"defineRule("Rug", 256, |cell| (cell.sum() / 8 + 1) % 256);"#;

const KNIGHT: &str = r#"
const KNIGHT = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
defineRule("Knight", |cell| {
    let count = 0;
    for step in KNIGHT {
        count += cell.at(step[0], step[1]);
    }
    count == 3 || (count == 2 && cell.state == 1)
});
"#;

/// The side of the torus on which NumPy runs.
const SIDE: u32 = 1024;
/// After so many generations the two programs' boards are compared.
const COMPARED_AT: u64 = 30;

/// Prints a [`BoardSummary`]. It follows a script that sets `side`.
const SUMMARY: &str = "
let checksum = 0;
let counts = [0, 0, 0, 0];
let previous = 0;
for y in 0..side {
    for x in 0..side {
        let state = getCell(x, y);
        checksum = (checksum * 257 + state) % 1000000007;
        if state < 3 { counts[state] += 1; }
        if state != previous { counts[3] += 1; }
        previous = state;
    }
}
print(#{ checksum: checksum, counts: counts }.to_json());
";

#[derive(Debug, Deserialize)]
struct BoardSummary {
    /// Of every cell, in reading order.
    checksum: u64,
    /// How many cells are in states 0, 1 and 2, and how many differ from the cell before them.
    counts: [u64; 4],
}

impl BoardSummary {
    /// Between seeds, the large counts vary by about 0.5%, and the count of fires by about 15.
    fn is_near(&self, other: &Self) -> bool {
        let is_near = |(&a, b): (&u64, u64)| a.abs_diff(b) <= a.max(b) * 3 / 100 + 80;
        self.counts.iter().zip(other.counts).all(is_near)
    }
}

impl ScriptedRule {
    /// A script that puts the game under this rule, and then runs `rest`.
    fn script(&self, bench: &Bench, label: &str, rest: &str) -> Result<PathBuf> {
        let Self { name, source, .. } = self;
        let text = format!("{source}\nsetGameSeed(\"1\");\nsetRule(\"{name}\");\n{rest}");
        bench.write(&format!("{name}-{label}.rhai"), &text)
    }

    /// A soup of all its states, under a rulestring with as many, which the script replaces.
    fn soup(&self, bench: &Bench, side: u32) -> Result<PathBuf> {
        let rule = if self.states == 2 { "B3/S23".into() } else { format!("23/3/{}", self.states) };
        bench.torus_soup(&rule, side, side, self.states)
    }

    /// A run with a script would keep checkpoints, so they are given the least memory allowed.
    fn job(&self, bench: &Bench, side: u32, generations: u64) -> Result<Job> {
        let job = stepping(&self.soup(bench, side)?, generations);
        let job = job.args(["--history", "1M", "--script"]).args([self.script(bench, "run", "")?]);
        Ok(job.named(&format!("foxlife, {}", self.name)))
    }

    /// Fails unless both programs reach the same board or, with chance, boards that look alike.
    fn compare(&self, bench: &Bench, numpy: &Job) -> Result {
        let rest = format!("generate({COMPARED_AT}); let side = {SIDE}; {SUMMARY}");
        let mut command = Command::new(Program::Foxlife.locate()?);
        command.args(["run", "--engine", "dense"]).arg(self.soup(bench, SIDE)?);
        command.arg("--script").arg(self.script(bench, "summary", &rest)?);
        let summary = |command| -> Result<BoardSummary> {
            Ok(serde_json::from_str(bench.run(command)?.output.lines().next().unwrap_or(""))?)
        };
        let (ours, theirs) =
            (summary(command)?, summary(numpy.command(&numpy.pattern, COMPARED_AT)?)?);
        if ours.is_near(&theirs) && (self.uses_chance || ours.checksum == theirs.checksum) {
            return Ok(());
        }
        Err(format!("in {}, foxlife has {ours:?}, but NumPy has {theirs:?}", self.name).into())
    }
}

fn speed(bench: &mut Bench) -> Result {
    let mut product = Some(1.0);
    for rule in &RULES {
        let numpy = Job::numpy(rule.name, &bench.raw_soup(SIDE, rule.states)?, 150).stepping();
        if Program::Numpy.locate().is_ok() {
            rule.compare(bench, &numpy)?;
        }
        let [ours, numpy] = bench.race([rule.job(bench, SIDE, 2_000)?, numpy])?;
        let speedup = ours.speedup(&numpy);
        bench.check(&format!("speed / NumPy's speed, in {}", rule.name), speedup, AtLeast(4.0));
        product = product.zip(speedup).map(|(product, speedup)| product * speedup);
    }
    let mean = product.map(|product| product.powf(1.0 / RULES.len() as f64));
    bench.check("speed / NumPy's speed, geometric mean", mean, AtLeast(8.0));
    Ok(())
}

/// A rule may be compiled only when it is first used, so each run includes one generation.
fn defining(bench: &mut Bench) -> Result {
    let job = |name: &str, script: PathBuf| {
        let job = Job::random_torus("dense", 8, 1).args(["--script"]).args([&script]).named(name);
        // Each script makes a game of its own, so the populations are not to be compared.
        job.with_pattern(script)
    };
    let empty = job("an empty script", bench.write("empty.rhai", "")?);
    for rule in &RULES {
        let defined = job(rule.name, rule.script(bench, "run", "")?);
        let [with, without] = bench.race([defined, empty.clone()])?;
        let added = with.seconds.zip(without.seconds).map(|(with, without)| 1e3 * (with - without));
        bench.check(&format!("ms to define and start {}", rule.name), added, AtMost(50.0));
    }
    Ok(())
}

/// With chance too, both runs must reach the same population, since they have the same seed.
fn threads(bench: &mut Bench) -> Result {
    for rule in &RULES {
        let one = rule.job(bench, 4096, 300)?;
        let two = one.clone().args(["--threads", "2"]).named(&format!("{}, 2 threads", one.name));
        let [one, two] = bench.race([one, two])?;
        let what = format!("speed on two threads / speed on one, in {}", rule.name);
        bench.check(&what, two.speedup(&one), AtLeast(1.6));
    }
    Ok(())
}

fn memory(bench: &mut Bench) -> Result {
    const LARGE_SIDE: u32 = 8192;
    for rule in &RULES {
        let job = rule.job(bench, LARGE_SIDE, 20)?;
        let peak = bench.run(job.command(&job.pattern, job.generations)?)?.memory;
        let each = peak.map(|bytes| bytes / f64::from(LARGE_SIDE).powi(2));
        bench.check(&format!("bytes of memory per cell, in {}", rule.name), each, AtMost(4.0));
    }
    Ok(())
}
