//! What a rule is: how a cell's next state follows from its neighborhood.

mod builder;
mod builtin;
mod community_names;
mod definition;
mod error;
mod golly;
pub mod graph;
mod grid;
mod hensel;
mod inlining;
mod larger;
mod lookup;
mod marks;
mod names;
mod narrow;
mod neighborhood;
mod next;
mod properties;
mod reason;
mod rule_range;
mod rulestring;
mod stored;
mod surroundings;
mod symmetry;
mod table;
mod table_text;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

pub use builder::TableBuilder;
pub use community_names::rulestring_of_name;
pub use definition::RuleText;
pub use error::RuleError;
use error::RulestringFault;
pub use golly::{MAX_RULE_BYTES, is_rule_file, rank_rule_file};
use graph::{Graph, Seed};
pub use larger::{CellGrid, CountSet, LargerThanLife, RangeShape};
pub use lookup::{PlaceholderRules, RuleFiles, RuleResolver};
pub use marks::{MarkedStates, Marks};
pub use names::{check_notation_name, is_same_name, spelled_for_files, words_of_name};
pub use neighborhood::{Counts, Neighborhood, Site, Transitions};
pub use next::CellRule;
pub use rule_range::RuleRange;
pub use surroundings::Surroundings;
pub use symmetry::Symmetry;
pub use table::{Branch, Decision, Question, Table};

/// A color as red, green and blue.
pub type Rgb = [u8; 3];

/// The kinds of rule, by what an engine must do to run them. Only this module and the engines
/// name them: all other code asks a [`Rule`] questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// Any rule that sees only which of the nine cells are in state 1: B/S, isotropic, hexagonal,
    /// von Neumann, MAP and Wolfram. With more than two states it is a Generations rule, in which
    /// a cell that fails to survive ages through states 2 and up, and then dies.
    Generations {
        transitions: Transitions,
        states: u16,
    },
    /// Any rule on the 3x3 neighborhood, with up to 256 states.
    Table(Table),
    LargerThanLife(LargerThanLife),
    /// Any other rule that a script can write, as an expression graph.
    Graph(Arc<Graph>),
}

impl Family {
    fn rulestring(&self) -> Option<String> {
        match self {
            Family::Generations { transitions, states } => {
                Some(rulestring::print(transitions, *states))
            }
            Family::Table(_) | Family::Graph(_) => None,
            Family::LargerThanLife(rule) => Some(rule.to_string()),
        }
    }
}

/// A rule and its name. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(Arc<RuleData>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct RuleData {
    name: String,
    /// Whether a notation reads the name as this rule.
    is_from_notation: bool,
    family: Family,
    colors: Vec<(u8, Rgb)>,
    /// Empty, or one for each state. A state without a name has an empty one.
    state_names: Vec<String>,
    /// What the rule's random numbers are drawn from, once it is bound to a game.
    seed: Option<Seed>,
    marks: Option<Marks>,
    origin: Origin,
}

/// Where a rule was defined. It has no bearing on whether two rules are equal.
#[derive(Clone, Debug, Eq)]
pub enum Origin {
    /// A `.rule` file beside a pattern or in the user's folder.
    File(PathBuf),
    /// A pattern file. This is the text below its `@RULE` line.
    Embedded(String),
    /// A script of the gallery, found by name because no other rule has that name.
    Gallery,
    /// A user's script, which gave it this name. The first file is the one that was run, and the
    /// last has the rule's closure.
    Script {
        name: String,
        files: Vec<PathBuf>,
    },
    /// A bundled script, by its path within `scripts/`.
    Bundled {
        name: String,
        path: String,
    },
    Other,
}

