//! The contents of the windows that scripts open: pages, panels and lists to browse.

use std::path::PathBuf;

use crate::pattern::{Count, Position};

/// Text with a title. A line that starts with `# ` is a heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub text: String,
}

/// A window beside the board, which leaves the user free to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub page: Page,
    pub rows: Vec<String>,
    pub buttons: Vec<String>,
    /// Whether it only renews the open panel, which keeps its chosen row and its place.
    pub is_update: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelEvent {
    Row(usize),
    Button(usize),
    Closed,
}

/// Things to choose from, by searching and by looking at them.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub title: String,
    pub entries: Vec<BrowserEntry>,
    /// The first is the default.
    pub buttons: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct BrowserEntry {
    pub label: String,
    pub description: String,
    pub preview_source: Option<PreviewSource>,
}

/// What a preview shows.
#[derive(Clone, Debug)]
pub enum PreviewSource {
    /// A path or a library name, which is not read until it is looked at.
    File(PathBuf),
    Position(Box<Position>),
    /// Why there is nothing to show.
    Message(String),
}

/// The population at one generation, for the plot.
#[derive(Clone, Debug)]
pub struct PlotSample {
    pub generation: Count,
    pub population: Count,
    /// As [`Position::state_counts`] gives them, or empty if the states were not being counted.
    pub state_counts: Vec<Option<Count>>,
}

/// One line of the plot.
#[derive(Clone, Debug)]
pub struct PlotLine {
    /// The state that it counts, or `None` for the whole population.
    pub state: Option<u8>,
    /// Generations and counts, in order of generation.
    pub points: Vec<(f64, f64)>,
}
