//! Runs each script in an environment of its own, and carries calls from one to another.
//!
//! Left to itself, Rhai confuses functions of the same name in different modules, cannot call a
//! closure outside the script that made it, and aborts on an import cycle. So no script ever sees
//! another's functions. It sees native trampolines, which swap in the other's functions, imports
//! and constants, and mark any error with the other's name. That takes Rhai's `internals`, here and
//! in `callback`, and is why its version is pinned.
//!
//! A closure carries only a name, by which its script is found. The name is a hash of its text and
//! position, so a script whose closure has another's name is parsed again after some blank lines.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;

use std::rc::Rc;

use rhai::{
    AST, ASTFlags, Array, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnAccess,
    FnPtr, FuncRegistration, GlobalRuntimeState, ImmutableString, Map, Module, NativeCallContext,
    ParseError, Position, RhaiFunc, Scope, Stmt, StmtBlock,
};

use super::error::{Fault, ScriptResult};
use super::imports::Importer;
use super::links::Identity;
use super::positions::PositionMap;
use super::sources::Source;
use crate::script::runtime::{Runtime, WeakRuntime};

type Raw<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// How Rhai's names for closures begin.
const CLOSURE_PREFIX: &str = "anon$";
/// In a bound function pointer, this comes between the function's name and its script's number.
const BINDING_MARK: &str = "__of_script_";
/// A function pointer that lies deeper in a value than this is not bound.
const MAX_BINDING_DEPTH: usize = 16;
/// After so many clashes of closures' names, the latest script takes the name.
const MAX_PARSES: usize = 100;

type Imported = Vec<(ImmutableString, Rc<Module>)>;

/// One compiled script.
pub struct Unit {
    pub source: Source,
    pub identity: Identity,
    pub positions: PositionMap,
    runtime: WeakRuntime,
    ast: AST,
    /// The numbers of parameters that each function or closure can take.
    arities: HashMap<String, Vec<usize>>,
    /// While it waits for a call into another script, the imports that it had at that call.
    waiting_imports: RefCell<Option<Imported>>,
    /// Its functions, and the imports and constants that its top level has made.
    environment: RefCell<GlobalRuntimeState>,
}

/// A function that a script defines.
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    /// Its `///` comment, on one line.
    pub description: String,
    pub is_public: bool,
}

impl Unit {
    /// With `earlier`, the script goes on from that one, and has its functions and imports.
    pub fn compile(
        runtime: &Runtime,
        engine: &Engine,
        source: Source,
        earlier: Option<&Unit>,
    ) -> ScriptResult<Rc<Self>> {
        let mut identity = match earlier {
            Some(earlier) => earlier.identity.clone(),
            None => runtime.definitions().links.identify(&source),
        };
        if earlier.is_some() {
            identity.blank_lines = 0;
        }
        let (mut parsed, mut positions) = parse(runtime, engine, &source, earlier, &identity);
        for _ in 1..MAX_PARSES {
            let clash = parsed.iter().flat_map(AST::iter_functions).find_map(|function| {
                runtime.definitions().links.avoid_clash(function.name, &identity)
            });
            let Some(blank_lines) = clash else { break };
            identity.blank_lines = blank_lines;
            (parsed, positions) = parse(runtime, engine, &source, earlier, &identity);
        }
        let before = earlier.map_or("", |earlier| &earlier.source.text);
        let source = Source { text: format!("{before}{}\n", source.text), ..source };
        let (ast, error) = match parsed {
            Ok(ast) => (ast, None),
            Err(error) => (AST::empty(), Some(error)),
        };
        let (mut ast, mut environment) = match earlier {
            Some(earlier) => (
                earlier.ast.clone_functions_only().merge(&ast),
                earlier.environment.borrow().clone(),
            ),
            None => (ast, engine.new_global_runtime_state()),
        };
        ast.set_source(&identity.key);
        environment.source = Some(identity.key.as_str().into());
        environment.lib = [ast.shared_lib().clone()].into_iter().collect();
        environment.constants.get_or_insert_default();
        let mut arities: HashMap<String, Vec<usize>> = HashMap::new();
        for function in ast.iter_functions() {
            arities.entry(function.name.into()).or_default().push(function.params.len());
        }
        let unit = Rc::new(Self {
            source,
            identity,
            positions,
            runtime: runtime.downgrade(),
            ast,
            arities,
            waiting_imports: None.into(),
            environment: environment.into(),
        });

        let links = &mut runtime.definitions().links;
        links.add(&unit);
        if earlier.is_none() {
            links.remember(&unit.identity);
        }
        for closure in unit.arities.keys().filter(|name| name.starts_with(CLOSURE_PREFIX)) {
            links.set_owner(closure, &unit);
        }
        error.map_or(Ok(unit.clone()), |error| Err(Fault(blame(&unit.identity.key, error.into()))))
    }

