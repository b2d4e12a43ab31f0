//! A script's dialog or alert: a column of fields above a row of buttons.

use std::sync::mpsc::Sender;

use super::control::{DialogControl, Widget, wanted_width};
use super::preview_pane::PreviewPane;
use super::{ACCEPT, HelpSubject, Modal, Response, first_line, tab_step};
use crate::app::DialogPreview;
use crate::tui::input::{Gesture, Mouse};
use crate::tui::surface::{Area, Surface, cut_bottom, cut_left, cut_top, inset};
use crate::tui::text::width_of;
use crate::tui::text_editor::CodeBox;
use crate::tui::widgets::{Buttons, Focus, Scheme, cycle};
use crate::ui_model::{Answers, Code, Dialog, Field, Key, Tone};

const MIN_COLUMNS: u16 = 28;
/// The columns for the fields, beside a preview that takes the rest.
const COLUMNS_BESIDE_PREVIEW: u16 = 24;
/// The columns and rows of a dialog with a preview, on a screen that has room for them.
const SIZE_WITH_PREVIEW: (u16, u16) = (150, 58);

pub struct DialogBox {
    dialog: Dialog,
    controls: Vec<DialogControl>,
    buttons: Buttons,
    /// The index of what has the focus, counting the controls and then the buttons.
    focus: usize,
    preview: Option<PreviewPane>,
    reply: Sender<Answers>,
}

impl DialogBox {
    pub fn new(dialog: Dialog, reply: Sender<Answers>) -> Self {
        let controls: Vec<DialogControl> =
            dialog.fields.iter().map(|field| DialogControl::new(field, &dialog.title)).collect();
        let focus = controls.iter().position(DialogControl::takes_focus).unwrap_or(controls.len());
        Self {
            buttons: Buttons::new(dialog.buttons.iter().chain(&dialog.cancel)),
            dialog,
            controls,
            focus,
            preview: None,
            reply,
        }
    }

    pub fn with_preview(self, preview: DialogPreview) -> Self {
        Self { preview: Some(PreviewPane::new(preview)), ..self }
    }

    /// The fields with the values that they have now.
    fn fields(&self) -> Vec<Field> {
        let controls = self.dialog.fields.iter().zip(&self.controls);
        controls.map(|(field, control)| control.answer(field)).collect()
    }

    fn press(&mut self, button: usize) -> Response {
        if button < self.dialog.buttons.len() {
            let _ = self.reply.send(Answers { button, fields: self.fields() });
        }
        Response::Close
    }

    fn move_focus(&mut self, step: isize) {
        let count = self.controls.len() + self.buttons.count();
        let stops = (1..=count as isize).map(|distance| cycle(self.focus, distance * step, count));
        let takes_focus =
            |&index: &usize| self.controls.get(index).is_none_or(DialogControl::takes_focus);
        self.focus = stops.into_iter().find(takes_focus).unwrap_or(self.focus);
    }

    fn hot_key(&mut self, letter: char) -> Response {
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
            return Response::Stay;
        }
        Response::Unhandled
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

    /// The columns before the text fields, which line up.
    fn label_columns(&self) -> u16 {
        let is_text = |control: &&DialogControl| matches!(control.widget, Widget::Text(_));
        self.controls.iter().filter(is_text).map(DialogControl::label_columns).max().unwrap_or(0)
    }

    /// The columns inside the frame and its margins.
    fn width(&self, screen: Area) -> u16 {
        let labels = self.label_columns();
        let fields = self.dialog.fields.iter().map(|field| wanted_width(field, labels));
        let wanted = fields.chain([self.buttons.width(), width_of(&self.dialog.title)]);
        // A narrow screen cannot spare a margin around the dialog.
        let room = screen.width.saturating_sub(8).max(screen.width.saturating_sub(4).min(32));
        wanted.fold(MIN_COLUMNS, u16::max).min(room)
    }

    /// On a screen too small for them all, the first controls make way for the one in focus.
    fn first_shown(&self, heights: &[u16], gap: u16, room: u16) -> usize {
        let last = self.focus.min(heights.len().saturating_sub(1));
        let reach = |first: usize| -> u32 {
            heights[first..=last].iter().map(|&rows| u32::from(rows + gap)).sum()
        };
        (0..last).find(|&first| reach(first) <= u32::from(room + gap)).unwrap_or(last)
    }
}

