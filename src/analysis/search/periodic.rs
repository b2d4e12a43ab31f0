//! The search for an oscillator or a ship, and the choice of a solver for it.
//!
//! The box stands still. It holds the generations from 0 to the period less one, and the next is the
//! first again, moved. So a ship needs room for the part of its way that it makes meanwhile.
//!
//! rlifesrc is much the better at ships. At oscillators it can spend ages among still lifes, which
//! it rejects only once the box is full, while the SAT solver is told from the start that something
//! must change. So the two take turns there. The turns are counted in steps and not in seconds, so
//! that a search always gives the same answer.

use std::str::FromStr;

use super::error::{MAX_SIDE, MAX_SPAN, SearchError, StopCheck, check_range, check_unknowns};
use super::formula::SolverAnswer;
use super::growing_boxes::{BoxSearch, GrowingBoxes};
use super::lifesrc::Backtracker;
use super::recurrence::Recurrence;
use super::rule_clauses::RuleClauses;
use super::symmetry::SearchSymmetry;
use crate::engine::Resources;
use crate::pattern::Cells;
use crate::rule::Rule;

/// The length of rlifesrc's first turn, in slices of a few milliseconds. Each later one is half as
/// long again.
const FIRST_TURN_SLICES: u64 = 20;
/// The SAT solver's turn is so many conflicts for each of those slices, which is much the shorter.
const CONFLICTS_PER_SLICE: u64 = 6;

/// A width and a height, written as `16x5`.
#[derive(Clone, Copy, Debug)]
pub struct BoxSize {
    pub width: u64,
    pub height: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct PeriodicGoal {
    pub motion: Recurrence,
    pub size: BoxSize,
}

impl FromStr for BoxSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let size = width.trim().parse().ok().zip(height.trim().parse().ok());
        size.map(|(width, height)| Self { width, height })
            .ok_or("the size is a width and a height, such as 16x5")
    }
}

impl PeriodicGoal {
    pub fn oscillator(period: u64, size: BoxSize) -> Self {
        Self { motion: Recurrence { period, dx: 0, dy: 0 }, size }
    }

    pub fn ship(motion: Recurrence, size: BoxSize) -> Result<Self, SearchError> {
        if motion.is_stationary() {
            Err(SearchError::MotionlessShip)
        } else {
            Ok(Self { motion, size })
        }
    }

    pub(super) fn check(&self, symmetry: SearchSymmetry) -> Result<(), SearchError> {
        let Self { motion, size } = *self;
        check_range("period", motion.period, 1, MAX_SPAN)?;
        check_range("width of the box", size.width, 1, MAX_SIDE)?;
        check_range("height of the box", size.height, 1, MAX_SIDE)?;
        check_unknowns((size.width * size.height * motion.period).into())?;
        match symmetry.groups().any(|group| motion.keeps(group)) {
            true => Ok(()),
            false => Err(SearchError::SymmetryAgainstMotion(symmetry.name())),
        }
    }

    pub(super) fn solve(
        &self,
        rule: &Rule,
        symmetry: SearchSymmetry,
        resources: Resources,
        stop_check: StopCheck,
    ) -> Result<Option<Cells>, SearchError> {
        let Self { motion, size } = *self;
        // Nothing moves more than one cell in a generation.
        if motion.dx.unsigned_abs().max(motion.dy.unsigned_abs()) > motion.period {
            return Ok(None);
        }
        let boxes = symmetry.boxes(size.width as i64, size.height as i64);
        for area in boxes.filter(|area| motion.keeps(area.group)) {
            let search = BoxSearch { rule, motion, area, resources, stop_check };
            if let SolverAnswer::Found(cells) = search_box(search)? {
                return Ok(Some(cells));
            }
        }
        Ok(None)
    }
}

/// Goes on until the answer is decided.
fn search_box(search: BoxSearch) -> Result<SolverAnswer, SearchError> {
    let BoxSearch { rule, motion, area, resources, stop_check } = search;
    let Some(mut backtracker) = Backtracker::new(rule, motion, area) else {
        return GrowingBoxes::new(search, &RuleClauses::of(rule, stop_check)?)?.solve(u64::MAX);
    };
    let slice = backtracker.steps_per_slice();
    let mut backtrack =
        |slices: u64| backtracker.solve(slices.saturating_mul(slice), resources, stop_check);
    let mut slices = if motion.is_stationary() { FIRST_TURN_SLICES } else { u64::MAX };
    match backtrack(slices)? {
        SolverAnswer::Undecided => {}
        answer => return Ok(answer),
    }
    let clauses = RuleClauses::of(rule, stop_check)?;
    // With too little memory for the SAT solver, rlifesrc goes on alone.
    let Ok(mut boxes) = GrowingBoxes::new(search, &clauses) else { return backtrack(u64::MAX) };
    loop {
        match boxes.solve(slices.saturating_mul(CONFLICTS_PER_SLICE))? {
            SolverAnswer::Undecided => slices = slices.saturating_add(slices / 2),
            answer => return Ok(answer),
        }
        match backtrack(slices)? {
            SolverAnswer::Undecided => {}
            answer => return Ok(answer),
        }
    }
}
