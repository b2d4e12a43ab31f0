//! What has lately happened to a game, for the Command window to echo.

use super::Action;
use crate::pattern::Count;

/// More than anyone reads. A script that sets a million cells is not echoed a million times.
const MAX_EVENTS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Did(Action),
    Generated(Count),
    WentTo(Count),
    Undid,
    Redid,
}

/// Stays empty until somebody first takes from it.
#[derive(Default)]
pub struct Journal(Option<Vec<Event>>);

impl Journal {
    pub fn note(&mut self, event: impl FnOnce() -> Event) {
        let Some(events) = self.0.as_mut().filter(|events| events.len() < MAX_EVENTS) else {
            return;
        };
        match (event(), events.last_mut()) {
            (Event::Generated(more), Some(Event::Generated(count))) => *count += more,
            (event, _) => events.push(event),
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        self.0.replace(Vec::new()).unwrap_or_default()
    }
}
