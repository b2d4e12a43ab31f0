//! How the user is looking at a game, and what they are holding over it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::view::InactiveView;
use super::{Annotation, CellPixels, Mark, Speed, View, ViewId, Zoom};
use crate::game::PasteMode;
use crate::graphics::CharacterSize;
use crate::pattern::{Board, Bounds, Cells, Point, Rect};
use crate::rule::CellGrid;

/// Corners that may lie beyond a torus's edge, when the selection crosses a seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub anchor: Point,
    pub head: Point,
}

impl Selection {
    pub fn area(&self) -> Rect {
        Rect::between(self.anchor, self.head)
    }
}

/// A pattern that hangs from the cursor until it is dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The cells, placed relative to the cursor.
    pub cells: Cells,
    /// The area that is cleared when it lands, if it is being moved.
    pub source: Option<Rect>,
}

/// The things about the screen that are either on or off, and that a session keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    Grid,
    Counts,
    Follow,
    Plot,
    Ascii,
    Legend,
    /// Whether the plot has a line for each state.
    PlotStates,
    /// Whether a click explains a cell, in place of drawing. Sessions do not keep it.
    Why,
    Overview,
    /// Whether the board is drawn in real pixels. It is off wherever the terminal has none.
    Pixels,
}

impl Switch {
    /// Every switch, with its name in scripts and sessions.
    pub const ALL: [(Switch, &str); 10] = [
        (Switch::Grid, "grid"),
        (Switch::Counts, "counts"),
        (Switch::Follow, "follow"),
        (Switch::Plot, "plot"),
        (Switch::Ascii, "ascii"),
        (Switch::Legend, "legend"),
        (Switch::PlotStates, "plotStates"),
        (Switch::Why, "why"),
        (Switch::Overview, "overview"),
        (Switch::Pixels, "pixels"),
    ];

    /// Whether it is on under a rule that names its states, until the user turns it on or off.
    fn follows_rule(self) -> bool {
        matches!(self, Self::Legend | Self::PlotStates)
    }
}

/// The screen thread and the worker share one of these, so that the cursor and the view move at
/// once and scripts still see them.
#[derive(Clone, Debug)]
pub struct ViewState {
    /// The game's board, as of the last time that the worker looked.
    pub board: Board,
    pub view: View,
    pub cursor: Point,
    /// Which of the game's views `view` and `cursor` belong to.
    pub active_view: ViewId,
    pub(super) inactive_views: BTreeMap<ViewId, InactiveView>,
    /// The center and the zoom that last showed the whole pattern.
    last_fit: Option<(Point, Zoom)>,
    pub speed: Speed,
    /// Empty for the default.
    pub theme: String,
    /// `None` for one that has never been turned on or off.
    switches: [Option<bool>; Switch::ALL.len()],
    /// Whether the game's rule names its states, as of the last time that the worker looked.
    pub rule_names_states: bool,
    /// Whether the theme colors cells by their ages, as of the last time that the worker looked.
    pub shows_ages: bool,
    /// The shape of the rule's cells, as of the last time that the worker looked.
    pub grid: CellGrid,
    /// The size of a character, if the terminal shows pictures.
    pub character: Option<CharacterSize>,
    /// How many rows of the screen the legend takes from the view.
    pub legend_rows: u16,
    pub is_running: bool,
    /// The state that the user draws.
    pub pen: u8,
    pub selection: Option<Selection>,
    pub stamp: Option<Stamp>,
    pub last_stamp: Option<Cells>,
    pub paste_mode: PasteMode,
    pub marks: FxHashMap<Point, Mark>,
    /// What the overlays gave when the worker last called them.
    pub annotations: Arc<[Annotation]>,
}

impl Default for ViewState {
    fn default() -> Self {
        Self {
            board: Board::CLASSIC,
            view: View::default(),
            cursor: Board::CLASSIC.area().center(),
            active_view: ViewId::default(),
            inactive_views: BTreeMap::new(),
            last_fit: None,
            speed: Speed::Doublings(4),
            theme: String::new(),
            switches: [None; Switch::ALL.len()],
            rule_names_states: false,
            shows_ages: false,
            grid: CellGrid::Square,
            character: None,
            legend_rows: 0,
            is_running: false,
            pen: 1,
            selection: None,
            stamp: None,
            last_stamp: None,
            paste_mode: PasteMode::Or,
            marks: FxHashMap::default(),
            annotations: Arc::default(),
        }
    }
}

impl ViewState {
    pub fn is_on(&self, switch: Switch) -> bool {
        let chosen = self.switches[switch as usize];
        if switch == Switch::Pixels {
            return self.allows_pictures()
                && chosen.unwrap_or(self.board.size() != Board::CLASSIC.size());
        }
        chosen.unwrap_or(switch.follows_rule() && self.rule_names_states)
    }

