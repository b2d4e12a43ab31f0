//! Names and descriptions of functions, for completion, `help` and "did you mean".

use std::rc::Rc;
use std::sync::LazyLock;

use rhai::Engine;

use super::unit::Function;
use crate::sys::did_you_mean;

/// The documentation of one native function.
pub struct NativeDoc {
    pub group: &'static str,
    /// Such as `generate([count])`, `pattern.rotate(degrees)` or `pattern.width`.
    pub signature: &'static str,
    pub description: &'static str,
    pub types: SignatureTypes,
}

/// The types in a signature, as `foxlife.d.rhai` names them.
#[derive(Default)]
pub struct SignatureTypes {
    pub parameters: Vec<&'static str>,
    /// How many of the parameters cannot be left out.
    pub required: usize,
    /// Only the test that writes `foxlife.d.rhai` reads it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub result: &'static str,
}

impl NativeDoc {
    /// The function's name, and its parameters', with a method's receiver first.
    pub fn names(&self) -> (&'static str, Vec<&'static str>) {
        let is_punctuation = |c: char| !c.is_alphanumeric() && c != '_';
        let mut words: Vec<_> =
            self.signature.split(is_punctuation).filter(|word| !word.is_empty()).collect();
        (words.remove(usize::from(self.signature.contains('.'))), words)
    }
}

/// One way to call a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FunctionHelp {
    pub name: String,
    pub signature: String,
    pub description: String,
}

/// The functions of Rhai's own library.
pub(super) static STANDARD: LazyLock<Vec<FunctionHelp>> = LazyLock::new(|| {
    let functions = standard_functions().into_iter();
    let mut topics: Vec<_> = functions
        .map(|(name, signature, description)| FunctionHelp { name, signature, description })
        .collect();
    // Most come in a version for each type. The one with a description sorts last.
    topics.sort_by(|a, b| b.cmp(a));
    topics.dedup_by(|a, b| a.signature == b.signature);
    topics.reverse();
    topics
});

impl From<Function> for FunctionHelp {
    fn from(Function { name, parameters, description, .. }: Function) -> Self {
        Self { signature: format!("{name}({})", parameters.join(", ")), name, description }
    }
}

/// The functions and variables that exist at one moment.
pub struct Help {
    pub natives: Rc<[NativeDoc]>,
    /// The functions that scripts have defined for all to use, sorted.
    pub scripted: Vec<FunctionHelp>,
    /// The names of the console's variables.
    pub variables: Vec<String>,
}

impl Help {
    /// Every name that means something in the Command window, sorted.
    pub fn names(&self) -> Vec<String> {
        let topics = self.topics();
        let mut names: Vec<_> =
            topics.iter().chain(&*STANDARD).map(|topic| topic.name.clone()).collect();
        names.extend(self.variables.iter().cloned());
        names.sort();
        names.dedup();
        names
    }

    /// Our functions, and then Rhai's own.
    pub fn functions(&self) -> Vec<FunctionHelp> {
        [self.topics(), STANDARD.clone()].concat()
    }

    /// How to call the function `name` and what it does, or else a list of close names.
    pub fn describe(&self, name: &str) -> String {
        let name = name.trim().trim_end_matches("()");
        let explain = |topics: &[FunctionHelp]| {
            let found = topics.iter().filter(|topic| topic.name == name);
            let texts = found.map(|topic| {
                format!("{}\n  {}", topic.signature, topic.description).trim_end().to_string()
            });
            texts.reduce(|all, next| format!("{all}\n{next}"))
        };
        explain(&self.topics()).or_else(|| explain(&STANDARD)).unwrap_or_else(|| {
            let hint = did_you_mean(name, self.names().iter().map(String::as_str));
            format!(
                "There is no function {name}. {}",
                hint.as_deref().unwrap_or("help() lists them all.")
            )
        })
    }

    /// The names of our functions, a line for each group.
    pub fn overview(&self) -> String {
        let line = |group: &str, mut names: Vec<String>| {
            names.dedup();
            format!("{group}: {}\n", names.join(", "))
        };
        let groups = self.natives.chunk_by(|a, b| a.group == b.group).map(|verbs| {
            let callable = verbs.iter().filter(|verb| verb.signature.contains('('));
            line(verbs[0].group, callable.map(|verb| verb.names().0.into()).collect())
        });
        let scripted = self.scripted.iter().map(|topic| topic.name.clone()).collect();
        groups.chain([line("From scripts", scripted)]).collect::<String>()
            + "help(\"name\") tells of one."
    }

    /// The verbs, and the functions that scripts have defined for all to use.
    pub(super) fn topics(&self) -> Vec<FunctionHelp> {
        let verbs = self.natives.iter().map(|verb| FunctionHelp {
            name: verb.names().0.into(),
            signature: verb.signature.into(),
            description: verb.description.into(),
        });
        verbs.chain(self.scripted.iter().cloned()).collect()
    }
}

/// The name, signature and description of each function of Rhai's own library.
fn standard_functions() -> Vec<(String, String, String)> {
    let engine = Engine::new();
    let describe = |function: rhai::FuncInfo| {
        let details = function.metadata;
        let comment = details.comments.iter().flat_map(|comment| comment.lines());
        let lines = comment.map(|line| line.trim_start_matches('/').trim());
        let summary: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let parameters = details.params_info.iter().take(details.num_params);
        let names: Vec<_> =
            parameters.filter_map(|parameter| parameter.split(':').next()).collect();
        rhai::is_valid_identifier(&details.name).then(|| {
            (
                details.name.to_string(),
                format!("{}({})", details.name, names.join(", ")),
                summary.join(" "),
            )
        })
    };
    engine.collect_fn_metadata(None, describe, true)
}

/// Whether Rhai has a function of this name with an integer where a call's `types` have a float.
pub(super) fn wants_integers(name: &str, types: &[&str]) -> bool {
    let fits = |function: rhai::FuncInfo| {
        let (details, integer) = (function.metadata, std::any::TypeId::of::<i64>());
        let mut pairs = details.param_types.iter().zip(types);
        let is_wanted = pairs.any(|(wanted, given)| *wanted == integer && *given == "f64");
        (is_wanted && details.name == name && details.num_params == types.len()).then_some(())
    };
    !Engine::new().collect_fn_metadata(None, fits, true).is_empty()
}
