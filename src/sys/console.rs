//! A Windows console, made to read and write the same bytes as a Unix terminal.
//!
//! With "virtual terminal" input, the console reports a key or the mouse as the characters of its
//! escape sequence, one event for each. So reading is a matter of keeping the characters of the key
//! presses, dropping the releases, and turning UTF-16 into UTF-8. Output is turned the other way,
//! so the console's code pages, which the shell shares, are never changed.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;
use std::sync::Arc;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent, WaitForMultipleObjects};

use super::terminal::Reading;

/// A longer wait for the keyboard times out after this.
const MAX_WAIT: Duration = Duration::from_secs(60);
/// The most bytes that one call writes. Old consoles refuse much more.
const MAX_WRITE: usize = 8 << 10;
/// The virtual-key codes of Alt and of the space bar.
const ALT_KEY: u16 = 0x12;
const SPACE_KEY: u16 = 0x20;

/// The console's input or output, whatever the standard streams have been redirected to.
fn open(name: &str) -> io::Result<File> {
    File::options().read(true).write(true).open(name)
}

fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Gives the mode that the console had before.
fn change_mode(console: &File, change: impl Fn(CONSOLE_MODE) -> CONSOLE_MODE) -> io::Result<u32> {
    let mut mode = 0;
    // SAFETY: the handle is open, and `mode` outlives the call.
    check(unsafe { GetConsoleMode(console.as_raw_handle(), &raw mut mode) })?;
    // SAFETY: the handle is open.
    check(unsafe { SetConsoleMode(console.as_raw_handle(), change(mode)) })?;
    Ok(mode)
}

/// Makes the console obey the escape sequences that are written to it.
pub fn enable_escape_sequences() -> io::Result<()> {
    let wanted = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    change_mode(&open("CONOUT$")?, |mode| mode | wanted).map(drop)
}

/// While this lives, the console reports keys and the mouse as escape sequences.
pub struct ConsoleModes {
    input: File,
    mode_before: CONSOLE_MODE,
}

impl ConsoleModes {
    pub fn enter() -> io::Result<Self> {
        let too_old = |error: io::Error| {
            io::Error::other(format!(
                "this console has no escape sequences; use Windows Terminal ({error})"
            ))
        };
        enable_escape_sequences().map_err(too_old)?;
        let input = open("CONIN$")?;
        let wanted = ENABLE_VIRTUAL_TERMINAL_INPUT
            | ENABLE_WINDOW_INPUT
            | ENABLE_MOUSE_INPUT
            | ENABLE_EXTENDED_FLAGS;
        // Quick Edit would keep the mouse for selecting text.
        let changed = change_mode(&input, |mode| (mode | wanted) & !ENABLE_QUICK_EDIT_MODE);
        Ok(Self { mode_before: changed.map_err(too_old)?, input })
    }
}

impl Drop for ConsoleModes {
    fn drop(&mut self) {
        let _ = change_mode(&self.input, |_| self.mode_before);
    }
}

/// The raw input of the console, with waits that another thread can end.
pub struct ConsoleKeyboard {
    input: File,
    waking: Arc<OwnedHandle>,
    text: KeyText,
}

/// Ends a wait for the keyboard, from another thread.
pub struct ConsoleWaker(Arc<OwnedHandle>);

impl ConsoleWaker {
    pub fn wake(&self) {
        // SAFETY: the handle is an open event.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }
}

impl ConsoleKeyboard {
    pub fn open() -> io::Result<(Self, ConsoleWaker)> {
        // SAFETY: the pointers may be null. This makes an event that a wait resets.
        let event = unsafe { CreateEventW(null(), 0, 0, null()) };
        check((!event.is_null()).into())?;
        // SAFETY: the handle is open, and nothing else owns it.
        let waking = Arc::new(unsafe { OwnedHandle::from_raw_handle(event) });
        let waker = ConsoleWaker(Arc::clone(&waking));
        Ok((Self { input: open("CONIN$")?, waking, text: KeyText::default() }, waker))
    }

    /// Waits for input and reads it into `buffer`. Fails once the console has gone.
    pub fn read(&mut self, buffer: &mut [u8], timeout: Option<Duration>) -> io::Result<Reading> {
        let deadline = timeout.map(|wait| Instant::now() + wait.min(MAX_WAIT));
        let watched = [self.waking.as_raw_handle(), self.input.as_raw_handle()];
        while self.text.bytes.is_empty() {
            let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            let milliseconds = left.map_or(u32::MAX, |left| left.as_micros().div_ceil(1000) as u32);
            // SAFETY: both handles are open.
            match unsafe { WaitForMultipleObjects(2, watched.as_ptr(), 0, milliseconds) } {
                WAIT_TIMEOUT => return Ok(Reading::TimedOut),
                WAIT_OBJECT_0 => return Ok(Reading::Woken),
                ready => check((ready == WAIT_OBJECT_0 + 1).into())?,
            }
            if self.take_events()? {
                return Ok(Reading::Woken);
            }
        }
        self.text.bytes.read(buffer).map(Reading::Bytes)
    }

