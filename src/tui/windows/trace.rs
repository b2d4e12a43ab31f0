//! The Trace window: a script with its present line marked, its call stack, and the buttons that
//! step through it.

use std::path::Path;
use std::sync::Arc;

use super::listing::SourceListing;
use crate::app::Command;
use crate::script::{DebuggerEdit, Resumption, TraceState, TraceView};
use crate::sys::Interrupt;
use crate::theme::Part;
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface, cut_bottom, cut_top, inset};
use crate::tui::text::{width_of, wrap};
use crate::tui::widgets::{Buttons, Focus, Scheme};
use crate::ui_model::{Code, Key, ScreenAction, TraceAction, WindowKind};
use crate::workspace::DocumentId;

const BUTTONS: [(&str, TraceAction); 4] = [
    ("Resume", TraceAction::Resume),
    ("Out", TraceAction::Out),
    ("Over", TraceAction::Over),
    ("Step", TraceAction::Step),
];
/// A script that has ended can go no further.
const ENDED_BUTTONS: [(&str, TraceAction); 2] =
    [("Edit", TraceAction::Edit), ("Close", TraceAction::Cancel)];
const CALL_SEPARATOR: &str = " » ";
const MAX_MESSAGE_ROWS: u16 = 2;

pub struct TraceWindow {
    pub document: DocumentId,
    pub view: Arc<TraceView>,
    /// Whether the script has been told to resume since `view` was made.
    pub is_resumed: bool,
    /// Stops the document's script even while that takes no commands.
    interrupt: Interrupt,
    listing: SourceListing,
    buttons: Buttons,
    /// Where each call of the stack was drawn, with its index.
    call_areas: Vec<(Area, usize)>,
}

impl TraceWindow {
    pub fn new(document: DocumentId, interrupt: Interrupt) -> Self {
        let (view, listing, buttons, call_areas) = Default::default();
        Self { document, view, is_resumed: false, interrupt, listing, buttons, call_areas }
    }

    pub fn show(&mut self, view: Arc<TraceView>) {
        let place = |view: &TraceView| (view.stop_count, view.selected_call, view.calls.len());
        let has_moved = place(&view) != place(&self.view);
        (self.view, self.is_resumed) = (view, false);
        self.listing.set_source(self.view.source.clone());
        if let Some(line) = self.present_line().filter(|_| has_moved) {
            self.listing.go_to(line);
        }
    }

    pub fn state(&self) -> TraceState {
        if self.is_resumed { TraceState::Running } else { self.view.state }
    }

    fn is_under_way(&self) -> bool {
        matches!(self.state(), TraceState::Running | TraceState::Suspended)
    }

    fn present_line(&self) -> Option<usize> {
        let call = self.view.calls.get(self.view.selected_call);
        call.filter(|_| !self.is_resumed).map(|call| call.line)
    }

    fn buttons(&self) -> &'static [(&'static str, TraceAction)] {
        if self.is_under_way() { &BUTTONS } else { &ENDED_BUTTONS }
    }

    fn act(&mut self, action: TraceAction, requests: &mut Vec<WindowRequest>) {
        let (edit, selected) = (Command::EditDebugger, self.view.selected_call);
        let command = match action {
            TraceAction::Cancel if !self.is_under_way() => {
                self.may_close(requests);
                return requests.push(WindowRequest::Close);
            }
            TraceAction::Cancel => {
                self.interrupt.raise();
                Command::Cancel
            }
            TraceAction::Resume => Command::Resume(Resumption::Resume),
            TraceAction::Out => Command::Resume(Resumption::Out),
            TraceAction::Over => Command::Resume(Resumption::Over),
            TraceAction::Step => Command::Resume(Resumption::Step),
            TraceAction::ToggleBreakpoint => {
                edit(DebuggerEdit::ToggleBreakpoint(self.listing.cursor()))
            }
            TraceAction::ClearBreakpoints => edit(DebuggerEdit::ClearBreakpoints),
            TraceAction::Caller => edit(DebuggerEdit::SelectCall(selected + 1)),
            TraceAction::Callee => edit(DebuggerEdit::SelectCall(selected.saturating_sub(1))),
            TraceAction::Edit => return requests.push(self.editor_request()),
            TraceAction::AddWatch | TraceAction::RemoveWatch | TraceAction::StopOnChange => return,
        };
        requests.push(match command {
            Command::Resume(_) if !self.is_under_way() => {
                WindowRequest::Notice("The script has ended, so it cannot go on".into())
            }
            command => WindowRequest::SendTo(self.document, command),
        });
    }

    fn editor_request(&self) -> WindowRequest {
        match self.view.source.as_ref().and_then(|source| source.path.clone()) {
            Some(path) => WindowRequest::OpenEditor { path, line: self.listing.cursor() },
            None => WindowRequest::Notice("This script is not in a file of yours".into()),
        }
    }

    /// Draws the calls from the outermost, or as many as fit up to the one that is shown.
    fn draw_calls(&mut self, surface: &mut Surface, mut row: Area, scheme: Scheme) {
        let (calls, selected) = (&self.view.calls, self.view.selected_call);
        let label = |index: usize| {
            let is_elsewhere = calls[index].file != calls[selected].file;
            let file = if is_elsewhere { file_name(&calls[index].file) } else { "" };
            format!("{} {file}:{}", calls[index].name, calls[index].line).replace(" :", ":")
        };
        let mut width = 1;
        let fits = |&index: &usize| {
            width += usize::from(width_of(&label(index)) + width_of(CALL_SEPARATOR));
            width <= row.width.into()
        };
        let outermost = (selected..calls.len()).take_while(fits).last().unwrap_or(selected);
        if outermost + 1 < calls.len() {
            row = surface.write(row, "…", scheme.text);
            row = surface.write(row, CALL_SEPARATOR, scheme.text);
        }
        for index in (0..=outermost).rev().take(row.width.into()) {
            let ink = if index == selected { scheme.selected } else { scheme.text };
            let rest = surface.write(row, &label(index), ink);
            self.call_areas.push((Area { width: row.width - rest.width, ..row }, index));
            row = surface.write(rest, if index > 0 { CALL_SEPARATOR } else { "" }, scheme.text);
        }
    }
}

