//! Keeps the screen in step with several games: gives each its windows and its updates, and makes
//! the game of the foremost board the active one.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Instant;

use super::Ui;
use crate::app::{Command, Link, Opening, Snapshot, Update, UserPrompt, Voice};
use crate::session::{Switch, ViewId};
use crate::tui::desktop::{Visibility, WindowContent, WindowId};
use crate::tui::windows::{BoardWindow, PanelWindow};
use crate::ui_model::{Dialog, Interface, Panel, ScreenAction, WindowKind};
use crate::workspace::{DocumentId, Launch};

/// What the screen shows of a game only while it is the active one.
#[derive(Default)]
pub struct GameControls {
    interface: Option<Arc<Interface>>,
    panel: Option<Panel>,
    /// The last command that input waited for, and since when.
    awaited: Option<(u64, Instant)>,
}

impl Ui {
    /// Does whatever an update means for its own game's windows, and returns what is left to do
    /// for the screen as a whole.
    pub(super) fn route(&mut self, document: DocumentId, update: Update) -> Option<Update> {
        self.follow_focus();
        match update {
            Update::OpenGame(id, opening) => {
                self.link.share_look_of(document);
                self.open_game(id, *opening);
            }
            Update::Failed(cause) => self.alert(&cause),
            _ if self.link.handle(document).is_none() => {}
            Update::OpenView(view) => self.open_view(document, view),
            Update::CloseOtherViews => {
                let others = self.windows_of(document).into_iter().skip(1);
                others.for_each(|window| self.ask_to_close(window));
            }
            // The user has given up on the start, or else even an empty game has failed.
            Update::Ended
                if self.link.ids().count() == 1
                    && (document.is_first() || self.replacement == Some(document)) =>
            {
                self.perform(ScreenAction::Quit)
            }
            Update::CloseGame | Update::Ended => self.close_game(document),
            Update::Snapshot(snapshot) => self.show_snapshot(document, snapshot),
            Update::Frame(snapshot, ack) => {
                self.show_snapshot(document, snapshot);
                self.frame_acks.push(ack);
            }
            Update::Progress(progress) => {
                for snapshot in self.boards_of(document).filter_map(|board| board.snapshot.as_mut())
                {
                    Arc::make_mut(snapshot).progress.clone_from(&progress);
                }
            }
            Update::Finished(count) => {
                self.link.finished(document, count);
                self.boards_of(document).for_each(|board| board.pointer.drop_acknowledged(count));
                if document == self.asker {
                    self.cancelled_dialogs = 0;
                }
            }
            update => {
                self.remember(document, &update);
                return match document == self.link.active() {
                    true => Some(update),
                    false => from_inactive_game(update, &self.link.handle(document)?.title()),
                };
            }
        }
        None
    }

    /// Activates the game of the window in focus, or else of the board that had the focus last.
    pub(super) fn follow_focus(&mut self) {
        let focused = self.desktop.focused().and_then(WindowContent::game);
        if focused.is_some_and(|game| game != self.link.active()) {
            // Its board and its Trace become the foremost of their kinds, which the keys act on.
            self.desktop.bring_forward(|content| content.game() == focused);
        }
        let Some(board) = self.desktop.front::<BoardWindow>() else { return };
        board.activate_view();
        let (old, new) = (self.link.active(), board.document());
        if old != new {
            self.put_controls_away(old);
            self.link.activate(new);
            self.bring_out_controls(new);
        }
    }

    /// The game that a window's commands are for: a board's own, and otherwise the active one.
    pub(super) fn document_of(&mut self, window: WindowId) -> DocumentId {
        let board = self.desktop.content::<BoardWindow>(window);
        board.map_or(self.link.active(), |board| board.document())
    }

    /// Whether the first game has yet to be shown, so that there is nothing to draw.
    pub(super) fn is_starting(&self) -> bool {
        self.link.active().is_first() && self.snapshot().is_none()
    }

    fn remember(&mut self, document: DocumentId, update: &Update) {
        let controls = self.controls.entry(document).or_default();
        match update {
            Update::Interface(interface) => {
                controls.interface = Some(Arc::clone(interface));
                let has_click_hooks = interface.has_click_hooks;
                self.boards_of(document).for_each(|board| board.has_click_hooks = has_click_hooks);
                self.link.share_look_of(document);
            }
            Update::Panel(panel) => controls.panel.clone_from(panel),
            Update::Ask(_) => self.asker = document,
            _ => {}
        }
    }

    fn put_controls_away(&mut self, document: DocumentId) {
        let controls = self.controls.entry(document).or_default();
        controls.awaited = Some(self.awaited);
        match self.desktop.front_of_kind(WindowKind::Panel) {
            Some(panel) => self.desktop.close(panel),
            // The user may have closed it.
            None => controls.panel = None,
        }
    }

