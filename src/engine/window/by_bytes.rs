//! Steps a window under a graph, at a byte a cell.

use super::{FROM_NOTHING, SEES_FAR, SIDE, Square, set_bits};
use crate::engine::kernel::{ByteRule, InstructionSet, Patch};
use crate::pattern::Point;
use crate::rule::Rule;
use crate::rule::graph::Circumstances;

/// Why windows cannot run a graph, if they cannot. Equal windows must have equal futures, but they
/// all start at one parity of place, and they are told the parity of the generation.
pub fn refusal_of_graph(rule: &Rule) -> Option<&'static str> {
    let is_parity = |period| matches!(period, Some(1 | 2));
    Some(match () {
        () if rule.uses_chance() => "it reuses what it has computed, and the rule uses chance",
        () if !is_parity(rule.place_period()) => {
            "the rule depends on place, beyond whether a coordinate is even or odd"
        }
        () if !is_parity(rule.time_period()) => {
            "the rule depends on time, beyond whether the generation is even or odd"
        }
        () if rule.reach() > 1 => SEES_FAR,
        () if rule.has_birth_from_nothing() => FROM_NOTHING,
        () => return None,
    })
}

/// Advances a window's bit planes. `corner` has the circumstances of its top left cell.
pub fn step(
    rule: &ByteRule,
    instructions: InstructionSet,
    corner: Circumstances,
    planes: &mut [Square],
    generations: usize,
) {
    let mut states = [[0u8; SIDE]; SIDE];
    for (plane, square) in planes.iter().enumerate() {
        for (y, row) in states.iter_mut().enumerate() {
            set_bits(square.row(y)).for_each(|x| row[x] |= 1 << plane);
        }
    }
    for ring in 1..=generations {
        let (before, side) = (states, SIDE - 2 * ring);
        let first = Point::new(corner.x + ring as i64, corner.y + ring as i64);
        let patch = Patch {
            width: side,
            height: side,
            source: &before.as_flattened()[(ring - 1) * (SIDE + 1)..],
            source_stride: SIDE,
            target: &mut states.as_flattened_mut()[ring * (SIDE + 1)..],
            target_stride: SIDE,
            corner: corner.at(first).later(ring as u64 - 1),
        };
        rule.step(instructions, patch);
    }
    for (plane, square) in planes.iter_mut().enumerate() {
        *square = Square::default();
        for (y, row) in states.iter().enumerate() {
            let add = |bits: u32, state: &u8| bits << 1 | u32::from(state >> plane & 1);
            square.flip(y, row.iter().rev().fold(0, add));
        }
    }
}
