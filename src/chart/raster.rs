//! A picture in memory, with smooth lines and text in a font that is built in.

use std::io;

use ab_glyph::{Font, FontRef, ScaleFont};

/// A place in pixels, from the top left.
pub type Pixel = (f32, f32);

#[derive(Clone, Copy)]
pub enum TextDirection {
    Across,
    Up,
}

pub struct Raster {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
    font: FontRef<'static>,
}

impl Raster {
    pub fn white(width: u32, height: u32) -> io::Result<Self> {
        let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR);
        let pixels = vec![[255; 3]; width as usize * height as usize];
        Ok(Self { width, height, pixels, font: font.map_err(io::Error::other)? })
    }

    /// Fills the pixels from one corner up to, but not including, the opposite one.
    pub fn rectangle(&mut self, (left, top): Pixel, (right, bottom): Pixel, color: [u8; 3]) {
        for y in top.round() as i32..bottom.round() as i32 {
            (left.round() as i32..right.round() as i32).for_each(|x| self.blend(x, y, color, 1.0));
        }
    }

    /// Draws a line with round ends, which is a disk if they are the same.
    pub fn line(&mut self, from: Pixel, to: Pixel, radius: f32, color: [u8; 3]) {
        let (dx, dy, reach) = (to.0 - from.0, to.1 - from.1, radius + 1.0);
        let nearest = |x: f32, y: f32| {
            let along = (x - from.0) * dx + (y - from.1) * dy;
            let share = (along / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
            (from.0 + share * dx, from.1 + share * dy)
        };
        let span = |a: f32, b: f32| (a.min(b) - reach) as i32..=(a.max(b) + reach) as i32;
        for y in span(from.1, to.1) {
            // Only the part of the line that is within reach of this row can touch it.
            let x_at = |y: f32| from.0 + dx * ((y - from.1) / dy).clamp(0.0, 1.0);
            let columns = match dy.abs() < 1.0 {
                true => span(from.0, to.0),
                false => span(x_at(y as f32 - reach), x_at(y as f32 + reach + 1.0)),
            };
            for x in columns {
                let center = (x as f32 + 0.5, y as f32 + 0.5);
                let near = nearest(center.0, center.1);
                let distance = (center.0 - near.0).hypot(center.1 - near.1);
                self.blend(x, y, color, radius + 0.5 - distance);
            }
        }
    }

    /// The length of text that is `size` pixels high. Every character is as wide as the next.
    pub fn text_length(&self, text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * self.font.as_scaled(size).h_advance(self.font.glyph_id('0'))
    }

    /// Writes one line of dark text, with its middle at `center`.
    pub fn text(&mut self, text: &str, center: Pixel, size: f32, direction: TextDirection) {
        let (advance, start) = (self.text_length("0", size), -self.text_length(text, size) / 2.0);
        let (x, y) = (center.0.round() as i32, center.1.round() as i32);
        for (index, character) in text.chars().enumerate() {
            let origin = (start + index as f32 * advance, (size * 0.3).round());
            let glyph = self.font.glyph_id(character).with_scale_and_position(size, origin);
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|along, down, coverage| {
                let (along, down) = (corner.x as i32 + along as i32, corner.y as i32 + down as i32);
                match direction {
                    TextDirection::Across => self.blend(x + along, y + down, [20; 3], coverage),
                    TextDirection::Up => self.blend(x + down, y - along, [20; 3], coverage),
                }
            });
        }
    }

    pub fn write_png(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    /// Lays a color over so much of a pixel, if that is in the picture.
    fn blend(&mut self, x: i32, y: i32, color: [u8; 3], coverage: f32) {
        if coverage <= 0.0 || x as u32 >= self.width || y as u32 >= self.height {
            return;
        }
        let pixel = &mut self.pixels[y as usize * self.width as usize + x as usize];
        for (old, new) in pixel.iter_mut().zip(color) {
            let change = (f32::from(new) - f32::from(*old)) * coverage.min(1.0);
            *old = (f32::from(*old) + change).round() as u8;
        }
    }
}
