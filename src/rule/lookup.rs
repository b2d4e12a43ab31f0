//! Finds the rule that a name stands for.

use std::path::{Path, PathBuf};

use super::builtin::builtin;
use super::tree::tree_of;
use super::{Rule, RuleError, golly};
use crate::sys::{Folders, excerpt};

/// Without their spaces and punctuation.
const NAMES_OF_LIFE: [&str; 5] =
    ["life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife"];
const VON_NEUMANN_MACHINES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

const GOLLY_FOLDERS: [&str; 2] = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"];
/// Where Golly keeps the rules that its user has added, within the home folder.
const GOLLY_HOME_FOLDERS: [&str; 3] =
    [".golly/Rules", "Library/Application Support/Golly/Rules", "AppData/Roaming/Golly/Rules"];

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
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let beside = beside.map(|folder| if folder == "" { Path::new(".") } else { folder });
        let own = beside.into_iter().chain(self.user_folder.as_deref()).map(PathBuf::from);
        // Built-in rules come before Golly's, so that they are the same on every machine.
        match find_in(own, name)?.or_else(|| builtin(name)) {
            Some(rule) => Ok(Some(rule)),
            None => find_in(golly_folders(), name),
        }
    }
}

fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let home = std::env::home_dir().into_iter();
    home.flat_map(|home| GOLLY_HOME_FOLDERS.map(|folder| home.join(folder)))
        .chain(GOLLY_FOLDERS.map(PathBuf::from))
}

/// Only the names that a folder lists are tried, so a pattern cannot point outside it.
fn find_in(folders: impl Iterator<Item = PathBuf>, name: &str) -> Result<Option<Rule>, RuleError> {
    // A browser or Notepad may have added .txt.
    let wanted =
        ["rule", "table", "tree", "rule.txt"].map(|extension| format!("{name}.{extension}"));
    for folder in folders {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let matches = entries.filter_map(|entry| {
            let file = entry.file_name();
            let kind = wanted.iter().position(|wanted| file.eq_ignore_ascii_case(wanted))?;
            entry.path().is_file().then(|| (kind, file != *wanted[kind], entry.path()))
        });
        if let Some((_, _, path)) = matches.min()
            && let Some(rule) = golly::load(&path)?
        {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

/// A name in the few characters that Golly takes. `Feu forêt` becomes `Feu_foru00eat`.
pub fn spelled_for_files(name: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() || "-+".contains(c) => c.into(),
        _ if c.is_alphanumeric() => {
            c.to_lowercase().map(|c| format!("u{:04x}", c as u32)).collect()
        }
        _ => String::from("_"),
    };
    name.chars().map(spell).collect()
}

/// A `.rule` file that a saved pattern needs beside it.
pub struct Companion {
    pub path: PathBuf,
    pub text: String,
    /// Whether it takes the place of an earlier rule of the same name.
    pub replaces: bool,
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
        let bare: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        if NAMES_OF_LIFE.contains(&bare.as_str()) {
            return Ok(Self::life());
        }
        let machine = VON_NEUMANN_MACHINES.iter().find(|known| known.eq_ignore_ascii_case(&bare));
        Err(machine.map_or(error, |&machine| RuleError::VonNeumannMachine(machine.into())))
    }

    /// What a pattern file calls the rule. Golly allows only some characters in a name.
    pub fn name_in_files(&self) -> String {
        if self.is_rulestring() {
            return self.to_string();
        }
        let name = spelled_for_files(&self.0.name);
        let reads_as_another = name.parse::<Rule>().is_ok() || name.eq_ignore_ascii_case("Life");
        if reads_as_another || name.is_empty() { format!("Rule-{name}") } else { name }
    }

    /// The file to write in `folder` so that a pattern there opens under this rule, unless the
    /// rule needs none or has one. A file that someone else wrote is never replaced.
    pub fn companion(&self, folder: &Path) -> Result<Option<Companion>, String> {
        if self.is_rulestring() {
            return Ok(None);
        }
        let name = self.name_in_files();
        let path = folder.join(format!("{name}.rule"));
        let replaces = path.exists();
        // A reader looks beside the pattern and in the user's folder before anywhere else.
        let found = RuleFiles::new(&Folders::locate()).resolve(&name, Some(folder));
        let is_provided = found.is_ok_and(|found| found.is_some_and(|found| found.acts_like(self)))
            && (replaces || RuleFiles::default().resolve(&name, None) == Ok(Some(self.clone())));
        let name = excerpt(&name);
        if is_provided {
            return Ok(None);
        } else if replaces && !golly::is_ours(&path) {
            return Err(format!("{name}.rule beside it is another rule. Save in another folder"));
        }
        let too_large = || format!("the rule {name} is too large for a .rule file. Save a session");
        Ok(Some(Companion { text: golly::print(self).ok_or_else(too_large)?, path, replaces }))
    }

    /// Whether two named rules give every cell the same next state.
    pub fn acts_like(&self, other: &Rule) -> bool {
        let tree = |rule: &Rule| tree_of(&rule.table()?);
        self.family() == other.family() || tree(self).is_some_and(|own| Some(own) == tree(other))
    }
}
