//! From a picture's bytes to its pixels as a viewer shows them, within limits on size and memory.

use std::io::{self, Cursor};
use std::path::Path;

use image::{
    ColorType, DynamicImage, GrayAlphaImage, GrayImage, ImageDecoder, ImageError, ImageFormat,
    ImageReader,
};
use rustc_hash::FxHashMap;

use super::container;
use super::mark::PictureMark;
use crate::pattern::format::error::FileError;
use crate::pattern::format::extent::MAX_GRID_SIDE;
use crate::pattern::format::output::MAX_PICTURE_AREA;
use crate::sys::default_memory_budget;

pub const NOT_A_PICTURE: &str = "this is not a PNG, GIF, BMP, JPEG or PBM picture";
const CUT_OFF: &str = "the picture is cut off: the file ends too early. Copy or download it again";
const ANIMATED: &str = "the picture is animated, and only its first frame was read";
const RETOUCHED: &str = "some colors are not those that foxlife drew, so each was read as the \
                         state whose color is nearest";

/// A decoded picture.
pub struct Bitmap {
    pub(super) pixels: Pixels,
    pub(super) warning: Option<&'static str>,
}

pub(super) enum Pixels {
    Grays(GrayAlphaImage),
    /// The state of each cell of a picture that foxlife drew.
    States(GrayImage, Box<PictureMark>),
}

/// The pixels as the decoder gives them.
struct RawPixels {
    bytes: Vec<u8>,
    color: ColorType,
    width: u32,
    height: u32,
}

impl Bitmap {
    /// Error messages call the bytes `label`.
    pub fn decode(bytes: &[u8], label: &Path) -> Result<Self, FileError> {
        decode(bytes).map_err(|cause| FileError::new(label, cause))
    }

    /// In pixels, or in cells if foxlife drew it.
    pub fn size(&self) -> (u32, u32) {
        match &self.pixels {
            Pixels::Grays(grays) => grays.dimensions(),
            Pixels::States(states, _) => states.dimensions(),
        }
    }

    pub fn mark(&self) -> Option<&PictureMark> {
        match &self.pixels {
            Pixels::Grays(_) => None,
            Pixels::States(_, mark) => Some(mark),
        }
    }

    /// Whether foxlife drew it, and it has been neither cropped nor scaled since.
    pub(super) fn is_whole_rendering(&self) -> bool {
        self.mark().is_some_and(|mark| mark.size == self.size())
    }
}

/// Whether the bytes start as some kind of picture does, even one that cannot be read.
pub(in crate::pattern::format) fn has_signature(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

pub(super) fn check_area(width: u32, height: u32) -> Result<(), String> {
    if u64::from(width.max(height)) > MAX_GRID_SIDE
        || u128::from(width) * u128::from(height) > MAX_PICTURE_AREA
    {
        return Err(format!(
            "{width}x{height} is too large: the limit for a picture is {MAX_PICTURE_AREA} pixels \
             or cells, and {MAX_GRID_SIDE} on a side"
        ));
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<Bitmap, String> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        Ok(format) => return Err(format!("this is a {format:?} picture. Save it as PNG or JPEG")),
        Err(_) if bytes.is_empty() => return Err("the file is empty".into()),
        Err(_) => return Err(NOT_A_PICTURE.into()),
    };
    let container = container::inspect(bytes, format);
    let explain = |error| if container.is_some() { explain(error) } else { CUT_OFF.into() };
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    check_area(width, height)?;
    if container.is_none() {
        return Err(CUT_OFF.into());
    } else if width == 0 || height == 0 {
        return Err(format!("the picture is {width}x{height}, so it has no pixels"));
    }
    check_memory(&decoder, format)?;
    let orientation = decoder.orientation().map_err(explain)?;
    let mut raw =
        RawPixels { bytes: vec![0; decoder.total_bytes() as usize], color, width, height };
    decoder.read_image(&mut raw.bytes).map_err(explain)?;
    let container::Container { mark, is_animated } = container.unwrap_or_default();
    if let Some(mark) = mark {
        return Ok(raw.into_states(mark));
    }
    let mut grays = DynamicImage::ImageLumaA8(raw.into_grays());
    grays.apply_orientation(orientation);
    let pixels = Pixels::Grays(grays.into_luma_alpha8());
    Ok(Bitmap { pixels, warning: is_animated.then_some(ANIMATED) })
}

fn check_memory(decoder: &impl ImageDecoder, format: ImageFormat) -> Result<(), String> {
    let (width, height) = decoder.dimensions();
    // A progressive JPEG also holds two bytes for each sample until its last scan.
    let copies = if format == ImageFormat::Jpeg { 3 } else { 1 };
    let needed = copies * decoder.total_bytes() + 2 * u64::from(width) * u64::from(height);
    match default_memory_budget() {
        budget if needed > budget => Err(format!(
            "{width}x{height} is too large: it would take {} MB to read, and the limit on this \
             machine is {} MB",
            needed >> 20,
            budget >> 20
        )),
        _ => Ok(()),
    }
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            CUT_OFF.into()
        }
        ImageError::Limits(_) => "the picture is too large: it is past the limit on memory".into(),
        ImageError::Unsupported(error) => format!("this kind of picture cannot be read: {error}"),
        error => format!(
            "the picture cannot be read, and may be damaged or cut off: {}",
            error.to_string().trim_end()
        ),
    }
}

impl RawPixels {
    fn rgba(&self, x: u32, y: u32) -> [u8; 4] {
        let (size, channels) = (self.color.bytes_per_pixel(), self.color.channel_count());
        let at = (y as usize * self.width as usize + x as usize) * usize::from(size);
        let pixel = &self.bytes[at..];
        let channel = |index: usize| match size == channels {
            true => pixel[index],
            false => (u16::from_ne_bytes([pixel[2 * index], pixel[2 * index + 1]]) >> 8) as u8,
        };
        match channels {
            1 => [channel(0), channel(0), channel(0), 255],
            2 => [0, 0, 0, 1].map(channel),
            3 => [channel(0), channel(1), channel(2), 255],
            _ => [0, 1, 2, 3].map(channel),
        }
    }

    fn into_grays(self) -> GrayAlphaImage {
        GrayAlphaImage::from_fn(self.width, self.height, |x, y| {
            let [red, green, blue, alpha] = self.rgba(x, y).map(u32::from);
            // The luma of ITU-R BT.601, by which JPEG and Pillow make gray.
            let gray = (299 * red + 587 * green + 114 * blue + 500) / 1000;
            [gray as u8, alpha as u8].into()
        })
    }

    /// Reads each cell from the pixel in its middle, which no grid line or round corner covers.
    fn into_states(self, mark: PictureMark) -> Bitmap {
        let is_as_drawn = mark.size_in_pixels() == Some((self.width, self.height));
        let side = if is_as_drawn { mark.cell_size.get() } else { 1 };
        let mut known: FxHashMap<_, _> = mark.colors.iter().copied().zip(0..=u8::MAX).collect();
        let mut warning = None;
        let states = GrayImage::from_fn(self.width / side, self.height / side, |x, y| {
            let [color @ .., alpha] = self.rgba(x * side + side / 2, y * side + side / 2);
            let nearest = || {
                warning = Some(RETOUCHED);
                mark.nearest_state(color)
            };
            [if alpha < 128 { 0 } else { *known.entry(color).or_insert_with(nearest) }].into()
        });
        Bitmap { pixels: Pixels::States(states, mark.into()), warning }
    }
}
