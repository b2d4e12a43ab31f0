//! A script's panel: text, rows and buttons beside the board.

use crate::app::Command;
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::{Gesture, Mouse};
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, Surface, cut_bottom, cut_top, inset};
use crate::tui::widgets::{Buttons, Focus, ListBox, Pager, Scheme, cycle};
use crate::ui_model::{Code, Key, Panel, PanelEvent, WindowKind};

pub struct PanelWindow {
    title: String,
    text: Pager,
    list: ListBox,
    buttons: Buttons,
    button: usize,
}

impl PanelWindow {
    pub fn new(panel: Panel) -> Self {
        Self {
            text: Pager::new(&panel.page.text),
            title: panel.page.title,
            list: ListBox::new(panel.rows, Some(0)),
            buttons: Buttons::new(panel.buttons),
            button: 0,
        }
    }

    /// Takes new contents, and keeps the chosen row if there still is one.
    pub fn renew(&mut self, panel: &Panel) {
        let last = panel.rows.len().checked_sub(1);
        self.list.chosen = last.map(|last| self.list.chosen.unwrap_or(0).min(last));
        self.list.rows.clone_from(&panel.rows);
        (self.title, self.text) = (panel.page.title.clone(), Pager::new(&panel.page.text));
        self.buttons = Buttons::new(panel.buttons.clone());
        self.button = self.button.min(self.buttons.count().saturating_sub(1));
    }

    pub fn has_rows(&self) -> bool {
        !self.list.rows.is_empty()
    }

    /// A button's letter works wherever the focus is, so that the board can keep the arrows.
    pub fn hot_key(&self, key: Key) -> Option<PanelEvent> {
        self.buttons.with_key(key.typed()?).map(PanelEvent::Button)
    }

    /// `None` if the key means nothing here, and otherwise what to tell the script, if anything.
    fn event_of_key(&mut self, key: Key) -> Option<Option<PanelEvent>> {
        let has_buttons = self.buttons.count() > 0;
        match key.code {
            Code::Enter if has_buttons => return Some(Some(PanelEvent::Button(self.button))),
            Code::Left | Code::Right if has_buttons => {
                self.button = cycle(
                    self.button,
                    if key.code == Code::Left { -1 } else { 1 },
                    self.buttons.count(),
                );
            }
            _ if self.has_rows() && (key.code == Code::Enter || self.list.key(key)) => {
                return Some(self.list.chosen.map(PanelEvent::Row));
            }
            _ if key.typed().is_none() && self.text.key(key) => {}
            _ => return None,
        }
        Some(None)
    }

    fn event_of_mouse(&mut self, mouse: Mouse) -> Option<PanelEvent> {
        self.text.mouse(mouse);
        let before = self.list.chosen;
        let row =
            self.list.mouse(mouse).or(self.list.chosen.filter(|_| self.list.chosen != before));
        let button = self.buttons.at(mouse.at).filter(|_| mouse.is_click());
        button.map(PanelEvent::Button).or(row.map(PanelEvent::Row))
    }
}

impl WindowContent for PanelWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Panel
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn key(&mut self, key: Key, requests: &mut Vec<WindowRequest>) -> bool {
        let taken = self.event_of_key(key);
        requests.extend(taken.flatten().map(Command::Panel).map(WindowRequest::Send));
        taken.is_some()
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        if mouse.is_click() || matches!(mouse.gesture, Gesture::Wheel(_)) {
            requests
                .extend(self.event_of_mouse(mouse).map(Command::Panel).map(WindowRequest::Send));
        }
    }

    fn may_close(&mut self, requests: &mut Vec<WindowRequest>) -> bool {
        requests.push(WindowRequest::Send(Command::Panel(PanelEvent::Closed)));
        true
    }

    fn help_subject(&mut self, _: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        Some(HelpSubject::Context(format!("panel:{}", self.title)))
    }

    fn draw(&mut self, surface: &mut Surface, mut inside: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        let rows = self.buttons.height(inside.width);
        self.buttons.lacks_default = focus != Focus::Here;
        self.buttons.draw(
            surface,
            cut_bottom(&mut inside, rows),
            scheme,
            (focus == Focus::Here).then_some(self.button),
        );
        let wanted = self.text.height(inside.width.saturating_sub(2));
        let rows = if self.has_rows() { wanted.min(inside.height / 2) } else { inside.height };
        self.text.draw(surface, inset(cut_top(&mut inside, rows), 1, 0), scheme);
        self.list.draw(surface, inside, scheme);
    }
}
