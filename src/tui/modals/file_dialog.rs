//! FoxPro's GETFILE and PUTFILE, with a preview. Typing filters the list or names a path.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use super::folder::{self, FolderEntry, FolderEntryKind};
use super::{ACCEPT, HelpSubject, Modal, Response, first_line, tab_step};
use crate::app::{Motion, Preview};
use crate::session::FileKind;
use crate::sys::path_to_text;
use crate::tui::board::draw_preview;
use crate::tui::input::Mouse;
use crate::tui::surface::{
    Area, BorderStyle, Surface, cut_bottom, cut_left, cut_right, cut_top, inset,
};
use crate::tui::text::{HotKeyLabel, tail};
use crate::tui::widgets::{Buttons, Focus, ListBox, Pager, Scheme, TextField, cycle};
use crate::ui_model::{Code, FilePurpose, FileRequest, Key, PreviewSource};

/// What Tab goes through. The name and the list act as one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TabStop {
    Name,
    AllFiles,
    Accept,
    Cancel,
}

const TAB_STOPS: [TabStop; 4] =
    [TabStop::Name, TabStop::AllFiles, TabStop::Accept, TabStop::Cancel];

pub struct FileDialog {
    request: FileRequest,
    folder: PathBuf,
    /// The folder that was read last, and what is in it or why it could not be read.
    contents: (PathBuf, Result<Vec<FolderEntry>, String>),
    listed: Vec<FolderEntry>,
    list: ListBox,
    name: TextField,
    /// Whether the user went to a row after the last thing that they typed.
    is_row_meant: bool,
    shows_all: bool,
    all_files_area: Area,
    buttons: Buttons,
    focus: TabStop,
    preview: Preview,
    reply: Sender<PathBuf>,
}

