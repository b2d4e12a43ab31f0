//! A list that is searched as the user types, beside a moving preview.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;

use super::{ACCEPT, HelpSubject, Modal, Response, first_line, tab_step};
use crate::app::{Motion, Preview};
use crate::tui::board::draw_preview;
use crate::tui::input::Mouse;
use crate::tui::surface::{BorderStyle, Surface, cut_bottom, cut_left, cut_top, inset};
use crate::tui::widgets::{Buttons, Focus, ListBox, Pager, Scheme, TextField, cycle};
use crate::ui_model::{Catalog, Code, Key};

pub struct Browser {
    catalog: Catalog,
    /// The indices of the catalog's entries that match the search, the best first.
    found: Vec<usize>,
    search: TextField,
    list: ListBox,
    description: Pager,
    buttons: Buttons,
    /// 0 for the search and the list, then the buttons.
    focus: usize,
    last_click: Option<usize>,
    preview: Preview,
    reply: Sender<(usize, usize)>,
}

impl Browser {
    pub fn new(catalog: Catalog, preview: Preview, reply: Sender<(usize, usize)>) -> Self {
        let mut browser = Self {
            buttons: Buttons::new(catalog.buttons.iter().map(String::as_str).chain(["Cancel"])),
            catalog,
            found: Vec::new(),
            search: TextField::default(),
            list: ListBox::default(),
            description: Pager::default(),
            focus: 0,
            last_click: None,
            preview,
            reply,
        };
        browser.find();
        browser
    }

    /// Every word must occur. A match in the label beats one in the description.
    fn find(&mut self) {
        let search = self.search.text().trim().to_lowercase();
        let words: BTreeSet<&str> = search.split_whitespace().collect();
        let has_all =
            |text: &str| words.iter().all(|word| text.len() >= word.len() && text.contains(word));
        let rank = |index: usize| {
            let entry = &self.catalog.entries[index];
            let label = entry.label.to_lowercase();
            let everything = format!("{label} {}", entry.description.to_lowercase());
            let tests = [
                label == search,
                label.starts_with(&search),
                has_all(&label),
                has_all(&everything),
            ];
            Some((tests.iter().position(|&passes| passes)?, index))
        };
        let mut ranked: Vec<(usize, usize)> =
            (0..self.catalog.entries.len()).filter_map(rank).collect();
        ranked.sort_unstable();
        self.found = ranked.into_iter().map(|(_, index)| index).collect();
        self.list = ListBox::new(
            self.found.iter().map(|&index| self.catalog.entries[index].label.clone()).collect(),
            Some(0),
        );
        self.show_chosen();
    }

    fn chosen(&self) -> Option<usize> {
        self.found.get(self.list.chosen?).copied()
    }

    fn show_chosen(&mut self) {
        let entry = self.chosen().map(|index| &self.catalog.entries[index]);
        self.description = Pager::new(entry.map_or("Nothing matches.", |entry| &entry.description));
        self.preview.show(entry.and_then(|entry| entry.preview_source.clone()), Motion::Running);
        self.last_click = None;
    }

    fn press(&self, button: usize) -> Response {
        if button >= self.catalog.buttons.len() {
            return Response::Close;
        }
        let Some(chosen) = self.chosen() else { return Response::Stay };
        let _ = self.reply.send((chosen, button));
        Response::Close
    }
}

impl Modal for Browser {
    fn draw(&mut self, surface: &mut Surface) {
        let scheme = Scheme::dialog(surface);
        let screen = surface.area();
        let area = surface.centered(
            screen.width.saturating_sub(4).clamp(40, 110),
            screen.height.saturating_sub(3).clamp(12, 34),
        );
        let mut inside = scheme.draw_box(surface, area, &self.catalog.title);
        self.buttons.draw(surface, cut_bottom(&mut inside, 1), scheme, self.focus.checked_sub(1));
        let columns = (inside.width * 2 / 5).max(20);
        let mut left = cut_left(&mut inside, columns);
        let search = surface.write(cut_top(&mut left, 1), "Search ", scheme.text);
        self.search.draw(surface, search, scheme, Focus::when(self.focus == 0));
        let list = surface.frame(left, BorderStyle::SINGLE, scheme.text);
        self.list.draw(surface, list, scheme);
        cut_left(&mut inside, 1);
        let rows = (inside.height * 2 / 5).min(9);
        self.description.draw(surface, cut_bottom(&mut inside, rows), scheme);
        let window = surface.frame(inside, BorderStyle::SINGLE, scheme.text);
        let caption = draw_preview(surface, window, &self.preview);
        if let Some(line) = caption.lines().last() {
            surface.write_centered(
                inset(cut_bottom(&mut inside, 1), 1, 0),
                &format!(" {line} "),
                scheme.text,
            );
        }
    }

    fn key(&mut self, key: Key) -> Response {
        match (key.code, self.focus) {
            (Code::Enter, _) | (Code::Char(' '), 1..) => {
                return self.press(self.focus.saturating_sub(1));
            }
            (Code::Char(letter), _)
                if key.alt
                    && let Some(button) = self.buttons.with_key(letter) =>
            {
                return self.press(button);
            }
            _ if key == ACCEPT => return self.press(0),
            _ if let Some(step) = tab_step(key) => {
                self.focus = cycle(self.focus, step, 1 + self.buttons.count())
            }
            (Code::Up | Code::Down, _) if key.shift => drop(self.description.key(key)),
            _ if self.list.key(key) => self.show_chosen(),
            _ if self.search.key(key) => {
                self.focus = 0;
                self.find();
            }
            _ => return Response::Unhandled,
        }
        Response::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        self.description.mouse(mouse);
        let before = self.list.chosen;
        let clicked = self.list.mouse(mouse);
        if self.list.chosen != before {
            self.show_chosen();
        }
        if clicked.is_some() && std::mem::replace(&mut self.last_click, clicked) == clicked {
            return self.press(0);
        }
        match self.buttons.at(mouse.at) {
            _ if !mouse.is_click() => {}
            Some(button) => return self.press(button),
            None if self.search.click(mouse.at) => self.focus = 0,
            None => {}
        }
        Response::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        let is_whole = self.search.insert(first_line(text));
        self.find();
        is_whole
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        Some(HelpSubject::Context("browser".into()))
    }
}
