//! Divides a cluster that comes back into separate objects, by apgsearch's definition.
//!
//! An *island* is a set of cells that touch, in one generation or from one to the next. A set of
//! islands is *sound* if it evolves alone just as it does among the rest. The objects are the
//! finest division of the islands into sound sets. So two blocks side by side are two objects,
//! and a pulsar, none of whose quarters could live alone, is one.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::Groups;
use super::orbit::Orbit;
use super::shape::{Cell, Shape, ShapeStepper};
use super::work::pause;

/// How many sets of islands are tried before a knot of them is accepted as one object.
const MAX_TRIALS: usize = 20_000;
/// Nor are more cells than this stepped in trying.
const MAX_TRIAL_CELLS: usize = 20_000_000;

/// The first phase of each object.
pub async fn separate(orbit: &Orbit, stepper: &ShapeStepper, time: u64) -> Option<Vec<Shape>> {
    let islands = Islands::find(orbit, stepper, time).await;
    let mut objects = Vec::new();
    for knot in islands.knots().await? {
        let mut search = Search::new(&islands, &knot);
        let sets = search.divide().await.unwrap_or_else(|| vec![knot.clone()]);
        objects.extend(sets.iter().map(|set| islands.shape(set, 0)));
    }
    Some(objects)
}

struct Islands<'a> {
    stepper: &'a ShapeStepper,
    time: u64,
    /// Every phase, and then the first again, moved on by a period.
    phases: Vec<Shape>,
    /// By phase, the island of each cell.
    owners: Vec<Vec<usize>>,
    /// By island, its cells in each phase.
    shapes: Vec<Vec<Vec<Cell>>>,
}

impl<'a> Islands<'a> {
    async fn find(orbit: &Orbit, stepper: &'a ShapeStepper, time: u64) -> Self {
        let mut phases = orbit.phases.clone();
        phases.push(orbit.phases[0].clone().shifted(orbit.shift.x, orbit.shift.y));
        // Cells are numbered through the phases, and the last phase shares the first's numbers.
        let (mut starts, mut total) = (Vec::new(), 0);
        for phase in &orbit.phases {
            starts.push(total);
            total += phase.len();
        }
        starts.push(0);
        let mut groups = Groups::new(total);
        let blind_corners = stepper.blind_corners();
        for (now, phase) in orbit.phases.iter().enumerate() {
            for (index, cell) in phase.cells().iter().enumerate() {
                for then in [now, now + 1] {
                    for other in phases[then].around(cell.point(), stepper.reach()) {
                        let offset = phases[then].cells()[other].point().offset(-cell.x, -cell.y);
                        if !blind_corners.contains(&offset) {
                            groups.join(starts[now] + index, starts[then] + other);
                        }
                    }
                }
            }
            pause().await;
        }
        let (numbers, count) = groups.numbered();
        let mut shapes = vec![vec![Vec::new(); phases.len()]; count];
        let mut owners = Vec::new();
        for (now, phase) in phases.iter().enumerate() {
            let numbers = &numbers[starts[now]..][..phase.len()];
            for (&cell, &island) in phase.cells().iter().zip(numbers) {
                shapes[island][now].push(cell);
            }
            owners.push(numbers.to_vec());
        }
        Self { stepper, time, phases, owners, shapes }
    }

    fn shape(&self, set: &[usize], phase: usize) -> Shape {
        set.iter().flat_map(|&island| self.shapes[island][phase].iter().copied()).collect()
    }

    /// The other islands around the first cell that goes wrong when the set is left alone. At
    /// least one of them belongs with it. There are none if it is sound.
    fn missing(&self, set: &[usize]) -> Option<Vec<usize>> {
        let mut expected = self.shape(set, 0);
        for now in 0..self.phases.len() - 1 {
            let actual = self.stepper.step(&expected, self.time + now as u64)?;
            expected = self.shape(set, now + 1);
            let lacks = |shape: &Shape, cell: &Cell| shape.cells().binary_search(cell).is_err();
            let extra = actual.cells().iter().find(|cell| lacks(&expected, cell));
            if let Some(wrong) =
                extra.or_else(|| expected.cells().iter().find(|cell| lacks(&actual, cell)))
            {
                let near = self.phases[now].around(wrong.point(), self.stepper.reach());
                let others =
                    near.map(|cell| self.owners[now][cell]).filter(|island| !set.contains(island));
                return Some(others.collect()).filter(|others: &Vec<usize>| !others.is_empty());
            }
        }
        Some(Vec::new())
    }

