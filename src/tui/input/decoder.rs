//! Finds where each key, mouse report, reply and paste ends in a stream of bytes, however the
//! stream was cut up on its way. It is given the time, and reads no clock.
//!
//! Only time tells the Esc key from the start of a sequence, and only time shows that a sequence
//! will never end. So an unfinished sequence expires, and Esc is reported then. But it is not
//! forgotten: bytes that come later and go on with it are held. If they finish it, it counts after
//! all. If they do not, they were keys, and are decoded again as such.
//!
//! The parsers in crossterm, termina and vte have no way to give bytes back like that.

use std::mem::take;
use std::time::Duration;

use super::sequence::{interpret, key_of_character};
use super::{MAX_PASTE_BYTES, TerminalEvent, UserInput};
use crate::ui_model::{Code, Key};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_BEGINS: &[u8] = b"\x1b[200~";
const PASTE_ENDS: &[u8] = b"\x1b[201~";

/// How long a lone ESC waits for the rest of a sequence before it is the Esc key.
pub const ESC_WAIT: Duration = Duration::from_millis(50);
/// How long anything else that is unfinished waits for its next byte.
pub const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
/// No more than this is kept of a sequence, though all of it is consumed.
const MAX_SEQUENCE_BYTES: usize = 4096;
/// More than this, coming after a stalled paste, is more of the paste and not typing.
const MAX_TYPED_BYTES: usize = 16;

/// What a byte does to the sequence before it.
enum ByteEffect {
    Continues,
    Finishes,
    /// It cannot be part of the sequence.
    Breaks,
}

#[derive(Default)]
pub struct Decoder {
    /// An unfinished sequence, character or paste.
    pending: Vec<u8>,
    /// How many bytes were pending when they expired. The rest came late.
    expired: usize,
    /// Whether a second ESC came before the pending one: Alt for a key, and otherwise Esc.
    has_prefix: bool,
    /// Whether the pending ESC ended a string, so that a backslash belongs to it.
    ends_string: bool,
    /// Whether the last bytes came so long after an ESC that one alone is most likely a key.
    is_esc_old: bool,
    is_pasting: bool,
    is_oversized: bool,
    last_byte_at: Duration,
    events: Vec<TerminalEvent>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<TerminalEvent> {
        self.is_esc_old = self.pending == [ESC] && now > self.last_byte_at + 2 * SEQUENCE_WAIT;
        self.last_byte_at = now;
        self.push_all(bytes);
        take(&mut self.events)
    }

    /// When to call [`Decoder::expire`], if nothing more has come by then.
    pub fn deadline(&self) -> Option<Duration> {
        let wait = match self.pending[..] {
            [ESC] if !self.ends_string => ESC_WAIT,
            [ESC, b'O' | b'P'] if self.is_esc_old => ESC_WAIT,
            _ => SEQUENCE_WAIT,
        };
        (self.pending.len() > self.expired).then(|| self.last_byte_at + wait)
    }

    pub fn expire(&mut self) -> Vec<TerminalEvent> {
        if self.is_pasting {
            self.expire_paste();
        } else if self.pending == [ESC] {
            self.report_prefix();
            self.report_key(Key::plain(Code::Esc));
            self.expired = 1;
        } else if self.is_mouse_report() || self.expired == 0 && self.is_surely_a_sequence() {
            self.report_prefix();
            self.expired = self.pending.len();
        } else if self.expired == 1 && self.pending.len() > 3 && self.is_surely_a_sequence() {
            self.expired = self.pending.len();
        } else if let (0, &[ESC, introducer]) = (self.expired, &self.pending[..]) {
            self.report_character(introducer.into(), true);
            self.expired = 2;
        } else {
            self.abandon();
        }
        take(&mut self.events)
    }

