//! The dense engine on a torus, where bgolly is many times slower than it is on the plane.
//!
//! Dense takes as long over every generation, so it is run for more of them than bgolly, to last
//! long enough to be timed. Its population is checked where bgolly stops.

use std::path::Path;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "classic", work: "a soup on the 80x24 torus", run: classic },
    Row { name: "dense", work: "a soup on a 4096x4096 torus", run: dense },
    Row { name: "dense-lifelib", work: "a soup on a 1792x1792 torus", run: lifelib },
    Row { name: "dense-threads", work: "a soup on a 4096x4096 torus", run: threads },
    Row { name: "dense-large", work: "a soup on a 16384x16384 torus", run: large },
    Row { name: "any-rule", work: "B/S rules on a 1024x1024 torus", run: any_rule },
    Row { name: "generations", work: "345/2/4 on a 1024x1024 torus", run: generations },
    Row { name: "isotropic-torus", work: "B2-a/S12 on a 1024x1024 torus", run: isotropic },
];

const LIFE: &str = "B3/S23";

pub fn stepping(soup: &Path, generations: u64) -> Job {
    Job::foxlife("dense", soup, generations).stepping()
}

/// How many times as fast as bgolly dense is, when each runs its own number of generations.
fn against_bgolly(
    bench: &Bench,
    soup: &Path,
    ours: u64,
    algorithm: &str,
    theirs: u64,
) -> Result<Option<f64>> {
    let (ours, bgolly) = (stepping(soup, ours), Job::bgolly(algorithm, soup, theirs).stepping());
    let [_, ours, bgolly] = bench.race([ours.checked_at(theirs), ours, bgolly])?;
    Ok(ours.speedup(&bgolly))
}

fn classic(bench: &mut Bench) -> Result {
    let soup = bench.torus_soup(LIFE, 80, 24, 2)?;
    let speedup = against_bgolly(bench, &soup, 10_000_000, "QuickLife", 20_000)?;
    bench.check("speed / bgolly's speed", speedup, AtLeast(300.0));
    Ok(())
}

fn dense(bench: &mut Bench) -> Result {
    let soup = bench.torus_soup(LIFE, 4096, 4096, 2)?;
    let speedup = against_bgolly(bench, &soup, 5_000, "QuickLife", 100)?;
    bench.check("speed / bgolly's speed", speedup, AtLeast(100.0));
    Ok(())
}

fn lifelib(bench: &mut Bench) -> Result {
    let soup = bench.torus_soup(LIFE, 1792, 1792, 2)?;
    let lifelib = Job::lifelib("torus1792", &soup, 1_000).stepping();
    let [ours, lifelib] = bench.race([stepping(&soup, 1_000), lifelib])?;
    bench.check("speed / lifelib's speed", ours.speedup(&lifelib), AtLeast(3.0));
    Ok(())
}

fn threads(bench: &mut Bench) -> Result {
    let one = stepping(&bench.torus_soup(LIFE, 4096, 4096, 2)?, 6_000);
    let two = one.on_two_threads();
    let [one, two] = bench.race([one, two])?;
    bench.check("speed on two threads / speed on one", two.speedup(&one), AtLeast(1.7));
    Ok(())
}

fn large(bench: &mut Bench) -> Result {
    const CELLS: f64 = 16384.0 * 16384.0;
    let job = |side: u32, generations| {
        Job::random_torus("dense", side, generations).stepping().named(&format!("{side}x{side}"))
    };
    let [small, large] = bench.race([job(4096, 5_000), job(16384, 500)])?;
    let slowdown = small.speedup(&large).map(|ratio| ratio / 16.0);
    bench.check("time per cell / time per cell on a 4096x4096 torus", slowdown, AtMost(1.5));
    let bits = |bytes: f64| 8.0 * bytes / CELLS;
    bench.check(
        "bits of memory per cell, for a soup made by --random",
        large.memory.map(bits),
        AtMost(3.0),
    );

    let soup = bench.torus_soup(LIFE, 16384, 16384, 2)?;
    let memory = bench.run(Job::foxlife("dense", &soup, 100).command(&soup, 100)?)?.memory;
    bench.check("bits of memory per cell, for a soup read from RLE", memory.map(bits), AtMost(3.0));
    Ok(())
}

fn any_rule(bench: &mut Bench) -> Result {
    let mut random = SplitMix64::seed_from_u64(1);
    let mut counts = |first: u32| -> String {
        let mask = random.next_u32();
        (first..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect()
    };
    let mut rules = vec!["B36/S23".to_string()];
    rules.extend((0..3).map(|_| format!("B{}/S{}", counts(1), counts(0))));
    for rule in rules {
        let soup = bench.torus_soup(&rule, 1024, 1024, 2)?;
        let speedup = against_bgolly(bench, &soup, 10_000, "QuickLife", 200)?;
        bench.check(&format!("speed / bgolly's speed, in {rule}"), speedup, AtLeast(45.0));
    }
    Ok(())
}

fn generations(bench: &mut Bench) -> Result {
    let soup = bench.torus_soup("345/2/4", 1024, 1024, 2)?;
    let speedup = against_bgolly(bench, &soup, 2_000, "Generations", 100)?;
    bench.check("speed / bgolly's speed", speedup, AtLeast(100.0));
    Ok(())
}

fn isotropic(bench: &mut Bench) -> Result {
    let soup = bench.torus_soup("B2-a/S12", 1024, 1024, 2)?;
    let speedup = against_bgolly(bench, &soup, 1_000, "QuickLife", 1_000)?;
    bench.check("speed / bgolly's speed", speedup, AtLeast(10.0));
    Ok(())
}
