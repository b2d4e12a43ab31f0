//! Takes over the terminal, and gives it back on every way out.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, queue, terminal};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

use super::capabilities::{Capabilities, Charset};
use super::pictures::{Negotiation, PictureLayer, window_size};
use super::surface::{Area, ScreenFrame, ScreenPoint, picture_at};
use super::writer::TerminalWriter;
use super::{Message, ascii};
use crate::graphics::PixelSupport;
use crate::sys;

/// No real terminal is larger, and a buffer for a claimed 65535x65535 would not fit in memory.
const MAX_SIDE: u16 = 2000;
/// How long a terminal that is slow to read may delay the exit, and how long after a signal.
const FLUSH_WAIT: Duration = Duration::from_secs(3);
const FLUSH_WAIT_AFTER_SIGNAL: Duration = Duration::from_millis(500);

/// The terminal's modes, and the frame that it shows.
///
/// Ratatui's own `Terminal` asks for the cursor's position, which races the input thread, and
/// aborts if the terminal has gone when it is dropped. So this keeps the last frame itself.
pub struct Terminal {
    writer: TerminalWriter,
    charset: Charset,
    shown: Buffer,
    pictures: PictureLayer,
    pub negotiation: Negotiation,
    /// Text for the clipboard, which goes with the next frame.
    copied: Option<String>,
    /// Whether the terminal is in raw mode and on the alternate screen.
    is_active: bool,
    modes: Option<sys::TerminalModes>,
}

impl Terminal {
    pub fn open(capabilities: Capabilities, messages: Sender<Message>) -> io::Result<Self> {
        // With NO_COLOR, crossterm writes an empty color that also wipes bold and reverse. The
        // screen then uses no colors anyway, so the resets can be written in full.
        crossterm::style::force_color_output(true);
        let (writer, shown) = (TerminalWriter::start(messages)?, Buffer::empty(Area::ZERO));
        let mut terminal = Self {
            writer,
            charset: capabilities.charset,
            shown,
            pictures: PictureLayer::default(),
            negotiation: Negotiation::new(capabilities.graphics),
            copied: None,
            is_active: false,
            modes: None,
        };
        terminal.activate()?;
        Ok(terminal)
    }

    pub fn area() -> Area {
        let size = window_size();
        Area::new(0, 0, size.columns.min(MAX_SIDE), size.rows.min(MAX_SIDE))
    }

    /// Sends any queries that are due, and tells how the terminal shows pictures, if it does.
    pub fn negotiate(&mut self) -> Option<PixelSupport> {
        let queries = self.negotiation.queries(window_size());
        if !queries.is_empty() {
            self.writer.write(queries);
            // A terminal that does not know a query may have printed it.
            self.invalidate();
        }
        self.negotiation.support()
    }

    /// How long to wait at most, if the terminal has not dealt with the last frame yet. A message
    /// comes when it has.
    pub fn frame_delay(&mut self) -> Option<Duration> {
        // A moment's wait usually spares drawing the frame a second time.
        let is_written = self.writer.flush(Duration::from_millis(2)) || self.writer.is_ready();
        self.negotiation.frame_delay().or((!is_written).then_some(Duration::MAX))
    }

