//! Verbs that say what a pattern is and what it settles into, and export pictures.

use std::path::{Path, PathBuf};

use num_traits::ToPrimitive;
use rhai::{Dynamic, Map};
use serde_json::Value;

use super::cells::area;
use super::context::Context;
use super::patterns::Pattern;
use super::registry::Verbs;
use super::rule_lookup::find_rule;
use crate::analysis::{self, Census, DEFAULT_LIMIT, IfUnsettled, Row};
use crate::export;
use crate::pattern::{Count, Position, Rect};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::{IntoScript, map};

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "runUntilStable([limit])",
        "Advances to the first generation at which the game has settled, and gives the period. \
         After `limit` generations, or 100,000, it gives up, and gives `()`.",
        |context: &Context, limit: Option<Count>| {
            context.play(|document, task| {
                document.advance_until_stable(&limit.unwrap_or(DEFAULT_LIMIT.into()), task)
            })
        },
    );
    register_counting(verbs);
    super::soups::register(verbs);
    verbs.add(
        "exportPicture(path, [generations])",
        "Saves a `.png`, `.svg` or `.gif` in the theme's colors, and leaves the game alone. A PNG shows \
         it so many generations on. A GIF has a frame for each of them, or else for one period.",
        |context: &Context, path: PathBuf, generations: Option<Count>| {
            export_picture(context, &path, generations, None)
        },
    );
    verbs.add(
        "exportPicture(path, generations, x, y, width, height)",
        "The same for a rectangle. `generations` may be `()`.",
        |context: &Context,
         path: PathBuf,
         generations: Option<Count>,
         x: i64,
         y: i64,
         width: Count,
         height: Count| {
            let shown = area(x, y, &width, &height)?.ok_or("the width or the height is 0")?;
            export_picture(context, &path, generations, Some(shown))
        },
    );
}

fn register_counting(verbs: &mut Verbs) {
    verbs.add(
        "census([pattern], [limit])",
        "What the game, or a pattern, settles into: a map of the `rule`, the `generation` at which \
         it settles, and `objects`, a map from apgcodes to counts. The game is left alone. If it \
         does not settle, that is an error.",
        |context: &Context, pattern: Option<Pattern>, limit: Option<Count>| {
            let position = subject(context, pattern)?;
            Ok(from_json(census(context, &position, limit, IfUnsettled::Fail)?.to_json()))
        },
    );
    verbs.add(
        "findObjects([limit])",
        "Where the game's objects will be: a map of the `generation` at which it settles and of \
         `kinds`, the most common first, each with an `apgcode`, a `name`, and `places`, which are \
         maps like that of `bounds`.",
        |context: &Context, limit: Option<Count>| {
            let Census { position, rows, .. } =
                census(context, &context.present()?, limit, IfUnsettled::Fail)?;
            Ok(map([
                ("generation", position.generation.into_script()),
                ("kinds", rows.into_script()),
            ]))
        },
    );
    verbs.add(
        "surveyObjects([limit])",
        "The same, with `settled` as well. If that is false, the game does not settle, and these are \
         the objects that it has now. A gun, or anything else that is active, is `unclassified`.",
        |context: &Context, limit: Option<Count>| {
            let Census { position, is_settled, rows } = census(context, &context.present()?, limit, IfUnsettled::Count)?;
            Ok(map([
                ("generation", position.generation.into_script()),
                ("settled", is_settled.into()),
                ("kinds", rows.into_script()),
            ]))
        },
    );
    verbs.add(
        "commonName(apgcode, [rule])",
        "The name of an object, such as `\"glider\"`, under the game's rule or another, or `()`.",
        |context: &Context, apgcode: String, rule: Option<String>| {
            let rule = match rule {
                Some(text) => find_rule(context, &text)?.0,
                None => context.rule()?,
            };
            Ok(analysis::common_name(&rule.plain().to_string(), &apgcode))
        },
    );
}

/// The game, or else a pattern alone on the plane.
pub fn subject(context: &Context, pattern: Option<Pattern>) -> ScriptResult<Position> {
    context.document().require_rule()?;
    pattern.map_or_else(|| context.present(), |pattern| pattern.alone(context))
}

/// How many generations an analysis may look ahead.
pub fn reach(limit: Option<Count>) -> u64 {
    limit.map_or(DEFAULT_LIMIT, |limit| limit.to_u64().unwrap_or(u64::MAX))
}

fn census(
    context: &Context,
    position: &Position,
    limit: Option<Count>,
    if_unsettled: IfUnsettled,
) -> ScriptResult<Census> {
    context.analyze(|resources, task| {
        analysis::census(position, reach(limit), if_unsettled, resources, task)
    })
}

fn export_picture(
    context: &Context,
    path: &Path,
    generations: Option<Count>,
    area: Option<Rect>,
) -> ScriptResult {
    let (position, theme) = (context.present()?, context.find_theme(None)?);
    let options = export::ExportOptions { generations, area, ..export::ExportOptions::default() };
    context
        .analyze(|resources, task| {
            export::render(path, &position, &theme, &options, resources, task)
        })
        .map(drop)
}

/// An integer past 64 bits becomes a string, as every count does.
pub fn from_json(value: Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) if number.is_f64() => number.as_f64().into_script(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.to_string().into(), Dynamic::from)
        }
        Value::String(text) => text.into(),
        Value::Array(values) => Dynamic::from_array(values.into_iter().map(from_json).collect()),
        Value::Object(entries) => {
            let entries = entries.into_iter().map(|(key, value)| (key.into(), from_json(value)));
            entries.collect::<Map>().into()
        }
    }
}

impl IntoScript for Row {
    fn into_script(self) -> Dynamic {
        map([
            ("apgcode", self.apgcode.into()),
            ("name", self.name.into_script()),
            ("places", self.places.into_script()),
        ])
        .into()
    }
}
