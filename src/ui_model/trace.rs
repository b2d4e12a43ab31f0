//! What a menu item or a key asks of the Trace and Debug windows.

use super::WindowKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceAction {
    Resume,
    Out,
    Over,
    Step,
    Cancel,
    ToggleBreakpoint,
    ClearBreakpoints,
    /// Shows the call that made the one that is shown.
    Caller,
    Callee,
    /// Opens the script in an editor, at the chosen line.
    Edit,
    /// Goes to the Debug window, where an expression can be typed.
    AddWatch,
    RemoveWatch,
    StopOnChange,
}

impl TraceAction {
    /// The action whose name in scripts is `trace-` and this.
    pub fn named(name: &str) -> Option<TraceAction> {
        Some(match name {
            "resume" => Self::Resume,
            "out" => Self::Out,
            "over" => Self::Over,
            "step" => Self::Step,
            "cancel" => Self::Cancel,
            "breakpoint" => Self::ToggleBreakpoint,
            "clear-breakpoints" => Self::ClearBreakpoints,
            "caller" => Self::Caller,
            "callee" => Self::Callee,
            "edit" => Self::Edit,
            "add-watch" => Self::AddWatch,
            "remove-watch" => Self::RemoveWatch,
            "stop-on-change" => Self::StopOnChange,
            _ => return None,
        })
    }

    pub fn window_kind(self) -> WindowKind {
        match self {
            Self::RemoveWatch | Self::StopOnChange => WindowKind::Debug,
            _ => WindowKind::Trace,
        }
    }
}