impl FileDialog {
    pub fn new(request: FileRequest, preview: Preview, reply: Sender<PathBuf>) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let start = request
            .start
            .as_ref()
            .map_or(here.clone(), |start| folder::resolve(&here, &path_to_text(start)));
        let (folder, name) = match (start.parent(), start.file_name()) {
            (Some(parent), Some(name)) if !folder::is_folder(&start) => {
                (parent, path_to_text(name))
            }
            _ => (start.as_path(), String::new()),
        };
        let is_saving = request.purpose == FilePurpose::Save;
        let folder = match folder::archive_of(&start) {
            Some(place) => {
                let shown = if folder::choices_in(&start).is_some() { &start } else { &place.file };
                let choices = enters_archives(&request).then(|| folder::choices_in(shown));
                choices.flatten().unwrap_or(place.outer_folder().into())
            }
            None if folder::is_folder(folder) => folder.into(),
            None => here,
        };
        let mut dialog = Self {
            buttons: Buttons::new([if is_saving { "&Save" } else { "&Open" }, "Cancel"]),
            request,
            folder,
            contents: (PathBuf::new(), Ok(Vec::new())),
            listed: Vec::new(),
            list: ListBox::default(),
            name: TextField::suggesting(if is_saving { &name } else { "" }),
            is_row_meant: false,
            shows_all: false,
            all_files_area: Area::ZERO,
            focus: TabStop::Name,
            preview,
            reply,
        };
        dialog.relist("");
        dialog
    }

    fn is_saving(&self) -> bool {
        self.request.purpose == FilePurpose::Save
    }

    fn has_wanted_extension(&self, name: &str) -> bool {
        let ends_with =
            |end: &String| name.to_lowercase().ends_with(&format!(".{}", end.to_lowercase()));
        self.request.extensions.iter().any(ends_with)
    }

    fn is_wanted(&self, entry: &FolderEntry) -> bool {
        let is_hidden = entry.name.starts_with('.') && entry.name != "..";
        let is_of_kind = match self.request.extensions.as_slice() {
            [] => is_game(entry),
            _ => self.has_wanted_extension(&entry.name),
        };
        self.shows_all || !is_hidden && (entry.is_folder() || is_of_kind)
    }

    fn relist(&mut self, typed: &str) {
        let (within, filter) = folder::split(typed);
        let within = folder::resolve(&self.folder, within);
        if self.contents.0 != within {
            self.contents =
                (within.clone(), folder::read(&within).map_err(|error| error.to_string()));
        }
        let filter = filter.to_lowercase();
        let matches = |entry: &&FolderEntry| {
            self.is_wanted(entry) && entry.name.to_lowercase().contains(&filter)
        };
        self.listed = self.contents.1.iter().flatten().filter(matches).cloned().collect();
        let is_best = |entry: &FolderEntry| {
            if filter.is_empty() {
                !entry.is_folder()
            } else {
                entry.name.to_lowercase().starts_with(&filter)
            }
        };
        let chosen = (!self.is_saving()).then(|| self.listed.iter().position(is_best).unwrap_or(0));
        self.list = ListBox::new(self.listed.iter().map(FolderEntry::row).collect(), chosen);
        self.is_row_meant = false;
        self.show_chosen();
    }

    fn chosen(&self) -> Option<&FolderEntry> {
        self.listed.get(self.list.chosen?)
    }

    fn show_chosen(&mut self) {
        let game = self.chosen().filter(|entry| !entry.is_folder() && is_game(entry));
        self.preview.show(game.map(|entry| PreviewSource::File(entry.path.clone())), Motion::Still);
    }

    fn went_to_row(&mut self) {
        self.is_row_meant = true;
        if let Some(entry) = self.chosen().filter(|entry| !entry.is_folder()) {
            self.name = TextField::suggesting(&entry.name);
            self.folder.clone_from(&self.contents.0);
        }
        self.show_chosen();
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = folder;
        if !self.is_saving() || !self.is_row_meant {
            self.name = TextField::default();
        }
        self.relist("");
    }

    fn accept(&mut self) -> Response {
        let typed = self.name.text().trim().to_owned();
        let named = (!typed.is_empty() && !self.is_row_meant)
            .then(|| folder::resolve(&self.folder, &typed));
        let chosen = self.chosen().map(|entry| entry.path.clone());
        let path = match named {
            Some(named) if folder::is_folder(&named) => named,
            Some(named) if self.is_saving() => match self.request.extensions.first() {
                Some(extension) if named.extension().is_none() => named.with_extension(extension),
                _ => named,
            },
            // A whole name is meant as typed, though a longer one holds it.
            Some(named) if self.has_wanted_extension(&typed) => {
                folder::find(&named).unwrap_or(named)
            }
            Some(named) => folder::find(&named).or(chosen).unwrap_or(named),
            None if let Some(chosen) = chosen => chosen,
            None => return Response::Stay,
        };
        if folder::is_folder(&path) {
            self.enter(path);
            return Response::Stay;
        } else if enters_archives(&self.request)
            && let Some(choices) = folder::choices_in(&path)
        {
            self.enter(choices);
            return Response::Stay;
        }
        let _ = self.reply.send(path);
        Response::Close
    }

    fn toggle_all_files(&mut self) {
        self.shows_all = !self.shows_all;
        self.relist("");
    }

    fn edited(&mut self) {
        self.focus = TabStop::Name;
        let typed = self.name.text().to_owned();
        self.relist(&typed);
    }
}

/// Whether the dialog is for a game to open, which an archive may hold.
fn enters_archives(request: &FileRequest) -> bool {
    request.purpose == FilePurpose::Open && request.extensions.is_empty()
}

