//! Patterns and rules for endless boards, and ways to run an engine.

use std::time::Duration;

pub use crate::engine::samples::TestRng;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice, open};
use crate::pattern::{Board, Cells, Count, Point};
use crate::rule::{Family, Rule};
use crate::sys::Task;

pub const GLIDER: &str = ".O./..O/OOO";
pub const R_PENTOMINO: &str = ".OO/OO./.O.";
pub const GUN: &str = "........................O/......................O.O/\
    ............OO......OO............OO/...........O...O....OO............OO/\
    OO........O.....O...OO/OO........O...O.OO....O.O/..........O.....O.......O/\
    ...........O...O/............OO";

pub fn drawn(picture: &str) -> Cells {
    let rows = (0..).zip(picture.split('/'));
    let marks = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (x, y, c)));
    marks.filter(|&(.., mark)| mark == 'O').map(|(x, y, _)| (Point::new(x, y), 1)).collect()
}

pub fn busy_soup(seed: u64, side: i64) -> Cells {
    let mut rng = TestRng::new(seed);
    (0..side * side).map(|i| (Point::new(i % side, i / side), rng.below(2) as u8)).collect()
}

impl TestRng {
    pub fn patch(&mut self, width: u32, height: u32, states: u16) -> Cells {
        self.soup(&Board::bounded(width, height), states)
    }

    /// Each family in turn, but no table that makes cells out of nothing.
    pub fn endless_rule(&mut self, turn: u64) -> Rule {
        loop {
            let rule = match turn % 6 {
                0 | 1 => self.counting_rule(),
                2 => self.map_rule(),
                3 => self.generations_rule(),
                _ => self.table_rule(),
            };
            if !matches!(rule.family(), Family::Table(table) if table.next(&[0; 9]) != 0) {
                return rule;
            }
        }
    }
}

pub fn start(kind: EngineKind, board: Board, rule: &Rule, cells: &Cells) -> Box<dyn Engine> {
    let mut engine = open(kind, &board, rule, Resources::default()).unwrap();
    engine.load(cells, &Count::ZERO).unwrap();
    engine
}

/// Life on the plane, within a budget.
pub fn start_within(kind: EngineKind, memory: u64, cells: &Cells) -> Box<dyn Engine> {
    let resources = Resources { memory, ..Resources::default() };
    let mut engine = open(kind, &Board::INFINITE, &Rule::life(), resources).unwrap();
    engine.load(cells, &Count::ZERO).unwrap();
    engine
}

/// Runs in slices of this length. An error comes with the generations done before it.
pub fn try_run(
    engine: &mut dyn Engine,
    generations: impl Into<Count>,
    length: Duration,
) -> Result<(), (Count, EngineError)> {
    let (generations, mut done) = (generations.into(), Count::ZERO);
    while done < generations {
        let slice = Slice::new(length, &Task::default());
        done += engine.advance(&(&generations - &done), &slice).map_err(|e| (done.clone(), e))?;
    }
    assert_eq!(done, generations);
    Ok(())
}

pub fn run(engine: &mut dyn Engine, generations: impl Into<Count>) -> Cells {
    try_run(engine, generations, Slice::USUAL).unwrap();
    engine.cells()
}
