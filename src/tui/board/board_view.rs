//! What there is to see at each pixel: a cell, and whatever lies over it.

use rustc_hash::FxHashMap;

use super::stamp_preview::{StampEffect, StampPreview};
use crate::app::Forecast;
use crate::game;
use crate::pattern::{Board, Canvas, Cells, Picture, Point, Rect};
use crate::rule::Rule;
use crate::session::{Annotation, Mark, Switch, View, ViewState};
use crate::theme::{Color, Ink, Part, Theme, blend};

/// The key of a pixel that may look like no other. See [`BoardView::fill_keys`].
pub const UNIQUE_KEY: u32 = u32::MAX;

/// All that is needed to draw the board.
pub struct BoardView<'a> {
    pub view: View,
    pub picture: &'a Picture,
    pub board: Board,
    pub rule: &'a Rule,
    pub overlays: Overlays<'a>,
}

/// What is drawn over the cells. Positions are in the view's pixels.
#[derive(Default)]
pub struct Overlays<'a> {
    pub has_grid: bool,
    pub forecast: Option<&'a Forecast>,
    /// The generations since each cell was born or died.
    pub ages: Option<&'a Picture>,
    /// Cells that the mouse has drawn and the worker has not yet.
    pub pending_cells: FxHashMap<Point, u8>,
    pub cursor: Option<Point>,
    selection: Vec<Rect>,
    /// Where a selection that is being moved was lifted from.
    vacated: Vec<Rect>,
    stamp: Option<StampPreview>,
    /// The cells that overlays have marked, the foremost last.
    marked_pictures: Vec<(Picture, Mark)>,
    marks: FxHashMap<Point, Mark>,
}

impl Overlays<'_> {
    /// Nothing but a selection of these pixels.
    pub fn selecting(pixels: Option<Rect>) -> Self {
        Self { selection: pixels.into_iter().collect(), ..Self::default() }
    }

    pub fn of(view_state: &ViewState, board: &Board) -> Self {
        let zoom = view_state.view.zoom;
        let in_pixels = |area: Option<Rect>| {
            let parts = area.into_iter().flat_map(|area| game::covered(area, board));
            parts
                .map(|part| Rect { min: zoom.pixel_of(part.min), max: zoom.pixel_of(part.max) })
                .collect()
        };
        let placed_stamp = view_state
            .stamp
            .as_ref()
            .and_then(|stamp| stamp.cells.shifted(view_state.cursor.x, view_state.cursor.y));
        let picture_of = |cells: &Cells| {
            let mut canvas = Canvas::new(view_state.view.viewport());
            match board.holds(cells) {
                true => cells.draw(&mut canvas),
                false => game::landing(cells, board).draw(&mut canvas),
            }
            canvas.finish()
        };
        let stamp = placed_stamp.map(|cells| StampPreview {
            picture: picture_of(&cells),
            areas: in_pixels(cells.rect()),
            mode: view_state.paste_mode,
        });
        let marked = view_state.annotations.iter().filter_map(|annotation| match annotation {
            Annotation::Cells(cells, mark) => Some((cells, *mark)),
            _ => None,
        });
        Self {
            marked_pictures: marked.map(|(cells, mark)| (picture_of(cells), mark)).collect(),
            has_grid: view_state.is_on(Switch::Grid),
            selection: in_pixels(view_state.selection.map(|selection| selection.area())),
            vacated: in_pixels(view_state.stamp.as_ref().and_then(|stamp| stamp.source)),
            stamp,
            marks: view_state
                .marks
                .iter()
                .map(|(&cell, &mark)| (zoom.pixel_of(cell), mark))
                .collect(),
            ..Self::default()
        }
    }
}

/// What lies over a pixel, from the least prominent to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    None,
    Selected,
    Marked,
    Stamped,
    Cursor,
}

/// One pixel of the view, with its overlays applied.
#[derive(Clone, Copy)]
pub struct StyledPixel {
    /// The cell's state, or the density where a pixel is many cells. 0 is empty.
    pub value: u8,
    pub ink: Ink,
    pub emphasis: Emphasis,
    /// `+` for a birth, `x` for a death, and under a stamp `=` for an overlap and `-` for a miss.
    pub sign: Option<char>,
    /// The number of live neighbors, if those are shown.
    pub count: Option<u8>,
}

