//! The actions that the screen thread performs without the worker.

use super::{TerminalRequest, Ui};
use crate::pattern::{Board, Edges, Point};
use crate::session::{Selection, Switch, ViewState, Zoom};
use crate::tui::desktop::Visibility;
use crate::tui::modals::{HelpSubject, ReadingWindow};
use crate::tui::widgets::PageReader;
use crate::tui::windows::{CommandWindow, HelpWindow, PanelWindow};
use crate::ui_model::{Direction, Page, ScreenAction, TraceAction, WindowAction, WindowKind};

const LEAP_CELLS: i64 = 8;

impl Ui {
    pub(super) fn perform(&mut self, action: ScreenAction) {
        self.update_layout();

        match action {
            ScreenAction::Trace(TraceAction::AddWatch) => self.go_to_debug(),
            _ if let Some(kind) = action.window_kind() => self.perform_in_window(kind, action),
            ScreenAction::Cursor(direction) => {
                move_cursor(&mut self.link.view_state(), direction, 1)
            }
            ScreenAction::Leap(direction) => {
                move_cursor(&mut self.link.view_state(), direction, LEAP_CELLS)
            }
            ScreenAction::Select(direction) => {
                extend_selection(&mut self.link.view_state(), direction)
            }
            ScreenAction::Pan(direction) => pan(&mut self.link.view_state(), direction),
            ScreenAction::ZoomIn => self.link.view_state().zoom_by(-1),
            ScreenAction::ZoomOut => self.link.view_state().zoom_by(1),
            ScreenAction::Menu | ScreenAction::Window(WindowAction::List) => {
                self.open_menu(self.menu())
            }
            ScreenAction::CommandWindow if self.desktop.focus() == Some(self.command_window) => {
                self.desktop.leave(self.command_window)
            }
            ScreenAction::CommandWindow => self.desktop.raise(self.command_window),
            ScreenAction::ClearOutput => self.with_command_window(CommandWindow::clear),
            ScreenAction::NextWindow => self.desktop.cycle(1),
            ScreenAction::Window(WindowAction::Close) => {
                self.desktop.focus().into_iter().for_each(|id| self.ask_to_close(id))
            }
            ScreenAction::Window(action) => self.desktop.perform(action),
            ScreenAction::Help => self.open_help(),
            ScreenAction::Cancel => self.cancel(),
            ScreenAction::Redraw => self.requests.push(TerminalRequest::Clear),
            ScreenAction::Suspend => self.requests.push(TerminalRequest::Suspend),
            ScreenAction::Editor(_) => self.perform_in_window(WindowKind::Editor, action),
            ScreenAction::Quit if self.ask_about_unkept_text() => {}
            ScreenAction::Trace(own) => self.perform_in_window(own.window_kind(), action),
            ScreenAction::Quit => {
                self.queued_input.clear();
                self.requests.push(TerminalRequest::Quit);
            }
        }
    }

    /// What Esc does: drops the stamp, or else the selection, or else closes a window or stops
    /// the run.
    fn cancel(&mut self) {
        let mut view_state = self.link.view_state();
        if view_state.stamp.take().is_some() || view_state.selection.take().is_some() {
            return;
        }
        let is_running = view_state.is_running;
        drop(view_state);
        if !is_running && self.close_ended_trace() {
            return;
        }
        let has_rows = self.desktop.front().is_some_and(PanelWindow::has_rows);
        match self.desktop.front_of_kind(WindowKind::Panel) {
            _ if is_running => self.link.interrupt(),
            // A panel with buttons is a lesson or the like, which a stray Esc should not end.
            Some(panel) if has_rows || self.desktop.focus() == Some(panel) => {
                self.ask_to_close(panel)
            }
            Some(_) => {}
            None if self.desktop.visibility(self.command_window) == Visibility::Open => {
                self.desktop.set_visibility(self.command_window, Visibility::IfSpare)
            }
            None => self.link.interrupt(),
        }
    }

