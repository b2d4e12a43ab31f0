//! Very large machines that are built of glider streams, against lifelib's StreamLife.

use std::fs::File;
use std::path::PathBuf;

use flate2::read::GzDecoder;

use crate::common::shared;
use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] =
    &[Row { name: "streams", work: "two Demonoids, and four other large patterns", run: streams }];

/// Each file has the power of two that it is run to.
const DEMONOIDS: [(&str, u32); 3] =
    [("10hd-demonoid-c12700", 16), ("10hd-demonoid-c12700", 19), ("0hd-demonoid-p438852", 18)];
const OTHERS: [(&str, u32); 4] =
    [("gemini", 15), ("linear-propagator-p237228340", 22), ("pi", 20), ("waterbear", 11)];

/// The file of this name among the large patterns. `None`, with a line in the summary, if they are
/// missing.
pub fn large_pattern(bench: &mut Bench, name: &str) -> Result<Option<PathBuf>> {
    let Some(archive) = shared("public/large.tar.gz") else {
        bench.check("the large patterns are missing; set FOXLIFE_TEST_DATA", None, AtLeast(0.0));
        return Ok(None);
    };
    let folder = bench.path("large");
    if !folder.exists() {
        tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(&folder)?;
    }
    Ok(Some(folder.join(format!("{name}.mc"))))
}

fn streams(bench: &mut Bench) -> Result {
    for (name, exponent) in DEMONOIDS {
        let Some(pattern) = large_pattern(bench, name)? else { return Ok(()) };
        let generations = 1 << exponent;
        let jobs =
            [Job::auto(&pattern, generations), Job::lifelib("streamlife", &pattern, generations)];
        let [ours, lifelib] = bench.race(jobs.map(Job::stepping))?;
        let what = format!("speed / lifelib's speed, {name} to 2^{exponent}");
        bench.check(&what, ours.speedup(&lifelib), AtLeast(1.5));
    }
    for (name, exponent) in OTHERS {
        let Some(pattern) = large_pattern(bench, name)? else { return Ok(()) };
        let ours = Job::auto(&pattern, 1 << exponent);
        let ratio = bench.duel(&ours, &ours.in_release())?;
        bench.check(
            &format!("time / the release's time, {name} to 2^{exponent}"),
            ratio,
            AtMost(1.0),
        );
    }
    Ok(())
}
