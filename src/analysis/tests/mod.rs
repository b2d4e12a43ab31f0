//! Well-known patterns, and the ways in which the tests ask about them.

use super::*;
use crate::engine::Resources;
use crate::pattern::{Cells, Count, Point, Position, Transform, parse_rle};
use crate::sys::{Interrupt, Interrupted, Task};

const R_PENTOMINO: &str = "b2o$2o$bo!";
const DIEHARD: &str = "6bo$2o$bo3b3o!";
const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const BLINKER: &str = "3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
const FIGURE_EIGHT: &str = "3o$3o$3o$3b3o$3b3o$3b3o!";
const PULSAR: &str = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$\
    o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";

fn at(rle: &str, x: i64, y: i64) -> Cells {
    parse_rle(rle).unwrap().moved_to(Point::new(x, y)).unwrap()
}

fn on(board: &str, pieces: &[(&str, i64, i64)]) -> Position {
    let cells =
        pieces.iter().fold(Cells::default(), |all, &(rle, x, y)| all.overlaid(&at(rle, x, y)));
    Position { cells, ..Position::empty(board.parse().unwrap()) }
}

fn alone(rle: &str) -> Position {
    on("infinite", &[(rle, 0, 0)])
}

fn under(rule: &str, rle: &str) -> Position {
    Position { rule: rule.parse().unwrap(), ..alone(rle) }
}

fn later(position: &Position, generations: u64) -> Position {
    let mut runner = lookahead::Lookahead::new(position, Resources::default(), "").unwrap();
    runner.advance(generations, &Task::default()).unwrap();
    Position {
        cells: runner.cells(),
        generation: &position.generation + generations,
        ..position.clone()
    }
}

/// The generation, the period and the population.
fn settling(position: &Position, limit: u64) -> Option<[u64; 3]> {
    let Settled { position, period, .. } =
        settle(position, limit, Resources::default(), &Task::default()).unwrap()?;
    Some([position.generation, period, position.cells.population()].map(|n| n.try_into().unwrap()))
}

fn identity(position: &Position) -> Identity {
    identify(position, DEFAULT_LIMIT, Resources::default(), &Task::default()).unwrap()
}

fn facts(position: &Position) -> serde_json::Value {
    describe(position, DEFAULT_LIMIT, Resources::default(), &Task::default()).unwrap().to_json()
}

fn counts(position: &Position) -> String {
    let rows =
        census(position, DEFAULT_LIMIT, IfUnsettled::Fail, Resources::default(), &Task::default())
            .unwrap()
            .rows;
    listed(rows)
}

fn listed(rows: Vec<Row>) -> String {
    let rows = rows
        .into_iter()
        .map(|row| format!("{} {}", row.places.len(), row.name.unwrap_or(row.apgcode)));
    rows.collect::<Vec<_>>().join(", ")
}

mod counting;
mod emitters;
mod far;
mod figures;
mod graphs;
mod identifying;
mod machines;
mod settling;
