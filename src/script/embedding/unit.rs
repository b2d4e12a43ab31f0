//! One compiled script, with the environment that its top level has made.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnAccess,
    GlobalRuntimeState, ImmutableString, Module, Position, Scope, Stmt, StmtBlock,
};

use super::engine::environment_for;
use super::exception::{Exception, ScriptResult, in_script};
use super::names::{CLOSURE_PREFIX, unbound_name};
use super::positions::PositionMap;
use super::saved_variables::SavedVariables;
use super::sources::Source;
use super::steps::StepPlaces;

type Imported = Vec<(ImmutableString, Rc<Module>)>;

/// One compiled script.
pub struct Unit {
    pub source: Source,
    pub identity: ScriptId,
    pub positions: PositionMap,
    /// Whether it calls a function that stops it in the debugger.
    pub calls_debugger: bool,
    pub(super) steps: OnceCell<StepPlaces>,
    pub(super) ast: AST,
    /// The numbers of parameters that each function or closure can take.
    pub(super) arities: HashMap<String, Vec<usize>>,
    /// While it waits for a call into another script, the imports that it had at that call.
    pub(super) waiting_imports: RefCell<Option<Imported>>,
    /// Its functions, and the imports and constants that its top level has made.
    pub(super) environment: RefCell<GlobalRuntimeState>,
}

/// A function that a script defines.
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    /// Its `///` comment, on one line.
    pub description: String,
    pub is_public: bool,
}

/// The syntax tree of a function or a closure, whose captured variables are its first parameters.
pub struct FunctionBody {
    pub parameters: Vec<ImmutableString>,
    pub statements: Vec<Stmt>,
}

/// What tells a script from all others, even from one with the same name.
#[derive(Clone)]
pub struct ScriptId {
    /// What Rhai knows the script by: its name, with a number if another script has that name.
    pub key: String,
    pub serial: u64,
    /// How many blank lines before the text give its closures names that no other script has.
    pub blank_lines: usize,
    /// A hash of its name, origin and text.
    pub fingerprint: u64,
}

impl Unit {
    /// The numbers of arguments that the function or closure which a pointer names can take.
    pub fn arities(&self, pointer: &str) -> &[usize] {
        self.arities.get(unbound_name(pointer)).map_or(&[], Vec::as_slice)
    }

    /// `None` unless exactly one function has this name and so many parameters.
    pub fn body(&self, name: &str, arity: usize) -> Option<FunctionBody> {
        // Rhai's `clone_functions_only_filtered` ignores its filter.
        let mut ast = self.ast.clone_functions_only();
        ast.retain_functions(|_, _, own, count| own == name && count == arity);
        let [function] = &ast.iter_functions().collect::<Vec<_>>()[..] else { return None };
        let parameters = function.params.iter().map(|&name| name.into()).collect();
        // Rhai does not export the type of a body, but a walk passes its statements.
        let mut statements = Vec::new();
        ast.walk(&mut |path: &[ASTNode]| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push((*statement).clone());
            }
            true
        });
        Some(FunctionBody { parameters, statements })
    }

    /// What its functions see as `global::NAME`.
    pub fn constant(&self, name: &str) -> Option<Dynamic> {
        self.environment.borrow().constants.as_ref()?.borrow().get(name).cloned()
    }

    /// The module that its top level has imported under a name.
    pub fn import(&self, name: &str) -> Option<Rc<Module>> {
        let (own, waiting) = (self.environment.borrow(), self.waiting_imports.borrow());
        let finished = own.find_import(name).and_then(|index| own.get_shared_import(index));
        finished.or_else(|| Some(waiting.as_ref()?.iter().rfind(|it| it.0 == name)?.1.clone()))
    }

    /// Saves the captured variables that its functions can reach through constants and imports.
    pub(super) fn save_variables(&self, saved: &mut SavedVariables) {
        let own = self.environment.borrow();
        if let Some(constants) = &own.constants {
            constants.borrow().values().for_each(|value| saved.add(value));
        }
        own.scan_imports_raw().for_each(|(_, module)| saved.add_module(module));
        self.waiting_imports.borrow().iter().flatten().for_each(|it| saved.add_module(&it.1));
    }

    /// Gives a caller's environment this script's functions, imports and constants.
    pub(super) fn lend_environment(&self, global: &mut GlobalRuntimeState) {
        // A closure may come back to a script whose top level is still running, and whose imports
        // are not yet in its environment.
        if let Some(imports) = self.waiting_imports.borrow().clone() {
            global.truncate_imports(0);
            imports.into_iter().for_each(|(name, module)| global.push_import(name, module));
        }
        let own = self.environment.borrow();
        own.scan_imports_raw()
            .for_each(|(name, module)| global.push_import(name.clone(), module.clone()));
        global.lib.clone_from(&own.lib);
        global.source.clone_from(&own.source);
        global.constants.clone_from(&own.constants);
    }

    /// Where the debugger can stop in it.
    pub fn steps(&self) -> &StepPlaces {
        self.steps.get_or_init(|| StepPlaces::of(&self.source, &self.ast, &self.positions))
    }

    /// Runs the top level, and gives the value of its last statement.
    pub(super) fn run(&self, engine: &Engine, scope: &mut Scope) -> ScriptResult<Dynamic> {
        let statements = self.ast.statements().iter().cloned();
        let body = Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)));
        let mut global = environment_for(engine, &self.environment.borrow());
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
            _ => Err(Exception::Script(in_script(&self.identity.key, error))),
        })
    }

    /// The functions that it defines by name, which leaves out its closures.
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
}
