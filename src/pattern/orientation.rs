//! The eight ways to lay a pattern on the grid.

use super::{Cells, Combination, Point, Rect, Transform};

/// A turn, with or without a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub name: &'static str,
    pub transforms: &'static [Transform],
}

impl Orientation {
    pub const ALL: [Self; 8] = {
        use Transform::{FlipX, FlipY, Rotate};
        [
            Self { name: "identity", transforms: &[] },
            Self { name: "rotate90", transforms: &[Rotate] },
            Self { name: "rotate180", transforms: &[FlipX, FlipY] },
            Self { name: "rotate270", transforms: &[Rotate, FlipX, FlipY] },
            Self { name: "flipX", transforms: &[FlipX] },
            Self { name: "flipY", transforms: &[FlipY] },
            Self { name: "transpose", transforms: &[Rotate, FlipX] },
            Self { name: "antitranspose", transforms: &[Rotate, FlipY] },
        ]
    };

    /// The error says which names there are.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (name, known) = (crate::sys::excerpt(name), Self::ALL.map(|it| it.name).join(", "));
            format!("there is no orientation \"{name}\"; there are {known}")
        })
    }

    /// The cells, turned about the origin as by [`Cells::transformed`].
    pub fn applied_to(self, cells: &Cells) -> Cells {
        self.transforms.iter().fold(cells.clone(), |cells, &it| cells.transformed(it))
    }

    /// The one orientation, at the origin, that stands for all eight: the one with the higher state
    /// where they first differ in reading order. `None` beyond 64-bit coordinates.
    pub fn canonical(cells: &Cells) -> Option<Cells> {
        let mut best = cells.moved_to(Point::ORIGIN)?;
        for orientation in &Self::ALL[1..] {
            let other = orientation.applied_to(cells).moved_to(Point::ORIGIN)?;
            let differences = best.combined(&other, Combination::Mismatch);
            if differences.is_empty() {
                continue;
            }
            let Rect { min, max } = differences.rect()?;
            let first =
                differences.cropped(Rect { min, max: Point::new(max.x, min.y) }).rect()?.min;
            if other.get(first) > best.get(first) {
                best = other;
            }
        }
        Some(best)
    }
}
