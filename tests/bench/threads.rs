//! What a second thread gains on the plane, in long runs, and that it costs nothing in short ones.

use crate::endless::{golly_pattern, without_golly};
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::streams::large_pattern;
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "hashlife-threads", work: "three large patterns in HashLife", run: hashlife },
    Row { name: "tiles-threads", work: "a sparse 8192x8192 soup in tiles", run: tiles },
    Row { name: "small-threads", work: "runs with little work to share", run: small },
];

fn check_gain(bench: &mut Bench, work: &str, one: Job, target: f64) -> Result {
    let two = one.on_two_threads();
    let [one, two] = bench.race([one, two])?;
    let what = format!("speed on two threads / speed on one, {work}");
    bench.check(&what, two.speedup(&one), AtLeast(target));
    Ok(())
}

fn hashlife(bench: &mut Bench) -> Result {
    let job = |pattern: &_, exponent: u32| {
        Job::foxlife("hashlife", pattern, 1 << exponent).args(["--memory", "4000M"])
    };
    for (name, exponent) in [("gemini", 17), ("waterbear", 16)] {
        let Some(pattern) = large_pattern(bench, name)? else { break };
        check_gain(bench, &format!("{name} to 2^{exponent}"), job(&pattern, exponent), 1.4)?;
    }
    let soup = bench.soup("B3/S23", 4096, 4096, 2)?;
    check_gain(bench, "a 4096x4096 soup to 2^11", job(&soup, 11), 1.4)
}

/// Tiles hand the soup's first few hundred generations to the dense engine, so the later ones are
/// also timed alone.
fn tiles(bench: &mut Bench) -> Result {
    let (soup, later) = (bench.sparse_soup(8192, 16)?, bench.path("sparse-later.rle"));
    let save = Job::foxlife("tiles", &soup, 1_000).args(["--out"]).args([&later]);
    bench.run(save.command(&soup, save.generations)?)?;
    for (start, work) in [(soup, "from generation 0"), (later, "from generation 1,000")] {
        check_gain(bench, work, Job::foxlife("tiles", &start, 2_000).stepping(), 1.6)?;
    }
    Ok(())
}

fn small(bench: &mut Bench) -> Result {
    let games = [
        ("Life/Methuselahs/lidka-predecessor.rle", 30_000),
        ("Life/Breeders/breeder.lif", 1 << 30),
        ("HashLife/jagged.mc", 1 << 23),
        ("Turmites/FibonacciSpiral.rle", 1 << 19),
    ];
    for (name, generations) in games {
        let Some(pattern) = golly_pattern(name) else { return without_golly(bench) };
        let one = Job::auto(&pattern, generations);
        let ratio = bench.duel(&one.on_two_threads(), &one)?;
        bench.check(&format!("time on two threads / time on one, {name}"), ratio, AtMost(1.05));
    }
    Ok(())
}
