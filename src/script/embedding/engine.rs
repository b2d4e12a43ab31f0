//! Sets Rhai's limits and options.

use rhai::{Engine, OptimizationLevel};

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
    engine.set_optimization_level(OptimizationLevel::None);
    engine
}
