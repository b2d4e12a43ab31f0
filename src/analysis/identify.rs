//! Says what kind of thing a whole pattern is.

use std::ops::Range;

use super::assumptions::rule_period;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::identity::{Identity, Kind};
use super::least_period::least_period;
use super::lookahead::{Lookahead, TimedCells};
use super::orbit::{MAX_ORBIT_CELLS, Object};
use super::settle::{EndState, Proof, first_settled, settle, time_to_first_collision};
use super::shape::{can_list, explosion_threshold, to_shape};
use super::survey::{erase, live_cells_at};
use super::unmarked::unmarked;
use super::{AnalysisError, common_name, growth, species};
use crate::engine::Resources;
use crate::pattern::{Board, Cells, Count, Point, Position};
use crate::sys::{Interrupted, Task};

/// How many generations ahead the first round of tests looks.
const FIRST_HORIZON: u64 = 2048;
/// One watch goes through about this many of a pattern's 64x64 blocks, over all its generations.
const MAX_WATCHED_BLOCKS: u64 = 1 << 22;
/// On a finite board, the longest period of an object that is told apart from the board's cycle.
const MAX_PERIOD_ON_BOARD: u64 = 2048;
/// Pieces this close across a seam are taken to belong together.
const SEAM_GAP: i64 = 8;

