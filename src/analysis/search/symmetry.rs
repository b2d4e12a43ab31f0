//! The symmetries that a search can ask for, by apgsearch's names and by rlifesrc's.
//!
//! rlifesrc's names give the mirrors and turns, about the middle of the box. apgsearch's say instead
//! whether that middle is in a cell, on an edge or at a corner, and leave the direction of a mirror
//! open. So one name may stand for several [`SymmetricBox`]es, which are searched in turn.

use std::str::FromStr;

use rlifesrc_lib::Symmetry as Group;

use crate::pattern::{Cells, Point};
use crate::sys::excerpt;

/// A group, and the remainders by 2 that the box's width and height must have, if any.
type Variant = (Group, Option<i64>, Option<i64>);

const ANY: Option<i64> = None;
const ODD: Option<i64> = Some(1);
const EVEN: Option<i64> = Some(0);

const NAMES: &[(&str, &[Variant])] = &[
    ("C1", &[(Group::C1, ANY, ANY)]),
    ("C2_1", &[(Group::C2, ODD, ODD)]),
    ("C2_2", &[(Group::C2, ODD, EVEN), (Group::C2, EVEN, ODD)]),
    ("C2_4", &[(Group::C2, EVEN, EVEN)]),
    ("C4_1", &[(Group::C4, ODD, ODD)]),
    ("C4_4", &[(Group::C4, EVEN, EVEN)]),
    ("D2_+1", &[(Group::D2Col, ODD, ANY), (Group::D2Row, ANY, ODD)]),
    ("D2_+2", &[(Group::D2Col, EVEN, ANY), (Group::D2Row, ANY, EVEN)]),
    ("D2_x", &[(Group::D2Diag, ANY, ANY), (Group::D2Antidiag, ANY, ANY)]),
    ("D4_+1", &[(Group::D4Ortho, ODD, ODD)]),
    ("D4_+2", &[(Group::D4Ortho, ODD, EVEN), (Group::D4Ortho, EVEN, ODD)]),
    ("D4_+4", &[(Group::D4Ortho, EVEN, EVEN)]),
    ("D4_x1", &[(Group::D4Diag, ODD, ODD)]),
    ("D4_x4", &[(Group::D4Diag, EVEN, EVEN)]),
    ("D8_1", &[(Group::D8, ODD, ODD)]),
    ("D8_4", &[(Group::D8, EVEN, EVEN)]),
    ("C2", &[(Group::C2, ANY, ANY)]),
    ("C4", &[(Group::C4, ANY, ANY)]),
    ("D2-", &[(Group::D2Row, ANY, ANY)]),
    ("D2|", &[(Group::D2Col, ANY, ANY)]),
    ("D2\\", &[(Group::D2Diag, ANY, ANY)]),
    ("D2/", &[(Group::D2Antidiag, ANY, ANY)]),
    ("D4+", &[(Group::D4Ortho, ANY, ANY)]),
    ("D4X", &[(Group::D4Diag, ANY, ANY)]),
    ("D8", &[(Group::D8, ANY, ANY)]),
];

/// A symmetry as the user names it. The default is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchSymmetry(usize);

/// A box with its top left at (0, 0), and a symmetry about its middle.
#[derive(Clone, Copy, Debug)]
pub struct SymmetricBox {
    pub width: i64,
    pub height: i64,
    pub group: Group,
}

impl FromStr for SearchSymmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index = NAMES.iter().position(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        index.map(Self).ok_or_else(|| {
            let names = Vec::from_iter(NAMES.iter().map(|(name, _)| *name)).join(", ");
            format!("there is no symmetry \"{}\" to search with; there are {names}", excerpt(text))
        })
    }
}

impl SearchSymmetry {
    pub fn name(self) -> &'static str {
        NAMES[self.0].0
    }

    /// The mirrors and turns that the name may stand for, whatever the box.
    pub fn groups(self) -> impl Iterator<Item = Group> {
        NAMES[self.0].1.iter().map(|variant| variant.0)
    }

    /// The largest boxes within this size that have the symmetry.
    pub fn boxes(self, width: i64, height: i64) -> impl Iterator<Item = SymmetricBox> {
        let fit = |side: i64, parity: Option<i64>| side - parity.map_or(0, |it| (side + it) % 2);
        let boxes = NAMES[self.0].1.iter().map(move |&(group, across, down)| {
            let (width, height) = match group.require_square_world() {
                true => (width.min(height), width.min(height)),
                false => (width, height),
            };
            SymmetricBox { width: fit(width, across), height: fit(height, down), group }
        });
        boxes.filter(|it| it.width > 0 && it.height > 0)
    }
}

impl SymmetricBox {
    /// Every cell of the box, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The cells that must be in the same state as one of the box's, which is among them.
    pub fn images(self, point: Point) -> impl Iterator<Item = Point> {
        self.group.members().into_iter().map(move |transform| {
            let cell = (point.x as i32, point.y as i32, 0);
            let (x, y, _) = transform.act_on(cell, self.width as i32, self.height as i32);
            Point::new(x.into(), y.into())
        })
    }

    /// Whether the cells are inside the box, and have its symmetry.
    pub fn holds(self, cells: &Cells) -> bool {
        cells.live().into_iter().all(|(point, state)| {
            (0..self.width).contains(&point.x)
                && (0..self.height).contains(&point.y)
                && self.images(point).all(|image| cells.get(image) == state)
        })
    }
}
