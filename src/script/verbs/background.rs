//! Lets a verb run a search in the background, and hands what it finds to the script's closures.
//!
//! A verb reads and checks its arguments, so that a mistake is an error at once, and then calls
//! [`start`] with work that owns all it needs:
//!
//! ```text
//! let listeners = JobListeners { on_done, on_progress };
//! background::start(context, "Counting", listeners, move |task, interim| {
//!     while task.report(|| Progress::new("Counting", fraction)).is_ok() {   // the status line
//!         interim.post(|| json!(so_far));                                   // for on_progress
//!     }
//!     Ok::<_, CountError>(json!(so_far))                                    // for on_done
//! })
//! ```
//!
//! Esc and `stopSearch` raise the task's interrupt, and the work should then return what it has.
//! An error is shown to the user in place of a call to `on_done`. The closures run on the
//! document's own thread between the user's commands, each call as one step for undo. Without a
//! screen, `start` does the work itself, and calls only `on_done`.

use std::fmt::Display;

use serde_json::Value;

use super::context::Context;
pub use super::context::JobListeners;
use super::registry::Verbs;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::{ScriptResult, until_exit};
use crate::script::embedding::json::from_json;
use crate::sys::Task;
use crate::workspace::{BackgroundJob, InterimResults, JobNews};

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "isSearching()",
        "Whether a search is running in this game's background.",
        |context: &Context| Ok(context.background.borrow().is_some()),
    );
    verbs.add(
        "stopSearch()",
        "Asks that search to stop, as Esc does. Its closure then gets what it has.",
        |context: &Context| {
            context.document().handle.job.stop();
            Ok(())
        },
    );
}

/// Starts work in the background. The status line shows `label` until the work reports.
pub fn start<E: Display>(
    context: &Context,
    label: &str,
    listeners: JobListeners,
    work: impl FnOnce(&Task, &InterimResults) -> Result<Value, E> + Send + 'static,
) -> ScriptResult {
    drop(context.game()?);
    for listener in listeners.on_progress.iter().chain([&listeners.on_done]) {
        if listener.arity().is_some_and(|arity| arity != 1) {
            return Err("a search's closure takes one value, as in |result| print(result)".into());
        }
    }
    let work = |task: &Task, interim: &InterimResults| {
        work(task, interim).map_err(|error| error.to_string())
    };
    if context.host().screen().is_none() {
        let result = context.analyze(|_, task| work(task, &InterimResults::default()))?;
        return listeners.on_done.call(&context.interpreter, &mut [from_json(result)]).map(drop);
    }
    if context.background.borrow().is_some() {
        return Err("this game is already searching; Esc or stopSearch() stops that search".into());
    }
    let job = BackgroundJob::start(&context.document().handle.job, label, work)?;
    context.background.replace(Some((job, listeners)));
    Ok(())
}

/// A call that a job's closure is owed, or the job's error.
pub struct JobCall(Result<(Callback, Value), String>);

/// Asks the job for news. The outer `None` means none, and the inner one that no closure is due.
pub fn poll(context: &Context) -> Option<Option<JobCall>> {
    let background = &mut *context.background.borrow_mut();
    let (job, listeners) = background.as_mut()?;
    Some(match job.poll()? {
        JobNews::Working(value) => listeners.on_progress.clone().zip(value).map(Ok).map(JobCall),
        JobNews::Ended(result) => {
            background.take().map(|(_, it)| JobCall(result.map(|value| (it.on_done, value))))
        }
    })
}

impl JobCall {
    pub(in crate::script) fn make(self, context: &Context) -> ScriptResult {
        let (closure, value) = self.0?;
        let called = closure.call_as_command(&context.interpreter, &mut [from_json(value)]);
        until_exit(called).map(drop).inspect_err(|_| {
            // A closure that has failed would fail again several times a second.
            if let Some((_, listeners)) = &mut *context.background.borrow_mut() {
                listeners.on_progress = None;
            }
        })
    }
}
