//! Divides a cluster that comes back into separate objects, by apgsearch's definition.
//!
//! A *component* is a set of cells that touch, in one generation or from one to the next. A set of
//! components is *independent* if it evolves alone just as it does among the rest. The objects are
//! the finest partition of the components into independent sets. So two blocks side by side are two
//! objects, and a pulsar, none of whose quarters could live alone, is one.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::orbit::Orbit;
use super::shape::ShapeStepper;
use super::union_find::UnionFind;
use crate::pattern::{Cell, Shape};
use crate::sys::{Interrupted, Task};

/// How many of its subsets are tried before a set of components is accepted as one object.
const MAX_TRIALS: usize = 20_000;
/// The most cells that are stepped in all the trials for one set of components.
const MAX_TRIAL_CELLS: usize = 20_000_000;

/// The first phase of each object in an orbit that starts at `time`. `None` if some part of it
/// cannot be stepped or accounted for.
pub fn separate(
    orbit: &Orbit,
    stepper: &ShapeStepper,
    time: u64,
    task: &Task,
) -> Result<Option<Vec<Shape>>, Interrupted> {
    let components = Components::find(orbit, stepper, time, task)?;
    let mut objects = Vec::new();
    let Some(coarse_sets) = components.coarse_sets(task)? else { return Ok(None) };
    for coarse_set in coarse_sets {
        let mut search = PartitionSearch::new(&components, &coarse_set);
        let sets = search.divide(task)?.unwrap_or_else(|| vec![coarse_set.clone()]);
        objects.extend(sets.iter().map(|set| components.shape(set, 0)));
    }
    Ok(Some(objects))
}

/// The connected components of an orbit's cells, through all its phases.
struct Components<'a> {
    stepper: &'a ShapeStepper,
    time: u64,
    /// Every phase, and then the first again, moved on by a period.
    phases: Vec<Shape>,
    /// By phase, the component of each cell.
    component_of: Vec<Vec<usize>>,
    /// By component, its cells in each phase.
    shapes: Vec<Vec<Vec<Cell>>>,
}

impl<'a> Components<'a> {
    fn find(
        orbit: &Orbit,
        stepper: &'a ShapeStepper,
        time: u64,
        task: &Task,
    ) -> Result<Self, Interrupted> {
        let mut phases = orbit.phases.clone();
        phases.push(orbit.phases[0].clone().shifted(orbit.shift.x, orbit.shift.y));
        // Cells are numbered through the phases, and the last phase shares the first's numbers.
        let (mut starts, mut total) = (Vec::new(), 0);
        for phase in &orbit.phases {
            starts.push(total);
            total += phase.len();
        }
        starts.push(0);
        let mut groups = UnionFind::new(total);
        let excluded_corners = stepper.excluded_corners();
        for (now, phase) in orbit.phases.iter().enumerate() {
            for (index, cell) in phase.cells().iter().enumerate() {
                for then in [now, now + 1] {
                    for other in phases[then].around(cell.point(), stepper.reach()) {
                        let offset = phases[then].cells()[other].point().offset(-cell.x, -cell.y);
                        if !excluded_corners.contains(&offset) {
                            groups.join(starts[now] + index, starts[then] + other);
                        }
                    }
                }
            }
            task.check()?;
        }
        let (numbers, count) = groups.numbered();
        let mut shapes = vec![vec![Vec::new(); phases.len()]; count];
        let mut component_of = Vec::new();
        for (now, phase) in phases.iter().enumerate() {
            let numbers = &numbers[starts[now]..][..phase.len()];
            for (&cell, &component) in phase.cells().iter().zip(numbers) {
                shapes[component][now].push(cell);
            }
            component_of.push(numbers.to_vec());
        }
        Ok(Self { stepper, time, phases, component_of, shapes })
    }

    fn shape(&self, set: &[usize], phase: usize) -> Shape {
        set.iter().flat_map(|&component| self.shapes[component][phase].iter().copied()).collect()
    }

