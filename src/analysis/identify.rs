//! Says what kind of thing a whole pattern is.

use std::fmt;
use std::ops::Range;

use num_integer::Integer;
use serde_json::{Value, json};

use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::lookahead::Lookahead;
use super::orbit::{MAX_ORBIT_CELLS, Object};
use super::settle::{Proof, first_settled, quiet_time};
use super::shape::{MAX_LISTED_CELLS, can_list};
use super::survey::{erase, live_cells_at};
use super::{AnalysisError, common_name, growth, species};
use crate::engine::Resources;
use crate::pattern::{Board, Cell, Cells, Count, Point, Position, Shape};
use crate::sys::{Interrupted, Task, exact};

/// How long a pattern is watched before the first attempt to explain it.
const FIRST_EFFORT: u64 = 2048;
/// One watch goes through about this many of a pattern's 64x64 blocks, over all its generations.
const MAX_WATCHED_BLOCKS: u64 = 1 << 22;
/// On a finite board, the longest period of an object that is told apart from the board's cycle.
const MAX_PERIOD_ON_BOARD: u64 = 2048;
/// Pieces this close across a seam are taken to belong together.
const SEAM_GAP: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    pub period: Option<Count>,
    /// How far it moves in one period.
    pub shift: Option<Point>,
    pub apgcode: Option<String>,
    pub name: Option<String>,
    /// The generation at which it dies or settles.
    pub generation: Option<Count>,
}

impl Identity {
    fn only(kind: Kind) -> Self {
        Self { kind, period: None, shift: None, apgcode: None, name: None, generation: None }
    }

    fn growing(period: Option<u64>) -> Self {
        Self { period: period.map(Count::from), ..Self::only(Kind::Grows) }
    }

    /// A spaceship's speed, as `c/4`, `2c/5` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let (far, near) = self.strides()?;
        let period = u64::try_from(self.period.as_ref()?).ok()?;
        let divisor = far.gcd(&near).gcd(&period);
        let distance = match (far / divisor, near / divisor) {
            (far, near) if near != 0 && near != far => format!("({far},{near})"),
            (1, _) => String::new(),
            (far, _) => far.to_string(),
        };
        Some(match period / divisor {
            1 => format!("{distance}c"),
            time => format!("{distance}c/{time}"),
        })
    }

    /// A spaceship's greater and lesser movement along the axes.
    fn strides(&self) -> Option<(u64, u64)> {
        let shift = self.shift.filter(|&shift| shift != Point::ORIGIN)?;
        let (x, y) = (shift.x.unsigned_abs(), shift.y.unsigned_abs());
        Some((x.max(y), x.min(y)))
    }

    pub fn to_json(&self) -> Value {
        json!({
            "kind": self.kind.name(),
            "period": self.period.as_ref().map(exact),
            "dx": self.shift.map(|shift| shift.x),
            "dy": self.shift.map(|shift| shift.y),
            "apgcode": self.apgcode,
            "name": self.name,
            "speed": self.speed(),
            "generation": self.generation.as_ref().map(exact),
        })
    }
}

/// A sentence, without the name or the apgcode.
impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = self.period.clone().unwrap_or_default();
        let generation = self.generation.clone().unwrap_or_default();
        let heading = match self.strides() {
            Some((_, 0)) => "orthogonally",
            Some((far, near)) if far == near => "diagonally",
            _ => "obliquely",
        };
        let (speed, Point { x, y }) =
            (self.speed().unwrap_or_default(), self.shift.unwrap_or_default());
        match self.kind {
            Kind::StillLife => write!(formatter, "a still life"),
            Kind::Oscillator => write!(formatter, "an oscillator of period {period}"),
            Kind::Spaceship => write!(
                formatter,
                "a spaceship of period {period} that moves ({x}, {y}), {heading} at {speed}"
            ),
            Kind::Dies => write!(formatter, "dies out at generation {generation}"),
            Kind::Settles => {
                write!(formatter, "settles at generation {generation}, with period {period}")
            }
            Kind::Grows if self.period.is_some() => {
                write!(formatter, "grows for ever, with period {period}")
            }
            Kind::Grows => write!(formatter, "grows, with no period in sight"),
            Kind::Unknown => write!(
                formatter,
                "unknown: it neither repeats, settles nor grows steadily within the limit"
            ),
        }
    }
}

