//! Writes a picture as SVG, in which a unit is a cell and each color is one path.

use std::io::{self, Write};

use super::camera::Camera;
use super::painter::Painter;
use crate::engine::Engine;
use crate::pattern::{Point, Viewport};
use crate::rule::{Rgb, Rule};
use crate::theme::{CellShape, Part, Theme};

pub fn write(
    out: &mut dyn Write,
    camera: Camera,
    theme: &Theme,
    rule: &Rule,
    engine: &mut dyn Engine,
) -> io::Result<()> {
    let Viewport { width, height, scale, .. } = camera.viewport;
    let painter = Painter::new(Camera { cell_size: 1, ..camera }, theme, rule);
    let cells = painter.paint(engine, Point::ORIGIN, 0, 1);
    let is_round = theme.shape == CellShape::Circle && scale == 0;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" stroke="none">"#,
        camera.width(),
        camera.height()
    )?;
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        hex(painter.palette[0])
    )?;
    let mut is_used = [false; 256];
    cells.iter().for_each(|&cell| is_used[usize::from(cell)] = true);
    for (index, &color) in
        painter.palette.iter().enumerate().skip(1).filter(|(index, _)| is_used[*index])
    {
        // Without crisp edges, a seam would show between two rows of squares.
        let edges = if is_round { "" } else { r#" shape-rendering="crispEdges""# };
        write!(out, r#"<path fill="{}"{edges} d=""#, hex(color))?;
        for (y, row) in cells.chunks(width as usize).enumerate() {
            write_row(out, row, y, index as u8, is_round)?;
        }
        writeln!(out, r#""/>"#)?;
    }
    if let Some(color) = theme.ink(Part::Grid).text.rgb().filter(|_| theme.grid && scale == 0) {
        write!(out, r#"<path fill="none" stroke="{}" stroke-width=".05" d=""#, hex(color))?;
        (0..=width).try_for_each(|x| write!(out, "M{x} 0v{height}"))?;
        (0..=height).try_for_each(|y| write!(out, "M0 {y}h{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}

/// Draws a row's cells of one color: a rectangle for each run, or a circle for each cell.
fn write_row(
    out: &mut dyn Write,
    row: &[u8],
    y: usize,
    color: u8,
    is_round: bool,
) -> io::Result<()> {
    let mut x = 0;
    for run in row.chunk_by(|one, next| one == next && !is_round) {
        match run.len() {
            _ if run[0] != color => {}
            _ if is_round => write!(out, "M{x}.1 {y}.5a.4 .4 0 0 0 .8 0a.4 .4 0 0 0-.8 0")?,
            length => write!(out, "M{x} {y}h{length}v1h-{length}z")?,
        }
        x += run.len();
    }
    if row.contains(&color) { writeln!(out) } else { Ok(()) }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
