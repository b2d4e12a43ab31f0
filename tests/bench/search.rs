//! Soup search, against the first release and against itself.

use std::process::Command;

use crate::job::Program;
use crate::process::Finished;
use crate::race::Target::{AtLeast, AtMost};
use crate::race::{Bench, median};
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "soup-search", work: "16x16 soups, with census", run: search }];

const ROUNDS: usize = 3;
/// Each rule, its soups in a round, and the target for its speed over the release's.
const RULES: [(&str, u64, f64); 3] =
    [("B3/S23", 30_000, 1.75), ("B36/S23", 3_000, 4.0), ("B2n3/S23-q", 5_000, 2.0)];

fn search(bench: &mut Bench) -> Result {
    for (rule, soups, target) in RULES {
        let mut ratios = Vec::new();
        for round in (0..ROUNDS).filter(|_| Program::Release.locate().is_ok()) {
            let time =
                |program| Result::Ok(run(bench, program, rule, soups, round, 1)?.processor_seconds);
            let (ours, theirs) = (time(Program::Foxlife)?, time(Program::Release)?);
            println!(
                "    {rule:12} {:8.0} soups a second, and {:8.0} in the release",
                soups as f64 / ours,
                soups as f64 / theirs
            );
            ratios.push(theirs / ours);
        }
        bench.check(
            &format!("speed / the release's speed, in {rule}"),
            median(ratios),
            AtLeast(target),
        );
    }
    let life =
        |soups, round, threads| run(bench, Program::Foxlife, "B3/S23", soups, round, threads);
    let gain =
        |round| Result::Ok(life(30_000, round, 1)?.seconds / life(30_000, round, 2)?.seconds);
    let gain = median((0..ROUNDS).map(gain).collect::<Result<_>>()?);
    let (long, short) = (life(300_000, 0, 2)?.memory, life(30_000, 0, 2)?.memory);
    bench.check("speed on two threads / speed on one", gain, AtLeast(1.8));
    let growth = long.zip(short).map(|(long, short)| long / short);
    bench.check("peak memory for 300,000 soups / that for 30,000", growth, AtMost(1.25));
    Ok(())
}

fn run(
    bench: &Bench,
    program: Program,
    rule: &str,
    soups: u64,
    round: usize,
    threads: u8,
) -> Result<Finished> {
    let mut command = Command::new(program.locate()?);
    command.args(["census", "--json", "--rule", rule, "--seed", &format!("round {round}, soup ")]);
    command.args(["--soups", &soups.to_string(), "--threads", &threads.to_string()]);
    let finished = bench.run(command)?;
    let report: serde_json::Value = finished.output.parse()?;
    // Soups that are given up could flatter the rate. In HighLife, one in 200 makes a replicator.
    if report["soups"] != soups
        || report["unsettled"].as_u64().is_none_or(|count| count > soups / 100)
    {
        return Err(format!("the search did not count all its soups:\n{report}").into());
    }
    Ok(finished)
}
