//! One picture of a game in memory, no larger than a terminal, and that picture as text.

use super::camera::{self, Camera};
use super::error::ExportError;
use super::painter::Painter;
use crate::engine::{EngineKind, Resources, Runner};
use crate::graphics::IndexedImage;
use crate::pattern::{Count, Point, Position, Rect};
use crate::sys::{Task, default_memory_budget};
use crate::theme::Theme;

/// What a still picture shows, and the room that it has.
pub struct StillOptions {
    pub generations: Count,
    pub area: Option<Rect>,
    /// In pixels. A picture with this is not fitted to the room.
    pub cell_size: Option<u32>,
    /// The most pixels across and down, and the most for a cell.
    pub room: (u32, u32),
    pub max_cell_size: u32,
}

/// The picture that a PNG file would have, made smaller if it would not fit.
pub fn still(
    position: &Position,
    theme: &Theme,
    options: &StillOptions,
    resources: Resources,
    task: &Task,
) -> Result<IndexedImage, ExportError> {
    let mut runner = Runner::new(EngineKind::Auto, position, resources, "Drawing")?;
    runner.go_to(&options.generations, task)?;
    let area = match options.area {
        Some(area) => Some(camera::within(area, &position.board).ok_or(ExportError::OffBoard)?),
        None => camera::whole_board(&position.board)
            .or_else(|| camera::cover(None, runner.engine.bounds(), Point::ORIGIN, 0, 1)),
    };
    let (across, down) = (options.room.0.max(4), options.room.1.max(4));
    let mut longest = across.max(down);
    let camera = loop {
        let camera = Camera::new(&position.board, area.clone(), options.cell_size, longest)?;
        let (width, height) = (camera.viewport.width, camera.viewport.height);
        match (across / width).min(down / height).min(options.max_cell_size) {
            _ if options.cell_size.is_some() => break camera,
            0 => longest = width.max(height) - 1,
            fitting => break Camera { cell_size: camera.cell_size.min(fitting), ..camera },
        }
    };
    let (width, height) = (camera.width(), camera.height());
    // The encoders make a copy or two.
    let budget = resources.memory.max(default_memory_budget());
    if u64::from(width) * u64::from(height) * 3 > budget {
        return Err(ExportError::OutOfMemory { width, height, budget });
    }
    let painter = Painter::new(camera, theme, &position.rule);
    let pixels = painter.paint(runner.engine.as_mut(), Point::ORIGIN, 0, 1);
    Ok(IndexedImage {
        width: width as usize,
        height: height as usize,
        palette: painter.palette,
        pixels,
    })
}