    /// The numbers of arguments that the function or closure which a pointer names can take.
    pub fn arities(&self, pointer: &str) -> &[usize] {
        self.arities.get(unbound_name(pointer)).map_or(&[], Vec::as_slice)
    }

    /// Renames each `Fn("name")` in a value that leaves this script, if it names one of this
    /// script's functions, so that it still means that function elsewhere.
    fn bind_pointers(self: &Rc<Self>, runtime: &Runtime, value: &mut Dynamic, depth: usize) {
        if value.is_shared() || depth > MAX_BINDING_DEPTH {
            return;
        }
        let mut bind = |inner: &mut Dynamic| self.bind_pointers(runtime, inner, depth + 1);
        if let Some(mut items) = value.write_lock::<Array>() {
            return items.iter_mut().for_each(bind);
        }
        if let Some(mut map) = value.write_lock::<Map>() {
            return map.values_mut().for_each(bind);
        }
        let Some(mut pointer) = value.write_lock::<FnPtr>() else { return };
        pointer.iter_curry_mut().for_each(&mut bind);
        let name = pointer.fn_name();
        if !pointer.is_anonymous()
            && self.arities.contains_key(name)
            && let Ok(mut bound) =
                FnPtr::new(format!("{name}{BINDING_MARK}{}", self.identity.serial))
        {
            runtime.definitions().links.set_owner(bound.fn_name(), self);
            bound.set_curry(pointer.iter_curry().cloned());
            *pointer = bound;
        }
    }

