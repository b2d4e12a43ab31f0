//! The legend: a strip with each state's color, name and count. A click on a state makes it the pen.

use crate::app::Snapshot;
use crate::theme::{Color, Ink, Part};
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_left, cut_right, cut_top};
use crate::tui::text::{abridged, width_of};

const MAX_ROWS: u16 = 2;
const MAX_NAME_COLUMNS: u16 = 16;
const MAX_COUNT_DIGITS: usize = 9;
/// The swatch and the spaces around a name and a count.
const PADDING: u16 = 6;

/// Every entry has the same width, so that none moves as the counts change. States that do not
/// fit are on further pages, and the page with the pen is the one shown.
#[derive(Default)]
pub struct Legend {
    /// Where each state was last drawn.
    entries: Vec<(Area, u8)>,
}

impl Legend {
    /// How many rows it needs on a screen of this width.
    pub fn rows(snapshot: &Snapshot, width: u16) -> u16 {
        snapshot.rule.states().div_ceil(entries_in_a_row(snapshot, width)).min(MAX_ROWS)
    }

    pub fn draw(&mut self, surface: &mut Surface, mut area: Area, snapshot: &Snapshot, pen: u8) {
        self.entries.clear();
        surface.fill(area, surface.ink(Part::Window));
        let (in_a_row, width) = (entries_in_a_row(snapshot, area.width), entry_width(snapshot));
        let page = (in_a_row * area.height).max(1);
        let first = u16::from(pen) / page * page;
        let mut states = (first..snapshot.rule.states().min(first + page)).map(|state| state as u8);
        while !area.is_empty() {
            let mut row = cut_top(&mut area, 1);
            for state in states.by_ref().take(in_a_row.into()) {
                let entry = cut_left(&mut row, width);
                draw_entry(surface, entry, snapshot, state, state == pen);
                self.entries.push((entry, state));
            }
            if area.is_empty() && snapshot.rule.states() > page {
                surface.write(cut_right(&mut row, 1), "►", surface.ink(Part::Window));
            }
        }
    }

    pub fn state_at(&self, place: ScreenPoint) -> Option<u8> {
        self.entries.iter().find(|(area, _)| area.contains(place)).map(|&(_, state)| state)
    }
}

fn draw_entry(surface: &mut Surface, mut area: Area, snapshot: &Snapshot, state: u8, is_pen: bool) {
    let ink = surface.ink(if is_pen { Part::WindowSelected } else { Part::Window });
    let color = surface.theme.state_color(&snapshot.rule, state);
    // Without colors, these are the characters that the board has for the states.
    let swatch = match state {
        _ if color != Color::Default => "██",
        0 => "  ",
        1 => "██",
        2 => "▒▒",
        _ => "░░",
    };
    surface.write(cut_left(&mut area, 2), swatch, Ink { text: color, ..surface.ink(Part::Board) });
    cut_right(&mut area, 1);
    surface.fill(area, ink);
    cut_left(&mut area, 1);
    cut_right(&mut area, 1);
    let count = snapshot.state_counts.get(usize::from(state)).and_then(Option::as_ref);
    let count = count.map(|count| abridged(count, MAX_COUNT_DIGITS)).unwrap_or_default();
    surface.write(cut_right(&mut area, width_of(&count)), &count, ink);
    cut_right(&mut area, 1);
    surface.write(area, &snapshot.rule.state_label(state), ink);
}

fn entries_in_a_row(snapshot: &Snapshot, width: u16) -> u16 {
    // The last column is kept for the mark that there are more pages.
    (width.saturating_sub(1) / entry_width(snapshot)).max(1)
}

fn entry_width(snapshot: &Snapshot) -> u16 {
    let states = (0..snapshot.rule.states()).map(|state| state as u8);
    let name = states.map(|state| width_of(&snapshot.rule.state_label(state))).max().unwrap_or(0);
    let digits = match snapshot.board.size() {
        Some((width, height)) => (u64::from(width) * u64::from(height)).to_string().len(),
        None => MAX_COUNT_DIGITS,
    };
    PADDING + name.min(MAX_NAME_COLUMNS) + digits.min(MAX_COUNT_DIGITS) as u16
}