impl BoardView<'_> {
    /// The pixels of the board.
    pub fn extent(&self) -> Rect {
        let (area, zoom) = (self.board.area(), self.view.zoom);
        let (min, max) = (zoom.pixel_of(area.min), zoom.pixel_of(area.max));
        let (left, right) = self.board.width.map_or((i64::MIN, i64::MAX), |_| (min.x, max.x));
        let (top, bottom) = self.board.height.map_or((i64::MIN, i64::MAX), |_| (min.y, max.y));
        Rect { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    pub fn dot(&self, theme: &Theme, pixel: Point) -> StyledPixel {
        let overlays = &self.overlays;
        let within = |areas: &[Rect]| areas.iter().any(|area| area.contains(pixel));
        let is_current =
            self.picture.viewport.scale == self.view.zoom.scale() && !within(&overlays.vacated);
        let value = overlays.pending_cells.get(&pixel).copied().unwrap_or(if is_current {
            self.picture.get(pixel)
        } else {
            0
        });
        let mut dot = StyledPixel {
            value,
            ink: self.aged_ink(theme, pixel, value),
            emphasis: Emphasis::None,
            sign: None,
            count: None,
        };
        let change = overlays.forecast.and_then(|forecast| {
            dot.count = Some(forecast.counts.get(pixel));
            match (value, forecast.next.get(pixel)) {
                (0, 1..) => Some(Mark::Themed(Part::Birth)),
                (1.., 0) => Some(Mark::Themed(Part::Death)),
                _ => None,
            }
        });
        if within(&overlays.selection) {
            let ink = theme.ink(Part::Selection);
            (dot.ink, dot.emphasis) =
                (if value > 1 { ink.in_color(dot.ink.text) } else { ink }, Emphasis::Selected);
        }
        let annotated = overlays.marked_pictures.iter().rfind(|(it, _)| it.get(pixel) != 0);
        let marked = overlays.marks.get(&pixel).or(annotated.map(|(_, mark)| mark));
        if let Some(mark) = marked.copied().or(change) {
            dot.emphasis = Emphasis::Marked;
            (dot.ink, dot.sign) = match mark {
                Mark::Themed(Part::Birth) => (theme.ink(Part::Birth), Some('+')),
                Mark::Themed(Part::Death) => (theme.ink(Part::Death), Some('x')),
                Mark::Themed(part) => (theme.ink(part), None),
                Mark::Inked(ink) => (ink, None),
            };
        }
        let is_alive = self.rule.marks().map_or(value != 0, |it| it.states.alive.contains(&value));
        if let Some(effect) = overlays.stamp.as_ref().and_then(|it| it.effect(pixel, is_alive)) {
            let (value, part, sign) = match effect {
                StampEffect::Adds => (1, Part::Stamp, None),
                StampEffect::Overlaps => (1, Part::Highlight, Some('=')),
                StampEffect::Kills => (1, Part::Death, Some('x')),
                StampEffect::Misses => (1, Part::Stamp, Some('-')),
            };
            let (ink, emphasis) = (theme.ink(part), Emphasis::Stamped);
            dot = StyledPixel { value, ink, emphasis, sign, count: None };
        }
        if overlays.cursor == Some(pixel) {
            dot.ink = theme.ink(Part::Cursor);
            // A stamp must not look as if it had landed.
            if dot.emphasis != Emphasis::Stamped {
                dot.emphasis = Emphasis::Cursor;
            }
        }
        dot
    }

    /// The pixels that the cursor, a mark or the mouse has singled out, from the top row down.
    pub fn singled_out(&self) -> Vec<Point> {
        let Overlays { marks, pending_cells, cursor, .. } = &self.overlays;
        let mut pixels =
            Vec::from_iter(marks.keys().chain(pending_cells.keys()).chain(cursor).copied());
        pixels.sort_unstable_by_key(|pixel| pixel.y);
        pixels
    }

    /// Gives each pixel of a row a key, from `first` on. [`BoardView::dot`] is the same for pixels
    /// with the same key, unless that is [`UNIQUE_KEY`] or there is a forecast.
    ///
    /// ```text
    /// bit  30..20          19       18          17       16        15..8  7..0
    ///      marked picture  stamped  stamp area  vacated  selected  age    value
    /// ```
    pub fn fill_keys(&self, first: Point, singled_out: &[Point], keys: &mut [u32]) {
        let overlays = &self.overlays;
        keys.fill(0);
        if self.picture.viewport.scale == self.view.zoom.scale() {
            merge_row(self.picture, first, keys, |_, value| value.into());
        }
        if let Some(ages) = overlays.ages {
            merge_row(ages, first, keys, |key, age| key | u32::from(age.saturating_add(1)) << 8);
        }
        let stamped_areas = overlays.stamp.as_ref().map_or(&[][..], |stamp| &stamp.areas);
        for (bit, areas) in (16..).zip([&overlays.selection, &overlays.vacated, stamped_areas]) {
            for area in areas.iter().filter(|area| (area.min.y..=area.max.y).contains(&first.y)) {
                let index = |x: i64| x.saturating_sub(first.x).clamp(0, keys.len() as i64) as usize;
                let covered = index(area.min.x)..index(area.max.x.saturating_add(1));
                keys[covered].iter_mut().for_each(|key| *key |= 1 << bit);
            }
        }
        if let Some(stamp) = &overlays.stamp {
            merge_row(&stamp.picture, first, keys, |key, value| key | u32::from(value != 0) << 19);
        }
        for (number, (picture, _)) in (1..).zip(&overlays.marked_pictures) {
            let marked = |key: u32| {
                if number < 1 << 11 { key & 0xf_ffff | number << 20 } else { UNIQUE_KEY }
            };
            merge_row(
                picture,
                first,
                keys,
                |key, value| if value == 0 { key } else { marked(key) },
            );
        }
        let from_row = &singled_out[singled_out.partition_point(|pixel| pixel.y < first.y)..];
        for pixel in from_row.iter().take_while(|pixel| pixel.y == first.y) {
            let index = usize::try_from(pixel.x.saturating_sub(first.x)).ok();
            if let Some(key) = index.and_then(|index| keys.get_mut(index)) {
                *key = UNIQUE_KEY;
            }
        }
    }

    /// The ink of a cell, in which its age colors the text, and its trail the background.
    fn aged_ink(&self, theme: &Theme, pixel: Point, value: u8) -> Ink {
        let ages = self.overlays.ages.filter(|_| self.view.zoom.scale() == 0);
        let age = ages.and_then(|ages| {
            Some(ages.pixels[ages.viewport.index(pixel.x.into(), pixel.y.into())?])
        });
        let ink = self.cell_ink(theme, value);
        match age.and_then(|age| theme.aged_color(self.rule, value, age)) {
            Some(color) if value == 0 => ink.on(color),
            Some(color) => ink.in_color(color),
            None => ink,
        }
    }

    /// The ink of a state, or of a density.
    pub fn cell_ink(&self, theme: &Theme, value: u8) -> Ink {
        let board = theme.ink(Part::Board).on(theme.state_color(self.rule, 0));
        if value == 0 {
            return board;
        }
        if self.view.zoom.scale() == 0 {
            return board.in_color(theme.state_color(self.rule, value));
        }
        // Ash is about 3% alive and a fresh soup 50%, so most of the range goes to the low end.
        let strength = 0.5 + 0.5 * (f32::from(value) / 100.0).min(1.0).sqrt();
        match board.background.rgb().zip(board.text.rgb()) {
            Some((dark, light)) => board.in_color(Color::Rgb(blend(dark, light, strength))),
            None => Ink { dim: strength < 0.65, bold: strength > 0.85, ..board },
        }
    }
}

/// Merges into each key the pixel of a picture that lies at its place.
fn merge_row(picture: &Picture, first: Point, keys: &mut [u32], merge: impl Fn(u32, u8) -> u32) {
    let (lacking, values) = picture.row_from(first);
    for (key, &value) in keys.get_mut(lacking..).unwrap_or_default().iter_mut().zip(values) {
        *key = merge(*key, value);
    }
}
