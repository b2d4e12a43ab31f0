//! Themes: the colors of the screen and of pictures, as plain data.

mod color;

pub use color::{Color, Ink, blend, is_legible};

use crate::rule::{Rgb, Rule};

macro_rules! parts {
    ($($part:ident $name:literal $plain:literal,)*) => {
        /// The things that a theme gives an ink.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part { $($part),* }

        /// Each part with its name in scripts and its ink when there are no colors.
        const PARTS: &[(Part, &str, &str)] = &[$((Part::$part, $name, $plain)),*];
    };
}

parts! {
    Board "board" "",
    Desktop "desktop" "",
    Frame "frame" "",
    Grid "grid" "dim",
    Cursor "cursor" "reverse",
    Selection "selection" "underline",
    Stamp "stamp" "bold",
    Birth "birth" "bold underline",
    Death "death" "dim",
    Highlight "highlight" "reverse",
    Status "status" "reverse",
    StatusKey "statusKey" "bold reverse",
    Menu "menu" "reverse",
    MenuSelected "menuSelected" "bold",
    MenuKey "menuKey" "bold underline reverse",
    MenuDisabled "menuDisabled" "dim reverse",
    Dialog "dialog" "",
    DialogField "dialogField" "underline",
    DialogSelected "dialogSelected" "reverse",
    DialogKey "dialogKey" "bold underline",
    Alert "alert" "bold",
    AlertSelected "alertSelected" "bold reverse",
    Window "window" "",
    WindowSelected "windowSelected" "reverse",
    WindowAccent "windowAccent" "bold",
    WindowFrame "windowFrame" "reverse",
    WindowTitle "windowTitle" "bold reverse",
    Shadow "shadow" "dim",
    Code "code" "",
    CodeKeyword "codeKeyword" "bold",
    CodeString "codeString" "",
    CodeNumber "codeNumber" "",
    CodeComment "codeComment" "dim",
    CodeFunction "codeFunction" "",
    CodeMargin "codeMargin" "dim",
    CodeSelected "codeSelected" "reverse",
    CodeMatch "codeMatch" "bold underline",
    CodeProblem "codeProblem" "bold reverse",
}

impl Part {
    pub fn named(name: &str) -> Option<Part> {
        PARTS.iter().find(|(_, known, _)| *known == name).map(|(part, ..)| *part)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        PARTS.iter().map(|(_, name, _)| *name)
    }
}

/// What a live cell looks like where there is room to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellShape {
    Block,
    Circle,
}

/// The most colors in a theme's ages, and in its trails. Both then fit in a palette of 256.
pub const MAX_AGE_COLORS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: String,
    pub inks: [Ink; PARTS.len()],
    /// The colors of states 2 and up. State 1 has the board's text color.
    pub states: Vec<Color>,
    /// The color of a live cell at each age from 0, under a two-state rule. The last one stays.
    pub ages: Vec<Color>,
    /// The color of a dead cell in each generation after its death.
    pub trails: Vec<Color>,
    pub shape: CellShape,
    /// Whether choosing this theme turns the grid on.
    pub grid: bool,
}

/// The theme without colors, which is what `NO_COLOR` gives.
impl Default for Theme {
    fn default() -> Self {
        let inks = std::array::from_fn(|index| PARTS[index].2.parse().unwrap_or_default());
        Self {
            name: String::new(),
            inks,
            states: Vec::new(),
            ages: Vec::new(),
            trails: Vec::new(),
            shape: CellShape::Block,
            grid: false,
        }
    }
}

impl Theme {
    pub fn ink(&self, part: Part) -> Ink {
        self.inks[part as usize]
    }

    /// Makes `plain` the ink of scripts, and moves their colors to its background. An ink that
    /// could not be read there, or told from it, becomes the one that it has without colors.
    pub fn put_code_on(&mut self, plain: Ink) {
        use Part::{CodeComment, CodeFunction, CodeKeyword, CodeMargin, CodeNumber, CodeString};
        let colorless = Theme::default();
        let fallback = |part: Part| colorless.ink(part).in_color(plain.text).on(plain.background);
        let on_ground = |color: Color, test: fn(Rgb, Rgb) -> bool| {
            color.rgb().zip(plain.background.rgb()).is_some_and(|(rgb, ground)| test(rgb, ground))
        };
        self.inks[Part::Code as usize] = plain;
        for part in [CodeKeyword, CodeString, CodeNumber, CodeComment, CodeFunction, CodeMargin] {
            let ink = &mut self.inks[part as usize];
            *ink = if on_ground(ink.text, is_legible) {
                ink.on(plain.background)
            } else {
                fallback(part)
            };
        }
        for part in [Part::CodeSelected, Part::CodeMatch, Part::CodeProblem] {
            if !on_ground(self.ink(part).background, color::stands_out) {
                self.inks[part as usize] = fallback(part);
            }
        }
    }

    /// The color of a cell. A rule's own colors come first, shifted if they would not show on the
    /// theme's board. A rule that names its states may color the dead one, and so the board, too.
    pub fn state_color(&self, rule: &Rule, state: u8) -> Color {
        let board = self.ink(Part::Board);
        let shifted = |own: Rgb| {
            let (ground, text) = (self.state_rgb(rule, 0), board.text.rgb().unwrap_or([255; 3]));
            let mut shades = [0.0, 0.3, 0.6].into_iter().map(|share| blend(own, text, share));
            shades.find(|&shade| color::stands_out(shade, ground)).unwrap_or(text)
        };
        let own = |state: u8| rule.color_of(state);
        let has_colors = !self.states.is_empty();
        let has_own_board = has_colors && !rule.state_names().is_empty() && own(0).is_some();
        let has_too_many = usize::from(rule.states()) > self.states.len() + 2;
        match (state, own(state)) {
            (_, Some(rgb)) if has_own_board => Color::Rgb(rgb),
            (0, _) => board.background,
            (_, Some(rgb)) if has_colors => Color::Rgb(shifted(rgb)),
            _ if has_colors && has_too_many && !rule.states_are_ages() => {
                Color::Rgb(color::hue(f32::from(state - 1) / f32::from(rule.states() - 1)))
            }
            (1, _) => board.text,
            _ if self.states.is_empty() => board.text,
            _ => {
                // Cells that age go once through the list, however many ages they have.
                let (index, listed) = (usize::from(state - 2), self.states.len());
                let aging = usize::from(rule.states()).saturating_sub(2);
                let is_spread = aging > listed;
                self.states[if is_spread { index * listed / aging } else { index } % listed]
            }
        }
    }

    pub fn shows_ages(&self) -> bool {
        !self.ages.is_empty() || !self.trails.is_empty()
    }

    /// The color of a cell that was born or died `age` generations ago, unless that of its state.
    pub fn aged_color(&self, rule: &Rule, state: u8, age: u8) -> Option<Color> {
        match state {
            0 => self.trails.get(usize::from(age)).copied(),
            _ if rule.states() == 2 => {
                self.ages.get(usize::from(age)).or(self.ages.last()).copied()
            }
            _ => None,
        }
    }

    /// The color of a cell in a picture, where the terminal's default is white on black.
    pub fn state_rgb(&self, rule: &Rule, state: u8) -> Rgb {
        self.state_color(rule, state).rgb().unwrap_or(if state == 0 { [0; 3] } else { [255; 3] })
    }
}
