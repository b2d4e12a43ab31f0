//! Verbs that read and change cells.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rhai::Dynamic;

use crate::game::{Action, Soup};
use crate::pattern::{Cells, Count, Point, Rect};
use crate::script::embedding::error::ScriptResult;
use crate::script::embedding::registry::Verbs;
use crate::script::embedding::values::{IntoScript, Shown, State};
use crate::script::runtime::Runtime;

/// What an `[x, y]` pair costs a script.
const BYTES_PER_PAIR: u64 = 80;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Cells");
    verbs.add(
        "getCell(x, y)",
        "The state of a cell, where 0 is dead. Coordinates wrap where the board does, and beyond \
         a dead edge every cell is dead.",
        |runtime: &Runtime, x: i64, y: i64| Ok(i64::from(runtime.game()?.get(Point::new(x, y)))),
    );
    verbs.add(
        "isAlive(x, y)",
        "Whether a cell's state is not 0.",
        |runtime: &Runtime, x: i64, y: i64| Ok(runtime.game()?.get(Point::new(x, y)) != 0),
    );
    verbs.add(
        "setCell(x, y, state)",
        "Gives a cell a state, or true or false. Beyond a dead edge that is an error.",
        |runtime: &Runtime, x: i64, y: i64, State(state)| {
            runtime.apply(Action::SetCell { point: Point::new(x, y), state })
        },
    );
    verbs.add(
        "setCells(points, state)",
        "Gives one state to the cells in an array of `[x, y]` pairs.",
        |runtime: &Runtime, points: Vec<Point>, State(state)| {
            runtime.apply(Action::SetCells { points, state })
        },
    );
    verbs.add(
        "toggleCell(x, y)",
        "Brings a dead cell to life, and kills any other.",
        |runtime: &Runtime, x: i64, y: i64| {
            let point = Point::new(x, y);
            let state = u8::from(runtime.game()?.get(point) == 0);
            runtime.apply(Action::SetCell { point, state })
        },
    );
    verbs.add(
        "neighbors(x, y)",
        "How many of the eight cells around this one are in state 1.",
        neighbors,
    );
    verbs.add("clearBoard()", "Kills every cell. The generation stays.", |runtime: &Runtime| {
        runtime.apply(Action::Clear(None))
    });
    verbs.add(
        "clearArea(x, y, width, height)",
        "Kills the cells in a rectangle.",
        |runtime: &Runtime, x: i64, y: i64, width: Count, height: Count| {
            area(x, y, &width, &height)?
                .map_or(Ok(()), |area| runtime.apply(Action::Clear(Some(area))))
        },
    );
    verbs.add(
        "randomFill(percent, [seed])",
        "Replaces every cell at random, within 80x24 on an endless board, and gives the seed. One \
         seed always gives the same cells.",
        |runtime: &Runtime, percent: f64, seed: Option<Shown>| fill(runtime, percent, seed, None),
    );
    verbs.add(
        "randomFill(percent, seed, x, y, width, height)",
        "The same for a rectangle. A seed of `()` asks for a fresh one.",
        |runtime: &Runtime,
         percent: f64,
         seed: Option<Shown>,
         x: i64,
         y: i64,
         width: Count,
         height: Count| {
            let area = area(x, y, &width, &height)?
                .ok_or("there are no cells to fill: the width or the height is 0")?;
            fill(runtime, percent, seed, Some(area))
        },
    );
    verbs.add("randomSeed()", "A fresh seed for `randomFill`.", |_: &Runtime| {
        Ok(Soup::new(0.0, None)?.seed)
    });
    verbs.add(
        "cells()",
        "The cells that are not dead, as `[x, y]` pairs in reading order.",
        |runtime: &Runtime| {
            let cells = runtime.game()?.position().cells.clone();
            list(runtime, &cells)
        },
    );
}

/// `None` if it is empty.
pub fn area(x: i64, y: i64, width: &Count, height: &Count) -> ScriptResult<Option<Rect>> {
    if *width == Count::ZERO || *height == Count::ZERO {
        return Ok(None);
    }
    let last = |first: i64, length: &Count| (BigInt::from(length.clone()) + first - 1u8).to_i64();
    let (right, bottom) = last(x, width)
        .zip(last(y, height))
        .ok_or("the rectangle reaches past 64-bit coordinates")?;
    Ok(Some(Rect::between(Point::new(x, y), Point::new(right, bottom))))
}

pub fn list(runtime: &Runtime, cells: &Cells) -> ScriptResult<Vec<Dynamic>> {
    let population = cells.population();
    let bytes = population.to_u64().unwrap_or(u64::MAX).saturating_mul(BYTES_PER_PAIR);
    runtime
        .watchdog
        .room_for(bytes)
        .map_err(|stop| format!("{population} cells are too many to list: {stop}"))?;
    if !cells.is_empty() && cells.rect().is_none() {
        return Err("some cells lie beyond 64-bit coordinates, so they cannot be listed".into());
    }
    Ok(cells.live().into_iter().map(|(point, _)| point.into_script()).collect())
}

fn neighbors(runtime: &Runtime, x: i64, y: i64) -> ScriptResult<i64> {
    let mut game = runtime.game()?;
    let center = game.board().resolve(Point::new(x, y)).unwrap_or(Point::new(x, y));
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| center.offset(dx, dy)));
    Ok(around.filter(|&point| point != center && game.get(point) == 1).count() as i64)
}

fn fill(
    runtime: &Runtime,
    percent: f64,
    seed: Option<Shown>,
    area: Option<Rect>,
) -> ScriptResult<String> {
    let soup = Soup::new(percent, seed.map(|Shown(seed)| seed))?;
    if let Some(area) = area {
        let game = runtime.game()?;
        soup.afford_within(area, &game.board(), game.settings().resources.memory)?;
    }
    let seed = soup.seed.clone();
    runtime.apply(Action::RandomFill { soup, area }).map(|()| seed)
}
