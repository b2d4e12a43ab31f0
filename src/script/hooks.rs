//! Advances the game, stopping wherever an `onGeneration` hook is due.

use std::rc::Rc;

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::embedding::callback::Callback;
use super::embedding::error::{ScriptError, ScriptResult};
use super::embedding::values::IntoScript;
use super::runtime::{Phase, Runtime};
use crate::engine::Slice;
use crate::pattern::Count;

pub struct Hook {
    /// It fires at each generation that is a multiple of this, which is not 0.
    pub every: Count,
    pub callback: Callback,
    /// Whether it takes the generation.
    pub has_parameter: bool,
    pub is_from_startup: bool,
}

/// How many hooks are in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookCount {
    pub on_generation: u64,
    pub on_click: u64,
    /// Those of either kind that the next start will not bring back.
    pub temporary: u64,
}

impl Runtime {
    pub fn hook_count(&self) -> HookCount {
        let definitions = self.definitions();
        let (hooks, click_hooks) = (&definitions.hooks, &definitions.screen.click_hooks);
        let temporary = hooks.iter().filter(|hook| !hook.is_from_startup).count()
            + click_hooks.iter().filter(|hook| !hook.is_from_startup).count();
        HookCount {
            on_generation: hooks.len() as u64,
            on_click: click_hooks.len() as u64,
            temporary: temporary as u64,
        }
    }

    /// Removes the hooks of one game. Those from the scripts of every start belong to all games.
    pub(super) fn end_hooks(&self) {
        let mut definitions = self.definitions();
        definitions.hooks.retain(|hook| hook.is_from_startup);
        definitions.screen.click_hooks.retain(|hook| hook.is_from_startup);
    }

    /// Advances by up to `generations` within one slice, and says by how many, which may be 0.
    /// It returns as soon as hooks have fired, so that one can stop the run where it is. A hook
    /// that fails is removed.
    pub fn advance(&self, generations: &Count, slice: &Slice) -> Result<Count, ScriptError> {
        let has_hooks = !self.definitions().hooks.is_empty();
        match has_hooks {
            true => self.enter(|| self.advance_slice(generations, slice)),
            false => {
                self.advance_slice(generations, slice).map_err(|fault| self.explain(&fault, None))
            }
        }
    }

    /// Advances by all of `generations`, firing hooks and telling the host of its progress.
    pub fn advance_fully(&self, generations: &Count) -> Result<(), ScriptError> {
        self.enter(|| self.generate(generations))
    }

    pub(super) fn generate(&self, generations: &Count) -> ScriptResult {
        let mut left = generations.clone();
        let mut slices = 0u64;
        while left != Count::ZERO {
            if slices > 0 && self.is_pulse_due() {
                self.report("Generating", Some(1.0 - ratio(&left, generations)))?;
            }
            self.check_interrupt()?;
            left -= self.advance_slice(
                &left,
                &Slice::new(Slice::USUAL, &crate::sys::Task::new(self.interrupt())),
            )?;
            slices += 1;
        }
        self.game()?.end_run();
        self.pulse();
        Ok(())
    }

    pub(super) fn advance_slice(&self, generations: &Count, slice: &Slice) -> ScriptResult<Count> {
        if self.phase() == Phase::InHook {
            return Err("a hook cannot call generate, since that would fire the hook again".into());
        }
        self.require_rule()?;
        let hooks = self.definitions().hooks.clone();
        let mut game = self.game()?;
        let until_hook =
            hooks.iter().map(|hook| &hook.every - game.generation() % &hook.every).min();
        let until_observed = self.host().observe(&mut game, generations);
        let leg = until_hook.iter().chain(&until_observed).fold(generations, Ord::min);
        let done = game.advance(leg, slice)?;
        if until_hook.is_some_and(|until| until == done) {
            let generation = game.generation().clone();
            drop(game);
            for hook in hooks.iter().filter(|hook| generation.is_multiple_of(&hook.every)) {
                self.fire(hook, &generation)?;
            }
        }
        Ok(done)
    }

    fn fire(&self, hook: &Rc<Hook>, generation: &Count) -> ScriptResult {
        let arguments = &mut [generation.clone().into_script()][..usize::from(hook.has_parameter)];
        let result = self.during(Phase::InHook, || hook.callback.call(self, arguments));
        if result.is_err() && !self.interrupt().is_raised() {
            self.definitions().hooks.retain(|other| !Rc::ptr_eq(other, hook));
        }
        result.map(drop)
    }
}

/// `part` over `whole`, even where either is too large for a float.
pub fn ratio(part: &Count, whole: &Count) -> f64 {
    let excess = whole.bits().saturating_sub(64);
    let reduced = |count: &Count| (count >> excess).to_f64().unwrap_or(1.0);
    reduced(part) / reduced(whole)
}
