//! The infinite plane: tiles, HashLife, and how near `auto` comes to the better of the two.
//!
//! The peers are compared with `auto`, since that is what people run.

use std::path::{Path, PathBuf};

use crate::job::Job;
use crate::race::Target::{AtLeast, AtMost};
use crate::race::{Bench, Score, geometric_mean, worst};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "plane-soup", work: "a 2048x2048 soup on the plane", run: soup },
    Row { name: "methuselah", work: "Golly's methuselahs", run: methuselahs },
    Row { name: "isotropic-plane", work: "1024x1024 soups on the plane", run: isotropic },
    Row { name: "auto", work: "the first breeder, and soups on a torus", run: auto },
    Row { name: "hashlife", work: "eight of Golly's patterns", run: hashlife },
];

/// Each with the power of two that it is run to.
pub const REGULAR_PATTERNS: [(&str, u32); 8] = [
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

/// lifelib on the plane, with each size of tile. It has the larger one only with AVX-512.
fn lifelib_tiles(pattern: &Path, generations: u64) -> [Job; 2] {
    ["tiles", "largest-tiles"].map(|engine| Job::lifelib(engine, pattern, generations).stepping())
}

fn soup(bench: &mut Bench) -> Result {
    let (soup, generations) = (bench.soup("B3/S23", 2048, 2048, 2)?, 1_000);
    let ours = |engine| Job::foxlife(engine, &soup, generations);
    let [small, large] = lifelib_tiles(&soup, generations);
    let bgolly = Job::bgolly("QuickLife", &soup, generations);
    let [auto, tiles, bgolly, stepping, small, large] =
        bench.race([ours("auto"), ours("tiles"), bgolly, ours("auto").stepping(), small, large])?;
    let lifelib = small.or_faster(large);
    bench.check("speed / bgolly's speed", auto.speedup(&bgolly), AtLeast(5.0));
    bench.check("speed / lifelib's speed", stepping.speedup(&lifelib), AtLeast(1.8));
    check_auto(bench, "", auto_ratio(&auto, &tiles));
    Ok(())
}

/// bgolly's HashLife jumps only by the power of two in a count, which for 30,000 is 16. So bgolly is
/// also raced to 2^15.
fn methuselahs(bench: &mut Bench) -> Result {
    const COUNTS: [u64; 2] = [30_000, 1 << 15];
    let Some(folder) = golly_pattern("Life/Methuselahs") else { return without_golly(bench) };
    let mut files = folder.read_dir()?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut over_bgolly = COUNTS.map(|_| Vec::new());
    let (mut over_lifelib, mut of_auto) = (Vec::new(), Vec::new());
    for file in files {
        println!("  {}", file.strip_prefix(&folder)?.display());
        for (generations, ratios) in COUNTS.into_iter().zip(&mut over_bgolly) {
            let [quick, hashed] = ["QuickLife", "HashLife"]
                .map(|algorithm| Job::bgolly(algorithm, &file, generations));
            let jobs = [Job::auto(&file, generations), quick, hashed];
            let [auto, quick, hashed] = bench.race_for(1.0, jobs)?;
            ratios.push(auto.speedup(&quick.or_faster(hashed)));
        }
        let ours = |engine| Job::foxlife(engine, &file, COUNTS[0]).stepping();
        let [small, large] = lifelib_tiles(&file, COUNTS[0]);
        let [auto, tiles, small, large] =
            bench.race_for(1.0, [ours("auto"), ours("tiles"), small, large])?;
        over_lifelib.push(auto.speedup(&small.or_faster(large)));
        of_auto.push(auto_ratio(&auto, &tiles));
    }
    let [to_30_000, to_power_of_two] = over_bgolly;
    for (peer, ratios, target) in [
        ("bgolly's speed to 30,000", to_30_000, 3.0),
        ("bgolly's speed to 2^15", to_power_of_two, 3.0),
        ("lifelib's speed to 30,000", over_lifelib, 1.3),
    ] {
        let what = |which| format!("speed / {peer}, {which}");
        bench.check(&what("geometric mean"), geometric_mean(&ratios), AtLeast(target));
        bench.check(&what("on the worst pattern"), worst(&ratios, f64::min), AtLeast(target));
    }
    check_auto(bench, ", on the worst pattern", worst(&of_auto, f64::max));
    Ok(())
}

fn isotropic(bench: &mut Bench) -> Result {
    for (rule, generations) in [("B2-a/S12", 1_000), ("B3/S2-i34q", 2_000)] {
        let soup = bench.soup(rule, 1024, 1024, 2)?;
        let [auto, tiles, bgolly] = bench.race([
            Job::foxlife("auto", &soup, generations).stepping(),
            Job::foxlife("tiles", &soup, generations).stepping(),
            Job::bgolly("QuickLife", &soup, generations).stepping(),
        ])?;
        let what = format!("speed / bgolly's speed, in {rule}");
        bench.check(&what, auto.speedup(&bgolly), AtLeast(2.5));
        check_auto(bench, &format!(", in {rule}"), auto_ratio(&auto, &tiles));
    }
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
            Job::bgolly("HashLife", &pattern, generations),
            Job::lifelib("hashlife", &pattern, generations),
        ])?;
        over_bgolly.push(auto.speedup(&bgolly));
        over_lifelib.push(auto.speedup(&lifelib));
        memory.push(auto.memory.zip(bgolly.memory).map(|(ours, theirs)| ours / theirs));
        // Memory that was freed a moment ago can be much quicker to get, so each goes first in turn.
        of_auto.push(bench.duel(&ours("auto"), &ours("hashlife"))?);
    }
    bench.check(
        "speed / bgolly's speed, geometric mean",
        geometric_mean(&over_bgolly),
        AtLeast(3.0),
    );
    bench.check(
        "speed / lifelib's speed, geometric mean",
        geometric_mean(&over_lifelib),
        AtLeast(2.0),
    );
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
