//! The ways in which a command ends badly, and the exit status of each.

use std::io;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};

use super::stderr::complain;
use crate::script::ScriptError;

pub const INTERRUPTED: u8 = 130;

pub type CommandResult<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A bad file or value, a limit or a failed script. Any error converts to this.
    Error(String),
    /// An unknown, missing or conflicting option.
    Usage(String),
    Interrupted,
    /// A status with nothing more to say, such as one that a script gave to `exit`.
    Exit(u8),
    /// Whoever was reading the output has had enough, as `head` does.
    ClosedPipe,
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        match (&error as &dyn std::error::Error).downcast_ref::<ScriptError>() {
            Some(ScriptError { is_interruption: true, .. }) => Failure::Interrupted,
            _ => Failure::Error(error.to_string()),
        }
    }
}

impl Failure {
    pub fn of_arguments(error: &clap::Error) -> Self {
        let value = error.get(ContextKind::InvalidValue).map(ToString::to_string);
        let text = error.to_string().trim_start_matches("error: ").trim_end().into();
        match error.kind() {
            ErrorKind::ValueValidation | ErrorKind::InvalidUtf8 => Failure::Error(text),
            // An empty one is how clap tells of a value that is missing.
            ErrorKind::InvalidValue if value.is_some_and(|value| !value.is_empty()) => {
                Failure::Error(text)
            }
            _ => Failure::Usage(text),
        }
    }

    /// The failure of a command that panicked. The panic is reported separately.
    pub fn unfinished() -> Self {
        Failure::Error("the command did not finish".into())
    }

    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Error(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Failure::Error(message) => (message, 1),
            Failure::Usage(message) => (message, 2),
            Failure::Interrupted => ("interrupted".into(), INTERRUPTED),
            Failure::Exit(status) => return status.into(),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        complain(&message);
        status.into()
    }
}
