//! Turns bytes into inputs, and groups characters that come faster than anyone types. It is given
//! the time, and reads no clock.

use std::mem::take;
use std::time::Duration;

use super::decoder::Decoder;
use super::{Gesture, MAX_PASTE_BYTES, TerminalEvent, UserInput, key_of_character, pasted};

/// How long a character waits to see whether it is the first of a paste.
const FIRST_WAIT: Duration = Duration::from_millis(20);
/// Running and stepping hardly wait: they should feel immediate, and pastes seldom start so.
const QUICK_KEYS: [&str; 2] = [" ", "n"];
const QUICK_WAIT: Duration = Duration::from_millis(1);
/// How long a burst waits for more of itself.
const NEXT_WAIT: Duration = Duration::from_millis(35);
/// How long a burst waits if it is plainly unfinished, or so long that it must come in parts.
const LONG_WAIT: Duration = Duration::from_millis(400);
const LONG_BYTES: usize = 1000;
/// A key that is held down is passed on this often, however fast it repeats.
const REPEAT_WAIT: Duration = Duration::from_millis(60);
/// A picture may start with many of one of these, which is not a key held down.
const PICTURE_MARKS: &str = ".*O";

#[derive(Default)]
pub struct BurstDecoder {
    decoder: Decoder,
    text: String,
    is_oversized: bool,
    first_at: Duration,
    last_at: Duration,
    inputs: Vec<UserInput>,
    replies: Vec<Vec<u8>>,
}

impl BurstDecoder {
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<UserInput> {
        let events = self.decoder.feed(bytes, now);
        self.group(events, now);
        take(&mut self.inputs)
    }

    /// The terminal's answers to queries since the last call.
    pub fn take_replies(&mut self) -> Vec<Vec<u8>> {
        take(&mut self.replies)
    }

    /// When to call [`BurstDecoder::expire`], if nothing more has come by then.
    pub fn deadline(&self) -> Option<Duration> {
        self.decoder.deadline().into_iter().chain(self.text_deadline()).min()
    }

    pub fn expire(&mut self, now: Duration) -> Vec<UserInput> {
        if self.decoder.deadline().is_some_and(|deadline| deadline <= now) {
            let events = self.decoder.expire();
            self.group(events, now);
        }
        if self.text_deadline().is_some_and(|deadline| deadline <= now) {
            self.end_burst();
        }
        take(&mut self.inputs)
    }

    fn text_deadline(&self) -> Option<Duration> {
        let (text, first) = (self.text.as_str(), self.text.chars().next()?);
        Some(if text.len() > LONG_BYTES || pasted::is_unfinished_rle(text) {
            self.last_at + LONG_WAIT
        } else if QUICK_KEYS.contains(&text) {
            self.last_at + QUICK_WAIT
        } else if text.len() > 1 && PICTURE_MARKS.contains(first) {
            self.last_at + NEXT_WAIT
        } else if text.chars().all(|character| character == first) {
            (self.last_at + FIRST_WAIT).min(self.first_at + REPEAT_WAIT)
        } else {
            self.last_at + NEXT_WAIT
        })
    }

    fn group(&mut self, events: Vec<TerminalEvent>, now: Duration) {
        for event in events {
            match event {
                TerminalEvent::Text(character) => self.add(character, now),
                TerminalEvent::Reply(reply) => self.replies.push(reply),
                // The hand that pastes may move the mouse.
                TerminalEvent::Input(input @ UserInput::Mouse(mouse))
                    if mouse.gesture == Gesture::Hover =>
                {
                    self.inputs.push(input);
                }
                TerminalEvent::Input(input) => {
                    self.end_burst();
                    self.inputs.push(input);
                }
            }
        }
    }

    fn add(&mut self, character: char, now: Duration) {
        if self.text.is_empty() {
            self.first_at = now;
        }
        self.last_at = now;
        self.is_oversized = self.text.len() >= MAX_PASTE_BYTES;
        if !self.is_oversized {
            self.text.push(character);
        }
    }

    fn end_burst(&mut self) {
        let text = take(&mut self.text);
        let mut characters = text.chars();
        self.inputs.push(match (characters.next(), characters.next()) {
            (None, _) => return,
            (Some(only), None) => UserInput::Key(key_of_character(only)),
            _ if take(&mut self.is_oversized) => UserInput::OversizedPaste,
            _ => UserInput::Burst(text),
        });
    }
}
