//! How a picture's pixels become cells.

use std::str::FromStr;

use crate::sys::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureOptions {
    pub threshold: Threshold,
    /// Whether the light pixels are the live ones.
    pub invert: bool,
    /// Whether a gray becomes a mix of live and dead cells.
    pub dither: bool,
    pub size: Option<PictureSize>,
}

/// The brightness, in percent, that parts dark pixels from light ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threshold(pub(super) u8);

/// The cells that a picture is scaled to fit within, keeping its proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PictureSize {
    width: Option<u32>,
    height: Option<u32>,
}

impl PictureOptions {
    /// How many cells across and down a picture of this size becomes.
    pub(super) fn size_for(&self, (width, height): (u32, u32)) -> (u32, u32) {
        let Some(within) = self.size else { return (width, height) };
        let limits = [(within.width, width), (within.height, height)].into_iter();
        let scales = limits.filter_map(|(most, side)| Some(f64::from(most?) / f64::from(side)));
        let scale = scales.fold(f64::INFINITY, f64::min);
        [width, height].map(|side| ((f64::from(side) * scale).round() as u32).max(1)).into()
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self(50)
    }
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let percent = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
        // A fraction such as 0.5 is more likely to mean a half than half a percent.
        let percent = percent.filter(|it| (0.0..=100.0).contains(it) && it.fract() == 0.0);
        percent.map(|percent| Self(percent as u8)).ok_or_else(|| {
            format!("the threshold is a whole percentage from 0 to 100, not \"{}\"", excerpt(text))
        })
    }
}

impl FromStr for PictureSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, ""));
        let side = |side: &str| match side.trim() {
            "" => Some(None),
            side => side.parse().ok().filter(|&side: &u32| side > 0).map(Some),
        };
        match (side(width), side(height)) {
            (Some(width), Some(height)) if width.or(height).is_some() => Ok(Self { width, height }),
            _ => Err(format!(
                "the size is in cells, such as 80x24, or 80 wide, or x24 high, not \"{}\"",
                excerpt(text)
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_keeps_the_proportions_and_at_least_one_cell() {
        for (size, picture, cells) in [
            ("80x24", (400, 200), (48, 24)),
            ("80 X 240", (400, 200), (80, 40)),
            ("80", (400, 200), (80, 40)),
            ("x10", (4, 2), (20, 10)),
            ("10", (1000, 3), (10, 1)),
        ] {
            let options = PictureOptions { size: size.parse().ok(), ..PictureOptions::default() };
            assert_eq!(options.size_for(picture), cells, "{size}");
        }
        for size in ["", "x", "0x5", "-3", "8x8x8", "large"] {
            assert!(size.parse::<PictureSize>().is_err(), "{size}");
        }
    }
}
