//! Why some text does not give a rule.

use crate::sys::excerpt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// It is spelled like a rulestring, but is not one.
    #[error("the rule \"{}\" is not valid: {cause}", excerpt(.text))]
    Malformed { text: String, cause: String },
    /// It is not a rulestring. From a lookup: nor is it a name that anyone knows.
    #[error(
        "unknown rule \"{name}\". Give a rulestring such as B3/S23, define the rule in a script, \
         or put {name}.rule beside the pattern or in your rules folder",
        name = excerpt(.0)
    )]
    Unknown(String),
    #[error(
        "{0} is one of Golly's von Neumann machines (JvN29, Nobili32 and Hutton32), which foxlife \
         does not run. Open this pattern in Golly"
    )]
    VonNeumannMachine(String),
    /// The name is known, but the file or script that defines it is at fault.
    #[error("{0}")]
    Definition(String),
}
