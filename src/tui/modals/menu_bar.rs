//! The row of menu titles at the top of the screen. FoxPro calls each title a pad.

use crate::theme::Part;
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_left};
use crate::tui::text::HotKeyLabel;
use crate::ui_model::{MenuItem, MenuKind};

const MORE: &str = "»";

/// The menus as they fit a screen of some width.
pub struct MenuBar {
    pub pads: Vec<MenuItem>,
    pub areas: Vec<Area>,
}

impl MenuBar {
    /// Lays the pads out. Those that do not fit become submenus of a last pad, `»`.
    pub fn new(menus: &[MenuItem], width: u16) -> Self {
        let width_of = |pad: &MenuItem| HotKeyLabel::new(&pad.label).width().saturating_add(2);
        let total =
            |pads: &[MenuItem]| pads.iter().map(|pad| u32::from(width_of(pad))).sum::<u32>();
        let mut pads = menus.to_vec();
        if total(&pads) > width.into() {
            let fitting = (1..pads.len())
                .take_while(|&count| total(&pads[..count]) + 3 <= width.into())
                .count();
            let others = pads.split_off(fitting);
            pads.push(MenuItem {
                label: MORE.into(),
                kind: MenuKind::Submenu(others),
                ..menus[0].clone()
            });
        }
        let mut row = Area::new(0, 0, width, 1);
        let areas = pads.iter().map(|pad| cut_left(&mut row, width_of(pad))).collect();
        Self { pads, areas }
    }

    pub fn pad_at(&self, place: ScreenPoint) -> Option<usize> {
        self.areas.iter().position(|area| area.contains(place))
    }

    pub fn draw(&self, surface: &mut Surface, selected: Option<usize>) {
        surface.fill(Area { height: 1, ..surface.area() }, surface.ink(Part::Menu));
        for (index, (pad, &area)) in self.pads.iter().zip(&self.areas).enumerate() {
            let ink =
                surface.ink(if selected == Some(index) { Part::MenuSelected } else { Part::Menu });
            surface.fill(area, ink);
            let rest = surface.write(area, " ", ink);
            surface.label(
                rest,
                &HotKeyLabel::new(&pad.label),
                ink,
                surface.hot(Part::MenuKey, ink),
            );
        }
    }
}
