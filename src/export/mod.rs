//! Pictures of a game, as PNG, SVG and animated GIF, and its population as CSV.

mod camera;
mod encode;
mod error;

mod painter;
mod population;
mod still;
mod svg;
#[cfg(test)]
mod tests;

use std::fmt::Write as _;
use std::path::Path;

pub use error::ExportError;
pub use still::{StillOptions, still};

use self::camera::Camera;

use self::painter::Painter;
use crate::analysis::{AnalysisError, Kind, identify, settle};
use crate::engine::{EngineKind, Resources, Runner};
use crate::pattern::{Count, PictureMark, Point, Position, Rect};
use crate::sys::{Task, counted, default_memory_budget, visible};
use crate::table;
use crate::theme::Theme;

/// The most frames in a GIF.
const MAX_FRAMES: u64 = 10_000;
/// The most rows in a CSV file.
const MAX_ROWS: u64 = 10_000_000;
/// A GIF of something that does not repeat has this many frames, unless told otherwise.
const DEFAULT_FRAMES: u64 = 100;
const DEFAULT_ROWS: u64 = 1000;
pub const DEFAULT_FRAME_RATE: u32 = 10;
/// A GIF is made to loop if the period is at most this.
const MAX_LOOP: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OutputKind {
    Png,
    Svg,
    Gif,
    Csv,
}

/// What to export. Not every field applies to every kind of file.
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// A PNG shows the game so much later. A GIF or a CSV file covers so many generations.
    pub generations: Option<Count>,
    /// Generations from one frame or row to the next, at least 1.
    pub step: Count,
    /// In pixels. Without it, the size suits the pattern.
    pub cell_size: Option<u32>,
    pub frames_per_second: u32,
    /// What to show. Without it, the board or else the pattern.
    pub area: Option<Rect>,
    /// Whether a CSV file has a column for each state.
    pub counts_each_state: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            generations: None,
            step: 1u8.into(),
            cell_size: None,
            frames_per_second: DEFAULT_FRAME_RATE,
            area: None,
            counts_each_state: false,
        }
    }
}

/// Writes what the path's extension names, and describes it, as `320x240 pixels, 15 frames`.
pub fn render(
    path: &Path,
    position: &Position,
    theme: &Theme,
    options: &ExportOptions,
    resources: Resources,
    task: &Task,
) -> Result<String, ExportError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let kind = match extension.as_str() {
        "png" => OutputKind::Png,
        "svg" => OutputKind::Svg,
        "gif" => OutputKind::Gif,
        "csv" => OutputKind::Csv,
        _ => return Err(ExportError::Extension(visible(&path.to_string_lossy()).to_string())),
    };
    if options.counts_each_state && kind != OutputKind::Csv {
        return Err(ExportError::StatesInPicture);
    }
    let step = options.step.clone().max(1u8.into());
    let steps = options.generations.as_ref().map(|generations| generations / &step);
    let mut runner = Runner::new(EngineKind::Auto, position, resources, "Drawing")?;
    if kind == OutputKind::Csv {
        let rows = checked_length(steps.unwrap_or(DEFAULT_ROWS.into()) + 1u8, MAX_ROWS, "rows")?;
        let counts =
            population::rows(&mut runner, position, &step, options.counts_each_state, task);
        encode::write(path, |out| table::write(out, counts.take(1 + rows as usize)))?;
        return Ok(counted(rows, "row"));
    }
    let (frames, drift) = match (kind, steps) {
        (OutputKind::Png | OutputKind::Svg, _) => {
            runner.go_to(&options.generations.clone().unwrap_or_default(), task)?;
            (1, Point::ORIGIN)
        }
        (_, Some(steps)) => (checked_length(steps, MAX_FRAMES, "frames")?.max(1), Point::ORIGIN),
        (_, None) => match one_loop(position, &step, resources, task) {
            Ok(None) | Err(AnalysisError::Unrepeating { .. }) => (DEFAULT_FRAMES, Point::ORIGIN),
            Ok(Some(found)) => found,
            Err(error) => return Err(error.into()),
        },
    };
    let (first, generation) = (runner.time().clone(), runner.generation().clone());
    let mut area = match options.area {
        Some(area) => Some(camera::within(area, &position.board).ok_or(ExportError::OffBoard)?),
        None => camera::whole_board(&position.board),
    };
    let drift = if area.is_some() { Point::ORIGIN } else { drift };
    if area.is_none() {
        for frame in 0..frames {
            runner.go_to(&(&first + &step * frame), task)?;
            area = camera::cover(area, runner.engine.bounds(), drift, frame, frames);
        }
    }
    let max_fitted_side = if kind == OutputKind::Gif { 1024 } else { 2048 };
    let camera = Camera::new(&position.board, area, options.cell_size, max_fitted_side)?;
    check_memory(&camera, kind, resources.memory)?;
    let mut description = format!("{}x{} pixels", camera.width(), camera.height());
    if camera.viewport.scale > 0 {
        let _ = write!(description, " of 2^{} cells a side", camera.viewport.scale);
    }
    if kind == OutputKind::Svg {
        let engine = runner.engine.as_mut();
        encode::write(path, |out| svg::write(out, camera, theme, &position.rule, engine))?;
        return Ok(description);
    }
    let painter = Painter::new(camera, theme, &position.rule);
    let Camera { viewport, cell_size } = camera;
    let mark = (viewport.scale == 0).then(|| {
        let colors = &painter.palette[..position.rule.states().into()];
        PictureMark::text(position, &generation, viewport, cell_size, colors)
    });
    let paint = |frame: u64| {
        runner.go_to(&(&first + &step * frame), task)?;
        Ok(painter.paint(runner.engine.as_mut(), drift, frame, frames))
    };
    if kind == OutputKind::Png {
        encode::png(path, &painter, mark.flatten(), paint)?;
    } else {
        encode::gif(path, &painter, mark.flatten(), frames, options.frames_per_second, paint)?;
        let _ = write!(description, ", {}", counted(frames, "frame"));
    }
    Ok(description)
}

