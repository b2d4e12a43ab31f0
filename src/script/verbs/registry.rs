//! Registers each verb with its signature and description, from which all help is generated.

use std::rc::Rc;

use rhai::{Dynamic, Engine, Module, NativeCallContext};

use super::arguments::{Argument, FromScript};
use super::context::{Context, WeakContext};
use super::watchable::check_watchable;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::help::{NativeDoc, SignatureTypes};
use crate::script::embedding::linker::add_native;
use crate::script::embedding::values::IntoScript;

/// A closure that takes the context and then the script's arguments.
pub trait Verb<Parameters>: 'static {
    fn types() -> SignatureTypes;

    fn invoke(&self, call: &mut Call) -> ScriptResult<Dynamic>;
}

/// A call whose arguments are being read.
pub struct Call<'a, 'b> {
    context: &'a Context,
    native: &'a NativeCallContext<'a>,
    verb: &'a str,
    names: std::slice::Iter<'a, &'static str>,
    values: std::slice::Iter<'a, &'b mut Dynamic>,
}

impl Call<'_, '_> {
    fn next<T: FromScript>(&mut self) -> ScriptResult<T> {
        let Self { context, native, verb, .. } = *self;
        let name = self.names.next().unwrap_or(&"the argument");
        let value = self.values.next().map_or(Dynamic::UNIT, |value| value.flatten_clone());
        T::from_script(value, &Argument { context, call: native, verb, name })
    }
}

macro_rules! verbs_taking {
    ($(($($parameter:ident)*))*) => {$(
        impl<Body, Value: IntoScript, $($parameter: FromScript),*> Verb<($($parameter,)*)> for Body
        where
            Body: Fn(&Context, $($parameter),*) -> ScriptResult<Value> + 'static,
        {
            fn types() -> SignatureTypes {
                let optional: &[bool] = &[$($parameter::IS_OPTIONAL),*];
                let last_required = optional.iter().rposition(|is_optional| !is_optional);
                let required = last_required.map_or(0, |last| last + 1);
                SignatureTypes { parameters: vec![$($parameter::TYPE),*], required, result: Value::TYPE }
            }

            fn invoke(&self, call: &mut Call) -> ScriptResult<Dynamic> {
                self(call.context, $(call.next::<$parameter>()?),*).map(Value::into_script)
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
    context: WeakContext,
    module: Module,
    entries: Vec<NativeDoc>,
    group: &'static str,
}

impl<'a> Verbs<'a> {
    pub fn new(engine: &'a mut Engine, context: &Context) -> Self {
        Self {
            engine,
            context: context.downgrade(),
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
        let entry = NativeDoc { group: self.group, signature, description, types: V::types() };
        self.register(entry, Rc::new(move |call| verb.invoke(call)));
    }

    /// Puts in the reference something that was registered with the engine itself.
    pub fn describe(&mut self, signature: &'static str, description: &'static str) {
        self.entries.push(NativeDoc {
            group: self.group,
            signature,
            description,
            types: SignatureTypes::default(),
        });
    }

    pub fn context(&self) -> WeakContext {
        self.context.clone()
    }

    fn register(&mut self, entry: NativeDoc, body: Body) {
        for arity in entry.types.required..=entry.types.parameters.len() {
            let (weak, body, (verb, names)) = (self.context(), body.clone(), entry.names());
            add_native(&mut self.module, verb, arity, move |native, values| {
                let context = &*weak.upgrade()?;
                if context.interpreter.linker.debugger.is_evaluating_watch() {
                    check_watchable(verb)?;
                }
                context.check_call(verb)?;
                body(&mut Call {
                    context,
                    native,
                    verb,
                    names: names.iter(),
                    values: values.iter(),
                })
                .map_err(Into::into)
            });
        }
        self.entries.push(entry);
    }

    pub fn finish(self) -> Vec<NativeDoc> {
        self.engine.register_global_module(self.module.into());
        self.entries
    }
}
