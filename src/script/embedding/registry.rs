//! Registers each verb with its signature and description, from which all help is generated.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Module, NativeCallContext};

use super::error::{Fault, ScriptResult};
use super::linker::add_native;
use super::values::{Argument, FromScript, IntoScript};
use crate::script::runtime::{Runtime, WeakRuntime};

/// What is known of one verb.
pub struct Entry {
    pub group: &'static str,
    /// Such as `generate([count])`, `pattern.rotate(degrees)` or `pattern.width`.
    pub signature: &'static str,
    pub description: &'static str,
    pub types: Types,
}

/// The types in a signature, as `foxlife.d.rhai` names them.
#[derive(Default)]
pub struct Types {
    pub parameters: Vec<&'static str>,
    pub required: usize,
    /// Only the test that writes `foxlife.d.rhai` reads it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub result: &'static str,
}

impl Entry {
    /// The verb's name, and its parameters', with a method's receiver first.
    pub fn names(&self) -> (&'static str, Vec<&'static str>) {
        let is_punctuation = |c: char| !c.is_alphanumeric() && c != '_';
        let mut words: Vec<_> =
            self.signature.split(is_punctuation).filter(|word| !word.is_empty()).collect();
        (words.remove(usize::from(self.signature.contains('.'))), words)
    }
}

/// A closure that takes the runtime and then the script's arguments.
pub trait Verb<Parameters>: 'static {
    fn types() -> Types;

    fn invoke(&self, call: &mut Call) -> ScriptResult<Dynamic>;
}

/// A call whose arguments are being read.
pub struct Call<'a, 'b> {
    runtime: &'a Runtime,
    context: &'a NativeCallContext<'a>,
    verb: &'a str,
    names: std::slice::Iter<'a, &'static str>,
    values: std::slice::Iter<'a, &'b mut Dynamic>,
}

impl Call<'_, '_> {
    fn next<T: FromScript>(&mut self) -> ScriptResult<T> {
        let Self { runtime, context, verb, .. } = *self;
        let name = self.names.next().unwrap_or(&"the argument");
        let value = self.values.next().map_or(Dynamic::UNIT, |value| value.flatten_clone());
        T::from_script(value, &Argument { runtime, context, verb, name })
    }
}

macro_rules! verbs_taking {
    ($(($($parameter:ident)*))*) => {$(
        impl<Body, Value: IntoScript, $($parameter: FromScript),*> Verb<($($parameter,)*)> for Body
        where
            Body: Fn(&Runtime, $($parameter),*) -> ScriptResult<Value> + 'static,
        {
            fn types() -> Types {
                let optional: &[bool] = &[$($parameter::IS_OPTIONAL),*];
                let last_required = optional.iter().rposition(|is_optional| !is_optional);
                let required = last_required.map_or(0, |last| last + 1);
                Types { parameters: vec![$($parameter::TYPE),*], required, result: Value::TYPE }
            }

            fn invoke(&self, call: &mut Call) -> ScriptResult<Dynamic> {
                self(call.runtime, $(call.next::<$parameter>()?),*).map(Value::into_script)
            }
        }
    )*};
}

verbs_taking!(() (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

type Body = Rc<dyn Fn(&mut Call) -> ScriptResult<Dynamic>>;

/// Collects the verbs of a new engine.
pub struct Verbs<'a> {
    /// For types, operators and properties. Tell of those with [`Verbs::describe`].
    pub engine: &'a mut Engine,
    runtime: WeakRuntime,
    module: Module,
    entries: Vec<Entry>,
    group: &'static str,
}

impl<'a> Verbs<'a> {
    pub fn new(engine: &'a mut Engine, runtime: &Runtime) -> Self {
        Self {
            engine,
            runtime: runtime.downgrade(),
            module: Module::new(),
            entries: Vec::new(),
            group: "",
        }
    }

    /// Names the section of the reference that the next verbs go in.
    pub fn group(&mut self, title: &'static str) {
        self.group = title;
    }

    /// Adds a verb. The signature names it and each parameter, with brackets around those that
    /// are an `Option`. One name may be added again with another number of parameters.
    pub fn add<P, V: Verb<P>>(
        &mut self,
        signature: &'static str,
        description: &'static str,
        verb: V,
    ) {
        let entry = Entry { group: self.group, signature, description, types: V::types() };
        self.register(entry, Rc::new(move |call| verb.invoke(call)));
    }

    /// Puts in the reference something that was registered with the engine itself.
    pub fn describe(&mut self, signature: &'static str, description: &'static str) {
        self.entries.push(Entry {
            group: self.group,
            signature,
            description,
            types: Types::default(),
        });
    }

    pub fn runtime(&self) -> WeakRuntime {
        self.runtime.clone()
    }

    fn register(&mut self, entry: Entry, body: Body) {
        for arity in entry.types.required..=entry.types.parameters.len() {
            let (weak, body, (verb, names)) = (self.runtime(), body.clone(), entry.names());
            add_native(&mut self.module, verb, arity, move |context, values| {
                let runtime = &weak.upgrade()?;
                runtime.check_purity(verb).map_err(|Fault(error)| error)?;
                body(&mut Call {
                    runtime,
                    context,
                    verb,
                    names: names.iter(),
                    values: values.iter(),
                })
                .map_err(|Fault(error)| error)
            });
        }
        self.entries.push(entry);
    }

    pub fn finish(self) -> Vec<Entry> {
        self.engine.register_global_module(self.module.into());
        self.entries
    }
}
