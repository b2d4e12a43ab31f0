//! The scripts' menus, keys and hints as they apply to the windows that are open.

use super::{MAX_INPUT_DELAY, Ui};
use crate::app::Command;
use crate::tui::modals::OpenMenu;
use crate::ui_model::{
    Binding, Code, Hint, Key, MenuAction, MenuItem, MenuKind, ScreenAction, WindowAction,
    WindowKind,
};

/// A longer title is cut short in the list of windows.
const MAX_LISTED_CHARACTERS: usize = 32;

impl Ui {
    pub(super) fn menu(&self) -> OpenMenu {
        OpenMenu::new(&self.pads(), self.screen.width)
    }

    pub(super) fn open_menu(&mut self, menu: OpenMenu) {
        if !self.interface.menus.pads.is_empty() {
            self.link.send(Command::RefreshInterface);
            self.modals.push(Box::new(menu));
        }
    }

    /// The menus with the list of windows filled in, and without the use of any item that is for a
    /// kind of window that is not open.
    pub(super) fn pads(&self) -> Vec<MenuItem> {
        self.adapted(&self.interface.menus.pads)
    }

    /// What a key does here. A binding for the window in focus wins over a general one.
    pub(super) fn binding(&self, key: Key) -> Option<&Binding> {
        let is_reading = self.modals.is_empty()
            && self.desktop.focus().is_some_and(|id| !self.desktop.is_minimized(id))
            && matches!(self.desktop.focused_kind(), Some(WindowKind::Editor | WindowKind::Help));
        let general = self.interface.menus.bindings.get(&key);
        let general = general.filter(|binding| !is_reading || !is_for_the_board(key, binding));
        self.window_binding(key).or(general)
    }

    /// What a key does by virtue of a kind of window.
    pub(super) fn window_binding(&self, key: Key) -> Option<&Binding> {
        let global = self.desktop.kinds_with_global_keys().filter(|_| key.typed().is_none());
        let mut kinds = self.desktop.focused_kind().into_iter().chain(global);
        kinds.find_map(|kind| self.interface.menus.window_bindings.get(&(kind, key)))
    }

    /// The hints for the status line, from the most important.
    pub(super) fn current_hints(&self) -> Vec<Hint> {
        let hint =
            |code, label: &str| Hint { key: Key::plain(code), label: label.into(), window: None };
        if self.desktop.is_adjusting() {
            return vec![hint(Code::Enter, "Done"), hint(Code::Esc, "Cancel")];
        }
        if self.is_busy() && self.awaited.1.elapsed() >= MAX_INPUT_DELAY {
            return vec![hint(Code::Esc, "Stop")];
        }
        let applicable = self.interface.hints.iter().filter(|hint| self.is_applicable(hint));
        let (mut hints, own): (Vec<_>, Vec<_>) =
            applicable.cloned().partition(|hint| hint.window.is_none());
        hints.retain(|hint| own.iter().all(|other| other.key != hint.key));
        // The first general hint stays first, since it is the way to the menus.
        let others = hints.split_off(hints.len().min(1));
        let has_job = self.link.active_handle().job.progress().is_some()
            && self.desktop.focused_kind() == Some(WindowKind::Board);
        let stop = Vec::from_iter(has_job.then(|| hint(Code::Esc, "Stop")));
        [hints, stop, own, others].concat()
    }

    /// Whether a hint tells what its key would do now.
    fn is_applicable(&self, hint: &Hint) -> bool {
        let focused = self.desktop.focused_kind();
        match self.window_binding(hint.key) {
            Some(binding) => hint.window == binding.command.window_kind(),
            None if hint.window.is_some() => hint.window == focused,
            None if !self.interface.menus.bindings.contains_key(&hint.key) => true,
            None if hint.key.typed().is_some() && focused.is_some_and(WindowKind::is_code) => false,
            None => self.binding(hint.key).is_some(),
        }
    }

    fn adapted(&self, items: &[MenuItem]) -> Vec<MenuItem> {
        let mut adapted = Vec::new();
        for mut item in items.iter().filter(|item| self.is_shown(item, items)).cloned() {
            match &mut item.kind {
                MenuKind::Command(MenuAction::Screen(ScreenAction::Window(WindowAction::List))) => {
                    adapted.extend(self.window_items(&item));
                    continue;
                }
                MenuKind::Command(MenuAction::Screen(action)) => {
                    let is_open = |kind| self.desktop.front_of_kind(kind).is_some();
                    item.enabled &= action.window_kind().is_none_or(is_open);
                }
                MenuKind::Submenu(items) => *items = self.adapted(items),
                MenuKind::Command(MenuAction::Script(_)) | MenuKind::Separator => {}
            }
            adapted.push(item);
        }
        adapted
    }

    /// Two items of a menu may share a label if one is for a kind of window. That one is shown
    /// while such a window has the focus, and otherwise the general one is.
    fn is_shown(&self, item: &MenuItem, menu: &[MenuItem]) -> bool {
        let kind_of = |item: &MenuItem| match &item.kind {
            MenuKind::Command(action) => action.window_kind(),
            _ => None,
        };
        let has_twin =
            |kind| menu.iter().any(|other| other.label == item.label && kind_of(other) == kind);
        match (kind_of(item), self.desktop.focused_kind()) {
            (kind, focused) if kind == focused => true,
            (Some(_), _) => !has_twin(None),
            (None, focused) => !has_twin(focused),
        }
    }

    /// An item for each window, with the help of the item that stands for them all.
    fn window_items(&self, list: &MenuItem) -> Vec<MenuItem> {
        let item = |(index, (id, mut title)): (usize, (_, String))| {
            if let Some((end, _)) = title.char_indices().nth(MAX_LISTED_CHARACTERS) {
                title.replace_range(end.., "…");
            }
            let mark = if index < 9 { "&" } else { "" };
            let raise = ScreenAction::Window(WindowAction::Raise(index));
            MenuItem {
                label: format!("{mark}{} {}", index + 1, title.replace('&', "&&")),
                keys: Vec::new(),
                checked: Some(self.desktop.focus() == Some(id)),
                kind: MenuKind::Command(MenuAction::Screen(raise)),
                ..list.clone()
            }
        };
        self.desktop.listed().into_iter().enumerate().map(item).collect()
    }
}

/// Whether a general binding would play the game by surprise, if its key were pressed by someone
/// who is reading or editing text.
fn is_for_the_board(key: Key, binding: &Binding) -> bool {
    use ScreenAction::{CommandWindow, Cursor, Leap, Menu, NextWindow, Pan, Select};
    match binding.command {
        MenuAction::Screen(Cursor(_) | Leap(_) | Select(_) | Pan(_)) => true,
        MenuAction::Screen(Menu | CommandWindow | NextWindow) => false,
        _ => !key.ctrl && !key.alt && !matches!(key.code, Code::Function(_)),
    }
}
