//! All of a rule as one line of text, which sessions and recorded scripts keep so that they need
//! no other file. `docs/formats.md` describes it.
//!
//! A table whose states have no names is in the form of [`super::table_text`], which session format
//! 1 knows. Any other rule is a JSON object.

use serde::{Deserialize, Serialize};

use super::builtin::with_known_marks;
use super::graph::Graph;
use super::{Family, MarkedStates, Marks, Rgb, Rule, RuleError, check_notation_name};
use crate::sys::{excerpt, visible, visible_json};

/// What a session or a script must keep of a rule, besides its name.
pub enum RuleText {
    /// A table and its colors, which session format 1 can hold.
    Table(String),
    /// A JSON object.
    Compiled(String),
}

impl RuleText {
    pub fn as_str(&self) -> &str {
        let (Self::Table(text) | Self::Compiled(text)) = self;
        text
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRule {
    next: StoredTransition,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    colors: Vec<(u8, Rgb)>,
    /// Whether a notation reads the rule's name, so that a pattern file needs no more than that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    notation: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    marks: Option<StoredMarks>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMarks {
    plain: String,
    /// The plain rule's own [`Rule::to_text`], unless it is a rulestring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    states: MarkedStates,
}

impl StoredMarks {
    fn of(Marks { plain, states }: &Marks) -> Self {
        let definition = plain.to_text().map(|text| text.as_str().into());
        Self { plain: plain.to_string(), definition, states: states.clone() }
    }

    fn marks(self) -> Result<Marks, RuleError> {
        let plain = match self.definition {
            Some(text) => Rule::from_text(&self.plain, &text)?,
            None => self.plain.parse()?,
        };
        Ok(Marks { plain, states: self.states })
    }
}

/// How a cell's next state is found.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredTransition {
    Rulestring(String),
    Table(String),
    Graph(String),
}

impl Rule {
    /// Whether it takes more than a rulestring or a table with colors to store the rule.
    pub fn needs_compiled_text(&self) -> bool {
        matches!(self.family(), Family::Graph(_))
            || self.is_from_notation()
            || !self.state_names().is_empty()
            || (self.is_rulestring() && !self.colors().is_empty())
    }

    /// The rule's definition, or `None` if its name is a rulestring that says it all.
    pub fn to_text(&self) -> Option<RuleText> {
        if !self.needs_compiled_text() {
            return self.table_text().map(RuleText::Table);
        }
        let bare = self.clone().with_appearance(Vec::new(), Vec::new());
        let next = match self.family() {
            Family::Graph(graph) => StoredTransition::Graph(graph.to_text()),
            family
                if self.is_from_notation()
                    && let Some(text) = family.rulestring() =>
            {
                StoredTransition::Rulestring(text)
            }
            _ if let Some(table) = bare.table_text() => StoredTransition::Table(table),
            _ => StoredTransition::Rulestring(self.to_string()),
        };
        let (names, colors) = (self.state_names().into(), self.colors().into());
        let notation = self.is_from_notation();
        let marks = self.marks().map(StoredMarks::of);
        let json =
            serde_json::to_value(StoredRule { next, names, colors, notation, marks }).ok()?;
        Some(RuleText::Compiled(visible_json(&json)))
    }

    /// The rule whose [`Rule::to_text`] this is, in either form. A rulestring keeps its own name.
    pub fn from_text(name: &str, text: &str) -> Result<Self, RuleError> {
        if !text.starts_with('{') {
            return Self::from_table_text(name, text).map(with_known_marks);
        }
        parse(name, text).map_err(|cause| {
            let (name, cause) = (excerpt(name), visible(&cause));
            RuleError::Definition(format!("the compiled rule \"{name}\" is damaged: {cause}"))
        })
    }
}

fn parse(name: &str, text: &str) -> Result<Rule, String> {
    let StoredRule { next, names, colors, notation, marks } =
        serde_json::from_str(text).map_err(|error| error.to_string())?;
    let rule = match next {
        StoredTransition::Rulestring(text) => text.parse(),
        StoredTransition::Table(text) => Rule::from_table_text(name, &text),
        // It is not narrowed, so that it stays the rule that was saved.
        StoredTransition::Graph(text) => {
            let graph = Graph::from_text(&text).map_err(|error| error.to_string())?;
            Ok(Rule::named(&visible(name), Family::Graph(graph.into())))
        }
    };
    let rule = rule.map_err(|error| error.to_string())?;
    if notation {
        check_notation_name(name)?;
    }
    let rule = if notation { rule.in_notation(name) } else { rule };
    let rule = match marks {
        Some(marks) => rule.with_marks(marks.marks().map_err(|error| error.to_string())?)?,
        None => rule,
    };
    let states = usize::from(rule.states());
    if !names.is_empty() && names.len() != states {
        return Err(format!("it has {states} states, but {} names", names.len()));
    } else if colors.len() > states || colors.iter().any(|&(state, _)| usize::from(state) >= states)
    {
        return Err("it has a color for a state that it lacks".into());
    }
    Ok(rule.with_appearance(names.iter().map(|name| visible(name)).collect(), colors))
}
