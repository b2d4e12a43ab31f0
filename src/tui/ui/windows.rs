//! Passes input to the contents of windows, does what they request, and opens and closes the
//! docked windows.

use super::{TerminalRequest, Ui};
use crate::app::{Command, Snapshot, Voice};
use crate::chart::Chart;
use crate::session::Switch;
use crate::tui::desktop::{Visibility, WindowContent, WindowId, WindowRequest};
use crate::tui::modals::{Detached, FileDialog};
use crate::tui::windows::{
    BoardWindow, ChartWindow, CommandWindow, PanelWindow, PlotWindow, WhyWindow,
};
use crate::ui_model::{Panel, ScreenAction, WindowKind};

/// The windows that are open exactly while a switch of the view is on.
const SWITCHED_WINDOWS: [(Switch, WindowKind); 2] =
    [(Switch::Plot, WindowKind::Plot), (Switch::Why, WindowKind::Why)];

const MAX_CHARTS: usize = 8;

impl Ui {
    /// Calls a window's content, and then does what it has requested. `None` if it has closed.
    pub(super) fn with_content<T>(
        &mut self,
        id: WindowId,
        call: impl FnOnce(&mut dyn WindowContent, &mut Vec<WindowRequest>) -> T,
    ) -> Option<T> {
        let mut requests = Vec::new();
        let result = call(self.desktop.any_content(id)?, &mut requests);
        self.grant(id, requests);
        Some(result)
    }

    /// Offers input to the window in focus, unless it is minimized. Returns whether it was taken.
    pub(super) fn offer_to_focus(
        &mut self,
        call: impl FnOnce(&mut dyn WindowContent, &mut Vec<WindowRequest>) -> bool,
    ) -> bool {
        let focus = self.desktop.focus().filter(|&id| !self.desktop.is_minimized(id));
        focus.and_then(|id| self.with_content(id, call)).unwrap_or(false)
    }

    /// Does what the content of a window has requested.
    pub(super) fn grant(&mut self, id: WindowId, requests: Vec<WindowRequest>) {
        self.follow_focus();
        let own = self.document_of(id);
        for request in requests {
            match request {
                WindowRequest::Send(command) if own == self.link.active() => {
                    self.send_and_await(command)
                }
                WindowRequest::SendTo(document, command) => {
                    self.link.send_to(document, command);
                }
                WindowRequest::Send(command) | WindowRequest::Post(command) => {
                    self.link.send_to(own, command);
                }
                WindowRequest::Stroke { points, state } => {
                    let command =
                        self.link.send_to(own, Command::Draw { points: points.clone(), state });
                    if let Some(board) = self.desktop.content::<BoardWindow>(id) {
                        board.pointer.add_pending(points, state, command);
                    }
                }
                WindowRequest::Copy(text) => self.requests.push(TerminalRequest::Copy(text)),
                WindowRequest::Notice(text) => self.notice = Some(text),
                WindowRequest::OpenEditor { path, line } => self.open_editor(path, Some(line)),
                WindowRequest::Modal(modal) => self.modals.push(modal),
                WindowRequest::PickFile(request, reply) => {
                    let dialog = FileDialog::new(request, self.link.preview(), reply);
                    self.modals.push(Box::new(Detached(dialog)));
                }
                WindowRequest::Close => self.close_window(id),
            }
        }
    }

    /// Gives an action to the window of its kind that had the focus last.
    pub(super) fn perform_in_window(&mut self, kind: WindowKind, action: ScreenAction) {
        let Some(id) = self.desktop.front_of_kind(kind) else { return };
        if !self.desktop.kinds_with_global_keys().any(|global| global == kind) {
            self.desktop.raise(id);
        }
        self.with_content(id, |content, requests| content.perform(action, requests));
    }

    /// Closes a window, if its content agrees.
    pub(super) fn ask_to_close(&mut self, id: WindowId) {
        if self.with_content(id, |content, requests| content.may_close(requests)) == Some(true) {
            self.close_window(id);
        }
    }

