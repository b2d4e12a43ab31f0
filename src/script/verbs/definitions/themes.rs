//! The themes that scripts define. Each gives only what differs from the one that it is based on.

use rhai::Map;

use super::keyed_list::KeyedList;
use crate::script::embedding::error::{ScriptError, ScriptResult};
use crate::script::embedding::values::{Argument, FromScript};
use crate::script::runtime::Runtime;
use crate::theme::{CellShape, Color, Ink, Part, Theme};

/// The default, and the base of a theme that names no other.
const USUAL: &str = "foxpro";
/// These lie on the board, so they follow a new background unless they are given too.
const ON_THE_BOARD: [Part; 4] = [Part::Desktop, Part::Frame, Part::Grid, Part::Stamp];

#[derive(Clone, Default)]
pub struct Recipe {
    base: Option<String>,
    inks: Vec<(Part, Ink)>,
    states: Option<Vec<Color>>,
    shape: Option<CellShape>,
    is_ruled: Option<bool>,
}

/// Each with its name, and whether a script of every start defined it.
#[derive(Clone, Default)]
pub struct Themes(KeyedList<String, (String, Recipe, bool)>);

impl Themes {
    pub fn define(&mut self, name: String, recipe: Recipe, is_from_startup: bool) {
        self.0.push(name.to_ascii_lowercase(), (name, recipe, is_from_startup));
    }

    pub fn inherit(&mut self, old: Themes) {
        for (name, recipe, _) in old.0.values().filter(|(.., is_from_startup)| !is_from_startup) {
            self.define(name.clone(), recipe.clone(), false);
        }
    }

    /// The default first.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.0.values().map(|(name, ..)| name.clone()).collect();
        names.sort_by_key(|name| name != USUAL);
        names
    }

    pub fn find(&self, name: &str) -> ScriptResult<Theme> {
        let theme = self.mix(name, self.0.values().len());
        Ok(theme.ok_or_else(|| {
            format!("there is no theme \"{name}\"; there are {}", self.names().join(", "))
        })?)
    }

    /// A session may name a theme whose script has gone.
    pub fn find_or_usual(&self, name: &str) -> Theme {
        self.find(name).or_else(|_| self.find(USUAL)).unwrap_or_default()
    }

    /// `depth` ends themes that are based on each other.
    fn mix(&self, name: &str, depth: usize) -> Option<Theme> {
        let (name, recipe, _) = self.0.get(&name.to_ascii_lowercase())?;
        let base = Some(recipe.base.as_deref().unwrap_or(USUAL)).filter(|base| base != name);
        let mut theme =
            base.and_then(|base| self.mix(base, depth.checked_sub(1)?)).unwrap_or_default();
        if let Some((_, board)) = recipe.inks.iter().find(|(part, _)| *part == Part::Board) {
            ON_THE_BOARD
                .iter()
                .for_each(|&part| theme.inks[part as usize].background = board.background);
        }
        recipe.inks.iter().for_each(|&(part, ink)| theme.inks[part as usize] = ink);
        Some(Theme {
            name: name.clone(),
            states: recipe.states.clone().unwrap_or(theme.states),
            shape: recipe.shape.unwrap_or(theme.shape),
            grid: recipe.is_ruled.unwrap_or(theme.grid),
            ..theme
        })
    }
}

impl FromScript for Recipe {
    const TYPE: &'static str = "map";

    fn from_script(value: rhai::Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let mut recipe = Recipe::default();
        for (name, value) in Map::from_script(value, argument)? {
            let argument = &Argument { name: &name, ..*argument };
            let text = || String::from_script(value.clone(), argument);
            match (name.as_str(), Part::named(&name)) {
                (_, Some(part)) => recipe.inks.push((part, text()?.parse()?)),
                ("base", _) => recipe.base = Some(text()?),
                ("ruled", _) => recipe.is_ruled = Some(bool::from_script(value, argument)?),
                ("cells", _) if text()? == "blocks" => recipe.shape = Some(CellShape::Block),
                ("cells", _) if text()? == "circles" => recipe.shape = Some(CellShape::Circle),
                ("cells", _) => return argument.refuse(&value, "\"blocks\" or \"circles\""),
                ("states", _) => {
                    let names = Vec::<String>::from_script(value, argument)?;
                    recipe.states =
                        Some(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?);
                }
                _ => {
                    let parts = Part::names().collect::<Vec<_>>().join(", ");
                    return Err(format!(
                        "a theme has no \"{name}\"; it may have base, cells, ruled, states, {parts}"
                    )
                    .into());
                }
            }
        }
        Ok(recipe)
    }
}

impl Runtime {
    /// The theme of this name, or else the one in use.
    pub fn theme(&self, name: Option<&str>) -> Result<Theme, ScriptError> {
        self.interpreter();
        self.enter(|| self.find_theme(name))
    }

    pub(in crate::script) fn find_theme(&self, name: Option<&str>) -> ScriptResult<Theme> {
        let mut current = self.view_state(|view_state| view_state.theme.clone());
        if current.is_empty() {
            // Without a screen, nothing else takes up a session's theme.
            current = self.document().preferences().remove("theme").unwrap_or_default();
        }
        let themes = &self.definitions().screen.themes;
        name.map_or_else(|| Ok(themes.find_or_usual(&current)), |name| themes.find(name))
    }
}