    fn bring_out_controls(&mut self, document: DocumentId) {
        let controls = self.controls.entry(document).or_default();
        self.awaited = controls.awaited.unwrap_or((Link::STARTING, Instant::now()));
        // Until a new game has loaded its scripts, the last one's menus and keys stand in.
        if let Some(interface) = &controls.interface {
            self.interface = Arc::clone(interface);
        }
        if let Some(panel) = controls.panel.clone() {
            self.desktop.open_behind(Box::new(PanelWindow::new(panel)), Visibility::Open);
        }
        // Each game has functions of its own, and an editor's program is run in the active one.
        if self.desktop.front_of_kind(WindowKind::Editor).is_some() {
            self.link.send(Command::ListVocabulary);
        }
        if self.link.view_state().is_on(Switch::Why) {
            self.link.send(Command::Redraw);
        }
        // An open menu would now send its command to a game that it was not opened for.
        self.modals.retain(|modal| !modal.handles_esc() || modal.blocks_worker());
    }

    fn open_game(&mut self, id: DocumentId, opening: Opening) {
        let takes_focus = !matches!(opening, Opening::Resumed(_));
        match self.link.open(id, opening) {
            Ok(handle) => {
                let board = Box::new(BoardWindow::new(handle, ViewId::default()));
                let window = self.desktop.open_behind(board, Visibility::Open);
                if takes_focus {
                    self.desktop.raise(window);
                }
                self.follow_focus();
            }
            Err(error) => self.alert(&format!("The game cannot be opened: {error}")),
        }
    }

    fn open_view(&mut self, document: DocumentId, view: ViewId) {
        let board = self.boards_of(document).next().map(|board| board.another_view(view));
        if let Some(board) = board {
            self.desktop.open(Box::new(board));
            self.follow_focus();
        }
    }

    /// The screen is never without a game, so an empty one takes the place of the last.
    fn close_game(&mut self, document: DocumentId) {
        if self.link.ids().count() == 1
            && let Some(id) = self.link.reserve()
        {
            self.replacement = Some(id);
            self.open_game(id, Opening::Another { launch: Launch::default(), code: None });
        }
        if self.link.ids().count() == 1 {
            return self.perform(ScreenAction::Quit);
        }
        self.windows_of(document).into_iter().for_each(|window| self.desktop.close(window));
        self.close_trace(document);
        self.follow_focus();
        self.link.close_document(document);
        self.controls.remove(&document);
    }

    fn show_snapshot(&mut self, document: DocumentId, snapshot: Box<Snapshot>) {
        let snapshot = Arc::from(snapshot);
        self.boards_of(document).for_each(|board| board.snapshot = Some(Arc::clone(&snapshot)));
    }

    /// A game's boards, from the one that had the focus last.
    fn windows_of(&mut self, document: DocumentId) -> Vec<WindowId> {
        let boards = self.desktop.contents::<BoardWindow>();
        boards.filter(|(_, board)| board.document() == document).map(|(id, _)| id).collect()
    }

    fn boards_of(&mut self, document: DocumentId) -> impl Iterator<Item = &mut BoardWindow> {
        let boards = self.desktop.contents::<BoardWindow>().map(|(_, board)| board);
        boards.filter(move |board| board.document() == document)
    }

    /// Shows an alert that no worker waits for.
    fn alert(&mut self, text: &str) {
        self.ask(UserPrompt::Dialog(Dialog::alert(text, &["OK"], None), channel().0));
    }
}

/// An update as the screen takes it from a game that is not the active one. What the user reads
/// names that game, and what would act on the active game's view or controls is left out.
fn from_inactive_game(mut update: Update, title: &str) -> Option<Update> {
    use ScreenAction::{Quit, Redraw, Suspend};
    match &mut update {
        Update::Interface(_) | Update::Panel(_) | Update::Explanation(_) => return None,
        Update::Completions(_) | Update::Vocabulary(_) => return None,
        Update::Perform(action) if !matches!(action, Quit | Redraw | Suspend) => return None,
        Update::Output(Voice::Command, text) => text.push_str(&format!(" // in {title}")),
        Update::Notice(text) | Update::Output(_, text) => text.insert_str(0, &format!("{title}: ")),
        Update::Ask(question) => {
            // The name comes last, since help finds a dialog's topic by how its title begins.
            if let Some(heading) = heading_of(question) {
                *heading = match heading.as_str() {
                    "" => format!("From {title}"),
                    text => format!("{text} (from {title})"),
                };
            }
        }
        _ => {}
    }
    Some(update)
}

fn heading_of(question: &mut UserPrompt) -> Option<&mut String> {
    match question {
        UserPrompt::Dialog(dialog, _) | UserPrompt::DialogWithPreview(dialog, ..) => {
            Some(&mut dialog.title)
        }
        UserPrompt::File(request, _) => Some(&mut request.prompt),
        UserPrompt::Browse(catalog, _) => Some(&mut catalog.title),
        UserPrompt::Read(page, _) => Some(&mut page.title),
        _ => None,
    }
}
