//! Asks the terminal what it can show, without waiting for its replies.
//!
//! Each round of queries ends with one that every terminal answers. That query also follows each
//! frame with pictures, and the next frame waits for the reply. So no more than one frame is ever on
//! its way, however much a network or the terminal itself would buffer.

use std::time::{Duration, Instant};

use crate::graphics::{
    GraphicsChoice, GraphicsProtocol, PixelSupport, TerminalReport, WindowSize, query,
};
use crate::tui::input::{AwaitedReplies, Mouse};
use crate::tui::surface::ScreenPoint;

/// How long a reply is awaited from a terminal that has answered before, and from one that has not.
const REPLY_WAIT: Duration = Duration::from_secs(3);
const FIRST_REPLY_WAIT: Duration = Duration::from_millis(200);

/// Leaves the cursor beside a sixel picture, and not below it, where it might scroll the screen.
const SIXEL_CURSOR_BESIDE: &str = "\x1b[?8452h";
const RESET_MODES: &str = "\x1b[?1016l\x1b[?8452l";

pub struct Negotiation {
    choice: GraphicsChoice,
    report: TerminalReport,
    /// The window's size when the terminal was last asked for its own.
    window: Option<WindowSize>,
    has_set_modes: bool,
    pub awaited: AwaitedReplies,
    asked_at: Instant,
    /// Whether the terminal has answered, and has not since left a query unanswered for long.
    is_answering: bool,
}

impl Negotiation {
    pub fn new(choice: GraphicsChoice) -> Self {
        Self {
            choice,
            report: TerminalReport::default(),
            window: None,
            has_set_modes: false,
            awaited: AwaitedReplies::default(),
            asked_at: Instant::now(),
            is_answering: false,
        }
    }

    pub fn support(&self) -> Option<PixelSupport> {
        self.report.support(self.choice, self.window?)
    }

    pub fn take_reply(&mut self, reply: &[u8]) {
        self.is_answering |= query::is_last_reply(reply);
        self.report.take(reply);
    }

    /// What there is to ask or to set, now that the window has this size.
    pub fn queries(&mut self, window: WindowSize) -> Vec<u8> {
        let (before, mut text) = (self.window.replace(window), String::new());
        if let Some(before) = before.filter(|&before| before != window) {
            self.report.remember(before);
        }
        let support = self.support();
        match self.choice {
            GraphicsChoice::Never => {}
            GraphicsChoice::Ask { .. } if before.is_none() => {
                text += &[query::IDENTITY, query::SIZES].concat()
            }
            // The font may have changed.
            _ if before != Some(window) && support.is_some() => text += query::SIZES,
            _ => {}
        }
        let is_measured = self.is_answering && self.report.character(window).is_some();
        if let Some(support) = support.filter(|_| is_measured && !self.has_set_modes) {
            self.has_set_modes = true;
            text += query::PIXEL_MOUSE;
            if let GraphicsProtocol::Sixel(_) = support.protocol {
                text += &[SIXEL_CURSOR_BESIDE, query::COLOR_REGISTERS].concat();
            }
        }
        let mut bytes = text.into_bytes();
        if !bytes.is_empty() {
            self.end_round(&mut bytes);
        }
        bytes
    }

    /// Asks the terminal to say when it has dealt with a frame, if it is one that answers.
    pub fn ask_for_receipt(&mut self, out: &mut Vec<u8>) {
        if self.is_answering {
            self.end_round(out);
        }
    }

    /// How much longer the next frame waits for the terminal, if it must.
    pub fn frame_delay(&mut self) -> Option<Duration> {
        if !self.is_answering || self.awaited.is_empty() {
            return None;
        }
        let left = REPLY_WAIT.checked_sub(self.asked_at.elapsed());
        if left.is_none() {
            self.is_answering = false;
            self.awaited.clear();
        }
        left
    }

    /// Waits a little for replies that are on their way, which the shell would take for typing.
    pub fn await_replies(&self) {
        let limit = if self.is_answering { REPLY_WAIT } else { FIRST_REPLY_WAIT };
        let began = Instant::now();
        let is_hurried = || crate::sys::is_terminating() && began.elapsed() > FIRST_REPLY_WAIT;
        while !self.awaited.is_empty() && self.asked_at.elapsed() < limit && !is_hurried() {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.awaited.clear();
    }

    /// Undoes the modes that were set. The next [`Negotiation::queries`] sets them again.
    pub fn reset_modes(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.has_set_modes) {
            out.extend(RESET_MODES.bytes());
            self.report.has_pixel_mouse = false;
        }
    }

    /// Turns a report that is in pixels into a character, and a pixel within that.
    pub fn locate(&self, mouse: Mouse) -> Mouse {
        let character = self.window.and_then(|window| self.report.character(window));
        let Some(size) = character.filter(|_| self.report.has_pixel_mouse) else { return mouse };
        let ScreenPoint { x, y } = mouse.at;
        let at = ScreenPoint::new(x / size.width, y / size.height);
        Mouse { at, within: Some((x % size.width, y % size.height)), ..mouse }
    }

    fn end_round(&mut self, out: &mut Vec<u8>) {
        out.extend(query::ATTRIBUTES.bytes());
        self.awaited.add();
        self.asked_at = Instant::now();
    }
}

/// The terminal's size, or 80x24 if it has none.
pub fn window_size() -> WindowSize {
    let (columns, rows) = match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns, rows),
        _ => (80, 24),
    };
    let pixels = crossterm::terminal::window_size().map(|size| (size.width, size.height));
    let (width, height) = pixels.unwrap_or_default();
    WindowSize { columns, rows, width, height }
}
