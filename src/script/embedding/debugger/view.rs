//! What the debugger shows, and what the user can ask of it, as plain data for any thread.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::script::embedding::steps::TracedSource;

/// The content of the Trace and Debug windows.
#[derive(Clone, Debug, Default)]
pub struct TraceView {
    pub state: TraceState,
    /// It grows each time that a script stops.
    pub stop_count: u64,
    /// Why the script stopped, or how it ended.
    pub message: String,
    /// The script of the selected call, or else the one that was shown last.
    pub source: Option<Arc<TracedSource>>,
    pub breakpoints: BTreeSet<usize>,
    /// The innermost call first. It is empty unless a script is suspended or has failed.
    pub calls: Vec<CallView>,
    pub selected_call: usize,
    /// The name and value of each variable of the selected call.
    pub variables: Vec<(String, String)>,
    pub watches: Vec<WatchView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceState {
    /// No script is being traced.
    #[default]
    Idle,
    Running,
    Suspended,
    /// The script has ended with an error, and is shown as it was at the failing line.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallView {
    /// Such as `ring()` or `top level`.
    pub name: String,
    pub file: String,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchView {
    pub expression: String,
    /// Its value, or why it has none. `None` while there is no stopped script to evaluate it in.
    pub value: Option<Result<String, String>>,
    pub stops_on_change: bool,
}

/// How a suspended script goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    /// To the next line, within any function that this one calls.
    Step,
    /// To the next line of this function.
    Over,
    /// To the next line of its caller.
    Out,
    /// To a breakpoint or to the end.
    Resume,
    Cancel,
}

/// A change to what the debugger shows or stops at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebuggerEdit {
    /// At a line of the script that is shown.
    ToggleBreakpoint(usize),
    ClearBreakpoints,
    /// By its index in [`TraceView::calls`].
    SelectCall(usize),
    AddWatch(String),
    RemoveWatch(String),
    /// Makes scripts stop when an expression changes, or no longer. It is watched if it was not.
    ToggleStopOnChange(String),
}
