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
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, Array, Dynamic, Engine, FnPtr, FuncRegistration, GlobalRuntimeState, Map,
    Module, NativeCallContext, ParseError, Position, RhaiFunc, Scope, Stmt,
};

use super::debugger::Debugger;
use super::engine::environment_for;
use super::exception::{CLOSING, Exception, RhaiResult, ScriptResult, in_script};
use super::links::Links;
use super::names::{BINDING_MARK, CLOSURE_PREFIX, unbound_name};
use super::positions::{Insertion, PositionMap};
use super::sources::Source;
use super::steps::calls_debugger;
use super::unit::{ScriptId, Unit};

/// A function pointer that lies deeper in a value than this is not bound.
const MAX_BINDING_DEPTH: usize = 16;
/// After so many clashes of closures' names, the latest script takes the name.
const MAX_PARSES: usize = 100;

/// Adds text to a user's script before it is compiled.
pub trait Rewriter {
    /// `text`, which parsed as `ast`, with the additions, and where they are. `None` if it needs none.
    fn rewrite(&self, text: &str, ast: &AST) -> Option<(String, Vec<Insertion>)>;
}

/// Compiles scripts, and makes the calls between them.
pub struct Linker {
    pub debugger: Rc<Debugger>,
    links: RefCell<Links>,
    rewriter: Rc<dyn Rewriter>,
}

impl Linker {
    pub fn new(rewriter: Rc<dyn Rewriter>, debugger: Debugger) -> Self {
        Self { debugger: debugger.into(), links: RefCell::default(), rewriter }
    }

