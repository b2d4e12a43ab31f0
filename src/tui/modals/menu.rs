//! The menu bar while it is open, with its popups.

use super::popup::Popup;
use super::{HelpSubject, MenuBar, Modal, Response};
use crate::tui::input::{Button, Gesture, Mouse};
use crate::tui::surface::{ScreenPoint, Surface};
use crate::tui::text::HotKeyLabel;
use crate::tui::widgets::cycle;
use crate::ui_model::{Code, Key, MenuItem, MenuKind, Page};

pub struct OpenMenu {
    menus: Vec<MenuItem>,
    bar: MenuBar,
    width: u16,
    pad: usize,
    /// The pad's popup, and then each submenu that is open.
    popups: Vec<Popup>,
    is_dragging: bool,
}

impl OpenMenu {
    /// Opens on the pad after the first, since in FoxPro the first is the rarely used System.
    pub fn new(menus: &[MenuItem], width: u16) -> Self {
        let bar = MenuBar::new(menus, width);
        let pad = usize::from(bar.pads.len() > 1);
        Self {
            menus: menus.to_vec(),
            bar,
            width,
            pad,
            popups: vec![Popup::default()],
            is_dragging: false,
        }
    }

    /// Opens the pad that has this hot key, if one has.
    pub fn open_by_key(&mut self, letter: char) -> bool {
        let Some(index) =
            self.menus.iter().position(|menu| HotKeyLabel::new(&menu.label).has_key(letter))
        else {
            return false;
        };
        let last = self.bar.pads.len() - 1;
        self.open(index.min(last));
        if index >= last && self.bar.pads[last] != self.menus[index] {
            self.popups[0].chosen = Some(index - last);
            self.activate();
        } else {
            self.step(1);
        }
        true
    }

    pub fn open_at(&mut self, place: ScreenPoint) -> bool {
        self.bar.pad_at(place).inspect(|&pad| self.open(pad)).is_some()
    }

    fn open(&mut self, pad: usize) {
        self.pad = pad;
        self.popups = vec![Popup::default()];
    }

    fn items(&self, level: usize) -> &[MenuItem] {
        let parent = match level.checked_sub(1) {
            None => self.bar.pads.get(self.pad),
            Some(above) => self.chosen(above),
        };
        match parent.map(|item| &item.kind) {
            Some(MenuKind::Submenu(items)) => items,
            _ => &[],
        }
    }

    fn chosen(&self, level: usize) -> Option<&MenuItem> {
        self.items(level).get(self.popups[level].chosen?)
    }

    fn deepest(&self) -> usize {
        self.popups.len() - 1
    }

    /// Moves to the next item that can be chosen, going round at the ends.
    fn step(&mut self, step: isize) {
        let level = self.deepest();
        let items = self.items(level);
        let from = self.popups[level].chosen.unwrap_or(if step > 0 {
            items.len().saturating_sub(1)
        } else {
            0
        });
        let candidates =
            (1..=items.len() as isize).map(|distance| cycle(from, distance * step, items.len()));
        self.popups[level].chosen = candidates.into_iter().find(|&index| can_choose(&items[index]));
    }

    fn turn(&mut self, step: isize) {
        let was_inside = self.popups[0].chosen.is_some();
        self.open(cycle(self.pad, step, self.bar.pads.len()));
        if was_inside {
            self.step(1);
        }
    }

    fn activate(&mut self) -> Response {
        match self.chosen(self.deepest()).filter(|item| item.enabled).map(|item| &item.kind) {
            Some(MenuKind::Command(action)) => return Response::Choose(action.clone()),
            Some(MenuKind::Submenu(_)) => {
                self.popups.push(Popup::default());
                self.step(1);
            }
            _ => self.step(1),
        }
        Response::Stay
    }

    fn letter(&mut self, letter: char) -> Response {
        let level = self.deepest();
        let is_on_bar = self.popups[0].chosen.is_none();
        if is_on_bar && self.open_by_key(letter) {
            return Response::Stay;
        }
        let has_key =
            |item: &MenuItem| can_choose(item) && HotKeyLabel::new(&item.label).has_key(letter);
        if let Some(index) = self.items(level).iter().position(has_key) {
            self.popups[level].chosen = Some(index);
            return self.activate();
        }
        // Rules, themes and files have no hot keys, so a letter goes to the next that it starts.
        let (items, chosen) = (self.items(level), self.popups[level].chosen);
        let starts = |&index: &usize| {
            let first = items[index].label.chars().next();
            can_choose(&items[index])
                && first.is_some_and(|first| first.eq_ignore_ascii_case(&letter))
        };
        let from = chosen.map_or(0, |chosen| chosen + 1);
        self.popups[level].chosen = (from..items.len()).chain(0..from).find(starts).or(chosen);
        Response::Stay
    }

