//! What scripts can ask of a front end that has a screen.

use std::path::{Path, PathBuf};

use super::embedding::debugger::view::Resumption;
use crate::chart::Chart;
use crate::session::ViewId;
use crate::ui_model::{
    Answers, Catalog, Dialog, Field, Page, Panel, PlotSample, PreviewSource, ScreenAction,
};
use crate::workspace::{DocumentId, Launch};

pub trait Screen {
    fn perform(&self, action: ScreenAction);

    /// Puts text on the system clipboard.
    fn copy(&self, text: &str);

    /// Opens the Help window at the page with this title.
    fn open_help(&self, title: &str);

    /// Waits while the user reads a page.
    fn show_text(&self, page: Page);

    /// Waits for the user to choose an entry and a button. `None` if that was cancelled.
    fn browse(&self, catalog: Catalog) -> Option<(usize, usize)>;

    /// Waits for the user to fill in a dialog, and shows beside it what `preview` makes of its
    /// fields. `None` if it was cancelled.
    fn dialog_with_preview(
        &self,
        dialog: Dialog,
        preview: &dyn Fn(Vec<Field>) -> PreviewSource,
    ) -> Option<Answers>;

    /// Shows a panel beside the board, in place of any other.
    fn set_panel(&self, panel: Option<Panel>);

    /// Shows a chart in a window, in place of any with the same title.
    fn show_chart(&self, chart: Chart);

    /// Waits while the user's editor has the terminal.
    fn edit(&self, path: &Path) -> Result<(), String>;

    /// Opens a file in an editor window, at a line that counts from 1.
    fn open_editor(&self, path: PathBuf, line: Option<usize>);

    /// Lets the user play until `is_done`, or until they interrupt.
    fn play_until(&self, is_done: &mut dyn FnMut() -> bool);

    /// Opens another game under a reserved id, and runs `code` in it. This does not wait.
    fn open_game(&self, id: DocumentId, launch: Launch, code: Option<String>);

    /// Opens a window for a view that has just been added to this game.
    fn open_view(&self, view: ViewId);

    /// Closes every view of this game but the one that had the focus last.
    fn close_other_views(&self);

    /// Closes this game, and interrupts the script.
    fn close_game(&self);

    /// Shows a suspended script, and lets the user work until they say how it is to go on.
    fn wait_in_trace(&self) -> Resumption;

    /// Loads the scripts again once the present one has ended.
    fn reload_soon(&self);

    /// The generations and populations that the plot shows.
    fn population_samples(&self) -> Vec<PlotSample>;
}
