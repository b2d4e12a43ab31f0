//! Proves that two layers of a square cannot affect each other. Exactness rests on this file alone.
//!
//! Call the cells that are at least t from every edge of a square its t-core. They are the cells
//! that the square fixes for t generations. A square *drifts* by d, a move of at most 2 cells, if
//! each cell p of its 4-core has after 4 generations the state that p - d has now.
//!
//! 1. Drifting can be checked locally. Take the 32x32 windows at every multiple of 16 cells. Their
//!    4-cores cover the square's 4-core, so the square drifts if they all do. They are the windows
//!    of its nine overlapping parts, so the check is a recursion whose answers can be remembered.
//! 2. A square that drifts goes on drifting. After 4 generations its 4-core is a moved copy of
//!    cells that drift, and the rule is the same at every place and time. By induction, at
//!    generation 4n + r a cell p of the (4n + r)-core has the state that p - nd has at generation
//!    r, and p - nd is in the r-core.
//! 3. Number the lines parallel to d, and call them lanes. The cells p and p - nd are in one lane.
//!    So whatever is alive in a core at its generation is in a lane that some window has a live
//!    cell in, within its own r-core, at a generation r below 4. Those lanes are recorded.
//! 4. Let two layers drift along one axis, with lanes too far apart for any 3x3 neighborhood to
//!    have a cell in both. Then each neighborhood of their union equals that of one layer, and is
//!    empty in the other, where it gives no birth. By induction on the generation, the future of
//!    the union is the union of the futures, in every core. A jump asks for no more than a core.
//!
//! A ship that the square's edge cuts needs no special case, and nothing is assumed of its shape.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::notes::{BranchNotes, BudgetShare};
use super::ships::{AXES, Headings, SteppedWindow, WINDOW_LEVEL};
use super::squares::nine_parts;
use crate::engine::Slice;
use crate::engine::hashlife::id::{EMPTY, Id};
use crate::engine::hashlife::jump::JumpPause;
use crate::engine::hashlife::parts::CORNERS;
use crate::engine::hashlife::store::Store;
use crate::engine::window::WindowRule;

/// The largest square whose lanes are sure to fit an `i64`.
pub const MAX_LANES_LEVEL: u32 = 60;
/// Beyond this many bands, those that are close together are recorded as one.
const MAX_BANDS: usize = 32;
/// The map of kinds grows and is freed all at once, which must not take long. A square whose kind
/// would be one too many counts as [`DriftId::UNSTEADY`], which proves nothing.
const MAX_KINDS: usize = 1 << 16;
const SQUARES_BETWEEN_CHECKS: usize = 64;

/// Neighboring lanes of one axis, numbered from the top left cell of a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct LaneBand {
    axis: usize,
    first: i64,
    last: i64,
}

/// How a square drifts. It has several headings if it shows too little to tell them apart.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Drift {
    headings: Headings,
    /// In order, and covering every lane that is used, along each axis that has a heading.
    bands: Vec<LaneBand>,
}

impl Drift {
    /// Sorts the bands, and joins those between which nothing could pass.
    fn tidy(&mut self) {
        self.bands.sort_unstable();
        let mut gap = 4;
        loop {
            self.bands.dedup_by(|next, band| {
                let is_near = next.axis == band.axis && next.first - band.last <= gap;
                band.last = if is_near { band.last.max(next.last) } else { band.last };
                is_near
            });
            if self.bands.len() <= MAX_BANDS {
                return;
            }
            gap = gap.saturating_mul(2);
        }
    }

    fn is_clear_of(&self, other: &Self) -> bool {
        AXES.iter().enumerate().any(|(index, axis)| {
            let is_clear = |a: &LaneBand, b: &LaneBand| {
                (a.axis, b.axis) != (index, index)
                    || (a.first - b.last).max(b.first - a.last) > axis.reach()
            };
            self.headings.has_axis(index)
                && other.headings.has_axis(index)
                && self.bands.iter().all(|a| other.bands.iter().all(|b| is_clear(a, b)))
        })
    }
}

/// Names a [`Drift`] in a [`LaneTable`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DriftId(u32);

impl DriftId {
    /// That of a square which does not drift.
    pub const UNSTEADY: Self = Self(0);
    const VACANT: Self = Self(1);
}

/// The drift of each square that has been asked about.
pub struct LaneTable {
    of_square: BranchNotes,
    /// The squares along a stream have the same drift, so each kind is kept once.
    kinds: Vec<Arc<Drift>>,
    index: FxHashMap<Arc<Drift>, DriftId>,
    kind_bytes: usize,
    scratch: Drift,
    worked_out: usize,
    pub share: BudgetShare,
}

impl Default for LaneTable {
    fn default() -> Self {
        let bare = |headings| Arc::new(Drift { headings, bands: Vec::new() });
        Self {
            of_square: BranchNotes::default(),
            kinds: vec![bare(Headings::NONE), bare(Headings::ALL)],
            index: FxHashMap::default(),
            kind_bytes: 0,
            scratch: Drift::default(),
            worked_out: 0,
            share: BudgetShare::default(),
        }
    }
}

