//! Measures a pattern that repeats, by running it through one period.

use rustc_hash::FxHashMap;

use super::AnalysisError;
use super::cell_periods::{CellPeriods, ChangeLog};
use super::congruence::Congruence;
use super::lookahead::Lookahead;
use super::shape::{ShapeStepper, can_list, to_shape};
use crate::engine::Resources;
use crate::pattern::{Board, Cell, Point, Position, Shape};
use crate::rule::{RuleRange, Site};
use crate::sys::Task;

/// A pattern of a longer period is not measured.
const MAX_PERIOD: u64 = 100_000;
/// Nor is one that has more live cells than this in all its phases together.
const MAX_CELLS: u64 = 10_000_000;

/// The measurements of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug)]
pub struct Figures {
    /// How many cells change state in a generation, on average.
    pub heat: f64,
    /// The generations after which the pattern is back in some orientation: its mod.
    pub mod_period: Option<u64>,
    pub min_population: usize,
    pub max_population: usize,
    pub symmetry: Option<String>,
    /// The least and the greatest rule in which it evolves alike.
    pub rule_range: Option<[String; 2]>,
    /// A spaceship has none.
    pub cell_periods: Option<CellPeriods>,
}

/// Measures a pattern that is back after `period`, moved by `shift`, unless it is too large.
pub fn measure(
    position: &Position,
    (period, shift): (u64, Point),
    stepper: &ShapeStepper,
    resources: Resources,
    task: &Task,
) -> Result<Option<Figures>, AnalysisError> {
    let Position { board, cells, rule, generation, .. } = position;
    if period > MAX_PERIOD || cells.population() * period > MAX_CELLS.into() || !can_list(cells) {
        return Ok(None);
    }
    let mut runner = Lookahead::new(position, resources, "Measuring")?;
    let mut congruence = Congruence::new(stepper.symmetries(), board);
    let (mut range, mut log) = (RuleRange::of(rule), ChangeLog::default());
    let rule_period = rule.time_period().unwrap_or(period).max(rule.background_period());
    let first = to_shape(cells);
    let (mut phase, mut mod_period) = (first.clone(), period);
    let (mut min_population, mut max_population) = (first.len(), first.len());
    let (mut all_cells, mut changes) = (0u64, 0u64);
    for time in 1..=period {
        if let Some(range) = &mut range {
            let is_odd = generation.bit(0) == (time % 2 == 1);
            arrangements(&phase, board).for_each(|arrangement| range.add(arrangement, is_odd));
        }
        runner.advance(1, task)?;
        let cells = runner.cells();
        all_cells = all_cells.saturating_add(runner.population());
        if all_cells > MAX_CELLS || !can_list(&cells) {
            return Ok(None);
        }
        let next = to_shape(&cells);
        for_each_change(&phase, &next, |cell| {
            changes += 1;
            if shift == Point::ORIGIN {
                log.add(cell, time as u32);
            }
        });
        phase = next;
        min_population = min_population.min(phase.len());
        max_population = max_population.max(phase.len());
        let may_be_mod =
            time < mod_period && period.is_multiple_of(time) && time.is_multiple_of(rule_period);
        if may_be_mod && congruence.holds(&first, &phase, task)? {
            mod_period = time;
        }
        task.check()?;
    }
    let symmetry = congruence.symmetry_of(&first, task)?;
    let cell_periods =
        (shift == Point::ORIGIN).then(|| log.cell_periods(&first, period as u32, task));
    Ok(Some(Figures {
        heat: changes as f64 / period as f64,
        mod_period: (!congruence.is_exhausted()).then_some(mod_period),
        min_population,
        max_population,
        symmetry: (!congruence.is_exhausted()).then_some(symmetry),
        rule_range: range.map(|range| range.ends()),
        cell_periods: cell_periods.transpose()?,
    }))
}

/// Visits each cell that differs between two shapes, in its new state.
fn for_each_change(before: &Shape, after: &Shape, mut visit: impl FnMut(Cell)) {
    let mut old = before.cells().iter().peekable();
    for &cell in after.cells() {
        while let Some(dead) = old.next_if(|old| (old.y, old.x) < (cell.y, cell.x)) {
            visit(Cell::new(dead.point(), 0));
        }
        if old.next_if(|old| old.point() == cell.point()) != Some(&cell) {
            visit(cell);
        }
    }
    old.for_each(|dead| visit(Cell::new(dead.point(), 0)));
}

/// For each cell on or beside one in state 1, the [`Site::bit`]s of those that it sees in state 1.
/// A cell in a higher state is left out, since it ages whatever it sees.
fn arrangements(shape: &Shape, board: &Board) -> impl Iterator<Item = u16> {
    let mut seen: FxHashMap<Point, u16> = FxHashMap::default();
    for cell in shape.cells().iter().filter(|cell| cell.state == 1) {
        for site in Site::ALL {
            let (dx, dy) = site.offset();
            if let Some(neighbor) = board.project(cell.point().offset(-dx, -dy)) {
                *seen.entry(neighbor).or_default() |= site.bit();
            }
        }
    }
    for cell in shape.cells().iter().filter(|cell| cell.state > 1) {
        seen.remove(&cell.point());
    }
    // A twisted seam turns directions round, so a cell on an edge looks for itself.
    let look_around = move |center: Point| {
        let is_alive = |site: &Site| {
            let (dx, dy) = site.offset();
            let index = board.project(center.offset(dx, dy)).and_then(|at| shape.index_of(at));
            index.is_some_and(|index| shape.cells()[index].state == 1)
        };
        Site::ALL.into_iter().filter(is_alive).map(Site::bit).sum::<u16>()
    };
    let area = board.area();
    seen.into_iter().map(move |(point, arrangement)| {
        let is_inside = area.contains(point.offset(-1, -1)) && area.contains(point.offset(1, 1));
        if is_inside { arrangement } else { look_around(point) }
    })
}
