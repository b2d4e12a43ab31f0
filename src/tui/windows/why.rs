//! The Why window: the neighborhood of the cell under the cursor, and what in the rule decides it.

use crate::app::{CellExplanation, Command};
use crate::theme::Part;
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface, cut_bottom, inset};
use crate::tui::widgets::{Buttons, Focus, Pager, Scheme};
use crate::ui_model::{Key, WindowKind, without_marks};

const BUTTONS: [&str; 3] = ["&Close", "&Trace", "&Edit"];

#[derive(Default)]
pub struct WhyWindow {
    /// `None` until the worker has sent one, and while the game has no rule.
    explanation: Option<CellExplanation>,
    text: Pager,
    buttons: Buttons,
}

impl WhyWindow {
    pub fn show(&mut self, explanation: Option<CellExplanation>) {
        let [old, new] = [&self.explanation, &explanation].map(|it| it.as_ref().map(text_of));
        if old != new {
            self.text = Pager::new(&new.unwrap_or_default());
        }
        self.explanation = explanation;
    }

    /// Trace needs a closure, and Edit needs one in a file of the user's.
    fn button_count(&self) -> usize {
        let first = self.explanation.as_ref().and_then(|it| it.lines.first());
        first.map_or(1, |(source, _)| 2 + usize::from(source.path.is_some()))
    }

    fn press(&self, button: usize) -> Option<WindowRequest> {
        if button == 0 {
            return Some(WindowRequest::Close);
        }
        let CellExplanation { cell, lines, .. } = self.explanation.as_ref()?;
        let (source, line) = lines.last()?;
        Some(match button {
            1 => WindowRequest::Send(Command::TraceRule(*cell)),
            _ => WindowRequest::OpenEditor { path: source.path.clone()?, line: *line },
        })
    }
}

impl WindowContent for WhyWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Why
    }

    fn title(&self) -> String {
        let cell = self.explanation.as_ref().map(|it| it.cell);
        cell.map_or("Why".into(), |cell| format!("Why ({},{})", cell.x, cell.y))
    }

    fn draw(&mut self, surface: &mut Surface, mut inside: Area, focus: Focus) {
        let scheme = Scheme::window(surface);
        surface.fill(inside, surface.ink(Part::Window));
        // The letters work only while this window has the focus.
        let label =
            |it: &&str| if focus == Focus::Here { it.to_string() } else { without_marks(it) };
        self.buttons = Buttons::new(BUTTONS[..self.button_count()].iter().map(label));
        self.buttons.lacks_default = true;
        let rows = self.buttons.height(inside.width).min(inside.height / 3);
        self.buttons.draw(surface, cut_bottom(&mut inside, rows), scheme, None);
        self.text.draw(surface, inset(inside, 1, 0), scheme);
    }

    fn key(&mut self, key: Key, requests: &mut Vec<WindowRequest>) -> bool {
        let button = key.typed().and_then(|letter| self.buttons.with_key(letter));
        requests.extend(button.and_then(|button| self.press(button)));
        button.is_some() || key.typed().is_none() && self.text.key(key)
    }

    fn mouse(&mut self, mouse: Mouse, requests: &mut Vec<WindowRequest>) {
        self.text.mouse(mouse);
        let button = self.buttons.at(mouse.at).filter(|_| mouse.is_click());
        requests.extend(button.and_then(|button| self.press(button)));
    }
}

/// The outcome, the neighborhood, the condition and the lines. A large neighborhood comes last.
fn text_of(explanation: &CellExplanation) -> String {
    let CellExplanation { rule, state, next, neighborhood, reason, lines, .. } = explanation;
    let label = |state: u8| match (rule.states(), rule.state_names()) {
        (2, []) => ["dead", "alive"][usize::from(state != 0)].into(),
        (_, []) => format!("state {state}"),
        _ => rule.state_label(state),
    };
    let mut parts = vec![match state == next {
        true => format!("# Stays {}", label(*state)),
        false => format!("# From {} to {}", label(*state), label(*next)),
    }];
    parts.extend((!reason.is_empty()).then(|| reason.clone()));
    let mut script = None;
    for (source, line) in lines {
        if script.replace(&source.name) != Some(&source.name) {
            parts.push(format!("# {}", super::trace::file_name(&source.name)));
        }
        let text = source.text.lines().nth(line - 1).unwrap_or_default();
        parts.push(format!("{line}: {}", text.trim()));
    }
    let place = if neighborhood.len() > 3 { parts.len() } else { 1 };
    parts.insert(place, picture(neighborhood, rule.states()));
    if neighborhood.len() / 2 < rule.reach() as usize {
        parts.push(format!("The rule sees further, to {} cells.", rule.reach()));
    }
    parts.join("\n")
}

/// Rows of states, with the middle one in brackets.
fn picture(neighborhood: &[Vec<Option<u8>>], states: u16) -> String {
    let highest = neighborhood.iter().flatten().flatten().max().copied().unwrap_or(0);
    let (width, middle) = (highest.to_string().len(), neighborhood.len() / 2);
    let row = |(y, row): (usize, &Vec<Option<u8>>)| {
        let cell = |(x, state): (usize, &Option<u8>)| {
            let before = match (y == middle, x.checked_sub(middle)) {
                (true, Some(0)) => '[',
                (true, Some(1)) => ']',
                _ => ' ',
            };
            let symbol = match state {
                None => String::new(),
                Some(0) => "·".into(),
                Some(_) if states == 2 => "■".into(),
                Some(state) => state.to_string(),
            };
            format!("{before}{symbol:>width$}")
        };
        row.iter().enumerate().map(cell).collect::<String>()
    };
    neighborhood.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
}
