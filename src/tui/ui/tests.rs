//! Random keys, pastes and mouse events, on screens of every awkward size.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::Ui;
use crate::app::{Link, Update, UserPrompt};
use crate::graphics::CharacterSize;
use crate::sys::Folders;
use crate::sys::test_rng::TestRng;
use crate::tui::input::{Button, Gesture, Mouse, UserInput};
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, ColorDepth, ScreenPoint};
use crate::ui_model::Field;
use crate::workspace::{DocumentId, Launch};

const KEYS: &str = "F10 F10 F1 Esc Esc Enter Enter Tab Shift+Tab Up Down Down Left Right Home End \
    PageUp PageDown Shift+Left Shift+Down Ctrl+Up Delete Space n b u U z z x x x f F N P # \
    c v M r h p . l g 0 + - : 3 ( Ctrl+A Ctrl+O Ctrl+N Ctrl+R Ctrl+W Alt+E \
    Alt+G Alt+P Alt+R Alt+V";
const SIDES: [u16; 14] = [1, 2, 3, 4, 5, 7, 10, 13, 24, 25, 26, 40, 80, 130];

struct Fuzzer {
    ui: Ui,
    updates: Receiver<(DocumentId, Update)>,
    rng: TestRng,
}

impl Fuzzer {
    fn screen(&mut self) -> Area {
        Area::new(0, 0, SIDES[self.rng.below(SIDES.len())], SIDES[self.rng.below(SIDES.len() - 2)])
    }

    fn input(&mut self) -> UserInput {
        let buttons = [Button::Left, Button::Left, Button::Right, Button::Middle];
        let button = buttons[self.rng.below(buttons.len())];
        let gestures = [
            Gesture::Press(button),
            Gesture::Drag(button),
            Gesture::Release,
            Gesture::Hover,
            Gesture::Wheel(-1),
            Gesture::Wheel(1),
        ];
        let keys: Vec<&str> = KEYS.split_whitespace().collect();
        let Area { width, height, .. } = self.ui.screen;
        match self.rng.below(20) {
            0 => {
                UserInput::Paste(["bo$2bo$3o!", "生命\u{1b}[2J\n\n", ""][self.rng.below(3)].into())
            }
            1..=6 => UserInput::Mouse(Mouse {
                within: None,
                gesture: gestures[self.rng.below(gestures.len())],
                at: ScreenPoint::new(
                    self.rng.below(width.into()) as u16,
                    self.rng.below(height.into()) as u16,
                ),
            }),
            _ => UserInput::Key(keys[self.rng.below(keys.len())].parse().unwrap()),
        }
    }

    /// Lets the worker answer, or stops it if it has been set a long task.
    fn receive_updates(&mut self) {
        loop {
            let timeout = Duration::from_millis(if self.ui.is_busy() { 200 } else { 0 });
            match self.updates.recv_timeout(timeout) {
                Ok((document, update)) => {
                    assert!(!reports_a_bug(&update), "the worker panicked");
                    self.ui.update(document, update);
                    self.ui.frame_shown();
                }
                Err(_) if self.ui.is_busy() => self.ui.link.interrupt(),
                Err(_) => return,
            }
        }
    }

    fn act(&mut self) {
        self.receive_updates();
        // A file dialog starts in the project's folder, so the fuzzer may only browse it.
        let help_subject = self.ui.modals.last().and_then(|modal| modal.help_subject());
        let input = match help_subject {
            Some(HelpSubject::Context(context)) if context == "files" => {
                UserInput::Key(["Down", "Tab", "Esc"][self.rng.below(3)].parse().unwrap())
            }
            _ => self.input(),
        };
        self.ui.input(input);
        self.ui.take_requests();
        let screen = if self.rng.below(4) == 0 { self.screen() } else { self.ui.screen };
        assert_eq!(self.ui.draw_with_pictures(screen).text.area, screen);
    }
}

fn reports_a_bug(update: &Update) -> bool {
    let Update::Ask(UserPrompt::Dialog(dialog, _)) = update else { return false };
    matches!(&dialog.fields[..], [Field::Note(text)] if text.contains("has a bug"))
}

#[test]
fn no_input_on_any_size_of_screen_panics() {
    let seeds = std::env::var("FOXLIFE_FUZZ_SEEDS").map_or(3, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let home = tempfile::tempdir().unwrap();
        let (sender, updates) = channel();
        let file = ["gun", "acorn", "zoo"][seed as usize % 3];
        let launch = Launch { file: Some(file.into()), ..Launch::default() };
        let sender = Arc::new(move |document, update| drop(sender.send((document, update))));
        let link = Link::start(launch, Folders::under(home.path().into()), sender).unwrap();
        let mut ui = Ui::new(link, ColorDepth::True, Area::new(0, 0, 80, 24));
        ui.character = (seed % 3 == 1).then_some(CharacterSize { width: 4, height: 8 });
        while ui.is_busy() {
            let (document, update) = updates.recv().unwrap();
            ui.update(document, update);
        }
        let mut fuzzer = Fuzzer { ui, updates, rng: TestRng(seed) };
        (0..500).for_each(|_| fuzzer.act());
        assert_eq!(fuzzer.ui.close(fuzzer.updates), Ok(()));
    }
}
