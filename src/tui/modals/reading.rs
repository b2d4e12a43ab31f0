//! Text to read before going on: a page from a script, or the help over a menu or a dialog.

use std::sync::mpsc::Sender;

use super::{HelpSubject, Modal, Response};
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface};
use crate::tui::text::width_of;
use crate::tui::widgets::{Focus, Framing, PageReader, WindowFrame, WindowHit};
use crate::ui_model::{Code, Key, Page};

pub struct ReadingWindow {
    reader: PageReader,
    frame: WindowFrame,
    is_zoomed: bool,
    /// A script waits until this is dropped.
    waiting: Option<Sender<()>>,
}

impl ReadingWindow {
    pub fn new(pages: Vec<Page>, first: usize, waiting: Option<Sender<()>>) -> Self {
        let frame = WindowFrame { framing: Framing::Full, ..WindowFrame::default() };
        Self { reader: PageReader::new(pages, first), frame, is_zoomed: false, waiting }
    }

    fn centered_area(&self, surface: &Surface) -> Area {
        let (screen, has_contents) = (surface.area(), self.reader.has_contents());
        let lines = self.reader.page().into_iter().flat_map(|page| page.text.lines());
        let widest = lines.map(width_of).max().unwrap_or(0).clamp(36, 76);
        let width = if has_contents { 100 } else { widest + 4 }.min(screen.width.max(80) - 2);
        let height = if has_contents {
            32
        } else {
            self.reader.pager.height(width.min(screen.width).saturating_sub(4)).saturating_add(4)
        };
        surface.centered(width, height.min(screen.height.max(14) - 2))
    }
}

impl Modal for ReadingWindow {
    fn draw(&mut self, surface: &mut Surface) {
        self.frame.area = if self.is_zoomed { surface.area() } else { self.centered_area(surface) };
        self.frame.draw(surface, &self.reader.title(), Focus::Here);
        self.reader.draw(surface, self.frame.inside());
    }

    fn key(&mut self, key: Key) -> Response {
        match key.code {
            Code::Enter => Response::Close,
            _ if self.reader.key(key) => Response::Stay,
            _ => Response::Unhandled,
        }
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        match self.frame.hit(mouse.at) {
            None | Some(WindowHit::Close) if mouse.is_click() => return Response::Close,
            hit => self.is_zoomed ^= mouse.is_click() && hit == Some(WindowHit::Zoom),
        }
        self.reader.mouse(mouse);
        Response::Stay
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        self.waiting.as_ref().map(|_| HelpSubject::Context("board".into()))
    }

    fn blocks_worker(&self) -> bool {
        self.waiting.is_some()
    }
}
