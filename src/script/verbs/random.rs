//! Random numbers, which a seed makes the same on every machine.

use rand_xoshiro::rand_core::Rng;

use super::arguments::AsText;
use super::context::Context;
use super::registry::Verbs;
use crate::game::generator;

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "random()",
        "A random float from 0 up to, but not including, 1. Within a rule, each cell, generation \
         and call has its own, which follows from the game's seed.",
        |context: &Context| Ok(fraction(next_bits(context))),
    );
    verbs.add(
        "random(limit)",
        "A random integer from 0 up to, but not including, the limit.",
        |context: &Context, limit: i64| match u128::try_from(limit) {
            Ok(limit @ 1..) => Ok(((u128::from(next_bits(context)) * limit) >> 64) as i64),
            _ => Err(format!("random: the limit must be at least 1, not {limit}").into()),
        },
    );
    verbs.add(
        "chance(probability)",
        "True with this probability: never for 0, and always for 1.",
        |context: &Context, probability: f64| Ok(fraction(next_bits(context)) < probability),
    );
    verbs.add(
        "seedRandom(seed)",
        "Makes `random` give the same numbers each time. The seed is any text or number.",
        |context: &Context, AsText(seed)| {
            context.random.replace(generator(&seed));
            Ok(())
        },
    );
}

/// 64 random bits. Within a rule they are the cell's draw of 32 bits, followed by zeros.
fn next_bits(context: &Context) -> u64 {
    let draw = context.compiler.purity.draw();
    draw.map_or_else(|| context.random.borrow_mut().next_u64(), |draw| u64::from(draw) << 32)
}

/// Random bits as a float from 0 up to, but not including, 1.
fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
