//! Opens the engine that suits a game.

use super::dense::Dense;
use super::historic::{Flat, Historic, LiveList, Naive, PackedByte, Scatter};
use super::{Engine, EngineError, EngineKind, Resources, auto, hashlife, tiles};
use crate::pattern::{Board, Count, Edges, Position};
use crate::rule::Rule;

/// An engine for a position's board, rule and seed. Its cells are yet to be loaded.
pub fn open_for(
    kind: EngineKind,
    position: &Position,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    open(kind, &position.board, &position.seeded_rule(), resources)
}

/// An engine with an empty board, or the reason why it cannot run this one.
pub fn open(
    kind: EngineKind,
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    if let Some(tiles) = repeating_tiles(rule)
        && let Some(fault) = fault_for_blocks(board)
    {
        let reason = format!(
            "{rule} works on {tiles}, which do not fit across the edges of {board}: {fault}"
        );
        return Err(EngineError::Unsuited { engine: EngineKind::Auto, reason });
    }
    let rule = &rule.on_board(&board.circumstances(rule, &Count::ZERO));
    Ok(match kind {
        EngineKind::Auto => auto::open(board, rule, resources)?,
        EngineKind::Tiles => tiles::open(board, rule, resources)?,
        EngineKind::HashLife => hashlife::open(board, rule, resources)?,
        EngineKind::StreamLife => hashlife::open_streamlife(board, rule, resources)?,
        EngineKind::Dense => Box::new(Dense::new(board, rule, resources)?),
        EngineKind::Naive => Box::new(Historic::<Naive>::new(board, rule, resources)?),
        EngineKind::Scatter => Box::new(Historic::<Scatter>::new(board, rule, resources)?),
        EngineKind::Flat => Box::new(Historic::<Flat>::new(board, rule, resources)?),
        EngineKind::LiveList => Box::new(Historic::<LiveList>::new(board, rule, resources)?),
        EngineKind::PackedByte => Box::new(Historic::<PackedByte>::new(board, rule, resources)?),
    })
}

/// What the rule's grid is made of, if it repeats every two cells. A user's own rule that asks for
/// a cell's place may run on any board, but a notation that does so describes such a grid.
fn repeating_tiles(rule: &Rule) -> Option<&'static str> {
    let has_parity = rule.is_from_notation() && rule.place_period() == Some(2);
    rule.is_block_rule().then_some("2x2 blocks").or(has_parity.then_some("odd and even cells"))
}

/// What keeps a board from being cut into Margolus blocks, if anything does. A block that lies
/// across an edge must be the same one, the same way up, from both sides.
fn fault_for_blocks(board: &Board) -> Option<&'static str> {
    let has_odd_side = [board.width, board.height].into_iter().flatten().any(|side| side % 2 == 1);
    match board.edges {
        Edges::Dead => None,
        Edges::TORUS => has_odd_side.then_some("a side that wraps must have an even length"),
        _ => Some("use a bounded board, or a torus with even sides and no twist or shift"),
    }
}
