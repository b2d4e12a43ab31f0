//! `foxlife render FILE --out -`: a picture in the shell, in pixels or else in text.

use super::failure::{CommandResult, Failure};
use super::headless::Headless;
use super::output::print;
use super::subject::analyze;
use crate::export::{ExportError, ExportOptions, StillOptions, still};
use crate::graphics::{GraphicsChoice, GraphicsProtocol, IndexedImage, MAX_SIXEL_SIDE};
use crate::theme::Theme;
use crate::tui::{braille_of, probe_terminal};

/// The rows that are left for the command and the next prompt.
const PROMPT_ROWS: u16 = 2;

pub fn show(headless: &Headless, theme: &Theme, options: &ExportOptions) -> CommandResult {
    if options.counts_each_state {
        return Err(ExportError::StatesInPicture.into());
    }
    let choice = GraphicsChoice::detect(|name| std::env::var(name).unwrap_or_default());
    let (support, window) = probe_terminal(choice.map_err(Failure::Error)?);
    let [columns, rows] = [window.columns, window.rows.saturating_sub(PROMPT_ROWS)].map(u32::from);
    let room = support.map_or((2 * columns, 4 * rows), |support| {
        let is_sixel = matches!(support.protocol, GraphicsProtocol::Sixel(_));
        let limit = if is_sixel { MAX_SIXEL_SIDE as u32 } else { u32::MAX };
        let (width, height) = (support.character.width, support.character.height);
        ((columns * u32::from(width)).min(limit), (rows * u32::from(height)).min(limit))
    });
    let options = StillOptions {
        generations: options.generations.clone().unwrap_or_default(),
        area: options.area,
        cell_size: options.cell_size.filter(|_| support.is_some()),
        room,
        max_cell_size: if support.is_some() { u32::MAX } else { 1 },
    };
    let image = analyze(headless, |position, resources, task| {
        still(position, theme, &options, resources, task)
    })?;
    let mut bytes = Vec::new();
    match support {
        Some(support) => support.protocol.write(&image, None, &mut bytes),
        None => bytes = as_text(&image, columns as usize, rows as usize).into_bytes(),
    }
    bytes.push(b'\n');
    print(|out| out.write_all(&bytes))
}

/// The live pixels as half blocks if those fit, and otherwise as braille.
fn as_text(image: &IndexedImage, columns: usize, rows: usize) -> String {
    let is_lit = |x: usize, y: usize| {
        x < image.width && image.pixels.get(y * image.width + x).is_some_and(|&index| index != 0)
    };
    let has_room = image.width <= columns && image.height <= 2 * rows;
    let (across, down) = if has_room { (1, 2) } else { (2, 4) };
    let glyph = |x: usize, y: usize| match has_room {
        true => [' ', '▀', '▄', '█'][usize::from(is_lit(x, y)) + 2 * usize::from(is_lit(x, y + 1))],
        false => braille_of(|column, row| is_lit(x + column, y + row)),
    };
    let line = |y| String::from_iter((0..image.width).step_by(across).map(|x| glyph(x, y)));
    let lines = (0..image.height).step_by(down).map(|y| line(y).trim_end().to_owned());
    Vec::from_iter(lines).join("\n")
}
