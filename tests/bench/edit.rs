//! What an edit before each generation adds to the time of the generations.

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::AtMost;
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "edit", work: "one toggleCell before each generation, 4096x4096", run: edit }];

const GENERATIONS: u64 = 3_000;
const TOGGLE: &str = "toggleCell(n * 7, n * 13);";

fn edit(bench: &mut Bench) -> Result {
    let in_loop = |edit: &str| format!("for n in 0..{GENERATIONS} {{ {edit} generate(1); }}");
    let in_hook = |edit: &str| format!("onGeneration(|n| {{ {edit} }});");
    let scripts =
        [("loop", [TOGGLE, ""].map(in_loop), 0), ("hook", [TOGGLE, ""].map(in_hook), GENERATIONS)];
    for (name, [with, without], generations) in scripts {
        let with = scripted(bench, &format!("{name} with edits"), &with, generations)?;
        let without = scripted(bench, &format!("{name} without"), &without, generations)?;
        let slowdown = bench.duel(&with, &without)?;
        bench.check(&format!("time with edits / time without, in a {name}"), slowdown, AtMost(1.5));
    }
    Ok(())
}

/// Runs `source` on a soup with the screen's checkpoints, and then so many generations.
fn scripted(bench: &Bench, name: &str, source: &str, generations: u64) -> Result<Job> {
    let script = bench.write(&format!("{name}.rhai"), source)?;
    let soup = Job::random_torus("auto", 4096, generations).args(["--history", "128M"]);
    let job = soup.args(["--script"]).args([&script]).named(name);
    // Each script makes a game of its own, so the populations are not to be compared.
    Ok(job.with_pattern(script))
}
