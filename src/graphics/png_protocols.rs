//! The protocols of kitty and iTerm2, which both carry a PNG file in base64.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use png::BitDepth;

use super::{ImagePlacement, IndexedImage};

/// The most base64 that kitty takes in one sequence.
const KITTY_CHUNK: usize = 4096;

pub fn write_kitty(image: &IndexedImage, placement: Option<ImagePlacement>, out: &mut Vec<u8>) {
    let Ok(file) = png_of(image) else { return };
    // Transmit and show a PNG, with no reply. `C=1` leaves the cursor where it is.
    let mut keys = String::from("a=T,f=100,q=2,");
    if let Some(ImagePlacement { id, columns, rows }) = placement {
        keys += &format!("i={id},p=1,c={columns},r={rows},C=1,");
    }
    let text = STANDARD.encode(file);
    let mut chunks = text.as_bytes().chunks(KITTY_CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let has_more = u8::from(chunks.peek().is_some());
        let _ = write!(out, "\x1b_G{}m={has_more};", std::mem::take(&mut keys));
        out.extend_from_slice(chunk);
        out.extend(b"\x1b\\");
    }
}

/// Takes a picture off the screen, and frees the terminal's copy.
pub fn delete_kitty_image(id: u32, out: &mut Vec<u8>) {
    let _ = write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\");
}

pub fn write_iterm2(image: &IndexedImage, placement: Option<ImagePlacement>, out: &mut Vec<u8>) {
    let Ok(file) = png_of(image) else { return };
    let _ = write!(out, "\x1b]1337;File=inline=1;size={}", file.len());
    if let Some(ImagePlacement { columns, rows, .. }) = placement {
        let _ = write!(out, ";width={columns};height={rows};preserveAspectRatio=0");
    }
    let _ = write!(out, ":{}\x07", STANDARD.encode(file));
}

/// An indexed PNG with as few bits to a pixel as will do. Only an empty picture fails.
fn png_of(image: &IndexedImage) -> Result<Vec<u8>, png::EncodingError> {
    let (depth, rows) = match image.palette.len() {
        ..=2 => (BitDepth::One, packed::<8>(image)),
        3..=4 => (BitDepth::Two, packed::<4>(image)),
        5..=16 => (BitDepth::Four, packed::<2>(image)),
        _ => (BitDepth::Eight, image.pixels.clone()),
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(image.palette.as_flattened());
    // The fast compressor shortens only runs of zeros, which this filter makes of repeated rows.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows)?;
    writer.finish()?;
    Ok(file)
}

/// The rows with `N` pixels to a byte, the first in its highest bits.
fn packed<const N: usize>(image: &IndexedImage) -> Vec<u8> {
    let pack = |pixels: &[u8; N]| pixels.iter().fold(0, |byte, &pixel| byte << (8 / N) | pixel);
    let mut bytes = Vec::with_capacity(image.width.div_ceil(N) * image.height);
    for row in image.rows() {
        let (whole, rest) = row.as_chunks::<N>();
        bytes.extend(whole.iter().map(pack));
        if !rest.is_empty() {
            bytes.push(pack(&std::array::from_fn(|x| rest.get(x).copied().unwrap_or(0))));
        }
    }
    bytes
}