/// Refuses a picture that the machine has no memory for. A small `--memory` bounds only the engine.
fn check_memory(camera: &Camera, kind: OutputKind, budget: u64) -> Result<(), ExportError> {
    let (width, height) = (camera.width(), camera.height());
    // A GIF holds the last frame, this one and the part that changed.
    let copies = if kind == OutputKind::Gif { 3 } else { 1 };
    let budget = budget.max(default_memory_budget());
    if u64::from(width) * u64::from(height) * copies > budget {
        return Err(ExportError::OutOfMemory { width, height, budget });
    }
    Ok(())
}

/// A number of frames or rows, unless it is more than `limit`.
fn checked_length(count: Count, limit: u64, what: &'static str) -> Result<u64, ExportError> {
    u64::try_from(&count).ok().filter(|&count| count <= limit).ok_or(ExportError::TooLong {
        count,
        what,
        limit,
    })
}

/// After how many frames the picture repeats, and how far the camera must follow a ship meanwhile.
fn one_loop(
    position: &Position,
    step: &Count,
    resources: Resources,
    task: &Task,
) -> Result<Option<(u64, Point)>, AnalysisError> {
    // A picture shows the marks, so they must repeat too.
    let position = &Position { rule: position.rule.without_marks(), ..position.clone() };
    let (period, shift) = if position.board.size().is_some() {
        (settle(position, 0, resources, task)?.map(|settled| settled.period), Point::ORIGIN)
    } else {
        let identity = identify(position, MAX_LOOP, resources, task)?;
        let repeats = matches!(identity.kind, Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
        (identity.period.filter(|_| repeats), identity.shift.unwrap_or_default())
    };
    Ok(period.and_then(|period| {
        let length = num_integer::lcm(period.clone(), step.clone());
        let frames = u64::try_from(&length / step).ok().filter(|&frames| frames <= MAX_LOOP)?;
        let periods = i32::try_from(length / period).ok()?;
        let far = |distance: i64| i32::try_from(distance).ok()?.checked_mul(periods).map(i64::from);
        Some((frames, Point::new(far(shift.x)?, far(shift.y)?)))
    }))
}
