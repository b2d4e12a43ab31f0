//! What a document tells its front end.

use crate::game::Game;
use crate::pattern::Count;
use crate::sys::Progress;

/// The front end of one document: a screen, or the standard streams.
pub trait Observer {
    /// Shows a passing message.
    fn say(&self, text: &str);

    /// Reports something that is wrong but stops nothing.
    fn warn(&self, text: &str);

    /// Shows how far long work has got, or with `None` that it is over. The game is lent so that
    /// it can be drawn, unless the work is in the middle of changing it, as an undo is.
    fn progress(&self, game: Option<&mut Game>, progress: Option<&Progress>);

    /// Called before the game advances by `generations`. An observer that samples the game's course
    /// returns how many of them may pass before it is called again.
    fn before_advance(&self, _game: &mut Game, _generations: &Count) -> Option<Count> {
        None
    }

    /// Called when another game has taken the place of the document's.
    fn game_replaced(&self) {}
}