    fn close_window(&mut self, id: WindowId) {
        self.close_debug_of(id);
        for (switch, kind) in SWITCHED_WINDOWS {
            if self.desktop.front_of_kind(kind) == Some(id) {
                self.link.view_state().turn(switch, false);
            }
        }
        if id == self.command_window {
            self.desktop.set_visibility(id, Visibility::Hidden);
        } else {
            self.desktop.close(id);
        }
    }

    /// The game of the board that had the focus last. `None` until its worker has started.
    pub(super) fn snapshot(&self) -> Option<&Snapshot> {
        self.desktop.front::<BoardWindow>()?.snapshot.as_deref()
    }

    pub(super) fn with_board(&mut self, change: impl FnOnce(&mut BoardWindow)) {
        self.desktop.front_mut().map(change);
    }

    pub(super) fn with_command_window(&mut self, change: impl FnOnce(&mut CommandWindow)) {
        self.desktop.front_mut().map(change);
    }

    /// Adds to the Command window's record. What a script prints opens the window.
    pub(super) fn show_output(&mut self, voice: Voice, text: &str) {
        self.with_command_window(|window| window.append(voice, text));
        if voice == Voice::Print && !self.desktop.has_room(self.command_window) {
            self.desktop.set_visibility(self.command_window, Visibility::Open);
        }
    }

    /// Shows a panel in the place of any other. Only one with rows takes the focus.
    pub(super) fn show_panel(&mut self, panel: Option<Panel>) {
        if let Some(update) = panel.clone().filter(|panel| panel.is_update) {
            return self
                .desktop
                .front_mut::<PanelWindow>()
                .into_iter()
                .for_each(|it| it.renew(&update));
        }
        let open = self.desktop.front_of_kind(WindowKind::Panel);
        let Some(panel) = panel.map(PanelWindow::new) else {
            return open.into_iter().for_each(|id| self.desktop.close(id));
        };
        let has_rows = panel.has_rows();
        let id = match open.zip(self.desktop.front_mut::<PanelWindow>()) {
            Some((id, shown)) => {
                *shown = panel;
                id
            }
            None => self.desktop.open_behind(Box::new(panel), Visibility::Open),
        };
        if has_rows { self.desktop.raise(id) } else { self.desktop.leave(id) }
    }

    /// Shows a chart in the window with its title, or else in a new one. Once there are too many,
    /// it takes the window that has gone longest without the focus.
    pub(super) fn show_chart(&mut self, chart: Chart) {
        let new = ChartWindow::new(chart);
        let is_in_code = self.desktop.focused_kind().is_some_and(WindowKind::is_code);
        let open = Vec::from_iter(
            self.desktop.contents::<ChartWindow>().map(|(id, old)| (id, old.title())),
        );
        let replaced =
            open.iter().find(|(_, title)| *title == new.title()).or(open.get(MAX_CHARTS - 1));
        let Some(&(id, _)) = replaced else {
            self.desktop.open(Box::new(new));
            return;
        };
        if let Some(old) = self.desktop.content::<ChartWindow>(id) {
            *old = new;
        }
        // A hook may renew a chart at every generation, which must not take the keyboard.
        if is_in_code {
            self.desktop.raise(id);
        }
    }

    /// Opens or closes the plot and the Why window, as the active game's view has them.
    pub(super) fn sync_switched_windows(&mut self) {
        for (switch, kind) in SWITCHED_WINDOWS {
            let is_wanted = self.link.view_state().is_on(switch);
            match self.desktop.front_of_kind(kind) {
                Some(id) if !is_wanted => self.desktop.close(id),
                None if is_wanted => {
                    let content: Box<dyn WindowContent> = match kind {
                        WindowKind::Why => Box::<WhyWindow>::default(),
                        _ => Box::<PlotWindow>::default(),
                    };
                    self.desktop.open_behind(content, Visibility::Open);
                }
                _ => {}
            }
        }
    }
}
