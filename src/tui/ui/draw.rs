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
use crate::tui::surface::{Area, ColorDepth, PlacedImage, ScreenFrame, Surface};
use crate::tui::windows::{BoardWindow, PlotWindow};

impl Ui {
    /// Draws the screen without its pictures, for a frame that will not be shown.
    pub fn draw(&mut self, screen: Area) -> ScreenFrame {
        self.compose(screen, None)
    }

    pub fn draw_with_pictures(&mut self, screen: Area) -> ScreenFrame {
        self.compose(screen, Some(Vec::new()))
    }

    fn compose(&mut self, screen: Area, pictures: Option<Vec<PlacedImage>>) -> ScreenFrame {
        self.screen = screen;
        self.update_layout();
        let interface = Arc::clone(&self.interface);
        let colorless = Theme { shape: interface.theme.shape, ..Theme::default() };
        // Text must match the pictures beside it, and a terminal with pictures has all colors.
        let has_exact_colors = self.depth == ColorDepth::Sixteen && self.character.is_some();
        let mut buffer = Buffer::empty(screen);
        let mut surface = Surface::new(
            &mut buffer,
            if self.depth == ColorDepth::None { &colorless } else { &interface.theme },
            if has_exact_colors { ColorDepth::True } else { self.depth },
        );
        if self.is_starting() {
            self.modals.iter_mut().for_each(|modal| modal.draw(&mut surface));
            return ScreenFrame { text: buffer, caret: None, pictures: Vec::new() };
        }
        let view_state = self.link.view_state().clone();
        surface.character = self.character.filter(|_| view_state.allows_pictures());
        surface.pictures = pictures;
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
        let pictures = surface.pictures.unwrap_or_default();
        if view_state.is_on(Switch::Ascii) {
            ascii::simplify(&mut buffer);
        }
        ScreenFrame { text: buffer, caret, pictures }
    }

    /// Shares out the screen, and lets each window fit itself to its share.
    pub(super) fn update_layout(&mut self) {
        self.layout = ScreenLayout::new(self.screen);
        for handle in self.link.ids().filter_map(|id| self.link.handle(id)) {
            handle.view_state().character = self.character;
        }
        self.follow_focus();
        self.sync_switched_windows();
        let needs = self.desktop.front::<BoardWindow>().map(|board| board.needs(self.screen.width));
        for (id, requests) in self.desktop.arrange(self.layout.desktop, needs.unwrap_or_default()) {
            self.grant(id, requests);
        }
    }
}
