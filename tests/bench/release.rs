//! A sample of the other rows' work against the first release, to show whether any got slower.

use crate::endless::{REGULAR_PATTERNS, golly_pattern, without_golly};
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::AtMost;
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "release", work: "the other rows' work, in the first release", run: release }];

fn release(bench: &mut Bench) -> Result {
    let dense = |rule, side, generations| -> Result<Job> {
        Ok(Job::foxlife("dense", &bench.torus_soup(rule, side, side, 2)?, generations))
    };
    let plane = |rule, side, generations| -> Result<Job> {
        Ok(Job::auto(&bench.soup(rule, side, side, 2)?, generations))
    };
    let classic = bench.torus_soup("B3/S23", 80, 24, 2)?;
    let mut jobs = vec![
        ("classic", Job::foxlife("dense", &classic, 5_000_000)),
        ("dense", dense("B3/S23", 4096, 2_000)?),
        ("any-rule", dense("B36/S23", 1024, 10_000)?),
        ("generations", dense("345/2/4", 1024, 2_000)?),
        ("isotropic-torus", dense("B2-a/S12", 1024, 1_000)?),
        ("Larger than Life", dense("R5,C0,M1,S34..58,B34..45,NM", 1024, 300)?),
        ("WireWorld", Job::foxlife("dense", &bench.torus_soup("WireWorld", 1024, 1024, 4)?, 3_000)),
        ("auto on the classic board", Job::auto(&classic, 1_000_000)),
        ("auto on a small torus", Job::auto(&bench.torus_soup("345/2/4", 256, 256, 2)?, 20_000)),
        ("isotropic-plane", plane("B2-a/S12", 1024, 1_000)?),
        ("plane-soup", plane("B3/S23", 2048, 1_000)?),
        ("reading", plane("B3/S23", 4096, 0)?),
        ("start", plane("B3/S23", 4, 4)?),
    ];
    let lidka = ("Life/Methuselahs/lidka-predecessor.rle", 15);
    for (name, exponent) in REGULAR_PATTERNS.into_iter().chain([lidka]) {
        let Some(pattern) = golly_pattern(name) else { return without_golly(bench) };
        jobs.push((name.rsplit('/').next().unwrap_or(name), Job::auto(&pattern, 1 << exponent)));
    }
    for (name, job) in jobs {
        let ratio = bench.duel(&job, &job.in_release())?;
        bench.check(&format!("time / the release's time, {name}"), ratio, AtMost(1.1));
    }
    Ok(())
}
