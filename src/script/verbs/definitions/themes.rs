//! The themes that scripts define. Each gives only what differs from the one that it is based on.

use super::keyed_list::KeyedList;
use crate::script::embedding::exception::ScriptResult;
use crate::theme::{CellShape, Color, Ink, Part, Theme};

/// The default, and the base of a theme that names no other.
const DEFAULT_THEME: &str = "foxpro";
/// These lie on the board, so they follow a new background unless they are given too.
const ON_THE_BOARD: [Part; 4] = [Part::Desktop, Part::Frame, Part::Grid, Part::Stamp];

/// The parts in which a theme differs from its base.
#[derive(Clone, Default)]
pub struct ThemeDefinition {
    pub base: Option<String>,
    pub inks: Vec<(Part, Ink)>,
    pub states: Option<Vec<Color>>,
    pub ages: Option<Vec<Color>>,
    pub trails: Option<Vec<Color>>,
    pub shape: Option<CellShape>,
    pub is_ruled: Option<bool>,
}

/// Each with its name, and whether a script of every start defined it.
#[derive(Clone, Default)]
pub struct Themes(KeyedList<String, (String, ThemeDefinition, bool)>);

impl Themes {
    pub fn define(&mut self, name: String, definition: ThemeDefinition, is_from_startup: bool) {
        self.0.push(name.to_ascii_lowercase(), (name, definition, is_from_startup));
    }

    pub fn inherit(&mut self, old: Themes) {
        for (name, definition, _) in old.0.values().filter(|(.., is_from_startup)| !is_from_startup)
        {
            self.define(name.clone(), definition.clone(), false);
        }
    }

    /// The default first.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.0.values().map(|(name, ..)| name.clone()).collect();
        names.sort_by_key(|name| name != DEFAULT_THEME);
        names
    }

    pub fn find(&self, name: &str) -> ScriptResult<Theme> {
        let theme = self.resolve(name, self.0.values().len());
        Ok(theme.ok_or_else(|| {
            format!("there is no theme \"{name}\"; there are {}", self.names().join(", "))
        })?)
    }

    /// A session may name a theme whose script has gone.
    pub fn find_or_default(&self, name: &str) -> Theme {
        self.find(name).or_else(|_| self.find(DEFAULT_THEME)).unwrap_or_default()
    }

    /// `depth` ends themes that are based on each other.
    fn resolve(&self, name: &str, depth: usize) -> Option<Theme> {
        let (name, definition, _) = self.0.get(&name.to_ascii_lowercase())?;
        let base =
            Some(definition.base.as_deref().unwrap_or(DEFAULT_THEME)).filter(|base| base != name);
        let mut theme =
            base.and_then(|base| self.resolve(base, depth.checked_sub(1)?)).unwrap_or_default();
        if let Some((_, board)) = definition.inks.iter().find(|(part, _)| *part == Part::Board) {
            ON_THE_BOARD
                .iter()
                .for_each(|&part| theme.inks[part as usize].background = board.background);
        }
        let given = |wanted: Part| definition.inks.iter().find(|(part, _)| *part == wanted);
        if let Some(&(_, ink)) = given(Part::Code).or(given(Part::Window)) {
            theme.put_code_on(ink);
        }
        definition.inks.iter().for_each(|&(part, ink)| theme.inks[part as usize] = ink);
        Some(Theme {
            name: name.clone(),
            states: definition.states.clone().unwrap_or(theme.states),
            ages: definition.ages.clone().unwrap_or(theme.ages),
            trails: definition.trails.clone().unwrap_or(theme.trails),
            shape: definition.shape.unwrap_or(theme.shape),
            grid: definition.is_ruled.unwrap_or(theme.grid),
            ..theme
        })
    }
}
