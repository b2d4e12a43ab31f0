//! Runs each script in an environment of its own, and carries calls from one to another.
//!
//! Left to itself, Rhai confuses functions of the same name in different modules, cannot call a
//! closure outside the script that made it, and aborts on an import cycle. So no script ever sees
//! another's functions. It sees native trampolines, which swap in the other's functions, imports
//! and constants, and mark any error with the other's name. That takes Rhai's `internals`, here and
//! in `callback`, and is why its version is pinned.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;

use std::rc::Rc;

use rhai::{
    AST, ASTFlags, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnAccess,
    FuncRegistration, GlobalRuntimeState, Module, NativeCallContext, Position, RhaiFunc, Scope,
    Stmt, StmtBlock,
};

use super::error::{Fault, Outcome};
use super::imports::Importer;
use super::runtime::Runtime;
use super::sources::Source;

type Raw<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// How Rhai's names for closures begin.
const CLOSURE_PREFIX: &str = "anon$";

/// One compiled script.
pub struct Unit {
    pub source: Source,
    ast: AST,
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

/// Which script holds what.
#[derive(Clone, Default)]
pub struct Links {
    /// The public functions of the scripts that are loaded at the start, by name and arity.
    pub public: HashMap<(String, usize), Rc<Unit>>,
    by_name: HashMap<String, Rc<Unit>>,
    by_closure: HashMap<(String, usize), Rc<Unit>>,
}

impl Links {
    pub fn unit(&self, name: &str) -> Option<Rc<Unit>> {
        self.by_name.get(name).cloned()
    }

    /// The functions that every script can call, in no order.
    pub fn public_functions(&self) -> impl Iterator<Item = Function> {
        self.public.iter().filter_map(|((name, arity), unit)| {
            unit.functions().find(|known| known.name == *name && known.parameters.len() == *arity)
        })
    }
}

impl Unit {
    /// With `earlier`, the script goes on from that one, and has its functions and imports.
    pub fn compile(
        runtime: &Runtime,
        engine: &Engine,
        source: Source,
        earlier: Option<&Unit>,
    ) -> Outcome<Rc<Self>> {
        // Blank lines stand in for the earlier text, so that every line has a number of its own.
        let before = earlier.map_or("", |earlier| &earlier.source.text);
        let padding = "\n".repeat(before.matches('\n').count());
        let parsed = match source.text.strip_prefix("#!") {
            Some(rest) => engine.compile(format!("{padding}// {rest}")),
            None => engine.compile(padding + source.text.as_str()),
        };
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
        ast.set_source(&source.name);
        environment.source = Some(source.name.as_str().into());
        environment.lib = [ast.shared_lib().clone()].into_iter().collect();
        environment.constants.get_or_insert_default();
        let unit = Rc::new(Self { source, ast, environment: environment.into() });

        let links = &mut runtime.definitions().links;
        links.by_name.insert(unit.source.name.clone(), unit.clone());
        for closure in unit.ast.iter_functions().filter(|f| f.name.starts_with(CLOSURE_PREFIX)) {
            links.by_closure.insert((closure.name.into(), closure.params.len()), unit.clone());
        }
        error.map_or(Ok(unit.clone()), |error| Err(Fault(blame(&unit.source.name, error.into()))))
    }

    /// Runs the top level, and gives the value of its last statement.
    pub fn run(&self, engine: &Engine, scope: &mut Scope) -> Outcome<Dynamic> {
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
            _ => Err(Fault(blame(&self.source.name, error))),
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
        &self,
        engine: &Engine,
        name: &str,
        mut arguments: Vec<Dynamic>,
    ) -> Outcome<Dynamic> {
        let mut arguments: Vec<_> = arguments.iter_mut().collect();
        self.call(engine, &engine.new_global_runtime_state(), name, false, &mut arguments)
            .map_err(Fault)
    }

    /// Calls one of this script's functions for another script. In a method call, the first
    /// argument is `this`.
    fn call(
        &self,
        engine: &Engine,
        caller: &GlobalRuntimeState,
        name: &str,
        is_method: bool,
        arguments: &mut [&mut Dynamic],
    ) -> Raw {
        // The caller's imports stay underneath, for a closure that comes back to a script whose
        // top level is still running.
        let mut global = caller.clone();
        {
            let own = self.environment.borrow();
            own.scan_imports_raw()
                .for_each(|(name, module)| global.push_import(name.clone(), module.clone()));
            global.lib.clone_from(&own.lib);
            global.source.clone_from(&own.source);
            global.constants.clone_from(&own.constants);
        }
        NativeCallContext::from((engine, name, None, &global, Position::NONE))
            .call_fn_raw(name, true, is_method, arguments)
            .map_err(|error| blame(&self.source.name, error))
    }

    /// The script as `import` sees it, once it has run in `scope`.
    pub fn module(self: &Rc<Self>, scope: &Scope) -> Module {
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
            module.set_var(alias.as_str(), scope.get(name.as_str()).cloned().unwrap_or_default());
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

/// Notes that the positions in `error` are in the script called `name`.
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

/// Lets every script call the public functions of `startup`, as far as [`Links::public`] has them,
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
        if !name.starts_with(CLOSURE_PREFIX) {
            return Ok(None);
        }
        let caller = context.global_runtime_state();
        // `map` and its kin try one number of arguments after another, and need Rhai's own error
        // for those that do not fit.
        let key = (name.to_owned(), arguments.len() - usize::from(is_method));
        let maker = weak.upgrade()?.definitions().links.by_closure.get(&key).cloned();
        maker
            .map(|unit| unit.call(context.engine(), caller, name, is_method, arguments))
            .transpose()
    });
    engine.set_module_resolver(Importer(runtime.downgrade()));
}
