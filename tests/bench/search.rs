//! Soup search, measured against the time that bgolly takes on Lidka's predecessor.

use std::process::Command;

use crate::endless::{golly_pattern, without_golly};
use crate::job::{Job, Program};
use crate::race::Target::AtLeast;
use crate::race::{Bench, median};
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "soup-search", work: "16x16 soups, with census", run: search }];

const SOUPS: u64 = 20_000;
const ROUNDS: usize = 5;
/// bgolly's run is short, so it has several turns in each round.
const PEER_TURNS: usize = 5;
/// The rate of apgsearch 5.2.
const TARGET: f64 = 550.0;

fn search(bench: &mut Bench) -> Result {
    let lidka = golly_pattern("Life/Methuselahs/lidka-predecessor.rle");
    let (Some(lidka), Ok(_)) = (lidka, Program::Bgolly.locate()) else {
        return without_golly(bench);
    };
    let peer = Job::bgolly("QuickLife", &lidka, 30_000);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        ours.push(time_search(bench, &format!("round {round}, soup "))?);
        for _ in 0..PEER_TURNS {
            theirs.push(bench.run(peer.command(&lidka, peer.generations)?)?.seconds);
        }
    }
    let (ours, theirs) = median(ours).zip(median(theirs)).ok_or("nothing was timed")?;
    let rate = SOUPS as f64 / ours;
    println!("    {:26} {:9.1} ms in all,  {rate:11.0} soups a second", "foxlife", ours * 1e3);
    println!("    {:26} {:9.1} ms in all,  on Lidka", peer.name, theirs * 1e3);
    bench.check(
        "soups searched in the time that bgolly takes for Lidka",
        Some(rate * theirs),
        AtLeast(TARGET),
    );
    Ok(())
}

/// The seconds that the whole process takes on one thread.
fn time_search(bench: &Bench, seed: &str) -> Result<f64> {
    let mut command = Command::new(Program::Foxlife.locate()?);
    command.args(["census", "--json", "--threads", "1", "--seed", seed]);
    command.args(["--soups", &SOUPS.to_string()]);
    let finished = bench.run(command)?;
    let report: serde_json::Value = finished.output.parse()?;
    // Soups that are given up cost little, and would flatter the rate.
    if report["soups"] != SOUPS || report["unsettled"].as_u64().is_none_or(|count| count > 2) {
        return Err(format!("the search did not count all its soups:\n{report}").into());
    }
    Ok(finished.seconds)
}
