//! Runs a command, and measures its time and its peak memory.

use std::io::{Read, Seek};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::Result;

pub struct Finished {
    pub seconds: f64,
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
    let (succeeded, memory) = wait(child)?;
    let seconds = start.elapsed().as_secs_f64();
    if !succeeded {
        errors.rewind()?;
        errors.read_to_string(&mut output)?;
        return Err(format!("{command:?} failed:\n{output}").into());
    }
    Ok(Finished { seconds, memory, output })
}

/// The standard library waits without telling what the child used.
#[cfg(unix)]
#[allow(unsafe_code)]
fn wait(child: Child) -> Result<(bool, Option<f64>)> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, and `wait4` writes only to the two places given.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage), usage)
    };
    if waited < 0 {
        return Err(std::io::Error::last_os_error().into());
    }
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok((status == 0, Some(usage.ru_maxrss as f64 * unit)))
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> Result<(bool, Option<f64>)> {
    Ok((child.wait()?.success(), None))
}
