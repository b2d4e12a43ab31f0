//! One call on the debugger's stack, with a copy of its variables, and expressions evaluated there.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    Array, Blob, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnPtr, ImmutableString,
    Map, Module, Position, Scope, StmtBlock,
};

use crate::script::embedding::exception::RhaiResult;
use crate::script::embedding::names::CLOSURE_PREFIX;
use crate::script::embedding::nesting::shared_address;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::saved_variables::SavedVariables;
use crate::script::embedding::steps::StepId;
use crate::script::embedding::unit::Unit;

/// So many bytes of a string or a blob count as one value.
const BYTES_PER_VALUE: usize = 16;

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
    /// The names of those of which only the start was copied.
    pub shortened: Vec<String>,
    /// How many values were copied, counting the items of arrays and maps.
    pub size: usize,
    imports: Vec<(ImmutableString, Rc<Module>)>,
}

impl Variables {
    /// It copies about `limit` values of each variable at most.
    pub fn of(context: &EvalContext, limit: usize) -> Self {
        let mut all = Self::default();
        // This gives the latest first, which hides any earlier one of its name.
        let named = context.scope().iter_raw().map(|(name, _, value)| (name, value));
        for (name, value) in named.chain(context.this_ptr().map(|this| ("this", this))) {
            if all.values.iter().all(|(later, _)| later != name) {
                let mut room = limit;
                all.values.push((name.into(), copy_within(value, &mut room)));
                all.shortened.extend((room == 0).then(|| name.into()));
                all.size += limit - room;
            }
        }
        all.values.reverse();
        let imports = context.global_runtime_state().scan_imports_raw();
        Self { imports: imports.map(|(name, it)| (name.clone(), it.clone())).collect(), ..all }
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
            if self.variables.shortened.contains(name) {
                continue;
            }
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
            .map_err(|error| self.blame_shortening(error))
    }

    /// Says why a variable is missing, if that is because it was shortened.
    fn blame_shortening(&self, error: Box<EvalAltResult>) -> Box<EvalAltResult> {
        let name = match error.unwrap_inner() {
            EvalAltResult::ErrorVariableNotFound(name, _) => name.as_str(),
            EvalAltResult::ErrorUnboundThis(_) => "this",
            _ => return error,
        };
        match self.variables.shortened.iter().any(|own| own == name) {
            true => format!("{name} was too large to keep; stop at this line to watch it").into(),
            false => error,
        }
    }

    /// Saves the captured variables that code here can reach through constants and imports.
    pub fn save_variables(&self) -> SavedVariables {
        let mut saved = SavedVariables::unlimited();
        self.unit.save_variables(&mut saved);
        self.variables.imports.iter().for_each(|(_, module)| saved.add_module(module));
        saved
    }
}

/// Copies as much of a value as there is room for. The copy is whole if any room is left.
fn copy_within(value: &Dynamic, room: &mut usize) -> Dynamic {
    *room = room.saturating_sub(1);
    let mut item = |item: &Dynamic| {
        (*room > 0).then(|| if item.is_shared() { item.clone() } else { copy_within(item, room) })
    };
    if let Some(items) = value.read_lock::<Array>() {
        return Dynamic::from_array(items.iter().map_while(item).collect());
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map_while(|(key, value)| Some((key.clone(), item(value)?)));
        return Dynamic::from_map(entries.collect());
    }
    let mut bytes_kept = |length: usize| {
        let most = room.saturating_mul(BYTES_PER_VALUE);
        *room = room.saturating_sub(length / BYTES_PER_VALUE);
        length.min(most)
    };
    if let Some(text) = value.read_lock::<ImmutableString>() {
        text[..text.floor_char_boundary(bytes_kept(text.len()))].into()
    } else if let Some(blob) = value.read_lock::<Blob>() {
        Dynamic::from_blob(blob[..bytes_kept(blob.len())].to_vec())
    } else {
        value.flatten_clone()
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
