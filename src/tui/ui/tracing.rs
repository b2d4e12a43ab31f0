//! Opens and fills each document's Trace and Debug windows, as its debugger reports, and fills
//! the Why window.

use std::sync::Arc;

use super::Ui;
use crate::app::CellExplanation;
use crate::script::{TraceState, TraceView};
use crate::sys::Interrupt;
use crate::tui::desktop::{Visibility, WindowId};
use crate::tui::windows::{DebugWindow, TraceWindow, WhyWindow};
use crate::workspace::DocumentId;

impl Ui {
    /// A script that has stopped opens the windows. Trace takes the focus, except between steps,
    /// and gives it back when the script ends.
    pub(super) fn show_trace(
        &mut self,
        document: DocumentId,
        view: Arc<TraceView>,
        interrupt: Interrupt,
    ) {
        let before = self.trace_of(document).map(|(id, it)| (id, it.state(), it.view.stop_count));
        let is_stopped = matches!(view.state, TraceState::Suspended | TraceState::Failed);
        let is_new_stop = is_stopped && before.is_none_or(|(.., count)| count != view.stop_count);
        match before {
            Some((id, TraceState::Running | TraceState::Suspended, _))
                if view.state == TraceState::Idle =>
            {
                // Either of the two may be behind the other.
                let debug = self.debug_of(document).map(|(id, _)| id);
                [debug, Some(id), debug]
                    .into_iter()
                    .flatten()
                    .for_each(|it| self.desktop.leave(it));
            }
            _ if !is_new_stop => {}
            Some((_, TraceState::Suspended, _)) if view.state == TraceState::Suspended => {}
            Some((id, ..)) => self.desktop.raise(id),
            None => {
                self.desktop.open(Box::new(TraceWindow::new(document, interrupt)));
                self.open_debug(document);
            }
        }
        if let Some((_, trace)) = self.trace_of(document) {
            trace.show(view.clone());
        }
        if let Some((_, debug)) = self.debug_of(document) {
            debug.show(view);
        }
    }

    pub(super) fn show_trace_resumed(&mut self, document: DocumentId) {
        if let Some((_, trace)) = self.trace_of(document) {
            trace.is_resumed = true;
        }
    }

    pub(super) fn close_trace(&mut self, document: DocumentId) {
        if let Some((id, _)) = self.trace_of(document) {
            self.close_debug_of(id);
            self.desktop.close(id);
        }
    }

    /// Closes the active game's Trace window if its script has ended, and says whether it did.
    pub(super) fn close_ended_trace(&mut self) -> bool {
        let document = self.link.active();
        let has_ended =
            self.trace_of(document).is_some_and(|(_, it)| it.state() == TraceState::Idle);
        if has_ended {
            self.close_trace(document);
        }
        has_ended
    }

    pub(super) fn show_explanation(&mut self, explanation: Option<CellExplanation>) {
        self.sync_switched_windows();
        if let Some(window) = self.desktop.front_mut::<WhyWindow>() {
            window.show(explanation);
        }
    }

    /// Goes to the Debug window of the Trace window that had the focus last, and opens it if need be.
    pub(super) fn go_to_debug(&mut self) {
        let Some(trace) = self.desktop.front::<TraceWindow>() else { return };
        let (document, view) = (trace.document, trace.view.clone());
        self.open_debug(document);
        if let Some((id, debug)) = self.debug_of(document) {
            debug.show(view);
            self.desktop.raise(id);
        }
    }

    /// Closes the Debug window that goes with a window, if that is a Trace window.
    pub(super) fn close_debug_of(&mut self, window: WindowId) {
        let document = self.desktop.content::<TraceWindow>(window).map(|trace| trace.document);
        if let Some((id, _)) = document.and_then(|document| self.debug_of(document)) {
            self.desktop.close(id);
        }
    }

    fn open_debug(&mut self, document: DocumentId) {
        if self.debug_of(document).is_none() {
            self.desktop.open_behind(Box::new(DebugWindow::new(document)), Visibility::Open);
        }
    }

    fn trace_of(&mut self, document: DocumentId) -> Option<(WindowId, &mut TraceWindow)> {
        self.desktop.contents::<TraceWindow>().find(|(_, trace)| trace.document == document)
    }

    fn debug_of(&mut self, document: DocumentId) -> Option<(WindowId, &mut DebugWindow)> {
        self.desktop.contents::<DebugWindow>().find(|(_, debug)| debug.document == document)
    }
}