    /// What F1 explains. On a board, a panel beside it comes before the board itself.
    fn help_subject(&mut self) -> Option<HelpSubject> {
        if let Some(modal) = self.modals.last() {
            return modal.help_subject();
        }
        let panel = self.desktop.front_of_kind(WindowKind::Panel);
        let focus = self.desktop.focus()?;
        let mut subject_of =
            |id| self.with_content(id, |content, requests| content.help_subject(requests))?;
        match (subject_of(focus)?, panel) {
            (HelpSubject::Context(context), Some(panel)) if context == WindowKind::Board.name() => {
                subject_of(panel)
            }
            (subject, _) => Some(subject),
        }
    }

    fn open_help(&mut self) {
        let help_subject = self.help_subject();
        let topics = &self.interface.topics;
        let mut pages: Vec<_> = topics.iter().map(|topic| topic.page.clone()).collect();
        let first = match help_subject {
            None => return,
            Some(HelpSubject::Page(page)) => {
                pages.insert(0, page);
                0
            }
            // `dialog:Board size` is served by that context first, and then by `dialog`.
            Some(HelpSubject::Context(context)) => {
                let served = topics.iter().enumerate().flat_map(|(index, topic)| {
                    topic.contexts.iter().map(move |known| (index, known))
                });
                served
                    .filter(|(_, known)| context.starts_with(*known))
                    .max_by_key(|(_, known)| known.len())
                    .map_or(0, |(index, _)| index)
            }
        };
        self.show_help(pages, first);
    }

    pub(super) fn open_help_titled(&mut self, title: &str) {
        let pages: Vec<_> = self.interface.topics.iter().map(|topic| topic.page.clone()).collect();
        let first = pages.iter().position(|page| page.title == title).unwrap_or(0);
        self.show_help(pages, first);
    }

    fn show_help(&mut self, pages: Vec<Page>, first: usize) {
        if pages.is_empty() {
            return;
        }
        if !self.modals.is_empty() {
            return self.modals.push(Box::new(ReadingWindow::new(pages, first, None)));
        }
        let help = HelpWindow(PageReader::new(pages, first));
        let open = self.desktop.contents().next();
        match open {
            Some((id, shown)) => {
                *shown = help;
                self.desktop.raise(id);
            }
            None => drop(self.desktop.open(Box::new(help))),
        }
    }
}

/// The cell `steps` steps from `from`. A step is a cell, or a pixel when that is more.
fn stepped(from: Point, zoom: Zoom, direction: Direction, steps: i64) -> Point {
    let length = steps.saturating_mul(1 << zoom.scale().min(62));
    from.offset(direction.dx * length, direction.dy * length)
}

/// Where the cursor goes for `point`: round a torus, and otherwise no further than the edge.
fn reachable(point: Point, board: &Board) -> Point {
    board
        .resolve(point)
        .filter(|_| matches!(board.edges, Edges::Wrapped { .. }))
        .unwrap_or_else(|| board.area().nearest(point))
}

fn move_cursor(view_state: &mut ViewState, direction: Direction, steps: i64) {
    if view_state.view.zoom.cell_of(view_state.view.center).is_none() {
        return pan(view_state, direction);
    }
    view_state.fetch_cursor();
    view_state.selection = None;
    view_state.go_to(reachable(
        stepped(view_state.cursor, view_state.view.zoom, direction, steps),
        &view_state.board,
    ));
}

fn extend_selection(view_state: &mut ViewState, direction: Direction) {
    let board = view_state.board;
    let Selection { anchor, head } = view_state
        .selection
        .unwrap_or(Selection { anchor: view_state.cursor, head: view_state.cursor });
    let head = stepped(head, view_state.view.zoom, direction, 1);
    let head = if matches!(board.edges, Edges::Wrapped { .. }) {
        head
    } else {
        board.area().nearest(head)
    };
    let selection = Selection { anchor, head };
    let goes_round = |length: u64, side: Option<u32>| side.is_some_and(|side| length > side.into());
    if !goes_round(selection.area().width(), board.width)
        && !goes_round(selection.area().height(), board.height)
    {
        view_state.selection = Some(selection);
        view_state.go_to(reachable(head, &board));
    }
}

fn pan(view_state: &mut ViewState, direction: Direction) {
    let (across, down) = view_state.view.pixels();
    view_state.turn(Switch::Follow, false);
    view_state.view.center = view_state
        .view
        .center
        .offset(direction.dx * (across / 4).max(1), direction.dy * (down / 4).max(1));
    view_state.view.keep_on(&view_state.board);
    view_state.fetch_cursor();
}