    /// Whether previews and plots are drawn in real pixels, as they are even beside a classic board.
    pub fn allows_pictures(&self) -> bool {
        let chosen = self.switches[Switch::Pixels as usize];
        self.character.is_some() && chosen != Some(false) && !self.is_on(Switch::Ascii)
    }

    pub fn turn(&mut self, switch: Switch, on: bool) {
        self.switches[switch as usize] = Some(on);
        if self.view.zoom < self.largest_zoom() {
            self.view.set_level(self.largest_zoom());
        }
        self.resize(self.view.columns, self.view.rows);
    }

    pub fn largest_zoom(&self) -> Zoom {
        if self.is_on(Switch::Grid) { Zoom::RULED } else { Zoom::WIDE }
    }

    /// Takes the size of the board's part of the screen.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        (self.view.columns, self.view.rows) = (columns, rows);
        // Neighbor counts are digits, and so need text.
        let character =
            self.character.filter(|_| self.is_on(Switch::Pixels) && !self.is_on(Switch::Counts));
        let before = self.view;
        self.view = before.drawn_in(character.map(|size| CellPixels::new(size, self.grid)));
        // The terminal's reply may come after a pattern has been fitted to the view in text.
        let is_as_fitted = self.last_fit == Some((before.center, before.zoom));
        self.view.is_whole |=
            is_as_fitted && self.board.size().is_none() && self.view.pixels() != before.pixels();
        if self.view.is_whole && self.board.size().is_some() {
            self.view.fit(&self.board.area().into(), self.largest_zoom());
            self.view.fill_with(&self.board.area().into(), self.largest_zoom());
        }
    }

    /// Zooms out by `levels`, or in if that is negative, about the cursor if it is in view.
    pub fn zoom_by(&mut self, levels: i32) {
        let zoom = self.zoom_beyond(levels);
        if self.view.shows(self.cursor) && self.view.zoom.cell_of(self.view.center).is_some() {
            let anchor = self.view.spot_of(self.view.zoom.pixel_of(self.cursor));
            self.view.set_level(zoom);
            self.view.put(self.view.zoom.pixel_of(self.cursor), anchor);
        } else {
            self.view.zoom_to(zoom, self.view.middle());
        }
        self.view.keep_on(&self.board);
    }

    pub fn zoom_beyond(&self, levels: i32) -> Zoom {
        Zoom(self.view.level().0.saturating_add_signed(levels))
            .clamp(self.largest_zoom(), Zoom::FURTHEST)
    }

    /// Shows the whole of a finite board, or else, or next, the whole of `bounds`.
    pub fn fit(&mut self, bounds: Option<&Bounds>) {
        let is_finite = self.board.size().is_some();
        let is_coarse = self.view.is_whole && self.view.zoom >= Zoom::BRAILLE;
        self.view.is_whole = is_finite && !(is_coarse && bounds.is_some());
        if self.view.is_whole {
            return self.resize(self.view.columns, self.view.rows);
        }
        let around_cursor = Rect::between(self.cursor, self.cursor).into();
        self.view.fit(bounds.unwrap_or(&around_cursor), Zoom::WIDE);
        self.last_fit = bounds.map(|_| (self.view.center, self.view.zoom));
        self.view.keep_on(&self.board);
        self.fetch_cursor();
    }

    /// Fits the view to `bounds`, unless it shows each cell of a finite board already.
    pub fn show(&mut self, bounds: &Bounds) {
        if self.board.size().is_some() && self.view.is_whole && self.view.zoom <= Zoom::BRAILLE {
            return;
        }
        self.view.is_whole = false;
        self.view.fit(bounds, Zoom::WIDE);
        self.view.keep_on(&self.board);
        self.fetch_cursor();
    }

    /// Whether [`ViewState::track`] has anything to do.
    pub fn wants_bounds(&self) -> bool {
        let needs_fitting = if self.view.is_whole {
            self.board.size().is_none()
        } else {
            self.is_on(Switch::Follow)
        };
        needs_fitting && self.view.columns > 0
    }

    /// Fits the view to the pattern on an endless board that was just met, or follows it.
    pub fn track(&mut self, bounds: Option<&Bounds>) {
        match bounds {
            _ if !self.wants_bounds() => {}
            _ if self.view.is_whole => {
                self.fit(bounds);
                self.center_cursor();
            }
            Some(bounds) => self.view.follow(bounds),
            None => {}
        }
    }

    /// Moves the cursor to a cell of the board, and the view with it.
    pub fn go_to(&mut self, cell: Point) {
        self.cursor = cell;
        if !self.view.is_whole {
            self.view.reveal(self.view.zoom.pixel_of(cell));
        }
    }

    /// Brings the cursor to the middle of the view, if it is out of sight.
    pub fn fetch_cursor(&mut self) {
        if !self.view.shows(self.cursor) {
            self.center_cursor();
        }
    }

    fn center_cursor(&mut self) {
        let middle = self.view.zoom.cell_of(self.view.center);
        self.cursor = self.board.area().nearest(middle.unwrap_or(self.cursor));
    }

    /// Lets go of what belonged to the last board, and shows the whole of a new one.
    pub fn meet(&mut self, board: Board) {
        (self.board, self.selection, self.view.is_whole) = (board, None, true);
        self.marks.clear();
        self.stamp.iter_mut().for_each(|stamp| stamp.source = None);
        if !board.area().contains(self.cursor) {
            self.cursor = board.area().center();
        }
        for other in self.inactive_views.values_mut() {
            (other.view.is_whole, other.cursor) = (true, board.area().nearest(other.cursor));
        }
        self.resize(self.view.columns, self.view.rows);
    }

    /// The settings of the view that a session stores, by name.
    pub fn preferences(&self) -> BTreeMap<String, String> {
        let point = |Point { x, y }: Point| format!("{x},{y}");
        let speed = self.speed.rate().map_or_else(|| FLAT_OUT.into(), |rate| rate.to_string());
        let mut kept =
            vec![("cursor", point(self.cursor)), ("speed", speed), ("theme", self.theme.clone())];
        if !self.view.is_whole {
            let view = self.view.drawn_in(None);
            kept.extend([("zoom", view.zoom.0.to_string()), ("center", point(view.center))]);
        }
        for (switch, name) in Switch::ALL {
            let chosen = self.switches[switch as usize];
            let has_fixed_default = !switch.follows_rule() && switch != Switch::Pixels;
            if (has_fixed_default || chosen.is_some()) && switch != Switch::Why {
                kept.push((name, chosen.unwrap_or(false).to_string()));
            }
        }
        kept.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    /// Applies stored preferences. A setting that is missing or unreadable stays as it is.
    pub fn prefer(&mut self, kept: &BTreeMap<String, String>) {
        let point = |name: &str| {
            let (x, y) = kept.get(name)?.split_once(',')?;
            Some(Point::new(x.parse().ok()?, y.parse().ok()?))
        };
        self.cursor = self.board.area().nearest(point("cursor").unwrap_or(self.cursor));
        if let Some((center, zoom)) =
            point("center").zip(kept.get("zoom").and_then(|zoom| zoom.parse().ok()))
        {
            let zoom = Zoom(zoom).min(Zoom::FURTHEST);
            let in_text = View { zoom, center, is_whole: false, cell_pixels: None, ..self.view };
            self.view = in_text.drawn_in(self.view.cell_pixels);
        }
        match kept.get("speed").map(String::as_str) {
            Some(FLAT_OUT) => self.speed = Speed::FlatOut,
            Some(rate) if let Ok(rate) = rate.parse() => self.speed = Speed::at_most(&rate),
            _ => {}
        }
        if let Some(theme) = kept.get("theme") {
            self.theme.clone_from(theme);
        }
        for (switch, name) in Switch::ALL {
            if let Some(Ok(on)) = kept.get(name).map(|on| on.parse()) {
                self.turn(switch, on);
            }
        }
    }
}

