//! A row of push buttons: `« OK »` for the default and `< Cancel >` for the others.

use super::Scheme;
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_left, cut_top};
use crate::tui::text::HotKeyLabel;

const GAP: u16 = 2;
/// The brackets and a space inside each.
const TRIM: u16 = 4;

#[derive(Default)]
pub struct Buttons {
    labels: Vec<HotKeyLabel>,
    areas: Vec<Area>,
    /// Whether Enter means something else, so that none is to look like the default.
    pub lacks_default: bool,
}

impl Buttons {
    /// The first label is the default button.
    pub fn new<T: AsRef<str>>(labels: impl IntoIterator<Item = T>) -> Self {
        Self {
            labels: labels.into_iter().map(|label| HotKeyLabel::new(label.as_ref())).collect(),
            ..Self::default()
        }
    }

    pub fn count(&self) -> usize {
        self.labels.len()
    }

    /// The columns that the buttons take in one row.
    pub fn width(&self) -> u16 {
        row_width(&self.labels)
    }

    /// The rows that the buttons take in `width` columns.
    pub fn height(&self, width: u16) -> u16 {
        rows(&self.labels, width).len() as u16
    }

    pub fn at(&self, place: ScreenPoint) -> Option<usize> {
        self.areas.iter().position(|area| area.contains(place))
    }

    pub fn with_key(&self, key: char) -> Option<usize> {
        self.labels.iter().position(|label| label.has_key(key))
    }

    pub fn draw(
        &mut self,
        surface: &mut Surface,
        mut area: Area,
        scheme: Scheme,
        focused: Option<usize>,
    ) {
        self.areas.clear();
        for labels in rows(&self.labels, area.width) {
            let mut row = cut_top(&mut area, 1);
            cut_left(&mut row, area.width.saturating_sub(row_width(labels)) / 2);
            for label in labels {
                let index = self.areas.len();
                let ink = if focused == Some(index) { scheme.selected } else { scheme.text };
                let (open, close) =
                    if index == 0 && !self.lacks_default { ("« ", " »") } else { ("< ", " >") };
                let button = cut_left(&mut row, label.width().saturating_add(TRIM));
                let rest = surface.write(button, open, ink);
                let rest = surface.label(rest, label, ink, surface.hot(scheme.accent, ink));
                surface.write(rest, close, ink);
                cut_left(&mut row, GAP);
                self.areas.push(button);
            }
        }
    }
}

fn row_width(labels: &[HotKeyLabel]) -> u16 {
    let total = labels
        .iter()
        .fold(0u16, |sum, label| sum.saturating_add(label.width()).saturating_add(TRIM + GAP));
    total.saturating_sub(GAP)
}

fn rows(mut labels: &[HotKeyLabel], width: u16) -> Vec<&[HotKeyLabel]> {
    let mut rows = Vec::new();
    while !labels.is_empty() {
        let count =
            (2..=labels.len()).take_while(|&count| row_width(&labels[..count]) <= width).last();
        let (row, rest) = labels.split_at(count.unwrap_or(1));
        rows.push(row);
        labels = rest;
    }
    rows
}
