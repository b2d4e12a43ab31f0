//! Searches many random soups on all cores, and counts what they leave.
//!
//! A soup's objects depend on the soup alone, and tallies add up in any order, so the result is
//! the same however the soups are shared among threads or machines.

mod convoy;
mod grid;
mod kitchen;
mod tally;
#[cfg(test)]
mod tests;
mod tile;

use std::ops::Range;
use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;

use sha2::{Digest, Sha256};

pub use tally::{Report, Shard, Tally, merge};

use self::kitchen::Kitchen;
use super::AnalysisError;
use super::work::{Control, REPORT_INTERVAL, resume};
use crate::engine::Resources;
use crate::pattern::{Cells, CellsBuilder, Count, Point};
use crate::rule::Rule;
use crate::sys::Interrupt;

/// A rule explodes if most of this many first soups never settle.
const PROBES: u64 = 16;
/// The most soups in one search.
const MAX_SOUPS: u64 = 1 << 53;

/// A number of soups, if one search can have so many.
pub fn checked_total(count: &Count) -> Result<u64, String> {
    let total = u64::try_from(count).ok().filter(|&total| total <= MAX_SOUPS);
    total.ok_or_else(|| format!("a search has at most 2^{} soups", MAX_SOUPS.ilog2()))
}

/// The cells of soup `index`, in the 16x16 square at the origin.
pub fn cells(seed: &str, index: u64) -> Cells {
    cells_of(rows(seed, index))
}

/// The lowest bit of a row is its leftmost cell.
fn rows(seed: &str, index: u64) -> [u16; 16] {
    let digest = Sha256::digest(format!("{seed}{index}"));
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits())
}

fn cells_of(rows: [u16; 16]) -> Cells {
    let mut builder = CellsBuilder::default();
    for (y, row) in (0..).zip(rows) {
        builder.add_bits(Point::new(0, y), 0, row.into());
    }
    builder.build()
}

#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub rule: &'a Rule,
    pub seed: &'a str,
    /// The soups in all shards together, at most [`MAX_SOUPS`].
    pub total: u64,
    pub shard: Shard,
}

impl Search<'_> {
    /// If it is interrupted, it reports the soups that it has finished.
    pub fn run(&self, control: &mut Control) -> Result<Report, AnalysisError> {
        let share = self.shard.share_of(self.total);
        let threads = (control.resources.threads as u64).min(share).max(1);
        let resources = Resources { threads: 1, memory: control.resources.memory / threads };
        let mut kitchens: Vec<_> =
            (0..threads).map(|_| Kitchen::new(self.rule, resources)).collect();
        let probes = PROBES.min(share);
        let mut tally = self.share_out(0..probes, &mut kitchens, control)?;
        if tally.soups == probes && tally.unsettled.count > (probes / 2).max(1) {
            let (rule, unsettled) = (self.rule.to_string(), tally.unsettled.count);
            return Err(AnalysisError::Explodes { rule, unsettled, tried: probes });
        }
        tally.add(self.share_out(probes..share, &mut kitchens, control)?);
        Ok(Report {
            rule: self.rule.to_string(),
            seed: self.seed.into(),
            total: self.total,
            shards: vec![self.shard.index],
            shard_count: self.shard.count,
            tally,
        })
    }

    /// Searches these of the shard's soups, while the calling thread reports progress.
    fn share_out(
        &self,
        turns: Range<u64>,
        kitchens: &mut [Kitchen],
        control: &mut Control,
    ) -> Result<Tally, AnalysisError> {
        let (next, interrupt) = (&AtomicU64::new(turns.start), control.interrupt);
        let give_up = || next.store(turns.end, Ordering::Relaxed);
        thread::scope(|scope| {
            let (sender, results) = channel();
            for kitchen in kitchens {
                let sender = sender.clone();
                let work = move || sender.send(self.work(kitchen, next, turns.end, interrupt));
                thread::Builder::new().spawn_scoped(scope, work).map_err(|error| {
                    give_up();
                    AnalysisError::NoThread(error.to_string())
                })?;
            }
            drop(sender);
            let mut tally = Tally::default();
            loop {
                match results.recv_timeout(REPORT_INTERVAL) {
                    Ok(part) => tally.add(part.inspect_err(|_| give_up())?),
                    Err(RecvTimeoutError::Timeout) => {
                        (control.progress)(next.load(Ordering::Relaxed).min(turns.end))
                    }
                    Err(RecvTimeoutError::Disconnected) => return Ok(tally),
                }
            }
        })
    }

    fn work(
        &self,
        kitchen: &mut Kitchen,
        next: &AtomicU64,
        end: u64,
        interrupt: &Interrupt,
    ) -> Result<Tally, AnalysisError> {
        let mut tally = Tally::default();
        loop {
            let turn = next.fetch_add(1, Ordering::Relaxed);
            if turn >= end {
                return Ok(tally);
            }
            let index = turn * self.shard.count + self.shard.index;
            let objects = {
                let mut cooking = pin!(kitchen.cook(self.seed, index));
                loop {
                    if interrupt.is_raised() {
                        return Ok(tally);
                    } else if let Some(objects) = resume(cooking.as_mut()) {
                        break objects?;
                    }
                }
            };
            let apgcodes =
                objects.as_ref().map(|all| all.iter().map(|one| one.apgcode(kitchen.stepper())));
            tally.record(index, apgcodes);
        }
    }
}
