//! What scripts draw over the board: marks, and the annotations that their overlays give.

use crate::pattern::{Cells, Point};
use crate::theme::{Ink, Part};

/// How a script has marked a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Themed(Part),
    Inked(Ink),
}

/// One thing that an overlay shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Annotation {
    /// Marks each of these cells. They may lie across the seam of a torus.
    Cells(Cells, Mark),
    /// Text that is written beside a cell.
    Label(Point, String),
    /// A line of text at the edge of the board.
    Caption(String),
}
