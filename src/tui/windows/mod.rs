//! What the windows of the desktop show.

mod board;
mod command;
mod editor;
mod help;
mod history;
mod legend;
mod panel;
mod plot;

pub use board::BoardWindow;
pub use command::CommandWindow;
pub use editor::EditorWindow;
pub use help::HelpWindow;
pub use history::CommandHistory;
pub use panel::PanelWindow;
pub use plot::PlotWindow;
