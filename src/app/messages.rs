//! What the screen thread and the worker say to each other.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::explanation::CellExplanation;
use super::forecast::Forecast;
use super::overview::Overview;
use super::preview::DialogPreview;
use crate::chart::Chart;
use crate::pattern::{Board, Count, Picture, Point};
use crate::rule::Rule;
use crate::script::{DebuggerEdit, Resumption, TraceView};
use crate::session::ViewId;
use crate::sys::{Interrupt, Progress};
use crate::ui_model::{
    Answers, Catalog, CommandId, Dialog, FileRequest, Interface, Page, Panel, PanelEvent, PlotLine,
    Problem, ScreenAction, VocabularyEntry,
};
use crate::workspace::autosave::slots::Slot;
use crate::workspace::{DocumentId, Launch};

/// The number of a worker's start, which counts as its first command.
pub const STARTING: u64 = 1;

/// Which game a worker begins with.
pub enum Opening {
    /// What the command line asks for, or else the last session.
    First(Launch),
    /// What a script asks for. The code runs once the game is open.
    Another { launch: Launch, code: Option<String> },
    /// A game that was open beside the last session.
    Resumed(Slot),
}

/// From the screen to the worker of one document.
#[derive(Clone, Debug)]
pub enum Command {
    /// Runs the closure of a menu item or a key.
    Invoke(CommandId),
    /// Runs what was typed in the Command window.
    Evaluate(String),
    /// Asks for the names that start with this.
    Complete(String),
    /// An editor is saving this file, so an error in it needs no dialog.
    NoteSave(PathBuf),
    /// Asks for every function, with its signature and summary.
    ListVocabulary,
    /// A file is being saved to be run. Noticing the change first would report its error twice.
    ExpectRun,
    /// Runs a script, makes a rule file's rule the game's, or loads a pattern.
    RunFile(PathBuf),
    /// The same in the Trace window.
    TraceFile(PathBuf),
    /// A click that a stamp or a script's hook takes, in place of drawing.
    Click(Point),
    /// More of a stroke of the mouse, which goes on until any other command.
    Draw {
        points: Vec<Point>,
        state: u8,
    },
    EndStroke,
    Paste(String),
    Panel(PanelEvent),
    /// The user wants to close the game's only window.
    AskToClose,
    /// Lets a suspended script go on.
    Resume(Resumption),
    EditDebugger(DebuggerEdit),
    /// Steps through the game's rule for a cell.
    TraceRule(Point),
    /// The view has moved.
    Redraw,
    /// A menu is opening, so its ticks must be up to date.
    RefreshInterface,
    /// Follows the raising of the interrupt, and lowers it.
    Cancel,
}

/// From the worker to the screen.
pub enum Update {
    Snapshot(Box<Snapshot>),
    Interface(Arc<Interface>),
    /// The worker has finished with this many commands, and waits for more.
    Finished(u64),
    /// The progress of work during which no snapshot can be made, or `None` when it is over.
    Progress(Option<Progress>),
    /// A passing message.
    Notice(String),
    /// Something for the Command window.
    Output(Voice, String),
    Completions(Vec<String>),
    Vocabulary(Arc<[VocabularyEntry]>),
    /// Opens a file in an editor, or raises the one that has it. Lines count from 1.
    OpenEditor {
        path: PathBuf,
        line: Option<usize>,
    },
    /// An error in the file with this real path, for its editor to mark.
    FileProblem(PathBuf, Problem),
    Panel(Option<Panel>),
    Chart(Chart),
    /// The title of a page of help.
    OpenHelp(String),
    /// What Trace and Debug show, with the interrupt that stops the script.
    Trace(Arc<TraceView>, Interrupt),
    /// The suspended script runs on, perhaps for long.
    TraceResumed,
    /// Trace and Debug have nothing more to show.
    CloseTrace,
    /// What the Why window shows.
    Explanation(Option<CellExplanation>),
    Clipboard(String),
    Perform(ScreenAction),
    /// The worker waits for the answer. Dropping the sender cancels.
    Ask(UserPrompt),
    /// A preview has a new frame, or an editor's file has news.
    Repaint,
    /// A snapshot that must not be skipped. The sender is dropped once it is on the terminal.
    Frame(Box<Snapshot>, Sender<()>),
    /// Asks for another document, under an id that has been reserved for it.
    OpenGame(DocumentId, Box<Opening>),
    /// Asks for a window for a new view of this game.
    OpenView(ViewId),
    /// Asks to close every view of this game but the one that had the focus last.
    CloseOtherViews,
    /// Asks for this document to be closed.
    CloseGame,
    /// Why a document that has been closed could not be opened or kept.
    Failed(String),
    /// The worker has stopped.
    Ended,
}

pub enum UserPrompt {
    Dialog(Dialog, Sender<Answers>),
    DialogWithPreview(Dialog, DialogPreview, Sender<Answers>),
    File(FileRequest, Sender<PathBuf>),
    Browse(Catalog, Sender<(usize, usize)>),
    Read(Page, Sender<()>),
    Edit(PathBuf, Sender<Result<(), String>>),
}

/// Who is speaking in the Command window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// A command, typed or echoed.
    Command,
    /// What a script printed.
    Print,
    /// What a command came to.
    Value,
    Error,
}

/// The game as the screen shows it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub picture: Picture,
    /// The view that `picture` and `forecast` were made for, and the pictures of the others.
    pub view: ViewId,
    pub other_pictures: Vec<(ViewId, Picture)>,
    /// For each view, the generations since each cell was born or died, if the theme shows that.
    pub ages: Vec<(ViewId, Picture)>,
    pub board: Board,
    pub rule: Rule,
    pub generation: Count,
    pub population: Count,
    /// It comes with the generation, so that `Paused` never stands beside an earlier one.
    pub is_running: bool,
    /// What the game has settled into, in words; or, if it has hooks, how many.
    pub end_state: Option<String>,
    pub progress: Option<Progress>,
    /// That of the search that runs beside the game.
    pub job_progress: Option<Progress>,
    pub forecast: Option<Forecast>,
    pub overview: Option<Overview>,
    /// The lines of the plot, while it is open.
    pub plot: Vec<PlotLine>,
    /// How many cells are in each state, while the legend is shown. See `Position::state_counts`.
    pub state_counts: Vec<Option<Count>>,
}

impl Snapshot {
    pub fn ages_for(&self, view: ViewId) -> Option<&Picture> {
        self.ages.iter().find(|(own, _)| *own == view).map(|(_, ages)| ages)
    }

    /// A view that is newer than the snapshot gets the picture of the one that it was copied from.
    pub fn picture_for(&self, view: ViewId) -> &Picture {
        let other = self.other_pictures.iter().find(|(other, _)| *other == view);
        other.map_or(&self.picture, |(_, picture)| picture)
    }
}

/// Sends one document's updates to the screen, from any thread.
pub type Outlet = Arc<dyn Fn(Update) + Send + Sync>;
