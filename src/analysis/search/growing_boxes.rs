//! The search for an oscillator or a ship by the SAT solver.
//!
//! The solver loses its way in a box that is much larger than the answer. So it tries small boxes
//! in the middle of the given one first, which cost little beside it, and that one last.

use super::error::{SearchError, StopCheck};
use super::formula::{Formula, SolverAnswer, UnknownCells};
use super::recurrence::Recurrence;
use super::rule_clauses::RuleClauses;
use super::symmetry::SymmetricBox;
use crate::engine::Resources;
use crate::pattern::Board;
use crate::rule::Rule;

/// The longest side of each of the boxes that come before the given one.
const SIDES: [i64; 8] = [4, 6, 8, 12, 16, 24, 32, 64];

/// What a solver of oscillators and ships is asked.
#[derive(Clone, Copy)]
pub struct BoxSearch<'a> {
    pub rule: &'a Rule,
    pub motion: Recurrence,
    pub area: SymmetricBox,
    pub resources: Resources,
    pub stop_check: StopCheck<'a>,
}

pub struct GrowingBoxes<'a> {
    search: BoxSearch<'a>,
    clauses: &'a RuleClauses,
    /// The boxes that have not been ruled out, the smallest last.
    boxes: Vec<SymmetricBox>,
    /// The formula for the smallest, and the cells of its first phase.
    current: Option<(Formula<'a>, UnknownCells)>,
}

impl<'a> GrowingBoxes<'a> {
    /// Fails if the formula for the whole box would not fit in memory.
    pub fn new(search: BoxSearch<'a>, clauses: &'a RuleClauses) -> Result<Self, SearchError> {
        let BoxSearch { area, motion, resources, .. } = search;
        let cells = ((area.width + 2) * (area.height + 2)) as u64 * motion.period;
        clauses.check_memory(cells, resources.memory)?;
        // A side shrinks equally at both ends, which keeps the symmetry.
        let cut = |side: i64, most: i64| side.min(most - (side + most) % 2);
        let smaller =
            SIDES.into_iter().filter(|&most| most < area.width.max(area.height)).map(|most| {
                SymmetricBox {
                    width: cut(area.width, most),
                    height: cut(area.height, most),
                    ..area
                }
            });
        Ok(Self { search, clauses, boxes: smaller.chain([area]).rev().collect(), current: None })
    }

    /// Works for at most so many conflicts in each box, and can be called again to go on. An engine
    /// has checked whatever it finds.
    pub fn solve(&mut self, conflicts: u64) -> Result<SolverAnswer, SearchError> {
        let BoxSearch { rule, motion, area: whole, resources, .. } = self.search;
        while let Some(&area) = self.boxes.last() {
            let (mut formula, first) = self.current.take().map_or_else(|| self.encode(area), Ok)?;
            match formula.solve(&first, conflicts)? {
                SolverAnswer::NoneExists => drop(self.boxes.pop()),
                SolverAnswer::Undecided => {
                    self.current = Some((formula, first));
                    return Ok(SolverAnswer::Undecided);
                }
                SolverAnswer::Found(cells) => {
                    let (dx, dy) =
                        ((whole.width - area.width) / 2, (whole.height - area.height) / 2);
                    return match cells.shifted(dx, dy) {
                        Some(cells) if motion.describes(&cells, rule, whole, resources)? => {
                            Ok(SolverAnswer::Found(cells))
                        }
                        _ => Err(SearchError::WrongAnswer),
                    };
                }
            }
        }
        Ok(SolverAnswer::NoneExists)
    }

    fn encode(&self, area: SymmetricBox) -> Result<(Formula<'a>, UnknownCells), SearchError> {
        let BoxSearch { motion, stop_check, .. } = self.search;
        let mut formula = Formula::new(self.clauses, stop_check);
        let mut phases = Vec::new();
        for _ in 0..motion.period {
            let mut phase = UnknownCells::default();
            for point in area.points() {
                let shared = area.images(point).find_map(|image| phase.get(&image).cloned());
                phase.insert(point, shared.unwrap_or_else(|| formula.unknown_cell()));
            }
            phases.push(phase);
        }
        let first = phases[0].clone();
        let moved = |by: Recurrence| -> UnknownCells {
            first.iter().map(|(point, cell)| (point.offset(by.dx, by.dy), cell.clone())).collect()
        };
        phases.push(moved(motion));
        for pair in phases.windows(2) {
            formula.require_step(&pair[0], &pair[1], Board::INFINITE)?;
        }
        formula.require_difference(&first, &UnknownCells::default());
        for quicker in motion.fractions() {
            formula.require_difference(&phases[quicker.period as usize], &moved(quicker));
        }
        Ok((formula, first))
    }
}
