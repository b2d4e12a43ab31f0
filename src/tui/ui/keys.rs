//! Offers a key to the layers, then the window in focus, then the scripts' bindings.

use std::time::Instant;

use super::{Pane, Ui};
use crate::app::Command;
use crate::tui::layout::Presence;
use crate::tui::modals::{OpenMenu, Response};
use crate::tui::windows::CommandKey;
use crate::ui_model::{Code, Key, MenuAction, ScreenAction};

const ESC: Key = Key::plain(Code::Esc);
/// A script that asks again each time that it is refused is stopped after this many.
const MAX_REFUSALS: u32 = 3;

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
        let is_taken = if self.modals.is_empty() {
            self.window_key(key) || self.bound_key(key)
        } else {
            self.modal_key(key)
        };
        // A terminal sends Alt as Esc, so Esc and a quick next key arrive as one.
        if !is_taken && key.alt {
            self.waiting.push_front(super::Input::Key(Key { alt: false, ..key }));
            self.key(ESC);
        }
    }

    /// Acts on what a layer made of some input, and says whether it made anything of it.
    pub(super) fn conclude(&mut self, outcome: Response) -> bool {
        if matches!(outcome, Response::Close | Response::Choose(_))
            && self.modals.pop().is_some_and(|modal| modal.is_question())
        {
            self.awaited.1 = Instant::now();
        }
        match outcome {
            Response::Choose(action) => self.carry_out(action),
            Response::Unhandled => return false,
            Response::Stay | Response::Close => {}
        }
        true
    }

    pub(super) fn bound_key(&mut self, key: Key) -> bool {
        if let Some(action) = self.binding(key) {
            self.carry_out(action);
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

    fn carry_out(&mut self, action: MenuAction) {
        match action {
            MenuAction::Script(id) => self.send_and_await(Command::Invoke(id)),
            MenuAction::Screen(action) => self.perform(action),
        }
    }

    fn modal_key(&mut self, key: Key) -> bool {
        use ScreenAction::{Help, Quit, Redraw, Suspend};
        let bound = self.binding(key).filter(|_| key.typed().is_none());
        let Some(modal) = self.modals.last_mut() else { return false };
        let outcome = match bound {
            Some(MenuAction::Screen(action @ (Help | Quit | Redraw | Suspend))) => {
                self.perform(action);
                return true;
            }
            _ if key == ESC && !modal.takes_esc() => {
                modal.dismiss();
                self.refusals += u32::from(modal.is_question());
                if self.refusals >= MAX_REFUSALS {
                    self.link.interrupt();
                }
                Response::Close
            }
            _ => modal.key(key),
        };
        // The shortcuts that a menu shows work while it is open.
        match (outcome, bound) {
            (Response::Unhandled, Some(action))
                if self.modals.len() == 1 && self.modals[0].takes_esc() =>
            {
                self.conclude(Response::Choose(action))
            }
            (outcome, _) => self.conclude(outcome),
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
                CommandKey::Unhandled if key == ESC => self.close_command_window(Presence::IfSpare),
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