impl Origin {
    /// The user's files that define the rule.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::File(path) => std::slice::from_ref(path),
            Self::Script { files, .. } => files,
            _ => &[],
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rule {
    /// Conway's rule.
    pub fn life() -> Self {
        let transitions = Transitions::from_counts(Counts::LIFE);
        Self::named("B3/S23", Family::Generations { transitions, states: 2 })
    }

    /// Whether this is Conway's rule under its rulestring, whatever its states' names and colors.
    pub fn is_life(&self) -> bool {
        self.life_like_counts() == Some(Counts::LIFE) && self.is_rulestring()
    }

    /// Holds the place of a rule that is known only by its name so far, so that cells in any of
    /// `states` can be read. It is not meant to be run.
    pub fn placeholder(name: &str, states: u16) -> Self {
        let transitions = Transitions::from_counts(Counts::LIFE);
        Self::named(name, Family::Generations { transitions, states })
    }

    /// A rule that goes by `name`.
    pub fn named(name: &str, family: Family) -> Self {
        Self(Arc::new(RuleData {
            name: name.into(),
            is_from_notation: false,
            family,
            colors: Vec::new(),
            state_names: Vec::new(),
            seed: None,
            marks: None,
            origin: Origin::Other,
        }))
    }

    /// The narrowest kind of rule that does what `table` does. It goes by its rulestring if it
    /// has one, and otherwise by `name`.
    pub fn from_table(name: &str, table: Table) -> Self {
        let family = narrow::narrowest(&table);
        Self::named(&family.rulestring().unwrap_or_else(|| name.into()), family)
    }

    /// The narrowest kind of rule that does what `graph` does, named as by [`Rule::from_table`].
    pub fn from_graph(name: &str, graph: Graph) -> Self {
        let family = narrow::family_of_graph(&graph).unwrap_or_else(|| Family::Graph(graph.into()));
        Self::named(&family.rulestring().unwrap_or_else(|| name.into()), family)
    }

    /// The same rule with names for its states, and colors for some of them.
    pub fn with_appearance(self, state_names: Vec<String>, colors: Vec<(u8, Rgb)>) -> Self {
        Self(Arc::new(RuleData { state_names, colors, ..Arc::unwrap_or_clone(self.0) }))
    }

    /// The names that the rule gives its states, in order: none, or one for each, which may be empty.
    pub fn state_names(&self) -> &[String] {
        &self.0.state_names
    }

    /// A name for every state. One that the rule does not name is "dead" or "alive", or with more
    /// than two states is like "state 2".
    pub fn full_state_names(&self) -> Vec<String> {
        let name = |state: usize| match self.state_names().get(state) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if self.states() == 2 => ["dead", "alive"][state].into(),
            _ => format!("state {state}"),
        };
        (0..self.states().into()).map(name).collect()
    }

