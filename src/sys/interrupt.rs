//! The flag by which Esc or Ctrl+C reaches work on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::signals::{Signal, set_flag_on};

/// A request to stop. Clones share one flag, which stays raised until it is lowered.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn lower(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// From now on, Ctrl+C raises the flag and does not end the process.
    pub fn raise_on_ctrl_c(&self) -> std::io::Result<()> {
        set_flag_on(Signal::Interrupt, Arc::clone(&self.0))
    }

    /// The same for the signal that `kill` sends, or on Windows for the closing of the console.
    pub fn raise_on_termination(&self) -> std::io::Result<()> {
        set_flag_on(Signal::Terminate, Arc::clone(&self.0))
    }
}
