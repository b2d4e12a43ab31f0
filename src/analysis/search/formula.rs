//! Generations of unknown cells as a formula, which the SAT solver batsat solves.

use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::error::{SearchError, StopCheck};
use super::rule_clauses::{RuleClauses, StepFact};
use crate::pattern::{Board, Cells, Point};
use crate::rule::Site;

/// For each state, the literal that is true if a cell is in it.
pub type CellLiterals = Rc<[Lit]>;

/// The cells of one generation. Those that it lacks are dead.
pub type UnknownCells = FxHashMap<Point, CellLiterals>;

/// What a solver has to say after some work.
pub enum SolverAnswer {
    Found(Cells),
    NoneExists,
    Undecided,
}

pub struct Formula<'a> {
    solver: Solver<SolverLimits<'a>>,
    rule: &'a RuleClauses,
    truth: Lit,
    dead: CellLiterals,
    /// The clause that is being added, kept for its memory.
    clause: Vec<Lit>,
}

struct SolverLimits<'a> {
    stop_check: StopCheck<'a>,
    conflicts_left: u64,
}

impl Callbacks for SolverLimits<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || (self.stop_check)().is_err()
    }
}

impl<'a> Formula<'a> {
    pub fn new(rule: &'a RuleClauses, stop_check: StopCheck<'a>) -> Self {
        let limits = SolverLimits { stop_check, conflicts_left: 0 };
        let mut solver = Solver::new(SolverOpts::default(), limits);
        let truth = Lit::new(solver.new_var_default(), true);
        let mut formula = Self { solver, rule, truth, dead: Rc::new([]), clause: Vec::new() };
        formula.dead = formula.known_cell(0);
        formula.require([truth]);
        formula
    }

    pub fn known_cell(&self, state: u8) -> CellLiterals {
        let literal = |other| if other == u16::from(state) { self.truth } else { !self.truth };
        (0..self.rule.states).map(literal).collect()
    }

    pub fn unknown_cell(&mut self) -> CellLiterals {
        if self.rule.states == 2 {
            let alive = self.variable();
            return Rc::new([!alive, alive]);
        }
        // The solver tries false first, so the literal for a dead cell is a negation.
        let mut states = vec![!self.variable()];
        states.extend((1..self.rule.states).map(|_| self.variable()));
        self.require(states.iter().copied());
        for (index, &one) in states.iter().enumerate() {
            states[..index].iter().for_each(|&other| self.require([!one, !other]));
        }
        states.into()
    }

    /// The cell at a point, where `None` is off the board.
    pub fn cell(&self, cells: &UnknownCells, point: Option<Point>) -> CellLiterals {
        point.and_then(|point| cells.get(&point)).unwrap_or(&self.dead).clone()
    }

    /// Requires the rule to make `after` of `before`, with nothing else.
    pub fn require_step(
        &mut self,
        before: &UnknownCells,
        after: &UnknownCells,
        board: Board,
    ) -> Result<(), SearchError> {
        let mut points = within_reach(before.keys().copied(), board);
        points.extend(after.keys());
        let rule = self.rule;
        for point in in_reading_order(points) {
            (self.solver.cb().stop_check)()?;
            let seen = neighborhood(point, board).map(|place| self.cell(before, place));
            let next = self.cell(after, Some(point));
            let nodes = Vec::from_iter((0..rule.nodes).map(|_| self.variable()));
            let literal = |&(fact, truth): &(StepFact, bool)| {
                let literal = match fact {
                    StepFact::Sees(site, state) => seen[site][usize::from(state)],
                    StepFact::Becomes(state) => next[usize::from(state)],
                    StepFact::Reaches(node) => nodes[node],
                };
                if truth { literal } else { !literal }
            };
            rule.clauses.iter().for_each(|clause| self.require(clause.iter().map(literal)));
        }
        Ok(())
    }

    pub fn require_same(&mut self, one: &CellLiterals, other: &CellLiterals) {
        one.iter().zip(other.iter()).for_each(|(&one, &other)| self.require([!one, other]));
    }

    /// Requires two generations to differ in at least one cell.
    pub fn require_difference(&mut self, one: &UnknownCells, other: &UnknownCells) {
        let mut differences = Vec::new();
        for point in in_reading_order(one.keys().chain(other.keys()).copied().collect()) {
            let differs = self.variable();
            let [one, other] = [one, other].map(|cells| self.cell(cells, Some(point)));
            one.iter().zip(other.iter()).for_each(|(&a, &b)| self.require([!differs, !a, !b]));
            differences.push(differs);
        }
        self.require(differences);
    }

    /// Works for at most so many conflicts, and can be called again to go on. What it finds is the
    /// generation `wanted`.
    pub fn solve(
        &mut self,
        wanted: &UnknownCells,
        conflicts: u64,
    ) -> Result<SolverAnswer, SearchError> {
        self.solver.cb_mut().conflicts_left = conflicts;
        let status = self.solver.solve_limited(&[]);
        if status == lbool::FALSE {
            return Ok(SolverAnswer::NoneExists);
        } else if status != lbool::TRUE {
            (self.solver.cb().stop_check)()?;
            return Ok(SolverAnswer::Undecided);
        }
        let live = wanted.iter().filter_map(|(&point, states)| {
            let state = states.iter().position(|&it| self.solver.value_lit(it) == lbool::TRUE)?;
            (state > 0).then_some((point, state as u8))
        });
        Ok(SolverAnswer::Found(live.collect()))
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires at least one of the literals. The solver remembers if that is impossible.
    fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        if !self.clause.contains(&self.truth) || self.clause.len() == 1 {
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }
}

/// The cells of the board that are at or beside some points, in reading order.
pub fn within_reach(points: impl Iterator<Item = Point>, board: Board) -> Vec<Point> {
    in_reading_order(points.flat_map(|point| neighborhood(point, board)).flatten().collect())
}

/// Each point once.
pub fn in_reading_order(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable_by_key(|point| (point.y, point.x));
    points.dedup();
    points
}

fn neighborhood(point: Point, board: Board) -> [Option<Point>; 9] {
    Site::ALL.map(Site::offset).map(|(dx, dy)| board.resolve(point.offset(dx, dy)))
}
