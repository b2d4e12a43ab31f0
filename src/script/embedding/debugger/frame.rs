//! One call on the debugger's stack, with a copy of its variables, and expressions evaluated there.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    Array, Caches, Dynamic, Engine, EvalContext, Expr, FnPtr, ImmutableString, Map, Module,
    Position, Scope, StmtBlock,
};

use crate::script::embedding::exception::RhaiResult;
use crate::script::embedding::names::CLOSURE_PREFIX;
use crate::script::embedding::nesting::shared_address;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::steps::StepId;
use crate::script::embedding::unit::Unit;

/// A script's top level, or a call of one of its functions.
#[derive(Clone)]
pub struct TracedFrame {
    pub unit: Rc<Unit>,
    /// The function's name. It is empty for the top level.
    pub function: ImmutableString,
    /// The length of Rhai's own call stack, which starts afresh in each script.
    pub depth: usize,
    /// The present line, and the node at which that step began.
    pub line: usize,
    pub step: StepId,
    /// An index expression that Rhai will report a second time, when it looks the item up.
    pub open_index: Option<StepId>,
    pub phase: Phase,
    /// As they were before the present statement, since Rhai drops them when that fails.
    pub variables: Rc<Variables>,
}

/// A copy of all that a statement can see.
#[derive(Default)]
pub struct Variables {
    /// In the order of their declaration, with `this` first.
    pub values: Vec<(String, Dynamic)>,
    imports: Vec<(ImmutableString, Rc<Module>)>,
}

impl Variables {
    pub fn of(context: &EvalContext) -> Self {
        let mut values: Vec<(String, Dynamic)> = Vec::new();
        // This gives the latest first, which hides any earlier one of its name.
        for (name, _, value) in context.scope().iter_raw() {
            if values.iter().all(|(later, _)| later != name) {
                values.push((name.into(), value.flatten_clone()));
            }
        }
        values.extend(context.this_ptr().map(|this| ("this".into(), this.flatten_clone())));
        values.reverse();
        let imports = context.global_runtime_state().scan_imports_raw();
        Self { values, imports: imports.map(|(name, it)| (name.clone(), it.clone())).collect() }
    }
}

impl TracedFrame {
    /// What the call stack calls it.
    pub fn name(&self) -> String {
        match self.function.as_str() {
            "" => "top level".into(),
            name if name.starts_with(CLOSURE_PREFIX) => "closure".into(),
            name => format!("{name}()"),
        }
    }

    /// Evaluates code on copies of the variables.
    pub fn evaluate(&self, engine: &Engine, code: &str) -> RhaiResult<Dynamic> {
        let ast = engine.compile(code)?;
        let (mut scope, mut this, mut copies) = (Scope::new(), None, HashMap::new());
        for (name, value) in &self.variables.values {
            let mut value = value.clone();
            unshare(&mut value, &mut copies);
            match name.as_str() {
                "this" => this = Some(value),
                _ => drop(scope.push_dynamic(name.as_str(), value)),
            }
        }
        let mut global = self.unit.environment.borrow().clone();
        global.lib.push(ast.shared_lib().clone());
        global.always_search_scope = true;
        // Rhai adds to the constants as it meets them.
        global.constants = global.constants.map(|shared| Rc::new((*shared).clone()));
        for (name, module) in &self.variables.imports {
            global.push_import(name.clone(), module.clone());
        }
        let statements = ast.statements().iter().cloned();
        let body = Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)));
        EvalContext::new(engine, &mut global, &mut Caches::new(), &mut scope, this.as_mut())
            .eval_expression_tree_raw(&(&body).into(), true)
            .map(Dynamic::flatten)
    }
}

/// Gives the closures within a value copies of the variables that they have captured. `copies` has
/// those made so far, by the address of the original.
fn unshare(value: &mut Dynamic, copies: &mut HashMap<usize, Dynamic>) {
    if value.is_shared() {
        // One that has no address is in the middle of a change, and Rhai lets nothing touch it.
        let Some(address) = shared_address(value) else { return };
        if let Some(copy) = copies.get(&address) {
            return *value = copy.clone();
        }
        let mut content = value.flatten_clone();
        *value = Dynamic::UNIT.into_shared();
        copies.insert(address, value.clone());
        unshare(&mut content, copies);
        value.write_lock::<Dynamic>().into_iter().for_each(|mut slot| *slot = content.take());
    } else if value.is_array() {
        let items = value.write_lock::<Array>();
        items.into_iter().for_each(|mut it| it.iter_mut().for_each(|it| unshare(it, copies)));
    } else if value.is_map() {
        let map = value.write_lock::<Map>();
        map.into_iter().for_each(|mut it| it.values_mut().for_each(|it| unshare(it, copies)));
    } else if let Some(mut function) = value.write_lock::<FnPtr>() {
        function.iter_curry_mut().for_each(|captured| unshare(captured, copies));
    }
}
