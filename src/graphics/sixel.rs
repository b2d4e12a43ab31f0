//! DEC's sixel format.
//!
//! A picture is sent in bands of six rows. A band is painted once for each color in it, with a
//! character for each column: `?` plus six bits, of which the lowest is the top row. `!` and a count
//! repeat a character, `$` goes back to the start of the band, and `-` goes on to the next.

use std::io::Write;

use super::IndexedImage;

/// xterm cuts off a picture that is larger, unless it has been set up otherwise.
pub const MAX_SIXEL_SIDE: usize = 1000;
const BAND_ROWS: usize = 6;

/// Appends the picture, in no more colors than the terminal has `registers`.
pub fn write_sixel(image: &IndexedImage, registers: usize, out: &mut Vec<u8>) {
    if image.palette.len() > registers.max(2) {
        return write_sixel(&image.reduced(registers.max(2)), registers, out);
    }
    let (width, colors) = (image.width.max(1), image.palette.len());
    // The 1 leaves unpainted pixels alone, such as those of a last band that is not full.
    let _ = write!(out, "\x1bP0;1q\"1;1;{};{}", image.width, image.height);
    for (index, color) in image.palette.iter().enumerate() {
        let [red, green, blue] = color.map(|level| (u32::from(level) * 100 + 127) / 255);
        let _ = write!(out, "#{index};2;{red};{green};{blue}");
    }
    // For each color, the six bits of each column. Writing them clears them.
    let mut columns = vec![0u8; colors * width];
    for (number, band) in image.pixels.chunks(BAND_ROWS * width).enumerate() {
        let mut is_used = [false; 256];
        for (y, row) in band.chunks_exact(width).enumerate() {
            for (x, &index) in row.iter().enumerate() {
                columns[usize::from(index) * width + x] |= 1 << y;
                is_used[usize::from(index)] = true;
            }
        }
        let mut separator = (number > 0).then_some(b'-');
        for (index, bits) in columns.chunks_exact_mut(width).enumerate() {
            if is_used[index] {
                out.extend(separator.replace(b'$'));
                out.push(b'#');
                write_number(index, out);
                write_runs(bits, out);
                bits.fill(0);
            }
        }
    }
    out.extend(b"\x1b\\");
}

fn write_runs(mut bits: &[u8], out: &mut Vec<u8>) {
    while let Some(&first) = bits.first() {
        // A run of up to three is no longer when it is written out.
        if !bits.starts_with(&[first; 4]) {
            out.push(b'?' + first);
            bits = &bits[1..];
            continue;
        }
        let whole = 8 * bits.as_chunks::<8>().0.iter().take_while(|&&it| it == [first; 8]).count();
        let length = whole + bits[whole..].iter().take_while(|&&it| it == first).count();
        bits = &bits[length..];
        if first != 0 || !bits.is_empty() {
            out.push(b'!');
            write_number(length, out);
            out.push(b'?' + first);
        }
    }
}

fn write_number(number: usize, out: &mut Vec<u8>) {
    if number >= 10 {
        write_number(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}
