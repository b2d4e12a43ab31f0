//! The ways to step a cell or a shape without an engine agree with the naive engine.

use super::samples::{TestRng, advance};
use super::{EngineKind, PatchStepper, Resources, open};
use crate::pattern::{Board, Cell, Cells, Count, Point, Shape};
use crate::rule::{Rule, Surroundings};

pub struct View<'a>(pub &'a Board, pub &'a Cells, pub Point);

impl Surroundings for View<'_> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self.0.resolve(self.2.offset(dx, dy)).map_or(0, |point| self.1.get(point))
    }
}

fn any_rule(rng: &mut TestRng) -> Rule {
    match rng.below(5) {
        0 => rng.counting_rule(),
        1 => rng.map_rule(),
        2 => rng.generations_rule(),
        3 => rng.table_rule(),
        _ => rng.larger_rule(),
    }
}

fn naive_step(board: &Board, rule: &Rule, cells: &Cells, generation: usize) -> Cells {
    let mut engine = open(EngineKind::Naive, board, rule, Resources::default()).unwrap();
    engine.load(cells, &Count::from(generation)).unwrap();
    advance(&mut *engine, 1);
    engine.cells()
}

#[test]
fn a_cell_rule_gives_each_cell_the_state_that_naive_does() {
    for seed in 0..100 {
        let mut rng = TestRng::new(seed);
        let (board, rule) = (rng.board(12, 12), any_rule(&mut rng));
        let soup = rng.soup(&board, rule.states());
        for (generation, cell_rule) in rule.cell_rules().iter().enumerate() {
            let points = (0..144).map(|index| Point::new(index % 12, index / 12));
            let now = board.circumstances(&rule, &generation.into());
            let next = |at| cell_rule.next(&View(&board, &soup, at), &now.at(at));
            let next: Cells = points.map(|at| (at, next(at))).collect();
            assert_eq!(next, naive_step(&board, &rule, &soup, generation), "seed {seed}");
        }
    }
}

#[test]
fn a_shape_steps_as_it_does_in_the_middle_of_a_board() {
    let (board, mut compared) = (Board::bounded(18, 18), 0);
    for seed in 0..100 {
        let mut rng = TestRng::new(seed);
        let rule = any_rule(&mut rng);
        let soup = rng.soup(&Board::bounded(6, 6), rule.states()).shifted(6, 6).unwrap();
        let shape: Shape =
            soup.live().into_iter().map(|(at, state)| Cell::new(at, state)).collect();
        for (generation, cell_rule) in rule.cell_rules().iter().enumerate() {
            let from_nothing = naive_step(&board, &rule, &Cells::default(), generation);
            if rule.uses_place() || !from_nothing.is_empty() {
                continue;
            }
            let by_patch = || PatchStepper::new(&rule)?.step(&shape, generation);
            let next = shape.next(cell_rule).or_else(by_patch).unwrap();
            assert_eq!(
                next.to_cells(),
                naive_step(&board, &rule, &soup, generation),
                "seed {seed}"
            );
            compared += 1;
        }
    }
    assert!(compared > 100);
}