    /// Reads the events that are waiting. Returns true if the console changed size.
    fn take_events(&mut self) -> io::Result<bool> {
        let (mut events, mut count) = (vec![INPUT_RECORD::default(); 4096], 0);
        let (input, room) = (self.input.as_raw_handle(), events.len() as u32);
        // SAFETY: the handle is open, and there is room for so many events.
        check(unsafe { ReadConsoleInputW(input, events.as_mut_ptr(), room, &raw mut count) })?;
        events.truncate(count as usize);
        for event in events.iter().filter(|event| u32::from(event.EventType) == KEY_EVENT) {
            // SAFETY: the event's type says which field of the union it has.
            self.text.add(unsafe { &event.Event.KeyEvent });
        }
        Ok(events.iter().any(|event| u32::from(event.EventType) == WINDOW_BUFFER_SIZE_EVENT))
    }
}

/// The UTF-8 that key events have spelled so far.
#[derive(Default)]
struct KeyText {
    bytes: VecDeque<u8>,
    /// The first half of a character whose second half is in the next event.
    high_surrogate: Option<u16>,
}

impl KeyText {
    fn add(&mut self, key: &KEY_EVENT_RECORD) {
        // SAFETY: any bits are a valid `u16`.
        let unit = unsafe { key.uChar.UnicodeChar };
        let has_ctrl = key.dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED) != 0;
        let is_typed = match (key.bKeyDown != 0, unit) {
            // A key with no character, such as Shift, has 0. So does Ctrl+Space, or Ctrl+2.
            (true, 0) => has_ctrl && [SPACE_KEY, b'2'.into()].contains(&key.wVirtualKeyCode),
            (true, _) => true,
            // A character that is typed as Alt and a number comes with the release of Alt.
            (false, _) => unit != 0 && key.wVirtualKeyCode == ALT_KEY,
        };
        if is_typed && (0xd800..0xdc00).contains(&unit) {
            self.high_surrogate = Some(unit);
        } else if is_typed {
            let units = self.high_surrogate.take().into_iter().chain([unit]);
            let text: String = char::decode_utf16(units).flatten().collect();
            self.bytes.extend(text.repeat(key.wRepeatCount.max(1).into()).bytes());
        }
    }
}

/// The console's output, without the lock of standard output, so that a write that blocks holds up
/// no other.
pub fn unlocked_stdout() -> io::Result<impl Write + Send + 'static> {
    let decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
    Ok(ConsoleOutput { output: open("CONOUT$")?, decoder })
}

struct ConsoleOutput {
    output: File,
    /// Keeps the start of a character that a write has cut in two.
    decoder: encoding_rs::Decoder,
}

impl Write for ConsoleOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut units = [0; MAX_WRITE];
        let (_, taken, length, _) = self.decoder.decode_to_utf16(bytes, &mut units, false);
        let mut left = &units[..length];
        while !left.is_empty() {
            let (output, length, mut written) = (self.output.as_raw_handle(), left.len() as u32, 0);
            // SAFETY: the handle is open, and the pointer is to so many units.
            check(unsafe {
                WriteConsoleW(output, left.as_ptr(), length, &raw mut written, null())
            })?;
            left = left
                .get(written as usize..)
                .filter(|_| written > 0)
                .ok_or(io::ErrorKind::WriteZero)?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Windows has no job control, so a program is never in the background.
pub fn is_in_background() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of these events, each of which is: down or up, the virtual key, and the character.
    fn text_of(events: &[(bool, u16, u16)]) -> String {
        let mut text = KeyText::default();
        for &(is_down, key, unit) in events {
            text.add(&KEY_EVENT_RECORD {
                bKeyDown: is_down.into(),
                wRepeatCount: 1,
                wVirtualKeyCode: key,
                uChar: KEY_EVENT_RECORD_0 { UnicodeChar: unit },
                ..Default::default()
            });
        }
        String::from_utf8(text.bytes.into()).unwrap()
    }

    #[test]
    fn a_key_counts_once_and_shift_not_at_all() {
        let events = [(true, 0x10, 0), (true, 0x4e, 0x4e), (false, 0x4e, 0x4e), (false, 0x10, 0)];
        assert_eq!(text_of(&events), "N");
    }

    #[test]
    fn a_character_may_come_in_halves_or_with_the_release_of_alt() {
        let halves = [(true, 0, 0xd83e), (false, 0, 0xd83e), (true, 0, 0xdd8a), (false, 0, 0xdd8a)];
        assert_eq!(text_of(&halves), "🦊");
        assert_eq!(text_of(&[(true, ALT_KEY, 0), (true, 0x62, 0), (false, ALT_KEY, 0xe9)]), "é");
    }
}