    fn push_all(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    fn push(&mut self, byte: u8) {
        if self.is_pasting {
            return self.push_pasted(byte);
        }
        match (&self.pending[..], byte) {
            ([], ESC) => self.pending.push(ESC),
            ([ESC], b'\\') if self.ends_string => drop(self.take_pending()),
            ([ESC], ESC) => {
                let is_fresh = self.expired == 0 && !self.ends_string;
                self.report_prefix();
                self.take_pending();
                (self.pending, self.has_prefix) = (vec![ESC], is_fresh);
            }
            ([ESC], b'^' | b'X') if self.expired == 0 && !self.ends_string => {
                self.pending.push(byte)
            }
            ([ESC], b'[' | b'O' | b'P' | b']' | b'_') => {
                self.ends_string = false;
                self.pending.push(byte);
            }
            ([ESC], _) if self.expired > 0 || self.ends_string => {
                self.take_pending();
                self.push(byte);
            }
            ([ESC, b'[' | b'O', ..], _) => self.advance(self.control_step(byte), byte),
            ([ESC, 0..0x80, ..], _) => self.advance(self.string_step(byte), byte),
            _ => self.push_utf8(byte),
        }
    }

    /// Adds a byte to a character, which an ESC before it makes a key with Alt.
    fn push_utf8(&mut self, byte: u8) {
        let has_alt = self.pending.first() == Some(&ESC);
        let start = usize::from(has_alt);
        self.pending.push(byte);
        match str::from_utf8(&self.pending[start..]).map(|text| text.chars().next()) {
            Err(error) if error.error_len().is_none() => {}
            Ok(Some(character)) => {
                self.take_pending();
                self.report_character(character, has_alt);
            }
            _ => {
                self.report_prefix();
                if self.take_pending().len() > start + 1 {
                    self.push(byte);
                }
            }
        }
    }

    fn advance(&mut self, step: ByteEffect, byte: u8) {
        match step {
            ByteEffect::Continues if self.pending.len() >= MAX_SEQUENCE_BYTES => {}
            ByteEffect::Continues => self.pending.push(byte),
            ByteEffect::Finishes if matches!(self.pending[1], b'[' | b'O') => {
                self.finish_control(byte)
            }
            ByteEffect::Finishes => {
                self.report_prefix();
                let string = self.take_pending();
                self.events.push(TerminalEvent::Reply(string));
                if byte == ESC {
                    (self.pending, self.ends_string) = (vec![ESC], true);
                }
            }
            ByteEffect::Breaks => {
                self.abandon();
                self.push(byte);
            }
        }
    }

    /// The grammar of what follows `ESC [` or `ESC O`.
    fn control_step(&self, byte: u8) -> ByteEffect {
        let is_digits = |bytes: &[u8]| bytes.iter().all(u8::is_ascii_digit);
        match (&self.pending[1..], byte) {
            // The X10 mouse report has three raw bytes, where zero is a place too far to say.
            ([b'[', b'M', ..], 1..0x20) => ByteEffect::Breaks,
            ([b'[', b'M', _, _], _) | ([b'[', b'['], b'A'..=b'E') => ByteEffect::Finishes,
            ([b'[', b'M', ..], _) | ([b'['], b'M' | b'[' | b'<'..=b'?') => ByteEffect::Continues,
            ([b'[', b'['], _) => ByteEffect::Breaks,
            ([b'[', b'<', ..], b'0'..=b'9' | b';') | ([b'[', b'<', .., b';'], b'-') => {
                ByteEffect::Continues
            }
            ([b'[', b'<', _, ..], b'M' | b'm') => ByteEffect::Finishes,
            ([b'[', b'<', ..], _) => ByteEffect::Breaks,
            (_, b'0'..=b'9') => ByteEffect::Continues,
            ([b'[', b'='..=b'?'], _) => ByteEffect::Breaks,
            // rxvt ends a key that has Shift with what is elsewhere an intermediate byte.
            ([b'[', number @ ..], b'$') if is_digits(number) => ByteEffect::Finishes,
            (_, b':' | b';') | ([b'[', .., b'0'..=b'9'], b' '..=b'/') => ByteEffect::Continues,
            (_, b'@'..=b'~') => ByteEffect::Finishes,
            _ => ByteEffect::Breaks,
        }
    }

    /// The grammar of a DCS, OSC, APC, PM or SOS string.
    fn string_step(&self, byte: u8) -> ByteEffect {
        match (self.pending.len(), byte) {
            (3.., ESC | BELL) => ByteEffect::Finishes,
            (_, ..0x20 | 0x7f) => ByteEffect::Breaks,
            (2, _) if self.expired > 0 && !starts_reply(self.pending[1], byte) => {
                ByteEffect::Breaks
            }
            _ => ByteEffect::Continues,
        }
    }

    fn finish_control(&mut self, last: u8) {
        let sequence = [&self.pending[..], &[last]].concat();
        if sequence == PASTE_BEGINS {
            self.report_prefix();
            (self.pending, self.expired, self.is_pasting) = (sequence, 0, true);
            return;
        }
        let event = match interpret(&sequence) {
            TerminalEvent::Input(UserInput::Key(key)) => {
                TerminalEvent::Input(UserInput::Key(Key {
                    alt: take(&mut self.has_prefix) || key.alt,
                    ..key
                }))
            }
            TerminalEvent::Reply(_) if !self.may_be_reply(last) => {
                return self.advance(ByteEffect::Breaks, last);
            }
            event => event,
        };
        self.report_prefix();
        self.take_pending();
        self.events.push(event);
    }

    /// Whether `last` ends a sequence that is no key, as opposed to being a key itself. After a
    /// wait, only the endings that terminals really send are believed.
    fn may_be_reply(&self, last: u8) -> bool {
        match self.pending[1..] {
            [b'O', ..] => last == b'E',
            _ if self.expired == 0 || self.is_mouse_report() => true,
            [b'['] => b"EIO".contains(&last),
            [.., b';'] => last == b'c',
            _ => b"cnmtuwxyRS{~".contains(&last),
        }
    }

    /// No terminal cuts a mouse report short, so its rest is awaited for as long as it takes.
    fn is_mouse_report(&self) -> bool {
        matches!(self.pending[..], [ESC, b'[', b'<' | b'M', ..])
    }

    /// Whether the pending bytes are more than Alt with a key, and keys after that.
    fn is_surely_a_sequence(&self) -> bool {
        match self.pending[..] {
            [ESC, b'[' | b'O', _, ..] => true,
            [ESC, introducer @ 0..0x80, first, ..] => starts_reply(introducer, first),
            // Part of a character.
            [ESC, 0x80..=0xff, ..] | [0x80..=0xff, ..] => true,
            _ => false,
        }
    }

    /// Gives up the pending sequence, and decodes again those of its bytes that may be keys.
    fn abandon(&mut self) {
        self.report_prefix();
        let (expired, is_sequence) = (self.expired, self.is_surely_a_sequence());
        let is_mouse_report = self.is_mouse_report();
        let pending = self.take_pending();
        match pending[..] {
            _ if is_mouse_report => {}
            _ if expired > 0 => self.push_all(&pending[expired..]),
            [ESC, introducer, ref rest @ ..] if !is_sequence => {
                self.report_character(introducer.into(), true);
                self.push_all(rest);
            }
            _ => {}
        }
    }

    fn push_pasted(&mut self, byte: u8) {
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_ENDS) {
            self.finish_paste(self.pending.len() - PASTE_ENDS.len());
        } else if self.pending.len() > MAX_PASTE_BYTES + 2 * PASTE_ENDS.len() {
            self.pending.drain(..MAX_PASTE_BYTES);
            (self.expired, self.is_oversized) = (0, true);
        }
    }

