//! The status line, and the box for passing notices, which is FoxPro's WAIT WINDOW.

use super::surface::{Area, BorderStyle, Surface, cut_right, cut_top, inset};
use super::text::{abridged, width_of, wrap};
use crate::app::Snapshot;
use crate::rule::{Origin, Rule};
use crate::session::ViewState;
use crate::sys::{Progress, WorkCount};
use crate::theme::Part;
use crate::ui_model::{Hint, Key};

const GAP: u16 = 2;

/// The most digits of a count and letters of a rule to show, from the roomiest line down.
const LENGTHS: [(usize, usize); 5] = [(40, 40), (20, 24), (12, 14), (9, 12), (7, 9)];

/// What the status line holds so far, and the columns that are left for more.
struct StatusLine<'a> {
    fields: Vec<String>,
    hints: Vec<&'a Hint>,
    room: u16,
}

impl<'a> StatusLine<'a> {
    /// Fills `width` columns with what matters most.
    fn compose(width: u16, snapshot: &Snapshot, view_state: &ViewState, hints: &'a [Hint]) -> Self {
        // The first hint is the way to the menus, which may be hidden, so the fields make room.
        let (first_hint, other_hints) = hints.split_at(hints.len().min(1));
        let reserved = first_hint.iter().map(|hint| width_of(&hint_text(hint))).sum();
        let [roomy @ .., tightest] =
            LENGTHS.map(|(digits, letters)| required_fields(snapshot, digits, letters));
        let fits = |fields: &Vec<String>| total_width(fields).saturating_add(reserved) <= width;
        let fields = roomy.into_iter().find(fits).unwrap_or(tightest);

        let room = (width + GAP).saturating_sub(total_width(&fields));
        let mut line = Self { fields, hints: Vec::new(), room };
        line.add_hints_if_room(first_hint);
        line.add_if_room(task(snapshot).or_else(|| snapshot.end_state.clone()));
        line.add_if_room(snapshot.is_running.then(|| view_state.speed.to_string()));
        line.add_if_room(scale(view_state));
        // Whoever is placing or selecting something, or has no edge to go by, needs the
        // coordinates more than the hints.
        let is_aiming = view_state.stamp.is_some()
            || view_state.selection.is_some()
            || snapshot.board.size().is_none();
        line.add_if_room(is_aiming.then(|| cursor_text(view_state)));
        line.add_hints_if_room(other_hints);
        line.add_if_room((!snapshot.is_running).then(|| view_state.speed.to_string()));
        line.add_if_room((!is_aiming).then(|| cursor_text(view_state)));
        line.add_if_room(pen(snapshot, view_state));
        line
    }

    fn add_if_room(&mut self, field: Option<String>) {
        if let Some(field) = field.filter(|field| self.make_room_for(field)) {
            self.fields.push(field);
        }
    }

    fn add_hints_if_room(&mut self, hints: &'a [Hint]) {
        for hint in hints {
            if self.make_room_for(&hint_text(hint)) {
                self.hints.push(hint);
            }
        }
    }

    fn make_room_for(&mut self, text: &str) -> bool {
        let left = self.room.checked_sub(width_of(text).saturating_add(GAP));
        self.room = left.unwrap_or(self.room);
        left.is_some()
    }
}

/// Draws the line, and gives the place of each hint that fitted.
pub fn draw_status(
    surface: &mut Surface,
    area: Area,
    snapshot: &Snapshot,
    view_state: &ViewState,
    hints: &[Hint],
) -> Vec<(Area, Key)> {
    let ink = surface.ink(Part::Status);
    surface.fill(area, ink);
    let mut area = inset(area, 1, 0);
    let line = StatusLine::compose(area.width, snapshot, view_state, hints);
    // The most important hint stays in one place, at the far right.
    let mut places = Vec::new();
    for hint in line.hints {
        let place = cut_right(&mut area, width_of(&hint_text(hint)));
        cut_right(&mut area, GAP);
        let rest = surface.write(place, &hint.key.to_string(), surface.hot(Part::StatusKey, ink));
        surface.write(rest, &format!(" {}", hint.label), ink);
        places.push((place, hint.key));
    }
    surface.write(area, &line.fields.join("  "), ink);
    places
}

fn hint_text(hint: &Hint) -> String {
    format!("{} {}", hint.key, hint.label)
}

fn total_width(fields: &[String]) -> u16 {
    fields.iter().fold(0, |sum, field| sum.saturating_add(width_of(field)).saturating_add(GAP))
}

fn task(snapshot: &Snapshot) -> Option<String> {
    let Progress { label, fraction, count } =
        snapshot.progress.as_ref().or(snapshot.job_progress.as_ref())?;
    let count = match count {
        Some(WorkCount::Generations(done)) => format!(": {}", abridged(done, 12)),
        Some(WorkCount::Soups { done, .. }) => format!(" ({done} soups)"),
        None => String::new(),
    };
    let percent = fraction.map(|fraction| format!(" {:.0}%", fraction * 100.0));
    Some(format!("{label}{count}{}", percent.unwrap_or_default()))
}

/// A user's rule that prints as a rulestring is followed by its own name, if both fit.
fn rule_label(rule: &Rule, letters: usize) -> String {
    match rule.origin() {
        Origin::Script { name, .. } if rule.is_rulestring() => {
            Some(format!("{rule} ({name})")).filter(|both| both.chars().count() <= letters)
        }
        _ => None,
    }
    .unwrap_or_else(|| rule.to_string())
}

fn required_fields(snapshot: &Snapshot, digits: usize, letters: usize) -> Vec<String> {
    let shortened = |text: String| match text.char_indices().nth(letters) {
        Some(_) => text.chars().take(letters - 1).chain(['…']).collect(),
        None => text,
    };
    vec![
        format!("Gen {}", abridged(&snapshot.generation, digits)),
        format!("Pop {}", abridged(&snapshot.population, digits)),
        shortened(rule_label(&snapshot.rule, letters)),
        snapshot.board.to_string(),
        if snapshot.is_running || snapshot.progress.is_some() { "Running" } else { "Paused" }
            .into(),
    ]
}

fn cursor_text(view_state: &ViewState) -> String {
    let size = view_state
        .selection
        .map(|selection| selection.area())
        .map(|area| format!(" {}x{}", area.width(), area.height()));
    format!("({},{}){}", view_state.cursor.x, view_state.cursor.y, size.unwrap_or_default())
}

fn pen(snapshot: &Snapshot, view_state: &ViewState) -> Option<String> {
    (snapshot.rule.states() > 2)
        .then(|| format!("Pen {}", snapshot.rule.state_label(view_state.pen)))
}

fn scale(view_state: &ViewState) -> Option<String> {
    let scale = view_state.view.zoom.scale();
    (scale > 0).then(|| format!("1:2^{scale}"))
}

/// Draws a notice in a small box at the upper right.
pub fn draw_notice(surface: &mut Surface, text: &str) {
    let screen = surface.area();
    let lines = wrap(text, screen.width.saturating_sub(8).min(60));
    let width = (lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 4).min(screen.width);
    let top = u16::from(screen.height > 4);
    let height = (lines.len().min(12) as u16 + 2).min(screen.height - top);
    let area = Area::new(screen.width.saturating_sub(width + 3), top, width, height);
    let ink = surface.ink(Part::Dialog);
    let mut inside = inset(surface.float(area, BorderStyle::SINGLE, ink), 1, 0);
    for line in &lines {
        surface.write(cut_top(&mut inside, 1), line, ink);
    }
}
