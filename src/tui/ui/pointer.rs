//! Offers the mouse to the top modal, or else to the window, hint or menu pad that it is on.

use super::Ui;
use crate::tui::desktop::MouseTarget;
use crate::tui::input::{Gesture, Mouse};

impl Ui {
    pub(super) fn mouse(&mut self, mouse: Mouse) {
        if matches!(mouse.gesture, Gesture::Press(_) | Gesture::Wheel(_)) {
            self.notice = None;
            // The button came up unreported. A hover tells the window that its drag is over.
            if let Some(id) = self.desktop.release_mouse() {
                let hover = Mouse { gesture: Gesture::Hover, ..mouse };
                self.with_content(id, |content, requests| content.mouse(hover, requests));
            }
        }
        if let Some(modal) = self.modals.last_mut() {
            let response = modal.mouse(mouse);
            self.apply_response(response);
            return;
        }
        let active = self.link.active();
        match self.desktop.mouse(mouse) {
            // The click that goes to another game only activates it, and so cannot spoil it.
            MouseTarget::Content(id) if mouse.is_click() && self.document_of(id) != active => {}
            MouseTarget::Content(id) => {
                self.with_content(id, |content, requests| content.mouse(mouse, requests));
            }
            MouseTarget::CloseBox(id) => self.ask_to_close(id),
            MouseTarget::Outside if mouse.is_click() => self.click_outside_windows(mouse),
            MouseTarget::Outside | MouseTarget::Frame => {}
        }
        self.update_layout();
    }

    fn click_outside_windows(&mut self, Mouse { at, .. }: Mouse) {
        if let Some(&(_, key)) = self.hints.iter().find(|(area, _)| area.contains(at)) {
            if !self.desktop.adjusting_key(key) {
                self.bound_key(key);
            }
        } else if self.layout.menu_bar.contains(at) {
            let mut menu = self.menu();
            if menu.open_at(at) {
                self.open_menu(menu);
            }
        }
    }
}
