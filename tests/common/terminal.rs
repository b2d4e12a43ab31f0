//! The binary on a real pseudo-terminal, with an emulator that keeps what it shows.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::Sandbox;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const ESC: &str = "\x1b";
const FRAME_BEGINS: &[u8] = b"\x1b[?2026h";
const FRAME_ENDS: &[u8] = b"\x1b[?2026l";

pub const LEFT_BUTTON: u8 = 0;
pub const RIGHT_BUTTON: u8 = 2;

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    shown: Arc<Mutex<Shown>>,
    /// If the last key was Esc: when it was sent, and how much had been shown by then.
    last_esc: Option<(Instant, usize)>,
}

struct Shown {
    emulator: vt100::Parser,
    bytes: Vec<u8>,
    /// How many of the bytes the emulator has had.
    emulated: usize,
}

impl Sandbox {
    /// Opens the screen at 80x25, and waits for it.
    #[track_caller]
    pub fn screen(&self, arguments: &[&str]) -> Terminal {
        self.screen_of_size(80, 25, arguments)
    }

    #[track_caller]
    pub fn screen_of_size(&self, columns: u16, rows: u16, arguments: &[&str]) -> Terminal {
        let terminal = Terminal::start(self.screen_command(arguments), columns, rows);
        terminal.sees("Gen ");
        terminal
    }

    pub fn screen_command(&self, arguments: &[&str]) -> CommandBuilder {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_foxlife"));
        command.args(arguments);
        command.cwd(self.path(""));
        command.env("FOXLIFE_HOME", self.path("home"));
        command.env("HOME", self.path(""));
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        for name in ["FOXLIFE_GRAPHICS", "TMUX", "STY", "TERM_PROGRAM", "LC_TERMINAL"] {
            command.env_remove(name);
        }
        for name in ["NO_COLOR", "COLORTERM", "VISUAL", "EDITOR", "LC_ALL", "LC_CTYPE"] {
            command.env_remove(name);
        }
        command
    }
}

