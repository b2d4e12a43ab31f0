//! Every cell looks at each of its neighbors. The other engines are tested against this one.

use super::Algorithm;
use super::simulation::{CellPosition, DIRECTIONS, Simulation};
use crate::engine::EngineKind;
use crate::pattern::Point;
use crate::rule::{Family, LargerThanLife, Neighborhood, Surroundings};

pub struct Naive {
    states: Vec<u8>,
    reads: u64,
    /// The [phases](LargerThanLife::phases) of such a rule, and none for any other.
    larger_phases: Vec<LargerThanLife>,
}

impl Algorithm for Naive {
    const KIND: EngineKind = EngineKind::Naive;
    const BYTES_A_CELL: u64 = 2;
    const ONLY_COUNTS: bool = false;

    fn new(simulation: &Simulation, states: Vec<u8>) -> Self {
        let larger_phases = match simulation.rule.family() {
            Family::LargerThanLife(rule) => rule.phases().into(),
            _ => Vec::new(),
        };
        Self { states, reads: 0, larger_phases }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.states.iter().copied()
    }

    fn get(&self, simulation: &Simulation, cell: CellPosition) -> u8 {
        self.states[simulation.index(cell)]
    }

    fn set(&mut self, simulation: &Simulation, cell: CellPosition, state: u8) {
        self.states[simulation.index(cell)] = state;
    }

    fn step(&mut self, simulation: &Simulation) -> u64 {
        let mut next = Vec::with_capacity(simulation.area());
        for y in 0..simulation.height {
            for x in 0..simulation.width {
                next.push(self.next_state(simulation, (x, y)));
            }
        }
        self.states = next;
        std::mem::take(&mut self.reads)
    }
}

/// What one cell sees, with a count of the other cells that it reads.
struct CountedView<'a> {
    simulation: &'a Simulation,
    states: &'a [u8],
    cell: CellPosition,
    reads: std::cell::Cell<u64>,
}

impl Surroundings for CountedView<'_> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self.reads.set(self.reads.get() + u64::from((dx, dy) != (0, 0)));
        let seen = self.simulation.beside(self.cell, (dx, dy));
        seen.map_or(0, |cell| self.states[self.simulation.index(cell)])
    }
}

impl Naive {
    fn next_state(&mut self, simulation: &Simulation, cell: CellPosition) -> u8 {
        let state = self.states[simulation.index(cell)];
        let lives = match simulation.rule.family() {
            Family::Table(table) => return table.next(&self.neighborhood(simulation, cell)),
            Family::Graph(graph) => {
                let view = CountedView { simulation, states: &self.states, cell, reads: 0.into() };
                let place = Point::new(cell.0 as i64, cell.1 as i64);
                let next = graph.next(&view, &simulation.circumstances.at(place));
                self.reads += view.reads.get();
                return next;
            }
            Family::Generations { .. } => {
                let live = self.neighborhood(simulation, cell).map(|state| u16::from(state == 1));
                simulation
                    .lives_among(live.iter().fold(0, |arrangement, bit| arrangement << 1 | bit))
            }
            Family::LargerThanLife(rule) => {
                let count = self.count_in_range(simulation, cell, rule);
                self.larger_phases[simulation.phase()].lives(state, count)
            }
        };
        simulation.rule.aged(state, lives)
    }

    fn read_neighbor(
        &mut self,
        simulation: &Simulation,
        from: CellPosition,
        direction: (i64, i64),
    ) -> u8 {
        self.reads += 1;
        simulation.beside(from, direction).map_or(0, |cell| self.states[simulation.index(cell)])
    }

    fn neighborhood(&mut self, simulation: &Simulation, cell: CellPosition) -> Neighborhood {
        let [nw, n, ne, w, e, sw, s, se] =
            DIRECTIONS.map(|way| self.read_neighbor(simulation, cell, way));
        [nw, n, ne, w, self.states[simulation.index(cell)], e, sw, s, se]
    }

    fn count_in_range(
        &mut self,
        simulation: &Simulation,
        cell: CellPosition,
        rule: &LargerThanLife,
    ) -> i64 {
        let is_upside_down = rule.shape.is_triangular() && (cell.0 + cell.1) % 2 == 1;
        let mut count = 0;
        for (dx, dy) in rule.offsets() {
            let weight = rule.weight(dx, dy) + i32::from(rule.counts_center && (dx, dy) == (0, 0));
            if weight != 0 {
                let way = (dx, if is_upside_down { -dy } else { dy });
                let state = self.read_neighbor(simulation, cell, way);
                count += i64::from(weight) * i64::from(rule.state_weight(state));
            }
        }
        count
    }
}
