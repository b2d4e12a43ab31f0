//! The Command window: a Rhai prompt below the record of what has been done.

use std::collections::VecDeque;

use super::CommandHistory;
use crate::app::{Command, Voice};
use crate::script::{self};
use crate::theme::Part;
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::{Gesture, Mouse};
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, Surface, cut_bottom};
use crate::tui::text::wrap;
use crate::tui::widgets::{Focus, Scheme, TextField, cut_paste_notice};
use crate::ui_model::{Code, Key, WindowKind};

const MAX_LINES: usize = 2000;
/// A longer line is cut short, so that printing a huge value does not slow every frame.
const MAX_CHARACTERS: usize = 4000;

pub struct CommandWindow {
    lines: VecDeque<(Voice, String)>,
    /// How many rows the record is scrolled back.
    scroll: usize,
    field: TextField,
    history: CommandHistory,
}

impl CommandWindow {
    pub fn new(history: CommandHistory) -> Self {
        Self { lines: VecDeque::new(), scroll: 0, field: TextField::holding(""), history }
    }

    pub fn append(&mut self, voice: Voice, text: &str) {
        for line in text.trim_end_matches('\n').split('\n') {
            let cut = line
                .char_indices()
                .nth(MAX_CHARACTERS)
                .map(|(end, _)| format!("{}…", &line[..end]));
            self.lines.push_back((voice, cut.unwrap_or_else(|| line.into())));
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
        self.scroll = 0;
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// The name that ends at the caret.
    fn word(&self) -> &str {
        let before = self.field.before_caret();
        &before[before
            .trim_end_matches(|character: char| character.is_alphanumeric() || character == '_')
            .len()..]
    }

    /// Types as much as all the names share, and lists them if that leaves a choice.
    pub fn complete(&mut self, names: &[String]) {
        let word = self.word().to_owned();
        let rests: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix(&word)).collect();
        let Some(first) = rests.first() else { return };
        let prefixes = (1..=first.len()).filter_map(|length| first.get(..length));
        match prefixes.take_while(|prefix| rests.iter().all(|rest| rest.starts_with(prefix))).last()
        {
            Some(shared) => drop(self.field.insert(shared)),
            None if rests.len() == 1 => {}
            None => self.append(Voice::Value, &names.join("  ")),
        }
    }

    /// Returns the command, if the line is finished.
    fn enter(&mut self, key: Key) -> Option<Command> {
        let source = self.field.text().to_owned();
        // Two blank lines run it anyway, so that a stray bracket is no trap.
        if key.alt || script::is_incomplete(&source) && !source.ends_with("\n\n") {
            self.field.insert("\n");
            return None;
        }
        self.field = TextField::holding("");
        let source = source.trim();
        if source.is_empty() {
            return None;
        }
        self.history.add(source);
        self.append(Voice::Command, source);
        Some(Command::Evaluate(source.into()))
    }

    fn scroll_by(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }
}

impl WindowContent for CommandWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Command
    }

    fn title(&self) -> String {
        "Command".into()
    }

    fn key(&mut self, key: Key, requests: &mut Vec<WindowRequest>) -> bool {
        let recalled = match key.code {
            Code::Enter => {
                requests.extend(self.enter(key).map(WindowRequest::Send));
                None
            }
            Code::Tab if !self.word().is_empty() => {
                requests.push(WindowRequest::Send(Command::Complete(self.word().into())));
                None
            }
            Code::PageUp | Code::PageDown => {
                self.scroll_by(if key.code == Code::PageUp { 5 } else { -5 });
                None
            }
            _ if self.field.key(key) => None,
            Code::Up => self.history.earlier(self.field.text()),
            Code::Down => self.history.later(),
            _ => return false,
        };
        if let Some(text) = recalled {
            self.field = TextField::holding(&text);
        }
        true
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Vec<WindowRequest>) {
        match mouse.gesture {
            Gesture::Wheel(turn) => self.scroll_by(-2 * isize::from(turn)),
            _ if mouse.is_click() => drop(self.field.click(mouse.at)),
            _ => {}
        }
    }

    fn draw(&mut self, surface: &mut Surface, mut inside: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        let accent = surface.hot(Part::WindowAccent, scheme.text);
        let rows = self.field.line_count().min(inside.height.into()) as u16;
        let prompt = surface.write(cut_bottom(&mut inside, rows), "> ", accent);
        self.field.draw(surface, prompt, scheme, focus);
        let wrapped = self.lines.iter().rev().flat_map(|(voice, line)| {
            wrap(line, inside.width).into_iter().rev().map(move |row| (*voice, row))
        });
        let rows: Vec<(Voice, String)> =
            wrapped.take(self.scroll + usize::from(inside.height)).collect();
        self.scroll = rows.len().saturating_sub(inside.height.into());
        for (voice, row) in &rows[self.scroll..] {
            let ink = match voice {
                Voice::Command => scheme.text,
                Voice::Print | Voice::Value => accent,
                Voice::Error => surface.ink(Part::Alert),
            };
            surface.write(cut_bottom(&mut inside, 1), row, ink);
        }
    }

    fn paste(&mut self, text: &str, requests: &mut Vec<WindowRequest>) -> bool {
        if !self.field.insert(&text.trim_end().replace('\t', "    ")) {
            requests.push(WindowRequest::Notice(cut_paste_notice()));
        }
        true
    }

    fn help_subject(&mut self, requests: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        if self.word().is_empty() {
            return Some(HelpSubject::Context(self.kind().name().into()));
        }
        requests.push(WindowRequest::Send(Command::Evaluate(format!("help(\"{}\")", self.word()))));
        None
    }
}