impl Terminal {
    pub fn start(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let size = PtySize { rows, cols: columns, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let emulator = vt100::Parser::new(side(rows), side(columns), 0);
        let shown = Arc::new(Mutex::new(Shown { emulator, bytes: Vec::new(), emulated: 0 }));
        let (mut output, theirs) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&shown));
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                theirs.lock().unwrap().take(&buffer[..length]);
            }
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            shown,
            last_esc: None,
        }
    }

    /// Types text, in which `<Enter>`, `<F10>`, `<C-o>`, `<A-f>` and `<S-Left>` name keys.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        let (mut rest, mut bytes) = (keys, String::new());
        while let Some(first) = rest.chars().next() {
            let named = rest.strip_prefix('<').and_then(|after| after.split_once('>'));
            match named.and_then(|(name, after)| Some((sequence(name)?, after))) {
                Some((sequence, after)) if sequence == ESC => {
                    self.send(&(std::mem::take(&mut bytes) + ESC));
                    self.last_esc = Some((Instant::now(), self.shown.lock().unwrap().bytes.len()));
                    rest = after;
                }
                Some((sequence, after)) => (bytes, rest) = (bytes + &sequence, after),
                None => {
                    bytes.push(first);
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        self.send(&bytes)
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.send_bytes(bytes.as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        if !bytes.is_empty() {
            self.pause_after_esc();
            self.keyboard.write_all(bytes).unwrap();
        }
        self
    }

    /// Esc and an immediate key are that key with Alt. So this pauses as a person would, and on a
    /// busy machine until the screen has been drawn again.
    pub fn pause_after_esc(&mut self) {
        let Some((sent, shown)) = self.last_esc.take() else { return };
        while sent.elapsed() < Duration::from_millis(120)
            || sent.elapsed() < Duration::from_secs(2)
                && self.shown.lock().unwrap().bytes.len() == shown
        {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Until the result is dropped, the terminal reads nothing that the program writes, and
    /// nothing here may look at the screen.
    pub fn stop_reading(&self) -> Sender<()> {
        let (shown, (resume, resumed)) = (Arc::clone(&self.shown), channel());
        std::thread::spawn(move || {
            let _held = shown.lock().unwrap();
            let _ = resumed.recv();
        });
        resume
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    /// Runs a line in the Command window, waits for it to finish, and goes back to the board.
    #[track_caller]
    pub fn command(&mut self, line: &str) -> &mut Self {
        self.keys(":").paste(line).keys("<Enter>").leave_command_window()
    }

    /// Waits for the last line to finish, since Esc would interrupt it, and then presses Esc.
    ///
    /// A typed character is shown once the line has finished, or after two seconds. In the second
    /// case the status line offers `Esc Stop` for as long as the line runs.
    #[track_caller]
    pub fn leave_command_window(&mut self) -> &mut Self {
        self.keys("~").until("the line to finish", |screen| {
            screen.contains("> ~") && !screen.trim_end().ends_with("Esc Stop")
        });
        self.keys("<Backspace><Esc>")
    }

    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.drag(LEFT_BUTTON, &[(column, row)])
    }

    /// Presses at the first place and lets go at the last.
    pub fn drag(&mut self, button: u8, places: &[(u16, u16)]) -> &mut Self {
        let event =
            |code: u8, (x, y): (u16, u16), end| format!("\x1b[<{code};{};{}{end}", x + 1, y + 1);
        self.send(&event(button, places[0], 'M'));
        for &place in &places[1..] {
            self.send(&event(button + 32, place, 'M'));
        }
        self.send(&event(button, places[places.len() - 1], 'm'))
    }

    /// Waits for some text, and clicks on it.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.place_of(text);
        self.click(column, row)
    }

    /// Waits for some text, and gives the column and row where it first stands.
    #[track_caller]
    pub fn place_of(&self, text: &str) -> (u16, u16) {
        let screen = self.sees(text);
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        (line[..line.find(text).unwrap()].chars().count() as u16, row as u16)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.shown.lock().unwrap().emulator.set_size(side(rows), side(columns));
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
    }

    pub fn screen(&self) -> vt100::Screen {
        self.shown.lock().unwrap().emulator.screen().clone()
    }

    pub fn text(&self) -> String {
        let screen = self.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// All that the program has written, escape sequences included.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap().bytes).into_owned()
    }

    /// Waits until the screen has some text, and gives the whole screen.
    #[track_caller]
    pub fn sees(&self, text: &str) -> String {
        self.until(&format!("\"{text}\""), |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn loses(&self, text: &str) -> String {
        self.until(&format!("\"{text}\" to go"), |screen| !screen.contains(text))
    }

    #[track_caller]
    pub fn until(&self, what: &str, mut holds: impl FnMut(&str) -> bool) -> String {
        let began = Instant::now();
        loop {
            let screen = self.text();
            if holds(&screen) {
                return screen;
            }
            assert!(began.elapsed() < TIMEOUT, "waited in vain for {what}:\n{screen}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits for the process to end, and gives its exit status.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        let began = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(began.elapsed() < TIMEOUT, "it did not end:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn quit(&mut self) {
        assert_eq!(self.keys("<C-q>").ends(), 0, "{}", self.text());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

impl Shown {
    /// As a real terminal does, it shows a frame only once all of it has come.
    fn take(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let new = &self.bytes[self.emulated..];
        let last = |mark: &[u8]| new.windows(mark.len()).rposition(|window| window == mark);
        let whole = last(FRAME_BEGINS).filter(|&begins| Some(begins) > last(FRAME_ENDS));
        let whole = &new[..whole.unwrap_or(new.len())];
        self.emulator.process(whole);
        self.emulated += whole.len();
    }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

/// What xterm sends for a key.
fn sequence(name: &str) -> Option<String> {
    let (modifier, name) = match name.split_once('-') {
        Some(("S", name)) => (2, name),
        Some(("A", name)) => (3, name),
        Some(("C", name)) => (5, name),
        _ => (1, name),
    };
    let lettered = |letter: char| format!("\x1b[1;{modifier}{letter}");
    let numbered = |number: u8| format!("\x1b[{number};{modifier}~");
    Some(match (modifier, name) {
        (3, letter) if letter.len() == 1 => format!("\x1b{letter}"),
        (5, letter) if letter.len() == 1 => char::from(letter.as_bytes()[0] & 0x1f).into(),
        (2, "Tab") => "\x1b[Z".into(),
        (_, "Tab") => "\t".into(),
        (_, "Enter") => "\r".into(),
        (_, "Space") => " ".into(),
        (_, "Backspace") => "\x7f".into(),
        (_, "Esc") => ESC.into(),
        (_, "Up") => lettered('A'),
        (_, "Down") => lettered('B'),
        (_, "Right") => lettered('C'),
        (_, "Left") => lettered('D'),
        (_, "End") => lettered('F'),
        (_, "Home") => lettered('H'),
        (_, "F1") => lettered('P'),
        (_, "F2") => lettered('Q'),
        (_, "Delete") => numbered(3),
        (_, "PageUp") => numbered(5),
        (_, "PageDown") => numbered(6),
        (_, "F4") => lettered('S'),
        (_, "F5") => numbered(15),
        (_, "F6") => numbered(17),
        (_, "F7") => numbered(18),
        (_, "F8") => numbered(19),
        (_, "F9") => numbered(20),
        (_, "F10") => numbered(21),
        _ => return None,
    })
}
