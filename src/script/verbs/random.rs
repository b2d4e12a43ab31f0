//! Random numbers, which a seed makes the same on every machine.

use std::cell::RefCell;
use std::rc::Rc;

use rand_xoshiro::rand_core::Rng;

use super::arguments::AsText;
use super::context::Context;
use super::registry::Verbs;
use crate::game::{fresh_seed, generator};

pub fn register(verbs: &mut Verbs) {
    let shared = Rc::new(RefCell::new(generator(&fresh_seed())));
    let source = Rc::clone(&shared);
    verbs.add(
        "random()",
        "A random float from 0 up to, but not including, 1.",
        move |_: &Context| Ok((source.borrow_mut().next_u64() >> 11) as f64 / (1u64 << 53) as f64),
    );
    let source = Rc::clone(&shared);
    verbs.add(
        "random(limit)",
        "A random integer from 0 up to, but not including, the limit.",
        move |_: &Context, limit: i64| match u128::try_from(limit) {
            Ok(limit @ 1..) => {
                Ok(((u128::from(source.borrow_mut().next_u64()) * limit) >> 64) as i64)
            }
            _ => Err(format!("random: the limit must be at least 1, not {limit}").into()),
        },
    );
    verbs.add(
        "seedRandom(seed)",
        "Makes `random` give the same numbers each time. The seed is any text or number.",
        move |_: &Context, AsText(seed)| {
            shared.replace(generator(&seed));
            Ok(())
        },
    );
}
