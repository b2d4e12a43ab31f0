//! The Command window: a Rhai prompt below the record of what has been done.

use std::collections::VecDeque;

use super::CommandHistory;
use crate::app::{Command, Voice};
use crate::script::{self};
use crate::theme::Part;
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, Surface, cut_bottom};
use crate::tui::text::wrap;
use crate::tui::widgets::{Focus, Scheme, TextField, WindowFrame};
use crate::ui_model::{Code, Key};

const MAX_LINES: usize = 2000;
/// A longer line is cut short, so that printing a huge value does not slow every frame.
const MAX_CHARACTERS: usize = 4000;

/// The result of a key in the Command window.
pub enum CommandKey {
    Taken,
    Send(Command),
    Unhandled,
}

pub struct CommandWindow {
    pub frame: WindowFrame,
    lines: VecDeque<(Voice, String)>,
    /// How many rows the record is scrolled back.
    scroll: usize,
    field: TextField,
    history: CommandHistory,
}

impl CommandWindow {
    pub fn new(history: CommandHistory) -> Self {
        Self {
            frame: WindowFrame::default(),
            lines: VecDeque::new(),
            scroll: 0,
            field: TextField::holding(""),
            history,
        }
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

    /// The name that ends at the caret.
    pub fn word(&self) -> &str {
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

    /// Returns false if the text was cut to fit.
    pub fn paste(&mut self, text: &str) -> bool {
        self.field.insert(&text.trim_end().replace('\t', "    "))
    }

    pub fn key(&mut self, key: Key) -> CommandKey {
        let recalled = match key.code {
            Code::Enter => return self.enter(key),
            Code::Tab if !self.word().is_empty() => {
                return CommandKey::Send(Command::Complete(self.word().into()));
            }
            Code::PageUp | Code::PageDown => {
                self.scroll_by(if key.code == Code::PageUp { 5 } else { -5 });
                None
            }
            _ if self.field.key(key) => None,
            Code::Up => self.history.earlier(self.field.text()),
            Code::Down => self.history.later(),
            _ => return CommandKey::Unhandled,
        };
        if let Some(text) = recalled {
            self.field = TextField::holding(&text);
        }
        CommandKey::Taken
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        match mouse.gesture {
            Gesture::Wheel(turn) => self.scroll_by(-2 * isize::from(turn)),
            _ if mouse.is_click() => drop(self.field.click(mouse.at)),
            _ => {}
        }
    }

    pub fn draw(&mut self, surface: &mut Surface, area: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        let mut inside =
            if area.height > 2 { self.frame.draw(surface, area, "Command", focus) } else { area };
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

    fn enter(&mut self, key: Key) -> CommandKey {
        let source = self.field.text().to_owned();
        // Two blank lines run it anyway, so that a stray bracket is no trap.
        if key.alt || script::is_incomplete(&source) && !source.ends_with("\n\n") {
            self.field.insert("\n");
            return CommandKey::Taken;
        }
        self.field = TextField::holding("");
        let source = source.trim();
        if source.is_empty() {
            return CommandKey::Taken;
        }
        self.history.add(source);
        self.append(Voice::Command, source);
        CommandKey::Send(Command::Evaluate(source.into()))
    }

    fn scroll_by(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
    }
}
