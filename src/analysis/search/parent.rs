//! The search for a pattern that becomes a given one.

use super::error::{MAX_SPAN, SearchError, StopCheck, check_range, check_unknowns};
use super::formula::{Formula, SolverAnswer, UnknownCells, in_reading_order, within_reach};
use super::rule_clauses::RuleClauses;
use super::symmetry::{SearchSymmetry, SymmetricBox};
use crate::engine::{EngineKind, Resources, Runner};
use crate::pattern::{Board, Cells, Point, Position, Rect};
use crate::rule::Rule;
use crate::sys::Task;

pub const DEFAULT_MARGIN: u64 = 2;
/// Within this distance of (0, 0), no coordinate of a search can overflow.
const MAX_COORDINATE: u64 = 1 << 62;

/// Cells within `margin` of the target's bounds, which become just the target in `generations`.
#[derive(Clone)]
pub struct ParentGoal {
    pub target: Cells,
    pub board: Board,
    pub generations: u64,
    pub margin: u64,
}

impl ParentGoal {
    pub(super) fn check(&self, symmetry: SearchSymmetry) -> Result<(), SearchError> {
        check_range("number of generations", self.generations, 1, MAX_SPAN)?;
        check_range("margin", self.margin, 0, MAX_SPAN)?;
        let area = self.area()?;
        check_unknowns(self.unknowns(area))?;
        centered_boxes(area, symmetry)
            .next()
            .map(drop)
            .ok_or(SearchError::SymmetryOffCenter(symmetry.name()))
    }

    /// Where the parent may have cells. It may reach past the board's edges.
    fn area(&self) -> Result<Rect, SearchError> {
        let bounds = self.target.bounds().ok_or(SearchError::EmptyTarget)?;
        let is_near =
            |point: Point| point.x.unsigned_abs().max(point.y.unsigned_abs()) < MAX_COORDINATE;
        let rect = bounds.rect().filter(|rect| is_near(rect.min) && is_near(rect.max));
        Ok(rect.ok_or(SearchError::FarTarget)?.widened(self.margin as i64))
    }

    /// Each generation may reach a cell further than the last, until it fills the board.
    fn unknowns(&self, area: Rect) -> u128 {
        let (width, height) = self.board.size().unwrap_or((u32::MAX, u32::MAX));
        let side = |own: u64, time: u64, most: u32| u128::from((own + 2 * time).min(most.into()));
        (0..self.generations)
            .map(|time| side(area.width(), time, width) * side(area.height(), time, height))
            .sum()
    }

    pub(super) fn solve(
        &self,
        rule: &Rule,
        symmetry: SearchSymmetry,
        resources: Resources,
        stop_check: StopCheck,
    ) -> Result<Option<Cells>, SearchError> {
        if u16::from(self.target.max_state()) >= rule.states() {
            return Err(SearchError::ForeignState(self.target.max_state()));
        }
        let (area, clauses) = (self.area()?, RuleClauses::of(rule, stop_check)?);
        clauses.check_memory(self.unknowns(area) as u64, resources.memory)?;
        let size = (area.width() as i64, area.height() as i64);
        for shape in centered_boxes(area, symmetry) {
            let corner = area.min.offset((size.0 - shape.width) / 2, (size.1 - shape.height) / 2);
            let mut formula = Formula::new(&clauses, stop_check);
            let parent = self.encode(&mut formula, shape, corner)?;
            match formula.solve(&parent, u64::MAX)? {
                SolverAnswer::Found(cells) if self.is_met_by(&cells, rule, resources)? => {
                    return Ok(Some(cells));
                }
                SolverAnswer::NoneExists => {}
                _ => return Err(SearchError::WrongAnswer),
            }
        }
        Ok(None)
    }

    /// States the goal for a parent in a box at `corner`, and gives the parent's cells.
    fn encode(
        &self,
        formula: &mut Formula,
        shape: SymmetricBox,
        corner: Point,
    ) -> Result<UnknownCells, SearchError> {
        let place = |point: Point| self.board.resolve(corner.offset(point.x, point.y));
        let unknowns = |formula: &mut Formula, points: Vec<Point>| -> UnknownCells {
            points.into_iter().map(|point| (point, formula.unknown_cell())).collect()
        };
        let parent =
            unknowns(formula, in_reading_order(shape.points().filter_map(place).collect()));
        for point in shape.points() {
            for image in shape.images(point) {
                let [one, other] = [point, image].map(|it| formula.cell(&parent, place(it)));
                formula.require_same(&one, &other);
            }
        }
        let mut before = parent.clone();
        for _ in 1..self.generations {
            let after = unknowns(formula, within_reach(before.keys().copied(), self.board));
            formula.require_step(&before, &after, self.board)?;
            before = after;
        }
        let live = self.target.live().into_iter();
        let target = live.map(|(point, state)| (point, formula.known_cell(state))).collect();
        formula.require_step(&before, &target, self.board)?;
        Ok(parent)
    }

    /// Whether an engine agrees that the cells become the target.
    fn is_met_by(
        &self,
        cells: &Cells,
        rule: &Rule,
        resources: Resources,
    ) -> Result<bool, SearchError> {
        let start =
            Position { rule: rule.clone(), cells: cells.clone(), ..Position::empty(self.board) };
        let mut runner = Runner::new(EngineKind::Auto, &start, resources, "Checking")?;
        runner.advance(&self.generations.into(), &Task::default())?;
        Ok(runner.engine.cells() == self.target)
    }
}

/// A parent shares its middle with the target, so its box may only be smaller by an even amount.
fn centered_boxes(area: Rect, symmetry: SearchSymmetry) -> impl Iterator<Item = SymmetricBox> {
    let (width, height) = (area.width() as i64, area.height() as i64);
    symmetry
        .boxes(width, height)
        .filter(move |it| (width - it.width) % 2 == 0 && (height - it.height) % 2 == 0)
}
