//! A small picture of the whole pattern, for finding one's way about a large one.

use crate::game::Game;
use crate::pattern::{Picture, Rect};
use crate::session::{View, Zoom};

/// The most columns and rows that it takes. It also takes no more than a third of the view's.
const MAX_SIZE: (u16, u16) = (40, 14);

#[derive(Clone, Debug)]
pub struct Overview {
    pub view: View,
    pub picture: Picture,
    /// The cells that it was fitted to, if they have 64-bit coordinates.
    pub extent: Option<Rect>,
}

impl Overview {
    /// Shows the whole of a finite board, or else all the cells. `None` if there are none, or if
    /// `main` is too small to hold it.
    pub fn of(game: &mut Game, main: &View) -> Option<Self> {
        let (columns, rows) = (MAX_SIZE.0.min(main.columns / 3), MAX_SIZE.1.min(main.rows / 3));
        let board = game.board();
        let bounds = if board.size().is_some() { board.area().into() } else { game.bounds()? };
        let mut view =
            View { columns, rows, is_whole: false, ..View::default() }.drawn_in(main.cell_pixels);
        view.fit(&bounds, Zoom::HALF);
        view.fill_with(&bounds, Zoom::HALF);
        (columns >= 4 && rows >= 2).then(|| Self {
            view,
            extent: bounds.rect(),
            picture: game.draw(view.viewport()),
        })
    }
}
