//! Verbs that search for a parent, an oscillator or a ship.

use std::time::Duration;

use rhai::Dynamic;

use super::arguments::{Argument, FromScript};
use super::background::{self, JobListeners};
use super::context::Context;
use super::options::ScriptOptions;
use super::patterns::Pattern;
use super::registry::Verbs;
use super::rule_lookup::find_rule;
use crate::analysis::search::{
    BoxSize, DEFAULT_MARGIN, ParentGoal, PatternSearch, PeriodicGoal, Recurrence, SearchGoal,
    SearchSymmetry, timeout_of,
};
use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::json::from_json;
use crate::sys::excerpt;

const COMMON_OPTIONS: [&str; 3] = ["rule", "symmetry", "timeout"];

/// Each kind of search, and the options that only it takes.
const KINDS: [(&str, &[&str]); 3] = [
    ("parent", &["pattern", "gens", "margin"]),
    ("oscillator", &["period", "size"]),
    ("ship", &["period", "size", "dx", "dy"]),
];

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "searchParent([pattern], [options])",
        "Searches for cells that become exactly the game's, or a pattern alone on the plane. It \
         gives a map: `found` is true, false if there is none, or `()` if time ran out; `rle` is \
         the find, and `x` and `y` its top left. The options are `gens`, `margin`, `rule`, \
         `symmetry`, and `timeout` in seconds.",
        |context: &Context, pattern: Option<Pattern>, options: Option<SearchRequest>| {
            let options = options.unwrap_or_default();
            let pattern = pattern.or_else(|| options.pattern.clone());
            search(context, "parent", SearchRequest { pattern, ..options })
        },
    );
    verbs.add(
        "searchOscillator(options)",
        "The same for an oscillator. The options are `period`, a `size` such as `\"8x8\"`, `rule`, \
         `symmetry` and `timeout`.",
        |context: &Context, options: SearchRequest| search(context, "oscillator", options),
    );
    verbs.add(
        "searchShip(options)",
        "The same for a ship, which moves by the further options `dx` and `dy` in each period.",
        |context: &Context, options: SearchRequest| search(context, "ship", options),
    );
    verbs.add(
        "startSearch(kind, options, onDone)",
        "Starts a search for a `\"parent\"`, an `\"oscillator\"` or a `\"ship\"` in the background, \
         and goes on. A parent's options may have a `pattern`. The closure gets the result, also \
         when Esc stops the search. Without a screen, this waits for it.",
        |context: &Context, kind: String, options: SearchRequest, on_done: Callback| {
            let (search, timeout) = (options.prepare(context, &kind)?, options.timeout);
            let resources = context.document().share_of_resources();
            let listeners = JobListeners { on_done, on_progress: None };
            background::start(context, "Searching", listeners, move |task, _| {
                search.run(timeout, resources, task).map(|outcome| outcome.to_json())
            })
        },
    );
}

fn search(context: &Context, kind: &str, request: SearchRequest) -> ScriptResult<Dynamic> {
    let search = request.prepare(context, kind)?;
    let outcome =
        context.analyze(|resources, task| search.run(request.timeout, resources, task))?;
    Ok(from_json(outcome.to_json()))
}

/// The options of any kind of search.
#[derive(Default)]
struct SearchRequest {
    /// The names of those that were given.
    given: Vec<&'static str>,
    pattern: Option<Pattern>,
    generations: Option<u64>,
    margin: Option<u64>,
    period: Option<u64>,
    size: Option<BoxSize>,
    dx: i64,
    dy: i64,
    rule: Option<String>,
    symmetry: SearchSymmetry,
    timeout: Option<Duration>,
}

impl FromScript for SearchRequest {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let known = [KINDS[0].1, KINDS[2].1, &COMMON_OPTIONS].concat();
        let options = ScriptOptions::new(value, &known, argument)?;
        let count = |name: &str| -> ScriptResult<Option<u64>> {
            Ok(options.get::<Count>(name)?.map(|count| count.try_into().unwrap_or(u64::MAX)))
        };
        let text = |name: &str| options.get::<String>(name);
        let is_given = |name: &&str| matches!(options.get::<Dynamic>(name), Ok(Some(_)));
        Ok(Self {
            given: known.iter().copied().filter(is_given).collect(),
            pattern: options.get("pattern")?,
            generations: count("gens")?,
            margin: count("margin")?,
            period: count("period")?,
            size: text("size")?.map(|text| text.parse()).transpose()?,
            dx: options.get("dx")?.unwrap_or(0),
            dy: options.get("dy")?.unwrap_or(0),
            rule: text("rule")?,
            symmetry: text("symmetry")?.map(|text| text.parse()).transpose()?.unwrap_or_default(),
            timeout: options.get("timeout")?.map(timeout_of).transpose()?,
        })
    }
}

impl SearchRequest {
    fn prepare(&self, context: &Context, kind: &str) -> ScriptResult<PatternSearch> {
        let (_, own) = KINDS.iter().find(|(name, _)| *name == kind).ok_or_else(|| {
            format!("a search is for a parent, an oscillator or a ship, not \"{}\"", excerpt(kind))
        })?;
        let known = [own, &COMMON_OPTIONS[..]].concat();
        if let Some(name) = self.given.iter().find(|name| !known.contains(name)) {
            let known = known.join(", ");
            return Err(
                format!("the {kind} search has no option \"{name}\"; it has {known}").into()
            );
        }
        context.document().require_rule()?;
        let subject =
            self.pattern.as_ref().map_or_else(|| context.present(), |it| it.alone(context))?;
        let rule = match &self.rule {
            Some(text) => find_rule(context, text)?.0,
            None => subject.rule,
        };
        let goal = match (kind, self.period, self.size) {
            ("parent", ..) => SearchGoal::Parent(ParentGoal {
                target: subject.cells,
                board: subject.board,
                generations: self.generations.unwrap_or(1),
                margin: self.margin.unwrap_or(DEFAULT_MARGIN),
            }),
            ("ship", Some(period), Some(size)) => {
                let motion = Recurrence { period, dx: self.dx, dy: self.dy };
                SearchGoal::Periodic(PeriodicGoal::ship(motion, size)?)
            }
            (_, Some(period), Some(size)) => {
                SearchGoal::Periodic(PeriodicGoal::oscillator(period, size))
            }
            _ => {
                let example = "#{ period: 4, size: \"8x8\" }";
                return Err(format!(
                    "the {kind} search needs a period and a size, as in {example}"
                )
                .into());
            }
        };
        Ok(PatternSearch::new(rule, goal, self.symmetry)?)
    }
}
