//! Records each panic, since whether something will catch it is not known when it starts.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

use super::lock;

/// Panics beyond this many are not recorded, so that a loop that catches them takes no memory.
const MAX_PANICS: usize = 100;

/// Each panic's thread and message.
static PANICS: Mutex<Vec<(ThreadId, String)>> = Mutex::new(Vec::new());

/// From here on a panic prints nothing. [`take_panics`] gives its message.
pub fn record_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let cause = panic.payload_as_str().unwrap_or("no cause was given");
        // A panic is our fault, so it should not read like the user's.
        record(format!("foxlife has a bug{place}: {cause}\nPlease report it, with what you did."));
    }));
}

fn record(message: String) {
    let mut panics = lock(&PANICS);
    if panics.len() < MAX_PANICS {
        panics.push((thread::current().id(), message));
    }
}

/// Runs `work`. If that returns, any panic within it was caught, and is forgotten.
pub fn forgetting_caught_panics<T>(work: impl FnOnce() -> T) -> T {
    let own = thread::current().id();
    let mut earlier = lock(&PANICS).iter().filter(|(thread, _)| *thread == own).count();
    let result = work();
    lock(&PANICS).retain(|(thread, _)| {
        let is_kept = *thread != own || earlier > 0;
        earlier -= usize::from(*thread == own && is_kept);
        is_kept
    });
    result
}

/// The messages of the panics that have not been forgotten. It never waits.
pub fn take_panics() -> Vec<String> {
    let panics = PANICS.try_lock().map(|mut panics| std::mem::take(&mut *panics));
    panics.into_iter().flatten().map(|(_, message)| message).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_panics_within_work_that_returned_are_forgotten() {
        record("before".into());
        forgetting_caught_panics(|| {
            record("caught".into());
            thread::spawn(|| record("elsewhere".into())).join().unwrap();
        });
        let unwound = std::panic::catch_unwind(|| {
            forgetting_caught_panics(|| {
                record("uncaught".into());
                std::panic::resume_unwind(Box::new(()))
            })
        });
        assert!(unwound.is_err());
        let kept: Vec<_> = lock(&PANICS).drain(..).map(|(_, message)| message).collect();
        assert_eq!(kept, ["before", "elsewhere", "uncaught"]);
    }
}
