//! Writes random starts as RLE, the same on every run, for foxlife and its peers to read.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Result;
use crate::race::Bench;

impl Bench {
    /// A soup that fills a torus. Each of the first `states` states, at most 25, is as likely.
    pub fn torus_soup(&self, rule: &str, width: u32, height: u32, states: u8) -> Result<PathBuf> {
        self.soup(&format!("{rule}:T{width},{height}"), width, height, states)
    }

    /// The same, on the plane unless the rule has a suffix.
    pub fn soup(&self, rule: &str, width: u32, height: u32, states: u8) -> Result<PathBuf> {
        let name = rule.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = self.path(&format!("{name}-{width}x{height}-{states}.rle"));
        if path.exists() {
            return Ok(path);
        }
        let mut file = BufWriter::new(File::create(&path)?);
        writeln!(file, "x = {width}, y = {height}, rule = {rule}")?;
        let mut random = SplitMix64::seed_from_u64(1);
        let mut cell =
            |_| match (((u64::from(random.next_u32()) * u64::from(states)) >> 32) as u8, states) {
                (0, 2) => b'b',
                (_, 2) => b'o',
                (0, _) => b'.',
                (state, _) => b'A' + state - 1,
            };
        let mut line = Vec::new();
        for y in 1..=height {
            let mut row: Vec<u8> = (0..width).map(&mut cell).collect();
            row.push(if y == height { b'!' } else { b'$' });
            for run in row.chunk_by(u8::eq) {
                if run.len() > 1 {
                    write!(line, "{}", run.len())?;
                }
                line.push(run[0]);
                if line.len() > 66 || run[0] == b'!' {
                    line.push(b'\n');
                    file.write_all(&line)?;
                    line.clear();
                }
            }
        }
        file.flush()?;
        Ok(path)
    }
}
