//! Recognizes guns and puffers among the patterns that grow linearly, and counts what they emit.
//!
//! A moment of such a pattern consists of objects, which would repeat if they were left alone, and
//! of an *active part*, which would not. In a gun the active part comes back in the same place, and
//! in a puffer it comes back moved. What the list of objects has gained by then is the output. A
//! wickstretcher is neither, because its active part grows.
//!
//! This is evidence, not proof. So the gain must be the same in the next periods, and both the
//! active part and the population must be as predicted long after any ship could have crossed the
//! starting pattern. A puffer's debris may take thousands of generations to become regular, so ever
//! later moments are tried.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::AnalysisError;
use super::catalog::OrbitCatalog;
use super::growth::crossing_time;
use super::inventory::Inventory;
use super::lookahead::{Lookahead, TimedCells};
use super::shape::can_list;
use crate::engine::Resources;
use crate::pattern::{Cells, Point, Position, Rect, Shape};
use crate::sys::Task;

/// The earliest moment that is tried, if the limit allows.
const FIRST_TIME: u64 = 512;
/// The most cells that are taken apart into objects, over all the moments that are tried.
const MAX_INVENTORY_CELLS: u64 = 600_000;
/// The active part may take this many periods of the population's growth to come back.
const MAX_GROWTH_PERIODS: u64 = 4;
/// The longest common period of the active part and of all the objects.
const MAX_COMMON_PERIOD: u64 = 1 << 20;

/// A gun or a puffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    pub period: u64,
    /// How far it moves in one period.
    pub shift: Point,
    /// How many objects it emits in one period, by apgcode.
    pub output: BTreeMap<String, u64>,
    pub emits_only_ships: bool,
}

impl Emitter {
    /// The name in JSON and in scripts. A rake is a puffer that leaves only spaceships.
    pub fn kind(&self) -> &'static str {
        match self.shift {
            Point::ORIGIN => "gun",
            _ if self.emits_only_ships => "rake",
            _ => "puffer",
        }
    }
}

/// The gun or puffer that a pattern on the plane has become within `limit` generations. Its
/// population is known to grow linearly, with `growth_period`.
pub fn recognize(
    position: &Position,
    growth_period: u64,
    limit: u64,
    catalog: &mut OrbitCatalog,
    resources: Resources,
    task: &Task,
) -> Result<Option<Emitter>, AnalysisError> {
    let Some(area) = position.cells.rect() else { return Ok(None) };
    let mut search = EmitterSearch {
        runner: Lookahead::new(position, resources, "Looking for a gun or a puffer")?,
        catalog,
        crossing_time: crossing_time(area),
        cells_left: MAX_INVENTORY_CELLS,
        task,
    };
    let mut moment = search.runner.snapshot();
    let mut time = FIRST_TIME.max(2 * growth_period).max(search.crossing_time / 4).min(limit);
    loop {
        moment = search.later(&moment, time - moment.time)?;
        let Some(inventory) = search.inventory(&moment)? else { return Ok(None) };
        let found = search.emitter_at(&moment, &inventory, growth_period)?;
        if found.is_some() || time == limit {
            return Ok(found);
        }
        // The odd step brings another phase, in which other objects may be clear of each other.
        time = time.saturating_mul(2).saturating_add(1).min(limit);
    }
}

/// The state of one call of [`recognize`].
struct EmitterSearch<'a> {
    runner: Lookahead,
    catalog: &'a mut OrbitCatalog,
    crossing_time: u64,
    /// What is left of [`MAX_INVENTORY_CELLS`].
    cells_left: u64,
    task: &'a Task,
}

