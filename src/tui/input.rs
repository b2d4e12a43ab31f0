//! What the user did, in our own terms, and the thread that reads it from the terminal.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::Message;
use super::surface::Place;
use crate::script::{Code, Key};
use crate::sys::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press(Button),
    Drag(Button),
    Release,
    Hover,
    /// Negative away from the user.
    Wheel(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub gesture: Gesture,
    pub at: Place,
}

impl Mouse {
    pub fn is_click(&self) -> bool {
        self.gesture == Gesture::Press(Button::Left)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Mouse(Mouse),
    /// With `\n` line ends.
    Paste(String),
}

/// A request to stand still: say so on the first channel, and wait for the second to close.
type Halt = (Sender<()>, std::sync::mpsc::Receiver<()>);

/// Reads the terminal on a thread that is never joined, since crossterm can block for ever on
/// half an escape sequence.
pub struct Reader {
    halt: Arc<Mutex<Option<Halt>>>,
}

impl Reader {
    pub fn start(messages: Sender<Message>) -> Self {
        let halt = Arc::new(Mutex::new(None::<Halt>));
        let asked = Arc::clone(&halt);
        std::thread::spawn(move || {
            while let Ok(event) = event::read() {
                let as_message =
                    |input: Option<Input>| input.map_or(Message::Redraw, Message::Input);
                if burst_from(event)
                    .into_iter()
                    .any(|input| messages.send(as_message(input)).is_err())
                {
                    return;
                }
                let halt = lock(&asked).take();
                if let Some((halted, resumed)) = halt {
                    let _ = halted.send(());
                    let _ = resumed.recv();
                }
            }
            let _ = messages.send(Message::Quit);
        });
        Self { halt }
    }

    /// Leaves the keyboard to another program while `work` runs.
    pub fn stand_aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let ((halted, has_halted), (_resume, resumed)) = (channel(), channel());
        *lock(&self.halt) = Some((halted, resumed));
        // The reader is blocked, and a resize is the one event that we can cause ourselves.
        crate::sys::announce_resize();
        let _ = has_halted.recv_timeout(Duration::from_secs(1));
        work()
    }
}

/// An event and the keys that came at the same instant. RLE that a terminal pastes without
/// brackets arrives so, and is made a paste, since its letters would wreak havoc as commands.
fn burst_from(first: Event) -> Vec<Option<Input>> {
    /// With no time at all, crossterm would not even look.
    const INSTANT: Duration = Duration::from_micros(500);
    /// A long paste comes in several parts.
    const LULL: Duration = Duration::from_millis(40);
    let (mut inputs, mut text) = (vec![translate(first)], String::new());
    let mut is_pasted = false;
    while let Some(Some(Input::Key(key))) = inputs.last()
        && let Some(character) = key.typed().or((*key == Key::plain(Code::Enter)).then_some('\n'))
        && (!text.is_empty() || "#xbo".contains(character) || character.is_ascii_digit())
    {
        text.push(character);
        let is_waiting = |patience| event::poll(patience).unwrap_or(false);
        if !is_waiting(INSTANT) {
            is_pasted = is_pasted || is_rle(&text);
            if !is_pasted {
                break;
            } else if !is_waiting(LULL) {
                return vec![Some(Input::Paste(text))];
            }
        }
        inputs.push(event::read().ok().and_then(translate));
    }
    inputs
}

fn is_rle(text: &str) -> bool {
    let is_header = |line: &str| {
        let line = line.replace(' ', "");
        let rest = line.strip_prefix("x=").map(|rest| rest.trim_start_matches(char::is_numeric));
        rest.is_some_and(|rest| rest.starts_with(",y="))
    };
    let is_run = |character: char| character.is_ascii_digit() || "bo$!\n".contains(character);
    let has_notes =
        text.contains('\n') && ["#N ", "#C", "#O "].iter().any(|tag| text.starts_with(tag));
    has_notes || text.lines().any(is_header) || text.contains('$') && text.chars().all(is_run)
}

fn translate(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key).map(Input::Key),
        Event::Paste(text) => Some(Input::Paste(text.replace("\r\n", "\n").replace('\r', "\n"))),
        Event::Mouse(mouse) => {
            let is_modified = !mouse.modifiers.is_empty();
            let button = |button: MouseButton| match button {
                // A trackpad has no easy right drag.
                MouseButton::Left if is_modified => Button::Right,
                MouseButton::Left => Button::Left,
                MouseButton::Middle => Button::Middle,
                MouseButton::Right => Button::Right,
            };
            let gesture = match mouse.kind {
                MouseEventKind::Down(which) => Gesture::Press(button(which)),
                MouseEventKind::Drag(which) => Gesture::Drag(button(which)),
                MouseEventKind::Up(_) => Gesture::Release,
                MouseEventKind::Moved => Gesture::Hover,
                MouseEventKind::ScrollUp => Gesture::Wheel(-1),
                MouseEventKind::ScrollDown => Gesture::Wheel(1),
                MouseEventKind::ScrollLeft | MouseEventKind::ScrollRight => return None,
            };
            Some(Input::Mouse(Mouse { gesture, at: Place::new(mouse.column, mouse.row) }))
        }
        _ => None,
    }
}

fn translate_key(event: KeyEvent) -> Option<Key> {
    let held = |modifier: KeyModifiers| event.modifiers.contains(modifier);
    let code = match event.code {
        // In raw mode a line feed arrives as Ctrl+J, and some terminals send Ctrl+H for Backspace.
        KeyCode::Char('j') if held(KeyModifiers::CONTROL) => return Some(Key::plain(Code::Enter)),
        KeyCode::Char('h') if held(KeyModifiers::CONTROL) => {
            return Some(Key::plain(Code::Backspace));
        }
        KeyCode::Char(character) => Code::Char(character),
        KeyCode::F(number) => Code::Function(number),
        KeyCode::Enter => Code::Enter,
        KeyCode::Tab | KeyCode::BackTab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Insert => Code::Insert,
        KeyCode::Esc => Code::Esc,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        _ => return None,
    };
    let shift = held(KeyModifiers::SHIFT) || event.code == KeyCode::BackTab;
    Some(
        Key { ctrl: held(KeyModifiers::CONTROL), alt: held(KeyModifiers::ALT), shift, code }
            .normalized(),
    )
}
