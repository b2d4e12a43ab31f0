//! Runs a command, and measures its time and its peak memory.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::{ResUse, Wait4};

use crate::Result;

pub struct Finished {
    pub seconds: f64,
    /// In the program and in the system on its behalf, on all its threads.
    pub processor_seconds: f64,
    /// In bytes. It is never below this program's own, so keep large data out of this one.
    pub memory: Option<f64>,
    pub output: String,
}

pub fn run(mut command: Command) -> Result<Finished> {
    let mut errors = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| format!("{command:?}: {error}"))?;
    let mut output = String::new();
    child.stdout.take().ok_or("no pipe")?.read_to_string(&mut output)?;
    let ResUse { status, rusage } = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    if !status.success() {
        errors.rewind()?;
        errors.read_to_string(&mut output)?;
        return Err(format!("{command:?} failed:\n{output}").into());
    }
    let processor_seconds = (rusage.utime + rusage.stime).as_secs_f64();
    Ok(Finished { seconds, processor_seconds, memory: Some(rusage.maxrss as f64), output })
}