impl LaneTable {
    pub fn bytes(&self) -> usize {
        self.of_square.bytes() + self.kind_bytes
    }

    pub fn headings(&self, drift: DriftId) -> Headings {
        self.kinds[drift.0 as usize].headings
    }

    /// Whether two layers of one square are proved not to affect each other.
    pub fn are_apart(&self, first: DriftId, second: DriftId) -> bool {
        self.kinds[first.0 as usize].is_clear_of(&self.kinds[second.0 as usize])
    }

    /// The drift of a square, whose level is at most [`MAX_LANES_LEVEL`]. After a pause, the same
    /// call finds its place again.
    pub fn drift(
        &mut self,
        store: &mut Store,
        rule: &mut WindowRule,
        (square, level): (Id, u32),
        slice: &Slice,
    ) -> Result<DriftId, JumpPause> {
        if square == EMPTY {
            return Ok(DriftId::VACANT);
        } else if let Some(known) = self.of_square.get(square) {
            return Ok(DriftId(known));
        }
        let drift = match level {
            WINDOW_LEVEL => self.of_window(&SteppedWindow::new(store, rule, square), rule),
            _ => self.of_parts(store, rule, (square, level), slice)?,
        };
        self.of_square.set(square, drift.0);
        self.worked_out += 1;
        self.share.grow_to(self.bytes(), store);
        if store.is_full() {
            Err(JumpPause::StoreFull)
        } else if self.worked_out.is_multiple_of(SQUARES_BETWEEN_CHECKS) && slice.is_over() {
            Err(JumpPause::SliceOver)
        } else {
            Ok(drift)
        }
    }

    fn of_window(&mut self, window: &SteppedWindow, rule: &mut WindowRule) -> DriftId {
        let headings = window.headings();
        if headings == Headings::NONE {
            return DriftId::UNSTEADY;
        }
        let cells = window.touched_cells(rule);
        let axes = (0..AXES.len()).filter(|&axis| headings.has_axis(axis));
        let lanes =
            axes.flat_map(|axis| cells.iter().map(move |&(x, y)| (axis, AXES[axis].lane(x, y))));
        self.scratch.bands.clear();
        self.scratch.bands.extend(lanes.map(|(axis, lane)| LaneBand {
            axis,
            first: lane,
            last: lane,
        }));
        self.intern(headings)
    }

    fn of_parts(
        &mut self,
        store: &mut Store,
        rule: &mut WindowRule,
        (square, level): (Id, u32),
        slice: &Slice,
    ) -> Result<DriftId, JumpPause> {
        let (mut parts, mut headings) = ([EMPTY; 9], Headings::ALL);
        let mut drifts = [DriftId::VACANT; 9];
        // The quarters come first. They are at hand, and rule out most squares.
        CORNERS.into_iter().zip(store.quarters(square)).for_each(|(at, id)| parts[at] = id);
        for at in CORNERS.into_iter().chain([4, 1, 3, 5, 7]) {
            if at == 4 {
                parts = nine_parts(store, square);
            }
            drifts[at] = self.drift(store, rule, (parts[at], level - 1), slice)?;
            headings = headings.and(self.headings(drifts[at]));
            if headings == Headings::NONE {
                return Ok(DriftId::UNSTEADY);
            }
        }
        self.scratch.bands.clear();
        for (at, drift) in (0..).zip(drifts) {
            let (x, y) = ((at % 3) << (level - 2), (at / 3) << (level - 2));
            for &LaneBand { axis, first, last } in &self.kinds[drift.0 as usize].bands {
                if headings.has_axis(axis) {
                    let by = AXES[axis].lane(x, y);
                    self.scratch.bands.push(LaneBand { axis, first: first + by, last: last + by });
                }
            }
        }
        Ok(self.intern(headings))
    }

    /// The id of the drift that has these headings and the bands in `scratch`.
    fn intern(&mut self, headings: Headings) -> DriftId {
        self.scratch.headings = headings;
        self.scratch.tidy();
        if let Some(&known) = self.index.get(&self.scratch) {
            return known;
        } else if self.kinds.len() == MAX_KINDS {
            return DriftId::UNSTEADY;
        }
        let (id, kind) = (DriftId(self.kinds.len() as u32), Arc::new(self.scratch.clone()));
        // The allowance is for the two allocations, and the places in the list and the index.
        self.kind_bytes += size_of_val(&kind.bands[..]) + 4 * size_of::<Drift>();
        self.kinds.push(kind.clone());
        self.index.insert(kind, id);
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_past_the_limit_is_unsteady_and_those_before_it_are_still_found() {
        let mut table = LaneTable::default();
        let mut intern = |lane: usize| {
            table.scratch.bands = vec![LaneBand { axis: 0, first: lane as i64, last: lane as i64 }];
            table.intern(Headings::FORWARD)
        };
        assert!((2..MAX_KINDS).all(|lane| intern(lane) == DriftId(lane as u32)));
        assert!(intern(MAX_KINDS) == DriftId::UNSTEADY && intern(7) == DriftId(7));
    }
}
