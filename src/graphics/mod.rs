//! Pictures as escape sequences, for the terminals that show them. It does no input or output.

mod image;
mod png_protocols;
mod report;
mod sixel;
#[cfg(test)]
mod tests;

pub use self::image::IndexedImage;
pub use png_protocols::{delete_kitty_image, write_iterm2, write_kitty};
pub use report::{GraphicsChoice, TerminalReport, WindowSize, query};
pub use sixel::{MAX_SIXEL_SIDE, write_sixel};

/// A way to send a picture to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphicsProtocol {
    Kitty,
    /// With so many color registers.
    Sixel(u16),
    Iterm2,
}

/// The screen pixels across and down one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterSize {
    pub width: u16,
    pub height: u16,
}

/// What a terminal that shows pictures offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelSupport {
    pub protocol: GraphicsProtocol,
    pub character: CharacterSize,
    /// Whether the mouse is reported to the pixel, and not just to the character.
    pub has_pixel_mouse: bool,
}

/// Where a picture goes on a screen. It starts at the terminal's cursor.
#[derive(Clone, Copy, Debug)]
pub struct ImagePlacement {
    /// What kitty knows it by. Another picture with the same id replaces it.
    pub id: u32,
    pub columns: u16,
    pub rows: u16,
}

impl GraphicsProtocol {
    /// Appends a picture to `out`. Without a placement it flows with the shell's text.
    pub fn write(self, image: &IndexedImage, placement: Option<ImagePlacement>, out: &mut Vec<u8>) {
        match self {
            Self::Kitty => write_kitty(image, placement, out),
            Self::Sixel(registers) => write_sixel(image, registers.into(), out),
            Self::Iterm2 => write_iterm2(image, placement, out),
        }
    }
}
