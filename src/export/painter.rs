//! Paints an engine's cells in a theme's colors, a palette index to a pixel.

use super::camera::Camera;
use crate::engine::Engine;
use crate::pattern::{Canvas, Point, Viewport};
use crate::rule::{Rgb, Rule};
use crate::theme::{CellShape, Part, Theme, blend};

/// Smaller cells are plain squares, with no grid between them.
const MIN_DECORATED_CELL: u32 = 6;
/// Zoomed out, how strongly the faintest square shows, so that a lone glider is still seen.
const MIN_SHADE: f32 = 0.65;
/// A canvas takes five bytes a cell, so a large picture is drawn this many rows of cells at a time.
const BAND_ROWS: usize = 512;

/// What a pixel within a cell's square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PixelKind {
    Cell,
    Background,
    Grid,
}

/// Turns cells into frames of palette indices.
pub struct Painter {
    pub camera: Camera,
    /// A color for each state and then the grid's; zoomed out, one for each density.
    pub palette: Vec<Rgb>,
    /// What each pixel of a cell's square shows, in reading order.
    cell_mask: Vec<PixelKind>,
}

/// Changes each repeated color by too little to see, so that a color tells its state.
fn distinct(colors: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    let mut palette = Vec::new();
    for color in colors {
        let flips = (0..8).flat_map(|red| (0..64).map(move |rest| [red, rest / 8, rest % 8]));
        let near = flips.map(|flips: Rgb| [0, 1, 2].map(|channel| color[channel] ^ flips[channel]));
        palette.push(near.into_iter().find(|it| !palette.contains(it)).unwrap_or(color));
    }
    palette
}

impl Painter {
    pub fn new(camera: Camera, theme: &Theme, rule: &Rule) -> Self {
        let [background, live] = [0, 1].map(|state| theme.state_rgb(rule, state));
        let is_zoomed_out = camera.viewport.scale > 0;
        let mut palette: Vec<Rgb> = if is_zoomed_out {
            let strength = |density: u8| {
                MIN_SHADE + (1.0 - MIN_SHADE) * (f32::from(density) / 128.0).sqrt().min(1.0)
            };
            let shades = (1..=255).map(|density| blend(background, live, strength(density)));
            [background].into_iter().chain(shades).collect()
        } else {
            distinct((0..rule.states()).map(|state| theme.state_rgb(rule, state as u8)))
        };
        let size = camera.cell_size;
        let is_decorated = size >= MIN_DECORATED_CELL && !is_zoomed_out;
        let has_grid = theme.grid && is_decorated && palette.len() < 256;
        if has_grid {
            palette.push(theme.ink(Part::Grid).text.rgb().unwrap_or(blend(background, live, 0.25)));
        }
        let inner = size - u32::from(has_grid);
        let pixel_kind = |x: u32, y: u32| {
            let off_center = |place: u32| (2 * i64::from(place) + 1 - i64::from(inner)).pow(2);
            let is_corner = off_center(x) + off_center(y) > i64::from(inner - inner / 8).pow(2);
            match theme.shape {
                _ if x == inner || y == inner => PixelKind::Grid,
                CellShape::Circle if is_decorated && is_corner => PixelKind::Background,
                _ => PixelKind::Cell,
            }
        };
        let cell_mask =
            (0..size * size).map(|index| pixel_kind(index % size, index / size)).collect();
        Self { camera, palette, cell_mask }
    }

    /// Paints number `frame` of `frames`, over all of which the camera moves `drift` cells.
    pub fn paint(&self, engine: &mut dyn Engine, drift: Point, frame: u64, frames: u64) -> Vec<u8> {
        let Camera { viewport, cell_size } = self.camera;
        let size = i64::from(cell_size);
        let [offset_x, offset_y] = [drift.x, drift.y]
            .map(|cells| (cells * frame as i64 * size / frames as i64) >> viewport.scale.min(63));
        let origin = viewport.origin.offset(offset_x.div_euclid(size), offset_y.div_euclid(size));
        let mut draw_band = |top: usize| {
            let mut canvas = Canvas::new(Viewport {
                origin: origin.offset(0, top as i64),
                width: viewport.width + 1,
                height: (viewport.height + 1 - top as u32).min(BAND_ROWS as u32),
                ..viewport
            });
            engine.draw(&mut canvas);
            canvas.finish().pixels
        };
        let (mut top, mut cells) = (0, draw_band(0));
        let (skip_x, skip_y) =
            (offset_x.rem_euclid(size) as usize, offset_y.rem_euclid(size) as usize);
        let (size, width, height) =
            (size as usize, self.camera.width() as usize, self.camera.height() as usize);
        let (stride, grid) = (viewport.width as usize + 1, (self.palette.len() - 1) as u8);
        let mut pixels = Vec::with_capacity(width * height);
        let mut line = Vec::with_capacity(stride * size);
        for y in skip_y..skip_y + height {
            let kinds = &self.cell_mask[y % size * size..][..size];
            if y / size == top + BAND_ROWS {
                top += BAND_ROWS;
                cells = draw_band(top);
            }
            line.clear();
            for &cell in &cells[(y / size - top) * stride..][..stride] {
                line.extend(kinds.iter().map(|pixel_kind| match pixel_kind {
                    PixelKind::Cell => cell,
                    PixelKind::Background => 0,
                    PixelKind::Grid => grid,
                }));
            }
            pixels.extend_from_slice(&line[skip_x..][..width]);
        }
        pixels
    }
}
