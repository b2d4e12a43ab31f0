//! What the windows of the desktop show.

mod board;
mod chart;
mod command;
mod debug;
mod editor;
mod help;
mod history;
mod legend;
mod listing;
mod panel;
mod plot;
mod trace;
mod why;

pub use board::BoardWindow;
pub use chart::ChartWindow;
pub use command::CommandWindow;
pub use debug::DebugWindow;
pub use editor::EditorWindow;
pub use help::HelpWindow;
pub use history::CommandHistory;
pub use panel::PanelWindow;
pub use plot::PlotWindow;
pub use trace::TraceWindow;
pub use why::WhyWindow;
