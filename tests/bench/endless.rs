//! The infinite plane: tiles, HashLife, and how near `auto` comes to the better of the two.
//!
//! The peers are compared with `auto`, since that is what people run.

use std::path::{Path, PathBuf};

use crate::job::Job;
use crate::race::Target::{AtLeast, AtMost};
use crate::race::{Bench, Score};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "plane-soup", work: "a 2048x2048 soup on the plane", run: soup },
    Row { name: "methuselah", work: "Lidka's predecessor", run: methuselah },
    Row { name: "isotropic-plane", work: "B2-a/S12, 1024x1024 on the plane", run: isotropic },
    Row { name: "auto", work: "the first breeder, and soups on a torus", run: auto },
    Row { name: "hashlife", work: "eight of Golly's patterns", run: hashlife },
];

/// Each with the power of two that it is run to.
const REGULAR_PATTERNS: [(&str, u32); 8] = [
    ("HashLife/metapixel-galaxy.mc.gz", 24),
    ("HashLife/metapixel-p216-gun.mc.gz", 20),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 30),
    ("HashLife/totalperiodic.mc", 21),
    ("HashLife/jagged.mc", 23),
    ("HashLife/metacatacryst.mc", 34),
    ("HashLife/unlimited-novelty.mc", 17),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19),
];

/// What `auto` may take, in seconds, beyond its share of the best engine's time.
const AUTO_GRACE: f64 = 0.02;

pub fn golly_pattern(name: &str) -> Option<PathBuf> {
    Some(Path::new("/usr/share/golly/Patterns").join(name)).filter(|path| path.exists())
}

pub fn without_golly(bench: &mut Bench) -> Result {
    bench.check("Golly's patterns are missing; install Golly", None, AtLeast(0.0));
    Ok(())
}

fn auto_ratio(auto: &Score, best: &Score) -> Option<f64> {
    auto.seconds.zip(best.seconds).map(|(auto, best)| (auto - AUTO_GRACE).max(0.0) / best)
}

fn check_auto(bench: &mut Bench, game: &str, ratio: Option<f64>) {
    let what = format!("auto's time beyond its first 20 ms / the best engine's time{game}");
    bench.check(&what, ratio, AtMost(1.5));
}

/// Races a chaotic pattern, for whole processes against bgolly and for stepping against lifelib.
fn chaotic(bench: &mut Bench, pattern: &Path, generations: u64, targets: [f64; 2]) -> Result {
    let ours = |engine| Job::foxlife(engine, pattern, generations);
    let [auto, tiles, bgolly, stepping, lifelib] = bench.race([
        ours("auto"),
        ours("tiles"),
        Job::bgolly("QuickLife", pattern, generations),
        ours("auto").stepping(),
        Job::lifelib("tiles", pattern, generations).stepping(),
    ])?;
    bench.check("speed / bgolly's speed", auto.speedup(&bgolly), AtLeast(targets[0]));
    bench.check("speed / lifelib's speed", stepping.speedup(&lifelib), AtLeast(targets[1]));
    check_auto(bench, "", auto_ratio(&auto, &tiles));
    Ok(())
}

fn soup(bench: &mut Bench) -> Result {
    let soup = bench.soup("B3/S23", 2048, 2048, 2)?;
    chaotic(bench, &soup, 1_000, [5.0, 1.8])
}

fn methuselah(bench: &mut Bench) -> Result {
    match golly_pattern("Life/Methuselahs/lidka-predecessor.rle") {
        Some(lidka) => chaotic(bench, &lidka, 30_000, [2.5, 1.1]),
        None => without_golly(bench),
    }
}

fn isotropic(bench: &mut Bench) -> Result {
    let soup = bench.soup("B2-a/S12", 1024, 1024, 2)?;
    let [auto, tiles, bgolly] = bench.race([
        Job::foxlife("auto", &soup, 1_000).stepping(),
        Job::foxlife("tiles", &soup, 1_000).stepping(),
        Job::bgolly("QuickLife", &soup, 1_000).stepping(),
    ])?;
    bench.check("speed / bgolly's speed", auto.speedup(&bgolly), AtLeast(1.0));
    check_auto(bench, "", auto_ratio(&auto, &tiles));
    Ok(())
}

fn auto(bench: &mut Bench) -> Result {
    let mut games = vec![
        ("classic board", bench.torus_soup("B3/S23", 80, 24, 2)?, 1_000_000, "dense"),
        ("4096x4096 torus", bench.torus_soup("B3/S23", 4096, 4096, 2)?, 3_000, "dense"),
        ("Generations", bench.torus_soup("345/2/4", 1024, 1024, 2)?, 2_000, "dense"),
    ];
    match golly_pattern("Life/Breeders/breeder.lif") {
        Some(breeder) => games.push(("breeder", breeder, 10_000, "hashlife")),
        None => without_golly(bench)?,
    }
    for (name, pattern, generations, best) in games {
        let jobs = ["auto", best].map(|engine| Job::foxlife(engine, &pattern, generations));
        let [auto, best] = bench.race(jobs)?;
        check_auto(bench, &format!(", {name}"), auto_ratio(&auto, &best));
    }
    Ok(())
}

fn hashlife(bench: &mut Bench) -> Result {
    let [mut over_bgolly, mut over_lifelib, mut memory, mut of_auto] = [(); 4].map(|()| Vec::new());
    for (name, exponent) in REGULAR_PATTERNS {
        let Some(pattern) = golly_pattern(name) else { return without_golly(bench) };
        println!("  {name}");
        let generations = 1 << exponent;
        let ours = |engine| Job::foxlife(engine, &pattern, generations).args(["--memory", "4000M"]);
        let [auto, bgolly, lifelib] = bench.race([
            ours("auto"),
            Job::bgolly("HashLife", &pattern, generations).args(["-M", "4000"]),
            Job::lifelib("hashlife", &pattern, generations),
        ])?;
        over_bgolly.push(auto.speedup(&bgolly));
        over_lifelib.push(auto.speedup(&lifelib));
        memory.push(auto.memory.zip(bgolly.memory).map(|(ours, theirs)| ours / theirs));
        // Memory that was freed a moment ago can be much quicker to get, so each goes first in turn.
        of_auto.push(bench.duel(&ours("auto"), &ours("hashlife"))?);
    }
    bench.check("speed / bgolly's speed, geometric mean", mean(&over_bgolly), AtLeast(3.0));
    bench.check("speed / lifelib's speed, geometric mean", mean(&over_lifelib), AtLeast(2.0));
    bench.check(
        "speed / bgolly's speed, on the worst pattern",
        worst(&over_bgolly, f64::min),
        AtLeast(1.5),
    );
    bench.check(
        "peak memory / bgolly's peak memory, on the worst pattern",
        worst(&memory, f64::max),
        AtMost(1.25),
    );
    bench.check(
        "auto's time / HashLife's time, on the worst pattern",
        worst(&of_auto, f64::max),
        AtMost(1.5),
    );
    Ok(())
}

fn mean(ratios: &[Option<f64>]) -> Option<f64> {
    let product: Option<f64> = ratios.iter().copied().product();
    Some(product?.powf(1.0 / ratios.len() as f64))
}

fn worst(ratios: &[Option<f64>], worse: fn(f64, f64) -> f64) -> Option<f64> {
    ratios.iter().copied().reduce(|a, b| Some(worse(a?, b?)))?
}
