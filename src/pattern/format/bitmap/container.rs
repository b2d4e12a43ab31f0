//! What the decoders do not tell of a picture's file: whether it is whole, and its mark.
//!
//! They stop at the first frame, and the JPEG decoder fills in whatever is missing.

use std::io::Cursor;

use gif::streaming_decoder::{Block, Decoded, OutputBuffer, StreamingDecoder};
use image::ImageFormat;

use super::mark::PictureMark;

#[derive(Default)]
pub(super) struct Container {
    pub mark: Option<PictureMark>,
    pub is_animated: bool,
}

/// `None` if the file ends too early.
pub(super) fn inspect(bytes: &[u8], format: ImageFormat) -> Option<Container> {
    match format {
        ImageFormat::Png => png(bytes),
        ImageFormat::Gif => gif(bytes),
        ImageFormat::Jpeg => jpeg_reaches_end(bytes).then(Container::default),
        _ => Some(Container::default()),
    }
}

fn png(bytes: &[u8]) -> Option<Container> {
    const LAST_CHUNK: &[u8] = b"IEND\xae\x42\x60\x82";
    bytes.windows(LAST_CHUNK.len()).rfind(|window| *window == LAST_CHUNK)?;
    // Any other fault is for the decoder to name.
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else {
        return Some(Container::default());
    };
    let mut texts = reader.info().uncompressed_latin1_text.iter();
    Some(Container {
        mark: texts.find_map(|chunk| PictureMark::parse(chunk.text.as_bytes())),
        is_animated: reader.info().animation_control.is_some_and(|it| it.num_frames > 1),
    })
}

fn gif(mut bytes: &[u8]) -> Option<Container> {
    let (mut decoder, mut container) = (StreamingDecoder::new(), Container::default());
    let (mut comment, mut frames) = (Vec::new(), 0);
    while !bytes.is_empty() {
        let Ok((used, decoded)) = decoder.update(bytes, &mut OutputBuffer::None) else {
            return Some(container);
        };
        bytes = &bytes[used..];
        match decoded {
            Decoded::SubBlock { ext, is_last } if ext == gif::Extension::Comment.into() => {
                comment.extend_from_slice(decoder.last_ext_sub_block());
                if is_last {
                    let mark = PictureMark::parse(&std::mem::take(&mut comment));
                    container.mark = container.mark.or(mark);
                }
            }
            Decoded::BlockStart(Block::Image) => {
                frames += 1;
                container.is_animated = frames > 1;
            }
            Decoded::BlockStart(Block::Trailer) => return Some(container),
            _ => {}
        }
    }
    None
}

/// Follows the markers to the one that ends the picture. A thumbnail has such a marker too, but
/// lies within a segment, which is skipped.
fn jpeg_reaches_end(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
