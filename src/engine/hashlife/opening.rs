//! Opens the engines that `--engine` names, or says why they cannot run a game.

use super::HashLife;
use super::base_case::BaseCase;
use super::streams::{Streams, refusal_of_layers};
use crate::engine::window::WindowRule;
use crate::engine::{Engine, EngineError, EngineKind, Resources};
use crate::pattern::Board;
use crate::rule::Rule;

/// The engine that `--engine hashlife` names.
pub fn open(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    let rule = BaseCase::new(rule, EngineKind::HashLife)?;
    require_plane(board, EngineKind::HashLife)?;
    Ok(Box::new(HashLife::new(rule, resources)))
}

/// The engine that `--engine streamlife` names.
pub fn open_streamlife(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    let engine = EngineKind::StreamLife;
    let rule = WindowRule::new(rule, engine)?;
    if let Some(reason) = refusal_of_layers(&rule) {
        return Err(EngineError::Unsuited { engine, reason: reason.into() });
    }
    require_plane(board, engine)?;
    let streams = Some(Streams::always(rule.clone()));
    Ok(Box::new(HashLife { streams, ..HashLife::new(rule, resources) }))
}

/// Checked after the rule, so that nobody changes the board only to be refused again.
fn require_plane(board: &Board, engine: EngineKind) -> Result<(), EngineError> {
    if board.width.is_some() || board.height.is_some() {
        return Err(EngineError::Unsuited { engine, reason: "it needs the infinite plane".into() });
    }
    Ok(())
}