fn is_game(FolderEntry { path, kind, .. }: &FolderEntry) -> bool {
    *kind == FolderEntryKind::Member
        || FileKind::from_path(path).is_some()
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Modal for FileDialog {
    fn draw(&mut self, surface: &mut Surface) {
        let scheme = Scheme::dialog(surface);
        let area = surface.centered(72, 20);
        let mut inside = scheme.draw_box(surface, area, "");
        surface.write(cut_top(&mut inside, 1), &self.request.prompt, scheme.text);
        self.all_files_area = cut_left(&mut cut_bottom(&mut inside, 1), 13);
        let ink = if self.focus == TabStop::AllFiles { scheme.selected } else { scheme.text };
        let rest =
            surface.write(self.all_files_area, if self.shows_all { "[X] " } else { "[ ] " }, ink);
        surface.label(rest, &HotKeyLabel::new("&All files"), ink, surface.hot(scheme.accent, ink));
        let name = surface.write(cut_bottom(&mut inside, 1), "Name  ", scheme.text);
        self.name.draw(surface, name, scheme, Focus::when(self.focus == TabStop::Name));

        let columns = if inside.width < 50 { inside.width.saturating_sub(12) } else { 28 };
        let list = surface.frame(cut_left(&mut inside, columns), BorderStyle::SINGLE, scheme.text);
        self.list.draw(surface, list, scheme);
        cut_left(&mut inside, 1);
        let place = cut_bottom(&mut inside, 1);
        surface.write(place, &tail(&folder::display(&self.contents.0), place.width), scheme.text);
        let rows = inside.height.saturating_sub(4).max(inside.height.min(3));
        let mut upper = cut_top(&mut inside, rows);
        let buttons = inset(cut_right(&mut upper, 12), 0, rows.saturating_sub(2) / 2);
        self.buttons.draw(
            surface,
            buttons,
            scheme,
            [TabStop::Accept, TabStop::Cancel].iter().position(|&stop| stop == self.focus),
        );
        let window = surface.frame(upper, BorderStyle::SINGLE, scheme.text);
        let caption = draw_preview(surface, window, &self.preview);
        Pager::new(self.contents.1.as_ref().err().unwrap_or(&caption))
            .draw(surface, inside, scheme);
    }

    fn key(&mut self, key: Key) -> Response {
        let before = self.name.text().to_owned();
        match (key.code, self.focus) {
            (Code::Enter | Code::Char(' '), TabStop::Cancel) => return Response::Close,
            (Code::Enter, _) | (Code::Char(' '), TabStop::Accept) => return self.accept(),
            _ if key == ACCEPT => return self.accept(),
            (Code::Char(' '), TabStop::AllFiles) => self.toggle_all_files(),
            (Code::Char('a'), _) if key.alt => self.toggle_all_files(),
            (Code::Char(letter), _) if key.alt && self.buttons.with_key(letter).is_some() => {
                return self.accept();
            }
            _ if let Some(step) = tab_step(key) => {
                self.focus = TAB_STOPS[cycle(self.focus as usize, step, TAB_STOPS.len())]
            }
            (Code::Up | Code::Down | Code::PageUp | Code::PageDown, _) => {
                self.list.key(key);
                self.went_to_row();
            }
            _ if !self.name.key(key) => return Response::Unhandled,
            _ if self.name.text() != before || key.typed().is_some() => self.edited(),
            _ => {}
        }
        Response::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        let before = self.list.chosen;
        let clicked = self.list.mouse(mouse);
        // A second click on a row opens it, as a double click would.
        if clicked.is_some() && clicked == before && self.is_row_meant {
            return self.accept();
        }
        if clicked.is_some() || self.list.chosen != before {
            self.went_to_row();
        }
        match self.buttons.at(mouse.at) {
            _ if !mouse.is_click() => {}
            Some(0) => return self.accept(),
            Some(_) => return Response::Close,
            None if self.all_files_area.contains(mouse.at) => self.toggle_all_files(),
            None if self.name.click(mouse.at) => self.focus = TabStop::Name,
            None => {}
        }
        Response::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        let is_whole = self.name.insert(first_line(text));
        self.edited();
        is_whole
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        Some(HelpSubject::Context("files".into()))
    }
}
