//! Cells, the boards that they live on, and the files that hold them.

mod block;
mod board;
mod canonical;
mod canvas;
mod cells;
mod count;
mod format;
mod geometry;
mod orientation;
mod seed;
mod shape;

pub use block::Block;
#[cfg(test)]
pub use board::Twist;
pub use board::{Board, BoardError, Edges, split_rule};
pub use canonical::{apgcode_class, canonical_form};
pub use canvas::{Canvas, Picture, Quadtree, Viewport};
pub use cells::{Cells, CellsBuilder, Combination, Node, NodeKind, Template, Transform};
pub use count::parse_count;
pub use format::{
    Archive, ArchivePath, ArchiveRules, Bitmap, FileContent, FileError, Format, Loaded,
    MAX_FILE_BYTES, PictureMark, PictureOptions, PictureSize, Reader, Saved, Threshold, WriteError,
    find_file, is_apgcode, is_dat_in_cp437, is_zip, parse_rle, refusal_of_picture_name, rle_body,
    rle_for_copying, save, with_default_extension, write,
};
pub use geometry::{Bounds, Point, Rect};
pub use orientation::Orientation;
pub use seed::GameSeed;
pub use shape::{Cell, Shape};

use crate::rule::{Marks, Rule};

/// A number of generations, or of cells. Either can outgrow 64 bits.
pub type Count = num_bigint::BigUint;

/// What a pattern's author wrote about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// One entry for each line.
    pub comments: Vec<String>,
}

/// A game at one moment: everything that a pattern file can hold. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub rule: Rule,
    pub cells: Cells,
    pub generation: Count,
    pub notes: Notes,
    pub seed: GameSeed,
}

impl Position {
    /// How many cells are in each of the rule's states. The dead cells of an endless board have no
    /// count.
    pub fn state_counts(&self) -> Vec<Option<Count>> {
        let mut counts: Vec<_> = self.cells.state_counts().into_iter().map(Some).collect();
        counts.resize(self.rule.states().into(), Some(Count::ZERO));
        let dead = |(width, height)| Count::from(width) * height - self.cells.population();
        counts[0] = self.board.size().map(dead);
        counts
    }

    /// The cells as a change to `rule` leaves them. See [`Rule::conversion_to`].
    pub fn cells_under(&self, rule: &Rule) -> Cells {
        self.cells.mapped(&self.rule.conversion_to(rule).unwrap_or_default())
    }

    /// The same game under the plain rule, if its rule marks one and no mark changes what lives.
    pub fn as_plain(&self) -> Option<Self> {
        let Marks { plain, states } = self.rule.marks()?;
        let counts = self.cells.state_counts();
        let occurs =
            |&state: &u8| counts.get(usize::from(state)).is_some_and(|n| *n != Count::ZERO);
        (!states.active.iter().any(occurs)).then(|| Self {
            rule: plain.clone(),
            cells: self.cells_under(plain),
            ..self.clone()
        })
    }

    /// An empty board under Conway's rule, at generation 0.
    pub fn empty(board: Board) -> Self {
        Self {
            board,
            rule: Rule::life(),
            cells: Cells::default(),
            generation: Count::ZERO,
            notes: Notes::default(),
            seed: GameSeed::default(),
        }
    }

    /// Whether a file of this position should hold its seed.
    pub fn has_seed_to_keep(&self) -> bool {
        !self.seed.is_empty() && (!self.seed.is_incidental() || self.rule.uses_chance())
    }

    /// The rule as it runs in this game.
    pub fn seeded_rule(&self) -> Rule {
        self.rule.seeded(&self.seed)
    }
}
