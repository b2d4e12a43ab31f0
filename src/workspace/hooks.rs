//! The closures that a document calls when its game advances or a cell is clicked.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use num_integer::Integer;

use super::error::{DocumentError, ScriptFailure};
use crate::pattern::{Count, Point};
use crate::sys::{Interrupt, with_value};

type Closure<Argument, Answer> = Box<dyn Fn(Argument) -> Result<Answer, ScriptFailure>>;

pub struct Hook {
    pub action: HookAction,
    /// Whether a script of every start added it. Such a hook belongs to all games, not to one.
    pub is_from_startup: bool,
}

pub enum HookAction {
    /// Takes each generation that is a multiple of `every`, which is not 0.
    OnGeneration { every: Count, run: Closure<Count, ()> },
    /// Takes a cell, and returns whether it has dealt with the click.
    OnClick(Closure<Point, bool>),
}

/// How many hooks are in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookCount {
    pub on_generation: u64,
    pub on_click: u64,
    /// Those of either kind that the next start will not bring back.
    pub temporary: u64,
}

/// A document's hooks, in the order in which they were added. A hook may add and remove others.
#[derive(Default)]
pub struct Hooks {
    all: RefCell<Vec<Rc<Hook>>>,
    is_firing: Cell<bool>,
    /// Whether the hook that is firing is stopped in the debugger.
    is_suspended: Cell<bool>,
}

/// The hooks that were in place at some moment.
pub struct SavedHooks(Vec<Rc<Hook>>);

impl Hooks {
    pub fn save(&self) -> SavedHooks {
        SavedHooks(self.all.borrow().clone())
    }

    pub fn restore(&self, saved: SavedHooks) {
        self.all.replace(saved.0);
    }

    pub fn add(&self, hook: Hook) {
        self.all.borrow_mut().push(Rc::new(hook));
    }

    pub fn clear(&self) {
        self.all.take();
    }

    /// Removes the hooks of one game, and keeps those from the scripts of every start.
    pub fn clear_temporary(&self) {
        self.all.borrow_mut().retain(|hook| hook.is_from_startup);
    }

    /// Replaces the hooks from the scripts of every start with those that `reload` adds, unless
    /// it fails.
    pub fn reload<E>(&self, reload: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let old = self.all.take();
        let result = reload();
        let all = &mut *self.all.borrow_mut();
        match result {
            Ok(()) => all.extend(old.into_iter().filter(|hook| !hook.is_from_startup)),
            Err(_) => *all = old,
        }
        result
    }

    pub fn count(&self) -> HookCount {
        let mut count = HookCount::default();
        for hook in self.all.borrow().iter() {
            match hook.action {
                HookAction::OnGeneration { .. } => count.on_generation += 1,
                HookAction::OnClick(_) => count.on_click += 1,
            }
            count.temporary += u64::from(!hook.is_from_startup);
        }
        count
    }

    /// Offers a click to the hooks, the latest first. Returns whether one has dealt with it.
    pub fn click(&self, cell: Point) -> Result<bool, ScriptFailure> {
        let hooks = self.all.borrow().clone();
        for hook in hooks.iter().rev() {
            if let HookAction::OnClick(run) = &hook.action
                && run(cell)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Does work under a hook's limit: the game refuses to advance meanwhile.
    pub fn as_hook<T>(&self, work: impl FnOnce() -> T) -> T {
        with_value(&self.is_firing, true, work)
    }

    /// Serves the user while a script, which may be a hook, is stopped in the debugger.
    pub fn while_suspended<T>(&self, serve: impl FnOnce() -> T) -> T {
        with_value(&self.is_suspended, self.is_firing(), serve)
    }

    /// Whether a generation's hook is running, or other work under [`Hooks::as_hook`].
    pub fn is_firing(&self) -> bool {
        self.is_firing.get()
    }

    /// Fails unless the game may advance. `in_hook` is what a hook that tries it is told.
    pub(super) fn check_idle(&self, in_hook: DocumentError) -> Result<(), DocumentError> {
        match self.is_firing() {
            true if self.is_suspended.get() => Err(DocumentError::HookSuspended),
            true => Err(in_hook),
            false => Ok(()),
        }
    }

    /// How many generations after this one the next hook is due, if there is any.
    pub(super) fn next_due(&self, generation: &Count) -> Option<Count> {
        let wait = |hook: &Rc<Hook>| match &hook.action {
            HookAction::OnGeneration { every, .. } => Some(every - generation % every),
            HookAction::OnClick(_) => None,
        };
        self.all.borrow().iter().filter_map(wait).min()
    }

    /// Runs the hooks that are due at a generation. One that fails is removed, unless it was
    /// only interrupted.
    pub(super) fn fire(
        &self,
        generation: &Count,
        interrupt: &Interrupt,
    ) -> Result<(), ScriptFailure> {
        let hooks = self.all.borrow().clone();
        for hook in hooks {
            let HookAction::OnGeneration { every, run } = &hook.action else { continue };
            if !generation.is_multiple_of(every) {
                continue;
            }
            let result = self.as_hook(|| run(generation.clone()));
            if result.is_err() && !interrupt.is_raised() {
                self.all.borrow_mut().retain(|other| !Rc::ptr_eq(other, &hook));
            }
            result?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::*;

    #[test]
    fn a_panic_in_a_hook_does_not_leave_the_game_unable_to_advance() {
        let (hooks, every) = (Hooks::default(), Count::from(1u8));
        let run = Box::new(|_| resume_unwind(Box::new(())));
        hooks.add(Hook { action: HookAction::OnGeneration { every, run }, is_from_startup: false });
        let fire = || hooks.fire(&Count::ZERO, &Interrupt::default());
        assert!(catch_unwind(AssertUnwindSafe(fire)).is_err());
        assert!(!hooks.is_firing());
    }
}
