//! A script's dialog or alert: a column of fields above a row of buttons.

use std::sync::mpsc::Sender;

use super::{ACCEPT, Layer, Outcome, Subject, first_line, tab_step};
use crate::script::{Answers, Code, Dialog, Field, Key, Tone};
use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Lines, Surface, cut_bottom, cut_left, cut_top, inset, width_of};
use crate::tui::text::Label;
use crate::tui::widgets::{Buttons, Focus, ListBox, Pager, Scheme, TextField, cycle};

const MEMO_ROWS: u16 = 7;
const LIST_ROWS: u16 = 12;
const FIELD_COLUMNS: u16 = 30;

enum Widget {
    Note(Pager),
    Text(TextField),
    Memo(TextField),
    Check(bool),
    Radio { options: Vec<Label>, chosen: usize },
    List(ListBox),
}

struct Control {
    label: Label,
    widget: Widget,
    /// Where the widget was drawn, without a label above or beside it.
    area: Area,
}

pub struct DialogBox {
    dialog: Dialog,
    controls: Vec<Control>,
    buttons: Buttons,
    /// Counts through the controls, and then the buttons.
    focus: usize,
    reply: Sender<Answers>,
}

impl DialogBox {
    pub fn new(dialog: Dialog, reply: Sender<Answers>) -> Self {
        let controls: Vec<Control> = dialog.fields.iter().map(Control::new).collect();
        let focus = controls.iter().position(Control::takes_focus).unwrap_or(controls.len());
        Self {
            buttons: Buttons::new(dialog.buttons.iter().chain(&dialog.cancel)),
            dialog,
            controls,
            focus,
            reply,
        }
    }

    fn press(&mut self, button: usize) -> Outcome {
        if button < self.dialog.buttons.len() {
            let fields = self
                .dialog
                .fields
                .iter()
                .zip(&self.controls)
                .map(|(field, control)| control.answer(field));
            let _ = self.reply.send(Answers { button, fields: fields.collect() });
        }
        Outcome::Close
    }

    fn move_focus(&mut self, step: isize) {
        let count = self.controls.len() + self.buttons.count();
        let stops = (1..=count as isize).map(|distance| cycle(self.focus, distance * step, count));
        let takes_focus =
            |&index: &usize| self.controls.get(index).is_none_or(Control::takes_focus);
        self.focus = stops.into_iter().find(takes_focus).unwrap_or(self.focus);
    }

    fn hot_key(&mut self, letter: char) -> Outcome {
        if let Some(button) = self.buttons.with_key(letter) {
            return self.press(button);
        }
        for (index, control) in self.controls.iter_mut().enumerate() {
            match &mut control.widget {
                Widget::Radio { options, chosen }
                    if let Some(option) =
                        options.iter().position(|option| option.has_key(letter)) =>
                {
                    *chosen = option;
                }
                _ if !control.label.has_key(letter) => continue,
                Widget::Check(on) => *on = !*on,
                _ => {}
            }
            self.focus = index;
            return Outcome::Stay;
        }
        Outcome::Unhandled
    }

    /// The rows of each control, with the ones that scroll giving way if there are too many.
    fn heights(&self, width: u16, room: u16) -> Vec<u16> {
        let mut heights: Vec<u16> =
            self.controls.iter().map(|control| control.height(width).min(room.max(1))).collect();
        while heights.iter().map(|&height| u32::from(height)).sum::<u32>() > room.into() {
            let scrolls = |&index: &usize| {
                heights[index] > 2 && !matches!(self.controls[index].widget, Widget::Radio { .. })
            };
            let Some(tallest) =
                (0..heights.len()).filter(scrolls).max_by_key(|&index| heights[index])
            else {
                break;
            };
            heights[tallest] -= 1;
        }
        heights
    }
}