impl EmitterSearch<'_> {
    fn later(&mut self, from: &TimedCells, generations: u64) -> Result<TimedCells, AnalysisError> {
        if self.runner.time() != from.time {
            self.runner.restore(from)?;
        }
        self.runner.advance(generations, self.task)?;
        Ok(self.runner.snapshot())
    }

    /// `None` once the budget of cells is spent.
    fn inventory(&mut self, moment: &TimedCells) -> Result<Option<Inventory>, AnalysisError> {
        let population = moment.cells.population().try_into().unwrap_or(u64::MAX);
        self.cells_left = self.cells_left.saturating_sub(population);
        if self.cells_left == 0 || !can_list(&moment.cells) {
            return Ok(None);
        }
        Inventory::take(moment, &mut self.runner, self.catalog, self.task).map(Some)
    }

    /// Tries each period that the growth's allows, the shortest first.
    fn emitter_at(
        &mut self,
        start: &TimedCells,
        inventory: &Inventory,
        growth_period: u64,
    ) -> Result<Option<Emitter>, AnalysisError> {
        let divisors = (1..growth_period).filter(|&time| growth_period.is_multiple_of(time));
        let multiples = (1..=MAX_GROWTH_PERIODS).map(|periods| periods * growth_period);
        let (stepper, mut next) = (&self.catalog.stepper, start.clone());
        let (reach, background_period) = (stepper.reach(), stepper.background_period());
        for period in divisors.chain(multiples).filter(|time| time % background_period == 0) {
            next = self.later(&next, start.time + period - next.time)?;
            for shift in shifts_into(&inventory.active, &next.cells, period as i64 * reach) {
                if self.holds_long_after(start, inventory, (period, shift))?
                    && let Some(found) = self.with_output(&next, inventory, (period, shift))?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Whether the active part is still on course much later, with the population on its line.
    fn holds_long_after(
        &mut self,
        start: &TimedCells,
        inventory: &Inventory,
        (period, shift): (u64, Point),
    ) -> Result<bool, AnalysisError> {
        let common = inventory.periods.iter().try_fold(period, |all, one| {
            Some(all.lcm(one)).filter(|&all| all <= MAX_COMMON_PERIOD)
        });
        let Some(common) = common else { return Ok(false) };
        let is_on_course = |moment: &TimedCells| {
            let periods = ((moment.time - start.time) / period) as i64;
            let shift = Point::new(shift.x * periods, shift.y * periods);
            is_within(&inventory.active, shift, &moment.cells)
        };
        let next = self.later(start, common)?;
        if !is_on_course(&next) {
            return Ok(false);
        }
        let laps = self.crossing_time.max(2 * start.time).div_ceil(common);
        let last = self.later(&next, laps * common)?;
        let [first, second, third] = [start, &next, &last].map(|it| it.cells.population());
        Ok(is_on_course(&last) && second > first && third == &second + (&second - first) * laps)
    }

    /// The emitter, if the objects gain the same in three periods as in one, three times over.
    /// `next` is one period after the moment of `first`.
    fn with_output(
        &mut self,
        next: &TimedCells,
        first: &Inventory,
        (period, shift): (u64, Point),
    ) -> Result<Option<Emitter>, AnalysisError> {
        let gain_by = |moment: &TimedCells, periods: i64, search: &mut Self| {
            let active = first.active.clone().shifted(shift.x * periods, shift.y * periods);
            let inventory = search.inventory(moment)?.filter(|it| it.active == active);
            Ok::<_, AnalysisError>(inventory.and_then(|it| it.gain_since(first)))
        };
        let Some(output) = gain_by(next, 1, self)?.filter(|gain| !gain.is_empty()) else {
            return Ok(None);
        };
        let last = self.later(next, 2 * period)?;
        let tripled = output.iter().map(|(code, count)| (code.clone(), 3 * count)).collect();
        let emits_only_ships =
            output.keys().all(|code| code.starts_with("xq") || code.starts_with("ov_q"));
        let is_steady = gain_by(&last, 3, self)? == Some(tripled);
        Ok(is_steady.then_some(Emitter { period, shift, output, emits_only_ships }))
    }
}

/// The few shortest shifts, of at most `distance`, that put all of a shape on live cells.
fn shifts_into(shape: &Shape, cells: &Cells, distance: i64) -> Vec<Point> {
    const MAX_SHIFTS: usize = 4;
    if shape.is_empty() {
        return Vec::new();
    }
    let anchor = shape.anchor();
    let near = cells.cropped(Rect::between(anchor, anchor).widened(distance)).live();
    let shifts = near.into_iter().map(|(at, _)| Point::new(at.x - anchor.x, at.y - anchor.y));
    let mut shifts: Vec<Point> = shifts.filter(|&shift| is_within(shape, shift, cells)).collect();
    shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
    shifts.truncate(MAX_SHIFTS);
    shifts
}

fn is_within(shape: &Shape, shift: Point, cells: &Cells) -> bool {
    shape.cells().iter().all(|cell| cells.get(cell.point().offset(shift.x, shift.y)) == cell.state)
}
