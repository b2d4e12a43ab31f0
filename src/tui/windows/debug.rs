//! The Debug window: watched expressions and variables on the left, and their values on the right.

use std::sync::Arc;

use crate::app::Command;
use crate::script::{DebuggerEdit, TraceView, WatchView};
use crate::theme::Part;
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface, cut_bottom};
use crate::tui::text::{width_of, width_of_character};
use crate::tui::widgets::{Focus, ListBox, Scheme, TextField, cut_paste_notice};
use crate::ui_model::{Code, Key, ScreenAction, TraceAction, WindowKind};
use crate::workspace::DocumentId;

pub struct DebugWindow {
    pub document: DocumentId,
    view: Arc<TraceView>,
    /// The watches, and then the variables.
    list: ListBox,
    /// The expression that is being typed.
    field: TextField,
}

impl DebugWindow {
    pub fn new(document: DocumentId) -> Self {
        Self {
            document,
            view: Arc::default(),
            list: ListBox::default(),
            field: TextField::default(),
        }
    }

    pub fn show(&mut self, view: Arc<TraceView>) {
        let has_new_watch = view.watches.len() > self.view.watches.len();
        let newest = view.watches.len().checked_sub(1).filter(|_| has_new_watch);
        self.view = view;
        self.list.rows = self.rows().into_iter().map(|(name, _)| name).collect();
        self.list.chosen = newest.or(self.list.chosen).filter(|&row| row < self.list.rows.len());
    }

    /// The two columns. A dot marks a watch that stops the script when it changes.
    fn rows(&self) -> Vec<(String, String)> {
        let watch = |watch: &WatchView| {
            let value = match &watch.value {
                Some(Ok(value)) => value.clone(),
                Some(Err(error)) => format!("error: {}", error.lines().next().unwrap_or_default()),
                None => String::new(),
            };
            (format!("{}{}", if watch.stops_on_change { "●" } else { "" }, watch.expression), value)
        };
        self.view.watches.iter().map(watch).chain(self.view.variables.iter().cloned()).collect()
    }

    /// Shows all of the chosen row, which the window may be too narrow for.
    fn show_whole_row(&self, requests: &mut Vec<WindowRequest>) {
        let row = self.list.chosen.and_then(|chosen| self.rows().into_iter().nth(chosen));
        let is_cut =
            |(name, value): &(String, String)| self.list.is_cut(&format!("{name} │ {value}"));
        let notice = |(name, value)| WindowRequest::Notice(format!("{name}: {value}"));
        requests.extend(row.filter(is_cut).map(notice));
    }

    fn send(&self, edit: DebuggerEdit, requests: &mut Vec<WindowRequest>) {
        requests.push(WindowRequest::SendTo(self.document, Command::EditDebugger(edit)));
    }
}

impl WindowContent for DebugWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Debug
    }

    fn game(&self) -> Option<DocumentId> {
        Some(self.document)
    }

    fn title(&self) -> String {
        "Debug".into()
    }

    fn draw(&mut self, surface: &mut Surface, mut inside: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        let row = cut_bottom(&mut inside, 1);
        surface.fill(row, scheme.text);
        let rest = surface.write(row, " Watch: ", surface.ink(Part::WindowAccent));
        self.field.draw(surface, rest, Scheme { field: surface.ink(Part::Code), ..scheme }, focus);
        let rows = self.rows();
        let widest = rows.iter().map(|(name, _)| width_of(name)).max().unwrap_or(0);
        let columns = widest.min(inside.width / 2).into();
        let line =
            |(name, value): &(String, String)| format!("{} │ {value}", fitted(name, columns));
        self.list.rows = rows.iter().map(line).collect();
        self.list.draw(surface, inside, scheme);
    }

    fn key(&mut self, key: Key, requests: &mut Vec<WindowRequest>) -> bool {
        let typed = self.field.text().trim().to_owned();
        match key.code {
            Code::Up | Code::Down | Code::PageUp | Code::PageDown if self.list.key(key) => {
                self.show_whole_row(requests)
            }
            // One Backspace too many must not clear the board.
            Code::Backspace => _ = self.field.key(key),
            // While nothing is typed, the keys that edit are free for the bindings.
            _ if self.field.text().is_empty() && key.typed().is_none() => return false,
            Code::Enter | Code::Esc => {
                self.field = TextField::default();
                if key.code == Code::Enter && !typed.is_empty() {
                    self.send(DebuggerEdit::AddWatch(typed), requests);
                }
            }
            _ => return self.field.key(key),
        }
        true
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        if self.list.mouse(mouse).is_some() {
            self.show_whole_row(requests);
        } else if mouse.is_click() {
            self.field.click(mouse.at);
        }
    }

    fn paste(&mut self, text: &str, requests: &mut Vec<WindowRequest>) -> bool {
        if !self.field.insert(&text.trim().replace('\n', " ")) {
            requests.push(WindowRequest::Notice(cut_paste_notice()));
        }
        true
    }

    fn perform(&mut self, action: ScreenAction, requests: &mut Vec<WindowRequest>) -> bool {
        let TraceView { watches, variables, .. } = &*self.view;
        let watched = watches.iter().map(|watch| &watch.expression);
        let chosen = self.list.chosen.unwrap_or(usize::MAX);
        let expression = watched.chain(variables.iter().map(|(name, _)| name)).nth(chosen).cloned();
        match (action, expression) {
            (ScreenAction::Trace(TraceAction::RemoveWatch), Some(it)) if chosen < watches.len() => {
                self.send(DebuggerEdit::RemoveWatch(it), requests)
            }
            (ScreenAction::Trace(TraceAction::StopOnChange), Some(it)) => {
                self.send(DebuggerEdit::ToggleStopOnChange(it), requests)
            }
            _ => {
                requests.push(WindowRequest::Notice("First choose a watch, with the arrows".into()))
            }
        }
        true
    }

    fn takes_text(&self) -> bool {
        true
    }
}

/// Text that is padded or cut to so many columns.
fn fitted(text: &str, columns: usize) -> String {
    let is_cut = usize::from(width_of(text)) > columns;
    let (mut result, mut room) = (String::new(), columns.saturating_sub(is_cut.into()));
    for character in text.chars() {
        let Some(left) = room.checked_sub(width_of_character(character)) else { break };
        room = left;
        result.push(character);
    }
    format!("{result}{}{}", if is_cut { "…" } else { "" }, " ".repeat(room))
}
