//! Verbs that search soups.

use std::cell::Cell;
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;

use super::analysis::from_json;
use super::arguments::AsText;
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::analysis::soup::{self, Search, Shard, SoupReport};
use crate::game::fresh_seed;
use crate::pattern::Count;
use crate::script::embedding::exception::ScriptResult;

/// A second Esc within this time stops a script that keeps starting searches.
const DOUBLE_ESCAPE: Duration = Duration::from_secs(1);

pub fn register(verbs: &mut Verbs) {
    let last_escape = Cell::new(None::<Instant>);
    verbs.add(
        "searchSoups(count, [seed])",
        "Counts what so many 16x16 soups leave under the game's rule. It gives a map with the keys \
         of `foxlife census --soups`, where `samples` has the number of a soup for each apgcode. \
         On screen, Esc ends the search with what it has, and the script goes on.",
        move |context: &Context, count: Count, seed: Option<AsText>| {
            let seed = seed.map_or_else(fresh_seed, |AsText(seed)| seed);
            let report = search(context, &count, &seed)?;
            if context.host().screen().is_some() && context.interrupt().is_raised() {
                let before = last_escape.replace(Some(Instant::now()));
                if before.is_none_or(|before| before.elapsed() > DOUBLE_ESCAPE) {
                    context.document().handle.dismiss_interrupt();
                }
            }
            context.interpreter.check_interrupt()?;
            Ok(from_json(report.to_json()))
        },
    );
    verbs.add(
        "soup(seed, number)",
        "One soup of such a search, as a pattern. They are numbered from 0.",
        |_: &Context, AsText(seed), number: Count| {
            let number = number.to_u64().ok_or("a soup's number must be below 2^64")?;
            Ok(Pattern::new(soup::cells(&seed, number)))
        },
    );
}

fn search(context: &Context, count: &Count, seed: &str) -> ScriptResult<SoupReport> {
    let (rule, total) = (context.present()?.rule, soup::checked_total(count)?);
    let search = Search { rule: &rule, seed, total, shard: Shard::WHOLE };
    Ok(search.run(context.document().share_of_resources(), &context.task())?)
}