    /// Runs the top level, and gives the value of its last statement.
    pub fn run(&self, engine: &Engine, scope: &mut Scope) -> ScriptResult<Dynamic> {
        let statements = self.ast.statements().iter().cloned();
        let body = Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)));
        let mut global = self.environment.borrow().clone();
        let result = EvalContext::new(engine, &mut global, &mut Caches::new(), scope, None)
            .eval_expression_tree_raw(&(&body).into(), false);
        // Rhai offers a constant as `global::NAME` only if there are functions by then, but the
        // Command window may be given its first one later.
        let constants = scope.iter_raw().filter(|(_, is_constant, _)| *is_constant);
        let constants =
            constants.filter_map(|(name, ..)| Some((name.into(), scope.get(name)?.clone())));
        global.constants.get_or_insert_default().borrow_mut().extend(constants);
        self.environment.replace(global);
        result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            _ => Err(Fault(blame(&self.identity.key, error))),
        })
    }

    pub fn functions(&self) -> impl Iterator<Item = Function> {
        let named = self.ast.iter_functions().filter(|f| !f.name.starts_with(CLOSURE_PREFIX));
        named.map(|function| {
            let lines = function.comments.iter().flat_map(|comment| comment.lines());
            let lines: Vec<_> =
                lines.map(|line| line.trim().trim_matches(['/', '*']).trim()).collect();
            Function {
                name: function.name.into(),
                parameters: function.params.iter().map(|&name| name.into()).collect(),
                description: lines.join(" ").trim().into(),
                is_public: function.access == FnAccess::Public,
            }
        })
    }

    /// Calls one of this script's functions for a verb.
    pub fn invoke(
        self: &Rc<Self>,
        engine: &Engine,
        name: &str,
        mut arguments: Vec<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let mut arguments: Vec<_> = arguments.iter_mut().collect();
        self.call(engine, &engine.new_global_runtime_state(), name, false, &mut arguments)
            .map_err(Fault)
    }

    /// Calls one of this script's functions for another script. In a method call, the first
    /// argument is `this`.
    fn call(
        self: &Rc<Self>,
        engine: &Engine,
        caller: &GlobalRuntimeState,
        name: &str,
        is_method: bool,
        arguments: &mut [&mut Dynamic],
    ) -> Raw {
        let runtime = self.runtime.upgrade()?;
        let calling = caller.source().and_then(|key| runtime.definitions().links.unit(key));
        if let Some(calling) = &calling {
            arguments.iter_mut().for_each(|value| calling.bind_pointers(&runtime, value, 0));
        }
        let mut global = caller.clone();
        // A closure may come back to a script whose top level is still running, and whose imports
        // are not yet in its environment.
        if let Some(imports) = self.waiting_imports.borrow().clone() {
            global.truncate_imports(0);
            imports.into_iter().for_each(|(name, module)| global.push_import(name, module));
        }
        {
            let own = self.environment.borrow();
            own.scan_imports_raw()
                .for_each(|(name, module)| global.push_import(name.clone(), module.clone()));
            global.lib.clone_from(&own.lib);
            global.source.clone_from(&own.source);
            global.constants.clone_from(&own.constants);
        }
        let imports =
            caller.scan_imports_raw().map(|(name, module)| (name.clone(), module.clone()));
        let outer =
            calling.as_ref().map(|unit| unit.waiting_imports.replace(Some(imports.collect())));
        let result = NativeCallContext::from((engine, name, None, &global, Position::NONE))
            .call_fn_raw(name, true, is_method, arguments);
        if let Some((calling, outer)) = calling.zip(outer) {
            calling.waiting_imports.replace(outer);
        }
        let mut value = result.map_err(|error| blame(&self.identity.key, error))?;
        self.bind_pointers(&runtime, &mut value, 0);
        Ok(value)
    }

    /// The script as `import` sees it, once it has run in `scope`.
    pub fn module(self: &Rc<Self>, runtime: &Runtime, scope: &Scope) -> Module {
        let mut module = Module::new();
        for statement in self.ast.statements() {
            let (name, alias) = match statement {
                Stmt::Var(parts, flags, _) if flags.contains(ASTFlags::EXPORTED) => {
                    (&parts.0, &parts.0)
                }
                Stmt::Export(parts, _) if parts.1.is_empty() => (&parts.0, &parts.0),
                Stmt::Export(parts, _) => (&parts.0, &parts.1),
                _ => continue,
            };
            let mut value = scope.get(name.as_str()).cloned().unwrap_or_default();
            self.bind_pointers(runtime, &mut value, 0);
            module.set_var(alias.as_str(), value);
        }
        for function in self.functions().filter(|function| function.is_public) {
            let (unit, name) = (self.clone(), function.name.clone());
            add_native(
                &mut module,
                &function.name,
                function.parameters.len(),
                move |context, arguments| {
                    unit.call(
                        context.engine(),
                        context.global_runtime_state(),
                        &name,
                        false,
                        arguments,
                    )
                },
            );
        }
        for (name, imported) in self.environment.borrow().scan_imports_raw() {
            module.set_sub_module(name.as_str(), imported.clone());
        }
        module.build_index();
        module
    }
}

