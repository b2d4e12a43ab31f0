//! Sets Rhai's limits and options.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use rhai::{Engine, GlobalRuntimeState, OptimizationLevel};

/// Enough for a flood fill of the classic board, one call for each cell.
const MAX_CALL_DEPTH: usize = 5000;
const MAX_EXPRESSION_DEPTH: usize = 500;

/// An engine that can parse any script, but knows no functions.
pub fn parser() -> Engine {
    configured(Engine::new_raw())
}

/// An engine with Rhai's own library.
pub fn standard_engine() -> Engine {
    configured(Engine::new())
}

fn configured(mut engine: Engine) -> Engine {
    engine.set_max_call_levels(MAX_CALL_DEPTH);
    engine.set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH);
    // Either shortcut would decide that `alive == 1` is false before our own `==` is asked.
    engine.set_fast_operators(false);
    // Once Rhai's cache of strings is full, it searches all of them to make room for each new one.
    engine.set_max_strings_interned(0);
    engine.set_optimization_level(OptimizationLevel::None);
    engine
}

/// Makes [`has_debugger`] true, since Rhai does not say.
pub fn mark_as_debugging(engine: &mut Engine) {
    engine.set_default_tag(true);
}

pub fn has_debugger(engine: &Engine) -> bool {
    !engine.default_tag().is_unit()
}

/// A copy of a script's environment for this engine. One with a debugger panics unless it has made
/// the environment itself.
pub fn environment_for(engine: &Engine, original: &GlobalRuntimeState) -> GlobalRuntimeState {
    if !has_debugger(engine) {
        return original.clone();
    }
    let mut copy = engine.new_global_runtime_state();
    for (name, module) in original.scan_imports_raw() {
        copy.push_import(name.clone(), module.clone());
    }
    copy.lib.clone_from(&original.lib);
    copy.source.clone_from(&original.source);
    copy.constants.clone_from(&original.constants);
    (copy.level, copy.scope_level) = (original.level, original.scope_level);
    copy.always_search_scope = original.always_search_scope;
    copy
}