    /// A paste that has stalled ends only when what follows looks like typing.
    fn expire_paste(&mut self) {
        let late = &self.pending[self.expired..];
        let is_typing = late.len() <= MAX_TYPED_BYTES || late.first() == Some(&ESC);
        // These are Ctrl+C and Ctrl+Q, from someone who wants out.
        let end = match self.pending.last() {
            _ if self.expired > 0 && is_typing => self.expired,
            Some(0x03 | 0x11) => self.pending.len() - 1,
            _ => return self.expired = self.pending.len(),
        };
        let keys = self.pending[end..].to_vec();
        self.finish_paste(end);
        self.push_all(&keys);
    }

    fn finish_paste(&mut self, end: usize) {
        let pasted = self.take_pending();
        self.is_pasting = false;
        self.events.push(TerminalEvent::Input(match take(&mut self.is_oversized) {
            true => UserInput::OversizedPaste,
            false => UserInput::paste(&String::from_utf8_lossy(&pasted[PASTE_BEGINS.len()..end])),
        }));
    }

    fn take_pending(&mut self) -> Vec<u8> {
        (self.expired, self.ends_string) = (0, false);
        take(&mut self.pending)
    }

    fn report_prefix(&mut self) {
        if take(&mut self.has_prefix) {
            self.report_key(Key::plain(Code::Esc));
        }
    }

    fn report_key(&mut self, key: Key) {
        self.events.push(TerminalEvent::Input(UserInput::Key(key)));
    }

    fn report_character(&mut self, character: char, alt: bool) {
        self.report_prefix();
        if alt || character.is_ascii_control() && !"\t\r\n".contains(character) {
            self.report_key(Key { alt, ..key_of_character(character) }.normalized());
        } else {
            self.events.push(TerminalEvent::Text(character));
        }
    }
}

/// Whether a terminal's reply starts with ESC and these two bytes.
fn starts_reply(introducer: u8, first: u8) -> bool {
    matches!(
        (introducer, first),
        (b'P', b'0'..=b'9' | b'>' | b'=' | b'!' | b'$' | b'+')
            | (b']', b'0'..=b'9' | b'l' | b'L')
            | (b'_', b'G')
    )
}