const FLAT_OUT: &str = "flat out";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_and_a_session_mean_the_same_in_real_pixels_as_in_text() {
        let character = Some(CharacterSize { width: 10, height: 20 });
        for level in 1..12 {
            let mut text = ViewState::default();
            text.meet(Board::torus(1 << 20, 1 << 20));
            text.resize(100, 30);
            text.view = View {
                zoom: Zoom(level),
                center: Point::new(700, 500),
                is_whole: false,
                ..text.view
            };
            let mut pixels = ViewState { character, ..text.clone() };
            pixels.resize(100, 30);
            assert!(pixels.view.cell_pixels.is_some());
            assert_eq!(
                (pixels.view.level(), pixels.preferences()),
                (Zoom(level), text.preferences())
            );
            assert_eq!(pixels.view.zoom.scale(), level.saturating_sub(6));
            let across = |view: View| (view.pixels().0 << view.zoom.scale()) as f64;
            assert!((1.0..1.5).contains(&(across(pixels.view) / across(text.view))), "{level}");
        }
    }

    #[test]
    fn a_look_comes_back_from_its_preferences() {
        let view = View {
            zoom: Zoom(9),
            center: Point::new(-5, i64::MAX),
            is_whole: false,
            ..View::default()
        };
        let mut view_state = ViewState {
            view,
            cursor: Point::new(3, 4),
            speed: Speed::Doublings(70),
            theme: "amber".into(),
            ..ViewState::default()
        };
        view_state.turn(Switch::Plot, true);
        let mut restored = ViewState::default();
        restored.prefer(&view_state.preferences());
        assert_eq!(
            (restored.view, restored.cursor, restored.speed),
            (view, view_state.cursor, view_state.speed)
        );
        assert_eq!(
            (restored.theme.clone(), restored.preferences()),
            (view_state.theme.clone(), view_state.preferences())
        );
    }
}
