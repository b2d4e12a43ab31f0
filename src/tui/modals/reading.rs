//! A window of text to read: one page from a script, or the help with its list of topics.

use std::sync::mpsc::Sender;

use super::{HelpSubject, Modal, Response, tab_step};
use crate::theme::Part;
use crate::tui::input::Mouse;
use crate::tui::surface::{Surface, cut_bottom, cut_left, inset};
use crate::tui::text::width_of;
use crate::tui::widgets::{Focus, Framing, ListBox, Pager, Scheme, WindowFrame, WindowHit, cycle};
use crate::ui_model::{Code, Key, Page};

pub struct ReadingWindow {
    pages: Vec<Page>,
    contents: ListBox,
    pager: Pager,
    frame: WindowFrame,
    is_zoomed: bool,
    /// A script waits until this is dropped.
    waiting: Option<Sender<()>>,
}

impl ReadingWindow {
    pub fn new(pages: Vec<Page>, first: usize, waiting: Option<Sender<()>>) -> Self {
        let contents =
            ListBox::new(pages.iter().map(|page| page.title.clone()).collect(), Some(first));
        let mut window = Self {
            pages,
            contents,
            pager: Pager::default(),
            frame: WindowFrame::default(),
            is_zoomed: false,
            waiting,
        };
        window.turn_page();
        window
    }

    fn page(&self) -> Option<&Page> {
        self.pages.get(self.contents.chosen?)
    }

    fn turn_page(&mut self) {
        self.pager = Pager::new(self.page().map_or("", |page| &page.text));
    }
}

impl Modal for ReadingWindow {
    fn draw(&mut self, surface: &mut Surface) {
        let (screen, scheme) = (surface.area(), Scheme::window(surface));
        let page = self.page().cloned().unwrap_or_default();
        let has_contents = self.pages.len() > 1;
        let widest = page.text.lines().map(width_of).max().unwrap_or(0).clamp(36, 76);
        let width = if has_contents { 100 } else { widest + 4 }.min(screen.width.max(80) - 2);
        let height = if has_contents {
            32
        } else {
            self.pager.height(width.min(screen.width).saturating_sub(4)).saturating_add(4)
        };
        let area = if self.is_zoomed {
            screen
        } else {
            surface.centered(width, height.min(screen.height.max(14) - 2))
        };
        let title = if has_contents { format!("Help: {}", page.title) } else { page.title };
        self.frame = WindowFrame { area, framing: Framing::Full, shows_size_control: false };
        self.frame.draw(surface, &title, Focus::Here);
        let mut inside = self.frame.inside();
        let keys =
            if has_contents { "Tab Next topic   Up/Down Scroll   Esc Close" } else { "Esc Close" };
        surface.write_centered(
            cut_bottom(&mut area.clone(), 1),
            keys,
            surface.ink(Part::WindowFrame),
        );
        if has_contents && inside.width >= 60 {
            self.contents.draw(surface, cut_left(&mut inside, 17), scheme);
            for place in cut_left(&mut inside, 1).positions() {
                surface.put(place.x, place.y, '│', scheme.text);
            }
        }
        self.pager.draw(
            surface,
            inset(inside, 1, u16::from(!has_contents && inside.height > 4)),
            scheme,
        );
    }

    fn key(&mut self, key: Key) -> Response {
        let step = match key.code {
            Code::Enter => return Response::Close,
            Code::Left => -1,
            Code::Right => 1,
            _ if let Some(step) = tab_step(key) => step,
            _ if self.pager.key(key) => return Response::Stay,
            _ => return Response::Unhandled,
        };
        self.contents.chosen =
            self.contents.chosen.map(|chosen| cycle(chosen, step, self.pages.len()));
        self.turn_page();
        Response::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        match self.frame.hit(mouse.at) {
            None | Some(WindowHit::Close) if mouse.is_click() => return Response::Close,
            hit => self.is_zoomed ^= mouse.is_click() && hit == Some(WindowHit::Zoom),
        }
        let before = self.contents.chosen;
        self.contents.mouse(mouse);
        if self.contents.chosen != before {
            self.turn_page();
        }
        self.pager.mouse(mouse);
        Response::Stay
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        self.waiting.as_ref().map(|_| HelpSubject::Context("board".into()))
    }

    fn blocks_worker(&self) -> bool {
        self.waiting.is_some()
    }
}