/// What the pattern is on its board, as far as `limit` more generations show.
pub fn identify(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Identity, AnalysisError> {
    let (catalog, position) = OrbitCatalog::for_game(position);
    let position = &position;
    let mut inquiry = Inquiry {
        position,
        runner: Lookahead::new(position, resources, "Identifying")?,
        catalog,
        task,
    };
    let mut identity = inquiry.run(limit)?;
    let Position { cells, rule, .. } = position;
    let outline = || {
        let is_small = cells.population() <= species::MAX_CODED_CELLS.into() && can_list(cells);
        is_small.then(|| species::outline(&list(cells), &inquiry.catalog.stepper))?
    };
    let code = identity.apgcode.clone().or_else(outline);
    identity.name = code.and_then(|code| common_name(&rule.to_string(), &code));
    Ok(identity)
}

struct Inquiry<'a> {
    position: &'a Position,
    runner: Lookahead,
    catalog: OrbitCatalog,
    task: &'a Task,
}

impl Inquiry<'_> {
    fn run(&mut self, limit: u64) -> Result<Identity, AnalysisError> {
        let found = if self.position.cells.is_empty() {
            self.settles(0)?
        } else if self.position.board.size().is_none() {
            self.on_endless_board(limit)?
        } else if let Some(object) = self.object_on_board()? {
            Some(self.describe(&object))
        } else {
            self.settles(limit)?
        };
        Ok(found.unwrap_or(Identity::only(Kind::Unknown)))
    }

    /// Tries each explanation with ever more effort, so that no wrong one holds up the right one.
    /// Watching every generation costs far more than settling, so most of that comes last.
    fn on_endless_board(&mut self, limit: u64) -> Result<Option<Identity>, AnalysisError> {
        let mut effort = FIRST_EFFORT.min(limit);
        let mut found = self.watch(0..effort)?;
        let mut may_repeat = true;
        while found.is_none() {
            found = self.settles(effort)?;
            // While its objects only drift, a pattern neither grows nor comes back. So it has no
            // period that is shorter than such a time.
            let quiet = match found.is_none() && self.position.board == Board::INFINITE {
                true => quiet_time(&mut self.runner, &mut self.catalog, self.task)?,
                false => 0,
            };
            may_repeat &= quiet <= limit;
            if found.is_none() && quiet <= effort {
                found = self.gun(effort)?;
                if found.is_none() && effort > FIRST_EFFORT {
                    found = self.watch(effort - FIRST_EFFORT..effort)?;
                }
            }
            if effort == limit {
                break;
            }
            effort = effort.saturating_mul(8).min(limit);
        }
        if found.is_none() && may_repeat && limit > FIRST_EFFORT {
            found = self.watch(0..limit)?;
        }
        Ok(found)
    }

    /// Looks for a gun, from wherever the runner has got to.
    fn gun(&mut self, effort: u64) -> Result<Option<Identity>, AnalysisError> {
        if self.runner.population() > self.explosion() {
            return Ok(None);
        }
        let patience = effort.min(MAX_WATCHED_BLOCKS / self.blocks());
        let period =
            growth::period_at_home(&self.position.cells, patience, &mut self.runner, self.task)?;
        Ok(period.map(|period| Identity::growing(Some(period))))
    }

    /// What one generation counts as, out of [`MAX_WATCHED_BLOCKS`].
    fn blocks(&mut self) -> u64 {
        self.runner.cells().leaf_counts().0.max(16)
    }

    /// Looks at each of these times for the pattern itself, and then at their populations for a
    /// law of growth. It looks at fewer if the pattern is large.
    fn watch(&mut self, times: Range<u64>) -> Result<Option<Identity>, AnalysisError> {
        let (start, is_from_start) = (&self.position.cells, times.start == 0);
        self.runner.rewind()?;
        while self.runner.time() < times.start && self.runner.population() <= self.explosion() {
            let time = self.runner.time();
            self.runner.advance((time / 4).max(256).min(times.start - time), self.task)?;
        }
        let mut populations = vec![self.runner.population()];
        let (mut cost, mut cost_of_one) = (0, 0);
        let end = times.end.min(self.runner.time().saturating_add(times.end - times.start));
        while self.runner.time() < end && cost < MAX_WATCHED_BLOCKS {
            if populations.len() % 256 == 1 {
                cost_of_one = self.blocks();
            }
            cost = cost_of_one.saturating_add(cost);
            self.runner.advance(1, self.task)?;
            let (time, population) = (self.runner.time(), self.runner.population());
            populations.push(population);
            if population == 0 {
                return Ok(None);
            } else if is_from_start && population > self.explosion() {
                break;
            } else if is_from_start
                && population == populations[0]
                && time.is_multiple_of(self.catalog.stepper.background_period())
                && let Some(shift) = shift_between(start, &self.runner.cells())
            {
                return Ok(Some(self.periodic(time.into(), shift)?));
            }
        }
        let has_exploded = self.runner.population() > self.explosion();
        let recent = &populations[if is_from_start { populations.len() / 2 } else { 0 }..];
        let period = growth::period(recent, start, &mut self.runner, self.task)?;
        Ok((period.is_some() || has_exploded).then(|| Identity::growing(period)))
    }

    /// The population past which the pattern is taken to grow for ever.
    fn explosion(&self) -> u64 {
        let population = u64::try_from(self.position.cells.population()).unwrap_or(u64::MAX);
        population.saturating_mul(16).max(MAX_LISTED_CELLS / 4)
    }

    fn settles(&mut self, limit: u64) -> Result<Option<Identity>, AnalysisError> {
        self.runner.rewind()?;
        let (position, explosion) = (self.position, self.explosion());
        let found = first_settled(
            position,
            limit,
            explosion,
            &mut self.runner,
            &mut self.catalog,
            self.task,
        )?;
        let Some((moment, proof)) = found else { return Ok(None) };
        let is_from_start = moment.time == 0;
        let settled = proof.describe(self.position, moment, &self.catalog);
        let generation = Some(settled.position.generation);
        if settled.position.cells.is_empty() {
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

    /// The whole pattern is known to come back.
    fn periodic(&mut self, period: Count, shift: Point) -> Result<Identity, Interrupted> {
        let Position { cells, board, .. } = self.position;
        let (population, is_ship) = (cells.population(), shift != Point::ORIGIN);
        let mut apgcode = None;
        // What repeats only thanks to a board's edges has no code.
        if board.width.is_none() && board.height.is_none() {
            if &population * &period <= MAX_ORBIT_CELLS.into() && can_list(cells) {
                let object = self.catalog.object(
                    list(cells),
                    0,
                    (&period).try_into().unwrap_or(0),
                    self.task,
                )?;
                apgcode = object.map(|object| object.apgcode(&self.catalog.stepper).into());
            }
            apgcode.get_or_insert_with(|| species::oversized(&period, &population, is_ship));
        }
        Ok(Identity { apgcode, ..returning(period, shift) })
    }

    fn describe(&self, object: &Object) -> Identity {
        let apgcode = Some(object.apgcode(&self.catalog.stepper).into());
        Identity { apgcode, ..returning(object.orbit.period().into(), object.orbit.shift) }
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
        let as_given = list(cells);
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

fn returning(period: Count, shift: Point) -> Identity {
    let kind = match shift {
        Point::ORIGIN if period == 1u8.into() => Kind::StillLife,
        Point::ORIGIN => Kind::Oscillator,
        _ => Kind::Spaceship,
    };
    Identity { period: Some(period), shift: Some(shift), ..Identity::only(kind) }
}

fn list(cells: &Cells) -> Shape {
    cells.live().into_iter().map(|(point, state)| Cell::new(point, state)).collect()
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
    let laps = i64::try_from(period).ok()? / velocity.generations;
    Some(Point::new(velocity.dx.checked_mul(laps)?, velocity.dy.checked_mul(laps)?))
}
