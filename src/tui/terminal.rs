//! Takes over the terminal, and gives it back on every way out.

use std::io::{self, BufWriter, Stdout, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, terminal};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

use super::surface::{Area, Place};

/// No real terminal is larger, and a buffer for a claimed 65535x65535 would not fit in memory.
const LONGEST_SIDE: u16 = 2000;

/// Ratatui's own `Terminal` asks for the cursor's position, which races the input thread, and
/// aborts if the terminal has gone when it is dropped. So this keeps the last frame itself.
pub struct Terminal {
    backend: CrosstermBackend<BufWriter<Stdout>>,
    shown: Buffer,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        // With NO_COLOR, crossterm writes an empty color that also wipes bold and reverse. The
        // screen then uses no colors anyway, so the resets can be written in full.
        crossterm::style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self { backend, shown: Buffer::empty(Area::ZERO) };
        terminal.take()?;
        Ok(terminal)
    }

    pub fn area() -> Area {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => {
                Area::new(0, 0, columns.min(LONGEST_SIDE), rows.min(LONGEST_SIDE))
            }
            _ => Area::new(0, 0, 80, 24),
        }
    }

    pub fn show(&mut self, frame: Buffer, caret: Option<Place>) -> io::Result<()> {
        queue!(self.backend, BeginSynchronizedUpdate, cursor::Hide)?;
        if frame.area != self.shown.area {
            queue!(self.backend, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        self.backend.draw(self.shown.diff(&frame).into_iter())?;
        self.shown = frame;
        if let Some(Place { x, y }) = caret {
            queue!(self.backend, cursor::MoveTo(x, y), cursor::Show)?;
        }
        execute!(self.backend, EndSynchronizedUpdate)
    }

    /// Sends text to the clipboard of the machine that the terminal runs on.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.backend, CopyToClipboard::to_clipboard_from(text))
    }

    /// Makes the next frame start from a cleared screen.
    pub fn forget_frame(&mut self) {
        self.shown = Buffer::empty(Area::ZERO);
    }

    /// Gives the terminal back while `work` runs.
    pub fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.give_back();
        let result = work();
        self.take().map(|()| result)
    }

    fn take(&mut self) -> io::Result<()> {
        self.forget_frame();
        terminal::enable_raw_mode()?;
        execute!(self.backend, EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)
    }

    /// Errors are ignored: the terminal may be gone, and each part is worth trying.
    fn give_back(&mut self) {
        let _ = queue!(
            self.backend,
            DisableBracketedPaste,
            DisableMouseCapture,
            SetAttribute(Attribute::Reset)
        );
        let _ = queue!(self.backend, LeaveAlternateScreen, cursor::Show);
        let _ = Write::flush(&mut self.backend);
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}
