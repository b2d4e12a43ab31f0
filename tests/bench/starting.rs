//! The time before the first generation: starting, and reading a large file.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::job::Job;
use crate::race::Bench;
use crate::race::Target::{AtLeast, AtMost};
use crate::{Result, Row};

pub const ROWS: &[Row] = &[
    Row { name: "start", work: "a glider for four generations", run: start },
    Row { name: "reading", work: "a 4096x4096 soup from RLE", run: reading },
    Row { name: "grid", work: "a 4096x4096 soup from a grid of numbers", run: grid },
];

const GRID_SIDE: usize = 4096;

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

/// foxlife's time is its whole process. NumPy's leaves out the start of Python.
fn grid(bench: &mut Bench) -> Result {
    let floats = ["0.000000000000000000e+00", "1.000000000000000000e+00"];
    for (name, delimiter, states) in [("digits.csv", ",", ["0", "1"]), ("savetxt.txt", " ", floats)]
    {
        let file = write_grid(bench, name, delimiter, states)?;
        let [ours, numpy] =
            bench.race([Job::foxlife("auto", &file, 0), Job::loadtxt(&file, delimiter)])?;
        let what = format!("speed / np.loadtxt's speed, on {name}");
        bench.check(&what, ours.speedup(&numpy), AtLeast(1.0));
        let each = ours.memory.map(|bytes| bytes / GRID_SIDE.pow(2) as f64);
        bench.check(&format!("bytes of memory per cell, on {name}"), each, AtMost(4.0));
        std::fs::remove_file(file)?;
    }
    Ok(())
}

/// Writes a soup row by row, so that this program's memory stays small.
fn write_grid(bench: &Bench, name: &str, delimiter: &str, states: [&str; 2]) -> Result<PathBuf> {
    let mut out = BufWriter::new(File::create(bench.path(name))?);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..GRID_SIDE {
        let row = (0..GRID_SIDE).map(|_| states[(random.next_u64() >> 63) as usize]);
        writeln!(out, "{}", row.collect::<Vec<_>>().join(delimiter))?;
    }
    out.flush()?;
    Ok(bench.path(name))
}