    /// The popup under the mouse, and the item if it is on one that can be chosen.
    fn find(&self, place: ScreenPoint) -> Option<(usize, Option<usize>)> {
        let level = self.popups.iter().rposition(|popup| popup.area.contains(place))?;
        let popup = &self.popups[level];
        let index = popup
            .inside
            .contains(place)
            .then(|| popup.first + usize::from(place.y - popup.inside.y));
        Some((level, index.filter(|&index| self.items(level).get(index).is_some_and(can_choose))))
    }

    fn point_at(&mut self, level: usize, index: usize) {
        self.popups.truncate(level + 1);
        self.popups[level].chosen = Some(index);
    }
}

fn can_choose(item: &MenuItem) -> bool {
    item.enabled && item.kind != MenuKind::Separator
}

impl Modal for OpenMenu {
    fn draw(&mut self, surface: &mut Surface) {
        if surface.area().width != self.width {
            *self = Self::new(&self.menus, surface.area().width);
        }
        self.bar.draw(surface, Some(self.pad));
        let mut corner = ScreenPoint::new(self.bar.areas.get(self.pad).map_or(0, |area| area.x), 1);
        for level in 0..self.popups.len() {
            let items = self.items(level).to_vec();
            self.popups[level].draw(surface, &items, corner);
            corner = self.popups[level].corner_of_submenu();
        }
    }

    fn key(&mut self, key: Key) -> Response {
        let is_on_submenu = matches!(
            self.chosen(self.deepest()),
            Some(MenuItem { kind: MenuKind::Submenu(_), .. })
        );
        match key.code {
            Code::Esc | Code::Left if self.popups.len() > 1 => drop(self.popups.pop()),
            Code::Esc | Code::Function(10) => return Response::Close,
            Code::Right if is_on_submenu => return self.activate(),
            Code::Left => self.turn(-1),
            Code::Right => self.turn(1),
            Code::Tab => self.turn(if key.shift { -1 } else { 1 }),
            Code::Up => self.step(-1),
            Code::Down => self.step(1),
            Code::Home | Code::End | Code::PageUp | Code::PageDown => {
                let level = self.deepest();
                self.popups[level].chosen = None;
                self.step(if matches!(key.code, Code::Home | Code::PageUp) { 1 } else { -1 });
            }
            Code::Enter | Code::Char(' ') => return self.activate(),
            Code::Char(letter) if key.alt && self.open_by_key(letter) => {}
            _ => return key.typed().map_or(Response::Unhandled, |letter| self.letter(letter)),
        }
        Response::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        let was_dragging =
            std::mem::replace(&mut self.is_dragging, mouse.gesture == Gesture::Drag(Button::Left));
        let is_press = matches!(mouse.gesture, Gesture::Press(_));
        match (mouse.gesture, self.find(mouse.at), self.bar.pad_at(mouse.at)) {
            (Gesture::Wheel(turn), ..) => self.step(turn.into()),
            (Gesture::Release, ..) if !was_dragging => {}
            (gesture, Some((level, Some(index))), _) => {
                let acts = is_press || gesture == Gesture::Release;
                if acts || self.popups[level].chosen != Some(index) {
                    self.point_at(level, index);
                }
                if acts {
                    return self.activate();
                }
            }
            // The border scrolls a popup that is taller than the screen.
            (_, Some((level, None)), _)
                if is_press
                    && self.items(level).len() > self.popups[level].inside.height.into() =>
            {
                self.popups.truncate(level + 1);
                let Popup { first, inside, .. } = self.popups[level];
                let beyond = if mouse.at.y < inside.y {
                    first.saturating_sub(1)
                } else {
                    first + usize::from(inside.height)
                };
                self.point_at(level, beyond.min(self.items(level).len() - 1));
            }
            (_, Some(_), _) => {}
            (_, None, Some(pad)) if pad != self.pad => self.open(pad),
            (_, None, None) if is_press => return Response::Close,
            _ => {}
        }
        Response::Stay
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        let described =
            self.chosen(self.deepest()).and_then(|item| Some((item, item.help.as_ref()?)));
        Some(described.map_or(HelpSubject::Context("menu".into()), |(item, help)| {
            let keys: Vec<String> = item.keys.iter().map(Key::to_string).collect();
            let keys = if keys.is_empty() {
                String::new()
            } else {
                format!("\n\nKey: {}", keys.join(" or "))
            };
            let title = HotKeyLabel::new(&item.label).text.trim_end_matches('.').to_owned();
            HelpSubject::Page(Page { title, text: format!("{help}{keys}") })
        }))
    }

    fn handles_esc(&self) -> bool {
        true
    }

    fn blocks_worker(&self) -> bool {
        false
    }

    fn menus_changed(&mut self, pads: &[MenuItem]) {
        self.menus = pads.to_vec();
        self.bar = MenuBar::new(&self.menus, self.width);
    }
}