impl Layer for DialogBox {
    fn draw(&mut self, surface: &mut Surface) {
        let scheme = if self.dialog.tone == Tone::Alert {
            Scheme::alert(surface)
        } else {
            Scheme::dialog(surface)
        };
        let screen = surface.area();
        let is_text = |control: &&Control| matches!(control.widget, Widget::Text(_));
        let labels =
            self.controls.iter().filter(is_text).map(Control::label_columns).max().unwrap_or(0);
        let wanted = self.dialog.fields.iter().map(|field| wanted_width(field, labels));
        let wanted = wanted
            .chain([self.buttons.width(), width_of(&self.dialog.title), 28])
            .max()
            .unwrap_or(0);
        let width =
            wanted.min(screen.width.saturating_sub(8).max(screen.width.saturating_sub(4).min(32)));
        let button_rows = self.buttons.height(width);
        let room = screen.height.saturating_sub(button_rows + 4);
        let heights = self.heights(width, room);
        let total = heights.iter().fold(0u16, |sum, &height| sum.saturating_add(height));
        let gaps = heights.len().saturating_sub(1).min(999) as u16;
        let gap = u16::from(total.saturating_add(gaps) <= room);
        let area = surface.centered(width + 4, total.saturating_add(gap * gaps + button_rows + 4));
        let mut inside = inset(surface.float(area, Lines::DOUBLE, scheme.text), 1, 0);
        if !self.dialog.title.is_empty() {
            surface.write_centered(
                inset(area, 1, 0),
                &format!(" {} ", self.dialog.title),
                surface.hot(scheme.accent, scheme.text),
            );
        }
        let button_area = cut_bottom(&mut inside, button_rows);
        self.buttons.draw(
            surface,
            button_area,
            scheme,
            self.focus.checked_sub(self.controls.len()),
        );
        let padding = u16::from(inside.height > 2);
        inside = inset(inside, 0, padding);
        // On a screen too small for them all, the first controls make way for the one in focus.
        let reach = |first: usize| {
            heights
                .iter()
                .take(self.focus + 1)
                .skip(first)
                .map(|&rows| u32::from(rows + gap))
                .sum::<u32>()
        };
        let last = self.focus.min(heights.len().saturating_sub(1));
        let first =
            (0..last).find(|&first| reach(first) <= u32::from(inside.height + gap)).unwrap_or(last);
        for (index, (control, height)) in self.controls.iter_mut().zip(heights).enumerate() {
            let rows = if index < first { Area::ZERO } else { cut_top(&mut inside, height + gap) };
            control.draw(
                surface,
                Area { height: rows.height.min(height), ..rows },
                labels,
                scheme,
                Focus::when(index == self.focus),
            );
        }
    }

    fn key(&mut self, key: Key) -> Outcome {
        if key == ACCEPT {
            return self.press(0);
        }
        if self.controls.get_mut(self.focus).is_some_and(|control| control.key(key)) {
            return Outcome::Stay;
        }
        let button = self.focus.checked_sub(self.controls.len());
        match key.code {
            Code::Enter => return self.press(button.unwrap_or(0)),
            Code::Char(' ') if let Some(button) = button => return self.press(button),
            Code::Up | Code::Left => self.move_focus(-1),
            Code::Down | Code::Right => self.move_focus(1),
            Code::PageUp | Code::PageDown => {
                for control in &mut self.controls {
                    if let Widget::Note(pager) = &mut control.widget {
                        pager.key(key);
                    }
                }
            }
            Code::Char(letter) if !key.ctrl => return self.hot_key(letter),
            _ if let Some(step) = tab_step(key) => self.move_focus(step),
            _ => return Outcome::Unhandled,
        }
        Outcome::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Outcome {
        if let Some(button) = self.buttons.at(mouse.at).filter(|_| mouse.is_click()) {
            return self.press(button);
        }
        let Some(index) = self.controls.iter().position(|control| control.area.contains(mouse.at))
        else {
            return Outcome::Stay;
        };
        self.controls[index].mouse(mouse);
        if mouse.is_click() && self.controls[index].takes_focus() {
            self.focus = index;
        }
        Outcome::Stay
    }

    fn paste(&mut self, text: &str) {
        match self.controls.get_mut(self.focus).map(|control| &mut control.widget) {
            Some(Widget::Text(field)) => field.insert(first_line(text)),
            Some(Widget::Memo(field)) => field.insert(text),
            _ => {}
        }
    }

    fn subject(&self) -> Option<Subject> {
        Some(Subject::Context(format!("dialog:{}", self.dialog.title)))
    }
}

fn wanted_width(field: &Field, labels: u16) -> u16 {
    let widest =
        |lines: &mut dyn Iterator<Item = &str>| lines.map(width_of).max().unwrap_or(0).min(500);
    match field {
        Field::Note(text) => widest(&mut text.lines()).min(68),
        Field::Text { .. } => labels + FIELD_COLUMNS,
        Field::Memo { .. } => 2 * FIELD_COLUMNS,
        Field::Check { label, .. } => widest(&mut label.lines()) + 4,
        Field::Radio { label, options, .. } | Field::List { label, options, .. } => {
            widest(&mut options.iter().chain([label]).map(String::as_str)) + 4
        }
    }
}

impl Control {
    fn new(field: &Field) -> Control {
        let (label, widget) = match field {
            Field::Note(text) => ("", Widget::Note(Pager::new(text))),
            Field::Text { label, value } => {
                (label.as_str(), Widget::Text(TextField::suggesting(value)))
            }
            Field::Memo { label, value } => {
                (label.as_str(), Widget::Memo(TextField::holding(value)))
            }
            Field::Check { label, value } => (label.as_str(), Widget::Check(*value)),
            Field::Radio { label, options, chosen } => (
                label.as_str(),
                Widget::Radio {
                    options: options.iter().map(|option| Label::new(option)).collect(),
                    chosen: *chosen,
                },
            ),
            Field::List { label, options, chosen } => {
                (label.as_str(), Widget::List(ListBox::new(options.clone(), Some(*chosen))))
            }
        };
        Control { label: Label::new(label), widget, area: Area::ZERO }
    }