    /// What to call a state: its name, or else its number.
    pub fn state_label(&self, state: u8) -> String {
        let name = self.state_names().get(usize::from(state)).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| state.to_string())
    }

    /// The rule as an engine runs it in a game with this seed.
    pub fn seeded(&self, seed: &str) -> Self {
        match self.family() {
            Family::Graph(graph) if graph.uses_chance() => {
                Self(Arc::new(RuleData { seed: Some(Seed::of(seed)), ..RuleData::clone(&self.0) }))
            }
            _ => self.clone(),
        }
    }

    /// The rule as an engine runs it on the board that `circumstances` describe.
    pub fn on_board(&self, circumstances: &graph::Circumstances) -> Self {
        match self.family() {
            Family::Graph(graph) if graph.uses_board() => {
                let family = Family::Graph(graph.on_board(circumstances).into());
                Self(Arc::new(RuleData { family, ..RuleData::clone(&self.0) }))
            }
            _ => self.clone(),
        }
    }

    /// What the rule's random numbers are drawn from. See [`Rule::seeded`].
    pub fn seed(&self) -> Seed {
        self.0.seed.unwrap_or_default()
    }

    /// A rule from a file, which keeps its name and its table's literal meaning: a birth on no
    /// neighbors fills the board, where the rulestring B0 would invert the background.
    fn from_stored_table(name: &str, table: &Table, colors: Vec<(u8, Rgb)>) -> Self {
        let family = match table.next(&[0; 9]) {
            0 => narrow::narrowest(table),
            _ => Family::Table(narrow::minimized(table)),
        };
        Self::named(name, family).with_appearance(Vec::new(), colors)
    }

    /// The same rule, except that a birth on no neighbors fills the board, where the rulestring B0
    /// would invert the background.
    pub fn without_inversion(self) -> Self {
        let Family::Generations { transitions, states } = self.family() else { return self };
        if !transitions.lives(0) {
            return self;
        }
        let family = Family::Table(narrow::generations_table(transitions, *states));
        Self(Arc::new(RuleData { family, ..Arc::unwrap_or_clone(self.0) }))
    }

    pub fn with_origin(self, origin: Origin) -> Self {
        Self(Arc::new(RuleData { origin, ..Arc::unwrap_or_clone(self.0) }))
    }

    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// The name that a script gave the rule, even if it prints as a rulestring.
    pub fn given_name(&self) -> String {
        match self.origin() {
            Origin::Script { name, .. } | Origin::Bundled { name, .. } => name.clone(),
            _ => self.to_string(),
        }
    }

    /// Whether the rule prints as a native rulestring, which is read without any script.
    pub fn is_rulestring(&self) -> bool {
        self.family().rulestring().is_some_and(|text| text == self.0.name)
    }

    /// The same rule under the canonical name that a notation gives it.
    pub fn in_notation(self, name: &str) -> Self {
        let (name, data) = (name.into(), Arc::unwrap_or_clone(self.0));
        Self(Arc::new(RuleData { name, is_from_notation: true, ..data }))
    }

    /// Whether a notation, which a script defines, reads the rule's name as this rule.
    pub fn is_from_notation(&self) -> bool {
        self.0.is_from_notation
    }

    /// Whether a pattern file needs only the rule's name, which is a rulestring or in a notation.
    pub fn is_defined_by_name(&self) -> bool {
        self.is_from_notation() || self.is_rulestring()
    }

    /// The table of a rule that goes by a name, or `None` if its rulestring defines it. A graph
    /// may have none, and building its table may take a second.
    fn table(&self) -> Option<Table> {
        match self.family() {
            Family::Table(table) => Some(table.clone()),
            Family::Graph(graph) => narrow::table_of_graph(graph),
            Family::Generations { transitions, states } if !self.is_rulestring() => {
                Some(narrow::generations_table(transitions, *states))
            }
            _ => None,
        }
    }

    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// How many states a cell can have, from 2 to 256.
    pub fn states(&self) -> u16 {
        match self.family() {
            Family::Generations { states, .. } => *states,
            Family::Table(table) => table.states(),
            Family::LargerThanLife(rule) => rule.states,
            Family::Graph(graph) => graph.states(),
        }
    }

    /// The state after `state`, under a rule whose cells age, given whether it is born or survives.
    #[inline]
    pub fn aged(&self, state: u8, lives: bool) -> u8 {
        match (state, lives) {
            (0 | 1, true) => 1,
            (0, false) => 0,
            _ => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }

    /// The colors that the rule's own file gives its states.
    pub fn colors(&self) -> &[(u8, Rgb)] {
        &self.0.colors
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.name)
    }
}

/// Reads a rulestring in any usual spelling, without a board. What may be a rule's name gives
/// [`RuleError::Unknown`]; [`Rule::lookup`] goes on from there.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let as_typed = |c: char| match c {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
            '\\' | '|' => '/',
            _ => c,
        };
        let compact: String = text.chars().filter(|c| !c.is_whitespace()).map(as_typed).collect();
        let unknown = || RuleError::Unknown(text.trim().into());
        let is_map = compact.len() >= 9 && compact.starts_with("MAP");
        if !is_map && !compact.contains(|c: char| c.is_ascii_digit() || c == '/') {
            return Err(unknown());
        }
        let parsed = if compact.matches(',').count() > 1 {
            LargerThanLife::parse(&compact).map(Family::LargerThanLife)
        } else {
            rulestring::parse(&compact)
                .map(|(transitions, states)| Family::Generations { transitions, states })
        };
        let after_letter = compact.strip_prefix(|c| "BSWRbswr".contains(c)).unwrap_or(&compact);
        match parsed {
            Ok(family) => Ok(Self::named(&family.rulestring().unwrap_or_default(), family)),
            Err(RulestringFault { at, cause })
                if is_map
                    || compact.contains('/')
                    || after_letter.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let (text, before) =
                    (text.trim(), compact[..compact.floor_char_boundary(at)].chars());
                let mut kept = text.chars().enumerate().filter(|(_, c)| !c.is_whitespace());
                let at = kept.nth(before.count()).map_or(text.chars().count(), |(at, _)| at);
                Err(RuleError::Malformed { text: text.into(), at, cause })
            }
            Err(_) => Err(unknown()),
        }
    }
}
