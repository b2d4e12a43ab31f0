//! The progress bar of a command that has no screen.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 10_000;

/// A progress bar on standard error, which shows only on a terminal and once the work is long.
#[derive(Default)]
pub struct Meter {
    began: Cell<Option<Instant>>,
    bar: RefCell<Option<ProgressBar>>,
}

impl Meter {
    /// Updates the bar, which is a spinner if there is no `fraction`.
    pub fn show(&self, task: &str, fraction: Option<f64>, detail: &str) {
        let began = *self.began.get().get_or_insert_with(Instant::now);
        self.began.set(Some(began));
        if began.elapsed() < DELAY {
            return;
        }
        let mut bar = self.bar.borrow_mut();
        let bar =
            bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS).with_elapsed(began.elapsed()));
        let template = match fraction {
            Some(_) => "{prefix} {bar:30} {percent}%  {elapsed}  {wide_msg}",
            None => "{prefix} {spinner} {elapsed}  {wide_msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.set_prefix(task.to_string());
        bar.set_position((fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(detail.to_string());
    }

    /// Removes the bar, and starts the delay again.
    pub fn clear(&self) {
        self.began.set(None);
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}
