//! Windows that show only a letter, arranged at random on screens of every awkward size.

use ratatui::buffer::Buffer;

use super::*;
use crate::sys::test_rng::TestRng;
use crate::theme::{Ink, Theme};
use crate::tui::input::{Button, Gesture, Mouse};
use crate::tui::surface::{ColorDepth, ScreenPoint, Surface};
use crate::tui::widgets::Focus;
use crate::ui_model::WindowAction;
use crate::ui_model::WindowKind::{Board, Command, Debug, Editor, Help, Panel, Plot, Trace};

const SIDES: [u16; 12] = [1, 2, 3, 4, 5, 7, 13, 24, 28, 40, 80, 130];

/// Fills its inside with its letter.
struct Lettered(WindowKind, char);

impl WindowContent for Lettered {
    fn kind(&self) -> WindowKind {
        self.0
    }

    fn title(&self) -> String {
        String::new()
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, _: Focus) {
        inside.positions().for_each(|at| surface.put(at.x, at.y, self.1, Ink::default()));
    }
}

fn desktop_of(kinds: &[WindowKind]) -> Desktop {
    let mut desktop = Desktop::default();
    for (&kind, letter) in kinds.iter().zip('a'..) {
        desktop.open(Box::new(Lettered(kind, letter)));
    }
    desktop
}

/// The area of each window, in order of opening.
fn areas(desktop: &mut Desktop, room: Area) -> Vec<Area> {
    desktop.arrange(room, BoardNeeds::default());
    let mut windows: Vec<_> = desktop.stack.iter().collect();
    windows.sort_by_key(|window| window.id);
    windows.into_iter().map(|window| window.frame.area).collect()
}

fn picture(desktop: &mut Desktop, room: Area) -> String {
    desktop.arrange(room, BoardNeeds::default());
    let (mut buffer, theme) = (Buffer::empty(room), Theme::default());
    desktop.draw(&mut Surface::new(&mut buffer, &theme, ColorDepth::None));
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

fn drag(desktop: &mut Desktop, from: ScreenPoint, to: ScreenPoint) {
    desktop.mouse(Mouse { within: None, gesture: Gesture::Press(Button::Left), at: from });
    desktop.mouse(Mouse { within: None, gesture: Gesture::Drag(Button::Left), at: to });
    desktop.mouse(Mouse { within: None, gesture: Gesture::Release, at: to });
}

fn random_desktop(rng: &mut TestRng, room: Area) -> Desktop {
    let mut kinds = vec![Board];
    kinds.extend(
        [Command, Plot, Panel, Help, Trace, Debug].into_iter().filter(|_| rng.below(2) == 0),
    );
    kinds.extend((0..rng.below(5)).map(|_| [Board, Editor][rng.below(2)]));
    let mut desktop = desktop_of(&kinds);
    for _ in 0..rng.below(12) {
        desktop.perform(WindowAction::Raise(rng.below(kinds.len())));
        desktop.arrange(room, BoardNeeds::default());
        let area = desktop.stack[kinds.len() - 1].frame.area;
        let to = ScreenPoint::new(rng.below(140) as u16, rng.below(50) as u16);
        match rng.below(6) {
            0 => desktop.perform(WindowAction::Zoom),
            1 => desktop.perform(WindowAction::Minimize),
            2 | 3 => drag(&mut desktop, ScreenPoint::new(area.x + 2, area.y), to),
            _ => drag(&mut desktop, ScreenPoint::new(area.right() - 1, area.bottom() - 1), to),
        }
    }
    desktop
}

#[test]
fn no_window_is_lost_when_the_terminal_shrinks_and_each_is_where_it_was_when_it_grows_again() {
    let room = Area::new(0, 1, 120, 38);
    for seed in 0..60 {
        let mut rng = TestRng(seed);
        let mut desktop = random_desktop(&mut rng, room);
        let before = areas(&mut desktop, room);
        let mut side = || SIDES[rng.below(SIDES.len())];
        let small = Area::new(0, 1, side(), side().min(40));
        for smaller in [small, Area::new(0, 0, 1, 1), Area::new(0, 0, 1, 0)] {
            for area in areas(&mut desktop, smaller).into_iter().filter(|area| !area.is_empty()) {
                assert_eq!(area.intersection(smaller), area, "seed {seed}");
            }
            picture(&mut desktop, smaller);
        }
        assert_eq!(areas(&mut desktop, room), before, "seed {seed}");

        assert_eq!(desktop.listed().len(), before.len());
        for (index, (id, _)) in desktop.listed().into_iter().enumerate() {
            desktop.perform(WindowAction::Raise(index));
            desktop.arrange(small, BoardNeeds::default());
            let is_there = |place| desktop.hit(place).is_some_and(|(seen, _)| seen == id);
            assert!(small.positions().any(is_there), "seed {seed}: window {index} in {small}");
        }
    }
}

#[test]
fn tile_leaves_no_window_over_another_and_no_gap() {
    for seed in 0..60 {
        let mut rng = TestRng(seed);
        let room = Area::new(0, 1, [80, 100, 170][seed as usize % 3], 24 + rng.below(20) as u16);
        let mut desktop = random_desktop(&mut rng, room);
        desktop.open(Box::new(Lettered(Editor, 'z')));
        desktop.perform(WindowAction::Tile);
        let areas = areas(&mut desktop, room);
        for place in room.positions() {
            assert_eq!(areas.iter().filter(|area| area.contains(place)).count(), 1, "seed {seed}");
        }
    }
}

#[test]
fn code_goes_beside_the_board_or_else_below_the_classic_board_in_half_blocks() {
    let mut desktop = desktop_of(&[Board, Editor]);
    let wide = [Area::new(0, 0, 44, 28), Area::new(44, 0, 56, 28)];
    assert_eq!(areas(&mut desktop, Area::new(0, 0, 100, 28)), wide);
    let narrow = picture(&mut desktop, Area::new(0, 0, 80, 24));
    assert_eq!((narrow.matches('a').count(), narrow.matches('b').count()), (80 * 12, 78 * 10));
}

#[test]
fn a_board_that_is_raised_does_not_hide_a_window_that_was_put_on_it() {
    let (mut desktop, room) = (desktop_of(&[Board, Editor]), Area::new(0, 0, 100, 28));
    desktop.arrange(room, BoardNeeds::default());
    drag(&mut desktop, ScreenPoint::new(99, 27), ScreenPoint::new(63, 9));
    desktop.arrange(room, BoardNeeds::default());
    drag(&mut desktop, ScreenPoint::new(50, 0), ScreenPoint::new(10, 5));
    desktop.perform(WindowAction::Raise(0));
    assert_eq!(areas(&mut desktop, room)[1], Area::new(4, 5, 20, 10));
    assert_eq!(picture(&mut desktop, room).matches('b').count(), 18 * 8);
}

#[test]
fn a_zoomed_window_makes_way_for_the_board_and_is_zoomed_again_when_raised() {
    let (mut desktop, room) = (desktop_of(&[Board, Editor]), Area::new(0, 0, 80, 24));
    let tiled = picture(&mut desktop, room);
    desktop.perform(WindowAction::Zoom);
    assert!(!picture(&mut desktop, room).contains('a'));
    desktop.cycle(1);
    assert_eq!(picture(&mut desktop, room), tiled);
    desktop.cycle(1);
    assert!(!picture(&mut desktop, room).contains('a'));
}
