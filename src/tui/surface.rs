//! Draws text, boxes and shadows in a theme's inks. Anything off the screen is clipped.

use ratatui::buffer::{Buffer, Cell};
pub use ratatui::layout::{Position as ScreenPoint, Rect as Area};
use ratatui::style::{self, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::text::{HotKeyLabel, printable, width_of};
use crate::graphics::{CharacterSize, IndexedImage};
use crate::rule::Rgb;
use crate::theme::{Color, Ink, Part, Theme, blend, is_legible};

/// What colors the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorDepth {
    None,
    Sixteen,
    True,
}

/// A box's characters: top left, top right, bottom left, bottom right, across and down.
#[derive(Clone, Copy)]
pub struct BorderStyle([char; 6]);

impl BorderStyle {
    pub const SINGLE: BorderStyle = BorderStyle(['┌', '┐', '└', '┘', '─', '│']);
    pub const DOUBLE: BorderStyle = BorderStyle(['╔', '╗', '╚', '╝', '═', '║']);
    pub const SOLID: BorderStyle = BorderStyle([' '; 6]);

    /// The piece at a place on the border, from which of its sides that is on.
    pub fn piece(self, [left, right, top, bottom]: [bool; 4]) -> char {
        match (left || right, top || bottom) {
            (true, true) => self.0[usize::from(right) + 2 * usize::from(bottom)],
            (false, _) => self.0[4],
            (true, false) => self.0[5],
        }
    }
}

/// The marks of pictures are Unicode's 32 noncharacters, which no text should have.
const PICTURE_MARKS: std::ops::RangeInclusive<char> = '\u{fdd0}'..='\u{fdef}';

/// The character that stands where a frame's picture with this index is seen.
pub fn picture_mark(index: usize) -> char {
    PICTURE_MARKS.clone().nth(index).unwrap_or(' ')
}

/// The index of the picture that is seen at a character.
pub fn picture_at(cell: &Cell) -> Option<usize> {
    let mark = cell.symbol().chars().next().filter(|glyph| PICTURE_MARKS.contains(glyph))?;
    Some(mark as usize - *PICTURE_MARKS.start() as usize)
}

/// A picture, and the characters that it covers exactly.
pub struct PlacedImage {
    pub area: Area,
    pub image: IndexedImage,
}

/// All that the terminal is to show.
pub struct ScreenFrame {
    pub text: Buffer,
    /// Where the terminal's own cursor goes, if it is shown.
    pub caret: Option<ScreenPoint>,
    pub pictures: Vec<PlacedImage>,
}

/// An ink's text and background in a picture, where the terminal's default is white on black.
pub fn colors_of(ink: Ink) -> (Rgb, Rgb) {
    let (text, ground) =
        (ink.text.rgb().unwrap_or([255; 3]), ink.background.rgb().unwrap_or([0; 3]));
    let text = if ink.dim { blend(ground, text, 0.6) } else { text };
    if ink.reverse { (ground, text) } else { (text, ground) }
}

