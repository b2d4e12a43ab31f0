//! Colors and inks, and how a theme's script spells them.

use std::str::FromStr;

use crate::rule::Rgb;

/// The DOS palette, in the order of a terminal's own sixteen colors.
const PALETTE: [(&str, Rgb); 16] = [
    ("black", [0, 0, 0]),
    ("red", [170, 0, 0]),
    ("green", [0, 170, 0]),
    ("brown", [170, 85, 0]),
    ("blue", [0, 0, 170]),
    ("magenta", [170, 0, 170]),
    ("cyan", [0, 170, 170]),
    ("gray", [170, 170, 170]),
    ("dark gray", [85, 85, 85]),
    ("bright red", [255, 85, 85]),
    ("bright green", [85, 255, 85]),
    ("yellow", [255, 255, 85]),
    ("bright blue", [85, 85, 255]),
    ("bright magenta", [255, 85, 255]),
    ("bright cyan", [85, 255, 255]),
    ("white", [255, 255, 255]),
];

/// Colors that people ask for by name, and that DOS lacks.
const FURTHER_COLORS: [(&str, Rgb); 3] =
    [("orange", [255, 140, 0]), ("pink", [255, 170, 200]), ("purple", [140, 60, 200])];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Color {
    /// Whatever the terminal uses for text, or for its background.
    #[default]
    Default,
    /// One of the terminal's own sixteen.
    Own(u8),
    Rgb(Rgb),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not a color; write \"#rrggbb\", \"default\", {further}, or one of {names}, with \"terminal\" before it for the terminal's own shade",
    further = FURTHER_COLORS.map(|(name, _)| name).join(", "),
    names = PALETTE.map(|(name, _)| name).join(", ")
)]
pub struct ColorError(String);

impl Color {
    /// `None` for the default, which only the terminal knows.
    pub fn rgb(self) -> Option<Rgb> {
        match self {
            Color::Default => None,
            Color::Own(index) => Some(PALETTE[usize::from(index % 16)].1),
            Color::Rgb(rgb) => Some(rgb),
        }
    }

    /// Which of the sixteen is most like `rgb`.
    pub fn nearest_of_sixteen(rgb: Rgb) -> u8 {
        (0..16).min_by_key(|&index| distance(rgb, PALETTE[usize::from(index)].1)).unwrap_or(0)
    }
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Whether one color can be told from another at a glance. The eye sees little of blue.
pub(super) fn stands_out(a: Rgb, b: Rgb) -> bool {
    const MIN_CONTRAST: u32 = 70;
    let gap = |i: usize| u32::from(a[i].abs_diff(b[i])).pow(2);
    (30 * gap(0) + 59 * gap(1) + 11 * gap(2)) / 100 >= MIN_CONTRAST.pow(2)
}

/// Whether thin strokes can be read, which takes a difference in lightness and not just in hue.
pub fn is_legible(text: Rgb, ground: Rgb) -> bool {
    const MIN_CONTRAST: u32 = 60;
    let lightness =
        |[r, g, b]: Rgb| (30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b)) / 100;
    lightness(text).abs_diff(lightness(ground)) >= MIN_CONTRAST
}

/// The bright color `turn` of the way round the color wheel, from red by way of green and blue.
pub(super) fn hue(turn: f32) -> Rgb {
    [0.0, 4.0, 2.0].map(|offset| {
        let strength = (((turn * 6.0 + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        (70.0 + 185.0 * strength) as u8
    })
}

/// The color `share` of the way from `from` to `to`.
pub fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8
    })
}

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let name =
            text.trim().to_lowercase().replace("grey", "gray").replace("bright white", "white");
        let index = |name: &str| PALETTE.iter().position(|(known, _)| *known == name);
        let color = if name == "default" {
            Some(Color::Default)
        } else if let Some(own) = name.strip_prefix("terminal ") {
            index(own).map(|index| Color::Own(index as u8))
        } else if let Some(digits) = name.strip_prefix('#') {
            let is_hex = digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit());
            let bytes =
                u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(u32::to_be_bytes);
            bytes.map(|[_, red, green, blue]| Color::Rgb([red, green, blue]))
        } else {
            let mut named = PALETTE.iter().chain(&FURTHER_COLORS);
            named.find(|(known, _)| *known == name).map(|&(_, rgb)| Color::Rgb(rgb))
        };
        color.ok_or_else(|| ColorError(text.trim().into()))
    }
}

/// How some text is drawn, written like `"bold yellow on blue"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink {
    pub text: Color,
    pub background: Color,
    pub bold: bool,
    pub dim: bool,
    pub underline: bool,
    pub reverse: bool,
}

impl Ink {
    /// This ink with another color of text.
    pub fn in_color(self, text: Color) -> Ink {
        Ink { text, ..self }
    }

    /// This ink on another background.
    pub fn on(self, background: Color) -> Ink {
        Ink { background, ..self }
    }
}

impl FromStr for Ink {
    type Err = ColorError;

    fn from_str(spelling: &str) -> Result<Self, ColorError> {
        let mut ink = Ink::default();
        let mut colors = [Vec::new(), Vec::new()];
        let mut side = 0;
        for word in spelling.split_whitespace() {
            match word.to_lowercase().as_str() {
                "bold" => ink.bold = true,
                "dim" => ink.dim = true,
                "underline" => ink.underline = true,
                "reverse" => ink.reverse = true,
                "on" => side = 1,
                _ => colors[side].push(word),
            }
        }
        let [text, background] =
            colors.map(
                |words| if words.is_empty() { Ok(Color::Default) } else { words.join(" ").parse() },
            );
        Ok(Ink { text: text?, background: background?, ..ink })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ink_reads_as_it_is_said() {
        let ink: Ink = "Bold bright white on #0a0B0c".parse().unwrap();
        assert_eq!(
            (ink.text, ink.background, ink.bold),
            (Color::Rgb([255; 3]), Color::Rgb([10, 11, 12]), true)
        );
        assert_eq!("terminal dark grey".parse(), Ok(Color::Own(8)));
        assert_eq!("Orange".parse(), Ok(Color::Rgb([255, 140, 0])));
        for wrong in ["mauve", "terminal orange", "#12345", "#+12345", "red on terminal"] {
            assert!(wrong.parse::<Ink>().is_err(), "{wrong}");
        }
    }
}
