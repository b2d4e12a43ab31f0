//! The bar at the foot of an editor, which asks what to find, what to put in its place, or which
//! line to go to.

use crate::tui::surface::{Area, ScreenPoint, Surface, cut_left, cut_right, cut_top};
use crate::tui::text::width_of;
use crate::tui::widgets::{Buttons, Focus, Scheme, TextField, cycle};
use crate::ui_model::{Code, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarPurpose {
    Find,
    Replace,
    GoToLine,
}

/// What the user asked for in the bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarEvent {
    /// Nothing but a change within the bar, such as to the text of a field.
    Edited,
    Next,
    Previous,
    ReplaceOne,
    ReplaceAll,
    Go,
    Close,
}

const BUTTONS: [(&str, BarEvent); 2] =
    [("Replace", BarEvent::ReplaceOne), ("All", BarEvent::ReplaceAll)];

pub struct EditorBar {
    pub purpose: BarPurpose,
    /// What to find or the line to go to, and then the replacement if there is one.
    fields: Vec<(&'static str, TextField)>,
    buttons: Buttons,
    /// The index of a field, or after those of a button.
    focused: usize,
}

impl EditorBar {
    pub fn new(purpose: BarPurpose, suggestion: &str) -> Self {
        let label = if purpose == BarPurpose::GoToLine { " Go to line " } else { " Find " };
        let mut fields = vec![(label, TextField::suggesting(suggestion))];
        let mut buttons = Buttons::default();
        if purpose == BarPurpose::Replace {
            fields.push((" With ", TextField::suggesting("")));
            buttons = Buttons::new(BUTTONS.map(|(label, _)| label));
        }
        Self { purpose, fields, buttons, focused: 0 }
    }

    pub fn answer(&self) -> &str {
        self.fields[0].1.text()
    }

    pub fn replacement(&self) -> Option<&str> {
        self.fields.get(1).map(|(_, field)| field.text())
    }

    pub fn height(&self) -> u16 {
        self.fields.len() as u16
    }

    /// `None` if the key means nothing here.
    pub fn key(&mut self, key: Key) -> Option<BarEvent> {
        let button = self.focused.checked_sub(self.fields.len()).map(|index| BUTTONS[index].1);
        let searches = self.purpose != BarPurpose::GoToLine;
        let stops = self.fields.len() + self.buttons.count();
        match (key.code, self.purpose) {
            (Code::Esc, _) => return Some(BarEvent::Close),
            (Code::Enter | Code::Char(' '), _) if button.is_some() => return button,
            (Code::Down, _) if searches => return Some(BarEvent::Next),
            (Code::Up, _) if searches => return Some(BarEvent::Previous),
            (Code::Enter, BarPurpose::Find) => return Some(BarEvent::Next),
            (Code::Enter, BarPurpose::GoToLine) => return Some(BarEvent::Go),
            (Code::Enter, _) if self.focused == 1 => return Some(BarEvent::ReplaceOne),
            (Code::Enter | Code::Tab, _) => {
                self.focused = cycle(self.focused, if key.shift { -1 } else { 1 }, stops)
            }
            (Code::Left, _) if button.is_some() => self.focused -= 1,
            (Code::Right, _) if button.is_some() => {
                self.focused = (self.focused + 1).min(stops - 1)
            }
            _ => self.fields.get_mut(self.focused)?.1.key(key).then_some(())?,
        }
        Some(BarEvent::Edited)
    }

    /// Takes the first line of `text` into the field that has the focus.
    pub fn paste(&mut self, text: &str) {
        if let Some((_, field)) = self.fields.get_mut(self.focused) {
            field.insert(text.lines().next().unwrap_or_default());
        }
    }

    /// `None` if the click missed the fields and the buttons.
    pub fn click(&mut self, place: ScreenPoint) -> Option<BarEvent> {
        if let Some(index) = self.buttons.at(place) {
            return Some(BUTTONS[index].1);
        }
        self.focused = self.fields.iter_mut().position(|(_, field)| field.click(place))?;
        Some(BarEvent::Edited)
    }

    /// `remark` goes beside the first field.
    pub fn draw(&mut self, surface: &mut Surface, mut area: Area, remark: &str, focus: Focus) {
        let scheme = Scheme::dialog(surface);
        surface.fill(area, scheme.text);
        let wanted = self.buttons.width().max(width_of(remark)).max(10) + 2;
        let side_width = wanted.min(area.width - area.width / 3);
        let mut side = cut_right(&mut area, side_width);
        cut_left(&mut side, 1);
        surface.write(cut_top(&mut side, 1), remark, scheme.text);
        let button = self.focused.checked_sub(self.fields.len());
        self.buttons.draw(surface, side, scheme, button);
        for (index, (label, field)) in self.fields.iter_mut().enumerate() {
            let rest = surface.write(cut_top(&mut area, 1), label, scheme.text);
            field.draw(
                surface,
                rest,
                scheme,
                Focus::when(focus == Focus::Here && index == self.focused),
            );
        }
    }
}
