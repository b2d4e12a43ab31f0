//! Picks the engine for a game, and changes it in mid-run when another would be faster.

mod cycle;
mod finite;
mod plane;
mod turns;

use num_traits::ToPrimitive;

use finite::FiniteAuto;
use plane::PlaneAuto;

use super::window::refusal_of_graph;
use super::{Engine, EngineError, EngineKind, Resources, tiles};
use crate::pattern::{Board, Count};
use crate::rule::{Family, Rule};

/// A guess at the seconds that it takes to move a 64x64 leaf into or out of an engine.
const LEAF_TRANSFER_TIME: f64 = 2e-6;

pub fn open(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    match (board.width, board.height, rule.family()) {
        (Some(_), Some(_), _) => Ok(Box::new(FiniteAuto::new(board, rule, resources)?)),
        (None, None, Family::Generations { .. } | Family::Table(_)) => {
            Ok(Box::new(PlaneAuto::new(rule, resources)?))
        }
        (None, None, Family::Graph(_)) if refusal_of_graph(rule).is_none() => {
            Ok(Box::new(PlaneAuto::new(rule, resources)?))
        }
        _ => match tiles::open(board, rule, resources) {
            Ok(tiles) => Ok(tiles),
            Err(EngineError::Unsuited { reason, .. }) => {
                Err(EngineError::Unsuited { engine: EngineKind::Auto, reason })
            }
            Err(error) => Err(error),
        },
    }
}

/// A count as a float, capped so that a product of costs stays finite.
fn to_float(count: &Count) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e200)
}
