//! Draws a race where there is no terminal. It does all the work of a frame, down to the escape
//! sequences for the characters that changed, and then throws those away.

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

use super::board::{BoardView, Overlays, draw_board};
use super::surface::{Area, ColorDepth, Surface};
use crate::app::{Race, RaceDisplay};
use crate::engine::Engine;
use crate::pattern::Canvas;
use crate::rule::Rule;
use crate::session::ViewState;
use crate::theme::Theme;

/// The FoxPro program's screen, where each cell is a character.
const SCREEN: Area = Area::new(0, 0, 80, 25);

/// A [`RaceDisplay`] that renders each frame into memory.
pub struct Offscreen {
    view_state: ViewState,
    rule: Rule,
    theme: Theme,
    shown: Buffer,
    sequences: Vec<u8>,
}

impl Offscreen {
    pub fn new() -> Self {
        let mut view_state = ViewState::default();
        view_state.meet(Race::board());
        view_state.resize(SCREEN.width, SCREEN.height);
        let (rule, theme, shown) = (Rule::life(), Theme::default(), Buffer::empty(SCREEN));
        Self { view_state, rule, theme, shown, sequences: Vec::new() }
    }
}

impl RaceDisplay for Offscreen {
    fn show(&mut self, engine: &mut dyn Engine, _generation: u32) {
        let mut canvas = Canvas::new(self.view_state.view.viewport());
        engine.draw(&mut canvas);
        let board_view = BoardView {
            view: self.view_state.view,
            picture: &canvas.finish(),
            board: self.view_state.board,
            rule: &self.rule,
            overlays: Overlays::default(),
        };
        let mut frame = Buffer::empty(SCREEN);
        draw_board(
            &mut Surface::new(&mut frame, &self.theme, ColorDepth::None),
            SCREEN,
            &board_view,
        );
        self.sequences.clear();
        let changes = self.shown.diff(&frame).into_iter();
        // Writing to memory cannot fail.
        let _ = CrosstermBackend::new(&mut self.sequences).draw(changes);
        self.shown = frame;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineKind, Resources, open};
    use crate::pattern::{Cells, Count, Point};

    #[test]
    fn a_frame_holds_every_cell_and_the_next_one_only_what_changed() {
        let mut engine =
            open(EngineKind::Dense, &Race::board(), &Rule::life(), Resources::default()).unwrap();
        let mut offscreen = Offscreen::new();
        let mut blocks_drawn = |corners: &[(i64, i64)]| {
            let cells: Cells = corners.iter().map(|&(x, y)| (Point::new(x, y), 1)).collect();
            engine.load(&cells, &Count::ZERO).unwrap();
            offscreen.show(&mut *engine, 0);
            String::from_utf8_lossy(&offscreen.sequences).matches('█').count()
        };
        assert_eq!(blocks_drawn(&[(0, 0), (79, 24)]), 2);
        assert_eq!(blocks_drawn(&[(0, 0), (79, 24), (79, 0)]), 1);
    }
}
