//! Finds and runs the scripts that `import` names, each once, and refuses a cycle.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::exception::{RhaiResult, ScriptResult};
use super::linker::Linker;
use super::sources::{Source, SourceOrigin, importable_names};
use crate::sys::{Folders, did_you_mean};

/// The imports of one command.
#[derive(Default)]
struct Imports {
    done: HashMap<PathBuf, Rc<Module>>,
    /// The path and name of each script whose top level is running, the outermost first.
    under_way: Vec<(PathBuf, String)>,
}

/// Answers `import`. Its clones share what has been imported.
#[derive(Clone)]
pub struct Importer {
    linker: Rc<Linker>,
    folders: Folders,
    imports: Rc<RefCell<Imports>>,
}

impl ModuleResolver for Importer {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        position: Position,
    ) -> RhaiResult<Rc<Module>> {
        self.import(engine, importer, name).map_err(|exception| {
            let mut error = Box::<EvalAltResult>::from(exception);
            error.set_position(position);
            error
        })
    }
}

impl Importer {
    pub fn new(linker: Rc<Linker>, folders: Folders) -> Self {
        Self { linker, folders, imports: Rc::default() }
    }

    /// Runs a command, which reads each file that it imports afresh.
    pub fn afresh<T>(&self, command: impl FnOnce() -> T) -> T {
        let outer = self.imports.take();
        let result = command();
        self.imports.replace(outer);
        result
    }

    fn import(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
    ) -> ScriptResult<Rc<Module>> {
        let importer = importer.and_then(|importer| self.linker.links().unit(importer));
        let origin = importer.as_ref().map_or(&SourceOrigin::Typed, |unit| &unit.source.origin);
        let source = Source::imported(name, origin, &self.folders).ok_or_else(|| {
            let folder = self.folders.scripts();
            let known = importable_names(origin, &self.folders);
            let hint = did_you_mean(name, known.iter().map(String::as_str));
            format!(
                "there is no script \"{name}\" to import, beside this one or in {}{}",
                folder.display(),
                hint.map_or(String::new(), |hint| format!(". {hint}"))
            )
        })??;
        let identity = source.identity();
        {
            let imports = &mut *self.imports.borrow_mut();
            if let Some(module) = imports.done.get(&identity) {
                return Ok(module.clone());
            }
            if let Some(first) = imports.under_way.iter().position(|(other, _)| *other == identity)
            {
                let names: Vec<_> =
                    imports.under_way[first..].iter().map(|(_, name)| name.as_str()).collect();
                let (cycle, again) = (names.join(" imports "), names[0]);
                return Err(format!("the imports form a cycle: {cycle} imports {again}").into());
            }
            imports.under_way.push((identity.clone(), source.name.clone()));
        }
        let module = self.linker.compile(engine, source, None).and_then(|unit| {
            let mut scope = Scope::new();
            self.linker
                .run(&unit, engine, &mut scope)
                .map(|_| Rc::new(self.linker.module(&unit, &scope)))
        });
        let imports = &mut *self.imports.borrow_mut();
        imports.under_way.pop();
        module.inspect(|module| drop(imports.done.insert(identity, module.clone())))
    }
}
