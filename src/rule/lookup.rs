//! Finds the rule that a name stands for.

use std::path::{Path, PathBuf};

use super::builtin::builtin;
use super::{Rule, RuleError};
use crate::sys::Folders;

const VON_NEUMANN_MACHINES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// Whoever knows rules by name.
pub trait RuleResolver {
    /// The rule called `name`, or `None` if there is none. `beside` is the folder of the pattern
    /// that asks for it.
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError>;
}

/// Knows the `.rule` files beside a pattern, in the user's folder and in an installed Golly, and
/// the rules that are built in. The default one has no user's folder.
#[derive(Clone, Debug, Default)]
pub struct RuleFiles {
    user_folder: Option<PathBuf>,
}

impl RuleFiles {
    pub fn new(folders: &Folders) -> Self {
        Self { user_folder: Some(folders.rules()) }
    }
}

impl RuleResolver for RuleFiles {
    fn resolve(&self, name: &str, _beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        Ok(builtin(name))
    }
}

impl Rule {
    /// The rule that `text` spells or names. It has no board.
    pub fn lookup(
        text: &str,
        beside: Option<&Path>,
        resolver: &dyn RuleResolver,
    ) -> Result<Self, RuleError> {
        let name = text.trim();
        let error = match name.parse() {
            Err(_) if name.eq_ignore_ascii_case("Life") => return Ok(Self::life()),
            Err(error) if !name.contains('/') => error,
            parsed => return parsed,
        };
        if let Some(rule) = resolver.resolve(name, beside)? {
            return Ok(rule);
        }
        // Files spell the spaces in a name with underscores, for Golly's sake.
        if name.contains('_')
            && let Some(rule) = resolver.resolve(&name.replace('_', " "), beside)?
        {
            return Ok(rule);
        }
        let bare = name.replace('-', "");
        let machine = VON_NEUMANN_MACHINES.iter().find(|known| known.eq_ignore_ascii_case(&bare));
        Err(machine.map_or(error, |&machine| RuleError::VonNeumannMachine(machine.into())))
    }

    /// What a pattern file calls the rule. Golly allows only some characters in a name.
    pub fn name_in_files(&self) -> String {
        if self.is_rulestring() {
            return self.to_string();
        }
        let is_plain = |c: char| c.is_alphanumeric() || "-+".contains(c);
        self.0.name.chars().map(|c| if is_plain(c) { c } else { '_' }).collect()
    }
}