impl Modal for DialogBox {
    fn draw(&mut self, surface: &mut Surface) {
        let scheme = match self.dialog.tone {
            Tone::Alert => Scheme::alert(surface),
            Tone::Plain => Scheme::dialog(surface),
        };
        let screen = surface.area();
        let (width, field_columns) = match self.preview {
            Some(_) => {
                (screen.width.saturating_sub(8).min(SIZE_WITH_PREVIEW.0), COLUMNS_BESIDE_PREVIEW)
            }
            None => (self.width(screen), self.width(screen)),
        };
        let button_rows = self.buttons.height(width);
        let room = surface.area().height.saturating_sub(button_rows + 4);
        let heights = self.heights(field_columns, room);
        let total = heights.iter().fold(0u16, |sum, &height| sum.saturating_add(height));
        let gaps = heights.len().saturating_sub(1).min(999) as u16;
        let gap = u16::from(total.saturating_add(gaps) <= room);

        let mut rows = total.saturating_add(gap * gaps + button_rows + 4);
        if self.preview.is_some() {
            rows = rows.max(screen.height.saturating_sub(2).min(SIZE_WITH_PREVIEW.1));
        }
        let area = surface.centered(width + 4, rows);
        let mut inside = scheme.draw_box(surface, area, &self.dialog.title);
        let focused_button = self.focus.checked_sub(self.controls.len());
        self.buttons.draw(surface, cut_bottom(&mut inside, button_rows), scheme, focused_button);
        if let Some(fields) = self.preview.is_some().then(|| self.fields())
            && let Some(preview) = &mut self.preview
        {
            let mut beside = inside;
            inside = cut_left(&mut beside, field_columns);
            cut_left(&mut beside, 1);
            preview.draw(surface, beside, scheme, fields);
        }
        inside = inset(inside, 0, u16::from(inside.height > 2));
        let (first, labels) =
            (self.first_shown(&heights, gap, inside.height), self.label_columns());
        for (index, (control, height)) in self.controls.iter_mut().zip(heights).enumerate() {
            let rows = if index < first { Area::ZERO } else { cut_top(&mut inside, height + gap) };
            let rows = Area { height: rows.height.min(height), ..rows };
            control.draw(surface, rows, labels, scheme, Focus::when(index == self.focus));
        }
    }

    fn key(&mut self, key: Key) -> Response {
        if key == ACCEPT {
            return self.press(0);
        }
        if self.controls.get_mut(self.focus).is_some_and(|control| control.key(key)) {
            return Response::Stay;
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
            _ => return Response::Unhandled,
        }
        Response::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        // A drag that selects code goes on beyond the edge of its box.
        if matches!(mouse.gesture, Gesture::Drag(_) | Gesture::Release)
            && let Some(code) = self.code_box()
        {
            code.editor.mouse(mouse);
            return Response::Stay;
        }
        if let Some(button) = self.buttons.at(mouse.at).filter(|_| mouse.is_click()) {
            return self.press(button);
        }
        let Some(index) = self.controls.iter().position(|control| control.area.contains(mouse.at))
        else {
            return Response::Stay;
        };
        self.controls[index].mouse(mouse);
        if mouse.is_click() && self.controls[index].takes_focus() {
            self.focus = index;
        }
        Response::Stay
    }

    fn paste(&mut self, text: &str) -> bool {
        match self.controls.get_mut(self.focus).map(|control| &mut control.widget) {
            Some(Widget::Text(field)) => field.insert(first_line(text)),
            Some(Widget::Memo(field)) => field.insert(text),
            Some(Widget::Code(code)) => {
                code.editor.paste(text);
                true
            }
            _ => true,
        }
    }

    fn code_box(&mut self) -> Option<&mut CodeBox> {
        match &mut self.controls.get_mut(self.focus)?.widget {
            Widget::Code(code) => Some(code),
            _ => None,
        }
    }

    fn takes_text(&self) -> bool {
        let widget = self.controls.get(self.focus).map(|control| &control.widget);
        matches!(widget, Some(Widget::Text(_) | Widget::Memo(_) | Widget::Code(_)))
    }

    fn dismiss(&mut self) {
        if let Some(button) = self.dialog.escape {
            self.press(button);
        }
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        Some(HelpSubject::Context(format!("dialog:{}", self.dialog.title)))
    }
}
