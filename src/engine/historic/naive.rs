//! Every cell looks at each of its neighbors. The other engines are tested against this one.

use super::Algorithm;
use super::field::{DIRECTIONS, Field, Position};
use crate::engine::EngineKind;
use crate::rule::{Family, LargerPhase, LargerThanLife, Neighborhood, Shape};

pub struct Naive {
    states: Vec<u8>,
    looks: u64,
}

impl Algorithm for Naive {
    const KIND: EngineKind = EngineKind::Naive;
    const BYTES_A_CELL: u64 = 2;
    const ONLY_COUNTS: bool = false;

    fn new(_: &Field, states: Vec<u8>) -> Self {
        Self { states, looks: 0 }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.states.iter().copied()
    }

    fn get(&self, field: &Field, cell: Position) -> u8 {
        self.states[field.index(cell)]
    }

    fn set(&mut self, field: &Field, cell: Position, state: u8) {
        self.states[field.index(cell)] = state;
    }

    fn step(&mut self, field: &Field) -> u64 {
        let mut next = Vec::with_capacity(field.area());
        for y in 0..field.height {
            for x in 0..field.width {
                next.push(self.next_state(field, (x, y)));
            }
        }
        self.states = next;
        std::mem::take(&mut self.looks)
    }
}

impl Naive {
    fn next_state(&mut self, field: &Field, cell: Position) -> u8 {
        let state = self.states[field.index(cell)];
        let lives = match field.rule.family() {
            Family::Table(table) => return table.next(&self.neighborhood(field, cell)),
            Family::Generations { .. } => {
                let live = self.neighborhood(field, cell).map(|state| u16::from(state == 1));
                field.lives_among(live.iter().fold(0, |arrangement, bit| arrangement << 1 | bit))
            }
            Family::LargerThanLife(rule) => {
                let LargerPhase { rule, is_negated } = &rule.phases()[field.phase];
                let wanted = if state == 0 { &rule.birth } else { &rule.survival };
                wanted.contains(&self.count_in_range(field, cell, rule)) != *is_negated
            }
        };
        field.rule.aged(state, lives)
    }

    fn look(&mut self, field: &Field, from: Position, direction: (i64, i64)) -> u8 {
        self.looks += 1;
        field.beside(from, direction).map_or(0, |cell| self.states[field.index(cell)])
    }

    fn neighborhood(&mut self, field: &Field, cell: Position) -> Neighborhood {
        let [nw, n, ne, w, e, sw, s, se] = DIRECTIONS.map(|way| self.look(field, cell, way));
        [nw, n, ne, w, self.states[field.index(cell)], e, sw, s, se]
    }

    fn count_in_range(&mut self, field: &Field, cell: Position, rule: &LargerThanLife) -> u32 {
        let range = i64::from(rule.range);
        let is_counted = |&(dx, dy): &(i64, i64)| match rule.shape {
            _ if (dx, dy) == (0, 0) => rule.counts_center,
            Shape::Square => true,
            Shape::Diamond => dx.abs() + dy.abs() <= range,
            Shape::Circle => dx * dx + dy * dy <= range * range + range,
        };
        let square = (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy)));
        square.filter(is_counted).map(|way| u32::from(self.look(field, cell, way) == 1)).sum()
    }
}
