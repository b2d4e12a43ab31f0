//! The pattern that a dialog shows beside its fields.

use crate::app::DialogPreview;
use crate::tui::board::draw_preview;
use crate::tui::surface::{Area, BorderStyle, Surface, cut_bottom, inset};
use crate::tui::widgets::{Pager, Scheme};
use crate::ui_model::Field;

pub struct PreviewPane {
    link: DialogPreview,
    /// The fields as the worker last heard of them.
    reported: Option<Vec<Field>>,
}

impl PreviewPane {
    pub fn new(link: DialogPreview) -> Self {
        Self { link, reported: None }
    }

    /// Draws the latest frame, and asks for another if the fields have changed.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        mut area: Area,
        scheme: Scheme,
        fields: Vec<Field>,
    ) {
        if self.reported.as_ref() != Some(&fields) {
            let _ = self.link.changes.send(fields.clone());
            self.reported = Some(fields);
        }
        let window = surface.frame(area, BorderStyle::SINGLE, scheme.text);
        let caption = draw_preview(surface, window, &self.link.preview);
        if self.link.preview.frame(window.width, window.height, surface.character).sight.is_some() {
            let foot = inset(cut_bottom(&mut area, 1), 1, 0);
            surface.write_centered(foot, &format!(" {caption} "), scheme.text);
        } else if !caption.is_empty() {
            surface.fill(window, scheme.text);
            Pager::new(&caption).draw(surface, inset(window, 1, 0), scheme);
        }
    }
}
