//! Errors and warnings on standard error.

use std::io::{self, Write};

use crate::sys::visible;

/// Prints a line on standard error with its control characters escaped. Failure is ignored, since
/// there is nowhere left to report it.
pub fn complain(text: &str) {
    let _ = writeln!(io::stderr(), "{}", visible_lines(text));
}

/// `text` with every control character but the line feed escaped.
pub fn visible_lines(text: &str) -> String {
    text.split('\n').map(visible).collect::<Vec<_>>().join("\n")
}