/// What the pattern is on its board, as far as `limit` more generations show.
pub fn identify(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Identity, AnalysisError> {
    Ok(examine(position, limit, resources, task)?.identity)
}

/// An identity, with what is needed to go on studying the pattern.
pub struct Identified {
    pub identity: Identity,
    /// What has that identity: the game without its marks, or the object that it holds, in one
    /// piece on the plane.
    pub subject: Position,
    pub catalog: OrbitCatalog,
}

/// Does the work of [`identify`].
pub fn examine(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Identified, AnalysisError> {
    let plain_rule = position.rule.plain().to_string();
    let mut subject = unmarked(position, resources, task)?;
    let (catalog, position) = OrbitCatalog::for_game(&subject);
    let position = &position;
    let Ok(rule_period) = rule_period(&position.rule) else {
        // Under a rule that never repeats, this is an error unless the game is dead for good.
        let generation = settle(&subject, 0, resources, task)?.map(|end| end.position.generation);
        let identity = Identity { generation, ..Identity::only(Kind::Dies) };
        return Ok(Identified { identity, subject, catalog });
    };
    let mut identifier = Identifier {
        position,
        runner: Lookahead::new(position, resources, "Identifying")?,
        catalog,
        lone_object: None,
        task,
    };
    if position.rule.sees_circumstances() {
        let identity = identifier.run_in_step(rule_period, limit)?;
        return Ok(Identified { identity, subject, catalog: identifier.catalog });
    }
    let mut identity = identifier.run(limit)?;
    let cells = &position.cells;
    let outline = || {
        let is_small = cells.population() <= species::MAX_CODED_CELLS.into() && can_list(cells);
        is_small.then(|| species::outline(&to_shape(cells), &identifier.catalog.stepper))?
    };
    let code = identity.apgcode.clone().or_else(outline);
    identity.name = code.and_then(|code| common_name(&plain_rule, &code));
    if let Some(object) = identifier.lone_object {
        (subject.cells, subject.board) = (object.at(0).to_cells(), Board::INFINITE);
    }
    Ok(Identified { identity, subject, catalog: identifier.catalog })
}

/// The state of one call of [`identify`].
struct Identifier<'a> {
    position: &'a Position,
    runner: Lookahead,
    catalog: OrbitCatalog,
    /// The object that a finite board has been found to hold.
    lone_object: Option<Object>,
    task: &'a Task,
}

impl Identifier<'_> {
    fn run(&mut self, limit: u64) -> Result<Identity, AnalysisError> {
        let Position { cells, rule, .. } = self.position;
        let found = if cells.is_empty() {
            self.settles(if rule.has_birth_from_nothing() { limit } else { 0 })?
        } else if self.position.board.size().is_none() {
            self.on_endless_board(limit)?
        } else if let Some(object) = self.object_on_board()? {
            let identity = self.describe(&object);
            self.lone_object = Some(object);
            Some(identity)
        } else {
            self.settles(limit)?
        };
        Ok(found.unwrap_or(Identity::only(Kind::Unknown)))
    }

    /// Under a rule that depends on place or time, only the whole pattern can be followed. The rule
    /// repeats after `rule_period` generations.
    fn run_in_step(&mut self, rule_period: u64, limit: u64) -> Result<Identity, AnalysisError> {
        let found = match self.ship_in_step(rule_period, limit.min(FIRST_HORIZON))? {
            None => self.settles(limit)?,
            ship => ship,
        };
        Ok(found.unwrap_or(Identity::only(Kind::Unknown)))
    }

    /// The ship that the pattern is, if within `limit` generations it is back at a time and in a
    /// place that the rule cannot tell from the first.
    fn ship_in_step(
        &mut self,
        rule_period: u64,
        limit: u64,
    ) -> Result<Option<Identity>, AnalysisError> {
        let Position { board, cells, rule, .. } = self.position;
        let Some(place_period) = rule.place_period() else { return Ok(None) };
        let keeps_step = |side: Option<u32>, distance: i64| match side {
            Some(_) => distance == 0,
            None => distance.unsigned_abs().is_multiple_of(place_period),
        };
        let (population, max_population) = (self.runner.population(), self.explosion_threshold());
        while board.size().is_none()
            && self.runner.time() + rule_period <= limit
            && (1..=max_population).contains(&self.runner.population())
        {
            self.runner.advance(rule_period, self.task)?;
            if self.runner.population() == population
                && let Some(shift) = shift_between(cells, &self.runner.cells())
                && keeps_step(board.width, shift.x)
                && keeps_step(board.height, shift.y)
            {
                let start = TimedCells { time: 0, cells: cells.clone() };
                let proved = (self.runner.time(), shift);
                let (period, shift) = least_period(&start, proved, &mut self.runner, self.task)?;
                return Ok(Some(periodic_identity(period.into(), shift)));
            }
        }
        Ok(None)
    }

    /// Runs every test in rounds that look ever further ahead, so that none holds up the others.
    /// Watching every generation costs far more than settling, so most of that comes last.
    fn on_endless_board(&mut self, limit: u64) -> Result<Option<Identity>, AnalysisError> {
        let mut horizon = FIRST_HORIZON.min(limit);
        let mut found = self.watch(0..horizon)?;
        let mut may_repeat = true;
        while found.is_none() {
            found = self.settles(horizon)?;
            // While its objects only drift, a pattern neither grows nor comes back. So it has no
            // period that is shorter than such a time.
            let collision_free = match found.is_none() && self.position.board == Board::INFINITE {
                true => time_to_first_collision(&mut self.runner, &mut self.catalog, self.task)?,
                false => 0,
            };
            may_repeat &= collision_free <= limit;
            if found.is_none() && collision_free <= horizon {
                found = self.gun(horizon)?;
                if found.is_none() && horizon > FIRST_HORIZON {
                    found = self.watch(horizon - FIRST_HORIZON..horizon)?;
                }
            }
            if horizon == limit {
                break;
            }
            horizon = horizon.saturating_mul(8).min(limit);
        }
        if found.is_none() && may_repeat && limit > FIRST_HORIZON {
            found = self.watch(0..limit)?;
        }
        Ok(found)
    }

    /// Looks for a gun, from wherever the runner has got to.
    fn gun(&mut self, horizon: u64) -> Result<Option<Identity>, AnalysisError> {
        if self.runner.population() > self.explosion_threshold() {
            return Ok(None);
        }
        let max_period = horizon.min(MAX_WATCHED_BLOCKS / self.cost_per_generation());
        let growth = growth::period_in_starting_area(
            &self.position.cells,
            max_period,
            &mut self.runner,
            self.task,
        )?;
        Ok(growth.map(|growth| Identity::growing(Some(growth))))
    }

    /// What watching one generation of the present cells costs, out of [`MAX_WATCHED_BLOCKS`].
    fn cost_per_generation(&mut self) -> u64 {
        self.runner.cells().leaf_counts().0.max(16)
    }

    /// Looks at each of these times for the pattern itself, and then at their populations for
    /// steady growth. It looks at fewer if the pattern is large.
    fn watch(&mut self, times: Range<u64>) -> Result<Option<Identity>, AnalysisError> {
        let (start, is_from_start) = (&self.position.cells, times.start == 0);
        self.runner.rewind()?;
        while self.runner.time() < times.start
            && self.runner.population() <= self.explosion_threshold()
        {
            let time = self.runner.time();
            self.runner.advance((time / 4).max(256).min(times.start - time), self.task)?;
        }
        let mut populations = vec![self.runner.population()];
        let (mut cost, mut cost_of_one) = (0, 0);
        let end = times.end.min(self.runner.time().saturating_add(times.end - times.start));
        while self.runner.time() < end && cost < MAX_WATCHED_BLOCKS {
            if populations.len() % 256 == 1 {
                cost_of_one = self.cost_per_generation();
            }
            cost = cost_of_one.saturating_add(cost);
            self.runner.advance(1, self.task)?;
            let (time, population) = (self.runner.time(), self.runner.population());
            populations.push(population);
            if population == 0 {
                return Ok(None);
            } else if is_from_start && population > self.explosion_threshold() {
                break;
            } else if is_from_start
                && population == populations[0]
                && time.is_multiple_of(self.catalog.stepper.background_period())
                && let Some(shift) = shift_between(start, &self.runner.cells())
            {
                return Ok(Some(self.periodic(time.into(), shift)?));
            }
        }
        let has_exploded = self.runner.population() > self.explosion_threshold();
        let recent = &populations[if is_from_start { populations.len() / 2 } else { 0 }..];
        let growth = growth::period(recent, start, &mut self.runner, self.task)?;
        Ok((growth.is_some() || has_exploded).then(|| Identity::growing(growth)))
    }

    /// The population past which the pattern is taken to grow for ever.
    fn explosion_threshold(&self) -> u64 {
        let population = u64::try_from(self.position.cells.population()).unwrap_or(u64::MAX);
        explosion_threshold(population)
    }

    /// What the pattern is, if it settles within `limit` generations.
    fn settles(&mut self, limit: u64) -> Result<Option<Identity>, AnalysisError> {
        self.runner.rewind()?;
        let (position, explosion_threshold) = (self.position, self.explosion_threshold());
        let found = first_settled(
            position,
            limit,
            explosion_threshold,
            &mut self.runner,
            &mut self.catalog,
            self.task,
        )?;
        let Some((snapshot, proof)) = found else { return Ok(None) };
        let is_from_start = snapshot.time == 0;
        let settled = proof.describe(self.position, snapshot, &self.catalog);
        let generation = Some(settled.position.generation);
        if settled.end_state == EndState::Died {
            return Ok(Some(Identity { generation, ..Identity::only(Kind::Dies) }));
        }
        let shift = match &proof {
            _ if !is_from_start => None,
            Proof::Cycle(_) => Some(Point::ORIGIN),
            Proof::Ash(ash) => common_shift(ash.clusters(), &settled.period),
        };
        Ok(Some(match shift {
            Some(shift) => self.periodic(settled.period, shift)?,
            None => Identity {
                generation,
                period: Some(settled.period),
                ..Identity::only(Kind::Settles)
            },
        }))
    }

    /// Describes a pattern that is known to recur after `period`, moved by `shift`.
    fn periodic(&mut self, period: Count, shift: Point) -> Result<Identity, Interrupted> {
        let Position { cells, board, rule, .. } = self.position;
        let (population, is_ship) = (cells.population(), shift != Point::ORIGIN);
        let mut apgcode = None;
        // What repeats only thanks to a board's edges, or to its place or time, has no code.
        if board.width.is_none() && board.height.is_none() && !rule.sees_circumstances() {
            if &population * &period <= MAX_ORBIT_CELLS.into() && can_list(cells) {
                let object = self.catalog.object(
                    to_shape(cells),
                    0,
                    (&period).try_into().unwrap_or(0),
                    self.task,
                )?;
                apgcode = object.map(|object| object.apgcode(&self.catalog.stepper).into());
            }
            apgcode.get_or_insert_with(|| species::oversized(&period, &population, is_ship));
        }
        Ok(Identity { apgcode, ..periodic_identity(period, shift) })
    }

    fn describe(&self, object: &Object) -> Identity {
        let apgcode = Some(object.apgcode(&self.catalog.stepper).into());
        Identity { apgcode, ..periodic_identity(object.orbit.period().into(), object.orbit.shift) }
    }

    /// The object that the pattern is on the plane, if it goes through a period here as it would
    /// there. A glider on a torus is a glider, though the board takes far longer to come round.
    fn object_on_board(&mut self) -> Result<Option<Object>, AnalysisError> {
        let Position { cells, board, .. } = self.position;
        if cells.population() > (MAX_ORBIT_CELLS / 16).into() {
            return Ok(None);
        }
        let mut marks = PointSet::default();
        marks.add_cells(cells);
        let joined = live_cells_at(
            board,
            cells,
            marks.take_cluster(board, SEAM_GAP, usize::MAX).unwrap_or_default(),
        );
        let as_given = to_shape(cells);
        let joined = (joined.len() == as_given.len() && joined != as_given).then_some(joined);
        'shapes: for shape in joined.into_iter().chain([as_given]) {
            let Some(object) = self.catalog.object(shape, 0, MAX_PERIOD_ON_BOARD, self.task)?
            else {
                continue;
            };
            self.runner.rewind()?;
            for time in 1..=object.orbit.period() {
                self.runner.advance(1, self.task)?;
                let mut actual = self.runner.cells();
                if !erase(&mut actual, board, &object.at(time)) || !actual.is_empty() {
                    continue 'shapes;
                }
            }
            return Ok(Some(object));
        }
        Ok(None)
    }
}

