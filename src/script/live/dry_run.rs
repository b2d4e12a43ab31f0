//! Learns what rule a script now defines, without letting it touch the user's game.
//!
//! The script runs on a thread of its own, with an empty game, no screen and no way to write a
//! file, and only until it has defined the rule. The user's game runs on meanwhile.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use crate::engine::Resources;
use crate::pattern::Board;
use crate::rule::{Origin, Rule};
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::sources::Source;
use crate::script::silent::silent_runtime;
use crate::script::verbs::context::Context;
use crate::script::verbs::definitions::rule_files::DefinedRules;
use crate::sys::{Interrupt, STACK_BYTES, discard_writes_of_this_thread};
use crate::workspace::DocumentHandle;

const MAX_TIME: Duration = Duration::from_secs(30);

/// The rule if the script gives one, and what the compiler has warned of.
pub type DryRunResult = Result<(Option<Rule>, Vec<String>), ScriptError>;

/// A script that is running. Dropping this stops it.
pub struct DryRun {
    pub path: PathBuf,
    interrupt: Interrupt,
    result: Receiver<DryRunResult>,
}

impl DryRun {
    /// Starts the script at `path`, which defined the rule `name`, on an empty board like `board`.
    pub fn start(context: &Context, path: PathBuf, name: String, board: Board) -> io::Result<Self> {
        let (interrupt, (reply, result)) = (Interrupt::default(), channel());
        let handle = DocumentHandle::new(context.folders().clone(), interrupt.clone());
        let resources = Resources { threads: 1, ..context.document().resources };
        let script = path.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            discard_writes_of_this_thread();
            let Some((runtime, host)) = silent_runtime(handle, board, resources) else { return };
            let context = runtime.loaded();
            host.warnings.take();
            let rule = context.interpreter.enter(|| find_rule(context, script, name));
            drop(reply.send(rule.map(|rule| (rule, host.warnings.take()))));
        })?;
        Ok(Self { path, interrupt, result })
    }

    /// `None` while the script runs.
    pub fn result(&self) -> Option<DryRunResult> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => None,
            received => Some(received.unwrap_or(Ok((None, Vec::new())))),
        }
    }
}

impl Drop for DryRun {
    fn drop(&mut self) {
        self.interrupt.raise();
    }
}

/// The rule of this name; or else the script's only rule, which has been renamed; or else the one
/// that it chooses.
fn find_rule(context: &Context, path: PathBuf, name: String) -> ScriptResult<Option<Rule>> {
    let interpreter = &context.interpreter;
    let run = || interpreter.run(Source::read_by_file_name(&path)?);
    let (result, defined) = DefinedRules::during(&context.rule_files, Some(&name), || {
        interpreter.watchdog.within_time(Some(MAX_TIME), run)
    });
    if let Some(rule) = defined.named(&name).or(defined.only().filter(|_| result.is_ok())) {
        return Ok(Some(rule));
    }
    result?;
    let chosen = context.rule()?;
    let is_chosen = !context.document().chosen_rule.borrow().is_empty();
    Ok(is_chosen.then(|| match chosen.origin() {
        Origin::Script { .. } => chosen,
        _ => chosen.with_origin(Origin::Script { name, files: vec![path] }),
    }))
}