    /// `field` with the value that the user has left here.
    fn answer(&self, field: &Field) -> Field {
        let mut field = field.clone();
        match (&mut field, &self.widget) {
            (
                Field::Text { value, .. } | Field::Memo { value, .. },
                Widget::Text(text) | Widget::Memo(text),
            ) => *value = text.text().into(),
            (Field::Check { value, .. }, Widget::Check(on)) => *value = *on,
            (Field::Radio { chosen, .. }, Widget::Radio { chosen: now, .. }) => *chosen = *now,
            (Field::List { chosen, .. }, Widget::List(list)) => *chosen = list.chosen.unwrap_or(0),
            _ => {}
        }
        field
    }

    fn takes_focus(&self) -> bool {
        !matches!(self.widget, Widget::Note(_))
    }

    /// The room that a label takes beside its field. A long one goes above instead.
    fn label_columns(&self) -> u16 {
        match self.label.width() {
            width @ 1..=24 => width + 2,
            _ => 0,
        }
    }

    fn has_label_above(&self) -> bool {
        match self.widget {
            Widget::Check(_) => false,
            Widget::Text(_) if self.label_columns() > 0 => false,
            _ => !self.label.text.is_empty(),
        }
    }

    fn height(&self, width: u16) -> u16 {
        let rows = match &self.widget {
            Widget::Note(pager) => pager.height(width),
            Widget::Text(_) | Widget::Check(_) => 1,
            Widget::Memo(field) => MEMO_ROWS.max(field.line_count().min(999) as u16 + 1),
            Widget::Radio { options, .. } => options.len().min(999) as u16,
            Widget::List(list) => list.rows.len().min(LIST_ROWS.into()) as u16,
        };
        rows.saturating_add(self.has_label_above().into())
    }

    /// Says whether the key was one that this control takes.
    fn key(&mut self, key: Key) -> bool {
        match (&mut self.widget, key.code) {
            (Widget::Memo(field), Code::Enter) => field.insert("\n"),
            (Widget::Text(field) | Widget::Memo(field), _) => return field.key(key),
            (Widget::Check(on), Code::Char(' ')) => *on = !*on,
            (Widget::Radio { chosen, .. }, Code::Up) if *chosen > 0 => *chosen -= 1,
            (Widget::Radio { options, chosen }, Code::Down) if *chosen + 1 < options.len() => {
                *chosen += 1
            }
            (Widget::List(list), _) if let Some(letter) = key.typed() => list.seek(letter),
            (Widget::List(list), _) => return list.key(key),
            _ => return false,
        }
        true
    }

    fn mouse(&mut self, mouse: Mouse) {
        match &mut self.widget {
            Widget::Note(pager) => pager.mouse(mouse),
            Widget::List(list) => drop(list.mouse(mouse)),
            _ if !mouse.is_click() => {}
            Widget::Text(field) | Widget::Memo(field) => drop(field.click(mouse.at)),
            Widget::Check(on) => *on = !*on,
            Widget::Radio { chosen, .. } => *chosen = (mouse.at.y - self.area.y).into(),
        }
    }

    fn draw(
        &mut self,
        surface: &mut Surface,
        mut area: Area,
        labels: u16,
        scheme: Scheme,
        focus: Focus,
    ) {
        let hot = surface.hot(scheme.accent, scheme.text);
        if self.has_label_above() {
            surface.label(cut_top(&mut area, 1), &self.label, scheme.text, hot);
        } else if matches!(self.widget, Widget::Text(_)) {
            surface.label(cut_left(&mut area, labels), &self.label, scheme.text, hot);
        }
        self.area = area;
        let option = |surface: &mut Surface, row: Area, mark: &str, label: &Label, focus: Focus| {
            let ink = if focus == Focus::Here { scheme.selected } else { scheme.text };
            let rest = surface.write(row, mark, ink);
            surface.label(rest, label, ink, surface.hot(scheme.accent, ink));
        };
        match &mut self.widget {
            Widget::Note(pager) => pager.draw(surface, area, scheme),
            Widget::Text(field) | Widget::Memo(field) => field.draw(surface, area, scheme, focus),
            Widget::Check(on) => {
                option(surface, area, if *on { "[X] " } else { "[ ] " }, &self.label, focus)
            }
            Widget::Radio { options, chosen } => {
                for (index, label) in options.iter().enumerate() {
                    let (mark, focus) = if index == *chosen {
                        ("(•) ", focus)
                    } else {
                        ("( ) ", Focus::Elsewhere)
                    };
                    option(surface, cut_top(&mut area, 1), mark, label, focus);
                }
            }
            Widget::List(list) => list.draw(surface, area, scheme),
        }
    }
}
