//! Writes random starts, the same on every run, for foxlife and its peers to read.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Result;
use crate::race::Bench;

impl Bench {
    /// A soup that fills a torus. Each of the first `states` states is as likely.
    pub fn torus_soup(&self, rule: &str, width: u32, height: u32, states: u16) -> Result<PathBuf> {
        self.soup(&format!("{rule}:T{width},{height}"), width, height, states)
    }

    /// The same, on the plane unless the rule has a suffix.
    pub fn soup(&self, rule: &str, width: u32, height: u32, states: u16) -> Result<PathBuf> {
        let name = rule.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let path = self.path(&format!("{name}-{width}x{height}-{states}.rle"));
        write_rle(path, rule, [width, height], states, random_states(states))
    }

    /// A square soup in Life on the plane, in which one cell in `one_in` is alive.
    pub fn sparse_soup(&self, side: u32, one_in: u16) -> Result<PathBuf> {
        let path = self.path(&format!("sparse-{side}x{side}-{one_in}.rle"));
        let cells = random_states(one_in).map(|state| u8::from(state == 0));
        write_rle(path, "B3/S23", [side, side], 2, cells)
    }

    /// The cells of a square [`Bench::soup`], with one byte for each.
    pub fn raw_soup(&self, side: u32, states: u16) -> Result<PathBuf> {
        let path = self.path(&format!("{side}x{side}-{states}.bytes"));
        std::fs::write(&path, Vec::from_iter(random_states(states).take(side.pow(2) as usize)))?;
        Ok(path)
    }
}

fn random_states(states: u16) -> impl Iterator<Item = u8> {
    let mut random = SplitMix64::seed_from_u64(1);
    std::iter::repeat_with(move || ((u64::from(random.next_u32()) * u64::from(states)) >> 32) as u8)
}

/// Writes rows of cells to `path`, unless an earlier row of the benchmark has.
fn write_rle(
    path: PathBuf,
    rule: &str,
    [width, height]: [u32; 2],
    states: u16,
    mut cells: impl Iterator<Item = u8>,
) -> Result<PathBuf> {
    if path.exists() {
        return Ok(path);
    }
    let mut file = BufWriter::new(File::create(&path)?);
    writeln!(file, "x = {width}, y = {height}, rule = {rule}")?;
    let mut line = Vec::new();
    for y in 1..=height {
        let row: Vec<u8> = cells.by_ref().take(width as usize).collect();
        for run in row.chunk_by(u8::eq) {
            if run.len() > 1 {
                write!(line, "{}", run.len())?;
            }
            match (run[0], states) {
                (0, 2) => line.push(b'b'),
                (_, 2) => line.push(b'o'),
                (0, _) => line.push(b'.'),
                (state @ 1..=24, _) => line.push(b'A' + state - 1),
                (state, _) => line.extend([b'o' + (state - 1) / 24, b'A' + (state - 1) % 24]),
            }
            if line.len() > 64 {
                line.push(b'\n');
                file.write_all(&line)?;
                line.clear();
            }
        }
        line.push(if y == height { b'!' } else { b'$' });
    }
    line.push(b'\n');
    file.write_all(&line)?;
    file.flush()?;
    Ok(path)
}