    /// A division into sound sets that is quick to find, though it may join more than it must.
    async fn knots(&self) -> Option<Vec<Vec<usize>>> {
        let mut groups = Groups::new(self.shapes.len());
        let mut sound = FxHashSet::default();
        loop {
            let (knots, mut has_joined) = (groups.lists(), false);
            for knot in &knots {
                if sound.contains(&(knot[0], knot.len())) {
                    continue;
                }
                let missing = self.missing(knot)?;
                if missing.is_empty() {
                    sound.insert((knot[0], knot.len()));
                }
                for island in missing {
                    groups.join(knot[0], island);
                    has_joined = true;
                }
                pause().await;
            }
            if !has_joined {
                return Some(knots);
            }
        }
    }
}

/// Some of a knot's islands, a bit for each.
type Set = u128;

/// Looks for the finest division of a knot.
struct Search<'a> {
    islands: &'a Islands<'a>,
    knot: &'a [usize],
    /// What [`Islands::missing`] said of each set.
    missing: FxHashMap<Set, Set>,
    trials_left: usize,
}

impl<'a> Search<'a> {
    fn new(islands: &'a Islands<'a>, knot: &'a [usize]) -> Self {
        let cells: usize =
            knot.iter().flat_map(|&island| &islands.shapes[island]).map(Vec::len).sum();
        let trials_left = MAX_TRIALS.min(MAX_TRIAL_CELLS / cells.max(1));
        Self { islands, knot, missing: FxHashMap::default(), trials_left }
    }

    async fn divide(&mut self) -> Option<Vec<Vec<usize>>> {
        if !(2..Set::BITS as usize).contains(&self.knot.len()) {
            return None;
        }
        let sets = self.cover((1 << self.knot.len()) - 1).await?;
        Some(sets.into_iter().map(|set| self.members(set)).collect())
    }

    fn members(&self, set: Set) -> Vec<usize> {
        bits(set).map(|bit| self.knot[bit]).collect()
    }

    /// Sound sets that make up `whole`. The set that holds its first island is grown from that
    /// island, smallest first, until it is sound and the remainder can be covered too.
    async fn cover(&mut self, whole: Set) -> Option<Vec<Set>> {
        if whole == 0 {
            return Some(Vec::new());
        }
        let mut queue = VecDeque::from([1 << whole.trailing_zeros()]);
        let mut seen = FxHashSet::default();
        while let Some(set) = queue.pop_front() {
            self.trials_left = self.trials_left.checked_sub(1)?;
            let mut additions = self.missing(set)?;
            if additions == 0 {
                if let Some(mut sets) = Box::pin(self.cover(whole ^ set)).await {
                    sets.push(set);
                    return Some(sets);
                }
                additions = !set;
            }
            let larger = bits(additions & whole).map(|bit| set | 1 << bit);
            queue.extend(larger.filter(|&set| seen.insert(set)));
            pause().await;
        }
        None
    }

    fn missing(&mut self, set: Set) -> Option<Set> {
        if let Some(&missing) = self.missing.get(&set) {
            return Some(missing);
        }
        let islands = self.islands.missing(&self.members(set))?;
        // An island of another knot gets the top bit, which no set to be covered has.
        let bit = |island| self.knot.binary_search(island).unwrap_or(Set::BITS as usize - 1);
        let missing = islands.iter().fold(0, |missing, island| missing | 1 << bit(island));
        self.missing.insert(set, missing);
        Some(missing)
    }
}

fn bits(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}