/// A frame being drawn, with the theme and the colors that it may use.
pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub depth: ColorDepth,
    /// Where the terminal's own cursor goes, if it is shown.
    pub caret: Option<ScreenPoint>,
    /// Nothing is drawn outside this.
    pub clip: Area,
    /// The size of a character, if previews and plots are to be pictures.
    pub character: Option<CharacterSize>,
    /// The pictures so far. `None` for a frame that will not be shown, and so needs none painted.
    pub pictures: Option<Vec<PlacedImage>>,
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, depth: ColorDepth) -> Self {
        Self {
            clip: buffer.area,
            buffer,
            theme,
            depth,
            caret: None,
            character: None,
            pictures: None,
        }
    }

    pub fn area(&self) -> Area {
        self.buffer.area
    }

    pub fn ink(&self, part: Part) -> Ink {
        self.theme.ink(part)
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, ink: Ink) {
        let style = self.style(ink);
        if self.clip.contains(ScreenPoint::new(x, y))
            && let Some(cell) = self.buffer.cell_mut((x, y))
        {
            cell.reset();
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        for place in area.intersection(self.clip).positions() {
            self.put(place.x, place.y, ' ', ink);
        }
    }

    /// Covers an area with a picture, until something else is drawn there.
    pub fn picture(&mut self, area: Area, paint: impl FnOnce() -> IndexedImage) {
        let Some(pictures) = self.pictures.as_mut().filter(|_| !area.is_empty()) else { return };
        let mark = picture_mark(pictures.len());
        pictures.push(PlacedImage { area, image: paint() });
        let ink = Ink::default().on(self.ink(Part::Board).background);
        area.positions().for_each(|place| self.put(place.x, place.y, mark, ink));
    }

    /// Writes on the first row of `area`, and gives the rest of that row. Control characters are
    /// made visible.
    pub fn write(&mut self, area: Area, text: &str, ink: Ink) -> Area {
        let text = printable(text);
        let width = (text.width().min(area.width.into())) as u16;
        let room = Area { width, height: area.height.min(1), ..area }.intersection(self.clip);
        if !room.is_empty() && room.x == area.x {
            self.fill(room, ink);
            let style = self.style(ink);
            self.buffer.set_stringn(room.x, room.y, &text, room.width.into(), style);
        }
        Area { x: area.x.saturating_add(width), width: area.width - width, ..area }
    }

    pub fn write_centered(&mut self, area: Area, text: &str, ink: Ink) {
        let margin = area.width.saturating_sub(width_of(text)) / 2;
        self.write(Area { x: area.x + margin, width: area.width - margin, ..area }, text, ink);
    }

    /// Writes a label with its hot key in an ink of its own.
    pub fn label(&mut self, area: Area, label: &HotKeyLabel, ink: Ink, hot: Ink) -> Area {
        let [before, key, after] = label.parts();
        let rest = self.write(area, before, ink);
        let rest = self.write(rest, key, hot);
        self.write(rest, after, ink)
    }

    /// The ink of a hot key on `ink`'s background.
    pub fn hot(&self, part: Part, ink: Ink) -> Ink {
        let hot = self.ink(part);
        let is_faint = |(text, ground)| !is_legible(text, ground);
        if hot.text == ink.background && hot.text != Color::Default
            || hot.text.rgb().zip(ink.background.rgb()).is_some_and(is_faint)
        {
            return Ink { underline: true, ..ink };
        }
        let text = if hot.text == ink.background { ink.text } else { hot.text };
        Ink { text, background: ink.background, reverse: ink.reverse, ..hot }
    }

    /// Draws a filled box, and gives its inside.
    pub fn frame(&mut self, area: Area, lines: BorderStyle, ink: Ink) -> Area {
        for ScreenPoint { x, y } in area.intersection(self.clip).positions() {
            let sides =
                [x == area.left(), x + 1 == area.right(), y == area.top(), y + 1 == area.bottom()];
            self.put(x, y, if sides.contains(&true) { lines.piece(sides) } else { ' ' }, ink);
        }
        inset(area, 1, 1)
    }

    /// Draws a filled box with a shadow, and gives its inside.
    pub fn float(&mut self, area: Area, lines: BorderStyle, ink: Ink) -> Area {
        self.shadow(area);
        self.frame(area, lines, ink)
    }

    /// Darkens what lies below and to the right of a box.
    pub fn shadow(&mut self, area: Area) {
        let style = self.style(self.ink(Part::Shadow));
        let shadow = Area { x: area.x.saturating_add(2), y: area.y.saturating_add(1), ..area };
        for place in shadow.intersection(self.clip).positions() {
            if let Some(cell) = self.buffer.cell_mut(place) {
                cell.set_style(Style::reset().patch(style));
                if picture_at(cell).is_some() {
                    cell.set_char(' ');
                }
            }
        }
    }

    /// Blanks each double-width character whose right half is in the first column of `area`.
    pub fn erase_wide_characters_before(&mut self, area: Area) {
        let Some(x) = area.x.checked_sub(1) else { return };
        for y in area.top()..area.bottom() {
            if let Some(cell) = self.buffer.cell_mut((x, y)).filter(|it| it.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
    }

    /// A box of this size in the middle of the screen, or as much of one as fits.
    pub fn centered(&self, width: u16, height: u16) -> Area {
        let screen = self.area();
        let (width, height) = (width.min(screen.width), height.min(screen.height));
        Area::new((screen.width - width) / 2, (screen.height - height) / 2, width, height)
    }

    fn style(&self, ink: Ink) -> Style {
        let color = |color: Color| match (color, self.depth) {
            (Color::Default, _) | (_, ColorDepth::None) => style::Color::Reset,
            (Color::Own(index), _) => style::Color::Indexed(index),
            (Color::Rgb([red, green, blue]), ColorDepth::True) => {
                style::Color::Rgb(red, green, blue)
            }
            (Color::Rgb(rgb), ColorDepth::Sixteen) => {
                style::Color::Indexed(Color::nearest_of_sixteen(rgb))
            }
        };
        let mut modifiers = Modifier::empty();
        modifiers.set(Modifier::BOLD, ink.bold);
        modifiers.set(Modifier::DIM, ink.dim);
        modifiers.set(Modifier::UNDERLINED, ink.underline);
        modifiers.set(Modifier::REVERSED, ink.reverse);
        Style::new().fg(color(ink.text)).bg(color(ink.background)).add_modifier(modifiers)
    }
}

/// The area less a margin on each side, or an empty one within it.
pub fn inset(area: Area, columns: u16, rows: u16) -> Area {
    let (columns, rows) = (columns.min(area.width), rows.min(area.height));
    Area::new(
        area.x + columns,
        area.y + rows,
        area.width.saturating_sub(2 * columns),
        area.height.saturating_sub(2 * rows),
    )
}

/// Takes rows off the top of `area`.
pub fn cut_top(area: &mut Area, rows: u16) -> Area {
    let taken = Area { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub fn cut_bottom(area: &mut Area, rows: u16) -> Area {
    let rows = rows.min(area.height);
    area.height -= rows;
    Area { y: area.bottom(), height: rows, ..*area }
}

pub fn cut_left(area: &mut Area, columns: u16) -> Area {
    let taken = Area { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (taken.right(), area.width - taken.width);
    taken
}

pub fn cut_right(area: &mut Area, columns: u16) -> Area {
    let columns = columns.min(area.width);
    area.width -= columns;
    Area { x: area.right(), width: columns, ..*area }
}
