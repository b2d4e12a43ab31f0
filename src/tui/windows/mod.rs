//! The windows that share the screen with the board.

mod command;
mod history;
mod legend;
mod panel;
mod plot;

pub use command::{CommandKey, CommandWindow};
pub use history::CommandHistory;
pub use legend::Legend;
pub use panel::PanelWindow;
pub use plot::draw_plot;
