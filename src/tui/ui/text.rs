//! What becomes of pasted text, and of a burst of characters that may have been pasted.

use super::Ui;
use crate::app::Command;
use crate::tui::input::pasted::{self, Role};
use crate::tui::input::{MAX_PASTE_BYTES, UserInput, key_of_character};
use crate::tui::widgets::cut_paste_notice;
use crate::tui::windows::PanelWindow;
use crate::ui_model::{Code, Key, MenuAction, ScreenAction, WindowKind};

impl Ui {
    pub(super) fn paste(&mut self, text: String) {
        self.notice = None;
        if let Some(modal) = self.modals.last_mut() {
            self.notice = (!modal.paste(&text)).then(cut_paste_notice);
        } else if !self.offer_to_focus(|content, requests| content.paste(&text, requests)) {
            self.send_and_await(Command::Paste(text));
        }
    }

    pub(super) fn refuse_paste(&mut self) {
        let limit = MAX_PASTE_BYTES >> 20;
        self.notice =
            Some(format!("Nothing was pasted: the limit is {limit} MB. Open it as a file"));
    }

    pub(super) fn burst(&mut self, text: &str) {
        let is_code = self.modals.last_mut().is_some_and(|modal| modal.code_box().is_some());
        let is_paste = match self.modals.last() {
            Some(_) if is_code => pasted::is_paste_in_code_box(text),
            Some(modal) if modal.takes_text() => pasted::is_paste_in_field(text),
            Some(_) => pasted::is_paste_among_buttons(text),
            None if self.desktop.focused_kind() == Some(WindowKind::Command) => {
                pasted::is_paste_in_command_window(text)
            }
            None if self.desktop.focused_kind() == Some(WindowKind::Editor) => {
                pasted::is_paste_in_editor(text)
            }
            None if self.focus_takes_text() => pasted::is_paste_in_field(text),
            None => pasted::is_paste_on_board(text, |character| self.role_of(character)),
        };
        if is_paste {
            return self.queued_input.push_front(UserInput::paste(text));
        }
        // Enter may close what has the focus, so the lines after it are judged where they land.
        let (line, rest) = text.split_at(text.find(['\r', '\n']).map_or(text.len(), |end| end + 1));
        if !rest.is_empty() {
            self.queued_input.push_front(UserInput::Burst(rest.into()));
        }
        for character in line.chars().rev() {
            self.queued_input.push_front(UserInput::Key(key_of_character(character)));
        }
    }

    fn role_of(&self, character: char) -> Role {
        let key = match character {
            '\n' => Key::plain(Code::Enter),
            _ => key_of_character(character),
        };
        if self.desktop.front::<PanelWindow>().is_some_and(|panel| panel.hot_key(key).is_some()) {
            return Role::OpensDialog;
        }
        let Some(binding) = self.binding(key) else { return Role::Unbound };
        match binding.command {
            MenuAction::Screen(ScreenAction::CommandWindow) => Role::OpensCommandWindow,
            MenuAction::Screen(ScreenAction::Menu) => Role::OpensMenu,
            // By convention, the label of what asks a question ends so.
            _ if binding.description.ends_with("...") => Role::OpensDialog,
            _ => Role::Acts,
        }
    }
}
