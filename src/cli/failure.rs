//! The ways in which a command ends badly, and the exit status of each.

use std::io;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};

use super::output::complain;
use crate::script::ScriptError;

pub const INTERRUPTED: u8 = 130;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A bad file or value, a limit or a failed script. Any error converts to this.
    Error(String),
    /// An unknown, missing or conflicting option.
    Usage(String),
    Interrupted,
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
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        complain(&message);
        status.into()
    }
}

/// A panic is our fault, so it should not read like the user's.
pub fn explain_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let cause = panic.payload_as_str().unwrap_or("no cause was given");
        // Sorting panics on a script's inconsistent comparer, and Rhai turns that into an error.
        if cause.contains("total order") {
            return;
        }
        complain(&format!(
            "foxlife has a bug{place}: {cause}\nPlease report it, with what you did."
        ));
    }));
}