    /// The other components around the first cell that goes wrong when the set evolves alone. The
    /// set depends on at least one of them. There are none if it is independent.
    fn dependencies(&self, set: &[usize]) -> Option<Vec<usize>> {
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
                let others = near
                    .map(|cell| self.component_of[now][cell])
                    .filter(|component| !set.contains(component));
                return Some(others.collect()).filter(|others: &Vec<usize>| !others.is_empty());
            }
        }
        Some(Vec::new())
    }

    /// A partition into independent sets that is quick to find, but may not be the finest.
    fn coarse_sets(&self, task: &Task) -> Result<Option<Vec<Vec<usize>>>, Interrupted> {
        let mut groups = UnionFind::new(self.shapes.len());
        let mut independent = FxHashSet::default();
        loop {
            let (coarse_sets, mut has_joined) = (groups.lists(), false);
            for coarse_set in &coarse_sets {
                if independent.contains(&(coarse_set[0], coarse_set.len())) {
                    continue;
                }
                let Some(dependencies) = self.dependencies(coarse_set) else { return Ok(None) };
                if dependencies.is_empty() {
                    independent.insert((coarse_set[0], coarse_set.len()));
                }
                for component in dependencies {
                    groups.join(coarse_set[0], component);
                    has_joined = true;
                }
                task.check()?;
            }
            if !has_joined {
                return Ok(Some(coarse_sets));
            }
        }
    }
}

/// A subset of one coarse set, with a bit for each component.
type ComponentSet = u128;

/// Looks for the finest partition of one of the [`Components::coarse_sets`].
struct PartitionSearch<'a> {
    components: &'a Components<'a>,
    coarse_set: &'a [usize],
    /// What [`Components::dependencies`] said of each set.
    dependencies: FxHashMap<ComponentSet, ComponentSet>,
    trials_left: usize,
}

impl<'a> PartitionSearch<'a> {
    fn new(components: &'a Components<'a>, coarse_set: &'a [usize]) -> Self {
        let cells: usize = coarse_set
            .iter()
            .flat_map(|&component| &components.shapes[component])
            .map(Vec::len)
            .sum();
        let trials_left = MAX_TRIALS.min(MAX_TRIAL_CELLS / cells.max(1));
        Self { components, coarse_set, dependencies: FxHashMap::default(), trials_left }
    }

    fn divide(&mut self, task: &Task) -> Result<Option<Vec<Vec<usize>>>, Interrupted> {
        if !(2..ComponentSet::BITS as usize).contains(&self.coarse_set.len()) {
            return Ok(None);
        }
        let sets = self.cover((1 << self.coarse_set.len()) - 1, task)?;
        Ok(sets.map(|sets| sets.into_iter().map(|set| self.members(set)).collect()))
    }

    fn members(&self, set: ComponentSet) -> Vec<usize> {
        bits(set).map(|bit| self.coarse_set[bit]).collect()
    }

    /// Independent sets that make up `whole`. A breadth-first search extends its first component
    /// until that set is independent and the remainder can be covered too.
    fn cover(
        &mut self,
        whole: ComponentSet,
        task: &Task,
    ) -> Result<Option<Vec<ComponentSet>>, Interrupted> {
        if whole == 0 {
            return Ok(Some(Vec::new()));
        }
        let mut queue = VecDeque::from([1 << whole.trailing_zeros()]);
        let mut seen = FxHashSet::default();
        while let Some(set) = queue.pop_front() {
            let Some(left) = self.trials_left.checked_sub(1) else { break };
            self.trials_left = left;
            let Some(mut additions) = self.dependencies(set) else { break };
            if additions == 0 {
                if let Some(mut sets) = self.cover(whole ^ set, task)? {
                    sets.push(set);
                    return Ok(Some(sets));
                }
                additions = !set;
            }
            let larger = bits(additions & whole).map(|bit| set | 1 << bit);
            queue.extend(larger.filter(|&set| seen.insert(set)));
            task.check()?;
        }
        Ok(None)
    }

    fn dependencies(&mut self, set: ComponentSet) -> Option<ComponentSet> {
        if let Some(&dependencies) = self.dependencies.get(&set) {
            return Some(dependencies);
        }
        let components = self.components.dependencies(&self.members(set))?;
        // A component outside the set gets the top bit, which no set to be covered has.
        let bit = |component| {
            self.coarse_set.binary_search(component).unwrap_or(ComponentSet::BITS as usize - 1)
        };
        let dependencies =
            components.iter().fold(0, |dependencies, component| dependencies | 1 << bit(component));
        self.dependencies.insert(set, dependencies);
        Some(dependencies)
    }
}

fn bits(set: ComponentSet) -> impl Iterator<Item = usize> {
    (0..ComponentSet::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}
