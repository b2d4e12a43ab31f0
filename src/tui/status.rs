//! The status line, and the WAIT WINDOW for passing messages.

use super::surface::{Area, Lines, Surface, cut_right, cut_top, inset, width_of};
use super::text::{abridged, wrap};
use crate::app::Snapshot;
use crate::script::{Hint, Key};
use crate::session::Look;
use crate::theme::Part;

const GAP: u16 = 2;

/// Draws the line, and gives the place of each hint that fitted.
pub fn draw_status(
    surface: &mut Surface,
    mut area: Area,
    snapshot: &Snapshot,
    look: &Look,
    hints: &[Hint],
) -> Vec<(Area, Key)> {
    let ink = surface.ink(Part::Status);
    surface.fill(area, ink);
    area = inset(area, 1, 0);
    let total = |parts: &[String]| {
        parts.iter().fold(0u16, |sum, part| sum.saturating_add(width_of(part)).saturating_add(GAP))
    };
    let hint_text = |hint: &Hint| format!("{} {}", hint.key, hint.label);
    // The first hint is the way to the menus, which may be hidden, so the facts make room for it.
    let reserved = hints.first().map_or(0, |hint| width_of(&hint_text(hint)));
    let lengths = [(40, 40), (20, 24), (12, 14), (9, 12), (7, 9)];
    let variants = lengths.map(|(digits, letters)| essentials(snapshot, look, digits, letters));
    let fits = |parts: &&Vec<String>| total(parts).saturating_add(reserved) <= area.width;
    let mut parts = variants.iter().find(fits).unwrap_or(&variants[lengths.len() - 1]).clone();

    let mut room = (area.width + GAP).saturating_sub(total(&parts));
    let mut take = |text: &str| {
        room.checked_sub(width_of(text).saturating_add(GAP)).inspect(|&left| room = left).is_some()
    };
    let mut hints = hints.iter();
    let mut shown: Vec<&Hint> =
        hints.next().filter(|hint| take(&hint_text(hint))).into_iter().collect();
    let task = snapshot.progress.as_ref().map(|progress| match progress.fraction {
        Some(fraction) => format!("{} {:.0}%", progress.task, fraction * 100.0),
        None => progress.task.clone(),
    });
    let speed = look.speed.to_string();
    let urgent = [task.or_else(|| snapshot.fate.clone()), look.is_running.then(|| speed.clone())];
    parts.extend(urgent.into_iter().flatten().filter(|part| take(part)));
    shown.extend(hints.filter(|hint| take(&hint_text(hint))));
    parts.extend(
        [
            (!look.is_running).then_some(speed),
            Some(whereabouts(look)),
            pen(snapshot, look),
            scale(look),
        ]
        .into_iter()
        .flatten()
        .filter(|part| take(part)),
    );

    // The most important hint stays in one place, at the far right.
    let places = shown.iter().map(|hint| {
        let place = cut_right(&mut area, width_of(&hint_text(hint)));
        cut_right(&mut area, GAP);
        let rest = surface.write(place, &hint.key.to_string(), surface.hot(Part::StatusKey, ink));
        surface.write(rest, &format!(" {}", hint.label), ink);
        (place, hint.key)
    });
    let places = places.collect();
    surface.write(area, &parts.join("  "), ink);
    places
}

fn essentials(snapshot: &Snapshot, look: &Look, digits: usize, letters: usize) -> Vec<String> {
    let shortened = |text: String| match text.char_indices().nth(letters) {
        Some(_) => text.chars().take(letters - 1).chain(['…']).collect(),
        None => text,
    };
    vec![
        format!("Gen {}", abridged(&snapshot.generation, digits)),
        format!("Pop {}", abridged(&snapshot.population, digits)),
        shortened(snapshot.rule.to_string()),
        snapshot.board.to_string(),
        if look.is_running || snapshot.progress.is_some() { "Running" } else { "Paused" }.into(),
    ]
}

fn whereabouts(look: &Look) -> String {
    let size = look
        .selection
        .map(|selection| selection.area())
        .map(|area| format!(" {}x{}", area.width(), area.height()));
    format!("({},{}){}", look.cursor.x, look.cursor.y, size.unwrap_or_default())
}

fn pen(snapshot: &Snapshot, look: &Look) -> Option<String> {
    (snapshot.rule.states() > 2).then(|| format!("Pen {}", look.pen))
}

fn scale(look: &Look) -> Option<String> {
    let scale = look.view.zoom.scale();
    (scale > 0).then(|| format!("1:2^{scale}"))
}

/// A small box at the upper right.
pub fn draw_notice(surface: &mut Surface, text: &str) {
    let screen = surface.area();
    let lines = wrap(text, screen.width.saturating_sub(8).min(60));
    let width = (lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 4).min(screen.width);
    let top = u16::from(screen.height > 4);
    let height = (lines.len().min(12) as u16 + 2).min(screen.height - top);
    let area = Area::new(screen.width.saturating_sub(width + 3), top, width, height);
    let ink = surface.ink(Part::Dialog);
    let mut inside = inset(surface.float(area, Lines::SINGLE, ink), 1, 0);
    for line in &lines {
        surface.write(cut_top(&mut inside, 1), line, ink);
    }
}
