//! Offers a key to the top modal, then the window in focus, then the scripts' bindings.

use std::time::Instant;

use super::{Pane, Ui};
use crate::app::Command;
use crate::tui::layout::Visibility;
use crate::tui::modals::{OpenMenu, Response};
use crate::tui::windows::CommandKey;
use crate::ui_model::{Code, Key, MenuAction, ScreenAction};

const ESC: Key = Key::plain(Code::Esc);
/// A script is interrupted once Esc has cancelled this many of its dialogs, in case it loops.
const MAX_CANCELLED_DIALOGS: u32 = 3;

impl Ui {
    pub(super) fn key(&mut self, key: Key) {
        self.notice = None;
        // A line feed is Ctrl+J, and some terminals send Ctrl+H for Backspace.
        let is_on_board = self.modals.is_empty() && self.focus != Pane::Command;
        let key = match key.code {
            _ if !key.ctrl || is_on_board && self.binding(key).is_some() => key,
            Code::Char('j') => Key { ctrl: false, code: Code::Enter, ..key },
            Code::Char('h') => Key { ctrl: false, code: Code::Backspace, ..key },
            _ => key,
        };
        let is_handled = if self.modals.is_empty() {
            self.window_key(key) || self.bound_key(key)
        } else {
            self.modal_key(key)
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
        if let Some(action) = self.binding(key) {
            self.run_action(action);
            return true;
        }
        let mut menu = OpenMenu::new(&self.interface.menus.pads, self.screen.width);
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

    fn binding(&self, key: Key) -> Option<MenuAction> {
        self.interface.menus.bindings.get(&key).map(|binding| binding.command.clone())
    }

    fn run_action(&mut self, action: MenuAction) {
        match action {
            MenuAction::Script(id) => self.send_and_await(Command::Invoke(id)),
            MenuAction::Screen(action) => self.perform(action),
        }
    }

    fn modal_key(&mut self, key: Key) -> bool {
        use ScreenAction::{Help, Quit, Redraw, Suspend};
        let bound = self.binding(key).filter(|_| key.typed().is_none());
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
                    self.link.interrupt();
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
        if key == ESC && self.is_busy() {
            self.link.interrupt();
            return true;
        }
        if self.focus == Pane::Command {
            match self.command.key(key) {
                CommandKey::Taken => {}
                CommandKey::Send(command) => self.send_and_await(command),
                CommandKey::Unhandled if key == ESC => {
                    self.close_command_window(Visibility::IfSpare)
                }
                CommandKey::Unhandled => return false,
            }
            return true;
        }
        let Some(panel) = &mut self.panel else { return false };
        let taken = panel
            .hot_key(key)
            .map(Some)
            .or_else(|| if self.focus == Pane::Panel { panel.key(key) } else { None });
        if let Some(Some(event)) = taken {
            self.send_and_await(Command::Panel(event));
        }
        taken.is_some()
    }
}