    /// Writes what differs from the last frame.
    pub fn show(&mut self, frame: ScreenFrame, support: Option<PixelSupport>) -> io::Result<()> {
        let ScreenFrame { text: mut frame, caret, pictures } = frame;
        if self.charset == Charset::Ascii {
            ascii::enforce(&mut frame);
        }
        let mut bytes = self.clipboard_sequence()?;
        queue!(bytes, BeginSynchronizedUpdate, cursor::Hide)?;
        if frame.area != self.shown.area || support.is_none() && !self.pictures.is_empty() {
            self.pictures.clear(&mut bytes);
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let images = support.map(|support| self.pictures.update(&mut frame, &pictures, support));
        let images = images.transpose()?.unwrap_or_default();
        let changes = Vec::from_iter(self.shown.diff(&frame).into_iter().map(|(x, y, cell)| {
            let mut cell = cell.clone();
            if picture_at(&cell).is_some() {
                cell.set_char(' ');
            }
            (x, y, cell)
        }));
        CrosstermBackend::new(&mut bytes)
            .draw(changes.iter().map(|(x, y, cell)| (*x, *y, cell)))?;
        self.shown = frame;
        bytes.extend(&images);
        if let Some(ScreenPoint { x, y }) = caret {
            queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?;
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        if !images.is_empty() {
            self.negotiation.ask_for_receipt(&mut bytes);
        }
        self.writer.write(bytes);
        Ok(())
    }

    /// Sends text to the clipboard of the machine that the terminal runs on.
    pub fn copy(&mut self, text: String) {
        self.copied = Some(text);
    }

    /// Makes the next frame start from a cleared screen.
    pub fn invalidate(&mut self) {
        self.shown = Buffer::empty(Area::ZERO);
    }

    /// Gives the terminal back while `work` runs. Fails if a signal ends the program meanwhile.
    pub fn release_during<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.restore();
        self.flush();
        let result = (!sys::is_terminating()).then(work);
        // A shell resumes a stopped job in order to kill it. Taking the terminal would stop the
        // job again, so the signal gets time to arrive.
        if sys::is_in_background() {
            std::thread::sleep(Duration::from_millis(200));
        }
        let result = result.filter(|_| !sys::is_terminating()).ok_or(io::ErrorKind::Interrupted)?;
        self.activate().map(|()| result)
    }

    /// Leaves raw mode and the alternate screen, without waiting for a terminal that has stopped
    /// reading. Errors are ignored, since the terminal may be gone.
    pub fn restore(&mut self) {
        if std::mem::take(&mut self.is_active) {
            let mut bytes = self.clipboard_sequence().unwrap_or_default();
            self.negotiation.await_replies();
            if !self.pictures.is_empty() {
                self.pictures.clear(&mut bytes);
                let _ = queue!(bytes, Clear(ClearType::All));
            }
            self.negotiation.reset_modes(&mut bytes);
            let _ = queue!(bytes, DisableBracketedPaste);
            bytes.extend(sequence_of(DisableMouseCapture));
            let _ =
                queue!(bytes, SetAttribute(Attribute::Reset), LeaveAlternateScreen, cursor::Show);
            self.writer.write(bytes);
            // Until the terminal has read that, cooked mode would echo its mouse reports.
            self.writer.flush(Duration::from_millis(100));
            let _ = terminal::disable_raw_mode();
            self.modes = None;
        }
    }

    /// Waits a little for the terminal to read all that was written. Returns false if it has not.
    pub fn flush(&self) -> bool {
        let began = Instant::now();
        while !self.writer.flush(Duration::from_millis(50)) {
            let limit = if sys::is_terminating() { FLUSH_WAIT_AFTER_SIGNAL } else { FLUSH_WAIT };
            if began.elapsed() > limit {
                return false;
            }
        }
        true
    }

    fn activate(&mut self) -> io::Result<()> {
        self.invalidate();
        self.modes = Some(sys::TerminalModes::enter()?);
        terminal::enable_raw_mode()?;
        self.is_active = true;
        let mut bytes = Vec::new();
        queue!(bytes, EnterAlternateScreen)?;
        bytes.extend(sequence_of(EnableMouseCapture));
        queue!(bytes, EnableBracketedPaste)?;
        self.writer.write(bytes);
        Ok(())
    }

    fn clipboard_sequence(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(text) = self.copied.take() {
            queue!(bytes, CopyToClipboard::to_clipboard_from(text))?;
        }
        Ok(bytes)
    }
}

/// A command's escape sequence. On Windows, queuing one for the mouse would change the console's
/// modes instead.
fn sequence_of(command: impl crossterm::Command) -> Vec<u8> {
    let mut sequence = String::new();
    let _ = command.write_ansi(&mut sequence);
    sequence.into()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}