impl WindowContent for TraceWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Trace
    }

    fn game(&self) -> Option<DocumentId> {
        Some(self.document)
    }

    fn title(&self) -> String {
        let name = self.view.source.as_ref().map_or("", |source| file_name(&source.name));
        format!("Trace {name}")
    }

    fn draw(&mut self, surface: &mut Surface, mut inside: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        surface.fill(inside, scheme.text);
        self.buttons = Buttons::new(self.buttons().iter().map(|(label, _)| label));
        self.buttons.lacks_default = true;
        let rows = self.buttons.height(inside.width).min(inside.height / 3);
        self.buttons.draw(surface, cut_bottom(&mut inside, rows), scheme, None);

        let has_failed = self.state() == TraceState::Failed;
        let message =
            if self.state() == TraceState::Running { "Running" } else { &self.view.message };
        let lines = wrap(message, inside.width.saturating_sub(2));
        let rows = lines.iter().filter(|line| !line.is_empty()).count() as u16;
        let mut area = cut_bottom(&mut inside, rows.min(MAX_MESSAGE_ROWS));
        let ink = surface.ink(if has_failed { Part::CodeProblem } else { Part::WindowAccent });
        surface.fill(area, ink);
        for line in &lines {
            surface.write(inset(cut_top(&mut area, 1), 1, 0), line, ink);
        }

        self.call_areas.clear();
        if self.view.calls.len() > 1 && !self.is_resumed && inside.height > 2 {
            self.draw_calls(surface, inset(cut_top(&mut inside, 1), 1, 0), scheme);
        }
        let part = if has_failed { Part::CodeProblem } else { Part::CodeSelected };
        let present = self.present_line().map(|line| (line, part));
        self.listing.draw(surface, inside, present, &self.view.breakpoints, focus);
    }

    fn key(&mut self, key: Key, _: &mut Vec<WindowRequest>) -> bool {
        // Somebody who takes this for an editor must not clear the board.
        self.listing.key(key) || matches!(key.code, Code::Backspace | Code::Delete)
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        let call = self.call_areas.iter().find(|(area, _)| area.contains(mouse.at));
        if self.listing.mouse(mouse) {
            self.act(TraceAction::ToggleBreakpoint, requests);
        } else if !mouse.is_click() {
        } else if let Some(&(_, index)) = call {
            let command = Command::EditDebugger(DebuggerEdit::SelectCall(index));
            requests.push(WindowRequest::SendTo(self.document, command));
        } else if let Some(button) = self.buttons.at(mouse.at).and_then(|at| self.buttons().get(at))
        {
            self.act(button.1, requests);
        }
    }

    fn perform(&mut self, action: ScreenAction, requests: &mut Vec<WindowRequest>) -> bool {
        let ScreenAction::Trace(action) = action else { return false };
        self.act(action, requests);
        true
    }

    /// The script does not outlast its window.
    fn may_close(&mut self, requests: &mut Vec<WindowRequest>) -> bool {
        if self.is_under_way() {
            self.act(TraceAction::Cancel, requests);
        } else if self.state() == TraceState::Failed {
            let command = Command::Resume(Resumption::Cancel);
            requests.push(WindowRequest::SendTo(self.document, command));
        }
        true
    }

    fn has_global_keys(&self) -> bool {
        self.is_under_way()
    }
}

pub(super) fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}
