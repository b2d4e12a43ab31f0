//! What there is to see at each pixel: a cell, and whatever lies over it.

use rustc_hash::FxHashMap;

use super::stamp_preview::{StampEffect, StampPreview};
use crate::app::Forecast;
use crate::game;
use crate::pattern::{Board, Canvas, Cells, Picture, Point, Rect};
use crate::rule::Rule;
use crate::session::{Annotation, Mark, Switch, View, ViewState};
use crate::theme::{Color, Ink, Part, Theme, blend};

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