/// Parses a script as if it came after `earlier` and the identity's blank lines.
fn parse(
    runtime: &Runtime,
    engine: &Engine,
    source: &Source,
    earlier: Option<&Unit>,
    identity: &Identity,
) -> (Result<AST, ParseError>, PositionMap) {
    let mut positions = earlier.map(|earlier| earlier.positions.clone()).unwrap_or_default();
    let lines = earlier.map_or(0, |earlier| earlier.source.text.matches('\n').count());
    let padding = "\n".repeat(positions.add_blank_lines(lines, identity.blank_lines));
    let text = match source.text.strip_prefix("#!") {
        Some(rest) => format!("{padding}// {rest}"),
        None => padding + source.text.as_str(),
    };
    let parsed = engine.compile(&text);
    // The bundled scripts' switches have the right types, and parsing them twice slows the start.
    if !source.is_bundled()
        && let Ok(ast) = &parsed
        && let Some((text, insertions)) = runtime.switches.borrow_mut().instrument(&text, ast)
        && let Ok(ast) = engine.compile(text)
    {
        positions.add_insertions(insertions);
        return (Ok(ast), positions);
    }
    (parsed, positions)
}

/// The name of the function that a pointer names, as the script wrote it.
pub fn unbound_name(pointer: &str) -> &str {
    pointer.split_once(BINDING_MARK).map_or(pointer, |(name, _)| name)
}

/// Notes that the positions in `error` are in the script whose [`Identity::key`] is `name`.
pub fn blame(name: &str, error: Box<EvalAltResult>) -> Box<EvalAltResult> {
    match *error {
        EvalAltResult::Exit(..) => error,
        _ => EvalAltResult::ErrorInModule(name.into(), error, Position::NONE).into(),
    }
}

/// Adds a function that takes any `arity` values. The first may be a variable, and not a copy.
pub fn add_native(
    module: &mut Module,
    name: &str,
    arity: usize,
    body: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> Raw + 'static,
) {
    let func =
        Rc::new(move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            body(&context.ok_or("the call has no context")?, arguments)
        });
    let function = RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).set_into_module_raw(
        module,
        vec![TypeId::of::<Dynamic>(); arity],
        function,
    );
}

/// Lets every script call the public functions of `startup`, as far as `Links::public` has them,
/// call any closure, and import.
pub fn link(engine: &mut Engine, runtime: &Runtime, startup: &[Rc<Unit>]) {
    let mut trampolines = Module::new();
    for function in startup.iter().flat_map(|unit| unit.functions()).filter(|f| f.is_public) {
        let (weak, key) = (runtime.downgrade(), (function.name.clone(), function.parameters.len()));
        add_native(&mut trampolines, &function.name, key.1, move |context, arguments| {
            let unit = weak.upgrade()?.definitions().links.public.get(&key).cloned();
            let unit =
                unit.ok_or_else(|| format!("{} is in a script that has not loaded", key.0))?;
            unit.call(context.engine(), context.global_runtime_state(), &key.0, false, arguments)
        });
    }
    engine.register_global_module(trampolines.into());

    let weak = runtime.downgrade();
    engine.on_missing_function(move |name, arguments, is_method, context| {
        if !name.starts_with(CLOSURE_PREFIX) && !name.contains(BINDING_MARK) {
            return Ok(None);
        }
        let caller = context.global_runtime_state();
        // `map` and its kin try one number of arguments after another, and need Rhai's own error
        // for those that do not fit.
        let arity = arguments.len() - usize::from(is_method);
        let owner = weak.upgrade()?.definitions().links.owner(name);
        owner
            .filter(|unit| unit.arities(name).contains(&arity))
            .map(|unit| {
                unit.call(context.engine(), caller, unbound_name(name), is_method, arguments)
            })
            .transpose()
    });
    let name = |pointer: &mut FnPtr| unbound_name(pointer.fn_name()).to_owned();
    engine.register_get("name", name).register_fn("name", name);
    engine.set_module_resolver(Importer(runtime.downgrade()));
}
