//! The time before the first generation: starting, and reading a large file.

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::AtLeast;
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "start", work: "a glider for four generations", run: start },
    Row { name: "reading", work: "a 4096x4096 soup from RLE", run: reading },
];

fn start(bench: &mut Bench) -> Result {
    let glider = bench.write("glider.rle", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")?;
    let [ours, bgolly] =
        bench.race([Job::foxlife("auto", &glider, 4), Job::bgolly("QuickLife", &glider, 4)])?;
    bench.check("speed / bgolly's speed", ours.speedup(&bgolly), AtLeast(1.0));
    Ok(())
}

fn reading(bench: &mut Bench) -> Result {
    let soup = bench.soup("B3/S23", 4096, 4096, 2)?;
    let [ours, bgolly] =
        bench.race([Job::foxlife("auto", &soup, 0), Job::bgolly("QuickLife", &soup, 0)])?;
    bench.check("speed / bgolly's speed", ours.speedup(&bgolly), AtLeast(1.0));
    Ok(())
}
