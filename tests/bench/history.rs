//! What the checkpoints that make going back quick cost a run, in time and in memory.
//!
//! `run --history` keeps them as the screen does. Stepping back is timed in `screen`.

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::AtMost;
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "history", work: "runs with checkpoints and without", run: history }];

/// A rule under which a soup never settles, so no two checkpoints share anything.
pub const RESTLESS: &str = "B34/S34";
const SMALL_BUDGET: u32 = 8 << 20;

fn history(bench: &mut Bench) -> Result {
    let games = [
        ("classic board", bench.torus_soup("B3/S23", 80, 24, 2)?, "dense", 2_000_000),
        ("1024x1024 torus", bench.torus_soup("B3/S23", 1024, 1024, 2)?, "dense", 10_000),
        ("1024x1024 on the plane", bench.soup("B3/S23", 1024, 1024, 2)?, "tiles", 10_000),
    ];
    for (name, soup, engine, generations) in games {
        let without = Job::foxlife(engine, &soup, generations);
        let with = without.clone().args(["--history", "128M"]).named("with checkpoints");
        let slowdown = bench.duel(&with, &without)?;
        bench.check(
            &format!("time with checkpoints / time without, {name}"),
            slowdown,
            AtMost(1.05),
        );
    }

    // It takes several times as many checkpoints as there is room for.
    let without = Job::foxlife("dense", &bench.torus_soup(RESTLESS, 1024, 1024, 2)?, 60_000);
    let with = without.clone().args(["--history", &SMALL_BUDGET.to_string()]);
    let [without, with] = bench.race([without, with.named("with 8 MB of checkpoints")])?;
    let extra = with.memory.zip(without.memory).map(|(with, without)| with - without);
    let share = extra.map(|bytes| bytes / f64::from(SMALL_BUDGET));
    bench.check("memory that checkpoints add / the memory allowed for them", share, AtMost(1.0));
    Ok(())
}
