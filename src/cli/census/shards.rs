//! Reads the results of a search's shards, and adds them up.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Deserializer, Value};

use crate::analysis::soup::{SoupReport, merge};
use crate::cli::destination::is_standard_stream;
use crate::cli::failure::{CommandResult, Failure};
use crate::cli::stderr::complain;
use crate::pattern::FileError;
use crate::sys::{decode, read_file_limited, read_limited};

const MAX_BYTES: u64 = 256 << 20;
/// A warning names no more missing shards than this.
const MAX_NAMED: usize = 1000;
const ADVICE: &str = "--merge takes what `foxlife census --soups N --json` prints";

/// Merges the shard results in these files, and warns of missing or interrupted shards.
pub fn merge_files(paths: &[PathBuf]) -> CommandResult<SoupReport> {
    let mut reports = Vec::new();
    for path in paths {
        reports.extend(read(path)?);
    }
    for (name, report) in reports.iter().filter(|(_, one)| one.tally.soups < one.share()) {
        let (shard, soups, share) = (report.shard(), report.tally.soups, report.share());
        complain(&format!(
            "warning: {name}: shard {shard} was interrupted after {soups} of its {share} soups"
        ));
    }
    let merged = merge(reports)?;
    let mut missing = merged.missing();
    let named: Vec<String> = missing.by_ref().take(MAX_NAMED).collect();
    match (named.join(", "), named.len(), missing.count()) {
        (_, 0, _) => {}
        (name, 1, _) => complain(&format!("warning: shard {name} is missing")),
        (names, _, 0) => complain(&format!("warning: shards {names} are missing")),
        (names, _, more) => {
            complain(&format!("warning: shards {names} and {more} more are missing"))
        }
    }
    Ok(merged)
}

/// Each result in a file, with a name for messages. GNU parallel prints many, one after another.
fn read(path: &Path) -> CommandResult<Vec<(String, SoupReport)>> {
    let (name, bytes) = match is_standard_stream(path) {
        true => ("standard input".into(), read_limited(io::stdin().lock(), MAX_BYTES)),
        false => (path.display().to_string(), read_file_limited(path, MAX_BYTES)),
    };
    let bytes = bytes.map_err(|error| FileError::io(path, "read", &error))?;
    let text = decode(&bytes);
    let values: Result<Vec<Value>, _> = Deserializer::from_str(&text).into_iter().collect();
    let values = values.map_err(|error| {
        let cause = if error.is_eof() { "it is cut short" } else { "it is not JSON" };
        Failure::Error(format!("{name}:{}:{}: {cause}; {ADVICE}", error.line(), error.column()))
    })?;
    if values.is_empty() {
        return Err(Failure::Error(format!("{name}: it is empty; run that shard again")));
    }
    let mut reports = Vec::new();
    for (number, value) in (1..).zip(&values) {
        let name =
            if values.len() > 1 { format!("{name} (result {number})") } else { name.clone() };
        match SoupReport::from_json(value) {
            Ok(report) => reports.push((name, report)),
            Err(cause) => return Err(Failure::Error(format!("{name}: {cause}; {ADVICE}"))),
        }
    }
    Ok(reports)
}
