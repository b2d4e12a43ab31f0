//! Verbs that search soups.

use std::cell::Cell;
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;
use rhai::Dynamic;

use super::arguments::{Argument, AsText, FromScript};
use super::background::{self, JobListeners};
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use crate::analysis::soup::{
    InterimReports, Search, SeededSoups, SoupReport, SoupSource, SoupSymmetry, checked_total,
};
use crate::game::fresh_seed;
use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::json::from_json;
use crate::workspace::SearchCheckpoint;

/// A second Esc within this time stops a script that keeps starting searches.
const DOUBLE_ESCAPE: Duration = Duration::from_secs(1);
/// How often a search in the background has its result so far made ready.
const INTERIM_INTERVAL: Duration = Duration::from_millis(250);

pub fn register(verbs: &mut Verbs) {
    let last_escape = Cell::new(None::<Instant>);
    verbs.add(
        "searchSoups(count, [seed], [symmetry])",
        "Counts what so many soups leave under the game's rule. It gives a map with the keys \
         of `foxlife census --soups`, where `samples` has the number of a soup for each apgcode. \
         On screen, Esc ends the search with what it has, and the script goes on.",
        move |context: &Context,
              count: Count,
              seed: Option<AsText>,
              symmetry: Option<SoupSymmetry>| {
            let search = prepare(context, &count, seed, symmetry)?;
            let resources = context.document().share_of_resources();
            let report = search.run(search.blank_report(), None, resources, &context.task())?;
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
        "startSoupSearch(count, seed, symmetry, onDone, [onProgress])",
        "Starts a search like that of `searchSoups` in the background, and goes on. The seed and the \
         symmetry may be `()`. `onProgress` gets the result so far a few times a second, and `onDone` \
         gets the last, also after Esc. A search that was stopped before goes on from there.",
        |context: &Context, count: Count, seed: Option<AsText>, symmetry: Option<SoupSymmetry>, on_done: Callback, on_progress: Option<Callback>| {
            let search = prepare(context, &count, seed, symmetry)?;
            start(context, search, JobListeners { on_done, on_progress })
        },
    );
    verbs.add(
        "soup(seed, number, [symmetry])",
        "One soup of such a search, as a pattern. They are numbered from 0. The symmetry is one of \
         `soupSymmetries()`, and `\"C1\"` unless given.",
        |_: &Context, AsText(seed), number: Count, symmetry: Option<SoupSymmetry>| {
            let number = number.to_u64().ok_or("a soup's number must be below 2^64")?;
            let soups = SeededSoups {
                symmetry: symmetry.unwrap_or_default(),
                ..SeededSoups::first(0, &seed)
            };
            Ok(Pattern::new(soups.soup(number).to_cells()))
        },
    );
    verbs.add(
        "soupSymmetries()",
        "The names that apgsearch gives to the symmetries and shapes of soups.",
        |_: &Context| Ok(Vec::from_iter(SoupSymmetry::all().map(|symmetry| symmetry.to_string()))),
    );
}

fn start(context: &Context, search: Search, listeners: JobListeners) -> ScriptResult {
    let checkpoint = SearchCheckpoint::of(&search, None, context.folders());
    let (earlier, resources) = (checkpoint.read(&search)?, context.document().share_of_resources());
    background::start(context, "Searching", listeners, move |task, interim| {
        let mut last_kept = Instant::now();
        // A search is of use even where it cannot be kept, so a failure to keep it is ignored.
        let listener = &mut |report: &SoupReport| {
            interim.post(|| report.to_json());
            if last_kept.elapsed() >= SearchCheckpoint::INTERVAL {
                let _ = checkpoint.keep(report);
                last_kept = Instant::now();
            }
        };
        let reports = InterimReports { interval: INTERIM_INTERVAL, listener };
        search.run(earlier, Some(reports), resources, task).map(|report| {
            let _ = checkpoint.keep(&report);
            report.to_json()
        })
    })
}

fn prepare(
    context: &Context,
    count: &Count,
    seed: Option<AsText>,
    symmetry: Option<SoupSymmetry>,
) -> ScriptResult<Search> {
    let seed = seed.map_or_else(fresh_seed, |AsText(seed)| seed);
    let soups = SeededSoups {
        symmetry: symmetry.unwrap_or_default(),
        ..SeededSoups::first(checked_total(count)?, &seed)
    };
    Ok(Search::new(&context.present()?.rule, SoupSource::Seeded(soups))?)
}

impl FromScript for SoupSymmetry {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        Ok(String::from_script(value, argument)?
            .parse::<Self>()
            .map_err(|error| error.to_string())?)
    }
}
