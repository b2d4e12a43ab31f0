//! Verbs that read and change cells.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rhai::Dynamic;

use super::arguments::{Argument, AsText, CellState, FromScript};
use super::context::Context;
use super::registry::Verbs;
use crate::game::{Action, Soup};
use crate::pattern::{Cells, Count, Point, Rect};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;

/// What an `[x, y]` pair costs a script.
const BYTES_PER_PAIR: u64 = 80;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Cells");
    verbs.add(
        "getCell(x, y)",
        "The state of a cell, where 0 is dead. Coordinates wrap where the board does, and beyond \
         a dead edge every cell is dead.",
        |context: &Context, x: i64, y: i64| Ok(i64::from(context.game()?.get(Point::new(x, y)))),
    );
    verbs.add(
        "isAlive(x, y)",
        "Whether a cell's state is not 0.",
        |context: &Context, x: i64, y: i64| Ok(context.game()?.get(Point::new(x, y)) != 0),
    );
    verbs.add(
        "setCell(x, y, state)",
        "Gives a cell a state, or true or false. Beyond a dead edge that is an error.",
        |context: &Context, x: i64, y: i64, CellState(state)| {
            context.apply(Action::SetCell { point: Point::new(x, y), state })
        },
    );
    verbs.add(
        "setCells(points, state)",
        "Gives one state to the cells in an array of `[x, y]` pairs.",
        |context: &Context, points: Vec<Point>, CellState(state)| {
            context.apply(Action::SetCells { points, state })
        },
    );
    verbs.add(
        "toggleCell(x, y)",
        "Brings a dead cell to life, and kills any other.",
        |context: &Context, x: i64, y: i64| {
            let point = Point::new(x, y);
            let state = u8::from(context.game()?.get(point) == 0);
            context.apply(Action::SetCell { point, state })
        },
    );
    verbs.add(
        "neighbors(x, y)",
        "How many of the eight cells around this one are in state 1.",
        neighbors,
    );
    verbs.add("clearBoard()", "Kills every cell. The generation stays.", |context: &Context| {
        context.apply(Action::Clear(None))
    });
    verbs.add(
        "clearArea(x, y, width, height)",
        "Kills the cells in a rectangle.",
        |context: &Context, x: i64, y: i64, width: Count, height: Count| {
            area(x, y, &width, &height)?
                .map_or(Ok(()), |area| context.apply(Action::Clear(Some(area))))
        },
    );
    verbs.add(
        "randomFill(percent, [seed])",
        "Replaces every cell at random, within 80x24 on an endless board, and gives the seed. One \
         seed always gives the same cells. In place of the percentage, an array such as \
         `[40, 55, 5]` gives a weight to each state from 0.",
        |context: &Context, percent: Density, seed: Option<AsText>| {
            fill(context, percent, seed, None)
        },
    );
    verbs.add(
        "randomFill(percent, seed, x, y, width, height)",
        "The same for a rectangle. A seed of `()` asks for a fresh one.",
        |context: &Context,
         percent: Density,
         seed: Option<AsText>,
         x: i64,
         y: i64,
         width: Count,
         height: Count| {
            let area = area(x, y, &width, &height)?
                .ok_or("there are no cells to fill: the width or the height is 0")?;
            fill(context, percent, seed, Some(area))
        },
    );
    verbs.add("randomSeed()", "A fresh seed for `randomFill`.", |_: &Context| {
        Ok(Soup::new(0.0, None)?.seed)
    });
    verbs.add(
        "cells()",
        "The cells that are not dead, as `[x, y]` pairs in reading order.",
        |context: &Context| {
            let cells = context.game()?.position().cells.clone();
            list(context, &cells)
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

pub fn list(context: &Context, cells: &Cells) -> ScriptResult<Vec<Dynamic>> {
    let population = cells.population();
    let bytes = population.to_u64().unwrap_or(u64::MAX).saturating_mul(BYTES_PER_PAIR);
    context
        .interpreter
        .watchdog
        .room_for(bytes)
        .map_err(|stop| format!("{population} cells are too many to list: {stop}"))?;
    if !cells.is_empty() && cells.rect().is_none() {
        return Err("some cells lie beyond 64-bit coordinates, so they cannot be listed".into());
    }
    Ok(cells.live().into_iter().map(|(point, _)| point.into_script()).collect())
}

fn neighbors(context: &Context, x: i64, y: i64) -> ScriptResult<i64> {
    let mut game = context.game()?;
    let center = game.board().resolve(Point::new(x, y)).unwrap_or(Point::new(x, y));
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| center.offset(dx, dy)));
    Ok(around.filter(|&point| point != center && game.get(point) == 1).count() as i64)
}

/// How a random fill shares the cells among the states.
enum Density {
    Percent(f64),
    Weights(Vec<f64>),
}

impl FromScript for Density {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        if value.is_array() {
            let each = &Argument { name: "each weight", ..*argument };
            return Vec::from_script(value, each).map(Self::Weights);
        }
        f64::from_script(value.clone(), argument)
            .map(Self::Percent)
            .or_else(|_| argument.refuse(&value, "a number, or an array of weights"))
    }
}

fn fill(
    context: &Context,
    density: Density,
    seed: Option<AsText>,
    area: Option<Rect>,
) -> ScriptResult<String> {
    let seed = seed.map(|AsText(seed)| seed);
    let soup = match density {
        Density::Percent(percent) => Soup::new(percent, seed)?,
        Density::Weights(weights) => Soup::weighted(weights, seed)?,
    };
    if let Some(area) = area {
        let game = context.game()?;
        soup.afford_within(area, &game.board(), game.settings().resources.memory)?;
    }
    if let Some(hint) = soup.fraction_hint()
        && !context.has_explained_percent.replace(true)
    {
        context.host().warn(&format!("randomFill: {hint}"));
    }
    let seed = soup.seed.clone();
    context.apply(Action::RandomFill { soup, area }).map(|()| seed)
}