    /// The table of compiled scripts. Drop it before running any of them.
    pub fn links(&self) -> RefMut<'_, Links> {
        self.links.borrow_mut()
    }

    /// Compiles a script. With `earlier`, it continues that one, and has its functions and imports.
    pub fn compile(
        &self,
        engine: &Engine,
        source: Source,
        earlier: Option<&Unit>,
    ) -> ScriptResult<Rc<Unit>> {
        let mut identity = match earlier {
            Some(earlier) => earlier.identity.clone(),
            None => self.links().identify(&source),
        };
        if earlier.is_some() {
            identity.blank_lines = 0;
        }
        let (mut parsed, mut positions) = self.parse(engine, &source, earlier, &identity);
        for _ in 1..MAX_PARSES {
            let clash = parsed
                .iter()
                .flat_map(AST::iter_functions)
                .find_map(|function| self.links().avoid_clash(function.name, &identity));
            let Some(blank_lines) = clash else { break };
            identity.blank_lines = blank_lines;
            (parsed, positions) = self.parse(engine, &source, earlier, &identity);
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
        let unit = Rc::new(Unit {
            calls_debugger: calls_debugger(&source, &ast),
            steps: Default::default(),
            source,
            identity,
            positions,
            ast,
            arities,
            waiting_imports: None.into(),
            environment: environment.into(),
        });

        let links = &mut self.links();
        links.add(&unit);
        if earlier.is_none() {
            links.remember(&unit.identity);
        }
        for closure in unit.arities.keys().filter(|name| name.starts_with(CLOSURE_PREFIX)) {
            links.set_owner(closure, &unit);
        }
        error.map_or(Ok(unit.clone()), |error| {
            Err(Exception::Script(in_script(&unit.identity.key, error.into())))
        })
    }

    /// Runs a script's top level, and gives the value of its last statement.
    pub fn run(
        &self,
        unit: &Rc<Unit>,
        engine: &Engine,
        scope: &mut Scope,
    ) -> ScriptResult<Dynamic> {
        self.debugger.within(unit, engine, |engine| unit.run(engine, scope))
    }

    /// Renames each `Fn("name")` in a value that leaves `unit`, if it names one of that
    /// script's functions, so that it still means that function elsewhere.
    fn bind_pointers(&self, unit: &Rc<Unit>, value: &mut Dynamic, depth: usize) {
        if value.is_shared() || depth > MAX_BINDING_DEPTH {
            return;
        }
        let mut bind = |inner: &mut Dynamic| self.bind_pointers(unit, inner, depth + 1);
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
            && unit.arities.contains_key(name)
            && let Ok(mut bound) =
                FnPtr::new(format!("{name}{BINDING_MARK}{}", unit.identity.serial))
        {
            self.links().set_owner(bound.fn_name(), unit);
            bound.set_curry(pointer.iter_curry().cloned());
            *pointer = bound;
        }
    }

    /// Calls one of a script's functions from native code.
    pub fn invoke(
        &self,
        unit: &Rc<Unit>,
        engine: &Engine,
        name: &str,
        mut arguments: Vec<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let mut arguments: Vec<_> = arguments.iter_mut().collect();
        self.call(unit, engine, &engine.new_global_runtime_state(), name, false, &mut arguments)
            .map_err(Exception::Script)
    }

    /// Calls one of a script's functions from another script. In a method call, the first
    /// argument is `this`.
    fn call(
        &self,
        unit: &Rc<Unit>,
        engine: &Engine,
        caller: &GlobalRuntimeState,
        name: &str,
        is_method: bool,
        arguments: &mut [&mut Dynamic],
    ) -> RhaiResult<Dynamic> {
        let calling = caller.source().and_then(|key| self.links().unit(key));
        if let Some(calling) = &calling {
            arguments.iter_mut().for_each(|value| self.bind_pointers(calling, value, 0));
        }
        let result = self.debugger.within(unit, engine, |engine| {
            let mut global = environment_for(engine, caller);
            unit.lend_environment(&mut global);
            let imports =
                caller.scan_imports_raw().map(|(name, module)| (name.clone(), module.clone()));
            let outer =
                calling.as_ref().map(|unit| unit.waiting_imports.replace(Some(imports.collect())));
            let result = NativeCallContext::from((engine, name, None, &global, Position::NONE))
                .call_fn_raw(name, true, is_method, arguments);
            if let Some((calling, outer)) = calling.zip(outer) {
                calling.waiting_imports.replace(outer);
            }
            result
        });
        let mut value = result.map_err(|error| in_script(&unit.identity.key, error))?;
        self.bind_pointers(unit, &mut value, 0);
        Ok(value)
    }

    /// The script as `import` sees it, once it has run in `scope`.
    pub fn module(self: &Rc<Self>, unit: &Rc<Unit>, scope: &Scope) -> Module {
        let mut module = Module::new();
        module.set_id(unit.identity.key.as_str());
        for statement in unit.ast.statements() {
            let (name, alias) = match statement {
                Stmt::Var(parts, flags, _) if flags.contains(ASTFlags::EXPORTED) => {
                    (&parts.0, &parts.0)
                }
                Stmt::Export(parts, _) if parts.1.is_empty() => (&parts.0, &parts.0),
                Stmt::Export(parts, _) => (&parts.0, &parts.1),
                _ => continue,
            };
            let mut value = scope.get(name.as_str()).cloned().unwrap_or_default();
            self.bind_pointers(unit, &mut value, 0);
            module.set_var(alias.as_str(), value);
        }
        for function in unit.functions().filter(|function| function.is_public) {
            let (linker, unit, name) = (Rc::downgrade(self), unit.clone(), function.name.clone());
            add_native(
                &mut module,
                &function.name,
                function.parameters.len(),
                move |context, arguments| {
                    linker.upgrade().ok_or(CLOSING)?.call(
                        &unit,
                        context.engine(),
                        context.global_runtime_state(),
                        &name,
                        false,
                        arguments,
                    )
                },
            );
        }
        for (name, imported) in unit.environment.borrow().scan_imports_raw() {
            module.set_sub_module(name.as_str(), imported.clone());
        }
        module.build_index();
        module
    }

    /// Parses a script as if it came after `earlier` and the identity's blank lines.
    fn parse(
        &self,
        engine: &Engine,
        source: &Source,
        earlier: Option<&Unit>,
        identity: &ScriptId,
    ) -> (Result<AST, ParseError>, PositionMap) {
        let mut positions = earlier.map(|earlier| earlier.positions.clone()).unwrap_or_default();
        let lines = earlier.map_or(0, |earlier| earlier.source.text.matches('\n').count());
        let padding = "\n".repeat(positions.add_blank_lines(lines, identity.blank_lines));
        let text = match source.text.strip_prefix("#!") {
            Some(rest) => format!("{padding}// {rest}"),
            None => padding + source.text.as_str(),
        };
        let parsed = engine.compile(&text);
        // The bundled scripts need no rewriting, and parsing them twice slows the start.
        if !source.is_bundled()
            && let Ok(ast) = &parsed
            && let Some((text, insertions)) = self.rewriter.rewrite(&text, ast)
            && let Ok(ast) = engine.compile(text)
        {
            positions.add_insertions(insertions);
            return (Ok(ast), positions);
        }
        (parsed, positions)
    }

    /// Lets every script call the public functions of `startup`, as far as `Links::public` has them,
    /// and any closure.
    pub fn link(self: &Rc<Self>, engine: &mut Engine, startup: &[Rc<Unit>]) {
        let mut trampolines = Module::new();
        for function in startup.iter().flat_map(|unit| unit.functions()).filter(|f| f.is_public) {
            let (linker, key) = (self.clone(), (function.name.clone(), function.parameters.len()));
            add_native(&mut trampolines, &function.name, key.1, move |context, arguments| {
                let unit = linker.links().public.get(&key).cloned();
                let unit =
                    unit.ok_or_else(|| format!("{} is in a script that has not loaded", key.0))?;
                linker.call(
                    &unit,
                    context.engine(),
                    context.global_runtime_state(),
                    &key.0,
                    false,
                    arguments,
                )
            });
        }
        engine.register_global_module(trampolines.into());

        let linker = self.clone();
        engine.on_missing_function(move |name, arguments, is_method, context| {
            if !name.starts_with(CLOSURE_PREFIX) && !name.contains(BINDING_MARK) {
                return Ok(None);
            }
            let caller = context.global_runtime_state();
            // `map` and its kin try one number of arguments after another, and need Rhai's own error
            // for those that do not fit.
            let arity = arguments.len() - usize::from(is_method);
            let owner = linker.links().owner(name);
            owner
                .filter(|unit| unit.arities(name).contains(&arity))
                .map(|unit| {
                    linker.call(
                        &unit,
                        context.engine(),
                        caller,
                        unbound_name(name),
                        is_method,
                        arguments,
                    )
                })
                .transpose()
        });
        let name = |pointer: &mut FnPtr| unbound_name(pointer.fn_name()).to_owned();
        engine.register_get("name", name).register_fn("name", name);
    }
}

/// Adds a function that takes any `arity` values. The first may be a variable, and not a copy.
pub fn add_native(
    module: &mut Module,
    name: &str,
    arity: usize,
    body: impl Fn(&NativeCallContext, &mut [&mut Dynamic]) -> RhaiResult<Dynamic> + 'static,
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
