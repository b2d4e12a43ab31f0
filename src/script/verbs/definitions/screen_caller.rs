//! Calls the closures that decide how the screen looks, such as a label or a tick.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use rhai::Dynamic;

use crate::script::embedding::callback::{Callback, CallbackId};
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::script::embedding::interpreter::Interpreter;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::watchdog::Stop;

/// Far more than a label or a tick needs, and over in well under a second.
const MAX_STEPS: u64 = 2_000_000;
/// For a closure that spends its time in verbs such as `sleep`, and so takes few steps.
const MAX_TIME: Duration = Duration::from_secs(3);

/// The closures that are not called until the scripts are reloaded, each with the message that
/// says why.
pub type DroppedClosures = Rc<RefCell<HashMap<CallbackId, String>>>;

/// Calls closures that the user has not asked for, so within tight limits.
pub struct ScreenCaller<'a> {
    pub interpreter: &'a Interpreter,
    pub dropped: DroppedClosures,
}

impl ScreenCaller<'_> {
    /// Calls a closure with no arguments. One that meets a limit would freeze the screen, so it
    /// fails at once from then on. `role` and `label` name it in that error.
    pub fn call(&self, closure: &Callback, role: &str, label: &str) -> ScriptResult<Dynamic> {
        self.call_with(closure, &mut [], role, label)
    }

    /// The same, with arguments.
    pub fn call_with(
        &self,
        closure: &Callback,
        arguments: &mut [Dynamic],
        role: &str,
        label: &str,
    ) -> ScriptResult<Dynamic> {
        if let Some(message) = self.dropped.borrow().get(&closure.id()) {
            return Err(closure.error(message.clone()));
        }
        // A bundled closure ends, though on a huge game it may take its time.
        let time = (!closure.is_bundled()).then_some(MAX_TIME);
        let Interpreter { watchdog, phase, .. } = self.interpreter;
        let call =
            || phase.during(Phase::DescribingScreen, || closure.call(self.interpreter, arguments));
        let result = watchdog.within_time(time, || watchdog.within_own_steps(MAX_STEPS, call));
        let is_too_deep = result.as_ref().is_err_and(Exception::is_stop);
        match watchdog.take_stop().or(is_too_deep.then_some(Stop::TooDeep)) {
            Some(Stop::Interrupted(_)) => self.interpreter.check_interrupt().and(result),
            Some(stop) => Err(self.give_up(closure, role, label, &stop.to_string())),
            None => result,
        }
    }

    /// Makes the closure fail until the scripts are reloaded, and gives the error.
    pub fn give_up(&self, closure: &Callback, role: &str, label: &str, cause: &str) -> Exception {
        let message = format!("the closure of the {role} \"{label}\" was dropped: {cause}");
        self.dropped.borrow_mut().insert(closure.id(), message.clone());
        closure.error(message)
    }
}
