//! Pages to read, with a list of their titles beside them if there are several.

use super::list::ListBox;
use super::pager::Pager;
use super::{Scheme, cycle};
use crate::theme::Part;
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface, cut_left, inset};
use crate::ui_model::{Code, Key, Page};

const CONTENTS_COLUMNS: u16 = 17;
/// A narrower reader has no room for the list of titles.
const MIN_COLUMNS_FOR_CONTENTS: u16 = 60;

pub struct PageReader {
    pages: Vec<Page>,
    contents: ListBox,
    pub pager: Pager,
}

impl PageReader {
    pub fn new(pages: Vec<Page>, first: usize) -> Self {
        let titles = pages.iter().map(|page| page.title.clone()).collect();
        let contents = ListBox::new(titles, Some(first));
        let mut reader = Self { pages, contents, pager: Pager::default() };
        reader.turn_page();
        reader
    }

    pub fn page(&self) -> Option<&Page> {
        self.pages.get(self.contents.chosen?)
    }

    pub fn has_contents(&self) -> bool {
        self.pages.len() > 1
    }

    pub fn title(&self) -> String {
        let title = self.page().map_or("", |page| &page.title);
        if self.has_contents() { format!("Help: {title}") } else { title.into() }
    }

    /// Draws the page within a window, and its keys on the frame below.
    pub fn draw(&mut self, surface: &mut Surface, mut inside: Area) {
        let (scheme, has_contents) = (Scheme::window(surface), self.has_contents());
        let keys =
            if has_contents { "Tab Next topic   Up/Down Scroll   Esc Close" } else { "Esc Close" };
        let below = Area { y: inside.bottom(), height: 1, ..inside };
        surface.write_centered(below, keys, surface.ink(Part::WindowFrame));
        let has_room = has_contents && inside.width >= MIN_COLUMNS_FOR_CONTENTS;
        let contents = cut_left(&mut inside, CONTENTS_COLUMNS * u16::from(has_room));
        self.contents.draw(surface, contents, scheme);
        for place in cut_left(&mut inside, has_room.into()).positions() {
            surface.put(place.x, place.y, '│', scheme.text);
        }
        let margin = u16::from(!has_contents && inside.height > 4);
        self.pager.draw(surface, inset(inside, 1, margin), scheme);
    }

    /// Returns false if the key neither scrolls nor turns the page.
    pub fn key(&mut self, key: Key) -> bool {
        let step = match key.code {
            Code::Left => -1,
            Code::Tab if key.shift => -1,
            Code::Right | Code::Tab => 1,
            _ => return self.pager.key(key),
        };
        self.contents.chosen =
            self.contents.chosen.map(|chosen| cycle(chosen, step, self.pages.len()));
        self.turn_page();
        true
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        let before = self.contents.chosen;
        self.contents.mouse(mouse);
        if self.contents.chosen != before {
            self.turn_page();
        }
        self.pager.mouse(mouse);
    }

    fn turn_page(&mut self) {
        self.pager = Pager::new(self.page().map_or("", |page| &page.text));
    }
}
