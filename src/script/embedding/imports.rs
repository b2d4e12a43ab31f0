//! Finds and runs the scripts that `import` names, each once, and refuses a cycle.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::error::{Fault, ScriptResult};
use super::linker::Unit;
use super::sources::{Origin, Source};
use crate::script::runtime::{Runtime, WeakRuntime};

/// The imports of one command. The next reads the files afresh.
#[derive(Default)]
pub struct Imports {
    done: HashMap<PathBuf, Rc<Module>>,
    under_way: Vec<(PathBuf, String)>,
}

pub struct Importer(pub WeakRuntime);

impl ModuleResolver for Importer {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        name: &str,
        position: Position,
    ) -> Result<Rc<Module>, Box<EvalAltResult>> {
        import(&self.0.upgrade()?, engine, importer, name).map_err(|Fault(mut error)| {
            error.set_position(position);
            error
        })
    }
}

fn import(
    runtime: &Runtime,
    engine: &Engine,
    importer: Option<&str>,
    name: &str,
) -> ScriptResult<Rc<Module>> {
    let importer = importer.and_then(|importer| runtime.definitions().links.unit(importer));
    let origin = importer.as_ref().map_or(&Origin::Typed, |unit| &unit.source.origin);
    let source = Source::imported(name, origin, runtime.folders()).ok_or_else(|| {
        let folder = runtime.folders().scripts();
        format!(
            "there is no script \"{name}\" to import, beside this one or in {}",
            folder.display()
        )
    })??;
    let identity = source.identity();
    {
        let imports = &mut *runtime.imports.borrow_mut();
        if let Some(module) = imports.done.get(&identity) {
            return Ok(module.clone());
        }
        if let Some(first) = imports.under_way.iter().position(|(other, _)| *other == identity) {
            let names: Vec<_> =
                imports.under_way[first..].iter().map(|(_, name)| name.as_str()).collect();
            let (cycle, again) = (names.join(" imports "), names[0]);
            return Err(format!("the imports form a cycle: {cycle} imports {again}").into());
        }
        imports.under_way.push((identity.clone(), source.name.clone()));
    }
    let module = Unit::compile(runtime, engine, source, None).and_then(|unit| {
        let mut scope = Scope::new();
        unit.run(engine, &mut scope).map(|_| Rc::new(unit.module(runtime, &scope)))
    });
    let imports = &mut *runtime.imports.borrow_mut();
    imports.under_way.pop();
    module.inspect(|module| drop(imports.done.insert(identity, module.clone())))
}
