//! A throwaway game on a thread of its own, for a dialog to show.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::{Resources, Slice};
use crate::game::{Game, Settings};
use crate::graphics::CharacterSize;
use crate::pattern::{Board, Count, Picture, Position, Reader};
use crate::rule::{CellGrid, Rule, RuleResolver};
use crate::script::installed_rules;
use crate::session::{self, CellPixels, View, Zoom};
use crate::sys::{Folders, STACK_BYTES, Task, lock};
use crate::ui_model::{Field, PreviewSource};

const FRAME: Duration = Duration::from_millis(110);
/// Then it starts again, so that a gun's stream does not shrink the gun to nothing.
const MAX_GENERATIONS: u32 = 300;
const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_MEMORY: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    Running,
}

#[derive(Clone, Default)]
pub struct Frame {
    pub sight: Option<PreviewImage>,
    /// The name, if there is one, and then a line of facts; or why there is nothing to see.
    pub caption: String,
}

#[derive(Clone)]
pub struct PreviewImage {
    pub view: View,
    pub picture: Picture,
    pub board: Board,
    pub rule: Rule,
}

/// Columns and rows, and the size of a character if the preview is to be in real pixels.
type PreviewSize = (u16, u16, Option<CharacterSize>);

enum Request {
    Show(Option<PreviewSource>, Motion),
    Resize(PreviewSize),
}

/// The thread ends when this is dropped.
pub struct Preview {
    requests: Sender<Request>,
    frame: Arc<Mutex<Frame>>,
    size: Mutex<PreviewSize>,
}

/// The preview of a script's dialog. The worker hears each change to the fields, and shows what
/// the script makes of them.
pub struct DialogPreview {
    pub preview: Arc<Preview>,
    pub changes: Sender<Vec<Field>>,
}

impl Preview {
    /// `repaint` is called whenever there is a new frame.
    pub(super) fn start(
        folders: Folders,
        allowed: Resources,
        repaint: impl Fn() + Send + 'static,
    ) -> Self {
        let resources = Resources { threads: 1, memory: allowed.memory.min(MAX_MEMORY) };
        let (requests, inbox) = channel();
        let frame = Arc::<Mutex<Frame>>::default();
        let shown = Arc::clone(&frame);
        let show = move |frame: Frame| {
            *lock(&shown) = frame;
            repaint();
        };
        // Without a thread, the dialog does without its preview.
        let _ = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || attend(&inbox, &folders, resources, show));
        Self { requests, frame, size: Mutex::default() }
    }

    pub fn show(&self, preview_source: Option<PreviewSource>, motion: Motion) {
        let _ = self.requests.send(Request::Show(preview_source, motion));
    }

    /// The latest frame, or an empty one until there is one of this size.
    pub fn frame(&self, columns: u16, rows: u16, character: Option<CharacterSize>) -> Frame {
        let size = (columns, rows, character);
        if std::mem::replace(&mut *lock(&self.size), size) != size {
            let _ = self.requests.send(Request::Resize(size));
        }
        let frame = lock(&self.frame).clone();
        let fits = |PreviewImage { view, .. }: &PreviewImage| {
            (view.columns, view.rows, view.cell_pixels.map(|cells| cells.character)) == size
        };
        if frame.sight.as_ref().is_none_or(fits) { frame } else { Frame::default() }
    }
}

fn attend(
    inbox: &Receiver<Request>,
    folders: &Folders,
    resources: Resources,
    show: impl Fn(Frame),
) {
    let (mut view, mut motion) = (View::default(), Motion::Still);
    let (mut character, mut grid) = (None, CellGrid::Square);
    let mut game: Result<Game, String> = Err(String::new());
    let rules = installed_rules(folders, resources.memory);
    loop {
        let patience =
            if motion == Motion::Running && game.is_ok() { FRAME } else { Duration::MAX };
        let first = match inbox.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        // Of the specimens that the user has scrolled past, only the last is read.
        let mut wanted = None;
        for request in first.into_iter().chain(inbox.try_iter()) {
            match request {
                Request::Show(preview_source, how) => {
                    (wanted, motion) = (Some(preview_source), how)
                }
                Request::Resize((columns, rows, size)) => {
                    character = size;
                    view = View { columns, rows, is_whole: true, ..view }
                }
            }
        }
        if let Some(preview_source) = wanted {
            game = preview_source
                .ok_or_else(String::new)
                .and_then(|preview_source| open(preview_source, &*rules, folders, resources));
            view.is_whole = true;
            grid = game.as_ref().map_or(grid, |game| game.rule().grid());
        }
        view = view.drawn_in(character.map(|size| CellPixels::new(size, grid)));
        show(match &mut game {
            Ok(game) => next_frame(game, &mut view, motion),
            Err(cause) => Frame { sight: None, caption: cause.clone() },
        });
    }
}

fn open(
    preview_source: PreviewSource,
    rules: &dyn RuleResolver,
    folders: &Folders,
    resources: Resources,
) -> Result<Game, String> {
    let position: Position = match preview_source {
        PreviewSource::Position(position) => *position,
        PreviewSource::Message(text) => return Err(text),
        PreviewSource::File(path)
            if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > MAX_FILE_BYTES) =>
        {
            return Err("Too large to preview".into());
        }
        PreviewSource::File(path) => {
            let opened = session::open(&path, &Reader::new(rules), folders);
            let short = |error: String| {
                error.replace(
                    &*path.to_string_lossy(),
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                )
            };
            opened.map_err(|error| short(error.to_string()))?.session.present
        }
    };
    Game::new(position, Settings { history: 0, ..Settings::using(resources) })
        .map_err(|error| error.to_string())
}

fn next_frame(game: &mut Game, view: &mut View, motion: Motion) -> Frame {
    let task = Task::default();
    if !view.is_whole && motion == Motion::Running {
        let is_over = *game.generation() >= game.first_generation() + MAX_GENERATIONS
            || game.population() == Count::ZERO;
        // A preview that cannot go on just stands still.
        let _ = match is_over {
            true => game.go_to(&game.first_generation().clone(), &task),
            false => game.advance(&Count::from(1u8), &Slice::new(FRAME, &task)).map(drop),
        };
        view.is_whole = is_over;
    }
    match game.bounds() {
        Some(bounds) if std::mem::take(&mut view.is_whole) => view.fit(&bounds, Zoom::WIDE),
        Some(bounds) => view.follow(&bounds),
        None => {}
    }
    // Nobody clicks on a preview, so it can do without the one zoom whose cells are not square.
    if view.zoom == Zoom::NARROW && view.cell_pixels.is_none() {
        view.zoom = Zoom::HALF;
    }
    let generation =
        (*game.generation() > Count::ZERO).then(|| format!(", Gen {}", game.generation()));
    let assumptions = format!(
        "{} {}, {}{}",
        game.population(),
        if game.population() == Count::from(1u8) { "cell" } else { "cells" },
        game.rule().clone(),
        generation.unwrap_or_default()
    );
    let caption =
        game.notes().name.iter().cloned().chain([assumptions]).collect::<Vec<_>>().join("\n");
    Frame {
        sight: Some(PreviewImage {
            view: *view,
            picture: game.draw(view.viewport()),
            board: game.board(),
            rule: game.rule().clone(),
        }),
        caption,
    }
}
