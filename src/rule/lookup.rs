//! Finds the rule that a name stands for.

use std::path::{Path, PathBuf};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::builtin::builtin;
use super::community_names::{community_names, rulestring_of_name};
use super::graph::{MAX_REACH, Sample};
use super::names::words_of_name;
use super::tree::tree_of;
use super::{Family, Origin, Rule, RuleError, golly};
use crate::sys::{Folders, excerpt, nearest_name, real_path, visible};

/// The names of Conway's rule, as [`words_of_name`] spells them.
const NAMES_OF_LIFE: [&str; 5] =
    ["life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife"];

const GOLLY_FOLDERS: [&str; 2] = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"];
/// Where Golly keeps the rules that its user has added, within the home folder.
const GOLLY_HOME_FOLDERS: [&str; 3] =
    [".golly/Rules", "Library/Application Support/Golly/Rules", "AppData/Roaming/Golly/Rules"];

/// Finds rules by name.
pub trait RuleResolver {
    /// The rule called `name`, or `None` if there is none. `beside` is the folder of the pattern
    /// that asks for it.
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError>;

    /// The rule that `text` spells in a notation, or `None` if no notation takes it for its own.
    fn read_notation(&self, _text: &str) -> Result<Option<Rule>, RuleError> {
        Ok(None)
    }

    /// The rule files that this resolver searches.
    fn files(&self) -> RuleFiles {
        RuleFiles::default()
    }

    /// If this resolver makes a game wait for the rules that it is asked for, one that does not.
    fn without_deferring(&self) -> Option<&dyn RuleResolver> {
        None
    }

    /// The names that it can list, from which one is suggested for a misspelled name.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Takes any name for a rule with every state, which is enough to read a pattern's cells.
pub struct PlaceholderRules;

impl RuleResolver for PlaceholderRules {
    fn resolve(&self, name: &str, _: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        Ok(Some(Rule::placeholder(name, 256)))
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        self.resolve(text, None)
    }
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

    /// The rule in a file beside the pattern, or else in the user's folder.
    pub fn find_own(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let found = first_rule(self.own_paths(name, beside))?;
        Ok(found.map(|(path, rule)| rule.with_origin(Origin::File(real_path(&path)))))
    }

    fn own_paths<'a>(
        &'a self,
        name: &'a str,
        beside: Option<&'a Path>,
    ) -> impl Iterator<Item = PathBuf> {
        let beside = beside.map(|folder| if folder == "" { Path::new(".") } else { folder });
        let folders = beside.into_iter().chain(self.user_folder.as_deref());
        folders.flat_map(move |folder| paths_in(folder, name))
    }

    /// The names of the rule files in every folder that is searched.
    fn listed_names(&self, beside: Option<&Path>) -> Vec<String> {
        let beside = beside.map(|folder| Path::new(".").join(folder));
        let folders = beside.into_iter().chain(self.user_folder.clone()).chain(golly_folders());
        let entries = folders.flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
        files.filter_map(|file| file.strip_suffix(".rule").map(String::from)).collect()
    }

    /// What is wrong with a file that has the name of a rule that was not found.
    fn unusable_file(&self, name: &str, beside: Option<&Path>) -> Option<RuleError> {
        let path = self.own_paths(name, beside).next()?;
        let cause = match path.metadata() {
            Ok(file) if file.is_file() => "it has no @TABLE or @TREE section, so it gives no rule",
            Ok(_) => "this is not a plain file, so it gives no rule",
            Err(_) => "this is a link that leads to no file",
        };
        Some(RuleError::Definition(visible(&format!("{}: {cause}", path.display()))))
    }
}

impl RuleResolver for RuleFiles {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        // Built-in rules come before Golly's, so that they are the same on every machine.
        if let Some(rule) = self.find_own(name, beside)?.or_else(|| builtin(name)) {
            return Ok(Some(rule));
        }
        let installed = golly_folders().flat_map(|folder| paths_in(&folder, name));
        Ok(first_rule(installed)?.map(|(_, rule)| rule))
    }

    /// Without scripts, that is only a community's name for a native rulestring.
    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        Ok(rulestring_of_name(text).and_then(|rulestring| rulestring.parse().ok()))
    }

    fn files(&self) -> RuleFiles {
        self.clone()
    }
}

fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let home = std::env::home_dir().into_iter();
    home.flat_map(|home| GOLLY_HOME_FOLDERS.map(|folder| home.join(folder)))
        .chain(GOLLY_FOLDERS.map(PathBuf::from))
}

/// The files in a folder that may define a rule, the likeliest first. Only the names that the
/// folder lists are tried, so a pattern cannot point outside it.
fn paths_in(folder: &Path, name: &str) -> Vec<PathBuf> {
    let rank = |file: &str| golly::rank_rule_file(file, name);
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut ranked: Vec<_> = entries
        .filter_map(|entry| Some((rank(entry.file_name().to_str()?)?, entry.path())))
        .collect();
    ranked.sort();
    ranked.into_iter().map(|(_, path)| path).collect()
}

fn first_rule(paths: impl Iterator<Item = PathBuf>) -> Result<Option<(PathBuf, Rule)>, RuleError> {
    for path in paths.filter(|path| path.is_file()) {
        if let Some(rule) = golly::load(&path)? {
            return Ok(Some((path, rule)));
        }
    }
    Ok(None)
}

/// The error for a text that nothing reads, which offers the nearest name if one is close. A name
/// such as `34 Life` starts as a rulestring does, so a malformed one may be a misspelled name too.
fn with_suggestion(
    error: RuleError,
    name: &str,
    beside: Option<&Path>,
    resolver: &dyn RuleResolver,
) -> RuleError {
    let mut known: Vec<String> = community_names().map(|(name, _)| name.into()).collect();
    known.extend(resolver.names());
    known.extend(resolver.files().listed_names(beside));
    let nearest = nearest_name(name, known.iter().map(String::as_str), words_of_name);
    // Without scripts, even a listed name may give no rule.
    match nearest.filter(|nearest| *nearest != name) {
        Some(nearest) => RuleError::Misspelled { name: name.into(), nearest: nearest.into() },
        None => error,
    }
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
            Err(_) if name.eq_ignore_ascii_case("Life") => {
                let own = RuleFiles::default().find_own(name, beside)?;
                return Ok(own.filter(|own| !own.acts_like(&Self::life())).unwrap_or(Self::life()));
            }
            Err(error) => error,
            parsed => return parsed,
        };
        // No script or file can give a rule a name with a slash.
        if !name.contains('/') {
            if let Some(rule) = resolver.resolve(name, beside)? {
                return Ok(rule);
            }
            // A file may give only the icons of a rule that a notation spells.
            if let Some(fault) = resolver.files().unusable_file(name, beside) {
                let spelled =
                    rulestring_of_name(name).is_none().then(|| resolver.read_notation(name));
                return spelled.and_then(Result::ok).flatten().ok_or(fault);
            }
        }
        if NAMES_OF_LIFE.contains(&words_of_name(name).as_str()) {
            return Ok(Self::life());
        }
        Err(match resolver.read_notation(name) {
            Ok(Some(rule)) => return Ok(rule),
            Ok(None) => with_suggestion(error, name, beside, resolver),
            Err(RuleError::BrokenNotation(fault)) => {
                let error = with_suggestion(error, name, beside, resolver);
                if matches!(error, RuleError::Unknown(_)) {
                    return Err(RuleError::BrokenNotation(fault));
                }
                RuleError::BrokenNotation(format!("{fault}\nWithout that notation, {error}"))
            }
            Err(complaint) => complaint,
        })
    }

    /// The rule as its file defines it at present, if it came from a rule file, a pattern or a
    /// session that alone can hold it.
    pub fn reread(&self) -> Result<Option<Self>, RuleError> {
        Ok(match self.origin() {
            Origin::File(path) => first_rule([path.clone()].into_iter())?
                .map(|(path, rule)| rule.with_origin(Origin::File(path))),
            Origin::Embedded(_) => Some(self.clone()),
            Origin::Other if self.needs_session() => Some(self.clone()),
            _ => None,
        })
    }

    /// The text of a `.rule` file for a named rule: its own if it came with a pattern or with Golly,
    /// and otherwise a tree. `None` if no such file can define it.
    pub fn file_text(&self) -> Option<String> {
        let name = self.name_in_files();
        if let Origin::Embedded(text) = self.origin() {
            return Some(format!("@RULE {name}\n{text}"));
        }
        let installed = first_rule(golly_folders().flat_map(|folder| paths_in(&folder, &name)));
        let installed = installed.ok().flatten().filter(|(_, rule)| rule.acts_like(self));
        installed
            .and_then(|(path, _)| golly::read_text(&path).ok())
            .or_else(|| golly::print_unsigned(self))
    }

    /// The file to write in `folder` so that a pattern there opens under this rule, unless the
    /// rule needs none or has one. `files` are those that a reader would search. A file that
    /// someone else wrote is never replaced.
    pub fn companion(&self, folder: &Path, files: &RuleFiles) -> Result<Option<Companion>, String> {
        if self.is_defined_by_name() {
            return Ok(None);
        }
        let name = self.name_in_files();
        let path = folder.join(format!("{name}.rule"));
        let replaces = path.exists();
        // A reader looks beside the pattern and in the user's folder before anywhere else.
        let found = files.resolve(&name, Some(folder));
        let is_provided = found.is_ok_and(|found| found.is_some_and(|found| found.acts_like(self)))
            && (replaces || RuleFiles::default().resolve(&name, None) == Ok(Some(self.clone())));
        let name = excerpt(&name);
        if is_provided {
            return Ok(None);
        } else if replaces && !golly::is_written_by_foxlife(&path) {
            return Err(format!("{name}.rule beside it is another rule. Save in another folder"));
        }
        let text = golly::print(self).ok_or_else(|| self.refusal_by_pattern_files())?;
        Ok(Some(Companion { text, path, replaces }))
    }

    /// Whether the rule is a graph that neither its name nor a `.rule` file can define.
    pub fn needs_session(&self) -> bool {
        matches!(self.family(), Family::Graph(_))
            && !self.is_from_notation()
            && builtin(&self.0.name).as_ref() != Some(self)
            && golly::print(self).is_none()
    }

    /// What to tell someone who saves a pattern under a rule that no `.rule` file can define.
    pub fn refusal_by_pattern_files(&self) -> String {
        let why = match self.family() {
            Family::Graph(graph) if graph.is_block() => "works on blocks",
            Family::Graph(graph) if graph.uses_chance() => "uses chance",
            Family::Graph(graph) if graph.uses_place() => "depends on a cell's place",
            Family::Graph(graph) if graph.uses_time() => "depends on the generation",
            _ if self.reach() > 1 => "sees beyond the eight neighbors",
            _ => "is too large for a .rule file",
        };
        let name = excerpt(&self.0.name);
        format!("the rule {name} {why}, so no pattern file can hold it. Save a session (.foxlife)")
    }

    /// Whether two named rules give every cell the same next state.
    pub fn acts_like(&self, other: &Rule) -> bool {
        let tree = |rule: &Rule| tree_of(&rule.table()?);
        self.family() == other.family()
            || (self.may_share_table_with(other)
                && tree(self).is_some_and(|own| Some(own) == tree(other)))
    }

    /// A few samples tell most rules apart, without the cost of building their trees.
    fn may_share_table_with(&self, other: &Rule) -> bool {
        self.reach() <= 1 && other.reach() <= 1 && self.agrees_on_samples(other)
    }

    /// Whether two rules give the same next state to each of a few random cells.
    pub fn agrees_on_samples(&self, other: &Rule) -> bool {
        const SAMPLES: usize = 32;
        if self.states() != other.states() {
            return false;
        } else if [self, other].iter().any(|rule| i64::from(rule.reach()) > MAX_REACH) {
            // A sample does not reach so far.
            return self.family() == other.family();
        }
        let [[own, _], [others, _]] = [self, other].map(Rule::cell_rules);
        let mut rng = Xoshiro256StarStar::seed_from_u64(0);
        (0..SAMPLES).map(|_| Sample::random(self.states(), &mut rng)).all(|cell| {
            own.next(&cell, &cell.circumstances) == others.next(&cell, &cell.circumstances)
        })
    }
}
