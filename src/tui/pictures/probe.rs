//! Asks the terminal what it can show, and waits for the answer.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::terminal;

use super::negotiation::window_size;
use crate::graphics::{
    GraphicsChoice, GraphicsProtocol, PixelSupport, TerminalReport, WindowSize, query,
};
use crate::sys::{self, Keyboard, Reading};
use crate::tui::input::BurstDecoder;

const REPLY_WAIT: Duration = Duration::from_secs(1);

/// How standard output shows pictures, if it does, and the terminal's size.
pub fn probe_terminal(choice: GraphicsChoice) -> (Option<PixelSupport>, WindowSize) {
    let (mut report, window) = (TerminalReport::default(), window_size());
    let may_ask =
        choice != GraphicsChoice::Never && io::stdout().is_terminal() && !sys::is_in_background();
    if may_ask
        && let Ok(_modes) = sys::TerminalModes::enter()
        && terminal::enable_raw_mode().is_ok()
    {
        // A terminal that cannot be asked is one that has not answered.
        let _ = interview(choice, window, &mut report);
        let _ = terminal::disable_raw_mode();
    }
    (report.support(choice, window), window)
}

fn interview(
    choice: GraphicsChoice,
    window: WindowSize,
    report: &mut TerminalReport,
) -> io::Result<()> {
    let (mut keyboard, _waker) = Keyboard::open()?;
    let identity = if let GraphicsChoice::Ask { .. } = choice { query::IDENTITY } else { "" };
    ask(&mut keyboard, &[identity, query::SIZES].concat(), report)?;
    match report.support(choice, window).map(|support| support.protocol) {
        Some(GraphicsProtocol::Sixel(_)) => ask(&mut keyboard, query::COLOR_REGISTERS, report),
        _ => Ok(()),
    }
}

fn ask(keyboard: &mut Keyboard, queries: &str, report: &mut TerminalReport) -> io::Result<()> {
    // Some terminals print a query that they do not know, so the rest of the line is erased afterwards.
    write!(io::stdout(), "\x1b7{queries}{}\x1b8\x1b[K", query::ATTRIBUTES)?;
    io::stdout().flush()?;
    let (began, mut decoder, mut buffer) = (Instant::now(), BurstDecoder::default(), [0; 1024]);
    loop {
        let left = REPLY_WAIT.checked_sub(began.elapsed()).ok_or(io::ErrorKind::TimedOut)?;
        let Reading::Bytes(length) = keyboard.read(&mut buffer, Some(left))? else { continue };
        decoder.feed(&buffer[..length], began.elapsed());
        for reply in decoder.take_replies() {
            report.take(&reply);
            if query::is_last_reply(&reply) {
                return Ok(());
            }
        }
    }
}
