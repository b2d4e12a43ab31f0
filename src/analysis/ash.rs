//! Proves that a pattern on the plane is for ever a union of objects that each evolve alone.
//!
//! Each cluster must come back when left alone. Clusters that keep pace with each other and lie
//! close are joined, and must come back together. Any other two are close for a limited time,
//! which follows from their velocities, and every generation of that encounter is tried: a glider
//! may graze a block without harm, or hit it a billion generations from now.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;

use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::compression::Compression;
use super::orbit::{MAX_ORBIT_CELLS, Object, Velocity};
use super::shape::{ShapeStepper, are_within};
use super::union_find::UnionFind;
use crate::pattern::{Board, Cell, Count, Point, Rect, Shape};
use crate::sys::{Interrupted, Task};

/// An encounter that lasts longer than this is taken for a collision.
const MAX_ENCOUNTER: u64 = 1 << 20;
/// An encounter later than this is taken for a collision, since coordinates might overflow.
const MAX_ENCOUNTER_TIME: f64 = (1u64 << 60) as f64;

/// Clusters that each come back when left alone.
pub struct Ash {
    /// The time that every cluster's first phase belongs to.
    time: u64,
    /// In order of velocity.
    clusters: Vec<Object>,
    compression: Compression,
}

impl Ash {
    /// Finds the ash that a pattern is at `time`. `visited` holds its cells, and those that live
    /// in the next few generations, which ties together the pieces of an oscillator.
    pub fn find(
        visited: PointSet,
        state_at: impl Fn(Point) -> u8,
        time: u64,
        max_period: u64,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<Option<Self>, Interrupted> {
        let Some(ash) = Self::gather(visited, state_at, time, max_period, catalog, task)? else {
            return Ok(None);
        };
        Ok(ash.is_collision_free_from(time, &catalog.stepper, task)?.then_some(ash))
    }

    /// Like [`Ash::find`], but the clusters may be on course to collide.
    pub fn gather(
        mut visited: PointSet,
        state_at: impl Fn(Point) -> u8,
        time: u64,
        max_period: u64,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<Option<Self>, Interrupted> {
        let gap = catalog.stepper.interaction_distance();
        let mut clusters = Vec::new();
        while let Some(points) = visited.take_cluster(&Board::INFINITE, gap, MAX_ORBIT_CELLS) {
            if points.len() > MAX_ORBIT_CELLS {
                return Ok(None);
            }
            let cells = points.into_iter().map(|point| Cell::new(point, state_at(point)));
            let shape = cells.filter(|cell| cell.state != 0).collect();
            let Some(cluster) = catalog.object(shape, time, max_period, task)? else {
                return Ok(None);
            };
            clusters.push(cluster);
            task.check()?;
        }
        let mut ash = Self { time, clusters, compression: catalog.compression.clone() };
        loop {
            match ash.join_neighbors(catalog, task)? {
                Some(true) => {}
                Some(false) => return Ok(Some(ash)),
                None => return Ok(None),
            }
        }
    }

    /// Joins close clusters of equal velocity, and says whether there were any. `None` means
    /// that some of them do not come back together.
    fn join_neighbors(
        &mut self,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<Option<bool>, Interrupted> {
        self.clusters.sort_by_cached_key(|cluster| (cluster.velocity(), cluster.envelope().min.x));
        let places: Vec<_> =
            self.clusters.iter().map(|one| (one.velocity(), one.envelope())).collect();
        let gap = catalog.stepper.interaction_distance();
        let (mut groups, mut has_joined) = (UnionFind::new(places.len()), false);
        for (index, &(velocity, rect)) in places.iter().enumerate() {
            for (other, &(other_velocity, other_rect)) in places.iter().enumerate().skip(index + 1)
            {
                if other_velocity != velocity || other_rect.min.x > rect.max.x + gap {
                    break;
                }
                if are_within(rect, other_rect, gap) && self.may_touch([index, other], gap) {
                    groups.join(index, other);
                    has_joined = true;
                }
            }
            task.check()?;
        }
        if !has_joined {
            return Ok(Some(false));
        }
        let mut joined = Vec::new();
        for members in groups.lists() {
            if let [only] = members[..] {
                joined.push(self.clusters[only].clone());
                continue;
            }
            let mut periods = members.iter().map(|&member| self.clusters[member].orbit.period());
            let period =
                periods.try_fold(1, |all: u64, one| (all / all.gcd(&one)).checked_mul(one));
            let Some(period) = period else { return Ok(None) };
            let shape = self.union(&members, self.time);
            let Some(cluster) = catalog.object(shape, self.time, period, task)? else {
                return Ok(None);
            };
            joined.push(cluster);
        }
        self.clusters = joined;
        Ok(Some(true))
    }

    /// Whether two clusters of equal velocity ever have cells within `gap` of each other. Where that
    /// would take long to find out, they are taken to.
    fn may_touch(&self, pair: [usize; 2], gap: i64) -> bool {
        const MAX_COMPARISONS: u64 = 20_000;
        let [a, b] = pair.map(|member| &self.clusters[member]);
        let period = a.orbit.period().lcm(&b.orbit.period());
        if period == 1 {
            // Clusters are further apart than that in their first phase.
            return false;
        }
        let pairs = (a.orbit.phases[0].len() * b.orbit.phases[0].len()) as u64;
        period.saturating_mul(pairs) > MAX_COMPARISONS
            || (self.time + 1..self.time + period).any(|time| {
                let ((one, from), (other, to)) = (a.phase_at(time), b.phase_at(time));
                let (dx, dy) = (to.x - from.x, to.y - from.y);
                let is_near = |one: &Cell, other: &Cell| {
                    (other.x + dx - one.x).abs().max((other.y + dy - one.y).abs()) <= gap
                };
                one.cells().iter().any(|one| other.cells().iter().any(|other| is_near(one, other)))
            })
    }

    fn union(&self, members: &[usize], time: u64) -> Shape {
        let shapes: Vec<Shape> =
            members.iter().map(|&member| self.clusters[member].at(time)).collect();
        Shape::union(&shapes)
    }

    /// Whether no cluster disturbs another in any step from `start` on.
    pub fn is_collision_free_from(
        &self,
        start: u64,
        stepper: &ShapeStepper,
        task: &Task,
    ) -> Result<bool, Interrupted> {
        let mut velocity_groups: Vec<(Velocity, Rect, std::ops::Range<usize>)> = Vec::new();
        for (index, cluster) in self.clusters.iter().enumerate() {
            match velocity_groups.last_mut() {
                Some((velocity, rect, members)) if *velocity == cluster.velocity() => {
                    (*rect, members.end) = (rect.union(&cluster.envelope()), index + 1);
                }
                _ => {
                    velocity_groups.push((cluster.velocity(), cluster.envelope(), index..index + 1))
                }
            }
        }
        // By time, the clusters that are then close to some other.
        let mut close_clusters: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (index, (velocity, rect, members)) in velocity_groups.iter().enumerate() {
            for (other_velocity, other_rect, others) in &velocity_groups[..index] {
                let relative = RelativeVelocity::between(*velocity, *other_velocity);
                let meeting = |a: Rect, b: Rect| {
                    self.meeting(a, b, relative, stepper.interaction_distance(), start)
                };
                if meeting(*rect, *other_rect).is_none() {
                    continue;
                }
                for one in members.clone() {
                    let envelope = self.clusters[one].envelope();
                    if meeting(envelope, *other_rect).is_none() {
                        continue;
                    }
                    for other in others.clone() {
                        if let Some(span) = meeting(envelope, self.clusters[other].envelope())
                            && !self.pass_unharmed(
                                [one, other],
                                span,
                                stepper,
                                &mut close_clusters,
                                task,
                            )?
                        {
                            return Ok(false);
                        }
                    }
                    task.check()?;
                }
            }
        }
        // Three can cause a birth that no two of them would.
        for (time, mut members) in close_clusters {
            members.sort_unstable();
            members.dedup();
            if members.len() > 2 && !self.step_agrees(&members, time, stepper) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How many generations pass, at least, before any two clusters come close.
    pub fn time_to_encounter(
        &self,
        stepper: &ShapeStepper,
        task: &Task,
    ) -> Result<u64, Interrupted> {
        let mut earliest = f64::INFINITY;
        for ship in self.clusters.iter().filter(|cluster| cluster.is_ship()) {
            let (velocity, envelope) = (ship.velocity(), ship.envelope());
            for other in self.clusters.iter().filter(|other| other.velocity() != velocity) {
                let relative = RelativeVelocity::between(velocity, other.velocity());
                let span = self.meeting(
                    envelope,
                    other.envelope(),
                    relative,
                    stepper.interaction_distance(),
                    self.time,
                );
                earliest = span.map_or(earliest, |[first, _]| earliest.min(first));
            }
            task.check()?;
        }
        Ok((earliest - self.time as f64) as u64)
    }

    /// The span of time, from `start` on, outside which two envelopes are more than `gap` apart.
    /// A meeting across a gap that compression has shortened is too far off to be given a time.
    fn meeting(
        &self,
        a: Rect,
        b: Rect,
        relative: RelativeVelocity,
        gap: i64,
        start: u64,
    ) -> Option<[f64; 2]> {
        if self.compression.shortens(a.union(&b)) {
            return self.will_meet(a, b, relative, gap, start).then_some([f64::INFINITY; 2]);
        }
        let speeds = relative.cells.map(|cells| cells as f64 / relative.generations as f64);
        let (mut first, mut last) = (start as f64 - self.time as f64, f64::INFINITY);
        let room_x = [b.min.x - a.max.x - gap, b.max.x - a.min.x + gap];
        let room_y = [b.min.y - a.max.y - gap, b.max.y - a.min.y + gap];
        for ([low, high], speed) in [(room_x, speeds[0]), (room_y, speeds[1])] {
            if speed == 0.0 {
                if low > 0 || high < 0 {
                    return None;
                }
                continue;
            }
            let (one, other) = (low as f64 / speed, high as f64 / speed);
            let rounding = 1.0 + one.abs().max(other.abs()) * 4.0 * f64::EPSILON;
            first = first.max(one.min(other) - rounding);
            last = last.min(one.max(other) + rounding);
        }
        (first <= last).then_some([first + self.time as f64, last + self.time as f64])
    }

    /// Whether there is such a span, by exact arithmetic on the true coordinates.
    fn will_meet(
        &self,
        a: Rect,
        b: Rect,
        relative: RelativeVelocity,
        gap: i64,
        start: u64,
    ) -> bool {
        let [a_min, a_max, b_min, b_max] =
            [a.min, a.max, b.min, b.max].map(|point| self.compression.true_point(point));
        // Times are multiplied by this, which makes them whole numbers.
        let scale: i64 = relative.cells.iter().map(|cells| cells.abs().max(1)).product();
        let mut firsts = vec![(BigInt::from(start) - self.time) * scale];
        let mut lasts = Vec::new();
        for (axis, cells) in relative.cells.into_iter().enumerate() {
            let room = [&b_min[axis] - &a_max[axis] - gap, &b_max[axis] - &a_min[axis] + gap];
            if cells != 0 {
                let mut times =
                    room.map(|distance| distance * relative.generations * (scale / cells));
                times.sort_unstable();
                let [first, last] = times;
                firsts.push(first);
                lasts.push(last);
            } else if room[0] > BigInt::ZERO || room[1] < BigInt::ZERO {
                return false;
            }
        }
        firsts.iter().all(|first| lasts.iter().all(|last| first <= last))
    }

    /// Whether two clusters leave each other unchanged during a span of time. The times at which
    /// they are close are added to `close_clusters`.
    fn pass_unharmed(
        &self,
        pair: [usize; 2],
        [first, last]: [f64; 2],
        stepper: &ShapeStepper,
        close_clusters: &mut BTreeMap<u64, Vec<usize>>,
        task: &Task,
    ) -> Result<bool, Interrupted> {
        if last > MAX_ENCOUNTER_TIME / stepper.reach() as f64 || last - first > MAX_ENCOUNTER as f64
        {
            return Ok(false);
        }
        for time in first as u64..=last as u64 {
            let [a, b] = pair.map(|member| self.clusters[member].at(time).rect());
            if are_within(a, b, stepper.interaction_distance()) {
                if !self.step_agrees(&pair, time, stepper) {
                    return Ok(false);
                }
                close_clusters.entry(time).or_default().extend(pair);
            }
            task.check()?;
        }
        Ok(true)
    }

    /// Whether these clusters, stepped together at `time`, do what each would do alone.
    fn step_agrees(&self, members: &[usize], time: u64, stepper: &ShapeStepper) -> bool {
        let now = self.union(members, time);
        let overlaps = now.cells().windows(2).any(|pair| pair[0].point() == pair[1].point());
        !overlaps && stepper.step(&now, time) == Some(self.union(members, time + 1))
    }

    pub fn clusters(&self) -> &[Object] {
        &self.clusters
    }

    /// The period of the stationary objects together, or of the ships if there are only ships.
    pub fn period(&self) -> Count {
        let only_ships = self.clusters.iter().all(Object::is_ship);
        let counted = self.clusters.iter().filter(|cluster| cluster.is_ship() == only_ships);
        let mut periods: Vec<u64> = counted.map(|cluster| cluster.orbit.period()).collect();
        periods.sort_unstable();
        periods.dedup();
        periods.into_iter().fold(Count::from(1u8), |all, one| all.lcm(&one.into()))
    }

    /// The separate objects.
    pub fn objects(
        &self,
        catalog: &mut OrbitCatalog,
        task: &Task,
    ) -> Result<Vec<Object>, Interrupted> {
        let mut objects = Vec::with_capacity(2 * self.clusters.len());
        for cluster in &self.clusters {
            catalog.split(cluster, &mut objects, task)?;
        }
        Ok(objects)
    }
}

/// A relative velocity: so many cells along each axis in so many generations.
#[derive(Clone, Copy)]
struct RelativeVelocity {
    cells: [i64; 2],
    generations: i64,
}

impl RelativeVelocity {
    /// How fast the first moves as seen from the second.
    fn between(a: Velocity, b: Velocity) -> Self {
        let cells = [(a.dx, b.dx), (a.dy, b.dy)]
            .map(|(one, other)| one * b.generations - other * a.generations);
        Self { cells, generations: a.generations * b.generations }
    }
}
