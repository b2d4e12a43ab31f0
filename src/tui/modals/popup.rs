//! The box that drops from a pad or opens beside a submenu, and scrolls if it is too tall.

use crate::theme::Part;
use crate::tui::surface::{Area, BorderStyle, ScreenPoint, Surface, cut_right, cut_top};
use crate::tui::text::{HotKeyLabel, width_of};
use crate::ui_model::{MenuItem, MenuKind};

#[derive(Default)]
pub struct Popup {
    /// `None` while the user is still choosing among the pads.
    pub chosen: Option<usize>,
    /// The item on the top row.
    pub first: usize,
    /// Where it was drawn, with its frame and without.
    pub area: Area,
    pub inside: Area,
}

impl Popup {
    /// Draws it as near to `corner` as it fits.
    pub fn draw(&mut self, surface: &mut Surface, items: &[MenuItem], corner: ScreenPoint) {
        let (area, plain) = (area_for(items, corner, surface.area()), surface.ink(Part::Menu));
        let mut inside = surface.float(area, BorderStyle::SINGLE, plain);
        (self.area, self.inside) = (area, inside);
        let (chosen, rows) = (self.chosen.unwrap_or(0), usize::from(inside.height));
        self.first = self.first.min(chosen).max((chosen + 1).saturating_sub(rows.max(1)));
        let middle = area.x + area.width / 2;
        if self.first > 0 {
            surface.put(middle, area.y, '▲', plain);
        }
        if self.first + rows < items.len() {
            surface.put(middle, area.bottom().saturating_sub(1), '▼', plain);
        }
        for (index, item) in items.iter().enumerate().skip(self.first).take(rows) {
            let row = cut_top(&mut inside, 1);
            if item.kind == MenuKind::Separator {
                let line = format!("├{}┤", "─".repeat(row.width.into()));
                surface.write(Area { y: row.y, ..area }, &line, plain);
            } else {
                draw_item(surface, row, item, self.chosen == Some(index));
            }
        }
    }

    /// Where a submenu of the chosen item goes.
    pub fn corner_of_submenu(&self) -> ScreenPoint {
        let row = self.chosen.map_or(0, |chosen| chosen - self.first) as u16;
        ScreenPoint::new(self.inside.right(), self.area.y + row)
    }
}

fn area_for(items: &[MenuItem], corner: ScreenPoint, screen: Area) -> Area {
    let widest = |width: fn(&MenuItem) -> u16| items.iter().map(width).max().unwrap_or(0).min(200);
    let labels = widest(|item| HotKeyLabel::new(&item.label).width());
    let width = (labels + widest(|item| width_of(&suffix(item))) + 6).max(14).min(screen.width);
    let height = (items.len().min(2000) as u16 + 2).min(screen.height.saturating_sub(1));
    let (x, y) = (corner.x.min(screen.width - width), corner.y.min(screen.height - height));
    Area::new(x, y, width, height)
}

/// What stands at the right of an item: its key, FoxPro style, or the mark of a submenu.
fn suffix(item: &MenuItem) -> String {
    match (&item.kind, item.keys.first()) {
        (MenuKind::Submenu(_), _) => "►".into(),
        (_, Some(key)) => key.to_string().replace("Ctrl+", "^"),
        (_, None) => String::new(),
    }
}

fn draw_item(surface: &mut Surface, mut row: Area, item: &MenuItem, is_chosen: bool) {
    let ink = surface.ink(match (item.enabled, is_chosen) {
        (false, _) => Part::MenuDisabled,
        (true, true) => Part::MenuSelected,
        (true, false) => Part::Menu,
    });
    surface.fill(row, ink);
    let suffix = suffix(item);
    surface.write(cut_right(&mut row, width_of(&suffix) + 1), &suffix, ink);
    let rest = surface.write(row, if item.checked == Some(true) { "√" } else { " " }, ink);
    let hot = if item.enabled { surface.hot(Part::MenuKey, ink) } else { ink };
    surface.label(rest, &HotKeyLabel::new(&item.label), ink, hot);
}
