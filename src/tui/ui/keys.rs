//! Offers a key to the top modal, then the window in focus, then the scripts' bindings.

use std::time::Instant;

use super::{TerminalRequest, Ui};
use crate::app::Command;
use crate::tui::desktop::Visibility;
use crate::tui::modals::Response;
use crate::tui::text_editor::EditorResponse;
use crate::tui::windows::PanelWindow;
use crate::ui_model::{Code, Key, MenuAction, ScreenAction, WindowKind};

const ESC: Key = Key::plain(Code::Esc);
/// A script is interrupted once Esc has cancelled this many of its dialogs, in case it loops.
const MAX_CANCELLED_DIALOGS: u32 = 3;

impl Ui {
    pub(super) fn key(&mut self, key: Key) {
        self.notice = None;
        // A line feed is Ctrl+J, and some terminals send Ctrl+H for Backspace.
        let is_on_board = self.modals.is_empty() && !self.focus_takes_text();
        let key = match key.code {
            _ if !key.ctrl || is_on_board && self.binding(key).is_some() => key,
            Code::Char('j') => Key { ctrl: false, code: Code::Enter, ..key },
            Code::Char('h') => Key { ctrl: false, code: Code::Backspace, ..key },
            _ => key,
        };
        let is_handled = if self.modals.is_empty() {
            self.desktop.adjusting_key(key) || self.window_key(key) || self.bound_key(key)
        } else {
            self.code_box_key(key) || self.modal_key(key)
        };
        // A terminal sends Alt as Esc, so Esc and a quick next key arrive as one.
        if !is_handled && key.alt {
            self.queued_input.push_front(super::UserInput::Key(Key { alt: false, ..key }));
            self.key(ESC);
        }
    }

    /// Acts on the top modal's response to some input. Returns false if the input was unhandled.
    pub(super) fn apply_response(&mut self, response: Response) -> bool {
        if matches!(response, Response::Close | Response::Choose(_))
            && self.modals.pop().is_some_and(|modal| modal.blocks_worker())
        {
            self.awaited.1 = Instant::now();
        }
        match response {
            Response::Choose(action) => self.run_action(action),
            Response::Unhandled => return false,
            Response::Stay | Response::Close => {}
        }
        true
    }

    pub(super) fn bound_key(&mut self, key: Key) -> bool {
        if let Some(action) = self.bound_action(key) {
            self.run_action(action);
            return true;
        }
        let mut menu = self.menu();
        let opens = matches!(key.code, Code::Char(letter) if key.alt && menu.open_by_key(letter));
        if opens {
            self.open_menu(menu);
        }
        // Whatever the scripts bind, there is always a way out.
        let fallback = [(ESC, ScreenAction::Cancel), (Key::ctrl('c'), ScreenAction::Quit)]
            .into_iter()
            .find(|(known, _)| *known == key);
        opens || fallback.inspect(|&(_, action)| self.perform(action)).is_some()
    }

    fn bound_action(&self, key: Key) -> Option<MenuAction> {
        self.binding(key).map(|binding| binding.command.clone())
    }

    fn run_action(&mut self, action: MenuAction) {
        match action {
            MenuAction::Script(id) => self.send_and_await(Command::Invoke(id)),
            MenuAction::Screen(action) => self.perform(action),
        }
    }

    fn code_box_key(&mut self, key: Key) -> bool {
        let binding = self.interface.menus.window_bindings.get(&(WindowKind::Editor, key));
        let bound = binding.and_then(|binding| match binding.command {
            MenuAction::Screen(ScreenAction::Editor(action)) => Some(action),
            _ => None,
        });
        let code_box = self.modals.last_mut().and_then(|modal| modal.code_box());
        let Some(response) = code_box.and_then(|code| code.key(key, bound)) else { return false };
        if let EditorResponse::Copied(text) = response {
            self.requests.push(TerminalRequest::Copy(text));
        }
        true
    }

    fn modal_key(&mut self, key: Key) -> bool {
        use ScreenAction::{Help, Quit, Redraw, Suspend};
        let bound = self.bound_action(key).filter(|_| key.typed().is_none());
        let Some(modal) = self.modals.last_mut() else { return false };
        let response = match bound {
            Some(MenuAction::Screen(action @ (Help | Quit | Redraw | Suspend))) => {
                self.perform(action);
                return true;
            }
            _ if key == ESC && !modal.handles_esc() => {
                modal.dismiss();
                self.cancelled_dialogs += u32::from(modal.blocks_worker());
                if self.cancelled_dialogs >= MAX_CANCELLED_DIALOGS {
                    self.link.interrupt_document(self.asker);
                }
                Response::Close
            }
            _ => modal.key(key),
        };
        // The shortcuts that a menu shows work while it is open.
        match (response, bound) {
            (Response::Unhandled, Some(action))
                if self.modals.len() == 1 && self.modals[0].handles_esc() =>
            {
                self.apply_response(Response::Choose(action))
            }
            (response, _) => self.apply_response(response),
        }
    }

    fn window_key(&mut self, key: Key) -> bool {
        if key == ESC && self.is_busy() && self.desktop.focused_kind() != Some(WindowKind::Help) {
            self.link.interrupt();
            return true;
        }
        let (Some(id), Some(kind)) = (self.desktop.focus(), self.desktop.focused_kind()) else {
            return false;
        };
        let is_playing = matches!(kind, WindowKind::Board | WindowKind::Panel | WindowKind::Plot);
        let panel = self.desktop.front::<PanelWindow>().filter(|_| is_playing);
        if let Some(event) = panel.and_then(|panel| panel.hot_key(key)) {
            self.send_and_await(Command::Panel(event));
            return true;
        }
        if self.offer_to_focus(|content, requests| content.key(key, requests)) {
            return true;
        }
        if key == ESC && is_playing && self.stop_job() {
            return true;
        }
        match kind {
            _ if key.code == Code::Enter && self.desktop.is_minimized(id) => self.desktop.raise(id),
            _ if key != ESC || self.window_binding(key).is_some() => return false,
            WindowKind::Board | WindowKind::Panel => return false,
            WindowKind::Command => self.desktop.set_visibility(id, Visibility::IfSpare),
            _ => self.ask_to_close(id),
        }
        true
    }

    /// Stops the game's background job, unless there is a stamp to drop first. Returns false if
    /// nothing was stopped.
    fn stop_job(&self) -> bool {
        let has_stamp = self.link.view_state().stamp.is_some();
        !has_stamp && self.link.active_handle().job.stop()
    }

    /// Whether a letter would be typed into the window in focus.
    pub(super) fn focus_takes_text(&self) -> bool {
        self.desktop.focus().is_some_and(|id| !self.desktop.is_minimized(id))
            && self.desktop.focused().is_some_and(|content| content.takes_text())
    }
}
