//! One field of a dialog: its label, its widget, and the room that they take.

use crate::tui::input::Mouse;
use crate::tui::surface::{Area, Surface, cut_left, cut_top};
use crate::tui::text::{HotKeyLabel, width_of};
use crate::tui::text_editor::CodeBox;
use crate::tui::widgets::{Focus, ListBox, Pager, Scheme, TextField};
use crate::ui_model::{Code, Field, Key};

const MEMO_ROWS: u16 = 7;
const CODE_ROWS: u16 = 10;
const CODE_COLUMNS: u16 = 84;
const LIST_ROWS: u16 = 12;
const FIELD_COLUMNS: u16 = 30;

pub enum Widget {
    Note(Pager),
    Text(TextField),
    Memo(TextField),
    Code(Box<CodeBox>),
    Check(bool),
    Radio { options: Vec<HotKeyLabel>, chosen: usize },
    List(ListBox),
}

pub struct DialogControl {
    pub label: HotKeyLabel,
    pub widget: Widget,
    /// Where the widget was drawn, without a label above or beside it.
    pub area: Area,
}

pub fn wanted_width(field: &Field, labels: u16) -> u16 {
    let widest =
        |lines: &mut dyn Iterator<Item = &str>| lines.map(width_of).max().unwrap_or(0).min(500);
    match field {
        Field::Note(text) => widest(&mut text.lines()).min(68),
        Field::Text { .. } => labels + FIELD_COLUMNS,
        Field::Memo { .. } => 2 * FIELD_COLUMNS,
        Field::Code(_) => CODE_COLUMNS,
        Field::Check { label, .. } => widest(&mut label.lines()) + 4,
        Field::Radio { label, options, .. } | Field::List { label, options, .. } => {
            widest(&mut options.iter().chain([label]).map(String::as_str)) + 4
        }
    }
}

impl DialogControl {
    /// `title` is that of the dialog.
    pub fn new(field: &Field, title: &str) -> DialogControl {
        let (label, widget) = match field {
            Field::Note(text) => ("", Widget::Note(Pager::new(text))),
            Field::Text { label, value } => {
                (label.as_str(), Widget::Text(TextField::suggesting(value)))
            }
            Field::Memo { label, value, line } => {
                (label.as_str(), Widget::Memo(TextField::holding(value).at_line(*line)))
            }
            Field::Code(code) => {
                let name = format!("{title}\n{}", code.label);
                (code.label.as_str(), Widget::Code(Box::new(CodeBox::new(name, code))))
            }
            Field::Check { label, value } => (label.as_str(), Widget::Check(*value)),
            Field::Radio { label, options, chosen } => (
                label.as_str(),
                Widget::Radio {
                    options: options.iter().map(|option| HotKeyLabel::new(option)).collect(),
                    chosen: *chosen,
                },
            ),
            Field::List { label, options, chosen } => {
                (label.as_str(), Widget::List(ListBox::new(options.clone(), Some(*chosen))))
            }
        };
        DialogControl { label: HotKeyLabel::new(label), widget, area: Area::ZERO }
    }

    /// `field` with the value that the user has left here.
    pub fn answer(&self, field: &Field) -> Field {
        let mut field = field.clone();
        match (&mut field, &self.widget) {
            (
                Field::Text { value, .. } | Field::Memo { value, .. },
                Widget::Text(text) | Widget::Memo(text),
            ) => *value = text.text().into(),
            (Field::Code(field), Widget::Code(code)) => field.value = code.editor.text(),
            (Field::Check { value, .. }, Widget::Check(on)) => *value = *on,
            (Field::Radio { chosen, .. }, Widget::Radio { chosen: now, .. }) => *chosen = *now,
            (Field::List { chosen, .. }, Widget::List(list)) => *chosen = list.chosen.unwrap_or(0),
            _ => {}
        }
        field
    }

    pub fn takes_focus(&self) -> bool {
        !matches!(self.widget, Widget::Note(_))
    }

    /// The room that a label takes beside its field. A long one goes above instead.
    pub fn label_columns(&self) -> u16 {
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

    pub fn height(&self, width: u16) -> u16 {
        let rows = match &self.widget {
            Widget::Note(pager) => pager.height(width),
            Widget::Text(_) | Widget::Check(_) => 1,
            Widget::Memo(field) => MEMO_ROWS.max(field.line_count().min(999) as u16 + 1),
            Widget::Code(code) => CODE_ROWS.max(code.height(width)),
            Widget::Radio { options, .. } => options.len().min(999) as u16,
            Widget::List(list) => list.rows.len().min(LIST_ROWS.into()) as u16,
        };
        rows.saturating_add(self.has_label_above().into())
    }

    /// Says whether the key was one that this control takes. A code box has been offered it before.
    pub fn key(&mut self, key: Key) -> bool {
        match (&mut self.widget, key.code) {
            (Widget::Memo(field), Code::Enter) => drop(field.insert("\n")),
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

    pub fn mouse(&mut self, mouse: Mouse) {
        match &mut self.widget {
            Widget::Note(pager) => pager.mouse(mouse),
            Widget::List(list) => drop(list.mouse(mouse)),
            Widget::Code(code) => code.editor.mouse(mouse),
            _ if !mouse.is_click() => {}
            Widget::Text(field) | Widget::Memo(field) => drop(field.click(mouse.at)),
            Widget::Check(on) => *on = !*on,
            Widget::Radio { chosen, .. } => *chosen = (mouse.at.y - self.area.y).into(),
        }
    }

    pub fn draw(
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
        let option =
            |surface: &mut Surface, row: Area, mark: &str, label: &HotKeyLabel, focus: Focus| {
                let ink = if focus == Focus::Here { scheme.selected } else { scheme.text };
                let rest = surface.write(row, mark, ink);
                surface.label(rest, label, ink, surface.hot(scheme.accent, ink));
            };
        match &mut self.widget {
            Widget::Note(pager) => pager.draw(surface, area, scheme),
            Widget::Text(field) | Widget::Memo(field) => field.draw(surface, area, scheme, focus),
            Widget::Code(code) => code.editor.draw(surface, area, focus),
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
