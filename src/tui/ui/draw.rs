//! Lays the screen out and draws it, back to front.

use std::sync::Arc;

use ratatui::buffer::Buffer;

use super::Ui;
use crate::session::Switch;
use crate::theme::Theme;
use crate::tui::ascii;
use crate::tui::layout::ScreenLayout;
use crate::tui::modals::MenuBar;
use crate::tui::status::{draw_notice, draw_status};
use crate::tui::surface::{Area, ColorDepth, ScreenPoint, Surface};
use crate::tui::windows::{BoardWindow, PlotWindow};

impl Ui {
    /// The screen, and where the terminal's cursor goes.
    pub fn draw(&mut self, screen: Area) -> (Buffer, Option<ScreenPoint>) {
        self.screen = screen;
        self.update_layout();
        let interface = Arc::clone(&self.interface);
        let colorless = Theme { shape: interface.theme.shape, ..Theme::default() };
        let mut buffer = Buffer::empty(screen);
        let mut surface = Surface::new(
            &mut buffer,
            if self.depth == ColorDepth::None { &colorless } else { &interface.theme },
            self.depth,
        );
        if self.is_starting() {
            self.modals.iter_mut().for_each(|modal| modal.draw(&mut surface));
            return (buffer, None);
        }
        let view_state = self.link.view_state().clone();
        if let Some((plot, window)) =
            self.snapshot().map(PlotWindow::of).zip(self.desktop.front_mut())
        {
            *window = plot;
        }
        self.desktop.draw(&mut surface);
        if !self.layout.menu_bar.is_empty() {
            MenuBar::new(&interface.menus.pads, screen.width).draw(&mut surface, None);
        }
        if let Some(snapshot) = self.snapshot() {
            let (area, hints) = (self.layout.status, self.current_hints());
            self.hints = draw_status(&mut surface, area, snapshot, &view_state, &hints);
        }
        if let Some(text) = &self.notice {
            draw_notice(&mut surface, text);
        }
        for modal in &mut self.modals {
            surface.caret = None;
            modal.draw(&mut surface);
        }
        let caret = surface.caret.filter(|&caret| screen.contains(caret));
        if view_state.is_on(Switch::Ascii) {
            ascii::simplify(&mut buffer);
        }
        (buffer, caret)
    }

    /// Shares out the screen, and lets each window fit itself to its share.
    pub(super) fn update_layout(&mut self) {
        self.layout = ScreenLayout::new(self.screen);
        self.follow_focus();
        self.sync_switched_windows();
        let needs = self.desktop.front::<BoardWindow>().map(|board| board.needs(self.screen.width));
        for (id, requests) in self.desktop.arrange(self.layout.desktop, needs.unwrap_or_default()) {
            self.grant(id, requests);
        }
    }
}