fn periodic_identity(period: Count, shift: Point) -> Identity {
    let kind = match shift {
        Point::ORIGIN if period == 1u8.into() => Kind::StillLife,
        Point::ORIGIN => Kind::Oscillator,
        _ => Kind::Spaceship,
    };
    Identity { period: Some(period), shift: Some(shift), ..Identity::only(kind) }
}

/// How far `later` lies from `start`, if it is the same but for that.
fn shift_between(start: &Cells, later: &Cells) -> Option<Point> {
    let (from, to) = (start.bounds()?, later.bounds()?);
    if (from.width, from.height) != (to.width, to.height) {
        return None;
    }
    let shift = Point::new((to.x - from.x).try_into().ok()?, (to.y - from.y).try_into().ok()?);
    (start.shifted(shift.x, shift.y)? == *later).then_some(shift)
}

/// How far the clusters move in `period`, if they all keep pace.
fn common_shift(clusters: &[Object], period: &Count) -> Option<Point> {
    let velocity = clusters.first()?.velocity();
    if clusters.iter().any(|cluster| cluster.velocity() != velocity) {
        return None;
    } else if (velocity.dx, velocity.dy) == (0, 0) {
        return Some(Point::ORIGIN);
    }
    let periods = i64::try_from(period).ok()? / velocity.generations;
    Some(Point::new(velocity.dx.checked_mul(periods)?, velocity.dy.checked_mul(periods)?))
}
